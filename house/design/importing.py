"""Paytables from spreadsheets: a pasted range, a CSV file or a workbook of hands and pays."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.cards import RANKS
from house.design.sheets.lines import Destination
from house.design.sheets.pays import Odds
from house.design.sheets.reading import SheetReader, SheetReading
from house.design.tuning import analyze_wager
from house.errors import InputError, MalformedError
from house.game import Game, GameLike, TableKey, game_to_dict, load_game
from house.game.files.editing import (
    changed_title,
    with_option,
    with_options,
    with_paytable,
    with_wager,
)
from house.game.files.loading import game_text, read_document
from house.game.model import TableLike
from house.game.paytable import AnyTable, Paytable
from house.game.side_bets import SideCards
from house.text.reading import read_bytes
from house.text.sheets import read_sheets
from house.text.toml import plain_word, read_word

MAX_SHEET_BYTES = 2**20

SheetLike = str | bytes | os.PathLike[str]


@dataclass(frozen=True)
class ImportEffect:
    """A wager before an import and after it: by each option that was read, or else under ""."""

    before: Analysis | SideBetAnalysis | None
    """None for a side bet that was not whole before."""
    after: dict[str, Analysis | SideBetAnalysis]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        after = [{"option": n or None, "house_edge": a.house_edge} for n, a in self.after.items()]
        before = {"house_edge": self.before.house_edge if self.before else None}
        return {"before": before, "after": after, "warnings": self.warnings}


@dataclass(frozen=True)
class PaytableImport:
    """A sheet as it was understood (`reading`), and the `game` that has its table at `key`.

    In a preview that has a `problem`, the game is still the one `before`.
    """

    before: Game
    """The game as it was. An unfinished side bet has a table that stands in for its own."""
    game: Game
    """The game with the sheet's table."""
    key: TableKey
    """Which of the game's paytables was replaced."""
    reading: SheetReading
    """What became of each row, and the sheets and columns that there were to choose from."""
    unfinished: bool = False
    """Whether the side bet could not be played before, as when no line paid its new meter."""

    @property
    def problem(self) -> str | None:
        """Why the sheet cannot be imported as it is, or None."""
        return self.reading.problem

    @property
    def pays(self) -> AnyTable:
        """The table that the game now has in play."""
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
        warnings = list(dict.fromkeys(text for one in (self.game, *after) for text in one.warnings))
        results = dict(zip(games, after, strict=True))
        return ImportEffect(None if self.unfinished else before, results, warnings)

    def to_dict(self) -> dict[str, Any]:
        """The reading and the new game, as JSON holds them."""
        plain = ("sheets", "sheet", "columns", "column", "odds", "across", "notes", "problem")
        return {name: getattr(self.reading, name) for name in plain} | {
            "rows": [vars(row) | {"cells": list(row.cells)} for row in self.reading.rows],
            "table": list(self.key.path(self.game)),
            "title": changed_title(self.before, self.key),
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
    game: GameLike | Mapping[str, Any],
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
    meant, whatever the sheet's notes say. `game` may also be a game file's data, and a side bet
    that is to be filled need not have a table that fits it yet.
    """
    game, unfinished = _open(game, table, options)
    key = game.find_table(table)
    meant = read_word(Odds, odds) if odds else None
    reader = SheetReader(_destination(game, key), sheet, column, options, frozenset(skip), meant)
    reading, changed = _read(data, source, reader), game
    try:
        if reading.envy is not None:  # the old envy may be in another currency than the new pays
            changed = with_wager(changed, key, {}, without=["envy"])
        if options and reading.tables:
            changed = with_options(changed, key, reading.tables)
        elif reading.tables:
            changed = with_paytable(changed, key, next(iter(reading.tables.values())))
        if reading.envy and reading.envy.lines:
            changed = with_wager(changed, key, {"envy": reading.envy})
    except InputError as error:
        why = getattr(error, "problem", error)
        changed, reading.problem = game, f"the game cannot take this table: {why}"
    return PaytableImport(game, changed, key, reading, unfinished)


def read_paytable(
    data: bytes | str, source: str = "the paste", *, column: str | None = None
) -> AnyTable:
    """A sheet's table of hands and odds, for no game in particular."""
    reading = _read(data, source, SheetReader(Destination(), column=column))
    if reading.problem:
        raise MalformedError(f"{source}: {reading.problem}")
    return next(iter(reading.tables.values()))


def _read(data: bytes | str, source: str, reader: SheetReader) -> SheetReading:
    if not isinstance(data, bytes | str):
        raise InputError(
            f"give the sheet's content as bytes or text, not a {type(data).__name__}; "
            "for a file, pass Path(...).read_bytes()"
        )
    if len(data) > MAX_SHEET_BYTES:
        raise InputError(f"{source}: this is larger than the limit of {MAX_SHEET_BYTES:,} bytes")
    return reader.read(read_sheets(data, source))


def _destination(game: Game, key: TableKey) -> Destination:
    if not key.is_side_bet:
        table = game.tables().get(key, Paytable((), game.ranking))
        pushes_below = bool(game.dealer) and key.slot == "pays"
        return Destination(game.title(key), table, pushes_below=pushes_below)
    bet = game.side_bet(key.slot)
    cards = bet.cards_seen(game.deal)
    return Destination(
        bet.name, bet.pays, bet, cards if bet.cards is SideCards.HOLE and cards <= 3 else 0
    )


def _open(game: GameLike | Mapping[str, Any], table: TableLike, options: bool) -> tuple[Game, bool]:
    """The game, and whether its only fault lay in the side bet's table that is to be replaced."""
    try:
        return Game.from_dict(game) if isinstance(game, Mapping) else load_game(game), False
    except InputError:
        # Data of any other shape has faults of its own, which the first error names.
        with suppress(InputError, AttributeError, LookupError, TypeError):
            text = "" if isinstance(game, Mapping) else game_text(game) or ""
            data = game if isinstance(game, Mapping) else read_document(text, str(game))[1]
            bets = [_stand_in(bet, n, table, options) for n, bet in enumerate(data["side_bets"])]
            return Game.from_dict({**data, "side_bets": bets}), True
        raise


def _stand_in(bet: Mapping[str, Any], place: int, table: TableLike, options: bool) -> Any:
    """A side bet as it is typed. If it is the one named, with pairs that pay each of its meters."""
    asked = table if isinstance(table, str) else ".".join(map(str, table or ()))
    names = (bet["name"], f"side_bets.{bet['name']}", f"side_bets.{place}.pays")
    if plain_word(asked) not in map(plain_word, names):
        return bet
    meters = bet.get("meters", [])
    shares = [f"100% of {m['name']}" for m in ([meters] if isinstance(meters, Mapping) else meters)]
    pays = dict(zip((rank * 2 for rank in RANKS), shares or ["1"], strict=False))
    if bet.get("options") and not options:
        in_play = bet.get("in_play") or next(iter(bet["options"]))
        return {**bet, "options": {**bet["options"], in_play: pays}}
    tables = ("pays", "lines", "options", "in_play")
    return {key: value for key, value in bet.items() if key not in tables} | {"pays": pays}
