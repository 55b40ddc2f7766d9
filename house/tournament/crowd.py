"""The computer players of a rehearsal: what they buy, when they come and how long they think."""

import math
import random
from dataclasses import dataclass
from decimal import Decimal

from house.cardroom import Player, computer_player
from house.cardroom.computer import STYLES
from house.tournament.rules import Rehearsal

_LATEST_ARRIVAL = 45 * 60
_LATEST_QUIT = 3 * 3600
_THINKING_SPREAD = 0.9  # of its logarithm: 1 decision in 140 takes six times the average


@dataclass
class Guest:
    player: Player
    prepaid: bool
    buys_at_sign_in: bool
    arrives: int | None  # seconds after the start, or never
    quits: int | None
    rebuys_left: int
    tops_up_under: float  # as a share of the largest stack that may re-buy


def invite(habits: Rehearsal, rng: random.Random, *, play: random.Random) -> Guest:
    """Saved events rely on the draws from `rng`. Those from `play` are free to change."""

    def chance(percent: Decimal) -> bool:
        return 100 * rng.random() < percent

    arrives = rng.randint(1, _LATEST_ARRIVAL) if chance(habits.late_percent) else 0
    comes = not chance(habits.absent_percent)
    return Guest(
        player=computer_player(f"{play.choice(list(STYLES))}-quick", play),
        prepaid=chance(habits.prepaid_percent),
        buys_at_sign_in=chance(habits.sign_in_percent),
        arrives=arrives if comes else None,
        quits=rng.randint(arrives + 1, _LATEST_QUIT) if chance(habits.quit_percent) else None,
        rebuys_left=rng.randint(1, habits.rebuy_budget) if chance(habits.rebuy_percent) else 0,
        tops_up_under=rng.uniform(0.1, 0.6),
    )


def thinking_time(habits: Rehearsal, rng: random.Random) -> int:
    centre = math.log(habits.action_seconds) - _THINKING_SPREAD**2 / 2
    return max(1, round(rng.lognormvariate(centre, _THINKING_SPREAD)))
