from collections.abc import Sequence

from house._core import solve as solve

def evaluate(cards: Sequence[int], /) -> int: ...
