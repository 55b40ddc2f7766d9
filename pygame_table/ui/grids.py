"""A table of figures, set as large as its box allows."""

import re

from pygame import Surface

from house.present.grids import Grid
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.pictures import picture, rounded
from pygame_table.ui.text import Face, Style, measure
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, MUTED, Box, centre
from pygame_table.ui.widgets import panel

_Cells = tuple[tuple[str, ...], ...]
_MARGIN, _GAP = 32, 1.4  # the gap between columns is in letters' heights


def draw_grid(canvas: Canvas, grid: Grid, box: Box, *, lit: int | None = None) -> None:
    """The first column is text, and the rest are figures. `lit` is a row to single out."""
    cells = tuple(map(tuple, [grid.headings, *grid.rows]))
    canvas.put(_grid_picture(canvas.scale, grid.title, cells, *box[2:], lit), centre(box))


@picture
def _grid_picture(
    scale: float, title: str, cells: _Cells, width: float, height: float, lit: int | None
) -> Surface:
    sheet, room = panel(scale, width, height), width - 2 * _MARGIN
    sheet.text(title, (_MARGIN, 40), Style(34, GOLD, Face.SERIF), anchor="left", width=room)
    rows = cells if any(cells[0]) else cells[1:]
    unit = Style(100, face=Face.BOLD)
    needs = [
        min(
            14,
            max(
                measure(cell, unit) * (0.8 if row is cells[0] else 1)
                for row in rows
                for cell in row[n : n + 1]
            )
            / 100,
        )
        + _GAP
        for n in range(len(cells[0]) if rows else 0)
    ]
    step = min(84, (height - 86) / max(len(rows), 1))
    size = min(step * 0.6, 42, room / max(sum(needs), 1))
    widths = [room * need / sum(needs) for need in needs]
    for place, row in enumerate(rows):
        y, heading = 72 + step * (place + 0.5), row is cells[0]
        own = lit is not None and row is cells[lit + 1]
        if own or (not heading and place % 2):
            paint = f'fill="{GOLD if own else "#fff"}" fill-opacity="{0.2 if own else 0.04}"'
            sheet.shapes(rounded((_MARGIN - 12, y - step / 2, room + 24, step), 8, paint))
        for column, typed in enumerate(row):
            cell = re.sub("^-", "−", typed)
            style = Style(size, BRIGHT_GOLD, Face.BOLD) if column else Style(size, CREAM)
            style = Style(size * 0.8, MUTED) if heading else style
            x = _MARGIN + (sum(widths[: column + 1]) if column else 0)
            sheet.text(
                cell, (x, y), style, anchor="right" if column else "left", width=widths[column] - 8
            )
    return sheet.surface
