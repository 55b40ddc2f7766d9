import csv
import datetime
import io
import zipfile
from decimal import Decimal

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from house.errors import InputError
from house.text import sheets
from house.text.sheets import Row, write_csv


def read_rows(data, source, **options):
    return sheets.read_sheets(data, source, **options)[0].rows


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


@pytest.mark.parametrize(
    "text", ['Al\n"Bo\nCy\nDi', 'Al\n"Bo', 'Al,1\n"Bo,2\nCy,3\n"Di",4', 'Al\t1\nBo\t"2\nCy\t3\n']
)
def test_a_quote_that_is_never_closed_is_refused_with_its_row(text):
    with pytest.raises(InputError, match="list: row 2 has a quote that is never closed"):
        read_rows(text, "list")


def test_quotes_within_a_cell_are_its_text():
    assert cells('Al "Ace" Lee,1\nBo 6\'2",2') == [('Al "Ace" Lee', "1"), ("Bo 6'2\"", "2")]


def test_every_visible_sheet_is_read_with_what_is_hidden_or_unworked():
    book = openpyxl.Workbook()
    book.active.append(["cover"])
    sheet = book.create_sheet("Pays")
    sheet.append(["Flush", "=3*2", 5])
    sheet.append(["Straight", 4, 3])
    sheet.row_dimensions[2].hidden = sheet.column_dimensions["C"].hidden = True
    read = sheets.read_sheets(saved(book), "list")
    assert [one.name for one in read] == ["Sheet", "Pays"]
    pays = sheets.pick_sheet(read, "PAYS")
    assert pays.rows == [Row(1, ("Flush", "=3*2", 5)), Row(2, ("Straight", 4, 3), hidden=True)]
    assert pays.hidden_columns == {2}
    with pytest.raises(InputError, match="no sheet called 'Odds'; use one of: 'Sheet', 'Pays'"):
        sheets.pick_sheet(read, "Odds")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1000, "General", "1000"),
        (0.1 + 0.2, "General", "0.3"),
        (1, "0%", "100%"),
        (0.125, "0.0%", "12.5%"),
        (51, '0 "for 1"', "51 for 1"),
        (51, "0\\ \\f\\o\\r\\ \\1", "51 for 1"),
        (1000, '#,##0":1"', "1,000:1"),
        (7, 'General" to 1"', "7 to 1"),
        (1500, '"$"#,##0.00', "$1,500.00"),
        (15, "#,##0.00\\ [$€-407]", "15.00 €"),
        (300, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$300"),
        (-1, "0;[Red]\\(0\\)", "(1)"),
        (0, '0" to 1";"Loses";"Push"', "Push"),
        (1, '[=1]"Even money";0" to 1"', "Even money"),
        (3, '[=1]"Even money";0" to 1"', "3 to 1"),
        (2.5, "0", "3"),
        (1.5, "# ?/?", "1 1/2"),
        (200, "0.00E+00", "2.00E+02"),
        (25000, '0,"K"', "25K"),
        ("8", '@" for 1"', "8 for 1"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_is_shown_as_its_format_has_it(value, number_format, shown):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A1"].number_format = value, number_format
    assert read_rows(saved(book), "list")[0].text(0) == shown


def test_a_workbook_tells_what_is_struck_through_merged_or_a_formula():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Ann", "=1+1", CellRichText("paid ", TextBlock(InlineFont(strike=True), "20"))])
    sheet.append(["Bo"])
    sheet["A1"].font = sheet["B2"].font = Font(strike=True)
    sheet.merge_cells("C1:D2")
    (read,) = sheets.read_sheets(saved(book), "list")
    assert [(row.struck, row.formulas) for row in read.rows] == [({0, 2}, {1}), (set(), set())]
    assert read.rows[0].text(2) == "paid 20"
    assert read.merged == ((range(1, 3), range(2, 4)),)


def test_a_merge_of_a_whole_sheet_is_refused_before_it_is_loaded():
    book = openpyxl.Workbook()
    book.active.merged_cells.add("A1:XFD1048576")
    with pytest.raises(InputError, match="cells are merged"):
        read_rows(saved(book), "list")
