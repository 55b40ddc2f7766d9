from collections.abc import Callable, Sequence
from typing import ClassVar

VERSION: int
DEALS_PER_BLOCK: int

_Progress = Callable[[float], object] | None

class DealerRule:
    __members__: ClassVar[dict[str, DealerRule]]

class Deck:
    def __init__(self, ranks: int, suits: int) -> None: ...

class Option:
    def __init__(self, next: int, fold_pay: int) -> None: ...

class Node:
    def __init__(self, options: Sequence[Option], highest_point: bool) -> None: ...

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
    ) -> None: ...
    def continuations(self, street: int, /) -> int: ...

class StartingHand:
    cards: list[int]
    holdings: int
    values: list[int]
    options: list[list[int]]
    option: int
    point: int

class Solution:
    hands: list[StartingHand]
    flop_play: list[list[list[list[int]]]]
    qualifying: int
    folds: list[tuple[list[int], int]]
    showdowns: list[tuple[list[int], list[list[list[int]]]]]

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
    only: Sequence[int] = ...,
    progress: _Progress = None,
) -> Solution: ...
def count_values(
    deck: Deck, hole_cards: int, street: int, *, threads: int, progress: _Progress = None
) -> list[int]: ...
def value_options(
    problem: Problem, node: int, hole: Sequence[int], board: Sequence[int], /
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
def play(solution: Solution, cards: Sequence[int], seats: int, /) -> list[Played]: ...
