"""Best play in full, as a CSV file that a lab can check or load. See docs/formats/strategy.md."""

import gzip
import os
import shutil
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from house.analysis.solver.choosing import solver_for
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError
from house.game.files.loading import GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.storage.atomic import is_stream
from house.storage.cache import cached
from house.storage.outputs import OutputFile

EXPORT_FORMAT = 1

_MARK = "# double-holdem best play"
_COLUMNS = "street,hole,shown,board,earlier,weight,point,move"


def export_file(game: GameLike, path: str | os.PathLike[str], force: bool) -> OutputFile:
    """Raises InputError if `export_best_play` would refuse the path."""
    return OutputFile(path, "strategy --export", inputs=[game], force=force)


class ExportSize(NamedTuple):
    """How large an export is: its rows, and its bytes before any compression."""

    situations: int
    bytes: int

    def __str__(self) -> str:
        size = f"{self.bytes / 1e6:,.0f} MB" if self.bytes >= 1e6 else f"{self.bytes:,} bytes"
        return f"{self.situations:,} situations, {size} as plain text"


def export_size(
    game: GameLike,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> ExportSize:
    """Exactly how large `export_best_play` would be. It takes about as long as a solve."""
    plan, work = Plan(load_game(game)), Work.of(threads, cache, progress)
    key = ["export size", EXPORT_FORMAT, plan.key]
    situations, size = cached(key, lambda: solver_for(plan).list_play(None, work), use=cache)
    return ExportSize(situations, size + len(_head(plan.game)))


def export_best_play(
    game: GameLike,
    path: str | os.PathLike[str],
    *,
    force: bool = False,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> None:
    """Write every situation that best play comes to, up to suits, with its weight and its choice.

    The file is streamed, and appears only when it is whole. A name that ends in .gz is compressed.
    `force` replaces a file that is not an earlier export, unedited.
    """
    out = export_file(game, path, force)
    game, work = load_game(game), Work.of(threads, cache, progress)
    with out.open() as file:
        zipped = Path(path).suffix == ".gz"
        with gzip.GzipFile("", "wb", 1, file, 0) if zipped else nullcontext(file) as text:
            text.write(_head(game))
            solver_for(Plan(game)).list_play(text.write, work)


def require_room(path: Path, size: ExportSize) -> None:
    """Refuses an export that the disk cannot hold. Compression leaves more than a tenth."""
    needed = size.bytes // (10 if path.suffix == ".gz" else 1)
    if not is_stream(path) and (free := shutil.disk_usage(path.parent).free) < needed:
        raise IllegalError(
            f"best play has {size}, and the disk of {path} has {free / 1e6:,.0f} MB free; "
            "make room, or write a .csv.gz"
        )


def _head(game: Game) -> bytes:
    return f"{_MARK}; format {EXPORT_FORMAT}; rules {rules_hash(game)}\n{_COLUMNS}\n".encode()
