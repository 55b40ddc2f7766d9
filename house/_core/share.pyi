from collections.abc import Callable, Sequence

from house._core.solve import Solution

def gains(solution: Solution, cards: Sequence[int], seats: int, /) -> list[float]: ...
def sample_gains(
    solution: Solution,
    *,
    seats: int,
    seed: int,
    first: int,
    deals: int,
    threads: int,
    progress: Callable[[float], object] | None = None,
) -> list[float]: ...
