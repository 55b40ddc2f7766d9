"""A list of players, as an organiser keeps it: every row whole, with what must be asked about it.

Nothing here decides that someone is not coming. See `roster_questions`.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from house.director.roster_questions import (
    MARKED,
    UNLIKE,
    Question,
    looks_like_a_name,
    person,
    questions,
)
from house.errors import show
from house.text.reading import EUROPEAN, decode_text
from house.text.sheets import Row, Worksheet, is_workbook, pick_sheet, read_sheets
from house.tournament.desk import LONGEST_NAME, Desk, tidy_text

_PERSON = r"(player|entrant|participant|attendee|guest|member|competitor|registrant)s?"
_WHOSE = rf"({_PERSON}|(whatis|pleaseenter)?your)?"
# Each role's headings, without spaces or signs. "Sign-in" alone is in none, since it may be a
# purchase, an arrival or a signature.
_HEADINGS = {
    "name": rf"{_WHOSE}((full|first(and)?last)?names?|nom|nombre|naam)|(namesof|nameof)?{_PERSON}",
    "first": rf"{_WHOSE}(first(name)?|givenname|forename|vorname|prenom)",
    "last": rf"{_WHOSE}(last(name)?|familyname|surname|nachname|apellido)",
    "prepaid": "prepa(id|y|yment)|(paid)?(in)?advance|paid(online)?",
    "sign_in": "(signin|extra|bonus)chips|signinpurchase|chipsatsignin|addon",
    "present": "present|here|arrived|signedin|checkedin",
}
_FLAGS = ("prepaid", "sign_in", "present")
ROLES = ("name", "last", *_FLAGS)  # what a column may hold; with "last", "name" is the first name

ALPHABETS = {"western": ("cp1252",), "central": ("cp1250",), "cyrillic": ("cp1251",)}

_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "☑", "paid", "prepaid", "advance", "in advance")
_NO = ("no", "n", "false", "0", "", "-", "–", "—", "☐", "n/a", "unpaid", "on the day", "door")
_HEADING_WITHIN = 30  # rows
_MOST_ROWS_QUOTED = 6

Player = dict[str, str | bool]


@dataclass
class ListedRow:
    """A row has a `player` whenever the director could have it registered."""

    number: int
    cells: list[str]
    struck: list[int]  # the columns that are struck through
    player: Player | None = None
    passed_over: str = ""  # why it is not taken for a player
    fault: str = ""  # what keeps it from being registered
    questions: list[Question] = field(default_factory=list)


@dataclass
class Roster:
    """A list as it was understood. `error` is what must be settled before anyone is registered."""

    rows: list[ListedRow] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    headed: bool = False
    headings: list[str] = field(default_factory=list)  # of every column
    columns: dict[str, int] = field(default_factory=dict)  # by role
    plain_letters: bool = True  # if not, the alphabet of a text file may have been mistaken
    error: str = ""


def preview_roster(
    data: bytes,
    source: str,
    desk: Desk,
    *,
    sheet: str | None = None,
    columns: Mapping[str, int] | None = None,
    alphabet: str = "",
) -> Roster:
    """Read a CSV file or a workbook, by whichever choices the director has made."""
    encodings = ALPHABETS.get(alphabet, EUROPEAN)
    content = data if is_workbook(data) else decode_text(data, source, encodings)
    sheets = read_sheets(content, source) or [Worksheet("", [])]
    names = [one.name for one in sheets if one.name]
    if sheet is not None:
        sheets = [pick_sheet(sheets, sheet)]
    rosters = [_read_sheet(one, desk, columns) for one in sheets]
    likely = [one for one in rosters if one.headed] or rosters
    roster = likely[0]
    if len(likely) > 1:
        choices = ", ".join(show(one.sheet) for one in likely)
        roster = Roster(error=f"more than one sheet may hold the players; choose from {choices}")
    roster.sheets = names
    roster.plain_letters = isinstance(content, bytes) or content.isascii()
    if roster.error:
        roster.error = f"{source}: {roster.error}"
    return roster


def _read_sheet(sheet: Worksheet, desk: Desk, chosen: Mapping[str, int] | None) -> Roster:
    rows = [row for row in sheet.rows if not row.blank]
    listed = {row.number: ListedRow(row.number, _cells(row), sorted(row.struck)) for row in rows}
    heading = _find_heading(rows)
    body = [row for row in rows if row.number > heading.number and _key(row) != _key(heading)]
    width = max((len(row.cells) for row in rows), default=0)
    titles = [
        f"{get_column_letter(n + 1)}: {tidy_text(heading.text(n))[:60]}".removesuffix(": ")
        for n in range(width)
    ]
    columns = _find_columns(heading, body, width) if chosen is None else dict(chosen)
    columns = {role: column for role, column in columns.items() if column < width}
    if desk.rules.sign_in is None:
        columns.pop("sign_in", None)
    roster = Roster(list(listed.values()), [], sheet.name, not heading.blank, titles, columns)
    if "name" not in columns:
        roster.error = "choose the column that holds the names" if body else "it has no players"
        return roster

    names = {row.number: _name(row, columns) for row in rows}
    unused = {n: title for n, title in enumerate(titles) if n not in columns.values()}
    asked = questions(body, names, unused, headed=roster.headed)
    for number, _, comment in sheet.comments:
        if number in asked:
            asked[number].append(Question(MARKED, f"With the comment {show(tidy_text(comment))}"))
    people = defaultdict(list)
    for row in rows:
        entry, name = listed[row.number], names[row.number]
        fault = _fault(row, name, columns, titles)
        if name and not fault and not desk.named(name):
            flags = {role: _flag(row, columns[role]) for role in _FLAGS if role in columns}
            entry.player = {"name": name} | {role: bool(flag) for role, flag in flags.items()}
        if row.number < heading.number:
            entry.passed_over = "is above the heading"
        elif _key(row) == _key(heading):
            entry.passed_over = "is the heading"
        elif desk.named(name):
            entry.passed_over = "is registered already"
        elif row.number not in asked:
            entry.passed_over = "holds no name"
        else:
            entry.fault, entry.questions = fault, asked[row.number]
            people[person(name)].append(entry)
    for entries in people.values():
        _ask_about_repeats(entries, names[entries[0].number])
    if not asked:
        roster.error = f"it has no players under {show(titles[columns['name']])}"
    return roster


def _ask_about_repeats(entries: list[ListedRow], name: str) -> None:
    """If a person's rows disagree, one question about the person replaces all those about them."""
    first, *later = entries

    def doubts(entry: ListedRow) -> list[Question]:
        """How a name is typed says nothing of whether its bearer plays."""
        return [asked for asked in entry.questions if not asked.value.endswith(UNLIKE)]

    def says(entry: ListedRow) -> object:
        return doubts(entry), (entry.player or {}) | {"name": ""}

    if all(says(entry) == says(first) for entry in later):
        for entry in later:
            entry.questions.append(
                Question(MARKED, f"{show(name)} again, after row {first.number}")
            )
        return
    unmarked = [one for one in entries if all(asked.topic != MARKED for asked in doubts(one))]
    kept = (unmarked or entries)[-1]
    quoted = [
        f"Row {one.number}: {' | '.join(filter(None, one.cells))[:200]}"
        + "".join(f" ({q.value})" for q in doubts(one) if not q.topic.startswith("Column"))
        for one in entries[-_MOST_ROWS_QUOTED:]
    ]
    question = Question(
        f"The rows of {show(name)} disagree",
        f"{'. '.join(quoted)}. If playing, row {kept.number} is registered.",
    )
    for entry in entries:
        entry.questions = [question]
        if entry is not kept:
            entry.passed_over = f"is the same person as row {kept.number}"


