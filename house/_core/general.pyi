from collections.abc import Callable, Sequence
from enum import Enum
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Progress = Callable[[float], object] | None
_Numbers = list[int]
_Mistake = tuple[int, int, _Numbers, _Numbers, _Numbers, _Numbers, int, _Numbers, _Numbers]

class DealerWay(Enum):
    ALL = 0
    BEST_TWO = 1
    FIRST_POINT = 2
    HIGH_POINT = 3

class _Solution(TypedDict):
    deals: int
    values: _Numbers
    unqualified: _Numbers
    folds: list[tuple[_Numbers, int]]
    showdowns: list[tuple[_Numbers, list[list[_Numbers]]]]
    hands: list[tuple[_Numbers, int, list[_Numbers]]]
    costs: list[tuple[int, bool, int | None, int, int, list[_Mistake]]]

def solve(problem: object, threads: int, progress: _Progress, /) -> _Solution: ...
def advise(
    problem: object,
    stage: int,
    node: int,
    hole: Sequence[int],
    board: Sequence[int],
    seen: Sequence[int],
    threads: int,
    progress: _Progress,
    /,
) -> tuple[list[_Numbers], int]: ...
def value_deals(
    problem: object, deals: ArrayLike, threads: int, progress: _Progress, /
) -> list[NDArray[np.float64]]: ...
def list_play(
    problem: object,
    names: Sequence[object],
    write: Callable[[bytes], object] | None,
    threads: int,
    progress: _Progress,
    /,
) -> tuple[int, int]: ...

class Play:
    def __init__(self, problem: object, threads: int, progress: _Progress, /) -> None: ...
    def solution(self) -> _Solution: ...
    def simulate(
        self,
        seed: int,
        first_block: int,
        deals: int,
        seats: int,
        threads: int,
        progress: _Progress,
        /,
    ) -> dict[int, int]: ...
    def nets_of(self, deals: ArrayLike, seats: int, /) -> NDArray[np.int64]: ...
    def sharing_gains(
        self, seed: int, first: int, deals: int, seats: int, threads: int, progress: _Progress, /
    ) -> list[float]: ...
    def sharing_gain(self, cards: Sequence[int], seats: int, /) -> float: ...
