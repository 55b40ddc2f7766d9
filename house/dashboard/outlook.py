"""What the house can expect from a game, by the hour and over many rounds."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from house.analysis import Analysis
from house.analysis.risk import HouseResult
from house.report.sections.volatility import CONFIDENCES

ROUNDS = (*(step * 10**power for power in range(2, 6) for step in (1, 2, 5)), 10**6)


def outlook(analysis: Analysis, ante: Fraction, rounds_per_hour: Fraction) -> dict[str, Any]:
    """Amounts are in the ante's money, and a positive one is the house's gain."""
    hourly = ante * rounds_per_hour
    return {
        "strategy_held": analysis.strategy_held,
        "ante": float(ante),
        "rounds_per_hour": float(rounds_per_hour),
        "win_per_hour": float(-analysis.expected_return * hourly),
        "wagered_per_hour": float(analysis.average_wager * hourly),
        "largest_payout": float(analysis.largest_payout * ante),
        "results": [
            row
            | {
                "mean": row["mean"] * ante,
                "bands": {key: [end * ante for end in band] for key, band in row["bands"].items()},
            }
            for row in _in_antes(tuple(analysis.distribution.items()))
        ],
    }


@lru_cache(maxsize=64)
def _in_antes(distribution: tuple[tuple[Fraction, int], ...]) -> list[dict[str, Any]]:
    return [
        {
            "rounds": rounds,
            "mean": result.mean,
            "bands": {f"{100 * chance:.0f}": result.band(chance) for chance in CONFIDENCES},
            "chance_behind": result.chance_behind,
            "method": result.method,
        }
        for rounds in ROUNDS
        for result in [HouseResult(dict(distribution), rounds)]
    ]
