"""The math report: one document, written as a printable page, a workbook or CSV."""

import os
from enum import StrEnum
from pathlib import Path

from house.analysis.exact import analyze
from house.analysis.results import Analysis
from house.analysis.work import Progress
from house.errors import IllegalError, InputError
from house.game.loading import GameLike
from house.report.contents import build_report
from house.report.flat import write_flat
from house.report.page import write_page
from house.report.workbook import write_workbook
from house.storage.atomic import write_atomic

__all__ = ["ReportFormat", "render_report", "write_report"]


class ReportFormat(StrEnum):
    """The kinds of file that a report can be. Each value is also the file's extension."""

    HTML = "html"
    XLSX = "xlsx"
    CSV = "csv"

    @property
    def media_type(self) -> str:
        if self is ReportFormat.XLSX:
            return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        return f"text/{self}"


_WRITERS = {"html": write_page, "xlsx": write_workbook, "csv": write_flat}


def render_report(analysis: Analysis, file_format: ReportFormat | str = ReportFormat.HTML) -> bytes:
    """The math report of a solved game, as the content of one file."""
    if analysis.strategy_held:
        raise IllegalError("a report needs exact figures, and these are bounds; solve the game")
    return _WRITERS[ReportFormat(file_format)](build_report(analysis))


def write_report(
    game: GameLike,
    *paths: str | os.PathLike[str],
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Analysis:
    """Solve a game, and write its math report to each path in the format of its extension."""
    formats = {path: _format_of(path) for path in map(Path, paths)}
    analysis = analyze(game, threads=threads, cache=cache, progress=progress)
    for path, file_format in formats.items():
        write_atomic(path, render_report(analysis, file_format))
    return analysis


def _format_of(path: Path) -> str:
    extension = path.suffix[1:].lower()
    if extension not in ("htm", *ReportFormat):
        pdf = "; for a PDF, print the .html report from a browser" * (extension == "pdf")
        raise InputError(f"{path}: the name must end in .html, .xlsx or .csv{pdf}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: cannot write it: there is no folder {path.parent}")
    return "html" if extension == "htm" else extension
