"""The dashboard in real Chromium."""

import http.server
import json
import re
import threading
from functools import partial

import pytest
from playwright.sync_api import expect

from house.analysis import analyze, reprice
from house.dashboard.jobs import MAX_QUEUED
from house.game import Game, game_to_toml, load_preset
from tests.dashboard.helpers import (
    MARKUP,
    QUICK,
    button_in,
    design,
    download,
    expect_status,
    field,
    open_file,
    pay,
    saved_game,
    visit,
)

RECORD_HEADLINES = """() => {
    const text = (id) => document.getElementById(id).textContent;
    window.headlines = [];
    new MutationObserver(() => headlines.push([text("badge"), text("edge")]))
      .observe(document.getElementById("headline"), {subtree: true, characterData: true});
}"""


@pytest.fixture
def busy(page, server):
    """Start work that keeps the solver busy for a dozen solves, or until the test ends."""
    started = []

    def start():
        body = {"game": design("double-holdem", royal_flush=779), "target": "9%", "count": 10}
        started.append(page.request.post(f"{server.url}/api/tune", data=body))
        return started[-1].ok and f"{server.url}/api/jobs/{started[-1].json()['id']}"

    yield start
    for response in reversed([response for response in started if response.ok]):
        page.request.delete(f"{server.url}/api/jobs/{response.json()['id']}")


def test_a_new_full_house_pay_shows_a_bound_then_the_exact_figure(page, server):
    errors = []  # refused requests included
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    visit(page, server, tab="overview")
    expect(page.locator("#edge")).to_have_text("2.1576%")
    expect(page.locator("#sources .bars .point").first).to_be_visible()
    expect(page.locator('[data-of="ante.pays.full_house"].cost')).to_have_text("2.2079%")

    pay(page, "Ante: Full house").fill("")
    expect_status(page, "Not current")
    page.evaluate(RECORD_HEADLINES)
    pay(page, "Ante: Full house").fill("3:2")
    expect_status(page, "Exact")

    game = Game.from_dict(design(full_house="3:2"))
    exact, held = analyze(game).to_dict(), reprice(analyze(QUICK), game)
    edge, headlines = exact["house_edge"], page.evaluate("headlines")
    shown = dict.fromkeys((badge, text) for badge, text in headlines if badge != "Updating")
    assert list(shown) == [("Upper bound", f"≤ {held.house_edge:.4%}"), ("Exact", f"{edge:.4%}")]
    expect(page.locator("#status-note")).to_contain_text(f"{edge:.10%}")

    page.get_by_role("tab", name="Returns").click()
    expect(page.locator("#tables")).to_contain_text("27,813,810,024,000")
    expect(page.locator("#tables")).to_contain_text(exact["expected_return"])
    page.get_by_role("tab", name="Report").click()
    report = download(page, page.get_by_role("button", name="HTML"))
    assert report.suggested_filename == "casino-holdem-changed-report.html"
    assert exact["rules_hash"] in report.path().read_text(encoding="utf-8")
    assert errors == []


def test_tuning_proposes_tables_and_one_can_be_used_and_undone(page, server):
    visit(page, server, tab="tune")
    page.locator("#locks").get_by_label("Royal flush").check()
    page.get_by_label("Target edge").fill("high")
    page.get_by_role("button", name="Find paytables").click()
    expect(field(page, "target:fault")).to_contain_text("a percentage")
    page.get_by_label("Target edge").fill("3%")
    page.get_by_label("Within").fill("0.005%")
    page.get_by_role("button", name="Find paytables").click()

    rows = page.locator("#proposals tr")
    proposed = rows.filter(has_text="House edge").locator("td").nth(2).text_content(timeout=300_000)
    assert float(proposed.rstrip("%")) == pytest.approx(3, abs=0.05)
    expect(rows.filter(has_text="Royal flush").locator(".figure")).to_have_text(["100 to 1"] * 4)
    page.get_by_role("button", name="Use proposal 1").click()
    expect(page.locator("#edge")).to_have_text(proposed)
    expect(page.get_by_role("button", name="Use proposal 1")).to_have_text("In use")
    page.go_back()
    expect(page.locator("#edge")).to_have_text("2.1576%")
    field(page, "max_payout").fill("500")  # the proposals were solved without a cap
    expect(page.locator("#proposals")).to_contain_text("The main game has changed since")
    expect(rows).to_have_count(0)


