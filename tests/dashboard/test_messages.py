"""What the page says in Chromium: all of it, in plain words, and only while it is true."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.dashboard.helpers import (
    button_in,
    design,
    download,
    expect_status,
    field,
    open_design,
    pay,
    saved_game,
    solve_nothing,
    visit,
)

FILE_WORDS = re.compile(r"_|`|\w\[\d|\w\.pays|Input should|Value error|--\w| = ")


def progressive(stake=1, seed=10_000, **pays):
    return {
        "name": "Jackpot bet",
        "cards": "flop",
        "stake": stake,
        "meters": [{"name": "Jackpot", "seed": seed, "contribution": "20%"}],
        "pays": {"royal_flush": "100% of Jackpot", **pays},
    }


def with_bet(bet):
    return design() | {"format": 2, "side_bets": [bet]}


def test_mistakes_in_one_side_bet_do_not_hide_each_other(page, server):
    bet = progressive(straight_flush="10% of Jackpot", full_house="$50", flush="$40", straight=9)
    open_design(page, server, with_bet(bet))
    mistakes = {
        "pays.straight_flush": ("10% of Jackpit", "no meter"),
        "pays.flush": ("€40", "one currency"),
        "meters.0.seed": ("lots", "lots"),
        "pays.straight": ("-3", "negative"),
    }
    made = {}
    for path, (typed, words) in mistakes.items():
        field(page, f"side_bets.0.{path}").fill(typed)
        made[path] = words
        expect_status(page, "Not current")
        for earlier, still_true in made.items():
            expect(field(page, f"side_bets.0.{earlier}:fault")).to_contain_text(still_true)
    expect(page.locator("#status-note")).to_contain_text("4 values need mending")


def test_a_bet_takes_an_import_once_it_has_its_stake_and_meter(page, server):
    visit(page, server)
    field(page, "side_bets.0.stake").fill("$5")
    button_in(page, "Side bet 1: add a meter").click()
    pay(page, "Side bet 1: Meter 1: Name").fill("Jackpot")
    expect(field(page, "side_bets.0.meters.0:fault")).to_contain_text("ever pays it")
    page.get_by_label("Side bet 1: import").click()
    page.locator("#pasted").fill("Royal flush\t100% of Jackpot\nFlush\t$250")
    button_in(page, "Use this table").click()
    expect_status(page, "Exact")
    [bet] = saved_game(page)["side_bets"]
    assert bet["pays"] == {"royal_flush": "100% of Jackpot", "flush": "$250"}


def test_a_calling_range_follows_its_raise_to_a_new_size(page, server):
    solve_nothing(page)
    visit(page, server, "wpt-all-in-10x", badge=None)
    small, large = (field(page, f"dealer.calls.{size}").input_value() for size in (5, 10))
    assert small != large
    field(page, "raises.preflop.bet.1").fill("8")
    button_in(page, "Match the raise's sizes").click()
    assert saved_game(page)["dealer"]["calls"] == {"5": small, "8": large}


def test_a_progressive_keeps_its_currency(page, server):
    open_design(page, server, with_bet(progressive()), tab="wagers")
    field(page, "side_bets.0.stake").fill("€1")
    expect(page.locator(".side-bet table")).to_contain_text("€10,000")
    expect(page.locator(".meter .xtick").first).to_contain_text("€")
    expect(page.locator(".side-bet")).not_to_contain_text("$")
    assert saved_game(page)["side_bets"][0]["stake"] == "€1"


def test_warnings_and_mistakes_are_in_plain_words(page, server):
    bet = progressive(stake=5, four_of_a_kind="$3000", full_house="$250", flush="$200")
    open_design(page, server, with_bet(bet))
    pay(page, "Side bet 1: Four of a kind").fill("1500")
    expect(page.locator("#warnings")).to_contain_text(re.compile("1,?500 to 1"))
    button_in(page, "Ante: add an option").click()
    button_in(page, "Ante: remove High card").click()
    expect(page.locator("#warnings")).to_contain_text("only pushes")
    expect(page.locator("#warnings")).not_to_contain_text(FILE_WORDS)

    for path in ("stake", "name", "meters.0.seed", "meters.0.contribution", "pays.flush"):
        field(page, f"side_bets.0.{path}").clear()
    field(page, "raises.flop.bet.0").clear()
    field(page, "dealer.qualifies").select_option("calls")
    field(page, "dealer.calls").clear()
    expect(field(page, "dealer.calls")).to_have_attribute("aria-invalid", "true")
    page.locator("#save").click()
    expect(page.locator("#notice")).to_contain_text("cannot be saved")
    said = page.locator("#editor .fault:not(:empty), #notice").all_text_contents()
    assert len(said) > 6
    assert [text for text in said if FILE_WORDS.search(text)] == []


def test_tuning_takes_a_bare_list_with_a_locked_contribution_and_names_the_option(page, server):
    button = partial(button_in, page)
    bet = progressive(four_of_a_kind="$300", full_house="$50", flush="$40", straight="$30")
    open_design(page, server, with_bet(bet), tab="tune")
    page.locator("#tune-table").select_option(label="Jackpot bet")
    page.locator("#locks").get_by_label(re.compile("contribution", re.IGNORECASE)).check()
    page.get_by_label("Target edge").fill("32,34,36,38")
    page.get_by_label("Within").fill("1%")
    button("Find paytables").click()
    expect(page.locator("#proposals th")).to_contain_text([f"{n}.00%" for n in (32, 34, 36, 38)])
    button("Use these options").click()
    button("Side bet 1: option B").click()
    expect(page.locator("#tune-table :checked")).to_have_text("Jackpot bet, option B")
    page.get_by_label("Target edge").fill("30%")
    button("Find paytables").click()
    expect(page.locator("#proposals h2")).to_have_text("Jackpot bet, option B: nearest to 30.00%")
    button("Side bet 1: remove option B").click()
    expect(page.locator("#proposals")).to_contain_text("no longer has an option B")


def test_risk_and_the_report_share_the_ante_and_the_pace(page, server):
    visit(page, server, tab="risk")
    page.locator("#ante").fill("25")
    page.locator("#rounds_per_hour").fill("42.5")
    expect(page.locator("#per-hour")).to_contain_text("22.92")  # 25 × 42.5 × 2.1576%
    page.get_by_role("tab", name="Report").click()
    expect(page.locator("#terms-ante")).to_have_value("25")
    report = download(page, page.get_by_role("button", name="HTML"))
    assert "22.92" in report.path().read_text(encoding="utf-8")

    page.locator("#terms-rounds_per_hour").fill("1001")
    page.get_by_role("button", name="HTML").click()
    expect(field(page, "terms-rounds_per_hour:fault")).to_contain_text("at most 1,000")
    page.get_by_role("tab", name="Risk").click()
    expect(field(page, "rounds_per_hour:fault")).to_contain_text("at most 1,000")


def test_tables_and_errors_go_with_their_cause(page, server):
    button, errors = partial(button_in, page), page.locator("#results .fault:not(:empty)")
    visit(page, server, tab="risk")
    page.locator("#cap-payout").fill("1,000,000")
    button("Show the edge at each ante").click()
    expect(page.locator("#cap-table")).to_contain_text("1,000,000")
    page.locator("#cap-payout").fill("lots")
    expect(page.locator("#cap-table")).to_be_empty()
    page.locator("#ante").fill("much")
    expect(page.locator("#ante")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#per-hour dd, #band-table td, #casual-table td")).to_have_count(0)
    page.locator("#ante").fill("10")

    for tab, label, start in [
        ("Risk", "Maximum payout", "Show the edge at each ante"),
        ("Tune", "Target edge", "Find paytables"),
        ("Strategy", "Lines", "Make a card"),
        ("Report", "Largest ante", "CSV"),
    ]:
        page.get_by_role("tab", name=tab).click()
        typed = page.get_by_role("tabpanel", name=tab).get_by_label(label, exact=True)
        typed.fill("lots")
        page.get_by_role("button", name=start).click()
        expect(errors).to_have_count(1)
        typed.fill("12")
        expect(errors).to_have_count(0)


def test_a_side_bets_leak_is_closed_too(page, server):
    def least(route):
        route.continue_(post_data=route.request.post_data_json | {"leaks": [], "seats": []})

    page.route("**/api/protection", least)
    visit(page, server, tab="protection")
    button_in(page, "Study these leaks").click()
    closings = page.locator("#protection-found .card", has_text="What closes each leak")
    expect(closings.locator("tr", has_text="AA Bonus")).to_contain_text("side bet")


def test_many_warnings_leave_a_small_window_its_editor(open_page, server):
    page, game = open_page(1024, 700), design()
    slipping = {"full_house": 1, "flush": 2}
    game["ante"] = {"if_unqualified": "win", "options": dict.fromkeys("ABCDE", slipping)}
    solve_nothing(page)
    open_design(page, server, game | {"format": 2}, tab="editor", badge=None)
    expect(page.locator("#warnings li").nth(4)).to_be_attached()
    assert page.locator("#editor").bounding_box()["height"] > 450
    expect(pay(page, "Ante: Flush")).to_be_in_viewport()


OVERLAPS = """(labels) => {
    const boxes = labels.map((label) => [label.textContent, label.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right && b.left < a.right
        && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return boxes.flatMap(([text, box], n) =>
        boxes.slice(0, n).filter(([, other]) => meet(box, other)).map(([other]) => [text, other]));
}"""


@pytest.mark.parametrize("width", [360, 1280])
def test_a_meters_figures_and_labels_fit_the_screen(open_page, server, width):
    page = open_page(width, 740)
    bet = progressive(seed=100_000, flush="$40") | {"envy": {"royal_flush": "$1000"}}
    open_design(page, server, with_bet(bet), tab="wagers")
    expect(page.locator(".meter text", has_text="Fair at")).to_be_visible()
    assert page.locator(".meter text").evaluate_all(OVERLAPS) == []
    assert page.locator(".meter .nsewdrag").bounding_box()["width"] > 0.45 * width
    ends = page.locator(".side-bet td, .meter text").evaluate_all(
        "(parts) => parts.map((part) => part.getBoundingClientRect().right)"
    )
    assert max(ends) <= width
    page.get_by_role("tab", name="Overview").click()
    expect(page.locator("#sources .ytick").first).to_be_visible()
    assert page.locator("#sources text").evaluate_all(OVERLAPS) == []
