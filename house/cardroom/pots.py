"""Uncalled chips, side pots and shares."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]  # who can win it, from the button's left


def uncalled(paid: Mapping[int, int], live: Collection[int]) -> list[tuple[int, int]]:
    """The seats that get chips back because no live opponent has matched them, and how many."""
    second, most = sorted(paid.values())[-2:]
    matched = 0
    for seat in live:
        if paid[seat] >= second:
            matched = second
            break
        if paid[seat] > matched:
            matched = paid[seat]
    if most == matched:
        return []
    return [(seat, chips - matched) for seat, chips in paid.items() if chips > matched]


def build_pots(paid: Mapping[int, int], live: Sequence[int], dead: int = 0) -> list[Pot]:
    """The main pot, then a side pot for each all-in level, once a betting round has closed.

    `dead` chips, such as a big-blind ante, count towards nobody's level and go to the main pot.
    """
    pots, below = [], -dead
    for level in sorted({paid[seat] for seat in live}):
        total = sum([chips if chips < level else level for chips in paid.values()])
        if total > below:
            pots.append(Pot(total - below, tuple([seat for seat in live if paid[seat] >= level])))
        below = total
    return pots


def split(amount: int, winners: int, chip: int) -> list[int]:
    """Equal shares in whole chips. The odd chips go one each to the first winners."""
    if winners == 1:
        return [amount]
    share = amount // (winners * chip) * chip
    odd = amount - share * winners
    return [share + max(0, min(chip, odd - place * chip)) for place in range(winners)]
