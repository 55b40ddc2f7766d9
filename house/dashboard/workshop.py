"""What the API's routes work with: the solved games, the queue, and turns at shorter work."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import abort, request

from house.analysis import Analysis
from house.analysis.solver.kept import KeptShowdowns, keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.dashboard.jobs import Jobs, Json
from house.dashboard.solved import SolvedGames
from house.errors import MalformedError, show
from house.game import Game

MAX_WAIT = 300
MAX_CHORES = 2
CHORE_PATIENCE = 3

JobAnswer = tuple[Json, int]


class Workshop:
    def __init__(self, jobs: Jobs, threads: int | None) -> None:
        self.jobs, self.threads, self.solved = jobs, threads, SolvedGames()
        # Pricing is pure Python. Taking turns is faster than threads trading the interpreter.
        self.pricing = threading.Lock()
        self._chores = threading.Semaphore(MAX_CHORES)
        self._showdowns = KeptShowdowns()  # they do not depend on pays

    @contextmanager
    def chore(self) -> Iterator[None]:
        """Work too short for the queue, but too large for every thread to do at once."""
        if not self._chores.acquire(timeout=CHORE_PATIENCE):
            abort(429, "The dashboard is busy. Try again shortly.")
        try:
            yield
        finally:
            self._chores.release()

    def priced(self, game: Game) -> Analysis:
        return self.solved.price(game) or abort(409, "Solve this game first.")

    def exact(self, game: Game) -> Analysis:
        return self.solved.exact(game) or abort(409, "Solve this game first.")

    def queue(self, task: Callable[[Work], Json]) -> JobAnswer:
        """Start a job, and answer the request with it."""

        def run(progress: Progress) -> Json:
            with keeping_showdowns(self._showdowns):
                return task(Work.of(self.threads, True, progress))

        wait = _wait()
        return self.answer(self.jobs.submit(run), wait)

    def finished(self, result: Json) -> JobAnswer:
        """Answer as `queue` would, for work that needed no place in it."""
        return self.answer(self.jobs.record(result))

    def answer(self, job_id: str, wait: float | None = None) -> JobAnswer:
        told = self.jobs.describe(job_id, _wait() if wait is None else wait)
        return told, 202 if told["state"] in ("queued", "running") else 200


def _wait() -> float:
    typed = request.args.get("wait", "0")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", typed) or float(typed) > MAX_WAIT:
        raise MalformedError(f"wait: {show(typed)} should be 0 to {MAX_WAIT} seconds")
    return float(typed)
