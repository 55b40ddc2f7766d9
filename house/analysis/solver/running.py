"""Running the solver: through the cache, in pieces that outlast a stop, here or on a cluster."""

from collections.abc import Iterator
from functools import partial

from house._core import solve as core
from house.analysis.results import Analysis
from house.analysis.solver.answers import Solved, add_up, plain, read_solution
from house.analysis.solver.kept import kept_showdowns
from house.analysis.solver.plan import Plan, Seen, SimplePlay
from house.analysis.solver.work import Work
from house.errors import IllegalError
from house.game.files.loading import parse_game
from house.game.files.writing import game_to_toml
from house.game.model import Game
from house.storage import cache

_ALWAYS_FITS = 2**30  # bytes; below this the machine is not asked


class TooLargeError(IllegalError):
    """A computation that cannot fit in memory."""


def solve_game(game: Game, sees: frozenset[Seen], work: Work) -> Analysis:
    """The main game, as it is in play, for a player who sees these cards."""
    plan = _plan(game, sees)
    solved = cache.cached(_key(plan), partial(_solve, plan, sees, work), use=work.cache)
    for pieces in _batches(plan) if plan.pieces > 1 and work.cache else ():
        cache.forget(_key(plan, pieces))
    return read_solution(plan, solved)


def seconds_to_solve(game: Game, sees: frozenset[Seen], work: Work) -> float:
    """Roughly how long `solve_game` would take on this machine; 0 if it is cached."""
    plan = _plan(game, sees)
    if work.cache and cache.is_cached(_key(plan)):
        return 0
    seconds, _ = plan.estimate(work.threads)
    waiting = sum(len(pieces) for pieces in _batches(plan) if not _stored(plan, pieces, work))
    return seconds / work.threads * waiting / plan.pieces


def require_memory(game: Game, sees: frozenset[Seen], work: Work) -> None:
    """Refuse a solve that this machine cannot hold."""
    _, needed = _plan(game, sees).estimate(work.threads)
    if needed > _ALWAYS_FITS and not work.cluster and needed > (free := _free_memory()):
        mend = "use fewer threads, or a cluster" if work.threads > 1 else "use a larger machine"
        raise TooLargeError(
            f"{game.name} needs about {needed / 1e9:.1f} GB of memory to solve"
            f"{' with these cards seen' * bool(sees)}, and {free / 1e9:.1f} GB is free; {mend}"
        )


def _free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def _plan(game: Game, sees: frozenset[Seen]) -> Plan:
    habits = [habit for habit in SimplePlay if habit.applies_to(game) and not sees]
    return Plan(game, habits, sees=sees)


def _key(plan: Plan, pieces: range | None = None) -> object:
    return ["game", plan.key, *(pieces or ())]


def _batches(plan: Plan) -> list[range]:
    return [range(piece, piece + 1) for piece in range(plan.pieces)]


def _stored(plan: Plan, pieces: range, work: Work) -> Solved | None:
    return cache.load(_key(plan, pieces)) if work.cache and plan.pieces > 1 else None


def _solve(plan: Plan, sees: frozenset[Seen], work: Work) -> Solved:
    require_memory(plan.game, sees, work)
    done = {pieces: part for pieces in _batches(plan) if (part := _stored(plan, pieces, work))}
    waiting = [pieces for pieces in _batches(plan) if pieces not in done]
    for place, part in _run(plan, sees, waiting, work):
        done[waiting[place]] = part
        if work.cache and plan.pieces > 1:
            cache.store(_key(plan, waiting[place]), part)
    return add_up([done[pieces] for pieces in _batches(plan)])


def _run(
    plan: Plan, sees: frozenset[Seen], batches: list[range], work: Work
) -> Iterator[tuple[int, Solved]]:
    if not work.cluster:
        return enumerate(_solve_pieces(plan, pieces, part) for pieces, part in work.split(batches))
    task = partial(_on_worker, game_to_toml(plan.game), sees)
    return work.on_cluster([partial(task, pieces) for pieces in batches])


def _solve_pieces(plan: Plan, pieces: range, work: Work) -> Solved:
    solution = core.solve(
        plan.problem,
        threads=work.threads,
        pieces=pieces,
        kept=kept_showdowns(),
        progress=work.progress,
    )
    return plain(solution, plan.game)


def _on_worker(game: str, sees: frozenset[Seen], pieces: range) -> Solved:
    return _solve_pieces(_plan(parse_game(game), sees), pieces, Work.of(1))
