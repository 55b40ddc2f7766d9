"""The one rule for written files, over every command that writes one."""

import os
from pathlib import Path

import pytest
from typer.main import get_command

from house.cli import build_app
from house.errors import InputError
from house.game import game_to_toml
from tests.design.helpers import casino

# The name that each is to write goes last.
WRITERS = [
    "games casino-holdem -o out.toml",
    "tune game.toml --table Pairs --target 5% --within 1% -o out.toml",
    "paytable game.toml pays.csv --table Pairs -o out.toml",
    "sweep game.toml --table Pairs --paytable pays.csv -o out.csv",
    "report game.toml -o out.csv",
    "report game.toml -o out.xlsx",
    "compare game.toml three-card-poker -o out.pdf",
    "strategy game.toml calls-too-much -o out.toml",
    "strategy wpt-all-in-3x --export out.csv",
    "export game.toml -o out.h",
    "vectors game.toml -o out.csv",
    "match always-call always-call --hands 2 --seed 1 --history out.phhs",
    "tournament charity --save-rules out.toml",
]
UPDATERS = ("tune", "paytable")
APP = get_command(build_app())


def run(command, *more):
    APP.main([*command.split(), *more], standalone_mode=False)


def output_of(command):
    return Path(command.split()[-1])


def assert_refused(command, *more, saying="--force"):
    out = output_of(command)
    held = out.read_bytes()
    with pytest.raises(InputError, match=f"{out.name}.*{saying}"):
        run(command, *more)
    assert out.read_bytes() == held


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.toml").write_text(game_to_toml(casino()) + "# my own remark\n")
    Path("pays.csv").write_text("Aces,30\nPair,10\n")


def test_every_option_that_writes_is_listed():
    words = [command.split() for command in WRITERS]
    assert {(one[0], one[-2]) for one in words} == {
        (name, flag)
        for name, command in APP.commands.items()
        for option in command.params
        for flag in option.opts
        if flag in ("-o", "--history", "--save-rules", "--export")
    }
    forceful = {
        name
        for name, command in APP.commands.items()
        if any("--force" in option.opts for option in command.params)
    }
    assert forceful == {one[0] for one in words}


@pytest.mark.parametrize("command", WRITERS)
def test_it_replaces_its_own_unedited_output_and_all_else_only_by_force(command):
    out = output_of(command)
    run(f"{'export' if command.startswith('games') else 'games'} casino-holdem -o {out}")
    assert_refused(command)
    run(command, "--force")
    out.chmod(0o600)
    mode = out.stat().st_mode
    run(command)
    assert out.stat().st_mode == mode
    out.write_bytes(out.read_bytes() + b"# edited\n")
    assert_refused(command)


@pytest.mark.skipif(os.name != "posix", reason="on Windows, a symbolic link takes a privilege")
@pytest.mark.parametrize(
    ("command", "name"),
    [(one, name) for one in WRITERS for name in ("game.toml", "pays.csv") if name in one],
)
def test_it_keeps_its_input_unless_that_is_a_game_being_updated(command, name):
    held = Path(name).read_bytes()
    output_of(command).symlink_to(name)
    if name == "game.toml" and command.startswith(UPDATERS):
        run(command)
        assert Path(name).read_bytes() != held and "# my own remark" in Path(name).read_text()
        assert_refused(command.replace("game.toml", "casino-holdem"))
    else:
        assert_refused(command, "--force", saying="is an input")


@pytest.mark.skipif(os.name != "posix", reason="/dev/stdout")
@pytest.mark.parametrize("command", [one for one in WRITERS if "xlsx" not in one])
def test_it_adds_to_standard_output(command, capfdbinary):
    run(command)
    out = output_of(command)
    written = out.read_bytes()
    out.unlink()
    out.symlink_to("/dev/stdout")
    capfdbinary.readouterr()
    os.write(1, b"earlier\n")
    run(command)
    printed = capfdbinary.readouterr().out
    assert printed.startswith(b"earlier\n") and written[:60] in printed
    assert len(printed) > len(written)
