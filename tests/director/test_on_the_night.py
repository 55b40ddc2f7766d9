"""In Chromium, what goes wrong at a busy desk. The server is a thread, on a wound clock."""

import csv
import io
import threading
from decimal import Decimal

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.director.test_in_chromium import bust, confirm, press, row, seats
from tests.director.test_roster import workbook


@pytest.fixture
def show(open_page, request):
    def open_at(live, path="", **size):
        server = make_server("127.0.0.1", 0, live.client.application, threaded=True)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        page = open_page(**size)
        request.addfinalizer(lambda: (page.close(), server.shutdown(), server.server_close()))
        page.goto(f"http://127.0.0.1:{server.port}/{path}#key={live.event.key}")
        expect(page.locator("#stage")).not_to_be_empty()
        return page

    return open_at


def exported(page, tab, button):
    page.get_by_role("tab", name=tab).click()
    with page.expect_download() as saved:
        press(page, button)
    return list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))


def test_a_person_picks_the_sheet_and_the_columns_and_unticks_rows(night, show):
    live = night()
    page = show(live)
    rows = ["Wer,Gast von,Bezahlt", "Ann Lee,Bo,yes", "Sam Night,Bo,no", "Cy,Bo,maybe", "Di,Bo,no"]
    book = workbook(Cover=["Riverside Rotary", "Town Hall"], Liste=[*rows, "Total: 4"])
    page.set_input_files("#roster", {"name": "list.xlsx", "mimeType": "text/csv", "buffer": book})
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("choose from 'Cover', 'Liste'")
    dialog.get_by_label("Sheet", exact=True).select_option("Liste")
    expect(dialog).to_contain_text("cannot tell which column")
    dialog.get_by_label("Column for Names").select_option(label="A: Wer")
    expect(dialog).to_contain_text("4 to register, 2 passed over")
    dialog.get_by_label("Column for Prepaid").select_option(label="C: Bezahlt")
    expect(dialog).to_contain_text("'maybe' should be yes or no")
    expect(dialog.locator(".pair").last).to_contain_text("looks like a total")
    press(dialog, "Register them")
    expect(dialog.get_by_role("alert")).to_contain_text("Row 1 cannot be registered")
    assert live.state["players"] == []
    for name, wanted in {"Wer": False, "Cy": False, "Di": False, "Sam Night": True}.items():
        dialog.get_by_role("checkbox", name=name).set_checked(wanted)
    confirm(page, "Register them")
    registered = [(player["name"], player["prepaid"]) for player in live.state["players"]]
    assert registered == [("Ann Lee", True), ("Sam Night", False)]


@pytest.mark.parametrize("size", [{}, {"width": 390, "height": 700}], ids=["desk", "phone"])
def test_a_move_that_is_due_is_never_off_the_screen(night, show, size):
    page = show(night(players=40), **size)
    for name in sorted(seats(page)[0], key=lambda name: int(name[1:]))[-2:]:
        bust(page, name)
    expect(page.locator(".balancing h2")).to_be_in_viewport()
    page.locator("#players tr").last.scroll_into_view_if_needed()
    expect(page.locator("#reminder")).to_be_in_viewport()
    press(page, "Table 2 gives a player to table 1 ↑")
    expect(page.locator(".balancing h2")).to_be_in_viewport()
    expect(page.locator("#reminder")).to_be_hidden()


def test_undoing_a_broken_table_tells_its_players_to_go_back(night, show):
    live = night(players=21)
    page, projector = show(live), show(live, "projector")
    first, _, third = ([name for name in table if name] for table in seats(page))
    bust(page, first[0])
    press(page, "Undo…")
    confirm(page, "Undo")
    expect(page.locator("#moves li", has_text="table 3, seat")).to_have_count(len(third))
    expect(page.locator("#moves")).to_be_in_viewport()
    expect(projector.locator("#moves p", has_text=f"{third[0]}→")).to_contain_text(
        "Table 3, seat 1"
    )


