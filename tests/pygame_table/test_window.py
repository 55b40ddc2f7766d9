"""The installed command in a real window, under Xvfb, with the mouse and keys of xdotool."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from house.floor.records import open_journal
from house.game import load_game
from pygame_table.housegame import layout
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


def test_a_round_in_a_real_window(screen, tmp_path):
    path = tmp_path / "table.sqlite"

    def xdotool(*words):
        subprocess.run([require("xdotool"), *map(str, words)], env=screen, check=True, timeout=60)

    def click(at):
        xdotool("mousemove", *(round(side * 1280 / WIDTH) for side in at), "click", 1)

    def repeat_until(done, *steps):
        deadline = time.monotonic() + 120
        while not done():
            assert time.monotonic() < deadline
            for step in steps:
                step()
            time.sleep(0.6)

    def events():
        with open_journal(path, read_only=True) as journal:
            return {entry.event["type"]: entry.event for entry in journal.entries()}

    options = [
        "--size",
        "1280x720",
        "--kiosk",
        "--idle",
        "999",
        "--max-ante",
        "5",
        "--journal",
        path,
    ]
    command = [sys.executable, "-m", "house", "table", *options]
    with running(command, env=screen, stderr=subprocess.PIPE) as table:
        assert any(line.startswith("Recording to") for line in table.stderr)
        ante = layout.Spots(load_game()).ante.at
        repeat_until(
            lambda: "deal" in events(),
            lambda: click(ante),
            lambda: click(centre(layout.MAJOR_BUTTONS)),
        )
        repeat_until(
            lambda: "settled" in events(), lambda: click(layout.PLAYER), lambda: xdotool("key", "b")
        )
        xdotool("key", "ctrl+shift+q")
        assert table.wait(timeout=60) == 0
    middle_card = events()["deal"]["deck"].split()[1]
    assert events()["choice"]["choice"] == f"point {middle_card}, bet 2"
