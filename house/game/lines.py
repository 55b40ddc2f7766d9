"""Hand lines: what a paytable or a qualifier names. A line means "this hand or better"."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Card, Category
from house.errors import MalformedError, suggest
from house.game.ranking import FIVE_CARD, THREE_CARD, Ranking, Ranks
from house.ranges import Range
from house.text.toml import plain_word, show

_FIRST_PAIR, _TWO_PAIR = 13, 26
_OF_A_KIND = dict.fromkeys(("three", "3", "trip", "trips"), "three_of_a_kind")
_OF_A_KIND |= dict.fromkeys(("four", "4", "quad", "quads"), "four_of_a_kind")


class HandLine(int):
    """One of the 34 finest lines, weakest first: 13 high cards, 13 pairs, then each category."""

    __slots__ = ()

    @staticmethod
    def of(value: int, ranking: Ranking = FIVE_CARD) -> "HandLine":
        """The best line that a hand value reaches."""
        Category.of(value)  # refuses what is no hand value
        return lines_of(ranking)[bisect_right(lowest_values(ranking), value) - 1]

    @staticmethod
    def of_category(category: Category) -> "HandLine":
        """The line of any hand of a kind."""
        if category <= Category.PAIR:
            return LINES[_FIRST_PAIR * category]
        return LINES[_TWO_PAIR + category - Category.TWO_PAIR]

    @staticmethod
    def of_hole(hole: Sequence[Card]) -> "HandLine":
        """Hole cards alone, by the three-card ranking. Two make no straight or flush."""
        category, ranks = THREE_CARD.hand(hole)
        whole = HandLine.of_category(category)
        return LINES[whole + ranks[0]] if category <= Category.PAIR else whole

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
        """Its kind of hand."""
        return Category(self // _FIRST_PAIR if self < _TWO_PAIR else self - _TWO_PAIR + 2)

    @property
    def ranks(self) -> Ranks:
        """The ranks that it names, the most telling first. A whole kind has none."""
        return (self % _FIRST_PAIR,) if self < _TWO_PAIR and self % _FIRST_PAIR else ()

    @property
    def lowest_value(self) -> int:
        """The value of the weakest five-card hand that reaches it."""
        return LOWEST_VALUES[self]

    @property
    def hole_strength(self) -> int:
        """Its order among hole cards, where trips beat a straight and a straight beats a flush."""
        return sorted(LINES, key=THREE_CARD.strength).index(self)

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

ANY_HAND = LINES[0]


@cache
def lines_of(ranking: Ranking) -> tuple[HandLine, ...]:
    """A ranking's lines, the weakest first: each high card, each pair, then each kind."""
    return tuple(sorted((n for n in LINES if n.category in ranking.kinds), key=ranking.strength))


@cache
def lowest_values(ranking: Ranking) -> tuple[int, ...]:
    """The value at which each of a ranking's lines begins."""
    return tuple(map(ranking.lowest_value, lines_of(ranking)))


LOWEST_VALUES = lowest_values(FIVE_CARD)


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
