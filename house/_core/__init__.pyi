from collections.abc import Sequence

from house._core import solve as solve

def evaluate(cards: Sequence[int], /) -> int: ...
def equity_against_unknown(
    hole: Sequence[int], board: Sequence[int], strengths: Sequence[int], samples: int, seed: int, /
) -> list[float]: ...
