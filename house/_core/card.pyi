from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

BLOCK_DEALS: int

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
    ) -> None: ...

class Line:
    stage: int
    wish: bool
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
) -> tuple[list[Line], list[float]]: ...
