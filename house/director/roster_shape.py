"""Rows at either end of a player list that are shaped unlike the rest.

No list of words knows every title or closing line. Their layout gives many of them away.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from house.director.roster_words import without_list_mark
from house.text.sheets import Row

_ENOUGH = 3  # rows that are alike, before another is doubted for differing
_AT_AN_END = 2  # the most rows that a title or a closing takes


class NamedRow(NamedTuple):
    """A row whose wording could be a player's."""

    row: Row
    name: str


def odd_rows(entries: Sequence[NamedRow], rows: Sequence[Row], *, headed: bool) -> dict[int, str]:
    """Why some entries are in doubt, by row number. `rows` are all the sheet's that hold text."""
    doubts: dict[int, str] = {}

    def doubt(odd: Sequence[NamedRow], reason: str) -> None:
        doubts.update({entry.row.number: reason for entry in odd} | doubts)

    doubt(_outside(entries, _is_numbered), "lacks the number or mark that the other rows have")
    rest = [entry for entry in entries if entry.row.number not in doubts]
    if len(rest) > 2:
        doubt(rest[-1:] * _counts(rest[-1], rest[:-1]), "looks like a total")
        if not headed:
            doubt(rest[:1] * _is_set_as_a_title(rest[0], rest[1:], rows), "is set like a title")
    for block in _apart(entries, rows):
        in_a_table = all(_is_bare(entry) == (entry in block) for entry in entries)
        if in_a_table or not headed:
            doubt(block, "stands apart from the list")
    return doubts


def _outside(entries: Sequence[NamedRow], alike: Callable[[NamedRow], bool]) -> list[NamedRow]:
    """The few before and after an unbroken run of rows that are alike."""
    run = [place for place, entry in enumerate(entries) if alike(entry)]
    if len(run) < _ENOUGH or run[-1] - run[0] >= len(run):
        return []
    ends = entries[: run[0]], entries[run[-1] + 1 :]
    return [entry for end in ends if len(end) <= _AT_AN_END for entry in end if _is_bare(entry)]


def _is_numbered(entry: NamedRow) -> bool:
    first = next(filter(None, entry.row.shown))
    return first.rstrip(".)").isdecimal() or without_list_mark(first) != first.replace("**", "")


def _is_bare(entry: NamedRow) -> bool:
    return sum(map(bool, entry.row.shown)) == 1


def _counts(last: NamedRow, above: Sequence[NamedRow]) -> bool:
    """Whether it holds the number of the rows above, which hold no numbers."""
    numbered = any(re.search(r"\d", entry.name) for entry in above)
    return not numbered and str(len(above)) in last.name.split()


def _is_set_as_a_title(first: NamedRow, below: Sequence[NamedRow], rows: Sequence[Row]) -> bool:
    """Underlined, or alone in being in capitals or in being one word."""
    if re.fullmatch("[-=_]{3,}", "".join(rows[rows.index(first.row) + 1].shown)):
        return True
    traits: list[Callable[[str], bool]] = [str.isupper, lambda name: " " not in name]
    return len(below) >= _ENOUGH and any(
        trait(first.name) and not any(trait(entry.name) for entry in below) for trait in traits
    )


def _apart(entries: Sequence[NamedRow], rows: Sequence[Row]) -> Iterator[Sequence[NamedRow]]:
    """What an empty row parts from either end of a list that has no other gap."""
    after_a_gap = {b.number for a, b in pairwise(rows) if b.number - a.number > 1}
    cuts = [n for n, entry in enumerate(entries) if n and entry.row.number in after_a_gap]
    blocks = [entries[a:b] for a, b in pairwise([0, *cuts, len(entries)])]
    body = max(blocks, key=len)
    if len(body) > 1 and all(block is body for block in blocks[1:-1]):
        yield from (one for one in blocks if len(one) <= min(_AT_AN_END, len(body) - 1))
