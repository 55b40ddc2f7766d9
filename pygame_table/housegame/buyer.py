"""The buyer's pages: what the game earns and risks, its rivals, its leaks, and today's play."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from house.floor.exact import (
    beside_rivals,
    lesser_play,
    protection_seconds,
    table_analysis,
    table_protection,
)
from house.floor.money import format_credits
from house.floor.session import Session
from house.jobs import Job
from house.present.blocks import Table
from house.present.comparison import side_by_side
from house.present.protection import protection_tables
from pygame_table.app import App
from pygame_table.housegame import buyer_tables
from pygame_table.housegame.day_page import PACES, STAKES, DayPage
from pygame_table.housegame.pages import TabbedScene
from pygame_table.housegame.workings import Workings
from pygame_table.ui.buttons import Button, Look, spread, stepper
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.tables import draw_table
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, LOSS, Box, centre
from pygame_table.ui.widgets import PAGE, Message, page

_ANTE_BOX, _PACE_BOX = (300, 792, 420, 88), (1300, 792, 420, 88)
_START_BOX = (700, 440, 520, 130)
_ABOVE_STEPPERS: Box = (*PAGE[:3], 650)


class BuyerScene(TabbedScene):
    def __init__(self, app: App, session: Session, workings: Workings, *, idle: float) -> None:
        super().__init__(app, idle=idle)
        self._session, self._workings = session, workings
        self._study = partial(workings.of, session.game)
        self.table_day = DayPage(session.game, session.limits.lowest_ante, workings)
        self._wagers: list[Table] = []
        self._earnings: dict[tuple[Fraction, Fraction, bool], Table] = {}
        self.pages = {
            "Earnings": self._draw_earnings,
            "Table’s day": self.table_day.draw,
            "Wagers": self._draw_wagers,
            "Rivals": self._draw_rivals,
            "Protection": self._draw_protection,
            "Today": self._draw_today,
        }

    @property
    def jobs(self) -> list[Job[Any]]:
        """What the page in view is drawn from, as far as the first that is not yet done."""
        if self.page_name == "Table’s day":
            return self.table_day.jobs
        studies: dict[str, list[Any]] = {
            "Earnings": [table_analysis, lesser_play],
            "Wagers": [table_analysis],
            "Rivals": [beside_rivals],
            "Protection": [table_protection if self._protecting else protection_seconds],
        }
        jobs: list[Job[Any]] = []
        for study in studies.get(self.page_name, []):
            jobs.append(self._study(study))
            if not jobs[-1].result:
                break
        return jobs

    @property
    def message(self) -> Message:
        for job in self.jobs:
            if job.error:
                return Message("This could not be worked out", str(job.error), colour=LOSS)
            if not job.done:
                return Message(
                    "Working it out", f"{job.share_done:.0%} done. It is kept for next time."
                )
        note = _NOTES[self.page_name]
        if self.page_name == "Earnings" and (table := self._earnings_table()):
            note = f"{table.note} {note}"
        return Message(self._session.game.name, note)

    def controls(self) -> list[Button]:
        if self.page_name == "Earnings":
            day, choose = self.table_day.day, self.table_day.set
            return [
                *stepper(_ANTE_BOX, day.ante, STAKES, partial(choose, "ante")),
                *stepper(_PACE_BOX, day.rounds_per_hour, PACES, partial(choose, "rounds_per_hour")),
            ]
        if self.page_name == "Table’s day":
            return self.table_day.controls()
        if self.page_name != "Protection":
            return []
        if self._protecting:
            stop = partial(self._workings.forget, self._session.game, table_protection)
            long = self._study(protection_seconds).result and not self._study(table_protection).done
            return [Button("Stop", _START_BOX, stop)] if long else []
        if seconds := self._study(protection_seconds).result:
            note = f"About {math.ceil(seconds / 60)} min, while play goes on"
            start = partial(self._study, table_protection)
            return [Button("Work it out", _START_BOX, start, look=Look.PRIMARY, note=note)]
        return []

    @property
    def _protecting(self) -> bool:
        """Protection takes minutes, so it waits to be asked for, unless it is kept from before."""
        asked = self._workings.started(self._session.game, table_protection)
        return asked or self._study(protection_seconds).result == 0

    def _earnings_table(self) -> Table | None:
        """As far as it is known. It is kept, as working out the hold takes longer than a frame."""
        best = self._study(table_analysis).result
        if best is None:
            return None
        lesser = self._study(lesser_play).result or []
        ante, pace = self.table_day.day.ante, self.table_day.day.rounds_per_hour
        key = ante, pace, bool(lesser)
        if key not in self._earnings:
            self._earnings[key] = buyer_tables.earnings_table(best, lesser, ante, pace)
        return self._earnings[key]

    def _draw_tables(self, canvas: Canvas, tables: Sequence[Table], lit: int | None = None) -> None:
        if not tables:
            canvas.put(page(canvas.scale, (), 0), centre(PAGE))
        for table, box in zip(tables, spread(PAGE, len(tables)), strict=True):
            draw_table(canvas, table, box, lit=lit)

    def _draw_earnings(self, canvas: Canvas) -> None:
        draw_table(canvas, self._earnings_table() or Table("", (), ()), _ABOVE_STEPPERS, lit=0)
        for name, value, box in (
            ("Ante", self.table_day.day.ante, _ANTE_BOX),
            ("Rounds an hour", self.table_day.day.rounds_per_hour, _PACE_BOX),
        ):
            at = (box[0] - 30, centre(box)[1])
            canvas.text(name, at, Style(36, GOLD, Face.BOLD), anchor="right")
            canvas.text(format_credits(value), centre(box), Style(44, face=Face.BOLD))

    def _draw_wagers(self, canvas: Canvas) -> None:
        best, session = self.jobs[0].result, self._session
        if best and not self._wagers:
            self._wagers = [buyer_tables.wagers_table(best, session.limits, session.meters)]
        self._draw_tables(canvas, self._wagers)

    def _draw_rivals(self, canvas: Canvas) -> None:
        games = self.jobs[0].result
        tables = [replace(side_by_side(games, 2), title="With best play")] if games else []
        self._draw_tables(canvas, tables, lit=0)

    def _draw_protection(self, canvas: Canvas) -> None:
        found = self._study(table_protection).result if self._protecting else None
        self._draw_tables(canvas, protection_tables(found)[:2] if found else [])

    def _draw_today(self, canvas: Canvas) -> None:
        self._draw_tables(canvas, buyer_tables.takings_tables(self._session.today))


_NOTES = {
    "Earnings": "The average wager is in antes, and the hit rate is how often a round ends ahead. "
    "The casual players are assumptions, not observations.",
    "Table’s day": "Mean figures, with best play in both games; players’ mistakes add to the win. "
    "The settings are assumptions. Each side bet that a game has is made at the take-up. A "
    "progressive keeps its fixed stake, and its edge is for the long run.",
    "Wagers": "A liability is the most that one seat can win in one round, however it is played, "
    "at this table’s limits and meters. Bonuses count. A progressive’s edge is for the long run.",
    "Rivals": "The house edge is a share of the ante. The element of risk is a share of everything "
    "staked, which is the fairer way to compare games whose raises differ. The average wager is "
    "in antes.",
    "Protection": "A card cannot be seen if it is dealt only after the last decision, nor shared "
    "if cards stay face down. The math report gives the whole procedure.",
    "Today": "From the journal, in play money. Computers, demonstrations and staged rounds are "
    "left out. A visitor is counted when someone takes over the idle table.",
}
