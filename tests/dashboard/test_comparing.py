import base64
from pathlib import Path

import pytest
from playwright.sync_api import expect

from house import compare
from house.game import Game, game_to_dict, load_preset
from tests.dashboard.helpers import download, field, finish, post, visit
from tests.report.helpers import pdf_pages

QUICK = "three-card-poker"
THEME = Path(__file__).parents[1] / "stored" / "v1" / "theme.toml"
LOGO = THEME.with_name("theme-logo.png")


def packed(content):
    return base64.b64encode(content).decode()


def test_the_api_gives_what_the_command_does(client):
    game = game_to_dict(load_preset(QUICK))
    game["ante"]["bonus"]["straight"] = 2
    told = finish(client, "compare/changes", game=game, since=QUICK)
    assert "drawing" in [block["kind"] for block in told.pop("display")]
    assert told == compare(QUICK, Game.from_dict(game)).to_dict()
    (table,) = finish(client, "compare", game=QUICK, rivals=[game])["display"]
    row = finish(client, "solve", game=QUICK)["display"]["comparison"]
    assert (row["headings"], row["cells"]) == (table["headings"][1:], table["rows"][0][1:])
    refused = post(client, "compare/changes", 400, game=QUICK, since="caribbean-stud")
    assert "share too little" in refused["error"]


def test_a_theme_sent_to_the_server_never_opens_a_file_there(client):
    theme = {"file": packed(f'logo = "{LOGO.as_posix()}"'.encode())}
    refused = post(client, "compare/sheet", 400, game=QUICK, rivals=[QUICK], theme=theme)
    assert refused["field"] == ["theme"] and "choose the picture" in refused["problem"]
    assert post(client, "report/felt", 400, game=QUICK, date="1/2/26")["field"] == ["date"]


@pytest.mark.slow
def test_a_revision_is_priced_sold_and_reported(page, server):
    presets = page.request.get(f"{server.url}/api/presets").json()["presets"]
    alone = [one for one in presets if one["id"] == QUICK]
    page.route("**/api/presets", lambda route: route.fulfill(json={"presets": alone}))
    visit(page, server, QUICK, "compare")
    page.click("#earlier-game-now")
    expect(page.locator("#changes")).to_contain_text("No rule or pay differs")
    page.get_by_label("Ante bonus: Straight flush", exact=True).fill("6")
    expect(page.locator("#changes tr.total")).to_contain_text("+0.2172%3.1558%")
    expect(page.locator("#changes svg")).to_contain_text("edge −0.2172%")

    page.fill("#sheet-ante", "€25")
    page.set_input_files("#sheet-theme", THEME)
    page.click("#sell-sheet")
    expect(page.locator("#sheet-progress .fault")).to_contain_text("theme-logo.png")
    page.set_input_files("#sheet-theme-logo", LOGO)
    (sheet,) = pdf_pages(download(page, page.locator("#sell-sheet")).path().read_bytes())
    assert "3.16%" in sheet and "€31.56" in sheet and "Ask at stand 12" in sheet

    page.click("#tab-report")
    page.fill("#record-revision", "C")
    report = download(page, field(page, "report.csv")).path().read_text("utf-8")
    assert '"Revision","C"' in report and "Changes to the main game" in report
    card = download(page, field(page, "report.rack-card")).path().read_bytes()
    assert "revision C" in pdf_pages(card)[0] and "Ask at stand 12" in pdf_pages(card)[0]
