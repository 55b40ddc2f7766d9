"""The tuned solver, for deals in which at most two hole cards play on a five-card board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from house._core import share
from house._core import solve as core
from house.analysis.solver.interface import Situation, SolveCost, Solved, SolvedLine, SolvedMistake
from house.analysis.solver.kept import kept_showdowns
from house.analysis.solver.plan import Node, Plan, Seen
from house.analysis.solver.work import Work
from house.cards import RANKS
from house.game.betting import Choice, legal_moves, point_order, ways_to
from house.game.deal import Street
from house.game.lines import lowest_values
from house.ranges import Range

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class HoldemSolver:
    """The `Solver` that csrc/solve is behind."""

    def __init__(self, plan: Plan) -> None:
        self.plan, rules = plan, plan.structure
        self.problem = core.Problem(
            deck=plan.deck.for_core(),
            hole_cards=rules.hole_cards,
            point_street=len(Street) if rules.point_street is None else rules.point_street,
            dealer=core.DealerRule.__members__[rules.dealer_hand.name],
            qualifier=rules.qualifier,
            lines=lowest_values(rules.ranking, rules.lines),
            nodes=[list(map(_core_node, nodes)) for nodes in plan.nodes.values()],
            payoffs=[payoffs.nets for payoffs in plan.payoffs],
            root=plan.roots[None],
            calls=[_rank_pairs(payoffs.calls) for payoffs in plan.payoffs if payoffs.calls],
            sees=sum(1 << place for place, card in enumerate(Seen) if card in plan.sees),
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
        return SolveCost(*core.estimate(self.problem, threads=threads, keep_strategy=keep_strategy))

    def solve(self, work: Work, pieces: range | None = None) -> Solved:
        solution = core.solve(
            self.problem,
            threads=work.threads,
            pieces=pieces,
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
            "deals": self.plan.starts * self.problem.continuations(Street.PREFLOP) // orders,
            "values": [value // orders for value in solution.values],
            "folds": [(path, deals // orders) for path, deals in solution.folds],
            "showdowns": [
                (path, [[*showdown, deals // orders] for *showdown, deals in _sparse(counts)])
                for path, counts in solution.showdowns
            ],
            "dealer_hands": solution.dealer_hands,
            "qualifying": solution.qualifying,
            "hands": [
                (one.cards, one.holdings, [[net // orders for net in row] for row in one.options])
                for one in charted
            ],
            "flop_play": _sparse(solution.flop_play),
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


def _core_node(node: Node) -> core.Node:
    preferences = rules = None
    if node.preferences is not None:
        preferences = [core.Clause(*clause) for clause in node.preferences]
    if node.rules is not None:
        rules = [core.Rule(core.Clause(*clause), option) for clause, option in node.rules]
    options = [core.Option(option.next, option.fold_net) for option in node.options]
    return core.Node(options, node.highest_point, preferences, rules, node.best_play)


def _rank_pairs(hands: Range) -> list[int]:
    """For each rank, a bit for each rank that it is in the range with."""
    partners = [0] * len(RANKS)
    for high, low in hands.pairs:
        partners[high.rank] |= 1 << low.rank
        partners[low.rank] |= 1 << high.rank
    return partners


def _sparse(counts: list[Any]) -> list[list[int]]:
    """Nested lists as rows of (index, index, ..., count), without the zeros."""
    if not isinstance(counts[0], list):
        return [[index, count] for index, count in enumerate(counts) if count]
    return [[index, *row] for index, inner in enumerate(counts) for row in _sparse(inner)]
