"""The audit of a long log, as the whole command; and the WebAssembly kit beside its peers."""

import json
import shutil
import subprocess
import sys

import pytest

from benches.memory import peak_megabytes
from benches.test_solver import WITH_PEAK
from house.vendor import write_vectors
from tests.evaluator.helpers import run
from tests.programs import require
from tests.vendor.helpers import ROOT, build_wasm
from tests.vendor.terminal import play, shuffled, write_log

ROWS = 1_000_000
PEERS = "@pokertools/evaluator@1.0.20", "phe@0.6.0", "poker-evaluator@2.1.1"


def one_seat(path):
    write_vectors("double-holdem", path, ROWS)


def full_tables(path):
    """In no order, with a meter for each table."""
    lines = []
    for table in range(10):
        rows = play("double-holdem-progressive", ROWS // 70 + 1, seats=(7, 7), seed=table)
        write_log(path, [row | {"table": table} for row in rows])
        header, *more = path.read_text().splitlines(keepends=True)
        lines += more
    path.write_text("".join([header, *shuffled(lines)]))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("game", "write"), [("double-holdem", one_seat), ("double-holdem-progressive", full_tables)]
)
def test_a_million_rows_in_a_minute_and_200_mb(measure, benchmark, tmp_path, game, write):
    write(tmp_path / "log.csv")
    command = [sys.executable, "-c", WITH_PEAK, "audit", "log.csv", "--game", game]
    output = measure(
        f"audit of a million rows of {game}",
        lambda: subprocess.check_output(command, cwd=tmp_path, text=True),
        within=60,
        rounds=1,
    )
    benchmark.extra_info["peak MB"] = round(peak_megabytes(output))
    assert "Mismatches: 0." in output and peak_megabytes(output) < 200


def test_webassembly_is_ahead_of_the_javascript_evaluators(benchmark, tmp_path):
    web = build_wasm(tmp_path)
    run(require("npm"), "install", "--ignore-scripts", "--prefix", web, *PEERS)
    script = shutil.copy(ROOT / "benches/wasm.mjs", web)
    speeds = json.loads(benchmark.pedantic(run, ("node", script), rounds=1))
    benchmark.extra_info |= {name: f"{speed / 1e6:.1f} M hands/s" for name, speed in speeds.items()}
    ours = [speeds.pop(name) for name in list(speeds) if name.startswith("WebAssembly")]
    assert min(ours) > max(speeds.values())
