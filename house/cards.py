"""Cards, how they are written, and what hands are worth."""

import operator
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple, Self, SupportsIndex

import house._core as _core
from house.errors import IllegalError, MalformedError, show, suggest

RANKS = "23456789TJQKA"
SUITS = "cdhs"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
RANK_PLURALS = tuple("sixes" if name == "six" else name + "s" for name in RANK_NAMES)

SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])", re.IGNORECASE | re.ASCII)
_WORD = re.compile(r"[^\s,]+?[cdhsCDHS]|[^\s,]+")
_HOW = "write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), as in As or Td"


class Card(int):
    """A card, which is also the number 4 * rank + suit. `Card("As") == Card(51) == 51`."""

    __slots__ = ()

    def __new__(cls, card: str | SupportsIndex) -> Self:
        if isinstance(card, str):
            match = _CARD.fullmatch(card.strip().translate(SUIT_SYMBOLS))
            if not match:
                raise MalformedError(f"unknown card {card!r}: {_HOW}")
            rank = RANKS.index(match[1].upper().replace("10", "T"))
            return super().__new__(cls, 4 * rank + SUITS.index(match[2].lower()))
        if not hasattr(card, "__index__") or not 0 <= operator.index(card) < 52:
            raise MalformedError(f"unknown card {card}: as a number a card is 0 to 51")
        return super().__new__(cls, card)

    @property
    def rank(self) -> int:
        """From 0 for a two to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """From 0 to 3, in the order clubs, diamonds, hearts, spades."""
        return self & 3

    def __str__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    def __repr__(self) -> str:
        return f"Card('{self}')"


DECK = tuple(map(Card, range(52)))
_BY_NAME = {str(card): card for card in DECK}


class Deck(NamedTuple):
    """The full deck, or a small one for checking against plain enumeration."""

    ranks: tuple[int, ...] = tuple(range(13))
    suits: int = 4

    @property
    def size(self) -> int:
        return len(self.ranks) * self.suits

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if card.rank in self.ranks and card.suit < self.suits)

    def for_core(self) -> _core.solve.Deck:
        return _core.solve.Deck(sum(1 << rank for rank in self.ranks), self.suits)


FULL_DECK = Deck()

CardsLike = str | Iterable[str | SupportsIndex]


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Cards from text ("As 10d,K♥", "AsTd") or from a sequence. None may be repeated."""
    if isinstance(cards, str):
        cards = [_BY_NAME.get(word, word) for word in _WORD.findall(cards.translate(SUIT_SYMBOLS))]
    elif not isinstance(cards, Iterable):
        raise MalformedError(f"cards are text, such as 'As Td', or a sequence, not {cards!r}")
    parsed = tuple([card if type(card) is Card else Card(card) for card in cards])
    if len(set(parsed)) < len(parsed):
        raise IllegalError(f"{Counter(parsed).most_common(1)[0][0]} appears more than once")
    return parsed


def format_cards(cards: Iterable[int]) -> str:
    return " ".join(str(DECK[card]) for card in cards)


def require_count(cards: tuple[Card, ...], least: int, most: int, what: str) -> None:
    if not least <= len(cards) <= most:
        needed = str(least) if least == most else f"{least} to {most}"
        given = f"{len(cards)} ({format_cards(cards)})" if cards else "none"
        raise IllegalError(f"{what} needs {needed} cards, but has {given}")


HAND_SIZES = {"five-card": 5, "four-card": 4, "three-card": 3}
"""How many cards make a hand, by the name of each ranking."""


def hand_size(ranking: object) -> int:
    """How many cards make a hand, for a ranking or its name."""
    if (name := str(ranking)) not in HAND_SIZES:
        raise MalformedError(f"{show(ranking)} is not a ranking; {suggest(name, HAND_SIZES)}")
    return HAND_SIZES[name]


class Category(IntEnum):
    """The kinds of poker hand, from high card up to royal flush.

    They compare as five-card hands do. Under another ranking, compare the hands' values.
    """

    HIGH_CARD = 0
    """Cards that make nothing better."""
    PAIR = 1
    """Two cards of one rank."""
    TWO_PAIR = 2
    """Two cards of one rank, and two of another."""
    THREE_OF_A_KIND = 3
    """Three cards of one rank."""
    STRAIGHT = 4
    """All of a hand's ranks in a row, with the ace high or low."""
    FLUSH = 5
    """All of a hand's cards in one suit."""
    FULL_HOUSE = 6
    """Three cards of one rank, and two of another."""
    FOUR_OF_A_KIND = 7
    """Four cards of one rank."""
    STRAIGHT_FLUSH = 8
    """A straight in one suit that is not a royal flush."""
    ROYAL_FLUSH = 9
    """Ten to ace in one suit; with three cards, queen to ace. Four cards have none."""

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def lowest_value(self) -> int:
        """The value of the weakest five-card hand of this kind."""
        return _LOWEST_VALUES[5][self]

    @staticmethod
    def of(value: int, ranking: str = "five-card") -> "Category":
        """The category of a hand value. A `HandValue` knows its own ranking."""
        size = hand_size(value.ranking if isinstance(value, HandValue) else ranking)
        if not 1 <= value <= BEST_VALUES[size]:
            raise IllegalError(f"a hand value is from 1 to {BEST_VALUES[size]:,}, not {value}")
        kinds, lowest = _IN_ORDER[size]
        return kinds[bisect_right(lowest, value) - 1]


