"""What each line of a paytable adds to the player's return, at its own pay or any other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from house.analysis.results import Analysis, fraction_text
from house.analysis.return_tables import Counted
from house.analysis.side_bets import SideBetAnalysis
from house.game import TableKey
from house.game.amounts import LOSE, Pay, Share, Sum
from house.game.files.editing import changed_title, paid_alike
from house.game.lines import Line
from house.game.model import Game
from house.game.paytable import PayLine, Paytable
from house.game.settlement import Reason, Settlement, settle


class LinePrices:
    """One paytable's lines, by their places, with the strategy held. A deal is paid by at most one
    of them, so their effects add up exactly, even under a payout cap."""

    def __init__(self, game: Game, key: TableKey, wager: Analysis | SideBetAnalysis) -> None:
        self.game, self.key, self.wager = game, key, wager
        self.lines = game.tables()[key].lines
        self._deals: dict[Line, Counter[Settlement]] = defaultdict(Counter)
        self._stakes: dict[Line, Fraction] = defaultdict(Fraction)
        self._examples: dict[Settlement, Counted] = {}
        self._keys = paid_alike(game, key)
        names = list(map(_result_name, self._keys))
        for row in wager.counted if isinstance(wager, Analysis) else ():
            settled = settle(game, row.moves, row.showdown)
            paid = [
                result
                for result in settled.wagers
                if result.wager in names
                and (result.reason is Reason.PAID_ON_LOSS) == (key.slot == "pays_on_loss")
            ]
            if paid and (line := paid[0].line) is not None:
                self._deals[line][settled] += row.deals
                # A bonus has no stake of its own, and is paid on one ante.
                self._stakes[line] += sum(result.stake or 1 for result in paid) * row.deals
                self._examples[settled] = row

    def probability(self, place: int) -> Fraction:
        """How often the line is paid."""
        if isinstance(self.wager, Analysis):
            return Fraction(self._deals[self.lines[place].line].total(), self.wager.deals)
        return self.wager.chances[place]

    def gains(self, place: int, pays: Sequence[Pay]) -> list[Fraction]:
        """What the player's expected return gains if the line pays each of these instead."""
        line, present = self.lines[place]
        if isinstance(self.wager, SideBetAnalysis):
            net, chance = self.wager.bet.net, self.probability(place)
            return [(net(pay) - net(present)) * chance for pay in pays]
        if self.game.max_payout:
            return [self._capped_gain(line, pay) / self.wager.deals for pay in pays]
        staked = self._stakes[line] / self.wager.deals
        return [(pay_amount(pay) - pay_amount(present)) * staked for pay in pays]

    def unit_cost(self, place: int) -> Fraction | None:
        """None for a line that loses, and for a share of a meter, which is all paid in the end."""
        if isinstance(pay := self.lines[place].pay, Share) or pay == LOSE:
            return None
        more = Sum(pay.amount + 1, pay.sign) if isinstance(pay, Sum) else pay + 1
        return self.gains(place, [more])[0]

    def _capped_gain(self, line: Line, pay: Pay) -> Fraction:
        table = Paytable((PayLine(line, pay),), self.game.ranking)
        wagers = {
            key.owner: self.game.wager(key).model_copy(update={key.slot: table})
            for key in self._keys
        }
        game, gain = self.game.model_copy(update=wagers), Fraction(0)
        for settled, deals in self._deals[line].items():
            row = self._examples[settled]
            gain += (settle(game, row.moves, row.showdown).net - settled.net) * deals
        return gain


def _result_name(key: TableKey) -> str:
    """What a settlement calls the wager that a main table pays."""
    if key.slot == "bonus":
        return f"{key.owner} bonus"
    return "raise" if key.owner == "raises" else key.owner


def pay_amount(pay: Pay) -> Fraction:
    """The number in a pay: its odds to 1, its sum of money or its share."""
    if isinstance(pay, Sum):
        return pay.amount
    return pay.share if isinstance(pay, Share) else pay


@dataclass(frozen=True)
class UnitCost:
    """`cost` is the house edge lost by paying one unit more on a line: one more "to 1", or one more
    of a sum's money. It is exact for a side bet. In the main game it is the least that is lost,
    since the player may also adapt."""

    key: TableKey
    """The table that has the line."""
    path: tuple[str | int, ...]
    """That table's place in the game's file."""
    line: Line
    """The hand or cards that the line pays."""
    pay: Pay
    """What it pays now."""
    shown: str
    """That pay as it is printed."""
    probability: Fraction
    """How often the line is paid."""
    cost: Fraction
    """The house edge that one unit more would lose, as a share."""
    title: str
    """The table's name."""

    @property
    def strategy_held(self) -> bool:
        """Whether the cost supposes that the player does not adapt."""
        return not self.key.is_side_bet

    def to_dict(self) -> dict[str, Any]:
        return {
            "table": list(self.path),
            "title": self.title,
            "line": self.line.key,
            "hand": str(self.line),
            "pay": fraction_text(pay_amount(self.pay)),
            "shown": self.shown,
            "probability": float(self.probability),
            "cost": float(self.cost),
            "strategy_held": self.strategy_held,
        }


def unit_costs(analysis: Analysis) -> list[UnitCost]:
    """One for each line of each paytable in play, in order. A share of a meter has none."""
    game, side_bets = analysis.game, {bet.name: bet for bet in analysis.side_bets}
    costs = []
    for key, table in game.tables().items():
        if key != paid_alike(game, key)[0]:
            continue
        prices = LinePrices(game, key, side_bets[key.slot] if key.is_side_bet else analysis)
        for place, (line, pay) in enumerate(table):
            if (cost := prices.unit_cost(place)) is not None:
                chance = prices.probability(place)
                costs.append(
                    UnitCost(
                        key,
                        key.path(game),
                        line,
                        pay,
                        table.show(pay),
                        chance,
                        cost,
                        changed_title(game, key),
                    )
                )
    return costs
