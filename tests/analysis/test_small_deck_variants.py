"""A dealer who calls, seen cards and fixed strategies, against the listing of every deal."""

import csv
import io
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import sqrt

import numpy as np
import pytest

from house._core import solve as core
from house.analysis.solver.answers import add_up, read_solution
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.line_costs import line_costs
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.work import Work
from house.cards import Deck
from house.errors import IllegalError
from house.game import Street
from house.game.betting import legal_moves, point_order
from tests.analysis.random_games import random_strategy, showing, with_calls
from tests.analysis.test_small_decks import (
    FIVE_BY_THREE,
    FOUR_BY_THREE,
    SIX_BY_TWO,
    THREE_BY_FOUR,
    check_against_listing,
    draw,
    plan_of,
    solved,
)

FIVE_BY_TWO = Deck((0, 1, 2, 3, 12), 2)
WORK = Work.of(2)


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


def mean(plan, total, street):
    return Fraction(total, plan.scale * HoldemSolver(plan).problem.continuations(street))


def check_the_simulator(plan, analysis):
    solution = core.solve(HoldemSolver(plan).problem, threads=2, keep_strategy=True)
    nets = core.simulate(solution, seed=1, first_block=0, deals=200_000, seats=1, threads=2)
    mean = Fraction(sum(net * deals for net, deals in nets.items()), 200_000 * plan.scale)
    assert abs(mean - analysis.expected_return) < 4 * analysis.standard_deviation / sqrt(200_000)


def check_the_advice(plan, rng):
    """One holding's value from the solve is the sum of the adviser's over all its flops."""
    size, roles = plan.game.player.cards, plan.sees
    cards = rng.sample(plan.deck.cards, size + len(roles))
    hole, seen = point_order(cards[:size]), cards[size:]
    hand = core.solve(HoldemSolver(plan).problem, threads=1, only=hole, seen=seen).hands[0]
    known = [seen[roles.index(Seen.FLOP)]] if Seen.FLOP in roles else []
    node, total = plan.node(Street.FLOP, plan.moves([0])), 0
    for fresh in combinations(set(plan.deck.cards) - set(cards), 3 - len(known)):
        options = core.value_options(HoldemSolver(plan).problem, node, hole, [*known, *fresh], seen)
        free = plan.game.point_street is Street.FLOP
        total += max(max(by_point) if free else by_point[0] for by_point in options)
    assert total == hand.options[0][0]


@pytest.mark.parametrize(
    ("case", "by_size", "shows"),
    [
        ((SIX_BY_TWO, None, "two-cards", "preflop", False), True, False),
        ((SIX_BY_TWO, None, "two-cards", "flop river", True), False, True),
        ((SIX_BY_TWO, "flop", "best-two", "flop", False), True, False),
        ((SIX_BY_TWO, "flop", "best-two", "turn", False), False, True),
        ((FOUR_BY_THREE, "river", "high-point", "flop", True), False, False),
        ((FOUR_BY_THREE, "preflop", "first-point", "river", False), True, False),
    ],
)
def test_a_dealer_who_calls(case, by_size, shows):
    rng = random.Random(str(case))
    game, deck, _ = draw(rng.randrange(1000), case)
    game = with_calls(rng, game, deck, by_size)
    plan = plan_of(showing(game) if shows else game, deck, None)
    check_the_simulator(plan, check_against_listing(plan))
    check_the_advice(plan, rng)


