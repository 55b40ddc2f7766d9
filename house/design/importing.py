"""Paytables from spreadsheets: a pasted range, a CSV file or a workbook of hands and pays."""

import datetime
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from house.errors import InputError, MalformedError, show
from house.game import Game, GameLike, TableKey, load_game
from house.game.amounts import MAX_DENOMINATOR, parse_pay
from house.game.editing import with_paytable
from house.game.lines import HandLine
from house.game.model import TableLike
from house.game.paytable import Paytable
from house.text.reading import decode_text, read_bytes
from house.text.sheets import Cell, Row, read_rows
from house.text.toml import plain_word

MAX_SHEET_BYTES = 2**20
MAX_CELLS = 5_000

_PAYS_WORD = re.compile(r"\b(pays?|paid|payouts?|payoffs?|odds|prizes?|awards?)\b", re.I)
_PAYS_HEADING = re.compile(rf"{_PAYS_WORD.pattern}|\b(to|for) (1|one)\b", re.I)
_FOR_ONE = re.compile(r"(?<![a-z])for[\s_-]*(1|one)\b(?![\s-]*(?!basis)\w)", re.I)
_LOSES = re.compile(r"los(s|e|es|er)|no (pay|win)|[-−]1([.,]0+)?", re.I)
_THE_REST = re.compile(
    r"(all |any )?other (hand|win)s?|.+ or (less|lower|worse)|(less|lower) than .+", re.I
)
_SUMMARY = re.compile(r"((sub|grand )?total|sum|house edge|rtp|return|hit (rate|freq))", re.I)
_TIME = re.compile(r"\d+:0\d|\d+:\d\d:\d\d(\.\d+)?|0\d:\d\d|.*\d:\d\d\s*[ap]\.?m\.?", re.I)
_MONTH = r"(?!to\b|for\b)[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}([ T].*)?|\d\d?[-/. ]+{_MONTH}([-/ ]\d{{2,4}})?"
    rf"|{_MONTH}[-/ ]\d{{1,4}}|\d+[-/]0\d|0\d[-/]\d+|\d+[月월] ?\d+[日일]",
    re.I,
)
_DATE_SERIALS = range(36_526, 55_000)  # how Excel stores the years 2000 to 2050


SheetLike = str | bytes | os.PathLike[str]


@dataclass(frozen=True)
class PaytableImport:
    """A sheet's paytable, and the game that has it in place of the table `key`."""

    game: Game
    key: TableKey
    pays: Paytable


def import_paytable(
    game: GameLike, sheet: SheetLike, *, table: TableLike = None, column: str | None = None
) -> PaytableImport:
    """Put a spreadsheet's paytable into a game: `import_paytable("my.toml", "pays.xlsx").game`.

    `sheet` is the path of a CSV file or a workbook, or such a file's bytes.
    """
    game = load_game(game)
    key = game.find_table(table)
    hole = key in game.tables() and game.tables()[key].hole
    if isinstance(sheet, bytes):
        pays = read_paytable(sheet, hole=hole, column=column)
    else:
        pays = load_paytable(str(sheet), hole=hole, column=column)
    return PaytableImport(with_paytable(game, key, pays), key, pays)


def load_paytable(path: str, *, hole: bool = False, column: str | None = None) -> Paytable:
    return read_paytable(read_bytes(path, MAX_SHEET_BYTES), path, hole=hole, column=column)


def read_paytable(
    data: bytes | str, source: str = "the paste", *, hole: bool = False, column: str | None = None
) -> Paytable:
    """The hands and pays in a sheet, among whatever titles, blank rows and notes it has.

    `hole` ranks the lines as a side bet on the hole cards does. `column` picks one of several
    columns of pays, by its heading or letter.
    """
    if len(data) > MAX_SHEET_BYTES:
        raise InputError(f"{source}: this is larger than the limit of {MAX_SHEET_BYTES:,} bytes")
    if isinstance(data, bytes) and not data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        data = decode_text(data, source)
    rows = read_rows(data, source)
    filled = [cell for row in rows for cell in row.cells if cell != ""]
    if len(filled) > MAX_CELLS:
        raise InputError(f"{source}: this has over {MAX_CELLS:,} cells; keep only the paytable")
    if isinstance(data, str):
        rows = max(rows, _typed_rows(data), key=_priced_hands)
    try:
        sheet = _Sheet.of([row for row in rows if not row.blank])
        marks = "\t;|," if isinstance(data, str) else ""
        delimiter = next((m for m in marks if str(data).count(m) >= len(sheet.hand_rows)), "")
        return sheet.paytable(sheet.pay_column(column), delimiter=delimiter, hole=hole)
    except InputError as error:
        raise MalformedError(f"{source}: {error}") from None


