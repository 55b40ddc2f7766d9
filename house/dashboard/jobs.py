"""Long work, done one job at a time so that memory holds one solve at most."""

import logging
import os
import secrets
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import StrEnum
from typing import Any

from werkzeug.exceptions import NotFound, TooManyRequests

from house.analysis.solver.work import Progress
from house.errors import InputError
from house.jobs import Job

MAX_QUEUED = 8
MAX_FINISHED = 64
MAX_WAITERS = 12

Json = dict[str, Any]


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @classmethod
    def of(cls, job: Job[Json]) -> "State":
        if not job.done:
            return cls.RUNNING if job.future.running() else cls.QUEUED
        if job.cancelled:
            return cls.CANCELLED
        return cls.FAILED if job.error else cls.DONE


class Jobs:
    """First come, first served. Each job is known by the id that `submit` returns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[str, Job[Json]] = {}
        self._solver = ThreadPoolExecutor(1, "solver", initializer=_give_way_to_requests)
        self._waiters = threading.Semaphore(MAX_WAITERS)

    @property
    def waiting(self) -> int:
        """How many jobs are in the queue."""
        return [State.of(job) for job in list(self._known.values())].count(State.QUEUED)

    def submit(self, task: Callable[[Progress], Json]) -> str:
        with self._lock:
            if self.waiting >= MAX_QUEUED:
                raise TooManyRequests(
                    f"{MAX_QUEUED} solves are already waiting. Cancel one, or try again shortly."
                )
            job = Job(task, self._solver)
            job.future.add_done_callback(lambda _: _log_defect(job))
            return self._keep(job)

    def record(self, result: Json) -> str:
        """A job whose answer needed no place in the queue."""
        job = Job(lambda _: result)
        job.wait()
        with self._lock:
            return self._keep(job)

    def find(self, job_id: str) -> Job[Json]:
        if job := self._known.get(job_id):
            return job
        raise NotFound(f"There is no such job. Only the last {MAX_FINISHED} finished are kept.")

    def describe(self, job_id: str, wait: float = 0) -> Json:
        """Only a few may wait at once, since each holds one of the server's threads."""
        job = self.find(job_id)
        if self._waiters.acquire(blocking=False):
            job.wait(wait)
            self._waiters.release()
        state = State.of(job)
        return {
            "id": job_id,
            "state": state,
            "progress": 1.0 if state is State.DONE else job.share_done,
            "result": job.result if state is State.DONE else None,
            "error": _explain(job.error) if state is State.FAILED else None,
        }

    def close(self) -> None:
        with self._lock:
            for job in reversed(self._known.values()):
                job.cancel()
            self._solver.shutdown()

    def _keep(self, job: Job[Json]) -> str:
        job_id = secrets.token_hex(8)
        self._known[job_id] = job
        finished = [known_id for known_id, known in self._known.items() if known.done]
        for old in finished[:-MAX_FINISHED]:
            del self._known[old]
        return job_id


def _explain(error: BaseException | None) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough free memory to solve this game."
    if isinstance(error, InputError):
        return str(error)
    return "The solver failed; the dashboard's terminal has the details."


def _log_defect(job: Job[Json]) -> None:
    if State.of(job) is State.FAILED and not isinstance(job.error, InputError | MemoryError):
        logging.getLogger(__name__).error("a job failed", exc_info=job.error)


def _give_way_to_requests() -> None:
    """Linux keeps a priority for each thread, and the solver's threads inherit this one's."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)
