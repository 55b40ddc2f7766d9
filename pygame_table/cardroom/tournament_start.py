"""How a tournament starts in the journal, and how it is brought back from there."""

import time
from collections import deque
from typing import NamedTuple, Self

from house.cardroom import Variant
from house.errors import InputError
from house.tournament import SeatedEvent, TournamentRules, parse_rules, rules_text
from pygame_table.app import App
from pygame_table.cardroom import words
from pygame_table.cardroom.pages import RoomScene
from pygame_table.cardroom.saved import SavedGames
from pygame_table.cardroom.scene import WORK_PER_FRAME
from pygame_table.cardroom.tournament import TournamentScene
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.theme import MIDDLE, around
from pygame_table.ui.widgets import Message


class RuleSheet(NamedTuple):
    text: str
    rules: TournamentRules

    @classmethod
    def read(cls, source: str) -> Self:
        text = rules_text(source)
        return cls(text, parse_rules(text, source))


class Start(NamedTuple):
    """It holds the rule file's text, so that a later edit of the file cannot upset the game."""

    rules: str
    game: str
    players: int
    seed: int
    prepaid: bool
    sign_in: bool

    def event(self) -> SeatedEvent:
        return SeatedEvent(
            parse_rules(self.rules).model_copy(update={"game": Variant(self.game)}),
            players=self.players,
            seed=self.seed,
            name=words.YOU,
            prepaid=self.prepaid,
            sign_in=self.sign_in,
        )


class TournamentLoader(RoomScene):
    """Replays the journal's last event, a little in each frame, and then hands over to it."""

    def __init__(self, app: App, saved: SavedGames) -> None:
        super().__init__(app)
        start, *inputs = (entry.event for entry in saved.last_game())
        self._saved, self._inputs, self._total = saved, deque(inputs), len(inputs)
        try:
            self._event = Start(*(start[key] for key in Start._fields)).event()
        except (KeyError, TypeError, ValueError) as error:
            raise saved.senseless(f"its start makes no sense ({error})") from None

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + 4 * WORK_PER_FRAME
        try:
            while self._inputs and time.perf_counter() < deadline:
                self._event.replay([self._inputs.popleft()])
        except InputError as error:
            self.app.pop()
            raise self._saved.senseless(str(error)) from None
        if not self._inputs:
            self.app.pop()
            self.app.push(TournamentScene(self.app, self._event, self._saved))

    def draw(self, canvas: Canvas) -> None:
        done = 1 - len(self._inputs) / max(self._total, 1)
        message = Message("Finding your seat", f"Going over the event so far: {done:.0%} done.")
        message.draw(canvas, around((MIDDLE, 540), 900, 160))
