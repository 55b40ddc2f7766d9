"""The stage and its colours. Every position is in stage units, whatever the window's size."""

from house.present.theme import UNBRANDED as UNBRANDED
from house.present.theme import Brand as Brand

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


def centre(box: Box) -> Point:
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def around(at: Point, width: float, height: float) -> Box:
    return at[0] - width / 2, at[1] - height / 2, width, height
