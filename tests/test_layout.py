"""What import-linter cannot see of the layout."""

import ast
import json
import pkgutil
from pathlib import Path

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


def test_every_name_in_the_released_manual_is_still_there():
    for name in json.loads((ROOT / "tests" / "data" / "manual-names.json").read_text("utf-8")):
        assert pkgutil.resolve_name(name) is not None
