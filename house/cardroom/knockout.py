"""Rules of every game that is played until one player has all the chips."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

Who = TypeVar("Who", bound=Hashable)

_ROUND_NUMBERS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)


def risen_by_half(amount: int, step: int) -> int:
    """The round multiple of `step` nearest to half as much again: 20, 30, 50, 80, 120, 200."""
    scale: int = 10 ** (len(str(3 * amount // 2)) - 1)
    candidates = [number * scale // 10 for number in _ROUND_NUMBERS]
    fitting = [
        number for number in candidates if amount < number <= 2 * amount and not number % step
    ]
    if not fitting:
        return (3 * amount // 2 // step + 1) * step
    return min(fitting, key=lambda number: (abs(2 * number - 3 * amount), -number))


def finishing_places(starting_stacks: Mapping[Who, int], survivors: int) -> dict[Who, int]:
    """For players out in one hand: the larger starting stack is higher, and equal ones share."""
    return {
        who: survivors + 1 + sum(other > stack for other in starting_stacks.values())
        for who, stack in starting_stacks.items()
    }
