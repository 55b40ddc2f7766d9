"""What a report can say beyond one solve: a table's terms, and the work that takes longer."""

from dataclasses import dataclass
from fractions import Fraction

from house.analysis.caps import MoneyLike, PayoutCap, analyze_cap
from house.analysis.results import Analysis
from house.analysis.work import Progress, Work
from house.errors import IllegalError, InputError
from house.text.numbers import parse_money


class TableTerms:
    """A table's limits in money, for its report. Each may be left out, or typed as in "$1,000".

    `max_payout` caps the net win of one seat's main game in one round.
    """

    def __init__(
        self,
        min_ante: MoneyLike | None = None,
        max_ante: MoneyLike | None = None,
        max_side_bet: MoneyLike | None = None,
        max_payout: MoneyLike | None = None,
    ) -> None:
        self.min_ante = _amount(min_ante, "the smallest ante")
        self.max_ante = _amount(max_ante, "the largest ante")
        self.max_side_bet = _amount(max_side_bet, "the largest side bet")
        self.max_payout = _amount(max_payout, "the maximum payout")
        if self.min_ante and self.max_ante and self.min_ante > self.max_ante:
            raise IllegalError("the smallest ante is above the largest; change one of them")

    @property
    def antes(self) -> list[Fraction] | None:
        """The sizes at which to show the maximum payout: the usual ones within the limits."""
        if not self.max_ante:
            return None
        usual = (size * 10**power for power in range(12) for size in (1, Fraction(5, 2), 5))
        least = self.min_ante or 0
        between = [
            Fraction(size) for size in usual if least < size < self.max_ante and size % 1 == 0
        ]
        return [*filter(None, [self.min_ante]), *between[-4:], self.max_ante]


def _amount(typed: MoneyLike | None, what: str) -> Fraction | None:
    try:
        amount = None if typed is None else parse_money(typed)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    if amount == 0:
        raise IllegalError(f"{what} is 0; write an amount above 0, or leave it out")
    return amount


@dataclass(frozen=True)
class Studies:
    """The parts of a report that take further solves. It names any that were left out."""

    cap: PayoutCap | None = None


def study_game(
    analysis: Analysis,
    terms: TableTerms | None = None,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Studies:
    """Compute the parts of a report that take further solves, for `render_report`."""
    terms, work = terms or TableTerms(), Work.of(threads, cache, progress)
    cap = None
    if terms.max_payout:
        cap = work.run(analyze_cap, analysis, terms.max_payout, terms.antes)
    return Studies(cap)
