"""The one rule for written files, over every command that writes one."""

import os
from pathlib import Path

import pytest
from typer.main import get_command

from house.cli import build_app
from house.errors import InputError
from house.game import game_to_toml
from tests.design.helpers import casino, workbook

# Each with the name that it is to write, which goes last.
WRITERS = {
    "games casino-holdem -o": "out.toml",
    "tune game.toml --table Pairs --target 5% --within 1% -o": "out.toml",
    "paytable game.toml pays.csv --table Pairs -o": "out.toml",
    "sweep game.toml --table Pairs --paytable pays.csv -o": "out.csv",
    "report game.toml -o": "out.csv",
    "strategy casino-holdem calls-too-much -o": "out.toml",
    "export game.toml -o": "out.h",
    "vectors game.toml -o": "out.csv",
    "match always-call always-call --hands 2 --seed 1 --history": "out.phhs",
    "tournament charity --save-rules": "out.toml",
}
GAME_WRITERS = ("tune", "paytable")
OTHER_KINDS = [
    b"Name,Paid\nAnn,yes\n",
    b"[project]\nname = 'notes'\n",
    b"<!doctype html><title>Minutes</title>",
    workbook(["Name"], ["Ann"]),
]


def run(command, path):
    get_command(build_app()).main([*command.split(), str(path)], standalone_mode=False)


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.toml").write_text(game_to_toml(casino()))
    Path("pays.csv").write_text("Aces,30\nPair,10\n")


def test_every_command_that_writes_is_listed():
    writing = {
        name
        for name, command in get_command(build_app()).commands.items()
        for option in command.params
        if {"--output", "--history", "--save-rules"} & set(option.opts)
    }
    assert writing == {command.split()[0] for command in WRITERS}


@pytest.mark.parametrize("command", WRITERS)
def test_it_may_be_repeated_onto_its_output_which_keeps_its_permissions(command):
    run(command, out := Path(WRITERS[command]))
    out.chmod(0o600)
    mode, size = out.stat().st_mode, out.stat().st_size
    run(command, out)
    assert (out.stat().st_mode, out.stat().st_size) == (mode, size)


@pytest.mark.parametrize("command", WRITERS)
def test_it_keeps_a_file_of_another_kind(command):
    for held in OTHER_KINDS:
        (out := Path(WRITERS[command])).write_bytes(held)
        with pytest.raises(InputError, match=out.name):
            run(command, out)
        assert out.read_bytes() == held


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (command, name)
        for command in WRITERS
        for name in ("game.toml", "pays.csv")
        if name in command
    ],
)
def test_it_keeps_its_input_unless_that_is_a_game_being_updated(command, name):
    held, out = Path(name).read_bytes(), Path(WRITERS[command])
    out.symlink_to(name)
    if name == "game.toml" and command.startswith(GAME_WRITERS):
        run(command, out)
        assert Path(name).read_bytes() != held
    else:
        with pytest.raises(InputError, match=out.name):
            run(command, out)
        assert Path(name).read_bytes() == held


@pytest.mark.skipif(os.name != "posix", reason="/dev/stdout")
@pytest.mark.parametrize("command", WRITERS)
def test_it_adds_to_standard_output(command, capfdbinary):
    run(command, out := Path(WRITERS[command]))
    written = out.read_bytes()
    out.unlink()
    out.symlink_to("/dev/stdout")
    capfdbinary.readouterr()
    os.write(1, b"earlier\n")
    run(command, out)
    printed = capfdbinary.readouterr().out
    assert printed.startswith(b"earlier\n") and printed.count(written[:60]) >= 1
    assert len(printed) > len(written)
