import io
import re
import subprocess
from dataclasses import replace
from fractions import Fraction
from html import unescape
from importlib.metadata import version

import openpyxl
import pytest

from house.analysis import analyze, reprice
from house.errors import InputError
from house.game import game_to_toml, parse_game, rules_hash
from house.report import render_report
from house.report.wagers import each_wager
from tests.design.helpers import casino, csv_rows
from tests.programs import require

NAME = '=HYPERLINK("x") <script>alert(1)</script>'
SIDE_NAME = "=1+1 <img src=x>"


@pytest.fixture(scope="module")
def standard():
    """The standard game, whose counts pass 15 digits."""
    return analyze("double-holdem")


@pytest.fixture(scope="module")
def hostile():
    side_bet = {"name": SIDE_NAME, "cards": "hole", "pays": {"pair": 20}}
    return analyze(casino(name=NAME, description="@SUM(1)\n</style>", side_bets=[side_bet]))


def text_of(analysis):
    body = render_report(analysis, "html").decode().partition("<body>")[2]
    return " ".join(unescape(re.sub("<[^>]+>", " ", body)).split())


def labelled(sheet):
    return {row[0]: row[1] for row in reversed(list(sheet.iter_rows(values_only=True)))}


def test_the_page_has_everything_that_a_lab_asks_for(standard):
    text = text_of(standard)
    for expected in [
        "House edge: 2.7745852623% of the ante",
        "Element of risk 1.0986%",
        "RTP per ante 97.2254%",
        "Player folds 23.7217%",
        "The dealer needs a pair of fours or better to qualify.",
        "Hole Bonus the cards made a paying hand (straight) 5 5 to 1 +25",  # the worked example
        "deal a packet of 3 cards face down to each player",
        "How to play Place your ante",
        "the better hand counts. The dealer plays the best two of three cards.",  # the rack card
        "Point: highest Point: middle Point: lowest",
        "Highest card always the point",
        "straight flush 40 to 1 459.42 to 1 48 0.00217195",  # 48 of 22,100
        "Total 5,581,304,544,816,000 1.00000000 −0.02774585",
        "90% from to 95% from to 99% from to",
        "Main game, in antes royal flush 102",
        "22,100 holdings × 18,424 flops × 1,035 run-outs × 13,244 dealer hands",
        "No player sees another's cards",
        f"double-holdem {version('double-holdem')}",
        rules_hash(standard.game),
    ]:
        assert expected in text


def test_the_page_stands_alone_and_names_stay_text(hostile):
    page = render_report(hostile, "html").decode()
    assert not re.search(r"<(script|img|link|iframe)|url\(|@import|href=\"[^#]", page)
    assert page.count("</style>") == 1
    assert NAME in text_of(hostile) and SIDE_NAME in text_of(hostile)
    assert "(favours the player)" in text_of(hostile)


def test_the_listed_game_file_has_the_same_rules(hostile):
    listing = re.search(r'<pre class="listing">(.*?)</pre>', render_report(hostile).decode(), re.S)
    assert parse_game(unescape(listing[1])) == hostile.game


def test_names_are_never_formulas(hostile):
    book = openpyxl.load_workbook(io.BytesIO(render_report(hostile, "xlsx")))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value in (NAME, SIDE_NAME)} == {"s"}
    assert not [c for c in cells if c.data_type == "f" and re.search("HYPERLINK|img", c.value)]
    fields = [field for row in csv_rows(render_report(hostile, "csv")) for field in row]
    assert "'" + NAME in fields and "'" + SIDE_NAME in fields
    assert not [field for field in fields if field.startswith(("=", "@"))]


def test_the_csv_s_counts_give_the_exact_return(standard):
    rows = [row[2:] for row in csv_rows(render_report(standard, "csv")) if row[1] == "Whole round"]
    heading, *outcomes, total = rows
    count, net = heading.index("Deals"), heading.index("Net")
    assert sum(int(row[count]) for row in outcomes) == int(total[count]) == standard.deals
    won = sum(int(row[count]) * Fraction(row[net]) for row in outcomes)
    assert won / standard.deals == standard.expected_return


