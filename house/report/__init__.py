"""The math report: one document, written as a page, a PDF, a workbook or CSV."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from house.analysis.analyzer import analyze
from house.analysis.pricing import PricedStrategy
from house.analysis.protection.study import Protection
from house.analysis.results import Analysis
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError, InputError
from house.game.files.loading import GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.strategy.shipped import StrategyLike
from house.present.blocks import Document
from house.report.contents import build_rack_card, build_report
from house.report.formats.flat import write_flat
from house.report.formats.page import write_page
from house.report.formats.workbook import write_workbook
from house.report.studies import Studies, TableTerms, chosen_card, study_game
from house.storage.outputs import OutputFile

__all__ = [
    "ReportFormat",
    "Studies",
    "TableTerms",
    "render_rack_card",
    "render_report",
    "study_game",
    "write_report",
]


class ReportFormat(StrEnum):
    """The kinds of file that a report can be. Each value is also the file's extension."""

    HTML = "html"
    """One page, with no script and nothing to fetch."""
    XLSX = "xlsx"
    """A workbook whose figures follow a changed pay."""
    CSV = "csv"
    """Every table in one file."""
    PDF = "pdf"
    """A4 pages, with contents and bookmarks."""

    @property
    def media_type(self) -> str:
        """What a web server calls it."""
        if self is ReportFormat.XLSX:
            return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        return "application/pdf" if self is ReportFormat.PDF else f"text/{self}"


def render_report(
    analysis: Analysis,
    file_format: ReportFormat | str = ReportFormat.HTML,
    *,
    terms: TableTerms | None = None,
    studies: Studies | None = None,
) -> bytes:
    """The math report of a solved game, as the content of one file.

    It solves nothing more. What takes further solves comes in `studies`, from `study_game`.
    """
    studies = studies or Studies()
    _require_own(analysis, [studies.card, studies.protection, *(studies.casual or ())])
    document = build_report(analysis, terms or TableTerms(), studies)
    return _written(document, ReportFormat(file_format))


def render_rack_card(
    analysis: Analysis,
    card: PricedStrategy | None = None,
    file_format: ReportFormat | str = ReportFormat.PDF,
) -> bytes:
    """The rack card alone, for printing: how to play, a priced strategy if given, and the pays."""
    _require_own(analysis, [card])
    return _written(build_rack_card(analysis, card), ReportFormat(file_format))


def write_report(
    game: GameLike,
    *paths: str | os.PathLike[str],
    terms: TableTerms | None = None,
    strategy: StrategyLike | None = None,
    casual: bool = False,
    protection: bool = False,
    force: bool = False,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Analysis:
    """Solve a game, and write its math report to each path in the format of its extension.

    `strategy`, `casual` and `protection` are as for `study_game`. A path may hold an earlier
    report, unedited; `force` replaces any other file. If any is refused, none is written.
    """
    if not paths:
        raise InputError("name a file to write, such as report.pdf")
    formats = {path: _format_of(path) for path in map(Path, paths)}
    outputs = {
        OutputFile(path, "report", inputs=[game, strategy], force=force): kind
        for path, kind in formats.items()
    }
    terms, work = terms or TableTerms(), Work.of(threads, cache, progress)
    game = load_game(game)
    solved = 0.2 if casual or strategy else 0.5  # the first solve's share of the progress bar
    if protection:
        solved = 0.02
    chosen_card(game, strategy)  # so that a slip in it does not wait for the solve
    analysis = work.part(0, solved).run(analyze, game)
    asked = {"strategy": strategy, "casual": casual, "protection": protection}
    studies = work.part(solved, 1).run(study_game, analysis, terms, **asked)
    document = build_report(analysis, terms, studies)
    for output, content in [(one, _written(document, kind)) for one, kind in outputs.items()]:
        output.write(content)
    return analysis


def _require_own(analysis: Analysis, studies: Iterable[PricedStrategy | Protection | None]) -> None:
    if analysis.strategy_held:
        raise IllegalError("a report needs exact figures, and these are bounds; solve the game")
    if analysis.sees:
        raise IllegalError("a report is of the game as it is dealt; solve it with no card seen")
    if any(rules_hash(one.game) != rules_hash(analysis.game) for one in studies if one):
        raise IllegalError("these studies are of a game with other rules; study this one")


def _written(document: Document, file_format: ReportFormat) -> bytes:
    if file_format is ReportFormat.PDF:
        from house.report.formats.pdf import write_pdf  # reportlab is slow to import

        return write_pdf(document)
    return {"html": write_page, "xlsx": write_workbook, "csv": write_flat}[file_format](document)


def _format_of(path: Path) -> ReportFormat:
    extension = path.suffix[1:].lower()
    if extension not in ("htm", *ReportFormat):
        raise InputError(f"{path}: the name must end in .pdf, .html, .xlsx or .csv")
    return ReportFormat.HTML if extension == "htm" else ReportFormat(extension)
