"""The ring game: constant stakes, and players top up or leave between hands."""

from collections.abc import Mapping, Sequence
from typing import Any

from house.cardroom.button import Positions
from house.cardroom.hand import Hand
from house.cardroom.rules import Rules, require_whole
from house.cardroom.table import Table
from house.errors import IllegalError


class RingGame(Table):
    """A broke computer player buys in again at the next deal; a broke person sits out."""

    kind = "ring-game"

    def top_up_room(self, seat: int) -> int:
        """The most that the seat may add now: enough to bring it back to the buy-in."""
        if not self.between_hands or seat not in self._stacks:
            return 0
        return max(0, self.buy_in - self._stacks[seat])

    def top_up(self, seat: int, amount: int | None = None) -> int:
        """Add credits, by default all that there is room for, and return how many."""
        self._require_seated(seat, "top up")
        room = self.top_up_room(seat)
        if not room:
            raise IllegalError(
                f"cannot top up: seat {seat} has the buy-in of {self.buy_in} or more"
            )
        amount = room if amount is None else amount
        require_whole(amount, "the top-up", least=1)
        if amount > room:
            raise IllegalError(f"cannot top up by {amount}: seat {seat} may add at most {room}")
        self._record("top-up", seat=seat, amount=amount)
        self._add(seat, amount)
        return amount

    def leave(self, seat: int) -> int:
        """Leave between hands, and return the credits that the player takes away."""
        self._require_seated(seat, "leave")
        self._record("leave", seat=seat)
        self.taken_away[seat] = self._stacks.pop(seat)
        return self.taken_away[seat]

    def net(self, seat: int) -> int:
        """Credits won or lost in finished hands, also for a player who has left."""
        return self._stacks.get(seat, 0) + self.taken_away.get(seat, 0) - self.bought[seat]

    def replay(self, record: Mapping[str, Any]) -> None:
        """Make one recorded change again."""
        match record:
            case {"type": "top-up", "seat": int(seat), "amount": int(amount)}:
                self.top_up(seat, amount)
            case _:
                super().replay(record)

    def _set_up(self) -> None:
        self.bought = self._stacks.copy()
        """The credits that each seat has brought to the table."""
        self.taken_away: dict[int, int] = {}
        """The credits that each player who left took along."""

    def _add(self, seat: int, amount: int) -> None:
        self._stacks[seat] += amount
        self.bought[seat] += amount

    def _stacks_for_deal(self) -> dict[int, int]:
        return {
            seat: stack or self.buy_in
            for seat, stack in self._stacks.items()
            if stack or self.entrants[seat].computer
        }

    def _new_hand(self, stacks: dict[int, int], positions: Positions, deck: Sequence[int]) -> Hand:
        return Hand(Rules(big_blind=self.stake, game=self.game), stacks, positions, deck)

    def _on_deal(self, hand: Hand) -> None:
        for seat, stack in hand.starting_stacks.items():
            self._add(seat, stack - self._stacks[seat])
