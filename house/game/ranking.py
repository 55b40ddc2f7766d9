"""Rankings: how many cards make a hand, and which hands beat which."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple, Protocol

from house.cards import HAND_SIZES, RANKS, Card, Category, HandValue, categories_of, evaluate

ACE = len(RANKS) - 1

Ranks = tuple[int, ...]
"""The ranks that settle a tie within a kind of hand, the most telling first."""


class Hand(NamedTuple):
    """A hand without its suits. A straight has only its top rank, and a royal flush has none."""

    category: Category
    ranks: Ranks


class HandLike(Protocol):
    """A hand, or a paytable's line, which may leave out the last ranks."""

    @property
    def category(self) -> Category: ...
    @property
    def ranks(self) -> Ranks: ...


# The kinds that are made of cards of equal rank, by the sizes of their groups.
_BY_GROUPS = {
    (): Category.HIGH_CARD,
    (2,): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3,): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4,): Category.FOUR_OF_A_KIND,
}


@dataclass(frozen=True, repr=False)
class Ranking:
    """An order of poker hands. Each different hand has a value, counted up from 1.

    >>> THREE_CARD.lowest_value(Hand(Category.STRAIGHT, ()))
    705
    """

    name: str
    """As a game file spells it: "five-card"."""
    cards: int
    """How many cards make a hand."""
    kinds: tuple[Category, ...]
    """The kinds of hand that it has, the weakest first."""

    def __hash__(self) -> int:
        return self.cards

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Ranking {self.name}>"

    def hand(self, cards: Sequence[Card]) -> Hand:
        """What a hand's worth of cards make. Fewer can make neither a straight nor a flush."""
        copies = Counter(card.rank for card in cards)
        ranks = tuple(sorted(copies, key=lambda rank: (copies[rank], rank), reverse=True))
        if len(ranks) < self.cards:
            groups = tuple(copies[rank] for rank in ranks if copies[rank] > 1)
            return Hand(_BY_GROUPS[groups], ranks)
        suited = len({card.suit for card in cards}) == 1
        top = _straights(self.cards).get(ranks)
        if top is None:
            return Hand(Category.FLUSH if suited else Category.HIGH_CARD, ranks)
        if suited and top == ACE and Category.ROYAL_FLUSH in self.kinds:
            return Hand(Category.ROYAL_FLUSH, ())
        return Hand(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (top,))

    def best(self, cards: Sequence[Card]) -> Hand:
        """The best hand among any number of cards."""
        hands = combinations(cards, min(self.cards, len(cards)))
        return max(map(self.hand, hands), key=self.strength)

    def evaluate(self, cards: Sequence[Card]) -> HandValue:
        """The value of the best hand among a hand's worth of cards, or up to seven."""
        return evaluate(cards, self.name)

    def reaches(self, cards: Sequence[Card], line: HandLike) -> bool:
        """Whether some cards, however few, already hold a hand this good."""
        return self.strength(self.best(cards)) >= self.strength(line)

    def kinds_from(self, cards: int) -> tuple[Category, ...]:
        """The kinds of hand that so many cards can make, the weakest first."""
        of_groups = [kind for groups, kind in _BY_GROUPS.items() if sum(groups) <= cards]
        return tuple(kind for kind in self.kinds if cards >= self.cards or kind in of_groups)

    def has(self, hand: HandLike) -> bool:
        """Whether some hand is of this kind and begins with these ranks."""
        known = _hands(self, hand.category) if hand.category in self.kinds else []
        return any(ranks[: len(hand.ranks)] == hand.ranks for ranks in known)

    def lowest_value(self, hand: HandLike) -> int:
        """The value of the weakest hand that is this good or better."""
        return _lowest_value(self, hand.category, hand.ranks)

    def strength(self, hand: HandLike) -> tuple[int, Ranks]:
        """A key that sorts hands from the weakest. Kinds that the ranking lacks come last."""
        if hand.category in self.kinds:
            return self.kinds.index(hand.category), hand.ranks
        return len(self.kinds) + hand.category, hand.ranks


@cache
def _lowest_value(ranking: Ranking, kind: Category, ranks: Ranks) -> int:
    weaker = ranking.kinds[: ranking.kinds.index(kind)]
    below = sum(len(_hands(ranking, one)) for one in weaker)
    return 1 + below + bisect_left(_hands(ranking, kind), ranks)


@cache
def _straights(cards: int) -> dict[Ranks, int]:
    """The top rank of each straight, by its ranks from the highest. An ace is also low."""
    tops = range(cards - 2, ACE + 1)
    return {
        tuple(sorted(((top - step) % len(RANKS) for step in range(cards)), reverse=True)): top
        for top in tops
    }


@cache
def _hands(ranking: Ranking, kind: Category) -> list[Ranks]:
    """The ranks of every different hand of a kind, the weakest first."""
    straights, every = _straights(ranking.cards), range(ACE, -1, -1)
    if kind is Category.ROYAL_FLUSH:
        return [()]
    if kind in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        tops: list[Ranks] = [(top,) for top in straights.values()]
        ends_in_royal = kind is Category.STRAIGHT_FLUSH and Category.ROYAL_FLUSH in ranking.kinds
        return tops[:-1] if ends_in_royal else tops
    if kind in (Category.HIGH_CARD, Category.FLUSH):
        return sorted(set(combinations(every, ranking.cards)) - straights.keys())
    if kind is Category.FULL_HOUSE:
        return sorted((three, two) for three in every for two in every if two != three)
    groups = next(groups for groups, made in _BY_GROUPS.items() if made is kind)
    return sorted(
        grouped + kickers
        for grouped in combinations(every, len(groups))
        for kickers in combinations(
            [rank for rank in every if rank not in grouped], ranking.cards - sum(groups)
        )
    )


RANKINGS = {name: Ranking(name, size, categories_of(name)) for name, size in HAND_SIZES.items()}
FIVE_CARD = RANKINGS["five-card"]
FOUR_CARD = RANKINGS["four-card"]
THREE_CARD = RANKINGS["three-card"]
