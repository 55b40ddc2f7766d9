import io
import re
from dataclasses import replace
from fractions import Fraction

import openpyxl
import pytest

from house import Strategy, price_strategy
from house.analysis import reprice
from house.game import rules_hash
from house.game.files.editing import with_option
from house.report import Studies, render_report
from tests.design.helpers import csv_rows
from tests.report.helpers import (
    NAME,
    SIDE_NAME,
    cells_of,
    commission,
    held,
    inputs_of,
    labelled,
    recalculate,
)

WRITTEN = {}
TIMID = Strategy.from_dict(
    {"format": 1, "name": "Timid", "flop": {"rules": [{"when": "pocket pair", "bet": 2}]}}
)


def timid(game):
    return price_strategy(game, TIMID)


def book_of(analysis, **how):
    if (game := rules_hash(analysis.game)) not in WRITTEN:
        card = timid(analysis.game) if analysis.game.name == "The Commission" else None
        WRITTEN[game] = render_report(analysis, "xlsx", studies=Studies(card=card))
    return openpyxl.load_workbook(io.BytesIO(WRITTEN[game]), **how)


def twin(cell, book):
    return book[cell.parent.title][cell.coordinate]


@pytest.fixture(scope="module")
def repriced(commissioned):
    """Each option keeps its own strategy, as it does in the workbook."""
    game = commission(more=3)
    options = {
        key: {name: reprice(one, with_option(game, key, name)) for name, one in solved.items()}
        for key, solved in commissioned.options.items()
    }
    return replace(reprice(commissioned, game), options=options, strategy_held=False)


@pytest.fixture(scope="module")
def recalculated(standard, commissioned, repriced, tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    books = {"standard": book_of(standard), "same": book_of(commissioned)}
    books["changed"] = book_of(commissioned)
    for cell, new in zip(inputs_of(books["changed"]), inputs_of(book_of(repriced)), strict=True):
        cell.value = new.value
    return recalculate(books, folder)


def test_libreoffice_finds_every_formula_s_stored_value(standard, commissioned, recalculated):
    for name, analysis in (("standard", standard), ("same", commissioned)):
        stored = book_of(analysis, data_only=True)
        formulas = [cell for cell in cells_of(book_of(analysis)) if cell.data_type == "f"]
        assert len(formulas) > 200
        for cell in formulas:
            found, expected = twin(cell, recalculated[name]).value, twin(cell, stored).value
            assert found == pytest.approx(expected, rel=1e-11), (cell, cell.value)
    summary = labelled(recalculated["standard"]["Summary"])
    assert summary["House edge"] == pytest.approx(standard.house_edge, abs=1e-13)
    assert summary["Element of risk"] == pytest.approx(standard.element_of_risk, abs=1e-13)
    assert summary["Player folds"] == pytest.approx(standard.fold_rate, abs=1e-13)
    assert summary["Hole Bonus"] == pytest.approx(standard.side_bets[0].house_edge, abs=1e-13)
    totals = [
        row[3] for row in recalculated["standard"]["Return table"].values if row[0] == "Total"
    ]
    assert totals == [str(standard.deals)]


def test_every_figure_follows_every_changed_pay_and_meter(commissioned, repriced, recalculated):
    changed, expected = recalculated["changed"], book_of(repriced, data_only=True)
    assert len(inputs_of(book_of(commissioned))) == 29  # 25 pays, and two meters
    assert abs(repriced.house_edge - commissioned.house_edge) > 1
    for sheet in ("Summary", "Side bets", "Options", "Wager by wager", "Rack card"):
        # Warnings and the cap's rows differ between the games, so rows are matched by their words.
        found, wanted = (
            [
                [cell for cell in row if isinstance(cell, int | float)]
                for row in book[sheet].values
                if isinstance(row[0], str) and row[0] in LIVE
            ]
            for book in (changed, expected)
        )
        assert found and len(found) == len(wanted), sheet
        for one, other in zip(found, wanted, strict=True):
            assert one == pytest.approx(other, rel=1e-9), sheet


LIVE = {
    *("House edge", "Element of risk", "RTP", "RTP per wager", "RTP at the seed", "Total"),
    *("Standard deviation", "Largest payout", "Player wins", "Hit rate", "Mega", "Mini"),
    *("Ante", "Blind", "Payout cap", "Whole round", "Suited", "Jackpot Bet", "pair of aces"),
}


def test_win_and_hold_follows_a_changed_pay(commissioned, repriced, recalculated):
    rows = {row[0]: row[1:6] for row in recalculated["changed"]["Win and hold"].values}
    edge, _, hourly, rounds, hold = rows["Best play"]
    assert edge == pytest.approx(repriced.house_edge) and hourly == pytest.approx(edge * 400)
    assert hold == pytest.approx(edge * rounds / 40)  # ten times the ante, the blind and the bet
    assert rows["Never folding"][0] == rows["Never folding"][2] == "solve again"
    assert rows[TIMID.name][0] == pytest.approx(timid(repriced.game).analysis.house_edge)


def test_a_long_description_is_whole_and_no_row_is_too_tall(hostile):
    lines = [f"Line {n}" for n in range(200)]
    content = render_report(held(hostile, description="\n".join(lines)), "xlsx")
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert max(row.height or 0 for sheet in book for row in sheet.row_dimensions.values()) <= 409
    parts = [row[1] for row in book["Summary"].values if str(row[1]).startswith("Line ")]
    assert "\n".join(parts).split("\n") == lines


def test_names_are_never_formulas(hostile):
    cells = cells_of(book_of(hostile))
    assert {cell.data_type for cell in cells if cell.value in (NAME, SIDE_NAME)} == {"s"}
    assert not [c for c in cells if c.data_type == "f" and re.search("HYPERLINK|img", c.value)]
    fields = [field for row in csv_rows(render_report(hostile, "csv")) for field in row]
    assert "'" + NAME in fields and "'" + SIDE_NAME in fields
    assert not [field for field in fields if field.startswith(("=", "@"))]


def test_the_csv_keeps_every_digit(standard):
    table = csv_rows(render_report(standard, "csv"))
    heading, *outcomes, total = [row[2:] for row in table if row[1] == "Whole round"]
    count, net = heading.index("Deals"), heading.index("Net")
    assert sum(int(row[count]) for row in outcomes) == int(total[count]) == standard.deals
    won = sum(int(row[count]) * Fraction(row[net]) for row in outcomes)
    assert won / standard.deals == standard.expected_return
    edges = [float(row[3]) for row in table if row[2] == "House edge"]
    assert edges == [one.house_edge for one in (standard, *standard.side_bets)]
