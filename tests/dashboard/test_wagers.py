"""Format 2 in Chromium: every kind of wager, from the editor to the report."""

import io
import json
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from house.analysis import analyze
from house.analysis.caps import analyze_cap
from house.game import game_to_dict, load_game
from tests.dashboard.helpers import (
    QUICK,
    button_in,
    design,
    download,
    expect_status,
    field,
    open_design,
    open_file,
    pay,
    saved_game,
    solve_nothing,
    visit,
)

EVERY_KEY = Path(__file__).parents[1] / "stored/v2/game.toml"


def test_a_progressive_and_a_suited_bet_built_from_nothing_agree_with_the_command(
    page, server, cli, tmp_path
):
    button = partial(button_in, page)
    open_design(page, server, design() | {"name": "Commission", "side_bets": []}, tab="wagers")

    button("Add a side bet").click()
    field(page, "side_bets.0.name").fill("One Meter")
    field(page, "side_bets.0.stake").fill("$1")
    button("Side bet 1: add a meter").click()
    pay(page, "Side bet 1: Meter 1: Name").fill("Jackpot")
    button("Side bet 1: remove Two pair").click()
    for hand, sum_ in {
        "Royal flush": "100% of Jackpot",
        "Straight flush": "10% of Jackpot",
        "Four of a kind": "$300",
        "Full house": "$50",
        "Straight": "$30",
        "Three of a kind": "$9",
    }.items():
        pay(page, "Side bet 1: hand to add").select_option(label=hand)
        button("Side bet 1: add the line").click()
        pay(page, f"Side bet 1: {hand}").fill(sum_)
    pay(page, "Side bet 1: Flush").fill("$40")
    button("Side bet 1: add envy").click()

    button("Add a side bet on named cards").click()
    field(page, "side_bets.1.name").fill("Suited")
    button("Side bet 2: add a line").click()
    page.keyboard.type("AsKs")
    pay(page, "Side bet 2: line 3: pays").fill("100")
    expect(page.locator("#warnings")).to_contain_text("never")
    for line in (3, 2):
        button(f"Side bet 2: line {line}: move up").click()
    expect(page.locator("#warnings li")).to_have_count(0)
    expect_status(page, "Exact")

    download(page, page.locator("#save")).save_as(tmp_path / "game.toml")
    printed = json.loads(cli("analyze", tmp_path / "game.toml", "--json").stdout)
    progressive, suited = printed["side_bets"]
    # One spade ace-king, three other suited ones and 78 pairs, among 1,326 holdings.
    assert Fraction(suited["expected_return"]) == Fraction(101 + 3 * 26 + 78 * 11, 1326) - 1
    cards = page.locator(".side-bet")
    expect(cards.last).to_contain_text(f"{suited['house_edge']:.4%}")
    expect(cards.first).to_contain_text(f"{progressive['house_edge']:.4%}")
    for amount in ("mean", "break_even"):
        text = f"${float(Fraction(progressive['meters'][0][amount])):,.0f}"
        expect(cards.first.locator(".meter .textpoint", has_text=text)).to_have_count(1)
    alone, envy = (Fraction(progressive[key]) for key in ("expected_return", "envy_return"))
    expect(cards.first.locator("table").last).to_contain_text(f"{-float(alone + 6 * envy):.4%}")

    page.get_by_role("tab", name="Report").click()
    page.locator("#terms").get_by_label("Smallest ante").fill("five")
    page.get_by_role("button", name="PDF").click()
    expect(page.get_by_label("Smallest ante")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Smallest ante").fill("$15")
    report = download(page, page.get_by_role("button", name="PDF"))
    assert report.suggested_filename == "commission-report.pdf"
    pdf = PdfReader(io.BytesIO(report.path().read_bytes()))
    assert printed["rules_hash"] in pdf.metadata.subject
    text = "".join(sheet.extract_text() for sheet in pdf.pages)
    assert all(f"{bet['house_edge']:.4%}" in text for bet in printed["side_bets"])


def test_a_file_with_every_key_of_format_2_passes_through_the_editor_unchanged(page, server):
    solve_nothing(page)  # three cards and one face up
    visit(page, server, badge=None)
    open_file(page, EVERY_KEY.read_bytes())
    expect(page.locator("h1")).to_have_text("Everything")
    for control, value in {
        "dealer.qualifies": "calls",
        "dealer.calls.7/2": "77+, AJ+",
        "dealer.shows": "1",
        "ante.in_play": "Rich",
        "ante.options.Rich.flush": "3 for 1",
        "raises.pays.full_house": "2",
        "side_bets.0.lines.0.dealer": "AA",
        "side_bets.0.lines.2.hand": "pair",
        "side_bets.1.uses": "both-hands",
        "side_bets.1.paid_on": "player-winning",
        "side_bets.2.meters.0.contribution": "12.5%",
        "side_bets.2.envy.straight_flush": "€12.50",
    }.items():
        expect(field(page, control)).to_have_value(value)
    expect(field(page, "dealer.wins_ties")).to_be_checked()
    button_in(page, "Side bet 2: option B").click()
    expect(field(page, "side_bets.1.options.B.0.hole")).to_have_value("22+")
    button_in(page, "Side bet 2: option A").click()
    assert saved_game(page) == game_to_dict(load_game(EVERY_KEY))


def test_the_dealers_calls_ties_and_a_raises_table_are_edited_and_solved(page, server):
    button = partial(button_in, page)
    visit(page, server)
    field(page, "dealer.qualifies").select_option("calls")
    button("On the flop: add a bet size").click()
    page.keyboard.type("3")
    page.get_by_label("Dealer wins ties").check()
    button("A range for each size").click()
    page.get_by_label("Calls a raise of 3 with").fill("77+, AJx")
    expect(field(page, "dealer.calls.3:fault")).to_contain_text("AJx")
    page.get_by_label("Calls a raise of 3 with").fill("77+, AJ+")
    pay(page, "Raises: hand to add").select_option("flush")
    button("Raises: add the line").click()
    pay(page, "Raises: Flush").fill("3:2")
    expect_status(page, "Exact")
    game = saved_game(page)
    assert game["dealer"] == {
        "hand": "two-cards",
        "calls": {"2": "22+, A2+", "3": "77+, AJ+"},
        "wins_ties": True,
    }
    assert game["raises"]["pays"] == {"flush": "3:2", "high_card": 1}


def test_options_stand_side_by_side_and_tune_makes_a_set(page, server):
    button = partial(button_in, page)
    visit(page, server, tab="wagers")
    button("Side bet 1: add an option").click()
    pay(page, "Side bet 1: Flush").fill("25")
    for name, fault in (("A", "name of its own"), ("Rich", "")):
        pay(page, "Side bet 1: option's name").fill(name)
        page.keyboard.press("Enter")
        expect(field(page, "side_bets.0.in_play:taken")).to_contain_text(fault)
    edges = page.locator(".side-bet tr", has_text="House edge").locator(".figure")
    expect(edges).to_have_text(["6.2583%", "5.2756%"])
    expect(page.locator(".side-bet thead")).to_contain_text("Rich")

    page.get_by_role("tab", name="Tune").click()
    page.locator("#tune-table").select_option(label="AA Bonus, option Rich")
    page.get_by_label("Target edge").fill("3%, 5%, 7,5%")
    page.get_by_label("Within").fill("0.1%")
    button("Find paytables").click()
    button("Use these options").click()
    expect(button("Use these options")).to_have_text("In use")
    page.get_by_role("tab", name="Wagers").click()
    expect(edges).to_have_count(3)
    found = [float(edge.rstrip("%")) for edge in edges.all_text_contents()]
    assert found == pytest.approx([3, 5, 7.5], abs=0.1)


def test_tuning_moves_a_contribution_when_the_pays_are_locked(page, server):
    visit(page, server, tab="tune")
    button_in(page, "Add a progressive").click()
    page.locator("#tune-table").select_option(label="Side bet 2")
    for line in ("Four of a kind", "Full house"):
        page.locator("#locks").get_by_label(line).check()
    page.get_by_label("Target edge").fill("45%")
    button_in(page, "Find paytables").click()
    edge = page.locator("#proposals tr", has_text="House edge").locator("td").nth(2).text_content()
    button_in(page, "Use proposal 1").click()
    expect(page.locator('.cost[data-of="side_bets.1"]')).to_have_text(f"house edge {edge}")
    expect(pay(page, "Side bet 2: Meter 1: Contribution")).not_to_have_value("20%")
    expect(pay(page, "Side bet 2: Full house")).to_have_value("$50")
    assert float(edge.rstrip("%")) == pytest.approx(45, abs=0.5)


def test_a_maximum_payout_shows_the_edge_at_each_ante(page, server):
    visit(page, server, tab="risk")
    page.locator("#cap-payout").fill("$5,000")
    button_in(page, "Show the edge at each ante").click()
    cap = analyze_cap(analyze(QUICK), 5000)
    for row in cap.rows:
        expect(page.locator("#cap-table")).to_contain_text(f"{row.analysis.house_edge:.4%}")
    expect(page.locator("#cap-table")).to_contain_text("49.01")  # 5,000 over 102 antes
    page.get_by_role("tab", name="Report").click()
    expect(page.locator("#terms-max_payout")).to_have_value("$5,000")
