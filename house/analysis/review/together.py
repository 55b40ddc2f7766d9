"""One round's net where several wagers, or several seats, depend on the same cards.

Each wager's own chances are exact. How they fall together is taken from shuffled deals, which are
then re-weighted to agree with what is exact. The shuffles are always the same, and are cached.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from house.analysis.review.wagers import SideWager, Wagers
from house.analysis.simulation import Simulator
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.analysis.totals import Weights, common_step, with_mean
from house.cards import DECK
from house.game.model import Game
from house.storage.cache import cached

HANDS = 1 << 22
"""How many are dealt, over all the seats."""
SEED = 0

_AT_ONCE = 1 << 15
_SOLVING = 0.4  # of the progress bar
_MOST_PASSES = 5000

Cards = NDArray[np.uint8]
_Counted = list[list[int]]
"""Rows of numbers, each followed by how many deals had them."""


def seat_nets(wagers: Wagers, work: Work) -> Weights:
    """One seat's net over all of its wagers."""
    if not wagers.sides:
        return wagers.main_nets
    plan = Plan(wagers.game, strategy=wagers.strategy)

    def rows(deals: "_Deals") -> NDArray[np.int64]:
        known = np.array([int(net * plan.scale) for net in wagers.main.distribution])
        sides = [deals.endings(side)[:, 0] for side in wagers.sides]
        return np.column_stack([np.searchsorted(known, deals.main_nets()), *sides])

    key = ["seat", plan.key, *map(_side_key, wagers.sides)]
    sample = _sample(key, wagers.game, 1, rows, work, wagers)
    counts = [list(wagers.main_nets.values()), *(side.counts for side in wagers.sides)]
    nets = [list(wagers.main_nets), *(list(map(side.net, side.endings)) for side in wagers.sides)]
    chances: dict[Fraction, float] = defaultdict(float)
    for places, chance in zip(*_fitted(sample, counts), strict=True):
        net = sum((one[place] for one, place in zip(nets, places, strict=True)), Fraction(0))
        chances[net] += chance
    return chances


def table_nets(wagers: Wagers, seats: int, work: Work) -> Weights:
    """The sum of the nets of seats that share a board and a dealer, and all bet alike."""
    if seats == 1:
        return seat_nets(wagers, work)
    plan = Plan(wagers.game, strategy=wagers.strategy)
    # In antes, so that one sample serves every size of ante.
    pays = [
        [side.net(one, seats - 1) / wagers.ante for one in side.endings] for side in wagers.sides
    ]
    step = common_step([Fraction(1, plan.scale), *(pay for side in pays for pay in side)])
    steps = [[float(pay / step) for pay in side] for side in pays]

    def rows(deals: "_Deals") -> NDArray[np.floating]:
        total = deals.main_nets() * float(1 / (plan.scale * step))
        for side, sizes in zip(wagers.sides, steps, strict=True):
            total += np.array(sizes)[deals.endings(side)].sum(axis=1)
        return total[:, None]

    key = ["table", plan.key, *map(_side_key, wagers.sides), str(step), steps]
    sample = _sample(key, wagers.game, seats, rows, work, wagers)
    nets = {int(total) * step * wagers.ante: deals for total, deals in sample}
    return with_mean(nets, seats * wagers.mean(seats - 1))


def table_endings(
    game: Game, side: SideWager, seats: int, work: Work
) -> dict[tuple[int, ...], float]:
    """The chance of each set of a side bet's endings at a table, as places among `side.endings`.

    The rounds are re-weighted by their rarest ending, from the rarest of all, so that each ending
    comes exactly as often as it should. A jackpot's chance owes nothing to the sample.
    """
    chances = np.array(side.counts, np.float64) / sum(side.counts)
    if seats == 1:
        return {(place,): float(chance) for place, chance in enumerate(chances)}

    def rows(deals: "_Deals") -> Cards:
        return np.sort(deals.endings(side), axis=1)

    key = ["side bet", game.dealer.cards, _side_key(side)]
    waiting = {tuple(row): float(n) for *row, n in _sample(key, game, seats, rows, work)}
    order = np.argsort(chances, kind="stable").tolist()
    owed, weighted = seats * chances, {}
    for place in order:
        rounds = {row: waiting.pop(row) for row in list(waiting) if place in row}
        rounds = rounds or {(place, *[order[-1]] * (seats - 1)): 1.0}  # too rare to be dealt
        scale = max(owed[place], 0) / sum(n * row.count(place) for row, n in rounds.items())
        for row, deals in rounds.items():
            weighted[row] = float(scale * deals)
            np.subtract.at(owed, list(row), weighted[row])
    return weighted


