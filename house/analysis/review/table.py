"""A table's result: the win and the hold to expect, and how unusual the actual ones are."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, sqrt
from typing import Any

from house.analysis.caps import MoneyLike
from house.analysis.review.meters import POOR, HigherMeter, higher_meter, meters_json
from house.analysis.review.standing import Standing, standing_json
from house.analysis.review.terms import (
    Length,
    NamedAmounts,
    as_number,
    read_amount,
    read_confidence,
    read_length,
    read_result,
    reading,
)
from house.analysis.review.together import table_nets
from house.analysis.review.wagers import Wagers
from house.analysis.review.words import of_the_drop, of_the_sum, require_possible, table_assumptions
from house.analysis.solver.work import Progress, Work
from house.analysis.totals import Total
from house.errors import IllegalError, show
from house.game.files.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.round import MAX_SEATS
from house.game.strategy.shipped import StrategyLike
from house.text.numbers import parse_number


@dataclass(frozen=True, repr=False)
class TableReview:
    """One table's rounds, as `review_table` gives them. Amounts are money, won by the house."""

    wagers: Wagers
    """The game, and each seat's stakes and way of playing."""
    length: Length
    """The `rounds`, and any `hours` that they came from."""
    seats: Fraction
    """The mean number of seats in play."""
    drop: Fraction | None
    """What the players bought in for, if it was given."""
    confidence: Fraction
    """The share of results that `band` holds."""
    total: Total
    """The distribution of the house's win over the rounds."""
    standing: Standing | None
    """The `amount` won, and the chances of `or_more` and `or_less`; None if none was given."""
    independent_deviation: float
    """What the win's standard deviation would be if the seats shared no cards."""
    higher_meter: HigherMeter | None
    """The `name` and `amount` of an unstated meter at which one hit would explain a low win."""

    def __repr__(self) -> str:
        return f"<TableReview of {self.length.rounds:,} rounds of {self.wagers.game.name}>"

    @property
    def expected_win(self) -> Fraction:
        """The house's mean win, exactly."""
        return -self.length.rounds * sum(
            (share * n * self.wagers.mean(n - 1) for n, share in seat_shares(self.seats).items()),
            Fraction(0),
        )

    @property
    def band(self) -> tuple[Fraction, Fraction]:
        """The central range of the house's win."""
        return self.total.band(float(self.confidence))

    @property
    def chance(self) -> float | None:
        """Of a win this far out, on its own side: as low or lower, or as high or higher. None if
        no win was given, or if the chance is too small to measure."""
        return self.standing.chance if self.standing else None

    def hold(self, win: Fraction) -> Fraction | None:
        """A win as a share of the drop."""
        return win / self.drop if self.drop else None

    @property
    def warnings(self) -> list[str]:
        """What looks wrong in the figures that were given."""
        win = self.standing.amount if self.standing else None
        said = of_the_drop(self.wagers.game, self.drop, win, self.expected_win)
        if win is not None:
            said += of_the_sum(-win, self.wagers, self.length.rounds, self.seats)
        return said

    @property
    def assumptions(self) -> list[str]:
        """All that the figures rest on, in words."""
        return table_assumptions(self.wagers, self.length, self.total, self.seats)

    def to_dict(self) -> dict[str, Any]:
        """As `review --json` prints it."""
        win, (low, high) = self.standing.amount if self.standing else None, self.band
        return {
            "review": "table",
            **self.wagers.to_dict(),
            **self.length.to_dict(),
            "seats": float(self.seats),
            "drop": as_number(self.drop),
            "win": as_number(win),
            "hold": None if win is None else as_number(self.hold(win)),
            "expected_win": float(self.expected_win),
            "expected_hold": as_number(self.hold(self.expected_win)),
            "confidence": float(self.confidence),
            "band": [float(low), float(high)],
            "hold_band": self.drop and [float(low / self.drop), float(high / self.drop)],
            "within_band": None if win is None else low <= win <= high,
            "chance": self.chance,
            **standing_json(self.standing),
            **meters_json(self.wagers, self.higher_meter),
            "standard_deviation": self.total.standard_deviation,
            "standard_deviation_if_independent": self.independent_deviation,
            "method": "sampled" if self.wagers.sides or self.seats > 1 else "exact",
            "warnings": self.warnings,
            "assumptions": self.assumptions,
        }


def review_table(
    game: GameLike = DEFAULT_PRESET,
    *,
    ante: MoneyLike,
    seats: MoneyLike,
    hours: MoneyLike | None = None,
    drop: MoneyLike | None = None,
    win: MoneyLike | None = None,
    rounds: MoneyLike | None = None,
    rounds_per_hour: MoneyLike | None = None,
    side_bets: NamedAmounts | None = None,
    meters: NamedAmounts | None = None,
    strategy: StrategyLike | None = None,
    confidence: MoneyLike = "95%",
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> TableReview:
    """The win and the hold to expect from a table over some `hours` or `rounds`, their band, and
    how unusual the house's actual `win` is. `ante` and `seats` are means, so `seats` may be 3.5.
    """
    game, work = load_game(game), Work.of(threads, cache, progress)
    length, sure = read_length(rounds, hours, rounds_per_hour), read_confidence(confidence)
    with reading("the seats"):
        if not 1 <= (taken := parse_number(seats)) <= MAX_SEATS:
            raise IllegalError(f"{show(seats)} should be from 1 to {MAX_SEATS}")
    bought = None if drop is None else read_amount(drop, "the drop")
    result = None if win is None else read_result(win, "the win")
    wagers = Wagers.read(game, ante, side_bets, meters, strategy, work.part(0, 0.1))
    if result is not None:
        require_possible(-result, wagers, length.rounds, ceil(taken))

    apart = sqrt(length.rounds * _variance_apart(wagers, taken, work.part(0.1, 0.3)))
    total = _wins(wagers, taken, length.rounds, work.part(0.3, 1))
    standing, higher = None if result is None else Standing.of(result, total), None
    if standing and not standing.is_high:
        amount, last = standing.amount, work.part(1, 1)
        higher = higher_meter(
            wagers,
            total.quantile(1 - POOR) - amount,
            standing.log_chance,
            lambda moved: _wins(moved, taken, length.rounds, last).log_chance_to(amount),
        )
    work.progress(1)
    return TableReview(wagers, length, taken, bought, sure, total, standing, apart, higher)


def _wins(wagers: Wagers, seats: Fraction, rounds: int, work: Work) -> Total:
    shares, wins = seat_shares(seats), defaultdict[Fraction, float](float)
    for count, part in work.split(shares):
        nets = table_nets(wagers, count, part)
        whole = sum(map(float, nets.values()))
        for net, weight in nets.items():
            wins[-net] += shares[count] * float(weight) / whole
    return Total(wins, rounds)


def _variance_apart(wagers: Wagers, seats: Fraction, work: Work) -> float:
    """Of one round's win, if each seat had a deck of its own. Envy is still paid."""
    shares, mean, square = seat_shares(seats), 0.0, 0.0
    for count, part in work.split(shares):
        one = Total(table_nets(wagers, 1, part, others=count - 1), 1)
        mean += shares[count] * count * one.mean
        square += shares[count] * (count * one.standard_deviation**2 + (count * one.mean) ** 2)
    return square - mean**2


def seat_shares(seats: Fraction) -> dict[int, Fraction]:
    """The share of rounds with each of the two nearest whole numbers of seats."""
    shares = {floor(seats): 1 - seats % 1, floor(seats) + 1: seats % 1}
    return {count: share for count, share in shares.items() if share}
