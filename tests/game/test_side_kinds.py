"""Each kind of side bet is counted two ways: by its formula, and by classifying every deal."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from house.cards import Deck, parse_cards
from house.game.side_bets import PaidOn, SideCards, Uses
from house.game.side_kinds import KINDS, SideKind
from house.game.sides import DealerHand
from house.ranges import Range

DECKS = [Deck((8, 9, 10, 11, 12), 2), Deck((0, 1, 2, 3, 12), 2)]
BY_RANK = tuple(map(Range.parse, ["22+", "AT+, A2-A3"]))
BY_SUIT = tuple(map(Range.parse, ["A2s+", "KdQc, 5d4c, JJ"]))


def shares(counts):
    total = counts.total()
    return {seen: Fraction(count, total) for seen, count in counts.items()}


def classified(kind, deck):
    dealt = 2 if kind.dealer is DealerHand.TWO_CARDS else 3
    ordered = kind.dealer in (DealerHand.FIRST_POINT, DealerHand.HIGH_POINT)
    board_size = {"hole": 0, "flop": 3, "final": 5}[kind.cards]
    return Counter(
        kind.classify(hole, dealer, board + later)
        for hole in combinations(deck.cards, kind.hole_cards)
        for left in [set(deck.cards) - set(hole)]
        for dealer in (permutations if ordered else combinations)(left, dealt)
        for board in combinations(left - set(dealer), board_size)
        for later in combinations(
            left - set(dealer) - set(board), (5 - board_size) * kind.paid_on.compares
        )
    )


def some_kind(rng, paid_on, cards, hole_cards, dealer):
    on_dealer = paid_on is PaidOn.DEALER
    three = dealer is not DealerHand.TWO_CARDS if on_dealer else hole_cards == 3
    uses = rng.choice(list(Uses)) if three and cards != "hole" else Uses.BEST_TWO
    own, other = (BY_RANK + BY_SUIT)[: rng.choice([0, 4])], BY_RANK[: rng.choice([0, 2])]
    ranges = (other, own) if on_dealer else (own, other + BY_SUIT * (cards == "hole"))
    return KINDS[paid_on](hole_cards, cards, uses, dealer, *ranges)


CASES = [(on, cards) for on in PaidOn for cards in SideCards if not on.compares or cards != "hole"]


@pytest.mark.parametrize(("paid_on", "cards"), CASES)
@pytest.mark.parametrize("hole_cards", [2, 3])
def test_a_count_equals_classifying_every_deal(paid_on, cards, hole_cards):
    rng = random.Random(f"{paid_on} {cards} {hole_cards}")
    three = [
        DealerHand.BEST_TWO,
        *[DealerHand.FIRST_POINT, DealerHand.HIGH_POINT] * (cards != "flop"),
    ]
    dealer = DealerHand.TWO_CARDS if hole_cards == 3 else rng.choice(three)
    kind, deck = some_kind(rng, paid_on, cards, hole_cards, dealer), rng.choice(DECKS)
    assert shares(kind.count(deck)) == shares(classified(kind, deck))


@pytest.mark.slow
@pytest.mark.parametrize("paid_on", PaidOn)
def test_three_cards_against_three_on_a_deck_of_three_suits(paid_on):
    kind = some_kind(random.Random(paid_on), paid_on, SideCards.FINAL, 3, DealerHand.BEST_TWO)
    deck = Deck((9, 10, 11, 12), 3)
    assert shares(kind.count(deck)) == shares(classified(kind, deck))


@pytest.mark.parametrize(
    ("uses", "hand"),
    [("best-two", "flush"), ("both-hands", "three of a kind"), ("all-cards", "full house")],
)
def test_which_hole_cards_play(uses, hand):
    hole, board = parse_cards("Ah Kh As"), parse_cards("Ad 7h 2h 9h Kc")
    kind = SideKind(3, SideCards.FINAL, Uses(uses))
    assert str(kind.classify(hole, (), board).hand) == hand
    assert len(kind.playing(hole, (), board)) == 5
