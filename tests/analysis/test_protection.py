"""Seen cards on the full deck, and the `protect` command."""

import json
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

from house import InputError, advise, analyze, load_game, simulate
from house.analysis.protection.seen import read_sees, that_matter
from house.analysis.protection.study import cached_protection, estimate, procedure, protect
from house.analysis.solver import running as solving
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import SolveCost
from house.analysis.solver.plan import Plan, Seen
from house.cards import Deck
from house.cli._analysis import warn_if_long
from house.game import Game, game_to_dict
from house.present.protection import protection_tables
from house.storage.cache import cache_folder

SEEN = json.loads((Path(__file__).parents[1] / "data" / "games" / "seen.json").read_text())
QUICK = {"leaks": ["dealer", "flop"], "seats": [2, 7], "deals": 400}


def case(row):
    marks = [] if row["game"] == "casino-holdem" else [pytest.mark.slow]
    return pytest.param(row, id=f"{row['game']} {row['sees']}", marks=marks)


def face_up():
    rules = game_to_dict(load_game("casino-holdem")) | {"format": 2}
    rules["dealer"]["shows"] = 1
    return Game.from_dict(rules)


@pytest.mark.parametrize("row", list(map(case, SEEN)))
def test_independently_computed_returns(row):
    analysis = analyze(row["game"], sees=row["sees"])
    assert analysis.expected_return == Fraction(row["expected_return"])
    assert analysis.to_dict()["sees"] == row["sees"].split(",")
    if "published" in row:
        assert f"{float(analysis.expected_return):.4%}" == row["published"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("deeler", "did you mean 'dealer'"),
        ("flop,flop", "named twice"),
        ("dealer, flop, river", "up to 2"),
        ("", "name a card"),
    ],
)
def test_bad_names_of_cards(typed, cause):
    with pytest.raises(InputError, match=cause):
        analyze("casino-holdem", sees=typed)


@pytest.mark.parametrize(
    ("game", "typed", "matter"),
    [
        ("casino-holdem", "Flop + Turn", {"river"}),
        ("casino-holdem", "turn and river", {"turn", "river"}),
        ("texas-holdem-bonus", "flop turn", {"flop", "turn"}),
        ("wpt-all-in-3x", "dealer,turn", {"dealer", "river"}),
    ],
)
def test_only_cards_that_matter_are_solved_for(game, typed, matter):
    game = load_game(game)
    assert that_matter(game, read_sees(game, typed)) == matter


def test_a_face_up_card_is_no_leak():
    game = face_up()
    assert "Deal the dealer's first card face up." in procedure(game)
    assert not read_sees(game, "dealer")
    with pytest.raises(InputError, match="this game shows"):
        analyze(game, sees="turn,river")


def test_advice_follows_a_face_up_card():
    situation = "Qs 9d", "Ks 7c 2h"
    assert str(advise(face_up(), *situation, shown="Kd").best.choice) == "fold"
    assert str(advise("casino-holdem", *situation, shown="4d").best.choice) == "bet 2"
    with pytest.raises(InputError, match="face up"):
        advise(face_up(), *situation)
    with pytest.raises(InputError, match="more than once"):
        advise(face_up(), *situation, shown="Ks")


@pytest.mark.slow
def test_the_simulator_follows_a_face_up_card():
    result = simulate(face_up(), 1_000_000, seed=1, side_bets=False)
    assert abs(result.errors_from_exact) < 4
    assert result.exact.expected_return == analyze("casino-holdem", sees="dealer").expected_return


def test_protection_of_casino_holdem():
    heard = []
    result = protect("casino-holdem", **QUICK, progress=heard.append)
    assert heard == sorted(heard) and heard[-1] == 1
    (dealer, flop), base = result.leaks, result.analysis.expected_return
    assert dealer.break_even * dealer.expected_return + (1 - dealer.break_even) * base == 0
    assert (flop.gain, flop.break_even) == (0, None)
    assert 0 < result.sharing[0].gain < result.sharing[1].gain
    for leak in result.side_bets:
        assert sum(leak.returns) / 13 == result.analysis.side_bets[0].expected_return
    assert [leak.ranks for leak in result.side_bets if leak.sees == "flop"] == ["A"]
    assert [grid.title.split()[-1] for grid in protection_tables(result)] == [
        "(exact)",
        "(sampled)",
        "(exact)",
    ]
    assert estimate("casino-holdem", **QUICK) == 0
    assert protect("casino-holdem", **QUICK, threads=1) == result


def test_sharing_says_what_it_leaves_out():
    def sharing(game):
        result = protect(game, leaks=[], seats=[2], deals=100)
        return len(result.sharing), result.sharing_note

    assert sharing("casino-holdem") == (1, "")
    assert "understates" in sharing("texas-holdem-bonus")[1]
    assert sharing("wpt-all-in-3x")[0] == 0


@pytest.mark.slow
def test_six_seats_of_ultimate_gain_no_more_than_was_published():
    """Stephen How found a house edge of 1.07% ± 0.05, with sharing before the flop too.

    A separate sample of the river decision alone, by plain evaluation, gained 0.177% ± 0.011.
    """
    (six,) = protect("ultimate-texas-holdem", leaks=[], seats=[6]).sharing
    assert -six.expected_return > 0.0107 - 0.001 and six.gain > 0.00177 - 0.0003
    assert six.standard_error < 0.0003


def test_a_stopped_run_goes_on_from_its_finished_pieces(tmp_path, monkeypatch):
    game = load_game("wpt-all-in-3x")
    monkeypatch.setattr(solving, "Plan", partial(Plan, deck=Deck(tuple(range(7, 13)), 2)))
    monkeypatch.setenv("DOUBLE_HOLDEM_CACHE", str(tmp_path))
    solved, solve = [], solving._solve_piece

    def stopping(plan, pieces, work):
        solved.append(pieces)
        if len(solved) == 5:
            raise KeyboardInterrupt
        return solve(plan, pieces, work)

    monkeypatch.setattr(solving, "_solve_piece", stopping)
    with pytest.raises(KeyboardInterrupt):
        analyze(game, sees="dealer")
    assert cached_protection(game) is None
    analyze(game, sees="dealer")
    assert len(solved) == len(set(solved)) + 1
    assert len(list(cache_folder().iterdir())) == 1


def test_a_run_that_cannot_fit_is_refused(monkeypatch):
    monkeypatch.setattr(HoldemSolver, "estimate", lambda *_, **__: SolveCost(1.0, 10**15))
    with pytest.raises(InputError, match=r"needs about 1000000\.0 GB of memory .* is free"):
        analyze("casino-holdem", sees=[Seen.RIVER], cache=False)
    with pytest.raises(InputError, match="GB of memory to simulate, and"):
        simulate("casino-holdem", 1000)


def test_a_long_run_is_announced(capsys):
    asked = {"leaks": ["dealer,river"], "seats": [], "threads": 1, "cache": False}
    warn_if_long(estimate("casino-holdem", leaks=["dealer"], seats=[], cache=False), None)
    assert not capsys.readouterr().err
    warn_if_long(estimate("double-holdem", **asked), None)
    assert "This will take about" in capsys.readouterr().err


def test_the_command(cli):
    asked = ["--sees", "dealer", "--sees", "flop", "--seats", 2, "--seats", 7, "--deals", 400]
    result = json.loads(cli("protect", "casino-holdem", *asked, "--json").stdout)
    assert result == protect("casino-holdem", **QUICK).to_dict()
    assert {row["method"] for row in result["leaks"] + result["side_bets"]} == {"exact"}
    assert {row["method"] for row in result["sharing"]} == {"sampled"}
