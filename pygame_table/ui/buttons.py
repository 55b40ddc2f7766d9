"""Buttons. A scene lists them afresh from its state; the window draws them and presses them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import partial

from pygame import FRect, Surface

from pygame_table.ui.canvas import Canvas, Sheet
from pygame_table.ui.pictures import gradient, picture, rounded
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import CREAM, GOLD, HINT, WHITE, Box, Point, centre

SIGNS = ("−", "+", "<", ">")  # a stepper's, which are set larger than words


class Look(Enum):
    """The top and bottom of the fill, the edge and the lettering."""

    PRIMARY = ("#ffe391", "#cf9a2e", "#fff2c4", "#2a1c04")
    PLAIN = ("#394357", "#1c2230", "#66728c", WHITE)
    DANGER = ("#b5303a", "#6b141c", "#e2737a", WHITE)
    QUIET = ("#1b212d", "#11151d", "#3c4557", CREAM)
    CHOSEN = ("#4a3c17", "#2b220b", GOLD, "#ffe9ad")
    UNSEEN = ("", "", "", "")  # a place to press on something that the scene draws itself


@dataclass(frozen=True)
class Button:
    label: str
    box: Box
    action: Callable[[], object]
    keys: tuple[str, ...] = ()  # as pygame.key.name gives them: "b", "space", "return", "1"
    look: Look = Look.PLAIN
    enabled: bool = True
    note: str = ""  # small print under the label
    commits: bool = False  # stakes or gives up money, so a burst of presses counts only once

    def covers(self, at: Point) -> bool:
        return FRect(self.box).collidepoint(at)

    def draw(self, canvas: Canvas, *, hovered: bool, pressed: bool) -> None:
        if self.look is not Look.UNSEEN:
            x, y = centre(self.box)
            look = self.look if self.enabled else Look.QUIET
            lit = hovered and self.enabled
            face = _face(canvas.scale, self.label, self.note, look, size=self.box[2:], lit=lit)
            canvas.put(face, (x, y + 2 if pressed else y), alpha=1 if self.enabled else 0.45)


def switch(label: str, box: Box, action: Callable[[], object], key: str, *, on: bool) -> Button:
    return Button(label, box, action, (key,), Look.CHOSEN if on else Look.QUIET)


def stepper(
    box: Box,
    value: Fraction,
    ladder: Sequence[Fraction],
    choose: Callable[[Fraction], object],
    signs: str = "−+",
) -> list[Button]:
    """Down and up a rising ladder of values, at the two ends of a box whose middle is left free."""
    left, top, width, height = box
    lower, higher = [one for one in ladder if one < value], [one for one in ladder if one > value]
    side = height * 1.2
    down, up = (
        partial(choose, max(lower, default=value)),
        partial(choose, min(higher, default=value)),
    )
    return [
        Button(signs[0], (left, top, side, height), down, enabled=bool(lower)),
        Button(signs[1], (left + width - side, top, side, height), up, enabled=bool(higher)),
    ]


@picture
def focus_picture(scale: float, width: float, height: float) -> Surface:
    """The ring round the button that Enter would press."""
    paint = f'fill="none" stroke="{HINT}" stroke-width="4"'
    return Sheet(
        scale, width + 16, height + 16, rounded((3, 3, width + 10, height + 10), 17, paint)
    ).surface


def tiles(box: Box, columns: int, rows: int, *, gap: float = 12) -> list[Box]:
    """A box cut into equal boxes, row by row."""
    left, top, width, height = box
    step = (height + gap) / rows
    bands = ((left, top + row * step, width, step - gap) for row in range(rows))
    return [cell for band in bands for cell in spread(band, columns, gap=gap)]


def spread(box: Box, count: int, *, gap: float = 12) -> list[Box]:
    """A box cut into `count` equal boxes, side by side."""
    left, top, width, height = box
    step = (width + gap) / max(count, 1)
    return [(left + place * step, top, step - gap, height) for place in range(count)]


@picture
def _face(scale: float, label: str, note: str, look: Look, *, size: Point, lit: bool) -> Surface:
    top, bottom, edge, ink = look.value
    width, height = size
    body, radius = (1, 1, width - 2, height - 2), min(14, height / 4)
    shapes = (
        gradient("button", 0, height, top, bottom)
        + rounded(body, radius, f'fill="url(#button)" stroke="{edge}" stroke-width="1.5"')
        + rounded(body, radius, f'fill="#fff" fill-opacity="{0.14 if lit else 0}"')
    )
    sheet = Sheet(scale, width, height, shapes)
    lettering = (
        height * 0.6 if label in SIGNS else min(34, max(21, min(height * 0.4, width * 0.26)))
    )
    style = Style(lettering, ink, Face.BOLD)
    sheet.text(label, (width / 2, height * (0.38 if note else 0.5)), style, width=width - 16)
    sheet.text(
        note, (width / 2, height * 0.75), Style(23 if height > 100 else 19, ink), width=width - 12
    )
    return sheet.surface
