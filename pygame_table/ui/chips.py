"""Chips, alone and in stacks."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pygame import Color, Surface

from house.floor.money import format_credits
from pygame_table.ui.canvas import Canvas, Sheet
from pygame_table.ui.pictures import picture
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import INK, WHITE
from pygame_table.ui.widgets import tag

Amount = Fraction | int

CHIP_RADIUS = 38
USUAL_CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25000)
_TALLEST = 8
_THICKNESS = 4.5
_COLOURS = {  # from this value up: the clay, and its edge spots
    0: ("#d9799f", WHITE),
    1: ("#e8e6df", "#2563b8"),
    2: ("#d9a441", WHITE),
    5: ("#c8202f", WHITE),
    10: ("#2563b8", WHITE),
    25: ("#1b9150", WHITE),
    50: ("#e0701f", WHITE),
    100: ("#22242b", WHITE),
    500: ("#6f3bb0", WHITE),
    1000: ("#e8bd2a", INK),
    5000: ("#8a4b2a", WHITE),
    25000: ("#1aa3ad", WHITE),
}


def _edge_spots(colour: str, inner: float, outer: float, *, turn: float = 0) -> str:
    def corner(radius: float, degrees: float) -> str:
        angle = math.radians(degrees + turn)
        return f"{radius * math.cos(angle):.2f} {radius * math.sin(angle):.2f}"

    path = "".join(
        f"M{corner(inner, at - 11)}L{corner(outer, at - 11)}"
        f"A{outer} {outer} 0 0 1 {corner(outer, at + 11)}L{corner(inner, at + 11)}Z"
        for at in range(0, 360, 60)
    )
    return f'<path d="{path}" fill="{colour}"/>'


def _short(value: Amount) -> str:
    for unit, letter in ((1_000_000, "M"), (1000, "K")):
        if value >= unit and value % unit == 0:
            return f"{value // unit}{letter}"
    return format_credits(value)


@picture
def chip_picture(scale: float, value: Amount, size: float = 1) -> Surface:
    floors = list(_COLOURS)
    clay, spots = _COLOURS[floors[bisect_right(floors, value) - 1]]
    side, side_spots = (Color(colour).lerp("black", 0.42).hex[:7] for colour in (clay, spots))
    radius, middle = CHIP_RADIUS, CHIP_RADIUS + 10
    shapes = (
        f'<g transform="translate({middle} {middle})">'
        + "".join(f'<circle cy="5" r="{radius + by}" fill-opacity=".09"/>' for by in range(1, 5))
        + f'<g transform="translate(0 {_THICKNESS})"><circle r="{radius}" fill="{side}"/>'
        + f'{_edge_spots(side_spots, 30, radius)}</g><circle r="{radius}" fill="{clay}"/>'
        + _edge_spots(spots, 30, radius)
        + _edge_spots(spots, 26.5, 28, turn=30)
        + f'<circle r="{radius - 0.4}" fill="none" stroke="#fff" stroke-opacity=".25"/>'
        + f'<circle r="24" fill="{WHITE}" stroke="{side}" stroke-width="1.2"/>'
        + f'<circle r="21.5" fill="none" stroke="{clay}" stroke-width=".8"/></g>'
    )
    sheet = Sheet(scale * size, 2 * middle, 2 * middle, shapes)
    sheet.text(_short(value), (middle, middle), Style(26, INK, Face.BOLD), width=37)
    return sheet.surface


def _change(amount: Amount, values: Sequence[Amount]) -> list[Amount]:
    """The chips that show an amount, largest first; what no chip can make is one odd chip."""
    chips: list[Amount] = []
    for value in sorted(values, reverse=True):
        count, amount = divmod(amount, value)
        chips += [value] * min(count, _TALLEST)
    return [*chips, amount][:_TALLEST] if amount else chips[:_TALLEST]


@dataclass(eq=False)
class ChipStack:
    """An amount as a pile of chips, with its total on a tag. Tween x, y and alpha."""

    amount: Amount
    x: float
    y: float
    size: float = 1
    alpha: float = 1
    values: Sequence[Amount] = USUAL_CHIPS
    labelled: bool = True

    def draw(self, canvas: Canvas) -> None:
        for height, value in enumerate(_change(self.amount, self.values)):
            at = (self.x, self.y - (height + 0.5) * _THICKNESS * self.size)
            canvas.put(chip_picture(canvas.scale, value, self.size), at, alpha=self.alpha)
        if self.labelled and self.amount:
            total = tag(canvas.scale, format_credits(self.amount), size=max(16, 21 * self.size))
            canvas.put(total, (self.x, self.y + CHIP_RADIUS * self.size), alpha=self.alpha)
