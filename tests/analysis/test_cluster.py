"""A real scheduler and real worker processes on loopback. A worker is killed in mid-task."""

import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest
from distributed import LocalCluster

from house.analysis.pricing import price_strategy
from house.analysis.protection.study import protect
from house.analysis.simulation import simulate
from house.analysis.solver import cluster as clusters
from house.analysis.solver.cluster import connect
from house.design import sweep
from house.errors import InputError
from house.game import game_to_toml, load_game
from tests.design.helpers import casino

PATIENCE = 300


class Floor:
    def __init__(self, scheduler, folder):
        self.scheduler, self.folder, self.workers = scheduler, folder, {}

    def add_workers(self, count):
        for _ in range(count):
            name = f"worker-{len(self.workers)}"
            options = ["--host", "127.0.0.1", "--name", name, "--nthreads", "1", "--no-nanny"]
            options += ["--no-dashboard", "--local-directory", self.folder]
            command = [sys.executable, "-m", "distributed.cli.dask_worker", self.scheduler.address]
            self.workers[name] = subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL)
        alive = sum(worker.poll() is None for worker in self.workers.values())
        deadline = time.monotonic() + PATIENCE
        while len(self.scheduler.workers) != alive:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    @contextmanager
    def losing_a_worker(self):
        """Kills a worker that holds a task, once some other task has finished."""
        killed, over, before = [], threading.Event(), self._finished()

        def watch():
            while not killed and not over.wait(0.005):
                busy = [w.name for w in list(self.scheduler.workers.values()) if w.processing]
                if busy and self._finished() > before:
                    self.workers[busy[0]].kill()
                    killed.append(self.workers[busy[0]].wait())

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
        assert killed

    def _finished(self):
        return sum(step.finish == "memory" for step in list(self.scheduler.transition_log))


@pytest.fixture
def floor(tmp_path):
    with LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    ) as local:
        floor = Floor(local.scheduler, tmp_path)
        try:
            yield floor
        finally:
            for worker in floor.workers.values():
                worker.kill()
                worker.wait()


def test_a_sweep_and_a_simulation_each_lose_a_worker_and_match_a_local_run(cli, floor, tmp_path):
    game, scheduler = casino(), ["--scheduler", floor.scheduler.address]
    (tmp_path / "g.toml").write_text(game_to_toml(game))
    brief = {"target": "2.5%", "require": "fold_rate<=25%"}
    local = sweep(game, tmp_path / "local.csv", qualifiers="44,always,88", **brief)

    floor.add_workers(2)
    with floor.losing_a_worker():
        asked = ["--qualifier", "44,always,88", "--no-cache", "-o", "far.csv"]
        asked += ["--target", brief["target"], "--require", brief["require"]]
        cli("sweep", "g.toml", *asked, *scheduler, cwd=tmp_path)
    assert (tmp_path / "far.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()
    found = {path.name: path.read_bytes() for path in local.files.values()}
    assert local.meeting and found == {p.name: p.read_bytes() for p in tmp_path.glob("far-games/*")}

    floor.add_workers(1)
    with floor.losing_a_worker():
        asked = ["--rounds", 3_000_001, "--seed", 7, "--seats", 3, "--json"]
        done = cli("simulate", "g.toml", *asked, *scheduler, cwd=tmp_path)
    assert json.loads(done.stdout) == simulate(game, 3_000_001, seed=7, seats=3).to_dict()


@pytest.mark.slow
def test_protection_and_a_strategy_s_simulation_match_a_local_run(floor):
    game, asked = casino(), {"leaks": [], "seats": [3], "deals": 1200, "cache": False}
    floor.add_workers(1)
    with connect(floor.scheduler.address) as cluster:
        assert protect(game, **asked, cluster=cluster) == protect(game, **asked)
        played = {"seed": 1, "strategy": "card", "side_bets": False}
        far = clusters.simulate_on(cluster, load_game("casino-holdem"), 1000, **played)
    assert far.to_dict() == simulate("casino-holdem", 1000, **played).to_dict()
    assert far.exact.expected_return == price_strategy("casino-holdem", "card").expected_return


@pytest.mark.slow
def test_a_seen_card_is_solved_in_pieces_on_a_cluster(cli, floor):
    floor.add_workers(2)
    asked = ["--sees", "dealer", "--no-cache", "--json", "--scheduler", floor.scheduler.address]
    with floor.losing_a_worker():
        done = cli("analyze", "casino-holdem", *asked)
    assert json.loads(done.stdout)["expected_return"] == "165610697951/1738363126500"


def test_a_wait_for_workers_and_a_worker_s_faults_are_told_plainly(floor, monkeypatch):
    told = []
    with connect(
        floor.scheduler.address, lambda text: told.append(floor.add_workers(1) or text)
    ) as cluster:
        assert list(cluster.run([partial(pow, 2, 5)])) == [(0, 32)]
        assert told == [f"Waiting for a worker to join {floor.scheduler.address}"]
        with pytest.raises(InputError, match=r"could not do the work \(ZeroDivisionError"):
            list(cluster.run([partial(divmod, 1, 0)]))
        monkeypatch.setattr(clusters, "_build", lambda: "0.0.0")
        with pytest.raises(InputError, match=r"a worker has double-holdem .*, not 0\.0\.0"):
            list(cluster.run([partial(pow, 2, 5)]))


def test_a_scheduler_that_does_not_answer_is_reported(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match="no Dask scheduler answers"), connect(address):
            pass
    with pytest.raises(InputError, match="not a scheduler's address"), connect(""):
        pass


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\.\[cluster\]"), connect(""):
        pass