def test_libreoffice_recalculates_every_formula_to_its_stored_value(standard, tmp_path):
    written = render_report(standard, "xlsx")
    stored = openpyxl.load_workbook(io.BytesIO(written), data_only=True)
    book = openpyxl.load_workbook(
        io.BytesIO(written)
    )  # saved from here, formulas lose their values
    book.save(tmp_path / "same.xlsx")
    royal = next(row for row in book["Return table"].iter_rows() if row[2].value == "royal flush")
    royal[5].value += 1_000
    book.save(tmp_path / "changed.xlsx")
    office = require("soffice")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "out", "same.xlsx", "changed.xlsx"]
    subprocess.run([office, profile, *convert], cwd=tmp_path, check=True, timeout=300)
    same, changed = (
        openpyxl.load_workbook(tmp_path / "out" / f"{name}.xlsx", data_only=True)
        for name in ("same", "changed")
    )

    formulas = [c for sheet in book for row in sheet.iter_rows() for c in row if c.data_type == "f"]
    assert len(formulas) > 200
    for cell in formulas:
        found, expected = (one[cell.parent.title][cell.coordinate].value for one in (same, stored))
        assert found == pytest.approx(expected, rel=1e-11), cell
    summary = labelled(same["Summary"])
    assert summary["House edge"] == pytest.approx(standard.house_edge, abs=1e-13)
    assert summary["Element of risk"] == pytest.approx(standard.element_of_risk, abs=1e-13)
    assert summary["Player folds"] == pytest.approx(standard.fold_rate, abs=1e-13)
    assert labelled(book["Summary"])["Hole Bonus"].startswith("=")
    assert summary["Hole Bonus"] == pytest.approx(standard.side_bets[0].house_edge, abs=1e-13)
    edge = standard.house_edge - 1_000 * int(royal[3].value) / standard.deals
    assert labelled(changed["Summary"])["House edge"] == pytest.approx(edge, abs=1e-13)
    totals = [row[3] for row in same["Return table"].values if row[0] == "Total"]
    assert totals == [str(standard.deals)]


def test_the_wagers_add_up_to_the_round_under_a_cap():
    blind = {"if_unqualified": "push", "pays": {"flush": "4:3"}, "pays_on_loss": {"quads": 25}}
    held = reprice(analyze(casino()), casino(blind=blind, max_payout=15))
    parts = each_wager(held)
    assert [part.title for part in parts] == ["Ante", "Blind", "Bet on the flop", "Payout cap"]
    assert sum(part.table.expected_return for part in parts) == held.expected_return
    assert {sum(row.count for row in part.table.outcomes) for part in parts} == {held.deals}
    assert ("four of a kind, beaten", "25 to 1") in parts[1].words
    with pytest.raises(InputError, match="needs exact figures"):
        render_report(held)
    text = text_of(replace(held, strategy_held=False))
    assert "Good to know" in text and text.count("is capped at 15 antes") == 2


def test_a_game_decided_before_the_flop_gets_its_chart():
    raises = {"if_unqualified": "push", "preflop": {"bet": [1, 3], "otherwise": "fold"}}
    text = text_of(analyze(casino(raises=raises, side_bets=[])))
    assert "Holding Frequency Bet 3 Bet 1" in text and "pair 5.9%" in text
    assert "Best bet before the flop" in text and "Side bets" not in text


def test_the_command_writes_each_file_by_its_extension(cli, hostile, tmp_path):
    (tmp_path / "g.toml").write_text(game_to_toml(hostile.game))
    cli("report", "g.toml", "-o", "r.HTML", "-o", "r.xlsx", "-o", "r.csv", cwd=tmp_path)
    assert (tmp_path / "r.HTML").read_bytes() == render_report(hostile, "html")
    assert (tmp_path / "r.csv").read_bytes() == render_report(hostile, "csv")
    summary = labelled(openpyxl.load_workbook(tmp_path / "r.xlsx", data_only=True)["Summary"])
    assert summary["House edge"] == pytest.approx(hostile.house_edge)
    assert "print the .html report" in cli("report", "-o", "r.pdf", code=2).stderr
    assert "no folder" in cli("report", "-o", tmp_path / "none" / "r.csv", code=2).stderr