def test_a_newer_edit_cancels_the_older_solve(page, server, busy):
    visit(page, server)
    busy()
    with page.expect_response("**/api/solve") as older:
        pay(page, "Ante: Flush").fill("11")
    expect(page.locator("#progress")).to_contain_text("Waiting")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        pay(page, "Ante: Flush").fill("2")
    job = page.request.get(f"{server.url}/api/jobs/{older.value.json()['id']}").json()
    assert job["state"] == "cancelled"
    expect(page.locator("#edge")).to_have_text("2.1576%")


def test_a_late_answer_never_shows_as_current(page, server):
    visit(page, server)
    held = []
    page.route("**/api/price*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/price*"):
        pay(page, "Ante: Flush").fill("12")
    expect_status(page, "Updating")
    expect(page.locator("#edge")).to_have_css("opacity", "0.3")
    page.evaluate(RECORD_HEADLINES)
    pay(page, "Ante: Flush").fill("2")
    expect_status(page, "Exact")
    held[0].fulfill(response=held[0].fetch())
    page.get_by_role("tab", name="Risk").click()
    expect(page.locator("#per-hour")).to_contain_text("8.63")
    assert {edge for _, edge in page.evaluate("headlines")} == {"2.1576%"}


def test_a_full_queue_is_explained_and_the_bound_stays(page, server, busy):
    visit(page, server)
    first = busy()
    while page.request.get(f"{first}?wait=0.1").json()["state"] == "queued":
        pass
    assert not all(busy() for _ in range(MAX_QUEUED + 2))
    pay(page, "Ante: Flush").fill("13")
    expect(page.locator("#status-note")).to_contain_text("already waiting")
    expect_status(page, "Upper bound")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_bad_value_is_explained_beside_its_field_and_a_reload_loses_nothing(page, server):
    visit(page, server)
    field(page, "name").fill("Café ♠")
    pay(page, "Side bet 1: Flush").fill("1,500")
    for _ in range(2):
        expect(pay(page, "Side bet 1: Flush")).to_have_accessible_description(
            re.compile("could be 1500 or 1.5")
        )
        expect(pay(page, "Side bet 1: Flush")).to_have_attribute("aria-invalid", "true")
        expect_status(page, "Not current")
        expect(field(page, "name")).to_have_value("Café ♠")
        page.reload()
    page.get_by_role("button", name="Show me").click()
    expect(pay(page, "Side bet 1: Flush")).to_be_focused()
    pay(page, "Side bet 1: Flush").fill("35")
    expect_status(page, "Exact")
    expect(page.locator("#editor .fault:not(:empty, .slip)")).to_have_count(0)
    expect(page.locator("#warnings")).to_contain_text("full house pays less")


def test_a_link_copied_straight_after_an_edit_holds_that_edit(open_page, server):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, server)
    pay(page, "Ante: Full house").evaluate("""(input) => {
        input.value = "4";
        input.dispatchEvent(new Event("input"));
        document.getElementById("share").click();
    }""")
    expect(page.locator("#share")).to_have_text("Copied")
    other = open_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    expect_status(other, None)
    assert pay(other, "Ante: Full house").input_value() == "4"


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("v=2&game=e30", "newer"),
        ("game=eyJmb3", "damaged"),
        ("game=e30", "does not hold a design"),
        ("game=eyJwbGF5ZXIiOnt9LCJkZWFsZXIiOnt9LCJzaWRlX2JldHMiOjN9", "does not hold a design"),
        ("strategy=eyJmb3", "strategy in this link is damaged"),
        ("preset=bingo", "not here"),
    ],
)
def test_a_bad_link_is_explained(page, server, address, words):
    page.goto(f"{server.url}/#{address}")
    expect(page.locator("#notice")).to_contain_text(words)
    expect(pay(page, "Ante: Full house")).to_have_value("2")


