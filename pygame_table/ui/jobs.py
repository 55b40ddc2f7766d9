"""Work done off the screen's thread, so that no frame waits for it."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Generic, TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]


class Job(Generic[T]):
    """Runs `work(progress)` at once. After `cancel`, its next call of `progress` ends it."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share_done = 0.0
        self.result: T | None = None
        self.error: Exception | None = None
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="table job")
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self) -> None:
        self._thread.join()

    def _progress(self, share: float) -> None:
        if self._cancelled or not threading.main_thread().is_alive():
            raise CancelledError
        self.share_done = share

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.result = work(self._progress)
        except Exception as error:
            self.error = error
