import io
import re
import subprocess
from html import unescape

import pypdf
import pytest

from house.errors import InputError
from house.game import parse_game, rules_hash
from house.report import render_report
from tests.programs import require
from tests.report.helpers import NAME, SIDE_NAME, held, pdf_pages


@pytest.fixture(scope="module")
def printed(commissioned):
    return render_report(commissioned, "pdf")


def test_the_pdf_has_its_sections_where_its_contents_say(printed, commissioned):
    pages, reader = pdf_pages(printed), pypdf.PdfReader(io.BytesIO(printed))
    assert rules_hash(commissioned.game) in pages[0]
    assert len(reader.outline) >= 16
    command = [require("pdftotext"), "-layout", "-l", "1", "-", "-"]
    contents = subprocess.run(command, input=printed, capture_output=True).stdout.decode()
    for number, entry in enumerate(reader.outline, 1):
        page = reader.get_destination_page_number(entry)
        assert re.search(rf"^{number}\s+{entry.title}$", pages[page], re.M)
        assert re.search(rf"^ *{number}\s+{entry.title} +{page + 1}$", contents, re.M)
    for number, page in enumerate(pages, 1):
        assert f"page {number} of {len(pages)}" in page
    assert printed == render_report(commissioned, "pdf")


def test_every_font_is_embedded_and_suits_are_text(printed):
    for page in pypdf.PdfReader(io.BytesIO(printed)).pages:
        for font in page["/Resources"]["/Font"].values():
            assert {"/FontFile", "/FontFile2"} & set(font["/FontDescriptor"]), font
    assert set("♣♦♥♠€") <= set("".join(pdf_pages(printed)))


def test_users_text_shows_as_typed(hostile):
    text = " ".join(" ".join(pdf_pages(render_report(hostile, "pdf"))).split())
    assert NAME in text and SIDE_NAME in text
    name = "Покер ♠\ufe0f Δ Việt Cafe\u0301 &amp;"
    cover = pdf_pages(render_report(held(hostile, name=name), "pdf"))[0]
    assert "Покер♠ΔViệtCafé&amp;" in "".join(cover.split())


def test_chinese_japanese_and_korean_names_are_printed(hostile):
    names = ["德州扑克 V", "德州撲克", "ポーカー・辻込", "포커"]
    sides = [{"name": name, "cards": "hole", "pays": {"pair": 9}} for name in names[1:]]
    analysis = held(hostile, name=names[0], description="很长的说明。" * 300, side_bets=sides)
    pages = pdf_pages(render_report(analysis, "pdf"))
    text = "".join("".join(pages).split())
    assert all(name.replace(" ", "") in text for name in names) and text.count("很长的说明") == 300
    assert copied("\n".join(pages)) == analysis.game


@pytest.mark.parametrize("name", ["Lucky 🍀", "פוקר"])
def test_text_that_the_font_lacks_is_refused_by_name(hostile, name):
    with pytest.raises(InputError, match=rf"font has no .*U\+.*{name}.*\.html"):
        render_report(held(hostile, name=name), "pdf")


def awkward(analysis):
    """Long lines, runs of spaces and quotes, over more than one page."""
    lines = [{"hole": f"{high}{low}s", "pays": 9} for high in "AKQ" for low in "23456789"]
    names = ["Two  spaces\xa0ﬁ ♠", 'A "long" \\ name-' * 7, "Ж# é", "x" * 120]
    sides = [{"name": name, "cards": "hole", "lines": lines} for name in names]
    pays = {f"pair of {rank}s": 1000 for rank in "23456789"}
    sides.append({"name": "Wide", "cards": "hole", "options": {"A, b = {c}": pays, "D": lines}})
    return held(analysis, name="W" * 120, description="Some words. " * 160, side_bets=sides)


def copied(text):
    """From the file's first line to the next section, with whatever lies between."""
    return parse_game(re.search(r"^ *format = .*?(?=^\W*\d+\s+Rack card)", text, re.S | re.M)[0])


def test_the_game_file_loads_when_copied_from_the_pdf(hostile, printed, commissioned):
    assert copied("\n".join(pdf_pages(printed))) == commissioned.game
    analysis = awkward(hostile)
    content = render_report(analysis, "pdf")
    assert copied("\n".join(pdf_pages(content))) == analysis.game
    for manner in ([], ["-layout"]):
        command = [require("pdftotext"), "-nopgbrk", *manner, "-", "-"]
        text = subprocess.run(command, input=content, capture_output=True, check=True).stdout
        assert copied(text.decode()) == analysis.game


def test_the_game_file_loads_when_copied_from_the_page(hostile):
    for analysis in (hostile, awkward(hostile)):
        page = render_report(analysis).decode()
        listing = unescape("".join(re.findall("<span>([^<]*\n)</span>", page)))
        assert parse_game(listing) == analysis.game
        assert max(map(len, listing.split("\n"))) < 96  # which a printed page holds unwrapped
