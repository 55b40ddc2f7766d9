"""How a long computation is run: its threads, its cache and its progress."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from house.errors import IllegalError

MAX_THREADS = 256

Progress = Callable[[float], object]
"""Hears the share done, from 0 to 1, many times a second. It cancels the work by raising."""


@dataclass(frozen=True)
class Work:
    threads: int
    cache: bool
    progress: Progress

    @classmethod
    def of(cls, threads: int | None, cache: bool = True, progress: Progress | None = None) -> Self:
        if threads is None:
            usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
            threads = min(len(usable) if usable else os.cpu_count() or 1, MAX_THREADS)
        if not isinstance(threads, int) or not 1 <= threads <= MAX_THREADS:
            raise IllegalError(f"threads is {threads!r}; use 1 to {MAX_THREADS}")
        return cls(threads, cache, progress or (lambda share: None))

    def part(self, start: float, end: float) -> Self:
        """The same, for a step that covers part of the progress bar."""
        return replace(self, progress=lambda share: self.progress(start + share * (end - start)))
