"""Running the solver: through the cache, in pieces that outlast a stop, here or on a cluster."""

from collections.abc import Iterator
from contextlib import nullcontext
from fractions import Fraction
from functools import partial

from house.analysis.results import Analysis
from house.analysis.solver.answers import add_up, read_solution
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.interface import Solved, Solver, TooLargeError
from house.analysis.solver.kept import KeptShowdowns, keeping_showdowns
from house.analysis.solver.plan import Plan, Seen, SimplePlay
from house.analysis.solver.work import Work
from house.game.files.loading import parse_game
from house.game.files.writing import game_to_toml
from house.game.model import Game
from house.machine import free_memory
from house.storage import cache

_ALWAYS_FITS = 2**30  # bytes; below this the machine is not asked


def solve_game(game: Game, sees: frozenset[Seen], work: Work) -> Analysis:
    """The main game, as it is in play, for a player who sees these cards."""
    plan = _plan(game, sees)
    solved = cache.cached(_key(plan), partial(_solve, plan, sees, work), use=work.cache)
    return read_solution(plan, solved)


def solve_return(game: Game, sees: frozenset[Seen], work: Work) -> Fraction:
    """The expected return that `solve_game` finds, without its return table and so sooner."""
    plan = _plan_for_return(game, sees, work)
    solved = cache.cached(_key(plan), partial(_solve, plan, sees, work), use=work.cache)
    return Fraction(solved["values"][plan.roots[None]], plan.scale * solved["deals"])


def seconds_to_solve(
    game: Game, sees: frozenset[Seen], work: Work, *, counts: bool = True
) -> float:
    """Roughly how long `solve_game`, or without `counts` `solve_return`, would take here.

    That is 0 if it is cached.
    """
    plan = _plan(game, sees) if counts else _plan_for_return(game, sees, work)
    if work.cache and cache.is_cached(_key(plan)):
        return 0
    solver = solver_for(plan)
    done = _stored_pieces(plan, solver, work)
    return (
        solver.estimate(work.threads).cpu_seconds / work.threads * (1 - len(done) / solver.pieces)
    )


def require_solvable(game: Game, sees: frozenset[Seen], work: Work) -> None:
    """Refuse now what `solve_game` would refuse later."""
    plan = _plan(game, sees)
    if not (work.cache and cache.is_cached(_key(plan))):
        require_memory(plan, work)


def require_memory(plan: Plan, work: Work, *, keep_strategy: bool = False) -> None:
    """Refuse a solve that is too large to count, or that this machine cannot hold."""
    needed = solver_for(plan).estimate(work.threads, keep_strategy=keep_strategy).bytes
    if needed > _ALWAYS_FITS and not work.cluster and needed > (free := free_memory()):
        task = "simulate" if keep_strategy else "solve"
        seen = " with these cards seen" if len(plan.sees) > plan.structure.shows else ""
        mend = "use fewer threads, or a cluster" if work.threads > 1 else "use a larger machine"
        raise TooLargeError(
            f"{plan.game.name} needs about {needed / 1e9:.1f} GB of memory to {task}{seen}, "
            f"and {free / 1e9:.1f} GB is free; {mend}"
        )


def _plan(game: Game, sees: frozenset[Seen], *, counts: bool = True) -> Plan:
    habits = [habit for habit in SimplePlay if habit.applies_to(game) and not sees]
    return Plan(game, habits, sees=sees, counts=counts)


def _plan_for_return(game: Game, sees: frozenset[Seen], work: Work) -> Plan:
    """The whole plan, if its solution is at hand."""
    whole = _plan(game, sees)
    return whole if work.cache and cache.is_cached(_key(whole)) else _plan(game, sees, counts=False)


def _key(plan: Plan, *piece: int) -> object:
    return ["game", plan.key, *piece]


def _stored_pieces(plan: Plan, solver: Solver, work: Work) -> dict[int, Solved]:
    """What a stopped run left."""
    if not work.cache or solver.pieces == 1:
        return {}
    stored = {piece: cache.load(_key(plan, piece)) for piece in range(solver.pieces)}
    return {piece: solved for piece, solved in stored.items() if solved}


def _solve(plan: Plan, sees: frozenset[Seen], work: Work) -> Solved:
    require_memory(plan, work)
    solver = solver_for(plan)
    done, storing = _stored_pieces(plan, solver, work), work.cache and solver.pieces > 1
    waiting = [piece for piece in range(solver.pieces) if piece not in done]
    results: Iterator[tuple[int, Solved]]
    if work.cluster:
        task = partial(_on_worker, game_to_toml(plan.game), sees, plan.counts)
        results = work.on_cluster([partial(task, piece) for piece in waiting])
    else:
        results = enumerate(
            _solve_piece(solver, piece, part) for piece, part in work.split(waiting)
        )
    # The pieces pass on their table's memory, which is slow to get from the system.
    with keeping_showdowns(KeptShowdowns()) if solver.pieces > 1 else nullcontext():
        for place, solved in results:
            done[waiting[place]] = solved
            if storing:
                cache.store(_key(plan, waiting[place]), solved)
    if storing:
        for piece in done:
            cache.forget(_key(plan, piece))
    return add_up(done[piece] for piece in range(solver.pieces))


def _solve_piece(solver: Solver, piece: int, work: Work) -> Solved:
    return solver.solve(work, range(piece, piece + 1))


def _on_worker(game: str, sees: frozenset[Seen], counts: bool, piece: int) -> Solved:
    plan = _plan(parse_game(game), sees, counts=counts)
    return _solve_piece(solver_for(plan), piece, Work.of(1))
