"""Tuning, sweeps and imports on games of other boards and rankings, and with no dealer."""

from fractions import Fraction

import pytest

from house import InputError, analyze, import_paytable, load_game, sweep, tune
from house.design.pay_costs import unit_costs
from house.game import Game, TableKey, game_to_dict


def imported(game, table, sheet):
    done = import_paytable(game, sheet.encode(), table=table)
    return {str(line): pay for line, pay in done.pays}


def test_a_four_card_sheet_is_read_in_its_own_order():
    sheet = "Queens Up\nFour Aces,200\nFour of a kind,50\nStraight flush,40\nThree of a kind,7\n"
    sheet += "Flush,4\nStraight,3\nTwo pair,2\nPair of queens or better,1"
    assert list(imported("crazy-4-poker", "Queens Up", sheet).items())[:5] == [
        ("four aces", 200),
        ("four of a kind", 50),
        ("straight flush", 40),
        ("three of a kind", 7),
        ("flush", 4),
    ]


def test_a_bonus_takes_a_mini_royal():
    sheet = "Mini royal,50\nStraight flush,5\nThree of a kind,4\nStraight,1"
    assert imported("three-card-poker", "Ante bonus", sheet)["royal flush"] == 50


@pytest.mark.parametrize("row", ["Three sevens", "Four 2s", "Four deuces", "Kings full"])
def test_a_hand_that_may_mean_one_rank_alone_is_refused(row):
    with pytest.raises(InputError, match=row):
        imported("caribbean-stud", "raises", f"Royal flush,100\n{row},20\nHigh card,1")
    assert len(imported("caribbean-stud", "raises", f"{row} or better,20\nHigh card,1")) == 2


def test_a_hand_that_the_ranking_lacks_is_refused():
    with pytest.raises(InputError, match="four-card ranking has no full house"):
        imported("four-card-poker", "Aces Up", "Four of a kind,50\nFull house,9\nTwo pair,2")


def test_with_no_dealer_the_one_paytable_is_tuned_for_every_bet():
    tuning = tune("let-it-ride", "2.5%", within="0.2%", count=1)
    (best,) = tuning.proposals
    assert tuning.title == "Every bet" and tuning.reached
    assert best.game.ante.pays == best.game.raises.pays != load_game("let-it-ride").ante.pays
    assert analyze(best.game).expected_return == -best.house_edge


def test_a_bonus_costs_what_one_more_unit_does():
    costs = unit_costs(analyze("three-card-poker"))
    (trips,) = (c for c in costs if c.key == TableKey("ante", "bonus") and c.pay == 4)
    assert (trips.title, trips.cost) == ("Ante bonus", Fraction(52, 22100))


def test_a_losing_line_is_not_tuned():
    lines = [{"hole": "22", "pays": "lose"}, {"hole": "22+", "pays": 16}]
    bet = {"name": "Pairs", "cards": "hole", "lines": lines}
    game = Game.from_dict(game_to_dict(load_game("casino-holdem")) | {"side_bets": [bet]})
    best = tune(game, "13%", table="Pairs", within="1%", count=1).proposals[0]
    assert [pay for _, pay in best.pays] == [-1, 15]


def test_a_sweep_names_a_bet_as_its_players_do():
    rows = sweep("three-card-poker", qualifiers=["queen high", "Q-6-4 high"], raises={"Play": [1]})
    assert rows[0].expected_return == Fraction(-686689, 20358520) != rows[1].expected_return
    assert rows[1].columns["raises"] == "deal 1"
    with pytest.raises(InputError, match="has no dealer"):
        sweep("let-it-ride", qualifiers=["pair"])


def test_a_gentle_table_is_found_though_the_held_strategy_misjudges_it():
    best = tune("let-it-ride", "2.5%").proposals
    pays = [{str(line): pay for line, pay in one.pays} for one in best]
    assert (200, 9, 6) in [(p["straight flush"], p["flush"], p["straight"]) for p in pays]
