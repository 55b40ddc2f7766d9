"""Many games solved into one CSV file, which is also the record that a later run resumes from."""

import csv
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from importlib.metadata import version
from pathlib import Path

from house.analysis.cluster import Cluster, connect
from house.analysis.exact import analyze
from house.analysis.work import Progress, Work
from house.design import grid
from house.design.importing import SheetLike, import_paytable
from house.errors import InputError
from house.game.amounts import format_amount
from house.game.loading import GameLike, load_game, parse_game
from house.game.model import Game, TableLike
from house.game.words import paytable_in_words
from house.game.writing import game_to_toml, rules_hash
from house.storage.atomic import write_atomic
from house.text.reading import read_text
from house.text.sheets import write_csv

FORMAT = 1
MAX_FILE_BYTES = 2**28

_FIGURES = (
    *("house_edge", "element_of_risk", "average_wager", "standard_deviation", "largest_payout"),
    *("fold_rate", "raise_rate", "win_rate", "push_rate", "qualify_rate"),
)
COLUMNS = (
    *("format", "game", "dealer", "qualifier", "raises", "pays"),
    *_FIGURES,
    *("return_numerator", "return_denominator", "program", "rules_hash"),
)
_SAVE_SECONDS = 1.0

Values = str | float | Fraction | Iterable["Values"] | Mapping[str, "Values"]


@dataclass(frozen=True)
class SweepRow:
    """One game of a sweep, with its exact return and its row of the CSV file by column name."""

    game: Game
    expected_return: Fraction
    columns: dict[str, str]

    @property
    def house_edge(self) -> float:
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
    scheduler: str | None = None,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    tell: Callable[[str], object] = lambda note: None,
) -> list[SweepRow]:
    """Solve every combination of some rules exactly: `sweep("casino-holdem", raises=[2, 3])`.

    `raises` may go by street, {"preflop": [3, "3+4"]}, and `pays` goes by hand, {"flush": [2, 3]}.
    `pays` and the sheets in `paytables` change `table`. With an `output`, the rows go to that CSV
    file, and those already there are not solved again. `tell` hears warnings and notes.
    """
    game = load_game(game)
    told, key = set(game.warnings), grid.main_table(game, table)
    sheets = [import_paytable(game, sheet, table=key) for sheet in paytables]
    game = sheets[0].game if sheets else game
    axes = [
        *map(grid.dealer_axis, _typed(dealers)),
        *map(grid.qualifier_axis, _typed(qualifiers)),
        *(grid.raise_axis(game, typed) for typed in _typed(raises)),
        *(grid.paytable_axis(key, [sheet.pays]) for sheet in sheets),
        *(grid.pay_axis(game, key, typed) for typed in _typed(pays)),
    ]
    if not axes:
        raise InputError("say what to vary: the qualifier, dealer, raise, paytable or a pay")
    games = grid.grid(game, axes)
    for warning in sorted({w for one in games for w in one.warnings} - told):
        tell(f"Warning: {warning}")
    work = Sweep(games, None if output is None else Path(output))
    tell(f"{len(work.unsolved):,} of {len(games):,} games to solve")
    try:
        with nullcontext() if scheduler is None else connect(scheduler, tell) as cluster:
            work.run(cluster=cluster, threads=threads, cache=cache, progress=progress)
    finally:
        if output and (solved := len(games) - len(work.unsolved)):
            resume = "; run the same command to resume" * bool(work.unsolved)
            tell(f"{output} holds {solved:,} of {len(games):,} games{resume}")
    return work.rows


def _typed(values: Values) -> list[str]:
    """Values as the command's options spell them."""
    if isinstance(values, Mapping):
        return [f"{name}={one}" for name, some in values.items() for one in _typed(some)]
    if isinstance(values, Iterable) and not isinstance(values, str):
        return [one for some in values for one in _typed(some)]
    return [str(values)]


