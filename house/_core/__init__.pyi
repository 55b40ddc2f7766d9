from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from house._core import card as card
from house._core import general as general
from house._core import share as share
from house._core import side as side
from house._core import solve as solve

_P = ParamSpec("_P")
_V = TypeVar("_V", bound=int)
_Progress = Callable[[float], None] | None

MAX_HANDS: int

class Tally:
    played: list[int]
    by_point: list[list[int]]

class Matchup:
    weights: Sequence[Sequence[float]]
    def __init__(
        self,
        *,
        hole_size: int,
        holes: Sequence[Sequence[int]],
        ranges: Sequence[Sequence[tuple[int, int]]],
        points: Sequence[int | None],
        board: Sequence[int],
        dead: Sequence[int],
    ) -> None: ...
    def may_be_dealt(self) -> bool: ...
    def share_that_fits(self) -> float: ...
    def count(
        self, most_seconds: float, threads: int, progress: _Progress, /
    ) -> list[Tally] | None: ...
    def sample(
        self, samples: int, seed: int, threads: int, progress: _Progress, /
    ) -> list[Tally]: ...

class Census:
    counts: list[int]
    checksum: int
    disagreements: int

def uses_avx2() -> bool: ...
def batch_paths() -> list[str]: ...
def evaluate(cards: Sequence[int], /) -> int: ...
def with_card_bits(model: type[_V], /) -> type[_V]: ...
def make_evaluate(
    result: type[_V], parse: Callable[_P, tuple[Sequence[int], str]], sizes: dict[str, int], /
) -> Callable[_P, _V]: ...
def evaluate_many(
    cards: NDArray[Any], v: bool, hand_size: int, values: NDArray[np.uint16], threads: int, /
) -> int: ...
def equity_against_unknown(
    hole: Sequence[int], board: Sequence[int], strengths: Sequence[int], samples: int, seed: int, /
) -> list[float]: ...
def take_census(
    size: int, weights: Sequence[int], threads: int, progress: _Progress, /
) -> Census: ...
def prove_short_ranking(
    hand_size: int,
    most_cards: int,
    definition: Sequence[int],
    weights: Sequence[int],
    threads: int,
    progress: _Progress,
    /,
) -> list[Census]: ...
def count_v_disagreements(board_size: int, samples: int, seed: int, /) -> int: ...
