"""Where an actual result stands among those that the game gives."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, inf, log
from typing import Any, Self

from house.analysis.totals import Total


@dataclass(frozen=True)
class Standing:
    """The chances are kept as logarithms, since they can be too small for a float.

    A result beyond all that a sample can make has a logarithm of -inf. The game may still give it,
    so its chance is None, and not 0.
    """

    amount: Fraction
    log_or_more: float
    log_or_less: float

    @classmethod
    def of(cls, amount: Fraction, total: Total) -> Self:
        return cls(amount, total.log_chance_from(amount), total.log_chance_to(amount))

    @property
    def or_more(self) -> float | None:
        return _measured(self.log_or_more)

    @property
    def or_less(self) -> float | None:
        return _measured(self.log_or_less)

    @property
    def chance(self) -> float | None:
        """Of a result this far out, on its own side."""
        return _measured(self.log_chance)

    @property
    def is_high(self) -> bool:
        """Whether more is the less likely way."""
        return self.log_or_more <= self.log_or_less

    @property
    def log_chance(self) -> float:
        return min(self.log_or_more, self.log_or_less)


def _measured(log_chance: float) -> float | None:
    return None if log_chance == -inf else exp(log_chance)


def standing_json(standing: Standing | None) -> dict[str, Any]:
    keys = "chance_or_more", "chance_or_less", "log10_chance_or_more", "log10_chance_or_less"
    if standing is None:
        return dict.fromkeys(keys)
    logs = standing.log_or_more, standing.log_or_less
    tens = [None if one == -inf else one / log(10) for one in logs]
    return dict(zip(keys, [*map(_measured, logs), *tens], strict=True))
