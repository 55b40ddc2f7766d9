"""Links that each release's own page made, with what that page then showed and saved."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from house.game import game_to_dict, parse_game
from tests.dashboard.helpers import expect_status, field, saved_game

STORED = {
    name: link
    for path in sorted(Path(__file__).parents[1].glob("stored/v*/dashboard-links.json"))
    for name, link in json.loads(path.read_bytes()).items()
}

SHOWN = """(ids) => Object.fromEntries(ids.map((id) => {
    const field = document.getElementById(id);
    return [id, field.type === "checkbox" ? field.checked : field.value];
}))"""


@pytest.mark.parametrize("stored", STORED.values(), ids=STORED)
def test_a_released_link_opens_whole(page, server, stored):
    page.goto(f"{server.url}/{stored['link']}")
    expect_status(page, stored["badge"])
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("body")).to_have_attribute("data-tab", stored["tab"])
    for name in stored["fields"]:
        expect(field(page, name)).to_be_attached()
    assert page.evaluate(SHOWN, list(stored["fields"])) == stored["fields"]
    if "saved" in stored:
        expect(page.locator("#edge")).to_have_text(stored["edge"])
        assert saved_game(page) == game_to_dict(parse_game(stored["saved"]))
