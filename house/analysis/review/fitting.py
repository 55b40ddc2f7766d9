"""Re-weighting shuffled rounds, so that each result of each wager has its exact chance."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from house.analysis.totals import Floats

Places = NDArray[np.int64]

_MOST_STEPS = 200
_CLOSE = 1e-10  # as a share of each chance


def fitted(
    sample: Sequence[Sequence[int]], counts: Sequence[Sequence[int]], seats: int = 1
) -> tuple[Places, Floats]:
    """Rounds, as places among each wager's results by round, wager and seat, and their chances.

    A row of `sample` has those places, and then its deals. `counts` has each wager's exact deals,
    from its worst result to its best.
    """
    table = np.array(sample, np.int64)
    dealt = table[:, :-1].reshape(len(table), len(counts), seats)
    added, shares = _stand_ins(dealt, counts)
    rounds, weights = np.vstack([dealt, added]), np.append(table[:, -1], shares)
    firsts = np.cumsum([0, *map(len, counts)])
    having = np.zeros((len(rounds), firsts[-1]))  # how many seats have each result
    for places in (rounds + firsts[:-1, None]).reshape(len(rounds), -1).T:
        having[np.arange(len(rounds)), places] += 1
    wanted = np.array([seats * count / sum(one) for one in counts for count in one])
    return rounds, _raked(having, weights / weights.sum(), wanted)


def _stand_ins(dealt: Places, counts: Sequence[Sequence[int]]) -> tuple[Places, list[float]]:
    """One more deal, shared among rounds in which a seat's wagers all do well or badly together.
    It stands in for any result that is too rare to have been dealt.

    The other seats have each wager's middle result, unless the seats always share its result, as
    with a bet on the board.
    """
    ends = [[Fraction(total, sum(one)) for total in accumulate(one)] for one in counts]
    cuts = sorted({Fraction(0), *(end for one in ends for end in one)})
    first = np.array([[bisect_right(one, low) for one in ends] for low in cuts[:-1]])
    middle = [bisect_right(one, Fraction(1, 2)) for one in ends]
    others = np.where((dealt == dealt[:, :, :1]).all(axis=(0, 2)), first, middle)
    rounds = np.stack([first, *[others] * (dealt.shape[2] - 1)], axis=2)
    return rounds, [float(high - low) for low, high in pairwise(cuts)]


def _raked(having: Floats, chances: Floats, wanted: Floats) -> Floats:
    """The nearest chances under which the columns of `having` have the `wanted` means.

    Each column has a factor, by which a round is multiplied once for each seat that it counts.
    The factors' logarithms are found by Newton's method.
    """
    for _ in range(_MOST_STEPS):
        means = chances @ having
        if np.abs(means / wanted - 1).max() < _CLOSE:
            break
        slopes = having.T @ (having * chances[:, None])
        scale = np.sqrt(slopes.diagonal())
        slopes /= np.outer(scale, scale)
        # The columns depend on each other: every wager's add up to the seats.
        step = np.linalg.lstsq(slopes, (wanted - means) / scale, rcond=1e-13)[0] / scale
        moves = having @ step
        chances = chances * np.exp(moves / max(moves.max(), 1))  # a long step would overshoot
    return chances
