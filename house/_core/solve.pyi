from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

VERSION: int
DEALS_PER_BLOCK: int

_Progress = Callable[[float], object] | None

class DealerRule:
    __members__: ClassVar[dict[str, DealerRule]]

class Deck:
    def __init__(self, ranks: int, suits: int) -> None: ...

class Option:
    def __init__(self, next: int, fold_pay: int, needs: int = 0) -> None: ...

class Test:
    __members__: ClassVar[dict[str, Test]]

class Condition:
    def __init__(
        self, test: Test, number: int = 0, hands: Sequence[Sequence[int]] = (), second: int = 0
    ) -> None: ...

class Clause:
    def __init__(self, asked: int, wanted: int) -> None: ...

class Rule:
    def __init__(self, when: Clause, option: int) -> None: ...

class Node:
    def __init__(
        self,
        options: Sequence[Option],
        highest_point: bool,
        preferences: Sequence[Clause] | None = None,
        rules: Sequence[Rule] | None = None,
        twin: int = -1,
    ) -> None: ...

class Problem:
    def __init__(
        self,
        *,
        deck: Deck,
        hole_cards: int,
        point_street: int,
        dealer: DealerRule,
        qualifier: int,
        lines: Sequence[int],
        nodes: Sequence[Sequence[Node]],
        payoffs: Sequence[Sequence[Sequence[Sequence[int]]]],
        root: int = 0,
        calls: Sequence[Sequence[int]] = (),
        dealer_seen: int = 0,
        board_seen: int = 0,
        conditions: Sequence[Condition] = (),
    ) -> None: ...
    def continuations(self, street: int, /) -> int: ...
    @property
    def pieces(self) -> int: ...

class StartingHand:
    cards: list[int]
    holdings: int
    options: list[list[int]]
    option: int
    point: int

# The loss; hole, seen and board cards; the path; the point if it was set earlier; the option and
# point chosen; the best option and point.
_Mistake = tuple[int, list[int], list[int], list[int], list[int], int, int, int, int, int]

class Solution:
    values: list[int]
    hands: list[StartingHand]
    flop_play: list[list[list[list[int]]]]
    dealer_hands: int
    qualifying: list[int]
    folds: list[tuple[list[int], int]]
    showdowns: list[tuple[list[int], list[list[list[int]]]]]
    # The street; whether the line is about the point; its index; deals; their loss; mistakes.
    costs: list[tuple[int, bool, int | None, int, int, list[_Mistake]]]

class KeptShowdowns:
    def __init__(self) -> None: ...

class Played:
    path: list[int]
    point: int
    net: int

def solve(
    problem: Problem,
    *,
    threads: int,
    memory: int = ...,
    keep_strategy: bool = False,
    pieces: Sequence[int] | None = None,
    only: Sequence[int] = ...,
    seen: Sequence[int] = ...,
    kept: KeptShowdowns | None = None,
    progress: _Progress = None,
    counts: bool = True,
) -> Solution: ...
def estimate(
    problem: Problem, *, threads: int, keep_strategy: bool = False
) -> tuple[float, int]: ...
def two_card_value(rank: int, other: int, /) -> int: ...
def facts(
    conditions: Sequence[Condition], cards: ArrayLike, *, hole_cards: int, shown: bool = False
) -> NDArray[np.uint64]: ...
def value_deals(
    problem: Problem,
    deals: ArrayLike,
    *,
    threads: int,
    kept: KeptShowdowns | None = None,
    progress: _Progress = None,
) -> dict[int, NDArray[np.float64]]: ...
def list_play(
    problem: Problem,
    names: Sequence[Sequence[Sequence[str]]],
    write: Callable[[bytes], object] | None,
    *,
    threads: int,
    kept: KeptShowdowns | None = None,
    progress: _Progress = None,
) -> tuple[int, int]: ...
def value_options(
    problem: Problem, node: int, hole: Sequence[int], board: Sequence[int], seen: Sequence[int] = ()
) -> list[list[int]]: ...
def simulate(
    solution: Solution,
    *,
    seed: int,
    first_block: int,
    deals: int,
    seats: int,
    threads: int,
    progress: _Progress = None,
) -> dict[int, int]: ...
def nets_of(solution: Solution, deals: ArrayLike, seats: int, /) -> NDArray[np.int64]: ...
def play(solution: Solution, cards: Sequence[int], seats: int, /) -> list[Played]: ...
