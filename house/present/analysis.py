"""A solved game as the `analyze` command tells it."""

from collections.abc import Iterable

from house.analysis.protection.seen import seen_in_words
from house.analysis.results import Analysis, fraction_text
from house.analysis.side_bets import SideBetAnalysis
from house.game.words import rules_in_words
from house.present import figures
from house.present.best_play import flop_table
from house.present.blocks import Block, Callout, Heading, Listing, Steps
from house.present.charts import starting_charts
from house.present.description import cover_description
from house.present.figures import figure_table
from house.present.options import option_table
from house.present.return_tables import return_table
from house.present.rules import paytable
from house.present.side_bets import folds_note, side_bet_tables


def analysis_blocks(
    analysis: Analysis, *, full: bool = False, more: Iterable[Block] = ()
) -> list[Block]:
    """The verdict comes first, and again after everything else, which ends with `more`."""
    game = analysis.game
    blocks: list[Block] = [
        Heading(game.name, top=True),
        cover_description(game),
        _verdict(analysis),
        Steps(rules_in_words(game), "Rules"),
        *(paytable(game, key) for key in game.tables()),
        figure_table("With best play", [*figures.main_figures(analysis), *figures.rates(analysis)]),
    ]
    if habits := figures.simple_play_figures(analysis):
        blocks.append(figure_table("House edge against simpler play", habits))
    for chart in starting_charts(game, analysis.starting_hands):
        blocks += [Heading(chart.title), chart.legend, Listing(chart.rows)]
    if analysis.flop_play:
        blocks.append(flop_table(game, "Best play on the flop", analysis.flop_play))
    blocks.append(return_table(analysis, "Return table", full=full))
    blocks += [option_table(key, options) for key, options in analysis.options.items()]
    for side in analysis.side_bets:
        blocks += _side_bet(side)
    return [*blocks, *more, _verdict(analysis)]


def _verdict(analysis: Analysis) -> Callout:
    lines = [figures.verdict(analysis)]
    if analysis.sees:
        lines.append(
            f"The player sees {seen_in_words(analysis.game, analysis.sees)} once bets are closed."
        )
    lines.append(f"Exact, with best play, over all {analysis.deals:,} deals.")
    lines.append(f"Expected return: {fraction_text(analysis.expected_return)}")
    return Callout("\n".join(lines))


def _side_bet(side: SideBetAnalysis) -> list[Block]:
    title = f"Side bet: {side.name}"
    if side.options:
        title += f", option {side.bet.in_play}"
    exactly = f"Expected return: {fraction_text(side.expected_return)}"
    summary = figure_table(title, figures.side_bet_figures(side), note=exactly)
    return [summary, *filter(None, [folds_note(side)]), return_table(side), *side_bet_tables(side)]
