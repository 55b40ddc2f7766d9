"""The solver against naive enumeration, to the last integer, over random rules."""

import os
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from house._core import solve as core
from house.analysis.solver.answers import read_solution
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.plan import Plan, SimplePlay
from house.cards import Deck
from tests.analysis.naive import Enumeration, pair_values
from tests.analysis.random_games import random_game

FIVE_BY_THREE = Deck((0, 1, 2, 3, 12), 3)  # every flush is a wheel
SEVEN_BY_TWO = Deck((2, 5, 8, 9, 10, 11, 12), 2)
SIX_BY_TWO = Deck((0, 1, 2, 3, 4, 9), 2)
FOUR_BY_THREE = Deck((1, 4, 8, 12), 3)
THREE_BY_FOUR = Deck((0, 6, 12), 4)
ONE_SUIT = Deck(tuple(range(13)), 1)
FIVE_BY_FOUR = Deck((0, 3, 6, 9, 12), 4)
SIX_BY_THREE = Deck((3, 8, 9, 10, 11, 12), 3)

# deck, when the point is set, the dealer's rule, the streets with a decision, a payout cap
CASES = [
    (FIVE_BY_THREE, "flop", "best-two", "flop", False),
    (FIVE_BY_THREE, "flop", "best-two", "turn", True),
    (FIVE_BY_THREE, "river", "two-cards", "river", False),
    (FIVE_BY_THREE, None, "high-point", "preflop flop turn river", True),
    (SEVEN_BY_TWO, "preflop", "high-point", "flop", False),
    (SEVEN_BY_TWO, "flop", "first-point", "preflop river", True),
    (SEVEN_BY_TWO, None, "best-two", "flop river", False),
    (SEVEN_BY_TWO, None, "two-cards", "preflop flop turn", False),
    (SIX_BY_TWO, "river", "high-point", "preflop turn river", True),
    (SIX_BY_TWO, "preflop", "best-two", "preflop flop turn river", True),
    (SIX_BY_TWO, "flop", "two-cards", "", False),
    (SIX_BY_TWO, None, "first-point", "flop", True),
    (FOUR_BY_THREE, "flop", "high-point", "flop turn", True),
    (THREE_BY_FOUR, "river", "high-point", "flop", False),
    (THREE_BY_FOUR, "preflop", "first-point", "preflop", False),
    (ONE_SUIT, "flop", "best-two", "flop river", False),
]
SLOW_CASES = [
    (FIVE_BY_FOUR, None, "two-cards", "preflop turn river", True),
    (FIVE_BY_FOUR, "flop", "best-two", "flop", True),
    (SIX_BY_THREE, "river", "high-point", "flop turn", True),
]


def draw(number, case=None):
    """A game, and a qualifier that some hands of its deck reach and some miss."""
    deck, *rules = case or (CASES + SLOW_CASES)[number]
    rng = random.Random(number)
    values = pair_values(deck.cards)[1]
    qualifier = int(np.quantile(values[values > 0], rng.uniform(0.3, 0.7)))
    return random_game(rng, *rules), deck, qualifier


def plan_of(game, deck, qualifier, **more):
    habits = [habit for habit in SimplePlay if habit.applies_to(game)]
    return Plan(game, habits, deck=deck, qualifier=qualifier, **more)


def check_against_listing(plan):
    naive = Enumeration(plan.game, plan.deck, plan.structure.qualifier, plan.sees)
    analysis = read_solution(plan, solved(plan, threads=2))
    expected_return, table = naive.solve(strategy=plan.strategy)
    orders = HoldemSolver(plan).orders
    assert {(row.moves, row.showdown): row.deals * orders for row in analysis.counted} == table
    assert analysis.expected_return == expected_return
    assert analysis.qualify_rate == naive.qualify_rate
    assert 0 < analysis.qualify_rate < 1
    for habit, value in analysis.simple_play.items():
        assert value == naive.solve(habit)[0]
    return analysis


def solved(plan, **how):
    solver = HoldemSolver(plan)
    return solver.read(core.solve(solver.problem, **how))


@pytest.mark.parametrize(
    "number",
    [
        *range(len(CASES)),
        *(pytest.param(len(CASES) + n, marks=pytest.mark.slow) for n in range(len(SLOW_CASES))),
    ],
)
def test_every_count_agrees_with_naive_enumeration(number):
    check_against_listing(plan_of(*draw(number)))


@pytest.mark.parametrize("number", range(len(CASES)))
def test_threads_and_batches_change_nothing(number):
    plan = plan_of(*draw(number))
    assert solved(plan, threads=1) == solved(plan, threads=5, memory=20_000)


def solve_all(cases):
    return [solved(plan_of(*case, sees=sees), threads=2) for case, sees in cases]


@pytest.mark.parametrize("path", ["portable", "avx2"])
def test_every_vector_path_gives_the_same_answers(path):
    cases = [(draw(number), ()) for number in range(len(CASES))]
    cases.append(((draw(1)[0], Deck(tuple(range(5, 13)), 4), 4500), ()))
    cases += [(draw(0), ["dealer"]), (draw(4), ["dealer"]), (draw(2), ["dealer"])]
    script = (
        "import pickle, sys; from tests.analysis.test_small_decks import solve_all;"
        "pickle.dump(solve_all(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(cases),
        stdout=subprocess.PIPE,
        env=os.environ | {"DOUBLE_HOLDEM_PATH": path},
        check=True,
    )
    assert pickle.loads(done.stdout) == solve_all(cases)


@pytest.mark.parametrize("pay", [8_000, 80_000, 200_000, 1_000_000])
def test_showdowns_worth_about_32_bits_are_valued_exactly(pay):
    """Against the 2,024 hands that this deck leaves the dealer, and in six orders of dealing."""
    wager = {"if_unqualified": "win", "pays": {"full_house": pay, "high_card": 1}}
    game = draw(4)[0]
    game = type(game).from_dict(dict(game) | {"ante": wager, "blind": None, "max_payout": None})
    plan = Plan(game, deck=Deck(tuple(range(5, 13)), 4), qualifier=4500)
    answer = solved(plan, threads=2)
    from_values = Fraction(answer["values"][plan.roots[None]], plan.scale * answer["deals"])
    assert from_values == read_solution(plan, answer).expected_return


def test_the_largest_allowed_pays_do_not_overflow():
    table = {"high_card": "999999:1", "two_pair": "1:10000", "straight": 1_000_000}
    wager = {"if_unqualified": "win", "pays": table, "pays_on_loss": table}
    game, deck, qualifier = draw(8)
    game = type(game).from_dict(dict(game) | {"ante": wager, "blind": wager, "max_payout": None})
    plan = Plan(game, deck=deck, qualifier=qualifier)
    analysis = read_solution(plan, solved(plan, threads=2))
    assert analysis.expected_return == Enumeration(game, deck, qualifier).solve()[0]
