"""All that a release offered is offered still. Never rewrite a release's record."""

import ctypes
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

import house
from tests.released import surface

RELEASED = json.loads(Path(__file__).with_name("ad04442.json").read_text())


def lost(released, now):
    return sorted(set(released) - set(now))


def test_every_module_imports_under_its_old_path():
    assert all(import_module(name) for name in RELEASED["modules"])


@pytest.mark.parametrize("package", sorted({name.split(":")[0] for name in RELEASED["names"]}))
def test_every_public_name_takes_the_same_calls(package):
    for name, released in RELEASED["names"].items():
        if name.startswith(f"{package}:"):
            now = surface.shape(name)
            assert lost((line for line in released if "required" not in line), now) == [], name
            assert lost(_required(now, released), released) == [], name


def _required(now, released):
    """What a caller must now pass to the calls that were offered."""
    return [line for line in now if "required" in line and line.split("(")[0] in ["", *released]]


def test_every_flag_remains():
    assert lost(RELEASED["flags"], surface.flags()) == []


@pytest.mark.parametrize(
    "command",
    [pytest.param(c, marks=[pytest.mark.slow] * (c == "verify")) for c in RELEASED["commands"]],
)
def test_every_command_prints_the_same_json_keys(command):
    assert lost(RELEASED["commands"][command], surface.command_keys(command)) == []


@pytest.mark.parametrize("app", ["dashboard", "director"])
def test_every_route_answers_with_the_same_json_keys(app):
    assert lost(RELEASED[app], getattr(surface, app)()) == []


def test_the_c_interface_keeps_its_names_and_symbols():
    assert lost(RELEASED["c_names"], surface.c_names()) == []
    library = ctypes.CDLL(str(house.kit_paths().library))
    functions = [name for name in RELEASED["c_names"] if re.match("dh_(?!status$)", name)]
    assert [name for name in functions if not hasattr(library, name)] == []
