"""A hand and its pay as a line, and lines as a paytable that pays just what they say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from house.cards import Category
from house.design.sheets import pays
from house.design.sheets.hands import IN_THE_HOLE, Claim, read_claim
from house.design.sheets.pays import NoPay, Odds
from house.design.sheets.remarks import Remark
from house.errors import InputError, show
from house.game.amounts import Pay, Share, Sum
from house.game.lines import ANY_HAND, CardLine, HandLine, Line, card_line, lines_of
from house.game.paytable import AnyTable, PayLine, Paytable
from house.game.ranking import THREE_CARD, Ranking
from house.game.side_bets import SideBet
from house.text.numbers import parse_money

_ROYAL = HandLine.of_category(Category.ROYAL_FLUSH)


class ReadLine(NamedTuple):
    """One line of the sheet, read. `number` is that of its row."""

    number: int
    claim: Claim
    pay: Pay | NoPay
    cell: str
    """The pay as it is written."""

    @property
    def line(self) -> Line:
        hands, hole, dealer = self.claim.hands, self.claim.hole, self.claim.dealer
        if hole is None:
            return hands[0]
        return CardLine(hands[0] if hands and hands[0] != ANY_HAND else None, hole, dealer)

    @property
    def size(self) -> tuple[int, Fraction]:
        """A key that sorts lines by their pays: odds, then sums, then shares of a meter."""
        if isinstance(self.pay, Share):
            return 2, self.pay.share
        if isinstance(self.pay, Sum):
            return 1, self.pay.amount
        return 0, Fraction(-1) if isinstance(self.pay, NoPay) else self.pay


class Destination(NamedTuple):
    """What is known of the wager that a table is for."""

    name: str = ""
    table: AnyTable = Paytable(())
    bet: SideBet | None = None
    hole_cards: int = 0
    """How many cards it looks at, if it is a bet on two or three hole cards alone."""
    pushes_below: bool = False
    """Whether a hand below the lowest line pushes, as a win on the ante does, or else loses."""

    def read_line(
        self, label: str, cell: str, column: list[str], odds: Odds | None
    ) -> tuple[Claim, Pay | NoPay]:
        """`column` has all the pays. `odds` is how the sheet means plain numbers, if it says."""
        if not (claim := read_claim(label, self.table.ranking)):
            raise InputError(f"{show(label)} is not a hand")
        if claim.hole and not self.bet:
            raise InputError("only a side bet can pay on named cards; name one to import to")
        if self.table.ranking != THREE_CARD and self.name and "mini" in label.casefold():
            raise InputError(f"{show(label)} is a hand of three cards; leave it out")
        says_hole = re.search(f"(?i){IN_THE_HOLE}|suit|dealer", label)
        if not (self.hole_cards or claim.hands or says_hole):
            raise InputError('this could be the top of a hand; for hole cards add "in the hole"')
        pay = pays.read_pay(cell, odds, self.bet, pays.decimal_comma(column))
        plain = pays.is_plain_number(cell)
        if pay == 0 and cell.startswith("0") and not self.pushes_below:
            if claim.rest:
                pay = NoPay.LOSES
            elif plain and NoPay.LOSES not in map(pays.no_pay, column):
                raise InputError(f"{show(cell)} could be a push or a loss; write which")
        elif plain and pay != 0 and odds is None and any(map(pays.is_money, column)):
            raise InputError(f'{show(cell)} could be odds or money; add its sign, or "to 1"')
        if pay is NoPay.LOSES and self.pushes_below and not pays.is_only_unpaid(cell):
            raise InputError(self._cannot_lose())
        return claim, pay

    def objection(self, remark: Remark) -> str:
        """Why the wager cannot do what a remark says; empty if it can."""
        if remark.others_lose and self.pushes_below:
            return self._cannot_lose()
        if self.bet and (stake := self.bet.stake):
            for limit in remark.limits:
                if not _is_amount(limit, stake):
                    return (
                        f"this allows a bet of {limit}, but the stake of {self.name} is fixed at "
                        f"{self.bet.currency}{float(stake):g}; change it, or leave this out"
                    )
        return ""

    def _cannot_lose(self) -> str:
        return (
            f"{self.name} cannot lose with a hand that beats the dealer, and pushes if that has no "
            "pay; write push or a pay, or leave the row out"
        )

    def as_cards(self, lines: list[ReadLine]) -> list[ReadLine]:
        """Beside named cards, pairs are cards too. Of three cards, "a pair" takes better hands."""
        if not self.hole_cards or not any(line.claim.hole for line in lines):
            return lines
        exact = [n for n in lines if self.hole_cards == 2 or n.claim.closed]
        return [n._replace(claim=n.claim.as_cards()) if n in exact else n for n in lines]


def _is_amount(text: str, amount: Fraction) -> bool:
    try:
        return parse_money(text.rstrip(".,")) == amount
    except InputError:
        return False


def backwards(entries: Sequence[ReadLine], ranking: Ranking) -> Iterator[tuple[ReadLine, str]]:
    """Each row whose odds, such as 1:50, pay under half the stake, or less than a worse hand."""
    odds = [(entry, entry.pay) for entry in entries if isinstance(entry.pay, Fraction)]
    for entry, pay in odds:
        two = re.search(r"(?i)(\d+)\W*(?:to|[:/–-])\W*(\d+)", entry.cell)
        if not two or not 0 < pay < 1:
            continue
        worse = (its for other, its in odds if _within(entry.line, other.line, ranking))
        if 2 * pay < 1 or max(worse) > pay:
            why = (
                f"these odds look written backwards; write {two[2]} to {two[1]} if that is meant, "
                f"or else write the pay as a decimal, such as 0.25"
            )
            yield entry, why


def build_table(entries: Sequence[ReadLine], like: AnyTable, *, for_one: bool) -> AnyTable:
    """A deal that fits several lines gets the best pay, unless one line narrows the other."""
    lines: list[PayLine[Line, Pay]] = []
    for one in sorted(entries, key=lambda entry: entry.size, reverse=True):
        if not isinstance(one.pay, NoPay):
            wider = (
                n for n, paid in enumerate(lines) if _within(one.line, paid.line, like.ranking)
            )
            lines.insert(next(wider, len(lines)), PayLine(one.line, one.pay))
    return replace(like, lines=tuple(lines), for_one=for_one)


def contradictions(
    entries: Sequence[ReadLine], table: AnyTable, two_cards: bool
) -> Iterator[tuple[ReadLine, str]]:
    """Each row that the table would not pay as it is written, and why.

    `two_cards` says that the bet looks at two cards alone, which make a pair at best.
    """
    order = [
        n
        for n in lines_of(table.ranking, table.hands)
        if not two_cards or n.category <= Category.PAIR
    ]
    paying = [entry for entry in entries if not isinstance(entry.pay, NoPay)]
    for entry in entries:
        line, hands, loses = entry.line, entry.claim.hands, entry.pay is NoPay.LOSES
        twin = next((other for other in paying if other.line == line), entry)
        if entry.pay is NoPay.NOT_OFFERED or (
            loses and entry.claim.rest and not entry.claim.closed
        ):
            continue
        if twin is not entry:
            yield entry, f"another row already pays {line}; keep one table, with a row to a hand"
        elif isinstance(line, CardLine):
            if loses and any(_overlaps(line, other.line, table.ranking) for other in paying):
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


def _within(inner: Line, outer: Line, ranking: Ranking) -> bool:
    """Whether every deal that matches one line matches the other."""
    one, other = card_line(inner), card_line(outer)
    return ranking.strength(one.hand or ANY_HAND) >= ranking.strength(
        other.hand or ANY_HAND
    ) and all(
        wide is None or (narrow is not None and narrow.pairs <= wide.pairs)
        for narrow, wide in ((one.hole, other.hole), (one.dealer, other.dealer))
    )


def _overlaps(loser: CardLine, other: Line, ranking: Ranking) -> bool:
    """Whether a line may pay the loser's cards, short of being an exception to it."""
    cards = card_line(other).hole
    shared = cards is None or loser.hole is None or cards.pairs & loser.hole.pairs
    return bool(shared) and not _within(other, loser, ranking)
