"""What each line of a paytable adds to the player's return, at its own pay or any other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from house.analysis.results import Analysis, fraction_text
from house.analysis.side_bets import SideBetAnalysis
from house.analysis.tables import Counted
from house.game import TableKey
from house.game.lines import HandLine
from house.game.model import Game
from house.game.paytable import PayLine, Paytable
from house.game.settlement import Reason, Settlement, settle


class LinePrices:
    """One paytable's lines, with the strategy held. A deal is paid by at most one of them, so
    their effects add up exactly, even under a payout cap."""

    def __init__(self, game: Game, key: TableKey, wager: Analysis | SideBetAnalysis) -> None:
        self.game, self.key, self.wager = game, key, wager
        self.table = game.tables()[key]
        self._deals: dict[HandLine, Counter[Settlement]] = {p.line: Counter() for p in self.table}
        self._examples: dict[Settlement, Counted] = {}
        for row in wager.counted if isinstance(wager, Analysis) else ():
            settled = settle(game, row.moves, row.showdown)
            paid = next(result for result in settled.wagers if result.wager == key.owner)
            on_loss = paid.reason is Reason.PAID_ON_LOSS
            if paid.line is not None and on_loss == (key.slot == "pays_on_loss"):
                self._deals[paid.line][settled] += row.deals
                self._examples[settled] = row

    def probability(self, line: HandLine) -> Fraction:
        """How often the line is paid."""
        if isinstance(self.wager, Analysis):
            return Fraction(self._deals[line].total(), self.wager.deals)
        place = [paid.line for paid in self.table].index(line)
        paid = (row.count for row in self.wager.outcomes if row.line == place)
        return Fraction(sum(paid), self.wager.deals)

    def gains(self, line: HandLine, pays: Sequence[Fraction]) -> list[Fraction]:
        """What the player's expected return gains if the line pays each of these instead."""
        if not self.game.max_payout or not isinstance(self.wager, Analysis):
            present, chance = dict(self.table.lines)[line], self.probability(line)
            return [(pay - present) * chance for pay in pays]
        return [self._capped_gain(line, pay) / self.wager.deals for pay in pays]

    def _capped_gain(self, line: HandLine, pay: Fraction) -> Fraction:
        name, which = self.key
        wager = self.game.wagers[name].model_copy(update={which: Paytable((PayLine(line, pay),))})
        game, gain = self.game.model_copy(update={name: wager}), Fraction(0)
        for settled, deals in self._deals[line].items():
            row = self._examples[settled]
            gain += (settle(game, row.moves, row.showdown).net - settled.net) * deals
        return gain


@dataclass(frozen=True)
class UnitCost:
    """`cost` is the house edge lost by paying one unit more on a line. It is exact for a side bet.
    In the main game it is the least that is lost, since the player may also adapt."""

    key: TableKey
    path: tuple[str | int, ...]
    line: HandLine
    pay: Fraction
    probability: Fraction
    cost: Fraction

    @property
    def strategy_held(self) -> bool:
        return not self.key.is_side_bet

    @property
    def title(self) -> str:
        return self.key.title

    def to_dict(self) -> dict[str, Any]:
        return {
            "table": list(self.path),
            "title": self.title,
            "line": self.line.key,
            "hand": str(self.line),
            "pay": fraction_text(self.pay),
            "probability": float(self.probability),
            "cost": float(self.cost),
            "strategy_held": self.strategy_held,
        }


def unit_costs(analysis: Analysis) -> list[UnitCost]:
    """One for each line of each paytable, in the game's order."""
    game, side_bets = analysis.game, {bet.name: bet for bet in analysis.side_bets}
    return [
        UnitCost(key, key.path(game), line, pay, prices.probability(line), cost)
        for key, table in game.tables().items()
        for prices in [LinePrices(game, key, side_bets[key.slot] if key.is_side_bet else analysis)]
        for line, pay in table
        for cost in prices.gains(line, [pay + 1])
    ]
