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
from house.errors import IllegalError, MalformedError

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


class Category(IntEnum):
    """The kinds of poker hand, from high card up to royal flush."""

    HIGH_CARD = 0
    """Five cards that make nothing better."""
    PAIR = 1
    """Two cards of one rank."""
    TWO_PAIR = 2
    """Two cards of one rank, and two of another."""
    THREE_OF_A_KIND = 3
    """Three cards of one rank."""
    STRAIGHT = 4
    """Five ranks in a row, with the ace high or low."""
    FLUSH = 5
    """Five cards of one suit."""
    FULL_HOUSE = 6
    """Three cards of one rank, and two of another."""
    FOUR_OF_A_KIND = 7
    """Four cards of one rank."""
    STRAIGHT_FLUSH = 8
    """A straight in one suit, king high at best."""
    ROYAL_FLUSH = 9
    """Ten to ace in one suit."""

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def lowest_value(self) -> int:
        """The value of the weakest hand of this kind."""
        return _LOWEST_VALUES[self]

    @classmethod
    def of(cls, value: int) -> Self:
        """The category of a hand value, which is from 1 to 7,462."""
        if not 1 <= value <= _LOWEST_VALUES[-1]:
            raise IllegalError(f"a hand value is from 1 to {_LOWEST_VALUES[-1]:,}, not {value}")
        return cls(bisect_right(_LOWEST_VALUES, value) - 1)


_LOWEST_VALUES = (1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462)


@_core.with_card_bits
class HandValue(int):
    """A hand's value: an int from 1 to 7,462, and the higher wins. `evaluate` makes them."""

    __slots__ = ()
    _card_bits: int

    def _hand(self) -> list[Card]:
        return [card for card in reversed(DECK) if self._card_bits >> card & 1]

    @property
    def category(self) -> Category:
        """The kind of hand that it is."""
        return Category.of(self)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The five cards that make the hand, the most telling first."""
        five = next(five for five in combinations(self._hand(), 5) if _core.evaluate(five) == self)
        copies = Counter(card.rank for card in five)
        ordered = sorted(five, key=lambda card: (copies[card.rank], card), reverse=True)
        if self in (Category.STRAIGHT.lowest_value, Category.STRAIGHT_FLUSH.lowest_value):
            ordered.append(ordered.pop(0))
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
            Category.ROYAL_FLUSH: "Royal flush",
        }[self.category]

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        return f"<HandValue {int(self)}: {self.description}>"

    def __reduce__(self) -> tuple[object, ...]:
        return evaluate, (list(map(int, self._hand())),)


def _parse_hand(cards: CardsLike) -> tuple[Card, ...]:
    hand = parse_cards(cards)
    require_count(hand, 5, 7, "a hand")
    return hand


# Sound cards in a list or tuple never leave C++. All else, and so every error, goes by _parse_hand.
evaluate = _core.make_evaluate(HandValue, _parse_hand)


def evaluate_v(hole: CardsLike, point: str | SupportsIndex, board: CardsLike) -> HandValue:
    """The better of the two hands that three hole cards make with one of them as the point."""
    hole, point, board = parse_cards(hole), Card(point), parse_cards(board)
    require_count(hole, 3, 3, "a V")
    require_count(board, 3, 5, "the board")
    parse_cards(hole + board)
    if point not in hole:
        raise IllegalError(f"the point {point} is not one of the hole cards {format_cards(hole)}")
    return max(evaluate((point, outer, *board)) for outer in hole if outer != point)