# Both are by the number of cards in a hand.
BEST_VALUES = {5: 7462, 4: 2535, 3: 741}
_LOWEST_VALUES = {
    5: dict(zip(Category, (1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462), strict=True)),
    4: {
        Category.HIGH_CARD: 1,
        Category.PAIR: 705,
        Category.TWO_PAIR: 1563,
        Category.STRAIGHT: 1641,
        Category.FLUSH: 1652,
        Category.THREE_OF_A_KIND: 2356,
        Category.STRAIGHT_FLUSH: 2512,
        Category.FOUR_OF_A_KIND: 2523,
    },
    3: {
        Category.HIGH_CARD: 1,
        Category.PAIR: 275,
        Category.FLUSH: 431,
        Category.STRAIGHT: 705,
        Category.THREE_OF_A_KIND: 717,
        Category.STRAIGHT_FLUSH: 730,
        Category.ROYAL_FLUSH: 741,
    },
}
_IN_ORDER = {size: (tuple(one), tuple(one.values())) for size, one in _LOWEST_VALUES.items()}
_RANKING_NAMES = {size: name for name, size in HAND_SIZES.items()}


def categories_of(ranking: str) -> tuple[Category, ...]:
    """The kinds of hand that a ranking has, the weakest first."""
    return _IN_ORDER[hand_size(ranking)][0]


@_core.with_card_bits
class HandValue(int):
    """A hand's value: an int from 1 up, and the higher wins. `evaluate` makes them.

    The best is 7,462 with five cards, 2,535 with four and 741 with three. Only values of one
    ranking can be compared.
    """

    __slots__ = ()
    _card_bits: int  # a bit for each card, and above those the number of cards in a hand

    def _hand(self) -> list[Card]:
        bits = self._card_bits
        return [card for card in reversed(DECK) if bits >> card & 1]

    @property
    def ranking(self) -> str:
        """The name of the ranking that it is a value of, such as "five-card"."""
        return _RANKING_NAMES[self._card_bits >> len(DECK)]

    @property
    def category(self) -> Category:
        """The kind of hand that it is."""
        kinds, lowest = _IN_ORDER[self._card_bits >> len(DECK)]
        return kinds[bisect_right(lowest, self) - 1]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that make the hand, the most telling first."""
        ranking = self.ranking
        size = HAND_SIZES[ranking]
        best = next(
            one for one in combinations(self._hand(), size) if evaluate(one, ranking) == self
        )
        copies = Counter(card.rank for card in best)
        ordered = sorted(best, key=lambda card: (copies[card.rank], card), reverse=True)
        lowest = _LOWEST_VALUES[size]
        if self in (lowest[Category.STRAIGHT], lowest[Category.STRAIGHT_FLUSH]):
            ordered.append(ordered.pop(0))  # the ace is low
        return tuple(ordered)

    @property
    def description(self) -> str:
        """The hand in words, such as "Two pair, kings and fours"."""
        ranks = [card.rank for card in self.cards]
        high, many = RANK_NAMES[ranks[0]], RANK_PLURALS[ranks[0]]
        return {
            Category.HIGH_CARD: f"{high.capitalize()} high",
            Category.PAIR: f"Pair of {many}",
            Category.TWO_PAIR: f"Two pair, {many} and {RANK_PLURALS[ranks[2]]}",
            Category.THREE_OF_A_KIND: f"Three of a kind, {many}",
            Category.STRAIGHT: f"Straight, {high} high",
            Category.FLUSH: f"Flush, {high} high",
            Category.FULL_HOUSE: f"Full house, {many} over {RANK_PLURALS[ranks[-1]]}",
            Category.FOUR_OF_A_KIND: f"Four of a kind, {many}",
            Category.STRAIGHT_FLUSH: f"Straight flush, {high} high",
            Category.ROYAL_FLUSH: "Mini royal" if len(ranks) == 3 else "Royal flush",
        }[self.category]

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        ranking = "" if self.ranking == "five-card" else f" ({self.ranking})"
        return f"<HandValue {int(self)}{ranking}: {self.description}>"

    def __reduce__(self) -> tuple[object, ...]:
        return evaluate, (list(map(int, self._hand())), self.ranking)


def _parse_hand(cards: CardsLike, ranking: str = "five-card") -> tuple[tuple[Card, ...], str]:
    hand, size = parse_cards(cards), hand_size(ranking)
    require_count(hand, size, 7, "a hand" if size == 5 else f"a {ranking} hand")
    return hand, _RANKING_NAMES[size]


# Sound cards in a list or tuple never leave C++. All else, and so every error, goes by _parse_hand.
evaluate = _core.make_evaluate(HandValue, _parse_hand, HAND_SIZES)


def evaluate_v(hole: CardsLike, point: str | SupportsIndex, board: CardsLike) -> HandValue:
    """The better of the two hands that three hole cards make with one of them as the point."""
    hole, point, board = parse_cards(hole), Card(point), parse_cards(board)
    require_count(hole, 3, 3, "a V")
    require_count(board, 3, 5, "the board")
    parse_cards(hole + board)
    if point not in hole:
        raise IllegalError(f"the point {point} is not one of the hole cards {format_cards(hole)}")
    return max(evaluate((point, outer, *board)) for outer in hole if outer != point)
