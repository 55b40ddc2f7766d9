from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from house._core.solve import Condition

BLOCK_DEALS: int

def facts(
    conditions: Sequence[Condition],
    cards: ArrayLike,
    *,
    hole_cards: int,
    shown: bool,
    hand_size: int,
    all_play: bool,
) -> NDArray[np.uint64]: ...

class Stage:
    def __init__(
        self,
        regrets: NDArray[np.float32],
        met: NDArray[np.uint8],
        *,
        leads_to: Sequence[int],
        sets_point: bool,
        menu: Sequence[int],
        series: Sequence[Sequence[int]],
        needs: Sequence[int],
    ) -> None: ...

class Line:
    stage: int
    is_preference: bool
    option: int
    range: list[int]
    asked: list[int]

def search(
    stages: Sequence[Stage],
    *,
    deals: int,
    lanes: int,
    lines: int,
    effort: int,
    threads: int,
    progress: Callable[[float], object] | None = None,
) -> tuple[list[Line], list[float], float]: ...
