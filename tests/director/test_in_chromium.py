import re
import time

import pytest
from playwright.sync_api import expect

DIRECTOR = "Director (keep it private)"
ODD_NAMES = ["Zoë Müller", "<img src=x onerror=alert(1)>", "=SUM(A1:A9)"]


@pytest.fixture
def serve(start_server, tmp_path):
    def start(preset="fundraiser", *more, port=0):
        data = {"DOUBLE_HOLDEM_DATA": str(tmp_path)}
        return start_server("director", preset, "--seed", 1, *more, port=port, env=data)

    return start


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def row(page, name):
    return page.locator("#players tr").filter(has=page.get_by_text(name, exact=True))


def confirm(page, name):
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def begin(page, server, names):
    page.goto(server.pages[DIRECTOR])
    lines = "Name;Prepaid\r\n" + "".join(f"{name};no\r\n" for name in names)
    upload = {"name": "list.csv", "mimeType": "text/csv", "buffer": lines.encode("cp1252")}
    expect(page.locator("#console")).to_be_visible()
    page.set_input_files("#roster", upload)
    page.get_by_label("They are all here").check()
    for unusual_names in page.get_by_role("button", name="All are playing").all():
        unusual_names.click()
    confirm(page, "Register them")
    press(page, "Draw seats")
    press(page, "Start play")
    expect(page.locator("#stage")).to_have_text("Level 1")


def numbered(players):
    return [f"P{number + 1}" for number in range(players)]


def seats(page):
    return [
        table.locator(".name").all_text_contents()
        for table in page.locator("#tables section").all()
    ]


def bust(page, name):
    press(row(page, name), "Out")
    confirm(page, "Record bust-out")


def seconds_shown(page):
    minutes, seconds = page.locator("#time-left").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_register_start_rebuy_bust_move_and_undo(page, open_page, serve):
    server = serve()
    page.goto(server.pages[DIRECTOR])
    page.get_by_label("Name", exact=True).fill("Ann")
    page.get_by_label("Prepaid").check()
    page.get_by_label("Sign-in chips").check()
    page.keyboard.press("Enter")
    expect(row(page, "Ann")).to_contain_text("$120")
    begin(page, server, numbered(13))
    expect(page.locator("#chips")).to_have_text("29,300")

    press(row(page, "P1"), "Re-buy")
    confirm(page, "Record re-buy")
    expect(page.locator("#chips")).to_have_text("30,300")

    first, second = seats(page)
    bust(page, second[0])
    bust(page, second[3])
    press(page.get_by_role("group", name="Button at table 1"), "5")
    press(page.get_by_role("group", name="Button at table 2"), "2")
    told = f"{first[6]} moves from table 1, seat 7 to table 2, seat 4"  # two left of the button
    expect(page.locator("#verdict")).to_have_text(told)
    press(page, "Confirm move")
    expect(row(page, first[6])).to_contain_text("2 · 4")

    projector = open_page()
    projector.goto(server.pages["Projector"])
    expect(projector.locator("#moves")).to_have_text(f"{first[6]}→ Table 2, seat 4")
    expect(projector.locator("#players-left")).to_have_text("12 / 14")
    expect(projector.locator("#average")).to_have_text("2,525")
    expect(projector.locator("#blinds")).to_have_text("25 / 50")
    expect(projector.locator("#prizes b")).to_have_text(["$420", "$252", "$168"])
    expect(projector.locator("#next-break")).to_have_text(re.compile(r"^5\d:\d\d$"))

    for _ in range(3):
        press(page, "Undo…")
        confirm(page, "Undo")
    assert seats(page) == [first, second]
    press(page, "Pause")
    expect(projector.locator("#stage")).to_have_text("Paused · level 1")
    expect(projector.locator("#players-left")).to_have_text("14 / 14")


@pytest.mark.slow
def test_a_server_killed_mid_level_comes_back_with_its_clock_seats_and_ledger(page, serve):
    server = serve("charity")
    begin(page, server, numbered(21))
    bust(page, "P3")
    press(row(page, "P1"), "Re-buy")
    confirm(page, "Record re-buy")
    press(page, "Set…")
    for label, text in {"Level": 2, "Minutes left": 15, "Seconds": 0}.items():
        page.get_by_label(label, exact=True).fill(str(text))
    page.get_by_label("Reason").fill("Began early")
    earliest = time.time()
    confirm(page, "Set the clock")
    latest = time.time()
    before = seats(page), page.locator("#money").text_content()

    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    time.sleep(3)
    again = serve("charity", port=server.port)
    assert "Resuming Charity night, with 21 players" in again.stderr
    expect(page.locator("#offline")).to_be_hidden()

    looked = time.time()
    page.reload()
    expect(page.locator("#stage")).to_have_text("Level 2")
    assert looked - latest - 2 <= 900 - seconds_shown(page) <= time.time() - earliest + 2
    assert (seats(page), page.locator("#money").text_content()) == before
    assert "Re-buys (1)$125" in before[1]


def test_a_double_click_records_one_rebuy_and_so_does_a_lost_answer(page, serve):
    begin(page, serve(), numbered(3))
    row(page, "P1").get_by_role("button", name="Re-buy").dblclick()
    page.get_by_role("button", name="Record re-buy").dblclick()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.route("**/api/actions", lambda route: (route.fetch(), route.abort()), times=1)
    press(row(page, "P2"), "Re-buy")
    press(page, "Record re-buy")
    expect(page.get_by_role("dialog")).to_contain_text("did not answer")
    confirm(page, "Record re-buy")
    page.reload()
    expect(page.locator("#players td.dim")).to_have_text(["1 re-buy", "1 re-buy", ""])


