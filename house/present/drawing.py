"""Pictures as plain marks, which the page and the PDF both draw. Sizes are in points, and y runs
down."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor, log10

from house.cards import RANKS, Card

WIDTH = 500
INK, GREEN, SOFT, RULE, TINT = "#1b2420", "#14382c", "#56635d", "#d5dbd8", "#eef3f0"
RED, AMBER, WHITE = "#b3202c", "#b7791f", "#ffffff"
SHADES = ("#1f5c47", "#6aa58f", "#c3ddd2")
SUIT_SIGNS = "♣♦♥♠"


@dataclass(frozen=True)
class Box:
    """Placed by its top left corner."""

    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    radius: float = 0


@dataclass(frozen=True)
class Trace:
    """Straight lines through points."""

    points: Sequence[tuple[float, float]]
    stroke: str | None
    fill: str | None = None


@dataclass(frozen=True)
class Caption:
    """Placed by its baseline. `anchor` is start, middle or end."""

    x: float
    y: float
    text: str
    size: float = 8
    colour: str = SOFT
    anchor: str = "middle"
    bold: bool = False
    turn: float = 0
    """Degrees anticlockwise, about its place."""
    bend: float = 0
    """The radius of a circle, centred above its middle, along which it runs."""


Mark = Box | Trace | Caption


@dataclass(frozen=True)
class Drawing:
    """`label` is for a screen reader, and a spreadsheet has `words` in the picture's place."""

    label: str
    height: float
    marks: Sequence[Mark]
    words: str = ""


@dataclass(frozen=True)
class Scale:
    """Lays the values from `low` to `high` between two places in a drawing."""

    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    @property
    def ticks(self) -> list[float]:
        rough = (self.high - self.low) / 8
        step = next(s for k in (1, 2, 5, 10) if (s := k * 10.0 ** floor(log10(rough))) >= rough)
        return [n * step for n in range(-floor(-self.low / step), floor(self.high / step) + 1)]


def card_face(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10") + SUIT_SIGNS[card.suit]


def draw_cards(hands: Mapping[str, Sequence[Card]], points: Sequence[Card | None]) -> Drawing:
    """A row of cards, by whose they are."""
    marks, x = list[Mark](), 1.0
    for whose, cards in hands.items():
        marks.append(Caption(x, 9, whose, anchor="start"))
        for card in cards:
            colour, point = RED if card.suit in (1, 2) else INK, card in points
            marks.append(Box(x, 14, 30, 40, TINT if point else WHITE, GREEN if point else SOFT, 3))
            marks.append(Caption(x + 15, 38, card_face(card), 11, colour, bold=True))
            if point:
                marks.append(Caption(x + 15, 49, "point", 6.5))
            x += 33
        x += 20
    words = "; ".join(f"{whose}: {' '.join(map(str, cards))}" for whose, cards in hands.items())
    return Drawing(words, 56, marks, words)
