"""The buyer's page for a whole table's day: the presenter's settings, and the win that follows."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from house.analysis import Analysis
from house.analysis.rivals import RIVAL_PRESETS
from house.floor.day import Day, days_win
from house.floor.exact import table_analysis
from house.floor.money import format_credits
from house.game import Game, load_preset, preset_names
from house.game.round import MAX_SEATS
from house.jobs import Job
from pygame_table.housegame.buyer_tables import day_table
from pygame_table.housegame.workings import Workings
from pygame_table.ui.buttons import Button, spread, stepper
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.tables import draw_table
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, Box, centre
from pygame_table.ui.widgets import PAGE

STAKES = [Fraction(ante) for ante in (1, 2, 3, 5, 10, 15, 20, 25, 50, 100, 200, 500, 1000)]
PACES = [Fraction(rounds) for rounds in range(20, 125, 5)]

_UPPER = spread((40, 714, 1840, 64), 5, gap=40)
_LOWER = spread((40, 826, 1840, 64), 5, gap=40)
_SETTINGS: dict[str, tuple[str, list[Fraction], Box]] = {  # by their names in `Day`
    "seats": ("Seats filled", [Fraction(n + 1) for n in range(MAX_SEATS)], _UPPER[0]),
    "hours": ("Hours open", [Fraction(n + 1) for n in range(24)], _UPPER[1]),
    "ante": ("Ante", STAKES, _UPPER[2]),
    "side_stake": ("Side bet", STAKES, _UPPER[3]),
    "take_up": ("Side-bet take-up", [Fraction(n, 10) for n in range(11)], _UPPER[4]),
    "rounds_per_hour": ("Rounds an hour", PACES, _LOWER[0]),
}
_RIVAL_BOX: Box = (510, 826, 900, 64)
_TABLE_BOX: Box = (*PAGE[:3], 540)


class DayPage:
    """The rival is any other preset. It has a pace of its own, and the rest is the same."""

    def __init__(self, game: Game, ante: Fraction, workings: Workings) -> None:
        self.day = Day(ante=ante)
        self.rivals_pace = self.day.rounds_per_hour
        presets = map(load_preset, dict.fromkeys([*RIVAL_PRESETS, *preset_names()]))
        self._rivals = [rival for rival in presets if rival != game]
        self._game, self._workings, self._place = game, workings, 0

    @property
    def rival(self) -> Game:
        return self._rivals[self._place]

    @property
    def jobs(self) -> list[Job[Analysis]]:
        """The rival waits for the game itself."""
        ours = self._workings.of(self._game, table_analysis)
        return [ours, self._workings.of(self.rival, table_analysis)] if ours.result else [ours]

    def set(self, name: str, value: Fraction) -> None:
        self.day = replace(self.day, **{name: value})

    def controls(self) -> list[Button]:
        buttons = []
        for name, (_, ladder, box) in _SETTINGS.items():
            buttons += stepper(box, getattr(self.day, name), ladder, partial(self.set, name))
        places = [Fraction(place) for place in range(-1, len(self._rivals) + 1)]
        buttons += stepper(_RIVAL_BOX, Fraction(self._place), places, self._turn_to, "<>")
        pace = partial(setattr, self, "rivals_pace")
        return buttons + stepper(_LOWER[4], self.rivals_pace, PACES, pace)

    def draw(self, canvas: Canvas) -> None:
        days = self.day, replace(self.day, rounds_per_hour=self.rivals_pace)
        solved = [job.result for job in self.jobs if job.result]
        wins = [(one.game.name, days_win(one, day)) for one, day in zip(solved, days, strict=False)]
        draw_table(canvas, day_table(wins), _TABLE_BOX, lit=4)
        for name, (caption, _, box) in _SETTINGS.items():
            value = getattr(self.day, name)
            shown = f"{float(value):.0%}" if name == "take_up" else format_credits(value)
            _draw_setting(canvas, caption, shown, box)
        _draw_setting(canvas, "In place of", self.rival.name, _RIVAL_BOX)
        _draw_setting(canvas, "Its rounds an hour", format_credits(self.rivals_pace), _LOWER[4])

    def _turn_to(self, place: Fraction) -> None:
        """A rival that is only passed over is not counted to the end."""
        if len(jobs := self.jobs) > 1 and not jobs[1].done:
            self._workings.forget(self.rival, table_analysis)
        self._place = int(place) % len(self._rivals)


def _draw_setting(canvas: Canvas, caption: str, value: str, box: Box) -> None:
    x, y = centre(box)
    canvas.text(caption, (x, box[1] - 22), Style(27, GOLD, Face.BOLD))
    canvas.text(value, (x, y), Style(40, face=Face.BOLD), width=box[2] - 170)
