"""What a seat stakes in every round, and what each wager nets, in money."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple, Self

from house.analysis.caps import MoneyLike
from house.analysis.pricing import PricedStrategy, price_strategy
from house.analysis.results import Analysis, fraction_text
from house.analysis.review.terms import NamedAmounts, as_texts, read_amount, read_side_stakes
from house.analysis.side_bets import analyze_side_bet, read_amounts, with_folds
from house.analysis.side_counts import Row
from house.analysis.side_samples import settling_place
from house.analysis.solver.running import solve_game
from house.analysis.solver.work import Work
from house.analysis.totals import can_add_up
from house.errors import IllegalError
from house.game.amounts import LOSE, Pay, Share
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.settlement import settle_envy
from house.game.side_bets import SideBet
from house.game.strategy.files import Strategy
from house.game.strategy.shipped import StrategyLike, load_strategy


class Ending(NamedTuple):
    """One way for a side bet to be settled."""

    pay: Pay
    envy: Fraction
    """What it brings each other player who made the bet."""


class SideWager:
    """A side bet at a stake. Meters stand at `amounts`, or at their means."""

    def __init__(
        self,
        game: Game,
        bet: SideBet,
        stake: Fraction,
        work: Work,
        amounts: Mapping[str, Fraction] | None = None,
    ) -> None:
        self.bet, self.stake, self.name = bet, stake, bet.name
        self.analysis, self.given = analyze_side_bet(bet, game, work), dict(amounts or {})
        self.amounts = {meter.name: meter.mean for meter in self.analysis.meters} | self.given
        self.counting = with_folds(bet, game)
        rows = self.counting.rows(work)
        found = list(map(self._ending, rows))
        self.endings = sorted(dict.fromkeys(found), key=lambda one: (self.net(one), one.envy))
        """From the player's worst to the best."""
        self.marks = [
            row._replace(deals=self.endings.index(one))
            for row, one in zip(rows, found, strict=True)
        ]
        """Each counted row, with the place of its ending where its deals were."""
        self.counts = [0] * len(self.endings)
        """The deals with each ending."""
        for row, mark in zip(rows, self.marks, strict=True):
            self.counts[mark.deals] += row.deals

    def with_meter(self, name: str, amount: Fraction) -> Self:
        """The same wager with this meter, if it has it, at another amount."""
        moved = copy(self)
        if name in self.amounts:
            moved.given, moved.amounts = self.given | {name: amount}, self.amounts | {name: amount}
        return moved

    def exact_net(self, ending: Ending, others: int = 0) -> Fraction:
        """With the envy that it pays to `others`."""
        return self.bet.net(ending.pay, self.amounts) * self.stake + others * ending.envy

    def net(self, ending: Ending, others: int = 0) -> Fraction:
        """The same, with a meter's pay rounded to whole stakes."""
        net = self.bet.net(ending.pay, self.amounts)
        whole = round(net) if isinstance(ending.pay, Share) else net
        return whole * self.stake + others * ending.envy

    def mean(self, others: int = 0) -> Fraction:
        """Exactly, for one seat, when so many others make the bet too."""
        each = self.analysis.return_at(self.given) + others * self.analysis.envy_return
        return each * self.stake

    def _ending(self, row: Row) -> Ending:
        pays = [*(pay for _, pay in self.bet.pays), LOSE, Fraction(0)]
        envy = None if row.folded else settle_envy(self.bet, self.counting.sighting(row))
        place = settling_place(self.bet, self.counting, row)
        return Ending(pays[place], envy.net if envy else Fraction(0))


@dataclass(frozen=True)
class Wagers:
    """One seat's ante, side bets and way of playing."""

    main: Analysis
    ante: Fraction
    sides: tuple[SideWager, ...]
    priced: PricedStrategy | None
    """None for best play."""

    @classmethod
    def read(
        cls,
        game: Game,
        ante: MoneyLike,
        side_bets: NamedAmounts | None,
        meters: NamedAmounts | None,
        strategy: StrategyLike | None,
        work: Work,
    ) -> Self:
        """Everything is checked before anything is solved."""
        size, stakes = read_amount(ante, "the ante"), read_side_stakes(game, side_bets)
        amounts = read_amounts(game, as_texts(meters))
        if amounts and not amounts.keys() & {bet.name for bet in stakes}:
            raise IllegalError(f"a meter matters only if its bet is made; add {min(amounts)}")
        priced = None
        if strategy is not None:
            priced = work.run(price_strategy, game, load_strategy(game, strategy))
        main = priced.analysis if priced else solve_game(game, frozenset(), work)
        sides = tuple(
            SideWager(game, bet, stake, work.part(1, 1), amounts.get(bet.name))
            for bet, stake in stakes.items()
        )
        return cls(main, size, sides, priced)

    @property
    def game(self) -> Game:
        return self.main.game

    @property
    def strategy(self) -> Strategy | None:
        return self.priced.strategy if self.priced else None

    @property
    def main_nets(self) -> dict[Fraction, int]:
        return in_money(self.main, self.ante)

    @property
    def unstated_meters(self) -> dict[str, Fraction]:
        """The meters that are taken at their means, and those means."""
        return {
            name: amount
            for side in self.sides
            for name, amount in side.amounts.items()
            if name not in side.given
        }

    def means(self, others: int = 0) -> dict[str, Fraction]:
        """The seat's mean net in one round, by side bet, with the main game under ""."""
        sides = {side.name: side.mean(others) for side in self.sides}
        return {"": self.main.expected_return * self.ante} | sides

    def mean(self, others: int = 0) -> Fraction:
        return sum(self.means(others).values(), Fraction(0))

    def extremes(self, others: int = 0) -> tuple[Fraction, Fraction]:
        """The seat's net if every wager did its worst, and if every one did its best."""
        nets = [[side.net(one, others) for one in side.endings] for side in self.sides]
        nets.append(list(self.main_nets))
        return sum(map(min, nets), Fraction(0)), sum(map(max, nets), Fraction(0))

    def can_net(self, net: Fraction, rounds: int, seats: Fraction = Fraction(1)) -> bool:
        """False if these stakes cannot add up to exactly this. A meter may pay any amount."""
        if any(side.amounts for side in self.sides):
            return True
        others = {floor(seats) - 1, ceil(seats) - 1}
        nets = [{side.net(one, n) for one in side.endings for n in others} for side in self.sides]
        empty_seat = {Fraction(0)} if seats % 1 else set()
        each = [one | empty_seat for one in (set(self.main_nets), *nets)]
        return can_add_up(each, rounds * ceil(seats), net)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.game.name,
            "rules_hash": rules_hash(self.game),
            "strategy": self.strategy and self.strategy.name,
            "ante": float(self.ante),
            "expected_return": fraction_text(self.main.expected_return),
            "house_edge": self.main.house_edge,
            "side_bets": [
                {
                    "name": side.name,
                    "stake": float(side.stake),
                    "house_edge": float(-side.mean() / side.stake),
                    "meters": {name: float(amount) for name, amount in side.amounts.items()},
                }
                for side in self.sides
            ],
        }


def in_money(analysis: Analysis, ante: Fraction) -> dict[Fraction, int]:
    """The deals with each net of the main game."""
    return Counter({net * ante: count for net, count in analysis.distribution.items()})
