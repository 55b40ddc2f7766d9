import csv
import datetime
import io
import zipfile
from decimal import Decimal

import openpyxl
import pytest

from house.errors import InputError
from house.text import sheets
from house.text.sheets import Row, read_rows, write_csv


def cells(data, **options):
    return [row.cells for row in read_rows(data, "list", **options)]


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_delimiter_encoding_and_line_ending(delimiter, encoding, ending):
    text = 'Our night, 2026\n\nName#Paid#\n"Zoë, ""Z""" # yes\n##\n'
    data = text.replace("#", delimiter).replace("\n", ending).encode(encoding)
    assert read_rows(data, "list")[1:] == [
        Row(2, ()),
        Row(3, ("Name", "Paid")),
        Row(4, ('Zoë, "Z"', "yes")),
    ]


def test_decimal_commas_do_not_split_a_semicolon_file():
    assert cells("flush;1,5\nstraight;2,5") == [("flush", "1,5"), ("straight", "2,5")]


def test_a_stated_delimiter_wins():
    assert cells("sep=,\na;b,c") == [("a;b", "c")]
    assert cells("Lee, Ann\nRoy, Bo", delimiter="\t") == [("Lee, Ann",), ("Roy, Bo",)]


def test_a_cell_of_two_lines_is_one_row():
    assert read_rows('"a\nb",c\nd,e', "list") == [Row(1, ("a\nb", "c")), Row(2, ("d", "e"))]


def test_a_workbook_keeps_types_and_row_numbers_and_skips_hidden_sheets():
    book = openpyxl.Workbook()
    book.active.append(["hidden"])
    book.create_sheet("empty")
    sheet = book.create_sheet("list")
    book.active.sheet_state, book.active = "hidden", 2
    sheet["B3"], sheet["C3"], sheet["D3"] = " Ann ", 1.5, datetime.time(3, 2)
    rows = read_rows(saved(book), "list")
    assert rows == [Row(1, ()), Row(2, ()), Row(3, ("", "Ann", 1.5, datetime.time(3, 2)))]
    assert rows[0].blank and rows[2].cell(9) == ""


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04 cut short", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0....", "old .xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        ("a\n" * 20_001, "row 20,001 is past the limit"),
        ('"' + "a" * 200_000, "never closed"),
    ],
    ids=["zip", "xls", "png", "rows", "quote"],
)
def test_what_cannot_be_read_is_explained(data, message):
    with pytest.raises(InputError, match=f"^list: .*{message}"):
        read_rows(data, "list")


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(sheets.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="too large"):
        read_rows(data.getvalue(), "list")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\uff1d1"])
def test_written_text_is_never_a_formula(text):
    written = write_csv([[text, "Zoë;=1", Decimal("-1.50")]])
    assert written.startswith(b"\xef\xbb\xbf") and written.endswith(b',"Zo\xc3\xab;=1",-1.50\r\n')
    assert next(csv.reader(io.StringIO(written.decode("utf-8-sig"))))[0] == "'" + text
