"""The audit of a long log, as the whole command."""

import subprocess
import sys

import pytest

from benches.memory import peak_megabytes
from benches.test_solver import WITH_PEAK
from house.vendor import write_vectors

ROUNDS = 1_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_million_rounds_in_a_minute_and_200_mb(measure, benchmark, tmp_path):
    write_vectors("double-holdem", tmp_path / "log.csv", ROUNDS)
    command = [sys.executable, "-c", WITH_PEAK, "audit", "log.csv", "--game", "double-holdem"]
    output = measure(
        "audit of a million rounds",
        lambda: subprocess.check_output(command, cwd=tmp_path, text=True),
        within=60,
        rounds=1,
    )
    benchmark.extra_info["peak MB"] = round(peak_megabytes(output))
    assert "Mismatches: 0." in output and peak_megabytes(output) < 200
