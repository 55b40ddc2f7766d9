"""What a computer player infers about its opponents' cards from their actions."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from house.cardroom.actions import ActionKind
from house.cardroom.events import PlayerActed, Posted
from house.cardroom.rules import Betting, RoomStreet
from house.cardroom.view import SeatView
from house.equities import equity_against_unknown

_AGGRESSIVE = (ActionKind.BET, ActionKind.RAISE)
_PRIOR_WEIGHT = 6  # an unknown player's habits count as this many observed turns
_MEMORY = 0.99  # older turns fade, since a seat can change hands
_MOST_HONEST = 0.92
_WORTH_CHECKING = 0.3  # a smaller claim is lost in the luck of the cards


class Spot(NamedTuple):
    """The kinds of turn that habits are counted for."""

    preflop: bool
    facing_bet: bool  # the big blind alone is not one


# How often an unknown player raises, and how often folds.
_PRIORS = {
    Spot(preflop=True, facing_bet=False): (0.25, 0.50),
    Spot(preflop=True, facing_bet=True): (0.10, 0.45),
    Spot(preflop=False, facing_bet=False): (0.38, 0.00),
    Spot(preflop=False, facing_bet=True): (0.14, 0.38),
}


@dataclass(slots=True)
class _Tally:
    turns: float = 0
    raises: float = 0
    folds: float = 0


def _turns(view: SeatView) -> Iterator[tuple[PlayerActed, Spot, float]]:
    """Each action so far, with its spot and the chips that it put in as a share of the pot."""
    pot, raised_on = 0, None
    for event in view.events:
        if type(event) is PlayerActed:
            spot = Spot(event.street is RoomStreet.PREFLOP, raised_on is event.street)
            yield event, spot, event.amount / max(pot, 1)
            pot += event.amount
            if event.move in _AGGRESSIVE:
                raised_on = event.street
        elif type(event) is Posted:
            pot += event.amount


class Reads:
    """Each seat's habits and honesty, which start as an ordinary player's and move with play.

    Honesty is how much of the strength that a seat's actions claim it really has: at 0 they say
    nothing, and at 1 it never bluffs.
    """

    def __init__(self, trust: float) -> None:
        self._trust = trust
        self._tallies: defaultdict[tuple[int, Spot], _Tally] = defaultdict(_Tally)
        self._claims: dict[int, tuple[float, float]] = {}  # strength claimed, and strength shown

    def learn(self, view: SeatView, rng: random.Random) -> None:
        """From a finished hand: check the claims of the hands that were opened, and count turns."""
        for seat, claim in self._claimed(view).items():
            state = view.seats[seat]
            if state.cards and claim > _WORTH_CHECKING:
                shares = equity_against_unknown(
                    state.cards, view.board, 1, samples=100, seed=rng.getrandbits(64)
                )
                share = shares[0 if state.point is None else state.cards.index(state.point)]
                claimed, shown = self._claims.get(seat, (0, 0))
                self._claims[seat] = _MEMORY * claimed + claim, _MEMORY * shown + 2 * share - 1
        for event, spot, _ in _turns(view):
            tally = self._tallies[event.seat, spot]
            tally.turns = _MEMORY * tally.turns + 1
            tally.raises = _MEMORY * tally.raises + (event.move in _AGGRESSIVE)
            tally.folds = _MEMORY * tally.folds + (event.move is ActionKind.FOLD)

    def honesty(self, seat: int) -> float:
        claimed, shown = self._claims.get(seat, (0, 0))
        estimate = (shown + _PRIOR_WEIGHT * self._trust) / (claimed + _PRIOR_WEIGHT)
        return min(_MOST_HONEST, max(0, estimate))

    def habits(self, seat: int, spot: Spot) -> tuple[float, float]:
        """How often the seat raises in this spot, and how often it folds."""
        raises, folds = _PRIORS[spot]
        tally = self._tallies.get((seat, spot))
        if tally is None:
            return raises, folds
        turns = tally.turns + _PRIOR_WEIGHT
        return (
            (tally.raises + _PRIOR_WEIGHT * raises) / turns,
            (tally.folds + _PRIOR_WEIGHT * folds) / turns,
        )

    def strengths(self, view: SeatView) -> dict[int, int]:
        """For each opponent who has acted, the k that makes it the best of k random holdings."""
        return {
            seat: round(2 / (1 - claim * self.honesty(seat)) - 1)
            for seat, claim in self._claimed(view).items()
        }

    def _claimed(self, view: SeatView) -> dict[int, float]:
        """The share of all hands, from the worst up, that each opponent's actions rule out.

        A player who raises one time in five holds the top fifth. Actions multiply; a call says
        less than a raise, an earlier street less than this one, and a small bet less than a large.
        """
        narrowing: dict[int, float] = {}
        sized = view.rules.betting is Betting.NO_LIMIT
        for event, spot, size in _turns(view):
            if event.seat == view.seat or view.seats[event.seat].folded:
                continue
            raises, folds = self.habits(event.seat, spot)
            if event.move in _AGGRESSIVE:
                evidence = -math.log(raises)
            else:
                evidence = -0.7 * math.log(1 - folds) if event.move is ActionKind.CALL else 0
            if event.street is not view.street:
                evidence *= 0.15 if spot.preflop else 0.5
            if sized:
                evidence *= min(1.4, 0.7 + 0.3 * size) if size else 1
            narrowing[event.seat] = narrowing.get(event.seat, 0) + evidence
        return {seat: 1 - math.exp(-total) for seat, total in narrowing.items()}
