"""Which solver takes a plan."""

from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import Solver
from house.analysis.solver.plan import Plan


def solver_for(plan: Plan) -> Solver:
    """The tuned solver for a hold'em deal, and the general one for any other."""
    if plan.game.deal.is_holdem:
        return HoldemSolver(plan)
    from house.analysis.solver.general import GeneralSolver

    return GeneralSolver(plan)
