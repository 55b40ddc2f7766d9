"""The sell sheet, the printer's pieces, and the report as a document of record."""

import datetime
import io
import subprocess
from dataclasses import replace
from itertools import combinations
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pypdf
import pytest
from PIL import Image

import house
from house import Comparison, InputError, ReportRecord, render_report, render_sell_sheet
from house.game import game_to_toml, load_game, preset_names, rules_hash
from house.game.paytable import TableKey
from house.game.words.paytables import posted_names
from house.present.description import selling_description
from house.present.drawing import Box
from house.report.printed import sheet_games
from house.report.sections.felt import CLOTH_DEPTH, CLOTH_WIDTH, MM, cloth
from tests.analysis.test_comparison import QUICK, edited
from tests.programs import require
from tests.report.helpers import NAME, commission, held, pdf_pages, text_of

THEME = Path(__file__).parents[1] / "stored" / "v1" / "theme.toml"
TWO = [QUICK, "casino-holdem"]
RECORD = ReportRecord("A. <b>uthor", "=Client", 'B"}</style>', "31 March 2026")


@pytest.fixture(scope="module")
def quick():
    return house.analyze(QUICK)


def words_of(content):
    return " ".join(" ".join(pdf_pages(content)).split())


def colours_of(content):
    command = [require("pdftoppm"), "-png", "-singlefile", "-scale-to", "200", "-"]
    png = subprocess.run(command, input=content, capture_output=True, check=True).stdout
    return {colour for _, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors(10**6)}


def misplaced(content, margin):
    """Words that run into each other, or into the page's margin. The picture of cards has none."""
    command = [require("pdftotext"), "-bbox", "-", "-"]
    told = subprocess.run(command, input=content, capture_output=True, check=True).stdout
    faults = []
    for page in ElementTree.fromstring(told).iterfind(".//{*}page"):
        words = [
            (word.text, *(float(word.get(edge)) for edge in ("xMin", "xMax", "yMin", "yMax")))
            for word in page
            if word.text not in "AKQJ10♣♦♥♠"
        ]
        right = float(page.get("width")) - margin + 1
        faults += [word for word in words if word[1] < margin - 1 or word[2] > right]
        for one, other in combinations(words, 2):
            across = min(one[2], other[2]) - max(one[1], other[1])
            down = min(one[4], other[4]) - max(one[3], other[3])
            if across > 1 and down > 0.6 * min(one[4] - one[3], other[4] - other[3]):
                faults.append((one, other))
    return faults


def test_the_sell_sheet_is_one_page_with_the_rules_the_pays_and_the_rivals(quick, hostile):
    sheet = render_sell_sheet(Comparison((quick, hostile)), theme=THEME, paper="letter")
    (page,) = pypdf.PdfReader(io.BytesIO(sheet)).pages
    assert list(page.mediabox) == [0, 0, 612, 792]
    text = words_of(sheet)
    for part in (
        "3.37%",
        "$13.49 HOUSE WIN",  # 3.373% of 40 antes of 10
        "$10 ante, 40 rounds an hour side bets not counted",
        "$8.63",  # the rival's win per hour
        "If you fold, you lose Pair Plus too.",
        "Three cards each.",
        "The dealer needs queen high or better",
        "Straight flush 40 to 1",
        "House edge 7.28%",
        NAME,
        "2.16%",
        "Ask at stand 12",
        rules_hash(quick.game)[:16],
    ):
        assert part in text
    assert (255, 0, 255) in colours_of(sheet)  # the logo
    plain = render_sell_sheet(Comparison((quick, hostile)))
    assert (255, 0, 255) not in colours_of(plain)
    assert plain == render_sell_sheet(Comparison((quick, hostile)))
    assert misplaced(sheet, 36) == [] != misplaced(sheet, 60)


@pytest.mark.slow
def test_long_names_and_many_side_bets_still_fit_one_page(quick, hostile):
    lines = [{"hole": f"{high}{low}s", "pays": 9} for high in "AKQ" for low in "23456789"]
    sides = [
        {"name": f"{n} " + "long name " * 5, "cards": "hole", "lines": lines} for n in range(4)
    ]
    crowded = held(hostile, name="W" * 120, description="Some words. " * 160, side_bets=sides)
    rivals = [replace(quick, game=edited(QUICK, name=f"Rival {n}")) for n in range(7)]
    sheet = render_sell_sheet(Comparison((crowded, *rivals)))
    assert len(pdf_pages(sheet)) == 1 and misplaced(sheet, 36) == []
    assert "Their pays are in the math report" in words_of(sheet)
    card = house.render_rack_card(crowded)
    assert misplaced(card, 54) == [] and words_of(card).count("9 to 1") == 4 * 24


