"""The settings that a hand is played under."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from house.errors import IllegalError

MIN_SEATS, MAX_SEATS = 2, 10
LIMIT_RAISES = 3


class Variant(StrEnum):
    """The game that a table deals: three hole cards, or two."""

    DOUBLE_HOLDEM = "double-holdem"
    TEXAS_HOLDEM = "texas-holdem"

    @property
    def hole_cards(self) -> int:
        return 3 if self == "double-holdem" else 2

    @property
    def label(self) -> str:
        return "Double Hold'em" if self is Variant.DOUBLE_HOLDEM else "Texas Hold'em"


class Betting(StrEnum):
    """Whether bets have a fixed size, or no limit."""

    FIXED_LIMIT = "fixed-limit"
    NO_LIMIT = "no-limit"


class RoomStreet(IntEnum):
    """Equal to `house.game.Street`, but programs rely on each one's own spelling of pre-flop."""

    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    def __str__(self) -> str:
        return "pre-flop" if self is RoomStreet.PREFLOP else self.name.lower()


_FIXED_LIMIT, _TURN = Betting.FIXED_LIMIT, RoomStreet.TURN


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`raise_cap` counts the raises after a round's bet. Left out, it is 3 in fixed limit.

    No-limit bets and shares of a pot are multiples of `smallest_chip`. With `open_all_in`, as in
    tournaments, every live hand is opened once betting ends with someone all-in.
    """

    big_blind: int
    game: Variant = Variant.DOUBLE_HOLDEM
    betting: Betting = Betting.FIXED_LIMIT
    ante: int = 0
    raise_cap: int | None = None
    smallest_chip: int = 1
    open_all_in: bool = False

    def __post_init__(self) -> None:
        for name, words in (("game", Variant), ("betting", Betting)):
            word = getattr(self, name)
            if word not in tuple(words):
                raise IllegalError(f"{name} is {word!r}, but must be {' or '.join(words)}")
            object.__setattr__(self, name, words(word))
        if self.raise_cap is None and self.betting is Betting.FIXED_LIMIT:
            object.__setattr__(self, "raise_cap", LIMIT_RAISES)
        require_whole(self.big_blind, "the big blind", least=1)
        require_whole(self.smallest_chip, "the smallest chip", least=1)
        require_whole(self.ante, "the ante", least=0)
        require_whole(self.raise_cap or 0, "the raise cap", least=0)

    @property
    def small_blind(self) -> int:
        """Half the big blind, rounded down to whole chips."""
        return self.big_blind // 2 // self.smallest_chip * self.smallest_chip

    def stake(self, street: RoomStreet) -> int:
        """The fixed-limit bet on a street, or the least no-limit bet."""
        doubled = self.betting is _FIXED_LIMIT and street >= _TURN
        return 2 * self.big_blind if doubled else self.big_blind


def require_whole(number: object, what: str, *, least: int) -> None:
    if type(number) is not int or number < least:
        raise IllegalError(f"{what} is {number!r}, but must be a whole number, {least} or more")


def require_seats(count: int) -> None:
    if not MIN_SEATS <= count <= MAX_SEATS:
        raise IllegalError(f"a table needs {MIN_SEATS} to {MAX_SEATS} players, but has {count}")
