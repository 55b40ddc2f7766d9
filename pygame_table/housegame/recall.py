"""Past rounds, laid out again from the journal."""

import time
from functools import partial

from house.floor.session import Session
from pygame_table.app import App, Scene
from pygame_table.housegame import console, layout, results
from pygame_table.housegame.view import TableView
from pygame_table.ui.buttons import Button, Look, spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import BRIGHT_GOLD, MUTED, centre


class RecallScene(Scene):
    def __init__(self, app: App, session: Session, *, idle: float) -> None:
        super().__init__(app)
        self._session, self._idle = session, idle
        self.view = TableView(session.game, session.limits, app.sounds.play, brand=app.brand)
        self._show(len(session.history) - 1)

    def buttons(self) -> list[Button]:
        def step(label: str, by: int, place: int, key: str) -> Button:
            possible = 0 <= self._place + by < len(self._session.history)
            box = spread(layout.MINOR_BUTTONS, 2)[place]
            return Button(
                label, box, partial(self._show, self._place + by), (key,), enabled=possible
            )

        keys = ("escape", "l", "space", "return")
        back = Button("Back to the table", layout.MAJOR_BUTTONS, self.app.pop, keys, Look.PRIMARY)
        return [step("Earlier", -1, 0, "left"), step("Later", 1, 1, "right"), back]

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        if self._idle and self.app.idle_seconds > 2 * self._idle:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        record, (x, y) = self.record, centre(layout.RACK)
        self.view.draw(canvas)
        after = record.credits_before + self._net
        console.draw_totals(
            canvas, {"Credits before": record.credits_before, "Credits after": after}
        )
        title = f"RECALL: ROUND {record.number:,} OF {self._session.history[-1].number:,}"
        canvas.text(title, (x, y - 16), Style(30, BRIGHT_GOLD, Face.BOLD, 0.06), width=500)
        when = time.strftime("%d %b %Y, %H:%M:%S", time.localtime(record.time))
        if record.abandoned:
            when += " · the player left"
        canvas.text(when, (x, y + 20), Style(23, MUTED))
        console.draw_message(canvas, self.message, self.app.time)

    def _show(self, place: int) -> None:
        played = self._session.replay(self._session.history[place])
        self._place, self.record = place, self._session.history[place]
        seats = [one.seat for one in self.record.seats]
        self.view.show_at_once(played, self.record)
        self.view.focus = self.record.first_person.seat
        own = seats.index(self.view.focus)
        self.message, self._net = results.result_message(played, own), played.results[own].net
