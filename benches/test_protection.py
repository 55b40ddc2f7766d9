"""Shared cards, and seen cards at games that are not hold'em, afresh on two threads."""

from math import hypot

import pytest

from house import analyze
from house.analysis.protection.leaks import single_leaks
from house.analysis.protection.study import protect
from house.game import load_game

SECONDS_A_CARD = {
    "caribbean-stud": 60,
    "three-card-poker": 60,
    "mississippi-stud": 60,
    "let-it-ride": 60,
    "crazy-4-poker": 60,
    "four-card-poker": 300,
}


def main_game(name):
    return load_game(name).model_copy(update={"side_bets": ()})


def noted(benchmark, result):
    (six,) = result.sharing
    benchmark.extra_info |= {
        "house edge": f"{-six.expected_return:.3%}",
        "standard error": f"{six.standard_error:.3%}",
        "deals": six.deals,
    }
    return six


def test_six_seats_of_the_standard_game(measure, benchmark):
    game = main_game("double-holdem")
    result = measure(
        "double-holdem, six seats sharing, to ±0.05 points",
        lambda: protect(game, leaks=[], seats=[6], threads=2, cache=False),
        within=60,
        rounds=1,
    )
    assert 1.96 * noted(benchmark, result).standard_error < 0.00055


@pytest.mark.parametrize(
    ("name", "published", "its_error"),
    [("ultimate-texas-holdem", 0.0107, 0.0005), ("caribbean-stud", 0.004, 0.0005)],
    ids=["ultimate", "caribbean"],
)
def test_six_seats_beside_stephen_how(measure, benchmark, name, published, its_error):
    result = measure(
        f"{name}, six seats sharing",
        lambda: protect(main_game(name), leaks=[], seats=[6], threads=2, cache=False),
        within=120,
        rounds=1,
    )
    six = noted(benchmark, result)
    assert six.standard_error <= 0.0008
    assert abs(-six.expected_return - published) < 3 * hypot(six.standard_error, its_error)


@pytest.mark.parametrize(
    ("name", "card"),
    [(name, card) for name in SECONDS_A_CARD for (card,) in single_leaks(load_game(name))],
)
def test_a_seen_card_at_each_other_game(measure, name, card):
    seeing = measure(
        f"{name}, seeing {card}",
        lambda: analyze(name, sees=card, threads=2, cache=False),
        within=SECONDS_A_CARD[name],
        rounds=1,
    )
    assert seeing.expected_return > analyze(name).expected_return
