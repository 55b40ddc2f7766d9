"""What a seat earns the house by the hour, and what share of its buy-in the house holds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.present.blocks import Block, Callout, Cell, Number, Steps, TextTable
from house.present.grids import Grid
from house.report.sections.paytables import currency, money
from house.report.studies import Studies, TableTerms

ANTE, ROUNDS_PER_HOUR = 10, 40
VISIT_ROUNDS, BUY_IN_STAKES = 80, 10
HOLD_ASSUMPTIONS = (
    f"Hold is the house's mean win as a share of the buy-in. The player buys in for "
    f"{BUY_IN_STAKES} times the most that a round can lose, stakes the same ante every round, "
    f"makes no side bets, and leaves after {VISIT_ROUNDS} rounds or when unable to cover one."
)
_STEPS = 2  # to the ante, in which a player's chips are followed


class Visit(NamedTuple):
    """One player's stay under `HOLD_ASSUMPTIONS`. The buy-in is in antes."""

    buy_in: Fraction
    rounds: float
    hold: float


def visit(played: Analysis, best: Analysis | None = None) -> Visit:
    """The mean win is the edge times the mean number of rounds, whenever the player stops.

    `best` sets the buy-in, so that ways of playing one game can be compared.
    """
    cover = max(-min((best or played).distribution), Fraction(1))
    spare, chances = int((BUY_IN_STAKES - 1) * cover * _STEPS), dict[int, float]()
    safe = int(VISIT_ROUNDS * max(cover, -min(played.distribution)) * _STEPS) + spare
    for net, count in played.distribution.items():
        step = min(round(net * _STEPS), safe)  # nobody who wins so much can go broke
        chances[step] = chances.get(step, 0) + count / played.deals
    alive, rounds, rich = np.zeros(safe), 0.0, 0.0
    alive[spare] = 1
    for _ in range(VISIT_ROUNDS):
        rounds += float(alive.sum()) + rich
        after = np.zeros(2 * safe)
        for step, chance in chances.items():
            after[max(step, 0) : safe + step] += chance * alive[max(-step, 0) :]
        alive, rich = after[:safe], rich + float(after[safe:].sum())
    buy_in = BUY_IN_STAKES * cover
    return Visit(buy_in, rounds, float(played.house_edge * rounds / buy_in))


def casual_table(
    analysis: Analysis,
    priced: Sequence[PricedStrategy],
    ante: Fraction | int = ANTE,
    rounds_per_hour: Fraction | int = ROUNDS_PER_HOUR,
) -> Grid:
    """The win per hour and the hold, with best play and with each priced strategy, as text."""
    table, note = _table(analysis, priced, Fraction(ante), Fraction(rounds_per_hour))
    return Grid("Win and hold", table.headings, [list(map(str, row)) for row in table.rows], note)


def _table(
    analysis: Analysis,
    priced: Sequence[PricedStrategy],
    ante: Fraction,
    pace: Fraction,
    *,
    habits: bool = False,
) -> tuple[TextTable, str]:
    """`habits` adds the win from those whose edges the solve found along the way."""
    plays = [("Best play", analysis), *((one.strategy.name, one.analysis) for one in priced)]
    sign, stays = currency(analysis.game), [visit(played, analysis) for _, played in plays]
    rows: list[list[Cell]] = [
        [
            name,
            Number.share(-played.expected_return),
            Number(played.average_wager, 4),
            Number(-played.expected_return * ante * pace, 2, before=sign),
            Number(stay.rounds, 1),
            Number.share(stay.hold, 1),
        ]
        for (name, played), stay in zip(plays, stays, strict=True)
    ]
    for habit, net in analysis.simple_play.items() if habits else ():
        hourly = Number(-net * ante * pace, 2, before=sign)
        rows.append([habit.description, Number.share(-net), "", hourly, "", ""])
    headings = "Player", "House edge", "Average wager", "Win per hour", "Mean rounds", "Hold"
    return TextTable("", headings, rows), (
        f"For one seat at an ante of {money(ante, sign)}, dealt {Number(pace, None)} rounds an "
        "hour. Each house edge is exact for that way of playing; the rest rests on assumptions. "
        f"{HOLD_ASSUMPTIONS} Here the buy-in is {money(stays[0].buy_in * ante, sign)}."
    )


def win_and_hold(analysis: Analysis, terms: TableTerms, studies: Studies) -> list[Block]:
    priced = [*filter(None, [studies.card]), *(studies.casual or ())]
    ante, pace = terms.min_ante or ANTE, terms.rounds_per_hour or ROUNDS_PER_HOUR
    blocks: list[Block] = [
        *_table(analysis, priced, Fraction(ante), Fraction(pace), habits=studies.casual is None)
    ]
    if studies.casual is None:
        how = "Each takes a solve: add --casual to the report command."
        blocks.append(Callout(f"Left out: the models of casual play, with their hold. {how}"))
    elif studies.casual:
        habits = [f"{one.strategy.name}. {one.strategy.description}" for one in studies.casual]
        blocks += [
            Steps(habits, "The models of casual play", numbered=False),
            "These models are assumptions, and are not observations of real players.",
        ]
    return blocks
