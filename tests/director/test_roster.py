import io

import openpyxl
import pytest

from house.director.roster import read_roster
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
        ("Name\n", "no players"),
        ("", "no players"),
    ],
)
def test_a_list_that_cannot_be_read_for_sure_is_explained(text, message):
    with pytest.raises(InputError, match=r"^list\.csv") as error:
        read(text)
    assert message in str(error.value)
