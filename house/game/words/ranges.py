"""A range of starting hands as a dealer would say it, for readers who know no range notation."""

import re

from house.cards import RANK_NAMES, RANKS, Card
from house.ranges import ANY_TWO, Range

_RUN = re.compile(r"(\w)(\w)([so]?)(\+?)(?:-\w(\w)[so]?)?")
_SUITS = {"": "", "s": "suited ", "o": "offsuit "}
_ACE = RANKS.index("A")


def range_in_words(hands: Range) -> str:
    """Such as "a pair or 17 blackjack points", or "any pair or any ace"."""
    if hands == ANY_TWO:
        return "any two cards"
    for points in range(5, 22):
        reaching = {two for two in ANY_TWO.pairs if sum(map(_blackjack_points, two)) >= points}
        if hands.pairs == reaching:
            return f"{points} blackjack points"
        if hands.pairs == reaching | Range.parse("22+").pairs:
            return f"a pair or {points} blackjack points"
    *most, last = map(_run_in_words, str(hands).split(", "))
    return f"{', '.join(most)} or {last}" if most else last


def _blackjack_points(card: Card) -> int:
    return 11 if card.rank == _ACE else min(card.rank + 2, 10)


def _run_in_words(run: str) -> str:
    """One part of a range's own spelling: "77+", "A2s-A5s", "KQ" or "AsKs"."""
    found = _RUN.fullmatch(run)
    if not found:
        return run
    high, low, suits, upwards, end = found.groups()
    if high == low:
        if upwards:
            return "any pair" if low == "2" else f"a pair of {_plural(low)} to aces"
        return f"a pair of {_plural(low)}" + (f" to {_plural(end)}" if end else "")
    if upwards and (high, low) == ("A", "2"):
        return f"any {_SUITS[suits]}ace"
    first = f"{_SUITS[suits]}{_name(high)}-{_name(low)}"
    if upwards:
        end = RANKS[RANKS.index(high) - 1]
    return f"{first} to {_name(high)}-{_name(end)}" if end else first


def _name(rank: str) -> str:
    return RANK_NAMES[RANKS.index(rank)]


def _plural(rank: str) -> str:
    return "sixes" if rank == "6" else f"{_name(rank)}s"
