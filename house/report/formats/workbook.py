"""The report as a workbook, in which a number that has a formula is live.

Each formula is stored with its value, for viewers that do not calculate.
"""

import io
import re
from collections.abc import Callable, Sequence
from functools import cache
from textwrap import TextWrapper
from typing import Any, NamedTuple

import xlsxwriter
from rich.cells import cell_len
from xlsxwriter.utility import xl_range

from house.present.blocks import INPUT, Cell, Document, Listing, Number, Table, plain_blocks
from house.present.drawing import GREEN, SOFT

_LEAST_WIDTHS = (32, 20, 23, 23, 16, 16, 16, 16, 16, 16, 16, 16)
_PROSE_COLUMNS = 5
_HEADING = {"bold": True, "font_color": "white", "bg_color": GREEN}
_INPUT = {"font_color": "#0033cc", "bg_color": "#fffbe6"}
_HOW = (
    "Change a blue number: a pay on the Rules sheet, or a meter on the Side bets sheet. The return "
    "tables, their figures and the win per hour follow. The main game keeps its strategy, so its "
    "edge is then an upper bound. The hold follows too, with the mean rounds as they were. "
    "Sentences, examples, limits and bands stay as written."
)
_LINE_HEIGHT, _ROW_LINES = 15, 26  # Excel allows a row 409 points
_TOTAL = {"bold": True, "top": 1}


class _Placed(NamedTuple):
    sheet: Any
    row: int
    column: int
    number: Number
    style: dict[str, object]
    as_text: bool


def write_workbook(report: Document) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        author = report.record.get("Author", "")
        book.set_properties({"title": report.title, "author": author, "comments": report.version})
        numbers: list[_Placed] = []
        style = cache(lambda **properties: book.add_format(properties))
        for section in report.sections:
            sheet = _Sheet(book.add_worksheet(section.title), style, numbers)
            if section is report.sections[0]:
                sheet.identify(report)
            for block in plain_blocks(section.blocks):
                sheet.add(block)
        _write_numbers(numbers, style)
    return output.getvalue()


def _write_numbers(numbers: Sequence[_Placed], style_of: Callable[..., Any]) -> None:
    """Once all have their places, so that each name in a formula can become an address."""
    homes = {one.number.name: one for one in reversed(numbers) if one.number.name}
    ranges: dict[str, list[_Placed]] = {}
    for name, one in homes.items():
        ranges.setdefault(name.rpartition("/")[0] + "]", []).append(one)

    def address(name: str, sheet: Any) -> str:
        fellows = [homes[name]] if name in homes else ranges[name]  # the lowest on the sheet first
        first, last = fellows[-1], fellows[0]
        cells: str = xl_range(first.row, first.column, last.row, last.column)
        return cells if first.sheet is sheet else f"'{first.sheet.name}'!{cells}"

    for one in numbers:
        sheet, row, column, number, looks, as_text = one
        formula = number.formula if homes.get(number.name, one) is one else number.name
        is_input = number.name.startswith(f"[{INPUT}/") and not formula
        style = style_of(num_format=_pattern(number), **looks | (_INPUT if is_input else {}))
        if as_text:
            sheet.write_string(row, column, str(number.value), style)
        elif formula:
            parts = re.split(r"(\[.*?\])", formula)
            parts[1::2] = [address(name, sheet) for name in parts[1::2]]
            sheet.write_formula(row, column, "=" + "".join(parts), style, float(number.value))
        else:
            sheet.write_number(row, column, float(number.value), style)


