"""The keypad that stands before the operator's panel in a kiosk."""

from collections.abc import Callable
from functools import partial

from pygame_table.app import App, Scene
from pygame_table.ui.buttons import Button, Look, tiles
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, LOSS, MIDDLE, MUTED

MAX_PIN = 12
_TRIES, _WAIT_SECONDS = 5, 60
_IDLE_SECONDS = 20


class Lock:
    """After five wrong tries in a row it takes none for a minute."""

    def __init__(self, pin: str | None) -> None:
        self._pin, self._wrong, self.shut_until = pin, 0, 0.0

    def opens(self, typed: str, now: float) -> bool:
        if now < self.shut_until:
            return False
        self._wrong = 0 if typed == self._pin else self._wrong + 1
        if self._wrong and self._wrong % _TRIES == 0:
            self.shut_until = now + _WAIT_SECONDS
        return not self._wrong


class KeypadScene(Scene):
    def __init__(self, app: App, lock: Lock, enter: Callable[[], object]) -> None:
        super().__init__(app)
        self._lock, self._enter = lock, enter
        self._typed, self._refused = "", False

    @property
    def message(self) -> str:
        if (wait := self._lock.shut_until - self.app.time) > 0:
            return f"Too many tries. Wait {wait:.0f} seconds."
        return "That is not the PIN." * self._refused

    def buttons(self) -> list[Button]:
        *digits, rub, zero, enter = tiles((MIDDLE - 270, 340, 540, 520), 3, 4, gap=16)
        return [
            *(
                Button(digit, box, partial(self._type, digit), (digit,))
                for digit, box in zip("1234567890", [*digits, zero], strict=True)
            ),
            Button("Delete", rub, partial(self._type, ""), ("backspace",), Look.QUIET),
            Button("Enter", enter, self._try, ("return",), Look.PRIMARY),
            Button("Back to the table", (MIDDLE - 270, 900, 540, 88), self.app.pop, ("escape",)),
        ]

    def update(self, seconds: float) -> None:
        if self.app.idle_seconds > _IDLE_SECONDS:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        canvas.text("Operator’s PIN", (MIDDLE, 120), Style(56, GOLD, Face.SERIF))
        canvas.text("• " * len(self._typed) or "– – – –", (MIDDLE, 220), Style(64, MUTED))
        canvas.text(self.message, (MIDDLE, 295), Style(30, LOSS))

    def _type(self, digit: str) -> None:
        self._typed = (self._typed + digit)[:MAX_PIN] if digit else self._typed[:-1]
        self._refused = False

    def _try(self) -> None:
        typed, self._typed, self._refused = self._typed, "", True
        if self._lock.opens(typed, self.app.time):
            self.app.pop()
            self._enter()
