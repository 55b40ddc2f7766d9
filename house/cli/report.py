from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    NoCacheOption,
    Panel,
    ThreadsOption,
    open_game,
    progress_bar,
    tell,
)
from house.errors import InputError

PANEL = Panel.DESIGN


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .html, .xlsx or .csv file. Repeat it for several.",
            show_default="GAME-report.html",
        ),
    ] = None,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Write a game's math report: a printable page, a workbook with live formulas, or CSV.

    Example: double-holdem report my-game.toml -o report.html -o report.xlsx
    """
    from house.analysis import analyze
    from house.analysis.figures import verdict
    from house.report import ReportFormat, render_report
    from house.storage.atomic import write_atomic

    rules, formats = open_game(game), {}
    for path in output or [Path(f"{Path(game).stem}-report.html")]:
        extension = path.suffix[1:].lower()
        formats[path] = "html" if extension == "htm" else extension
        if formats[path] not in list(ReportFormat):
            pdf = "; for a PDF, print the .html report from a browser" * (extension == "pdf")
            raise InputError(f"{path}: the name must end in .html, .xlsx or .csv{pdf}")
        if not path.parent.is_dir():
            raise InputError(f"{path}: cannot write it: there is no folder {path.parent}")
    with progress_bar(f"Solving {rules.name}") as progress:
        analysis = analyze(rules, threads=threads, cache=not no_cache, progress=progress)
    for path, file_format in formats.items():
        write_atomic(path, render_report(analysis, file_format))
        tell(f"Wrote {path}")
    tell(verdict(analysis))
