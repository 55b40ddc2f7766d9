from collections.abc import Callable, Sequence
from typing import ClassVar

from house._core.solve import DealerRule, Deck

DEALS_PER_BLOCK: int

_Ranges = Sequence[Sequence[tuple[int, int]]]
_Row = tuple[int, int, int, int]  # the line or -1, hole ranges, dealer ranges, a count or a mark

class Uses:
    __members__: ClassVar[dict[str, Uses]]

class PaidOn:
    __members__: ClassVar[dict[str, PaidOn]]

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
        hole_line: Callable[[list[int]], int],
        hole_ranges: _Ranges,
        dealer_ranges: _Ranges,
    ) -> None: ...
    def paying_from(self, least: int, in_ranges: bool = False) -> Bet: ...

def count(
    bet: Bet,
    *,
    seen: Where = ...,
    rank: int = 0,
    threads: int,
    progress: Callable[[float], object] | None = None,
) -> list[_Row]: ...
def deal(
    bet: Bet, marks: Sequence[_Row], *, seed: int, first_block: int, deals: int, threads: int
) -> bytes: ...
