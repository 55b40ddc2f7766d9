import json
import os
import subprocess
import sys
import time
from fractions import Fraction

import psutil
import pytest

from house.cli import build_app
from house.game import preset_names
from tests.programs import HEARS_CTRL_C, press_ctrl_c

COMMANDS = [command.name for command in build_app().registered_commands]


def test_analyze_prints_the_edge_and_the_table_in_80_columns(cli):
    done = cli("analyze")
    assert "House edge: 2.7745852623% of the ante" in done.stdout
    assert "5,581,304,544,816,000" in done.stdout
    assert "The dealer needs a pair of fours" in " ".join(done.stdout.split())
    assert done.stderr == ""
    for preset in preset_names():
        assert max(map(len, cli("analyze", preset, "--full").stdout.splitlines())) <= 80


def test_analyze_json(cli):
    result = json.loads(cli("analyze", "--json").stdout)
    assert result["expected_return"] == "-4301612592903/155036237356000"
    assert result["deals"] == "5581304544816000"
    assert result["house_edge"] == pytest.approx(0.027745852623)
    assert Fraction(result["exact"]["fold_rate"]) == Fraction(96587780, 407170400)
    for table in [result, *result["side_bets"]]:
        rows, deals = table["outcomes"], int(table["deals"])
        assert sum(int(row["count"]) for row in rows) == deals
        total = sum(int(row["count"]) * Fraction(row["net"]) for row in rows)
        assert total / deals == Fraction(table["expected_return"])


def test_a_designer_writes_out_a_preset_edits_a_pay_and_runs_it_again(cli, tmp_path):
    path = tmp_path / "mine.toml"
    assert all(preset in cli("games").stdout for preset in preset_names())
    cli("games", "casino-holdem", "-o", path)
    assert "2.1576458362%" in cli("analyze", path).stdout
    text = path.read_text().replace("flush = 2\n", "flush = 4\n").replace("Casino", "[bold]:smile:")
    path.write_text(text)
    done = cli("analyze", path, "--threads", 1, "--no-cache")
    assert "favours the player" in done.stdout and "[bold]:smile: Hold'em" in done.stdout
    assert "Warning: Ante: full house pays less" in done.stderr
    assert "--force" in cli("games", "casino-holdem", "-o", path, code=2).stderr
    assert path.read_text() == text


def test_a_bad_file_is_one_line_on_standard_error(cli, tmp_path):
    (tmp_path / "bad.toml").write_text("format = 1\n[playr]\n")
    done = cli("analyze", "bad.toml", cwd=tmp_path, code=2)
    assert done.stderr == "Error: bad.toml: playr: unknown key; did you mean 'player'?\n"
    assert done.stdout == ""


def test_advise(cli):
    situation = "advise", "--hole", "Ah Kh 9c", "--board", "Th 7h 2h"
    assert "Best: point Ah, bet 2" in cli(*situation).stdout
    result = json.loads(cli(*situation, "--json").stdout)
    assert Fraction(result["best"]["value"]) == Fraction(34942974, 13707540)
    assert [option["action"] for option in result["options"]] == ["bet", "bet", "bet", "fold"]
    assert "unknown card '1x'" in cli("advise", "--hole", "Ah Kh 1x", code=2).stderr


def test_simulate(cli):
    run = "simulate", "casino-holdem", "--rounds", "2e5", "--seed", 9
    one, two = (json.loads(cli(*run, "--json", "--threads", n).stdout) for n in (1, 2))
    assert one == two and one["rounds"] == 200_000
    assert abs(one["house_edge"] - one["exact_house_edge"]) < 4 * one["standard_error"]
    assert 0 < one["chance_house_behind"] < 0.01
    assert max(map(len, cli(*run).stdout.splitlines())) <= 80


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    command = next(c for c in build_app().registered_commands if c.name == name)
    assert f"double-holdem {name}" in command.callback.__doc__


def test_help_imports_nothing_slow(cli):
    imports = cli("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "typer" in imports
    assert not {"numpy", "pydantic", "flask", "pygame", "house._core"} & set(imports)


def seconds_used(process):
    times = process.cpu_times()
    return times.user + times.system


def test_ctrl_c_stops_a_solve_within_a_second():
    """A second of its own processor time, which other work on the machine cannot stretch."""
    script = (
        "import house.analysis.analyzer as a, house.cli, sys; real = a.analyze;"
        "a.analyze = lambda game, **how: print(flush=True) or real(game, **how);"
        "sys.argv[1:] = 'analyze double-holdem-raise --sees dealer --no-cache --threads 1'.split();"
        "house.cli.main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **HEARS_CTRL_C,
    ) as process:
        process.stdout.readline()
        solver = psutil.Process(process.pid)
        under_way = seconds_used(solver) + 0.5
        deadline = time.monotonic() + 10  # Wine does not tell another process's time
        while seconds_used(solver) < under_way and time.monotonic() < deadline:
            time.sleep(0.02)
        press_ctrl_c(process)
        at_signal, before = seconds_used(solver), os.times()
        try:
            out, errors = process.communicate(timeout=15)
        finally:
            process.kill()
    after = os.times()
    in_all = sum(after[2:4]) - sum(before[2:4])  # the user and system time of ended children
    assert in_all - at_signal < 1
    assert (process.returncode, out) == (130, b"")
    assert b"Traceback" not in errors
