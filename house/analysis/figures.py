"""An analysis's figures as labelled text, so that every screen and report names them alike."""

from fractions import Fraction
from typing import NamedTuple

from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.game.amounts import format_amount


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


def percent(share: Fraction | float, places: int = 4) -> str:
    return f"{float(share):z.{places}%}"


def signed(amount: Fraction) -> str:
    return "+" * (amount > 0) + format_amount(amount)


def verdict(analysis: Analysis) -> str:
    """The headline, which says plainly when the house has no edge."""
    edge = f"House edge: {percent(-analysis.expected_return, 10)} of the ante"
    if analysis.expected_return > 0:
        return f"{edge}. This game favours the player."
    return edge if analysis.expected_return else f"{edge}. This game is exactly fair."


def main_figures(analysis: Analysis) -> list[Figure]:
    return [
        Figure("House edge", percent(analysis.house_edge), "mean loss per ante"),
        Figure("Average wager", f"{float(analysis.average_wager):.4f}", "antes, with raises"),
        Figure("Element of risk", percent(analysis.element_of_risk), "mean loss per unit staked"),
        Figure("RTP per ante", percent(analysis.rtp_per_ante), "1 - house edge"),
        Figure("RTP per wager", percent(analysis.rtp_per_wager), "1 - element of risk"),
        Figure("Standard deviation", f"{analysis.standard_deviation:.4f}", "antes, of one round"),
        Figure("Largest payout", format_amount(analysis.largest_payout), "antes, net"),
    ]


def rates(analysis: Analysis) -> list[Figure]:
    """Each is a share of all deals."""
    bets = [
        Figure(f"  {move} {move.street.when}", percent(rate))
        for move, rate in analysis.move_rates.items()
        if move.size
    ]
    return [
        Figure("Player raises", percent(analysis.raise_rate), "at least once"),
        *(bets if len(bets) > 1 else []),
        Figure("Player folds", percent(analysis.fold_rate)),
        Figure("Player wins", percent(analysis.win_rate), "ends the round ahead"),
        Figure("Player pushes", percent(analysis.push_rate), "ends the round level"),
        Figure("Player loses", percent(analysis.loss_rate), "folds included"),
        Figure("Dealer qualifies", percent(analysis.qualify_rate), "of all deals"),
    ]


def simple_play_figures(analysis: Analysis) -> list[Figure]:
    """The house edge under each habit."""
    return [
        Figure(
            habit.description,
            percent(-value),
            f"costs {percent(analysis.expected_return - value)} of the ante",
        )
        for habit, value in analysis.simple_play.items()
    ]


def side_bet_figures(side_bet: SideBetAnalysis) -> list[Figure]:
    note = "this bet favours the player" if side_bet.expected_return > 0 else "of its stake"
    return [
        Figure("House edge", percent(side_bet.house_edge), note),
        Figure("Hit rate", percent(side_bet.hit_rate)),
        Figure("Standard deviation", f"{side_bet.standard_deviation:.4f}", "stakes"),
    ]
