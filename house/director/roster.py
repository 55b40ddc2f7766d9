"""A list of players, as an organiser keeps it in a spreadsheet."""

import re
from dataclasses import dataclass, field

from house.errors import MalformedError
from house.text.sheets import Cell, Row, read_rows
from house.text.toml import show
from house.tournament.desk import LONGEST_NAME, Desk, tidy_text

# Each column's headings without spaces or signs, the most telling first.
_HEADINGS = {
    "name": "name fullname playername names player players entrant participant attendee guest",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "prepaid": "prepaid paidinadvance inadvance advance prepay paid",
    "sign_in": "signinchips signinpurchase extrachips addon signin",
    "present": "present here arrived signedin checkedin",
}
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "☑", "paid", "prepaid", "advance", "in advance")
_NO = ("no", "n", "false", "0", "", "-", "–", "—", "☐", "n/a", "unpaid", "on the day", "door")
_FLAGS = ("prepaid", "sign_in", "present")


@dataclass
class Roster:
    """A player has a flag only if the sheet has a column for it."""

    players: list[dict[str, str | bool]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on whatever was left out


def read_roster(data: bytes, source: str, desk: Desk) -> Roster:
    rows = [row for row in read_rows(data, source) if not row.blank]
    header, columns = _find_header(rows, source)
    if header and len(header.cells) == 1:  # the comma in "Lee, Ann" then parts nothing
        rows = [row for row in read_rows(data, source, delimiter="\t") if not row.blank]
        heading = next(str(row.cell(0)) for row in rows if row.number >= header.number)
        spare = "".join(mark for mark in ",;|" if mark in heading)  # from empty columns
        rows = [Row(row.number, (str(row.cell(0)).strip(spare),)) for row in rows]
    roster, seen = Roster(), dict[str, int]()
    if desk.rules.sign_in is None:
        columns.pop("sign_in", None)
    if header:
        unused = [str(cell) for at, cell in enumerate(header.cells) if at not in columns.values()]
        if any(unused):
            roster.notes.append(f"Columns not used: {', '.join(filter(None, unused))}.")
    for row in rows:
        if header and (row.number <= header.number or row.cells == header.cells):
            continue
        place = f"{source}, row {row.number}"
        parts = [row.cell(columns[key]) for key in ("name", "first", "last") if key in columns]
        name = tidy_text(" ".join(map(str, parts)))
        if re.fullmatch(r"[-=`~.,_* ]*|(grand |sub)?totals?:?", name, re.IGNORECASE):
            roster.notes.append(f"Row {row.number} names no player, and is left out.")
        elif len(name) > LONGEST_NAME:
            raise MalformedError(f"{place}: {show(name)} is too long for a name")
        elif (first := seen.setdefault(name.casefold(), row.number)) != row.number:
            raise MalformedError(
                f"{place}: {name} is in row {first} too; remove one, or add an initial"
            )
        elif desk.named(name):
            roster.notes.append(f"{name} is registered already, and is left as is.")
        else:
            flags = {
                key: _flag(row.cell(at), f"{place}, column {show(header.cell(at))}")
                for key, at in columns.items()
                if header and key in _FLAGS
            }
            roster.players.append({"name": name, **flags})
    if not seen:
        raise MalformedError(f"{source}: there are no players in it")
    return roster


def _find_header(rows: list[Row], source: str) -> tuple[Row | None, dict[str, int]]:
    """The early row that heads the most columns, since a title too may read "Players"."""
    found = [(row, columns) for row in rows[:30] if (columns := _columns(row))]
    if found:
        return max(found, key=lambda pair: (len(pair[1]), _is_plain_name(*pair)))
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell != ""}
    if len(filled) > 1:
        raise MalformedError(
            f"{source}: cannot tell which column holds the names; head it Name, or head two"
            " First name and Last name"
        )
    return None, {"name": min(filled, default=0)}


def _is_plain_name(row: Row, columns: dict[str, int]) -> bool:
    return "name" in columns and _key(row.cell(columns["name"])) == "name"


def _columns(row: Row) -> dict[str, int]:
    keys, columns = [_key(cell) for cell in row.cells], {}
    for column, headings in _HEADINGS.items():
        if heading := next((word for word in headings.split() if word in keys), None):
            columns[column] = keys.index(heading)
    if "first" in columns and "last" in columns:
        columns.pop("name", None)
    elif "first" in columns and "name" in columns:  # then Name is the surname
        columns["last"] = columns.pop("name")
    return columns if {"name", "first", "last"} & columns.keys() else {}


def _key(cell: Cell) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", str(cell).casefold())


def _flag(cell: Cell, place: str) -> bool:
    word = tidy_text(str(cell)).casefold().removesuffix(".0")
    if word not in _YES + _NO:
        raise MalformedError(
            f"{place}: {show(cell)} should be yes or no; mend it, or rename the column to skip it"
        )
    return word in _YES
