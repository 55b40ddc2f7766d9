"""Running tasks on a Dask cluster, which repeats whatever a lost worker was doing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache, partial
from importlib.metadata import version
from itertools import islice
from math import ceil
from typing import Any, TypeVar

from house._core import solve as core
from house.analysis.results import Analysis
from house.analysis.side_samples import sample_side_bets
from house.analysis.simulation import Deals, Sample, Simulation, Simulator, plan_deals
from house.analysis.solver.work import Progress, Work
from house.errors import InputError
from house.game.files.loading import parse_game
from house.game.files.writing import game_to_toml
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.strategy.files import parse_strategy, strategy_to_toml
from house.game.strategy.shipped import StrategyLike, load_strategy

CONNECT_SECONDS = 10
_IN_FLIGHT = 2_000
_POLL_SECONDS = 0.05
_PIECES = 64, 20_000  # the least and the most that a simulation is cut into, if it can be
_PIECE_DEALS = 20_000_000

T = TypeVar("T")


class Cluster:
    """Get one from `connect`."""

    def __init__(self, client: Any, address: str, tell: Callable[[str], object]) -> None:
        self._client, self._address, self._tell = client, address, tell

    def run(self, tasks: Sequence[Callable[[], T]]) -> Iterator[tuple[int, T]]:
        """Each task's place in `tasks` and its result, as they finish."""
        waiting, build = enumerate(tasks), _build()
        submitted = (self._client.submit(_run, build, *task, pure=False) for task in waiting)
        with self._plain_errors():
            finished = _dask().as_completed(loop=self._client.loop)
            finished.update(list(islice(submitted, _IN_FLIGHT)))
            for _ in tasks:
                self._watch_workers(until=finished.has_ready)
                yield next(finished).result()
                finished.update(list(islice(submitted, 1)))

    def _watch_workers(self, until: Callable[[], bool]) -> None:
        staffed = True
        while not until():
            staffed, was_staffed = bool(self._client.nthreads()), staffed
            if was_staffed and not staffed:
                self._tell(f"Waiting for a worker to join {self._address}")
            time.sleep(_POLL_SECONDS)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _dask().KilledWorker:
            raise InputError(
                f"{self._address}: one task kept killing its workers; give each more memory or "
                "fewer threads"
            ) from None
        except Exception as error:  # whatever a worker, the scheduler or the network raised
            if self._client.status != "running" or isinstance(error, OSError):
                raise InputError(f"{self._address}: the scheduler stopped answering") from None
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
            raise InputError(
                f"{self._address}: the cluster could not do the work ({cause}); its scheduler and "
                f"workers all need double-holdem {version('double-holdem')}"
            ) from None


@contextmanager
def connect(address: str, tell: Callable[[str], object] = lambda text: None) -> Iterator[Cluster]:
    """`tell` hears of a wait for workers. Leaving the block withdraws any unfinished tasks."""
    client_class = _dask().Client
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # failures are raised too
    mend = "give the address that `dask scheduler` printed, as in tcp://127.0.0.1:8786"
    if not address.rpartition(":")[2].isdecimal():
        raise InputError(f"{address!r} is not a scheduler's address; {mend}")
    try:
        client = client_class(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception:  # Dask has no one class for an address that it cannot use
        raise InputError(f"no Dask scheduler answers at {address}; {mend}") from None
    try:
        yield Cluster(client, address, tell)
    finally:
        with suppress(OSError):
            client.close(timeout=1)


def simulate_on(
    cluster: Cluster,
    game: Game,
    rounds: int,
    *,
    seed: int | None = None,
    seats: int = MAX_SEATS,
    strategy: StrategyLike | None = None,
    side_bets: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """The result that `simulate` gives for the same seed. `threads` is for each task.

    Side bets are dealt here, since a meter must see its rounds in order.
    """
    single, table = plan_deals(rounds, seed, seats)
    count = min(max(rounds // _PIECE_DEALS, _PIECES[0]), _PIECES[1])
    blocks = ceil(rounds / count / core.DEALS_PER_BLOCK)
    own = single.pieces(blocks)
    pieces = own + table.pieces(ceil(blocks / seats))
    followed = None if strategy is None else load_strategy(game, strategy)
    texts = game_to_toml(game), strategy_to_toml(followed) if followed else ""
    tasks = [partial(_deal, *texts, piece, threads or 1) for piece in pieces]
    nets: tuple[list[dict[Fraction, int]], ...] = [], []
    for place, result in Work.of(None, progress=progress, cluster=cluster).on_cluster(tasks):
        nets[place >= len(own)].append(result)
    ((_, exact),) = cluster.run([partial(_exact, *texts)])
    sides = sample_side_bets(game, rounds, single.seed, Work.of(None)) if side_bets else ()
    samples = Sample.of(1, nets[0]), Sample.of(seats, nets[1])
    return Simulation(exact, single.seed, *samples, sides, followed)


def _dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            'a cluster needs Dask; in the project\'s folder, run: pip install ".[cluster]"'
        ) from None
    return distributed


def _build() -> str:
    return f"{version('double-holdem')} (solver {core.VERSION})"


def _run(build: str, place: int, task: Callable[[], T]) -> tuple[int, T]:
    if build != _build():
        raise InputError(f"a worker has double-holdem {_build()}, not {build}; install the same")
    return place, task()


_solving = threading.Lock()


def worker_simulator(game: str, strategy: str = "") -> Simulator:
    """Solved once on each worker, with all its cores, while its other tasks wait."""
    with _solving:
        return _simulator(game, strategy)


@lru_cache(maxsize=1)
def _simulator(game: str, strategy: str) -> Simulator:
    return Simulator(
        parse_game(game), Work.of(None), parse_strategy(strategy) if strategy else None
    )


def _deal(game: str, strategy: str, deals: Deals, threads: int) -> dict[Fraction, int]:
    return worker_simulator(game, strategy).deal(deals, Work.of(threads))


def _exact(game: str, strategy: str) -> Analysis:
    return worker_simulator(game, strategy).analysis()
