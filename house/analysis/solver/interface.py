"""What a solver does with a plan. Nothing above this knows which solver it has."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypedDict

from house.analysis.solver.work import Work
from house.cards import RANKS, Card
from house.errors import IllegalError
from house.game.betting import Choice, Moves
from house.game.deal import Street
from house.ranges import Range

if TYPE_CHECKING:  # NumPy is slow to import, and a plain solve does without it
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Path = list[int]
"""The option taken on each of the board's streets, as its place among `ways_on`, up to a fold."""


class TooLargeError(IllegalError):
    """A computation that would take too long, or cannot fit in memory."""


class SolvedMistake(TypedDict):
    """A situation in which a strategy and best play differ. A choice is [option, point]."""

    hole: list[int]
    shown: list[int]
    board: list[int]
    path: Path
    point: int
    chosen: list[int]
    best: list[int]
    cost: str
    """In antes, as a fraction."""


class SolvedLine(TypedDict):
    """The deals in which one line of a strategy applies, and what it loses in them."""

    street: int
    about_point: bool
    place: int | None
    deals: int
    loss: int
    mistakes: list[SolvedMistake]


class Solved(TypedDict):
    """A solution as plain data, fit for the cache.

    Each deal is counted once. Money is summed over deals, in units of one ante over `Plan.scale`.
    """

    deals: int
    """In the whole plan, even if this is only a piece of it."""
    values: list[int]
    """The net of each node of the first street."""
    folds: list[tuple[Path, int]]
    showdowns: list[tuple[Path, list[list[int]]]]
    """Rows of [the player's line, whether the dealer qualified, the result, deals]."""
    dealer_hands: int
    qualifying: list[int]
    """How many of `dealer_hands` qualify, against each of the plan's payoff tables."""
    hands: list[tuple[list[int], int, list[list[int]]]]
    """Starting hands: the cards, how many holdings they stand for, and nets by [option][point]."""
    flop_play: list[list[int]]
    """Rows of [first option, texture, flop option, point, count], for a hold'em board."""
    costs: list[SolvedLine]


class SolveCost(NamedTuple):
    """What a solve will take."""

    cpu_seconds: float
    """Summed over its threads. It may be out by a factor of two."""
    bytes: int


class Situation(NamedTuple):
    """All that a player knows at one decision."""

    street: Street
    earlier: Moves
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    seen: tuple[Card, ...] = ()
    """One card for each of the plan's `sees`."""
    point: Card | None = None
    """If it was set on an earlier street."""


class SolvedPlay(Protocol):
    """A solve that has kept its choices, and so can play shuffled cards."""

    @property
    def solved(self) -> Solved: ...

    def deal(
        self, *, seed: int, first_block: int, deals: int, seats: int, work: Work
    ) -> dict[int, int]:
        """How many deals gave each net, summed over the seats."""

    def nets_of(self, deals: "ArrayLike", seats: int) -> "NDArray[np.int64]":
        """The net of each given deal: a row of each seat's cards, the dealer's and the board."""

    def sharing_gains(
        self, *, seats: int, seed: int, first: int, deals: int, work: Work
    ) -> list[float]:
        """For each deal, what a seat gains by knowing the other seats' cards."""


def sparse(counts: list[Any]) -> list[list[int]]:
    """Nested lists as rows of (index, index, ..., count), without the zeros."""
    if not isinstance(counts[0], list):
        return [[index, count] for index, count in enumerate(counts) if count]
    return [[index, *row] for index, inner in enumerate(counts) for row in sparse(inner)]


def rank_pairs(hands: Range) -> list[int]:
    """For each rank, a bit for each rank that it is in the range with."""
    partners = [0] * len(RANKS)
    for high, low in hands.pairs:
        partners[high.rank] |= 1 << low.rank
        partners[low.rank] |= 1 << high.rank
    return partners


class Solver(Protocol):
    """Counts every deal of one plan."""

    @property
    def pieces(self) -> int:
        """How many parts the solve has. They can be solved apart, and their results add up."""

    def estimate(self, threads: int, *, keep_strategy: bool = False) -> SolveCost:
        """What `solve` will take, or with `keep_strategy`, `play`.

        Raises TooLargeError if no machine should try.
        """

    def seconds_to_share(self, seats: int) -> float:
        """Roughly the processor time of one deal of `sharing_gains`. It may refuse a slow one."""

    def solve(self, work: Work, pieces: range | None = None) -> Solved:
        """The whole plan, or some of its pieces."""

    def play(self, work: Work) -> SolvedPlay:
        """The whole plan, with its choices kept."""

    def value_choices(self, situation: Situation, work: Work) -> dict[Choice, Fraction]:
        """The mean net of each legal choice in antes, in the order that breaks ties."""

    def value_deals(self, deals: "ArrayLike", work: Work) -> "dict[Street, NDArray[np.float64]]":
        """The value of every option in some deals, in antes, at the cost of one solve.

        A deal is a row of the hole cards, any seen cards of the dealer's, and the whole board.
        Each street with a decision has an array by deal, `Plan.node`, place in `legal_moves` and
        place in `point_order`, with NaN where a node has no such option or the hand does not
        allow it.
        """

    def list_play(self, write: Callable[[bytes], object] | None, work: Work) -> tuple[int, int]:
        """Passes every decision that play comes to, as lines of CSV, to `write`.

        Returns how many lines and bytes there are. The columns are street, hole, shown, board,
        earlier, weight, point and move.
        """
