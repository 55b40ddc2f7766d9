"""What every PDF is set with: paragraphs, grids, and a drawing's marks."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import degrees
from typing import Any

from reportlab import platypus
from reportlab.lib.styles import ParagraphStyle

from house.present.drawing import INK, WHITE, Box, Caption, Mark, Trace
from house.report.formats.typefaces import BOLD, SANS, font_runs, text_markup, text_width

BODY, PAD = 9.5, 4

Flowable = Any
Canvas = Any


@cache
def paragraph_style(font: str, size: float, colour: str, **more: float) -> Any:
    return ParagraphStyle(
        "",
        fontName=font,
        fontSize=size,
        leading=size * (1.36 if size == BODY else 1.2),
        textColor=colour,
        bulletFontName=SANS,
        bulletFontSize=size,
        allowWidows=0,
        **more,
    )


def paragraph(
    text: str,
    font: str = SANS,
    size: float = BODY,
    colour: str = INK,
    *,
    bullet: str | None = None,
    **more: float,
) -> Flowable:
    return platypus.Paragraph(
        text_markup(text, font), paragraph_style(font, size, colour, **more), bullet
    )


def grid(
    rows: Sequence[Sequence[object]],
    widths: Sequence[float],
    *styles: tuple[object, ...],
    pad: float = 1.6,
    **more: object,
) -> Flowable:
    pads = {"TOP": pad, "BOTTOM": pad + 0.8, "LEFT": PAD, "RIGHT": PAD}
    base = [(f"{side}PADDING", (0, 0), (-1, -1), size) for side, size in pads.items()]
    plain = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONT", (0, 0), (-1, -1), SANS)]
    return platypus.Table(rows, widths, style=[*base, *plain, *styles], hAlign="LEFT", **more)


class Picture(platypus.Flowable):  # type: ignore[misc]
    def __init__(self, marks: Sequence[Mark], height: float, space: float = 0) -> None:
        super().__init__()
        self.marks, self.height = marks, height
        self.spaceBefore = self.spaceAfter = space

    def draw(self) -> None:
        draw_marks(self.canv, self.marks, self.height)


def draw_marks(canvas: Canvas, marks: Iterable[Mark], top: float) -> None:
    """A drawing's marks, whose y runs down from `top`."""
    canvas.setLineWidth(0.7)
    for mark in marks:
        if isinstance(mark, Caption):
            _caption(canvas, mark, top)
        else:
            _shape(canvas, mark, top)


def _shape(canvas: Canvas, mark: Box | Trace, top: float) -> None:
    canvas.setFillColor(mark.fill or WHITE)
    canvas.setStrokeColor(mark.stroke or WHITE)
    path = canvas.beginPath()
    if not isinstance(mark, Box):
        for place, (x, y) in enumerate(mark.points):
            (path.lineTo if place else path.moveTo)(x, top - y)
    elif mark.width == mark.height == 2 * mark.radius:  # rounded corners make a lumpy circle
        path.circle(mark.x + mark.radius, top - mark.y - mark.radius, mark.radius)
    else:
        path.roundRect(mark.x, top - mark.y - mark.height, mark.width, mark.height, mark.radius)
    canvas.drawPath(path, stroke=int(bool(mark.stroke)), fill=int(bool(mark.fill)))


def _caption(canvas: Canvas, mark: Caption, top: float) -> None:
    font = BOLD if mark.bold else SANS
    back = {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
    x = -back * text_width(mark.text, font, mark.size)
    canvas.saveState()
    canvas.translate(mark.x, top - mark.y)
    canvas.rotate(mark.turn)
    if not mark.bend:
        write_line(canvas, x, 0, mark.text, font, mark.size, mark.colour)
    else:
        canvas.translate(0, mark.bend)
        canvas.rotate(degrees(x / mark.bend))
        for letter in "".join(piece for piece, _ in font_runs(mark.text, font)):
            half = text_width(letter, font, mark.size) / 2
            canvas.rotate(degrees(half / mark.bend))
            write_line(canvas, -half, -mark.bend, letter, font, mark.size, mark.colour)
            canvas.rotate(degrees(half / mark.bend))
    canvas.restoreState()


def write_line(
    canvas: Canvas, x: float, y: float, text: str, font: str, size: float, colour: str
) -> None:
    """One line, from the left end of its baseline."""
    line = canvas.beginText(x, y)
    line.setFillColor(colour)
    for piece, its_font in font_runs(text, font):
        line.setFont(its_font, size)
        line.textOut(piece)
    canvas.drawText(line)