class Sweep:
    """Reads what `path` already holds. Its rows for other games are kept, ahead of these."""

    def __init__(self, games: Sequence[Game], path: Path | None) -> None:
        if path and path.suffix.lower() in (".xlsx", ".xls", ".toml"):
            raise InputError(f"{path}: a sweep is written as CSV; end the name in .csv")
        self._path, self._games = path, {rules_hash(game): game for game in games}
        self._lines = dict(_read(path)) if path else {}

    @property
    def rows(self) -> list[SweepRow]:
        rows = csv.DictReader([self._lines[name] for name in self._games], COLUMNS)
        return [
            SweepRow(game, Fraction("{return_numerator}/{return_denominator}".format(**row)), row)
            for game, row in zip(self._games.values(), rows, strict=True)
        ]

    @property
    def unsolved(self) -> list[Game]:
        return [game for name, game in self._games.items() if name not in self._lines]

    def run(
        self,
        *,
        cluster: Cluster | None = None,
        threads: int | None = None,
        cache: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """Solve the games that have no row yet. The file is whole at every moment."""
        games, work = self.unsolved, Work.of(threads, cache, progress)
        step = 1 / max(len(games), 1)
        texts = [game_to_toml(game) for game in games]
        results: Iterator[tuple[int, str]]
        if cluster:
            results = cluster.run([partial(_row, text, threads or 1, cache) for text in texts])
        else:
            results = enumerate(
                _row(text, work.threads, cache, work.part(n * step, (n + 1) * step).progress)
                for n, text in enumerate(texts)
            )
        self._save()
        saved = -_SAVE_SECONDS
        try:
            for done, (place, line) in enumerate(results, 1):
                self._lines[rules_hash(games[place])] = line
                if time.monotonic() - saved >= _SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()
                work.progress(done * step)
        finally:
            self._save()

    def _save(self) -> None:
        others = [line for name, line in self._lines.items() if name not in self._games]
        own = [self._lines[name] for name in self._games if name in self._lines]
        lines = "".join(f"{line}\r\n" for line in others + own)
        if self._path:
            write_atomic(self._path, write_csv([COLUMNS]) + lines.encode())


def _row(text: str, threads: int, cache: bool, progress: Progress | None = None) -> str:
    """A game file's line of the sweep."""
    game = parse_game(text)
    main = game.model_copy(update={"side_bets": ()})
    analysis = analyze(main, threads=threads, cache=cache, progress=progress)
    raises = (
        f"{street} {' or '.join(map(format_amount, decision.bet))}"
        for street, decision in game.raises.decisions.items()
    )
    pays = (f"{key.title}: {paytable_in_words(table)}" for key, table in main.tables().items())
    qualifier = "always" if game.dealer.qualifies is None else str(game.dealer.qualifies)
    return _line(
        [
            *(FORMAT, game.name, str(game.dealer.hand), qualifier),
            *("; ".join(raises), "; ".join(pays)),
            *(float(getattr(analysis, figure)) for figure in _FIGURES),
            *analysis.expected_return.as_integer_ratio(),
            *(f"double-holdem {version('double-holdem')}", rules_hash(game)),
        ]
    )


def _line(cells: Sequence[object]) -> str:
    return write_csv([cells]).decode("utf-8-sig").removesuffix("\r\n")


def _read(path: Path) -> Iterator[tuple[str, str]]:
    """Each row's rules hash and text. A last row that was cut short is left to be solved again."""
    text = read_text(path, MAX_FILE_BYTES) if path.is_file() else ""
    if not text.strip():
        return
    heading, *lines = text.rstrip("\n").split("\n")
    elsewhere = "it is left as it is, so write to another file"
    formats = {line.partition(",")[0] for line in lines} if heading.startswith('"format",') else ()
    if newer := [f for f in formats if f.isdecimal() and f.lstrip("0") not in ("", str(FORMAT))]:
        raise InputError(
            f"{path}: sweep format {newer[0]} is newer than this program, which reads format "
            f"{FORMAT}; upgrade it"
        )
    if heading != _line(COLUMNS):
        raise InputError(f"{path}: this is not a sweep, or a spreadsheet saved it; {elsewhere}")
    for number, line in enumerate(lines, 2):
        cells = next(csv.reader([line[: csv.field_size_limit()]]))
        if len(cells) == len(COLUMNS) and line.endswith('"') and len(cells[-1]) == 64:
            yield cells[-1], line
        elif line and number <= len(lines):
            raise InputError(f"{path}: row {number} is damaged; delete it, and it is solved again")
