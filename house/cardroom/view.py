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
    """The chips in front of the seat."""
    bet: int
    """What it has bet in this round."""
    folded: bool
    """Whether it has given up the hand."""
    all_in: bool
    """Whether it is in the hand with no chips left."""
    point_set: bool
    """Whether it has set its point."""
    cards: Cards
    """Its hole cards, if the viewer may know them."""
    point: Card | None
    """Its point, if the viewer may know it."""


class SeatView(NamedTuple):
    """A snapshot for `seat`, or for an onlooker if that is None. It has no link to the hand."""

    seat: int | None
    """The viewer's seat, or None for an onlooker."""
    rules: Rules
    """The settings that the hand is played under."""
    positions: Positions
    """Where the button and the blinds are."""
    street: RoomStreet
    """The betting round that has been reached."""
    board: Cards
    """The board cards that are face up."""
    hole: Cards
    """The viewer's hole cards."""
    point: Card | None
    """The viewer's point, once it is set."""
    seats: Mapping[int, SeatState]
    """The state of each seat, from the button's left."""
    pot: int
    """Every chip at stake, this round's bets included."""
    pots: tuple[Pot, ...]
    """The main pot and side pots, without this round's bets."""
    to_act: int | None
    """The seat whose turn it is; None once the hand is over."""
    options: Options | None
    """What the viewer may do; None unless it is the viewer's turn."""
    events: tuple[Event, ...]
    """All that has happened in public so far, in order."""

    @property
    def finished(self) -> bool:
        """Whether the hand is over."""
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
