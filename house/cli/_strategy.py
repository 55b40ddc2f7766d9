"""A priced strategy, laid out for 80 columns."""

from itertools import groupby
from textwrap import fill

from house.analysis.pricing import PricedStrategy, mistake_in_words
from house.analysis.results import fraction_text
from house.analysis.return_tables import brief, percent
from house.cli._analysis import show_figures, show_grid, show_heading, show_return_table
from house.cli._common import console, table
from house.design.rack_cards import RackCard
from house.present import figures
from house.present.grids import Grid

_WIDTH = 80
_MISTAKES = 2  # shown for each line; the JSON has more


def show_priced(priced: PricedStrategy) -> None:
    analysis, strategy = priced.analysis, priced.strategy
    name = priced.game.name
    show_heading(strategy.name if name in strategy.name else f"{name}: {strategy.name}", "=")
    if strategy.description:
        print(fill(strategy.description, _WIDTH))
    print()
    _show_verdict(priced)
    for heading, lines in groupby(priced.lines, key=lambda line: line.heading):
        show_heading(f"\n{heading}")
        listing = table("", "Line", "Applies", "Costs", text_columns=2)
        for line in lines:
            listing.add_row(
                str(line.number or ""), line.text, percent(line.rate, 2), percent(line.cost)
            )
        console().print(listing)
    if strategy.point:
        print("\nOf the wishes for the point, skip any that no point meets, or all that are left.")
    if priced.cost:
        show_heading("\nWorst mistakes, with their cost in antes")
    for line in sorted(priced.lines, key=lambda line: -line.cost):
        if line.mistakes:
            print(fill(line.text, _WIDTH))
        for mistake in line.mistakes[:_MISTAKES]:
            lead = f"{float(mistake.cost):9.3f}  "
            print(
                fill(
                    mistake_in_words(mistake),
                    _WIDTH,
                    initial_indent=lead,
                    subsequent_indent=" " * 11,
                )
            )
    show_heading("\nWith this play")
    show_figures([*figures.main_figures(analysis), *figures.rates(analysis)])
    show_heading("\nReturn table")
    show_return_table(analysis, brief(analysis.outcomes), grouped=True)
    print()
    _show_verdict(priced)


def show_curve(card: RackCard) -> None:
    rows = [[str(lines), f"{cost:.2%}"] for lines, cost in card.curve[1:]]
    note = (
        f"These are estimates, from the {card.sampled_deals:,} deals that were searched. The cost "
        f"of the card above is exact: {percent(card.priced.cost)} of the ante."
    )
    if rows:
        show_grid(Grid("Cost against the number of lines", ["Lines", "Cost"], rows, note))


def _show_verdict(priced: PricedStrategy) -> None:
    console().print(
        f"House edge {percent(-priced.expected_return)}, against {percent(-priced.best_return)} "
        f"with best play.\nThe strategy costs {percent(priced.cost)} of the ante.",
        style="bold",
    )
    print(f"Exact, over all {priced.analysis.deals:,} deals.")
    print(fill(f"Expected return: {fraction_text(priced.expected_return)}", _WIDTH))