def test_the_editor_reaches_every_key_of_a_game_file(page, server, busy):
    visit(page, server)
    busy()
    button = partial(button_in, page)
    for path, word in {
        "player.cards": "3",
        "player.sets_point": "river",
        "dealer.hand": "high-point",
        "dealer.qualifies": "ace high",
        "ante.if_unqualified": "even-money",
        "raises.preflop": "check",
        "raises.flop": "",
        "raises.if_unqualified": "play",
    }.items():
        field(page, path).select_option(word)
    button("Before the flop: add a bet size").click()
    page.keyboard.type("2.5")
    page.get_by_label("Only one raise").check()
    button("Ante: remove Flush").click()
    button("Add the blind").click()
    pay(page, "Blind: hand to add").select_option("flush")
    button("Blind: add the line").click()
    pay(page, "Blind: Flush").fill("8 for 1")
    button("Blind: add pays for a bad beat").click()
    button("Add a side bet").click()
    field(page, "side_bets.1.cards").select_option("hole")
    expect(field(page, "side_bets.1.pays.two_pair:fault")).to_contain_text("cannot make this hand")
    button("Side bet 2: remove Two pair").click()
    button("Remove side bet 1").click()
    for path, text in {"name": "Mine", "description": "A test", "max_payout": "1,000"}.items():
        field(page, path).fill(text)
    expect_status(page, "Not solved yet")
    assert saved_game(page) == {
        "format": 1,
        "name": "Mine",
        "description": "A test",
        "max_payout": 1000,
        "player": {"cards": 3, "sets_point": "river"},
        "dealer": {"hand": "high-point", "qualifies": "ace high"},
        "ante": {
            "if_unqualified": "even-money",
            "pays": {k: v for k, v in design()["ante"]["pays"].items() if k != "flush"},
        },
        "blind": {
            "if_unqualified": "play",
            "pays": {"flush": 7, "high_card": 1},
            "pays_on_loss": {"straight_flush": 1},
        },
        "raises": {
            "if_unqualified": "play",
            "only_one": True,
            "preflop": {"bet": [1, "5/2"], "otherwise": "check"},
        },
        "side_bets": [{"name": "Side bet 2", "cards": "hole", "pays": {"flush": 25}}],
    }


def test_a_newly_declared_key_gets_its_field_with_no_change_here(page, server):
    schema = page.request.get(f"{server.url}/api/schema").json()
    plain = {"help": "", "default": None, "required": False, "labels": {}}
    schema["keys"] += [
        plain | {"path": "dealer.peeks", "type": "flag", "label": "Dealer peeks"},
        plain | {"path": "side_bets[].limit", "type": "unheard-of", "label": "Table limit"},
        plain | {"path": "shoe", "type": "choice", "label": "Shoe", "labels": {"two": "Two"}},
    ]
    page.route("**/api/schema", lambda route: route.fulfill(json=schema))
    visit(page, server)
    page.get_by_label("Dealer peeks").check()
    page.get_by_label("Table limit").fill("25")
    with page.expect_request(lambda request: "shoe" in (request.post_data or "")) as asked:
        page.get_by_label("Shoe").select_option(label="Two")
    game = asked.value.post_data_json["game"]
    assert (game["dealer"]["peeks"], game["side_bets"][0]["limit"], game["shoe"]) == (
        True,
        "25",
        "two",
    )


def test_an_opened_files_names_stay_text_and_a_bad_file_changes_nothing(page, server):
    visit(page, server, tab="tune")
    text = game_to_toml(load_preset(QUICK))
    for name in ('"Casino Hold\'em"', '"AA Bonus"'):
        text = text.replace(name, json.dumps(MARKUP))
    open_file(page, text.encode("utf-16"))
    expect(page.locator("h1")).to_have_text(MARKUP)
    for tab in ("Tune", "Overview", "Returns", "Report"):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel", name=tab)).to_contain_text(MARKUP)
    expect(page.locator("main img, h1 img")).to_have_count(0)

    open_file(page, b"format = 1\n[player\n")
    expect(page.locator("#notice")).to_contain_text("mine.toml: line 2")
    open_file(page, b" " * 2**21)
    expect(page.locator("#notice")).to_contain_text("larger than the limit")
    assert saved_game(page)["name"] == MARKUP


def test_risk_follows_the_ante_and_the_pace(page, server):
    visit(page, server, tab="risk")
    page.get_by_label("Ante", exact=True).fill("25")
    pace = page.get_by_role("textbox", name="Rounds an hour")
    pace.fill("fast")
    expect(pace).to_have_accessible_description("'fast' is not a number")
    pace.fill("60")
    page.reload()
    expect(page.locator("#per-hour")).to_contain_text("32.36")  # 25 × 60 × 2.1576%
    expect(page.locator("#bands .legendtext")).to_have_text(["Expected", "90%", "95%", "99%"])
    expect(page.locator("#band-table tr").last).to_contain_text("1,000,000+539,411")


def test_the_comparison_computes_every_rival(page, server):
    presets = page.request.get(f"{server.url}/api/presets").json()["presets"]
    kept = (QUICK, "wpt-all-in-3x", "caribbean-stud")
    few = [preset for preset in presets if preset["id"] in kept]
    page.route("**/api/presets", lambda route: route.fulfill(json={"presets": few}))
    visit(page, server, tab="compare")
    rows = page.locator("#comparison tr.preset")
    expect(rows).to_have_count(len(kept), timeout=300_000)
    expect(rows.filter(has_text="3X")).to_contain_text(re.compile(r"0\.7[34]\d\d%.*8\.14%"))
    expect(rows.filter(has_text="Caribbean")).to_contain_text(re.compile(r"5\.2243%.*47\.77%"))
    expect(rows.last).to_contain_text("Casino Hold'em2.1576%")
    assert page.request.get(f"{server.url}/api/published").json() == {"games": []}


