"""Hand lines: what a paytable or a qualifier names. A line means "this hand or better"."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Card, Category
from house.errors import MalformedError, suggest
from house.ranges import Range
from house.text.toml import plain_word, show

_FIRST_PAIR, _TWO_PAIR = 13, 26
_OF_A_KIND = dict.fromkeys(("three", "3", "trip", "trips"), "three_of_a_kind")
_OF_A_KIND |= dict.fromkeys(("four", "4", "quad", "quads"), "four_of_a_kind")


class HandLine(int):
    """One of the 34 finest lines, weakest first: 13 high cards, 13 pairs, then each category."""

    __slots__ = ()

    @staticmethod
    def of(value: int) -> "HandLine":
        """The best line that a hand value reaches."""
        Category.of(value)  # refuses what is no hand value
        return LINES[bisect_right(LOWEST_VALUES, value) - 1]

    @staticmethod
    def of_category(category: Category) -> "HandLine":
        if category <= Category.PAIR:
            return LINES[_FIRST_PAIR * category]
        return LINES[_TWO_PAIR + category - Category.TWO_PAIR]

    @staticmethod
    def of_hole(hole: Sequence[Card]) -> "HandLine":
        """Hole cards alone. Three can make straights and flushes; two cannot."""
        ranks = sorted(card.rank for card in hole)
        if len(set(ranks)) < len(ranks):
            trips = len(ranks) == 3 and ranks[0] == ranks[2]
            return HandLine.of_category(Category.THREE_OF_A_KIND) if trips else _pair(ranks[1])
        straight = len(ranks) == 3 and (ranks[2] - ranks[0] == 2 or ranks == [0, 1, 12])
        flush = len(ranks) == 3 and len({card.suit for card in hole}) == 1
        if straight and flush:
            royal = ranks[0] == 10
            return HandLine.of_category(Category.ROYAL_FLUSH if royal else Category.STRAIGHT_FLUSH)
        if straight or flush:
            return HandLine.of_category(Category.STRAIGHT if straight else Category.FLUSH)
        return LINES[ranks[-1]]

    @staticmethod
    def find(typed: object) -> "HandLine | None":
        """As `parse`, but None for what is not a hand."""
        return _SPELLINGS.get(_word(typed).replace("_", ""))

    @staticmethod
    def parse(typed: object) -> "HandLine":
        """A line as people write it: `full_house`, "Quads", "pair of 4s", 44, "jacks or better"."""
        if isinstance(typed, HandLine):
            return typed
        if (line := HandLine.find(typed)) is None:
            word = _word(typed)
            mend = suggest(word, [line.key for line in LINES])
            many, _, ranks = word.partition("_")
            if many in _OF_A_KIND and _SPELLINGS.get(ranks) in LINES[_FIRST_PAIR:_TWO_PAIR]:
                mend = f"only pairs and high cards go by rank, so write '{_OF_A_KIND[many]}'"
            elif mend.startswith("use"):
                mend = "write a hand such as 'flush', 'pair_of_aces' or 'ace_high'"
            raise MalformedError(f"{show(typed)} is not a hand; {mend}")
        return line

    @property
    def category(self) -> Category:
        return Category(self // _FIRST_PAIR if self < _TWO_PAIR else self - _TWO_PAIR + 2)

    @property
    def lowest_value(self) -> int:
        return LOWEST_VALUES[self]

    @property
    def hole_strength(self) -> int:
        """Its order among hole cards, where trips beat a straight and a straight beats a flush."""
        swap = {Category.THREE_OF_A_KIND: 2, Category.FLUSH: -2}
        return self + swap.get(self.category, 0)

    @property
    def key(self) -> str:
        """Its spelling in a game file."""
        return str(self).replace(" ", "_")

    def __str__(self) -> str:
        if 0 < self < _FIRST_PAIR:
            return f"{RANK_NAMES[self]} high"
        if _FIRST_PAIR < self < _TWO_PAIR:
            return f"pair of {RANK_PLURALS[self - _FIRST_PAIR]}"
        return str(self.category)

    def __repr__(self) -> str:
        return f"HandLine.parse('{self}')"


class Sighting(NamedTuple):
    """All that a side bet sees of one deal."""

    hand: HandLine | None
    """None when the bet needs a win, or a beaten hand, and there is none."""
    hole: frozenset[Range] = frozenset()
    """Those of its lines' ranges that the player's cards are in."""
    dealer: frozenset[Range] = frozenset()


@dataclass(frozen=True)
class CardLine:
    """A side bet's line that names cards. It matches when all that it names hold."""

    hand: HandLine | None = None
    hole: Range | None = None
    dealer: Range | None = None

    @property
    def key(self) -> str:
        """Its name among the lines of its table."""
        return str(self)

    def __str__(self) -> str:
        cards = [str(self.hole)] if self.hole else []
        cards += [f"dealer {self.dealer}"] if self.dealer else []
        return " and ".join(cards) + (f" with {self.hand}" if self.hand else "")


Line = HandLine | CardLine


def card_line(line: Line) -> CardLine:
    """Either kind of line, with what it asks of the hand, the hole cards and the dealer's."""
    return line if isinstance(line, CardLine) else CardLine(line)


def _word(typed: object) -> str:
    word = plain_word(re.sub("['’]", "", str(typed))).strip("_.:")
    return re.sub(r"^an?_(?!high)|_?(or_(better|higher)|\+)$", "", word)


def _pair(rank: int) -> HandLine:
    return LINES[_FIRST_PAIR + rank]


LINES = tuple(map(HandLine, range(_TWO_PAIR + len(Category) - 2)))

# Below a high card lie all sets of five lower ranks but the straights. A pair has 220 kickers.
LOWEST_VALUES = (
    *(1 + comb(rank, 5) - max(0, rank - 4) for rank in range(13)),
    *(Category.PAIR.lowest_value + comb(12, 3) * rank for rank in range(13)),
    *(category.lowest_value for category in Category if category > Category.PAIR),
)


def _spellings() -> dict[str, HandLine]:
    nicknames = {
        Category.HIGH_CARD: "highcards nopair anyhand allother allothers other others",
        Category.PAIR: "onepair 1pair anypair pairs",
        Category.TWO_PAIR: "twopairs 2pair 2pairs",
        Category.THREE_OF_A_KIND: "trips set 3ofakind 3oak",
        Category.FULL_HOUSE: "boat",
        Category.FOUR_OF_A_KIND: "quads 4ofakind 4oak",
        Category.ROYAL_FLUSH: "royal miniroyal royalstraightflush",
    }
    found = {line.key.replace("_", ""): line for line in LINES}
    for category, words in nicknames.items():
        found |= dict.fromkeys(words.split(), HandLine.of_category(category))
    for rank, letter in enumerate(RANKS.lower()):
        short = [letter, *(["10"] if letter == "t" else [])]
        names = [*short, RANK_NAMES[rank], *(["deuce"] if rank == 0 else [])]
        plurals = [RANK_PLURALS[rank], *(name + "s" for name in names)]
        found |= {f"{name}high": LINES[rank] for name in names}
        pairs = [start + plural for plural in plurals for start in ("", "pair", "pairof")]
        found |= dict.fromkeys(pairs + [name * 2 for name in short], _pair(rank))
    return found


_SPELLINGS = _spellings()
