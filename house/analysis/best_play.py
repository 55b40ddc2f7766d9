"""Best play in a form that people can read: starting hands, and holdings on the flop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from house.analysis.solver.interface import Situation
from house.analysis.solver.plan import Plan
from house.cards import DECK, RANKS, Card
from house.game.betting import Choice, Move, folded, point_order
from house.game.deal import Street


class Suited(StrEnum):
    """Which hole cards share a suit, counting from the highest."""

    NONE = "unsuited"
    TOP = "top two suited"
    ENDS = "high and low suited"
    BOTTOM = "bottom two suited"
    ALL = "suited"

    @staticmethod
    def of(cards: Sequence[Card]) -> "Suited":
        suits = [card.suit for card in cards]
        if len(set(suits)) in (1, len(suits)):
            return Suited.ALL if len(set(suits)) == 1 else Suited.NONE
        odd = next(place for place, suit in enumerate(suits) if suits.count(suit) == 1)
        return (Suited.BOTTOM, Suited.ENDS, Suited.TOP)[odd]


@dataclass(frozen=True)
class StartingHand:
    """One holding, highest card first, that stands for `holdings` which differ only in suits."""

    cards: tuple[Card, ...]
    holdings: int
    _nets: tuple[tuple[int, ...], ...] = field(repr=False)
    """By [option][point], summed over `_deals`."""
    _deals: int = field(repr=False)
    _plan: Plan = field(repr=False, compare=False)

    @cached_property
    def values(self) -> dict[Choice, Fraction]:
        """Each choice's mean net in antes. There are many hands, so it is found when asked for."""
        situation = Situation(Street.PREFLOP, (), self.cards, ())
        return self._plan.by_choice(situation, self._nets, self._deals)

    @cached_property
    def best(self) -> Choice:
        return max(self.values, key=self.values.__getitem__)

    @property
    def suited(self) -> Suited:
        return Suited.of(self.cards)

    @property
    def name(self) -> str:
        """ "AKs", "72o", "QQ", or "AK9 top two suited"."""
        ranks = "".join(RANKS[card.rank] for card in self.cards)
        if len(ranks) == 3:
            return f"{ranks} {self.suited}"
        return ranks + ("" if ranks[0] == ranks[1] else "s" if self.suited is Suited.ALL else "o")


def starting_hand(
    plan: Plan, deals: int, numbers: Sequence[int], holdings: int, sums: Sequence[Sequence[int]]
) -> StartingHand:
    """From a row of a solution's `hands`."""
    cards = point_order([DECK[number] for number in numbers])
    return StartingHand(cards, holdings, tuple(map(tuple, sums)), deals // plan.starts, plan)


class Texture(StrEnum):
    """The best that any two hole cards make with the flop, beyond what the flop makes alone."""

    NOTHING = "no hand and no draw"
    STRAIGHT_DRAW = "four to a straight"
    FLUSH_DRAW = "four to a flush"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    TRIPS = "three of a kind"
    STRAIGHT_OR_BETTER = "straight or better"


POINT_NAMES = ("highest", "middle", "lowest")


@dataclass(frozen=True)
class FlopPlay:
    """What best play does with one texture. Shares are of the flop decisions that have it."""

    texture: Texture
    frequency: Fraction
    """Its share of all flop decisions."""
    moves: dict[Move, Fraction]
    points: dict[str, Fraction]
    """By POINT_NAMES, among those who set the point on the flop and do not fold."""


def flop_play(plan: Plan, counts: Sequence[Sequence[int]]) -> tuple[FlopPlay, ...]:
    """From rows of (pre-flop option, texture, flop option, point, count), best texture first."""
    total, plays = sum(row[-1] for row in counts), []
    for number, texture in reversed(list(enumerate(Texture))):
        moves: Counter[Move] = Counter()
        points: Counter[int] = Counter()
        rows = [row for row in counts if row[1] == number]
        for preflop, _, option, point, count in rows:
            made = plan.moves([preflop, option])
            moves.update({move: count for move in made if move.street is Street.FLOP})
            if plan.game.point_street is Street.FLOP and not folded(made):
                points[point] += count
        if rows:
            plays.append(
                FlopPlay(
                    texture,
                    Fraction(sum(row[-1] for row in rows), total),
                    {move: Fraction(count, moves.total()) for move, count in moves.items()},
                    {POINT_NAMES[p]: Fraction(points[p], points.total()) for p in sorted(points)},
                )
            )
    return tuple(plays)
