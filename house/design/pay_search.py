"""The search for round-numbered pays that come near a target. It solves nothing."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from house.game.amounts import MAX_PAY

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
"""A table, as each dial's place among its choices."""


class PaySearch:
    """Each dial has its `changes`, one to a choice: how far that is from the designer's own.

    `nets` has the pays of the dials that keep their order, the best paid first.
    """

    def __init__(self, changes: Sequence[Floats], nets: dict[int, Floats]) -> None:
        self._order = [*nets, *(dial for dial in range(len(changes)) if dial not in nets)]
        self._changes = changes
        self._values = [nets.get(n, np.full(len(changes[n]), -np.inf)) for n in self._order]

    def change(self, picks: Picks) -> float:
        return total(self._changes, picks)

    def nearest(
        self, by_dial: Sequence[Floats], goal: float, within: float, keep: int
    ) -> list[Picks]:
        """The tables whose gains add up nearest to `goal`.

        All that miss by `within` or less are equally near, and the least changed come first.
        Tables are built from the worst hand up, so that the rare hands make the fine adjustment.
        """
        gains = [by_dial[dial] for dial in self._order]
        picks = np.zeros((1, 0), dtype=np.intp)
        gained, changed, below = np.zeros(1), np.zeros(1), np.full(1, -np.inf)
        for line in reversed(range(len(gains))):
            table, pick = np.nonzero(below[:, None] <= self._values[line])
            gained, changed = gained[table] + gains[line][pick], changed[table]
            changed += self._changes[self._order[line]][pick]
            least, most = self._still_to_gain(gains, line)
            miss = np.maximum(gained + least[pick] - goal, goal - gained - most)
            kept = np.lexsort((changed, np.maximum(miss, within)))[: _BEAM if line else keep]
            picks = np.column_stack([pick[kept], picks[table[kept]]])
            gained, changed, below = gained[kept], changed[kept], self._values[line][pick[kept]]
        return [tuple(row) for row in picks[:, np.argsort(self._order)].tolist()]

    def _still_to_gain(self, gains: Sequence[Floats], line: int) -> tuple[Floats, float]:
        """The least that the better lines can gain, by this line's pay, and the most."""
        least = np.zeros(len(self._values[line]))
        for values, gain in zip(self._values[:line], gains, strict=False):
            least += np.append(gain, np.inf)[np.searchsorted(values, self._values[line])]
        return least, sum(gain[-1] for gain in gains[:line])


def total(by_line: Sequence[Floats], picks: Picks) -> float:
    return float(sum(values[pick] for values, pick in zip(by_line, picks, strict=True)))


def changes_from(pays: Floats, present: float) -> Floats:
    """Doubling a pay is the same change on any line, and two small changes beat one large one."""
    ratios = np.log((pays + 0.25) / (present + 0.25))
    for_halves = np.where(pays % 1 > 0, _PER_HALF, 0.0)
    return np.where(pays == present, 0.0, _PER_CHANGED_LINE + for_halves + ratios**2)
