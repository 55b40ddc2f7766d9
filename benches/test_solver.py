"""Exact solves (uncached, with the return table and simple play), advice and simulation."""

import json
import os
import re
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest

from benches.conftest import verdict
from benches.memory import peak_megabytes
from house import advise, analyze, load_game
from house._core import batch_paths
from house.analysis.simulation import Deals, Sample, Simulator
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Work
from house.game import Game, game_to_dict, game_to_toml

GAMES = Path(__file__).parents[1] / "tests" / "data" / "games"
EXPECTED = json.loads((GAMES / "expected.json").read_text())
RELEASED = os.environ.get("DOUBLE_HOLDEM_RELEASED")
SECONDS = {"double-holdem": 4, "casino-holdem": 1, "ultimate-texas-holdem": 1}


def bonus_with_three_cards():
    rules = game_to_dict(load_game("texas-holdem-bonus"))
    rules["player"]["cards"], rules["dealer"]["hand"] = 3, "best-two"
    return Game.from_dict(rules)


def solve(game, threads=2):
    return lambda: analyze(game, threads=threads, cache=False)


def test_the_standard_game_on_one_thread(measure):
    measure("double-holdem, 1 thread", solve("double-holdem", threads=1), rounds=5)


@pytest.mark.parametrize("name", EXPECTED)
def test_solve(measure, name):
    game, standard = load_game(GAMES / f"{name}.toml"), name == "double-holdem"
    analysis = measure(
        f"{name}, 2 threads",
        solve(game),
        within=SECONDS.get(name, 10 if game.player.cards == 2 else 60),
        versus={"double-holdem, 1 thread": 1.8} if standard else None,
        rounds=5 if name in SECONDS else 1,
    )
    assert analysis.expected_return == Fraction(EXPECTED[name]["expected_return"])


def test_solve_with_three_cards_and_a_turn_decision(measure):
    label = "Texas Hold'em Bonus with three cards, 2 threads"
    analysis = measure(label, solve(bonus_with_three_cards()), within=180, rounds=1)
    assert analysis.deals == 2 * 5_581_304_544_816_000


# The command prints its own status as it ends.
WITH_PEAK = """
import atexit, pathlib, runpy
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
runpy.run_module("house", run_name="__main__")
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@on_linux
@pytest.mark.parametrize(
    ("name", "megabytes"), [("double-holdem", 1000), ("three-street-double", 4000), ("turn", 4000)]
)
def test_the_commands_peak_memory(name, megabytes, tmp_path, capsys):
    game = bonus_with_three_cards() if name == "turn" else load_game(GAMES / f"{name}.toml")
    (tmp_path / "game.toml").write_text(game_to_toml(game))
    command = [sys.executable, "-c", WITH_PEAK, "analyze", tmp_path / "game.toml", "--no-cache"]
    output = subprocess.check_output([*command, "--threads", "2"], text=True)
    peak = peak_megabytes(output)
    with capsys.disabled():
        print(f"\n{name}: peak {peak:.0f} MB")
    assert "House edge" in output and peak < megabytes


FIRST = "double-holdem, keeping its showdowns"
needs_older = pytest.mark.skipif(not RELEASED, reason="set DOUBLE_HOLDEM_RELEASED to its command")


def test_a_first_solve_that_keeps_its_showdowns(measure):
    assert measure(FIRST, keeping_showdowns()(solve("double-holdem")), rounds=3).house_edge > 0


def test_a_solve_after_a_changed_pay(measure):
    rules = game_to_dict(load_game("double-holdem"))
    rules["ante"]["pays"]["full_house"] = 3
    with keeping_showdowns():
        first = solve("double-holdem")()
        label, changed = "the same after a changed pay", solve(Game.from_dict(rules))
        second = measure(label, changed, versus={FIRST: 2}, rounds=3)
    assert second.expected_return > first.expected_return


class Install:
    """Runs the whole `analyze` command of one install, and keeps what each run took."""

    def __init__(self, python, folder):
        self.python, self.folder = python, folder
        self.seconds, self.megabytes = [], []

    def run(self, arguments, path):
        # Both keep their bytecode, as an installed package does.
        settings = {"DOUBLE_HOLDEM_PATH": path, "PYTHONPYCACHEPREFIX": str(self.folder)}
        environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
        command = [self.python, "-c", WITH_PEAK, "analyze", "--threads", "2", *arguments]
        start = time.perf_counter()
        output = subprocess.check_output(command, cwd=self.folder, env=environment, text=True)
        self.seconds.append(time.perf_counter() - start)
        self.megabytes.append(peak_megabytes(output))
        return re.search(r"\d\.\d{10}%", output)[0]


@on_linux
@needs_older
@pytest.mark.parametrize("path", ["avx2", "avx512"])
@pytest.mark.parametrize(
    ("arguments", "rounds", "target"),
    [(["--no-cache"], 7, 0.75), (["--no-cache", "--sees", "dealer"], 1, 0.6)],
    ids=["plain", "sees-dealer"],
)
def test_the_whole_command_in_turn_with_an_older_install(
    arguments, rounds, target, path, tmp_path, capsys
):
    if path not in batch_paths():
        pytest.skip(f"this processor has no {path}")
    ours = Install(sys.executable, tmp_path)
    older = Install(Path(RELEASED).with_name("python"), tmp_path)
    for install in ours, older:
        install.run(["casino-holdem", "--no-cache"], path)
        install.seconds, install.megabytes = [], []
    for _ in range(rounds):
        assert ours.run(arguments, path) == older.run(arguments, path)
    ratio = min(ours.seconds) / min(older.seconds)
    with capsys.disabled():
        print(
            f"\nanalyze {' '.join(arguments)}, {path}: "
            f"{min(ours.seconds):.2f} s and {max(ours.megabytes):.0f} MB, against "
            f"{min(older.seconds):.2f} s and {max(older.megabytes):.0f} MB; "
            f"{ratio:.2f} of the time ({verdict(target, ratio <= target)})"
        )


@pytest.mark.parametrize(
    ("name", "sees", "seconds"),
    [("double-holdem", "dealer", 30), ("ultimate-texas-holdem", "dealer,river", 180)],
    ids=["standard", "ultimate"],
)
def test_seen_cards(measure, name, sees, seconds):
    def work():
        return analyze(name, sees=sees, threads=2, cache=False)

    assert measure(f"{name}, seeing {sees}", work, rounds=1, within=seconds).expected_return > 0


def test_advice(measure):
    situation = "double-holdem", "Qs Jd 5s", "Ts 9c 2s"
    advice = measure("advice on the flop", lambda: advise(*situation), within=0.05)
    assert advice.best.value == Fraction(9680729, 13707540)


def test_a_billion_simulated_rounds(measure, capsys):
    rounds, work = 10**9, Work.of(2)
    simulator = Simulator(load_game("double-holdem"), work)
    nets = measure(
        "a billion simulated rounds, 2 threads",
        lambda: simulator.deal(Deals(seed=1, seats=1, count=rounds), work),
        hands=rounds,
        within=100,
        rounds=1,
    )
    mean, exact = Sample.of(1, [nets]).mean, simulator.analysis()
    errors = (mean - exact.expected_return) / exact.standard_deviation * rounds**0.5
    with capsys.disabled():
        print(f"\nsimulated edge {float(-mean):.4%}, {abs(errors):.2f} standard errors from exact")
    assert abs(errors) < 4
