"""One column of a sheet as a paytable, with an account of every row."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

from house.design.sheets.hands import Claim, mentions_hand, read_claim
from house.design.sheets.layout import Layout
from house.design.sheets.lines import ReadLine, build_table, contradictions
from house.design.sheets.notes import Odds, is_limit
from house.design.sheets.pays import (
    NoPay,
    PayReader,
    is_money,
    is_plain_number,
    no_pay,
    odds_written,
)
from house.design.sheets.remarks import check_stake, plain_odds, remarks_on
from house.design.sheets.rows import RowStatus, SheetRow, why_passed_over
from house.errors import InputError, MalformedError, show
from house.game.amounts import Pay
from house.game.lines import HandLine
from house.game.paytable import AnyTable
from house.game.side_bets import SideBet
from house.text.numbers import parse_number
from house.text.sheets import Row

_CONDITION = re.compile(
    r"\b(only|must|if|unless|except|using|when|plus|requires?|hole|each|per)\b"
    r"|^\W*(in )?((club|diamond|heart|spade)s|natural|sequential|(un)?suited)\W*$",
    re.I,
)


@dataclass(frozen=True)
class Destination:
    """What is known of the wager that a table is for."""

    name: str = ""
    hole: bool = False
    hole_cards: int | None = None
    bet: SideBet | None = None
    pushes_below: bool = False
    """Whether a hand below the lowest line pushes, as a win on the ante does, or else loses."""


class ColumnReading:
    """`table` is None if there is a `problem`. `rows` and `notes` are given either way."""

    def __init__(
        self,
        layout: Layout,
        column: int,
        wager: Destination,
        *,
        skip: Collection[int] = (),
        odds: Odds | None = None,
    ) -> None:
        self._layout, self._column, self._wager = layout, column, wager
        self._unit = "column" if layout.across else "row"
        self._envy = column in layout.envy
        self.rows: dict[int, SheetRow] = {}
        self.notes: list[str] = []
        self.problem: str | None = None
        self.table: AnyTable | None = None
        for row in layout.rows:
            reason = why_passed_over(layout, row, column, wager.name)
            status = RowStatus.PASSED if reason else RowStatus.USED
            if row.number in skip:
                status, reason = RowStatus.UNTICKED, "it was left out on request"
            self.rows[row.number] = SheetRow(row.number, row.shown, status, reason or "")
        self._lines = [row for row in layout.rows if self.rows[row.number].status is RowStatus.USED]
        self._cells = {row.number: self._cell(row) for row in self._lines}
        self._read(odds)

    def _read(self, asked: Odds | None) -> None:
        layout, bet, cells = self._layout, self._wager.bet, list(self._cells.values())
        passed = [row for row in layout.rows if self.rows[row.number].status is RowStatus.PASSED]
        remarks = list(remarks_on(layout, self._column, self._lines, passed, self._wager.name))
        doubt, odds, because = None, asked or Odds.TO, ""
        try:
            if not asked:
                odds, because = plain_odds(remarks, cells)
            if bet and bet.stake and any(map(is_money, cells)):
                check_stake(remarks, bet)
        except InputError as error:
            doubt = str(error)
        if because:
            self.notes.append(f'Plain numbers are read "for 1", because of {because[:300]!r}.')
        reader = PayReader(cells, bet)
        entries = [entry for row in self._lines if (entry := self._entry(row, reader, odds))]
        if self._wager.hole and not self._envy and any(entry.claim.hole for entry in entries):
            entries = [  # among three cards, "a pair" takes better hands that are in no range
                e._replace(claim=e.claim.as_cards()) if e.claim.closed or two_cards else e
                for two_cards in [self._wager.hole_cards == 2]
                for e in entries
            ]
        written = {odds if is_plain_number(cell) else odds_written(cell) for cell in cells}
        for_one = written - {None} == {Odds.FOR}
        table = build_table(entries, hole=self._wager.hole, for_one=for_one)
        for entry in entries:
            self._account(entry, table)
        for entry, why in contradictions(entries, table, self._wager.hole_cards):
            self._stop(entry.number, entry.place, why)
        empty = None if table.lines or self._envy else "no row pays anything"
        self.problem = self.problem or doubt or empty
        self.table = None if self.problem else table

    def _stop(self, number: int, place: str, why: str) -> None:
        self.rows[number] = SheetRow(number, self.rows[number].cells, RowStatus.UNREAD, why)
        self.problem = self.problem or f"{place}: {why}"

    def _account(self, entry: ReadLine, table: AnyTable) -> None:
        row = self.rows[entry.number]
        if not isinstance(entry.pay, NoPay):
            self.rows[row.number] = replace(row, reading=f"{entry.line}: {table.show(entry.pay)}")
            return
        reason, below = str(entry.pay), entry.claim.hands and table.paying(entry.claim.hands[0])
        if entry.pay is NoPay.LOSES and self._wager.pushes_below:
            reason = "it has no pay, so a win with it pushes"
        elif entry.pay is NoPay.NOT_OFFERED and below and not self._envy:
            reason += f", so it is paid as {below.line}"
            self.notes.append(f"{entry.place.capitalize()}: {reason}.")
        self.rows[row.number] = replace(row, status=RowStatus.PASSED, reason=reason)

    def _cell(self, row: Row) -> str:
        """The pay as it is shown, with the unit that its heading gives."""
        cell, title = row.text(self._column), self._layout.names[self._column]
        if isinstance(row.cell(self._column), int | float):  # a number's marks are in no doubt
            cell = re.sub(r"(?<=\d),|(?<=\d)\.0+\b|(?<=\.\d\d)0+\b", "", cell)
        unit = re.search(r"[$€£¥]|(?<![\d\s])\s*%", title)
        if unit and is_plain_number(cell) and not is_limit(title):
            return f"{cell}%" if "%" in unit[0] else unit[0] + cell
        return cell

    def _entry(self, row: Row, reader: PayReader, odds: Odds) -> ReadLine | None:
        label, cell = row.text(self._layout.hands), self._cells[row.number]
        place = f"{self._unit} {row.number}"
        try:
            if not (claim := read_claim(label, self._wager.hole)):
                raise MalformedError(_not_a_hand(label, self.rows[row.number].text))
            place += f" ({_name(label, claim)})"
            self._check(row, claim)
            pay = NoPay.NOT_OFFERED if self._envy and not cell else reader.read(cell, odds)
            if not isinstance(pay, NoPay):
                _require_as_shown(row, self._column, cell)
                pay = self._plain_number(cell, pay, rest=claim.rest)
            return ReadLine(row.number, place, claim, pay)
        except InputError as error:
            self._stop(row.number, place, str(error))
            return None

    def _check(self, row: Row, claim: Claim) -> None:
        """The wager can pay on this row's hand, and nothing else in the row changes its meaning."""
        label, wager = row.text(self._layout.hands), self._wager
        if claim.hole and not wager.bet:
            raise MalformedError("only a side bet can pay on named cards; name one to import to")
        if wager.name and not wager.hole and "mini" in label.casefold():
            raise MalformedError(f"{show(label)} is a hand of three hole cards; leave it out")
        if words := next(filter(_CONDITION.search, self._layout.words_beside(row)), ""):
            raise MalformedError(f"{show(words)} may change what this pays; remove it, or the row")
        self._layout.require_whole(row)

    def _plain_number(self, cell: str, pay: Pay, *, rest: bool) -> Pay | NoPay:
        """A number with no words may be meant as a loss, or as money."""
        cells, plain = self._cells.values(), is_plain_number(cell)
        if pay and plain and any(map(is_money, cells)):
            raise MalformedError(
                f"{show(cell)} could be odds or money, as other rows pay money; add its sign, "
                'or write it with "to" or "for"'
            )
        if pay or not cell.startswith("0") or self._wager.pushes_below:
            return pay
        if rest:
            return NoPay.LOSES
        if plain and not any(no_pay(other) is NoPay.LOSES for other in cells):
            raise MalformedError(f'{show(cell)} could be a push or a loss; write "push" or "loses"')
        return pay


def _name(label: str, claim: Claim) -> str:
    plain = claim == Claim(claim.hands[:1])
    return str(claim.hands[0]) if plain else " ".join(label.casefold().strip(" _*").split())


def _not_a_hand(label: str, row: str) -> str:
    fault = f"{show(label)} is not a hand"
    try:
        if mentions_hand(label) and len(label.split()) < 4 and "suit" not in label.casefold():
            HandLine.parse(label)
    except InputError as error:
        fault = str(error)
    stop = "" if fault.endswith("?") else "."
    return f"{fault}{stop} Mend the row {row[:200]!r}, or leave it out"


def _require_as_shown(row: Row, column: int, cell: str) -> None:
    """A format that rounds 1.5 to 2 gives the cell two pays."""
    held, found = row.cell(column), re.search(r"(\d+ (?=\d+/))?\d[\d.]*(E[+-]\d+|/\d+)?", cell)
    if isinstance(held, int | float) and found:
        scale = 100 if "%" in row.text(column) else 1
        if abs(parse_number(found[0], decimal_comma=False) / scale - Fraction(held)) > 1e-6:
            raise MalformedError(
                f"the cell shows {show(cell)} but holds {held:.10g}; give it the one that you mean"
            )
