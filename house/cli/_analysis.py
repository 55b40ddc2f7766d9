"""An analysis, laid out for 80 columns."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import fill

from house.analysis import figures
from house.analysis.best_play import POINT_NAMES
from house.analysis.charts import starting_charts
from house.analysis.results import Analysis, fraction_text
from house.analysis.tables import Outcome, ReturnTable, brief
from house.cli._common import console, table
from house.game.amounts import format_pay
from house.game.words import rules_in_words

_WIDTH = 80


def show_analysis(analysis: Analysis, *, full: bool) -> None:
    _heading(analysis.game.name, "=")
    if analysis.game.description:
        print(fill(analysis.game.description, _WIDTH))
    print()
    _show_verdict(analysis)
    _show_rules(analysis)
    _heading("\nWith best play")
    show_figures([*figures.main_figures(analysis), *figures.rates(analysis)])
    if analysis.simple_play:
        _heading("\nHouse edge against simpler play")
        show_figures(figures.simple_play_figures(analysis))
    _show_strategy(analysis)
    _heading("\nReturn table")
    _show_table(analysis, analysis.outcomes if full else brief(analysis.outcomes), grouped=True)
    for side_bet in analysis.side_bets:
        _heading(f"\nSide bet: {side_bet.name}")
        show_figures(figures.side_bet_figures(side_bet))
        print(f"Expected return: {fraction_text(side_bet.expected_return)}\n")
        _show_table(side_bet, side_bet.outcomes, grouped=False)
    print()
    _show_verdict(analysis)


def show_figures(rows: Iterable[figures.Figure]) -> None:
    for row in rows:
        print(f"{row.label:<32}{row.value:>12}  {row.note}".rstrip())


def _heading(text: str, rule: str = "-") -> None:
    title = fill(text.lstrip("\n"), _WIDTH)
    console().print("\n" * text.startswith("\n") + title, style="bold")
    print(rule * min(len(title), _WIDTH))


def _show_verdict(analysis: Analysis) -> None:
    console().print(figures.verdict(analysis), style="bold")
    print(f"Exact, with best play, over all {analysis.deals:,} deals.")
    print(fill(f"Expected return: {fraction_text(analysis.expected_return)}", _WIDTH))


def _show_rules(analysis: Analysis) -> None:
    _heading("\nRules")
    for number, step in enumerate(rules_in_words(analysis.game), 1):
        print(fill(step, _WIDTH, initial_indent=f"{number}. ", subsequent_indent="   "))
    for key, paytable in analysis.game.tables().items():
        print("\n" + fill(f"{key.title} pays", _WIDTH))
        for line, pay in paytable:
            print(f"   {line!s:<18}{format_pay(pay):>16}")


def _show_strategy(analysis: Analysis) -> None:
    for chart in starting_charts(analysis.starting_hands):
        _heading(f"\n{chart.title}")
        print(fill(chart.legend, _WIDTH), "", *chart.rows, sep="\n")
    if not analysis.flop_play:
        return
    _heading("\nBest play on the flop")
    made = {move for play in analysis.flop_play for move in play.moves}
    moves = sorted(made, key=lambda move: -move.size)
    points = [name for name in POINT_NAMES if any(name in p.points for p in analysis.flop_play)]
    listing = table("Holding", "Share", *map(str, moves), *(f"point\n{name}" for name in points))
    for play in analysis.flop_play:
        shares = [play.frequency, *(play.moves.get(move, 0) for move in moves)]
        shares += [play.points.get(name, 0) for name in points]
        listing.add_row(str(play.texture), *(figures.percent(share, 1) for share in shares))
    console().print(listing)


def _show_table(whole: ReturnTable, rows: Sequence[Outcome], *, grouped: bool) -> None:
    def line(label: str, net: str, count: str, probability: str, share: str) -> None:
        front = f"{label}{net:>{max(33 - len(label), len(net) + 1)}}"
        if len(front) > 33:
            front = f"{label}\n{net:>33}"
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
