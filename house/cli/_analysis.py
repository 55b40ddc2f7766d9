"""An analysis, laid out for 80 columns."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import groupby
from textwrap import fill
from typing import TYPE_CHECKING

from house.analysis.best_play import POINT_NAMES
from house.analysis.protection.leaks import closings
from house.analysis.protection.seen import seen_in_words
from house.analysis.results import Analysis, fraction_text
from house.analysis.return_tables import Outcome, ReturnTable, brief
from house.cli._common import console, table, tell
from house.game.model import Game
from house.game.words import rules_in_words
from house.present import figures
from house.present.charts import starting_charts
from house.present.grids import Grid, option_table, protection_tables, side_bet_tables

if TYPE_CHECKING:
    from house.analysis.protection.study import Protection
    from house.analysis.solver.cluster import Cluster

_WIDTH = 80
_LONG_SECONDS = 600


def show_analysis(analysis: Analysis, *, full: bool, more: Iterable[Grid] = ()) -> None:
    show_heading(analysis.game.name, "=")
    if analysis.game.description:
        print(fill(analysis.game.description, _WIDTH))
    print()
    _show_verdict(analysis)
    _show_rules(analysis)
    show_heading("\nWith best play")
    show_figures([*figures.main_figures(analysis), *figures.rates(analysis)])
    if analysis.simple_play:
        show_heading("\nHouse edge against simpler play")
        show_figures(figures.simple_play_figures(analysis))
    _show_strategy(analysis)
    show_heading("\nReturn table")
    show_return_table(
        analysis, analysis.outcomes if full else brief(analysis.outcomes), grouped=True
    )
    for key, options in analysis.options.items():
        show_grid(option_table(key, options))
    for side_bet in analysis.side_bets:
        in_play = f", option {side_bet.bet.in_play}" * bool(side_bet.options)
        show_heading(f"\nSide bet: {side_bet.name}{in_play}")
        show_figures(figures.side_bet_figures(side_bet))
        print(f"Expected return: {fraction_text(side_bet.expected_return)}\n")
        show_return_table(side_bet, side_bet.outcomes, grouped=False)
        for grid in side_bet_tables(side_bet):
            show_grid(grid)
    for grid in more:
        show_grid(grid)
    print()
    _show_verdict(analysis)


def show_protection(protection: "Protection") -> None:
    show_heading(f"{protection.game.name}: game protection", "=")
    for grid in protection_tables(protection):
        show_grid(grid)
    show_heading("\nWhat closes each leak")
    for name, closing in closings(protection.game):
        print(fill(f"{name}: {closing}", _WIDTH, subsequent_indent="   "))
    show_heading("\nThe protected order of dealing")
    _show_steps(protection.procedure)


def cluster_at(scheduler: str | None) -> AbstractContextManager["Cluster | None"]:
    if scheduler is None:
        return nullcontext()
    from house.analysis.solver.cluster import connect

    return connect(scheduler, tell)


def warn_if_long(seconds: float, scheduler: str | None) -> None:
    if seconds > _LONG_SECONDS:
        time = f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"
        spread = "A cluster's workers share that" if scheduler else "--scheduler would share it out"
        tell(f"This will take about {time} on this machine. {spread}, and Ctrl-C stops it.")


def warn(warnings: Iterable[str], game: Game) -> None:
    """Pass on the warnings that opening the game did not."""
    sys.stdout.flush()
    told = game.warnings
    for warning in warnings:
        if warning not in told:
            tell(f"Warning: {warning}")


def show_grid(grid: Grid) -> None:
    """Columns that would not fit the width go into further tables below."""
    show_heading(f"\n{grid.title}")
    rows = [grid.headings, *grid.rows]
    widths = [min(max(map(len, column)), 26) + 2 for column in zip(*rows, strict=True)]
    pages: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[shown] for shown in [*pages[-1], column]) > _WIDTH + 2:
            pages.append([0])
        pages[-1].append(column)
    for page in pages if grid.rows else ():
        listing = table(*(grid.headings[column] for column in page))
        for row in grid.rows:
            listing.add_row(*(row[column] for column in page))
        console().print(listing, *[""] * (page is not pages[-1]))
    if grid.note:
        print(fill(grid.note, _WIDTH))


def show_figures(rows: Iterable[figures.Figure]) -> None:
    for row in rows:
        print(f"{row.label:<32}{row.value:>12}  {row.note}".rstrip())


def show_heading(text: str, rule: str = "-") -> None:
    title = fill(text.lstrip("\n"), _WIDTH)
    console().print("\n" * text.startswith("\n") + title, style="bold")
    print(rule * min(len(title), _WIDTH))


def _show_verdict(analysis: Analysis) -> None:
    console().print(figures.verdict(analysis), style="bold")
    if analysis.sees:
        print(fill(f"The player sees {seen_in_words(analysis.sees)} once bets are closed.", _WIDTH))
    print(f"Exact, with best play, over all {analysis.deals:,} deals.")
    print(fill(f"Expected return: {fraction_text(analysis.expected_return)}", _WIDTH))


def _show_steps(steps: Iterable[str]) -> None:
    for number, step in enumerate(steps, 1):
        print(fill(step, _WIDTH, initial_indent=f"{number}. ", subsequent_indent="   "))


def _show_rules(analysis: Analysis) -> None:
    show_heading("\nRules")
    _show_steps(rules_in_words(analysis.game))
    for key, paytable in analysis.game.tables().items():
        in_play = f", option {analysis.game.wager(key).in_play}," * bool(analysis.game.options(key))
        print("\n" + fill(f"{key.title}{in_play} pays", _WIDTH))
        width = min(max(18, *(len(str(line)) + 2 for line, _ in paytable)), 56)
        for line, pay in paytable:
            name = fill(str(line), 3 + width, initial_indent="   ", subsequent_indent="     ")
            print(
                name + " " * (3 + width - len(name.split("\n")[-1])) + f"{paytable.show(pay):>16}"
            )


def _show_strategy(analysis: Analysis) -> None:
    for chart in starting_charts(analysis.starting_hands):
        show_heading(f"\n{chart.title}")
        print(fill(chart.legend, _WIDTH), "", *chart.rows, sep="\n")
    if not analysis.flop_play:
        return
    show_heading("\nBest play on the flop")
    made = {move for play in analysis.flop_play for move in play.moves}
    moves = sorted(made, key=lambda move: -move.size)
    points = [name for name in POINT_NAMES if any(name in p.points for p in analysis.flop_play)]
    listing = table("Holding", "Share", *map(str, moves), *(f"point\n{name}" for name in points))
    for play in analysis.flop_play:
        shares = [play.frequency, *(play.moves.get(move, 0) for move in moves)]
        shares += [play.points.get(name, 0) for name in points]
        listing.add_row(str(play.texture), *(figures.percent(share, 1) for share in shares))
    console().print(listing)


def show_return_table(whole: ReturnTable, rows: Sequence[Outcome], *, grouped: bool) -> None:
    def line(label: str, net: str, count: str, probability: str, share: str) -> None:
        front = f"{label}{net:>{max(33 - len(label), len(net) + 1)}}"
        if len(front) > 33:
            front = f"{fill(label, _WIDTH)}\n{net:>33}"
        print(f"{front}{count:>23}{probability:>12}{share:>12}")

    line("Result and hand" if grouped else "Hand", "Net", "Deals", "Probability", "Return")
    for (action, result), group in groupby(rows, key=lambda row: (row.action, row.result)):
        if grouped:
            print(fill(action if result == "fold" else f"{action}: {result}", _WIDTH))
        for row in group:
            line(
                "  " * grouped + row.hand,
                figures.signed(row.net),
                f"{row.count:,}",
                f"{float(row.probability):.8f}",
                f"{float(row.share):+z.6f}",
            )
    line("Total", "", f"{whole.deals:,}", f"{1:.8f}", f"{float(whole.expected_return):+z.6f}")