def _role(heading: str) -> str | None:
    letters = unicodedata.normalize("NFKD", heading.casefold())
    key = re.sub(r"\(.*\)|\W|_", "", letters[:200])
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)), None)


def _find_heading(rows: list[Row]) -> Row:
    """The early row that labels the most columns, names among them; an empty row if none does."""
    best, best_rank = Row(0, ()), (0, 0, False)
    for place, row in enumerate(rows[:_HEADING_WITHIN]):
        roles = {_role(text) for text in row.shown} - {None}
        filled = len(_key(row))
        # Below someone's row, "Guest" or "Player, Paid" is data.
        below_a_player = any(
            len(_key(above)) >= filled and any(map(looks_like_a_name, above.shown))
            for above in rows[:place]
        )
        says_name = any("name" in text for text in _key(row))
        if roles.isdisjoint(("name", "first", "last")) or (below_a_player and not says_name):
            continue
        if (rank := (len(roles), filled, says_name)) > best_rank:
            best, best_rank = row, rank
    return best


def _find_columns(heading: Row, body: list[Row], width: int) -> dict[str, int]:
    """Only a role that one column alone could have. The director chooses the rest."""
    found: dict[str | None, list[int]] = {role: [] for role in (*_HEADINGS, None)}
    for column, text in enumerate(heading.shown):
        found[_role(text)].append(column)
    if found["first"]:  # beside First name, Name is the surname
        found["name"], found["last"] = found["first"], found["last"] or found["name"]
    elif not found["name"]:
        found["name"], found["last"] = found["last"], []
    if len(_key(heading)) < 2:
        counts = [sum(looks_like_a_name(row.text(n)) for row in body) for n in range(width)]
        found["name"] = [n for n in range(width) if 2 * counts[n] > max(counts)]
    return {role: found[role][0] for role in ROLES if len(found[role]) == 1}


def _name(row: Row, columns: Mapping[str, int]) -> str:
    name = row.text(columns["name"])
    last = row.text(columns["last"]) if "last" in columns else ""
    if not name.casefold().endswith(f" {last.casefold()}"):
        name = f"{name} {last}"
    list_marks = r"^(\d{1,5}[.)]|[-*•–]) +(?=\S)|\*\*"  # as in a message: "1. Ann", "- **Bo**"
    return re.sub(list_marks, "", tidy_text(name))


def _fault(row: Row, name: str, columns: Mapping[str, int], titles: list[str]) -> str:
    if len(name) > LONGEST_NAME:
        return "is too long for a name"
    for role, column in columns.items():
        if role in _FLAGS and _flag(row, column) is None:
            return f"{show(row.text(column))} under {show(titles[column])} should be yes or no"
        if role not in _FLAGS and "\n" in row.text(column):
            return "has a name that runs over several lines; look for a stray quote"
    return ""


def _flag(row: Row, column: int) -> bool | None:
    word = tidy_text(row.text(column)).casefold().removesuffix(".0")
    return word in _YES if word in _YES + _NO else None


def _cells(row: Row) -> list[str]:
    return [tidy_text(text) for text in row.shown]


def _key(row: Row) -> list[str]:
    return [text.casefold().strip(" :*") for text in row.shown if text]
