import io
import random

import openpyxl
import pytest
from openpyxl.styles import Font

from house.director.roster import preview_roster
from house.errors import InputError
from tests.tournament.helpers import registered


def read(text, encoding="utf-8", **choices):
    data = text if isinstance(text, bytes) else text.encode(encoding)
    return preview_roster(data, "list.csv", registered("charity", 1).desk, **choices)


def taken(roster):
    """Those who are ticked without a question."""
    rows = [row for row in roster.rows if not row.passed_over and not row.questions]
    return [row.player for row in rows if row.player]


def names(roster):
    return [player["name"] for player in taken(roster)]


def asked(roster):
    """The values that each player waits on."""
    return {
        row.player["name"]: {question.value for question in row.questions}
        for row in roster.rows
        if row.player and not row.passed_over
    }


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row.split(","))
            sheet.row_dimensions[sheet.max_row].hidden = row.startswith("Hidden")
            sheet.cell(sheet.max_row, 1).font = Font(strike=row.startswith("Struck"))
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Name,Prepaid\nZoë Lee,yes\nBo Roy,no\n",
        "sep=;\r\nPLAYER NAME;Paid in advance?\r\nZoë Lee;TRUE\r\nBo Roy;FALSE\r\n;\r\n",
        "Players\n\n,No.,Name,E-mail,Pre-paid (Y/N)\n,1,Zoë  Lee ,z@example.org,x\n,2,Bo Roy,,\n",
        "Surname\tFirst name\tPaid\nLee\tZoë\t1\nRoy\tBo\t0\nTotal\t\t1\n",
        "```\nName,Prepaid\n-----,---\nZoë Lee,Y\nBo Roy,N\n```",
        "Time,Name,Phone,Paid\n2026-03-01 9:05,Zoë Lee,555 0100,Y\n3/2/2026,Bo Roy,+1 555 0101,N\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_list_as_spreadsheets_save_it(text, encoding):
    assert taken(read(text, encoding)) == [
        {"name": "Zoë Lee", "prepaid": True},
        {"name": "Bo Roy", "prepaid": False},
    ]


def test_a_workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Add-on", "Here"])
    book.active.append(["Zoë", True, 0])
    book.save(data)
    assert taken(read(data.getvalue())) == [{"name": "Zoë", "sign_in": True, "present": False}]


@pytest.mark.parametrize(
    "text", ['"Lee, Ann"\n=Bo\n', 'Name,\n"Lee, Ann",\n=Bo,\n', '"1. Lee, Ann"\n- **=Bo**\n']
)
def test_one_column_of_names(text):
    assert names(read(text)) == ["Lee, Ann", "=Bo"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Attendee First Name,Attendee Last Name", "Given name,Family name", "First name,Name"),
        *("Your name,Phone", "What is your name?,Ticket", "Guest,Phone"),
    ],
)
def test_headings_in_other_words(heading):
    whole = not any(word in heading for word in ("First", "Given"))
    rows = "Ann Lee,12\nBo Roy,13" if whole else "Ann,Lee\nBo,Roy"
    assert names(read(f"{heading}\n{rows}")) == ["Ann Lee", "Bo Roy"]


def test_every_row_is_shown_whole_and_says_why_it_is_passed_over():
    roster = read("Spring\nName,Phone\np1,1\n,2\nAnn,3\nTotal,3\n")
    assert [(row.cells, row.passed_over) for row in roster.rows] == [
        (["Spring"], "is above the heading"),
        (["Name", "Phone"], "is the heading"),
        (["p1", "1"], "is registered already"),
        (["", "2"], "holds no name"),
        (["Ann", "3"], ""),
        (["Total", "3"], "holds no name"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann,yes\nBo,no\n", "choose the column that holds the names"),
        ("Name,Guest name\nAnn,Bo\n", "choose the column that holds the names"),
        ("Name\nLee, Ann\nRoy, Bo\n", "choose the column that holds the names"),
        ("Name\n", "no players"),
        ("", "no players"),
    ],
)
def test_a_list_that_cannot_be_read_for_sure_gives_no_players(text, message):
    roster = read(text)
    assert roster.error.startswith("list.csv: ") and message in roster.error
    assert asked(roster) == {}


