"""How a long computation is run: its threads, its cache and its progress."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from house.arguments import thread_count

T = TypeVar("T")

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

    def split(self, items: Collection[T]) -> Iterator[tuple[T, Self]]:
        """Each item with an equal part of the progress bar."""
        for n, item in enumerate(items):
            yield item, self.part(n / len(items), (n + 1) / len(items))

    def run(self, function: Callable[..., T], *arguments: Any, **more: Any) -> T:
        """Call a function that takes `threads`, `cache` and `progress`."""
        settings = {"threads": self.threads, "cache": self.cache, "progress": self.progress}
        return function(*arguments, **settings, **more)