SEEN_CASES = [
    ((SIX_BY_TWO, "flop", "best-two", "flop", False), "dealer"),
    ((SIX_BY_TWO, "preflop", "first-point", "river", True), "dealer"),
    ((FOUR_BY_THREE, "flop", "high-point", "flop", False), "dealer"),
    ((THREE_BY_FOUR, None, "two-cards", "preflop turn", False), "dealer"),
    ((SIX_BY_TWO, "preflop", "best-two", "preflop flop", False), "flop"),
    ((SIX_BY_TWO, "flop", "two-cards", "flop turn", True), "turn"),
    ((SIX_BY_TWO, "river", "high-point", "flop turn", False), "river"),
    ((FOUR_BY_THREE, None, "best-two", "flop river", False), "turn"),
    ((SIX_BY_TWO, None, "two-cards", "preflop flop river", False), "dealer river"),
    ((FIVE_BY_TWO, None, "first-point", "preflop turn", False), "dealer flop"),
    ((FIVE_BY_TWO, None, "high-point", "flop turn", True), "dealer turn"),
    ((FIVE_BY_TWO, "flop", "two-cards", "preflop flop", False), "flop river"),
    ((FIVE_BY_TWO, "preflop", "two-cards", "turn", False), "flop turn"),
    ((FOUR_BY_THREE, None, "two-cards", "flop", False), "turn river"),
    ((FIVE_BY_TWO, None, "two-cards", "preflop turn", False), "dealer turn river"),
    ((FIVE_BY_TWO, None, "two-cards", "preflop flop river", False), "dealer dealer"),
    slow((SIX_BY_TWO, "flop", "high-point", "flop", False), "dealer dealer"),
    ((FIVE_BY_TWO, None, "first-point", "turn", False), "dealer dealer"),
    ((FIVE_BY_TWO, "river", "two-cards", "flop", False), "dealer dealer river"),
    slow((FIVE_BY_TWO, None, "high-point", "flop", False), "dealer dealer dealer"),
    slow((FOUR_BY_THREE, "flop", "best-two", "preflop flop", False), "dealer dealer"),
    slow((FIVE_BY_THREE, None, "two-cards", "preflop flop", False), "dealer"),
]


@pytest.mark.parametrize(("case", "sees"), SEEN_CASES)
def test_seen_cards(case, sees):
    rng = random.Random(str((case, sees)))
    plan = plan_of(*draw(rng.randrange(1000), case), sees=sees.split())
    check_the_simulator(plan, check_against_listing(plan))
    check_the_advice(plan, rng)


def test_pieces_add_up_to_the_whole():
    plan = plan_of(*draw(0, SEEN_CASES[0][0]), sees=[Seen.DEALER, Seen.RIVER])
    assert HoldemSolver(plan).pieces == 2 * 6 * 6 - 6
    parts = [range(first, HoldemSolver(plan).pieces, 3) for first in range(3)]
    whole = solved(plan, threads=1)
    assert add_up(solved(plan, threads=3, pieces=part, memory=3_000) for part in parts) == whole


@pytest.mark.parametrize(
    ("case", "sees", "pieces"),
    [
        ((FIVE_BY_THREE, "flop", "best-two", "flop", False), "river", 1),
        ((SIX_BY_TWO, None, "two-cards", "flop", True), "dealer river", 6),
        ((SIX_BY_TWO, "preflop", "high-point", "flop", False), "river", 6),
        ((SIX_BY_TWO, "flop", "best-two", "flop", False), "dealer", 6),
    ],
)
def test_the_values_alone_are_those_of_the_whole_solve(case, sees, pieces):
    """Where only the flop is decided, a seen river is solved as a decision on the turn."""
    rules = draw(7, case)
    whole = solved(plan_of(*rules, sees=sees.split()), threads=2)
    solver = HoldemSolver(plan_of(*rules, sees=sees.split(), counts=False))
    alone = solver.solve(WORK)
    assert (alone["values"], alone["deals"]) == (whole["values"], whole["deals"])
    assert solver.pieces == pieces and not alone["showdowns"]


def test_the_whole_board_cannot_be_seen():
    with pytest.raises(IllegalError, match="at most 2"):
        Plan(draw(0)[0], sees=["flop", "turn", "river"])


