"""Lettering, in Adobe's Source typefaces. Suit symbols are drawn from our own shapes."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from importlib.resources import files

import pygame
from pygame import Surface

from pygame_table.ui.pictures import picture, vector
from pygame_table.ui.suits import SYMBOLS, pip
from pygame_table.ui.theme import CREAM

_CAP_HEIGHT = 0.66
_NO_SUCH_LETTER = "\uffff"
_LINE_HEIGHT = 1.3
_PIP_WIDTH = 0.72
_SMALLEST_SHARE = 0.62  # of its size, to which a line shrinks before it is cut short


class Face(Enum):
    REGULAR = ("font_source_sans_pro", "SourceSansPro-Regular")
    MEDIUM = ("font_source_sans_pro", "SourceSansPro-Semibold")
    BOLD = ("font_source_sans_pro", "SourceSansPro-Bold")
    SERIF = ("font_source_serif_pro", "SourceSerifPro-Bold")


@dataclass(frozen=True)
class Style:
    size: float
    colour: str = CREAM
    face: Face = Face.MEDIUM
    tracking: float = 0  # extra space between letters, as a share of the size


@lru_cache(maxsize=96)
def _font(face: Face, pixels: int) -> pygame.Font:
    pygame.font.init()
    package, name = face.value
    return pygame.Font(str(files(package) / "files" / f"{name}.ttf"), max(pixels, 1))


def missing_letters(text: str) -> list[str]:
    """Those that a typeface lacks, and would draw as its empty box."""
    fonts = [_font(face, 200) for face in Face]
    return [
        letter
        for letter in dict.fromkeys(_printable(text))
        if letter not in SYMBOLS
        and any(font.metrics(letter) == font.metrics(_NO_SUCH_LETTER) for font in fonts)
    ]


def _printable(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    return "".join(letter if letter.isprintable() else " " for letter in composed)


def _runs(text: str, style: Style) -> list[str]:
    text = _printable(text)
    return list(text) if style.tracking else re.findall(f"[{SYMBOLS}]|[^{SYMBOLS}]+", text)


def measure(text: str, style: Style) -> float:
    """The width of a line in stage units, the same at every window size."""
    font = _font(style.face, 200)
    ems = (_PIP_WIDTH if run in SYMBOLS else font.size(run)[0] / 200 for run in _runs(text, style))
    return style.size * sum(em + style.tracking for em in ems)


def wrap(text: str, style: Style, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", style) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _fitted(text: str, style: Style, width: float) -> tuple[str, Style]:
    if (natural := measure(text, style)) <= width:
        return text, style
    style = replace(style, size=style.size * max(width / natural, _SMALLEST_SHARE))
    while len(text) > 1 and (natural := measure(text, style)) > width + 1:
        text = text[: max(0, min(len(text) - 2, int(len(text) * width / natural)))] + "…"
    return text, style


@picture
def lettering(scale: float, text: str, style: Style, width: float | None = None) -> Surface:
    """One line, its capitals centred from top to bottom. It shrinks to fit `width`."""
    if width is not None:
        text, style = _fitted(text, style, width)
    pixels = style.size * scale
    font = _font(style.face, round(pixels))
    height = round(pixels * _LINE_HEIGHT)
    baseline = round((height + pixels * _CAP_HEIGHT) / 2)
    placed, x = [], 0.0
    for run in _runs(text, style):
        if run in SYMBOLS:
            shape = pip(SYMBOLS.index(run), _PIP_WIDTH * 52, 35, 66, style.colour)
            piece, rise = vector(pixels / 100, _PIP_WIDTH * 100, 70, shape), pixels * 0.68
        elif font.size(run)[0]:
            piece, rise = font.render(run, True, style.colour), font.get_ascent()
        else:
            continue
        placed.append((piece, (round(x), baseline - round(rise))))
        x += piece.width + style.tracking * pixels
    surface = Surface((max(1, round(x - style.tracking * pixels) + 1), height), pygame.SRCALPHA)
    surface.blits(placed)
    if width is not None and surface.width > width * scale:  # letters snap to whole pixels
        return pygame.transform.smoothscale(surface, (max(1, width * scale), height))
    return surface
