"""The search from a brief: its routes, and its tab in Chromium."""

import io
import json
import re
import threading
import zipfile

import pytest
from playwright.sync_api import expect

from house import analyze, sweep
from house.design.briefs import parse_brief
from house.game import parse_game, rules_hash
from tests.browser import PATIENCE
from tests.dashboard.helpers import (
    MARKUP,
    QUICK,
    button_in,
    download,
    expect_status,
    field,
    finish,
    open_file,
    post,
    saved_game,
    visit,
)

# Casino Hold'em's edge is 2.16%, and it is higher if the dealer wins ties.
BRIEF = {"require": {"house_edge": "2% to 3%"}, "vary": {"dealer.wins_ties": "false, true"}}
ASKED = {"game": QUICK, "brief": BRIEF}


def import_brief(client, content):
    form = {"file": (io.BytesIO(content), "mine.toml"), "request": json.dumps({"game": QUICK})}
    return client.post("/api/import/brief", data=form)


def test_a_search_finds_what_the_function_does_and_saves_it(client):
    before = post(client, "sweep/status", **ASKED)
    assert (before["games"], before["rows"], before["finished"]) == (2, [], False)
    assert before["seconds"] > 0 == before["seconds_each"]
    post(client, "export/sweep", 404, **ASKED)

    result, expected = finish(client, "sweep", **ASKED), sweep(QUICK, brief=BRIEF)
    assert result == json.loads(json.dumps(expected.to_dict())) | {"finished": True}
    assert result["meeting"] == [1]
    later = post(client, "sweep/status", since=1, **ASKED)
    assert [row["number"] for row in later["rows"]] == [2] and later["finished"]

    with zipfile.ZipFile(io.BytesIO(post(client, "export/sweep", **ASKED).data)) as archive:
        brief, game = map(archive.read, archive.namelist())
    assert rules_hash(parse_game(game)) == rules_hash(expected[0].game)
    assert parse_brief(brief, "brief.toml").require == expected.brief.require


def test_a_search_gives_way_to_a_waiting_job_and_then_goes_on(client, jobs):
    queued = threading.Event()
    jobs.submit(lambda _: queued.wait(PATIENCE))
    first = post(client, "sweep", 202, give_way=True, **ASKED)
    jobs.submit(lambda _: {})
    queued.set()
    assert client.get(f"/api/jobs/{first['id']}?wait=300").json["result"] == {"finished": False}
    assert post(client, "sweep/status", **ASKED)["heard"] == 1
    assert finish(client, "sweep", give_way=True, **ASKED)["meeting"] == [1]
    assert post(client, "sweep/status", **ASKED)["heard"] == 2


@pytest.mark.parametrize(
    ("brief", "path", "words"),
    [
        ({"vary": {"dealer.wins_tie": "true"}}, ["vary", "dealer.wins_tie"], "dealer.wins_ties"),
        ({"require": {"fold_rate": "some"}}, ["require", "fold_rate"], "is not a range"),
        ({"target": "5%", "require": {"house_edge": "below 3%"}}, [], "no game can meet"),
        ({"vary": {"raises.flop.bet": "x"}}, ["vary", "raises.flop.bet"], "'x' is not a number"),
        ({}, [], "say what to vary"),
        ("brief.toml", [], "should be"),
    ],
)
def test_a_fault_names_its_field_before_anything_is_solved(client, brief, path, words):
    answer = post(client, "sweep", 400, game=QUICK, brief=brief)
    assert answer["field"] == ["brief", *path] and words in answer["problem"]


@pytest.mark.parametrize(
    ("game", "key", "values", "words"),
    [
        ("three-card-poker", "raises.flop.bet", "1, 2", "Three Card Poker has no flop. Remove"),
        ("let-it-ride", "dealer.wins_ties", "true", "Let It Ride has no dealer"),
    ],
)
def test_a_rule_left_from_another_game_is_named(client, game, key, values, words):
    brief = {"vary": {"ante.fold_loses": "keep", key: values}}
    answer = post(client, "sweep", 400, game=game, brief=brief)
    assert answer["field"] == ["brief", "vary", key] and words in answer["problem"]


