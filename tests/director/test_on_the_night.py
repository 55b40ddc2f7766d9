"""In Chromium, what goes wrong at a busy desk. The server is a thread, on a wound clock."""

import csv
import io
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.director.test_in_chromium import bust, confirm, press, row, seats
from tests.director.test_roster import workbook


def exported(page, tab, button):
    page.get_by_role("tab", name=tab).click()
    with page.expect_download() as saved:
        press(page, button)
    return list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))


def upload(page, data, name="list.csv"):
    data = data if isinstance(data, bytes) else data.encode()
    page.set_input_files("#roster", {"name": name, "mimeType": "text/csv", "buffer": data})
    return page.get_by_role("dialog")


def answer(dialog, topic, *not_playing):
    question = dialog.get_by_role("group", name=topic)
    for value in not_playing:
        question.get_by_role("radiogroup", name=value).get_by_label("Not playing").check()
    if (rest := question.get_by_role("button")).is_enabled():
        rest.click()


def registered(live):
    return [player["name"] for player in live.state["players"]]


def test_ticks_made_by_hand_survive_a_change_of_column_or_sheet(night, show):
    live = night()
    page = show(live)
    rows = ["Wer,Bezahlt", "Ann Lee,yes", "Sam List,no", "Cy Fox,maybe", "Di Low,no", "Total: 4"]
    dialog = upload(page, workbook(Cover=["Riverside Rotary"], Liste=rows), "list.xlsx")
    expect(dialog).to_contain_text("choose from 'Cover', 'Liste'")
    dialog.get_by_label("Sheet", exact=True).select_option("Liste")
    dialog.get_by_label("Column for Names").select_option(label="A")
    expect(dialog.locator("#tally")).to_contain_text("waiting for your answer")
    for name in ("Sam List", "Di Low"):
        dialog.get_by_role("checkbox", name=name).check()
    dialog.get_by_role("checkbox", name="Di Low").uncheck()
    dialog.get_by_label("Sheet", exact=True).select_option("Cover")
    expect(dialog.locator("#tally")).to_have_text("1 to register, 0 left out")
    dialog.get_by_label("Sheet", exact=True).select_option("Liste")
    expect(dialog.get_by_role("checkbox", name="Di Low")).to_be_visible()
    dialog.get_by_label("Column for Names").select_option(label="A")
    dialog.get_by_label("Column for Prepaid").select_option(label="B")
    expect(dialog).to_contain_text("'maybe' under 'B' should be yes or no")
    answer(dialog, "Marked rows", "Wer", "Sam List")
    press(dialog, "Register them")
    expect(dialog.get_by_role("alert")).to_contain_text("Row 4 cannot be registered")
    dialog.get_by_role("checkbox", name="Cy Fox").uncheck()
    confirm(page, "Register them")
    players = [(player["name"], player["prepaid"]) for player in live.state["players"]]
    assert players == [("Ann Lee", True), ("Sam List", False)]


def test_an_import_asks_about_everyone_who_may_not_be_coming(night, show):
    live = night()
    page = show(live)
    rows = [
        "Name,Can you attend?,Cancelled?,Notes",
        "Ann Lee,Yes",
        "Bo Roy,Sorry; can't make it",
        "Cy Fox,Yes,x",
        "Di Low,Yes,,Rang to say she is ill",
        "Struck Stone,Yes",
        "Ed Page,Yes,,Vegetarian",
        "Reserve list",
        "Flo Hart,Yes",
    ]
    dialog = upload(page, workbook(List=rows), "list.xlsx")
    expect(dialog.locator("tr", has_text="Di Low")).to_contain_text("YesRang to say she is ill")
    expect(dialog.locator(".struck").first).to_have_text("Struck Stone")
    press(dialog, "Register them")
    expect(dialog.get_by_role("alert")).to_contain_text("Say whether row 2 is playing")
    assert registered(live) == []
    answer(dialog, "Can you attend?", "Sorry")
    answer(dialog, "Cancelled?", "x")
    answer(dialog, "Notes", "Rang")
    answer(dialog, "Marked rows", "Struck through")
    answer(dialog, "Parts of the list", "Reserve list")
    expect(dialog.locator("#tally")).to_have_text("2 to register, 7 left out")
    confirm(page, "Register them")
    assert registered(live) == ["Ann Lee", "Ed Page"]
    assert live.state["money_in"][0] == ["Entries (2)", "$200"]


def test_the_director_can_say_which_alphabet_a_list_is_in(night, show):
    live = night()
    page = show(live)
    dialog = upload(page, "Name\nŁukasz Wójcik\nMałgorzata Żak\n".encode("cp1250"))
    expect(dialog.locator(".name").first).to_have_text("Łukasz Wójcik")
    dialog.get_by_label("Letters").select_option("Western European")
    expect(dialog.locator(".name").first).to_have_text("£ukasz Wójcik")


