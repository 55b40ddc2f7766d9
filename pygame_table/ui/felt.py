"""The furniture: baize under a lamp, a padded rail, and the marks printed for cards."""

import numpy as np
import pygame
from pygame import Surface

from pygame_table.ui.canvas import Sheet
from pygame_table.ui.card_art import CARD_HEIGHT, CARD_WIDTH
from pygame_table.ui.cards import Pose
from pygame_table.ui.pictures import gradient, rounded
from pygame_table.ui.theme import GOLD, HEIGHT, ROOM, UNBRANDED, WIDTH, Point

BLUE = ("#1a6496", "#09243f")
MARK = f'fill-opacity=".1" stroke="{GOLD}" stroke-opacity=".4" stroke-width="1.6"'


def _baize(size: tuple[int, int], colours: tuple[str, str]) -> Surface:
    x, y = np.ogrid[-1:1:192j, -0.85:1.15:108j]
    dimness = np.clip((x * x * 0.72 + y * y * 0.6) ** 0.8, 0, 1)[..., None]
    lit, dim = (np.array(pygame.Color(colour)[:3]) for colour in colours)
    light = Surface((192, 108))
    pygame.surfarray.blit_array(light, (lit + (dim - lit) * dimness).astype(np.uint8))
    cloth = pygame.transform.smoothscale(light, size)
    weave = Surface((256, 256))
    threads = np.random.default_rng(0).integers(0, 8, (256, 256, 1), dtype=np.uint8)
    pygame.surfarray.blit_array(weave, threads.repeat(3, axis=2))
    for left in range(0, size[0], 256):
        for top in range(0, size[1], 256):
            cloth.blit(weave, (left, top), special_flags=pygame.BLEND_RGB_ADD)
    return cloth


def table_sheet(scale: float, outline: str, colours: tuple[str, str] = UNBRANDED.felt) -> Sheet:
    """The whole stage, opaque: a table whose rail follows the closed SVG path `outline`."""

    def band(width: float, paint: str, opacity: float = 1) -> str:
        return (
            f'<path d="{outline}" fill="none" stroke="{paint}" stroke-width="{width}"'
            f' stroke-opacity="{opacity}" stroke-linejoin="round"/>'
        )

    sheet = Sheet(scale, WIDTH, HEIGHT)
    sheet.surface = _baize(sheet.surface.size, colours)
    sheet.shapes(
        gradient("wood", 0, HEIGHT, "#4a2410", "#7a421d", "#542a12")
        + "".join(band(width, "#000", 0.045) for width in (94, 87, 80, 74, 68, 63))
        + band(57, GOLD)
        + band(54, "url(#wood)")
        + f'<path d="M-9-9H{WIDTH + 9}V{HEIGHT + 9}H-9Z{outline}" fill="{ROOM}"'
        + ' fill-rule="evenodd"/>'
        + band(36, "#0d0b0b")
        + "".join(band(width, "#8a7f7a", 0.07) for width in (30, 24, 18, 12, 6))
    )
    return sheet


def card_mark(pose: Pose, size: float) -> str:
    """The outline printed where a card will lie."""
    width, height = CARD_WIDTH * size - 6, CARD_HEIGHT * size - 6
    mark = rounded((-width / 2, -height / 2, width, height), 9, MARK)
    return f'<g transform="translate({pose.x} {pose.y}) rotate({-pose.angle})">{mark}</g>'


def chevron(at: Point, size: float) -> str:
    """The V on which three cards are set. A negative size inverts it."""
    outline = "M-216-88H-128L0 22L128-88H216L0 98Z"
    return (
        f'<path d="{outline}" transform="translate({at[0]} {at[1]}) scale({size})" fill="{GOLD}"'
        f' fill-opacity=".13" stroke="{GOLD}" stroke-opacity=".6" stroke-width="2"/>'
    )


def top_bar() -> str:
    """The strip along the top of the stage, for a title and small buttons."""
    return (
        gradient("bar", 0, 58, "#1a202c", "#0b0e14")
        + f'<path d="M0 0H{WIDTH}V58H0Z" fill="url(#bar)"/>'
        + f'<path d="M0 58H{WIDTH}" stroke="{GOLD}" stroke-width="2"/>'
    )
