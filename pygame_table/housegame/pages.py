"""A screen of tabbed pages over the table, which gives way when it is left alone."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame_table.app import App, Scene
from pygame_table.ui.buttons import Button, Look, spread, switch
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.theme import Box
from pygame_table.ui.widgets import Message

_FOOT: Box = (40, 904, 1840, 158)
_PATIENCE = 3  # times the table's own


class TabbedScene(Scene):
    """Fill `pages` with a way to draw each, by its name. Digits choose a page."""

    walkable = True

    def __init__(self, app: App, *, idle: float) -> None:
        super().__init__(app)
        self.pages: dict[str, Callable[[Canvas], None]] = {}
        self.page = 0
        self._idle = idle

    @property
    def message(self) -> Message:
        """What is written below the page."""
        raise NotImplementedError

    @property
    def page_name(self) -> str:
        return list(self.pages)[self.page]

    def controls(self) -> Sequence[Button]:
        """The buttons on the page itself."""
        return ()

    def turn_to(self, place: int) -> None:
        self.page = place % len(self.pages)

    def buttons(self) -> list[Button]:
        *tabs, back = spread((40, 24, 1840, 76), len(self.pages) + 1)
        return [
            *self.controls(),
            *(
                switch(
                    name, box, partial(self.turn_to, place), str(place + 1), on=place == self.page
                )
                for place, (name, box) in enumerate(zip(self.pages, tabs, strict=True))
            ),
            Button("Back to the table", back, self.app.pop, ("escape", "f1", "/"), Look.PRIMARY),
        ]

    def update(self, seconds: float) -> None:
        if self._idle and self.app.idle_seconds > _PATIENCE * self._idle:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        self.pages[self.page_name](canvas)
        self.message.draw(canvas, _FOOT)
