"""The pieces that are printed alone: the sell sheet, and the felt."""

import os
from collections.abc import Sequence
from pathlib import Path

from house.analysis.comparison import Comparison, are_revisions, compare, is_one_game
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError, InputError, show, suggest
from house.game.files.loading import GameLike, load_game, load_preset, preset_names
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.present.theme import ThemeLike, brand_of
from house.report.record import ReportRecord, edition
from house.report.sections.felt import cloth
from house.report.sections.sell_sheet import sell_sheet
from house.report.studies import TableTerms
from house.storage.outputs import OutputFile

MAX_SHEET_GAMES = 8
PAPERS = ("a4", "letter")


def render_sell_sheet(
    comparison: Comparison | Sequence[GameLike],
    *,
    terms: TableTerms | None = None,
    theme: ThemeLike = None,
    paper: str = "a4",
) -> bytes:
    """A one-page PDF that sells the first of the games compared, or the later of two revisions.

    `terms` give the ante and the pace for the win per hour. `theme` is a theme file, for its logo,
    colours and contact line. `paper` is "a4" or "letter". A list of games is solved first.
    """
    from house.report.formats.printed_sheet import write_sheet  # reportlab is slow to import

    if not isinstance(comparison, Comparison):
        comparison = compare(sheet_games(comparison, paper), changes=False)
    solved = {id(one.game): one for one in comparison.games}
    games = sheet_games(
        [one.game for one in solved.values()], paper, changes=comparison.steps is not None
    )
    sheet = sell_sheet([solved[id(game)] for game in games], terms or TableTerms())
    return write_sheet(sheet, brand_of(theme), paper)


def write_sell_sheet(
    games: Sequence[GameLike],
    path: str | os.PathLike[str],
    *,
    changes: bool | None = None,
    terms: TableTerms | None = None,
    theme: ThemeLike = None,
    paper: str = "a4",
    force: bool = False,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Comparison:
    """Solve some games, and write a sell sheet, as `render_sell_sheet` makes it.

    `changes` is as for `compare`: with False, the first game is sold in any case. The game sold is
    first in the result. The path may hold an earlier sheet, unedited; `force` replaces any other.
    """
    ordered = sheet_games(games, paper, changes=changes)
    output = OutputFile(pdf_path(path), "compare", inputs=[*games, theme], force=force)
    brand = brand_of(theme)
    comparison = Work.of(threads, cache, progress).run(compare, ordered, changes=False)
    output.write(render_sell_sheet(comparison, terms=terms, theme=brand, paper=paper))
    return comparison


def render_felt(
    game: GameLike, *, theme: ThemeLike = None, record: ReportRecord | None = None
) -> bytes:
    """The felt alone, as a PDF at its full size for a printer. It solves nothing."""
    from house.report.formats.printed_felt import write_felt  # reportlab is slow to import

    game = load_game(game)
    return write_felt(game.name, cloth(game), brand_of(theme), edition(game, record))


def sheet_games(
    games: Sequence[GameLike], paper: str, *, changes: bool | None = None
) -> list[Game]:
    """The game on sale and then its rivals, each once. Refuses a sheet that cannot be made."""
    if is_one_game(games):
        raise IllegalError("give a list of games: the one on sale, and then its rivals")
    if paper.lower() not in PAPERS:
        raise InputError(f"there is no paper {show(paper)}; {suggest(paper, PAPERS)}")
    by_name: dict[str, Game] = {}
    for game in map(load_game, games):
        if rules_hash(by_name.setdefault(game.name, game)) != rules_hash(game):
            raise IllegalError(
                f"two different games are named {game.name}, and a buyer could not tell them "
                "apart; change the name of one"
            )
    loaded = list(by_name.values())
    if not 2 <= len(loaded) <= MAX_SHEET_GAMES:
        raise IllegalError(
            f"a sell sheet has 2 to {MAX_SHEET_GAMES} different games, not {len(loaded)}"
        )
    if len(loaded) == 2 and (are_revisions(*loaded) if changes is None else changes):
        # A preset that is named after a designer's own game is its rival, not its next revision.
        presets = [load_preset(name) for name in preset_names()]
        if loaded[0] in presets or loaded[1] not in presets:
            loaded.reverse()
    return loaded


def pdf_path(path: str | os.PathLike[str]) -> Path:
    if Path(path).suffix.lower() != ".pdf":
        raise InputError(f"{path}: this is written only as a PDF, so the name must end in .pdf")
    return Path(path)
