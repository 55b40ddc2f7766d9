"""The report as one CSV file. Every row starts with its section and its table, for filtering."""

from collections.abc import Sequence
from fractions import Fraction

from house.present.blocks import Cell, Document, Listing, Table, plain_blocks
from house.text.sheets import write_csv


def write_flat(report: Document) -> bytes:
    rows: list[Sequence[object]] = [["Section", "Table"]]
    rows += [["Report", "", *row] for row in report.identity]
    for section in report.sections:
        for block in plain_blocks(section.blocks):
            title = block.title if isinstance(block, Table) else ""
            rows += [[section.title, title, *map(_plain, row)] for row in _rows(block) if any(row)]
    width = max(map(len, rows))
    return write_csv([*row, *[""] * (width - len(row))] for row in rows)


def _rows(block: str | Table | Listing) -> Sequence[Sequence[Cell]]:
    if isinstance(block, Table):
        return [block.headings, *block.rows]
    return [[line] for line in ([block] if isinstance(block, str) else block.lines)]


def _plain(cell: Cell) -> object:
    if isinstance(cell, str):
        return cell
    if cell.worded:
        return cell.worded
    whole = isinstance(cell.value, int | Fraction) and cell.value.denominator == 1
    return int(cell.value) if whole else float(cell.value)