class _Sheet:
    """Writes blocks down one worksheet, and adds its numbers to those waiting to be written."""

    def __init__(self, sheet: Any, style: Callable[..., Any], numbers: list[_Placed]) -> None:
        self._sheet, self._style = sheet, style
        self._numbers, self._row, self._widths = numbers, 2, dict(enumerate(_LEAST_WIDTHS))
        self._long = set[int]()
        self._sheet.hide_gridlines(2)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:Z100000"})
        sheet.write_string(0, 0, sheet.name, style(bold=True, font_size=16, font_color=GREEN))

    def identify(self, report: Document) -> None:
        for label, text in [*report.identity, ("How to use", _HOW)]:
            self._put(0, label, bold=True, valign="top")
            self._prose(text, first_column=1)
        self._row += 1

    def add(self, block: str | Table | Listing) -> None:
        if isinstance(block, str):
            self._prose(block)
        elif isinstance(block, Listing):
            for line in block.lines:
                self._line([line], font_name="Courier New")
        else:
            self._table(block)
        for column, width in self._widths.items():
            self._sheet.set_column(column, column, width)
        self._row += 1

    def _table(self, table: Table) -> None:
        cells = (one for row in table.rows for one in enumerate(row))
        self._long = {column for column, cell in cells if _too_long(cell)}
        if table.title:
            self._line([table.title], bold=True, font_size=12, font_color=GREEN)
        if table.headings and table.rows:
            self._line(table.headings, table.text_columns, **_HEADING)
        for row in table.rows:
            if len(row) == 1:
                self._prose(str(row[0]))
            elif not table.headings:
                for remark in row[2:]:
                    self._put(2, remark, font_color=SOFT, indent=1)
                self._line(row[:2])
            else:
                is_total = table.total and row is table.rows[-1]
                self._line(row, table.text_columns, **(_TOTAL if is_total else {}))

    def _line(self, cells: Sequence[Cell], left: Sequence[int] = (0,), **style: object) -> None:
        for column, cell in enumerate(cells):
            self._put(column, cell, align="left" if column in left else "right", **style)
            if len(cells) > 1:
                wanted = min(len(str(cell)) + 3, 60)
                self._widths[column] = max(self._widths.get(column, 0), wanted)
        self._row += 1

    def _prose(self, text: str, first_column: int = 0) -> None:
        style = self._style(text_wrap=True, valign="top")
        width = sum(_LEAST_WIDTHS[first_column:_PROSE_COLUMNS])
        lines = _lines(text, width)
        for start in range(0, len(lines), _ROW_LINES):
            some, row = lines[start : start + _ROW_LINES], self._row
            self._sheet.merge_range(row, first_column, row, _PROSE_COLUMNS - 1, "", style)
            self._sheet.write_string(row, first_column, "".join(some).removesuffix("\n"), style)
            self._sheet.set_row(row, _LINE_HEIGHT * len(some) + 2)
            self._row += 1

    def _put(self, column: int, cell: Cell, **style: object) -> None:
        """Text is always written as text, so a name that starts with = is never a formula."""
        if isinstance(cell, str):
            self._sheet.write_string(self._row, column, cell, self._style(**style))
        else:
            as_text = column in self._long and type(cell.value) is int
            self._numbers.append(_Placed(self._sheet, self._row, column, cell, style, as_text))


def _lines(text: str, width: int) -> list[str]:
    """About as a cell will wrap it. Joined again, they are the text."""
    if cell_len(text) > len(text):  # Chinese and Japanese letters are twice as wide
        width //= 2
    wrapper = TextWrapper(width, expand_tabs=False, replace_whitespace=False, drop_whitespace=False)
    return [line for part in text.splitlines(keepends=True) for line in wrapper.wrap(part)]


def _too_long(cell: Cell) -> bool:
    """A spreadsheet keeps 15 digits, so a column with a larger count is stored as text."""
    return isinstance(cell, Number) and cell.value >= 10**15


def _pattern(number: Number) -> str:
    """Units may hold users' text, which is kept between quotes."""
    units = number.before, number.after.replace('"', "")
    before, after = (f'"{unit}"' if unit else "" for unit in units)
    places = "." + "0" * number.places if number.places else ""
    digits = "General" if number.places is None else f"#,##0{places}"
    if number.percent:
        digits += "%"
    shown = before + digits + after
    return f"+{shown};-{shown};{shown}" if number.signed and number.places is not None else shown
