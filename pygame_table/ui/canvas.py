"""Where pictures are put: a `Sheet` to make one picture of many, the `Canvas` to show a frame."""

import math
from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from pygame_table.ui.pictures import blank, vector
from pygame_table.ui.text import Style, lettering, measure, wrap
from pygame_table.ui.theme import HEIGHT, ROOM, UNBRANDED, WIDTH, Point

Anchor = Literal["left", "centre", "right"]
_ARC_DETAIL = 3  # curved text is set this much too large, so that no letter snaps to a pixel
_SHARE_TO_THE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Painter(ABC):
    scale: float  # pixels to a stage unit

    @abstractmethod
    def _paste(self, surface: Surface, corner: tuple[int, int], opacity: int) -> None: ...

    def put(
        self, surface: Surface, at: Point, *, anchor: Anchor = "centre", alpha: float = 1
    ) -> None:
        """Place a picture that was drawn at this scale. `at` is level with its middle."""
        left = at[0] * self.scale - surface.width * _SHARE_TO_THE_LEFT[anchor]
        top = at[1] * self.scale - surface.height / 2
        if (opacity := round(255 * min(alpha, 1))) > 0:
            self._paste(surface, (round(left), round(top)), opacity)

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        *,
        anchor: Anchor = "centre",
        width: float | None = None,
        alpha: float = 1,
    ) -> None:
        if text:
            self.put(lettering(self.scale, text, style, width), at, anchor=anchor, alpha=alpha)


class Sheet(Painter):
    """A picture in the making, measured in stage units from its own top left corner."""

    def __init__(self, scale: float, width: float, height: float, shapes: str = "") -> None:
        self.scale, self.width, self.height = scale, width, height
        self.surface = (
            vector(scale, width, height, shapes) if shapes else blank(scale, width, height)
        )

    def _paste(self, surface: Surface, corner: tuple[int, int], opacity: int) -> None:
        _blit(self.surface, surface, corner, opacity)

    def shapes(self, shapes: str) -> None:
        self.surface.blit(vector(self.scale, self.width, self.height, shapes))

    def paragraph(
        self, text: str, at: Point, style: Style, *, width: float, anchor: Anchor = "left"
    ) -> float:
        """Wrapped lines, the first level with `at`. Returns the level of the line after them."""
        x, y = at
        for line in wrap(text, style, width):
            self.text(line, (x, y), style, anchor=anchor, width=width)
            y += style.size * 1.28
        return y

    def arc_text(self, text: str, at: Point, style: Style, *, radius: float) -> None:
        """Text that curves like a smile, with its lowest point at `at`."""
        length = measure(text, style)
        depth = length**2 / (8 * radius) + style.size
        large = Sheet(self.scale * _ARC_DETAIL, length + 2 * style.size, 2 * depth)
        for place, letter in enumerate(text):
            reach = measure(text[: place + 1], style) - measure(letter, style) / 2
            turn = (reach - length / 2) / radius
            upright = lettering(large.scale, letter, style)
            spot = (
                large.width / 2 + radius * math.sin(turn),
                depth - radius * (1 - math.cos(turn)),
            )
            large.put(pygame.transform.rotozoom(upright, math.degrees(turn), 1), spot)
        self.put(pygame.transform.smoothscale_by(large.surface, 1 / _ARC_DETAIL), at)


class _Item(NamedTuple):
    surface: Surface
    corner: tuple[int, int]
    opacity: int


class Canvas(Painter):
    """The stage, centred in a window. A scene puts everything on it afresh for each frame, and
    `show` repaints only what differs from the frame before. So never alter a picture once put."""

    def __init__(self, target: Surface) -> None:
        self.target = target
        self.size = target.size
        self.scale = min(target.width / WIDTH, target.height / HEIGHT)
        self.four_colours = False
        self.back_colour = UNBRANDED.card_back
        self.v_backs = False  # set for each frame, by a game that has a V
        self._left = round((target.width - WIDTH * self.scale) / 2)
        self._top = round((target.height - HEIGHT * self.scale) / 2)
        self._items: list[_Item] = []
        self._shown: list[_Item] | None = None

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def to_pixel(self, at: Point) -> Point:
        return at[0] * self.scale + self._left, at[1] * self.scale + self._top

    def _paste(self, surface: Surface, corner: tuple[int, int], opacity: int) -> None:
        self._items.append(_Item(surface, (corner[0] + self._left, corner[1] + self._top), opacity))

    def show(self) -> bool:
        """Paint the frame, and say whether any of it changed."""
        areas = self._changed_areas()
        for area in areas:
            self.target.set_clip(area)
            self.target.fill(ROOM)
            for item in self._items:
                _blit(self.target, *item)
        self.target.set_clip(None)
        self._shown, self._items = self._items, []
        return bool(areas)

    def _changed_areas(self) -> list[Rect]:
        if self._shown is None:
            return [self.target.get_rect()]
        changed = set(self._shown) ^ set(self._items)
        before = [item for item in self._shown if item not in changed]
        after = [item for item in self._items if item not in changed]
        if len(before) != len(after):
            return [self.target.get_rect()]
        changed.update(old for old, new in zip(before, after, strict=True) if old != new)
        areas: list[Rect] = []
        for item in changed:
            area = item.surface.get_rect(topleft=item.corner)
            while (touching := area.collidelist(areas)) >= 0:
                area.union_ip(areas.pop(touching))
            areas.append(area)
        return areas


def _blit(target: Surface, surface: Surface, corner: tuple[int, int], opacity: int) -> None:
    if opacity == 255:
        target.blit(surface, corner)
    else:
        surface.set_alpha(opacity)
        target.blit(surface, corner)
        surface.set_alpha(255)
