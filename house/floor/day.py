"""What a whole table wins the house in a day, on average."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from house.analysis.earnings import ANTE, ROUNDS_PER_HOUR, Earnings
from house.analysis.results import Analysis


@dataclass(frozen=True)
class Day:
    """How a table is taken to be used."""

    seats: Fraction = Fraction(5)
    """How many are filled."""
    hours: Fraction = Fraction(16)
    rounds_per_hour: Fraction = ROUNDS_PER_HOUR
    ante: Fraction = ANTE
    side_stake: Fraction = Fraction(5)
    """On each side bet that has no fixed stake."""
    take_up: Fraction = Fraction(1, 2)
    """The chance that a player makes each side bet, whatever the other players do."""


class DaysWin(NamedTuple):
    """Amounts are in the ante's money."""

    hands: Fraction
    """One for each seat in each round."""
    handle: Fraction
    """Everything staked, side bets included."""
    main_game: Fraction
    side_bets: Fraction
    """After envy, and with each meter at its long-run mean."""

    @property
    def total(self) -> Fraction:
        return self.main_game + self.side_bets


def days_win(played: Analysis, day: Day) -> DaysWin:
    seat, seat_hours = Earnings(played, day.ante, day.rounds_per_hour), day.seats * day.hours
    hands = seat_hours * day.rounds_per_hour
    handle, side_bets = seat.wagered_per_hour * seat_hours, Fraction(0)
    others = (day.seats - 1) * day.take_up  # the mean number whose hands can bring a player envy
    for side in played.side_bets:
        staked = hands * day.take_up * (side.bet.stake or day.side_stake)
        handle += staked
        side_bets -= staked * (side.expected_return + others * side.envy_return)
    return DaysWin(hands, handle, seat.win_per_hour * seat_hours, side_bets)
