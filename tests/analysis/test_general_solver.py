"""The general solver against a plain listing, the tuned solver, the simulator and known figures."""

import json
import random
from fractions import Fraction
from math import isnan, sqrt
from pathlib import Path

import pytest

from house import load_game
from house.analysis.solver.answers import read_solution
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.general import GeneralSolver
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.plan import Plan
from house.analysis.solver.running import solve_game
from house.analysis.solver.work import Work
from house.cards import Deck
from house.game import Game, game_to_dict
from house.game.betting import point_order
from house.game.deal import Street
from house.game.lines import HandLine
from tests.analysis.general_checks import (
    WORK,
    assert_advice_as_listed,
    assert_as_listed,
    chances,
    habits_of,
    seeds,
)
from tests.analysis.plain_listing import Listing
from tests.analysis.random_deals import HANDS, small_game, small_holdem

GAMES = Path(__file__).parents[1] / "data" / "games" / "format-3"
EXPECTED = json.loads((GAMES / "expected.json").read_text())
NOT_HOLDEM = [name for name in EXPECTED if not load_game(GAMES / f"{name}.toml").deal.is_holdem]


@seeds(5, 14)
def test_random_games_equal_a_plain_listing(seed):
    rng = random.Random(seed)
    game, deck = small_game(rng)
    plan = Plan(game, habits_of(game), deck=deck)
    analysis, listing = assert_as_listed(plan)
    for habit, value in analysis.simple_play.items():
        habitual = Listing(game, deck.cards, plan.sees, habit)
        assert value == habitual.value(habitual.endings())
    for hand in analysis.starting_hands:
        listed = listing.choices(Street.PREFLOP, (), point_order(hand.cards), (), ())
        assert hand.values == {choice: listing.value(ends) for choice, ends in listed.items()}
    assert_advice_as_listed(rng, plan, listing)


@seeds(5, 10)
def test_the_two_solvers_agree(seed):
    rng = random.Random(seed)
    game, deck = small_holdem(rng)
    plan = Plan(game, habits_of(game), deck=deck)
    ours, tuned = (read_solution(plan, s(plan).solve(WORK)) for s in (GeneralSolver, HoldemSolver))
    assert ours.expected_return == tuned.expected_return
    assert (ours.simple_play, ours.qualify_rate) == (tuned.simple_play, tuned.qualify_rate)
    if not (plan.sees and game.point_street is not None):
        assert chances(ours) == chances(tuned)
    charts = [
        {hand.name: (hand.holdings, sorted(hand.values.values())) for hand in one.starting_hands}
        for one in (ours, tuned)
    ]
    assert charts[0] == charts[1]


@seeds(8, 0)
def test_threads_change_nothing_and_the_simulator_agrees(seed):
    game, deck = small_game(random.Random(seed), most_deals=3_000_000)
    plan = Plan(game, deck=deck)
    play = GeneralSolver(plan).play(Work.of(3))
    assert play.solved == GeneralSolver(plan).solve(Work.of(1))
    seats = min((deck.size - game.board.size - game.dealer.cards) // game.player.cards, 7)
    assert_simulated_alike(plan, play, seats, deals=50_000)


def assert_simulated_alike(plan, play, seats, deals):
    exact = read_solution(plan, play.solved)
    alone = play.deal(seed=1, first_block=0, deals=deals, seats=1, work=WORK)
    for net, count in exact.distribution.items():
        expected = deals * count / exact.deals
        assert abs(alone.pop(net * plan.scale, 0) - expected) <= 5 * sqrt(expected) + 3
    assert not alone
    table = play.deal(seed=2, first_block=0, deals=deals // 4, seats=seats, work=WORK)
    mean = sum(net * count for net, count in table.items()) / (deals // 4 * seats * plan.scale)
    assert (
        abs(mean - exact.expected_return) <= 4 * exact.standard_deviation / sqrt(deals / 4) + 1e-9
    )


@pytest.mark.parametrize(
    ("ranking", "held"),
    [("three-card", 2), ("four-card", 2), ("four-card", 3), ("five-card", 3), ("five-card", 4)],
)
def test_a_need_is_met_by_fewer_cards_than_a_hand_as_the_round_has_it(ranking, held):
    deck, table = Deck((0, 9, 11, 12), 4), {"pays": {"pair": 1}}
    for needed in [*HANDS, "A-K-J high", "three kings"]:
        deal = {"bet": [1], "needs": {"1": needed}, "otherwise": "check"}
        rules = {"format": 3, "name": "Needs", "ranking": ranking, "board": {"flop": 5 - held}}
        rules |= {"player": {"cards": held, "hand": "any"}, "ante": table}
        if (ranking, needed) == ("three-card", "two pair"):
            continue
        game = Game.from_dict(rules | {"raises": table | {"deal": deal}})
        rng = random.Random(needed)
        rows = [rng.sample(deck.cards, 5) for _ in range(100)]
        values = GeneralSolver(Plan(game, deck=deck)).value_deals(rows, WORK)[Street.PREFLOP]
        allowed = [game.ranking.reaches(row[:held], HandLine.parse(needed)) for row in rows]
        assert [not isnan(value) for value in values[:, 0, 0, 0]] == allowed, needed


@pytest.mark.parametrize("name", NOT_HOLDEM)
def test_exact_return(name):
    analysis = solve_game(load_game(GAMES / f"{name}.toml"), frozenset(), WORK)
    assert analysis.expected_return == Fraction(EXPECTED[name]["expected_return"])


def test_published_counts():
    caribbean = solve_game(load_game("caribbean-stud"), frozenset(), WORK)
    assert caribbean.deals == 19_933_230_517_200
    assert caribbean.fold_rate * caribbean.deals == 9_523_005_974_460
    assert not caribbean.starting_hands
    mississippi = solve_game(load_game("mississippi-stud"), frozenset(), WORK)
    assert (mississippi.deals, mississippi.qualify_rate) == (1326 * 50 * 49 * 48, 1)
    three_card = solve_game(load_game("three-card-poker"), frozenset(), WORK)
    assert three_card.qualify_rate == Fraction(15_380, 22_100)
    best = {hand.name: str(hand.best) for hand in three_card.starting_hands}
    assert (best["Q64 unsuited"], best["Q63 unsuited"]) == ("bet 1", "fold")


@pytest.mark.slow
@pytest.mark.parametrize("name", NOT_HOLDEM)
def test_the_simulator_agrees_on_a_full_deck(name):
    plan = Plan(load_game(GAMES / f"{name}.toml"))
    assert_simulated_alike(plan, solver_for(plan).play(WORK), seats=7, deals=1_000_000)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ranking": "four-card"}, "board: .* too large to count: .*; shorten the board"),
        (
            {"ranking": "four-card", "dealer": {"hand": "two-cards", "qualifies": 44, "shows": 1}},
            "dealer.shows: .* too large to count: .*; show no card",
        ),
    ],
)
def test_a_game_too_large_to_count_is_refused(keys, message):
    rules = game_to_dict(load_game("double-holdem")) | {"format": 3, "side_bets": []} | keys
    rules["ante"] = {"if_unqualified": "push"}
    with pytest.raises(TooLargeError, match=message):
        solve_game(Game.from_dict(rules), frozenset(), WORK)


def test_progress_can_cancel_a_solve():
    def stop(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        GeneralSolver(Plan(load_game("mississippi-stud"))).solve(Work.of(2, progress=stop))
