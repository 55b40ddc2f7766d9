"""The race for odd chips at a colour-up."""

import random
from collections.abc import Mapping


def race(stacks: Mapping[int, int], *, old: int, new: int, rng: random.Random) -> dict[int, int]:
    """One table's stacks in `new` chips. Each odd chip is a chance to win one of those that the
    odd chips add up to; nobody wins two, and nobody is raced out of the event."""
    odd = {player: stack % new for player, stack in stacks.items() if stack % new}
    # The highest of n cards is distributed as one uniform draw to the power 1/n.
    best_card = {player: rng.random() ** (old / chips) for player, chips in odd.items()}
    won = (2 * sum(odd.values()) + new) // (2 * new)
    winners = sorted(odd, key=best_card.__getitem__, reverse=True)[:won]
    raced = {player: stack - stack % new for player, stack in stacks.items()}
    for player in winners:
        raced[player] += new
    return {player: max(new, raced[player]) if stack else 0 for player, stack in stacks.items()}
