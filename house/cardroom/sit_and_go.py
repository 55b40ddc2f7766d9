"""The sit-and-go: equal buy-ins, stakes that rise each orbit, and one winner."""

from collections.abc import Sequence

from house.cardroom.button import Positions, passes
from house.cardroom.hand import Hand
from house.cardroom.knockout import finishing_places, risen_by_half
from house.cardroom.rules import Rules
from house.cardroom.table import Table
from house.errors import IllegalError


class SitAndGo(Table):
    """`places` gains each seat's finishing place as it goes out, and the winner's at the end."""

    kind = "sit-and-go"

    @property
    def finished(self) -> bool:
        """Whether one player has won."""
        return len(self.places) == len(self.entrants)

    @property
    def next_stake(self) -> int:
        """The low stake once the button completes this orbit."""
        return risen_by_half(self.stake, step=2)

    def leave(self, seat: int) -> int:
        """The credits stay in play: the seat is dealt in, blinded and folded from now on."""
        self._require_seated(seat, "leave")
        if seat in self.absent or seat in self.places:
            raise IllegalError(f"cannot leave: seat {seat} is no longer playing")
        self._record("leave", seat=seat)
        self.absent.add(seat)
        return 0

    def _set_up(self) -> None:
        self.level = 1
        """The level of the stakes, from 1."""
        self.places: dict[int, int] = {}
        """The finishing place of each seat that has one."""
        self.absent: set[int] = set()
        """The seats whose players have left."""

    def _completes_orbit(self, positions: Positions) -> bool:
        return self.hand is not None and passes(
            self.hand.positions.button, positions.button, self.first_button
        )

    def _new_hand(self, stacks: dict[int, int], positions: Positions, deck: Sequence[int]) -> Hand:
        stake = self.next_stake if self._completes_orbit(positions) else self.stake
        rules = Rules(big_blind=stake, game=self.game, open_all_in=True)
        return Hand(rules, stacks, positions, deck, absent=self.absent)

    def _on_deal(self, hand: Hand) -> None:
        if self._completes_orbit(hand.positions):
            self.level += 1

    def _finish_if_over(self, hand: Hand) -> None:
        super()._finish_if_over(hand)
        if hand.finished:
            survivors = [seat for seat in hand.seats if hand.stacks[seat]]
            out = {seat: hand.starting_stacks[seat] for seat in hand.seats if not hand.stacks[seat]}
            self.places |= finishing_places(out, len(survivors))
            if len(survivors) == 1:
                self.places[survivors[0]] = 1
