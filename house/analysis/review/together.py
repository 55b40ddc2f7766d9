"""One round's net where several wagers, or several seats, depend on the same cards.

Each wager's own chances are exact. How they fall together is taken from shuffled deals, which are
then re-weighted to agree with what is exact. The shuffles are always the same, and are cached.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from house.analysis.review.fitting import fitted
from house.analysis.review.wagers import SideWager, Wagers
from house.analysis.simulation import Simulator
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.analysis.totals import Steps, Weights, common_step
from house.cards import DECK
from house.game.model import Game
from house.storage.cache import cached

HANDS = 1 << 22
"""How many are dealt, over all the seats."""
SEED = 0

_AT_ONCE = 1 << 15
_SOLVING = 0.4  # of the progress bar

Cards = NDArray[np.uint8]
_Counted = list[list[int]]
"""Rows of numbers, each followed by how many deals had them."""


def table_nets(wagers: Wagers, seats: int, work: Work, others: int | None = None) -> Weights:
    """The sum of the nets of seats that share a board and a dealer, and all bet alike. A hand's
    envy goes to so many `others`: by default, the rest of these seats."""
    if seats == 1 and not wagers.sides:
        return wagers.main_nets
    plan = Plan(wagers.game, strategy=wagers.strategy)
    key = ["fitted together", plan.key, *map(_side_key, wagers.sides), seats, HANDS, SEED]
    table = np.array(cached(key, lambda: _fitted(wagers, plan, seats, work), use=work.cache))
    others, unit = seats - 1 if others is None else others, wagers.ante / plan.scale
    pays = [side.net(one, others) for side in wagers.sides for one in side.endings]
    step = common_step([unit, *pays])
    totals = table[:, 0] * float(unit / step)
    places = table[:, 1:-1].astype(np.int64).reshape(len(table), len(wagers.sides), seats)
    for number, side in enumerate(wagers.sides):
        sizes = np.array([float(side.exact_net(one, others) / step) for one in side.endings])
        totals += sizes[places[:, number]].sum(axis=1)
    whole = Steps(totals, table[:, -1]).coarser(1)  # a meter's pay may fall between two steps
    nets, which = np.unique(whole.sizes, return_inverse=True)
    chances = np.bincount(which, whole.chances).tolist()
    return {int(net) * step: chance for net, chance in zip(nets, chances, strict=True)}


def _fitted(wagers: Wagers, plan: Plan, seats: int, work: Work) -> list[list[float]]:
    """Rows that serve any stakes and meters: the seats' main net, in units of one ante over the
    plan's scale; each side bet's endings, as places; and the chance of all that."""
    known = np.array([int(net * plan.scale) for net in wagers.main.distribution])

    def rows(deals: "_Deals") -> NDArray[np.int64]:
        each: list[NDArray[Any]] = [np.searchsorted(known, deals.main_nets())]
        each += map(deals.endings, wagers.sides)
        return np.hstack([np.sort(places, axis=1) for places in each])

    counts = [list(wagers.main_nets.values()), *(side.counts for side in wagers.sides)]
    rounds, chances = fitted(_sample(wagers.game, seats, rows, work, wagers), counts, seats)
    mains, sides = known[rounds[:, 0]].sum(axis=1), rounds[:, 1:].reshape(len(rounds), -1)
    merged: dict[tuple[int, ...], float] = defaultdict(float)
    for row, chance in zip(np.column_stack([mains, sides]).tolist(), chances.tolist(), strict=True):
        merged[tuple(row)] += chance
    return [[*row, chance] for row, chance in merged.items()]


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

    key = ["dealt together", ["side bet", game.dealer.cards, _side_key(side)], seats, HANDS, SEED]
    sample = cached(key, lambda: _sample(game, seats, rows, work), use=work.cache)
    waiting = {tuple(row): float(n) for *row, n in sample}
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
        """By deal and seat, in units of one ante over the plan's scale."""
        assert self._simulator
        play, dealers = self._simulator.play, self._game.dealer.cards
        return np.column_stack(
            [play.nets_of(self._with_shared(hole, dealers), 1) for hole in self._holes()]
        )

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
            for hole in self._holes()
        ]
        return np.column_stack([np.frombuffer(one, np.uint8) for one in marked])

    def _holes(self) -> list[Cards]:
        return np.split(self._cards[: self._held], self._seats)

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
    game: Game,
    seats: int,
    rows: Callable[[_Deals], NDArray[Any]],
    work: Work,
    playing: Wagers | None = None,
) -> _Counted:
    """How many deals give each of the `rows`. The main game is solved only if it is `playing`."""
    solving = _SOLVING if playing else 0
    simulator = Simulator(game, work.part(0, solving), playing.strategy) if playing else None
    counts: Counter[tuple[int, ...]] = Counter()
    for deals in _Deals(game, seats, simulator, work.part(solving, 1)):
        found = rows(deals).astype(np.int16)  # which sorts several times as fast
        found = found[np.lexsort(found.T)]
        firsts = np.flatnonzero(np.append(True, (found[1:] != found[:-1]).any(axis=1)))
        often = np.diff(firsts, append=len(found)).tolist()
        counts.update(dict(zip(map(tuple, found[firsts].tolist()), often, strict=True)))
    return [[*row, deals] for row, deals in counts.items()]
