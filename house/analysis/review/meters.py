"""A meter that nobody stated is taken at its mean. A hit on a higher one then looks like two."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil, exp, log
from typing import Any, NamedTuple

from house.analysis.review.wagers import Wagers
from house.game.amounts import Share

POOR = 0.01
"""The share of the players' results that are below a poor one."""

_MOST_MEANS = 10  # a meter all but never climbs to so many times its mean
_WORTH_SAYING = log(2)


class HigherMeter(NamedTuple):
    """An amount of a meter at which one hit would explain a result."""

    name: str
    amount: Fraction
    log_chance: float
    """The logarithm of the result's chance with the meter there."""


def higher_meter(
    wagers: Wagers, excess: Fraction, log_chance: float, log_chance_of: Callable[[Wagers], float]
) -> HigherMeter | None:
    """The amount nearest to its mean at which one pay from an unstated meter covers `excess`,
    the players' win above a poor result; None unless that makes the result much likelier."""
    means = wagers.unstated_meters
    needs = [
        (excess / pay.share / means[pay.meter], pay.meter)
        for side in wagers.sides
        for pay, _ in side.endings
        if isinstance(pay, Share) and pay.meter in means
    ]
    if not (within := [need for need in needs if 1 < need[0] <= _MOST_MEANS]):
        return None
    times, name = min(within)
    least = ceil(times * means[name])
    unit = 10 ** max(len(str(least)) - 3, 0)
    amount = Fraction(ceil(Fraction(least, unit)) * unit)
    sides = tuple(side.with_meter(name, amount) for side in wagers.sides)
    found = log_chance_of(replace(wagers, sides=sides))
    return HigherMeter(name, amount, found) if found > log_chance + _WORTH_SAYING else None


def meters_json(wagers: Wagers, higher: HigherMeter | None) -> dict[str, Any]:
    return {
        "meters_assumed": list(wagers.unstated_meters),
        "at_higher_meter": higher
        and {"name": higher.name, "amount": float(higher.amount), "chance": exp(higher.log_chance)},
    }
