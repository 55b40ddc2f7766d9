"""A seen card's colour, for a bet on colours."""

from fractions import Fraction
from math import comb

from house import Game
from house.analysis.protection.side_leaks import side_leaks
from house.analysis.solver.work import Work


def leaks_of(line):
    bet = {"name": "Bet", "cards": "final", "lines": [line]}
    rules = {"format": 3, "ranking": "three-card", "board": {"flop": 1}, "side_bets": [bet]}
    sides = {"player": {"cards": 2}, "dealer": {"hand": "two-cards", "qualifies": "always"}}
    leaks, notes = side_leaks(Game.from_dict(rules | sides), Work.of(1))
    return {leak.sees: leak for leak in leaks}, notes


def test_a_colour_bet_is_beaten_by_a_card_of_its_own_or_of_the_dealers():
    leaks, notes = leaks_of({"colour": "red", "pays": 7})
    red_on_board = 8 * Fraction(25 * 24, 51 * 50) - 1
    assert (leaks["flop"].ranks, leaks["flop"].edge) == ("any red", red_on_board)
    assert leaks["flop"].gain == red_on_board / 2
    for colour, reds_left in (("red", 25), ("black", 26)):
        net = 8 * Fraction(comb(reds_left, 3), comb(51, 3)) - 1
        assert set(leaks["dealer"].by_colour[colour]) == {net}
    assert notes == []


def test_a_suit_that_is_not_counted_is_said_to_be_left_out():
    assert leaks_of({"hole": "AKs", "pays": 300})[1] == []
    assert all("may be larger" in note for note in leaks_of({"hole": "AsKs", "pays": 1000})[1])
    assert len(leaks_of({"hole": "AsKs", "pays": 1000})[1]) == 2
