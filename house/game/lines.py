"""Hand lines: what a paytable or a qualifier names. A line means "this hand or better"."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from house.cards import RANKS, SUITS, Card, Category
from house.errors import MalformedError, show, suggest
from house.game.hand_names import hand_word, name_hand, read_hand
from house.game.ranking import FIVE_CARD, THREE_CARD, Hand, Ranking, Ranks
from house.ranges import Range

_MOST_RANKS = 5


class HandLine(int):
    """A kind of hand with as many ranks as it names: "flush", "pair of fours", "ace-king high".

    Lines compare as five-card hands do. For another order, sort by `Ranking.strength`.
    """

    # The number is written in base 13: the kind, and then five ranks. Unnamed ones are 0, a two.
    __slots__ = ()

    @staticmethod
    def of_hand(hand: Hand) -> "HandLine":
        """The line that begins at a hand."""
        number = int(hand.category)
        for rank in (*hand.ranks, *[0] * _MOST_RANKS)[:_MOST_RANKS]:
            number = number * len(RANKS) + rank
        return HandLine(number)

    @staticmethod
    def of(value: int) -> "HandLine":
        """The best of the usual lines that a five-card hand value reaches."""
        Category.of(value)  # refuses what is no hand value
        return line_reached(FIVE_CARD, LINES, value)

    @staticmethod
    def of_category(category: Category) -> "HandLine":
        """The line of any hand of a kind."""
        return HandLine.of_hand(Hand(category, ()))

    @staticmethod
    def of_hole(hole: Sequence[Card]) -> "HandLine":
        """Hole cards alone, by the three-card ranking. Two make no straight or flush."""
        return _usual(THREE_CARD.hand(hole))

    @staticmethod
    def find(typed: object) -> "HandLine | None":
        """As `parse`, but None for what is not a hand."""
        hand = read_hand(typed)
        return None if hand is None or len(hand.ranks) > _MOST_RANKS else HandLine.of_hand(hand)

    @staticmethod
    def parse(typed: object) -> "HandLine":
        """A line as people write it: `full_house`, "Quads", 44, "jacks or better", "four aces"."""
        if isinstance(typed, HandLine):
            return typed
        if (line := HandLine.find(typed)) is None:
            space = "_" if "_" in str(typed) else " "  # answered as it was typed
            names = [str(line).replace(" ", space) for line in LINES]
            mend = suggest(hand_word(typed).replace("_", space), names)
            if mend.startswith("use"):
                mend = "write a hand such as 'flush', 'pair of aces' or 'ace-king high'"
            raise MalformedError(f"{show(typed)} is not a hand; {mend}")
        return line

    @property
    def category(self) -> Category:
        """Its kind of hand."""
        return _hand(self).category

    @property
    def ranks(self) -> Ranks:
        """The ranks that it names, the most telling first. A whole kind has none."""
        return _hand(self).ranks

    @property
    def since(self) -> int:
        """The first game-file format that can name it."""
        return 1 if self == _usual(_hand(self)) else 3

    @property
    def lowest_value(self) -> int:
        """The value of the weakest five-card hand that reaches it."""
        return FIVE_CARD.lowest_value(self)

    @property
    def hole_strength(self) -> int:
        """Its order among hole cards, where trips beat a straight and a straight beats a flush."""
        return sorted({*LINES, self}, key=THREE_CARD.strength).index(self)

    @property
    def key(self) -> str:
        """Its spelling in a game file."""
        return str(self).replace(",", "").replace(" ", "_")

    def __str__(self) -> str:
        return name_hand(_hand(self))

    def __repr__(self) -> str:
        return f"HandLine.parse('{self}')"


@cache
def _hand(line: int) -> Hand:
    ranks: list[int] = []
    for _ in range(_MOST_RANKS):
        line, rank = divmod(line, len(RANKS))
        if rank or ranks:
            ranks.insert(0, rank)
    return Hand(Category(line), tuple(ranks))


def _usual(hand: Hand) -> HandLine:
    by_rank = hand.category <= Category.PAIR
    return HandLine.of_hand(Hand(hand.category, hand.ranks[:1] if by_rank else ()))


LINES = tuple(sorted({_usual(Hand(kind, (rank,))) for kind in Category for rank in range(13)}))
"""The 34 usual lines, weakest first: 13 high cards, 13 pairs, then each other kind."""

ANY_HAND = LINES[0]

Lines = tuple[HandLine, ...]


def lines_of(ranking: Ranking, named: Iterable[HandLine] = ()) -> Lines:
    """A ranking's usual lines, with any others that are `named`, the weakest first."""
    return _lines_of(ranking, frozenset(named).difference(LINES))