def test_someone_who_never_came_or_paid_is_warned_of_and_can_be_voided(night, show):
    live = night()
    live.register(3)
    live.act("register", players=[{"name": name, "present": False} for name in ("Ann", "Bo")])
    live.act("register", players=[{"name": "Cy", "present": False, "prepaid": True}])
    live.act("draw_seats")
    page = show(live)
    press(page, "Start play")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".name")).to_have_text(["Ann", "Bo"])
    press(dialog.get_by_role("group", name="Ann"), "Void")
    expect(dialog.locator(".name")).to_have_text(["Bo"])
    confirm(page, "Start with them")
    expect(page.locator("#unseen")).to_contain_text("signed in: Bo.")
    press(page, "More for Bo")
    press(page, "Never paid: void the entry…")
    page.get_by_label("Chips taken off the table").fill("1925")
    confirm(page, "Void the entry")
    expect(page.locator("#unseen")).to_have_count(0)
    expect(page.locator("#chips")).to_have_text("8,375")  # the blinds that Bo posted stay in
    *rows, total = exported(page, "Money", "Export the ledger")
    assert {one["Player"] for one in rows} == {"P1", "P2", "P3", "Cy", ""}
    assert total["Money in"] == "400.00"


def test_a_new_price_is_only_for_new_entries(night, show):
    live = night()
    live.register(2)
    live.text = live.text.replace("price = 100", "price = 80")
    live.restart()
    page = show(live)
    page.get_by_label("Name", exact=True).fill("Ann")
    page.keyboard.press("Enter")
    expect(row(page, "Ann")).to_contain_text("$80")
    expect(row(page, "P1")).to_contain_text("$100")
    expect(page.locator("#money")).to_contain_text("Entries (3)$280")


def test_no_place_is_named_while_an_earlier_player_may_still_rebuy(night, show):
    live = night("charity", players=5)
    live.act("bust", players=[{"player": 5}])
    live.act("bust", players=[{"player": 1}], may_rebuy=True)
    live.act("bust", players=[{"player": 2}])
    page, projector = show(live), show(live, "projector")
    expect(projector.locator("#prizes .name")).to_have_text(["", "", "", "", "P5"])
    expect(row(page, "P2").locator(".seat")).to_have_text("out")
    press(row(page, "P1"), "Out")  # a broke player's own row has the button
    expect(projector.locator("#prizes .name")).to_have_text(["", "", "P2", "P1", "P5"])


def test_a_late_entrys_seat_is_announced(night, show):
    live = night(players=3)
    state = live.act("register", players=[{"name": "Lou"}], override="Traffic")["state"]
    seat = state["players"][-1]["seat"]["seat"]
    expect(show(live, "projector").locator("#moves")).to_have_text(f"Lou→ Table 1, seat {seat}")
    expect(show(live).locator("#moves li")).to_have_text(f"Lou→ table 1, seat {seat}")


def test_bringing_a_player_back_to_a_full_final_table_makes_two_even_tables(night, show):
    live = night("charity", players=11)
    page = show(live)
    bust(page, "P1")
    expect(page.locator("#stage")).to_have_text("Final table · level 2")
    press(row(page, "P1"), "Bring back")
    confirm(page, "Bring back")
    assert [sum(map(bool, table)) for table in seats(page)] == [6, 5]
    expect(page.locator("#moves li", has_text="table B")).to_have_count(5)
    expect(page.locator("#stage")).to_have_text("Level 2")
    expect(page.locator("#rebuy-line")).to_contain_text("Re-buys $125")
    bust(page, "P2")
    expect(page.locator("#stage")).to_have_text("Final table · level 2")  # it rises only once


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
            const { call } = await import("/static/server.js");
            const json = { request: "r", action: "start", fields: { "\\ud800": 1 } };
            return call("/api/actions", { json }).catch((error) => error.status);
        }"""
    )
    assert refusal == 400


def test_one_answer_decides_both_rows_of_someone_who_changed_her_mind(night, show):
    live = night()
    page = show(live)
    dialog = upload(page, b"Name,Coming?\nAnn Lee,Yes\nBo Roy,No\nDi Fox,Yes\nAnn Lee,No\n")
    answer(dialog, "Coming?", "No")
    expect(dialog.locator("#tally")).to_contain_text("1 waiting for your answer")
    answer(dialog, "The rows of 'Ann Lee' disagree", "Row 2: Ann Lee")
    confirm(page, "Register them")
    assert registered(live) == ["Di Fox"]
