"""All that an event leaves to chance, and the record of how it fell.

A save holds each draw's outcome, so how a draw is made may change: override it in `Draws`.
"""

import random
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from house.cards import DECK
from house.errors import MalformedError
from house.shuffle import shuffled_deck
from house.tournament.chip_race import race
from house.tournament.rules import Rehearsal

Drawn = list[Any]  # a draw's name and its outcome, as JSON gives them back

_Asked = ParamSpec("_Asked")
_Outcome = TypeVar("_Outcome")
_Drawer = TypeVar("_Drawer", bound="SeedDraws")
_LATEST_ARRIVAL, _LATEST_QUIT = 45 * 60, 3 * 3600


def recorded(
    draw: Callable[Concatenate[_Drawer, _Asked], _Outcome],
) -> Callable[Concatenate[_Drawer, _Asked], _Outcome]:
    @wraps(draw)
    def follow(self: _Drawer, /, *args: _Asked.args, **kwargs: _Asked.kwargs) -> _Outcome:
        outcome = draw(self, *args, **kwargs)  # even in a replay, or later draws would repeat these
        if self.script:
            name, outcome = self.script.popleft()
            if name != draw.__name__:
                raise MalformedError(f"a draw of {name} stands where one of {draw.__name__} is due")
        if self.made is not None:
            self.made.append([draw.__name__, outcome])
        return outcome

    return cast("Callable[Concatenate[_Drawer, _Asked], _Outcome]", follow)


class SeedDraws:
    """How format 1 drew. Its saves hold only a seed, so neither this nor `race` may change.

    While `script` lasts, it gives the outcomes. If `made` is a list, each is added to it.
    """

    def __init__(self, rng: random.Random) -> None:
        self._seats = self._cards = self._crowd = rng
        self.script: deque[Drawn] = deque()
        self.made: list[Drawn] | None = None

    @classmethod
    def seeded(cls, seed: int) -> Self:
        """With a stream each for seats, cards and crowd, so that none disturbs another."""
        draws = cls(random.Random(f"seats {seed}"))
        draws._cards, draws._crowd = random.Random(f"cards {seed}"), random.Random(f"crowd {seed}")
        return draws

    @recorded
    def seats(self, players: Sequence[int], tables: int) -> list[list[int]]:
        """Each player, with a table and a seat."""
        order = list(players)
        self._seats.shuffle(order)
        return [[player, n % tables + 1, n // tables + 1] for n, player in enumerate(order)]

    @recorded
    def button_cards(self, players: int) -> list[int]:
        return self._seats.sample(range(len(DECK)), players)

    @recorded
    def free_seat(self, free: Mapping[int, Sequence[int]]) -> list[int]:
        """One of these tables, and one of its seats."""
        table = self._seats.choice(list(free))
        return [table, self._seats.choice(free[table])]

    @recorded
    def order(self, players: Sequence[int]) -> list[int]:
        order = list(players)
        self._seats.shuffle(order)
        return order

    @recorded
    def mover(self, tables: Sequence[Sequence[int]]) -> int:
        return self._seats.choice(self._seats.choice(tables))

    @recorded
    def deck(self) -> list[int]:
        deck = list(range(len(DECK)))
        self._cards.shuffle(deck)
        return deck

    @recorded
    def race(self, stacks: Mapping[int, int], old: int, new: int) -> list[list[int]]:
        """Each player, with a stack in the new chips."""
        return [list(pair) for pair in race(stacks, old=old, new=new, rng=self._cards).items()]

    @recorded
    def guest(self, habits: Rehearsal) -> dict[str, Any]:
        """The habits of one `Guest`."""

        def chance(percent: Decimal) -> bool:
            return 100 * rng.random() < percent

        rng = self._crowd
        arrives = rng.randint(1, _LATEST_ARRIVAL) if chance(habits.late_percent) else 0
        budget = habits.rebuy_budget
        return {
            "arrives": None if chance(habits.absent_percent) else arrives,
            "prepaid": chance(habits.prepaid_percent),
            "buys_at_sign_in": chance(habits.sign_in_percent),
            "quits": rng.randint(arrives + 1, _LATEST_QUIT)
            if chance(habits.quit_percent)
            else None,
            "rebuys_left": rng.randint(1, budget) if chance(habits.rebuy_percent) else 0,
            "tops_up_under": rng.uniform(0.1, 0.6),
        }


class Draws(SeedDraws):
    """How a new event draws."""

    @recorded
    def deck(self) -> list[int]:
        return list(shuffled_deck(self._cards))
