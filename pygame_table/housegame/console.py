"""The player's side of the rail: the credits, the chip rack, and the rings that point at things."""

from pygame import Surface
from pygame.transform import rotozoom

from house.floor.money import format_credits
from pygame_table.housegame import layout
from pygame_table.ui.buttons import focus_picture, spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite
from pygame_table.ui.chips import CHIP_RADIUS, Amount, chip_picture
from pygame_table.ui.pictures import blank, picture, vector
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import BRIGHT_GOLD, HEIGHT, HINT, INK, MIDDLE, WIDTH, Box, Point, centre
from pygame_table.ui.widgets import Message, plate, tag

_MOST_LINES = 5
_SECONDS_A_TURN = 3.5


def draw_totals(canvas: Canvas, totals: dict[str, Amount]) -> None:
    boxes = spread(layout.METERS, len(totals))
    for (caption, amount), box in zip(totals.items(), boxes, strict=True):
        total = plate(canvas.scale, caption, format_credits(amount), width=box[2], height=box[3])
        canvas.put(total, centre(box))


def draw_message(canvas: Canvas, message: Message, time: float) -> None:
    """The message area grows to hold five lines, and then shows its rows a few at a time."""
    most_rows = _MOST_LINES - 1 if message.body else _MOST_LINES
    message = message.in_turn(most_rows, int(time / _SECONDS_A_TURN))
    tall = len(message.rows) >= most_rows
    message.draw(canvas, layout.TALL_MESSAGE if tall else layout.MESSAGE)


def rack_boxes(count: int) -> list[Box]:
    return spread(layout.RACK, count, gap=0)


def draw_rack(canvas: Canvas, chips: tuple[Amount, ...], chosen: Amount | None) -> None:
    """With no chip chosen, the rack is out of use."""
    for chip, box in zip(chips, rack_boxes(len(chips)), strict=True):
        x, y = centre(box)
        if chip == chosen:
            draw_ring(canvas, (x, y), CHIP_RADIUS + 4)
        canvas.put(chip_picture(canvas.scale, chip), (x, y - 2), alpha=1 if chosen else 0.4)


def mark_card(canvas: Canvas, card: CardSprite, *, alone: bool) -> None:
    """Single a card out as the best point. At a lone seat, this replaces the point's own tag."""
    ring = focus_picture(canvas.scale, *card.box[2:])
    canvas.put(_turned(canvas.scale, ring, round(card.angle)), (card.x, card.y))
    label = tag(canvas.scale, "BEST POINT", size=max(17, 22 * card.size), colour=INK, fill=HINT)
    canvas.put(label, (card.x, card.y + (104 if alone else 60) * card.size))


@picture
def _turned(scale: float, upright: Surface, angle: int) -> Surface:
    return rotozoom(upright, angle, 1)


def draw_question(canvas: Canvas, question: str, body: str) -> None:
    canvas.put(_veil(canvas.scale), (MIDDLE, HEIGHT / 2))
    canvas.text(question, (MIDDLE, 470), Style(110, BRIGHT_GOLD, Face.SERIF))
    canvas.text(body, (MIDDLE, 590), Style(42))


@picture
def _veil(scale: float) -> Surface:
    veil = blank(scale, WIDTH, HEIGHT)
    veil.fill((5, 7, 10, 215))
    return veil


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