@pytest.mark.slow
def test_a_sheet_says_when_its_game_favours_the_player(quick):
    rich = house.analyze(edited(QUICK, name="Rich", ante__bonus__straight=5))
    assert "the game favours the player" in words_of(render_sell_sheet(Comparison((rich, quick))))


@pytest.mark.parametrize(
    ("games", "name", "more", "why"),
    [
        (preset_names()[:9], "a.pdf", {}, "2 to 8 different games, not 9"),
        ([QUICK] * 2, "a.pdf", {}, "different games, not 1"),
        ([QUICK, edited(QUICK, side_bets=[])], "a.pdf", {}, "change the name of one"),
        (QUICK, "a.pdf", {}, "a list of games"),
        (TWO, "a.html", {}, "must end in .pdf"),
        (TWO, "a.pdf", {"paper": "leter"}, "did you mean 'letter'"),
        (TWO, "a.pdf", {"theme": "gone.toml"}, "gone.toml"),
    ],
)
def test_a_sheet_that_cannot_be_made_is_refused(tmp_path, games, name, more, why):
    with pytest.raises(InputError, match=why):
        house.write_sell_sheet(games, tmp_path / name, **more)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("cards", "pays", "posted"),
    [
        ("flop", {"flush": 9, "AA": 7}, ["flush or better", "pair of aces or better"]),
        ("flop", {"straight_flush": 9, "quads": 7}, ["straight flush", "four of a kind"]),
        (
            "flop",
            {"straight_flush": 9, "four kings": 7},
            ["straight flush", "four kings or better"],
        ),
        ("flop", {"trips": 9, "pair": 1}, ["three of a kind or better", "pair or better"]),
        ("hole", {"AA": 9, "KK": 7, "pair": 5}, ["pair of aces", "pair of kings", "pair"]),
        ("hole", {"AA": 9, "JJ": 7}, ["pair of aces", "pair of jacks or better"]),
    ],
)
def test_a_line_says_or_better_only_if_it_pays_hands_that_have_no_line(cards, pays, posted):
    game = edited("casino-holdem", side_bets=[{"name": "Side", "cards": cards, "pays": pays}])
    assert posted_names(game, TableKey("side_bets", "Side")) == posted


@pytest.mark.slow
def test_each_piece_is_made_from_names_and_says_or_better():
    sheet, card = render_sell_sheet(TWO[::-1]), house.render_rack_card("casino-holdem")
    for content in (sheet, card, house.render_felt("casino-holdem")):
        assert "Pair of aces or better 7 to 1" in words_of(content)
    assert "This is best play" in words_of(house.render_rack_card(QUICK))
    assert b"Three Card Poker" in render_report(QUICK, "csv")


def test_the_command_sells_the_later_revision_without_a_description_that_it_outgrew(cli, tmp_path):
    new, sheet = edited(QUICK, name="Harbour", side_bets=[]), tmp_path / "sheet.pdf"
    (file := tmp_path / "new.toml").write_text(game_to_toml(new), "utf-8")
    told = cli("compare", QUICK, file, "-o", sheet, "--min-ante", "£25", "--rounds-per-hour", "60")
    assert f"sells Harbour ({file})" in told.stderr and "whose rules differ" in told.stderr
    text = words_of(sheet.read_bytes())
    assert "GAME Harbour" in text and "Three cards each" not in text
    assert "£50.59" in text and "£25 ante, 60 rounds" in text  # 3.37298% of 60 antes of 25
    assert "Changed from the preset Three Card Poker." in text_of(new)
    assert sheet_games([new, QUICK], "a4")[0] is new
    assert sheet_games([QUICK, new], "a4", changes=False)[1] is new
    assert "GAME Harbour" in words_of(render_sell_sheet(house.compare(QUICK, new)))


def test_a_buyer_is_not_told_where_a_preset_s_numbers_came_from():
    for name in preset_names():
        told = selling_description(load_game(name))
        assert told and "project" not in told


def test_a_progressive_s_sheet_gives_its_seed_and_its_typical_jackpot(quick):
    meter = {"name": "Big", "seed": 1000, "contribution": "10%"}
    bet = {"name": "Top", "cards": "hole", "stake": 1, "meters": [meter]}
    game = edited(QUICK, name="Pot", side_bets=[bet | {"pays": {"royal_flush": "100% of Big"}}])
    text = words_of(render_sell_sheet([game, "casino-holdem"]))
    # One hand in 5,525 wins, and the 5,524 between each add ten cents.
    assert "$1,552 TYPICAL JACKPOT" in text and "starts at $1,000 and averages $1,552" in text


