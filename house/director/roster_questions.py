"""What the director is asked about a player list: all that could mean that someone is not playing.

A row falls under a question by a value, such as its cell in the column "Can you attend?". The
director says of each value whether its rows play. No value's meaning is guessed.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from house.errors import show
from house.text.sheets import Row
from house.tournament.desk import tidy_text

MARKED = "Marked rows"
UNLIKE = "which is unlike the other names"

_EMPTY, _EMAIL, _PHONE, _DATE = "(empty)", "(an e-mail address)", "(a phone number)", "(a date)"
_KINDS = {
    _EMAIL: r"[\w.+'-]+@[\w.-]+",
    _DATE: r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T,]+[\d:]+( ?[ap]m)?)?",
    _PHONE: r"\+?([ ().-]*\d){7,15}",
}
# These only keep a title, a heading or a total from being ticked as a player.
_NO_NAME = re.compile(
    r"\b(list|waitlist|reserves|poker|hold.?em|tournament|players|entrants|entries|guests"
    r"|attendees|volunteers|(sub)?totals?)\b|:$|^```",
    re.IGNORECASE,
)
# And these only bring a question about a row that is typed just like a name.
_STATUS = re.compile(r"\b(cancel|confirm|reserve|wait|stand.?by|maybe|not\b|no\b)", re.IGNORECASE)
_REMARK = re.compile(r"\s[(\[].*|\s[-–—/]\s.*|[?*!]{1,9}$|[~✗✘❌].*")


class Question(NamedTuple):
    topic: str
    value: str


def looks_like_a_name(text: str) -> bool:
    return _has_letters(text) and _kind(text) == text and not _NO_NAME.search(_without_remark(text))


def questions(
    rows: Sequence[Row], names: Mapping[int, str], unused: Mapping[int, str], *, headed: bool
) -> dict[int, list[Question]]:
    """By number, for each row that may be a player's. `unused` titles the other columns."""
    people = [row for row in rows if _may_be_a_player(row, names[row.number])]
    asked: dict[int, list[Question]] = {row.number: [] for row in people}
    odd = _odd_rows(people, names)
    if people and not headed and len(people[0].cells) > 1:
        odd.add(people[0].number)  # it may be a heading in words unknown here

    for column, title in unused.items():
        values = {row.number: _kind(tidy_text(row.text(column))) for row in people}
        if not _is_harmless(list(values.values())):
            for number, value in values.items():
                asked[number].append(Question(f"Column {title}", value))

    parts = dict(_parts(rows, {row.number for row in people}, odd))
    if len(set(parts.values())) > 1:
        for number, part in parts.items():
            asked[number].append(Question("Parts of the list", part))

    for row in people:
        name = names[row.number]
        remark = _REMARK.search(name)
        marks = {
            "Struck through": bool(row.struck),
            "Hidden in the sheet": row.hidden,
            f"With the remark {show(remark[0].strip() if remark else '')}": bool(remark),
            f"{show(name)}, {UNLIKE}": row.number in odd and not remark,
        }
        asked[row.number] += [Question(MARKED, mark) for mark in marks if marks[mark]]
    return asked


def person(name: str) -> str:
    """The same for each row of one person: "Ann Lee (cancelled)" is Ann Lee, "Ann Lee (Jr)" not."""
    remark = _REMARK.search(name)
    return (_without_remark(name) if remark and _STATUS.search(remark[0]) else name).casefold()


def _may_be_a_player(row: Row, name: str) -> bool:
    """A title or a total has no other words beside it, as Sam List may have."""
    return looks_like_a_name(name) or (_has_letters(name) and sum(map(_has_letters, row.shown)) > 1)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _without_remark(name: str) -> str:
    return _REMARK.sub("", name).strip() or name


def _kind(text: str) -> str:
    """The text, or the kind of thing that it is if its own value says nothing about coming."""
    kinds = (kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, text, re.IGNORECASE))
    return next(kinds, text or _EMPTY)


def _is_harmless(values: list[str]) -> bool:
    """Ways to reach people, a date for everyone, or a number of its own for each."""
    kinds = set(values)
    numbered = all(re.fullmatch(r"0*[1-9]\d*[.)]?", value) for value in values)
    return (
        kinds <= {_EMPTY, _EMAIL, _PHONE}
        or kinds == {_DATE}
        or (numbered and len(kinds) == len(values))
    )


def _odd_rows(people: Sequence[Row], names: Mapping[int, str]) -> set[int]:
    """Those with a look that few others share, as a heading or a remark among names has."""
    looks: list[Callable[[Row, str], bool]] = [
        lambda row, _: sum(map(bool, row.shown)) == 1,
        lambda row, _: not re.match(r"\d|[-*•–] ", row.text(0)),
        lambda _, name: " " not in name,
        lambda _, name: name.count(" ") > 3,
        lambda _, name: name.split()[-1].isupper() and len(name.split()[-1]) > 2,
        lambda _, name: name.split()[-1].islower(),
        lambda _, name: bool(re.search(r"[\d,;:#]", name)),
    ]
    plain = {row.number: _without_remark(names[row.number]) for row in people}
    odd = {number for number, name in plain.items() if _STATUS.search(name)}
    odd |= {number for number, name in plain.items() if not looks_like_a_name(name)}
    for look in looks:
        having = [row.number for row in people if look(row, plain[row.number])]
        if 3 * len(having) <= len(people):
            odd.update(having)
    return odd


def _parts(rows: Sequence[Row], people: set[int], odd: set[int]) -> Iterator[tuple[int, str]]:
    """Each player's part of the list. One begins at whatever may be a heading."""
    gaps = Counter(below.number - above.number for above, below in pairwise(rows))
    usual_gap = min(gaps, key=lambda gap: (-gaps[gap], gap), default=1)
    part = heading = "At the top"
    previous, first = 0, min(people, default=0)
    for row in rows:
        alone = sum(map(bool, row.shown)) == 1
        if alone and previous in people and row.number - previous > usual_gap:
            part = heading = f"After the gap, from row {row.number}"
        text = tidy_text(" ".join(row.shown))
        if row.number in people:
            yield row.number, part
            if alone and row.number in odd and row.number != first:
                part = f"{heading}, below {show(text)} (row {row.number})"
        elif _has_letters(text):
            part = heading = f"Under {show(text)} (row {row.number})"
        previous = row.number
