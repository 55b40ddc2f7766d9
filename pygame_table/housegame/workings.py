"""What the table has to work out about a game: each thing once, and off the screen's thread."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from house.floor.exact import computers_card
from house.floor.situations import Chooser, stay_in
from house.game import Game
from house.jobs import Job
from pygame_table.ui.widgets import Message

T = TypeVar("T")

_CARD_READING_SECONDS = 0.25  # long enough to read a preset's strategy card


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

    def forget(self, game: Game, study: object) -> None:
        """Stop it, so that it starts afresh when it is next wanted."""
        for entry in [one for one in self._jobs if one[0] is study and one[1] == game]:
            entry[2].cancel()
            self._jobs.remove(entry)

    def started(self, game: Game, study: object) -> bool:
        return any(known is study and its_game == game for known, its_game, _ in self._jobs)

    def computer(self, game: Game) -> Chooser | None:
        """How a computer plays; None while its card is being written."""
        if not self.started(game, computers_card):
            self.of(game, computers_card).wait(_CARD_READING_SECONDS)
        job = self.of(game, computers_card)
        if job.error:  # play must go on, so it does without a card
            return stay_in
        return job.result.choose if job.result else None

    def card_wait(self, game: Game) -> Message:
        done = self.of(game, computers_card).share_done
        return Message(
            "Writing a strategy card for the computers",
            f"This happens once for a game: {done:.0%} done.",
        )

    def cancel(self) -> None:
        for _, _, job in self._jobs:
            job.cancel()
