"""The tuned solver, for deals in which at most two hole cards play on a five-card board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb
from typing import TYPE_CHECKING, Any

from house._core import share
from house._core import solve as core
from house.analysis.solver.interface import (
    Situation,
    SolveCost,
    Solved,
    SolvedLine,
    SolvedMistake,
    rank_pairs,
    sparse,
)
from house.analysis.solver.kept import kept_showdowns
from house.analysis.solver.plan import Node, Option, Plan, Seen
from house.analysis.solver.work import Work
from house.cards import DECK
from house.game.betting import Choice, legal_moves, point_order, ways_to
from house.game.deal import Street
from house.game.lines import HandLine, lowest_values
from house.game.ranking import FIVE_CARD

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_SECONDS_A_SHARED_BOARD = {(2, 0): 2e-6, (2, 1): 1.5e-6, (3, 0): 2.5e-6, (3, 1): 3e-6}
"""By the dealer's cards, and how many of them are face up."""
_SHARED_BOARDS_A_FLOP = 250
_BACKWARD_SHARE = 0.65
"""Of a solve's time, about how much is left when the deals are not counted."""


class HoldemSolver:
    """The `Solver` that csrc/solve is behind."""

    def __init__(self, plan: Plan) -> None:
        self.plan, rules = plan, plan.structure
        nodes = {street: list(on_street) for street, on_street in plan.nodes.items()}
        point_street, sees = rules.point_street, plan.sees
        self.starts = plan.starts
        if _river_can_come_early(plan):
            nodes, sees = _deciding_on_the_turn(nodes), sees[:-1]
            point_street = point_street and Street.TURN
            self.starts //= plan.deck.size - rules.hole_cards - len(sees)
        self.problem = core.Problem(
            deck=plan.deck.for_core(),
            hole_cards=rules.hole_cards,
            point_street=len(Street) if point_street is None else point_street,
            dealer=core.DealerRule.__members__[rules.dealer_hand.name],
            qualifier=rules.qualifier,
            lines=lowest_values(rules.ranking, rules.lines),
            nodes=[[_core_node(street, node) for node in nodes[street]] for street in nodes],
            payoffs=[payoffs.nets for payoffs in plan.payoffs],
            root=plan.roots[None],
            calls=[rank_pairs(payoffs.calls) for payoffs in plan.payoffs if payoffs.calls],
            dealer_seen=plan.dealer_seen,
            board_seen=sum(1 << card.street for card in sees if card.street),
            conditions=[condition.for_core(plan.game) for condition in plan.conditions],
        )
        # The core deals the turn and the river in both orders. That counts each deal twice,
        # unless a decision between the two, or seeing one of them, tells the orders apart.
        decides_between = Street.TURN in plan.game.raises.decisions
        self.orders = 1 if decides_between or {Seen.TURN, Seen.RIVER} & {*plan.sees} else 2

    @property
    def pieces(self) -> int:
        return self.problem.pieces

    def estimate(self, threads: int, *, keep_strategy: bool = False) -> SolveCost:
        seconds, size = core.estimate(self.problem, threads=threads, keep_strategy=keep_strategy)
        return SolveCost(seconds if self.plan.counts else seconds * _BACKWARD_SHARE, size)

    def seconds_to_share(self, seats: int) -> float:
        rules = self.plan.structure
        left = self.plan.deck.size - seats * rules.hole_cards
        each_board = _SECONDS_A_SHARED_BOARD[rules.dealer_cards, rules.shows]
        if Street.PREFLOP not in self.plan.game.decision_streets:
            return each_board * _SHARED_BOARDS_A_FLOP
        # As the views have them: by ranks alone, and with three or four cards of each suit.
        suited = left // 4
        return each_board * (6_175 + 4 * (91 * comb(suited, 3) + 13 * comb(suited, 4)))

    def solve(self, work: Work, pieces: range | None = None) -> Solved:
        solution = core.solve(
            self.problem,
            threads=work.threads,
            pieces=pieces,
            counts=self.plan.counts,
            kept=kept_showdowns(),
            progress=work.progress,
        )
        return self.read(solution)

    def play(self, work: Work) -> "HoldemPlay":
        solution = core.solve(
            self.problem, threads=work.threads, keep_strategy=True, progress=work.progress
        )
        return HoldemPlay(solution, self.read(solution))

    def value_choices(self, situation: Situation, work: Work) -> dict[Choice, Fraction]:
        street, earlier, hole, board, seen, point = situation
        points = point_order(hole)
        if street is Street.PREFLOP:
            solution = core.solve(
                self.problem, threads=work.threads, only=hole, seen=seen, progress=work.progress
            )
            sums = solution.hands[0].options
        else:
            node = self.plan.node(street, earlier)
            sums = core.value_options(self.problem, node, points, board, seen)
        if point is not None:
            sums = [[by_point[points.index(point)]] for by_point in sums]
        return self.plan.by_choice(situation, sums, self.problem.continuations(street))

    def value_deals(self, deals: "ArrayLike", work: Work) -> "dict[Street, NDArray[np.float64]]":
        values = core.value_deals(
            self.problem, deals, threads=work.threads, kept=kept_showdowns(), progress=work.progress
        )
        return {Street(street): array / self.plan.scale for street, array in values.items()}

    def list_play(self, write: Callable[[bytes], object] | None, work: Work) -> tuple[int, int]:
        plan, names = self.plan, []
        for street in plan.nodes:
            moves = {
                plan.node(street, way): legal_moves(plan.game, street, way)
                for way in ways_to(plan.game, street)
            }
            names.append([list(map(str, moves.get(n, ()))) or [""] for n in range(max(moves) + 1)])
        return core.list_play(
            self.problem,
            names,
            write,
            threads=work.threads,
            kept=kept_showdowns(),
            progress=work.progress,
        )

    def read(self, solution: core.Solution) -> Solved:
        """The core's solution as plain data, with each deal counted once."""
        orders = self.orders
        charted = solution.hands if Street.PREFLOP in self.plan.game.decision_streets else []
        return {
            "deals": self.starts * self.problem.continuations(Street.PREFLOP) // orders,
            "values": [value // orders for value in solution.values],
            "folds": [(path, deals // orders) for path, deals in solution.folds],
            "showdowns": [
                (path, [[*showdown, deals // orders] for *showdown, deals in sparse(counts)])
                for path, counts in solution.showdowns
            ],
            "dealer_hands": solution.dealer_hands,
            "qualifying": solution.qualifying,
            "hands": [
                (one.cards, one.holdings, [[net // orders for net in row] for row in one.options])
                for one in charted
            ],
            "flop_play": sparse(solution.flop_play),
            "costs": [self._line(*line) for line in solution.costs],
        }

    def _line(
        self,
        street: int,
        about_point: bool,
        place: int | None,
        deals: int,
        loss: int,
        mistakes: Sequence[Sequence[Any]],
    ) -> SolvedLine:
        per_ante = self.plan.scale * self.problem.continuations(street)
        return SolvedLine(
            street=street,
            about_point=about_point,
            place=place,
            deals=deals // self.orders,
            loss=loss // self.orders,
            mistakes=[
                SolvedMistake(
                    hole=hole,
                    shown=shown,
                    board=board,
                    path=path[:street],
                    point=point,
                    chosen=choices[:2],
                    best=choices[2:],
                    cost=str(Fraction(lost, per_ante)),
                )
                for lost, hole, shown, board, path, point, *choices in mistakes
            ],
        )


@dataclass(frozen=True)
class HoldemPlay:
    """The tuned solver's `SolvedPlay`."""

    solution: core.Solution
    solved: Solved

    def deal(
        self, *, seed: int, first_block: int, deals: int, seats: int, work: Work
    ) -> dict[int, int]:
        return core.simulate(
            self.solution,
            seed=seed,
            first_block=first_block,
            deals=deals,
            seats=seats,
            threads=work.threads,
            progress=work.progress,
        )

    def nets_of(self, deals: "ArrayLike", seats: int) -> "NDArray[np.int64]":
        return core.nets_of(self.solution, deals, seats)

    def sharing_gains(
        self, *, seats: int, seed: int, first: int, deals: int, work: Work
    ) -> list[float]:
        return share.sample_gains(
            self.solution,
            seats=seats,
            seed=seed,
            first=first,
            deals=deals,
            threads=work.threads,
            progress=work.progress,
        )


def _river_can_come_early(plan: Plan) -> bool:
    """Whether a seen river is worth just what it is to decide on the turn, with no river seen.

    Either way the one decision is made with four board cards known. The first takes a solve for
    each rank of the seen card, and the second takes one in all.
    """
    return (
        not plan.counts
        and [card for card in plan.sees if card.street] == [Seen.RIVER]
        and list(plan.game.decision_streets) == [Street.FLOP]
        and not any(option.needs for node in plan.nodes[Street.FLOP] for option in node.options)
    )


def _deciding_on_the_turn(nodes: dict[Street, list[Node]]) -> dict[Street, list[Node]]:
    """The same nodes, with the flop's put off by a street."""

    def to_the_river(option: Option) -> Option:
        return option if option.next < 0 else nodes[Street.TURN][option.next].options[0]

    flops = nodes[Street.FLOP]
    return nodes | {
        Street.FLOP: [Node((Option(number),)) for number in range(len(flops))],
        Street.TURN: [one._replace(options=tuple(map(to_the_river, one.options))) for one in flops],
    }


def _core_node(street: Street, node: Node) -> core.Node:
    preferences = rules = None
    if node.preferences is not None:
        preferences = [core.Clause(*clause) for clause in node.preferences]
    if node.rules is not None:
        rules = [core.Rule(core.Clause(*clause), option) for clause, option in node.rules]
    options = [
        core.Option(option.next, option.fold_net, _least_value(street, option.needs))
        for option in node.options
    ]
    return core.Node(options, node.highest_point, preferences, rules, node.best_play)


def _least_value(street: Street, needs: HandLine | None) -> int:
    """The core's number for the weakest hand so far that reaches a line; 0 if any will do."""
    if needs is None:
        return 0
    if street is not Street.PREFLOP:
        return needs.lowest_value
    reaching = [
        core.two_card_value(first.rank, second.rank)
        for first, second in combinations_with_replacement(DECK[::4], 2)
        if FIVE_CARD.reaches((first, second), needs)
    ]
    return min(reaching, default=FIVE_CARD.lowest_value(needs))  # above any two cards
