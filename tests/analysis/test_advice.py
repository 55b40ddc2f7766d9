import json
from fractions import Fraction
from pathlib import Path

import pytest

from house import IllegalError, InputError, advise, analyze, load_game
from house.cards import DECK, parse_cards
from house.game import Game, game_to_dict

DATA = Path(__file__).parents[1] / "data"
SITUATIONS = json.loads((DATA / "situations.json").read_text())


def values(advice):
    return {str(option.choice): option.value for option in advice.options}


@pytest.mark.parametrize("case", SITUATIONS, ids=lambda case: case["hole"])
def test_flop_situations(case):
    advice = advise("double-holdem", case["hole"], case["flop"])
    bets = {f"point {point}, bet 2": Fraction(value) for point, value in case["bet"].items()}
    assert values(advice) == bets | {"fold": -1}
    assert advice.best.value == max(-1, *bets.values())
    assert [o.cost for o in advice.options] == [advice.best.value - o.value for o in advice.options]


def test_equal_points_are_ordered_by_the_tie_rule():
    assert str(advise("double-holdem", "Kh 9c Ah", "Th 7h 2h").best.choice) == "point Ah, bet 2"
    order = [
        option.choice.point for option in advise("double-holdem", "Kc Ks 2c", "Kd Kh 8d").options
    ]
    assert [str(card) for card in order[:2]] == ["Kc", "Ks"]


def test_preflop_advice_is_the_solved_starting_hand():
    hand = next(h for h in analyze("ultimate-texas-holdem").starting_hands if h.name == "K5o")
    advice = advise("ultimate-texas-holdem", "5h Ks")
    assert values(advice) == {str(choice): value for choice, value in hand.values.items()}


def test_preflop_advice_names_the_players_own_cards():
    game = load_game(DATA / "games" / "point-preflop.toml")
    first, second = advise(game, "4s 4d Ad"), advise(game, "Ah 4c 4h")
    renamed = {"point Ad": "point Ah", "point 4d": "point 4h", "point 4s": "point 4c"}
    assert {renamed[name]: value for name, value in values(first).items()} == values(second)
    assert len(set(values(first).values())) == 3


def test_a_turn_value_is_the_mean_of_the_best_river_values():
    rules = game_to_dict(load_game("double-holdem"))
    rules["raises"] |= {street: {"bet": [1], "otherwise": "check"} for street in ("turn", "river")}
    game, hole, board = Game.from_dict(rules), parse_cards("Qs Jd 5s"), parse_cards("Ts 9c 2s 5d")
    rivers = [
        advise(game, hole, (*board, card), point="5s", raised="flop 2, turn 1").best.value
        for card in DECK
        if card not in hole + board
    ]
    assert values(advise(game, hole, board, point="5s"))["bet 1"] == sum(rivers) / 45


def test_the_nuts_on_the_river():
    advice = advise("ultimate-texas-holdem", "As Ks", "Qs Js Ts 2d 2c")
    assert values(advice) == {"bet 1": 502, "fold": -2}


def test_a_point_can_be_asked_after_the_only_raise():
    advice = advise("double-holdem-raise", "Ah Kh 9c", "Th 7h 2h", raised=3)
    assert list(values(advice)) == ["point Ah", "point Kh", "point 9c"]


def test_a_forced_bet_is_assumed_and_raises_may_be_said_in_several_ways():
    def turn(raised):
        return values(advise("texas-holdem-bonus", "Ah Kd", "Ts 9c 2s 5d", raised=raised))

    assert turn(None) == turn(2) == turn("preflop=2") == turn("Pre-flop 2x, flop 0")
    assert turn("3") == turn("preflop:2 flop:1") != turn(None)


@pytest.mark.parametrize(
    ("game", "hole", "board", "more", "message"),
    [
        ("double-holdem", "Ah Kh", "Th 7h 2h", {}, "needs 3 cards"),
        ("double-holdem", "Ah Kh 9c", "Ah 7h 2h", {}, "Ah appears more than once"),
        ("double-holdem", "Ah Kh 9c", "Th 7h", {}, "0, 3, 4 or 5"),
        ("double-holdem", "Ah Kh 9c", "", {}, "the player decides on the flop"),
        ("double-holdem", "Ah Kh 9c", "Th 7h 2h", {"point": "2c"}, "not one of the hole cards"),
        ("double-holdem-raise", "Ah Kh 9c", "Th 7h 2h 3s 8d", {}, "say which card"),
        ("double-holdem-raise", "Ah Kh 9c", "", {"point": "Ah"}, "only set on the flop"),
        ("casino-holdem", "Ah Kh", "Th 7h 2h", {"point": "Ah"}, "has no point"),
        ("ultimate-texas-holdem", "Ah Kh", "Th 7h 2h", {"raised": 4}, "allows one raise"),
        ("texas-holdem-bonus", "Ah Kh", "Th 7h 2h", {"raised": 5}, "add up to 2 antes"),
        ("texas-holdem-bonus", "Ah Kh", "Th 7h 2h", {"raised": "prefop 2"}, "'preflop'"),
    ],
)
def test_impossible_situations_are_refused(game, hole, board, more, message):
    with pytest.raises(InputError, match=message):
        advise(game, hole, board, **more)


def test_a_forced_bet_of_several_sizes_must_be_said():
    rules = game_to_dict(load_game("texas-holdem-bonus"))
    rules["raises"]["preflop"]["bet"] = [1, 2]
    with pytest.raises(InputError, match="1 or 2 antes"):
        advise(Game.from_dict(rules), "Ah Kh", "Th 7h 2h")
    with pytest.raises(IllegalError):
        advise(Game.from_dict(rules), "Ah Kh", "Th 7h 2h", raised=0)
