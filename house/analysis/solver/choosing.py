"""Which solver takes a plan."""

from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import Solver
from house.analysis.solver.plan import Plan


def solver_for(plan: Plan) -> Solver:
    """The solver that can count the plan's deal."""
    return HoldemSolver(plan)
