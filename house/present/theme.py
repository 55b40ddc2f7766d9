"""A casino's look, for the demo table and for what is printed."""

import os
from typing import NamedTuple

MAX_THEME_BYTES = 16_384


class Brand(NamedTuple):
    """What a theme file says."""

    felt: tuple[str, str] = ("#17804f", "#073a25")
    """The cloth under the lamp, and at the edge of its light."""
    card_back: str = "#8a1426"
    logo: bytes = b""
    """A PNG file's content."""
    contact: str = ""


UNBRANDED = Brand()

ThemeLike = Brand | str | os.PathLike[str] | None


def brand_of(theme: ThemeLike) -> Brand:
    """A theme file by its path. With none, the plain look."""
    if theme is None or isinstance(theme, Brand):
        return theme or UNBRANDED
    from house.present.theme_file import load_theme  # pygame is slow to import

    return load_theme(theme)
