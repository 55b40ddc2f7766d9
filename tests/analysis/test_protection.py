"""Seen cards on the full deck, and the `protect` command."""

import json
import re
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

from house import InputError, advise, analyze, load_game, simulate
from house.analysis.protection.leaks import double_leaks, single_leaks
from house.analysis.protection.seen import read_sees, seen_in_words, that_matter
from house.analysis.protection.study import cached_protection, estimate, protect
from house.analysis.solver import running as solving
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import Situation, SolveCost
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.work import Work
from house.cards import Card, Deck, parse_cards
from house.cli._analysis import warn_if_long
from house.game import Game, Street, game_to_dict
from house.game.words.dealing import order_of_dealing
from house.present.protection import protection_blocks, protection_tables
from house.storage.cache import cache_folder

GAMES = Path(__file__).parents[1] / "data" / "games"
SEEN = [row for path in sorted(GAMES.glob("**/seen.json")) for row in json.loads(path.read_text())]
QUICK = {"leaks": ["dealer", "flop"], "seats": [2, 7], "deals": 400}


def case(row):
    marks = [] if row["game"] in ("casino-holdem", "let-it-ride") else [pytest.mark.slow]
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
        published = float(row["published"].removesuffix("%")) / 100
        assert f"{float(analysis.expected_return):.4%}" == f"{published:.4%}"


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


def test_a_seen_card_is_one_more_than_the_game_shows():
    game = face_up()
    assert "Deal the dealer's first card face up." in order_of_dealing(game)
    assert Plan(game).sees == (Seen.DEALER,)
    assert Plan(game, sees=read_sees(game, "river,dealer")).sees == ("dealer", "dealer", "river")
    with pytest.raises(InputError, match="hides only 1 of the dealer's cards"):
        analyze(game, sees="dealer,dealer")


@pytest.mark.parametrize(
    ("game", "typed", "words"),
    [
        ("casino-holdem", "flop, dealer", "the dealer's first card and a flop card"),
        ("casino-holdem", "dealer,dealer", "both of the dealer's cards"),
        ("three-card-poker", "dealer and dealer", "the dealer's first two cards"),
        ("caribbean-stud", "dealer", "the dealer's second card"),
        ("caribbean-stud", "dealer,dealer", "the dealer's second and third cards"),
        ("mississippi-stud", "flop", "the first community card"),
    ],
)
def test_seen_cards_are_named_in_the_games_own_words(game, typed, words):
    game = load_game(game)
    sees = read_sees(game, typed)
    assert seen_in_words(game, sees) == words
    assert read_sees(game, sees) == sees and sees in single_leaks(game) + double_leaks(game)


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("three-card-poker", "river", "has no community cards; name dealer"),
        ("mississippi-stud", "dealer", r"has no dealer; name flop \(the first community card\)"),
        ("three-card-poker", "dealer,dealer,dealer", "up to 2"),
    ],
)
def test_a_card_that_the_game_lacks_is_refused(game, typed, cause):
    with pytest.raises(InputError, match=cause):
        analyze(game, sees=typed)


def test_advice_against_both_of_the_dealers_cards(cli):
    asked = ["--hole", "9h8h", "--board", "Th6s2d", "--dealer", "Kd5c", "--json"]
    advice = json.loads(cli("advise", "casino-holdem", *asked).stdout)
    values = {option["choice"]: option["value"] for option in advice["options"]}
    assert (values, advice["dealer"]) == ({"bet 2": "-163/990", "fold": "-1/1"}, "Kd 5c")
    with pytest.raises(InputError, match="holds 2 cards"):
        advise("casino-holdem", "9h8h", "Th6s2d", shown="Kd5c4c")
    with pytest.raises(InputError, match="has no dealer"):
        advise("mississippi-stud", "9h8h", shown="Kd")


def test_advice_before_the_flop_averages_over_the_dealers_second_card():
    game, deck = load_game("ultimate-texas-holdem"), Deck(tuple(range(7, 13)), 3)
    hole, first = parse_cards("Kh 9d"), Card("Qd")

    def raising(*seen):
        solver = HoldemSolver(Plan(game, sees=["dealer"] * len(seen), deck=deck))
        values = solver.value_choices(Situation(Street.PREFLOP, (), hole, (), seen), Work.of(1))
        return next(iter(values.values()))

    both = [raising(first, card) for card in deck.cards if card not in (*hole, first)]
    assert sum(both) / len(both) == raising(first) and len(set(both)) > 1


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


@pytest.mark.parametrize(
    ("game", "leaks"),
    [("three-card-poker", ["dealer"]), ("let-it-ride", ["flop", "river"])],
)
def test_any_game_is_protected_against_the_leaks_that_it_has(game, leaks):
    result = protect(game, seats=[6], deals=500)
    assert [leak["sees"] for leak in result.to_dict()["leaks"]] == leaks
    assert result.sharing[0].gain > 0 and not result.sharing_note
    assert not re.search("flop|river|hole", str(protection_blocks(result)))


@pytest.mark.slow
def test_six_seats_of_caribbean_stud_leave_what_was_published():
    """Stephen How leaves the house about 0.4%."""
    (six,) = protect("caribbean-stud", leaks=[], seats=[6]).sharing
    assert six.standard_error < 0.0003 and -six.expected_return == pytest.approx(0.004, abs=0.001)


@pytest.mark.slow
def test_six_seats_of_ultimate_leave_what_was_published():
    """Stephen How found a house edge of 1.07% ± 0.05. From the flop on alone it would be 1.97%."""
    (six,) = protect("ultimate-texas-holdem", leaks=[], seats=[6], deals=150).sharing
    assert abs(-six.expected_return - 0.0107) < 3 * six.standard_error < 0.007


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
    asked = {"leaks": ["dealer,dealer"], "seats": [], "threads": 1, "cache": False}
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