class _Deals:
    """Deals a batch at a time, and settles each wager on the batch in hand."""

    def __init__(self, game: Game, seats: int, simulator: Simulator | None, work: Work) -> None:
        self._game, self._seats, self._simulator, self._work = game, seats, simulator, work
        self._marking: dict[SideWager, Any] = {}
        # A bet that ignores the dealer is counted as if the dealer had two cards.
        self._held, self._dealers = seats * game.player.cards, max(game.dealer.cards, 2)
        self._cards: Cards = np.zeros((0, 0), np.uint8)

    def __iter__(self) -> Iterator["_Deals"]:
        random, batch = np.random.PCG64(SEED), np.arange(_AT_ONCE)
        decks = np.repeat(np.arange(len(DECK), dtype=np.uint8), _AT_ONCE).reshape(-1, _AT_ONCE)
        dealt, batches = self._held + self._dealers + self._game.board.size, _batches(self._seats)
        for done in range(batches):
            self._work.progress(done / batches)
            for place in range(dealt):  # the first steps of a Fisher-Yates shuffle of every deck
                # NumPy keeps a generator's raw bits the same from one version to the next.
                picks = (random.random_raw(_AT_ONCE) >> 32) * (len(DECK) - place) >> 32
                chosen = (place + picks.astype(np.int64)) * _AT_ONCE + batch
                decks[place], decks.ravel()[chosen] = decks.ravel()[chosen], decks[place].copy()
            self._cards = decks[:dealt]
            yield self

    def main_nets(self) -> NDArray[np.int64]:
        """Summed over the seats, in units of one ante over the plan's scale."""
        assert self._simulator
        cards = self._with_shared(self._cards[: self._held], self._game.dealer.cards)
        return self._simulator.play.nets_of(cards, self._seats)

    def endings(self, side: SideWager) -> Cards:
        """Places among `side.endings`, by deal and seat."""
        if side not in self._marking:
            folds = side.counting.folds
            folded = folds.for_core(self._work.part(0, 0)) if folds else None
            self._marking[side] = side.counting.any_bet(folded)
        marked = [
            self._marking[side].mark(
                side.marks, self._with_shared(hole, side.counting.kind.dealer_cards).tobytes()
            )
            for hole in np.split(self._cards[: self._held], self._seats)
        ]
        return np.column_stack([np.frombuffer(one, np.uint8) for one in marked])

    def _with_shared(self, held: Cards, dealer_cards: int) -> Cards:
        """A row for each deal: these cards, the dealer's, and the board."""
        dealer, board = np.split(self._cards[self._held :], [self._dealers])
        return np.vstack([held, dealer[:dealer_cards], board]).T


def deals_sampled(seats: int) -> int:
    return _batches(seats) * _AT_ONCE


def _batches(seats: int) -> int:
    return -(-HANDS // (seats * _AT_ONCE))


def _side_key(side: SideWager) -> object:
    return [repr(side.counting), side.marks]


def _sample(
    key: object,
    game: Game,
    seats: int,
    rows: Callable[[_Deals], NDArray[Any]],
    work: Work,
    playing: Wagers | None = None,
) -> _Counted:
    """How many deals give each of the `rows`. The main game is solved only if it is `playing`."""

    def deal() -> _Counted:
        solving = _SOLVING if playing else 0
        simulator = Simulator(game, work.part(0, solving), playing.strategy) if playing else None
        counts: Counter[tuple[int, ...]] = Counter()
        for deals in _Deals(game, seats, simulator, work.part(solving, 1)):
            found = rows(deals)
            found = found[np.lexsort(found.T)]
            firsts = np.flatnonzero(np.append(True, (found[1:] != found[:-1]).any(axis=1)))
            often = np.diff(firsts, append=len(found)).tolist()
            counts.update(dict(zip(map(tuple, found[firsts].tolist()), often, strict=True)))
        return [[*row, deals] for row, deals in counts.items()]

    return cached(["dealt together", key, seats, HANDS, SEED], deal, use=work.cache)


def _fitted(
    sample: _Counted, counts: Sequence[Sequence[int]]
) -> tuple[list[list[int]], list[float]]:
    """Rows of each wager's result and their chances, scaled in turn until every wager's own
    chances are its exact `counts` (iterative proportional fitting).

    One more deal is added, shared among rows in which the wagers all do well or badly together.
    That stands in for any result which is too rare to have been dealt.
    """
    ends = [[Fraction(total, sum(one)) for total in accumulate(one)] for one in counts]
    cuts = sorted({Fraction(0), *(end for one in ends for end in one)})
    in_step = [
        [*(bisect_right(one, low) for one in ends), float(high - low)]
        for low, high in pairwise(cuts)
    ]
    table = np.array([*sample, *in_step])
    rows, weights = table[:, :-1].astype(np.int64), table[:, -1].copy()
    wanted = [np.array(one, np.float64) / sum(one) for one in counts]
    for _ in range(_MOST_PASSES):
        worst = 0.0
        for places, chances in zip(rows.T, wanted, strict=True):
            scales = chances / np.bincount(places, weights)
            weights *= scales[places]
            worst = max(worst, float(np.abs(scales - 1).max()))
        if worst < 1e-10:
            break
    return rows.tolist(), weights.tolist()
