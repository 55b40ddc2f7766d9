import io
import random

import openpyxl
import pytest

from house.director.roster import preview_roster, read_roster
from house.errors import InputError
from tests.tournament.helpers import registered


def read(text, encoding="utf-8"):
    data = text if isinstance(text, bytes) else text.encode(encoding)
    return read_roster(data, "list.csv", registered("charity", 1).desk)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Prepaid\nZoë Lee,yes\nBo Roy,no\n",
        "sep=;\r\nPLAYER NAME;Paid in advance?\r\nZoë Lee;TRUE\r\nBo Roy;FALSE\r\n;\r\n",
        "Players\n\n,No.,Name,E-mail,Pre-paid (Y/N)\n,1,Zoë  Lee ,z@example.org,x\n,2,Bo Roy,,\n",
        "Surname\tFirst name\tPaid\nLee\tZoë\t1\nRoy\tBo\t0\nTotal\t\t1\n",
        "```\nName,Prepaid\n-----,---\nZoë Lee,Y\nBo Roy,N\n```",
        "Name,Prepaid\nZoë Lee,Y\nName,Prepaid\nBo Roy,N\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_list_as_spreadsheets_save_it(text, encoding):
    assert read(text, encoding).players == [
        {"name": "Zoë Lee", "prepaid": True},
        {"name": "Bo Roy", "prepaid": False},
    ]


def test_a_workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Add-on", "Here"])
    book.active.append(["Zoë", True, 0])
    book.save(data)
    assert read(data.getvalue()).players == [{"name": "Zoë", "sign_in": True, "present": False}]


@pytest.mark.parametrize(
    "text", ['"Lee, Ann"\n=Bo\n', "Name\nLee, Ann\n=Bo\n", 'Name,\n"Lee, Ann",\n=Bo,\n']
)
def test_one_column_of_names(text):
    assert read(text).players == [{"name": "Lee, Ann"}, {"name": "=Bo"}]


def test_what_is_left_out_is_said():
    roster = read("Name,Phone\np1,1\n,2\nAnn,3\n")
    assert roster.players == [{"name": "Ann"}]
    assert roster.notes == [
        "Columns not used: Phone.",
        "p1 is registered already, and is left as is.",
        "Row 3 names no player, and is left out.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Paid\n\nAnn,maybe\n", "row 3, column 'Paid': 'maybe' should be yes or no"),
        ("Name\nAnn\nBo\nANN\n", "row 4: ANN is in row 2 too"),
        ("Ann,yes\nBo,no\n", "cannot tell which column holds the names"),
        ("Name,Guest name\nAnn,Bo\n", "cannot tell which column holds the names"),
        ("Players\nAnn,Lee,yes\nBo,Roy,no\n", "cannot tell which column holds the names"),
        ('Name\n"Ann\nBo\nCy\n', "row 2 has a quote that is never closed"),
        ('Name\n"Ann\nBo\nCy"\n', "row 2: 'Ann Bo Cy' runs over several lines"),
        ("Name\n", "no players"),
        ("", "no players"),
    ],
)
def test_a_list_that_cannot_be_read_for_sure_is_explained(text, message):
    with pytest.raises(InputError, match=r"^list\.csv") as error:
        read(text)
    assert message in str(error.value)


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row.split(","))
            sheet.row_dimensions[sheet.max_row].hidden = row.startswith("Hidden")
    book.save(data)
    return data.getvalue()


def names(roster):
    return [player["name"] for player in roster.players]


