from pathlib import Path

from house import analyze
from house.analysis.pricing import price_strategy
from house.design.rack_cards import make_card

TWELVE = Path(__file__).parents[1] / "tests" / "data" / "strategies" / "twelve-lines.toml"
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
    card = measure(label, lambda: make_card("double-holdem", 16, **AFRESH), within=60, rounds=1)
    benchmark.extra_info["cost"] = f"{float(card.priced.cost):.4%}"
    assert card.priced.cost <= 0.0175