def test_kept_showdowns_serve_only_the_games_that_they_fit():
    kept, case = core.KeptShowdowns(), (SIX_BY_TWO, "flop", "best-two", "flop", False)
    (game, deck, qualifier), other_pays = draw(1, case), draw(2, case)[0]
    other_dealer = draw(1, (SIX_BY_TWO, "flop", "high-point", "flop", False))[0]
    calling = [with_calls(random.Random(seed), game, deck, False) for seed in range(2)]
    for plan in [
        plan_of(game, deck, qualifier),
        plan_of(other_pays, deck, qualifier),
        plan_of(game, deck, qualifier + 1000),
        plan_of(other_dealer, deck, qualifier + 1000),
        plan_of(other_dealer, FOUR_BY_THREE, qualifier + 1000),
        *(plan_of(one, deck, None) for one in calling),
        plan_of(showing(calling[1]), deck, None),
    ]:
        assert solved(plan, threads=2, kept=kept) == solved(plan, threads=2)


# the game, whether the dealer shows a card, and the parts of the strategy
STRATEGY_CASES = [
    ((SIX_BY_TWO, "flop", "best-two", "flop", False), False, "point flop"),
    ((SIX_BY_TWO, "flop", "high-point", "preflop flop turn", True), False, "preflop flop"),
    ((SIX_BY_TWO, "preflop", "two-cards", "flop turn river", False), False, "point turn river"),
    ((SIX_BY_TWO, "river", "first-point", "preflop river", False), False, "point river"),
    ((SIX_BY_TWO, None, "two-cards", "preflop flop river", False), True, "preflop flop river"),
    ((FOUR_BY_THREE, "flop", "best-two", "flop", True), True, "point flop"),
    ((THREE_BY_FOUR, "preflop", "best-two", "preflop turn", False), False, "point preflop"),
    ((THREE_BY_FOUR, "river", "two-cards", "flop river", False), False, "river"),
    slow((FIVE_BY_THREE, "flop", "best-two", "flop", False), False, "point flop"),
]


def locked_plan(case, shows, parts, seed=0):
    rng = random.Random(str((case, seed)))
    game, deck, qualifier = draw(rng.randrange(1000), case)
    game = showing(game) if shows else game
    strategy = random_strategy(rng, game, deck, parts)
    return Plan(game, deck=deck, qualifier=qualifier, strategy=strategy)


@pytest.mark.parametrize("seed", [0, slow(1)])
@pytest.mark.parametrize(("case", "shows", "parts"), STRATEGY_CASES)
def test_fixed_strategies(case, shows, parts, seed):
    plan = locked_plan(case, shows, parts, seed)
    analysis = check_against_listing(plan)
    check_the_simulator(plan, analysis)

    best = Plan(plan.game, deck=plan.deck, qualifier=plan.structure.qualifier)
    solution = solved(plan, threads=3)
    lines = line_costs(plan, solution)
    assert lines == line_costs(plan, solved(plan, threads=1))
    best_return = read_solution(best, solved(best, threads=2)).expected_return
    assert (
        Fraction(solution["values"][plan.best_root], plan.scale * solution["deals"]) == best_return
    )
    assert sum(line.cost for line in lines) == best_return - analysis.expected_return

    for street in Street:
        if plan.strategy.rules(street) is not None:
            met = [row for row in analysis.counted if street in [move.street for move in row.moves]]
            bets = [line for line in lines if (line.street, line.about) == (street, "bet")]
            decided = sum(line.frequency for line in bets if line.place is not None)
            assert decided == Fraction(sum(row.deals for row in met), analysis.deals)
    for line in lines:
        assert bool(line.cost) == bool(line.mistakes)
        for mistake in line.mistakes[:2] if line.street else ():
            check_the_mistake(best, line, mistake)


