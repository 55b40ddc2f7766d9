"""Hold'em with the wagers of format 3, above all bets that need a hand."""

import csv
import io
import json
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from house import advise, analyze
from house.analysis.solver.answers import read_solution
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import Situation
from house.analysis.solver.line_costs import line_costs
from house.analysis.solver.plan import Plan
from house.cards import parse_cards
from house.game import Street
from house.game.betting import legal_choices, legal_moves, ways_to
from tests.analysis.random_games import random_game, random_strategy, with_new_wagers
from tests.analysis.test_small_deck_variants import (
    FIVE_BY_TWO,
    WORK,
    check_the_simulator,
    random_deals,
    slow,
)
from tests.analysis.test_small_decks import (
    FIVE_BY_THREE,
    FOUR_BY_THREE,
    SIX_BY_TWO,
    THREE_BY_FOUR,
    check_against_listing,
    plan_of,
    solved,
)

GAMES = Path(__file__).parents[1] / "data" / "games" / "format-3"
EVERY_STREET = "preflop flop turn river"


def drawn(deck, point, dealer, streets):
    rng = random.Random(str((deck, point, dealer, streets)))
    return with_new_wagers(rng, random_game(rng, point, dealer, streets, False), deck), rng


@pytest.mark.parametrize("name", ["bonus-and-needs", slow("surrender")])
def test_independently_computed_returns(name):
    rows = json.loads((GAMES / "expected.json").read_text())
    expected = Fraction(rows[name]["expected_return"])
    assert analyze(GAMES / f"{name}.toml").expected_return == expected


@pytest.mark.parametrize(
    ("deck", "point", "dealer", "streets", "sees"),
    [
        (SIX_BY_TWO, None, "two-cards", EVERY_STREET, ""),
        (SIX_BY_TWO, "preflop", "best-two", "preflop river", ""),
        (SIX_BY_TWO, "flop", "high-point", EVERY_STREET, ""),
        (FOUR_BY_THREE, "river", "two-cards", "flop turn river", ""),
        (THREE_BY_FOUR, "flop", "first-point", "flop", ""),
        (FIVE_BY_TWO, None, "two-cards", EVERY_STREET, "flop river"),
        (FIVE_BY_TWO, "flop", "two-cards", "flop turn river", "dealer turn"),
        slow(FIVE_BY_THREE, "flop", "best-two", "flop river", ""),
        slow(SIX_BY_TWO, "preflop", "two-cards", "turn river", "flop"),
    ],
)
def test_every_count_agrees_with_the_listing(deck, point, dealer, streets, sees):
    game, _ = drawn(deck, point, dealer, streets)
    plan = plan_of(game, deck, None, sees=sees.split())
    check_the_simulator(plan, check_against_listing(plan))


@pytest.mark.parametrize(
    ("point", "streets", "parts"),
    [
        (None, "preflop flop river", "preflop flop river"),
        ("flop", "flop turn", "point flop turn"),
        ("river", "preflop river", "preflop river"),
    ],
)
def test_a_rule_whose_size_is_not_allowed_does_not_apply(point, streets, parts):
    game, rng = drawn(SIX_BY_TWO, point, "two-cards", streets)
    plan = Plan(game, deck=SIX_BY_TWO, strategy=random_strategy(rng, game, SIX_BY_TWO, parts))
    best = Plan(game, deck=SIX_BY_TWO)
    cost = (
        read_solution(best, solved(best, threads=1)).expected_return
        - check_against_listing(plan).expected_return
    )
    assert sum(line.cost for line in line_costs(plan, solved(plan, threads=1))) == cost > 0


@pytest.mark.parametrize("point", [None, "preflop", "flop", "river"])
def test_deals_and_advice_have_just_the_legal_choices(point):
    game, _ = drawn(SIX_BY_TWO, point, "two-cards", EVERY_STREET)
    plan, barred = Plan(game, deck=SIX_BY_TWO), 0
    solver, deals = HoldemSolver(plan), random_deals(plan, 12, 5)
    for street, by_deal in solver.value_deals(deals, WORK).items():
        earlier = ways_to(game, street)[-1]
        moves = legal_moves(game, street, earlier)
        for deal, by_node in zip(deals, by_deal, strict=True):
            hole, board = parse_cards(deal[:-5]), parse_cards(deal[-5:][: street.board_size])
            set_before = hole[1] if point and game.point_street < street else None
            advice = solver.value_choices(
                Situation(street, earlier, hole, board, (), set_before), WORK
            )
            assert tuple(advice) == legal_choices(game, street, earlier, hole, board, set_before)
            expected = np.full((len(moves), 3), np.nan)
            for choice, value in advice.items():
                lanes = slice(None) if choice.point is None else hole.index(choice.point)
                expected[moves.index(choice.move), lanes] = value
            lanes = slice(None) if set_before is None else 1
            found = by_node[plan.node(street, earlier), : len(moves), lanes]
            assert np.allclose(found, expected[:, lanes], equal_nan=True)
            barred += np.isnan(found).sum()
    assert barred


def test_listed_play_makes_no_bet_without_its_hand():
    game, _ = drawn(SIX_BY_TWO, "flop", "two-cards", "flop")
    pages = []
    HoldemSolver(Plan(game, deck=SIX_BY_TWO)).list_play(pages.append, WORK)
    rows = list(csv.reader(io.StringIO(b"".join(pages).decode())))[::40]
    for _, hole, _, board, _, _, point, move in rows:
        legal = legal_choices(game, Street.FLOP, (), parse_cards(hole), parse_cards(board), None)
        assert (f"point {point}, {move}" if point else move) in map(str, legal)
    assert len({row[-1] for row in rows}) > 1


def test_advice_offers_a_size_only_with_its_hand():
    def choices(hole):
        advice = advise(GAMES / "bonus-and-needs.toml", hole, "Qs Js 2d")
        return {str(option.choice) for option in advice.options}

    assert choices("As Ks") == {"bet 1", "fold"}
    assert choices("7h 2c") == {"bet 2", "bet 1", "fold"}
