"""The words around one column of pays, and what they mean for it."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from house.design.sheets.hands import mentions_hand
from house.design.sheets.layout import Layout
from house.design.sheets.notes import Odds, is_limit, odds_said
from house.design.sheets.pays import is_money, is_plain_number, odds_written
from house.errors import MalformedError
from house.game.amounts import format_amount
from house.game.side_bets import SideBet
from house.text.numbers import parse_money
from house.text.sheets import Row

_STAKE = re.compile(r"([$€£¥] ?\d+(?:\.\d\d)?) (?:\w+ )?(?:bet|wager|stake)", re.I)
_MARKS = tuple("*†‡¹²³⁴")


class Remark(NamedTuple):
    text: str
    partial: bool = False
    """Whether it may be about only some rows, or about another column."""


def remarks_on(
    layout: Layout, column: int, lines: Sequence[Row], passed: Sequence[Row], wager: str
) -> Iterator[Remark]:
    """Its headings, the sheet's name, words beside its `lines`, and the rows `passed` over."""
    yield from map(Remark, [*layout.titles[column], layout.name])
    for row in layout.headings:
        yield from (Remark(cell) for n, cell in enumerate(row.shown) if n not in layout.titles)
    for row in lines:
        yield from (Remark(cell, partial=True) for cell in layout.words_beside(row))
    yield from (Remark(n, partial=True) for n in layout.elsewhere if odds_said(n) == {Odds.FOR})
    for row in [*passed, *layout.asides]:
        if not row.hidden and not layout.is_a_heading(row):
            note = " ".join(filter(None, row.shown))
            partial = _marks_some(note, layout, column, lines) or _names_a_column(note, layout)
            yield Remark(note, partial or mentions_hand(note, besides=wager))


def _marks_some(note: str, layout: Layout, column: int, lines: Sequence[Row]) -> bool:
    """Whether a footnote's mark stands on some of the lines, or on another heading."""

    def marked(cells: Sequence[str]) -> bool:
        return any(cell.endswith(note[0]) and not cell.startswith(note[0]) for cell in cells)

    if not note.startswith(_MARKS) or marked(layout.titles[column]):
        return False
    own = [marked([row.text(layout.hands), row.text(column)]) for row in lines]
    return not all(own) and any(marked(row.shown) for row in [*lines, *layout.headings])


def _names_a_column(note: str, layout: Layout) -> bool:
    words = re.findall(r"\w+", re.sub(r"(?i)(to|for)\W*1\b", "", note))
    words += [word.capitalize() for word in words if len(word) > 1]
    named = (re.findall(r"\w+", layout.names[n])[-1:] for n in layout.choices)
    return len(layout.choices) > 1 and any(word in words for last in named for word in last)


def plain_odds(remarks: Sequence[Remark], cells: Collection[str]) -> tuple[Odds, str]:
    """How a column's plain numbers are meant, and the words that say so. Silence means "to 1"."""
    said: dict[Odds, str] = {}
    for text, partial in remarks:
        meant = odds_said(text)
        said = dict.fromkeys(Odds if partial and Odds.FOR in meant else meant, text) | said
    written = {odds: cell for cell in cells if (odds := odds_written(cell))}
    plain = [cell for cell in cells if is_plain_number(cell)]
    if plain and len(said) > 1:
        doubt = [*said.values()]
    elif plain:
        doubt = [written[Odds.FOR], plain[0]] if not said and Odds.FOR in written else []
    else:
        contrary = len(said) == 1 and written and not written.keys() & said
        doubt = [*said.values(), *written.values()] * bool(
            contrary and not any(map(is_money, cells))
        )
    if doubt:
        quoted = " and ".join(repr(cause[:300]) for cause in dict.fromkeys(doubt))
        raise MalformedError(
            f'after {quoted}, the pays could be "to 1" (the stake is returned as well) or "for 1" '
            "(they include it); choose the odds, to or for"
        )
    return (Odds.FOR, said[Odds.FOR]) if plain and Odds.FOR in said else (Odds.TO, "")


def check_stake(remarks: Sequence[Remark], bet: SideBet) -> None:
    """Sums of money hold for one size of bet, whose stake the house keeps."""
    for text, _ in remarks:
        found = _STAKE.search(text)
        if bet.stake and found and not is_limit(text) and parse_money(found[1]) != bet.stake:
            raise MalformedError(
                f"these sums are for a stake of {found[1]}, and {bet.name} has a stake of "
                f"{format_amount(bet.stake)}; change one of them"
            )
        if odds_said(text) == {Odds.TO} and not re.search(r"to\W*(1|one)", text, re.I):
            raise MalformedError(
                f"the sheet says {text[:300]!r}, but when a game pays a sum the stake is kept; add "
                "the stake to each sum, and leave this note out"
            )