def test_an_earlier_mistake_is_mended_without_costing_the_clock_any_time(night, show):
    live = night(players=5)
    page = show(live)
    table = seats(page)
    bust(page, "P1")
    bust(page, "P2")
    press(page, "Pause")
    expect(page.locator("#stage")).to_contain_text("Paused")
    live.time += 600
    press(page, "Resume")
    expect(page.locator("#stage")).to_have_text("Level 1")
    for _ in range(3):
        press(page, "Undo…")
        confirm(page, "Undo")
    expect(page.locator("#players-left")).to_have_text("4 / 5")
    expect(page.locator("#time-left")).to_have_text("20:00")
    bust(page, "P3")
    press(row(page, "P1"), "Bring back")
    confirm(page, "Bring back")
    assert seats(page) == [["" if name == "P3" else name for name in table[0]]]
    expect(row(page, "P1")).to_contain_text("$100")
    expect(row(page, "P3")).to_contain_text("5th")


def test_the_exports_hold_the_refunds_and_the_finishing_order(night, show):
    live = night()
    live.register(4)
    live.act("withdraw", player=4)
    live.act("start")
    live.act("rebuy", player=1)
    live.time += 180
    live.act("refund", player=1, item="rebuy", override="Not wanted")
    for player in (1, 3):
        live.act("bust", players=[{"player": player}])
    page = show(live)
    *rows, total = exported(page, "Money", "Export the ledger")
    assert [list(one.values())[:5] for one in rows if "Refund" in one["Item"]] == [
        ["Refund: entry", "P4", "0", "-2000", "-100.00"],
        ["Refund: re-buy", "P1", "3", "-1000", "-50.00"],
    ]
    for column, expected in (("Money in", 300), ("Money out", 300), ("Chips", 6000)):
        assert sum(Decimal(one[column] or 0) for one in rows) == Decimal(total[column]) == expected
    order = exported(page, "Results", "Export the finishing order")
    assert [(one["Place"], one["Player"], one["Prize"]) for one in order] == [
        ("1", "P2", "180.00"),
        ("2", "P3", "0.00"),
        ("3", "P1", "0.00"),
    ]


CUT_OFF = """selector => [...document.querySelectorAll(selector)].filter((name) => {
    const box = name.getBoundingClientRect();
    return name.scrollWidth > name.clientWidth + 1 || box.top < 0 || box.bottom > innerHeight;
}).length"""


def test_the_projector_shows_whole_names_and_a_tie_for_the_last_paid_place(night, show):
    live = night("charity")
    names = [f"Alexandra Featherstonehaugh-Montgomery {number}" for number in range(1, 71)]
    live.act("register", players=[{"name": name} for name in names])
    live.act("draw_seats")
    page = show(live, "projector", width=1920, height=1080)
    expect(page.locator("#draw li span")).to_have_count(70)
    assert page.evaluate(CUT_OFF, "#draw li span") == 0
    live.act("start")
    for out in (range(10, 71), (8, 9)):
        live.act("bust", players=[{"player": player, "stack": 100} for player in out])
    expect(page.locator("#prizes li", has_text="8th (tie)")).to_have_count(2)
    expect(page.locator("#prizes li").last).to_contain_text(f"{names[8]}$75")
    assert page.locator("#moves p").count() == 7
    assert page.evaluate(CUT_OFF, "#prizes .name, #moves span, h1") == 0


def test_an_open_rebuy_dialog_follows_the_price(night, show):
    live = night("charity", players=12)
    page = show(live)
    press(row(page, "P1"), "Re-buy")
    expect(page.get_by_role("dialog")).to_contain_text("$125 for 1,500 chips")
    live.time += 75 * 60
    expect(page.get_by_role("dialog")).to_contain_text("$100 for 1,500 chipsThe price has just")
    confirm(page, "Record re-buy")
    expect(row(page, "P1")).to_contain_text("$225")


def test_play_does_not_start_at_uneven_tables_without_a_warning(night, show):
    live = night()
    live.register(30)
    live.act("draw_seats")
    live.act("register", players=[{"name": "Late"}])
    page = show(live)
    press(page, "Start play")
    expect(page.get_by_role("dialog")).to_contain_text("The tables are uneven (10, 10, 10, 1)")
    assert live.state["phase"] == "seated"
    press(page, "Cancel")
    press(page, "Draw again…")
    confirm(page, "Draw again")
    press(page, "Start play")
    expect(page.locator("#stage")).to_have_text("Level 1")


def test_a_field_named_with_a_lone_surrogate_gets_a_message(night, show):
    refusal = show(night()).evaluate(
        """async () => {
            const { act } = await import("/static/controls.js");
            return act("r", "start", { "\\ud800": 1 }).catch((error) => error.status);
        }"""
    )
    assert refusal == 400
