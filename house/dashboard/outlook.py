"""What the house can expect from a game, by the hour and over many rounds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from house.analysis.earnings import Earnings
from house.analysis.risk import CONFIDENCES, Spread, spread
from house.dashboard.display import figures_json
from house.present.blocks import Cell, Number, Table, money
from house.present.earnings import currency
from house.present.figures import Figure
from house.present.json_form import blocks_json

ROUNDS = (*(step * 10**power for power in range(2, 6) for step in (1, 2, 5)), 10**6)
ROUNDS_IN_TABLE = tuple(10**power for power in range(2, 7))
LEAST_CHANCE_SHOWN = 0.00005


def outlook(earnings: Earnings) -> dict[str, Any]:
    """Amounts are in the ante's money, and a positive one is the house's gain."""
    ante = earnings.ante
    spreads = [spread(earnings.played.distribution, rounds) for rounds in ROUNDS]
    return {
        "strategy_held": earnings.played.strategy_held,
        "ante": float(ante),
        "rounds_per_hour": float(earnings.rounds_per_hour),
        "win_per_hour": float(earnings.win_per_hour),
        "wagered_per_hour": float(earnings.wagered_per_hour),
        "largest_payout": float(earnings.largest_payout),
        "results": [
            {
                "rounds": one.rounds,
                "mean": one.mean * ante,
                "bands": {
                    f"{100 * chance:.0f}": [end * ante for end in band]
                    for chance, band in one.bands.items()
                },
                "chance_behind": one.chance_behind,
                "method": one.method,
            }
            for one in spreads
        ],
        "display": {
            "figures": figures_json(_hourly(earnings)),
            "blocks": blocks_json([_band_table(spreads, ante)]),
        },
    }


def _hourly(earnings: Earnings) -> list[Figure]:
    sign = currency(earnings.played.game)
    win = str(Number(earnings.win_per_hour, 2, before=sign))
    wagered = Number(earnings.wagered_per_hour, _places(earnings.ante), before=sign)
    return [
        Figure(
            "Expected win",
            f"≤ {win}" if earnings.played.strategy_held else win,
            "per seat and hour",
        ),
        Figure("Wagered", str(wagered), "per seat and hour"),
        Figure("Largest payout", str(money(earnings.largest_payout, sign)), "net, in one round"),
    ]


def _band_table(spreads: Sequence[Spread], ante: Fraction) -> Table:
    def amount(antes: float) -> Number:
        return Number(antes * ante, _places(ante), signed=True)

    rows: list[list[Cell]] = [
        [
            Number(one.rounds),
            amount(one.mean),
            *(f"{amount(low)} to {amount(high)}" for low, high in one.bands.values()),
            "< 0.01%"
            if one.chance_behind < LEAST_CHANCE_SHOWN
            else Number.share(one.chance_behind, 2),
        ]
        for one in spreads
        if one.rounds in ROUNDS_IN_TABLE
    ]
    note = (
        "Side bets apart. “Behind” is the chance that the house has lost money. The bands come "
        "from the game's own distribution."
    )
    if normal := [one.rounds for one in spreads if one.method == "normal"]:
        note += f" From {normal[0]:,} rounds they are a normal approximation."
    headings = ["Rounds", "Expected", *(f"{chance:.0%}" for chance in CONFIDENCES), "Behind"]
    return Table("", headings, rows, note=note)


def _places(ante: Fraction) -> int:
    return 2 if ante < 1 else 0
