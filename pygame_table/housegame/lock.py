"""The PIN that guards the operator's panel."""

from collections.abc import Callable

from house.errors import IllegalError
from pygame_table.app import App
from pygame_table.housegame.keypad import KeypadScene

_TRIES, _WAIT_SECONDS = 5, 60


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


class PinScene(KeypadScene):
    def __init__(self, app: App, lock: Lock, enter: Callable[[], object]) -> None:
        super().__init__(app, "Operator’s PIN")
        self._lock, self._open_panel = lock, enter

    @property
    def message(self) -> str:
        if (wait := self._lock.shut_until - self.app.time) > 0:
            return f"Too many tries. Wait {wait:.0f} seconds."
        return super().message

    def shown(self, typed: str) -> str:
        return "• " * len(typed) if typed else "– – – –"

    def accept(self, typed: str) -> None:
        if not self._lock.opens(typed, self.app.time):
            raise IllegalError("That is not the PIN.")
        self.app.pop()
        self._open_panel()
