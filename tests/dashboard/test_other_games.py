"""Format 3 in the dashboard: games that are not hold'em, from the editor to the report."""

import io
import json
import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from house.analysis import analyze
from house.game import Game, game_to_dict, load_game, load_preset, rules_hash
from tests.dashboard.helpers import (
    QUICK,
    button_in,
    design,
    download,
    expect_status,
    field,
    finish,
    open_file,
    pay,
    post,
    saved_game,
    solve_nothing,
    visit,
)

TESTS = Path(__file__).parents[1]
FILES = [
    *sorted((TESTS / "data/games/format-3").glob("*.toml")),
    TESTS / "stored/v3/every-key.toml",
]
PRESETS = [
    "three-card-poker",
    "mississippi-stud",
    pytest.param("caribbean-stud", marks=pytest.mark.slow),
    pytest.param("let-it-ride", marks=pytest.mark.slow),
    pytest.param("four-card-poker", marks=pytest.mark.slow),
    pytest.param("crazy-4-poker", marks=pytest.mark.slow),
]
FAULTS = "#editor .fault:not(:empty, .slip)"
A_SOLVE = 300_000


def choose(page, words):
    for path, word in words.items():
        field(page, path).select_option(word)


def add_lines(page, title, pays):
    for hand, odds in pays.items():
        pay(page, f"{title}: hand to add").select_option(label=hand)
        button_in(page, f"{title}: add the line").click()
        pay(page, f"{title}: {hand}").fill(str(odds))


def test_three_card_poker_built_from_nothing_agrees_with_the_command(page, server, cli, tmp_path):
    button = partial(button_in, page)
    visit(page, server, "three-card-poker", tab="wagers")
    page.locator("#preset").select_option(label="A new game, from nothing")
    expect(page.locator("h1")).to_have_text("Untitled game")
    field(page, "name").fill("Three Card Poker")
    choose(
        page,
        {
            "board": "none",
            "ranking": "three-card",
            "player.cards": "3",
            "player.hand": "any",
            "dealer.hand": "any",
            "dealer.qualifies": "queen high",
            "raises.deal": "fold",
            "ante.if_unqualified": "win",
            "raises.if_unqualified": "push",
        },
    )
    field(page, "raises.deal.name").fill("Play")
    button("Ante: add a bonus").click()
    page.keyboard.press("Control+A")
    page.keyboard.type("5")
    add_lines(page, "Ante bonus", {"Three of a kind": 4, "Straight": 1})

    button("Add a side bet").click()
    field(page, "side_bets.0.name").fill("Pair Plus")
    choose(page, {"side_bets.0.on_fold": "lose"})
    add_lines(page, "Side bet 1", {"Three of a kind": 30, "Flush": 3, "Pair": 1})

    button("Add a side bet").click()
    field(page, "side_bets.1.name").fill("6 Card Bonus")
    choose(page, {"side_bets.1.cards": "hole-and-dealer", "side_bets.1.ranking": "five-card"})
    pays = {"Royal flush": 1000, "Four of a kind": 100, "Full house": 20, "Flush": 15}
    add_lines(page, "Side bet 2", pays | {"Three of a kind": 7})
    pay(page, "Side bet 2: Straight flush").fill("200")
    pay(page, "Side bet 2: Straight").fill("10")
    expect_status(page, "Exact")
    expect(page.locator("#status-note")).to_contain_text("3.3729809436%")

    download(page, page.locator("#save")).save_as(tmp_path / "game.toml")
    printed = json.loads(cli("analyze", tmp_path / "game.toml", "--json").stdout)
    assert printed["rules_hash"] == rules_hash(load_preset("three-card-poker"))
    edges = [f"{bet['house_edge']:.4%}" for bet in printed["side_bets"]]
    expect(page.locator(".side-bet")).to_contain_text(edges)

    page.get_by_role("tab", name="Report").click()
    report = download(page, page.get_by_role("button", name="PDF"))
    assert report.suggested_filename == "three-card-poker-report.pdf"
    pdf = PdfReader(io.BytesIO(report.path().read_bytes()))
    assert printed["rules_hash"] in pdf.metadata.subject
    text = "".join(sheet.extract_text() for sheet in pdf.pages)
    assert all(edge in text for edge in ["3.3730%", *edges])


