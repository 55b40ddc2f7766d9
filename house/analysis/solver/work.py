"""How a long computation is run: its threads, cache, progress and cluster."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeVar

from house.arguments import thread_count

T = TypeVar("T")

Progress = Callable[[float], object]
"""Hears the share done, from 0 to 1, many times a second. It cancels the work by raising."""


class Runner(Protocol):
    """Something that runs tasks elsewhere, as `cluster.connect` gives."""

    def run(self, tasks: Sequence[Callable[[], T]]) -> Iterator[tuple[int, T]]:
        """Each task's place in `tasks` and its result, as they finish."""


@dataclass(frozen=True)
class Work:
    threads: int
    cache: bool
    progress: Progress
    cluster: Runner | None = None

    @classmethod
    def of(
        cls,
        threads: int | None,
        cache: bool = True,
        progress: Progress | None = None,
        cluster: Runner | None = None,
    ) -> Self:
        return cls(thread_count(threads), cache, progress or (lambda share: None), cluster)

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

    def on_cluster(self, tasks: Sequence[Callable[[], T]]) -> Iterator[tuple[int, T]]:
        """As `Runner.run`, with progress."""
        assert self.cluster
        for done, result in enumerate(self.cluster.run(tasks), 1):
            yield result
            self.progress(done / len(tasks))
