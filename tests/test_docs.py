"""The manual is true: its examples run, its links lead somewhere and its results are computed."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

import house
from house.cli import build_app
from house.game import parse_game, preset_names

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "python.md"])
def test_python_examples(page):
    result = doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", ["analysis.md", "game-files.md"])
def test_commands_run(page, cli, tmp_path):
    commands = "".join(blocks(page, "sh")).splitlines()
    assert commands
    for command in commands:
        done = cli(*shlex.split(command)[1:], cwd=tmp_path)
        assert done.stdout or done.stderr.startswith("Wrote")


def test_the_example_game_file_loads():
    assert parse_game(blocks("game-files.md", "toml")[0]).warnings == []


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", text(page)):
        name, _, anchor = link.partition("#")
        target = PAGES[page].parent / name if name else PAGES[page]
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_the_readme_leads_to_every_page_and_every_command():
    for page in PAGES.keys() - {"README.md"}:
        assert f"(docs/{page})" in text("README.md")
    for command in build_app().registered_commands:
        assert f"`{command.name}`" in text("README.md")


def test_the_reference_is_up_to_date_and_describes_every_public_name():
    reference = runpy.run_path(str(ROOT / "docs" / "reference.py"))
    described = [one for one in reference["exports"]() if reference["is_described"](one[2])]
    assert [name for _, name, thing in described if not reference["summary"](thing)] == []
    assert text("reference.md") == reference["page"](), "run: python docs/reference.py"


@pytest.mark.slow
def test_the_walk_through_runs_and_gives_the_edge_it_quotes(cli, tmp_path):
    (tmp_path / "lucky-v.toml").write_text(blocks("walkthrough.md", "toml")[0])
    edge = house.analyze(tmp_path / "lucky-v.toml").house_edge
    assert f"edge is {edge:.2%} of the ante" in text("walkthrough.md")
    for command in "".join(blocks("walkthrough.md", "sh")).splitlines():
        cli(*shlex.split(command)[1:], cwd=tmp_path)
    tuned = house.analyze(tmp_path / "lucky-v.toml")
    assert tuned.house_edge == pytest.approx(0.03, abs=0.001)
    assert len(tuned.side_bets[0].options) == 3
    assert (tmp_path / "lucky-v.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("preset", preset_names())
def test_the_table_of_results(preset):
    a = house.analyze(preset)
    figures = f"{float(a.element_of_risk):.4%} | {float(a.average_wager):.4f}"
    row = f"| `{preset}` | {a.house_edge:.10%} | {figures} | {a.standard_deviation:.4f} |"
    assert row in text("analysis.md")
