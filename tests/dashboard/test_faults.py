"""Faults that designers met in the dashboard, each as they met it, in Chromium."""

import io
import os
import re
import sys
import time
from functools import partial

import openpyxl
from playwright.sync_api import expect

from house.design import tune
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


def with_three_bets():
    game = design()
    [bet] = game["side_bets"]
    game["side_bets"] = [bet | {"name": name} for name in ("First", "Second", "Third")]
    return game


def test_three_mistakes_are_each_explained_beside_their_fields(page, server):
    visit(page, server)
    mistakes = {
        "ante.pays.flush": ("lots", "not a pay"),
        "side_bets.0.pays.full_house": ("-3", "negative"),
        "max_payout": ("0", "above 0"),
    }
    for path, (typed, _) in mistakes.items():
        field(page, path).fill(typed)
    expect(page.locator("#status-note")).to_contain_text("3 values need mending")
    for path, (_, words) in mistakes.items():
        expect(field(page, path)).to_have_accessible_description(re.compile(words))


def test_locks_and_proposals_stay_with_their_bet_as_others_go(page, server):
    button, flush = partial(button_in, page), page.locator("#locks").get_by_label("Flush20")
    open_design(page, server, with_three_bets(), tab="tune")
    page.locator("#tune-table").select_option(label="Second")
    flush.check()
    page.get_by_label("Target edge").fill("4%")
    button("Find paytables").click()
    edge = page.locator("#proposals tr", has_text="House edge").locator("td").nth(2).text_content()

    button("Remove side bet 1").click()
    pay(page, "Ante: Flush").fill("3")
    expect_status(page, "Exact")
    expect(page.locator("#tune-table")).to_have_value("side_bets.Second")
    expect(flush).to_be_checked()
    page.locator("#tune-table").select_option(label="Third")
    expect(flush).not_to_be_checked()

    button("Use proposal 1").click()
    expect(page.locator(".card-head > .cost")).to_have_text(
        [f"house edge {edge}", "house edge 6.2583%"]
    )
    field(page, "side_bets.0.cards").select_option("final")
    expect(page.locator("#proposals")).to_contain_text("withdrawn. The bet has changed")
    button("Remove side bet 1").click()
    expect(page.locator("#proposals")).to_contain_text("Second is no longer in the design")


def test_tuning_is_gentle_unless_a_margin_is_asked_for(page, server):
    visit(page, server, tab="tune")
    page.locator("#tune-table").select_option(label="AA Bonus")
    page.get_by_label("Target edge").fill("5%")
    expect(page.get_by_label("Within")).to_have_value("gentle")
    tunings = [tune(QUICK, "5%", table="AA Bonus", within=one) for one in ("gentle", "0.001%")]
    assert tunings[0].proposals[0].pays != tunings[1].proposals[0].pays
    for tuning in tunings:
        button_in(page, "Find paytables").click()
        edges = page.locator("#proposals tr", has_text="House edge").locator("td")
        expect(edges.nth(2)).to_have_text(f"{float(tuning.proposals[0].house_edge):.4%}")
        page.get_by_label("Within").fill("0.001%")


def test_lists_follow_the_keyboard_and_lose_nothing(page, server):
    solve_nothing(page)
    visit(page, server, badge=None)
    keyboard = page.context.new_cdp_session(page)
    for letters, hand in {"ace": "ace high", "ful": "full house", "fl": "flush"}.items():
        field(page, "dealer.qualifies").focus()
        # A list forgets letters after a second, and ignores one that seems to come before the last.
        stamp = time.time()
        for letter in letters:
            stamp += 0.1
            keyboard.send(
                "Input.dispatchKeyEvent", {"type": "char", "text": letter, "timestamp": stamp}
            )
            expect(page.locator("#badge")).not_to_have_text("Updating")
        expect(field(page, "dealer.qualifies")).to_have_value(hand)
        field(page, "dealer.qualifies").blur()
    field(page, "raises.flop.bet.0").fill("7")
    field(page, "raises.flop").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowDown"):  # by way of "No decision"
        page.keyboard.press(key)
    game = saved_game(page)
    assert game["dealer"]["qualifies"] == "flush"
    assert game["raises"]["flop"] == {"bet": [7], "otherwise": "check"}


def test_a_hole_card_bet_takes_a_paste_that_ends_with_a_losing_flush(page, server):
    solve_nothing(page)
    visit(page, server, "double-holdem", badge=None)
    pay(page, "Side bet 1: Pair").fill("half typed")
    page.get_by_label("Side bet 1: import").click()
    page.locator("#pasted").fill("Three of a kind,30\nStraight,6\nFlush,Loss")
    button_in(page, "Use this table").click()
    assert saved_game(page)["side_bets"][0]["pays"] == {"three_of_a_kind": 30, "straight": 6}


