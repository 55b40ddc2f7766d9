"""What the director announces."""

from dataclasses import dataclass
from enum import StrEnum

from house.tournament.seating import Seat, SeatChange


class News(StrEnum):
    """What a notice is about."""

    DESK = "desk"
    """A registration, a purchase or a change to one."""
    CLOCK = "clock"
    """The clock is started, paused, resumed or set."""
    LEVEL = "level"
    """A level begins."""
    BREAK = "break"
    """A break begins."""
    COLOUR_UP = "colour_up"
    """The smallest chips have been raced off."""
    REBUYS_CLOSED = "rebuys_closed"
    """No more re-buys are sold."""
    DRAW = "draw"
    """Seats are drawn, for everyone or for one late player."""
    MOVE = "move"
    """A player changes seats."""
    TABLE_BROKEN = "table_broken"
    """A table closes."""
    FINAL_TABLE = "final_table"
    """The last two tables become one."""
    BROKE = "broke"
    """A player has no chips, and may re-buy."""
    OUT = "out"
    """A player is out."""
    WINNER = "winner"
    """A player has won."""
    WARNING = "warning"
    """The time to act is running out."""
    TIME_OUT = "time_out"
    """The time to act has run out."""


@dataclass(frozen=True)
class Notice:
    """One announcement."""

    kind: News
    """What it is about."""
    text: str
    """The announcement, as a sentence without its full stop."""
    at: int
    """When it was made, in seconds since play started."""
    player: int | None = None
    """The number of the player whom it concerns, or None if it is for the whole room."""
    move: SeatChange | None = None
    """The change of seat that it announces, if any."""
    seat: Seat | None = None
    """The seat that it gives to a player who had none, such as a late entry."""
