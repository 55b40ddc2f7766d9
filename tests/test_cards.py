import copy
import inspect
import json
import pickle
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from house import (
    Card,
    Category,
    HandValue,
    IllegalError,
    MalformedError,
    _core,
    evaluate,
    evaluate_v,
    parse_cards,
)
from house.cards import DECK, format_cards

CASES = json.loads((Path(__file__).parent / "data" / "hands.json").read_text())


def hands(least, most):
    return st.lists(st.sampled_from(DECK), min_size=least, max_size=most, unique=True)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["fault"])
def test_hands_that_other_evaluators_got_wrong(case):
    a = evaluate(case["a"])
    assert str(a.category) == case["category_a"]
    if "b" in case:
        b = evaluate(case["b"])
        assert ("a" if a > b else "b" if b > a else "tie") == case["winner"]


@pytest.mark.parametrize(
    "written",
    [
        "As Td 2c",
        "AsTd2c",
        "as10D2C",
        " AS,10d, 2c\n",
        "A♠ 10♦ 2♣",
        "A♠\ufe0fT♢2♧",
        "As\u00a0Td\t2c",
        ["As", "10d", 0],
        np.array([51, 33, 0], np.int8),
        b"\x33\x21\x00",
    ],
)
def test_ways_to_write_cards(written):
    assert parse_cards(written) == (51, 33, 0)
    assert format_cards(parse_cards(written)) == "As Td 2c"


def test_a_card_is_its_number():
    assert [str(Card(number)) for number in (0, 1, 2, 3, 4, 51)] == [
        "2c",
        "2d",
        "2h",
        "2s",
        "3c",
        "As",
    ]
    assert all(Card(str(card)) == card == 4 * card.rank + card.suit for card in DECK)


@pytest.mark.parametrize(
    ("cards", "kind", "message"),
    [
        ("As Ks Qs Js As", IllegalError, "As appears more than once"),
        ([51, 47, 43, 39, 51], IllegalError, "As appears more than once"),
        ("As Ks Qs Js 1s", MalformedError, "unknown card '1s'"),
        ("As Ks Qs Js Tx", MalformedError, "unknown card 'Tx'"),
        ("As Ks Qs Js T", MalformedError, "unknown card 'T'"),
        ("As Ks Qs Js \u212as", MalformedError, "unknown card"),
        ([0, 1, 2, 3, 52], MalformedError, "unknown card 52"),
        ([0, 1, 2, 3, -5], MalformedError, "unknown card -5"),
        ([0, 1, 2, 3, 2**30 + 5], MalformedError, "unknown card 1073741829"),
        ([0, 1, 2, 3, 2**64 + 5], MalformedError, "unknown card 18446744073709551621"),
        ([0, 1, 2, 3, 4.0], MalformedError, "unknown card 4.0"),
        ([0, 1, 2, 3, None], MalformedError, "unknown card None"),
        (None, MalformedError, "cards are text"),
        ("As Ks Qs Js", IllegalError, r"needs 5 to 7 cards, but has 4 \(As Ks Qs Js\)"),
        (list(range(8)), IllegalError, "but has 8"),
        ("", IllegalError, "but has none"),
    ],
)
def test_bad_hands_are_refused_by_name(cards, kind, message):
    with pytest.raises(kind, match=message):
        evaluate(cards)


@pytest.mark.parametrize("cards", [[0, 1, 2, 3], [0, 1, 2, 3, 3], [0, 1, 2, 3, 52], range(8)])
def test_the_raw_call_checks_its_cards_too(cards):
    with pytest.raises(ValueError, match="5 to 7 different"):
        _core.evaluate(cards)


