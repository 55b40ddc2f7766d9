"""Real Chromium and real servers for the tests of the web apps.

In a conftest.py: `from tests.browser import chromium, open_page, page, start_server  # noqa: F401`.
Chromium lives for one test module, because Playwright's event loop would disturb other tests.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import HEARS_CTRL_C, press_ctrl_c, require

PATIENCE = 60  # seconds; only a failing test waits this long
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


class Server:
    """A `double-holdem` command that serves pages, on a free loopback port unless told one."""

    def __init__(self, *arguments, port=0, env=None, cwd=None):
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "stderr"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "house", *map(str, arguments), "--port", str(port)],
                stdout=subprocess.DEVNULL,
                stderr=log,
                env=os.environ | (env or {}),
                cwd=cwd,
                **HEARS_CTRL_C,
            )
        deadline = time.monotonic() + PATIENCE
        while "Ctrl-C" not in self.stderr:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"the server did not start:\n{self.stderr}")
            time.sleep(0.02)
        self.pages = dict(re.findall(r"^(.+): (http://\S+)$", self.stderr, re.MULTILINE))
        self.url, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", self.stderr).groups()
        self.port = int(port)

    @property
    def stderr(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def kill(self):
        """As a power cut would."""
        self.process.kill()
        self.process.wait()

    def interrupt(self):
        """As Ctrl-C would. Returns the exit code."""
        press_ctrl_c(self.process)
        return self.process.wait(PATIENCE)


@pytest.fixture
def start_server():
    """Start servers; each is killed after the test, and may not have printed a traceback."""
    servers = []

    def start(*arguments, **options):
        servers.append(Server(*arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    for server in servers:
        assert "Traceback" not in server.stderr, server.stderr


def find_chromium():
    return require("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


@pytest.fixture(scope="module")
def chromium():
    find_chromium()  # first, since Playwright itself may not start where there is none
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Open pages that share no cookies. A script error, a console error or a request that leaves
    the machine is kept in `page.problems` and fails the test; a refused request is no problem."""
    pages = []

    def open_one(width=1280, height=800, **options):
        context = chromium.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.problems = []

        def on_console(message):
            if message.type == "error" and "Failed to load resource" not in message.text:
                page.problems.append(message.text)

        def on_request(request):
            if not re.match(r"data:|blob:|http://(127\.0\.0\.1|localhost)[:/]", request.url):
                page.problems.append(f"asked for {request.url}")

        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        pages.append(page)
        return page

    yield open_one
    for page in pages:
        page.context.close()
    assert [problem for page in pages for problem in page.problems] == []


@pytest.fixture
def page(open_page):
    return open_page()
