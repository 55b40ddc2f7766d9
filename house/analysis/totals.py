"""The total of many independent rounds.

A few large pays keep a total far from a bell curve for thousands of rounds, so its distribution is
computed: one round's, raised to a power by Fourier transform.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from math import ceil, exp, floor, gcd, inf, lcm, log, sqrt
from operator import or_
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Weights = Mapping[Fraction, int] | Mapping[Fraction, Fraction] | Mapping[Fraction, float]
"""Each result of one round, with its number of deals or its chance."""

LOG_TAIL = 36.0  # totals outside the listed range have a chance below e^-36 on each side
_MOST_EXACT, _MOST_ROUNDED = 1 << 22, 2_000_000  # totals in a list
_MOST_SEARCHED = 10**8  # totals × rounds, in a search for one exact total
_NOISE = 1e-16  # what a transform's rounding may add to a sum of chances, for each round


class Steps(NamedTuple):
    """One round's results as whole numbers of a step, and their chances."""

    sizes: Floats
    chances: Floats

    @classmethod
    def of(cls, weights: Weights, origin: Fraction = Fraction(0)) -> tuple[Self, Fraction]:
        """Counted from `origin` in the largest step that fits them all, and that step."""
        step = common_step(result - origin for result in weights)
        sizes = np.array([float((result - origin) / step) for result in weights])
        chances = np.array([float(weight) for weight in weights.values()])
        return cls(sizes[chances > 0], chances[chances > 0] / chances.sum()), step

    @property
    def mean(self) -> float:
        return float(self.sizes @ self.chances)

    @property
    def variance(self) -> float:
        return float((self.sizes - self.mean) ** 2 @ self.chances)

    def reversed(self) -> "Steps":
        return Steps(-self.sizes, self.chances)

    def coarser(self, stride: int) -> "Steps":
        """In steps `stride` times as long. Each result goes to its two neighbours, in shares that
        keep the mean."""
        below, beyond = np.divmod(self.sizes, stride)
        up = self.chances * (beyond / stride)
        sizes, chances = np.append(below, below + 1), np.append(self.chances - up, up)
        return Steps(sizes[chances > 0], chances[chances > 0])

    def log_moments(self, tilts: Floats) -> Floats:
        """For each tilt, the logarithm of the mean of e^(tilt × result)."""
        powers = np.outer(tilts, self.sizes) + np.log(self.chances)
        most = powers.max(axis=1)
        return np.asarray(most + np.log(np.exp(powers - most[:, None]).sum(axis=1)))

    @property
    def tilts(self) -> Floats:
        """From too small to move any result to large enough to leave only the top one."""
        return np.geomspace(1e-9 / max(float(np.abs(self.sizes).max()), 1), 100, 200)

    def reach(self, rounds: int, log_tail: float = LOG_TAIL) -> float:
        """The running total passes this with a chance of at most e^-log_tail (Doob's bound)."""
        growth = rounds * np.maximum(self.log_moments(self.tilts), _NOISE)
        return min(float(np.min((growth + log_tail) / self.tilts)), rounds * max(*self.sizes, 0))

    def range(self, rounds: int) -> tuple[int, int]:
        """The least and the greatest total that are worth listing."""
        strays, mean = Steps(self.sizes - self.mean, self.chances), rounds * self.mean
        return floor(mean - strays.reversed().reach(rounds)), ceil(mean + strays.reach(rounds))

    def on_circle(self, size: int) -> Floats:
        """The chances on a circle of `size` places, as a Fourier transform takes them."""
        places = (self.sizes % size).astype(np.int64)
        return np.asarray(np.bincount(places, self.chances, size), np.float64)

    def tilted(self, tilt: float) -> Floats:
        """The chances, each multiplied by e^(tilt × result), and made to add up to 1 again."""
        powers = tilt * self.sizes + np.log(self.chances)
        weights = np.exp(powers - powers.max())
        return np.asarray(weights / weights.sum())

    def tilt_to(self, mean: float) -> float:
        """The tilt that gives this mean."""
        if mean < self.mean:
            return -self.reversed()._tilt_up_to(-mean)
        return self._tilt_up_to(mean)

    def _tilt_up_to(self, mean: float) -> float:
        low, high = 1e-9 * self.tilts[0], self.tilts[-1]
        for _ in range(60):
            tilt = sqrt(low * high)
            low, high = (low, tilt) if self.tilted(tilt) @ self.sizes > mean else (tilt, high)
        return tilt


