"""Shared cards: each gain against a listing of all that could still be dealt."""

import os
import random
import subprocess
import sys
from functools import cache
from itertools import combinations, permutations
from math import hypot, sqrt
from pathlib import Path
from statistics import fmean, stdev

import pytest

from house._core import share
from house._core import solve as core
from house.analysis.protection import sharing
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.plan import Plan
from house.cards import DECK, Deck
from house.game import Choice, Game, HandLine, Result, Showdown, Street, settle
from house.game.betting import folded, legal_choices, raised
from house.game.hands import dealer_hand, player_hand

FLOP = {"flop": {"bet": [2], "otherwise": "fold"}}
STREETS = {
    "preflop": {"bet": [1], "otherwise": "check"},
    "turn": {"bet": [1], "otherwise": "check"},
    "river": {"bet": [2], "otherwise": "fold"},
}
SIZES = {"flop": {"bet": [1, 3], "otherwise": "fold"}}
LATE = {street: STREETS[street] for street in ("turn", "river")}
CALLS = "AA, 99, AK, K9, 52"
NEEDS = {
    "preflop": {"bet": [1, 3], "needs": {3: "ace high"}, "otherwise": "fold"},
    "flop": {"bet": [1], "needs": {1: "pair of kings"}, "otherwise": "check"},
    "turn": {"bet": [1], "needs": {1: "two pair"}, "otherwise": "check"},
    "river": {"bet": [2], "needs": {2: "flush"}, "otherwise": "check"},
}
FLUSHES, PAIRS = Deck((0, 1, 2, 3, 7, 11, 12), 2), Deck((0, 3, 7, 11, 12), 3)
CASES = {
    "standard": (PAIRS, {"cards": 3}, {"hand": "best-two", "qualifies": "two pair"}, FLOP),
    "streets": (FLUSHES, {"cards": 3}, {"hand": "high-point", "qualifies": "two pair"}, STREETS),
    "river point": (
        FLUSHES,
        {"cards": 3, "sets_point": "river"},
        {"hand": "first-point", "qualifies": "always"},
        FLOP,
    ),
    "calls": (FLUSHES, {"cards": 2}, {"hand": "two-cards", "calls": {1: "A2+", 3: "22+"}}, SIZES),
    "needs": (FLUSHES, {"cards": 2}, {"hand": "two-cards", "qualifies": "two pair"}, NEEDS),
    "needs with a V": (FLUSHES, {"cards": 3}, {"hand": "two-cards", "qualifies": "pair"}, NEEDS),
    "all before the flop": (
        PAIRS,
        {"cards": 2},
        {"hand": "two-cards", "qualifies": "always"},
        {"preflop": {"bet": [2], "otherwise": "fold"}},
    ),
    "shown of two": (
        FLUSHES,
        {"cards": 2},
        {"hand": "two-cards", "calls": "22+, AK, A9, K9, 54", "shows": 1},
        FLOP,
    ),
    "shown of three": (
        PAIRS,
        {"cards": 3, "sets_point": "preflop"},
        {"hand": "high-point", "qualifies": "two pair", "shows": 1},
        FLOP,
    ),
    "three that call": (PAIRS, {"cards": 2}, {"hand": "best-two", "calls": CALLS}, FLOP),
    "a point that calls": (PAIRS, {"cards": 2}, {"hand": "high-point", "calls": CALLS}, FLOP),
    "shown and calls": (
        FLUSHES,
        {"cards": 2},
        {"hand": "first-point", "calls": CALLS, "shows": 1},
        FLOP,
    ),
    "from the turn": (FLUSHES, {"cards": 2}, {"hand": "best-two", "qualifies": "pair"}, LATE),
    "river alone": (
        FLUSHES,
        {"cards": 3, "sets_point": "river"},
        {"hand": "best-two", "qualifies": "two pair"},
        {"river": STREETS["river"]},
    ),
}


@cache
def solved(name):
    deck, player, dealer, raises = CASES[name]
    ante = {"if_unqualified": "even-money", "pays": {"flush": "3:2", "high_card": 1}}
    rules = {"format": 3, "player": player, "dealer": dealer, "ante": ante}
    plan = Plan(Game.from_dict(rules | {"raises": raises | {"if_unqualified": "push"}}), deck=deck)
    return plan, core.solve(HoldemSolver(plan).problem, threads=1, keep_strategy=True)


