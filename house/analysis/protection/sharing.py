"""What players gain by showing each other their cards. These are the only sampled edges."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil, sqrt
from statistics import fmean, stdev

from house.analysis.simulation import Simulator
from house.analysis.solver.cluster import worker_simulator
from house.analysis.solver.work import Work
from house.game.files.writing import game_to_toml
from house.game.model import Game

TARGET_ERROR = 0.00025
"""The standard error aimed for, in antes: 95% of samples are then within 0.05 points."""
MAX_DEALS = 10_000_000

_TRIAL_DEALS = 1_000
_CHOSEN_DEALS = 4_000, 100_000  # the least and the most; a few large gains skew a small sample
_TASK_DEALS = 500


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


def sample_sharing(
    game: Game,
    simulator: Callable[[Work], Simulator],
    seats: int,
    deals: int | None,
    seed: int,
    work: Work,
) -> tuple[int, float, float]:
    """The deals, the mean gain and its standard error. Threads and clusters do not change them."""

    def sample(first: int, count: int, work: Work) -> list[float]:
        if not work.cluster:
            return _gains(simulator(work.part(0, 0)), seats, seed, first, count, work)
        starts = range(first, first + count, _TASK_DEALS)
        task = partial(_on_worker, game_to_toml(game), seats, seed)
        tasks = [partial(task, start, min(_TASK_DEALS, first + count - start)) for start in starts]
        return [gain for _, part in sorted(work.on_cluster(tasks)) for gain in part]

    if not deals:
        # The trial is left out of the result, or a run that began with few gains would end early.
        spread = stdev(sample(MAX_DEALS, _TRIAL_DEALS, work.part(0, 0.1)))
        wanted = ceil(1.25 * (spread / TARGET_ERROR) ** 2)
        deals, work = min(max(wanted, _CHOSEN_DEALS[0]), _CHOSEN_DEALS[1]), work.part(0.1, 1)
    gains = sample(0, deals, work)
    return len(gains), fmean(gains), stdev(gains) / sqrt(len(gains))


def _gains(
    simulator: Simulator, seats: int, seed: int, first: int, deals: int, work: Work
) -> list[float]:
    gains = simulator.play.sharing_gains(
        seats=seats, seed=seed, first=first, deals=deals, work=work
    )
    return [gain / simulator.plan.scale for gain in gains]


def _on_worker(game: str, seats: int, seed: int, first: int, deals: int) -> list[float]:
    return _gains(worker_simulator(game), seats, seed, first, deals, Work.of(1))
