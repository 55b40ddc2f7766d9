"""The one shuffle for every game that deals to people."""

import random

from house.cards import DECK, Card


def generator(seed: int | None = None) -> random.Random:
    """The system's secure generator, or a repeatable one when a seed is given."""
    return random.SystemRandom() if seed is None else random.Random(seed)


def shuffled_deck(rng: random.Random | None = None) -> tuple[Card, ...]:
    """All 52 cards, every order equally likely (Fisher-Yates)."""
    deck = list(DECK)
    (rng or generator()).shuffle(deck)
    return tuple(deck)