@dataclass(frozen=True)
class _Sheet:
    """`rows` lie below the `heading` row, if there is one. `hands` is the column of hands."""

    heading: Row
    rows: list[Row]
    hands: int
    across: bool
    notes: list[str]
    """Titles and footnotes."""

    @classmethod
    def of(cls, rows: list[Row]) -> "_Sheet":
        found = [(row, n) for row in rows for n, cell in enumerate(row.cells) if _names_hand(cell)]
        if not found:
            raise MalformedError("no hands found; give rows of hand and pay, as in 'flush, 2'")
        hands, down = Counter(n for _, n in found).most_common(1)[0]
        across = max(Counter(row.number for row, _ in found).values()) > max(down, 2)
        notes = [text for row in rows if (text := _only_text(row))]
        if across:
            width = max(len(row.cells) for row in rows)
            hands = rows.index(Counter(row for row, _ in found).most_common(1)[0][0])
            rows = [Row(n + 1, tuple(row.cell(n) for row in rows)) for n in range(width)]
        elif sum(abs(n - hands) > 1 and _is_pay(row.cell(n + 1)) for row, n in found) > 1:
            raise MalformedError("there is more than one table here, side by side; keep one")
        rows = [_join_odds(row) for row in rows]
        priced = (n for n, row in enumerate(rows) if _is_priced(row, hands))
        above = rows[: next(priced, 0)]
        headings = [n for n, row in enumerate(above) if _is_heading(row, hands)]
        if not headings:
            return cls(Row(0, ()), rows, hands, across, notes)
        return cls(rows[headings[-1]], rows[headings[-1] + 1 :], hands, across, notes)

    @cached_property
    def hand_rows(self) -> list[Row]:
        return [row for row in self.rows if _hand(row.cell(self.hands)) is not None]

    def pay_column(self, asked: str | None) -> int:
        from openpyxl.utils import get_column_letter

        filled = {n for row in self.hand_rows for n, cell in enumerate(row.cells) if _is_pay(cell)}
        letters = {n: get_column_letter(n + 1) for n in sorted(filled - {self.hands})}
        titles = {n: str(self.heading.cell(n)) for n in letters}
        listed = ", ".join(show(titles[n]) if titles[n] else letters[n] for n in letters)
        if not letters:
            return self.hands + 1
        if asked is not None:
            for names in (titles, letters):
                for n in letters:
                    if plain_word(names[n]) == plain_word(asked):
                        return n
            raise MalformedError(f"there is no column of pays called {show(asked)}; use {listed}")
        headed = [n for n in letters if _PAYS_HEADING.search(titles[n].replace("_", " "))]
        headed = [n for n in headed if "true" not in titles[n].casefold()]
        choices = headed or [n for n in letters if n > self.hands] or list(letters)
        if len(choices) > 1:
            raise MalformedError(
                f"the pays could be in any of the columns {listed}; keep one, or name it. "
                'In a CSV file, a pay with a comma needs quotes: "1,000"'
            )
        return choices[0]

    def paytable(self, column: int, *, delimiter: str, hole: bool) -> Paytable:
        rows = [row for row in self.rows if self._is_line(row, column)]
        typed = [row.cell(column) for row in rows]
        read = _pay_reader(typed, delimiter == ";", self._pays_for_one(column))
        pays: dict[HandLine, Fraction | None] = {}
        places: dict[HandLine, str] = {}
        for row, pay in zip(rows, typed, strict=True):
            place = f"{'column' if self.across else 'row'} {row.number}"
            try:
                line = HandLine.parse(_label(row.cell(self.hands)))
                if line in places:
                    raise MalformedError(
                        f"{places[line]} already pays {line}; keep one table, with a row to a hand"
                    )
                if delimiter == ",":
                    self._require_whole(row, column)
                places[line] = place = f"{place} ({line})"
                pays[line] = None if _LOSES.fullmatch(str(pay)) else read(pay)
            except InputError as error:
                raise MalformedError(f"{place}: {error}") from None
        table = Paytable.parse({k: pay for k, pay in pays.items() if pay is not None}, hole=hole)
        for line, place in places.items():
            if pays[line] is None and table.paying(line):
                raise MalformedError(f"{place}: this loses, but a worse hand is paid; give a pay")
        return table

    def _is_line(self, row: Row, column: int) -> bool:
        """Whether a row must be read. A misspelt hand beside a pay must, so that it is reported."""
        label, pay = row.cell(self.hands), row.cell(column)
        if (line := _hand(label)) is not None:
            others = (other for other in self.hand_rows if other.number > row.number)
            is_title = pay == "" and any(_hand(o.cell(self.hands)) == line for o in others)
            return not is_title
        among_hands = self.hand_rows[0].number < row.number < self.hand_rows[-1].number
        if _LOSES.fullmatch(str(pay)) or _SUMMARY.match(str(label)):
            return False
        return _is_pay(pay) or (among_hands and pay != "" and not _PAYS_HEADING.search(str(pay)))

    def _pays_for_one(self, column: int) -> bool:
        heading = str(self.heading.cell(column))
        notes = [] if re.search(r"\bto (1|one)\b", heading, re.I) else self.notes
        return any(map(_FOR_ONE.search, [heading, *filter(_PAYS_WORD.search, notes)]))

    def _require_whole(self, row: Row, column: int) -> None:
        """Among commas, an unquoted 1,000 or 1,5 spills into a cell that other rows lack."""
        spilt = str(row.cell(column + 1))
        lacking = any(other.cell(column + 1) == "" for other in self.hand_rows)
        odd = lacking or len(row.cells) > len(self.heading.cells) > 0
        if re.match(r"\d" if odd else r"0\d", spilt):
            raise MalformedError(
                f"{show(spilt)} follows the pay, and may be part of it; "
                'a pay with a comma needs quotes, as in "1,000"'
            )


