"""A sheet as paytables, with an account of every row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from house.design.sheets import pays
from house.design.sheets.cells import WIDE_GAP, filled
from house.design.sheets.hands import read_claim
from house.design.sheets.layout import Layout, has_words, words_of
from house.design.sheets.lines import Destination, ReadLine, backwards, build_table, contradictions
from house.design.sheets.pays import NoPay, Odds
from house.design.sheets.remarks import HANDS_HEADING, Remark, read_remark
from house.errors import InputError, show
from house.game.paytable import AnyTable
from house.text.numbers import parse_money
from house.text.sheets import Row, Worksheet, pick_sheet

MAX_CELLS, MAX_FILLED_ROWS, MAX_LETTERS, MAX_ROW_LETTERS = 5_000, 500, 50_000, 2_000

_UNKNOWN = "this is not understood, and may bear on the pays; mend it, or leave it out"
_NO_HAND = "{} is not a hand that is known here; mend the row, or leave it out"
_SECOND_TABLE = "a second table may start here; keep one table, or leave out the other's rows"
_COMMAS = 'a pay with a comma needs quotes in a CSV file, as in "1,000"'
_CONDITION = (
    r"(?i)\b(only|must|if|unless|except|us(es?|ing)|when|plus|hole|pay\w*|(to|for) 1)\b|[$€£%]"
)


class RowStatus(StrEnum):
    USED = "used"
    PASSED = "passed"
    UNTICKED = "unticked"
    UNREAD = "unread"


@dataclass(frozen=True)
class SheetRow:
    """What became of one row: its `reading`, or the `reason` why it has none."""

    number: int
    cells: tuple[str, ...]
    status: RowStatus
    reason: str = ""
    reading: str = ""

    @property
    def text(self) -> str:
        return " | ".join(" ".join(cell.split()) for cell in self.cells if cell)


@dataclass
class SheetReading:
    """What was made of a sheet. `tables` has one for each column read, unless a `problem` is."""

    sheets: list[str] = field(default_factory=list)
    """The workbook's sheets that hold a table."""
    sheet: str | None = None
    columns: list[str] = field(default_factory=list)
    """The columns that may be the pays."""
    column: str | None = None
    odds: Odds | None = None
    across: bool = False
    """Whether the hands lie across, so that `rows` are the sheet's columns."""
    rows: list[SheetRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tables: dict[str, AnyTable] = field(default_factory=dict)
    envy: AnyTable | None = None
    problem: str | None = None


@dataclass
class SheetReader:
    """Reads the words around a table, and then each column that is chosen. It is used once."""

    wager: Destination
    sheet: str | None = None
    column: str | None = None
    options: bool = False
    skip: frozenset[int] = frozenset()
    odds: Odds | None = None

    def __post_init__(self) -> None:
        self._reading = SheetReading(odds=self.odds)
        self._rows: dict[int, SheetRow] = {}
        self._remarks: list[Remark] = []
        self._problems: list[str] = []

    def read(self, sheets: list[Worksheet]) -> SheetReading:
        reading = self._reading
        try:
            self._layout = self._choose_sheet(sheets)
            self._read_around()
            self._require_one_table()
            self._read_columns()
        except InputError as error:
            self._problems.append(str(error))
        reading.rows, unit = list(self._rows.values()), "column" if reading.across else "row"
        unread = [row for row in reading.rows if row.status is RowStatus.UNREAD]
        named = [f"{unit} {row.number} ({row.text[:200]!r}): {row.reason}" for row in unread[:5]]
        if problems := [*named, *dict.fromkeys(self._problems)]:
            reading.problem, reading.tables, reading.envy = "\n".join(problems), {}, None
        return reading

    def _mark(self, number: int, status: RowStatus, reason: str = "", reading: str = "") -> None:
        """A row that stops the import keeps the first reason why."""
        if (row := self._rows[number]).status is not RowStatus.UNREAD:
            self._rows[number] = replace(row, status=status, reason=reason, reading=reading)

    def _stop(self, number: int, why: str) -> None:
        self._mark(number, RowStatus.UNREAD, why)

    def _choose_sheet(self, sheets: list[Worksheet]) -> Layout:
        reading = self._reading
        tables = [sheet for sheet in sheets if _too_large(sheet) or Layout(sheet).columns]
        reading.sheets = [sheet.name for sheet in tables if sheet.name]
        if self.sheet is None and len(tables) > 1:
            names = ", ".join(map(repr, reading.sheets))
            raise InputError(f"several sheets hold a table: {names}; name the sheet to read")
        chosen = next(iter(tables or sheets), Worksheet("", []))
        chosen = pick_sheet(sheets, self.sheet) if self.sheet else chosen
        if _too_large(chosen):
            raise InputError(
                f"this has over {MAX_CELLS:,} cells, {MAX_FILLED_ROWS} rows, {MAX_LETTERS:,} "
                f"letters, or {MAX_ROW_LETTERS:,} in one row; keep only the paytable"
            )
        if others := [repr(sheet.name) for sheet in sheets if sheet is not chosen]:
            reading.notes.append(f"Sheets not used: {', '.join(others)}.")
        # A sheet's name speaks for its table. Words on a sheet with no table may, or may not.
        notes = [_text(r) for s in sheets if s is not chosen and s not in tables for r in s.rows]
        for remark in map(read_remark, [chosen.name, *notes]):
            if Odds.FOR in remark.odds and remark.known:
                odds = remark.odds if remark.text == chosen.name else set(Odds)
                self._remarks.append(Remark(remark.text, odds=odds))
        layout = Layout(chosen, self.skip)
        reading.sheet, reading.across = chosen.name or None, layout.across
        for row in layout.rows:
            reason = "it has the pay of the hand above" if has_words(row) else "it is a ruled line"
            cells = (row.typed,) if row.typed and not layout.in_cells else row.shown
            self._rows[row.number] = SheetRow(row.number, cells, RowStatus.PASSED, reason)
            if row.number in self.skip:
                self._mark(row.number, RowStatus.UNTICKED, "it was left out on request")
            elif row.hidden:
                self._mark(row.number, RowStatus.PASSED, "it is hidden")
        if unknown := [n for n in self.skip if not 0 < n <= max(self._rows, default=0)]:
            raise InputError(f"there is no row {min(unknown)} to leave out")
        self._read_comments(chosen, layout)
        return layout

    def _read_comments(self, sheet: Worksheet, layout: Layout) -> None:
        """A comment on a cell is a note on its row."""
        hidden = {row.number for row in sheet.rows if row.hidden}
        lines = {row.number for row in layout.lines}
        for sheet_row, column, text in sheet.comments:
            number = column + 1 if layout.across else sheet_row
            if number in self.skip or sheet_row in hidden or column in sheet.hidden_columns:
                continue
            remark = read_remark(text, self.wager.name)
            if Odds.FOR in remark.odds and (number in lines or len(layout.choices) > 1):
                remark.odds = set(Odds)  # it may be about only some of the pays
            self._remarks.append(remark)
            if not remark.understood or self.wager.objection(remark):
                why = f"the comment {show(text)} may bear on the pays; remove it"
                if number in self._rows:
                    self._stop(number, f"{why}, or leave the row out")
                else:
                    self._problems.append(f"row {sheet_row}: {why}")

    def _read_around(self) -> None:
        """Titles, notes, and the headings that belong to no column of pays."""
        layout = self._layout
        claims = [read_claim(row.text(layout.hands)) for row in layout.lines]
        numbers = [r.number for r, c in zip(layout.lines, claims, strict=True) if c and not c.rest]
        body = range(min(numbers, default=0), max(numbers, default=0))
        for row in layout.lines:
            self._mark(row.number, RowStatus.PASSED, "no column of pays is chosen")
            if row.number not in numbers and row.number in body:  # "All other" ends a table
                self._stop(row.number, _SECOND_TABLE)
        for row in [*layout.titles, *layout.notes]:
            text, label = _text(row), row.text(layout.hands)
            is_title = row in layout.titles or layout.across
            inside = row.number in body
            repeats = is_title and read_claim(text) and read_claim(text) in claims  # as Trips may
            name = text if repeats else self.wager.name
            self._remarks.append(remark := read_remark(text, name, title=is_title or inside))
            self._mark(row.number, RowStatus.PASSED, f"it is a {'title' if is_title else 'note'}")
            if objection := self.wager.objection(remark):
                self._stop(row.number, objection)
            beside = [row.text(n) for n in layout.columns if row.text(n) and filled(row)[1:]]
            has_pay = any(map(pays.looks_like_pay, beside))
            like_a_line = has_pay or (beside and not is_title)
            if inside and remark.understood and not has_pay and not re.match(r"(?i)\W*page ", text):
                self._stop(row.number, _SECOND_TABLE)
            elif not remark.understood or (like_a_line and not remark.known):
                self._stop(row.number, _NO_HAND.format(show(label)) if beside else _UNKNOWN)
        of_columns = {text for heads in layout.heads.values() for text in heads}
        for row in layout.headings:
            self._mark(row.number, RowStatus.PASSED, "it is a heading")
            self._remarks += [self._read_heading(t) for t in filled(row) if t not in of_columns]

    def _read_heading(self, text: str) -> Remark:
        words = HANDS_HEADING.sub("", text, count=1)
        remark = read_remark(words, self.wager.name, title=True, heading=True)
        for row in self._layout.headings:
            if text in row.shown and not remark.understood:
                self._stop(row.number, f"the heading {show(text)} is not understood; mend it")
            elif text in row.shown and (objection := self.wager.objection(remark)):
                self._stop(row.number, objection)
        return replace(remark, text=text)

    def _require_one_table(self) -> None:
        """Rows of several hands are one table only as a paragraph that takes the hands in order."""
        layout, ranking = self._layout, self.wager.table.ranking
        shared = {a.number for a, b in pairwise(layout.lines) if a.number == b.number}
        if shared and layout.lines[0].number != layout.lines[-1].number:
            claims = [read_claim(row.text(layout.hands)) for row in layout.lines]
            order = [ranking.strength(claim.hands[0]) for claim in claims if claim and claim.hands]
            in_order = len(order) == len(claims) and order == sorted(order, reverse=True)
            cells = next(filled(row) for row in layout.rows if row.number in shared)
            if not in_order or len(cells) > 1 or WIDE_GAP.search(cells[0]):
                self._stop(min(shared), "there is more than one table, side by side; keep one")

    def _read_columns(self) -> None:
        layout, reading = self._layout, self._reading
        reading.columns = [layout.names[n] for n in layout.choices or layout.columns]
        listed = ", ".join(map(repr, reading.columns))
        if not 0 < len(layout.lines) <= MAX_FILLED_ROWS or not layout.columns:
            found = f"over {MAX_FILLED_ROWS}" if len(layout.lines) > MAX_FILLED_ROWS else "no"
            raise InputError(f"{found} hands found with pays; give one table, as in 'flush, 2'")
        if self.column is not None and self.options:
            raise InputError("name one column, or take them all as options, but not both")
        columns = layout.choices if self.column is None else [layout.find_column(self.column)]
        if not columns:
            raise InputError(f"none of the columns {listed} looks like pays; name the one that is")
        if len(columns) > 1 and not self.options:
            mend = "keep one, or name it, or take them all as options"
            if layout.commas and not all(row.text(columns[-1]) for row in layout.lines):
                mend += f"; {_COMMAS}"
            raise InputError(f"the pays could be in any of the columns {listed}; {mend}")
        reading.column = None if self.options else layout.names[columns[0]]
        envy = {self._envy_of(n) for n in columns if layout.envy}
        tables = {n: self._read_column(n) for n in [*columns, *envy]}
        if len({tables[n] for n in envy}) > 1:
            raise InputError("a bet's options share one envy, and these differ; name one column")
        reading.envy = next((tables[n] for n in envy), None)
        if unused := [show(layout.names[n]) for n in layout.columns if n not in tables]:
            reading.notes.append(f"Columns not used: {', '.join(unused)}.")
        names = [layout.names[n] for n in columns]
        short = [re.sub(r"(?i)^(pay ?table|table|option)\W+", "", name) for name in names]
        names = short if len(set(short)) == len(short) else names
        reading.tables = {name: tables[n] for name, n in zip(names, columns, strict=True)}

    def _envy_of(self, column: int) -> int:
        """The column of envy whose heading fits these pays. Of several, the one that follows."""
        layout = self._layout
        words = {n: set(words_of(" ".join(head))) for n, head in layout.heads.items()}
        fitting = [n for n in layout.envy if words[n] - {"envy", "bonus", "pays"} <= words[column]]
        if len(fitting) > 1 and layout.envy[0] > min([column, *layout.choices]):
            fitting = [n for n in fitting if n == column + 1]
        if len(fitting) != 1:
            raise InputError(f"no one column of envy goes with {show(layout.names[column])}")
        return fitting[0]

    def _read_column(self, column: int) -> AnyTable:
        layout, wager, is_envy = self._layout, self.wager, column in self._layout.envy
        remarks = [*self._remarks, *map(self._read_heading, layout.heads[column])]
        sign = next((remark.sign for remark in remarks if remark.sign), "")
        if is_envy and wager.bet and not sign:
            sign = wager.bet.currency
        cells = [row.text(column) or ("N/A" if is_envy else "") for row in layout.lines]
        cells = [sign + cell if pays.is_plain_number(cell) else cell for cell in cells]
        odds = self.odds or self._odds_said(remarks, cells)
        if wager.bet and wager.bet.stake and any(map(pays.is_money, cells)):
            self._problems += _against_sums(remarks, wager.bet.stake)
        lines = []
        for row, cell in zip(layout.lines, cells, strict=True):
            try:
                self._require_nothing_else(row, column)
                claim, pay = wager.read_line(row.text(layout.hands), cell, cells, odds)
                lines.append(ReadLine(row.number, claim, pay, cell))
            except InputError as error:
                self._stop(row.number, str(error))
        lines = wager.as_cards(lines)
        written = {odds if pays.is_plain_number(c) else pays.odds_written(c) for c in cells}
        table = build_table(lines, wager.table, for_one=written - {None} == {Odds.FOR})
        for line in lines:
            self._account(line, table, is_envy)
        for line, why in contradictions(lines, table, two_cards=wager.hole_cards == 2):
            self._stop(line.number, why)
        for line, why in backwards(lines, table.ranking):
            self._stop(line.number, why)
        self._require_one_run([line for line in lines if not isinstance(line.pay, NoPay)])
        if len(lines) == len(cells) and not table.lines and not is_envy:
            self._problems.append("no row pays anything")
        return table

    def _require_one_run(self, paid: list[ReadLine]) -> None:
        """After an empty row, pays that turn back towards their start are another table's."""
        for first, above, below in zip(paid, paid[1:], paid[2:], strict=False):
            turns = first.size > above.size < below.size or first.size < above.size > below.size
            if turns and below.number - 1 not in self._rows and above.number - 1 in self._rows:
                self._stop(below.number, _SECOND_TABLE)

    def _require_nothing_else(self, row: Row, column: int) -> None:
        """The rest of a line is other pays, figures, or words that cannot change what it pays."""
        layout = self._layout
        for n, text in enumerate(row.shown):
            if n in (layout.hands, column, *layout.figures) or not text:
                continue
            if pays.is_pay(re.sub(r"(?<=\d) (?=\d{3})", "", text)):
                harmless = True
            elif any(re.search("(?i)descri|example", tier.text(n)) for tier in layout.headings):
                harmless = not re.search(_CONDITION, text)
            else:
                remark = read_remark(text)
                harmless = remark.understood and not (
                    remark.odds or remark.stake or self.wager.objection(remark)
                )
            if not harmless:
                raise InputError(f"{show(text)} may change what this pays; remove it")
        # Among commas, an unquoted 1,500 or 1,5 spills into a cell that other lines lack.
        last, spilt = max(filter(row.text, layout.columns), default=column), r"\d,0\d\d\b"
        lacking = [line for line in layout.lines if not line.text(last)]
        if lacking and not layout.heads[last]:
            spilt = r"\d,\d"
        elif len(lacking) >= len(layout.lines) / 2:
            spilt = r"\b\d{1,3},\d{3}\b(?!%)"
        if layout.commas and re.search(spilt, re.sub('"[^"]*"', '""', row.typed)):
            raise InputError(_COMMAS)

    def _odds_said(self, remarks: list[Remark], cells: list[str]) -> Odds | None:
        """How the sheet says that a column's plain numbers are meant, if it does."""
        layout, said = self._layout, dict[Odds, str]()
        marked = "".join(_text(row).replace("**", "") for row in layout.lines)
        if len(layout.choices) > 1:
            marked += "".join(map(_text, layout.headings))
        unnamed = len(layout.choices) > 1 and not layout.headings
        for remark in remarks:
            # A footnote, or a note among unnamed columns, may be about only some of the pays.
            partial = unnamed or remark.text[:1] in set("*†‡¹²³⁴").intersection(marked)
            meant = set(Odds) if partial and Odds.FOR in remark.odds else remark.odds
            said = dict.fromkeys(meant, remark.text) | said
        plain = [cell for cell in cells if pays.is_plain_number(cell) and cell != "0"]
        written = {odds: cell for cell in cells if (odds := pays.odds_written(cell))}
        doubt = []
        if plain and not said:
            doubt = [remark.text for remark in remarks if remark.stake]
            doubt += [written[Odds.FOR]] if Odds.FOR in written else []
        elif len(said) > 1 and (plain or written):
            doubt = list(said.values())
        elif said and written and not plain and not written.keys() & said:
            doubt = [*said.values(), *written.values()]
        if doubt:
            causes = " and ".join(repr(text[:300]) for text in dict.fromkeys(doubt))
            self._problems.append(
                f'after {causes}, the pays could be "to 1" (the stake is returned as well) or '
                '"for 1" (they include it); choose the odds, to or for, or give sums their sign'
            )
        elif plain and Odds.FOR in said:
            self._reading.notes.append(f'Plain numbers are "for 1", from {said[Odds.FOR][:300]!r}.')
        return next(iter(said), None)

    def _account(self, line: ReadLine, table: AnyTable, is_envy: bool) -> None:
        before = self._rows[line.number].reading
        if not isinstance(line.pay, NoPay):
            pay = f"envy {line.pay}" if is_envy else table.show(line.pay)
            more = f" | {pay}" if before.startswith(f"{line.line}:") else f"; {line.line}: {pay}"
            self._mark(line.number, RowStatus.USED, reading=(before + more).removeprefix("; "))
        elif not before:
            reason = str(line.pay)
            if line.pay is NoPay.LOSES and self.wager.pushes_below:
                reason = "it has no pay, so a win with it pushes"
            elif line.claim.hands and (below := table.paying(line.claim.hands[0])):
                reason += f", so it is paid as {below.line}"
            self._mark(line.number, RowStatus.PASSED, reason)


def _text(row: Row) -> str:
    return " ".join(filled(row))


def _against_sums(remarks: list[Remark], stake: Fraction) -> Iterator[str]:
    """Sums of money hold for one size of bet, whose stake the house keeps."""
    for remark in remarks:
        says = f"the sheet says {remark.text[:300]!r}"
        if remark.stake and parse_money(remark.stake) != stake:
            yield f"{says}, but the bet has another stake; change one of them"
        if remark.odds == {Odds.TO} and not re.search(r"(?i)to\W*(1|one)", remark.text):
            yield f"{says}, but the stake is kept when a sum is paid; add it to each sum instead"


def _too_large(sheet: Worksheet) -> bool:
    rows = [filled(row) for row in sheet.rows if not row.blank]
    rows += [[text] for _, _, text in sheet.comments]
    letters = [len("".join(cells)) for cells in rows]
    long = sum(letters) > MAX_LETTERS or max(letters, default=0) > MAX_ROW_LETTERS
    return long or len(rows) > MAX_FILLED_ROWS or sum(map(len, rows)) > MAX_CELLS
