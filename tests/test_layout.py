"""What import-linter cannot see of the layout."""

import ast
import pkgutil
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from house._aliases import MOVED, RENAMED

ROOT = Path(__file__).parents[1]
SOURCES = {
    str(path.relative_to(ROOT)): ast.parse(path.read_text("utf-8"))
    for package in ("house", "pygame_table")
    for path in (ROOT / package).rglob("*.py")
}


def test_nothing_inside_house_imports_from_its_front_door():
    assert [
        name
        for name, tree in SOURCES.items()
        for node in ast.walk(tree)
        if name.startswith("house")
        and (
            (isinstance(node, ast.ImportFrom) and node.module == "house")
            or (isinstance(node, ast.Import) and "house" in [one.name for one in node.names])
        )
    ] == []


def test_one_name_means_one_thing():
    homes = defaultdict(list)
    for name, tree in SOURCES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name[0] != "_":
                homes[node.name].append(name)
    del homes["command"], homes["create_app"]  # each command has one, and each Flask app
    assert {name: files for name, files in homes.items() if len(set(files)) > 1} == {}


@pytest.mark.parametrize("old", MOVED)
def test_an_old_path_gives_the_module_itself(old):
    assert import_module(old) is import_module(MOVED[old])


@pytest.mark.parametrize("module", RENAMED)
def test_an_old_name_gives_the_thing_itself(module):
    for old, new in RENAMED[module].items():
        present = pkgutil.resolve_name(new if ":" in new else f"{module}:{new}")
        assert getattr(import_module(module), old) is present
    assert not hasattr(import_module(module), "never_there")
