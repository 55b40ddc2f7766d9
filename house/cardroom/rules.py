"""The settings that a hand is played under."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from house.errors import IllegalError

MIN_SEATS, MAX_SEATS = 2, 10
LIMIT_RAISES = 3


class Variant(StrEnum):
    """The game that a table deals: three hole cards, or two."""

    DOUBLE_HOLDEM = "double-holdem"
    """Three hole cards, set in a V."""
    TEXAS_HOLDEM = "texas-holdem"
    """Two hole cards."""

    @property
    def hole_cards(self) -> int:
        """How many cards each player is dealt."""
        return 3 if self == "double-holdem" else 2

    @property
    def label(self) -> str:
        """The game's name, as people write it."""
        return "Double Hold'em" if self is Variant.DOUBLE_HOLDEM else "Texas Hold'em"


class Betting(StrEnum):
    """Whether bets have a fixed size, or no limit."""

    FIXED_LIMIT = "fixed-limit"
    """Bets are one big blind on the first two streets, and two on the last two."""
    NO_LIMIT = "no-limit"
    """A player may bet a whole stack."""


class RoomStreet(IntEnum):
    """A betting round of a hand between players."""

    PREFLOP = 0
    """Before any board card."""
    FLOP = 1
    """With three board cards."""
    TURN = 2
    """With four board cards."""
    RIVER = 3
    """With all five board cards."""

    def __str__(self) -> str:
        return "pre-flop" if self is RoomStreet.PREFLOP else self.name.lower()


_FIXED_LIMIT, _TURN = Betting.FIXED_LIMIT, RoomStreet.TURN


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The stakes and settings that a hand is played under."""

    big_blind: int
    """The big blind, which is also the low stake in fixed limit."""
    game: Variant = Variant.DOUBLE_HOLDEM
    """Which game is dealt."""
    betting: Betting = Betting.FIXED_LIMIT
    """Fixed limit or no limit."""
    ante: int = 0
    """What every player posts before the blinds."""
    raise_cap: int | None = None
    """The most raises after a round's bet. Left out, it is 3 in fixed limit, and else no cap."""
    smallest_chip: int = 1
    """No-limit bets and shares of a pot are multiples of this."""
    open_all_in: bool = False
    """Whether every live hand is shown once betting ends with someone all-in."""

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
