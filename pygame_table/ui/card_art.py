"""The faces and the back of the cards."""

from typing import NamedTuple

import pygame
from pygame import Surface

from house.cards import Card
from pygame_table.ui.canvas import Sheet
from pygame_table.ui.pictures import gradient, grown, halo, picture, rounded, vector
from pygame_table.ui.suits import pip, rank_text
from pygame_table.ui.text import Face, Style, lettering
from pygame_table.ui.theme import GOLD, INK

CARD_WIDTH, CARD_HEIGHT = 140, 196
_MARGIN = 10  # room for the shadow
_GLOW = 22
_BODY = (0, 0, CARD_WIDTH, CARD_HEIGHT)
_CORNER = 11
_RED, _NAVY, _SKIN = "#c8102e", "#1f3a6e", "#f7dfc0"
_TWO_COLOURS = (INK, _RED, _RED, INK)
_FOUR_COLOURS = ("#0b7d3b", "#1259c9", _RED, INK)
_JACK, _ACE = 9, 12

# For the deuce to the ten: the heights of the pips in the side columns, and in the middle one.
_PIPS: tuple[tuple[tuple[float, ...], tuple[float, ...]], ...] = (
    ((), (-1, 1)),
    ((), (-1, 0, 1)),
    ((-1, 1), ()),
    ((-1, 1), (0,)),
    ((-1, 0, 1), ()),
    ((-1, 0, 1), (-0.5,)),
    ((-1, 0, 1), (-0.5, 0.5)),
    ((-1, -0.33, 0.33, 1), (0,)),
    ((-1, -0.33, 0.33, 1), (-0.665, 0.665)),
)
_HAIR = (
    '<path d="M-14-50C-21-40-19-31-12-29H12C19-31 21-40 14-50Z" fill="#b9772b"/>',
    '<path d="M-12-52C-21-42-16-32-22-20H22C16-32 21-42 12-52Z" fill="#7a4420"/>',
    '<path d="M-13-52C-19-42-21-32-15-26H15C21-32 19-42 13-52Z" fill="#d9d6d0"/>',
)
_HEADWEAR = (
    '<path d="M3-60C8-72 19-73 25-69C19-66 16-61 9-57Z" fill="{gold}"/>'
    '<path d="M-14-50C-24-62-4-68 9-63C17-60 17-54 14-50Z" fill="{robe}"/>'
    '<path d="M-14-53H14V-48H-14Z" fill="{gold}"/>',
    '<path d="M-12-49L-17-62L-8-57L0-68L8-57L17-62L12-49Q0-53-12-49Z" fill="{gold}"/>'
    '<circle cy="-57" r="2.2" fill="{robe}"/><circle cy="-69" r="2" fill="#fff"/>'
    '<circle cx="-17" cy="-63" r="2" fill="#fff"/><circle cx="17" cy="-63" r="2" fill="#fff"/>',
    '<path d="M-11-38Q-10-22 0-15Q10-22 11-38Q7-32 0-35Q-7-32-11-38Z" fill="#d9d6d0"/>'
    '<path d="M-13-53C-15-70 15-70 13-53Z" fill="{robe}"/>'
    '<path d="M-14-48L-19-68L-9-58L0-72L9-58L19-68L14-48Z" fill="{gold}"/>'
    '<path d="M-15-53H15" fill="none"/><circle cy="-58" r="2.2" fill="{robe}"/>',
)


class CardBack(NamedTuple):
    colour: str
    v: bool  # whether its medallion has a V, or a spade


def _court(card: Card, colour: str) -> str:
    """A jack, queen or king: one half-figure, and the same again upside down."""
    robe, trim = (_NAVY, _RED) if colour == INK else (colour, _NAVY)
    figure = card.rank - _JACK
    half = (
        f'<g stroke="#2b2118" stroke-width=".8" stroke-linejoin="round">{_HAIR[figure]}'
        f'<path d="M-31 0V-11Q-27-23-8-27H8Q27-23 31-11V0Z" fill="{robe}"/>'
        f'<path d="M-19-24L-6 0H6L19-24L9-27H-9Z" fill="{GOLD}"/>'
        f'<path d="M-11-26L0-4L11-26Z" fill="{trim}"/>'
        f'<path d="M-5-32V-26Q0-20 5-26V-32Z" fill="{_SKIN}"/>'
        f'<ellipse cy="-41" rx="10.5" ry="13" fill="{_SKIN}"/>'
        f"{_HEADWEAR[figure].format(gold=GOLD, robe=robe)}"
        '<path d="M-7-44.5Q-4.5-46-2-44.5M7-44.5Q4.5-46 2-44.5M0-42L-1.2-37H1"'
        ' fill="none"/></g>'
        f'<path d="M-3.2-33.5Q0-30.5 3.2-33.5Z" fill="{_RED}"/>'
        '<circle cx="-4.5" cy="-42.5" r="1.2"/><circle cx="4.5" cy="-42.5" r="1.2"/>'
        f"{pip(card.suit, -22, -9, 9, '#fff')}{pip(card.suit, 22, -9, 9, '#fff')}"
    )
    frame = rounded((-31, -78, 62, 156), 4, f'fill="#fbf1d3" stroke="{robe}" stroke-width="1.2"')
    return f'{frame}{half}<g transform="rotate(180)">{half}</g>'