@pytest.mark.parametrize(
    ("cards", "description", "five"),
    [
        ("2c 9d Ah 4s Jc 7d 3h", "Ace high", "Ah Jc 9d 7d 4s"),
        ("6c 6d Ah 4s Jc 7d 3h", "Pair of sixes", "6d 6c Ah Jc 7d"),
        ("Kc Kd 4h 4s 3c 3d 2h", "Two pair, kings and fours", "Kd Kc 4s 4h 3d"),
        ("7c 7d 7h As Jc 2d", "Three of a kind, sevens", "7h 7d 7c As Jc"),
        ("Ad 5s 2c 3d 4h 9s Kc", "Straight, five high", "5s 4h 3d 2c Ad"),
        ("Ad 5s 2c 3d 4h 6s Kc", "Straight, six high", "6s 5s 4h 3d 2c"),
        ("Jd Ac Ad 7d Qd 4d Td", "Flush, ace high", "Ad Qd Jd Td 7d"),
        ("4h 4d 4s 9c 9d Kc 2c", "Full house, fours over nines", "4s 4h 4d 9d 9c"),
        ("2c 2d 2h 2s 9c 9d Kc", "Four of a kind, twos", "2s 2h 2d 2c Kc"),
        ("Ah 2h 3h 4h 5h 6c Kh", "Straight flush, five high", "5h 4h 3h 2h Ah"),
        ("As Ks Qs Js Ts 3c 7h", "Royal flush", "As Ks Qs Js Ts"),
    ],
)
def test_description_and_five_cards(cards, description, five):
    value = evaluate(cards)
    assert (value.description, str(value)) == (description, description)
    assert format_cards(value.cards) == five


@given(hands(5, 7))
def test_a_value_is_phevaluators_and_that_of_its_five_cards(hand):
    value = evaluate(hand)
    assert value == 7463 - evaluate_cards(*map(int, hand)) == _core.evaluate(iter(hand))
    assert value == evaluate(value.cards) == max(map(evaluate, combinations(hand, 5)))
    assert set(value.cards) <= set(hand)
    assert value.cards == evaluate(cards=format_cards(reversed(hand))).cards


def test_a_value_is_an_int_that_can_be_stored_and_copied():
    value = evaluate("Kc Kd 4h 4s 3c 3d 2h")
    twins = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(6)]
    for twin in [*twins, copy.copy(value), copy.deepcopy(value)]:
        assert (type(twin), twin, twin.cards) == (HandValue, value, value.cards)
    assert {json.loads(json.dumps(value)): "found"}[value] == "found"
    assert Category.of(int(value)) is value.category is Category.TWO_PAIR


def test_evaluate_is_a_function_like_any_other():
    assert pickle.loads(pickle.dumps(evaluate)) is evaluate
    assert list(inspect.signature(evaluate).parameters) == ["cards", "ranking"]


def test_evaluating_leaks_nothing():
    def churn():
        for _ in range(1000):
            evaluate(DECK[:7]), evaluate("As Ks Qs Js Ts"), _core.evaluate(range(7))
        return sys.getallocatedblocks(), sys.getrefcount(HandValue)

    churn()
    assert churn() == pytest.approx(churn(), abs=300)


@pytest.mark.parametrize(
    ("hole", "board", "categories"),
    [
        ("Ah Kh 9c", "Th 7h 2h 3s 8d", ["flush", "flush", "high card"]),
        ("As Ad Ac", "Kd 9h 7c 4s 2d", ["pair"] * 3),
        ("Ah Kh Qh", "9h 4h 8c 3s 2d", ["high card"] * 3),
    ],
)
def test_the_outer_cards_of_a_v_never_play_together(hole, board, categories):
    assert [str(evaluate_v(hole, point, board).category) for point in hole.split()] == categories


@given(hands(6, 8))
def test_a_v_is_the_better_of_its_two_hands(cards):
    left, point, right, *board = cards
    value = evaluate_v([left, point, right], point, board)
    assert value == max(evaluate([point, outer, *board]) for outer in (left, right))
    assert not {left, right} <= set(value.cards)


@pytest.mark.parametrize(
    ("hole", "point", "board", "message"),
    [
        ("Ah Kh 9c", "Qs", "Th 7h 2h", "the point Qs is not one of the hole cards"),
        ("Ah Kh", "Ah", "Th 7h 2h", "a V needs 3 cards"),
        ("Ah Kh 9c", "Ah", "Th 7h", "the board needs 3 to 5 cards"),
        ("Ah Kh 9c", "Ah", "Th 7h 9c", "9c appears more than once"),
    ],
)
def test_bad_vs_are_refused(hole, point, board, message):
    with pytest.raises(IllegalError, match=message):
        evaluate_v(hole, point, board)
