import json
import os
import subprocess
import sys
from math import comb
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
SHORT_COUNTS = {
    4: [177408, 82368, 2808, 2496, 2772, 2816, 0, 13, 44, 0],
    3: [16440, 3744, 0, 52, 720, 1096, 0, 0, 44, 4],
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
    for one, (size, counts) in zip(result["rankings"], SHORT_COUNTS.items(), strict=True):
        categories = one["counts"]["found"]["categories"]
        assert [int(categories[str(name)]) for name in Category] == counts
        assert int(one["hands"]) == sum(comb(52, cards) for cards in range(size, 8))


def test_a_hand_that_breaks_the_definition_is_found_in_every_larger_set(monkeypatch):
    def with_three_aces_the_best(size, most, definition, *rest):
        definition[2 * (13**3 - 1)] = 741
        return prove(size, most, definition, *rest)

    prove = _core.prove_short_ranking
    monkeypatch.setattr(_core, "prove_short_ranking", with_three_aces_the_best)
    monkeypatch.setattr(verification, "SIZES", (5,))
    monkeypatch.setattr(verification, "SHORT_RANKINGS", ("three-card",))
    done = CliRunner().invoke(build_app(), ["verify"])
    # Three aces or four, among 3, 4 and 5 cards, but for those beside a mini royal.
    wrong = 4 + (4 * 48 + 1) + (4 * comb(48, 2) + 48 - 4 * 3)
    assert done.exit_code == 1
    assert f"FAILED  The three-card ranking breaks its rules on {wrong:,} of" in done.stdout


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
    monkeypatch.setattr(verification, "SHORT_RANKINGS", ("three-card",))
    monkeypatch.setattr(_core, "take_census", lambda *_: census)
    monkeypatch.setattr(_core, "count_v_disagreements", lambda *_: v_disagreements)

    done = CliRunner().invoke(build_app(), ["verify"])
    failed = [line for line in done.stdout.splitlines() if line.startswith("FAILED")]
    assert done.exit_code == len(failed) == (1 if failure else 0)
    assert done.stdout.endswith("FAILED.\n" if failure else "passed.\n")
    assert all(failure in line for line in failed)
