"""How many hands have each value, from the rules of poker alone. It never calls the evaluator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import prod

from house.cards import Category

Ranks = tuple[int, ...]  # in rising order, deuce 0

_WHEEL = (0, 1, 2, 3, 12)
_BY_COPIES = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}


def _strength(ranks: Ranks, suited: bool) -> tuple[Category, Ranks]:
    """Five cards compare by category, and then rank by rank, the most often held first."""
    groups = sorted(((copies, rank) for rank, copies in Counter(ranks).items()), reverse=True)
    copies, order = zip(*groups, strict=True)
    if copies in _BY_COPIES:
        return _BY_COPIES[copies], order
    if ranks != _WHEEL and ranks[4] - ranks[0] > 4:
        return Category.FLUSH if suited else Category.HIGH_CARD, order
    top = 3 if ranks == _WHEEL else ranks[4]
    if not suited:
        return Category.STRAIGHT, (top,)
    return Category.ROYAL_FLUSH if top == 12 else Category.STRAIGHT_FLUSH, (top,)


def _multisets(size: int) -> Iterator[Ranks]:
    for ranks in combinations_with_replacement(range(13), size):
        if all(a != b for a, b in zip(ranks, ranks[4:], strict=False)):
            yield ranks


class Rulebook:
    """Every five-card hand put in order, and so the value of any hand of up to seven."""

    def __init__(self) -> None:
        hands = [(ranks, False) for ranks in _multisets(5)]
        hands += [(ranks, True) for ranks in combinations(range(13), 5)]
        hands.sort(key=lambda hand: _strength(*hand))
        self._values = {hand: value for value, hand in enumerate(hands, 1)}
        self.categories = {value: _strength(*hand)[0] for hand, value in self._values.items()}

    def value(self, ranks: Ranks, suited: bool) -> int:
        if (ranks, suited) not in self._values:
            smaller = combinations(ranks, len(ranks) - 1)
            self._values[ranks, suited] = max([self.value(rest, suited) for rest in smaller])
        return self._values[ranks, suited]

    def weigh_hands(self, size: int, weights: Sequence[int]) -> Counter[int]:
        """For each value, the sum over its hands of the product of their cards' weights.

        With weights of 1 that is the number of its hands.
        """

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

        # Now move the hands with five or more of one suit to the value that they really have.
        for held in range(5, size + 1):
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
