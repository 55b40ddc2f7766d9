"""The screen that waits while a saved tournament is brought back."""

import time

from house.cardroom.saved import SavedGames
from house.errors import InputError
from house.tournament.saved import SavedSeat
from pygame_table.app import App
from pygame_table.cardroom.pages import RoomScene
from pygame_table.cardroom.scene import WORK_PER_FRAME
from pygame_table.cardroom.tournament import TournamentScene
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.theme import MIDDLE, around
from pygame_table.ui.widgets import Message


class TournamentLoader(RoomScene):
    """Replays the journal's last event, a little in each frame, and then hands over to it."""

    def __init__(self, app: App, saved: SavedGames) -> None:
        super().__init__(app)
        self._seat = SavedSeat(saved)
        self._total = len(self._seat.unread)

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + 4 * WORK_PER_FRAME
        try:
            while self._seat.unread and time.perf_counter() < deadline:
                self._seat.catch_up(1)
        except InputError:
            self.app.pop()
            raise
        if not self._seat.unread:
            self.app.pop()
            self.app.push(TournamentScene(self.app, self._seat))

    def draw(self, canvas: Canvas) -> None:
        done = 1 - len(self._seat.unread) / max(self._total, 1)
        message = Message("Finding your seat", f"Going over the event so far: {done:.0%} done.")
        message.draw(canvas, around((MIDDLE, 540), 900, 160))
