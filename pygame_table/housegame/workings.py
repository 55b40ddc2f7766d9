"""What the table has to work out about a game: each thing once, and off the screen's thread."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from house.floor.situations import Chooser, stay_in
from house.game import Game
from house.jobs import Job
from pygame_table.ui.widgets import Message

T = TypeVar("T")


class Workings:
    def __init__(self) -> None:
        self._jobs: list[tuple[object, Game, Job[Any]]] = []

    def of(self, game: Game, study: Callable[[Game, Callable[[float], None]], T]) -> Job[T]:
        """It starts the first time that it is wanted."""
        for known, its_game, job in self._jobs:
            if known is study and (its_game is game or its_game == game):
                return job
        self._jobs.append((study, game, Job(partial(study, game))))
        return self._jobs[-1][2]

    def computer(self, game: Game, *, start: bool = True) -> Chooser | None:
        return stay_in

    def card_wait(self, game: Game) -> Message:
        return Message("")

    def cancel(self) -> None:
        for _, _, job in self._jobs:
            job.cancel()