def _only_text(row: Row) -> str:
    filled = [cell for cell in row.cells if cell != ""]
    return str(filled[0]) if len(filled) == 1 else ""


def _label(cell: Cell) -> str:
    """A hand without its footnote mark. "Straight or less" is the line that catches all."""
    label = str(cell).rstrip("*†‡ ")
    return "high card" if _THE_REST.fullmatch(label) else label


@lru_cache(maxsize=4096, typed=True)
def _hand(cell: Cell) -> HandLine | None:
    with suppress(InputError):
        return HandLine.parse(_label(cell)) if 0 < len(str(cell)) < 60 else None
    return None


def _names_hand(cell: Cell) -> bool:
    """Beyond doubt: 44 is a pair of fours only in the column of hands."""
    return isinstance(cell, str) and not cell.isdigit() and _hand(cell) is not None


def _is_pay(cell: Cell) -> bool:
    """Whether a cell was meant as a pay, even if it cannot be read as one."""
    if not isinstance(cell, str) or _LOSES.fullmatch(cell) or _TIME.fullmatch(cell):
        return True
    with suppress(InputError):
        return parse_pay(cell) >= 0
    return bool(re.match(r"[^\w(]*\d", cell) or re.fullmatch(rf"{_MONTH}-\d\d", cell)) and (
        "%" not in cell
    )


def _is_priced(row: Row, hands: int) -> bool:
    return _hand(row.cell(hands)) is not None and any(
        _is_pay(cell) for n, cell in enumerate(row.cells) if n != hands
    )


def _priced_hands(rows: Sequence[Row]) -> int:
    return sum(any(map(_names_hand, row.cells)) and any(map(_is_pay, row.cells)) for row in rows)


