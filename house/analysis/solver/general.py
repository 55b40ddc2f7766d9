"""The general solver, for any board, ranking and hand rule, with a dealer or without."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import factorial, prod
from typing import TYPE_CHECKING, NamedTuple

from house._core import general as core
from house.analysis.solver.general_cost import (
    require_countable,
    require_sums_fit,
    seconds_to_share,
    solve_cost,
)
from house.analysis.solver.general_problem import Problem
from house.analysis.solver.interface import (
    Path,
    Situation,
    SolveCost,
    Solved,
    SolvedLine,
    SolvedMistake,
    sparse,
)
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.game.betting import Choice, legal_moves, point_order, ways_to
from house.game.deal import Street

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class _StageNames(NamedTuple):
    street: str
    orders: int
    moves: list[list[str]]


class GeneralSolver:
    """The `Solver` that csrc/general is behind."""

    pieces = 1

    def __init__(self, plan: Plan) -> None:
        self.plan, self.problem = plan, Problem(plan)
        self.streets = [stage.street for stage in self.problem.stages]

    def estimate(self, threads: int, *, keep_strategy: bool = False) -> SolveCost:
        cost = solve_cost(self.problem, threads, keep_strategy)
        require_countable(self.plan, self.problem, cost)
        require_sums_fit(self.plan, self.problem)
        return cost

    def seconds_to_share(self, seats: int) -> float:
        return seconds_to_share(self.plan, self.problem, seats)

    def solve(self, work: Work, pieces: range | None = None) -> Solved:
        return self._read(core.solve(self._countable(), work.threads, work.progress))

    def play(self, work: Work) -> "GeneralPlay":
        play = core.Play(self._countable(), work.threads, work.progress)
        return GeneralPlay(self, play, self._read(play.solution()))

    def value_choices(self, situation: Situation, work: Work) -> dict[Choice, Fraction]:
        street, earlier, hole, board, seen, point = situation
        require_sums_fit(self.plan, self.problem)
        stage, node = self.streets.index(street), self.plan.node(street, earlier)
        sums, deals = core.advise(
            self.problem, stage, node, hole, board, seen, work.threads, work.progress
        )
        if point is not None:
            sums = [[by_point[point_order(hole).index(point)]] for by_point in sums]
        return self.plan.by_choice(situation, sums, deals)

    def value_deals(self, deals: "ArrayLike", work: Work) -> "dict[Street, NDArray[np.float64]]":
        arrays = core.value_deals(self._countable(), deals, work.threads, work.progress)
        for array in arrays:
            array /= self.plan.scale
        by_street = dict(zip(self.streets, arrays, strict=True))
        return {street: by_street[street] for street in self.plan.game.decision_streets}

    def list_play(self, write: Callable[[bytes], object] | None, work: Work) -> tuple[int, int]:
        game, names = self.plan.game, []
        for street, _, nodes in self.problem.stages:
            moves = [[""] for _ in nodes]
            for way in ways_to(game, street):
                if legal := legal_moves(game, street, way):
                    moves[self.plan.node(street, way)] = list(map(str, legal))
            names.append(_StageNames(game.board.name(street), self._orders(street), moves))
        return core.list_play(self._countable(), names, write, work.threads, work.progress)

    def _countable(self) -> Problem:
        self.estimate(threads=1)
        return self.problem

    def _orders(self, street: Street = Street.RIVER) -> int:
        """How many times the core counts a board: it deals each street's cards in every order."""
        board, seen = self.plan.structure.board, self.problem.board_seen
        return prod(
            factorial(board.turned_up(one) - seen.count(board.size_on(one)))
            for one in board.streets
            if one <= street
        )

    def _path(self, options: Sequence[int], end: Street | None = None) -> Path:
        """From an option for each stage, one for each street before `end`."""
        taken = dict(zip(self.streets, options, strict=False))
        return [taken.get(street, 0) for street in self.plan.nodes if end is None or street < end]

    def _path_to_fold(self, options: Sequence[int]) -> Path:
        return [*self._path(options, self.streets[len(options) - 1]), options[-1]]

    def _read(self, solution: "core._Solution") -> Solved:
        """The core's solution with each deal counted once."""
        orders = self._orders()
        deals = solution["deals"] // orders
        charted = solution["hands"] if Street.PREFLOP in self.plan.game.decision_streets else []
        return {
            "deals": deals,
            "values": [value // orders for value in solution["values"]],
            "folds": [(self._path_to_fold(path), n // orders) for path, n in solution["folds"]],
            "showdowns": [
                (self._path(path), [[*showdown, n // orders] for *showdown, n in sparse(counts)])
                for path, counts in solution["showdowns"]
            ],
            "dealer_hands": deals,
            "qualifying": [deals - count // orders for count in solution["unqualified"]],
            "hands": [
                (cards, holdings, [[net // orders for net in row] for row in options])
                for cards, holdings, options in charted
            ],
            "flop_play": [],
            "costs": [
                SolvedLine(
                    street=int(self.streets[stage]),
                    about_point=about_point,
                    place=place,
                    deals=count // orders,
                    loss=loss // orders,
                    mistakes=[self._mistake(self.streets[stage], one) for one in mistakes],
                )
                for stage, about_point, place, count, loss, mistakes in solution["costs"]
            ],
        }

    def _mistake(self, street: Street, found: "core._Mistake") -> SolvedMistake:
        loss, continuations, hole, shown, board, path, point, chosen, best = found
        return SolvedMistake(
            hole=hole,
            shown=shown,
            board=board,
            path=self._path(path, street),
            point=point,
            chosen=chosen,
            best=best,
            cost=str(Fraction(loss, self.plan.scale * continuations)),
        )


@dataclass(frozen=True)
class GeneralPlay:
    """The general solver's `SolvedPlay`."""

    solver: GeneralSolver
    kept: core.Play
    solved: Solved

    def deal(
        self, *, seed: int, first_block: int, deals: int, seats: int, work: Work
    ) -> dict[int, int]:
        return self.kept.simulate(seed, first_block, deals, seats, work.threads, work.progress)

    def nets_of(self, deals: "ArrayLike", seats: int) -> "NDArray[np.int64]":
        return self.kept.nets_of(deals, seats)

    def sharing_gains(
        self, *, seats: int, seed: int, first: int, deals: int, work: Work
    ) -> list[float]:
        self.solver.seconds_to_share(seats)
        return self.kept.sharing_gains(seed, first, deals, seats, work.threads, work.progress)
