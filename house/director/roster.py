"""A list of players, as an organiser keeps it. Each row is used, or passed over with a reason."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import itemgetter

from openpyxl.utils import get_column_letter

from house.director import roster_words as words
from house.director.roster_shape import NamedRow, odd_rows
from house.errors import MalformedError, show
from house.text.sheets import Row, Worksheet, is_workbook, pick_sheet, read_sheets
from house.tournament.desk import LONGEST_NAME, Desk, tidy_text

ROLES = ("name", "last", *words.FLAGS)  # what a column may hold; with "last", "name" is the first

_HEADING_WITHIN = 30  # rows
_REGISTERED = "is registered already"

Player = dict[str, str | bool]


@dataclass
class ListedRow:
    """`reason` says why a row is not `used`, or what keeps a used one from being registered.

    A row has a `player` whenever a person may have it registered.
    """

    number: int
    text: str
    player: Player | None = None
    used: bool = False
    reason: str = ""


@dataclass
class Roster:
    """A list as it was understood. A player has a flag only if a column holds it.

    `error` is the first thing that a person must settle. Until then there are no `players`.
    """

    players: list[Player] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on whatever was left out
    rows: list[ListedRow] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    headings: list[str] = field(default_factory=list)  # of every column
    columns: dict[str, int] = field(default_factory=dict)  # by role
    error: str = ""


def read_roster(data: bytes, source: str, desk: Desk) -> Roster:
    """As `preview_roster`, but what a person would have to settle is raised."""
    roster = preview_roster(data, source, desk)
    if roster.error:
        raise MalformedError(roster.error)
    return roster


def preview_roster(
    data: bytes,
    source: str,
    desk: Desk,
    *,
    sheet: str | None = None,
    columns: Mapping[str, int] | None = None,
) -> Roster:
    """Read a CSV file or a workbook, by a person's choice of `sheet` and `columns` if given."""
    sheets = read_sheets(data, source) or [Worksheet("", [])]
    names = [one.name for one in sheets if one.name]
    if sheet is not None:
        sheets = [pick_sheet(sheets, sheet)]
    readings = [_Reading(one, source, desk, columns) for one in sheets]
    likely = [one for one in readings if one.heading or one.people] or readings[:1]
    headed = [one for one in likely if one.heading and one.people]
    if len(headed) == 1 and (headed[0].sure or headed[0].people == max(r.people for r in likely)):
        likely = headed
    if len(likely) > 1:
        choices = ", ".join(show(one.roster.sheet) for one in likely)
        error = f"{source}: more than one sheet may hold the players; choose from {choices}"
        return Roster(sheets=names, error=error)
    roster = likely[0].roster
    roster.sheets = names
    if others := [show(name) for name in names if name != roster.sheet]:
        roster.notes.insert(0, f"Read from {show(roster.sheet)}, and not {', '.join(others)}.")
    if not is_workbook(data) and _is_not_unicode(data):
        roster.notes.append(
            "The file was read as Western European text (Windows-1252). If a name looks wrong,"
            " save the list as .xlsx or as CSV UTF-8."
        )
    return roster