def test_a_forbidden_rebuy_is_refused_with_the_reason_and_can_be_overridden(page, serve):
    begin(page, serve(), numbered(3))
    press(row(page, "P1"), "Re-buy")
    page.get_by_label("Stack now").fill("2000")
    press(page, "Record re-buy")
    refusal = "P1 has 2,000 chips, and a re-buy needs fewer than 2,000."
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(refusal)
    expect(page.locator("#chips")).to_have_text("6,000")
    page.get_by_label("Reason").fill("Miscounted <b>earlier</b>")
    confirm(page, "Override")
    expect(page.locator("#log .override")).to_have_text("Override: Miscounted <b>earlier</b>")
    expect(page.locator("#chips")).to_have_text("7,000")


def test_odd_names_stay_text_to_the_end_of_the_night(page, open_page, serve):
    server = serve("charity")
    begin(page, server, ODD_NAMES)
    expect(page.locator("#shortfall")).to_contain_text("$3,425 short")
    room = open_page()
    room.goto(f"{server.url}/seating")
    assert sorted(room.locator(".names span").all_text_contents()) == sorted(ODD_NAMES)

    press(row(page, ODD_NAMES[0]), "Out")
    page.get_by_text("Others went out in the same hand").click()
    page.get_by_role("checkbox", name=ODD_NAMES[2]).check()
    for name, stack in ((ODD_NAMES[0], "100"), (ODD_NAMES[2], "900")):
        page.get_by_label(f"{name}'s starting stack").fill(stack)
    confirm(page, "Broke, may re-buy")
    for name in (ODD_NAMES[2], ODD_NAMES[0]):
        press(page.locator(".task", has_text=f"{name} is broke"), "Out")
    order = [ODD_NAMES[1], ODD_NAMES[2], ODD_NAMES[0]]
    expect(page.locator("#results .name")).to_have_text(order)
    room.goto(server.pages["Projector"])
    expect(room.locator("#prizes .name")).to_have_text(order)
    expect(room.locator("#winner-name")).to_have_text(ODD_NAMES[1])
    assert page.locator("img[src=x]").count() == room.locator("img").count() == 0

    page.get_by_role("tab", name="Money").click()
    with page.expect_download() as saved:
        press(page, "Export the ledger")
    ledger = saved.value.path().read_text(encoding="utf-8-sig")
    assert '"Prize, 2nd","\'=SUM(A1:A9)"' in ledger and '"Zoë Müller"' in ledger


@pytest.mark.slow
def test_only_the_director_can_change_anything(page, open_page, serve):
    server = serve()
    begin(page, server, numbered(2))
    assert "key" not in page.url
    room = open_page()
    room.goto(server.pages["Projector"])
    expect(room.locator("#stage")).to_have_text("Level 1")
    assert room.locator("button, input, a, form").count() == 0
    pause = {"request": "r", "action": "set_paused", "fields": {"paused": True}}
    assert room.request.post(f"{server.url}/api/actions", data=pause).status == 403
    room.goto(server.url)
    expect(room.locator("#locked")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_the_corrections_that_a_night_needs(page, serve):
    begin(page, serve(), numbered(3))

    def correct(button, answers, confirmation):
        press(page, button)
        for label, text in answers.items():
            page.get_by_role("dialog").get_by_label(re.compile(f"^{label}")).fill(text)
        confirm(page, confirmation)
        return page.locator("#log li").first

    expect(
        correct("Late entry…", {"Name": "Lou", "Reason": "Traffic"}, "Register")
    ).to_contain_text("Lou takes table 1")
    press(page, "More for P1")
    expect(correct("Rename…", {"Name": "Pat"}, "Rename")).to_contain_text("P1 is renamed Pat")
    press(page, "More for Pat")
    expect(correct("Was prepaid", {"Reason": "Receipt"}, "Override")).to_contain_text("2,300 chips")
    press(page, "More for Pat")
    press(page, "Move to another seat…")
    page.get_by_role("combobox").select_option(
        label=page.locator("option", has_text="swap with Lou").text_content()
    )
    page.get_by_label("Reason").fill("Nearer the door")
    confirm(page, "Move")
    expect(page.locator("#moves li")).to_have_count(2)
    expect(correct("Ruling…", {"What was": "Misdeal"}, "Log it")).to_contain_text("Ruling: Misdeal")
    correct("Set…", {"Level": "4", "Reason": "Short of time"}, "Set the clock")
    correct("Done…", {"Value given out": "-100"}, "Record colour-up")
    expect(page.locator("#chips")).to_have_text("8,200")
    page.get_by_role("tab", name="Money").click()
    correct("Correct the chip count…", {"Chips counted": "8000", "Reason": "Counted"}, "Correct")
    expect(page.locator("#chips")).to_have_text("8,000")


def test_a_message_counts_further_log_lines_apart_from_its_own_words(page, serve):
    begin(page, serve(), numbered(22))
    expect(
        page.get_by_text("Play starts with 22 players (1 more in the log)").first
    ).to_be_visible()
