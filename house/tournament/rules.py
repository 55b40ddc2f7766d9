"""An organiser's rule sheet as data. Whatever cannot work is refused here, before play starts."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from house.cardroom.rules import Variant
from house.errors import show
from house.text.toml import FieldError, Section, one_of, plain_word, read_word
from house.tournament.amounts import Cents, Chips, Percent, format_money, format_percent, whole

FORMAT_VERSION = 1
MOST_PLAYERS = 10_000

Minutes = Annotated[int, whole(1, 1440, "minutes")]
BreakMinutes = Annotated[int, whole(0, 1440, "minutes")]
Seconds = Annotated[int, whole(1, 3600, "seconds")]


class TableNames(StrEnum):
    NUMBERS = "numbers"
    LETTERS = "letters"


class FirstButton(StrEnum):
    SEAT_1 = "seat-1"
    HIGH_CARD = "high-card"


class Balance(StrEnum):
    AT_ONCE = "at-once"
    AT_BREAKS = "at-breaks"


class Mover(StrEnum):
    SAME_POSITION = "same-position"
    RANDOM = "random"


class Declare(StrEnum):
    AT_ONCE = "at-once"
    BEFORE_BIG_BLIND = "before-big-blind"

    @property
    def deadline(self) -> str:
        return "the next deal" if self is Declare.AT_ONCE else "their next big blind"


class Tables(Section):
    max_players: Annotated[int, whole(2, MOST_PLAYERS)]
    count: Annotated[int, whole(1, MOST_PLAYERS)]
    seats: Annotated[int, whole(2, 10)] = 10
    names: Annotated[TableNames, one_of(TableNames)] = TableNames.NUMBERS
    first_button: Annotated[FirstButton, one_of(FirstButton)] = FirstButton.SEAT_1
    balance: Annotated[Balance, one_of(Balance)] = Balance.AT_ONCE
    mover: Annotated[Mover, one_of(Mover)] = Mover.SAME_POSITION
    final_redraw: bool = False
    final_level_up: bool = False

    @model_validator(mode="after")
    def _everyone_has_a_seat(self) -> Self:
        if self.max_players > self.count * self.seats:
            raise FieldError(
                ("max_players",),
                f"{self.max_players:,} players do not fit the {self.count * self.seats:,} seats of"
                f" {self.count:,} tables of {self.seats}; add tables or admit fewer players",
            )
        return self

    def name(self, table: int) -> str:
        """Tables count from 1. Letters run A to Z, then AA, as a spreadsheet's columns do."""
        if self.names is TableNames.NUMBERS:
            return str(table)
        before, letter = divmod(table - 1, 26)
        return (self.name(before) if before else "") + chr(ord("A") + letter)


class Purchase(Section):
    price: Cents
    chips: Chips


class Entry(Purchase):
    prepaid_price: Cents | None = None
    prepaid_extra_chips: Annotated[int, whole(0)] = 0

    def terms(self, *, prepaid: bool) -> tuple[int, int]:
        """The price in cents, and the chips."""
        if not prepaid:
            return self.price, self.chips
        price = self.price if self.prepaid_price is None else self.prepaid_price
        return price, self.chips + self.prepaid_extra_chips


class Rebuy(Purchase):
    minutes: Minutes = 60
    later_price: Cents | None = None  # if given, re-buys go on until the final table
    under_chips: Chips = 1
    max_per_player: Annotated[int, whole(1)] | None = None
    declare: Annotated[Declare, one_of(Declare)] = Declare.AT_ONCE


def _require_whole(shares: Iterable[Decimal], key: tuple[str, ...] = ()) -> None:
    total = sum(shares, Decimal(0))
    if total != 100:
        mend = f"{'add' if total < 100 else 'take off'} {format_percent(abs(100 - total))}"
        raise FieldError(key, f"the shares add up to {format_percent(total)}, not 100%; {mend}")


def _require_no_rise(prizes: Iterable[Decimal | int], key: str) -> None:
    for place, (higher, lower) in enumerate(pairwise(prizes), start=1):
        if lower > higher:
            raise FieldError(
                (key, place),
                f"place {place + 1} is paid more than place {place}; list the largest first,"
                " with no commas inside a number",
            )


class Split(Section):
    prizes: Percent = Decimal(0)
    cause: Percent = Decimal(0)
    venue: Percent = Decimal(0)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        _require_whole([self.prizes, self.cause, self.venue])
        return self


