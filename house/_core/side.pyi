from collections.abc import Callable, Sequence
from typing import ClassVar

from house._core.solve import DealerRule, Deck

DEALS_PER_BLOCK: int
SEES_NOTHING: int
SEES_DEALER: int
TUNED_LINES: int

_Ranges = Sequence[Sequence[tuple[int, int]]]
_Progress = Callable[[float], object] | None
_Row = tuple[int, int, int, int, int, bool, bool, int, int]  # as analysis.side_counts.Row

class Uses:
    __members__: ClassVar[dict[str, Uses]]

class PaidOn:
    __members__: ClassVar[dict[str, PaidOn]]

class Holds:
    __members__: ClassVar[dict[str, Holds]]

class Where:
    NOWHERE: ClassVar[Where]
    DEALER: ClassVar[Where]
    FLOP: ClassVar[Where]
    AFTER_FLOP: ClassVar[Where]

class Bet:
    def __init__(
        self,
        deck: Deck,
        *,
        hole_cards: int,
        board_cards: int,
        uses: Uses,
        paid_on: PaidOn,
        dealer: DealerRule,
        lines: Sequence[int],
        hole_ranges: _Ranges,
        dealer_ranges: _Ranges,
    ) -> None: ...
    def paying_from(self, least: int, in_ranges: bool = False) -> Bet: ...

def count(
    bet: Bet, *, seen: Where = ..., rank: int = 0, threads: int, progress: _Progress = None
) -> list[tuple[int, int, int, int]]: ...

class Knowledge:
    def __init__(
        self, hole_cards: int, dealer_cards: int, board_cards: Sequence[int], /
    ) -> None: ...
    def list_situations(self, deck: Deck, width: int, /) -> bytes: ...

class Folds:
    def __init__(self, known: Knowledge, situations: bytes, /) -> None: ...

class AnyBet:
    def __init__(
        self,
        deck: Deck,
        *,
        hand_size: int,
        hole_cards: int,
        dealer_cards: int,
        board_size: int,
        board_cards: int,
        holds: Holds,
        uses: Uses,
        paid_on: PaidOn,
        dealer: DealerRule | None,
        lines: Sequence[int],
        line_of_ranks: Sequence[int],
        hole_ranges: _Ranges,
        dealer_ranges: _Ranges,
        asks_colour: bool,
        asks_suited: bool,
        pushes: bool,
        least: int,
        in_ranges: bool,
        folds: Folds | None,
    ) -> None: ...
    def seconds_to_count(self, seen: int, /) -> float: ...
    def count(self, seen: int, threads: int, progress: _Progress, /) -> list[_Row]: ...
    def mark(self, marks: Sequence[_Row], cards: bytes, /) -> bytes: ...
    def deal(
        self, marks: Sequence[_Row], *, seed: int, first_block: int, deals: int, threads: int
    ) -> bytes: ...
