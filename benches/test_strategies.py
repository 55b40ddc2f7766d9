import json
import os
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest

from house import analyze
from house.analysis.pricing import price_strategy
from house.design.rack_cards import make_card

TWELVE = Path(__file__).parents[1] / "tests" / "data" / "strategies" / "twelve-lines.toml"
RELEASED = os.environ.get("DOUBLE_HOLDEM_RELEASED")
AFRESH = {"threads": 2, "cache": False}


def test_the_plain_solve_beside_it(measure):
    measure("plain solve, beside pricing", lambda: analyze(**AFRESH), rounds=2)


def test_pricing_takes_at_most_three_solves(measure):
    measure(
        "price twelve lines",
        lambda: price_strategy("double-holdem", TWELVE, **AFRESH),
        versus={"plain solve, beside pricing": 1 / 3},
        rounds=2,
    )


def test_making_the_standard_card(measure, benchmark):
    label = "make a card of 16 lines"
    card = measure(label, lambda: make_card("double-holdem", 16, **AFRESH), within=10, rounds=1)
    benchmark.extra_info["cost"] = f"{float(card.priced.cost):.4%}"
    assert card.priced.cost <= 0.0125


def whole_command(program, path):
    """Its seconds, and the exact cost of the card that it found."""
    command = [*program, "strategy", "--lines", "16", "--json", "--no-cache", "--threads", "2"]
    env = os.environ | {"DOUBLE_HOLDEM_PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    printed = subprocess.check_output(command, env=env)
    return time.perf_counter() - began, Fraction(json.loads(printed)["cost"])


@pytest.mark.skipif(not RELEASED, reason="set DOUBLE_HOLDEM_RELEASED to an older install's command")
@pytest.mark.parametrize("path", ["avx2", "avx512"])
def test_the_whole_command_in_turn_with_an_older_install(benchmark, path):
    """A path is the fastest that may be used, so without AVX-512 the two cases are the same."""
    programs = [RELEASED], [sys.executable, "-m", "house"]
    turns = []
    benchmark.pedantic(
        lambda: turns.append([whole_command(program, path) for program in programs]), rounds=2
    )
    (older_seconds, older_cost), (seconds, cost) = map(min, zip(*turns, strict=True))
    benchmark.extra_info.update(
        older=f"{older_seconds:.1f} s for a card that costs {float(older_cost):.4%}",
        ours=f"{seconds:.1f} s for a card that costs {float(cost):.4%}",
        share_of_the_time=f"{seconds / older_seconds:.2f}",
    )
    assert cost <= older_cost and seconds <= older_seconds / 2
