"""Shared cards, sampled afresh on two threads. The solver's benches time seen cards."""

from house.analysis.protection.study import protect
from house.game import load_game


def test_six_seats_of_the_standard_game(measure, benchmark):
    game = load_game().model_copy(update={"side_bets": ()})
    result = measure(
        "double-holdem, six seats sharing, to ±0.05 points",
        lambda: protect(game, leaks=[], seats=[6], threads=2, cache=False),
        within=60,
        rounds=1,
    )
    (six,) = result.sharing
    benchmark.extra_info |= {
        "house edge": f"{-six.expected_return:.3%}",
        "standard error": f"{six.standard_error:.3%}",
        "deals": six.deals,
    }
    assert 1.96 * six.standard_error < 0.00055
