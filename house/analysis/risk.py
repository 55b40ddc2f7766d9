"""The house's result over many rounds of one ante each."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist

from house.analysis.totals import Total

CONFIDENCES = (0.90, 0.95, 0.99)

_MOST_BLUR = 1e-3
_MOST_ROUNDS = 10**10  # a higher power of a transform keeps too few digits


class HouseResult:
    """From the number of deals with each player's net, as in `Analysis.distribution`.

    `method` is "convolution", or "normal" where the rounds are too many to list their totals.
    """

    def __init__(self, distribution: Mapping[Fraction, int], rounds: int) -> None:
        self._total = Total({-net: count for net, count in distribution.items()}, rounds)
        self.mean, self.standard_deviation = self._total.mean, self._total.standard_deviation
        too_many = rounds > _MOST_ROUNDS or self._total.blur > _MOST_BLUR
        self.method = "normal" if too_many else "convolution"

    @property
    def chance_behind(self) -> float:
        """That the house has lost money."""
        if self.method == "normal":
            return NormalDist(self.mean, self.standard_deviation).cdf(0)
        return self._total.chance_below(Fraction(0))

    def band(self, confidence: float) -> tuple[float, float]:
        """The central range that holds the result with this chance."""
        if self.method == "normal":
            margin = NormalDist().inv_cdf((1 + confidence) / 2) * self.standard_deviation
            return self.mean - margin, self.mean + margin
        low, high = self._total.band(confidence)
        return float(low), float(high)


@dataclass(frozen=True)
class Spread:
    """The house's result after some rounds, in stakes. `bands` has one for each confidence."""

    rounds: int
    mean: float
    bands: Mapping[float, tuple[float, float]]
    chance_behind: float
    method: str


def spread(distribution: Mapping[Fraction, int], rounds: int) -> Spread:
    """A `HouseResult` summed up. The latest are kept, since a large pay makes them slow."""
    return _spread(tuple(distribution.items()), rounds)


@lru_cache(maxsize=1024)
def _spread(distribution: tuple[tuple[Fraction, int], ...], rounds: int) -> Spread:
    result = HouseResult(dict(distribution), rounds)
    bands = {confidence: result.band(confidence) for confidence in CONFIDENCES}
    return Spread(rounds, result.mean, bands, result.chance_behind, result.method)