def _is_heading(row: Row, hands: int) -> bool:
    beside = [cell for n, cell in enumerate(row.cells) if n != hands and cell != ""]
    says_hand = re.search(r"\bhands?\b", str(row.cell(hands)), re.I)
    return (
        bool(beside)
        and _hand(row.cell(hands)) is None
        and (bool(says_hand) or not any(map(_is_pay, beside)))
    )


def _join_odds(row: Row) -> Row:
    """Odds laid out as three cells, 3 | to | 2, go into the first of them."""
    cells = list(row.cells)
    for n in range(1, len(cells) - 1):
        if str(cells[n]).casefold() in ("to", "for", ":"):
            cells[n - 1 : n + 2] = [" ".join(map(str, cells[n - 1 : n + 2])), "", ""]
    while cells and cells[-1] == "":
        cells.pop()
    return Row(row.number, tuple(cells))


def _typed_rows(text: str) -> list[Row]:
    """Lines with no delimiter, as copied from a document: "Full house ..... 3 to 1"."""
    rows = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines()[:MAX_CELLS], 1):
        line = line.strip()
        gaps = re.finditer(r"[\s.…:=]+", line[:200]) if not re.search("[\t;|]", line) else ()
        cuts = [(line[: gap.start()], line[gap.end() :]) for gap in gaps]
        cuts = [cut for cut in cuts if _is_pay(cut[1])]
        cut = next((cut for cut in cuts if _hand(cut[0]) is not None), cuts[0] if cuts else (line,))
        rows.append(Row(number, cut if line else ()))
    return rows


def _pay_reader(
    column: Sequence[Cell], semicolons: bool, for_one: bool
) -> Callable[[Cell], Fraction]:
    """Reads one pay, with commas and points taken as the rest of its column uses them."""
    texts = [cell for cell in column if isinstance(cell, str)]
    commas = semicolons or any(re.search(r"\d,(\d\d?|\d{4,})\b", text) for text in texts)
    three_places = all(re.search(r"\.\d{3}", text) for text in texts)

    def read(cell: Cell) -> Fraction:
        if cell == "":
            raise MalformedError("there is no pay; give one, or remove the row")
        _refuse_time_or_date(cell)
        typed: Any = cell
        if isinstance(cell, float) and 0 <= cell < 1e9:  # a formula such as =4/3
            near = Fraction(cell).limit_denominator(MAX_DENOMINATOR)
            typed = near if abs(near - Fraction(cell)) < 1e-12 else cell
        elif isinstance(cell, str):
            typed = re.sub(r"(?<=\d)\s*[-–]\s*(?=\d)", " to ", cell.strip("'*"))
        pay = parse_pay(typed, decimal_comma=commas or (False if three_places else None))
        if for_one and (not isinstance(typed, str) or not re.search("[a-z:/]", typed, re.I)):
            return parse_pay(pay - 1) if pay >= 1 else parse_pay(f"{typed} for 1")
        return pay

    return read


def _refuse_time_or_date(cell: Cell) -> None:
    text = str(cell)
    if isinstance(cell, datetime.time | datetime.timedelta) or _TIME.fullmatch(text):
        became = "a time"
    elif isinstance(cell, datetime.date) or _DATE.fullmatch(text):
        became = "a date"
    elif _is_share_of_day(text):
        became = "a time, shown as a share of a day"
    elif text.isdecimal() and len(text) == 5 and int(text) in _DATE_SERIALS and int(text) % 100:
        became = "a date, shown as its day number"
    else:
        return
    raise MalformedError(
        f"{show(text)} looks like odds that the spreadsheet has turned into {became}; "
        'type them again with "to", as in 3 to 2, or format the cell as text first'
    )


def _is_share_of_day(text: str) -> bool:
    """3:2 is stored as 0.12638..., which no paytable has."""
    found = re.fullmatch(r"\d{1,6}[.,](\d{3,20})", text)
    if not found or len(found[1].rstrip("0")) < 3:
        return False
    days = Fraction(text.replace(",", "."))
    nearest = Fraction(round(days * 1440), 1440)
    shown = Fraction(1, 2 * 10 ** min(len(found[1]), 9))
    return (
        nearest.denominator > 40
        and abs(days - nearest) <= shown
        and (days < 1 or len(found[1]) > 3)
    )
