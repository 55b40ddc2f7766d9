"""The dead-button rotation. Seats are whole numbers, and clockwise is upwards."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple, Self

from house.cardroom.rules import require_seats


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """The seats in turn, from the first on the left of `after`, which may be empty."""
    ordered = sorted(seats)
    cut = bisect_right(ordered, after)
    return ordered[cut:] + ordered[:cut]


def passes(start: int, end: int, seat: int) -> bool:
    """Whether a clockwise move from `start` to `end` reaches or passes `seat`."""
    return start < seat <= end if start <= end else seat > start or seat <= end


class Positions(NamedTuple):
    """Three seats. The button's may be empty; so may the small blind's, and then none is posted."""

    button: int
    """The seat of the dealer's button."""
    small_blind: int
    """The seat that owes the small blind."""
    big_blind: int
    """The seat that owes the big blind."""

    @classmethod
    def first(cls, seats: Iterable[int], button: int) -> Self:
        """For a table's first hand. If the button's seat is empty, the next player takes it."""
        order = clockwise(seats, button - 1)
        require_seats(len(order))
        return cls(order[0], order[0], order[1]) if len(order) == 2 else cls(*order[:3])

    def next(self, seats: Iterable[int]) -> Self:
        """For the following hand, in which `seats` are dealt in."""
        order = clockwise(seats, self.big_blind)
        require_seats(len(order))
        if len(order) == 2:
            return type(self)(order[1], order[1], order[0])
        button, small_blind, big_blind = self.small_blind, self.big_blind, order[0]
        if passes(small_blind, big_blind, button):  # only when a third player joins two
            button = next(seat for seat in reversed(order) if seat != small_blind)
        return type(self)(button, small_blind, big_blind)
