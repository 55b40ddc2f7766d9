"""Chi-square tests of the shuffle, shown to have teeth by shuffles that are known to be biased."""

import math
import random
from statistics import NormalDist

import numpy as np
import pytest

from house.cards import DECK
from house.floor.session import shuffled_decks
from house.shuffle import generator, shuffled_deck

SHUFFLES = 20_000
LEVEL = 0.001


def p_value(statistic, freedom):
    """The upper tail of chi-square, by Wilson and Hilferty's cube root."""
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, math.sqrt(variance)).cdf((statistic / freedom) ** (1 / 3))


def pearson(counts):
    return ((counts - counts.mean()) ** 2 / counts.mean()).sum()


def card_by_position(decks):
    """A deck holds each card once, which makes Pearson's sum 52/51 of a chi-square."""
    counts = np.bincount((decks * 52 + np.arange(52)).ravel(), minlength=52 * 52)
    return p_value(pearson(counts) * 51 / 52, 51 * 51)


def successive_cards(decks):
    """One neighbouring pair from each deck, moving along it, so that the pairs are independent."""
    rows = np.arange(len(decks))
    first, second = decks[rows, rows % 51], decks[rows, rows % 51 + 1]
    counts = np.bincount(first * 52 + second, minlength=52 * 52).reshape(52, 52)
    return p_value(pearson(counts[~np.eye(52, dtype=bool)]), 52 * 51 - 1)


def many(shuffle):
    rng = generator(1)
    return np.array([shuffle(rng) for _ in range(SHUFFLES)])


def swap_with_any_card(rng):
    deck = list(DECK)
    for place in range(52):
        other = rng.randrange(52)
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def sticky_cards(rng):
    """Cards stick in pairs in one deck of four; a cut hides that from the test by position."""
    deck = list(shuffled_deck(rng))
    if rng.random() < 0.25:
        for card in range(0, 52, 4):
            deck.remove(card + 1)
            deck.insert(deck.index(card) + 1, card + 1)
    cut = rng.randrange(52)
    return deck[cut:] + deck[:cut]


def test_the_p_value_agrees_with_published_tables():
    assert p_value(124.342, 100) == pytest.approx(0.05, rel=0.01)
    assert p_value(1143.917, 1000) == pytest.approx(0.001, rel=0.01)


@pytest.mark.parametrize("source", ["one generator", "the table's seeded decks"])
def test_the_shuffle_is_fair(source):
    if source == "one generator":
        decks = many(shuffled_deck)
    else:
        decks = np.array(list(map(shuffled_decks(1), range(SHUFFLES))))
    assert (np.sort(decks) == np.arange(52)).all()
    assert LEVEL < card_by_position(decks) < 1 - LEVEL
    assert LEVEL < successive_cards(decks) < 1 - LEVEL


def test_the_naive_shuffle_fails_by_position():
    assert card_by_position(many(swap_with_any_card)) < 1e-9


def test_sticky_cards_fail_by_succession_alone():
    decks = many(sticky_cards)
    assert card_by_position(decks) > LEVEL
    assert successive_cards(decks) < 1e-9


def test_only_a_seed_repeats():
    assert isinstance(generator(), random.SystemRandom)
    assert shuffled_deck() != shuffled_deck()
    assert shuffled_deck(generator(0)) == shuffled_deck(generator(0))
