"""The level clock. It counts whole seconds, and only those that it is given."""

from dataclasses import dataclass

from house.cardroom.knockout import risen_by_half
from house.tournament.rules import Schedule

_HIGHEST_BLIND = 10**14  # where a clock that is left running for days stops raising them


@dataclass(frozen=True)
class ClockLevel:
    number: int
    small_blind: int
    ante: int
    chip: int  # the smallest in play
    starts: int  # in playing time
    seconds: int
    break_seconds: int  # after it

    @property
    def big_blind(self) -> int:
        return 2 * self.small_blind

    @property
    def blinds(self) -> str:
        ante = f", ante {self.ante:,}" if self.ante else ""
        return f"{self.small_blind:,} / {self.big_blind:,}{ante}"


def _half_more(amount: int, chip: int) -> int:
    return risen_by_half(amount, chip) if 0 < amount < _HIGHEST_BLIND else amount


class Clock:
    """During a break, `level` is the one that has just ended."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._levels: list[ClockLevel] = []
        self.level = self.level_numbered(1)
        self.on_break = False
        self.seconds_left = self.level.seconds

    def level_numbered(self, number: int) -> ClockLevel:
        while len(self._levels) < number:
            self._levels.append(self._following())
        return self._levels[number - 1]

    @property
    def next_level(self) -> ClockLevel:
        return self.level_numbered(self.level.number + 1)

    @property
    def chip(self) -> int:
        """The smallest chip that the next deal will use."""
        return self.next_level.chip if self.on_break else self.level.chip

    @property
    def played(self) -> int:
        """Seconds of playing time on the schedule, breaks apart."""
        return self.level.starts + self.level.seconds - (0 if self.on_break else self.seconds_left)

    @property
    def seconds_to_break(self) -> int | None:
        """Until the next break that has not begun; None if no more are planned."""
        seconds = self.seconds_left
        if self.level.break_seconds and not self.on_break:
            return seconds
        last = max(self.level.number, len(self._schedule.levels)) + 1
        for level in map(self.level_numbered, range(self.level.number + 1, last + 1)):
            seconds += level.seconds
            if level.break_seconds:
                return seconds
        return None

    def run(self, seconds: int) -> bool:
        """Run for no more than `seconds_left`, and say whether a level or a break began."""
        self.seconds_left -= seconds
        if self.seconds_left:
            return False
        if self.level.break_seconds and not self.on_break:
            self.set(self.level.number, on_break=True)
        else:
            self.set(self.level.number + 1)
        return True

    def set(self, level: int, seconds_left: int | None = None, *, on_break: bool = False) -> None:
        self.level, self.on_break = self.level_numbered(level), on_break
        whole = self.level.break_seconds if on_break else self.level.seconds
        self.seconds_left = seconds_left or whole

    def _following(self) -> ClockLevel:
        schedule, row = self._schedule, len(self._levels)
        chip, starts = schedule.smallest_chip, 0
        if row:
            last = self._levels[-1]
            colour_up = schedule.levels[row - 1].colour_up if row <= len(schedule.levels) else None
            chip, starts = colour_up or last.chip, last.starts + last.seconds
        minutes, rest = schedule.level_minutes, schedule.break_minutes
        if row < len(schedule.levels):
            listed = schedule.levels[row]
            small_blind, ante, minutes = listed.small_blind, listed.ante, listed.minutes or minutes
            rest = rest if listed.break_minutes is None else listed.break_minutes
        else:
            small_blind, ante = _half_more(last.small_blind, chip), _half_more(last.ante, chip)
        return ClockLevel(
            number=row + 1,
            small_blind=small_blind,
            ante=ante,
            chip=chip,
            starts=starts,
            seconds=60 * minutes,
            break_seconds=60 * rest,
        )