def test_a_brief_is_saved_and_opened_whole(client):
    brief = {
        "name": MARKUP,
        "target": "2.5%",
        "within": "0.1%",
        "table": "ante",
        "lock": ["royal flush"],
        "require": {"win_rate": ["above 40%", "at most 60%"], "cost_of_6_lines": "below 1%"},
        "vary": {"raises.flop.bet": "2, 1+2", "dealer.qualifies": ["pair", "always"]},
    }
    text = json.dumps({"game": QUICK, "brief": brief})  # the test client would sort the keys
    saved = client.post("/api/export/brief", data=text, content_type="application/json").data
    opened = import_brief(client, saved).json
    assert opened["order"] == [*brief["require"], *brief["vary"]]
    assert opened["brief"] == brief | {
        "format": 1,
        "lock": ["royal_flush"],
        "vary": {"raises.flop.bet": ["2", "1+2"], "dealer.qualifies": ["pair", "always"]},
    }
    assert "a game file, not a brief" in import_brief(client, b"[player]").json["error"]
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("brief.toml", saved)
    assert "unpack the archive" in import_brief(client, packed.getvalue()).json["error"]


def test_from_a_brief_to_a_game_in_the_editor(page, server):
    visit(page, server, tab="search")
    field(page, "require.0").fill("most")
    expect(field(page, "require.0:fault")).to_contain_text("is not a range")
    field(page, "require.0").fill("above 50%")
    field(page, "tick-dealer.wins_ties").check()
    expect(page.locator("#search-time")).to_contain_text("take about")
    button_in(page, "Search 2 games").click()
    expect(page.locator("#search-verdict")).to_contain_text("None of 2 games meets")
    nearest = page.locator("#games tbody tr").first
    expect(nearest).to_contain_text("Nearest")
    expect(nearest).to_contain_text("not above 50%")
    expect(page.locator("#games-plot .point")).to_have_count(2)

    button_in(page, "Open No. 1").click()
    expect(field(page, "dealer.wins_ties")).to_be_checked()
    field(page, "plot-x").select_option("win_rate")
    page.reload()
    expect(field(page, "plot-x")).to_have_value("win_rate")
    expect_status(page, "Exact")
    expect(button_in(page, "Open No. 1")).to_have_text("In editor")
    game = parse_game(download(page, button_in(page, "Save No. 1")).path().read_bytes())
    expect(page.locator("#edge")).to_have_text(f"{analyze(game).house_edge:.4%}")
    assert saved_game(page)["name"] == game.name != "Casino Hold'em"
    field(page, "dealer.wins_ties").uncheck()
    expect(field(page, "name")).to_have_value(f"{game.name} (changed)")
    field(page, "dealer.wins_ties").check()
    expect(field(page, "name")).to_have_value(game.name)

    saved = download(page, page.locator("#brief-save")).path().read_bytes()
    open_file(page, saved.replace(b"50%", b"60%"), into="#brief-open")
    expect(field(page, "require.0")).to_have_value("above 60%")
    expect(page.locator("#games")).to_be_hidden()


def test_games_that_were_not_tuned_say_so_and_wrong_turns_are_named(page, server, jobs):
    visit(page, server, preset="three-card-poker", tab="search")
    field(page, "brief-target").fill("3%")
    expect(page.locator("#search-start")).to_have_text("Search 1 game")
    field(page, "vary-other").fill("dealer.qualifys")
    button_in(page, "Add").click()
    field(page, "vary.dealer.qualifys").fill("pair")
    expect(field(page, "vary.dealer.qualifys:fault")).to_contain_text("mean 'dealer.qualifies'?")
    expect(page.locator("#search-start")).to_have_text("Search")
    button_in(page, "Remove dealer.qualifys").click()
    field(page, "require.1.figure").select_option(label="Cost of a strategy card")
    field(page, "require.1.lines").select_option(label="8 lines")
    expect(field(page, "require.1.figure")).to_have_value("cost_of_8_lines")

    field(page, "tick-raises.deal.bet").check()
    field(page, "vary.raises.deal.bet").fill("1, 1+9")
    released = threading.Event()
    jobs.submit(lambda _: released.wait(PATIENCE))
    button_in(page, "Search 2 games").click()
    field(page, "search-progress.stop").click()
    expect(page.locator("#search-time")).to_contain_text("Stopped. 0 of 2 games solved")
    released.set()
    button_in(page, "Resume the search").click()
    expect(page.locator("#search-verdict")).to_be_visible()
    tuned, untuned = page.locator("#games tbody tr").all()
    expect(tuned).not_to_contain_text("before tuning")
    expect(untuned).to_contain_text(re.compile(r"at most −.*%before tuning", re.S))
    expect(page.locator("#games-plot .point")).to_have_count(1)
    field(page, "plot-untuned").check()
    expect(page.locator("#games-plot .point")).to_have_count(2)
