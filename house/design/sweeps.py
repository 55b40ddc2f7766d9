"""Many games solved into one CSV file, from which a later run resumes."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

from house.analysis.solver.cluster import Cluster, connect
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.design import grid, sweep_file
from house.design.importing import SheetLike, import_paytable
from house.design.sweep_file import RowKey
from house.design.tuning import analyze_wager
from house.errors import InputError
from house.game import Game, GameLike, TableKey, game_to_toml, load_game, parse_game
from house.game.model import TableLike
from house.storage.atomic import is_stream, write_atomic
from house.storage.outputs import NotReplacedError, check_place

_SAVE_SECONDS = 1.0

Values = str | float | Fraction | Iterable["Values"] | Mapping[str, "Values"]


@dataclass(frozen=True)
class SweepRow:
    """One game of a sweep, with the exact return of its main game or of one `side_bet`."""

    game: Game
    """The game with this row's rules."""
    side_bet: str | None
    """The side bet that the row is about, or None for the main game."""
    expected_return: Fraction
    """The player's exact expected return on that wager."""
    columns: dict[str, str]
    """The row's cells in the CSV file, by column name."""

    @property
    def house_edge(self) -> float:
        """The house edge, as a share."""
        return float(-self.expected_return)


def sweep(
    game: GameLike,
    output: str | os.PathLike[str] | None = None,
    *,
    qualifiers: Values = (),
    dealers: Values = (),
    raises: Values = (),
    pays: Values = (),
    paytables: Iterable[SheetLike] = (),
    table: TableLike = None,
    force: bool = False,
    scheduler: str | None = None,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    tell: Callable[[str], object] = lambda note: None,
) -> list[SweepRow]:
    """Solve every combination of some rules exactly: `sweep("casino-holdem", raises=[2, 3])`.

    `raises` may go by street, {"preflop": [3, "3+4"]}, and `pays` goes by hand, {"flush": [2, 3]}.
    `pays` and the sheets in `paytables` change `table`, which may be a side bet. With an `output`,
    the rows go to that CSV file, and those already there are not solved again. `force` lets it
    replace edited rows, or a file that is no sweep. `tell` hears warnings and notes.
    """
    path, paytables = None if output is None else Path(output), list(paytables)
    if path:
        check_place(path, inputs=[game, *paytables])
    game = load_game(game)
    told, key = set(game.warnings), game.find_table(table)
    sheets = [import_paytable(game, sheet, table=key) for sheet in paytables]
    game = sheets[0].game if sheets else game
    rules = [
        *map(grid.dealer_axis, _typed(dealers)),
        *map(grid.qualifier_axis, _typed(qualifiers)),
        *(grid.raise_axis(game, typed) for typed in _typed(raises)),
    ]
    axes = [
        *rules,
        *(grid.paytable_axis(key, [sheet.pays]) for sheet in sheets),
        *(grid.pay_axis(game, key, typed) for typed in _typed(pays)),
    ]
    if not axes:
        raise InputError("say what to vary: the qualifier, dealer, raise, paytable or a pay")
    games = grid.grid(game, axes)
    for warning in sorted({w for one in games for w in one.warnings} - told):
        tell(f"Warning: {warning}")
    wagers = [key.slot] if key.is_side_bet else []
    if rules or not key.is_side_bet:
        wagers.insert(0, "")
    work = Sweep(games, path, wagers, force=force)
    if work.edited:
        tell(f"Warning: rows whose figures were changed ({work.edited:,}) are solved again")
    tell(f"{len(work.unsolved):,} of {len(games):,} games to solve")
    try:
        with nullcontext() if scheduler is None else connect(scheduler, tell) as cluster:
            work.run(cluster=cluster, threads=threads, cache=cache, progress=progress)
    finally:
        if output and (solved := len(games) - len(work.unsolved)):
            resume = "; run the same command to resume" if work.unsolved else ""
            tell(f"{output} holds {solved:,} of {len(games):,} games{resume}")
    rows = work.rows
    if favouring := sum(row.expected_return > 0 for row in rows):
        tell(f"Warning: the wager favours the player in {favouring:,} of {len(rows):,} rows")
    return rows