def test_a_row_that_cannot_be_registered_says_why():
    assert (
        "'maybe' under 'B: Paid' should be yes or no" in read("Name,Paid\nAnn,maybe").rows[1].fault
    )
    assert "runs over several lines" in read('Name\n"Ann\nBo\nCy"\n').rows[1].fault
    with pytest.raises(InputError, match="never closed"):
        read('Name\n"Ann\nBo\nCy\n')


@pytest.mark.parametrize(
    ("heading", "coming", "not_coming"),
    [
        ("Can you attend?", "Yes", "Sorry - can't make it"),
        ("Cancelled?", "", "x"),
        ("Storniert", "0", "1"),
        ("Seats", "1", "0"),
        ("Withdrew on", "", "2026-03-01"),
        ("Notes", "", "moved abroad"),
        ("Phone", "555 0100", "not coming"),
        ("", "", "?"),
    ],
)
def test_any_other_column_is_asked_about_by_its_values(heading, coming, not_coming):
    roster = read(f"Name,Paid,{heading}\nAnn Lee,y,{coming}\nBo Roy,y,{not_coming}\n")
    values = asked(roster)
    assert names(roster) == [] and values["Ann Lee"].isdisjoint(values["Bo Roy"])


FOUR = "Ann Lee\nBob Stone\nCara Diaz\nDan Fox\n"


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize(
    "heading",
    ["Reserve list", "Waiting List", "ERSATZ", "Not Coming", "If there is room", "Later:"],
)
def test_the_names_under_a_heading_are_asked_about_apart(heading, table):
    paid = ",y\n" if table else "\n"
    first, second = (part.replace("\n", paid) for part in (FOUR, "Ed Low\nFlo Hart\n"))
    values = asked(read(f"Name{',Paid' if table else ''}\n{first}{heading}\n{second}"))
    assert values["Ann Lee"] == values["Dan Fox"] == {"At the top"}
    assert values["Ed Low"] == values["Flo Hart"] != values["Ann Lee"]
    assert heading in values["Ed Low"].pop()


def test_after_a_gap_a_row_with_one_cell_may_be_a_heading_in_any_words():
    assert asked(read(f"{FOUR}\nNext Up\nEd Low"))["Ed Low"] == {"After the gap, from row 6"}
    assert names(read("Name,Paid\nAnn,y\nBo,y\n\nCy,y")) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    "row",
    [
        *("Ed Low (cancelled)", "Ed Low - ill", "Ed Low?", "Ed Low dropped out", "~~Ed Low~~"),
        *("Ed Low CANCELLED", "Ed Low Confirmed", "Ed Low ❌", "ANN LEE", "Regards", "Overall 4"),
    ],
)
def test_a_remark_a_repeat_or_an_odd_row_is_asked_about(row):
    roster = read(f"Name\n{FOUR}{row}\n")
    assert names(roster) == FOUR.splitlines() and asked(roster)[row]


def test_struck_and_hidden_rows_are_asked_about():
    roster = read(workbook(List=["Name", "Ann Lee", "Struck Stone", "Hidden Hal"]))
    assert asked(roster) == {
        "Ann Lee": set(),
        "Struck Stone": {"Struck through"},
        "Hidden Hal": {"Hidden in the sheet"},
    }


@pytest.mark.parametrize(
    "text", [FOUR, FOUR.replace("\n", "\n\n"), f"Poker night\n\n{FOUR}Total 4"]
)
def test_a_plain_list_brings_no_question(text):
    assert names(read(text)) == FOUR.splitlines()


