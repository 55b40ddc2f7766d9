"""The solver's answer: as plain data for the cache, and read into an analysis."""

from fractions import Fraction
from math import comb
from typing import Any, TypedDict

from house._core import solve as core
from house.analysis import best_play
from house.analysis.plan import Plan
from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.analysis.tables import Counted, settle_rows
from house.game.lines import LINES
from house.game.model import Game, Street
from house.game.settlement import Result, Showdown


class Solved(TypedDict):
    """A solution as plain data. A path is the solver's option number on each street."""

    values: list[int]
    folds: list[tuple[list[int], int]]
    showdowns: list[tuple[list[int], list[list[int]]]]
    qualifying: int
    hands: list[tuple[list[int], int, list[list[int]]]]
    flop_play: list[list[int]]


def plain(solution: core.Solution, game: Game) -> Solved:
    hands = solution.hands
    weighed = ([hand.holdings * value for value in hand.values] for hand in hands)
    charted = hands if best_play.decides_preflop(game) else []
    return {
        "values": [sum(values) for values in zip(*weighed, strict=True)],
        "folds": solution.folds,
        "showdowns": [(path, _sparse(counts)) for path, counts in solution.showdowns],
        "qualifying": solution.qualifying,
        "hands": [(hand.cards, hand.holdings, hand.options) for hand in charted],
        "flop_play": _sparse(solution.flop_play),
    }


def _sparse(counts: list[Any]) -> list[list[int]]:
    """Nested lists as rows of (index, index, ..., count), without the zeros."""
    if not isinstance(counts[0], list):
        return [[index, count] for index, count in enumerate(counts) if count]
    return [[index, *row] for index, inner in enumerate(counts) for row in _sparse(inner)]


def read_solution(
    plan: Plan, solved: Solved, side_bets: tuple[SideBetAnalysis, ...] = ()
) -> Analysis:
    game, cards = plan.game, plan.deck.size
    holdings = comb(cards, game.player.cards)
    # The solver deals the turn and river in both orders, which only a turn decision tells apart.
    orders = 1 if Street.TURN in game.raises.decisions else 2
    deals = holdings * plan.problem.continuations(Street.PREFLOP) // orders
    rows = [(path, None, count) for path, count in solved["folds"]] + [
        (path, Showdown(LINES[line], bool(qualified), list(Result)[result]), count)
        for path, counts in solved["showdowns"]
        for line, qualified, result, count in counts
    ]
    moves = {path: plan.moves(path) for path in {tuple(row[0]) for row in rows}}
    counted = tuple(
        Counted(moves[tuple(path)], showdown, count // orders)
        for path, showdown, count in sorted(rows, key=lambda row: row[0])
    )
    returns = {
        habit: plan.mean(solved["values"][root], Street.PREFLOP) / holdings
        for habit, root in plan.roots.items()
    }
    dealer_orders = plan.problem.continuations(Street.RIVER) // comb(
        cards - 5 - game.player.cards, game.dealer.cards
    )
    dealer_deals = comb(cards, 5) * comb(cards - 5, game.dealer.cards) * dealer_orders
    hands = (best_play.starting_hand(plan, *hand) for hand in solved["hands"])
    analysis = Analysis(
        deals=deals,
        outcomes=settle_rows(game, counted, deals),
        game=game,
        counted=counted,
        qualify_rate=Fraction(solved["qualifying"], dealer_deals),
        side_bets=side_bets,
        simple_play={habit: value for habit, value in returns.items() if habit},
        starting_hands=tuple(sorted(hands, key=lambda h: [-card.rank for card in h.cards])),
        flop_play=best_play.flop_play(plan, solved["flop_play"]),
    )
    # The return was found twice: backwards from the payoffs, and forwards from the counted deals.
    if sum(row.deals for row in counted) != deals or analysis.expected_return != returns[None]:
        raise RuntimeError("the return table disagrees with the solved value; please report this")
    return analysis
