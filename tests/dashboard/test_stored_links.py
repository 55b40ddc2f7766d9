"""Links that each release's own page made, with what that page then showed and saved."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from house.game import game_to_dict, parse_game
from tests.dashboard.helpers import QUICK, expect_status, field, saved_game

STORED = {
    name: link
    for path in sorted(Path(__file__).parents[1].glob("stored/v*/dashboard-links.json"))
    for name, link in json.loads(path.read_bytes()).items()
}

SHOWN = """(ids) => Object.fromEntries(ids.map((id) => {
    const field = document.getElementById(id);
    return [id, field.type === "checkbox" ? field.checked : field.value];
}))"""


def tab_of(name):
    """The tab that has a field. The editor is beside them all."""
    if name in ("ante", "rounds_per_hour"):
        return "risk"
    if name.startswith("terms-"):
        return "report"
    return "strategy" if name.startswith("strategy.") else "tables"


def shown_on(page, tab, fields, badge):
    if badge == "Not current" and tab != "tables":  # a tab waits for a game with no mistake
        page.locator("#preset").select_option(QUICK)
    page.locator(f"#tab-{tab}").click()
    expect(field(page, next(iter(fields)))).to_be_attached()
    return page.evaluate(SHOWN, list(fields))


@pytest.mark.parametrize("stored", STORED.values(), ids=STORED)
def test_a_released_link_opens_whole(page, server, stored):
    page.goto(f"{server.url}/{stored['link']}")
    expect_status(page, stored["badge"])
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("body")).to_have_attribute("data-tab", stored["tab"])
    for tab in ("tables", "strategy", "risk", "report"):
        fields = {name: text for name, text in stored["fields"].items() if tab_of(name) == tab}
        if fields:
            assert shown_on(page, tab, fields, stored["badge"]) == fields
    if "saved" in stored:
        expect(page.locator("#edge")).to_have_text(stored["edge"])
        assert saved_game(page) == game_to_dict(parse_game(stored["saved"]))
