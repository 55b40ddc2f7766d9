"""Where a sheet's table lies: its lines, its headings and its columns of pays."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from house.design.sheets.cells import WIDE_GAP, Run, filled, read_runs, scan, visible_rows
from house.design.sheets.hands import names_hand, read_claim
from house.design.sheets.pays import NoPay, looks_like_pay, no_pay
from house.design.sheets.remarks import HANDS_HEADING, STATISTIC, TABLE_NAME
from house.errors import InputError, show
from house.text.sheets import Row, Worksheet


class Layout:
    """Each row that is read is one of the `lines`, the `headings`, the `titles` or the `notes`.

    Running text gives a line for each hand, so lines may share a number. `hands` is the column of
    hands. The `columns` that hold numbers are `envy`, `figures` such as probabilities, or else
    `choices` of pays. Each has its `heads`, and a name.
    """

    def __init__(self, sheet: Worksheet, skip: Collection[int] = ()) -> None:
        self.commas = sheet.delimiter == ","
        self.rows, self.across = visible_rows(sheet)
        rows = [r for r in self.rows if r.number not in skip and not r.hidden and has_words(r)]
        wide = (row.shown for row in rows if filled(row)[1:])
        self.hands = _commonest(n for row in wide for n, text in enumerate(row) if names_hand(text))
        self.in_cells = any(map(self._is_line, rows))
        rows = self._with_runs(rows)
        self.columns = self._pay_columns(rows)
        first = next((n for n, row in enumerate(rows) if self._is_line(row)), 0)
        above = [self._as_heading(row) for row in rows[:first]]
        tiers = self._heading_places(above)
        start = tiers.stop or first
        self.headings = [above[n] for n in tiers]
        self.titles = [row for n, row in enumerate(rows[:start]) if n not in tiers]
        self.lines = [row for row in rows[start:] if read_claim(row.text(self.hands))]
        self.notes = [row for row in rows[start:] if not read_claim(row.text(self.hands))]
        self.heads = {n: self._heads(n) for n in self.columns}
        names = [" ".join(self.heads[n]).replace("*", "") for n in self.columns]
        self.names = {
            n: name if name and names.count(name) == 1 else f"{name} {self._letter(n)}".strip()
            for n, name in zip(self.columns, names, strict=True)
        }
        self.envy = [n for n in self.columns if "envy" in words_of(self.names[n])]
        self.figures = [
            n for n in self.columns if any(map(STATISTIC.fullmatch, self.heads[n][-1:]))
        ]
        self.choices = [n for n in self.columns if n not in self.envy + self.figures]

    def find_column(self, asked: str) -> int:
        """By its heading, by some words of that, or else by its letter in the spreadsheet."""
        wanted = " ".join(words_of(asked))
        names = {n: " ".join(words_of(name)) for n, name in self.names.items()}
        lettered = any(re.search(r"\b[A-Za-z]\b", " ".join(head)) for head in self.heads.values())
        found = (
            [n for n in names if names[n] == wanted]
            or [n for n in self.choices if f" {wanted} " in f" {names[n]} "]
            or [n for n in names if self._letter(n).lower() == wanted and not lettered]
        )
        if len(found) != 1:
            fault = "there are several columns" if found else "there is no column"
            listed = ", ".join(map(show, self.names.values()))
            raise InputError(f"{fault} of pays called {show(asked)}; use one of {listed}")
        return found[0]

    def _is_line(self, row: Row) -> bool:
        """Whether its cells are one hand and some pays. In "AKs, AQs 20 to 1" they are not."""
        beside = [text for n, text in enumerate(row.shown) if text and n != self.hands]
        if any(is_hand for text in beside if not no_pay(text) for _, is_hand in scan(text)):
            return False
        has_pay = any(looks_like_pay(text) or no_pay(text) for text in beside)
        return has_pay and read_claim(row.text(self.hands)) is not None

    def _pay_columns(self, rows: list[Row]) -> list[int]:
        cells = (cell for row in filter(self._is_line, rows) for cell in enumerate(row.shown))
        return sorted({n for n, text in cells if looks_like_pay(text)} - {self.hands})

    def _with_runs(self, rows: list[Row]) -> list[Row]:
        """With lines in place of running text. A hand or a pay that stands alone stays as it is."""

        def text(row: Row) -> str:
            if self.in_cells and (self._is_line(row) or not row.text(self.hands)):
                return ""
            if row.typed and not self.in_cells and '"' not in row.typed:
                return row.typed
            return (", " if self.commas else "  ").join(filled(row))

        runs = read_runs((row.number, text(row)) for row in rows)
        whole = [run for run in runs if run.label and run.pays]
        taken = {number for run in whole for number in run.numbers}
        columns = self._pay_columns(rows)
        if not self.in_cells:
            self.hands = 0
            columns = list(range(1, _commonest(len(run.pays) for run in whole) + 1))
        kept = [
            r if self.in_cells else Row(r.number, (text(r),)) for r in rows if r.number not in taken
        ]
        made = [self._line(run, columns) for run in runs if run.numbers[0] in taken]
        return sorted(kept + made, key=lambda row: row.number)

    def _line(self, run: Run, columns: list[int]) -> Row:
        pays = run.pays
        if len(pays) == 1 and no_pay(pays[0]) is NoPay.LOSES:
            pays = pays * len(columns)
        elif pays and len(pays) != len(columns):
            pays = [f"{' '.join(pays)} (where other lines have {len(columns)})"] * len(columns)
        cells = dict(zip(columns, pays, strict=False)) | {self.hands: run.label}
        return Row(run.numbers[0], tuple(cells.get(n, "") for n in range(max(cells) + 1)))

    def _as_heading(self, row: Row) -> Row:
        """A row above the lines, cut into a heading for each column if it needs that and can be."""
        text, width = "  ".join(filled(row)), len(self.columns)
        slipped = (
            re.fullmatch(rf"(?i){TABLE_NAME}|[A-H]", row.text(0)) and len(filled(row)) == width
        )
        if self.in_cells and not slipped:
            return row
        label = own[0] if (own := HANDS_HEADING.match(text)) else ""
        rest = text.removeprefix(label).strip(" -–—/|:.,;\t")
        cuts = [
            WIDE_GAP.split(rest),
            re.split(rf"(?i)\s+[-/|]\s+|(?<!pay)\s(?={TABLE_NAME})", rest),
        ]
        for heads in [*cuts, rest.split(), [rest]] if label else cuts:
            if width > 1 and not label and len(heads) == width + 1:
                return Row(row.number, tuple(heads))
            if (label or width > 1) and len(heads) == width:
                return Row(row.number, (label, *heads))
        return row

    def _heading_places(self, above: list[Row]) -> range:
        """The heading of the hands, or else the nearest, with any tiers right above or below it."""
        over = [n for n, row in enumerate(above) if any(map(row.text, self.columns))]
        tiers = [n for n in over if not above[n].text(self.hands)]
        own = [n for n in over if HANDS_HEADING.fullmatch(above[n].text(self.hands))]
        if over and not own:
            heads = [above[over[-1]].text(column) for column in self.columns]
            words = all(heads) and not any(map(looks_like_pay, heads))
            numbered = heads[1:] and heads == [str(n + 1) for n in range(len(heads))]
            if (over[-1] in tiers and (words or numbered)) or (words and heads[1:]):
                own = over
        if not own:
            return range(0)
        first = last = own[-1]
        while first - 1 in tiers:
            first -= 1
        while last + 1 in tiers:
            last += 1
        return range(first, last + 1)

    def _heads(self, column: int) -> list[str]:
        """A column's headings, from the top. An upper one also stands over those to its right."""
        upper = [
            [text for n, text in enumerate(row.shown[: column + 1]) if text and n != self.hands]
            for row in self.headings[:-1]
        ]
        lowest = [row.text(column) for row in self.headings[-1:] if row.text(column)]
        return [texts[-1] for texts in upper if texts] + lowest

    def _letter(self, column: int) -> str:
        from openpyxl.utils import get_column_letter

        if self.in_cells and not self.across:
            return get_column_letter(column + 1)
        return f"col{self.columns.index(column) + 1}"


def has_words(row: Row) -> bool:
    """A ruled line has none."""
    return any(map(str.isalnum, "".join(row.shown)))


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _commonest(numbers: Iterable[int]) -> int:
    counts = Counter(numbers)
    return max(sorted(counts), key=counts.__getitem__, default=0)
