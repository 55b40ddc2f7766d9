"""What the director announces."""

from dataclasses import dataclass
from enum import StrEnum

from house.tournament.seating import SeatChange


class News(StrEnum):
    """What a notice is about."""

    DESK = "desk"  # a registration, a purchase or a change to one
    CLOCK = "clock"  # started, paused, resumed or set
    LEVEL = "level"
    BREAK = "break"
    COLOUR_UP = "colour_up"
    REBUYS_CLOSED = "rebuys_closed"
    DRAW = "draw"
    MOVE = "move"
    TABLE_BROKEN = "table_broken"
    FINAL_TABLE = "final_table"
    BROKE = "broke"
    OUT = "out"
    WINNER = "winner"
    WARNING = "warning"  # time to act is running out
    TIME_OUT = "time_out"


@dataclass(frozen=True)
class Notice:
    """`player` is whom it concerns, or None if it is for the whole room."""

    kind: News
    text: str
    at: int
    player: int | None = None
    move: SeatChange | None = None
