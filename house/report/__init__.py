"""The math report: one document, written as a page, a PDF, a workbook or CSV."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from house.analysis.analyzer import analyze
from house.analysis.comparison import require_common_ground
from house.analysis.pricing import PricedStrategy
from house.analysis.protection.study import Protection
from house.analysis.results import Analysis
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError, InputError
from house.game.files.loading import GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.strategy.shipped import StrategyLike
from house.present.blocks import Document
from house.present.theme import ThemeLike, brand_of
from house.report.contents import build_rack_card, build_report
from house.report.formats.flat import write_flat
from house.report.formats.page import write_page
from house.report.formats.workbook import write_workbook
from house.report.printed import pdf_path, render_felt, render_sell_sheet, write_sell_sheet
from house.report.record import ReportRecord, edition
from house.report.sections.rack_card import rack_card as rack_card_text
from house.report.studies import Studies, TableTerms, chosen_card, solved_game, study_game
from house.storage.outputs import OutputFile

__all__ = [
    "ReportFormat",
    "ReportRecord",
    "Studies",
    "TableTerms",
    "render_felt",
    "render_rack_card",
    "render_report",
    "render_sell_sheet",
    "study_game",
    "write_report",
    "write_sell_sheet",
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
    analysis: Analysis | GameLike,
    file_format: ReportFormat | str = ReportFormat.HTML,
    *,
    terms: TableTerms | None = None,
    studies: Studies | None = None,
    record: ReportRecord | None = None,
) -> bytes:
    """The math report of a solved game, as the content of one file.

    A preset, a file or a Game is solved first. What takes further solves comes in `studies`, from
    `study_game`.
    """
    analysis, studies = solved_game(analysis), studies or Studies()
    revised = studies.changes.games[-1] if studies.changes else None
    _require_own(analysis, [studies.card, studies.protection, revised, *(studies.casual or ())])
    document = build_report(analysis, terms or TableTerms(), studies, record)
    return _written(document, ReportFormat(file_format))


def render_rack_card(
    analysis: Analysis | GameLike,
    card: PricedStrategy | None = None,
    file_format: ReportFormat | str = ReportFormat.PDF,
    *,
    theme: ThemeLike = None,
    record: ReportRecord | None = None,
) -> bytes:
    """The rack card alone: how to play, the pays, and a priced strategy if given.

    As a PDF it is 4 by 9 inches, for a printer, with the logo and colours of a `theme` file.
    A preset, a file or a Game is solved first, and gets a preset's strategy if one fits.
    """
    if not isinstance(analysis, Analysis):
        analysis = analyze(analysis)
        card = card or study_game(analysis, casual=False).card
    _require_own(analysis, [card])
    if ReportFormat(file_format) is not ReportFormat.PDF:
        return _written(build_rack_card(analysis, card), ReportFormat(file_format))
    from house.report.formats.printed_card import write_rack_card  # reportlab is slow to import

    game, text = analysis.game, rack_card_text(analysis, card)
    return write_rack_card(game.name, text, brand_of(theme), edition(game, record))


def write_report(
    game: GameLike,
    *paths: str | os.PathLike[str],
    terms: TableTerms | None = None,
    record: ReportRecord | None = None,
    since: GameLike | None = None,
    strategy: StrategyLike | None = None,
    casual: bool = False,
    protection: bool = False,
    rack_card: str | os.PathLike[str] | None = None,
    felt: str | os.PathLike[str] | None = None,
    theme: ThemeLike = None,
    force: bool = False,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Analysis:
    """Solve a game, and write its math report to each path in the format of its extension.

    `since`, `strategy`, `casual` and `protection` are as for `study_game`. `rack_card` and `felt`
    are paths for those pieces alone, as PDFs to scale in the look of a `theme` file. A path may
    hold an earlier report, unedited; `force` replaces any other file. If any is refused, none is
    written.
    """
    formats = {path: _format_of(path) for path in map(Path, paths)}
    named = [*formats, *(pdf_path(path) for path in (rack_card, felt) if path)]
    if not named:
        raise InputError("name a file to write, such as report.pdf")
    if (rack_card or felt) and len({path.resolve() for path in named}) < len(named):
        raise InputError("one file is named twice; give each its own name")
    inputs = [game, strategy, since, theme]
    outputs = {path: OutputFile(path, "report", inputs=inputs, force=force) for path in named}
    terms, work = terms or TableTerms(), Work.of(threads, cache, progress)
    brand = brand_of(theme)
    game, since = load_game(game), None if since is None else load_game(since)
    solved = 0.2 if casual or strategy or since else 0.5  # the first solve's share of the bar
    if protection:
        solved = 0.02
    chosen_card(game, strategy)  # so that a slip in it does not wait for the solve
    if since:
        require_common_ground(since, game)
    analysis, studies = work.part(0, solved).run(analyze, game), Studies()
    if formats or rack_card:
        asked = {"since": since, "strategy": strategy, "casual": casual, "protection": protection}
        studies = work.part(solved, 1).run(study_game, analysis, terms, **asked)
    contents = {}
    if formats:
        document = build_report(analysis, terms, studies, record)
        contents = {path: _written(document, kind) for path, kind in formats.items()}
    if rack_card:
        card = render_rack_card(analysis, studies.card, theme=brand, record=record)
        contents[Path(rack_card)] = card
    if felt:
        contents[Path(felt)] = render_felt(game, theme=brand, record=record)
    for path, content in contents.items():
        outputs[path].write(content)
    return analysis


def _require_own(
    analysis: Analysis, studies: Iterable[PricedStrategy | Protection | Analysis | None]
) -> None:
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
