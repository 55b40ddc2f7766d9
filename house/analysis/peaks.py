"""The highest point that a running total reaches, which is what a reserve must cover.

Spitzer's identity gives its distribution after every number of rounds at once, as a power series
in z. The wanted term is picked out by summing over a circle of z (Abate and Whitt's inversion).
"""

from fractions import Fraction
from math import ceil, comb, log, sqrt

import numpy as np

from house.analysis.solver.work import Progress
from house.analysis.totals import Floats, Steps, Weights

_PLACES = 1 << 17
_ALIASING = 1e-7  # the share of the term for three times the rounds that comes with the wanted one
_PLAIN_TERMS, _FADING_TERMS = 24, 12
_LOG_LATE = 16.0  # rounds in which a new peak has a chance below e^-16 are left out
_STEEPEST = 8  # standard deviations of mean climb, beyond which the sum settles too slowly


class Peak:
    """The highest total after any of some rounds, or 0.

    Where the total climbs steadily, `is_bound` is true and each quantile is an upper bound.
    """

    def __init__(self, weights: Weights, rounds: int, progress: Progress) -> None:
        self._steps, self._step = Steps.of(weights)
        steps, self._rounds = self._steps, rounds
        self.is_bound = steps.mean * sqrt(rounds) > _STEEPEST * sqrt(steps.variance)
        if self.is_bound:
            return
        if steps.mean < 0 and (fading := -float(steps.log_moments(steps.tilts).min())) > 0:
            rounds = min(rounds, ceil(_LOG_LATE / fading))
        up, down = steps.reach(3 * rounds), steps.reversed().reach(3 * rounds)
        self._stride = ceil((up + down + 1) / (0.9 * _PLACES))
        size = 1 << ceil((up + down + 4) / (0.95 * self._stride) - 1).bit_length()
        highest = ceil(up / self._stride)
        chances = _peak_chances(steps.coarser(self._stride), rounds, size, highest, progress)
        self._at_least = np.cumsum(chances[::-1])[::-1]

    def quantile(self, share: float) -> Fraction:
        """The least amount that is never passed, with at least this chance."""
        if self.is_bound:
            return ceil(self._steps.reach(self._rounds, -log(1 - share))) * self._step
        return int(np.flatnonzero(self._at_least > 1 - share)[-1]) * self._stride * self._step


def _peak_chances(steps: Steps, rounds: int, size: int, highest: int, progress: Progress) -> Floats:
    """Of each peak from 0 to `highest`, on a circle of `size` places."""
    spectrum = np.fft.fft(steps.on_circle(size))
    spectrum /= spectrum[0]
    radius, weights = _ALIASING ** (1 / (2 * rounds)), _term_weights(rounds)
    summed = np.zeros(size, complex)
    for term, weight in enumerate(weights):
        progress(term / len(weights))
        z = radius * np.exp(1j * np.pi * term / rounds)
        climbs = np.fft.ifft(-np.log(1 - z * spectrum))
        climbs[0] = climbs[highest + 1 :] = 0
        summed += weight / (1 - z) * np.exp(np.fft.fft(climbs) - climbs.sum())
    return np.asarray(np.fft.ifft(summed).real[: highest + 1] / (2 * rounds * sqrt(_ALIASING)))


def _term_weights(rounds: int) -> list[float]:
    """The terms alternate in sign, so a long sum can be faded out early (Euler's summation)."""
    if rounds <= _PLAIN_TERMS + _FADING_TERMS:
        sizes = [1.0, *[2.0] * (rounds - 1), 1.0]
    else:
        ways = [comb(_FADING_TERMS, n) for n in range(_FADING_TERMS + 1)]
        fading = [2 * sum(ways[n:]) / sum(ways) for n in range(_FADING_TERMS + 1)]
        sizes = [1.0, *[2.0] * (_PLAIN_TERMS - 1), *fading]
    return [size * (-1) ** term for term, size in enumerate(sizes)]
