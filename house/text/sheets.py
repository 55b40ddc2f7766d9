"""Rows of cells from what spreadsheets paste and save, and CSV that is safe to open in one."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from house.errors import InputError, MalformedError
from house.text.reading import decode_text

MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_UNPACKED_BYTES = 32 * 2**20

# Text gives only `str`; a workbook keeps its types. An empty cell is always "".
Cell = str | int | float | bool | datetime.date | datetime.time | datetime.timedelta

_DELIMITERS = "\t;,|"  # a tie goes to the one least likely to stand inside a cell
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Row:
    """`number` is the row's number in the spreadsheet. Empty cells at its end are left off."""

    number: int
    cells: tuple[Cell, ...]

    @property
    def blank(self) -> bool:
        return not self.cells

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(data: bytes | str, source: str, *, delimiter: str | None = None) -> list[Row]:
    """Every row of pasted text, a CSV file or a workbook's first visible sheet that has any."""
    if isinstance(data, bytes):
        if data.startswith(_OLD_EXCEL):
            raise MalformedError(
                f"{source}: this workbook is an old .xls or has a password; save it as .xlsx or CSV"
            )
        if data.startswith(b"PK\x03\x04"):
            return _workbook_rows(data, source)
        data = decode_text(data, source)
    return _text_rows(data, source, delimiter)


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
    try:
        records = _split(text, delimiter or max(_DELIMITERS, key=lambda d: _agreement(text, d)))
    except (csv.Error, ValueError):
        raise MalformedError(
            f"{source}: this cannot be read as CSV; look for a quote that is never closed"
        ) from None
    return _numbered(records, source)


def _split(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))


def _agreement(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    widths = Counter(len(row) for row in _split(text[:50_000], delimiter) if len(row) > 1)
    return max(widths.values(), default=0)


def _workbook_rows(data: bytes, source: str) -> list[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{source}: this workbook is too large; keep one sheet of it")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # which some programs save wrongly
                    if rows := _numbered(sheet.iter_rows(values_only=True), source):
                        return rows
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise MalformedError(
            f"{source}: this is not a readable .xlsx workbook; save it as .xlsx or CSV"
        ) from None
    return []


def _numbered(records: Iterable[Iterable[object]], source: str) -> list[Row]:
    rows: list[Row] = []
    for number, record in enumerate(records, start=1):
        cells = [_tidy(value) for value in record]
        while cells and cells[-1] == "":
            cells.pop()
        if not cells:
            continue
        if number > MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise InputError(
                f"{source}: row {number:,} is past the limit of {MAX_ROWS:,} rows"
                f" and {MAX_COLUMNS} columns"
            )
        rows.extend(Row(blank, ()) for blank in range(len(rows) + 1, number))
        rows.append(Row(number, tuple(cells)))
    return rows


def _tidy(value: object) -> Cell:
    if isinstance(value, int | float | datetime.date | datetime.time | datetime.timedelta):
        return value
    return "" if value is None else str(value).strip()
