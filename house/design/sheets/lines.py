"""Rows that were read, put together as a paytable that pays just what they say."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from house.cards import Category
from house.design.sheets.hands import Claim, ranked
from house.design.sheets.pays import NoPay
from house.game.amounts import Pay, Share, Sum
from house.game.lines import CardLine, HandLine, Line, card_line
from house.game.paytable import AnyTable, PayLine, Paytable

_ROYAL = HandLine.of_category(Category.ROYAL_FLUSH)
_NEVER_IN_THREE = (Category.TWO_PAIR, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND)


class ReadLine(NamedTuple):
    """One row, read. `place` is its name in a message: "row 3 (flush)"."""

    number: int
    place: str
    claim: Claim
    pay: Pay | NoPay

    @property
    def line(self) -> Line:
        hands, hole, dealer = self.claim.hands, self.claim.hole, self.claim.dealer
        return CardLine(next(iter(hands), None) or None, hole, dealer) if hole else hands[0]


def build_table(entries: Sequence[ReadLine], *, hole: bool, for_one: bool) -> AnyTable:
    """A deal that fits several lines gets the best pay, unless one line narrows the other."""
    paid = [PayLine(e.line, e.pay) for e in entries if not isinstance(e.pay, NoPay)]
    lines: list[PayLine[Line, Pay]] = []
    for one in sorted(paid, key=lambda paid: _size(paid.pay), reverse=True):
        wider = (n for n, other in enumerate(lines) if _within(one.line, other.line, hole))
        lines.insert(next(wider, len(lines)), one)
    return Paytable(tuple(lines), hole, for_one)


def contradictions(
    entries: Sequence[ReadLine], table: AnyTable, hole_cards: int | None
) -> Iterator[tuple[ReadLine, str]]:
    """Each row that the table would not pay as it is written, and why.

    `hole_cards` is how many cards a bet on them alone looks at, if it is one and that is known.
    """
    order = [line for line in ranked(table.hole) if _possible(line, table.hole, hole_cards)]
    paying = [entry for entry in entries if not isinstance(entry.pay, NoPay)]
    for entry in entries:
        line, hands, loses = entry.line, entry.claim.hands, entry.pay is NoPay.LOSES
        twin = next((other for other in paying if other.line == line), entry)
        if entry.pay is NoPay.NOT_OFFERED or (
            loses and entry.claim.rest and not entry.claim.closed
        ):
            continue
        if twin is not entry:
            yield entry, f"{twin.place} already pays {line}; keep one table, with a row to a hand"
        elif isinstance(line, CardLine):
            if loses and any(_overlaps(line, other.line, table.hole) for other in paying):
                yield entry, "this loses, but another row pays those cards; give a pay"
        elif wrong := [h for h in hands if h in order and _payer(table, h) not in (h, None, line)]:
            clash = "this loses, but a worse hand is paid" if loses else "another row is within it"
            yield entry, f"{clash}; say what {wrong[0]} pays"
        elif entry.claim.closed and not loses:
            above = [
                h for h in order if h not in hands and h != _ROYAL and _payer(table, h) == line
            ]
            if above:
                yield entry, f"this stops at {hands[-1]}, and no row says what {above[0]} pays"


def _payer(table: AnyTable, hand: HandLine) -> Line | None:
    return paid.line if (paid := table.paying(hand)) else None


def _possible(line: HandLine, hole: bool, cards: int | None) -> bool:
    if hole and cards == 2:
        return line.category <= Category.PAIR
    return not hole or line.category not in _NEVER_IN_THREE


def _size(pay: Pay) -> tuple[int, Fraction]:
    if isinstance(pay, Share):
        return 2, pay.share
    return (1, pay.amount) if isinstance(pay, Sum) else (0, pay)


def _within(inner: Line, outer: Line, hole: bool) -> bool:
    """Whether every deal that matches one line matches the other."""
    one, other, order = card_line(inner), card_line(outer), ranked(hole)
    return order.index(one.hand or order[0]) >= order.index(other.hand or order[0]) and all(
        wide is None or (narrow is not None and narrow.pairs <= wide.pairs)
        for narrow, wide in ((one.hole, other.hole), (one.dealer, other.dealer))
    )


def _overlaps(loser: CardLine, other: Line, hole: bool) -> bool:
    """Whether a line may pay the loser's cards, short of being an exception to it."""
    cards = card_line(other).hole
    shared = cards is None or loser.hole is None or cards.pairs & loser.hole.pairs
    return bool(shared) and not _within(other, loser, hole)
