"""The search for round-numbered pays that come near a target. It solves nothing."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from house.errors import IllegalError
from house.game.amounts import MAX_PAY, format_pay
from house.game.lines import HandLine
from house.game.paytable import Paytable

ROUND_PAYS = tuple(
    sorted(
        {Fraction(halves, 2) for halves in range(6)}
        | {Fraction(pay) for pay in (*range(3, 13), 15, 35, 45, 70, 90, MAX_PAY)}
        | {Fraction(pay) for pay in (20, 25, 30, 40, 50, 60, 75, 80)}
        | {
            Fraction(pay * 10**power)
            for pay in (100, 125, 150, 200, 250, 300, 400, 500, 600, 750, 800)
            for power in range(4)
        }
    )
)
_BEAM = 10_000  # part-built tables kept after each line
_PER_CHANGED_LINE = 0.1
_PER_HALF = 0.5  # 5 to 2 is round, but slower to pay than a whole number

Floats = NDArray[np.float64]
Picks = tuple[int, ...]
"""A paytable, as each line's place among its options."""


class PayOptions:
    """What each line of a table may pay, best line first."""

    def __init__(self, table: Paytable, locked: Collection[HandLine]) -> None:
        fixed = [paid for paid in table if paid.line in locked]
        for better, worse in pairwise(fixed):
            if better.pay < worse.pay:
                raise IllegalError(
                    f"{better.line} is locked at {format_pay(better.pay)}, below {worse.line} at "
                    f"{format_pay(worse.pay)}; unlock or change one of them"
                )
        self.table = table
        self.pays: list[list[Fraction]] = []
        for place, (line, pay) in enumerate(table):
            most = min((p.pay for p in table.lines[:place] if p in fixed), default=MAX_PAY)
            least = max((p.pay for p in table.lines[place:] if p in fixed), default=0)
            least = max(least, min(pay, most, 1) // Fraction(1, 2) / Fraction(2))
            allowed = [pay] if line in locked else [p for p in ROUND_PAYS if least <= p <= most]
            if not allowed:
                raise IllegalError(
                    f"no round pay for {line} fits between the locked lines; lock it too"
                )
            self.pays.append(allowed)
        self._values = [np.array(pays, dtype=float) for pays in self.pays]
        self._changes = [
            _change(values, float(pay))
            for values, (_, pay) in zip(self._values, table, strict=True)
        ]

    def paytable(self, picks: Picks) -> Paytable:
        lines = zip(self.table, self.pays, picks, strict=True)
        return Paytable.parse({p.line: pays[n] for p, pays, n in lines}, hole=self.table.hole)

    def change(self, picks: Picks) -> float:
        """How far a table is from the designer's own."""
        return total(self._changes, picks)

    def nearest(
        self, gains: Sequence[Floats], goal: float, within: float, keep: int
    ) -> list[Picks]:
        """The tables whose `gains` add up nearest to `goal`, with no better hand paying less.

        All that miss by `within` or less are equally near, and the least changed come first.
        Tables are built from the worst hand up, so that the rare hands make the fine adjustment.
        """
        picks = np.zeros((1, 0), dtype=np.intp)
        gained, changed, below = np.zeros(1), np.zeros(1), np.zeros(1)
        for line in reversed(range(len(gains))):
            table, pick = np.nonzero(below[:, None] <= self._values[line])
            gained, changed = gained[table] + gains[line][pick], changed[table]
            changed += self._changes[line][pick]
            least, most = self._still_to_gain(gains, line)
            miss = np.maximum(gained + least[pick] - goal, goal - gained - most)
            kept = np.lexsort((changed, np.maximum(miss, within)))[: _BEAM if line else keep]
            picks = np.column_stack([pick[kept], picks[table[kept]]])
            gained, changed, below = gained[kept], changed[kept], self._values[line][pick[kept]]
        return [tuple(row) for row in picks.tolist()]

    def _still_to_gain(self, gains: Sequence[Floats], line: int) -> tuple[Floats, float]:
        """The least that the better lines can gain, by this line's pay, and the most."""
        least = np.zeros(len(self._values[line]))
        for values, gain in zip(self._values[:line], gains, strict=False):
            least += np.append(gain, np.inf)[np.searchsorted(values, self._values[line])]
        return least, sum(gain[-1] for gain in gains[:line])


def total(by_line: Sequence[Floats], picks: Picks) -> float:
    return float(sum(values[pick] for values, pick in zip(by_line, picks, strict=True)))


def _change(pays: Floats, present: float) -> Floats:
    """Doubling a pay is the same change on any line, and two small changes beat one large one."""
    ratios = np.log((pays + 0.25) / (present + 0.25))
    return np.where(
        pays == present, 0.0, _PER_CHANGED_LINE + _PER_HALF * (pays % 1 > 0) + ratios**2
    )
