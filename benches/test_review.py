import subprocess
import sys

import pytest

ASKED = "review --ante 100 --rounds 100000 --won 200000"
CASES = {
    "review 100,000 rounds": ASKED,
    "the same with side bets": f"{ASKED} --side-bet hole-bonus=5 --side-bet flop-bonus=5",
    "the same for a table": "review --ante 25 --rounds 100000 --seats 6 --win 90000",
    "a reserve for a million bets": "review double-holdem-progressive --reserve",
}


@pytest.mark.parametrize("label", CASES)
def test_the_whole_command_once_the_game_is_solved(label, measure, tmp_path, monkeypatch):
    monkeypatch.setenv("DOUBLE_HOLDEM_CACHE", str(tmp_path))

    def run():
        command = [sys.executable, "-m", "house", *CASES[label].split()]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    first = run()
    again = measure(label, run, within=None if "reserve" in label else 2, rounds=3)
    assert again == first and "What this assumes" in first
