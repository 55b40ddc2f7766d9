"""A sweep's result as tables and sentences, for the terminal and the dashboard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from house.design.briefs import CLEAR_BY
from house.design.sweep_figures import Method, Reading, SweepFigure, all_figures
from house.design.sweep_results import SweepResult, SweepRow, Verdict
from house.errors import InputError
from house.game.words import listing
from house.present.blocks import Block, Callout, Steps, Table

MOST_SHOWN = 9
_ABREAST = 3
_ALWAYS_SHOWN = ("house_edge", "standard_deviation")


def sweep_blocks(result: SweepResult) -> list[Block]:
    """The games that meet the brief, or else the nearest, and what became of the others."""
    found, brief = len(result.meeting), result.brief
    games = f"{len(result):,} game{'s' if len(result) > 1 else ''}"
    if found:
        verdict = f"{found:,} of {games} {'meet' if found > 1 else 'meets'} {brief.name}."
    elif len(result) > 1:
        verdict = f"None of {games} meets {brief.name}. These come nearest."
    else:
        verdict = f"The game does not meet {brief.name}."
    shown = (result.meeting or result.nearest)[:MOST_SHOWN]
    misses = [
        f"No. {row.number}: {'; '.join(map(str, row.misses))}." for row in shown if row.misses
    ]
    return [
        Callout(verdict),
        *(_games(result, shown[at : at + _ABREAST]) for at in range(0, len(shown), _ABREAST)),
        " ".join(_remarks(shown, found)),
        *_about_tuning(result, shown),
        *([Steps(misses, "What they miss", numbered=False)] if misses else []),
        *_ruled_out(result),
    ]


def skipped_in_words(skipped: Counter[str]) -> list[str]:
    return [f"Skipped {count:,}: {reason}" for reason, count in skipped.most_common()]


def _games(result: SweepResult, rows: Sequence[SweepRow]) -> Table:
    keys = dict.fromkeys(key for row in rows for key in row.varied)
    lines = [[key, *(row.varied.get(key, "") for row in rows)] for key in keys]
    if result.brief.target is not None:
        pays = [_tuned_pays(row, result.brief.table) for row in rows]
        names = dict.fromkeys(name for one in pays for name in one)
        lines += [[name, *(one.get(name, "") for one in pays)] for name in names]
    bounded = [bound.figure.key for bound in result.brief.bounds]
    for key in dict.fromkeys([_ALWAYS_SHOWN[0], *bounded, *_ALWAYS_SHOWN]):
        figure = all_figures()[key]
        lines.append([figure.label, *(_shown(figure, row.figures[key]) for row in rows)])
    headings = ["", *(f"No. {row.number}" for row in rows)]
    return Table("", headings, lines, text_columns=tuple(range(len(headings))))


def _tuned_pays(row: SweepRow, table: str | None) -> dict[str, str]:
    with suppress(InputError):  # the wager may have been left out
        if pays := row.game.tables().get(key := row.game.find_table(table)):
            return {f"{row.game.title(key)}: {line}": pays.show(pay) for line, pay in pays}
    return {}


def _shown(figure: SweepFigure, reading: Reading) -> str:
    error = f" ± {figure.shown(reading.standard_error)}" if reading.method is Method.SAMPLED else ""
    return figure.shown(reading.value) + error


def _remarks(shown: Sequence[SweepRow], found: int) -> Iterator[str]:
    if any(one.method is Method.SAMPLED for row in shown for one in row.figures.values()):
        yield (
            "A figure with ± is sampled, and that is its standard error; it meets a bound only if "
            f"it is {CLEAR_BY} of them inside. Every other figure is exact."
        )
    else:
        yield "Every figure is exact."
    if any(row.card for row in shown):
        yield "A card is the best that the search found."
    if found > len(shown):
        yield f"These are the first {len(shown)}."


def _about_tuning(result: SweepResult, shown: Sequence[SweepRow]) -> Iterator[Block]:
    if not (aim := result.brief.aim):
        return
    if off := [f"No. {row.number}" for row in shown if not row.on_target]:
        yield Callout(f"Tuning could not bring {listing(off, 'or')} to the target of {aim.range}.")
    missed = {miss.bound.figure.key for row in shown for miss in row.misses}
    if missed & {"largest_payout", "standard_deviation"}:
        yield "Tuning heeds only the edge, and may have raised a top pay. Lock it to keep it."


def _ruled_out(result: SweepResult) -> Iterator[Block]:
    """Each game counts once, for the first bound that it missed."""
    firsts = Counter((row.misses[0].bound, row.verdict) for row in result if row.misses)
    rows = [
        [bound.figure.label, bound.range, *(f"{count:,}" for count in counts)]
        for bound in result.brief.bounds
        if any(counts := [firsts[bound, one] for one in (Verdict.MISSES, Verdict.SCREENED)])
    ]
    note = ""
    if any(row.verdict is Verdict.SCREENED for row in result):
        note = "An estimate has a margin but may be wrong; a sweep without screening uses none."
    if rows:
        headings = ["Figure", "Bound", "By the figure", "By an estimate"]
        yield Table("Games ruled out", headings, rows, text_columns=(0, 1), note=note)
