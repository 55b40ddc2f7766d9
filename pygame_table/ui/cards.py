"""Cards on the table: where each lies, and how they are dealt, turned and set into a V."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame import Surface

from house.cards import Card
from pygame_table.ui.animation import Animator
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.card_art import CARD_HEIGHT, CARD_WIDTH, CardBack, card_picture, glow_picture
from pygame_table.ui.pictures import picture
from pygame_table.ui.theme import Box, Point, around

_LIFT = 8
_GLOW, _ACCENT = "#ffd23f", "#35b6ff"
V_REACH = 170

_Subject = Card | CardBack | str  # a face, a back, or a glow of this colour


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0  # degrees, anticlockwise


def row_poses(at: Point, count: int, size: float = 1, *, spacing: float = 1.1) -> list[Pose]:
    """Cards side by side about `at`. A spacing under 1 overlaps them."""
    step = CARD_WIDTH * size * spacing
    return [Pose(at[0] + (place - (count - 1) / 2) * step, at[1]) for place in range(count)]


def v_poses(
    at: Point, size: float = 1, *, inverted: bool = False, reach: float = V_REACH
) -> list[Pose]:
    """The left card, the point and the right card of a V about `at`."""
    x, y = at
    reach, drop, lean = reach * size, 28 * size, 20
    if inverted:
        drop, lean = -drop, -lean
    return [Pose(x - reach, y - drop, lean), Pose(x, y + drop), Pose(x + reach, y - drop, -lean)]


@dataclass(eq=False)
class CardSprite:
    """One card. Tween any number; all but the position and size run from 0 to 1."""

    card: Card | None  # None for a card whose face this viewer may not know
    x: float
    y: float
    angle: float = 0
    size: float = 1
    face_up: float = 0
    glow: float = 0
    accent: float = 0  # a second glow, under the first
    lift: float = 0
    shade: float = 0
    alpha: float = 1
    _last_look: object = field(default=None, init=False, repr=False)

    @property
    def box(self) -> Box:
        return around((self.x, self.y), CARD_WIDTH * self.size, CARD_HEIGHT * self.size)

    def move(self, animator: Animator, pose: Pose, seconds: float = 0.42) -> None:
        animator.tween(self, seconds, x=pose.x, y=pose.y, angle=pose.angle)

    def flip(self, animator: Animator, *, delay: float = 0) -> None:
        animator.tween(self, 0.42, delay=delay, face_up=1)

    def draw(self, canvas: Canvas) -> None:
        back = CardBack(canvas.back_colour, canvas.v_backs)
        card = back if self.card is None or self.face_up <= 0.5 else self.card
        narrowing = abs(2 * self.face_up - 1)
        look = _Look(self.size, self.angle, narrowing, self.shade)
        paint = _resting if look == self._last_look else _moving
        self._last_look = look
        at = (self.x, self.y - (self.lift + 1 - narrowing) * _LIFT * self.size)
        for colour, strength in ((_ACCENT, self.accent * (1 - self.glow)), (_GLOW, self.glow)):
            if strength > 0:
                glow = paint(canvas.scale, colour, look._replace(shade=0), False)
                canvas.put(glow, at, alpha=strength * self.alpha)
        canvas.put(paint(canvas.scale, card, look, canvas.four_colours), at, alpha=self.alpha)


class _Look(NamedTuple):
    size: float
    angle: float
    narrowing: float
    shade: float


def _posed(scale: float, what: _Subject, look: _Look, four: bool, detail: int) -> Surface:
    """Drawn `detail` times too large and then reduced, which keeps a tilted card sharp."""
    size = round(look.size * 20) / 20 or 0.05  # a growing card reuses a few drawings
    if isinstance(what, str):
        surface = glow_picture(scale, size * detail, what)
    else:
        surface = card_picture(scale, what, size * detail, four and isinstance(what, Card))
    if look.narrowing < 1 or size != look.size:
        stretch = look.size / size
        width = max(1, surface.width * stretch * look.narrowing)
        surface = pygame.transform.smoothscale(surface, (width, surface.height * stretch))
    if look.shade:
        tint = Surface(surface.size, pygame.SRCALPHA)
        tint.fill(pygame.Color("white").lerp("#8d9b96", look.shade))
        tint.blit(surface, special_flags=pygame.BLEND_RGBA_MULT)
        surface = tint
    if look.angle:
        surface = pygame.transform.rotozoom(surface, look.angle, 1)
    return pygame.transform.smoothscale_by(surface, 1 / detail) if detail > 1 else surface


def _moving(scale: float, what: _Subject, look: _Look, four: bool, /) -> Surface:
    return _posed(scale, what, look, four, detail=1)


@picture
def _resting(scale: float, what: _Subject, look: _Look, four: bool, /) -> Surface:
    return _posed(
        scale, what, look, four, detail=2 if look.angle and not isinstance(what, str) else 1
    )


def form_v(
    animator: Animator,
    hand: Sequence[CardSprite],
    point: int,
    at: Point,
    *,
    inverted: bool = False,
    reach: float = V_REACH,
) -> list[CardSprite]:
    """Slide three cards into a V with `hand[point]` in the middle. Returns them left to right."""
    left, right = (sprite for place, sprite in enumerate(hand) if place != point)
    ordered = [left, hand[point], right]
    for sprite, pose in zip(
        ordered, v_poses(at, left.size, inverted=inverted, reach=reach), strict=True
    ):
        sprite.move(animator, pose, 0.5)
    return ordered


def spotlight(animator: Animator, sprites: Iterable[CardSprite], winners: Sequence[Card]) -> None:
    """Raise and light the winning cards one after another, and shade those with no accent."""
    for sprite in sprites:
        if sprite.card in winners:
            delay = 0.09 * winners.index(sprite.card)
            animator.tween(sprite, 0.4, delay=delay, glow=1, lift=1, shade=0)
        else:
            animator.tween(sprite, 0.4, glow=0, lift=0, shade=0 if sprite.accent else 1)
