"""How a long computation is run: its threads, its cache and its progress."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from house.arguments import thread_count

Progress = Callable[[float], object]
"""Hears the share done, from 0 to 1, many times a second. It cancels the work by raising."""


@dataclass(frozen=True)
class Work:
    threads: int
    cache: bool
    progress: Progress

    @classmethod
    def of(cls, threads: int | None, cache: bool = True, progress: Progress | None = None) -> Self:
        return cls(thread_count(threads), cache, progress or (lambda share: None))

    def part(self, start: float, end: float) -> Self:
        """The same, for a step that covers part of the progress bar."""
        return replace(self, progress=lambda share: self.progress(start + share * (end - start)))
