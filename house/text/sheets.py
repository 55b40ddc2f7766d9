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
from typing import Any

from house.errors import InputError, MalformedError
from house.text.cell_formats import shown_value
from house.text.reading import decode_text

MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_UNPACKED_BYTES = 16 * 2**20
MAX_SPANNED_CELLS = 200_000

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
    struck: frozenset[int] = frozenset()
    """The columns whose text is struck through, wholly or in part."""
    formulas: frozenset[int] = field(default=frozenset(), compare=False)
    """The columns that hold a formula."""
    typed: str = field(default="", compare=False)
    """In a text, the row as it was before it was cut into cells."""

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
    merged: tuple[tuple[range, range], ...] = ()
    """The row numbers and the columns of each merged cell. Only its first has the value."""
    delimiter: str = ""
    """What a text was cut at."""
    comments: tuple[tuple[int, int, str], ...] = ()
    """The row number, the column and the text of each comment on a cell."""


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
    return [_text_sheet(data, source, delimiter)]


def pick_sheet(sheets: Sequence[Worksheet], name: str) -> Worksheet:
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


def _text_sheet(text: str, source: str, delimiter: str | None) -> Worksheet:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).removesuffix("\x1a")
    if stated := re.match(r'"?sep=(.)"? *(?:\n|$)', text, re.IGNORECASE):
        delimiter, text = stated[1], text[stated.end() :]
    delimiter = delimiter or max(DELIMITERS, key=lambda mark: _agreement(text, mark))
    rows = _numbered(_text_rows(text, source, delimiter), source)
    return Worksheet("", rows, delimiter=delimiter)


def _text_rows(text: str, source: str, delimiter: str) -> Iterator[Row]:
    """A quoted cell may run over several lines, but must end where a cell can."""
    mark = re.escape(delimiter)
    cell = rf' *+(?:"(?:[^"]|"")*+" *|(?!")[^{mark}\n]*+)'
    closed = re.compile(rf"{cell}(?:{mark}{cell})*+\n")
    # One line more, for an open quote in the last row to run into.
    lines = [f"{line}\n" for line in f"{text}\n".split("\n")]
    reader, start, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0, 1
    with suppress(csv.Error):
        for record in reader:
            typed = lines[start : reader.line_num]
            if len(typed) > 1 and not closed.fullmatch("".join(typed)):
                break
            yield Row(number, _cells(record), typed="".join(typed).strip())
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
        _require_small(data, source)
        with warnings.catch_warnings(action="ignore"):
            # One loading gives the saved values; the other, the formulas and the layout.
            values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = [_sheet(sheet, values[sheet.title], source) for sheet in visible]
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise MalformedError(
            f"{source}: this is not a readable .xlsx workbook; save it as .xlsx or CSV"
        ) from None
    return [sheet for sheet in sheets if sheet.rows]


def _require_small(data: bytes, source: str) -> None:
    """Loading makes an object of every cell that a merge or a link spans, even an empty one."""
    from openpyxl.worksheet.cell_range import CellRange

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{source}: this workbook is too large; keep one sheet of it")
        xml = b"".join(map(archive.read, archive.namelist()))
    spans = re.findall(rb"(?:mergeCell|hyperlink)\s[^<>]*?\bref=.([A-Z\d:$]+)", xml)
    sizes = (CellRange(span.decode()).size for span in spans)
    if sum(size["rows"] * size["columns"] for size in sizes) > MAX_SPANNED_CELLS:
        raise InputError(f"{source}: over {MAX_SPANNED_CELLS:,} cells are merged; unmerge them")


def _sheet(sheet: Any, values: Any, source: str) -> Worksheet:
    values.reset_dimensions()  # which some programs save wrongly
    rows = (_row(sheet, n, saved) for n, saved in enumerate(values.iter_rows(), 1) if saved)
    hidden = frozenset(
        column
        for group in sheet.column_dimensions.values()
        if group.hidden
        for column in range(group.min - 1, min(group.max, MAX_COLUMNS))
    )
    merged = tuple(
        (range(span.min_row, span.max_row + 1), range(span.min_col - 1, span.max_col))
        for span in sheet.merged_cells.ranges
    )
    comments = tuple(
        (cell.row, cell.column - 1, _comment_text(cell.comment))
        for cell in sheet._cells.values()  # iter_rows would make every empty cell between them
        if cell.comment
    )
    return Worksheet(sheet.title, _numbered(rows, source), hidden, merged, comments=comments)


def _comment_text(comment: Any) -> str:
    """Without what Excel puts before it: the author's name, or a notice about threads."""
    lead = rf"(?s)\A(?:{re.escape(comment.author or '')}:\s|\[Threaded comment\].*?\nComment:)"
    return " ".join(re.sub(lead, "", comment.text or "").split())


def _row(sheet: Any, number: int, saved: Sequence[Any]) -> Row:
    values, struck, formulas = [cell.value for cell in saved], set(), set()
    for column, cell in enumerate(saved):
        if cell.font is None:  # the file has no such cell
            continue
        written = sheet.cell(number, column + 1)
        if written.data_type == "f":
            formulas.add(column)
            if cell.value is None and cell.data_type != "str":
                values[column] = getattr(written.value, "text", written.value)
        parts = written.value if isinstance(written.value, list) else []
        fonts = [cell.font, *(part.font for part in parts if not isinstance(part, str))]
        if _tidy(cell.value) != "" and any(font.strike for font in fonts):
            struck.add(column)
    cells = _cells(values)
    shown = tuple(
        "" if value == "" else shown_value(value, cell.number_format).strip()
        for value, cell in zip(cells, saved, strict=False)
    )
    hidden = bool(sheet.row_dimensions[number].hidden)
    return Row(number, cells, shown, hidden, frozenset(struck), frozenset(formulas))


def _cells(values: Sequence[object]) -> tuple[Cell, ...]:
    cells = [_tidy(value) for value in values]
    while cells and cells[-1] == "":
        cells.pop()
    return tuple(cells)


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
