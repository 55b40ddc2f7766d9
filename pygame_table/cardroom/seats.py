"""One seat as it is seen: its plate, its cards, and its bet or last action."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from house.cards import Card
from pygame_table.cardroom.layout import Place
from pygame_table.cardroom.printing import RoomPrinting
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite
from pygame_table.ui.chips import ChipStack
from pygame_table.ui.theme import WHITE, Point
from pygame_table.ui.widgets import draw_seat, tag

_BET_SIZE = 0.48
_CHIP_ROOM = 46


class Occupant(NamedTuple):
    name: str
    stack: int = 0
    note: str = ""  # in place of the stack, for one who is not dealt in


class Company(NamedTuple):
    """Who sits where, and at which table, as a hand begins."""

    printing: RoomPrinting
    own: int
    players: Mapping[int, Occupant]


@dataclass(eq=False)
class SeatSprite:
    place: Place
    name: str = ""
    stack: int = 0
    note: str = ""
    cards: list[CardSprite] = field(default_factory=list)  # from left to right
    point: Card | None = None  # only the person's own
    bet: int = 0
    label: str = ""
    colour: str = WHITE
    folded: bool = False
    all_in: bool = False
    shown: bool = False

    @property
    def chips_at(self) -> Point:
        return self.place.spot[0] - 60, self.place.spot[1]

    def pay(self, amount: int, *, all_in: bool) -> None:
        self.stack, self.all_in = self.stack - amount, all_in

    def set_stack(self, stack: int) -> None:
        """Between hands."""
        self.stack, self.all_in = stack, False
        self.note = "" if stack else self.note or "No chips"

    def say(self, label: str, colour: str = WHITE) -> None:
        self.label, self.colour = label, colour

    def draw_plate(self, canvas: Canvas, *, lit: bool) -> None:
        chips = self.note or ("All-in" if self.all_in else f"{self.stack:,}")
        out = self.folded or bool(self.note)
        if out:  # a backing, or the rail would show through
            draw_seat(canvas, self.place.plate, "", "")
        draw_seat(canvas, self.place.plate, self.name, chips, acting=lit, out=out)

    def draw_spot(self, canvas: Canvas) -> None:
        if text := f"{self.label} {self.bet:,}".strip() if self.bet else self.label:
            x, y = self.place.spot
            label = tag(canvas.scale, text, size=21, colour=self.colour)
            if self.bet:
                left = x - label.width / canvas.scale / 2
                ChipStack(self.bet, left, y + 9, size=_BET_SIZE, labelled=False).draw(canvas)
                x += _CHIP_ROOM / 2
            canvas.put(label, (x, y))
