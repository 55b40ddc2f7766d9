"""What the card room's screens share, and its pages to read: help and standings."""

from house.cardroom import Variant
from pygame_table.app import App, Scene
from pygame_table.ui.buttons import Button, Look
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, MIDDLE
from pygame_table.ui.widgets import page

KIOSK_PATIENCE = 120.0  # seconds

Entries = tuple[tuple[str, str], ...]

_CARDS = {
    Variant.DOUBLE_HOLDEM: (
        "You get three cards. On the flop you make one of them the point of a V. It plays with"
        " either outer card and the board, so you hold two hands and the better one counts."
        " The outer cards never play together."
    ),
    Variant.TEXAS_HOLDEM: "You get two cards, and make your best five from them and the board.",
}


class RoomScene(Scene):
    """A card-room screen. At a kiosk, they all close once nobody has touched them for a while."""

    def update(self, seconds: float) -> None:
        if self.app.kiosk and self.app.idle_seconds > KIOSK_PATIENCE:
            self.app.pop()
        else:
            self.advance(seconds)

    def advance(self, seconds: float) -> None:
        """Let time pass."""


class PageScene(RoomScene):
    """A page to read. The game beneath it, and its time limit, wait until it is closed."""

    def __init__(self, app: App, title: str, entries: Entries) -> None:
        super().__init__(app)
        self.title, self.entries = title, entries

    def buttons(self) -> list[Button]:
        keys = ("escape", "f1", "/", "l", "space", "return")
        return [Button("Back to the table", (710, 950, 500, 88), self.app.pop, keys, Look.PRIMARY)]

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.title, (MIDDLE, 76), Style(52, GOLD, Face.SERIF), width=1800)
        canvas.put(page(canvas.scale, self.entries, 1720), (MIDDLE, 530))


def help_entries(game: Variant, rules: Entries, keys: Entries = ()) -> Entries:
    point = (("1, 2, 3", "Try the left, middle or right card as the point"),)
    return (
        ("The cards", _CARDS[game]),
        *rules,
        ("F, C, R", "Fold, check or call, and bet or raise"),
        *(point if game is Variant.DOUBLE_HOLDEM else ()),
        ("Space", "The large button: deal, confirm, or skip a hand that you have folded"),
        *keys,
        ("U, S, L", "Auto-deal, speed, and standings"),
    )
