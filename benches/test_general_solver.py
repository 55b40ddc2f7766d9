"""The general solver: whole commands on the presets, seen cards, and shared cards."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from statistics import stdev

import pytest

from benches.memory import peak_megabytes
from benches.test_solver import WITH_PEAK
from house import load_game
from house.analysis.simulation import Simulator
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.work import Work

GAMES = Path(__file__).parents[1] / "tests" / "data" / "games" / "format-3"
EXPECTED = json.loads((GAMES / "expected.json").read_text())
SECONDS = {
    "caribbean-stud": 2,
    "three-card-poker": 2,
    "mississippi-stud": 2,
    "let-it-ride": 2,
    "crazy-4-poker": 2,
    "four-card-poker": 5,
}
WORK = Work.of(2, cache=False)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", SECONDS)
def test_whole_command(measure, benchmark, name):
    command = [sys.executable, "-c", WITH_PEAK, "analyze", name, "--no-cache", "--threads", "2"]
    output = measure(
        f"analyze {name}, whole command, 2 threads",
        lambda: subprocess.check_output(command, text=True),
        within=SECONDS[name],
        rounds=3,
    )
    benchmark.extra_info["peak MB"] = round(peak := peak_megabytes(output))
    assert f"{float(-Fraction(EXPECTED[name]['expected_return'])):.4%}"[:-2] in output
    assert peak < 1000


@pytest.mark.parametrize("name", SECONDS)
def test_a_seen_card(measure, name):
    game = load_game(name)
    plan = Plan(game, sees=[Seen.DEALER if game.dealer else Seen.RIVER])
    solved = measure(
        f"{name} with a card seen, 2 threads",
        lambda: solver_for(plan).solve(WORK),
        within=300 if name == "four-card-poker" else 60,
        rounds=1,
    )
    seeing = Fraction(solved["values"][plan.best_root], plan.scale * solved["deals"])
    assert seeing > Fraction(EXPECTED[name]["expected_return"])


def test_six_seats_share_at_caribbean_stud(measure):
    simulator, deals = Simulator(load_game("caribbean-stud"), WORK), 40_000
    gains = measure(
        "caribbean-stud, six seats share, to 0.05 points, 2 threads",
        lambda: simulator.play.sharing_gains(seats=6, seed=1, first=0, deals=deals, work=WORK),
        within=60,
        rounds=1,
    )
    assert stdev(gains) / simulator.plan.scale / deals**0.5 < 0.0005
