"""Where a sheet's table lies: its column of hands, its headings and its columns of pays."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from house.design.sheets.hands import mentions_hand, read_claim
from house.design.sheets.pays import looks_like_pay, no_pay, odds_written
from house.design.sheets.typed import TABLE_NAME, typed_rows
from house.errors import InputError, MalformedError, show
from house.game.lines import HandLine
from house.text.numbers import split_currency
from house.text.sheets import DELIMITERS, Row, Worksheet, read_rows

MAX_CELLS = 5_000
MAX_FILLED_ROWS = 500
TITLE_WORD = re.compile(
    r"\b(bonus|bets?|wagers?|pay ?tables?|tables?|options?|schedules?|payouts?|odds|plus|poker"
    r"|hold.?em|version|draft)\b",
    re.I,
)

_HANDS_HEADING = re.compile(
    r"(\W|poker|winning|player|s\b|final|(five|seven|\d)\W*card|best|your|the|type of)*"
    r"(hand|outcome|result|event|(pay ?)?table|option)s?( rank(ing)?| type)?\W*",
    re.I,
)
_PAYS_HEADING = re.compile(rf"(pay\w*|odds|prizes?|awards?)\b.*|{TABLE_NAME}|[A-H]", re.I)
_STATISTIC = re.compile(
    r"(\W|\b(of|per|in|1(?= in)|one(?= in)|the|to|total|house|player|(?<=of )hands"
    r"|true odds|odds against"
    r"|combinations?|combos|permutations|prob(ability)?|frequency|freq|chance|hits?|rate|ways|count"
    r"|number|no|rank|line|returns?|rtp|ev|contribution|edge|variance|cycle|expected|value)\b)+",
    re.I,
)


@dataclass(frozen=True)
class Layout:
    """`rows` are those that hold anything. If the hands lie `across`, they are the sheet's
    columns, and `asides` are the sheet's rows that hold just a title or a note."""

    rows: list[Row]
    hands: int
    across: bool = False
    asides: tuple[Row, ...] = ()
    name: str = ""
    delimiter: str = ""
    """What parts the cells of a text: " " for spaces alone, and nothing in a workbook."""
    elsewhere: tuple[str, ...] = ()
    """The words on the workbook's sheets that hold no table."""

    @classmethod
    def of_sheet(cls, sheet: Worksheet, delimiter: str = "") -> Self:
        """The way of reading it, down or across, that finds the most hands with pays."""
        rows, cells = [], 0
        for row in (row for row in sheet.rows if not row.blank):
            rows.append(row)
            if (cells := cells + sum(map(bool, row.shown))) > MAX_CELLS or rows[MAX_FILLED_ROWS:]:
                break  # enough to tell that it holds a table, and that it is too large
        hidden = sheet.hidden_columns
        down = [_joined(_without(row, hidden)) for row in rows]
        layouts = [cls(down, _hands_column(down), name=sheet.name, delimiter=delimiter)]
        asides = tuple(row for row in rows if sum(map(bool, row.shown)) == 1)
        grid = [row for row in rows if not row.hidden and sum(map(bool, row.shown)) != 1]
        if any(sum(map(_names_hand, row.shown)) > 1 for row in grid):
            turned = (
                Row(
                    n + 1,
                    tuple(r.cell(n) for r in grid),
                    tuple(r.text(n) for r in grid),
                    n in hidden,
                )
                for n in range(max(len(row.cells) for row in grid))
            )
            across = [_joined(row) for row in turned if any(row.shown)]
            layouts.append(cls(across, _hands_column(across), True, asides, sheet.name, delimiter))
        return max(layouts, key=lambda layout: layout.size)

    @classmethod
    def of_text(cls, text: str, source: str) -> Self:
        """The way of cutting it into cells that finds the most hands with pays."""
        usual = read_rows(text, source)
        require_small(usual, f"{source}: ")
        cuts = {}
        for mark in (mark for mark in DELIMITERS if mark in text):
            with suppress(InputError):
                cuts[mark] = read_rows(text, source, delimiter=mark)
        cuts = dict(sorted(cuts.items(), key=lambda cut: cut[1] != usual))
        cuts[" "] = typed_rows(text)
        layouts = (cls.of_sheet(Worksheet("", rows), mark) for mark, rows in cuts.items())
        return max(layouts, key=lambda layout: layout.size)

    @cached_property
    def lines(self) -> list[Row]:
        """The rows that have a hand and something like a pay."""
        return [
            row
            for row in self.rows
            if read_claim(row.text(self.hands)) and not row.hidden and self._pays_in(row)
        ]

    @cached_property
    def size(self) -> int:
        """How many hands have a pay in one column."""
        return max(Counter(n for row in self.lines for n in self._pays_in(row)).values(), default=0)

    @cached_property
    def headings(self) -> list[Row]:
        """The heading of the hands, or else the nearest, with any tiers right above or below it."""
        above = [row for row in self.rows if row.number < self.lines[0].number]
        found = {row.number: row for row in above if self._could_head(row)}
        own = [n for n, row in found.items() if _HANDS_HEADING.fullmatch(row.text(self.hands))]
        tiers = {n for n, row in found.items() if n in own or not row.text(self.hands)}
        first = last = max(own or found, default=0)
        while first - 1 in tiers:
            first -= 1
        while last + 1 in tiers:
            last += 1
        return [row for number, row in found.items() if first <= number <= last]

    def is_a_heading(self, row: Row) -> bool:
        """Headings may come again, as after a page break."""
        return any(row.shown == heading.shown for heading in self.headings)

    @cached_property
    def titles(self) -> dict[int, list[str]]:
        """Each column that holds pays or figures, with its headings from the top down."""
        tiers = [
            [row.text(n) for n in range(max(self._columns[-1], self.hands) + 1)]
            for row in self.headings
        ]
        for tier in tiers:
            if not tier[-1] and re.fullmatch(rf"{TABLE_NAME}|[A-H]", tier[self.hands], re.I):
                tier[self.hands :] = ["", *tier[self.hands : -1]]  # the hands have no heading
            tier[self.hands] = ""
        for tier in tiers[:-1]:  # whose cells may each stand over several columns
            for n in range(1, len(tier)):
                tier[n] = tier[n] or tier[n - 1]
        return {n: [tier[n] for tier in tiers if tier[n]] for n in self._columns}

    @cached_property
    def names(self) -> dict[int, str]:
        """A name of its own for each of `titles`."""
        names = {n: " ".join(title).replace("*", "") for n, title in self.titles.items()}
        used = Counter(names.values())
        unclear = {n for n, name in names.items() if not name or used[name] > 1}
        placed = {
            n: f"{names[n]} ({self._place(n)})" if names[n] else self._place(n) for n in unclear
        }
        return names | placed

    @cached_property
    def envy(self) -> list[int]:
        return [n for n, name in self.names.items() if re.search(r"\benvy\b", name, re.I)]

    @cached_property
    def choices(self) -> list[int]:
        """The columns that may be the pays: all but envy, statistics and a count of the rows."""
        counting = [str(n) for n in range(1, len(self.lines) + 1)]
        return [
            n
            for n, title in self.titles.items()
            if n not in self.envy
            and not (title and _STATISTIC.fullmatch(title[-1].replace("_", " ")))
            and not (n < self.hands and [r.text(n).strip(".") for r in self.lines] == counting)
        ]

    def find_column(self, asked: str) -> int:
        """By its heading, by some words of that, or else by its letter in the spreadsheet."""
        words = {n: _words(name) for n, name in self.names.items()}
        wanted, listed = _words(asked), ", ".join(map(show, self.names.values()))
        lettered = any(re.search(r"\b[a-z]\b", _words(" ".join(t))) for t in self.titles.values())
        for found in (
            [n for n in words if self.names[n] == asked],
            [n for n in words if words[n] == wanted],
            [n for n in self.choices if f" {wanted} " in f" {words[n]} "],
            [n for n in words if _words(self._place(n)) == wanted and not lettered],
        ):
            if len(found) == 1:
                return found[0]
            if found:
                raise MalformedError(f"{show(asked)} fits several columns; use one of {listed}")
        raise MalformedError(f"there is no column of pays called {show(asked)}; use {listed}")

    def words_beside(self, row: Row) -> list[str]:
        """What a line has besides its hand and its figures."""
        used = (*self.titles, self.hands)
        return [cell for n, cell in enumerate(row.shown) if cell and n not in used]

    def require_one_table(self) -> None:
        for row in self.lines:
            for n, cell in enumerate(row.shown):
                if n != self.hands and _names_hand(cell) and looks_like_pay(row.text(n + 1)):
                    raise MalformedError(
                        "there is more than one table here, side by side; keep one"
                    )

    def require_whole(self, row: Row) -> None:
        """Among commas, an unquoted 1,000 or 1,5 spills into a cell that other rows lack."""
        for n, (cell, spilt) in enumerate(pairwise(row.shown if self.delimiter == "," else ()), 1):
            filled = sum(bool(line.text(n)) for line in self.lines) / len(self.lines)
            odd = filled < 1 and not self.titles.get(n)
            rare = filled <= 0.5 and n not in self.envy
            pattern = r"\d" if odd else r"\d{3}\b" if rare else r"0\d\d\b"
            if (
                n - 1 != self.hands
                and re.search(r"\d" if odd else r"\d$", cell)
                and re.match(pattern, spilt)
            ):
                raise MalformedError(
                    f"{show(spilt)} follows {show(cell)}, and may be part of it; "
                    'a pay with a comma needs quotes, as in "1,000"'
                )

    @cached_property
    def _columns(self) -> list[int]:
        return sorted({n for row in self.lines for n in self._pays_in(row)})

    def _place(self, column: int) -> str:
        """Its letter, where a spreadsheet would show one."""
        from openpyxl.utils import get_column_letter

        if self.delimiter in (" ", "|") or self.across:
            return f"col{self._columns.index(column) + 1}"
        return get_column_letter(column + 1)

    def _pays_in(self, row: Row) -> list[int]:
        return [n for n, cell in enumerate(row.shown) if n != self.hands and looks_like_pay(cell)]

    def _could_head(self, row: Row) -> bool:
        label = row.text(self.hands).strip("*_ ")
        beside = [row.text(n).strip("*_ ") for n in self._columns if row.text(n)]
        if not beside or row.hidden:
            return False
        if _HANDS_HEADING.fullmatch(label):
            return not any(map(odds_written, beside)) or not any(map(looks_like_pay, beside))
        if read_claim(label) or (mentions_hand(label) and not TITLE_WORD.search(label)):
            return all(map(_PAYS_HEADING.fullmatch, beside))  # under a bet's name, such as Trips
        if not label and len(beside) > 1 and beside == [f"{n + 1}" for n in range(len(beside))]:
            return True
        return not any(looks_like_pay(cell) or no_pay(cell) for cell in beside)


