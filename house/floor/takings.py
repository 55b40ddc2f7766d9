"""One day's figures from the house's side, added up from the journal. Only people's play counts."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from house.floor.records import Record, each_seat


@dataclass
class Takings:
    day: date
    visitors: int = 0
    rounds: int = 0
    """Two people in one deal play two rounds."""
    handle: Fraction = Fraction(0)
    """Everything staked: opening wagers, raises and side bets."""
    win: Fraction = Fraction(0)
    offered: Counter[str] = field(default_factory=Counter)
    """By side bet: the rounds in which it could have been made."""
    taken: Counter[str] = field(default_factory=Counter)
    _seen: set[int] = field(default_factory=set)

    @property
    def take_up(self) -> dict[str, Fraction]:
        """The share of its rounds in which each side bet was made."""
        return {name: Fraction(self.taken[name], count) for name, count in self.offered.items()}

    def new_visitors(self) -> None:
        """Whoever plays from now on has not been counted."""
        self._seen.clear()

    def add(self, record: Record) -> None:
        for one, settled in zip(record.seats, each_seat(record.settled or {}), strict=True):
            if one.person:
                if one.person not in self._seen:
                    self.visitors += 1
                    self._seen.add(one.person)
                self.rounds += 1
                self.handle += sum(Fraction(wager["stake"]) for wager in settled["wagers"])
                self.win += one.credits_before - Fraction(settled["credits"])
                self.offered.update(bet.name for bet in record.game.side_bets)
                self.taken.update(one.bet.side_bets.keys())
