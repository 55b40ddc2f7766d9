"""Kinds of side bet. A kind knows which cards a bet looks at, and nothing of what it pays."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from house._core import solve as core
from house.arguments import thread_count
from house.cards import FULL_DECK, Card, Deck
from house.game.hands import side_bet_hand
from house.game.lines import HandLine
from house.game.model import Game, SideBet, SideCards, Street


class Sighting(NamedTuple):
    """All that a side bet sees of one deal."""

    hand: HandLine


@dataclass(frozen=True)
class SideKind:
    """A bet on the player's own hand. Equal kinds have equal counts, so a kind is a cache key."""

    hole_cards: int
    cards: SideCards

    def classify(
        self, hole: Sequence[Card], dealer: Sequence[Card], board: Sequence[Card]
    ) -> Sighting:
        """What the bet sees of a deal. The dealer's cards are in the order dealt."""
        return Sighting(side_bet_hand(self.cards, hole, board))

    def count(
        self,
        deck: Deck = FULL_DECK,
        threads: int | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Counter[Sighting]:
        """How many ways to deal the cards that the bet looks at give each sighting."""
        if self.cards is SideCards.HOLE:
            holdings = combinations(deck.cards, self.hole_cards)
            return Counter(self.classify(hole, (), ()) for hole in holdings)
        street = Street.FLOP if self.cards is SideCards.FLOP else Street.RIVER
        by_value = core.count_values(
            deck.for_core(),
            self.hole_cards,
            street,
            threads=thread_count(threads),
            progress=progress,
        )
        counts: Counter[Sighting] = Counter()
        for value, count in enumerate(by_value):
            if count:
                counts[Sighting(HandLine.of(value))] += count
        return counts

    def describe(self) -> str:
        """What the bet is paid on: "the best two hole cards with the flop"."""
        if self.cards is SideCards.HOLE:
            return f"the {'three' if self.hole_cards == 3 else 'two'} hole cards alone"
        hole = "the best two hole cards" if self.hole_cards == 3 else "the hole cards"
        return f"{hole} with {'the flop' if self.cards is SideCards.FLOP else 'the whole board'}"


def side_kind(game: Game, bet: SideBet) -> SideKind:
    """The kind of one of a game's side bets."""
    return SideKind(game.player.cards, bet.cards)
