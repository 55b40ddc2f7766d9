"""What a sweep may vary, and the games that follow. Nothing here solves."""

from fractions import Fraction

import pytest

from house.design import Brief
from house.design.axes import read_axes, read_axis, variable_keys
from house.design.grid import grid
from house.errors import InputError
from house.game import load_game
from house.game.files.schema import game_schema
from tests.design.helpers import side_bets


def made(game, *vary):
    game = load_game(game)
    return grid(game, read_axes(game, Brief.from_dict({"vary": vary}).vary))


def games(game, *vary):
    return [one.game for one in made(game, *vary).sets]


def test_any_key_varies_and_the_last_varies_fastest():
    found = made("double-holdem", "Player.Sets Point=preflop,river", "dealer.wins_ties=true,no")
    assert [(one.game.player.sets_point, one.game.dealer.wins_ties) for one in found.sets] == [
        ("preflop", True),
        ("preflop", False),
        ("river", True),
        ("river", False),
    ]
    assert found.sets[1].varied == {"player.sets_point": "preflop", "dealer.wins_ties": "no"}


def test_every_declared_key_can_be_named():
    game = side_bets()
    for spec in game_schema():
        if not spec.path.endswith(("format", "name", "description")) and "lines[]" not in spec.path:
            key = spec.path.replace("side_bets[]", "side_bets.Meter").replace("[]", ".Jackpot")
            assert [one.game for one in grid(game, [read_axis(game, key, "keep")]).sets] == [game]


@pytest.mark.parametrize(
    "preset", ["double-holdem-easy", "heads-up-holdem", "let-it-ride", "wpt-all-in-3x"]
)
def test_each_key_that_is_offered_gives_the_same_game_at_its_present_value(preset):
    game = load_game(preset)
    keys = variable_keys(game)
    assert games(game, *(f"{one.key}={one.present}" for one in keys)) == [game]
    for one in keys:
        assert not one.choices or len(read_axis(game, one.key, list(one.choices)).values)


def test_combinations_that_are_not_games_are_counted_with_the_reason():
    found = made("casino-holdem", "dealer.wins_ties=true,false", "player.wins_ties=true,false")
    assert len(found.sets) == 3
    assert found.skipped == {"player.wins_ties: the dealer wins ties too; keep one of the two": 1}


def test_a_wager_is_left_out_with_all_that_is_inside_it():
    found = made("ultimate-texas-holdem", "blind=keep,none", "blind.pays.flush=2,3", "Trips=none")
    assert [bool(one.game.blind) for one in found.sets] == [True, True, False]
    assert found.sets[2].varied == {"blind": "none", "side_bets.Trips": "none"}
    assert found.repeats == 1 and "Trips" not in [b.name for b in found.sets[0].game.side_bets]
    left = games(side_bets(), "side_bets.1=none", "side_bets.Pocket=none", "Meter.stake=2")
    assert [(bet.name, bet.stake) for bet in left[0].side_bets][:2] == [
        ("Flop", None),
        ("Meter", 2),
    ]


def test_a_decision_is_moved_added_or_left_out():
    vary = "raises.flop.bet=none,1+2", 'raises.river=none,{bet = [1], otherwise = "fold"}'
    streets = [list(map(str, one.raises.decisions)) for one in games("casino-holdem", *vary)]
    assert streets == [[], ["river"], ["flop"], ["flop", "river"]]


def test_a_key_of_the_starting_game_makes_way_for_a_varied_one():
    assert games("double-holdem", "player.cards=2", "side_bets=none")[0].point_street is None
    calling = games("casino-holdem", 'dealer.calls="22+, A2+",55+')
    assert [str(one.dealer.calls) for one in calling] == ["22+, A2+", "55+"]
    assert games("wpt-all-in-3x", "dealer.qualifies=pair")[0].dealer.calls is None
    assert games("casino-holdem", "board.turn=0")[0].board.size == 4


def test_entries_of_tables_vary():
    low, gone = games("casino-holdem", "ante.pays.boat=5:2,none")
    assert low.ante.pays.typed()["full_house"] == Fraction(5, 2)
    assert "full_house" not in gone.ante.pays.typed()
    (game,) = games(side_bets(), "side_bets.Meter.meters.Jackpot.seed=5000")
    assert game.side_bet("Meter").meters[0].seed == 5000
    (game,) = games("crazy-4-poker", "raises.preflop.needs.3=pair of kings")
    assert str(game.raises.deal.needs[3]) == "pair of kings"


def test_what_is_done_for_a_dealer_who_always_qualifies_makes_no_new_game():
    found = made("casino-holdem", "dealer.qualifies=always,pair", "ante.if_unqualified=win,push")
    assert (len(found.sets), found.repeats) == (3, 1)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("dealer.win_ties=true", "did you mean 'dealer.wins_ties'"),
        ("deeler.hand=best-two", "did you mean 'dealer.hand'"),
        ("sets_point=flop", "did you mean 'player.sets_point'"),
        ("dealer.wins_ties=true,maybe", "'maybe' should be true or false"),
        ("player.sets_point=flop,rivr", "player.sets_point: .*did you mean 'river'"),
        ("side_bets.Hole Bonsu=none", "did you mean 'Hole Bonus'"),
        ("raises.river={bet = [1]}", r"raises.river.otherwise: this key is required"),
        ("blind=yes", "keep, none or a table"),
        ("dealer.hand.best=1", "has no keys inside it"),
        ("board.tern=1", "did you mean 'turn'"),
        ("name=a,b", "not a rule"),
        ("side_bets.1.name=a", "not a rule"),
        ("ante=keep,none", "every game has an ante"),
        ("ante.bonus.flush=2", "no paytable yet.*ante.pays, side_bets.Hole Bonus.pays"),
        ("player=none", "no combination is a game: player: this key is required"),
        ("dealer.hand", "needs a key and its values"),
        ("dealer.hand=", "is not a list"),
        ("raises.river.bet=1", "no combination is a game: raises.river.otherwise"),
    ],
)
def test_a_mistake_gets_its_mend(typed, message):
    with pytest.raises(InputError, match=message):
        made("double-holdem", typed)
