"""The player's side of the rail: the meters, the chip rack, and the rings that point at things."""

from pygame import Surface

from house.floor.money import format_credits
from pygame_table.housegame import layout
from pygame_table.ui.buttons import spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.chips import CHIP_RADIUS, Amount, chip_picture
from pygame_table.ui.pictures import picture, vector
from pygame_table.ui.theme import BRIGHT_GOLD, Box, Point, centre
from pygame_table.ui.widgets import plate


def draw_meters(canvas: Canvas, meters: dict[str, Amount]) -> None:
    boxes = spread(layout.METERS, len(meters))
    for (caption, amount), box in zip(meters.items(), boxes, strict=True):
        meter = plate(canvas.scale, caption, format_credits(amount), width=box[2], height=box[3])
        canvas.put(meter, centre(box))


def rack_boxes(count: int) -> list[Box]:
    return spread(layout.RACK, count, gap=0)


def draw_rack(canvas: Canvas, chips: tuple[Amount, ...], chosen: Amount | None) -> None:
    """With no chip chosen, the rack is out of use."""
    for chip, box in zip(chips, rack_boxes(len(chips)), strict=True):
        x, y = centre(box)
        if chip == chosen:
            draw_ring(canvas, (x, y), CHIP_RADIUS + 4)
        canvas.put(chip_picture(canvas.scale, chip), (x, y - 2), alpha=1 if chosen else 0.4)


def draw_ring(canvas: Canvas, at: Point, radius: float, alpha: float = 1) -> None:
    canvas.put(_ring(canvas.scale, radius), at, alpha=alpha)


@picture
def _ring(scale: float, radius: float) -> Surface:
    middle = radius + 12
    circles = "".join(
        f'<circle cx="{middle}" cy="{middle}" r="{radius}" fill="none" stroke="{BRIGHT_GOLD}"'
        f' stroke-width="{width}" stroke-opacity="{opacity}"/>'
        for width, opacity in ((20, 0.08), (15, 0.1), (10, 0.16), (5, 1))
    )
    return vector(scale, 2 * middle, 2 * middle, circles)
