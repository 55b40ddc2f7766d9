"""Paytables from spreadsheets: a pasted range, a CSV file or a workbook of hands and pays.

Nothing is chosen or dropped silently: what could be read in two ways is a problem that names both.
"""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.design.sheets.layout import Layout, require_small
from house.design.sheets.notes import Odds
from house.design.sheets.rows import RowStatus, SheetRow
from house.design.sheets.table import ColumnReading, Destination
from house.design.tuning import analyze_wager
from house.errors import InputError, MalformedError, show
from house.game import Game, GameLike, TableKey, game_to_dict, load_game
from house.game.files.editing import with_option, with_options, with_paytable, with_wager
from house.game.model import TableLike
from house.game.paytable import AnyTable
from house.game.side_bets import PaidOn
from house.text.reading import decode_text, read_bytes
from house.text.sheets import is_workbook, pick_sheet, read_sheets
from house.text.toml import read_word

MAX_SHEET_BYTES = 2**20

SheetLike = str | bytes | os.PathLike[str]


@dataclass
class SheetReading:
    """What was made of a sheet. `tables` has one for each column read, unless a `problem` is."""

    sheets: list[str] = field(default_factory=list)
    """The workbook's sheets that hold a table."""
    sheet: str | None = None
    columns: list[str] = field(default_factory=list)
    """The columns that may be the pays."""
    column: str | None = None
    odds: Odds | None = None
    across: bool = False
    """Whether the hands lie across, so that `rows` are the sheet's columns."""
    rows: list[SheetRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tables: dict[str, AnyTable] = field(default_factory=dict)
    envy: AnyTable | None = None
    problem: str | None = None


@dataclass(frozen=True)
class ImportEffect:
    """A wager before an import and after it: by each option that was read, or else under ""."""

    before: Analysis | SideBetAnalysis
    after: dict[str, Analysis | SideBetAnalysis]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        after = [
            {"option": name or None, "house_edge": one.house_edge}
            for name, one in self.after.items()
        ]
        return {
            "before": {"house_edge": self.before.house_edge},
            "after": after,
            "warnings": self.warnings,
        }


@dataclass(frozen=True)
class PaytableImport:
    """A sheet as it was understood (`reading`), and the `game` that has its table at `key`.

    In a preview that has a `problem`, the game is still the one `before`.
    """

    before: Game
    game: Game
    key: TableKey
    reading: SheetReading

    @property
    def problem(self) -> str | None:
        return self.reading.problem

    @property
    def pays(self) -> AnyTable:
        return self.game.tables()[self.key]

    @keeping_showdowns()
    def effect(
        self, *, threads: int | None = None, cache: bool = True, progress: Progress | None = None
    ) -> ImportEffect:
        """The wager's exact figures before and after. For the main game, each takes a solve."""
        names = self.reading.tables if self.reading.column is None else ()
        games = {name: with_option(self.game, self.key, name) for name in names} or {"": self.game}
        parts = Work.of(threads, cache, progress).split([self.before, *games.values()])
        before, *after = (analyze_wager(game, self.key, work) for game, work in parts)
        warnings = [*self.game.warnings, *(text for one in after for text in one.warnings)]
        return ImportEffect(
            before, dict(zip(games, after, strict=True)), [*dict.fromkeys(warnings)]
        )

    def to_dict(self) -> dict[str, Any]:
        plain = ("sheets", "sheet", "columns", "column", "odds", "across", "notes", "problem")
        return {name: getattr(self.reading, name) for name in plain} | {
            "rows": [vars(row) | {"cells": list(row.cells)} for row in self.reading.rows],
            "table": list(self.key.path(self.game)),
            "title": self.key.title,
            "game": None if self.problem else game_to_dict(self.game),
        }


def import_paytable(
    game: GameLike, file: SheetLike, *, table: TableLike = None, **choices: Any
) -> PaytableImport:
    """Put a spreadsheet's paytable into a game: `import_paytable("my.toml", "pays.xlsx").game`.

    `file` is the path of a CSV file or a workbook, or such a file's bytes. The `choices` are those
    of `preview_paytable`. A sheet that could be misread raises InputError.
    """
    source = "the paste" if isinstance(file, bytes) else str(file)
    data = file if isinstance(file, bytes) else read_bytes(file, MAX_SHEET_BYTES)
    done = preview_paytable(game, data, source=source, table=table, **choices)
    if done.problem:
        raise MalformedError(f"{source}: {done.problem}")
    return done


def preview_paytable(
    game: GameLike,
    data: bytes | str,
    *,
    source: str = "the paste",
    table: TableLike = None,
    sheet: str | None = None,
    column: str | None = None,
    options: bool = False,
    skip: Iterable[int] = (),
    odds: str | None = None,
) -> PaytableImport:
    """What `import_paytable` would make of a sheet's content, row by row, with any `problem`.

    `sheet` and `column` choose among several, or `options` takes every column as an option.
    `skip` has the numbers of rows to leave out. `odds`, "to" or "for", says how plain numbers are
    meant, whatever the sheet's notes say.
    """
    game = load_game(game)
    key = game.find_table(table)
    reading = _read(data, source, _destination(game, key), sheet, column, options, set(skip), odds)
    changed = game
    try:
        if reading.tables:
            first = next(iter(reading.tables.values()))
            changed = (
                with_options(game, key, reading.tables)
                if options
                else with_paytable(game, key, first)
            )
            if reading.envy:
                changed = with_wager(changed, key, {"envy": reading.envy})
    except InputError as error:
        changed, reading.problem = game, f"the game cannot take this table: {error}"
    return PaytableImport(game, changed, key, reading)


def load_paytable(path: str, *, hole: bool = False, column: str | None = None) -> AnyTable:
    return read_paytable(read_bytes(path, MAX_SHEET_BYTES), path, hole=hole, column=column)


def read_paytable(
    data: bytes | str, source: str = "the paste", *, hole: bool = False, column: str | None = None
) -> AnyTable:
    """A sheet's table of hands and odds, for no game in particular.

    `hole` ranks the lines as a side bet on the hole cards does.
    """
    reading = _read(data, source, Destination(hole=hole), None, column, False, (), None)
    if reading.problem:
        raise MalformedError(f"{source}: {reading.problem}")
    return next(iter(reading.tables.values()))


def _destination(game: Game, key: TableKey) -> Destination:
    if not key.is_side_bet:
        return Destination(key.title, pushes_below=key.slot == "pays")
    bet = game.side_bet(key.slot)
    cards = game.dealer.cards if bet.paid_on is PaidOn.DEALER else game.player.cards
    return Destination(bet.name, bet.pays.hole, cards, bet)


def _read(
    data: bytes | str,
    source: str,
    wager: Destination,
    sheet: str | None,
    column: str | None,
    options: bool,
    skip: Collection[int],
    odds: str | None,
) -> SheetReading:
    reading = SheetReading(odds=read_word(Odds, odds) if odds else None)
    layouts = _layouts(data, source)
    try:
        layout = _choose_sheet(layouts, sheet, reading)
        names, unit = layout.names, "column" if layout.across else "row"
        if unknown := set(skip) - set(range(1, layout.rows[-1].number + 1)):
            raise InputError(f"there is no {unit} {min(unknown)} to leave out")
        columns = _choose_columns(layout, column, options, reading)
    except InputError as error:
        reading.problem = str(error)
        return reading
    envy = layout.envy[:1] if wager.bet and wager.bet.stake and len(layout.envy) == 1 else []
    read = {
        n: ColumnReading(layout, n, wager, skip=skip, odds=reading.odds) for n in columns + envy
    }
    if unused := [show(name) for n, name in names.items() if n not in read]:
        reading.notes.append(f"Columns not used: {', '.join(unused)}.")
    reading.notes += [
        f"Passed over as a note: {''.join(row.shown)[:300]!r}." for row in layout.asides
    ]
    if beside := [show(cell) for row in layout.lines for cell in layout.words_beside(row)]:
        reading.notes.append(f"Words beside the lines, not used: {', '.join(beside)}.")
    reading.rows = [_merged([one.rows[row.number] for one in read.values()]) for row in layout.rows]
    for n, one in read.items():
        where = f"{names[n]}: " * (len(read) > 1)
        reading.notes += [where + note for note in one.notes]
        reading.problem = reading.problem or (one.problem and where + one.problem)
    if not reading.problem:
        short = {n: re.sub(r"(?i)^(pay ?table|table|option)\W+", "", names[n]) for n in columns}
        titles = short if len(set(short.values())) == len(short) else names
        reading.tables = {titles[n]: table for n in columns if (table := read[n].table)}
        reading.envy = next((t for n in envy if (t := read[n].table) and t.lines), None)
    return reading


def _layouts(data: bytes | str, source: str) -> list[Layout]:
    if len(data) > MAX_SHEET_BYTES:
        raise InputError(f"{source}: this is larger than the limit of {MAX_SHEET_BYTES:,} bytes")
    if isinstance(data, bytes) and is_workbook(data):
        return list(map(Layout.of_sheet, read_sheets(data, source)))
    return [Layout.of_text(data if isinstance(data, str) else decode_text(data, source), source)]


def _choose_sheet(layouts: list[Layout], asked: str | None, reading: SheetReading) -> Layout:
    tables = [layout for layout in layouts if layout.size]
    reading.sheets = [layout.name for layout in tables if layout.name]
    if asked is None and len(tables) > 1:
        names = ", ".join(map(repr, reading.sheets))
        raise InputError(f"several sheets hold a table: {names}; name the sheet to read")
    chosen = pick_sheet(layouts, asked) if asked else next(iter(tables or layouts), Layout([], 0))
    reading.sheet, reading.across = chosen.name or None, chosen.across
    reading.rows = [
        SheetRow(row.number, row.shown, RowStatus.PASSED, "no column of pays is chosen")
        for row in chosen.rows[:1000]
    ]
    if others := [repr(layout.name) for layout in layouts if layout is not chosen]:
        reading.notes.append(f"Sheets not used: {', '.join(others)}.")
    require_small(chosen.rows)
    if not chosen.size:
        raise InputError("no hands found with pays; give rows of hand and pay, as in 'flush, 2'")
    chosen.require_one_table()
    words = (" ".join(row.shown) for layout in layouts if not layout.size for row in layout.rows)
    return replace(chosen, elsewhere=tuple(words))


def _choose_columns(
    layout: Layout, asked: str | None, options: bool, reading: SheetReading
) -> list[int]:
    reading.columns = [layout.names[n] for n in layout.choices or layout.names]
    listed = ", ".join(map(repr, reading.columns))
    if asked is not None and options:
        raise InputError("name one column, or take them all as options, but not both")
    columns = layout.choices if asked is None else [layout.find_column(asked)]
    if not columns:
        raise InputError(f"none of the columns {listed} looks like pays; name the one that is")
    if len(columns) > 1 and not options:
        commas = '. In a CSV file, a pay with a comma needs quotes: "1,000"'
        ragged = layout.delimiter == "," and not all(r.text(columns[-1]) for r in layout.lines)
        raise InputError(
            f"the pays could be in any of the columns {listed}; keep one, or name it, or take "
            f"them all as options{commas * ragged}"
        )
    reading.column = None if options else layout.names[columns[0]]
    return columns


def _merged(accounts: list[SheetRow]) -> SheetRow:
    """One row's account, over the columns that were read."""
    for status in (RowStatus.UNREAD, RowStatus.USED):
        if alike := [row for row in accounts if row.status is status]:
            hand, colon, _ = alike[0].reading.partition(": ")
            pays = (row.reading.partition(": ")[2] or "none" for row in accounts)
            return replace(alike[0], reading=colon and hand + colon + " | ".join(pays))
    return accounts[0]