def test_the_pieces_are_written_alone_and_to_scale(tmp_path):
    card, felt = tmp_path / "card.pdf", tmp_path / "felt.pdf"
    house.write_report(QUICK, rack_card=card, felt=felt, theme=THEME, record=RECORD)
    assert sorted(tmp_path.iterdir()) == [card, felt]
    sides, (whole,) = (pypdf.PdfReader(path).pages for path in (card, felt))
    assert [(side.trimbox.width, side.trimbox.height) for side in sides] == [(288, 648)] * 2
    assert sides[0].bleedbox.width == 288 + 18
    size = [side * 25.4 / 72 for side in (whole.trimbox.width, whole.trimbox.height)]
    assert size == pytest.approx([1900, 1120], abs=0.01)
    for content in (card.read_bytes(), felt.read_bytes()):
        assert "Straight flush 40 to 1" in words_of(content) and "2026-03-31" in words_of(content)
        assert (255, 0, 255) in colours_of(content)
    assert misplaced(card.read_bytes(), 54) == []
    assert "THREE CARD POKER" in words_of(felt.read_bytes())  # as well as the logo
    with pytest.raises(InputError, match="named twice"):
        house.write_report(QUICK, card, rack_card=card)


@pytest.mark.parametrize("game", [*preset_names(), "the fullest"])
def test_every_bet_has_a_place_of_its_own_that_holds_a_chip_clear_of_the_rail(game):
    if game == "the fullest":
        sides = [{"name": f"Side {n}", "cards": "hole", "pays": {"pair": n + 1}} for n in range(8)]
        bets = {"bet": [1], "otherwise": "check"}
        streets = {f"raises__{street}": bets for street in ("preflop", "turn", "river")}
        game = edited(commission(), side_bets=sides, **streets)
        assert cloth(game).left_off == [f"Side {n}" for n in range(2, 8)]
    else:
        game = load_game(game)
        assert cloth(game).left_off == []
    rings = [
        ((box.x + box.radius) / MM, (box.y + box.radius) / MM, box.radius / MM)
        for box in cloth(game).marks
        if isinstance(box, Box) and box.width == 2 * box.radius
    ]
    assert len(rings) >= 7 * (len(game.side_bets) + len(game.wagers) + 1)
    hub = CLOTH_WIDTH / 2, CLOTH_DEPTH - CLOTH_WIDTH / 2
    assert all(2 * r > 39 and dist((x, y), hub) + r < hub[0] - 100 for x, y, r in rings)
    assert all(dist(a[:2], b[:2]) > a[2] + b[2] for a, b in combinations(rings, 2))


def test_the_record_is_in_every_format_as_text_and_not_in_the_hash(hostile):
    facts = list(RECORD.facts.values())
    assert facts == ["A. <b>uthor", "=Client", 'B"}</style>', "2026-03-31"]
    pages = pdf_pages(render_report(hostile, "pdf", record=RECORD))
    assert all(fact in pages[0] for fact in facts) and rules_hash(hostile.game) in pages[0]
    assert all(f"revision {facts[2]} · 2026-03-31" in page for page in pages)
    assert all(fact in text_of(hostile, record=RECORD) for fact in facts)
    assert render_report(hostile, record=RECORD).count(b"</style>") == 1
    assert b'"Client","\'=Client"' in render_report(hostile, "csv", record=RECORD)
    summary = openpyxl.load_workbook(
        io.BytesIO(render_report(hostile, "xlsx", record=RECORD))
    ).active
    texts = {cell.value for row in summary.iter_rows() for cell in row if cell.data_type == "s"}
    assert set(facts) <= texts


def test_a_date_is_read_only_where_it_is_certain():
    for typed in ("2026-3-4", "4 March 2026", "Mar 4, 2026", datetime.datetime(2026, 3, 4, 9)):
        assert ReportRecord(date=typed).facts == {"Date": "2026-03-04"}
    for typed in ("03/04/2026", "2026-02-30", "soon"):
        with pytest.raises(InputError, match=r"the date: .* such as 2026-03-31"):
            ReportRecord(date=typed)
    with pytest.raises(InputError, match=r"the revision: .*limit of 32"):
        ReportRecord(revision="x" * 33)


def test_since_adds_the_changes_and_only_to_their_own_game(quick, hostile, tmp_path):
    old = edited(QUICK, ante__bonus__straight_flush=4)
    studies = house.study_game(quick, casual=False, since=old)
    text = text_of(quick, studies=studies)
    assert "1. Ante bonus: straight flush 4 to 1 5 to 1 +0.2172% 3.3730%" in text
    assert "edge −0.2172%" in text and rules_hash(old)[:16] in text
    assert "Changes to the main game" not in text_of(quick)
    book = openpyxl.load_workbook(io.BytesIO(render_report(quick, "xlsx", studies=studies)))
    assert book.sheetnames[:2] == ["Summary", "Changes"]
    with pytest.raises(InputError, match="other rules"):
        render_report(hostile, studies=house.Studies(changes=studies.changes))
    with pytest.raises(InputError, match="share too little"):
        house.write_report(QUICK, tmp_path / "report.html", since="caribbean-stud")