def test_random_lists_lose_nobody_and_take_no_title_unasked():
    rng = random.Random(1)
    pool = ["Ann Lee", "Will Page", "Guest", "Charity Knight", "Player 7", "J. de la Cruz"]
    titles = ["Attendees", "Spring Poker Night", "ENTRANTS:", "Sign-up sheet", "Who's coming?"]
    endings = ["Total: 2", "7 Players", "7", "End of list", "-----"]
    for _ in range(200):
        people, mark = rng.sample(pool, rng.randint(2, 6)), rng.choice(",;\t")
        columns = {
            rng.choice(["Name", "Full name", "Participant's name", "NAME:"]): people,
            "No.": map(str, range(1, 9)),
            "Email": ["a@example.org"] * 6,
            "Prepaid?": ["yes"] * 6,
            "Team name": ["Aces"] * 6,
        }
        order = [next(iter(columns)), *rng.sample(list(columns)[1:], rng.randint(0, 4))]
        rng.shuffle(order)
        lines = [mark.join(row) for row in zip(*(columns[key] for key in order), strict=False)]
        lines.insert(rng.randrange(len(lines)), "")
        above, below = (rng.sample(some, rng.randint(0, 2)) for some in (titles, endings))
        text = "\n".join([*above, mark.join(order), *lines, *below])
        roster = read(text)
        assert list(asked(roster)) == people, text
        assert len(roster.rows) == len(list(filter(None, text.splitlines())))


def test_a_row_that_reads_like_a_heading_loses_nobody():
    assert list(asked(read("Name,Role,Status\nAnn,Host,Due\nBo,Player,Paid\n"))) == ["Ann", "Bo"]
    assert list(asked(read("Ann Lee\nGuest\nBo Roy"))) == ["Ann Lee", "Guest", "Bo Roy"]
    assert names(read("Name,Spring Night\n\nFirst name,Last name\nAnn,Lee\n")) == ["Ann Lee"]


def test_a_sign_in_column_sells_nothing_until_a_person_says_what_it_is():
    text = "Name,Sign-in\nAnn,x\n"
    assert read(text).rows[1].player == {"name": "Ann"}
    assert taken(read(text, columns={"name": 0, "present": 1})) == [
        {"name": "Ann", "present": True}
    ]


def test_a_cover_sheet_is_passed_over_and_two_lists_are_asked_about():
    cover = ["Riverside Rotary", "Town Hall", "All welcome"]
    roster = read(workbook(Cover=cover, Entries=["Name", "Ann", "Bo"]))
    assert (names(roster), roster.sheets) == (["Ann", "Bo"], ["Cover", "Entries"])
    for sheets in ({"A": cover, "B": ["Ann", "Bo"]}, {"A": ["Name", "Cy"], "B": ["Name", "Ann"]}):
        assert "choose from 'A', 'B'" in read(workbook(**sheets)).error


@pytest.mark.parametrize(
    ("again", "kept"),
    [("ann  lee,No,yes", 5), ("Ann Lee,Yes,no", 5), ("Ann Lee (cancelled),Yes,yes", 2)],
)
def test_rows_of_one_person_that_disagree_are_one_question(again, kept):
    text = f"Name,Coming?,Paid\nAnn Lee,Yes,yes\nBob Ray,No,no\nDi Fox,Yes,no\n{again}"
    _, first, _, _, second = read(text).rows
    [question] = first.questions
    assert second.questions == [question] and "Ann Lee" in question.topic
    assert "Row 2: Ann Lee | Yes | yes" in question.value and "Row 5: " in question.value
    assert [row.number for row in (first, second) if not row.passed_over] == [kept]


def test_a_comment_on_a_cell_is_asked_about():
    book, data = (
        openpyxl.load_workbook(io.BytesIO(workbook(A=["Name", "Ann Lee", "Bo Roy"]))),
        io.BytesIO(),
    )
    book.active["A2"].comment = openpyxl.comments.Comment("Rang to cancel", "Desk")
    book.save(data)
    assert asked(read(data.getvalue())) == {
        "Ann Lee": {"With the comment 'Rang to cancel'"},
        "Bo Roy": set(),
    }
