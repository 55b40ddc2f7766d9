"""What import-linter cannot see of the layout."""

import ast
import json
import pkgutil
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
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


def test_the_version_is_the_newest_in_the_changelog_and_above_every_release():
    """Reports carry the version, so no two releases may share one."""
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    sections = re.findall(r"^## (.*)", changelog, re.MULTILINE)
    assert sections[0] == PROJECT["version"]
    versions = [tuple(map(int, one.split("."))) for one in [*sections, "0.1.0"]]
    assert versions == sorted(set(versions), reverse=True)


def test_the_manual_gives_the_licence_of_every_dependency_and_the_wheels_version():
    page = (ROOT / "docs" / "installing.md").read_text("utf-8")
    named = set(re.findall(r"[\w-]+", page.partition("## Licences")[2].lower()))
    assert {one.partition(">")[0] for one in PROJECT["dependencies"]} <= named
    wheels = re.findall(r"double_holdem-([\d.]+)-", page + (ROOT / "README.md").read_text("utf-8"))
    assert set(wheels) == {PROJECT["version"]}