def test_the_adviser_asks_for_the_point_and_earlier_bets(page, server, busy, cli, tmp_path):
    busy()  # advice needs no solve
    text = game_to_toml(load_preset("double-holdem")).replace(
        "[raises]", '[raises]\nturn = { bet = [1], otherwise = "check" }'
    )
    (tmp_path / "game.toml").write_text(text.replace("bet = [2]", "bet = [2, 3]"))
    page.goto(f"{server.url}/#tab=adviser")
    expect(page.locator(".verdict")).to_have_text("Point A♥, bet 2")
    expect(page.locator(".reason")).to_contain_text("Point A♥ keeps a flush draw")
    page.set_input_files("#open", tmp_path / "game.toml")
    expect(page.locator(".vacant")).to_have_count(1)
    page.locator("#deck").get_by_label("9 of spades").click()
    page.locator("#earlier-point").select_option("9c")
    page.locator("#earlier-flop").select_option("3")
    situation = ["--hole", "AhKh9c", "--board", "Th7h2d9s", "--point", "9c", "--raised", 3]
    printed = cli("advise", tmp_path / "game.toml", *situation).stdout
    values = [value.replace("-", "−") for value in re.findall(r"[+-]\d\.\d{6}", printed)]
    expect(page.locator("#advice td:nth-child(2)")).to_have_text(values)


def test_the_keyboard_alone_edits_advises_and_downloads(page, server):
    def tab_to(control):
        for _ in range(120):
            page.keyboard.press("Tab")
            if control.evaluate("node => node === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {control}")

    visit(page, server, tab="overview")
    tab_to(pay(page, "Side bet 1: Flush"))
    page.keyboard.type("25")
    expect(page.locator("#side-bets")).to_contain_text("5.2756%")
    tab_to(page.get_by_role("tab", name="Overview"))
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    tab_to(page.locator("#clear"))
    # The four aces and the king of spades.
    for key in ["Enter", "Tab", *["Space", "ArrowDown"] * 4, "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(page.locator("#hand button")).to_have_text(["A♠", "A♥", "A♦", "A♣", "K♠"])
    expect(page.locator(".verdict")).to_have_text("Bet 2")
    tab_to(page.get_by_role("tab", name="Adviser"))
    page.keyboard.press("End")
    tab_to(page.get_by_role("button", name="Excel workbook"))
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    assert started.value.suggested_filename == "casino-holdem-changed-report.xlsx"


def test_a_tablet_shows_every_tab_with_the_edge_in_view(open_page, server):
    page = open_page(768, 1024, has_touch=True)
    visit(page, server, tab="editor")
    pay(page, "Side bet 1: Flush").tap()
    for tab, content in {
        "Design": '[id="side_bets.0.pays.flush"]',
        "Overview": "#sources .bars",
        "Returns": ".returns table",
        "Wagers": ".side-bet dl",
        "Risk": "#band-table table",
        "Tune": "#locks label",
        "Search": "[role=tabpanel]:not([hidden]) fieldset",
        "Review": "[role=tabpanel]:not([hidden]) input",
        "Adviser": ".verdict",
        "Report": "#terms",
    }.items():
        page.get_by_role("tab", name=tab).tap()
        expect(page.locator(content).first).to_be_in_viewport()
        expect(page.locator("#edge")).to_be_in_viewport(ratio=1)
        assert page.evaluate(
            """[...document.querySelectorAll("html, #editor, #results")]
               .every((part) => part.scrollWidth <= part.clientWidth)"""
        ), tab


def test_another_sites_page_cannot_start_a_solve(page, server):
    class OtherSite(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<form method=post action="{server.url}/api/solve">'.encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://localhost:{other.server_port}/")
        other.shutdown()
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    with page.context.expect_page() as opened:
        page.evaluate(f"void (window.opened = open('{server.url}/#preset=heads-up-holdem'))")
    dashboard = opened.value
    expect(dashboard.locator("#notice")).to_contain_text("Another site opened this design")
    expect_status(dashboard, "Not solved yet")
    dashboard.wait_for_timeout(1000)
    assert page.evaluate("opened.closed"), "the other site has lost its hold on the window"
    assert not [url for url in asked if url.endswith("/solve")]
    with dashboard.expect_request("**/api/solve"):
        dashboard.get_by_role("button", name="Solve it").click()

    with page.expect_response("**/api/solve") as posted:
        page.evaluate("document.forms[0].submit()")
    assert posted.value.status == 403
