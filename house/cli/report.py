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
    from house.analysis.figures import verdict
    from house.report import write_report

    rules, paths = open_game(game), output or [Path(f"{Path(game).stem}-report.html")]
    with progress_bar(f"Solving {rules.name}") as progress:
        solved = write_report(rules, *paths, threads=threads, cache=not no_cache, progress=progress)
    for path in paths:
        tell(f"Wrote {path}")
    tell(verdict(solved))
