"""The pieces that are printed alone: the sell sheet, and the felt."""

import os
from collections.abc import Sequence
from pathlib import Path

from house.analysis.comparison import Comparison, compare
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError, InputError, show, suggest
from house.game.files.loading import GameLike, load_game
from house.game.model import Game
from house.present.theme import ThemeLike, brand_of
from house.report.record import ReportRecord, edition
from house.report.sections.felt import cloth
from house.report.sections.sell_sheet import sell_sheet
from house.storage.outputs import OutputFile

MAX_SHEET_GAMES = 8
PAPERS = ("a4", "letter")


def render_sell_sheet(
    comparison: Comparison, *, theme: ThemeLike = None, paper: str = "a4"
) -> bytes:
    """A one-page PDF that sells the first of the games compared, on "a4" or "letter" paper.

    `theme` is a theme file, for its logo, colours and contact line.
    """
    from house.report.formats.printed_sheet import write_sheet  # reportlab is slow to import

    check_sheet(len(comparison.games), paper)
    return write_sheet(sell_sheet(comparison), brand_of(theme), paper)


def write_sell_sheet(
    games: Sequence[GameLike],
    path: str | os.PathLike[str],
    *,
    theme: ThemeLike = None,
    paper: str = "a4",
    force: bool = False,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Comparison:
    """Solve some games, and write the first one's sell sheet, as `render_sell_sheet` makes it.

    The path may hold an earlier sheet, unedited; `force` replaces any other file.
    """
    if isinstance(games, str | os.PathLike | Game):
        raise IllegalError("give a list of games: the one on sale, and then its rivals")
    check_sheet(len(games), paper)
    output = OutputFile(pdf_path(path), "compare", inputs=[*games, theme], force=force)
    brand = brand_of(theme)
    comparison = Work.of(threads, cache, progress).run(compare, *games, changes=False)
    output.write(render_sell_sheet(comparison, theme=brand, paper=paper))
    return comparison


def render_felt(
    game: GameLike, *, theme: ThemeLike = None, record: ReportRecord | None = None
) -> bytes:
    """The felt alone, as a PDF at its full size for a printer. It solves nothing."""
    from house.report.formats.printed_felt import write_felt  # reportlab is slow to import

    game = load_game(game)
    return write_felt(game.name, cloth(game), brand_of(theme), edition(game, record))


def check_sheet(games: int, paper: str) -> None:
    if not 2 <= games <= MAX_SHEET_GAMES:
        raise IllegalError(f"a sell sheet has 2 to {MAX_SHEET_GAMES} games, not {games}")
    if paper.lower() not in PAPERS:
        raise InputError(f"there is no paper {show(paper)}; {suggest(paper, PAPERS)}")


def pdf_path(path: str | os.PathLike[str]) -> Path:
    if Path(path).suffix.lower() != ".pdf":
        raise InputError(f"{path}: this is written only as a PDF, so the name must end in .pdf")
    return Path(path)
