import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from house import Category, _core
from house.cli import build_app
from house.evaluator import verification

# From high card up to the royal flush.
KNOWN_COUNTS = {
    5: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4],
    6: [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1656, 188],
    7: [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324],
}
PATHS = _core.batch_paths()
TOTALS = {5: ("2598960", 7462), 6: ("20358520", 6075), 7: ("133784560", 4824)}
CHECKSUMS = {5: "a392e659818663d0", 6: "e548b7deca3ee0a6", 7: "9044ddfd3313bbac"}


@pytest.mark.parametrize(
    "env", [{"DOUBLE_HOLDEM_PORTABLE": "1"}, *({"DOUBLE_HOLDEM_PATH": p} for p in PATHS[1:])]
)
def test_the_environment_can_rule_out_the_faster_paths(env):
    code = "from house import _core; print(*_core.batch_paths())"
    paths = subprocess.check_output([sys.executable, "-c", code], env=os.environ | env, text=True)
    assert paths.split() == PATHS[: PATHS.index(env.get("DOUBLE_HOLDEM_PATH", "portable")) + 1]


def test_every_hand_gives_the_known_counts_and_checksums(cli):
    result = json.loads(cli("verify", "--json").stdout)
    assert result["passed"]
    assert (result["paths"], result["batch_path"]) == (PATHS, PATHS[-1])
    assert [size["cards"] for size in result["sizes"]] == [5, 6, 7]
    for size in result["sizes"]:
        cards, found = size["cards"], size["found"]
        assert [int(found["categories"][str(name)]) for name in Category] == KNOWN_COUNTS[cards]
        assert (found["hands"], found["distinct_values"]) == TOTALS[cards]
        assert found["checksum"] == CHECKSUMS[cards]


def one_hand_a_value_too_high(census):
    census.counts[100] -= 1
    census.counts[101] += 1


def one_hand_out_of_range(census):
    census.counts[7462] -= 1
    census.counts[0] += 1


@pytest.mark.parametrize(
    ("spoil", "v_disagreements", "failure"),
    [
        (lambda census: None, 0, None),
        (one_hand_a_value_too_high, 0, "as often as the rules say"),
        (one_hand_out_of_range, 0, "as often as the rules say"),
        (lambda census: setattr(census, "checksum", 1), 0, "checksums"),
        (lambda census: setattr(census, "disagreements", 1), 0, "differ on 1 hands"),
        (lambda census: None, 1, "random V hands"),
    ],
)
def test_each_kind_of_fault_fails_the_proof(monkeypatch, spoil, v_disagreements, failure):
    real = _core.take_census(5, verification.CARD_WEIGHTS, 2, None)
    census = SimpleNamespace(counts=real.counts, checksum=real.checksum, disagreements=0)
    spoil(census)
    monkeypatch.setattr(verification, "SIZES", (5,))
    monkeypatch.setattr(_core, "take_census", lambda *_: census)
    monkeypatch.setattr(_core, "count_v_disagreements", lambda *_: v_disagreements)

    done = CliRunner().invoke(build_app(), ["verify"])
    failed = [line for line in done.stdout.splitlines() if line.startswith("FAILED")]
    assert done.exit_code == len(failed) == (1 if failure else 0)
    assert done.stdout.endswith("FAILED.\n" if failure else "passed.\n")
    assert all(failure in line for line in failed)
