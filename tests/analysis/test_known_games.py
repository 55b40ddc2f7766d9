"""Full-deck results against independently computed fractions and published figures."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from house import advise, analyze, load_game
from house.analysis.solver.plan import SimplePlay
from house.game import preset_names, rules_hash

GAMES = Path(__file__).parents[1] / "data" / "games"
EXPECTED = json.loads((GAMES / "expected.json").read_text())


def agrees_with_print(ours, printed):
    """To within one in the last printed digit."""
    number = Decimal(printed.removesuffix("%"))
    scaled = Fraction(ours) * (100 if printed.endswith("%") else 1)
    return abs(scaled - Fraction(number)) <= Fraction(10) ** number.as_tuple().exponent


@pytest.mark.parametrize("name", EXPECTED)
def test_exact_return(name):
    expected, analysis = EXPECTED[name], analyze(GAMES / f"{name}.toml")
    assert analysis.expected_return == Fraction(expected["expected_return"])
    assert analysis.deals == int(expected["deals"]) == sum(row.count for row in analysis.outcomes)
    total = sum(row.count * row.net for row in analysis.outcomes)
    assert total == analysis.expected_return * analysis.deals
    assert {side.name: side.expected_return for side in analysis.side_bets} == {
        side: Fraction(value) for side, value in expected.get("side_bets", {}).items()
    }
    if "fold_rate" in expected:
        assert analysis.fold_rate == Fraction(expected["fold_rate"])
    if "standard_deviation" in expected:
        assert agrees_with_print(analysis.standard_deviation, expected["standard_deviation"])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "published" in EXPECTED[name]])
def test_published_figures(name):
    assert rules_hash(load_game(name)) == rules_hash(load_game(GAMES / f"{name}.toml"))
    analysis, published = analyze(name), dict(EXPECTED[name]["published"])
    del published["source"]
    for hole, printed in published.pop("value_of_betting", {}).items():
        betting = next(one for one in advise(name, hole).options if one.choice.move.size)
        assert agrees_with_print(betting.value, printed)
    ours = {
        "house_edge": -analysis.expected_return,
        "average_wager": analysis.average_wager,
        "always_bet_house_edge": -analysis.simple_play[SimplePlay.NEVER_FOLD],
    }
    for figure, printed in published.items():
        assert agrees_with_print(ours[figure], printed), figure


def test_the_default_is_the_standard_game():
    assert rules_hash(load_game()) == rules_hash(load_game(GAMES / "double-holdem.toml"))
    assert f"{analyze().house_edge:.10%}" == "2.7745852623%"
    assert preset_names()[0] == "double-holdem"


def test_the_raise_game_is_designed_to_its_range():
    analysis = analyze("double-holdem-raise")
    assert 0.02 <= analysis.house_edge <= 0.035
    assert len({move.street for move in analysis.move_rates if move.size}) == 3
    assert sum(hand.holdings for hand in analysis.starting_hands) == 22_100


def test_ultimate_raises_the_well_known_starting_hands():
    hands = {hand.name: str(hand.best) for hand in analyze("ultimate-texas-holdem").starting_hands}
    assert len(hands) == 169
    assert {hands[name] for name in ("33", "A2o", "K2s", "K5o", "Q6s", "Q8o", "J8s", "JTo")} == {
        "bet 4"
    }
    assert {hands[name] for name in ("22", "K4o", "Q5s", "Q7o", "J7s", "J9o", "T9s")} == {"check"}


def test_a_two_card_dealer_qualifies_as_often_as_seven_cards_make_a_pair():
    assert analyze("ultimate-texas-holdem").qualify_rate == 1 - Fraction(23_294_460, 133_784_560)
