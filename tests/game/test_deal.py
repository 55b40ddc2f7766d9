"""The board, the rankings and the hand rules."""

import doctest
import random
from itertools import combinations

import pytest

from house.cards import DECK, Category, evaluate, parse_cards
from house.game import deal, load_game, ranking
from house.game.betting import ways_to, ways_to_bet
from house.game.deal import Board, HandRule, Street
from house.game.ranking import FIVE_CARD, THREE_CARD, Hand


@pytest.mark.parametrize("module", [deal, ranking])
def test_the_examples_in_the_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_a_short_board_skips_the_streets_that_turn_up_nothing():
    board = Board(flop=1, river=2)
    assert board.streets == (Street.PREFLOP, Street.FLOP, Street.RIVER)
    assert board.after(Street.FLOP) is Street.RIVER and board.after(Street.RIVER) is None
    assert board.cards_of(Street.RIVER, "abc") == ("b", "c")
    assert [board.street_with(cards) for cards in (1, 2)] == [Street.FLOP, None]


def test_the_five_card_ranking_numbers_hands_as_the_evaluator_does():
    rng = random.Random(1)
    for deck in (DECK, DECK[:16] + DECK[-4:], DECK[-20:], DECK[::4]):
        for _ in range(500):
            cards = rng.sample(deck, 5)
            assert FIVE_CARD.lowest_value(FIVE_CARD.hand(cards)) == evaluate(cards)
    for kind in Category:
        assert FIVE_CARD.lowest_value(Hand(kind, ())) == kind.lowest_value


def test_three_cards_make_741_different_hands():
    hands = {THREE_CARD.hand(cards) for cards in combinations(DECK, 3)}
    assert sorted(map(THREE_CARD.lowest_value, hands)) == list(range(1, 742))


def test_a_v_plays_its_point_with_each_other_card():
    a, k, q = hole = parse_cards("Ah Kh Qc")
    assert list(HandRule.V.holdings(hole, k)) == [(a, k), (k, q)]
    assert len(list(HandRule.BEST_TWO.holdings(hole))) == 3
    assert list(HandRule.ANY.holdings(hole)) == [hole]


def test_the_ways_to_bet_ultimate():
    game = load_game("ultimate-texas-holdem")
    assert [", ".join(map(str, way)) for way in ways_to_bet(game)] == [
        "bet 4",
        "bet 3",
        "check, bet 2",
        "check, check, bet 1",
        "check, check, fold",
    ]
    assert len(ways_to(game, Street.FLOP)) == 3
