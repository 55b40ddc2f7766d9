"""The buyer's pages say what the analysis and the journal say."""

from fractions import Fraction

import pytest

from house.analysis.protection.study import protect
from house.floor import exact
from house.floor.exact import table_analysis
from house.floor.limits import Limits
from pygame_table.housegame import buyer, day_page
from pygame_table.housegame.buyer_tables import wagers_table
from tests.floor.helpers import FLUSH_LOSES_TO_FULL_HOUSE, JACKPOT, PROGRESSIVE


@pytest.fixture
def figures(open_table, monkeypatch):
    """Opens a page, and gives the rows that it draws, by their first cell."""
    table, drawn, draw = (
        open_table("casino-holdem", FLUSH_LOSES_TO_FULL_HOUSE),
        [],
        buyer.draw_table,
    )
    for page in (buyer, day_page):
        monkeypatch.setattr(page, "draw_table", lambda *a, **k: (drawn.append(a[1]), draw(*a, **k)))
    table.play("Ante", "AA Bonus", "Deal", "Fold", "Figures")

    def read(*presses):
        for label in presses:
            table.touch(label)
            for _ in range(2):
                for job in table.app.scene.jobs:
                    job.wait()
        drawn.clear()
        table.wait(0.25)
        return {row[0]: row[1:] for one in drawn for row in one.texts}

    return read


def test_earnings_follow_the_ante_and_name_the_casual_players(figures):
    rows = figures("Earnings")
    edge, _, hourly, _, _, hits, folds = rows["Best play"]
    assert (edge, hourly, hits, folds) == ("2.1576%", "4.32", "47.8%", "18.0%")
    assert rows["Calls too much"][-1] == "0.0%"
    assert figures("+")["Best play"][2] == "8.63"


def test_rivals_are_computed(figures, monkeypatch):
    monkeypatch.setattr(exact, "preset_names", lambda: ["wpt-all-in-3x"])
    edge, risk, wager, _, folds, _ = figures("Rivals")["WPT All In Hold'em 3X"]
    assert (edge, risk, wager, folds) == ("0.74%", "0.20%", "3.76", "8.14%")


def test_a_table_s_day_follows_the_seats_beside_a_rival(figures):
    rows = figures("Table’s day")
    assert rows["Hands dealt"] == ["3,200", "3,200", "0"]
    assert rows["Main game’s win"] == ["345", "118", "+227"]  # 2.1576% and 0.74% of 16,000
    assert figures("+")["Hands dealt"][0] == "3,840"


def test_protection_waits_to_be_asked_for(figures, monkeypatch):
    monkeypatch.setattr(exact, "estimate", lambda *a, **k: 90.0)
    monkeypatch.setattr(exact, "protect", lambda game, **k: protect(game, leaks=["flop"], seats=[]))
    assert figures("Protection") == {}
    assert figures("Work it out")["Nothing more"][0] == "-2.1576%"


def test_today_is_from_the_house_s_side(figures):
    rows = figures("Today")
    assert (rows["Rounds played"], rows["Handle: everything staked"]) == (["1"], ["10"])
    assert (rows["House win"], rows["AA Bonus"]) == (["10"], ["1", "100%"])


def test_the_liability_follows_the_limits_and_the_meter():
    table = wagers_table(table_analysis(PROGRESSIVE), Limits(), {JACKPOT: Fraction(12_345)})
    assert [row[-1] for row in table.texts] == ["20,400", "50,000", "12,344", "82,744"]
