"""How many hands have each value, from the rules of poker alone. It never calls the evaluator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import prod

from house.cards import Category

Ranks = tuple[int, ...]  # in rising order, deuce 0

_ACE = 12
_BY_GROUPS = {
    (4,): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3,): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2,): Category.PAIR,
}
# By the number of cards in a hand, the weakest kind first.
_ORDERS = {
    5: "high card, pair, two pair, three of a kind, straight, flush, full house, four of a kind, "
    "straight flush, royal flush",
    4: "high card, pair, two pair, straight, flush, three of a kind, straight flush, "
    "four of a kind",
    3: "high card, pair, flush, straight, three of a kind, straight flush, royal flush",
}


def _named(ranks: Ranks, suited: bool) -> tuple[Category, Ranks]:
    """A hand's category, and the ranks that settle a tie, the most often held first."""
    groups = sorted(((copies, rank) for rank, copies in Counter(ranks).items()), reverse=True)
    order = tuple(rank for _, rank in groups)
    if repeated := tuple(copies for copies, _ in groups if copies > 1):
        return _BY_GROUPS[repeated], order
    ace_low = ranks == (*range(len(ranks) - 1), _ACE)
    if not ace_low and ranks[-1] - ranks[0] >= len(ranks):
        return Category.FLUSH if suited else Category.HIGH_CARD, order
    top = ranks[-2] if ace_low else ranks[-1]
    if not suited:
        return Category.STRAIGHT, (top,)
    royal = top == _ACE and len(ranks) != 4
    return Category.ROYAL_FLUSH if royal else Category.STRAIGHT_FLUSH, (top,)


def _multisets(size: int) -> Iterator[Ranks]:
    for ranks in combinations_with_replacement(range(13), size):
        if all(a != b for a, b in zip(ranks, ranks[4:], strict=False)):
            yield ranks


class Rulebook:
    """Every hand of one ranking put in order, and so the value of any hand of up to seven."""

    def __init__(self, hand_size: int = 5) -> None:
        self.hand_size, order = hand_size, _ORDERS[hand_size].split(", ")
        hands = [(ranks, False) for ranks in _multisets(hand_size)]
        hands += [(ranks, True) for ranks in combinations(range(13), hand_size)]
        named = {hand: _named(*hand) for hand in hands}
        hands.sort(key=lambda hand: (order.index(str(named[hand][0])), named[hand][1]))
        self.hands = {hand: value for value, hand in enumerate(hands, 1)}
        self.categories = {value: named[hand][0] for hand, value in self.hands.items()}
        self._values = dict(self.hands)

    def value(self, ranks: Ranks, suited: bool) -> int:
        if (ranks, suited) not in self._values:
            smaller = combinations(ranks, len(ranks) - 1)
            self._values[ranks, suited] = max([self.value(rest, suited) for rest in smaller])
        return self._values[ranks, suited]

    def weigh_hands(self, size: int, weights: Sequence[int]) -> Counter[int]:
        """For each value, the sum over its hands of the product of their cards' weights.

        With weights of 1 that is the number of its hands. They must be too few cards to hold a
        flush in two suits.
        """
        assert size < 2 * self.hand_size

        @cache
        def ways(ranks: Ranks, but_suit: int | None) -> int:
            """The sum over all ways to give the ranks suits."""
            if not ranks:
                return 1
            rank, copies = ranks[0], ranks.count(ranks[0])
            if copies < len(ranks):
                return ways(ranks[:copies], but_suit) * ways(ranks[copies:], but_suit)
            cards = [weights[4 * rank + suit] for suit in range(4) if suit != but_suit]
            return sum(map(prod, combinations(cards, copies)))

        totals: Counter[int] = Counter()
        for ranks in _multisets(size):
            totals[self.value(ranks, False)] += ways(ranks, None)

        # Now move the hands that hold a flush to the value that they really have.
        for held in range(self.hand_size, size + 1):
            others = {
                rest: [ways(rest, suit) for suit in range(4)] for rest in _multisets(size - held)
            }
            for suited in combinations(range(13), held):
                flush = self.value(suited, True)
                own = [prod(weights[4 * rank + suit] for rank in suited) for suit in range(4)]
                for rest, outside in others.items():
                    weight = sum(map(int.__mul__, own, outside))
                    plain = self.value(tuple(sorted(suited + rest)), False)
                    totals[plain] -= weight
                    totals[max(plain, flush)] += weight
        return totals
