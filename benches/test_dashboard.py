"""How soon the dashboard answers a typed pay, solves it, and serves 20 clients meanwhile."""

import json
import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest

from benches.memory import peak_megabytes
from tests.browser import Server, chromium, open_page, page  # noqa: F401
from tests.dashboard.helpers import design, pay, visit

CLIENTS = 20
SECONDS = 10
SECONDS_BETWEEN_EDITS = 1.0
MEMORY_MB = 1_280  # 900 of them are the table of showdowns that is kept between solves

TIME_TO_PAINT = """(input, typed) => new Promise((resolve) => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    }).observe(document.getElementById("edge"), {characterData: true, subtree: true});
    input.value = typed;
    input.dispatchEvent(new Event("input"));
})"""


class Client(HTTPConnection):
    def __init__(self, server):
        super().__init__("127.0.0.1", server.port)

    def call(self, method, path, **body):
        self.request(method, f"/api/{path}", json.dumps(body), {"Content-Type": "application/json"})
        response = self.getresponse()
        answer = json.load(response)
        assert response.status in (200, 202), answer
        return answer

    def solve(self, game):
        """Returns the seconds that it took."""
        began = time.perf_counter()
        assert self.call("POST", "solve?wait=300", game=game)["state"] == "done"
        return time.perf_counter() - began


@pytest.fixture
def server(tmp_path):
    """A dashboard that has solved the standard game, and nothing else."""
    server = Server("dashboard", env={"DOUBLE_HOLDEM_CACHE": str(tmp_path)})
    with closing(Client(server)) as client:
        server.first_solve = client.solve("double-holdem")
    yield server
    server.kill()


def summary(milliseconds):
    return {
        "median_ms": round(statistics.median(milliseconds), 1),
        "p95_ms": round(statistics.quantiles(milliseconds, n=20)[-1], 1),
        "max_ms": round(max(milliseconds), 1),
    }


def test_a_solve_after_a_changed_pay_takes_half_of_the_first(benchmark, server):
    pays = count(21)
    with closing(Client(server)) as client:
        benchmark.pedantic(
            lambda: client.solve(design("double-holdem", straight_flush=next(pays))), rounds=3
        )
    benchmark.extra_info["first_seconds"] = round(server.first_solve, 2)
    assert benchmark.stats["median"] <= server.first_solve / 2


@pytest.mark.parametrize("preset", ["double-holdem", "double-holdem-progressive"])
def test_a_typed_pay_is_on_the_screen_within_100_ms(benchmark, server, page, preset):  # noqa: F811
    """From the input event to the painted bound, with the last edit's solve still running."""
    visit(page, server, preset, "overview")
    page.wait_for_selector("#sources .bars")
    pays, times = count(101), []

    def type_a_pay():
        times.append(pay(page, "Ante: Royal flush").evaluate(TIME_TO_PAINT, str(next(pays))))

    benchmark.pedantic(type_a_pay, setup=lambda: page.wait_for_timeout(600), rounds=30)
    benchmark.extra_info.update(summary(times))
    assert page.locator("#edge").text_content().startswith("≤")
    assert benchmark.extra_info["p95_ms"] <= 100


@pytest.mark.parametrize(
    ("pause", "limit_ms"), [(SECONDS_BETWEEN_EDITS, 100), (0, 1_000)], ids=["typing", "flat-out"]
)
def test_20_clients_reprice_during_a_solve(benchmark, server, pause, limit_ms):
    """Every request has a new paytable, and fresh three-card solves run back to back."""
    done = threading.Event()

    def keep_solving():
        with closing(Client(server)) as client:
            for solves in count():
                client.solve(design("double-holdem", straight_flush=21 + solves))
                if done.is_set():
                    return

    def keep_pricing(seed):
        chance, times, end = random.Random(seed), [], time.monotonic() + SECONDS
        with closing(Client(server)) as client:
            while time.monotonic() < end:
                time.sleep(chance.uniform(0, 2 * pause))
                game = design("double-holdem", royal_flush=chance.randrange(101, 10**6))
                began = time.perf_counter()
                assert client.call("POST", "price", game=game)["status"] == "bound"
                times.append(1e3 * (time.perf_counter() - began))
        return times

    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        solving = pool.submit(keep_solving)
        try:
            times = benchmark.pedantic(
                lambda: [t for times in pool.map(keep_pricing, range(CLIENTS)) for t in times]
            )
        finally:
            done.set()
        solving.result()
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak_mb = round(peak_megabytes(status))
    benchmark.extra_info.update(summary(times), per_second=len(times) / SECONDS, peak_mb=peak_mb)
    assert benchmark.extra_info["p95_ms"] <= limit_ms
    assert peak_mb <= MEMORY_MB
