"""Side bets dealt from shuffled cards, with their meters running: a check on the exact figures."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np

from house._core import side as core
from house.analysis.results import fraction_text
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet, paying_place, with_folds
from house.analysis.side_counts import Counting, Row
from house.analysis.solver.work import Work
from house.game.amounts import LOSE, Pay, Share
from house.game.model import Game
from house.game.side_bets import Meter, SideBet

MAX_SIDE_ROUNDS = 10**8
_BLOCKS_AT_ONCE = 32


class RunningMeter:
    """One meter through a run, which starts it at its seed."""

    def __init__(self, bet: SideBet, meter: Meter) -> None:
        self.name, self.hits, self.paid = meter.name, 0, 0.0
        self.seed = self.amount = float(meter.seed)
        self._gain = float(meter.contribution * (bet.stake or 1))
        self._rounds, self._total = 0, 0.0

    @property
    def mean(self) -> float:
        """Its mean amount over the rounds."""
        return self._total / self._rounds

    def run_to(self, rounds: int) -> None:
        """Take the contributions of the rounds up to this one."""
        more, self._rounds = rounds - self._rounds, rounds
        self._total += more * (self.amount + self._gain * (more + 1) / 2)
        self.amount += more * self._gain

    def pay(self, share: float) -> None:
        self.hits += 1
        self.paid += share * self.amount
        self.amount = self.seed if share == 1 else self.amount * (1 - share)


@dataclass(frozen=True)
class SideSample:
    """One player's side bet, dealt for `rounds` rounds.

    What the meters have gained when the run ends counts as the player's, since it is paid in the
    end. That leaves the timing of jackpots out of the error.
    """

    exact: SideBetAnalysis
    rounds: int
    hits: tuple[int, ...]
    """How often each line of the table was paid."""
    meters: tuple[RunningMeter, ...]
    returned: int = 0
    """How often a hand reached a line, did not win, and got its stake back."""

    @property
    def hit_rate(self) -> float:
        lines = zip(self.exact.bet.pays, self.hits, strict=True)
        return (sum(n for (_, pay), n in lines if pay != LOSE) + self.returned) / self.rounds

    @property
    def house_edge(self) -> float:
        bet = self.exact.bet
        empty = dict.fromkeys(bet.seeds, Fraction(0))
        fixed = sum(
            n * (bet.net(pay, empty) + 1) for (_, pay), n in zip(bet.pays, self.hits, strict=True)
        )
        metered = sum(meter.paid + meter.amount - meter.seed for meter in self.meters)
        return 1 - float(fixed + self.returned + metered / (bet.stake or 1)) / self.rounds

    @property
    def standard_error(self) -> float:
        """From the exact chances, which a short run would understate."""
        bet = self.exact.bet

        def cost(pay: Pay) -> Fraction:  # a meter costs the house a new seed, or nothing
            return Fraction(0) if isinstance(pay, Share) and pay.share < 1 else bet.net(pay) + 1

        costs = [(cost(pay), p) for (_, pay), p in zip(bet.pays, self.exact.chances, strict=True)]
        costs.append((Fraction(1), self.exact.returned_rate))
        variance = sum(c * c * p for c, p in costs) - sum(c * p for c, p in costs) ** 2
        return sqrt(variance / self.rounds)

    @property
    def errors_from_exact(self) -> float:
        error = self.standard_error
        return (self.house_edge - self.exact.house_edge) / error if error else 0.0

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.exact.name,
            "rounds": self.rounds,
            "house_edge": self.house_edge,
            "standard_error": self.standard_error,
            "exact_house_edge": self.exact.house_edge,
            "exact_expected_return": fraction_text(self.exact.expected_return),
            "errors_from_exact": self.errors_from_exact,
            "hit_rate": self.hit_rate,
            "meters": [
                {
                    "name": dealt.name,
                    "hits": dealt.hits,
                    "expected_hits": float(exact.hit_rate * self.rounds),
                    "mean": dealt.mean,
                    "exact_mean": fraction_text(exact.mean),
                }
                for dealt, exact in zip(self.meters, self.exact.meters, strict=True)
            ],
        }


def sample_side_bets(game: Game, rounds: int, seed: int, work: Work) -> tuple[SideSample, ...]:
    """Every side bet, for up to MAX_SIDE_ROUNDS rounds. Threads do not change the result."""
    rounds = min(rounds, MAX_SIDE_ROUNDS)
    return tuple(_sample(bet, game, rounds, seed, part) for bet, part in work.split(game.side_bets))


def settling_place(bet: SideBet, counting: Counting, row: Row) -> int:
    """The place of the line that settles a counted row. Two more places follow the table's last:
    one for a lost stake, and one for a stake that is returned."""
    place, lines = paying_place(bet, counting.sighting(row)), bet.pays.lines
    if place is None or row.folded:
        return len(lines)
    return len(lines) + 1 if row.pushed and lines[place].pay != LOSE else place


def _sample(bet: SideBet, game: Game, rounds: int, seed: int, work: Work) -> SideSample:
    exact, counting = analyze_side_bet(bet, game, work.part(0, 0)), with_folds(bet, game)
    shuffler = counting.any_bet(
        counting.folds.for_core(work.part(0, 0)) if counting.folds else None
    )
    missed, returned = len(bet.pays.lines), len(bet.pays.lines) + 1
    marks = [
        row._replace(deals=settling_place(bet, counting, row))
        for row in counting.rows(work.part(0, 0))
    ]
    meters = {meter.name: RunningMeter(bet, meter) for meter in bet.meters}
    shares = {
        place: (meters[pay.meter], float(pay.share))
        for place, (_, pay) in enumerate(bet.pays)
        if isinstance(pay, Share)
    }
    hits, step = np.zeros(returned + 1, dtype=np.int64), _BLOCKS_AT_ONCE * core.DEALS_PER_BLOCK
    for start in range(0, rounds, step):
        work.progress(start / rounds)
        block, deals = start // core.DEALS_PER_BLOCK, min(step, rounds - start)
        dealt = shuffler.deal(
            marks, seed=seed, first_block=block, deals=deals, threads=work.threads
        )
        places = np.frombuffer(dealt, dtype=np.uint8)
        hits += np.bincount(places, minlength=len(hits))
        for deal in np.flatnonzero(np.isin(places, list(shares))).tolist():
            meter, share = shares[dealt[deal]]
            meter.run_to(start + deal + 1)
            meter.pay(share)
    for meter in meters.values():
        meter.run_to(rounds)
    return SideSample(
        exact, rounds, tuple(hits[:missed].tolist()), tuple(meters.values()), int(hits[returned])
    )
