"""What an analysis reports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from house.analysis.best_play import FlopPlay, StartingHand
from house.analysis.return_tables import Counted, Outcome, ReturnTable, percent
from house.analysis.side_bets import SideBetAnalysis
from house.analysis.solver.plan import Seen, SimplePlay, in_order
from house.game.betting import Move, staked
from house.game.files.writing import game_to_dict, rules_hash
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.round import MAX_SEATS

_RATES = (
    *("average_wager", "element_of_risk", "rtp_per_ante", "rtp_per_wager"),
    *("fold_rate", "raise_rate", "win_rate", "push_rate", "loss_rate", "qualify_rate"),
)


@dataclass(frozen=True, repr=False)
class Analysis(ReturnTable):
    """A game under best play, exactly. Figures are per ante, side bets apart."""

    game: Game
    """The game that was solved."""
    counted: tuple[Counted, ...]
    """The deals, by how they were played and how they ended, before any pay is applied."""
    qualify_rate: Fraction
    """How often the dealer's hand qualifies, over all deals."""
    side_bets: tuple[SideBetAnalysis, ...]
    """Each side bet's figures."""
    strategy_held: bool = False
    """True if this is another game's strategy, re-priced: the house edge is then an upper bound."""
    simple_play: dict[SimplePlay, Fraction] = field(default_factory=dict)
    """The expected return under each habit that the game allows."""
    starting_hands: tuple[StartingHand, ...] = ()
    """Empty unless something is decided before the flop."""
    flop_play: tuple[FlopPlay, ...] = ()
    """What best play does on a hold'em flop, by kind of holding."""
    options: Mapping[TableKey, Mapping[str, "Analysis"]] = field(default_factory=dict)
    """The game under each option of the ante, the blind or the raises, the others as in play."""
    sees: frozenset[Seen] = frozenset()
    """Cards that the player knows beyond the rules, once bets are closed."""

    def __repr__(self) -> str:
        edge = f"{'at most ' if self.strategy_held else ''}{self.house_edge:.10%}"
        return f"<Analysis of {self.game.name}: house edge {edge}>"

    @cached_property
    def average_wager(self) -> Fraction:
        """The mean total staked in a round, raises included, in antes."""
        stakes: Counter[tuple[Move, ...]] = Counter()
        for row in self.counted:
            stakes[row.moves] += row.deals
        total = sum(staked(self.game, moves) * deals for moves, deals in stakes.items())
        return Fraction(total) / self.deals

    @property
    def element_of_risk(self) -> Fraction:
        """The mean loss as a share of everything staked."""
        return -self.expected_return / self.average_wager

    @property
    def rtp_per_ante(self) -> Fraction:
        """Return to player: 1 less the house edge."""
        return 1 + self.expected_return

    @property
    def rtp_per_wager(self) -> Fraction:
        """Return to player on everything staked: 1 less the element of risk."""
        return 1 - self.element_of_risk

    @property
    def fold_rate(self) -> Fraction:
        """How often the player folds."""
        return self._rate(row.deals for row in self.counted if row.showdown is None)

    @property
    def raise_rate(self) -> Fraction:
        """How often the player raises at least once."""
        return self._rate(row.deals for row in self.counted if any(m.size for m in row.moves))

    @cached_property
    def move_rates(self) -> dict[Move, Fraction]:
        """How often each move is made, over all deals, street by street."""
        made: Counter[Move] = Counter()
        for row in self.counted:
            made.update(dict.fromkeys(row.moves, row.deals))
        order = sorted(made, key=lambda move: (move.street, -move.size))
        return {move: self._rate([made[move]]) for move in order}

    @property
    def warnings(self) -> list[str]:
        """All that a designer should know before using these figures: the game file's slips, and
        every wager or option that favours the player or pays on every hand."""
        mains = {"The main game": self} | {
            f"{self.game.title(key)}, option {name}: the main game": one
            for key, options in self.options.items()
            for name, one in options.items()
            if name != self.game.wager(key).in_play
        }
        favouring = [
            f"{name} favours the player, by {'at least ' if one.strategy_held else ''}"
            f"{percent(one.expected_return)} of the ante"
            for name, one in mains.items()
            if one.expected_return > 0
        ]
        sides = [warning for side in self.side_bets for warning in side.warnings]
        return self.game.warnings + favouring + sides

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it. Counts and fractions are strings, since they pass 2^53."""
        rates = {name: getattr(self, name) for name in _RATES}
        return {
            "name": self.game.name,
            "rules_hash": rules_hash(self.game),
            "strategy_held": self.strategy_held,
            "sees": in_order(self.sees),
            **_figures(self),
            **{name: float(rate) for name, rate in rates.items()},
            "exact": {name: fraction_text(rate) for name, rate in rates.items()},
            "move_rates": [
                {
                    "street": self.game.board.name(move.street),
                    "action": str(move),
                    "rate": float(rate),
                }
                for move, rate in self.move_rates.items()
            ],
            "simple_play": {
                str(habit): {
                    "expected_return": fraction_text(value),
                    "house_edge": float(-value),
                    "cost": float(self.expected_return - value),
                }
                for habit, value in self.simple_play.items()
            },
            "outcomes": list(map(_outcome, self.outcomes)),
            "options": [
                {"wager": str(key), "name": name, "in_play": name == self.game.wager(key).in_play}
                | _figures(one)
                | {rate: float(getattr(one, rate)) for rate in _RATES}
                for key, options in self.options.items()
                for name, one in options.items()
            ],
            "side_bets": list(map(_side_bet, self.side_bets)),
            "starting_hands": list(map(_starting_hand, self.starting_hands)),
            "flop_play": list(map(_flop_play, self.flop_play)),
            "warnings": self.warnings,
            "game": game_to_dict(self.game),
        }


def fraction_text(fraction: Fraction) -> str:
    """Always "n/d", in lowest terms."""
    return f"{fraction.numerator}/{fraction.denominator}"


def _figures(table: ReturnTable) -> dict[str, Any]:
    return {
        "favours_player": table.expected_return > 0,
        "expected_return": fraction_text(table.expected_return),
        "house_edge": table.house_edge,
        "standard_deviation": table.standard_deviation,
        "largest_payout": fraction_text(table.largest_payout),
        "deals": str(table.deals),
    }


def _side_bet(side: SideBetAnalysis) -> dict[str, Any]:
    options = [
        {"name": name, "in_play": name == side.bet.in_play} | _side_figures(one)
        for name, one in side.options.items()
    ]
    return {"name": side.name, **_side_figures(side), "options": options}


def _side_figures(side: SideBetAnalysis) -> dict[str, Any]:
    return {
        **_figures(side),
        "hit_rate": float(side.hit_rate),
        "fold_cost": fraction_text(side.fold_cost),
        "strategy_held": side.strategy_held,
        "return_at_seed": fraction_text(side.return_at_seed),
        "envy_return": fraction_text(side.envy_return),
        "return_by_players": {
            str(players): fraction_text(side.return_with(players))
            for players in range(1, MAX_SEATS + 1)
        },
        "meters": [
            {key: fraction_text(n) if isinstance(n, Fraction) else n for key, n in vars(m).items()}
            for m in side.meters
        ],
        "outcomes": list(map(_outcome, side.outcomes)),
    }


def _outcome(row: Outcome) -> dict[str, Any]:
    return {
        "action": row.action,
        "result": row.result,
        "hand": row.hand,
        "count": str(row.count),
        "net": fraction_text(row.net),
        "probability": float(row.probability),
        "return": float(row.share),
    }


def _starting_hand(hand: StartingHand) -> dict[str, Any]:
    return {
        "hand": hand.name,
        "cards": " ".join(map(str, hand.cards)),
        "holdings": hand.holdings,
        "best": str(hand.best),
        "values": {str(choice): fraction_text(value) for choice, value in hand.values.items()},
    }


def _flop_play(play: FlopPlay) -> dict[str, Any]:
    return {
        "holding": str(play.texture),
        "frequency": float(play.frequency),
        "actions": {str(move): float(share) for move, share in play.moves.items()},
        "points": {name: float(share) for name, share in play.points.items()},
    }
