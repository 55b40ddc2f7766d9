"""The stage and its colours. Every position is in stage units, whatever the window's size."""

from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, width, height

WIDTH, HEIGHT = 1920, 1080
MIDDLE = WIDTH / 2

ROOM = "#090b10"
PANEL = "#12161f"
INK = "#16171c"
WHITE = "#fbfaf5"
CREAM = "#f1ead2"
MUTED = "#a3abba"
GOLD = "#e9c46a"
BRIGHT_GOLD = "#ffe08a"
DARK_GOLD = "#9a7430"
WIN = "#74e39a"
LOSS = "#ff8d85"
HINT = "#86ccff"
CARD_BACK = "#8a1426"
GREEN = ("#17804f", "#073a25")  # felt under the lamp, and at the edge of its light


class Brand(NamedTuple):
    """Whose table it is. `logo` is a picture file's content."""

    felt: tuple[str, str] = GREEN
    card_back: str = CARD_BACK
    logo: bytes = b""
    contact: str = ""


UNBRANDED = Brand()


def centre(box: Box) -> Point:
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def around(at: Point, width: float, height: float) -> Box:
    return at[0] - width / 2, at[1] - height / 2, width, height
