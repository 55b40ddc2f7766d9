"""Mistakes and slips in a game are all told, in words that suit any screen."""

import pickle
from itertools import combinations

import pytest

from house import InputError, advise, price_strategy
from house.game import Game, game_to_dict, game_to_toml, load_game, parse_game, rules_hash
from house.game.files.editing import pick_options
from house.game.strategy.files import Strategy

BET = {
    "name": "Pot",
    "cards": "hole",
    "stake": 1,
    "meters": [{"name": "Jackpot", "seed": 1000, "contribution": "10%"}],
    "pays": {"pair_of_aces": "100% of Jackpot", "pair": "$5"},
}


def game_with(**changes):
    return game_to_dict(load_game("casino-holdem")) | {"format": 2, "side_bets": [BET | changes]}


MISTAKES = {
    ("stake",): lambda bet: bet.update(stake="lots"),
    ("meters", 0, "seed"): lambda bet: bet["meters"][0].update(seed="?"),
    ("pays", "pair"): lambda bet: bet["pays"].update(pair="five"),
    ("pays", "flush"): lambda bet: bet["pays"].update(flush="$9"),
    ("pays", "pair_of_kings"): lambda bet: bet["pays"].update(pair_of_kings="5% of Nothing"),
    ("envy", "pair_of_aces"): lambda bet: bet.update(envy={"pair_of_aces": 5}),
    ("colr",): lambda bet: bet.update(colr="red"),
}


@pytest.mark.parametrize("count", [1, 2, 4, len(MISTAKES)])
def test_no_mistake_in_a_side_bet_hides_another(count):
    for keys in combinations(MISTAKES, count):
        game = pickle.loads(pickle.dumps(game_with()))
        for key in keys:
            MISTAKES[key](game["side_bets"][0])
        assert {fault.key[2:] for fault in Game.faults(game)} == set(keys)


def test_a_progressive_with_no_fixed_sums_keeps_its_currency():
    shares = {"pair_of_aces": "100% of Jackpot"}
    game = Game.from_dict(game_with(stake="€1", pays=shares))
    for same in (game, parse_game(game_to_toml(game)), pickle.loads(pickle.dumps(game))):
        assert same.side_bets[0].currency == "€"
    assert rules_hash(game) == rules_hash(Game.from_dict(game_with(pays=shares)))
    assert Game.from_dict(game_with(stake="€1")).warnings == [
        "Pot: its pays are in $, and its stake or a seed in €; use one currency"
    ]


def test_plain_odds_among_sums_are_queried():
    game = Game.from_dict(game_with(pays=BET["pays"] | {"pair_of_kings": 1500}))
    assert game.warnings == [
        "Pot: pair of kings pays a plain number among sums of money, and it is read as odds; "
        "write $1,500 or 1,500 to 1"
    ]
    said = Game.from_dict(game_with(pays=BET["pays"] | {"pair_of_kings": "1500 to 1"}))
    assert said.warnings == [] and rules_hash(said) == rules_hash(game)
    for one in (game, said):
        assert parse_game(game_to_toml(one)).warnings == one.warnings


def test_a_doubtful_range_is_queried_and_keeps_its_meaning():
    bet = {"name": "Run", "cards": "hole", "lines": [{"hole": "87s+", "pays": 5}]}
    game = Game.from_dict(game_with() | {"side_bets": [bet]})
    (warning,) = game.warnings
    assert warning.startswith("Run: ") and "87s+" in warning
    assert str(game.side_bets[0].pays.lines[0].line) == "87s"


@pytest.mark.parametrize("typed", ["ante", "Ante", "ANTE"])
def test_letter_case_never_picks_between_a_main_wager_and_a_side_bet(typed):
    bet = {"name": "Ante", "cards": "hole", "options": {"A": {"pair": 5}, "B": {"pair": 12}}}
    game = Game.from_dict(game_with() | {"side_bets": [bet]})
    assert game.warnings == ["Ante: this side bet has the name of a main wager; rename it"]
    with pytest.raises(InputError, match=r"write ante\.pays or side_bets\.Ante"):
        pick_options(game, [f"{typed}=B"])
    assert pick_options(game, ["side_bets.Ante=B"]).side_bets[0].in_play == "B"


def test_no_draw_is_a_reason_on_the_river():
    advice = advise("ultimate-texas-holdem", "Kd 7c", "8h 2s 9d 3c Jh")
    assert advice.reason == "bet 1 with king high"


def test_a_priced_strategy_names_the_decisions_that_it_leaves_to_best_play():
    def unruled(**parts):
        return price_strategy("casino-holdem", Strategy.from_dict(parts)).unruled

    assert unruled() == ("flop",)
    assert unruled(flop={"rules": [{"when": "hidden pair", "bet": 2}]}) == ()


def short_board(**keys):
    rules = {"format": 3, "ranking": "three-card", "board": {"flop": 1}, "player": {"cards": 2}}
    return Game.from_dict(rules | {"ante": {"pays": {"pair": 2}}} | keys)


def needing(hand):
    deal = {"bet": [1, 3], "needs": {"3": hand}, "otherwise": "fold"}
    flop = {"bet": [1], "otherwise": "check"}
    return short_board(raises={"deal": deal, "flop": flop, "pays": {"pair": 2}})


def test_a_need_that_no_hand_can_meet_is_queried():
    assert needing("flush").warnings == ["Raises: 2 cards never reach flush, so 3 can never be bet"]
    assert needing("pair of aces").warnings == []


def test_advice_refuses_an_earlier_bet_that_the_cards_did_not_allow():
    assert advise(needing("pair"), "7h 7c", "Kd", raised=3).earlier[0].size == 3
    with pytest.raises(InputError, match="with these cards"):
        advise(needing("pair"), "Kh 7c", "Kd", raised=3)
    assert advise(needing("pair"), "Kh 7c", "Kd").earlier[0].size == 1


def test_a_key_under_the_wrong_heading_and_a_surrender_get_their_mends():
    with pytest.raises(InputError, match=r"player\.board: .* above the first"):
        short_board(player={"cards": 2, "board": {}})
    with pytest.raises(InputError, match="fold_loses"):
        short_board(raises={"deal": {"bet": [1], "otherwise": "surrender"}})