def _typed(values: Values) -> list[str]:
    """Values as the command's options spell them."""
    if isinstance(values, Mapping):
        return [f"{name}={one}" for name, some in values.items() for one in _typed(some)]
    if isinstance(values, Iterable) and not isinstance(values, str):
        return [one for some in values for one in _typed(some)]
    return [str(values)]


class Sweep:
    """Reads what `path` already holds. Its rows for other games are kept, ahead of these.

    Each game has a row for each of the `wagers`: a side bet's name, or "" for the main game.
    """

    def __init__(
        self,
        games: Sequence[Game],
        path: Path | None,
        wagers: Sequence[str] = ("",),
        *,
        force: bool = False,
    ) -> None:
        if path and path.suffix.lower() in (".xlsx", ".xls", ".toml"):
            raise InputError(f"{path}: a sweep is written as CSV; end the name in .csv")
        self._wanted = {RowKey.of(game, name): (game, name) for game in games for name in wagers}
        self._output = path
        self._file = None if path is None or is_stream(path) else path
        self._starts_afresh = False
        try:
            held = dict(sweep_file.read_sweep(self._file)) if self._file else {}
        except InputError:
            if not force:
                raise
            held, self._starts_afresh = {}, True
        own = {key: text for key, text in held.items() if key in self._wanted}
        self._texts = {k: t for k, t in own.items() if sweep_file.checked_return(k, t) is not None}
        self.edited = len(own) - len(self._texts)
        if self._file and self.edited and not force:
            cause = f"has rows whose figures were changed ({self.edited:,})"
            raise NotReplacedError(self._file, cause)

    @property
    def rows(self) -> list[SweepRow]:
        rows = []
        for key, text in self._solved().items():
            game, side_bet = self._wanted[key]
            if (exact := sweep_file.checked_return(key, text)) is not None:
                rows.append(SweepRow(game, side_bet or None, exact, sweep_file.result_cells(text)))
        return rows

    @property
    def unsolved(self) -> list[Game]:
        lacking = (key for key in self._wanted if key not in self._texts)
        return list({key.rules: self._wanted[key][0] for key in lacking}.values())

    @keeping_showdowns()
    def run(
        self,
        *,
        cluster: Cluster | None = None,
        threads: int | None = None,
        cache: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """Solve the rows that are lacking. The file is whole at every moment."""
        keys = [key for key in self._wanted if key not in self._texts]
        work, step = Work.of(threads, cache, progress), 1 / max(len(keys), 1)
        wanted = [self._wanted[key] for key in keys]
        results: Iterator[tuple[int, str]]
        if cluster:
            results = cluster.run(
                [
                    partial(_far_row, game_to_toml(g), name, threads or 1, cache)
                    for g, name in wanted
                ]
            )
        else:
            results = enumerate(_row(*one, part) for one, part in work.split(wanted))
        if self._file and self._starts_afresh:
            write_atomic(self._file, b"")
        self._save()
        saved = -_SAVE_SECONDS
        try:
            for done, (place, text) in enumerate(results, 1):
                self._texts[keys[place]] = text
                if time.monotonic() - saved >= _SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()
                work.progress(done * step)
        finally:
            self._save()
            if self._output and not self._file:
                write_atomic(self._output, sweep_file.sweep_csv(self._solved()))

    def _solved(self) -> dict[RowKey, str]:
        return {key: self._texts[key] for key in self._wanted if key in self._texts}

    def _save(self) -> None:
        if self._file:
            sweep_file.add_rows(self._file, self._solved())


def _row(game: Game, side_bet: str, work: Work) -> str:
    key = TableKey("side_bets", side_bet) if side_bet else TableKey("ante")
    return sweep_file.result_text(game, analyze_wager(game, key, work))


def _far_row(game: str, side_bet: str, threads: int, cache: bool) -> str:
    return _row(parse_game(game), side_bet, Work.of(threads, cache))
