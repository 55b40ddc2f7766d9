"""Work done on another thread, which reports its progress and can be cancelled."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")

_AT_ONCE = ThreadPoolExecutor(32, "job")


class Job(Generic[T]):
    """Runs `work(progress)` at once, or when `executor` comes to it.

    After `cancel`, its next call of `progress` ends it. The program cannot exit before then, so
    whoever starts a long job cancels it on the way out.
    """

    def __init__(
        self, work: Callable[[Callable[[float], None]], T], executor: Executor = _AT_ONCE
    ) -> None:
        self.share_done = 0.0
        self.cancelled = False
        self.future = executor.submit(work, self._hear)

    @property
    def done(self) -> bool:
        return self.cancelled or self.future.done()

    @property
    def error(self) -> BaseException | None:
        if self.cancelled:
            return CancelledError()
        return self.future.exception() if self.future.done() else None

    @property
    def result(self) -> T | None:
        return self.future.result() if self.done and not self.error else None

    def cancel(self) -> None:
        """This does nothing to a job that has finished."""
        if not self.future.done():
            self.cancelled = True
            self.future.cancel()

    def wait(self, seconds: float | None = None) -> None:
        with suppress(CancelledError, TimeoutError):
            self.future.exception(seconds)

    def _hear(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share_done = share