def common_step(amounts: Iterable[Fraction]) -> Fraction:
    """The largest amount of which all these are multiples."""
    listed = list(amounts)
    scale = lcm(*(amount.denominator for amount in listed))
    return Fraction(gcd(*(int(amount * scale) for amount in listed)) or 1, scale)


def can_add_up(wagers: Sequence[Collection[Fraction]], rounds: int, amount: Fraction) -> bool:
    """False if no choice among each wager's results, in each round, makes exactly this total.

    Totals come in steps, with gaps near the least and the greatest. Far from both, only the step
    is checked.
    """
    ends = [[end(results) for results in wagers] for end in (min, max)]
    nearer = min(ends, key=lambda end: abs(amount - rounds * sum(end)))
    gaps = [[abs(one - end) for one in each] for each, end in zip(wagers, nearer, strict=True)]
    step = common_step(gap for each in gaps for gap in each)
    far, over = divmod(abs(amount - rounds * sum(nearer)), step)
    if over or min(rounds, far) * far > _MOST_SEARCHED:
        return not over
    left = 1 << far  # a bit for each number of steps that may still be to go
    for each in gaps:
        moves = [int(gap / step) for gap in each]
        for _ in range(min(rounds, far)):
            left = reduce(or_, (left >> move for move in moves))
    return bool(left & 1)


class _Listed(NamedTuple):
    """The chances of the totals from `first`, `stride` steps apart."""

    first: int
    stride: int
    chances: Floats

    @property
    def totals(self) -> Floats:
        return float(self.first) + float(self.stride) * np.arange(len(self.chances))

    def shares_from(self, least: int) -> Floats:
        """How much of each chance belongs to totals of `least` or more."""
        return np.asarray(np.clip((self.totals - (least - 0.5)) / self.stride + 0.5, 0, 1))


def _stride(steps: Steps, rounds: int) -> int:
    low, high = steps.range(rounds)
    return 1 if high - low < _MOST_EXACT else ceil((high - low) / _MOST_ROUNDED)


