"""What players gain by showing each other their cards. These are the only sampled edges."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil, sqrt
from statistics import fmean, stdev

from house.analysis.simulation import Simulator
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.cluster import worker_simulator
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.game.files.writing import game_to_toml

MAX_DEALS = 10_000_000

# Each pair is a least and a most. Seconds are of one processor, as a solver estimates them: no
# clock is read, so a seed gives the same deals on any machine.
_TRIAL_DEALS, _TRIAL_SECONDS = (60, 1_000), 10
_CHOSEN_DEALS = 4_000, 100_000  # a few large gains skew a small sample
_SLOW_DEALS = 200  # the least, whatever they take
_TASK_DEALS, _TASK_SECONDS = (1, 500), 5
_USUAL_SPREAD = 0.01  # of one deal's gain, for foretelling a run's time

# Each aim is a standard error in antes, and the most seconds that it is worth.
_FINE_AIMS = (0.00018, 15), (0.00025, 90)
_ROUGH_AIM = 0.00065, 600


@dataclass(frozen=True)
class Sharing:
    """Each player's edge when all the seats share their cards, from a sample of `deals`.

    `expected_return` is the exact return plus the sampled `gain`, so both have one standard error.
    """

    seats: int
    deals: int
    gain: float
    standard_error: float
    expected_return: float


def seconds_to_sample(plan: Plan, seats: int, deals: int | None) -> float:
    """Roughly the processor time of `sample_sharing`, after the solve."""
    each = solver_for(plan).seconds_to_share(seats)
    return each * (
        deals or _fitting(_TRIAL_SECONDS, each, _TRIAL_DEALS) + _enough(_USUAL_SPREAD, each)
    )


def sample_sharing(
    plan: Plan,
    simulator: Callable[[Work], Simulator],
    seats: int,
    deals: int | None,
    seed: int,
    work: Work,
) -> tuple[int, float, float]:
    """The deals, the mean gain and its standard error. Threads and clusters do not change them."""
    each = solver_for(plan).seconds_to_share(seats)

    def sample(first: int, count: int, work: Work) -> list[float]:
        if not work.cluster:
            return _gains(simulator(work.part(0, 0)), seats, seed, first, count, work)
        size = _fitting(_TASK_SECONDS, each, _TASK_DEALS)
        starts = range(first, first + count, size)
        task = partial(_on_worker, game_to_toml(plan.game), seats, seed)
        tasks = [partial(task, start, min(size, first + count - start)) for start in starts]
        return [gain for _, part in sorted(work.on_cluster(tasks)) for gain in part]

    if not deals:
        # The trial is left out of the result, or a run that began with few gains would end early.
        trial = sample(MAX_DEALS, _fitting(_TRIAL_SECONDS, each, _TRIAL_DEALS), work.part(0, 0.1))
        deals, work = _enough(stdev(trial), each), work.part(0.1, 1)
    gains = sample(0, deals, work)
    return len(gains), fmean(gains), stdev(gains) / sqrt(len(gains))


def _fitting(seconds: float, each: float, limits: tuple[int, int]) -> int:
    """How many deals take about so long."""
    return min(max(round(seconds / each), limits[0]), limits[1])


def _enough(spread: float, each: float) -> int:
    """How many deals to sample, from their standard deviation and the seconds that one takes."""

    # A trial can miss the few large gains, and a small one the more easily.
    margin = 1 + 0.25 * sqrt(_TRIAL_DEALS[1] / _fitting(_TRIAL_SECONDS, each, _TRIAL_DEALS))

    least, most = _CHOSEN_DEALS

    def aiming(error: float, seconds: float, fewest: int) -> int:
        wanted = max(ceil(margin * (spread / error) ** 2), fewest)
        return min(wanted, _fitting(seconds, each, (fewest, most)))

    fine = [
        aiming(error, seconds, least) for error, seconds in _FINE_AIMS if least * each <= seconds
    ]
    return max([aiming(*_ROUGH_AIM, _SLOW_DEALS), *fine])


def _gains(
    simulator: Simulator, seats: int, seed: int, first: int, deals: int, work: Work
) -> list[float]:
    gains = simulator.play.sharing_gains(
        seats=seats, seed=seed, first=first, deals=deals, work=work
    )
    return [gain / simulator.plan.scale for gain in gains]


def _on_worker(game: str, seats: int, seed: int, first: int, deals: int) -> list[float]:
    return _gains(worker_simulator(game), seats, seed, first, deals, Work.of(1))
