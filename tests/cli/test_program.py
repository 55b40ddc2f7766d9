"""What every command shares."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from house import Category, InputError, Round, cli


def test_no_help_names_a_python_type():
    app = cli.build_app()
    for words in [[], *([command.name] for command in app.registered_commands)]:
        shown = CliRunner().invoke(app, [*words, "--help"]).output
        assert "--help" in shown and not re.findall(r"<[a-z].*>", shown), words


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "house", "games", "casino-holdem"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert re.fullmatch("Error: cannot write the output: .*\n", done.stderr)


def test_too_little_memory_gets_one_message(monkeypatch, capsys):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr(cli, "build_app", exhausted)
    with pytest.raises(SystemExit):
        cli.main()
    assert capsys.readouterr().err.startswith("Error: there is not enough memory")


def test_a_round_takes_a_game_by_name():
    assert Round("casino-holdem").game.name == "Casino Hold'em"


@pytest.mark.parametrize("value", [0, 7463])
def test_what_is_no_hand_value_has_no_category(value):
    with pytest.raises(InputError, match="from 1 to 7,462"):
        Category.of(value)


def test_redirected_output_keeps_letters_that_no_code_page_has(cli, tmp_path):
    name = "Łódź 扑克"
    text = cli("games", "casino-holdem").stdout.replace("Casino Hold'em", name)
    (tmp_path / "g.toml").write_text(text, "utf-8")
    assert name in cli("games", tmp_path / "g.toml").stdout


def test_a_reader_that_stops_early_gets_no_message():
    command = [sys.executable, "-m", "house", "games", "casino-holdem"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.close()
        assert program.stderr.read() == b""


def test_the_next_step_can_be_typed_as_it_is_shown(cli, tmp_path):
    told = cli("games", "three-card-poker", "-o", "Ann's game.toml", cwd=tmp_path).stderr
    shown = told.partition("then run: ")[2]
    assert shlex.split(shown) == ["double-holdem", "analyze", "Ann's game.toml"]
