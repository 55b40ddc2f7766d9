"""A theme file: a casino's logo, colours and contact line. It is no part of a game's rules."""

import io
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from PIL import Image, ImageOps, UnidentifiedImageError
from pydantic import PlainValidator, StrictStr

from house.errors import InputError, MalformedError, show
from house.game.keys import read_name
from house.present.theme import MAX_THEME_BYTES, UNBRANDED, Brand
from house.text.reading import read_bytes, read_text
from house.text.toml import FieldError, Section, parse_toml

# pygame knows the colours' names and draws SVG. It would greet the user on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

THEME_FORMAT = 1
MAX_LOGO_BYTES = 4 * 2**20
MAX_LOGO_SIDE = 4096
_LOGO_ROOM = (1200, 600)  # pixels: its place on the felt, in the largest window
_PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_LIGHTEST = 140  # of 255, in luma: the gold lettering needs a darker ground


def _format(typed: object) -> int:
    if str(typed) != str(THEME_FORMAT):
        raise MalformedError(
            f"{show(typed)} is not a theme format that this program reads; it reads {THEME_FORMAT}"
        )
    return THEME_FORMAT


def _colour(typed: object) -> str:
    text = str(typed).strip().lower()
    if digits := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text):
        text = "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    try:
        colour = pygame.Color(text)
    except ValueError:
        raise MalformedError(
            f'{show(typed)} is not a colour; write one such as "#1a4f96" or "navy"'
        ) from None
    if colour.grayscale().r > _LIGHTEST:
        raise MalformedError(f"{show(typed)} is too light for gold lettering; choose a darker one")
    return colour.hex[:7]


def _contact(typed: object) -> str:
    return read_name(typed) if typed != "" else ""


class ThemeFile(Section):
    format: Annotated[int, PlainValidator(_format)] = THEME_FORMAT
    logo: StrictStr = ""
    felt: Annotated[str, PlainValidator(_colour)] = ""
    card_back: Annotated[str, PlainValidator(_colour)] = UNBRANDED.card_back
    contact: Annotated[str, PlainValidator(_contact)] = ""


def load_theme(path: str | os.PathLike[str]) -> Brand:
    """The logo's path is taken from the theme file's own folder."""
    return parse_theme(
        read_text(path, MAX_THEME_BYTES),
        str(path),
        lambda logo: read_bytes(Path(path).parent / logo, MAX_LOGO_BYTES),
    )


def parse_theme(text: str, source: str, read_logo: Callable[[str], bytes]) -> Brand:
    """A theme file's text. `read_logo` gives the content of the file that it names."""
    theme = ThemeFile.from_dict(parse_toml(text, source), source)
    felt = UNBRANDED.felt
    if theme.felt:
        felt = theme.felt, pygame.Color(theme.felt).lerp("black", 0.58).hex[:7]
    try:
        logo = _logo(read_logo(theme.logo), theme.logo) if theme.logo else b""
    except InputError as error:
        raise FieldError(("logo",), str(error), source) from None
    return Brand(felt, theme.card_back, logo, theme.contact)


def _logo(content: bytes, path: str) -> bytes:
    """As a PNG no larger than the felt needs. Nothing is decoded before its size is known."""
    png = io.BytesIO()
    too_large = f"{path} is too large; the limit is {MAX_LOGO_SIDE:,} pixels a side"
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=_PICTURE_FORMATS)
        if max(picture.size) > MAX_LOGO_SIDE:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except UnidentifiedImageError:
        upright = _drawing(path, content)
    except Image.DecompressionBombError:
        raise MalformedError(too_large) from None
    except (OSError, ValueError, SyntaxError):  # Pillow has each of these for a damaged file
        raise MalformedError(f"{path} is damaged; save the picture again") from None
    upright.thumbnail(_LOGO_ROOM)
    upright.save(png, "PNG")
    return png.getvalue()


def _drawing(path: str, content: bytes) -> Image.Image:
    """An SVG, drawn at the size that the felt needs, whatever size it states."""
    try:
        drawn = pygame.image.load_sized_svg(io.BytesIO(content), _LOGO_ROOM)
    except pygame.error:
        raise MalformedError(f"{path} is not a picture; save it as PNG, JPEG or SVG") from None
    return Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
