"""What a seat earns the house by the hour, and what share of its buy-in the house holds."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.present.blocks import Block, Callout, Steps
from house.present.earnings import win_and_hold_table
from house.present.grids import Grid
from house.report.sections.return_tables import WagerTable
from house.report.studies import Studies, TableTerms


def casual_table(
    analysis: Analysis, priced: Sequence[PricedStrategy], ante: Fraction, pace: Fraction
) -> Grid:
    return Grid.of(win_and_hold_table(analysis, priced, ante, pace))


def win_and_hold(
    analysis: Analysis, whole: WagerTable, terms: TableTerms, studies: Studies
) -> list[Block]:
    priced = [one for one in [studies.card, *(studies.casual or ())] if one]
    table = win_and_hold_table(
        analysis, priced, terms.ante, terms.rounds_per_hour, habits=studies.casual is None
    )
    blocks: list[Block] = [replace(table, title="")]
    if studies.casual is None:
        blocks.append(Callout("Not studied: models of casual play, and their hold."))
    elif studies.casual:
        habits = [f"{one.strategy.name}. {one.strategy.description}" for one in studies.casual]
        blocks += [
            Steps(habits, "The models of casual play", numbered=False),
            "These models are assumptions, and are not observations of real players.",
        ]
    return blocks