def test_an_import_is_previewed_and_changes_nothing_until_it_is_accepted(page, server):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Old"
    book.active.append(["Flush", 3])
    sheet = book.create_sheet("New")
    for row in (
        ["Hand", "Lean", "Rich"],
        ["Quads", 40, 90],
        ["Five aces", 9, 9],
        ["Flush", 9, 600],
    ):
        sheet.append(row)
    book.save(saved)
    use = button_in(page, "Use this table")

    visit(page, server)
    page.get_by_label("Side bet 1: import").click()
    page.locator("#pasted").fill("Flush\t3:02:00 AM")
    expect(page.locator("#import-fault")).to_contain_text("time")
    open_file(page, saved.getvalue(), "pays.xlsx", "#sheet")
    expect(page.locator("#import-fault")).to_contain_text("'Old', 'New'")
    page.locator("#import-sheet").select_option("New")
    expect(page.locator("#import-fault")).to_contain_text("'Lean', 'Rich'")
    page.locator("#import-column").select_option("Rich")
    expect(page.locator("#import-rows .unread")).to_contain_text("Five aces")
    expect(use).to_be_disabled()
    page.get_by_label("Read row 3").uncheck()
    expect(page.locator("#import-effect")).to_contain_text(re.compile(r"6\.2583% now, -\d"))
    expect(page.locator("#import-effect")).to_contain_text("favours the player")
    expect(pay(page, "Side bet 1: Flush")).to_have_value("20")

    page.locator("#import-column").select_option(label="All, as options")
    expect(page.locator("#import-rows .used").last).to_contain_text("9 to 1 | 600 to 1")
    use.click()
    assert saved_game(page)["side_bets"][0]["options"] == {
        "Lean": {"four_of_a_kind": 40, "flush": 9},
        "Rich": {"four_of_a_kind": 90, "flush": 600},
    }


def test_slips_and_wagers_that_favour_the_player_are_warned_of_on_every_tab(page, server):
    visit(page, server)
    button_in(page, "Ante: remove High card").click()
    pay(page, "Side bet 1: Pair of aces").fill("19")
    for tab in ("Returns", "Wagers", "Tune", "Report", "Overview"):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator("#warnings li")).to_contain_text(
            ["less than flush only pushes", "favours the player"], use_inner_text=True
        )
    expect(field(page, "ante.pays:fault")).to_contain_text("less than flush only pushes")
    expect(page.locator("#side-bets")).to_contain_text("favours the player")
    expect(page.locator('.cost[data-of="side_bets.0"]')).to_contain_text("favours the player")


def test_risk_takes_a_sum_of_money_and_outlives_a_restart(page, start_server):
    first = start_server("dashboard")
    visit(page, first, tab="risk")
    expect(page.locator("#per-hour")).to_contain_text("8.63")
    first.kill()
    page.get_by_label("Ante", exact=True).fill("20")
    expect(page.locator("#risk-progress")).to_contain_text("not answering")
    start_server("dashboard", port=first.port)
    page.get_by_label("Ante", exact=True).fill("$15")
    expect(page.locator("#per-hour")).to_contain_text("12.95")  # 15 × 40 × 2.1576%


def test_the_adviser_offers_only_earlier_bets_that_were_possible(page, server):
    game = design("ultimate-texas-holdem")  # one raise ends the betting
    solve_nothing(page)
    open_design(page, server, game, tab="adviser", badge=None)
    expect(page.locator("#earlier-preflop option")).to_have_text(["Check"])
    page.get_by_label("Only one raise").uncheck()
    expect(page.locator("#earlier-preflop option")).to_have_text(["Check", "Bet 3", "Bet 4"])


def test_an_edited_preset_is_marked_as_changed_until_the_edit_is_undone(page, server):
    visit(page, server, tab="report")
    pay(page, "Side bet 1: Flush").fill("21")
    expect(page.locator("h1")).to_have_text("Casino Hold'em (changed)")
    report = download(page, page.get_by_role("button", name="HTML")).path().read_text("utf-8")
    assert "(changed)" in report and design()["description"] not in report
    pay(page, "Side bet 1: Flush").fill("20")
    expect(page.locator("#preset")).to_have_value(QUICK)
    field(page, "name").fill("Mine")
    pay(page, "Side bet 1: Flush").fill("22")
    game = saved_game(page)
    assert (game["name"], game["description"]) == (
        "Mine",
        "Changed from the preset Casino Hold'em.",
    )


def test_a_reload_straight_after_an_edit_keeps_it(page, server):
    visit(page, server)
    with page.expect_navigation():
        pay(page, "Side bet 1: Flush").evaluate("""(input) => {
            for (input.value of ["2", "23"]) input.dispatchEvent(new Event("input"));
            location.reload();
        }""")
    expect_status(page, "Exact")
    expect(pay(page, "Side bet 1: Flush")).to_have_value("23")


CUT_OFF = """() => [...document.querySelectorAll(".panel.open :is(td, dd, input, button)")]
    .filter((part) => part.offsetParent && (part.getBoundingClientRect().right > innerWidth
        || (part.matches("td") && part.scrollWidth > part.clientWidth + 1)))
    .map((part) => part.textContent)"""


def test_a_phone_shows_whole_figures(open_page, server):
    page = open_page(360, 740, has_touch=True)
    visit(page, server)
    solve_nothing(page)
    for tab, content in {
        "Design": ".pay",
        "Returns": ".returns td",
        "Wagers": ".side-bet dd",
        "Risk": "#band-table td",
        "Compare": "tr.own",
    }.items():
        page.get_by_role("tab", name=tab).tap()
        page.wait_for_selector(f".panel.open {content}")
        assert page.evaluate(CUT_OFF) == [], tab
        assert page.evaluate("document.documentElement.scrollWidth") == 360, tab


def test_the_page_runs_where_the_system_calls_scripts_plain_text(page, start_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    visit(page, start_server("dashboard", env={"PYTHONPATH": path}))
    expect(page.locator("#edge")).to_have_text("2.1576%")
