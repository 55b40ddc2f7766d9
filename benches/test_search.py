"""The search that found double-holdem-easy: 216 sets of three-card rules, from an empty cache."""

import os
import resource
import subprocess
import sys
from collections import Counter

from benches.memory import peak_megabytes
from house import load_game, sweep
from house.game import rules_hash

SEARCH = """
import sys, house
house.sweep("double-holdem", sys.argv[1], brief="double-holdem-easy", threads=2, tell=print)
print(open("/proc/self/status").read())
"""


def test_200_sets_of_rules_are_tuned_and_held_to_the_easy_brief(measure, benchmark, tmp_path):
    def search():
        command = [sys.executable, "-c", SEARCH, tmp_path / "easy.csv"]
        cache = {"DOUBLE_HOLDEM_CACHE": str(tmp_path / "cache")}
        return subprocess.check_output(command, env=os.environ | cache, encoding="utf-8")

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = measure("216 sets of rules, held to a brief", search, within=15 * 60, rounds=1)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = sweep("double-holdem", tmp_path / "easy.csv", brief="double-holdem-easy")  # resumed
    benchmark.extra_info.update(
        megabytes=round(peak_megabytes(printed)),
        cpu_seconds=round(sum(after[:2]) - sum(before[:2])),
        foretold=next(line for line in printed.splitlines() if "will take" in line),
        verdicts=dict(Counter(str(row.verdict) for row in result)),
        first_missed=dict(Counter(row.misses[0].bound.figure.key for row in result if row.misses)),
        meeting=[row.columns["varied"] for row in result.meeting],
    )
    assert len(result) >= 200 and peak_megabytes(printed) <= 1500
    assert rules_hash(result.meeting[0].game) == rules_hash(load_game("double-holdem-easy"))
