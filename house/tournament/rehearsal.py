"""What a rehearsal found, and what many rehearsals say about the night."""

import multiprocessing
import signal
import statistics
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from functools import partial
from typing import Any, NamedTuple, Self

from house.arguments import thread_count
from house.errors import InputError
from house.tournament.event import Event, require_field
from house.tournament.notices import News
from house.tournament.rules import TournamentRules

_RUNS_PER_PROCESS = 4  # with fewer, starting the process costs more than it saves


def report(event: Event) -> dict[str, Any]:
    director = event.director
    return {
        **_heading(event.rules, len(event.stacks), event.seed),
        "duration_seconds": director.now,
        "last_level": director.clock.level.number,
        "hands": event.hands,
        "table_moves": sum(notice.kind is News.MOVE for notice in director.notices),
        "no_shows": sum(guest.arrives is None for guest in event.guests.values()),
        "time_warnings": event.warnings,
        "time_outs": event.time_outs,
        "chips_sold": director.desk.chips_sold,
        "colour_up_chips": director.colour_up_chips,
        "chips_in_play": sum(event.stacks.values()),
        "standings": [row.to_dict() for row in director.standings],
        "ledger": director.ledger.to_dict(),
    }


class Spread(NamedTuple):
    mean: float
    sd: float
    min: float
    p10: float
    median: float
    p90: float
    max: float

    @classmethod
    def of(cls, values: Sequence[int]) -> Self:
        if len(values) == 1:
            values = [*values, *values]
        tenths = statistics.quantiles(values, n=10, method="inclusive")
        return cls(
            mean=statistics.fmean(values),
            sd=statistics.stdev(values),
            min=min(values),
            p10=tenths[0],
            median=tenths[4],
            p90=tenths[8],
            max=max(values),
        )


def forecast(
    rules: TournamentRules,
    *,
    players: int,
    seed: int,
    runs: int,
    processes: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> dict[str, Any]:
    """Rehearse with `seed` and the seeds after it, so that any one night can be looked at alone."""
    require_field(rules, players)
    nights = []
    for night in _each(partial(_night, rules, players), range(seed, seed + runs), processes):
        nights.append(night)
        progress(len(nights) / runs)
    return {
        **_heading(rules, players, seed),
        "runs": runs,
        "runs_with_shortfall": sum(night["shortfall_cents"] > 0 for night in nights),
        **{key: Spread.of([night[key] for night in nights])._asdict() for key in nights[0]},
    }


def _heading(rules: TournamentRules, players: int, seed: int) -> dict[str, Any]:
    return {
        "name": rules.name,
        "game": str(rules.game),
        "currency": rules.currency,
        "players": players,
        "seed": seed,
    }


def _night(rules: TournamentRules, players: int, seed: int) -> dict[str, int]:
    director = Event(rules, players=players, seed=seed).play().director
    ledger = director.ledger
    return {
        "duration_seconds": director.now,
        "last_level": director.clock.level.number,
        "rebuys": ledger.rebuys,
        "prizes_cents": ledger.prizes_cents,
        "cause_cents": ledger.cause_cents,
        "shortfall_cents": ledger.shortfall_cents,
    }


def _each(
    night: Callable[[int], dict[str, int]], seeds: range, processes: int | None
) -> Iterator[dict[str, int]]:
    processes = min(thread_count(processes), len(seeds) // _RUNS_PER_PROCESS)
    if processes < 2:
        yield from map(night, seeds)
        return
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), ignore_ctrl_c)
    others = set(multiprocessing.active_children())
    try:
        handler = ignore_ctrl_c()  # so that, except on Windows, a worker does from its very start
        try:
            nights = [pool.submit(night, seed) for seed in seeds[:processes]]
        finally:
            signal.signal(signal.SIGINT, handler)
        nights += [pool.submit(night, seed) for seed in seeds[processes:]]
        for one in nights:
            while not one.done():
                wait([one], 0.2)  # on Windows, Ctrl-C would not end a longer wait
            yield one.result()
    except BrokenExecutor:
        raise InputError(
            "a worker process died, perhaps for lack of memory; try again with fewer --threads"
        ) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # or Ctrl-C would wait for the nights in hand
        pool.shutdown(cancel_futures=True)
