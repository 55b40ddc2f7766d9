"""Long work, done one job at a time so that memory holds one solve at most."""

import logging
import os
import secrets
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from werkzeug.exceptions import NotFound, TooManyRequests

from house.analysis.work import Progress
from house.errors import InputError

MAX_QUEUED = 8
MAX_FINISHED = 64
MAX_WAITERS = 12

Task = Callable[[Progress], dict[str, Any]]


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class _CancelledError(Exception):
    pass


@dataclass(eq=False)
class Job:
    task: Task
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: State = State.QUEUED
    progress: float = 0.0
    result: dict[str, Any] | None = None
    error: str | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    def hear(self, share: float) -> None:
        if self.state is State.CANCELLED:
            raise _CancelledError
        self.progress = share


class Jobs:
    """First come, first served. The worker thread lives only while there is work."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[str, Job] = {}
        self._queue: deque[Job] = deque()
        self._finished: deque[Job] = deque()
        self._worker: threading.Thread | None = None
        self._waiters = threading.Semaphore(MAX_WAITERS)

    def submit(self, task: Task) -> Job:
        job = Job(task)
        with self._lock:
            if len(self._queue) >= MAX_QUEUED:
                raise TooManyRequests(
                    f"{MAX_QUEUED} solves are already waiting. Cancel one, or try again shortly."
                )
            self._known[job.id] = job
            self._queue.append(job)
            if self._worker is None:
                self._worker = threading.Thread(target=self._work, name="solver", daemon=True)
                self._worker.start()
        return job

    def record(self, result: dict[str, Any]) -> Job:
        """A job whose answer needed no place in the queue."""
        job = Job(lambda _: result)
        with self._lock:
            self._known[job.id] = job
            self._end(job, State.DONE, result=result)
        return job

    def find(self, job_id: str) -> Job:
        if job := self._known.get(job_id):
            return job
        raise NotFound(f"There is no such job. Only the last {MAX_FINISHED} finished are kept.")

    def cancel(self, job: Job) -> None:
        """A running job stops when it next reports its progress."""
        with self._lock:
            if job in self._queue:
                self._queue.remove(job)
            self._end(job, State.CANCELLED)

    def wait(self, job: Job, seconds: float) -> None:
        """Only a few may wait at once, since each holds one of the server's threads."""
        if self._waiters.acquire(blocking=False):
            job.ended.wait(seconds)
            self._waiters.release()

    def describe(self, job: Job) -> dict[str, Any]:
        with self._lock:
            return {
                "id": job.id,
                "state": job.state,
                "progress": job.progress,
                "result": job.result,
                "error": job.error,
            }

    def close(self) -> None:
        """Cancel everything, and let the solver's threads stop before the interpreter does."""
        for job in reversed(list(self._known.values())):
            self.cancel(job)
        if worker := self._worker:
            worker.join(0.7)

    def _work(self) -> None:
        _give_way_to_requests()
        while job := self._next():
            state, result, error = State.FAILED, None, None
            try:
                state, result = State.DONE, job.task(job.hear)
            except _CancelledError:
                state = State.CANCELLED
            except InputError as fault:
                error = str(fault)
            except MemoryError:
                error = "There is not enough free memory to solve this game."
            except Exception:
                logging.getLogger(__name__).exception("a job failed")
                error = "The solver failed; the dashboard's terminal has the details."
            with self._lock:
                self._end(job, state, result=result, error=error)

    def _next(self) -> Job | None:
        with self._lock:
            if not self._queue:
                self._worker = None
                return None
            job = self._queue.popleft()
            job.state = State.RUNNING
            return job

    def _end(
        self,
        job: Job,
        state: State,
        *,
        result: dict[str, Any] | None = None,
        error: str | None = None,
    ) -> None:
        if job.ended.is_set():
            return
        job.state, job.result, job.error = state, result, error
        if state is State.DONE:
            job.progress = 1.0
        job.ended.set()
        self._finished.append(job)
        if len(self._finished) > MAX_FINISHED:
            del self._known[self._finished.popleft().id]


def _give_way_to_requests() -> None:
    """Linux keeps a priority for each thread, and the solver's threads inherit this one's."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)