def _is_not_unicode(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() != data


class _Reading:
    """One sheet's `roster`, with what tells a list from a cover."""

    def __init__(
        self, sheet: Worksheet, source: str, desk: Desk, chosen: Mapping[str, int] | None
    ) -> None:
        self._source, self._desk = source, desk
        self._rows = rows = [row for row in sheet.rows if not row.blank]
        self._width = max((len(row.cells) for row in rows), default=0)
        self._visible = [n for n in range(self._width) if n not in sheet.hidden_columns]
        self.roster = roster = Roster(sheet=sheet.name)
        self.heading = heading = self._find_heading()
        self.sure = heading is not None and self._is_sure(heading)
        self._body = [row for row in rows if not heading or row.number > heading.number]
        self._whole_lines = not sheet.name and chosen is None and self._commas_are_in_names()
        sample = heading or max(rows[:_HEADING_WITHIN], key=_filled, default=Row(0, ()))
        roster.headings = [
            f"{get_column_letter(n + 1)}: {sample.text(n)[:40]}".removesuffix(": ")
            for n in range(self._width)
        ]
        roster.columns = dict(self._find_columns() if chosen is None else chosen)
        if desk.rules.sign_in is None:
            roster.columns.pop("sign_in", None)
        self._seen: dict[str, int] = {}
        self._label = ""  # of the rows from here on, if they do not play
        if "name" in roster.columns:
            self._read_rows()
        elif rows:
            roster.rows = [ListedRow(row.number, _line(row)) for row in rows]
            self._stop(
                "cannot tell which column holds the names; choose it, or head one column Name"
            )
        self.people = len(self._seen) if "name" in roster.columns else len(self._body)
        if not self.people:
            self._stop("there are no players in it")
        if not roster.error:
            roster.players = [row.player for row in roster.rows if row.used and row.player]

    def _stop(self, problem: str) -> None:
        self.roster.error = self.roster.error or f"{self._source}: {problem}"

    # The heading and the columns

    def _find_heading(self) -> Row | None:
        """The early row that labels the most columns. "Guest" among the names is not one."""
        found, above = list[tuple[tuple[int, ...], Row]](), list[Row]()
        for row in self._rows[:_HEADING_WITHIN]:
            titles = [text for text in row.shown if words.name_heading(text)]
            # Under a table's heading, "Player, Paid" is somebody's role and status.
            in_table = any(self._is_sure(one) and _filled(one) > 1 for _, one in found)
            if titles and not row.hidden and (not in_table or "name" in _line(row).casefold()):
                alike = sum(_filled(one) >= min(2, _filled(row)) for one in above)
                guest = [text.casefold() for text in titles] == ["guest"]
                if alike <= (0 if guest else 1) or self._is_sure(row):
                    under_titles = not alike and _filled(row) == 1 and not guest
                    rank = self._labelled(row), _filled(row), self._is_sure(row)
                    found.append(((*rank, row.number * under_titles), row))
            elif not words.why_no_name(row.text(0)) or _filled(row) > 1:
                above.append(row)
        return max(found, key=itemgetter(0))[1] if found else None

    def _is_sure(self, heading: Row) -> bool:
        return self._labelled(heading) > 1 or any(map(words.says_name, heading.shown))

    def _labelled(self, row: Row) -> int:
        headings = dict(enumerate(row.shown))
        flags = [words.flag_column(flag, headings) for flag in words.FLAGS]
        return sum(bool(words.name_heading(headings[n]) or n in flags) for n in headings)

    def _holds_names(self, column: int) -> bool:
        rows = [row for row in self._body if _filled(row) > 1] or self._body  # not the notes
        cells = [row.text(column) for row in rows if row.text(column)]
        return 2 * sum(map(words.may_be_a_name, cells)) >= len(cells) > 0

    def _commas_are_in_names(self) -> bool:
        """Under a lone heading, "Lee, Ann" is one name, though CSV makes two cells of it."""
        parted = self.heading is not None and len(self.heading.cells) == 1 < self._width
        parts = [text for row in self._body if len(row.cells) > 1 for text in row.shown]
        return parted and all(map(words.may_be_a_name, parts))

    def _find_columns(self) -> dict[str, int]:
        headings = {n: self.heading.text(n) for n in self._visible} if self.heading else {}
        under = defaultdict(list)
        for column, text in headings.items():
            if (kind := words.name_heading(text)) and (self._holds_names(column) or not self._body):
                under[kind].append(column)
        first, last, whole = under["first"], under["last"], under["name"]
        if first:
            names, last = first, last or whole  # beside First name, Name is the surname
        elif whole or last:
            names, last = whole or last, last if whole else []
        else:
            names = under["named"]
        if len(list(filter(None, headings.values()))) < 2 and not self._whole_lines:
            rows = [row for row in self._body if not _is_a_remark(row)] or self._body
            filled = [n for n in self._visible if any(words.has_letters(r.text(n)) for r in rows)]
            names = [n for n in filled if not self.heading or self._holds_names(n)] or filled or [0]
        found = {"name": names, "last": last} if len(last) < 2 else {}
        columns = {role: places[0] for role, places in found.items() if len(places) == 1}
        flags = {flag: words.flag_column(flag, headings) for flag in words.FLAGS}
        return columns | {flag: column for flag, column in flags.items() if column is not None}

    # The rows

    def _read_rows(self) -> None:
        roster, heading = self.roster, self.heading
        unused = [
            (heading and heading.text(n)) or get_column_letter(n + 1)
            for n in range(self._width * (not self._whole_lines))
            if n not in roster.columns.values() and any(row.text(n) for row in self._body)
        ]
        if unused:
            roster.notes.append(f"Columns not used: {', '.join(unused)}.")
        if not heading:
            roster.notes.append("No heading was found. Check that each row taken is a player.")
        entries = [NamedRow(row, self._name(row)) for row in self._rows]
        reasons = {row.number: self._why_passed_over(row, name) for row, name in entries}
        likely = [entry for entry in entries if not reasons[entry.row.number]]
        reasons |= odd_rows(likely, self._rows, headed=heading is not None)
        for row, name in entries:
            roster.rows.append(listed := self._read_row(row, name, reasons[row.number]))
            if listed.used or (row is heading and self.sure):
                continue
            if listed.reason == _REGISTERED:
                roster.notes.append(f"{name} {_REGISTERED}, and is left as is.")
            else:
                quoted = f", {show(listed.text)}," * words.has_letters(listed.text)
                roster.notes.append(f"Row {row.number}{quoted} {listed.reason}, and is left out.")

    def _name(self, row: Row) -> str:
        columns = self.roster.columns
        name = _line(row) if self._whole_lines else row.text(columns["name"])
        last = row.text(columns["last"]) if "last" in columns else ""
        whole = name.casefold().endswith(f" {last.casefold()}") or last.startswith(f"{name} ")
        return words.without_list_mark(
            tidy_text(max(name, last, key=len) if whole else f"{name} {last}")
        )

    def _read_row(self, row: Row, name: str, reason: str) -> ListedRow:
        listed = ListedRow(row.number, _line(row), reason=reason)
        flags, fault = self._flags(row)
        if len(name) > LONGEST_NAME:
            fault = f": {show(name)} is too long for a name"
        elif any(
            "\n" in row.text(n) for role, n in self.roster.columns.items() if role in ROLES[:2]
        ):
            fault = f": {show(name)} runs over several lines; look for a stray quote"
        if listed.reason:
            usable = name and not fault and not self._desk.named(name)
            listed.player = {"name": name, **flags} if usable else None
            return listed
        if (first := self._seen.setdefault(name.casefold(), row.number)) != row.number:
            fault = f": {name} is in row {first} too; remove one, or add an initial"
        elif self._desk.named(name):
            listed.reason = _REGISTERED
            return listed
        listed.used = True
        if fault:
            listed.reason = fault.lstrip(":, ")
            self.roster.error = self.roster.error or f"{self._source}, row {row.number}{fault}"
        else:
            listed.player = {"name": name, **flags}
        return listed

    def _why_passed_over(self, row: Row, name: str) -> str:
        heading = self.heading
        if heading and row.number < heading.number:
            return "is above the heading"
        repeated = heading and _key(row) == _key(heading) and (self.sure or _filled(row) > 1)
        if row is heading or repeated:
            return "is the heading"
        if row.hidden:
            return "is hidden in the sheet"
        if _filled(row) == 1 and words.sets_apart(_line(row), as_label=True):
            self._label = _line(row)
            return "is a label"
        if mark := next(filter(words.sets_apart, row.shown), None):
            return f"is marked {show(mark)}"
        for question, answer in zip(heading.shown if heading else (), row.shown, strict=False):
            if words.declines(question, answer):
                return f"has {show(answer)} under {show(question)}"
        if self._label:
            return f"is listed under {show(self._label)}"
        if reason := words.why_no_name(name):
            return reason
        return "looks like a total" if words.is_a_totals_label(row.text(0)) else ""

    def _flags(self, row: Row) -> tuple[dict[str, bool], str]:
        flags = {}
        for role, column in self.roster.columns.items():
            if role in words.FLAGS:
                if (flag := words.yes_or_no(tidy_text(row.text(column)))) is None:
                    title = show(
                        (self.heading and self.heading.text(column))
                        or get_column_letter(column + 1)
                    )
                    return {}, (
                        f", column {title}: {show(row.text(column))} should be yes or no; mend it,"
                        " or leave the column out"
                    )
                flags[role] = flag
        return flags, ""


def _line(row: Row) -> str:
    return tidy_text(", ".join(filter(None, row.shown)))


def _is_a_remark(row: Row) -> bool:
    return words.has_letters(row.text(0)) and bool(words.why_no_name(row.text(0)))


def _filled(row: Row) -> int:
    return sum(map(bool, row.shown))


def _key(row: Row) -> list[str]:
    return [text.casefold().strip(" :*") for text in row.shown if text]