def listed_gain(plan, cards, seats, seat, played):
    game, each = plan.game, plan.game.player.cards
    hole, shown = cards[seat * each :][:each], cards[seats * each :][: game.dealer.shows]
    unseen = set(plan.deck.cards) - {*cards[: seats * each], *shown}

    @cache
    def dealers(board):
        hands = permutations(unseen - set(board), game.dealer.cards - len(shown))
        return [
            (hand, dealer_hand(game, hand, board)[0])
            for hand in (shown + hidden for hidden in hands)
        ]

    @cache
    def net(moves, showdown):
        return float(settle(game, moves, showdown).net)

    def take(board, moves, point, choice):
        moves += (choice.move,) * bool(choice.move)
        point = point if choice.point is None else choice.point
        if folded(moves):
            return net(moves, None)
        if not board:
            return fmean(best(flop, moves, point) for flop in combinations(sorted(unseen), 3))
        if len(board) < 5:
            return fmean(
                best(tuple(sorted((*board, card))), moves, point) for card in unseen - set(board)
            )
        mine, qualified = player_hand(game, hole, point, board), game.qualified
        return fmean(
            net(moves, Showdown(HandLine.of(mine), qualified(hand, value, raised(moves)), result))
            for hand, value in dealers(tuple(sorted(board)))
            for result in [Result.of(mine, value)]
        )

    @cache
    def best(board, moves, point):
        choices = legal_choices(
            game, game.board.street_with(len(board)), moves, hole, board, point
        ) or [Choice()]
        return max(take(board, moves, point, choice) for choice in choices)

    made, gain = plan.moves(played.path), 0.0
    point = DECK[played.point] if each == 3 else None
    for street in game.decision_streets:
        before = tuple(move for move in made if move.street < street)
        if not folded(before):
            choice = Choice(next((move for move in made if move.street is street), None))
            board = cards[-5:][: street.board_size]
            set_before = point if point is not None and game.point_street < street else None
            gain += best(board, before, set_before) - take(board, before, point, choice)
    return gain


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if "a V" in n else n for n in CASES]
)
def test_gains_equal_a_listing(name):
    (plan, solution), rng, gained = solved(name), random.Random(name), []
    game, seats = plan.game, 2 if plan.game.player.cards == 3 else 3
    least = 4 if Street.PREFLOP in game.decision_streets else 12
    while len(gained) < least or (max(gained) < 0.01 and len(gained) < 200):
        cards = tuple(
            rng.sample(plan.deck.cards, seats * game.player.cards + game.dealer.cards + 5)
        )
        gains = [gain / plan.scale for gain in share.gains(solution, cards, seats)]
        played = core.play(solution, cards, seats)
        listed = [listed_gain(plan, cards, seats, *seat) for seat in enumerate(played)]
        assert gains == pytest.approx(listed, abs=1e-9)
        gained += gains
    assert max(gained) > 0.01


@pytest.mark.parametrize("name", CASES)
def test_a_player_alone_gains_nothing(name):
    _, solution = solved(name)
    gains = share.sample_gains(solution, seats=1, seed=1, first=0, deals=20, threads=1)
    assert max(map(abs, gains)) < 1e-9


def test_a_deal_depends_only_on_its_number():
    _, solution = solved("standard")
    whole = share.sample_gains(solution, seats=2, seed=5, first=0, deals=60, threads=1)
    assert (
        share.sample_gains(solution, seats=2, seed=5, first=20, deals=40, threads=3) == whole[20:]
    )


def mean_and_error(gains):
    return fmean(gains), stdev(gains) / sqrt(len(gains))


@pytest.mark.parametrize("name", ["standard", "calls", "from the turn", "shown of three"])
def test_other_holdings_of_the_same_cards_add_no_bias_and_less_spread(name):
    (plan, solution), rng = solved(name), random.Random(name)
    seats = 2 if plan.game.player.cards == 3 else 3
    dealt = seats * plan.game.player.cards + plan.game.dealer.cards + 5
    tables = [share.gains(solution, rng.sample(plan.deck.cards, dealt), seats) for _ in range(1500)]
    own, own_error = mean_and_error([fmean(table) for table in tables])
    mean, error = mean_and_error(
        share.sample_gains(solution, seats=seats, seed=1, first=0, deals=1500, threads=1)
    )
    assert abs(mean - own) < 3.5 * hypot(error, own_error) < own / 3
    assert error < 0.95 * own_error


def sampled():
    asked = {"seats": 2, "seed": 3, "first": 0, "deals": 12, "threads": 1}
    return [share.sample_gains(solved(name)[1], **asked) for name in CASES]


@pytest.mark.parametrize("path", [{"DOUBLE_HOLDEM_PORTABLE": "1"}, {"DOUBLE_HOLDEM_PATH": "avx2"}])
def test_every_vector_path_gives_the_same_gains(path):
    script = "from tests.analysis.test_sharing import sampled; print(sampled())"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | path, cwd=Path(__file__).parents[2]
    )
    assert printed.decode().strip() == str(sampled())


@pytest.mark.parametrize(
    ("spread", "seconds", "deals"),
    [
        (0.004, 0.0005, 4_000),  # the least, because a few large gains skew a small sample
        (0.02, 0.0005, 15_433),  # the finest aim, with a quarter to spare
        (0.02, 0.005, 8_000),  # the next
        (0.02, 0.02, 4_500),  # as near to it as 90 seconds come
        (0.004, 0.1, 200),  # slow deals have only the rough aim
        (0.013, 0.1, 717),
        (1, 0.1, 6_000),  # and stop at ten minutes
    ],
)
def test_how_many_deals_are_enough(spread, seconds, deals):
    assert sharing._enough(spread, seconds) == pytest.approx(deals, abs=1)
