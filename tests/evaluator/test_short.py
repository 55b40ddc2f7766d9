"""The three-card and four-card rankings, in single calls and in batches."""

import pickle

import numpy as np
import pytest

from house import Category, IllegalError, MalformedError, evaluate, evaluate_many
from house.cards import DECK, format_cards
from house.game.ranking import FOUR_CARD, THREE_CARD
from tests.evaluator.helpers import deal


@pytest.mark.parametrize(
    ("ranking", "cards", "value", "description", "playing"),
    [
        ("three-card", "5c 3d 2h", 1, "Five high", "5c 3d 2h"),
        ("three-card", "Ah 2c 3d Kd Kh", 705, "Straight, three high", "3d 2c Ah"),
        ("three-card", "Ac Kc Jc 9d 4d 2d", 704, "Flush, ace high", "Ac Kc Jc"),
        ("three-card", "2c 2d 2h 2s", 717, "Three of a kind, twos", "2s 2h 2d"),
        ("three-card", "Qs Js Ks As", 741, "Mini royal", "As Ks Qs"),
        ("four-card", "Ac Ad Kc Kd Qh Qs", 1640, "Two pair, aces and kings", "Ad Ac Kd Kc"),
        ("four-card", "2c 2d 2h 3c 3d 9c Kc", 2366, "Three of a kind, twos", "2h 2d 2c Kc"),
        ("four-card", "As 2s 3s 4s", 2512, "Straight flush, four high", "4s 3s 2s As"),
        ("four-card", "As Ks Qs Js Ts", 2522, "Straight flush, ace high", "As Ks Qs Js"),
        ("four-card", "Ac Ad Ah As", 2535, "Four of a kind, aces", "As Ah Ad Ac"),
    ],
)
def test_a_value_knows_its_ranking(ranking, cards, value, description, playing):
    made = evaluate(cards, ranking=ranking)
    for one in (made, pickle.loads(pickle.dumps(made))):
        assert repr(one) == f"<HandValue {value} ({ranking}): {description}>"
        assert format_cards(one.cards) == playing
        assert one.category is Category.of(one) is Category.of(value, ranking)


@pytest.mark.parametrize("ranking", [THREE_CARD, FOUR_CARD])
def test_single_calls_and_batches_are_numbered_as_game_files_are(ranking):
    for width in range(ranking.cards, 8):
        rows = deal(150, width)
        hands = [[DECK[card] for card in row] for row in rows]
        expected = [ranking.lowest_value(ranking.best(hand)) for hand in hands]
        assert [evaluate(hand, ranking.name) for hand in hands] == expected
        for array in (rows, np.asfortranarray(rows, np.int64)):
            assert evaluate_many(array, ranking=ranking.name).tolist() == expected


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: evaluate([0, 1, 2], "four-card"), IllegalError, "four-card hand needs 4 to 7"),
        (lambda: evaluate([0, 1, 1], "three-card"), IllegalError, "2d appears more than once"),
        (lambda: evaluate([0, 1, 2], "three card"), MalformedError, "'three-card'"),
        (lambda: evaluate([0, 1, 2], ranking=[3]), MalformedError, "not a ranking"),
        (lambda: evaluate([0, 1, 2], size="three-card"), TypeError, "size"),
        (lambda: evaluate_many([[0, 1, 2]], ranking="four-card"), IllegalError, "4 to 7"),
        (
            lambda: evaluate_many([[0, 1, 2], [7, 1, 7]], ranking="three-card"),
            IllegalError,
            "row 1",
        ),
        (lambda: evaluate_many([[0, 1, 52]], ranking="three-card"), MalformedError, "row 0"),
        (lambda: Category.of(742, "three-card"), IllegalError, "1 to 741"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
