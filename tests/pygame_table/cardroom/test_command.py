"""`double-holdem table` as the way into the card room."""

import pytest
from typer.testing import CliRunner

from house.cli import build_app
from pygame_table.app import App
from tests.pygame_table.driver import Driver


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Run the command, with `visit(driver)` in place of the window's loop."""

    def command(visit, *options):
        monkeypatch.setattr(App, "run", lambda app: visit(Driver(app)))
        arguments = ["table", "--size", "640x360", "--journal", tmp_path / "show.sqlite", *options]
        done = CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == 0, done.output

    return command


def test_the_menu_leads_from_the_house_table_and_back(run, tmp_path):
    def visit(driver):
        house = driver.app.scene
        for label in ("Menu", "Ring game", "Take a seat", "Menu", "House game"):
            driver.touch(label)
            assert (driver.app.scene is house) == (label == "House game")

    run(visit)
    assert (tmp_path / "show-ring-game.sqlite").exists()
    assert not (tmp_path / "show-tournament.sqlite").exists()


def test_play_opens_a_games_set_up_and_later_resumes_it(run):
    holes = []

    def start(driver):
        driver.click("Take a seat")
        driver.click("Deal")
        look(driver)

    def look(driver):
        holes.append(driver.app.scene.seen.hole)

    run(start, "--play", "sit-and-go")
    run(look, "--play", "sit-and-go")
    assert holes[0] == holes[1]


def test_rules_open_the_tournaments_set_up_even_over_a_saved_one(run):
    def look(driver):
        assert "$125 for 1,500 chips" in driver.app.scene.summary().body
        assert {"Resume", "New game"} <= set(driver.labels())

    run(lambda driver: driver.click("Take a seat"), "--play", "tournament")
    run(look, "--rules", "charity")
