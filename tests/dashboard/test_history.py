"""Back, links and the focus in Chromium: the page has one state and one history."""

from functools import partial

from playwright.sync_api import expect

from house.game import load_preset
from house.game.strategy.shipped import shipped_card
from tests.dashboard.helpers import (
    QUICK,
    TWO_RULES,
    button_in,
    design,
    field,
    open_design,
    open_file,
    pay,
    saved_game,
    solve_nothing,
    visit,
)

CARD = shipped_card(load_preset(QUICK)).name


def test_back_undoes_each_kind_of_edit_in_turn(page, server):
    button, name = partial(button_in, page), field(page, "strategy.name")
    second_rule, flush = pay(page, "On the flop: rule 2"), pay(page, "Side bet 1: Flush")
    visit(page, server, tab="strategy")
    page.locator("#shipped").select_option(label="Calls too much")
    button("Use it").click()
    expect(name).to_have_value("Calls too much")
    page.go_back()
    expect(name).to_have_value(CARD)

    flush.clear()
    flush.press_sequentially("21")
    rule = second_rule.input_value()
    button("On the flop: rule 2: remove").click()
    expect(second_rule).not_to_have_value(rule)
    page.get_by_role("tab", name="Report").click()
    page.get_by_label("Smallest ante").fill("5")

    page.go_back()
    expect(page.get_by_label("Smallest ante")).to_have_value("")
    page.go_back()
    expect(second_rule).to_have_value(rule)
    expect(flush).to_have_value("21")
    page.go_back()
    expect(flush).to_have_value("20")
    expect(page.locator("#preset")).to_have_value(QUICK)
    page.go_forward()
    expect(flush).to_have_value("21")


def test_back_undoes_the_first_card_that_is_made(page, server):
    card = {"strategy": {"format": 1, "name": "Made"}, "curve": [{"lines": 1, "estimated_cost": 0}]}
    done = {"id": "0", "state": "done", "result": card}
    page.route("**/api/strategy/card*", lambda route: route.fulfill(json=done))
    visit(page, server, tab="strategy")
    button_in(page, "Make a card").click()
    expect(field(page, "strategy.name")).to_have_value("Made")
    expect(page.locator("#card-curve")).to_be_visible()
    page.go_back()
    expect(field(page, "strategy.name")).to_have_value(CARD)
    expect(page.locator("#card-curve")).to_have_count(0)


def test_an_edited_strategy_stays_with_its_game(page, server):
    visit(page, server, tab="strategy")
    open_file(page, TWO_RULES, into="#open-strategy")
    expect(field(page, "strategy.name")).to_have_value("Two rules")
    page.get_by_role("tab", name="Report").click()
    expect(page.locator("#report-strategy")).to_contain_text("carries the Strategy tab's rules")

    solve_nothing(page)
    page.locator("#preset").select_option("ultimate-texas-holdem")
    expect(page.locator("#report-strategy")).to_have_count(0)
    assert "strategy=" not in page.url
    page.go_back()
    expect(page.locator("#report-strategy")).to_contain_text("“Two rules”")

    field(page, "raises.flop.bet.0").fill("3")
    expect(page.locator("#report-strategy")).to_contain_text("“Two rules”, do not fit this design")
    button_in(page, "Drop them").click()
    expect(page.locator("#report-strategy")).to_have_count(0)


def test_back_closes_the_import_dialog(page, server):
    game = design()
    game["side_bets"].append(game["side_bets"][0] | {"name": "Second"})
    open_design(page, server, game)
    button_in(page, "Remove side bet 1").click()
    page.get_by_label("Side bet 1: import").click()
    page.locator("#pasted").fill("Flush,3")
    expect(button_in(page, "Use this table")).to_be_enabled()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_forward()
    expect(field(page, "side_bets.0.name")).to_have_value("Second")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(pay(page, "Side bet 1: Flush")).to_have_value("20")


def test_the_address_catches_up_when_the_browser_refuses_a_change(page, server):
    visit(page, server)
    page.evaluate("history.pushState = () => { delete history.pushState; throw new Error(); }; 0")
    pay(page, "Side bet 1: Flush").fill("24")
    page.wait_for_url(lambda address: "game=" in address)
    page.reload()
    expect(pay(page, "Side bet 1: Flush")).to_have_value("24")
    page.go_back()
    expect(pay(page, "Side bet 1: Flush")).to_have_value("20")


def test_the_click_after_renaming_an_option_and_what_is_typed_are_kept(page, server):
    visit(page, server)
    button_in(page, "Side bet 1: add an option").click()
    pay(page, "Side bet 1: option's name").clear()
    page.keyboard.type("A rich one")
    pay(page, "Side bet 1: Flush").click()
    page.keyboard.press("End")
    page.keyboard.type("5")
    options = saved_game(page)["side_bets"][0]["options"]
    assert {name: pays["flush"] for name, pays in options.items()} == {"A": 20, "A rich one": 205}


def test_the_focus_is_never_lost(page, server):
    button = partial(button_in, page)
    solve_nothing(page)
    visit(page, server, badge=None)
    page.get_by_label("Side bet 1: import").click()
    page.locator("#pasted").fill("Quads,40\nFlush,3")
    button("Use this table").click()
    expect(page.get_by_label("Side bet 1: import")).to_be_focused()
    button("Side bet 1: name cards").click()
    expect(pay(page, "Side bet 1: line 1: player's cards")).to_be_focused()
    page.go_back()  # which takes the focused field away
    expect(page.locator('[id^="side_bets.0."]:focus')).to_have_count(1)
    page.go_back()
    expect(pay(page, "Side bet 1: Flush")).to_have_value("20")
    expect(page.get_by_role("dialog")).to_have_count(0)

    for name in (
        "Add the blind",
        "Blind: add pays for a bad beat",
        "Remove the blind",
        "Ante: add an option",
        "Ante: remove option B",
        "Side bet 1: add a meter",
        "Side bet 1: remove meter 1",
        "Remove side bet 1",
    ):
        button(name).press("Enter")
        expect(page.locator("#editor :focus"), name).to_have_count(1)
