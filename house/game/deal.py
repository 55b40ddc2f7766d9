"""The shape of a deal: the board's streets, and which of a side's cards may play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from house.cards import Card

T = TypeVar("T")


class Street(IntEnum):
    """A stage of a round. A game's `board` says which it has, and what each turns up."""

    PREFLOP = 0
    """Only the hole cards are out."""
    FLOP = 1
    """The board's first cards are out."""
    TURN = 2
    """The street after the flop."""
    RIVER = 3
    """The whole board is out."""

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def board_size(self) -> int:
        """How many board cards are out in hold'em. For any game, ask its `board`."""
        return HOLDEM.size_on(self)

    @property
    def when(self) -> str:
        """ "before the flop" or "on the turn", in hold'em. For any game, ask its `board`."""
        return HOLDEM.when(self)


@dataclass(frozen=True)
class Board:
    """How many shared cards each street turns up.

    >>> [HOLDEM.size_on(street) for street in HOLDEM.streets]
    [0, 3, 4, 5]
    """

    flop: int = 0
    """The cards that the flop turns up."""
    turn: int = 0
    """The cards that the turn turns up."""
    river: int = 0
    """The cards that the river turns up."""

    @cached_property
    def streets(self) -> tuple[Street, ...]:
        """A round's streets in order: the hole cards alone, then each that turns up a card."""
        return tuple(one for one in Street if one is Street.PREFLOP or self.turned_up(one))

    @property
    def size(self) -> int:
        """All of its cards."""
        return self.flop + self.turn + self.river

    def turned_up(self, street: Street) -> int:
        """How many cards a street adds."""
        return (0, self.flop, self.turn, self.river)[street]

    def size_on(self, street: Street) -> int:
        """How many cards are face up on a street."""
        return sum((self.flop, self.turn, self.river)[:street])

    def cards_of(self, street: Street, board: Sequence[T]) -> tuple[T, ...]:
        """The cards that a street adds, out of a whole board."""
        end = self.size_on(street)
        return tuple(board[end - self.turned_up(street) : end])

    def street_with(self, cards: int) -> Street | None:
        """The street on which so many cards are face up, if there is one."""
        return next((street for street in self.streets if self.size_on(street) == cards), None)

    def after(self, street: Street) -> Street | None:
        """The next street; None when the showdown is next."""
        return next((later for later in self.streets if later > street), None)

    def name(self, street: Street) -> str:
        """A street's word in a game file and in JSON."""
        return "deal" if street is Street.PREFLOP and self != HOLDEM else str(street)

    def when(self, street: Street) -> str:
        """ "before the flop", "on the turn"; on other boards, "on the second community card"."""
        if street is Street.PREFLOP:
            return "before the flop" if self == HOLDEM else "on the deal"
        return f"on the {self.cards_named(street)}"

    def cards_named(self, street: Street) -> str:
        """What players call a street's cards: "flop", or "first and second community cards"."""
        if self.flop == HOLDEM.flop:
            return str(street)
        places = self.cards_of(street, ("first", "second", "third", "fourth", "fifth"))
        if len(places) == self.size:
            return "community card" if self.size == 1 else "community cards"
        if len(places) == 1:
            return f"{places[0]} community card"
        return f"{places[0]} {'and' if len(places) == 2 else 'to'} {places[-1]} community cards"


HOLDEM = Board(flop=3, turn=1, river=1)


class HandRule(Enum):
    """Which of a side's own cards may play with the board."""

    BOTH = auto()
    """Two cards, as in hold'em."""
    V = auto()
    """Three cards: the point, with either of the other two."""
    BEST_TWO = auto()
    """Any two of three cards."""
    ANY = auto()
    """All of them."""

    def playing(self, held: int) -> int:
        """How many of so many cards play together."""
        return held if self is HandRule.ANY else 2

    def holdings(
        self, hole: Sequence[Card], point: Card | None = None
    ) -> Iterator[tuple[Card, ...]]:
        """Each set of the cards that may play together. A V with no point yet is any two."""
        if self in (HandRule.BOTH, HandRule.ANY):
            return iter([tuple(hole)])
        return (two for two in combinations(hole, 2) if point is None or point in two)
