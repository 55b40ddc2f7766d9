import base64
import json
import re
import threading

from playwright.sync_api import expect

from house.game import game_to_dict, load_preset, parse_game
from tests.browser import PATIENCE

QUICK = "casino-holdem"  # two cards, so it solves in a moment
MARKUP = '=1+1<img src=x onerror="alert(1)"></title>'
TWO_RULES = b"""format = 1
name = "Two rules"
[flop]
rules = [{ when = "pairs board", bet = 2 }, { when = "hole 22+, A2+", bet = 2 }]
"""


def design(preset=QUICK, **ante_pays):
    game = game_to_dict(load_preset(preset))
    if ante_pays:
        game["ante"]["pays"].update(ante_pays)
    return game


def post(client, path, code=200, **body):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code == code, response.text
    return response.json if response.is_json else response


def finish(client, path, **body):
    """A job's result."""
    job = post(client, f"{path}?wait=300", **body)
    assert job["state"] == "done", job
    return job["result"]


def occupy(jobs):
    """Keep the worker busy until the job whose id is returned is cancelled."""
    began = threading.Event()

    def task(progress):
        began.set()
        while True:
            progress(0.5)
            threading.Event().wait(0.005)

    job = jobs.submit(task)
    assert began.wait(PATIENCE)
    return job


def visit(page, server, preset=QUICK, tab="tables", badge="Exact"):
    """By default on a tab with no chart, since Plotly takes a second to load."""
    page.goto(f"{server.url}/#preset={preset}&tab={tab}")
    expect_status(page, badge)


def solve_nothing(page):
    """For a test of the form alone."""
    page.route("**/api/solve", lambda route: route.abort())


def expect_status(page, badge):
    """With no badge, any answer will do."""
    badge = badge or re.compile("Exact|Upper bound|Not solved yet")
    expect(page.locator("#badge")).to_have_text(badge, timeout=5 * PATIENCE * 1000)


def pay(page, label):
    return page.get_by_label(label, exact=True)


def field(page, path):
    return page.locator(f'[id="{path}"]')


def button_in(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_design(page, server, game, tab="tables", badge="Exact"):
    """By a link that holds the game."""
    packed = base64.urlsafe_b64encode(json.dumps(game).encode()).decode().rstrip("=")
    page.goto(f"{server.url}/#v=1&game={packed}&tab={tab}")
    expect_status(page, badge)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def saved_game(page):
    return game_to_dict(parse_game(download(page, page.locator("#save")).path().read_bytes()))


def open_file(page, content, name="mine.toml", into="#open"):
    page.set_input_files(into, {"name": name, "mimeType": "text/plain", "buffer": content})
