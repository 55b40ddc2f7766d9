"""The buyer's pages: what the game earns and risks, its rivals, its leaks, and today's play."""

from fractions import Fraction
from functools import partial
from typing import Any

from house.floor import prospectus
from house.floor.exact import table_analysis
from house.floor.money import format_credits
from house.floor.session import Session
from house.jobs import Job
from pygame_table.app import App
from pygame_table.housegame.pages import TabbedScene
from pygame_table.housegame.workings import Workings
from pygame_table.ui.buttons import Button, spread, stepper
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.grids import draw_grid
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, LOSS, Box, centre
from pygame_table.ui.widgets import PAGE, Message, page

_ANTES = [Fraction(ante) for ante in (1, 2, 3, 5, 10, 15, 20, 25, 50, 100, 200, 500, 1000)]
_PACES = [Fraction(rounds) for rounds in range(20, 125, 5)]
_ANTE_BOX, _PACE_BOX = (300, 792, 420, 88), (1300, 792, 420, 88)
_ABOVE_STEPPERS: Box = (*PAGE[:3], 650)


class BuyerScene(TabbedScene):
    def __init__(self, app: App, session: Session, workings: Workings, *, idle: float) -> None:
        super().__init__(app, idle=idle)
        self._session, self._study = session, partial(workings.of, session.game)
        self.ante, self.pace = session.limits.lowest_ante, Fraction(40)
        self.pages = {
            "Earnings": self._draw_earnings,
            "Wagers and liability": self._draw_wagers,
            "Today": self._draw_today,
        }

    @property
    def jobs(self) -> list[Job[Any]]:
        """What the page in view is drawn from."""
        workings = {"Earnings": [table_analysis], "Wagers and liability": [table_analysis]}
        return [self._study(study) for study in workings.get(self.page_name, [])]

    @property
    def message(self) -> Message:
        for job in self.jobs:
            if job.error:
                return Message("This could not be worked out", str(job.error), colour=LOSS)
            if not job.done:
                return Message("Counting every possible deal", f"{job.share_done:.0%} done.")
        return Message(self._session.game.name, _NOTES[self.page_name])

    def controls(self) -> list[Button]:
        if self.page_name != "Earnings":
            return []
        return [
            *stepper(_ANTE_BOX, self.ante, _ANTES, partial(setattr, self, "ante")),
            *stepper(_PACE_BOX, self.pace, _PACES, partial(setattr, self, "pace")),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.put(page(canvas.scale, (), 0), centre(PAGE))
        super().draw(canvas)

    def _draw_earnings(self, canvas: Canvas) -> None:
        if best := self._study(table_analysis).result:
            grid = prospectus.earnings_grid([("Best play", best)], self.ante, self.pace)
            draw_grid(canvas, grid, _ABOVE_STEPPERS, lit=0)
        for name, value, box in (
            ("Ante", self.ante, _ANTE_BOX),
            ("Rounds an hour", self.pace, _PACE_BOX),
        ):
            canvas.text(
                name, (box[0] - 30, centre(box)[1]), Style(36, GOLD, Face.BOLD), anchor="right"
            )
            canvas.text(format_credits(value), centre(box), Style(44, face=Face.BOLD))

    def _draw_wagers(self, canvas: Canvas) -> None:
        if best := self._study(table_analysis).result:
            session = self._session
            draw_grid(canvas, prospectus.wagers_grid(best, session.limits, session.meters), PAGE)

    def _draw_today(self, canvas: Canvas) -> None:
        for grid, box in zip(
            prospectus.takings_grids(self._session.today), spread(PAGE, 2), strict=True
        ):
            draw_grid(canvas, grid, box)


_NOTES = {
    "Earnings": "Every figure is exact. The edge is a share of the ante, and the hit rate is how"
    " often the player ends a round ahead. Side bets add to this.",
    "Wagers and liability": "A liability is the most that one seat can win in one round, at this"
    " table’s limits and meters. A progressive’s edge is for the long run.",
    "Today": "From the journal, in play money. Computers, demonstrations and staged rounds are"
    " left out. A visitor is counted when someone takes over the idle table.",
}
