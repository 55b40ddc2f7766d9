"""The report as a workbook, whose probabilities, returns and figures are formulas over the counts.

Each formula is stored with its value, for viewers that do not calculate.
"""

import io
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from house.report.blocks import (
    Cell,
    Document,
    Figures,
    Listing,
    Number,
    Plain,
    TextTable,
    WagerTable,
    plain_blocks,
)
from house.report.wagers import true_odds

_EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits, so larger counts are stored as text
_LEAST_WIDTHS = (32, 20, 23, 23, 16, 16, 16, 16, 16, 16, 16, 16)
_PROSE_COLUMNS = 5
_INK = "#14382c"
_HEADING = {"bold": True, "font_color": "white", "bg_color": _INK}
_TOTAL = {"bold": True, "top": 1}

_Formulas = dict[tuple[WagerTable, str], tuple[str, float]]
"""A formula and its value, by return table and the figure's label."""


def write_workbook(report: Document) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"title": f"{report.name}: math report", "comments": report.version})
        sheets = [_Sheet(book, section.title) for section in report.sections]
        sheets[0].identify(report)
        for sheet, section in zip(sheets, report.sections, strict=True):
            for block in plain_blocks(section.blocks):
                sheet.add(block)
        formulas = {source: one for sheet in sheets for source, one in sheet.formulas.items()}
        for sheet in sheets:
            sheet.finish(formulas)
    return output.getvalue()