def _list_totals(steps: Steps, rounds: int) -> _Listed:
    stride = _stride(steps, rounds)
    steps = steps.coarser(stride)
    low, high = steps.range(rounds)
    # A transform is quick if its size has only small factors.
    size = min(odd << ((high - low + 1) // odd).bit_length() for odd in (1, 3, 5))
    spectrum = np.fft.rfft(steps.on_circle(size))
    lasting = np.abs(spectrum) > 1e-30 ** (1 / rounds)
    powered = np.zeros_like(spectrum)
    powered[lasting] = (spectrum[lasting] / spectrum[0]) ** float(rounds)
    chances = np.roll(np.fft.irfft(powered, size), -low % size)
    return _Listed(low * stride, stride, chances[: high - low + 1])


def _log_tail(steps: Steps, rounds: int, least: int) -> float:
    """The logarithm of the chance of a total of `least` or more, which is above the mean.

    A transform is only good to about 15 decimals of its largest chance. So the round is first
    tilted until `least` is its mean total, and the tilt is taken out again afterwards.
    """
    # A result that reaches `least` whatever the other rounds do might as well be no larger.
    enough = least - (rounds - 1) * float(steps.sizes.min())
    steps = Steps(np.minimum(steps.sizes, enough), steps.chances)
    if least == rounds * (top := steps.sizes.max()):
        return rounds * log(steps.chances[steps.sizes == top].sum())
    tilt = steps.tilt_to(least / rounds)
    tilted = steps.tilted(tilt)
    listed = _list_totals(Steps(steps.sizes[tilted > 0], tilted[tilted > 0]), rounds)
    untilt = np.exp(-tilt * np.maximum(listed.totals - least, -listed.stride))
    rest = float(listed.chances @ (listed.shares_from(least) * untilt))
    bound = rounds * float(steps.log_moments(np.array([tilt]))[0]) - tilt * least
    return min(bound + log(max(rest, _NOISE * rounds)), 0)


class Total:
    """The sum of some rounds, each of which has these results.

    Every total is listed, unless there are over four million that matter. Then each round's result
    is moved at random to a coarser step, in a way that keeps its mean.
    """

    def __init__(self, weights: Weights, rounds: int) -> None:
        self.rounds = rounds
        results = [result for result, weight in weights.items() if weight]
        self.least, self.most = rounds * min(results), rounds * max(results)
        # The commonest result is counted as 0, so that a coarser step never moves it.
        commonest = max(results, key=lambda result: weights[result])
        self._steps, self._step = Steps.of(weights, commonest)
        self._origin = rounds * commonest
        self.mean = float(self._origin + rounds * Fraction(self._steps.mean) * self._step)
        self.standard_deviation = sqrt(rounds * self._steps.variance) * self._step

    @cached_property
    def blur(self) -> float:
        """What a coarser step adds to the variance, as a share of it; 0 if none is needed."""
        if (stride := _stride(self._steps, self.rounds)) == 1:
            return 0.0
        return self._steps.coarser(stride).variance * stride**2 / self._steps.variance - 1

    def log_chance_from(self, amount: Fraction) -> float:
        """The logarithm of the chance of this total or more, however small that is."""
        if not self.least < amount <= self.most:
            return -inf if amount > self.most else 0.0
        least = ceil((amount - self._origin) / self._step)
        if amount > self.mean:
            return _log_tail(self._steps, self.rounds, least)
        if self.blur:  # a far jackpot may have made the listed steps coarse
            return _log_rest(exp(_log_tail(self._steps.reversed(), self.rounds, 1 - least)))
        return _log_rest(float(self._listed.chances @ (1 - self._listed.shares_from(least))))

    def log_chance_to(self, amount: Fraction) -> float:
        """The same, for this total or less."""
        if not self.least <= amount < self.most:
            return -inf if amount < self.least else 0.0
        most = floor((amount - self._origin) / self._step)
        if amount < self.mean:
            return _log_tail(self._steps.reversed(), self.rounds, -most)
        if self.blur:
            return _log_rest(exp(_log_tail(self._steps, self.rounds, most + 1)))
        return _log_rest(float(self._listed.chances @ self._listed.shares_from(most + 1)))

    def chance_below(self, amount: Fraction) -> float:
        """Quickly, and to about nine decimals."""
        shares = 1 - self._listed.shares_from(ceil((amount - self._origin) / self._step))
        return abs(round(float(np.clip(self._listed.chances @ shares, 0, 1)), 9))

    def quantile(self, share: float) -> Fraction:
        """The least total that is not exceeded with at least this chance."""
        place = int(np.argmax(self._at_most >= share))
        total = self._origin + (self._listed.first + place * self._listed.stride) * self._step
        return min(max(total, self.least), self.most)

    def band(self, confidence: float) -> tuple[Fraction, Fraction]:
        """The central range that holds the total with at least this chance."""
        return self.quantile((1 - confidence) / 2), self.quantile((1 + confidence) / 2)

    def bars(self, low: Fraction, high: Fraction, most: int) -> Sequence["Bar"]:
        """Up to about `most` equal ranges that cover these totals, for a chart."""
        unit = self._step * self._listed.stride
        first, last = (round((end - self._origin) / unit) for end in (low, high))
        each = ceil((last - first + 1) / most)
        starts = range(first, last + each + 1, each)
        places = np.array(starts, np.float64) - self._listed.first // self._listed.stride
        below = np.append(0, self._at_most)[np.clip(places, 0, len(self._at_most)).astype(int)]
        edges = [float(self._origin + (start - Fraction(1, 2)) * unit) for start in starts]
        return list(map(Bar, edges, edges[1:], np.maximum(np.diff(below), 0).tolist()))

    @cached_property
    def _listed(self) -> _Listed:
        return _list_totals(self._steps, self.rounds)

    @cached_property
    def _at_most(self) -> Floats:
        return np.cumsum(self._listed.chances)


class Bar(NamedTuple):
    """The chance of a total between two amounts."""

    low: float
    high: float
    chance: float


def _log_rest(chance: float) -> float:
    """The logarithm of 1 less this chance."""
    return log(min(max(1 - chance, _NOISE), 1))


def with_mean(sample: Weights, mean: Fraction) -> dict[Fraction, int]:
    """A sample, re-weighted as little as possible (by exponential tilting) to a mean known exactly.

    Without this, the sample's own error would grow with the number of rounds.
    """
    steps, step = Steps.of(sample)
    chances = steps.tilted(steps.tilt_to(float(mean / step)))
    return {net: ceil(share * 2**62) for net, share in zip(sample, chances, strict=True)}
