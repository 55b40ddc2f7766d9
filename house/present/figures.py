"""An analysis's figures as labelled text, so that every screen and report names them alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from functools import partial

from house.analysis.results import Analysis
from house.analysis.return_tables import ReturnTable
from house.analysis.return_tables import percent as percent
from house.analysis.side_bets import SideBetAnalysis
from house.game.amounts import format_amount
from house.game.words.bets import may_fold, move_and_street, riding_streets
from house.present.blocks import Cell, Number, Table, cell_text


class Measure(StrEnum):
    """What a figure measures. Each is the name of a result's attribute, and its key in JSON."""

    HOUSE_EDGE = auto()
    AVERAGE_WAGER = auto()
    ELEMENT_OF_RISK = auto()
    RTP_PER_ANTE = auto()
    RTP_PER_WAGER = auto()
    STANDARD_DEVIATION = auto()
    LARGEST_PAYOUT = auto()
    RAISE_RATE = auto()
    FOLD_RATE = auto()
    WIN_RATE = auto()
    PUSH_RATE = auto()
    LOSS_RATE = auto()
    QUALIFY_RATE = auto()
    HIT_RATE = auto()
    RETURN_AT_SEED = auto()
    ENVY_RETURN = auto()


@dataclass(frozen=True)
class Figure:
    """A figure as it is shown, with what it measures (`key`) and its unrounded `amount`."""

    label: str
    value: str
    note: str = ""
    key: Measure | None = None
    amount: Fraction | float | None = None

    @property
    def cell(self) -> Cell:
        """It reads as `value` does, and keeps all its digits."""
        return self.value if self.amount is None else Number.like(self.value, self.amount)

    def to_dict(self) -> dict[str, str]:
        return {"label": self.label, "value": self.value, "note": self.note, "key": self.key or ""}


def figure_table(title: str, figures: Iterable[Figure], note: str = "") -> Table:
    rows: list[list[Cell]] = [[one.label, one.cell, one.note] for one in figures]
    return Table(title, (), rows, text_columns=(0, 2), note=note)


def house_edge(analysis: Analysis) -> Cell:
    """It says so if it is only a bound."""
    edge = Number.share(-analysis.expected_return)
    return f"at most {cell_text(edge)}" if analysis.strategy_held else edge


def verdict(analysis: Analysis) -> str:
    """The headline, which says plainly when the house has no edge."""
    edge = f"House edge: {percent(-analysis.expected_return, 10)} of the ante"
    if analysis.expected_return > 0:
        return f"{edge}. This game favours the player."
    return edge if analysis.expected_return else f"{edge}. This game is exactly fair."


def measured(table: ReturnTable, key: Measure, label: str, note: str = "") -> Figure:
    amount = getattr(table, key)
    if key is Measure.LARGEST_PAYOUT:
        return Figure(label, format_amount(amount), note, key, amount)
    in_stakes = key in (Measure.AVERAGE_WAGER, Measure.STANDARD_DEVIATION)
    return Figure(
        label, f"{float(amount):.4f}" if in_stakes else percent(amount), note, key, amount
    )


def main_figures(analysis: Analysis) -> list[Figure]:
    of = partial(measured, analysis)
    later = "the bets that ride" if riding_streets(analysis.game) else "raises"
    return [
        of(Measure.HOUSE_EDGE, "House edge", "mean loss per ante"),
        of(Measure.AVERAGE_WAGER, "Average wager", f"antes, with {later}"),
        of(Measure.ELEMENT_OF_RISK, "Element of risk", "mean loss per unit staked"),
        of(Measure.RTP_PER_ANTE, "RTP per ante", "1 - house edge"),
        of(Measure.RTP_PER_WAGER, "RTP per wager", "1 - element of risk"),
        of(Measure.STANDARD_DEVIATION, "Standard deviation", "antes, of one round"),
        of(Measure.LARGEST_PAYOUT, "Largest payout", "antes, net"),
    ]


def rates(analysis: Analysis) -> list[Figure]:
    """Each is a share of all deals."""
    of, game = partial(measured, analysis), analysis.game
    bets = [
        Figure(f"  {move_and_street(game, move)}", percent(rate), amount=rate)
        for move, rate in analysis.move_rates.items()
        if move.size
    ]
    only_rides = game.raises.decisions and riding_streets(game) == list(game.raises.decisions)
    raises = "Player lets it ride" if only_rides else "Player raises"
    figures = [of(Measure.RAISE_RATE, raises, "at least once"), *(bets if len(bets) > 1 else [])]
    if may_fold(game) or game.deal.is_holdem:
        figures.append(of(Measure.FOLD_RATE, "Player folds"))
    figures += [
        of(Measure.WIN_RATE, "Player wins", "ends the round ahead"),
        of(Measure.PUSH_RATE, "Player pushes", "ends the round level"),
        of(Measure.LOSS_RATE, "Player loses", "folds included" if may_fold(game) else ""),
    ]
    if game.dealer:
        figures.append(of(Measure.QUALIFY_RATE, "Dealer qualifies", "of all deals"))
    return figures


def simple_play_figures(analysis: Analysis) -> list[Figure]:
    """The house edge under each habit."""
    return [
        Figure(
            habit.description,
            percent(-value),
            f"costs {percent(analysis.expected_return - value)} of the ante",
            amount=-value,
        )
        for habit, value in analysis.simple_play.items()
    ]


def side_bet_figures(side_bet: SideBetAnalysis) -> list[Figure]:
    of = partial(measured, side_bet)
    note = "of its stake, in the long run" if side_bet.meters else "of its stake"
    if side_bet.fold_cost:
        note = "of its stake, with the main game's folds"
    if side_bet.expected_return > 0:
        note = "this bet favours the player"
    spread = "stakes, at the mean meters" if side_bet.meters else "stakes"
    figures = [
        of(Measure.HOUSE_EDGE, "House edge", note),
        of(Measure.HIT_RATE, "Hit rate"),
        of(Measure.STANDARD_DEVIATION, "Standard deviation", spread),
    ]
    if side_bet.meters:
        figures.append(of(Measure.RETURN_AT_SEED, "Return at the seed", "mean net, of its stake"))
    if side_bet.bet.envy:
        figures.append(of(Measure.ENVY_RETURN, "Envy", "added by each other player"))
    return figures
