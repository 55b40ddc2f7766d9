"""The computer players of a rehearsal: what they buy, when they come and how long they think."""

import math
import random
from dataclasses import dataclass

from house.cardroom import Player, computer_player
from house.cardroom.computer import STYLES
from house.tournament.draws import SeedDraws
from house.tournament.rules import Rehearsal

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


def invite(habits: Rehearsal, draws: SeedDraws, *, play: random.Random) -> Guest:
    """A guest's playing style is not a recorded draw, since a save holds their actions."""
    return Guest(computer_player(f"{play.choice(list(STYLES))}-quick", play), **draws.guest(habits))


def thinking_time(habits: Rehearsal, rng: random.Random) -> int:
    centre = math.log(habits.action_seconds) - _THINKING_SPREAD**2 / 2
    return max(1, round(rng.lognormvariate(centre, _THINKING_SPREAD)))