def _centrepiece(card: Card, colour: str) -> str:
    if card.rank == _ACE:
        return pip(card.suit, 0, 0, 72, colour)
    if card.rank >= _JACK:
        return _court(card, colour)
    sides, middle = _PIPS[card.rank]
    spots = [(x, y) for y in sides for x in (-18, 18)] + [(0, y) for y in middle]
    size = 22 if len(sides) == 4 else 27 if sides else 34
    return "".join(pip(card.suit, x, y * 62, size, colour, turned=y > 0) for x, y in spots)


def _stock(scale: float, printing: str) -> Sheet:
    """A blank card on its shadow, printed about its centre."""
    shapes = (
        gradient("paper", 0, CARD_HEIGHT, "#ffffff", "#f1eee4")
        + f'<g transform="translate({_MARGIN} {_MARGIN})">'
        + halo((1, 4, CARD_WIDTH - 2, CARD_HEIGHT - 2), _CORNER, "#000", reach=7, strength=0.6)
        + rounded(_BODY, _CORNER, 'fill="url(#paper)" stroke="#b9b5a8" stroke-width=".8"')
        + f'<g transform="translate({CARD_WIDTH / 2} {CARD_HEIGHT / 2})">{printing}</g></g>'
    )
    return Sheet(scale, CARD_WIDTH + 2 * _MARGIN, CARD_HEIGHT + 2 * _MARGIN, shapes)


def _face(scale: float, card: Card, four_colours: bool) -> Surface:
    colour = (_FOUR_COLOURS if four_colours else _TWO_COLOURS)[card.suit]
    corners = pip(card.suit, -50, -39, 25, colour) + pip(card.suit, 50, 39, 25, colour, turned=True)
    sheet = _stock(scale, _centrepiece(card, colour) + corners)
    index = lettering(scale, rank_text(card), Style(46, colour, Face.BOLD))
    if index.width > 33 * scale:
        index = pygame.transform.smoothscale(index, (34 * scale, index.height))
    x, y = sheet.width / 2, sheet.height / 2
    sheet.put(index, (x - 50, y - 73))
    sheet.put(pygame.transform.rotate(index, 180), (x + 50, y + 73))
    return sheet.surface


def _back(scale: float, back: CardBack) -> Surface:
    panel = (-63, -91, 126, 182)
    lattice = "".join(
        f"M{x} {y - 7}l7 7l-7 7l-7-7Z" for x in range(-49, 50, 14) for y in range(-77, 78, 14)
    )
    line = f'fill="none" stroke="{GOLD}"'
    dark = pygame.Color(back.colour).lerp("black", 0.33).hex[:7]
    v = f'<path d="M-18-14H-8L1 8L11-14H17L2 20H-3Z" fill="{GOLD}"/>'
    printing = (
        rounded(panel, 6, f'fill="{back.colour}"')
        + f'<path d="{lattice}" {line} stroke-width=".7" stroke-opacity=".55"/>'
        + rounded(grown(panel, -5), 3, f'{line} stroke-width="1.5"')
        + f'<circle r="33" fill="{dark}" stroke="{GOLD}" stroke-width="2"/>'
        + f'<circle r="28" {line} stroke-width=".7"/>'
        + (v if back.v else pip(3, 0, 0, 36, GOLD))
    )
    return _stock(scale, printing).surface


@picture
def card_picture(scale: float, card: Card | CardBack, size: float, four_colours: bool) -> Surface:
    """A card's face, or a back, at `size` times the standard."""
    if isinstance(card, CardBack):
        return _back(scale * size, card)
    return _face(scale * size, card, four_colours)


@picture
def glow_picture(scale: float, size: float, colour: str) -> Surface:
    body = (_GLOW, _GLOW, CARD_WIDTH, CARD_HEIGHT)
    shapes = halo(body, _CORNER, colour, reach=_GLOW - 1, strength=1.3) + rounded(
        grown(body, 5), _CORNER + 5, f'fill="{pygame.Color(colour).lerp("white", 0.35).hex[:7]}"'
    )
    return vector(scale * size, CARD_WIDTH + 2 * _GLOW, CARD_HEIGHT + 2 * _GLOW, shapes)
