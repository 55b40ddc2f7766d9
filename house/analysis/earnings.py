"""What a seat earns the house by the hour, and what share of its buy-in the house holds."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from house.analysis.results import Analysis
from house.game.model import Game

ANTE, ROUNDS_PER_HOUR = Fraction(10), Fraction(40)
"""What is assumed where a table's own are not given."""
VISIT_ROUNDS, BUY_IN_STAKES = 80, 10
_STEPS = 2  # to the ante, in which a player's chips are followed


def currency(game: Game) -> str:
    """A game says nothing of money, unless a side bet has a stake."""
    return next((bet.currency for bet in game.side_bets if bet.stake), "")


@dataclass(frozen=True)
class Earnings:
    """One seat's main game at an ante and a pace. Amounts are in the ante's money."""

    played: Analysis
    ante: Fraction = ANTE
    rounds_per_hour: Fraction = ROUNDS_PER_HOUR

    @property
    def win_per_hour(self) -> Fraction:
        """The house's mean win."""
        return self.per_hour(-self.played.expected_return)

    @property
    def wagered_per_hour(self) -> Fraction:
        return self.per_hour(self.played.average_wager)

    @property
    def average_wager(self) -> Fraction:
        return self.played.average_wager * self.ante

    @property
    def largest_payout(self) -> Fraction:
        return self.played.largest_payout * self.ante

    def per_hour(self, antes_a_round: Fraction) -> Fraction:
        return antes_a_round * self.ante * self.rounds_per_hour


@dataclass(frozen=True)
class Visit:
    """One player's stay: it ends after `VISIT_ROUNDS`, or when a round cannot be covered."""

    buy_in: Fraction
    """In antes: `BUY_IN_STAKES` times the most that a round can lose."""
    rounds: float
    """The mean number played."""
    hold: float
    """The house's mean win, as a share of the buy-in."""


def visit(played: Analysis, best: Analysis | None = None) -> Visit:
    """The mean win is the edge times the mean number of rounds, whenever the player stops.

    `best` sets the buy-in, so that ways of playing one game can be compared.
    """
    cover = max(-min((best or played).distribution), Fraction(1))
    spare = int((BUY_IN_STAKES - 1) * cover * _STEPS)
    # Nobody with this many spare steps can go broke during a visit.
    safe = int(VISIT_ROUNDS * max(cover, -min(played.distribution)) * _STEPS) + spare
    chances: dict[int, float] = {}
    for net, count in played.distribution.items():
        step = min(round(net * _STEPS), safe)
        chances[step] = chances.get(step, 0) + count / played.deals
    playing = np.zeros(safe)  # the chance of having each number of spare steps
    playing[spare] = 1
    rounds = rich = 0.0
    for _ in range(VISIT_ROUNDS):
        rounds += float(playing.sum()) + rich
        after = np.zeros(2 * safe)
        for step, chance in chances.items():
            after[max(step, 0) : safe + step] += chance * playing[max(-step, 0) :]
        playing, rich = after[:safe], rich + float(after[safe:].sum())
    buy_in = BUY_IN_STAKES * cover
    return Visit(buy_in, rounds, float(played.house_edge * rounds / buy_in))
