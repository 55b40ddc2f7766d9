"""The four suits as shapes, in the order of `house.cards.SUITS`."""

from house.cards import RANKS, Card

SYMBOLS = "♣♦♥♠"

_STEM = "M-3 14C-4 32-9 42-19 50H19C9 42 4 32 3 14Z"
_OUTLINES = (
    "M0-50C24-50 30-24 15-9C34-21 50-6 50 10C50 36 16 43 0 16C-16 43-50 36-50 10"
    "C-50-6-34-21-15-9C-30-24-24-50 0-50Z",
    "M0-52Q17-23 41 0Q17 23 0 52Q-17 23-41 0Q-17-23 0-52Z",
    "M0 49C-12 26-48 6-48-21C-48-52-8-55 0-24C8-55 48-52 48-21C48 6 12 26 0 49Z",
    "M0-52C12-29 46-13 46 12C46 37 12 42 0 17C-12 42-46 37-46 12C-46-13-12-29 0-52Z",
)


def pip(suit: int, x: float, y: float, size: float, colour: str, *, turned: bool = False) -> str:
    stem = f'<path d="{_STEM}"/>' if suit in (0, 3) else ""
    return (
        f'<g transform="translate({x} {y}) scale({size / 100}) rotate({180 * turned})"'
        f' fill="{colour}"><path d="{_OUTLINES[suit]}"/>{stem}</g>'
    )


def rank_text(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10")


def cards_text(*cards: Card) -> str:
    """Cards as they read in a message: A♠ 10♥."""
    return " ".join(rank_text(card) + SYMBOLS[card.suit] for card in cards)
