"""A keypad that fills the screen, for a PIN or an amount."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from house.errors import InputError
from house.floor.money import parse_credits
from pygame_table.app import App, Scene
from pygame_table.ui.buttons import Button, Look, tiles
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import CREAM, GOLD, LOSS, MIDDLE

MAX_KEYS = 12
_IDLE_SECONDS = 20


class KeypadScene(Scene):
    """A subclass says how the keys pressed so far are shown, and what Enter does with them."""

    has_decimal_point = False

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app)
        self._title, self._typed, self._problem = title, "", ""

    @property
    def message(self) -> str:
        return self._problem

    def shown(self, typed: str) -> str:
        raise NotImplementedError

    def accept(self, typed: str) -> None:
        """Act on what was typed and leave, or raise InputError."""
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        *digits, point, zero, delete = tiles((MIDDLE - 270, 340, 540, 480), 3, 4, gap=16)
        keys = dict(zip("1234567890", [*digits, zero], strict=True))
        if self.has_decimal_point:
            keys["."] = point
        return [
            *(Button(key, box, partial(self._type, key), (key,)) for key, box in keys.items()),
            Button("Delete", delete, self._delete, ("backspace",), Look.QUIET),
            Button("Enter", (MIDDLE - 270, 836, 540, 100), self._enter, ("return",), Look.PRIMARY),
            Button("Back", (MIDDLE - 270, 952, 540, 88), self.app.pop, ("escape",)),
        ]

    def update(self, seconds: float) -> None:
        if self.app.idle_seconds > _IDLE_SECONDS:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self._title, (MIDDLE, 120), Style(56, GOLD, Face.SERIF), width=1800)
        canvas.text(self.shown(self._typed), (MIDDLE, 220), Style(64, CREAM))
        canvas.text(self.message, (MIDDLE, 295), Style(30, LOSS), width=1800)

    def _type(self, key: str) -> None:
        self._typed, self._problem = (self._typed + key)[:MAX_KEYS], ""

    def _delete(self) -> None:
        self._typed, self._problem = self._typed[:-1], ""

    def _enter(self) -> None:
        typed, self._typed = self._typed, ""
        try:
            self.accept(typed)
        except InputError as error:
            self._problem = str(error)


class AmountScene(KeypadScene):
    has_decimal_point = True

    def __init__(
        self, app: App, title: str, currency: str, use: Callable[[Fraction], object]
    ) -> None:
        super().__init__(app, title)
        self._currency, self._use = currency, use

    def shown(self, typed: str) -> str:
        whole, point, cents = typed.partition(".")
        return f"{self._currency}{int(whole or 0):,}{point}{cents}"

    def accept(self, typed: str) -> None:
        self._use(parse_credits(typed.rstrip(".") or "0"))
        self.app.pop()

    def _type(self, key: str) -> None:
        """An amount has one decimal point, and two digits after it at most."""
        _, point, cents = self._typed.partition(".")
        if not point or (key != "." and len(cents) < 2):
            super()._type(key)
