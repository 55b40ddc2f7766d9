"""A table of figures, set as large as its box allows."""

from pygame import Surface

from house.present.blocks import Table
from pygame_table.ui.canvas import Anchor, Canvas
from pygame_table.ui.pictures import picture, rounded
from pygame_table.ui.text import Face, Style, measure
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, MUTED, Box, centre
from pygame_table.ui.widgets import panel

_Row = tuple[str, ...]
_MARGIN = 32
_GAP, _WIDEST_COLUMN = 1.2, 16  # in letters' heights
_HEADING = 0.8  # of the size of the figures


def draw_table(canvas: Canvas, table: Table, box: Box, *, lit: int | None = None) -> None:
    """`lit` is a row to single out. The table's note is left to the caller."""
    rows = tuple(tuple(map(str, row)) for row in table.rows)
    drawn = _table_picture(
        canvas.scale, table.title, tuple(table.headings), rows, table.text_columns, box, lit
    )
    canvas.put(drawn, centre(box))


@picture
def _table_picture(
    scale: float,
    title: str,
    headings: _Row,
    rows: tuple[_Row, ...],
    text_columns: tuple[int, ...],
    box: Box,
    lit: int | None,
) -> Surface:
    sheet, room = panel(scale, box[2], box[3]), box[2] - 2 * _MARGIN
    sheet.text(title, (_MARGIN, 40), Style(34, GOLD, Face.SERIF), anchor="left", width=room)
    lines = [headings, *rows] if headings else list(rows)
    needs = _column_needs(headings, rows)
    step = min(84, (sheet.height - 86) / max(len(lines), 1))
    size = min(step * 0.6, 42, room / max(sum(needs), 1))
    widths = [room * need / sum(needs) for need in needs]
    for place, line in enumerate(lines):
        y, number = 72 + step * (place + 0.5), place - 1 if headings else place
        band = (_MARGIN - 12, y - step / 2, room + 24, step)
        if number == lit:
            sheet.shapes(rounded(band, 8, f'fill="{GOLD}" fill-opacity=".2"'))
        elif number % 2 == 0:
            sheet.shapes(rounded(band, 8, 'fill="#fff" fill-opacity=".04"'))
        for column, cell in enumerate(line):
            x = _MARGIN + sum(widths[:column])
            anchor: Anchor = "left"
            style = Style(size, CREAM)
            if column not in text_columns:
                x, anchor, style = x + widths[column], "right", Style(size, BRIGHT_GOLD, Face.BOLD)
            if number < 0:
                style = Style(size * _HEADING, MUTED)
            width = room if len(line) == 1 else widths[column] - 8
            sheet.text(cell, (x, y), style, anchor=anchor, width=width)
    return sheet.surface


def _column_needs(headings: _Row, rows: tuple[_Row, ...]) -> list[float]:
    """The width of each column and its gap, in letters' heights."""
    widest: dict[int, float] = {}
    for size, row in [(_HEADING, headings), *((1.0, row) for row in rows)]:
        for column, cell in enumerate(row):
            width = measure(cell, Style(size, face=Face.BOLD))
            widest[column] = max(widest.get(column, 0), width)
    return [min(width, _WIDEST_COLUMN) + _GAP for width in widest.values()]