PEOPLE = ["Ann Lee", "Will Page", "Guest", "Charity Knight", "Player 7", "Sum Yi", "J. de la Cruz"]
TITLES = [
    *("Attendees", "Guests", "Spring Poker Night", "ENTRANTS:", "Sign-up sheet", "Guest list"),
    "Poker night, Town Hall",
    *("Riverside Rotary\n", "Saturday 14 March 2026", "Texas Hold'em Fundraiser", "Who's coming?"),
]
ENDINGS = [
    *("Total: 2", "2 players", "7 Players", "Count 7", "Total entries 7", "7", "End of list"),
    *("* paid at the door", "Printed 3/14", "Page 1 of 1", "Please arrive early", "-----"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_or_a_last_line_is_no_player_and_is_said_to_be_left_out(title):
    for ending in ENDINGS:
        roster = read("\n".join([title, *PEOPLE, ending]))
        assert names(roster) == PEOPLE, ending
        assert [bool(row.reason) for row in roster.rows] == [True, *[False] * len(PEOPLE), True]
        assert sum(note.startswith("Row ") for note in roster.notes) == 2


@pytest.mark.parametrize(
    "heading",
    [
        *("Attendee First Name,Attendee Last Name", "Given name,Family name", "First name,Name"),
        *("Your name,Phone", "What is your name?,Team name", "Donor name,Table", "Guest,Phone"),
    ],
)
def test_headings_in_other_words(heading):
    whole = not any(word in heading for word in ("First", "Given"))
    rows = "Ann Lee,12\nBo Roy,13" if whole else "Ann,Lee\nBo,Roy"
    assert read(f"{heading}\n{rows}").players == [{"name": "Ann Lee"}, {"name": "Bo Roy"}]


def test_random_lists_in_ordinary_dress_lose_nobody_and_invent_nobody():
    rng = random.Random(1)
    for _ in range(300):
        people, mark = rng.sample(PEOPLE, rng.randint(2, 7)), rng.choice(",;\t")
        columns = {
            rng.choice(["Name", "Player", "Full name", "Participant's name", "NAME:"]): people,
            "No.": map(str, range(1, 9)),
            "Email": ["a@example.org"] * 7,
            "Prepaid?": ["yes"] * 7,
            "Team name": ["Aces"] * 7,
        }
        order = [next(iter(columns)), *rng.sample(list(columns)[1:], rng.randint(0, 4))]
        rng.shuffle(order)
        lines = [mark.join(row) for row in zip(*(columns[key] for key in order), strict=False)]
        lines.insert(rng.randrange(len(lines)), "")
        above, below = (rng.sample(some, rng.randint(0, 2)) for some in (TITLES, ENDINGS))
        text = "\n".join([*above, mark.join(order), *lines, *below])
        roster = read(text)
        assert names(roster) == people, text
        assert len(roster.rows) == len(list(filter(None, text.splitlines())))
        assert all(row.used != bool(row.reason) for row in roster.rows)


FOUR = "Ann Lee\nBob Stone\nCara Diaz\nDan Fox\n"
TABLE = "Name,Phone\nAnn Lee,1\nBob Stone,2\nCara Diaz,3\nDan Fox,4\n"


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Teilnehmer\n" + FOUR, ["Teilnehmer"]),
        ("WINTER WARMER\n" + FOUR, ["WINTER WARMER"]),
        ("Winter Warmer\n=====\n" + FOUR, ["Winter Warmer"]),
        ("Winter Warmer\nTown Hall\n\n" + FOUR, ["Winter Warmer", "Town Hall"]),
        (FOUR + "\nRegards\nMargaret\n", ["Regards", "Margaret"]),
        ("Name\n" + FOUR + "Overall 4\n", ["Overall 4"]),
        (
            "Winter Warmer\n1. Ann Lee\n2. Bob Stone\n3. Cara Diaz\n4. Dan Fox\nSee You\n",
            ["Winter Warmer", "See You"],
        ),
        ("No,Name\n1,Ann Lee\n2,Bob Stone\n3,Cara Diaz\n4,Dan Fox\n,Snacks\n", ["Snacks"]),
        (TABLE + "\nTown Hall\n", ["Town Hall"]),
        (TABLE.replace("Phone", "Will you attend?") + "Ed Low,No\n", ["Ed Low"]),
    ],
)
def test_a_row_unlike_the_rest_is_left_for_a_person_to_tick(text, doubted):
    roster = read(text)
    assert names(roster) == FOUR.splitlines()
    offered = [row for row in roster.rows if row.reason and row.player]
    assert [row.player["name"] for row in offered if row.player["name"] in doubted] == doubted


@pytest.mark.parametrize(
    "text", [TABLE + "Ed Low,\n", FOUR + "Ed\n", (FOUR + "Ed Low").replace("\n", "\n\n")]
)
def test_a_short_row_or_an_airy_list_is_in_no_doubt(text):
    assert len(read(text).players) == 5


def test_a_row_that_reads_like_a_heading_loses_nobody():
    assert names(read("Name,Role,Status\nAnn,Host,Due\nBo,Player,Paid\n")) == ["Ann", "Bo"]
    assert names(read("Name,Spring Night\n\nFirst name,Last name\nAnn,Lee\n")) == ["Ann Lee"]


def test_a_sign_in_column_sells_nothing_until_a_person_says_what_it_is():
    roster = read(text := "Name,Sign-in\nAnn,x\n")
    assert (roster.players, roster.notes) == ([{"name": "Ann"}], ["Columns not used: Sign-in."])
    desk, columns = registered("charity", 1).desk, {"name": 0, "present": 1}
    chosen = preview_roster(text.encode(), "list.csv", desk, columns=columns)
    assert chosen.players == [{"name": "Ann", "present": True}]


def test_those_who_are_not_coming_are_passed_over():
    rows = ["Name,Status", "Ann,Attending", "Bo,Cancelled", "Hidden Hal,", "Waiting list", "Cy,"]
    roster = read(workbook(List=rows))
    assert names(roster) == ["Ann"]
    assert [row.reason for row in roster.rows[2:]] == [
        "is marked 'Cancelled'",
        "is hidden in the sheet",
        "is a label",
        "is listed under 'Waiting list'",
    ]


def test_a_cover_sheet_is_passed_over_and_two_lists_are_asked_about():
    cover = ["Riverside Rotary", "Town Hall", "All welcome"]
    roster = read(workbook(Cover=cover, Entries=["Name", "Ann", "Bo"]))
    assert (names(roster), roster.notes) == (
        ["Ann", "Bo"],
        ["Read from 'Entries', and not 'Cover'."],
    )
    for sheets in ({"A": cover, "B": ["Ann", "Bo"]}, {"A": ["Name", "Cy"], "B": ["Name", "Ann"]}):
        with pytest.raises(InputError, match="choose from 'A', 'B'"):
            read(workbook(**sheets))


def test_a_file_that_is_not_unicode_is_said_to_be_read_as_western_european():
    assert "Windows-1252" in read("Name\nŁukasz Wójcik\n", "cp1250").notes[-1]
    assert read("Name\nŁukasz Wójcik\n").notes == read("Name\nŁukasz\n", "utf-16").notes == []