@cache
def _lines_of(ranking: Ranking, named: frozenset[HandLine]) -> Lines:
    lines = (line for line in {*LINES, *named} if line.category in ranking.kinds)
    return tuple(sorted(lines, key=ranking.strength))


@cache
def lowest_values(ranking: Ranking, lines: Lines) -> tuple[int, ...]:
    """The value at which each line begins."""
    return tuple(map(ranking.lowest_value, lines))


def line_reached(ranking: Ranking, lines: Lines, value: int) -> HandLine:
    """The best of some lines that a hand value reaches."""
    return lines[bisect_right(lowest_values(ranking, lines), value) - 1]


class Colour(StrEnum):
    """What all of some cards have in common."""

    RED = "red"
    BLACK = "black"
    SAME = "same"

    @staticmethod
    def of(cards: Iterable[Card]) -> "Colour | None":
        """Red or black; None if they are mixed."""
        colours = {Colour.RED if SUITS[card.suit] in "dh" else Colour.BLACK for card in cards}
        return colours.pop() if len(colours) == 1 else None


class Sighting(NamedTuple):
    """All that a side bet sees of one deal. What none of its lines asks is left at its default."""

    hand: HandLine | None
    """None when the bet needs a win, or a beaten hand, and there is none."""
    hole: frozenset[Range] = frozenset()
    """Those of its lines' ranges that the player's cards are in."""
    dealer: frozenset[Range] = frozenset()
    """Those that the dealer's cards are in."""
    colour: Colour | None = None
    """Red or black, if all the cards that the bet looks at are."""
    suited: int = 0
    """The most of those cards that share a suit."""
    pushed: bool = False
    """Whether the hand tied or lost, in a bet that then returns the stake."""


@dataclass(frozen=True)
class CardLine:
    """A side bet's line that asks about cards. It matches when all that it names hold."""

    hand: HandLine | None = None
    hole: Range | None = None
    dealer: Range | None = None
    colour: Colour | None = None
    suited: int = 0

    @property
    def key(self) -> str:
        """Its name among the lines of its table."""
        return str(self)

    @property
    def since(self) -> int:
        """The first game-file format that can write it."""
        return 3 if self.colour or self.suited else max(2, (self.hand or ANY_HAND).since)

    def fits_cards(self, seen: Sighting) -> bool:
        """Whether all that it asks holds, the hand apart."""
        colours = (None, seen.colour, Colour.SAME) if seen.colour else (None,)
        return (
            self.hole in (None, *seen.hole)
            and self.dealer in (None, *seen.dealer)
            and self.colour in colours
            and self.suited <= seen.suited
        )

    def __str__(self) -> str:
        cards = [str(self.hole)] if self.hole else []
        if self.dealer:
            cards.append(f"dealer {self.dealer}")
        if self.colour:
            cards.append("all one colour" if self.colour is Colour.SAME else f"all {self.colour}")
        if self.suited:
            cards.append(f"{self.suited} of a suit")
        return " and ".join(cards) + (f" with {self.hand}" if self.hand else "")


Line = HandLine | CardLine


def card_line(line: Line) -> CardLine:
    """Either kind of line, with all that it asks of the hand and of the cards."""
    return line if isinstance(line, CardLine) else CardLine(line)
