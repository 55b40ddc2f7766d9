"""What one seat may know about a hand."""

from collections.abc import Mapping
from typing import NamedTuple

from house.cardroom.actions import Options
from house.cardroom.button import Positions
from house.cardroom.dealing import Cards
from house.cardroom.events import Event
from house.cardroom.pots import Pot
from house.cardroom.rules import RoomStreet, Rules
from house.cards import Card, HandValue, evaluate, evaluate_v


class SeatState(NamedTuple):
    """`cards` and `point` are empty unless they are the viewer's own or have been shown."""

    stack: int
    bet: int
    folded: bool
    all_in: bool
    point_set: bool
    cards: Cards
    point: Card | None


class SeatView(NamedTuple):
    """A snapshot for `seat`, or for an onlooker if that is None. It has no link to the hand.

    `seats` runs from the button's left. `pot` is every chip at stake, this round's bets included;
    `pots` holds those swept in so far. `options` is None unless it is this seat's turn.
    """

    seat: int | None
    rules: Rules
    positions: Positions
    street: RoomStreet
    board: Cards
    hole: Cards
    point: Card | None
    seats: Mapping[int, SeatState]
    pot: int
    pots: tuple[Pot, ...]
    to_act: int | None
    options: Options | None
    events: tuple[Event, ...]

    @property
    def finished(self) -> bool:
        return self.to_act is None

    @property
    def opponents(self) -> list[int]:
        """The other seats that have not folded."""
        return [
            seat for seat, state in self.seats.items() if seat != self.seat and not state.folded
        ]

    def best_hand(self, seat: int) -> HandValue | None:
        """A seat's hand so far, with its five cards, if the viewer can tell what it is."""
        state = self.seats[seat]
        if not state.cards or not self.board:
            return None
        if state.point is not None:
            return evaluate_v(state.cards, state.point, self.board)
        return evaluate(state.cards + self.board) if len(state.cards) == 2 else None