class Money(Section):
    entries: Split = Split(cause=Decimal(100))
    sign_in: Split = Split(cause=Decimal(100))
    rebuys: Split = Split(cause=Decimal(100))


class Payout(Section):
    from_players: Annotated[int, whole(1, MOST_PLAYERS)]
    shares: tuple[Percent, ...]

    @model_validator(mode="after")
    def _can_be_paid(self) -> Self:
        _require_whole(self.shares, ("shares",))
        _require_no_rise(self.shares, "shares")
        if len(self.shares) > max(2, self.from_players):
            raise FieldError(
                ("shares",),
                f"{len(self.shares)} places cannot be paid in a field of {self.from_players}",
            )
        return self


class Prizes(Section):
    by_field: tuple[Payout, ...] = ()
    guaranteed: tuple[Cents, ...] = ()
    round_to: Cents = 1
    trophies: Annotated[int, whole(0, MOST_PLAYERS)] = 0

    @model_validator(mode="after")
    def _one_way_to_pay(self) -> Self:
        if self.by_field and self.guaranteed:
            raise ValueError("give by_field or guaranteed, not both")
        if not self.round_to:
            raise FieldError(("round_to",), "this should be at least 0.01")
        _require_no_rise(self.guaranteed, "guaranteed")
        if self.by_field and self.by_field[0].from_players > 2:
            raise FieldError(
                ("by_field", 0, "from_players"), "start at 2, so that every field has its prizes"
            )
        for row, (smaller, larger) in enumerate(pairwise(self.by_field), start=1):
            if larger.from_players <= smaller.from_players:
                raise FieldError(
                    ("by_field", row, "from_players"), "list the fields from small to large"
                )
        return self


class Level(Section):
    small_blind: Chips
    ante: Annotated[int, whole(0)] = 0
    minutes: Minutes | None = None
    break_minutes: BreakMinutes | None = None  # after this level
    colour_up: Chips | None = None  # the smallest chip after this level

    @model_validator(mode="before")
    @classmethod
    def _has_no_big_blind(cls, data: Any) -> Any:
        for key in data if isinstance(data, Mapping) else ():
            if plain_word(str(key)).replace("_", "") in ("bigblind", "bb", "big", "blinds"):
                why = "the big blind is always twice the small blind; give only small_blind"
                raise FieldError((key,), why)
        return data


class Schedule(Section):
    level_minutes: Minutes = 20
    break_minutes: BreakMinutes = 0
    smallest_chip: Chips = 1
    levels: tuple[Level, ...]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not 1 <= len(self.levels) <= 200:
            raise FieldError(("levels",), "list 1 to 200 levels")
        chip, blind = self.smallest_chip, 0
        for row, level in enumerate(self.levels):
            if level.small_blind < blind:
                raise FieldError(
                    ("levels", row, "small_blind"),
                    f"the blinds fall from {blind:,} in level {row} to {level.small_blind:,} in"
                    f" level {row + 1}; they may only stay or rise",
                )
            for key in ("small_blind", "ante", "colour_up"):
                _require_chips(getattr(level, key) or 0, chip, ("levels", row, key))
            if level.colour_up == chip:
                raise FieldError(("levels", row, "colour_up"), f"{chip:,} is the chip already")
            chip, blind = level.colour_up or chip, level.small_blind
        return self

    def chip_before(self, minutes: int | None) -> int:
        """The smallest chip as this much playing time runs out; for None, at the very end."""
        chip, played = self.smallest_chip, 0
        for level in self.levels:
            played += level.minutes or self.level_minutes
            if minutes is not None and played >= minutes:
                break
            chip = level.colour_up or chip
        return chip


def _require_chips(amount: int, chip: int, key: tuple[str | int, ...]) -> None:
    if amount % chip:
        raise FieldError(
            key, f"{amount:,} cannot be made from chips of {chip:,}, the smallest then in play"
        )


class Play(Section):
    max_raises: Annotated[int, whole(1, 100)] | None = None
    warning_seconds: Seconds | None = None
    limit_seconds: Seconds | None = None

    @model_validator(mode="after")
    def _warned_in_time(self) -> Self:
        if self.warning_seconds and self.warning_seconds >= (self.limit_seconds or 0):
            raise FieldError(("warning_seconds",), "a warning needs a later limit_seconds")
        return self


