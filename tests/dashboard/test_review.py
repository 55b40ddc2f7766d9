"""The Review tab and its routes."""

from playwright.sync_api import expect

from house import review_player
from house.present.review import chance_in_words
from tests.dashboard.helpers import QUICK, finish, post, visit


def test_each_review_is_a_job_with_a_picture(client):
    asked = {"ante": "$10", "rounds": 100, "won": 500}
    found = finish(client, "review/player", game=QUICK, **asked)
    assert found["chance"] == review_player(QUICK, **asked).chance
    table = finish(client, "review/table", game=QUICK, ante=10, rounds=100, seats=1, win=-500)
    assert table["chance_or_less"] < 0.5
    reserve = finish(
        client, "review/reserve", game=QUICK, side_bet={"AA Bonus": 5}, seats=1, bets=99
    )
    for one in (found, table, reserve):
        assert "drawing" in [block["kind"] for block in one["display"]]


def test_a_strategy_is_never_a_file_s_name(client):
    refused = post(client, "review/player", 400, game=QUICK, ante=1, rounds=1, strategy="a.toml")
    assert refused["field"] == ["strategy"]


def test_the_tab_reviews_a_player_and_explains_a_wrong_turn(page, server):
    visit(page, server, tab="review")
    page.locator("#review-start").click()
    expect(page.locator("#review-progress")).to_have_text("Fill in “Average ante”")
    for name, text in {"ante": "10", "hours": "2.5", "won": "1,000,000"}.items():
        page.locator(f"#review-{name}").fill(text)
    page.locator("#review-start").click()
    expect(page.locator("#review-progress")).to_contain_text("cannot produce that result")
    page.locator("#review-won").fill("900")
    page.locator("#review-won").press("Enter")
    chance = review_player(QUICK, ante=10, rounds=100, won=900).standing.log_or_more
    expect(page.locator("#review-found")).to_contain_text(chance_in_words(chance))
    expect(page.locator("#review-found svg")).to_contain_text("Actual: 900")
    page.locator("#review-ante").fill("20")
    expect(page.locator("#review-found")).to_be_empty()
    page.locator("#review-kind").select_option("table")
    expect(page.locator("#review-ante")).to_have_value("20")
    expect(page.locator("#review-hours")).to_have_value("2.5")
    page.locator("#review-start").click()
    expect(page.locator("#review-progress")).to_have_text("Fill in “Average seats”")
    page.locator("#review-seats").fill("1")
    page.locator("#review-start").click()
    expect(page.locator("#review-found")).to_contain_text("The win to expect")