def require_small(rows: Sequence[Row], where: str = "") -> None:
    filled = [sum(map(bool, row.shown)) for row in rows if not row.blank]
    if sum(filled) > MAX_CELLS or len(filled) > MAX_FILLED_ROWS:
        limits = f"{MAX_CELLS:,} cells or {MAX_FILLED_ROWS} rows"
        raise InputError(f"{where}this has over {limits}; keep only the paytable")


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _names_hand(cell: str) -> bool:
    """Beyond doubt: 44 is a pair of fours only in the column of hands."""
    return bool(re.search("[a-zA-Z]", cell) and not no_pay(cell) and read_claim(cell))


def _hands_column(rows: Sequence[Row]) -> int:
    found = Counter(n for row in rows for n, cell in enumerate(row.shown) if _names_hand(cell))
    return max(sorted(found), key=found.__getitem__, default=0)


def _without(row: Row, hidden: frozenset[int]) -> Row:
    if not hidden:
        return row
    return replace(row, shown=tuple("" if n in hidden else c for n, c in enumerate(row.shown)))


def _joined(row: Row) -> Row:
    """What is spread over several cells goes into the first: 3 | to | 2, or A-K | suited."""
    cells = list(row.shown)
    for n in range(len(cells) - 1, 0, -1):
        before, cell = cells[n - 1 : n + 1]
        if re.fullmatch("to|for|:", cell, re.I) and n + 1 < len(cells):
            cells[n : n + 2] = (cell := f"{cell} {cells[n + 1]}"), ""
        unit = re.fullmatch(r"(to|for|:) ?(\d+|one)\**|%? ?of .*|%", cell, re.I)
        sign = split_currency(before) == (before, "") != ("", "")
        if (
            (unit and looks_like_pay(before))
            or (sign and looks_like_pay(cell))
            or (_names_hand(before) and cell[:1].isalpha() and _qualifies(before, cell))
        ):
            cells[n - 1 : n + 1] = f"{before} {cell}", ""
    return replace(row, shown=tuple(cells))


def _qualifies(label: str, cell: str) -> bool:
    joined = None if HandLine.find(cell) is not None else read_claim(f"{label} {cell}")
    return joined is not None and not looks_like_pay(cell)