class _Sheet:
    """Writes blocks down one worksheet."""

    def __init__(self, book: Any, title: str) -> None:
        self.formulas: _Formulas = {}
        self._sourced: list[tuple[int, int, Number, Any]] = []
        self._book, self._row, self._widths = book, 2, list(_LEAST_WIDTHS)
        self._sheet = book.add_worksheet(title)
        self._sheet.hide_gridlines(2)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:Z100000"})
        self._sheet.write_string(0, 0, title, self._style(bold=True, font_size=16, font_color=_INK))

    def finish(self, formulas: _Formulas) -> None:
        """Size the columns, and link figures to their tables, now that all have their places."""
        for column, width in enumerate(self._widths):
            self._sheet.set_column(column, column, width)
        for row, column, number, style in self._sourced:
            if number.source in formulas:
                formula, value = formulas[number.source]
                self._sheet.write_formula(row, column, f"={formula}", style, value)

    def identify(self, report: Document) -> None:
        for label, text in report.identity:
            self._put(0, label, bold=True, valign="top")
            self._prose(text, first_column=1)
        self._row += 1

    def add(self, block: Plain) -> None:
        if not isinstance(block, str) and block.title:
            self._put(0, block.title, bold=True, font_size=12, font_color=_INK)
            self._row += 1
        match block:
            case str():
                self._prose(block)
            case Listing():
                for line in block.lines:
                    self._line([line], font_name="Courier New")
            case TextTable():
                self._table(block)
            case Figures():
                self._figures(block)
            case WagerTable():
                self._wager(block)
        self._row += 1

    def _table(self, table: TextTable) -> None:
        if table.headings:
            self._line(table.headings, table.text_columns, **_HEADING)
        for row in table.rows:
            if len(row) == 1:
                self._prose(str(row[0]))
            else:
                is_total = table.total and row is table.rows[-1]
                self._line(row, table.text_columns, **(_TOTAL if is_total else {}))

    def _figures(self, figures: Figures) -> None:
        for label, shown, note in figures.rows:
            number = Number.read(shown)
            if figures.of and isinstance(number, Number):
                number = number.of(figures.of, label)
            self._put(0, label)
            self._put(1, number, align="right")
            self._put(2, note, font_color="#666666", indent=1)
            self._row += 1

    def _wager(self, wager: WagerTable) -> None:
        table, first = wager.table, len(wager.headings)
        headings = ("Deals", "Stake", "Net", "Probability", "True odds, to 1", "Return")
        if wager.note:
            self._prose(wager.note)
        self._line([*wager.headings, *headings], range(first), **_HEADING)
        top, end = self._row + 1, self._row + len(table.outcomes)
        letters = [xl_col_to_name(first + n) for n in range(len(headings))]
        count, _, net, chance, _, _ = letters
        counts, stakes, nets, chances, _, returns = (
            f"'{self._sheet.name}'!${letter}${top}:${letter}${end}" for letter in letters
        )
        as_text = table.deals >= _EXACT_BELOW
        total = f"${count}${end + 1 + as_text}"
        for words, stake, row in zip(wager.words, wager.stakes, table.outcomes, strict=True):
            at = self._row + 1
            self._put(first, str(row.count) if as_text else Number(row.count), align="right")
            for column, amount in enumerate((stake, row.net), first + 1):
                self._sheet.write_number(self._row, column, float(amount))
            share = f"VALUE({count}{at})/{total}"
            self._formula(first + 3, share, row.probability, "0.0000000000")
            self._formula(first + 4, f"1/{chance}{at}-1", true_odds(row.probability), "#,##0.00")
            self._formula(first + 5, f"{net}{at}*{chance}{at}", row.share, "0.0000000000")
            self._line(words, range(first))
        counted = f"SUMPRODUCT(VALUE({counts}))"
        self._formula(first + 3, f"SUM({chances})", 1, "0.0000000000", **_TOTAL)
        self._formula(first + 5, f"SUM({returns})", table.expected_return, "0.0000000000", **_TOTAL)
        if as_text:
            self._put(first, str(table.deals), align="right", **_TOTAL)
            self._line(["Total"], bold=True)
            self._formula(first, counted, table.deals, "0.00000000000000E+00", font_color="#666666")
            self._line(["Sum of the deals, to 15 digits"], font_color="#666666")
        else:
            self._formula(first, counted, table.deals, "#,##0", **_TOTAL)
            self._line(["Total"], bold=True)

        rows = list(zip(wager.stakes, table.outcomes, strict=True))
        edge, staked = f"(-SUM({returns}))", f"SUMPRODUCT({stakes},{chances})"
        average = float(sum(stake * row.probability for stake, row in rows))
        risk = table.house_edge / average if average else 0.0
        folds = sum(row.probability for _, row in rows if row.result == "fold")
        results = f"'{self._sheet.name}'!$B${top}:$B${end}"
        spread = f"SQRT(SUMPRODUCT({nets},{nets},{chances})-{edge}^2)"
        figures = {
            "Return": (f"SUM({returns})", -table.house_edge),
            "House edge": (edge, table.house_edge),
            "Average wager": (staked, average),
            "Element of risk": (f"{edge}/{staked}", risk),
            "RTP": (f"1-{edge}", 1 - table.house_edge),
            "RTP per ante": (f"1-{edge}", 1 - table.house_edge),
            "RTP per wager": (f"1-{edge}/{staked}", 1 - risk),
            "Standard deviation": (spread, table.standard_deviation),
            "Largest payout": (f"MAX({nets})", float(table.largest_payout)),
            "Player folds": (f'SUMIF({results},"fold",{chances})', float(folds)),
            "Player wins": (f'SUMIF({nets},">0",{chances})', float(table.win_rate)),
            "Player pushes": (f"SUMIF({nets},0,{chances})", float(table.push_rate)),
            "Player loses": (f'SUMIF({nets},"<0",{chances})', float(table.loss_rate)),
            "Hit rate": (f'SUMIF({nets},">=0",{chances})', float(1 - table.loss_rate)),
        }
        self.formulas |= {(wager, label): formula for label, formula in figures.items()}

    def _line(self, cells: Sequence[Cell], left: Sequence[int] = (0,), **style: object) -> None:
        for column, cell in enumerate(cells):
            self._put(column, cell, align="left" if column in left else "right", **style)
            if len(cells) > 1:
                self._widths[column] = max(self._widths[column], min(len(str(cell)) + 3, 60))
        self._row += 1

    def _prose(self, text: str, first_column: int = 0) -> None:
        style = self._style(text_wrap=True, valign="top")
        self._sheet.merge_range(self._row, first_column, self._row, _PROSE_COLUMNS - 1, "", style)
        self._sheet.write_string(self._row, first_column, text, style)
        width = sum(_LEAST_WIDTHS[first_column:_PROSE_COLUMNS])
        lines = sum(ceil(len(line) / width) or 1 for line in text.split("\n"))
        self._sheet.set_row(self._row, 15 * lines + 2)
        self._row += 1

    def _put(self, column: int, cell: Cell, **style: object) -> None:
        """Text is always written as text, so a name that starts with = is never a formula."""
        if isinstance(cell, str):
            self._sheet.write_string(self._row, column, cell, self._style(**style))
        else:
            shown = self._style(num_format=_pattern(cell), **style)
            self._sheet.write_number(self._row, column, float(cell.value), shown)
            self._sourced.append((self._row, column, cell, shown))

    def _formula(
        self, column: int, formula: str, value: Fraction | float, pattern: str, **style: object
    ) -> None:
        shown = self._style(num_format=pattern, **style)
        self._sheet.write_formula(self._row, column, f"={formula}", shown, float(value))

    def _style(self, **properties: object) -> Any:
        return self._book.add_format(properties)


def _pattern(number: Number) -> str:
    digits = "#,##0" + ("." + "0" * number.places) * bool(number.places) + "%" * number.percent
    return f"+{digits};-{digits};{digits}" if number.signed else digits
