"""The installed command in a real window, under Xvfb, with the mouse and keys of xdotool."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from house.floor.records import open_journal
from house.floor.seating import ALONE
from house.game import load_game
from pygame_table.housegame import layout
from pygame_table.housegame.spots import Spots
from pygame_table.ui.theme import WIDTH, centre
from tests.programs import require


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def screen():
    command = [require("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with running(command, stdout=subprocess.PIPE) as server:
        display = f":{server.stdout.readline().strip()}"
        yield os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}


@pytest.mark.parametrize("window", ["--size=1280x720", "--fullscreen"])
def test_a_round_in_a_real_window(screen, tmp_path, window):
    """Each press is made once. There is no window manager, and the places are the screen's."""
    path = tmp_path / "table.sqlite"

    def xdotool(*words):
        subprocess.run([require("xdotool"), *map(str, words)], env=screen, check=True, timeout=60)

    def click(at):
        xdotool("mousemove", *(round(side * 1280 / WIDTH) for side in at), "click", 1)

    def wait_for(kind):
        deadline = time.monotonic() + 30
        while kind not in events():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    def events():
        with open_journal(path, read_only=True) as journal:
            return {entry.event["type"]: entry.event for entry in journal.entries()}

    options = [window, "--kiosk", "--idle", "999", "--journal", path]
    command = [sys.executable, "-m", "house", "table", *options]
    with running(command, env=screen, stderr=subprocess.PIPE) as table:
        assert any(line.startswith("Recording to") for line in table.stderr)
        game = load_game()
        click(Spots(game, layout.felt_plan(game, ALONE).places[0]).ante.at)
        click(centre(layout.MAJOR_BUTTONS))
        wait_for("deal")
        xdotool("key", "x")  # skips the dealing
        click(layout.PLAYER)
        xdotool("key", "b")
        wait_for("settled")
        xdotool("key", "ctrl+shift+q")
        assert table.wait(timeout=60) == 0
    middle_card = events()["deal"]["deck"].split()[1]
    assert events()["choice"]["choice"] == f"point {middle_card}, bet 2"
