"""What a seat earns the house by the hour, and what share of its buy-in the house holds."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis.earnings import visit
from house.analysis.results import Analysis
from house.present.blocks import Block, Callout, Cell, Number, Steps, Table, cell_name
from house.present.earnings import win_and_hold_table
from house.present.figures import Measure
from house.report.sections.return_tables import WagerTable
from house.report.sections.wagers import whole_round
from house.report.studies import Studies, TableTerms


def win_and_hold(
    analysis: Analysis, whole: WagerTable, terms: TableTerms, studies: Studies
) -> list[Block]:
    priced = [one for one in [studies.card, *(studies.casual or ())] if one]
    table = win_and_hold_table(
        analysis, priced, terms.ante, terms.rounds_per_hour, habits=studies.casual is None
    )
    plays = [
        whole_round(one.analysis, f"play {n}", f"{one.strategy.name}: the whole round")
        for n, one in enumerate(priced)
    ]
    buy_in = visit(analysis).buy_in
    rows = [
        _live(row, play, terms.ante * terms.rounds_per_hour, buy_in)
        for row, play in zip(table.rows, [whole, *plays], strict=False)
    ]
    rows += [list(map(whole.until_changed, habit)) for habit in table.rows[len(rows) :]]
    blocks: list[Block] = [replace(table, title="", rows=rows)]
    if studies.casual is None:
        blocks.append(Callout("Not studied: the win and the hold against models of casual play."))
    elif studies.casual:
        habits = [f"{one.strategy.name}. {one.strategy.description}" for one in studies.casual]
        blocks += [
            Steps(habits, "The models of casual play", numbered=False),
            "These models are assumptions, and are not observations of real players.",
        ]
    # Only a spreadsheet has these plays' return tables, since its formulas need them.
    return blocks + [Table("", (), (), in_full=play.block.in_full) for play in plays]


def _live(
    row: Sequence[Cell], play: WagerTable, antes_an_hour: Fraction, buy_in: Fraction
) -> list[Cell]:
    """A row of `win_and_hold_table`, with formulas. The mean number of rounds has none."""
    edge, wager, hourly, rounds, hold = (cell for cell in row if isinstance(cell, Number))
    edge = play.figure(Measure.HOUSE_EDGE, edge)
    rounds = rounds.live(name=cell_name(play.key, "rounds"))
    return [
        row[0],
        edge,
        play.figure(Measure.AVERAGE_WAGER, wager),
        hourly.live(f"{edge.formula}*({antes_an_hour})"),
        rounds,
        hold.live(f"{edge.formula}*{rounds.name}/({buy_in})"),
    ]
