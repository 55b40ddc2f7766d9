"""Strategies, casual play and protection in Chromium, each against the function behind it."""

import io
from functools import partial

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from house.analysis import advise
from house.analysis.pricing import price_strategy
from house.analysis.protection.study import protect
from house.game import Game
from house.game.strategy.files import Strategy, parse_strategy
from tests.dashboard.helpers import (
    QUICK,
    TWO_RULES,
    button_in,
    design,
    download,
    field,
    open_design,
    open_file,
    pay,
    solve_nothing,
    visit,
)


def saved_strategy(page):
    return parse_strategy(download(page, button_in(page, "Save the strategy")).path().read_bytes())


def expect_cost(page, strategy, game=QUICK):
    priced = price_strategy(game, strategy)
    expect(page.locator("#strategy-cost")).to_contain_text(f"{float(priced.cost):.4%}")
    expect(page.locator(".standing")).to_have_attribute("aria-busy", "false")
    return priced


def test_rules_are_edited_priced_kept_and_printed(page, server):
    button = partial(button_in, page)
    visit(page, server, tab="strategy")
    expect_cost(page, "card")
    open_file(page, TWO_RULES, into="#open-strategy")
    expect_cost(page, parse_strategy(TWO_RULES))

    button("On the flop: add a rule").click()
    page.keyboard.type("flush drw and not paired board")
    expect(field(page, "strategy.flop.rules.2.when:fault")).to_contain_text("mean 'flush draw'")
    pay(page, "On the flop: rule 3").fill("flush draw and not paired board")
    button("On the flop: rule 3: move up").click()
    page.reload()
    expect(pay(page, "On the flop: rule 2")).to_have_value("flush draw and not paired board")
    whens = ["pairs board", ["flush draw", "not paired board"], "hole 22+, A2+"]
    rules = [{"when": when, "bet": 2} for when in whens]
    wanted = Strategy.from_dict({"name": "Two rules", "flop": {"rules": rules}})
    assert saved_strategy(page) == wanted
    priced = expect_cost(page, wanted)
    expect(page.locator('[data-of="strategy.flop.rules.1.rate"]')).to_have_text(
        f"{float(priced.lines[1].rate):.2%}"
    )
    expect(page.locator("#mistakes")).to_contain_text("Otherwise fold")

    card = PdfReader(io.BytesIO(download(page, button("Print the card")).path().read_bytes()))
    assert "flush draw" in "".join(sheet.extract_text() for sheet in card.pages)

    page.locator("#shipped").select_option(label="Calls too much")
    button("Use it").click()
    expect(pay(page, "On the flop: rule 2")).to_have_count(0)
    page.go_back()
    expect(pay(page, "On the flop: rule 2")).to_have_value("flush draw and not paired board")

    field(page, "raises.flop.bet.0").fill("3")
    expect(field(page, "strategy.flop.rules.0.bet:fault")).to_contain_text("does not offer")


@pytest.mark.slow
def test_a_card_is_made_to_order(page, server):
    visit(page, server, tab="strategy")
    page.get_by_label("Lines", exact=True).fill("many")
    button_in(page, "Make a card").click()
    expect(page.get_by_label("Lines", exact=True)).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Lines", exact=True).fill("3")
    button_in(page, "Make a card").click()
    expect(page.locator("#card-curve .point")).to_have_count(4)
    card = saved_strategy(page)
    assert card.lines == 3
    expect_cost(page, card)


def test_risk_gives_the_win_and_hold_against_casual_players(page, server):
    visit(page, server, tab="risk")
    edge = -price_strategy(QUICK, "calls-too-much").expected_return
    row = page.locator("#casual-table tr", has_text="Calls too much")
    expect(row).to_contain_text(f"{float(edge) * 10 * 40:.2f}")
    page.locator("#ante").fill("25")
    expect(row).to_contain_text(f"{float(edge) * 25 * 40:.2f}")
    expect(page.locator("#casual-table")).to_contain_text("Never folds")
    expect(page.locator("#casual-table")).to_contain_text("The player buys in for")


def test_a_study_of_leaks_says_its_time_and_can_be_stopped(page, server):
    visit(page, server, tab="protection")
    page.locator("[id='leak-dealer,river']").check()  # which no other test leaves in the cache
    expect(page.locator("#protection-time")).to_contain_text("This takes about")
    button_in(page, "Study these leaks").click()
    expect(page.locator("#protection-progress progress")).to_be_visible()
    with page.expect_response(lambda response: response.request.method == "DELETE") as stopped:
        button_in(page, "Stop").click()
    assert page.request.get(stopped.value.url).json()["state"] == "cancelled"
    expect(page.locator("#protection-progress")).to_contain_text("Stopped")


@pytest.mark.slow
def test_protection_tells_exact_figures_from_sampled_ones(page, server):
    def few(route):
        route.continue_(post_data=route.request.post_data_json | {"seats": [7], "deals": 200})

    game = design() | {"side_bets": []}
    page.route("**/api/protection", few)
    open_design(page, server, game, tab="protection")
    for card in ("flop", "turn", "river"):
        page.locator(f"#leak-{card}").uncheck()
    button_in(page, "Study these leaks").click()
    found = protect(Game.from_dict(game), leaks=["dealer"], seats=[7], deals=200)
    seen, shared, closings, order = (
        page.locator("#protection-found .card").nth(n) for n in range(4)
    )
    expect(seen).to_contain_text(f"{float(found.leaks[0].expected_return):+.4%}")
    expect(shared).to_contain_text(f"{found.sharing[0].standard_error:.3%}")
    expect(seen).to_contain_text("(exact)")
    expect(shared).to_contain_text("(sampled)")
    expect(closings).to_contain_text(found.leaks[0].procedure)
    expect(order.locator("li")).to_have_text(found.procedure)


def test_the_adviser_asks_for_a_face_up_card(page, server):
    solve_nothing(page)
    visit(page, server, tab="adviser", badge=None)
    field(page, "dealer.shows").select_option("1")
    page.locator("#deck").get_by_label("Q of spades").click()  # takes back the example's
    expect(page.locator("#advice")).to_contain_text("Pick the dealer's face-up card")
    page.locator("#deck").get_by_label("10 of spades").click()
    game = design()
    game["dealer"]["shows"] = 1
    best = advise(Game.from_dict(game), "Ah Kh", "Th 7h 2d", shown="Ts").options[0]
    expect(page.locator("#advice td:nth-child(2)").first).to_have_text(f"{float(best.value):+.6f}")
