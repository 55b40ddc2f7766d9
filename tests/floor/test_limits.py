from fractions import Fraction

import pytest

from house.errors import IllegalError, MalformedError
from house.floor.limits import Limits, raises_to_follow
from house.floor.money import format_credits, parse_credits
from house.game import Bet, load_game
from tests.floor.helpers import amounts


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("1250", "1,250"),
        ("15/2", "7.50"),
        ("3/8", "0.375"),
        ("3010/3", "1,003 1/3"),
        ("-1/3", "−1/3"),
        ("1/100", "0.01"),
    ],
)
def test_credits_are_shown_exactly(amount, text):
    assert format_credits(Fraction(amount)) == text


def test_amounts_as_operators_type_them():
    assert tuple(map(parse_credits, [" 25", "2.5", ".50", "10,000"])) == amounts(
        25, 2.5, 0.5, 10000
    )


@pytest.mark.parametrize("text", ["", ".", "-5", "0.001", "1.000", "1e13", "nan", "9" * 30])
def test_other_amounts_are_refused(text):
    with pytest.raises(MalformedError, match=r"not an amount|could be 1000 or 1"):
        parse_credits(text)


@pytest.mark.parametrize(
    ("game", "antes"),
    [("double-holdem", 2), ("ultimate-texas-holdem", 1), ("texas-holdem-bonus", 2)],
)
def test_the_raise_that_must_follow(game, antes):
    assert raises_to_follow(load_game(game)) == antes


@pytest.mark.parametrize(
    ("bet", "credits", "reason"),
    [
        (Bet(4), 1000, "at least 5 on the ante"),
        (Bet(0, {"Hole Bonus": 5}), 1000, "at least 5 on the ante"),
        (Bet(201), 1000, "most you can ante is 200"),
        (Bet(5, {"Hole Bonus": 101}), 1000, "on Hole Bonus is 100"),
        (Bet(10, {"Hole Bonus": 5}), 34, "35 credits: 15 now and 20 for the bet that must follow"),
    ],
)
def test_a_bet_is_refused_with_the_reason(bet, credits, reason):
    with pytest.raises(IllegalError, match=reason):
        Limits().verify(load_game(), bet, Fraction(credits))


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        ({"min_ante": 300}, "cannot run from 300 to 200"),
        ({"chips": amounts(500)}, "add a smaller chip"),
        ({"chips": amounts(0, 5)}, "more than 0"),
        ({"chips": ()}, "1 to 6"),
        ({"chips": amounts(*range(1, 8))}, "1 to 6"),
    ],
)
def test_limits_that_cannot_work_are_refused(limits, reason):
    with pytest.raises(IllegalError, match=reason):
        Limits(**limits)