class Rehearsal(Section):
    """How the computer players behave. It has no bearing on a live event."""

    prepaid_percent: Percent = Decimal(25)
    sign_in_percent: Percent = Decimal(40)
    absent_percent: Percent = Decimal(2)
    late_percent: Percent = Decimal(5)
    quit_percent: Percent = Decimal(2)
    rebuy_percent: Percent = Decimal(50)
    rebuy_budget: Annotated[int, whole(1, 20)] = 3
    deal_seconds: Seconds = 45
    action_seconds: Seconds = 5


def read_game(name: object) -> Variant:
    return read_word(Variant, str(name).replace("'", "").replace("’", ""))


class TournamentRules(Section):
    """What a tournament's rule file says, checked."""

    version: int = FORMAT_VERSION
    """The format of the rule file."""
    name: Annotated[str, Field(min_length=1, max_length=100)] = "Tournament"
    """The event's title."""
    game: Annotated[Variant, BeforeValidator(read_game)] = Variant.TEXAS_HOLDEM
    """Which game is dealt, always with no limit."""
    currency: Annotated[str, Field(max_length=5)] = "$"
    """The sign that is written before sums of money."""
    notes: tuple[str, ...] = ()
    """The organiser's own lines for the printed rule sheet."""
    tables: Tables
    """The size of the field, and how it is seated and balanced."""
    entry: Entry
    """The price of entry, and the starting stack."""
    sign_in: Purchase | None = None
    """The chips that are sold once on arrival, if any."""
    rebuy: Rebuy | None = None
    """The terms of a re-buy; None for a freeze-out."""
    money: Money = Money()
    """How the takings are shared between prizes, the cause and the venue."""
    prizes: Prizes = Prizes()
    """Which places are paid, and how much."""
    play: Play = Play()
    """The cap on raises, and the time to act."""
    clock: Schedule
    """The levels, breaks and colour-ups."""
    rehearsal: Rehearsal = Rehearsal()
    """How the computer players of a rehearsal behave."""

    def amount(self, cents: int) -> str:
        """A sum of money in the event's currency, such as "$12.50"."""
        return format_money(cents, self.currency)

    def offer(self, cents: int, chips: int) -> str:
        """A sale in words, such as "$50 for 1,000 chips"."""
        return f"{self.amount(cents)} for {chips:,} chips"

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], source: str = "") -> Self:
        """Check the contents of a rule file. Faults are named after `source`."""
        version = data.get("version", FORMAT_VERSION)
        if version not in (FORMAT_VERSION, str(FORMAT_VERSION)):  # before any key unknown here
            raise FieldError(
                ("version",),
                f"this release reads version {FORMAT_VERSION}, not {show(version)};"
                " a newer file needs a newer double-holdem",
                source,
            )
        return super().from_dict(data, source)

    @model_validator(mode="after")
    def _chips_can_be_counted_out(self) -> Self:
        chip = self.clock.smallest_chip
        _require_chips(self.entry.chips, chip, ("entry", "chips"))
        _require_chips(self.entry.prepaid_extra_chips, chip, ("entry", "prepaid_extra_chips"))
        if self.sign_in:
            _require_chips(self.sign_in.chips, chip, ("sign_in", "chips"))
        if self.rebuy:
            closes = self.rebuy.minutes if self.rebuy.later_price is None else None
            _require_chips(self.rebuy.chips, self.clock.chip_before(closes), ("rebuy", "chips"))
        return self

    @model_validator(mode="after")
    def _prize_money_has_a_home(self) -> Self:
        funded = [source for source, split in self.money if split.prizes]
        if funded and not self.prizes.by_field:
            raise FieldError(
                ("money", funded[0], "prizes"),
                "a share for prizes needs prizes.by_field to divide it; guaranteed prizes come"
                " out of the cause's share",
            )
        if self.prizes.by_field and not funded:
            raise FieldError(("money",), "nothing goes to the prizes that prizes.by_field divides")
        return self

    @model_validator(mode="after")
    def _tables_can_be_balanced(self) -> Self:
        breaks = self.clock.break_minutes or any(each.break_minutes for each in self.clock.levels)
        if self.tables.balance is Balance.AT_BREAKS and not breaks:
            raise FieldError(("tables", "balance"), "the clock has no breaks to balance at")
        return self