@pytest.mark.parametrize("preset", PRESETS)
def test_every_tab_speaks_the_games_own_words(page, server, preset):
    game = load_preset(preset)
    presets = page.request.get(f"{server.url}/api/presets").json()["presets"]
    alone = [one for one in presets if one["id"] == preset]
    page.route("**/api/presets", lambda route: route.fulfill(json={"presets": alone}))
    visit(page, server, preset)
    foreign = re.compile(r"flop|\briver|\bhole\b" + ("" if game.dealer else "|qualif"), re.I)
    for tab, content in {
        "overview": "#figures dd",
        "tables": ".returns table",
        "wagers": ".side-bet dl",
        "risk": "#casual-table table",
        "tune": "#locks label",
        "strategy": "#strategy-cost dd",
        "protection": "#protection-start:enabled",
        "review": "#review-start:enabled",
        "adviser": ".verdict",
        "compare": "tr.preset",
        "report": "#rules li",
    }.items():
        page.locator(f"#tab-{tab}").click()
        panel = page.locator(f"#{tab}")
        expect(panel.locator(content).first).to_be_visible(timeout=A_SOLVE)
        expect(panel.locator(".fault:not(:empty)")).to_have_count(0)
        assert not foreign.findall(panel.inner_text()), tab
    assert not foreign.findall(page.locator("#editor").inner_text())


def test_every_format_3_file_passes_through_the_editor_with_each_key_in_view(page, server):
    def paths(value, path=()):
        if not isinstance(value, dict | list):
            return [".".join(map(str, path))]
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return [one for key, item in items for one in paths(item, (*path, key))]

    solve_nothing(page)
    visit(page, server, badge=None)
    for path in FILES:
        game = game_to_dict(load_game(path))
        open_file(page, path.read_bytes())
        expect(page.locator("h1")).to_have_text(game["name"])
        shown = page.evaluate("[...document.querySelectorAll('#editor [id]')].map(({id}) => id)")
        unseen = {one.removesuffix(".otherwise") for one in paths(game)} - set(shown)
        assert {one for one in unseen if ".options." not in one} <= {"format", "raises.only_one"}
        assert saved_game(page) == game


def test_changing_the_deal_drops_what_no_longer_applies_and_loses_nothing(page, server):
    solve_nothing(page)
    visit(page, server, "ultimate-texas-holdem", badge=None)
    whole = saved_game(page)
    choose(page, {"board": "other", "board.turn": "0", "board.river": "2", "board.flop": "3"})
    expect(field(page, "raises.turn")).to_have_count(0)
    assert saved_game(page)["raises"]["deal"] == whole["raises"]["preflop"]

    choose(page, {"board": "none", "player.cards": "5", "side_bets.0.cards": "hole"})
    button_in(page, "Remove the dealer").click()
    expect(field(page, "ante.pays:fault")).to_contain_text("paid by its table")
    add_lines(page, "Ante", {"Pair of tens": 1})
    expect(page.locator(FAULTS)).to_have_count(0)
    game = saved_game(page)
    assert (game["format"], game["ante"]) == (3, {"pays": {"pair_of_tens": 1}})
    assert game["raises"].keys() == {"only_one", "deal", "pays"}
    assert "dealer" not in game

    button_in(page, "Add the dealer").click()
    choose(page, {"board": "holdem", "player.cards": "2", "side_bets.0.cards": "final"})
    for title in ("Ante", "Raises"):
        button_in(page, f"{title}: remove Pair of tens").click()
    assert saved_game(page) == whole
    page.go_back()
    expect(pay(page, "Raises: Pair of tens")).to_have_value("1")


def test_finer_hands_needs_colours_and_losing_lines_are_built_by_clicks(page, server):
    def name_a_hand(title, name):
        pay(page, f"{title}: the hand's name").fill(name)
        page.keyboard.press("Enter")

    button = partial(button_in, page)
    solve_nothing(page)
    visit(page, server, "crazy-4-poker", badge=None)
    bonus = page.get_by_role("group", name="Blind bonus").locator(".pay label")
    expect(bonus.first).to_have_text("Four aces")
    pay(page, "Blind bonus: hand to add").select_option(label="Other hand…")
    name_a_hand("Blind bonus", "a full house")
    expect(page.locator(".hand-name .fault")).to_contain_text("ranking has no full house")
    name_a_hand("Blind bonus", "Trip kings")
    pay(page, "Blind bonus: Three kings").fill("3")
    expect(bonus).to_contain_text(["Straight flush", "Three kings", "Three of a kind"])

    field(page, "dealer.qualifies").select_option(label="Other hand…")
    name_a_hand("Dealer qualifies", "AK high")
    expect(field(page, "dealer.qualifies")).to_have_value("ace-king high")
    field(page, "raises.deal.bet.2").fill("4")
    expect(field(page, "raises.deal.needs.3:fault")).to_contain_text("not offered")
    choose(page, {"raises.deal.needs.3": "", "raises.deal.needs.4": "two pair"})
    field(page, "ante.fold_loses").fill("50%")
    page.get_by_label("Player wins ties").check()

    button("Add a side bet on named cards").click()
    button("Side bet 2: ask about colours and suits").click()
    at = "side_bets.1"
    choose(page, {f"{at}.lines.0.colour": "red", f"{at}.lines.1.suited": "4"})
    choose(page, {f"{at}.paid_on": "player-winning", f"{at}.if_not_winning": "push"})
    pay(page, "Side bet 2: line 1: pays").fill("lose")
    game = saved_game(page)
    assert game["blind"]["bonus"]["three_kings"] == 3
    assert game["dealer"]["qualifies"] == "ace-king high"
    assert game["raises"]["deal"]["needs"] == {"2": "pair of aces", "4": "two pair"}
    assert (game["ante"]["fold_loses"], game["player"]["wins_ties"]) == ("1/2", True)
    assert game["side_bets"][1]["if_not_winning"] == "push"
    assert game["side_bets"][1]["lines"] == [
        {"hole": "AKs", "colour": "red", "pays": "lose"},
        {"hole": "22+", "suited": 4, "pays": 10},
    ]