def check_the_mistake(best, line, mistake):
    """The adviser finds the same loss in the example's real cards."""
    street, hole = line.street, mistake.hole
    seen = [] if mistake.shown is None else [mistake.shown]
    node = best.node(street, mistake.earlier)
    sums = np.array(core.value_options(HoldemSolver(best).problem, node, hole, mistake.board, seen))
    sums = sums if mistake.point is None else sums[:, [hole.index(mistake.point)]]
    moves = legal_moves(best.game, street, mistake.earlier) or (None,)

    def value(choice):
        return sums[
            moves.index(choice.move), hole.index(choice.point) if choice.point is not None else 0
        ]

    assert value(mistake.best) == sums.max()
    whole = mean(best, int(value(mistake.best) - value(mistake.chosen)), street)
    shared_with_the_point = street is best.game.point_street
    assert 0 < mistake.cost <= whole and (shared_with_the_point or mistake.cost == whole)


def random_deals(plan, count, more):
    rng = np.random.default_rng(0)
    deals = [
        rng.permutation(plan.deck.cards)[: plan.game.player.cards + more] for _ in range(count)
    ]
    cards, size = {int(card): card for card in plan.deck.cards}, plan.game.player.cards
    return [[*point_order([cards[c] for c in deal[:size]]), *deal[size:]] for deal in deals]


@pytest.mark.parametrize("shows", [False, True])
def test_given_deals_are_valued_as_the_adviser_does(shows):
    game, deck, qualifier = draw(3, (FIVE_BY_THREE, "flop", "best-two", "flop turn river", False))
    raises = {str(street): {"bet": [1], "otherwise": "check"} for street in list(Street)[1:]}
    game = type(game).from_dict(dict(game) | {"raises": raises | {"if_unqualified": "push"}})
    plan = Plan(showing(game) if shows else game, deck=deck, qualifier=qualifier)
    deals = random_deals(plan, 30, shows + 5)
    values = HoldemSolver(plan).value_deals(deals, WORK)
    assert list(values) == [Street.FLOP, Street.TURN, Street.RIVER]
    for street, by_deal in values.items():
        for deal, by_node in zip(deals, by_deal, strict=True):
            board, seen = deal[-5:][: street.board_size], deal[3:-5]
            for node, by_option in enumerate(by_node):
                sums = core.value_options(HoldemSolver(plan).problem, node, deal[:3], board, seen)
                exact = [[float(mean(plan, one, street)) for one in option] for option in sums]
                assert np.allclose(by_option[: len(exact)], exact)
                assert np.isnan(by_option[len(exact) :]).all()


@pytest.mark.parametrize("shows", [False, True])
def test_the_listing_of_play_adds_up_to_the_return_table(shows):
    game, deck, qualifier = draw(5, (SIX_BY_TWO, "flop", "two-cards", "preflop turn river", False))
    plan = Plan(showing(game) if shows else game, deck=deck, qualifier=qualifier)
    solver, pages, alone = HoldemSolver(plan), [], []
    size = solver.list_play(pages.append, Work.of(3))
    assert size == solver.list_play(alone.append, Work.of(1)) == solver.list_play(None, WORK)
    text = b"".join(pages)
    assert pages == alone and size == (text.count(b"\n"), len(text))

    rows = list(csv.reader(io.StringIO(text.decode())))
    set_earlier = ("turn", "river")
    assert len(
        {(*row[:5], row[6] * (row[0] in set_earlier)) for row in rows if row[0] != "river"}
    ) == sum(row[0] != "river" for row in rows)
    listed, counted = Counter(), Counter()
    for name, _, _, _, _, weight, _, move in rows:
        street = Street[name.upper()]
        listed[street, move] += int(weight) * solver.problem.continuations(street) * bool(move)
    for row in read_solution(plan, solved(plan, threads=2)).counted:
        counted.update({(move.street, str(move)): row.deals * solver.orders for move in row.moves})
    assert +listed == counted


def test_a_failed_write_ends_the_listing():
    def write(text):
        raise OSError("the disk is full")

    game, deck, qualifier = draw(0)
    with pytest.raises(OSError, match="disk is full"):
        HoldemSolver(Plan(game, deck=deck, qualifier=qualifier)).list_play(write, Work.of(3))
