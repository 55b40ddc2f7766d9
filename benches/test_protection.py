"""`protect`, shared cards, and seen cards at games that are not hold'em, afresh on two threads.

To hold both installs to AVX2, set DOUBLE_HOLDEM_PATH=avx2.
"""

import json
import os
import subprocess
import sys
from math import hypot

import pytest

from house import analyze
from house.analysis.protection.leaks import single_leaks
from house.analysis.protection.study import protect
from house.game import load_game

RELEASED = os.environ.get("DOUBLE_HOLDEM_RELEASED")
OLDER = "the older install's protect --no-cache"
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


def whole_command(*program):
    command = [*program, "protect", "double-holdem", "--no-cache", "--threads", "2", "--json"]
    return lambda: json.loads(subprocess.check_output(command))


@pytest.fixture(scope="module")
def older():
    """What the older install printed, once it has run."""
    return {}


@pytest.mark.skipif(not RELEASED, reason="set DOUBLE_HOLDEM_RELEASED to its command")
def test_an_older_install_s_whole_command(measure, older):
    older |= measure(OLDER, whole_command(RELEASED), rounds=1)
    assert len(older["sharing"]) == 6


def test_the_whole_command_beside_it(measure, benchmark, older):
    command = whole_command(sys.executable, "-m", "house")
    ours = measure("protect --no-cache", command, versus={OLDER: 3}, rounds=1)
    assert max(table["standard_error"] for table in ours["sharing"]) < 0.00025
    if not older:
        return
    for new, old in zip(ours["sharing"], older["sharing"], strict=True):
        errors = new["standard_error"], old["standard_error"]
        benchmark.extra_info[f"{new['seats']} seats"] = "{:.3%}, was {:.3%}".format(*errors)
        assert errors[0] <= errors[1]
        assert abs(new["gain"] - old["gain"]) < 3.5 * hypot(*errors)
    for new, old in zip(ours["leaks"], older["leaks"], strict=True):
        assert new["expected_return"] == old["expected_return"]


def test_six_seats_of_the_standard_game(measure, benchmark):
    game = main_game("double-holdem")
    result = measure(
        "double-holdem, six seats sharing, to ±0.05 points",
        lambda: protect(game, leaks=[], seats=[6], threads=2, cache=False),
        within=10,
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
        within=60,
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
