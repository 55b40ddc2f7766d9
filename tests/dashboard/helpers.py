import threading

from playwright.sync_api import expect

from house.game import game_to_dict, load_preset, parse_game
from tests.browser import PATIENCE

QUICK = "casino-holdem"  # two cards, so it solves in a moment
MARKUP = '=1+1<img src=x onerror="alert(1)"></title>'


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


def visit(page, server, preset=QUICK, tab="overview"):
    page.goto(f"{server.url}/#preset={preset}&tab={tab}")
    expect_status(page, "Exact")


def expect_status(page, badge):
    expect(page.locator("#badge")).to_have_text(badge, timeout=5 * PATIENCE * 1000)


def pay(page, label):
    return page.get_by_label(label, exact=True)


def field(page, path):
    return page.locator(f'[id="{path}"]')


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def saved_game(page):
    return game_to_dict(parse_game(download(page, page.locator("#save")).path().read_bytes()))


def open_file(page, content, name="mine.toml", into="#open"):
    page.set_input_files(into, {"name": name, "mimeType": "text/plain", "buffer": content})
