"""The layout of a return table."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis.results import Analysis
from house.analysis.return_tables import (
    Outcome,
    ReturnTable,
    brief,
    goes_by_total,
    result_heading,
)
from house.analysis.side_bets import SideBetAnalysis
from house.game.model import Game
from house.game.words import hand_name
from house.present.blocks import Cell, Number, Table

BY_TOTAL = "Ways to bet that come to the same total, in antes, net alike and are listed together."


def return_table(wager: ReturnTable, title: str = "", *, full: bool = False) -> Table:
    """The main game's or a side bet's. With `full`, no two hands of the main game share a row."""
    if not isinstance(wager, Analysis):
        return outcome_table(title, wager, named_outcomes(wager))
    outcomes = wager.outcomes if full else brief(wager.game, wager.outcomes)
    table = outcome_table(title, wager, outcomes, round_of=wager.game)
    return replace(table, note=BY_TOTAL) if goes_by_total(wager.outcomes) and not full else table


def named_outcomes(wager: ReturnTable) -> Sequence[Outcome]:
    """With a side bet's hands named as in its own ranking."""
    if not isinstance(wager, SideBetAnalysis):
        return wager.outcomes
    ranking = wager.bet.pays.ranking
    return [replace(row, hand=hand_name(row.hand, ranking)) for row in wager.outcomes]


def outcome_table(
    title: str,
    wager: ReturnTable,
    outcomes: Sequence[Outcome],
    *,
    round_of: Game | None = None,
    pays: Sequence[Cell] = (),
    for_lab: bool = False,
) -> Table:
    """The rows of a whole `round_of` a game are headed by their action and result. `pays` stand in
    for the nets. A lab also gets the true odds, and two more decimals."""
    places = 8 if for_lab else 6

    def figures(odds: str, count: int, chance: Fraction, share: Fraction) -> list[Cell]:
        cells = Number(count), Number(chance, 8), Number(share, places, signed=True)
        return [odds, *cells] if for_lab else [*cells]

    rows: list[list[Cell]] = []
    last_group = None
    for place, row in enumerate(outcomes):
        if round_of and (group := result_heading(round_of, row)) != last_group:
            rows.append([group])
            last_group = group
        label = f"  {row.hand}" if round_of else row.hand
        paid = pays[place] if pays else _net(row.net)
        odds = true_odds(row.probability) if for_lab else ""
        rows.append([label, paid, *figures(odds, row.count, row.probability, row.share)])
    rows.append(["Total", "", *figures("", wager.deals, Fraction(1), wager.expected_return)])
    headings = ["Result and hand" if round_of else "Outcome", "Payout odds" if pays else "Net"]
    if for_lab:
        headings.append("True odds")
    return Table(title, [*headings, "Deals", "Probability", "Return"], rows, total=True)


def true_odds(probability: Fraction) -> str:
    """Against. What is more likely than not reads "1 to 3"."""
    if probability == 1:
        return "certain"
    against = 1 / probability - 1
    odds = max(against, 1 / against)
    shown = Number(odds, 0 if odds >= 1000 else 2)
    return f"{shown} to 1" if against >= 1 else f"1 to {shown}"


def _net(amount: Fraction) -> Number:
    """Exactly, unless that takes a long fraction, as a mean meter does."""
    long = 10_000 % amount.denominator and abs(amount.numerator) > 999
    return Number(amount, 2 if long else None, signed=True)
