"""What a computer player infers about its opponents' cards from their actions."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from house.cardroom.actions import Move
from house.cardroom.events import Acted, Posted
from house.cardroom.rules import Betting, Street
from house.cardroom.view import SeatView

_AGGRESSIVE = (Move.BET, Move.RAISE)
_PRIOR_WEIGHT = 6  # an unknown player's habits count as this many observed turns
_MEMORY = 0.99  # older turns fade, since a seat can change hands
_NARROWEST = 0.09  # even the strongest line is sometimes a bluff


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


def _turns(view: SeatView) -> Iterator[tuple[Acted, Spot, float]]:
    """Each action so far, with its spot and the chips that it put in as a share of the pot."""
    pot, raised_on = 0, None
    for event in view.events:
        if type(event) is Acted:
            spot = Spot(event.street is Street.PREFLOP, raised_on is event.street)
            yield event, spot, event.amount / max(pot, 1)
            pot += event.amount
            if event.move in _AGGRESSIVE:
                raised_on = event.street
        elif type(event) is Posted:
            pot += event.amount


class Reads:
    """Each seat's habits, which start as an ordinary player's and move with what is seen."""

    def __init__(self) -> None:
        self._tallies: defaultdict[tuple[int, Spot], _Tally] = defaultdict(_Tally)

    def learn(self, view: SeatView) -> None:
        for event, spot, _ in _turns(view):
            tally = self._tallies[event.seat, spot]
            tally.turns = _MEMORY * tally.turns + 1
            tally.raises = _MEMORY * tally.raises + (event.move in _AGGRESSIVE)
            tally.folds = _MEMORY * tally.folds + (event.move is Move.FOLD)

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

    def ranges(self, view: SeatView) -> dict[int, float]:
        """For each opponent who has acted, the top share of all hands that its play suggests.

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
                evidence = -0.7 * math.log(1 - folds) if event.move is Move.CALL else 0
            if event.street is not view.street:
                evidence *= 0.15 if spot.preflop else 0.5
            if sized:
                evidence *= min(1.4, 0.7 + 0.3 * size) if size else 1
            narrowing[event.seat] = narrowing.get(event.seat, 0) + evidence
        return {seat: max(_NARROWEST, math.exp(-total)) for seat, total in narrowing.items()}
