import threading
from itertools import count

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from house.director.app import create_app
from house.tournament import rules_text
from house.tournament.live import LiveEvent
from tests.browser import chromium, open_page, page, start_server  # noqa: F401


class Night:
    """A live event behind its routes, on a clock that the test winds."""

    def __init__(self, path, preset):
        self.path, self.text, self.time = path, rules_text(preset), 1_800_000_000.0
        self._requests = count()
        self.event = None
        self.restart()

    def restart(self):
        self.close()
        self.event = LiveEvent(self.path, self.text, seed=1, wall_clock=lambda: self.time)
        app = create_app(self.event)
        self.client, self.stranger = app.test_client(), app.test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.event.key}"

    def close(self):
        if self.event:
            self.event.__exit__()

    def act(self, action, *, status=200, override="", request=None, **fields):
        request = request or f"r{next(self._requests)}"
        body = {"request": request, "action": action, "fields": fields, "override": override}
        response = self.client.post("/api/actions", json=body)
        assert response.status_code == status, response.json
        return response.json

    def undo(self):
        body = {"request": f"r{next(self._requests)}", "action": self.state["undo"]["action"]}
        assert self.client.post("/api/undo", json=body).status_code == 200

    def register(self, players):
        self.act("register", players=[{"name": f"P{n + 1}"} for n in range(players)])

    @property
    def everything(self):
        return self.client.get("/api/state").json

    @property
    def state(self):
        return self.everything["state"]

    @property
    def clock(self):
        return self.everything["clock"]


@pytest.fixture
def night(tmp_path):
    nights = []

    def open_one(preset="fundraiser", players=0):
        nights.append(Night(tmp_path / f"{len(nights)}.sqlite", preset))
        if players:
            nights[-1].register(players)
            nights[-1].act("start")
        return nights[-1]

    yield open_one
    for each in nights:
        each.close()


@pytest.fixture(scope="module")
def server():
    """One server for a module's tests. It shows whichever night was last given to `show`."""
    server = make_server("127.0.0.1", 0, None, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def show(night, open_page, server):  # noqa: F811
    """Open a night's page. Asking for `night` first closes the pages before the nights."""

    def open_at(live, path="", **size):
        server.app = lambda *request: live.client.application(*request)
        tab = open_page(**size)
        tab.goto(f"http://127.0.0.1:{server.port}/{path}#key={live.event.key}")
        expect(tab.locator("header h1")).to_be_visible()
        return tab

    return open_at
