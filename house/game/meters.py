"""What a progressive's meters gain and pay in one round."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from house.errors import IllegalError
from house.game.amounts import Share
from house.game.model import Game
from house.game.side_bets import SideBet

MeterKey = tuple[str, str]
"""A side bet's name and its meter's."""

Winner = TypeVar("Winner")


def starting_meters(
    game: Game, amounts: Mapping[MeterKey, int | Fraction] | None = None
) -> dict[MeterKey, Fraction]:
    """Every meter of a game: at its amount if one is given, or else at its seed."""
    meters = {(bet.name, m.name): m.seed for bet in game.side_bets for m in bet.meters}
    for key, amount in (amounts or {}).items():
        if key not in meters:
            known = ", ".join(map(repr, meters)) or "none"
            raise IllegalError(f"{game.name} has no meter {key!r}; it has {known}")
        if not isinstance(amount, int | Fraction) or amount < 0:
            raise IllegalError(f"the meter {key!r} is {amount!r}; give an int or Fraction from 0")
        meters[key] = Fraction(amount)
    return meters


def pay_shares(
    bet: SideBet, hits: Mapping[Winner, Share], meters: dict[MeterKey, Fraction]
) -> dict[Winner, Fraction]:
    """The money that each hit of one round wins. It is taken out of `meters`.

    Smaller shares are paid first, each from what is left, and every 100% hit brings a new seed.
    Winners of the same share divide their total equally, so no seat is better than another.
    """
    won: dict[Winner, Fraction] = {}
    for share in sorted(set(hits.values()), key=lambda hit: hit.share):
        key, total = (bet.name, share.meter), Fraction(0)
        winners = [winner for winner, hit in hits.items() if hit == share]
        for _ in winners:
            total += (taken := share.share * meters[key])
            meters[key] = bet.seeds[share.meter] if share.share == 1 else meters[key] - taken
        won |= dict.fromkeys(winners, total / len(winners))
    return won
