"""The buttons for a betting turn, and the slider that sizes a no-limit bet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect, Surface

from house.cardroom import Action, Options, SeatView
from pygame_table.cardroom import layout
from pygame_table.housegame.layout import MAJOR_BUTTONS, MINOR_BUTTONS, NOWHERE
from pygame_table.ui.buttons import Button, Look, spread, switch
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.pictures import gradient, picture, rounded, vector
from pygame_table.ui.theme import DARK_GOLD, GOLD, PANEL, Box, Point, centre

_MOVES = [
    (MAJOR_BUTTONS[0] + left, MAJOR_BUTTONS[1], width, MAJOR_BUTTONS[3])
    for left, width in ((0, 108), (116, 168), (292, 198))
]
_STEPPER = 76
_LEFT, _TOP, _WIDTH, _HEIGHT = layout.SLIDER
TRACK: Box = (_LEFT + _STEPPER + 8, _TOP, _WIDTH - 2 * _STEPPER - 16, _HEIGHT)
_TRAVEL = TRACK[2] - 64  # the knob stops short of the ends
_CURVE = 2  # the small bets, which are the common ones, get more of the track


class BetControls:
    """The controls of one turn. `total` is the bet that the raise button would make."""

    def __init__(self, seen: SeatView, options: Options, act: Callable[[Action], object]) -> None:
        assert seen.seat is not None
        self.seen, self.options, self.total = seen, options, options.min_raise
        self._own = seen.seats[seen.seat]
        self._act = act
        self._typed = ""

    @property
    def has_slider(self) -> bool:
        return self.options.max_raise > self.options.min_raise

    def buttons(self) -> list[Button]:
        options, (fold, call, more) = self.options, _MOVES

        def button(label: str, box: Box, action: Action, key: str, *, stakes: int = 0) -> Button:
            note = ("All-in · " if stakes == self._own.stack else "") + key.upper()
            return Button(label, box, partial(self._act, action), (key,), note=note, commits=True)

        stay = f"Call {options.to_call:,}" if options.to_call else "Check"
        verb = "Bet" if options.opens else "Raise to"
        raising = button(
            f"{verb} {self.total:,}" if options.can_raise else "Raise",
            more,
            Action.raise_to(self.total),
            "b" if options.opens else "r",
            stakes=self.total - self._own.bet,
        )
        folding = button("Fold", fold, Action.fold(), "f")
        return [
            replace(folding, look=Look.DANGER, enabled=options.can_fold),
            button(stay, call, Action.call(), "c", stakes=options.to_call),
            replace(raising, keys=("b", "r"), look=Look.PRIMARY, enabled=options.can_raise),
            *(self._sizing_buttons() if self.has_slider else ()),
        ]

    def slide(self, at: Point) -> None:
        """Follow a press or a drag, if it is on the track."""
        if self.has_slider and FRect(TRACK).inflate(0, 16).collidepoint(at):
            share = min(1, max(0, 0.5 + (at[0] - centre(TRACK)[0]) / _TRAVEL))
            least, most = self.options.min_raise, self.options.max_raise
            self._choose(least + (most - least) * share**_CURVE)

    def draw(self, canvas: Canvas) -> None:
        least, most = self.options.min_raise, self.options.max_raise
        share = ((self.total - least) / (most - least)) ** (1 / _CURVE)
        canvas.put(_track(canvas.scale, round(share * _TRAVEL)), centre(TRACK))

    def _sizing_buttons(self) -> list[Button]:
        options, step = self.options, self.seen.rules.big_blind
        called, pot = self._own.bet + options.to_call, self.seen.pot + options.to_call
        sizes = (
            ("Min", "n", options.min_raise),
            ("½ pot", "h", options.nearest_raise(called + pot / 2)),
            ("Pot", "p", options.nearest_raise(called + pot)),
            ("All-in", "a", options.max_raise),
        )
        lit = next((label for label, _, total in reversed(sizes) if total == self.total), "")
        lit = "Min" if self.total == options.min_raise else lit
        less, more = (
            (left, _TOP, _STEPPER, _HEIGHT) for left in (_LEFT, _LEFT + _WIDTH - _STEPPER)
        )
        return [
            *(
                switch(label, box, partial(self._choose, total), key, on=label == lit)
                for (label, key, total), box in zip(
                    sizes, spread(MINOR_BUTTONS, 4, gap=8), strict=True
                )
            ),
            Button("−", less, partial(self._choose, self.total - step), ("left", "down", "-")),
            Button("+", more, partial(self._choose, self.total + step), ("right", "up", "=")),
            *(
                Button(key, NOWHERE, partial(self._type, key), (key,), Look.UNSEEN)
                for key in (*"0123456789", "backspace")
            ),
        ]

    def _choose(self, total: float) -> None:
        self.total, self._typed = self.options.nearest_raise(total), ""

    def _type(self, key: str) -> None:
        typed = self._typed[:-1] if key == "backspace" else (self._typed + key)[:18]
        self._choose(int(typed or 0))
        self._typed = typed


@picture
def _track(scale: float, filled: int) -> Surface:
    width, height = TRACK[2:]
    left, top = (width - _TRAVEL) / 2 - 7, height / 2 - 7
    shapes = rounded(
        (left, top, _TRAVEL + 14, 14), 7, f'fill="{PANEL}" stroke="{DARK_GOLD}" stroke-width="1.5"'
    ) + rounded((left, top, filled + 14, 14), 7, f'fill="{GOLD}"')
    knob = f'<circle cx="{left + 7 + filled}" cy="{height / 2}"'
    shapes += gradient("knob", 6, height - 6, *Look.PRIMARY.value[:2])
    shapes += f'{knob} r="23" fill="url(#knob)"/>{knob} r="16" fill="none" stroke="{DARK_GOLD}"/>'
    return vector(scale, width, height, shapes)
