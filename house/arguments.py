"""Checks on the numbers that callers pass in."""

import operator
from typing import SupportsIndex

from house.errors import IllegalError, MalformedError
from house.machine import usable_cores

MAX_THREADS = 256


def whole_number(number: SupportsIndex, least: int, most: int, what: str) -> int:
    try:
        whole = operator.index(number)
    except TypeError:
        raise MalformedError(f"{what} must be a whole number, not {number!r}") from None
    if not least <= whole <= most:
        raise IllegalError(f"{what} must be from {least:,} to {most:,}, not {whole:,}")
    return whole


def thread_count(threads: int | None) -> int:
    """None stands for every core that this process may use."""
    if threads is not None:
        return whole_number(threads, 1, MAX_THREADS, "threads")
    return min(usable_cores(), MAX_THREADS)
