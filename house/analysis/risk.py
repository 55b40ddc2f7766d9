"""The house's result over many rounds of one ante each.

A few large pays make that result far from normal for thousands of rounds, so its distribution is
computed: one round's, raised to a power by Fourier transform.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, gcd, lcm, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from house.analysis.return_tables import moment

CONFIDENCES = (0.90, 0.95, 0.99)

_MAX_STEPS = 1 << 22
_LOG_TAIL = 28.0  # results beyond the window have a chance below e^-28 on each side


class HouseResult:
    """From the number of deals with each player's net, as in `Analysis.distribution`.

    `method` is "convolution", accurate to about nine decimals, or "normal" where the result would
    take more than four million steps to list.
    """

    def __init__(self, distribution: Mapping[Fraction, int], rounds: int) -> None:
        wins = {-net: count for net, count in distribution.items()}
        self.mean = float(rounds * moment(wins, 1))
        self.standard_deviation = sqrt(rounds * (moment(wins, 2) - moment(wins, 1) ** 2))
        scale = lcm(*(win.denominator for win in wins))
        self._step = Fraction(gcd(*(int(win * scale) for win in wins)) or 1, scale)
        steps = np.array([int(win / self._step) for win in wins])
        chances = np.array([float(Fraction(count, sum(wins.values()))) for count in wins.values()])

        self._lowest = -_upper_bound(-steps, chances, rounds)
        size = 1 << (_upper_bound(steps, chances, rounds) - self._lowest + 1).bit_length()
        self._at_most: NDArray[np.float64] | None = None
        if size <= _MAX_STEPS:
            one_round = np.bincount(steps % size, chances, size)
            spectrum = np.fft.rfft(one_round)
            wrapped = np.fft.irfft((spectrum / spectrum[0]) ** float(rounds), size)
            self._at_most = np.cumsum(np.roll(wrapped, -self._lowest % size))
        self.method = "normal" if self._at_most is None else "convolution"

    @property
    def chance_behind(self) -> float:
        """That the house has lost money."""
        if self._at_most is None:
            return NormalDist(self.mean, self.standard_deviation).cdf(0)
        if self._lowest >= 0:
            return 0.0
        chance = self._at_most[min(-self._lowest, len(self._at_most)) - 1]
        return abs(round(float(np.clip(chance, 0, 1)), 9))

    def quantile(self, share: float) -> float:
        """The least result that is not exceeded with at least this chance."""
        if self._at_most is None:
            return NormalDist(self.mean, self.standard_deviation).inv_cdf(share)
        return float((self._lowest + int(np.argmax(self._at_most >= share))) * self._step)

    def band(self, confidence: float) -> tuple[float, float]:
        """The central range that holds the result with this chance."""
        return self.quantile((1 - confidence) / 2), self.quantile((1 + confidence) / 2)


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


def _upper_bound(steps: NDArray[np.int64], chances: NDArray[np.float64], rounds: int) -> int:
    """Chernoff's bound on the sum, at the best of many tilts."""
    mean = float(steps @ chances)
    tilts = np.geomspace(1e-15, 30, 300)
    logs = np.logaddexp.reduce(np.outer(tilts, steps - mean) + np.log(chances), axis=1)
    above = float(np.min((rounds * np.maximum(logs, 1e-15) + _LOG_TAIL) / tilts))
    return min(ceil(rounds * mean + above), rounds * int(steps.max()))


def with_mean(sample: Mapping[Fraction, int], mean: Fraction) -> dict[Fraction, int]:
    """A sample, re-weighted as little as possible (by exponential tilting) to a mean known exactly.

    Without this, the sample's own error would grow with the number of rounds.
    """
    gaps = np.array([float(net - mean) for net in sample])
    counts = np.array(list(sample.values()), dtype=np.float64)
    low, high = np.array([-30.0, 30.0]) / max(float(np.abs(gaps).max()), 1.0)
    for _ in range(100):
        tilt = (low + high) / 2
        weights = counts * np.exp(tilt * gaps)
        low, high = (low, tilt) if weights @ gaps > 0 else (tilt, high)
    return {
        net: ceil(share * 2**62) for net, share in zip(sample, weights / weights.sum(), strict=True)
    }
