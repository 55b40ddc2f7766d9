"""The house's win by the hour, and its hold."""

from collections.abc import Sequence
from fractions import Fraction

from house.analysis.earnings import (
    ANTE,
    BUY_IN_STAKES,
    ROUNDS_PER_HOUR,
    VISIT_ROUNDS,
    Earnings,
    visit,
)
from house.analysis.earnings import currency as currency
from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.present.blocks import Cell, Number, Table, money
from house.present.strategy import play_name


def win_and_hold_table(
    analysis: Analysis,
    priced: Sequence[PricedStrategy],
    ante: Fraction = ANTE,
    rounds_per_hour: Fraction = ROUNDS_PER_HOUR,
    *,
    habits: bool = False,
) -> Table:
    """A row for best play, and one for each priced strategy.

    `habits` adds the win from those whose edges the solve found along the way.
    """
    sign = currency(analysis.game)
    rows: list[list[Cell]] = []
    for name, played in [("Best play", analysis), *((play_name(p), p.analysis) for p in priced)]:
        stay = visit(played, analysis)
        rows.append(
            [
                name,
                Number.share(-played.expected_return),
                Number(played.average_wager, 4),
                Number(Earnings(played, ante, rounds_per_hour).win_per_hour, 2, before=sign),
                Number(stay.rounds, 1),
                Number.share(stay.hold, 1),
            ]
        )
    if habits:
        best = Earnings(analysis, ante, rounds_per_hour)
        for habit, net in analysis.simple_play.items():
            hourly = Number(best.per_hour(-net), 2, before=sign)
            rows.append([habit.description, Number.share(-net), "", hourly, "", ""])
    note = (
        f"For one seat at an ante of {money(ante, sign)}, dealt {Number(rounds_per_hour, None)} "
        "rounds an hour. Each house edge is exact for that way of playing; the rest rests on "
        "assumptions. Hold is the house's mean win as a share of the buy-in. The player buys in "
        f"for {BUY_IN_STAKES} times the most that a round can lose, stakes the same ante every "
        f"round, makes no side bets, and leaves after {VISIT_ROUNDS} rounds or when unable to "
        f"cover one. Here the buy-in is {money(visit(analysis).buy_in * ante, sign)}."
    )
    headings = "Player", "House edge", "Average wager", "Win per hour", "Mean rounds", "Hold"
    return Table("Win and hold", headings, rows, note=note)