def test_the_adviser_takes_seen_cards_and_bets_that_were_taken_back(page, server, cli):
    def expect_values(*arguments):
        printed = re.findall(r"[+-]\d+\.\d{6}", cli("advise", *arguments).stdout)
        values = [value.replace("-", "−") for value in printed]
        expect(page.locator("#advice td:nth-child(2)")).to_have_text(values)

    visit(page, server, "let-it-ride", tab="adviser")
    page.locator("#earlier-deal").select_option(label="Let it ride")
    expect(page.locator(".verdict")).to_have_text("Take it back")
    expect(page.locator("#earlier-seen")).to_have_count(0)
    expect_values("let-it-ride", "--hole", "AhKh9c", "--board", "Th", "--raised", 1)

    page.locator("#preset").select_option("caribbean-stud")
    page.locator("#earlier-seen").select_option(label="One")
    page.locator("#deck").get_by_label("Q of diamonds").click()
    expect_values("caribbean-stud", "--hole", "AhKh9c9d4s", "--dealer", "QsQd")


def test_a_game_with_no_dealer_is_edited_imported_and_tuned_as_one_table(page, server):
    button = partial(button_in, page)
    visit(page, server, "let-it-ride", tab="tune")
    pay(page, "Ante: Flush").fill("7")
    expect(pay(page, "Raises: Flush")).to_have_value("7")
    pay(page, "Raises: Flush").fill("6")
    expect(pay(page, "Ante: Flush")).to_have_value("7")
    button("Raises: pay as the ante does").click()
    expect(pay(page, "Raises: Flush")).to_have_value("7")

    button("Raises: import from a spreadsheet").click()
    page.locator("#pasted").fill("Quads\t80\nFlush\t12\nTrips\t4\nPair of tens\t1")
    button("Use this table").click()
    expect(pay(page, "Ante: Flush")).to_have_value("12")

    expect(page.locator("#tune-table option").first).to_have_text("Every bet")
    page.get_by_label("Target edge").fill("4%")
    page.get_by_label("Within").fill("0.5%")
    button("Find paytables").click()
    edges = page.locator("#proposals tr", has_text="House edge").locator("td")
    proposed = edges.nth(2).text_content(timeout=A_SOLVE)
    button("Use proposal 1").click()
    expect(page.locator("#edge")).to_have_text(proposed)
    expect(button("Use proposal 1")).to_have_text("In use")


def test_a_changed_pay_is_priced_at_once_beside_a_bet_that_a_fold_loses(client):
    game = design("three-card-poker")
    finish(client, "solve", game=game)
    game["side_bets"][0]["pays"]["flush"] = 4
    price = post(client, "price", game=game)
    assert price["status"] == "exact"
    assert price["analysis"]["side_bets"][0]["house_edge"] == pytest.approx(128 / 5525)

    game["ante"]["bonus"]["straight"] = "17:13"
    price = post(client, "price", game=game)
    assert price["status"] == "bound"
    # Nobody folds a straight, so the held strategy is still the best.
    exact = analyze(Game.from_dict(game)).to_dict()
    assert price["analysis"]["expected_return"] == exact["expected_return"]


def test_a_hand_is_read_and_ranked(client):
    def order(hand, ranking):
        return post(client, "hand", hand=hand, ranking=ranking)["order"]

    assert post(client, "hand", hand="quad aces")["key"] == "four_aces"
    assert post(client, "hand", hand="royal", ranking="three-card")["name"] == "Mini royal"
    assert order("flush", "five-card") < order("ace-high flush", "five-card")
    assert order("ace-high flush", "three-card") < order("straight", "three-card")
    assert post(client, "hand", 400, hand="two pair", ranking="three-card")["field"] == ["hand"]
    assert post(client, "hand", 400, hand=[QUICK])["field"] == ["hand"]
