"""Rows of cells from what spreadsheets paste and save, and CSV that is safe to open in one."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from house.errors import InputError, MalformedError
from house.text.cell_formats import shown_value
from house.text.reading import decode_text

MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_UNPACKED_BYTES = 32 * 2**20

# Text gives only `str`; a workbook keeps its types. An empty cell is always "".
Cell = str | int | float | bool | datetime.date | datetime.time | datetime.timedelta

DELIMITERS = "\t;,|"  # a tie goes to the one least likely to stand inside a cell
_OLD_EXCEL, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


@dataclass(frozen=True)
class Row:
    """`number` is the row's number in the spreadsheet. Empty cells at its end are left off."""

    number: int
    cells: tuple[Cell, ...]
    shown: tuple[str, ...] = field(default=(), compare=False)
    """The cells as the spreadsheet shows them."""
    hidden: bool = False

    def __post_init__(self) -> None:
        if not self.shown:
            object.__setattr__(self, "shown", tuple(map(str, self.cells)))

    @property
    def blank(self) -> bool:
        return not self.cells

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, column: int) -> str:
        return self.shown[column] if column < len(self.shown) else ""


@dataclass(frozen=True)
class Worksheet:
    """One sheet of a workbook, or all of a text, whose sheet has no name."""

    name: str
    rows: list[Row]
    hidden_columns: frozenset[int] = frozenset()


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_OLD_EXCEL, _ZIP))


def read_sheets(data: bytes | str, source: str, *, delimiter: str | None = None) -> list[Worksheet]:
    """Pasted text or a CSV file as one sheet, or each visible sheet of a workbook that has rows.

    A formula that was saved without its value is given as its text.
    """
    if isinstance(data, bytes):
        if data.startswith(_OLD_EXCEL):
            raise MalformedError(
                f"{source}: this workbook is an old .xls or has a password; save it as .xlsx or CSV"
            )
        if data.startswith(_ZIP):
            return _workbook(data, source)
        data = decode_text(data, source)
    return [Worksheet("", _text_rows(data, source, delimiter))]


def read_rows(data: bytes | str, source: str, *, delimiter: str | None = None) -> list[Row]:
    """The rows of the first of `read_sheets`."""
    return next((sheet.rows for sheet in read_sheets(data, source, delimiter=delimiter)), [])


def pick_sheet(sheets: Sequence[Named], name: str) -> Named:
    """The sheet of this name, in any letter case."""
    for sheet in sheets:
        if sheet.name.strip().casefold() == name.strip().casefold():
            return sheet
    names = ", ".join(repr(sheet.name) for sheet in sheets if sheet.name)
    mend = f"use one of: {names}" if names else "only a workbook has sheets"
    raise InputError(f"there is no sheet called {name[:40]!r}; {mend}")


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Pass numbers as numbers: text never is a formula."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(text: str) -> str:
    start = unicodedata.normalize("NFKC", text).lstrip(" \ufeff\u200b")
    return "'" + text if start.startswith(("=", "+", "-", "@", "\t", "\r", "\n")) else text


def _text_rows(text: str, source: str, delimiter: str | None) -> list[Row]:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).removesuffix("\x1a")
    if stated := re.match(r'"?sep=(.)"? *(?:\n|$)', text, re.IGNORECASE):
        delimiter, text = stated[1], text[stated.end() :]
    delimiter = delimiter or max(DELIMITERS, key=lambda mark: _agreement(text, mark))
    records = enumerate(_records(text, source, delimiter), 1)
    return _numbered((_row(number, record) for number, record in records), source)


def _records(text: str, source: str, delimiter: str) -> Iterator[list[str]]:
    """A quoted cell may run over several lines, but must end where a cell can."""
    mark = re.escape(delimiter)
    cell = rf' *+(?:"(?:[^"]|"")*+" *|(?!")[^{mark}\n]*+)'
    closed = re.compile(rf"{cell}(?:{mark}{cell})*+\n")
    lines = [
        f"{line}\n" for line in f"{text}\n".split("\n")
    ]  # one more, for a last row to run into
    reader, start, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0, 1
    with suppress(csv.Error):
        for record in reader:
            typed = lines[start : reader.line_num]
            if len(typed) > 1 and not closed.fullmatch("".join(typed)):
                break
            yield record
            start, number = reader.line_num, number + 1
        else:
            return
    fault = "a quote that is never closed" if '"' in lines[start] else "a cell that is far too long"
    raise MalformedError(f"{source}: row {number:,} has {fault}; mend it")


def _agreement(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    rows = csv.reader(io.StringIO(text[:50_000]), delimiter=delimiter, skipinitialspace=True)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _workbook(data: bytes, source: str) -> list[Worksheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{source}: this workbook is too large; keep one sheet of it")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [
                _sheet(one, source) for one in book.worksheets if one.sheet_state == "visible"
            ]
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise MalformedError(
            f"{source}: this is not a readable .xlsx workbook; save it as .xlsx or CSV"
        ) from None
    return [sheet for sheet in sheets if sheet.rows]


def _sheet(sheet: Any, source: str) -> Worksheet:
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.xml.functions import iterparse

    # Read-only openpyxl, whose work a file's size bounds, tells nothing of these three.
    hidden_rows, hidden_columns, unworked = set[int](), set[int](), dict[tuple[int, int], str]()
    with sheet._get_source() as xml:
        for _, part in iterparse(xml):
            tag, hidden = part.tag.rpartition("}")[2], part.get("hidden") in ("1", "true")
            if tag == "col" and hidden:
                hidden_columns.update(
                    range(MAX_COLUMNS)[int(part.get("min")) - 1 : int(part.get("max"))]
                )
            elif tag == "c" and part.find("{*}f") is not None:
                if not part.findtext("{*}v") and part.get("t") != "str":
                    unworked[coordinate_to_tuple(part.get("r"))] = f"={part.findtext('{*}f')}"
            elif tag == "row":
                hidden_rows.update([int(part.get("r"))] if hidden else [])
                part.clear()

    def row(number: int, cells: Sequence[Any]) -> Row:
        values = [unworked.get((number, n), cell.value) for n, cell in enumerate(cells, 1)]
        return _row(number, values, [cell.number_format for cell in cells], number in hidden_rows)

    sheet.reset_dimensions()  # which some programs save wrongly
    rows = (row(number, cells) for number, cells in enumerate(sheet.iter_rows(), 1) if cells)
    return Worksheet(sheet.title, _numbered(rows, source), frozenset(hidden_columns))


def _row(
    number: int, values: Sequence[object], formats: Sequence[str] = (), hidden: bool = False
) -> Row:
    cells = [_tidy(value) for value in values]
    while cells and cells[-1] == "":
        cells.pop()
    shown = (
        "" if cell == "" else shown_value(cell, form).strip()
        for cell, form in zip(cells, formats, strict=False)
    )
    return Row(number, tuple(cells), tuple(shown), hidden)


def _numbered(found: Iterable[Row], source: str) -> list[Row]:
    """From row 1 to the last that has anything."""
    rows: list[Row] = []
    for row in found:
        if row.blank:
            continue
        if row.number > MAX_ROWS or len(row.cells) > MAX_COLUMNS:
            raise InputError(
                f"{source}: row {row.number:,} is past the limit of {MAX_ROWS:,} rows"
                f" and {MAX_COLUMNS} columns"
            )
        rows.extend(Row(blank, ()) for blank in range(len(rows) + 1, row.number))
        rows.append(row)
    return rows


def _tidy(value: object) -> Cell:
    if isinstance(value, int | float | datetime.date | datetime.time | datetime.timedelta):
        return value
    return "" if value is None else str(value).strip()
