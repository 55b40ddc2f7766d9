from collections import Counter
from itertools import combinations

import pytest

from house.cards import Deck
from house.game.model import SideCards
from house.game.side_kinds import SideKind


@pytest.mark.parametrize("hole_cards", [2, 3])
@pytest.mark.parametrize(("cards", "board_size"), [("hole", 0), ("flop", 3), ("final", 5)])
def test_a_count_equals_classifying_every_deal(hole_cards, cards, board_size):
    deck, kind = Deck((8, 9, 10, 11, 12), 2), SideKind(hole_cards, SideCards(cards))
    assert kind.count(deck) == Counter(
        kind.classify(hole, (), board)
        for hole in combinations(deck.cards, hole_cards)
        for board in combinations(set(deck.cards) - set(hole), board_size)
    )
