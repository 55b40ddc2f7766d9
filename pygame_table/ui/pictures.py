"""Pictures are drawn from vectors at the window's own scale, once, and kept while in use."""

import io
import math
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

import pygame
from pygame import Surface

from pygame_table.ui.theme import HEIGHT, WIDTH, Box

P = ParamSpec("P")

_SCREENS_KEPT = 10
_ENTRY_COST = 1000  # in pixels: what a picture's key and header weigh, however small it is


class _Store:
    """The most recently used pictures, up to a few screens' worth of pixels."""

    def __init__(self) -> None:
        self._kept: OrderedDict[object, Surface] = OrderedDict()
        self._pixels = 0

    def get(self, key: object) -> Surface | None:
        if (found := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return found

    def add(self, key: object, surface: Surface, scale: float) -> Surface:
        self._kept[key] = surface
        self._pixels += self._weight(surface)
        while self._pixels > _SCREENS_KEPT * WIDTH * HEIGHT * max(scale, 0.5) ** 2:
            self._pixels -= self._weight(self._kept.popitem(last=False)[1])
        return surface

    @staticmethod
    def _weight(surface: Surface) -> int:
        return surface.width * surface.height + _ENTRY_COST


_store = _Store()


def picture(
    draw: Callable[Concatenate[float, P], Surface],
) -> Callable[Concatenate[float, P], Surface]:
    """Remember what `draw(scale, ...)` returns. Its arguments must be hashable."""

    @wraps(draw)
    def remembered(scale: float, /, *args: P.args, **options: P.kwargs) -> Surface:
        key = (draw, scale, args, *options.items())
        return _store.get(key) or _store.add(key, draw(scale, *args, **options), scale)

    return remembered


def blank(scale: float, width: float, height: float) -> Surface:
    return Surface((math.ceil(width * scale), math.ceil(height * scale)), pygame.SRCALPHA)


def vector(scale: float, width: float, height: float, shapes: str) -> Surface:
    """SVG shapes, anti-aliased. They hold no text: SDL's renderer draws none."""
    surface = blank(scale, width, height)
    document = (
        f'<svg width="{surface.width}" height="{surface.height}">'
        f'<g transform="scale({scale})">{shapes}</g></svg>'
    )
    surface.blit(pygame.image.load(io.BytesIO(document.encode()), "shapes.svg"))
    return surface


@picture
def fitted_image(scale: float, content: bytes, width: float, height: float) -> Surface:
    """A picture file, as large as fits the room with its shape kept."""
    loaded = pygame.image.load(io.BytesIO(content))
    image = Surface(loaded.size, pygame.SRCALPHA)
    image.blit(loaded)
    factor = scale * min(width / image.width, height / image.height)
    return pygame.transform.smoothscale(image, [max(1, side * factor) for side in image.size])


def rounded(box: Box, radius: float, paint: str) -> str:
    left, top, width, height = box
    return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" {paint}/>'


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + 2 * by, box[3] + 2 * by


def halo(box: Box, radius: float, colour: str, *, reach: float, strength: float) -> str:
    """A soft shadow or glow around a rounded box."""
    steps = max(8, round(reach))
    paint = f'fill="{colour}" fill-opacity="{strength / steps:.3f}"'
    spreads = (reach * (step / steps) ** 1.5 for step in range(1, steps + 1))
    return "".join(rounded(grown(box, by), radius + by, paint) for by in spreads)


def gradient(name: str, top: float, bottom: float, *colours: str) -> str:
    """A fill that runs down through the colours; use it as fill="url(#name)"."""
    stops = "".join(
        f'<stop offset="{place / (len(colours) - 1)}" stop-color="{colour}"/>'
        for place, colour in enumerate(colours)
    )
    return (
        f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse"'
        f' x1="0" y1="{top}" x2="0" y2="{bottom}">{stops}</linearGradient>'
    )
