"""What happens in a hand. Every event is public: it holds no card that the table cannot see.

Events are shared between views, so treat them as read-only. (Frozen ones take four times as long
to make.)
"""

from dataclasses import dataclass
from enum import StrEnum

from house.cardroom.actions import ActionKind
from house.cardroom.rules import RoomStreet
from house.cards import Card


class Forced(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"


@dataclass(slots=True)
class Posted:
    seat: int
    forced: Forced
    amount: int
    all_in: bool


@dataclass(slots=True)
class HoleCardsDealt:
    """Face down, one card at a time, to `seats` in this order."""

    seats: tuple[int, ...]


@dataclass(slots=True)
class PlayerActed:
    """`amount` left the stack, and `total` is now the seat's bet in this round."""

    seat: int
    street: RoomStreet
    move: ActionKind
    amount: int
    total: int
    all_in: bool


@dataclass(slots=True)
class PointSet:
    seat: int


@dataclass(slots=True)
class Returned:
    """Uncalled chips go back."""

    seat: int
    amount: int


@dataclass(slots=True)
class Collected:
    """A round's bets are swept in, and the middle now holds `pot`."""

    pot: int


@dataclass(slots=True)
class StreetDealt:
    street: RoomStreet
    cards: tuple[Card, ...]


@dataclass(slots=True)
class Shown:
    seat: int
    cards: tuple[Card, ...]
    point: Card | None


@dataclass(slots=True)
class Mucked:
    seat: int


@dataclass(slots=True)
class Awarded:
    """One winner's share of one pot. Pot 0 is the main pot, and is awarded last."""

    seat: int
    amount: int
    pot: int


Event = (
    Posted
    | HoleCardsDealt
    | PlayerActed
    | PointSet
    | Returned
    | Collected
    | StreetDealt
    | Shown
    | Mucked
    | Awarded
)
