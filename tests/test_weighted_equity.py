import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from house import equity, parse_cards
from house.cards import DECK
from house.weighted_ranges import parse_weighted


@pytest.mark.parametrize(
    ("hands", "board", "share"),
    [
        (["4d4h", "87s+"], "Kc9d3s2h", "14/33"),
        (["AdJd", "QJs-87s"], "Jc8h3d2s", "271/308"),
        (["TsTh", "QQ:0.25,AKs:0.5,88"], "9c6d2h4s", "331/418"),
        (["9s9h", "Axs"], "Qc7d4h2s", "217/264"),
    ],
)
def test_ranges_as_other_programs_write_them(hands, board, share):
    assert equity(hands, board=board).hands[0].equity == Fraction(share)


@pytest.mark.parametrize("anything", ["xx", "XX", "any two", "100%", "Random"])
def test_any_hand(anything):
    shares = [equity(["AsKs", one], board="Qc7d4h2s").hands[0] for one in (anything, "random")]
    assert shares[0].equity == shares[1].equity


def deal_by_deal(typed, size, board, dead=()):
    """The weighted mean over every deal of known hands, and how many deals there are."""
    free = [card for card in DECK[::-1] if card not in (*parse_cards(board), *dead)]
    seats = []
    for held in map(parse_weighted, typed):
        weights = getattr(held, "weights", dict.fromkeys(held.pairs, 1))
        holdings = {
            cards: max(weights.get(two, 0) for two in combinations(cards, 2))
            for cards in combinations(free, size)
        }
        seats.append([item for item in holdings.items() if item[1]])
    total = mean = showdowns = 0
    for (first, one), (second, other) in product(*seats):
        if not {*first} & {*second}:
            result = equity([first, second], board=board, dead=dead)
            total += one * other
            mean += one * other * result.hands[0].equity
            showdowns += result.showdowns
    return mean / total, showdowns


def many_weights():
    rng = random.Random(1)
    pairs = rng.sample(list(combinations(DECK, 2)), 90)
    return ",".join(f"{a}{b}:{rng.randrange(1, 1000) / 1000}" for a, b in pairs)


@pytest.mark.parametrize(
    ("hands", "size", "dead"),
    [
        (["AA:0.3, AKs, 98s:1/3", "AA, KK:0.25, AQs:0.7"], 2, ()),
        ([many_weights(), "AKs:0.5, QhQd"], 2, ()),
        (["AsKs:0.5, AsAh, AhKs:0.2", "QsQh:0.25, KhQs"], 3, DECK[:36]),
    ],
    ids=["few weights", "many weights", "three cards"],
)
def test_weighted_equity_is_exact(hands, size, dead):
    board = "Jc Jd Qc Kd" if dead else "Qc 7d 4h 2s"
    result = equity(hands, board=board, dead=dead, hole_cards=size)
    assert result.exact and sum(hand.equity for hand in result.hands) == 1
    assert (result.hands[0].equity, result.showdowns) == deal_by_deal(hands, size, board, dead)


@pytest.mark.parametrize(("size", "board"), [(2, "Qc7d4h"), (3, "Qc7d4h2s9c")])
def test_sampling_follows_the_weights(size, board):
    hands, how = ["AA:0.05, 65s, AKs:0.5", "KK:0.1, A5s"], {"board": board, "hole_cards": size}
    exact = equity(hands, **how).hands[0].equity
    sampled = equity(hands, samples=20_000, seed=1, **how).hands[0]
    unweighted = equity(["AA, 65s, AKs", "KK, A5s"], **how).hands[0].equity
    assert abs(sampled.equity - exact) < 4 * sampled.standard_error < abs(unweighted - exact) / 2
