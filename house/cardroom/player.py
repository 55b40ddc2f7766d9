"""The interface that every computer player implements, and three yardsticks to measure one by."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping

from house.cardroom.actions import Action, Options
from house.cardroom.dealing import Cards
from house.cardroom.hand import Hand
from house.cardroom.view import SeatView
from house.cards import Card
from house.equities import equity_against_unknown
from house.shuffle import generator

_POINT_SAMPLES = 300


def best_point(hole: Cards, flop: Cards, opponents: int, rng: random.Random) -> Card:
    """The point that wins most against random hands, by sampling."""
    shares = equity_against_unknown(
        hole, flop, opponents, samples=_POINT_SAMPLES, seed=rng.getrandbits(64)
    )
    return max(zip(shares, hole, strict=True))[1]


class Player(ABC):
    """Write `bet`; the rest is optional. Draw from `self.rng`, so that a seeded match repeats."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self.rng = rng or generator()
        """The player's own source of randomness."""

    def act(self, view: SeatView) -> Action:
        """The action for a view in which it is this player's turn."""
        if view.options is None:
            raise ValueError(f"it is not the turn of seat {view.seat}")
        if view.options.points:
            return Action.point(self.choose_point(view))
        return self.bet(view, view.options)

    @abstractmethod
    def bet(self, view: SeatView, options: Options) -> Action:
        """The action for a betting turn, which must be one that `options` allows."""

    def choose_point(self, view: SeatView) -> Card:
        """A card of `view.hole`; by default, the one with the most equity."""
        return best_point(view.hole, view.board, len(view.opponents), self.rng)

    def observe(self, view: SeatView) -> None:  # noqa: B027
        """Called with the last view of each hand, for a player that learns."""


class AlwaysCall(Player):
    def bet(self, view: SeatView, options: Options) -> Action:
        return Action.call()


class AlwaysRaise(Player):
    """Raises by the least that it may, and calls when it may not."""

    def bet(self, view: SeatView, options: Options) -> Action:
        return Action.raise_to(options.min_raise) if options.can_raise else Action.call()


class RandomPlayer(Player):
    """Takes any offered move with equal chance, and any legal size."""

    def bet(self, view: SeatView, options: Options) -> Action:
        offered = [Action.call()]
        if options.can_fold:
            offered.append(Action.fold())
        if options.can_raise:
            size = self.rng.randint(options.min_raise, options.max_raise)
            offered.append(Action.raise_to(options.nearest_raise(size)))
        return self.rng.choice(offered)

    def choose_point(self, view: SeatView) -> Card:
        return self.rng.choice(view.hole)


def play_hand(hand: Hand, players: Mapping[int, Player]) -> None:
    """Play to the end, giving each seat's player only its own view."""
    while (seat := hand.to_act) is not None:
        hand.act(players[seat].act(hand.view(seat)))
    for seat in hand.seats:
        if seat in players:
            players[seat].observe(hand.view(seat))
