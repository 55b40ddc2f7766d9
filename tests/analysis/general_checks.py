"""What the tests of the general solver share."""

from fractions import Fraction

import pytest

from house.analysis.solver.answers import read_solution
from house.analysis.solver.general import GeneralSolver
from house.analysis.solver.interface import Situation
from house.analysis.solver.plan import SimplePlay
from house.analysis.solver.work import Work
from house.game.betting import ways_to
from house.game.deal import Street
from tests.analysis.plain_listing import Listing

WORK = Work.of(2)


def seeds(quick, slow):
    more = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, quick + slow))
    return pytest.mark.parametrize("seed", [*range(quick), *more])


def habits_of(game):
    return [habit for habit in SimplePlay if habit.applies_to(game)]


def chances(analysis):
    return {(r.moves, r.showdown): Fraction(r.deals, analysis.deals) for r in analysis.counted}


def assert_as_listed(plan):
    analysis = read_solution(plan, GeneralSolver(plan).solve(WORK))
    listing = Listing(plan.game, plan.deck.cards, plan.sees)
    endings = listing.endings()
    assert analysis.expected_return == listing.value(endings)
    # A tie between the points of a pair goes by suit, which a seen card makes matter.
    if not (plan.sees and plan.game.point_street is not None):
        assert chances(analysis) == endings
    return analysis, listing


def random_situation(rng, plan, street):
    game, cards = plan.game, rng.sample(plan.deck.cards, plan.deck.size)
    hole, board, dealer = ([cards.pop() for _ in range(n)] for n in game_cards(game))
    dealt = iter(dealer)
    seen = tuple(
        next(dealt) if name == "dealer" else game.board.cards_of(Street[name.name], board)[-1]
        for name in plan.sees
    )
    is_set = game.point_street is not None and game.point_street < street
    face_up = tuple(sorted(board[: game.board.size_on(street)]))
    earlier, point = rng.choice(ways_to(game, street)), rng.choice(hole) if is_set else None
    return Situation(street, earlier, tuple(sorted(hole)), face_up, seen, point), board


def game_cards(game):
    return game.player.cards, game.board.size, game.dealer.cards


def assert_advice_as_listed(rng, plan, listing):
    solver = GeneralSolver(plan)
    for street in plan.game.decision_streets:
        situation, _ = random_situation(rng, plan, street)
        listed = listing.choices(*situation).items()
        expected = [(c, listing.value(ends)) for c, ends in listed if c.move or c.point is not None]
        assert list(solver.value_choices(situation, WORK).items()) == expected
