"""The manual is true: its examples run, its links lead somewhere and its results are computed."""

import doctest
import json
import os
import re
import runpy
import shlex
from pathlib import Path

import pytest

import house
from house.cli import build_app
from house.game import parse_game, preset_names

ROOT = Path(__file__).parents[1]
PAGES = {name: ROOT / name for name in ("README.md", "CHANGELOG.md")} | {
    path.relative_to(ROOT / "docs").as_posix(): path for path in sorted(ROOT.glob("docs/**/*.md"))
}


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "python.md"])
def test_python_examples(page):
    result = doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


ENDLESS = ("dashboard", "director", "table")  # servers and windows, which have tests of their own
SLOW_PAGES = ("walkthrough.md", "easy-game.md", "review.md", "protection.md")
SHOWN = re.compile(r"^```sh\n([^`]*)```\n+```text\n(.*?)^```", re.M | re.S)


def shown_commands(page):
    """Each block of our commands that is followed by what it prints."""
    for commands, printed in SHOWN.findall(text(page)):
        lines = [
            shlex.split(line, comments=True) for line in commands.replace("\\\n", "").splitlines()
        ]
        if all(words[0] == "double-holdem" and words[1] not in ENDLESS for words in lines):
            yield [words[1:] for words in lines], printed


def missing_part(shown, printed):
    """The first run of lines that is not printed, in order. A line of "..." skips any lines."""
    rest = "\n" + "\n".join(line.rstrip() for line in printed.splitlines()) + "\n"
    for part in re.split(r"^\s*\.\.\.\s*$", shown, flags=re.M):
        lines = "\n".join(line.rstrip() for line in part.strip("\n").splitlines())
        if lines and f"\n{lines}\n" not in rest:
            return lines
        rest = rest.partition(f"\n{lines}")[2] if lines else rest
    return None


def test_a_wrong_or_misplaced_line_is_noticed():
    assert missing_part("a\n...\nc\n", "a\nb\nc\n") is None
    assert missing_part("a\nc\n", "a\nb\nc\n") == "a\nc"
    assert missing_part("c\n...\na\n", "a\nb\nc\n") == "a"


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[pytest.mark.slow] if page in SLOW_PAGES else [])
        for page in PAGES
        if any(shown_commands(page))
    ],
)
def test_commands_print_what_the_manual_shows(page, cli, tmp_path):
    # A page gives a file that its commands read as "Save this as `name`", and then a block.
    for name, content in re.findall(
        r"Save this as `(.+?)`.*?^```\w+\n(.*?)^```", text(page), re.M | re.S
    ):
        (tmp_path / name).write_text(content, "utf-8")
    for commands, shown in shown_commands(page):
        runs = [cli(*command, cwd=tmp_path, code=None) for command in commands]
        assert all(run.returncode == 0 for run in runs[:-1]), commands
        printed = "".join(run.stdout + run.stderr for run in runs).replace(os.sep, "/")
        assert missing_part(shown, printed) is None, printed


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
        assert f"({PAGES[page].relative_to(ROOT).as_posix()})" in text("README.md")
    for command in build_app().registered_commands:
        assert f"`{command.name}`" in text("README.md")


def test_the_reference_is_up_to_date_and_describes_every_public_name():
    reference = runpy.run_path(str(ROOT / "docs" / "reference.py"))
    described = [one for one in reference["exports"]() if reference["is_described"](one[2])]
    assert [name for _, name, thing in described if not reference["summary"](thing)] == []
    classes = {thing for _, _, thing in described if isinstance(thing, type)}
    members = [(cls, *member) for cls in classes for member in reference["members"](cls).items()]
    assert [f"{cls.__name__}.{name}" for cls, name, sentence in members if not sentence] == []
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


@pytest.mark.slow
@pytest.mark.parametrize(("game", "column"), [("double-holdem-easy", 0), ("double-holdem", 2)])
def test_what_each_street_costs_in_ease(game, column, cli, tmp_path):
    options = ["--vary", "player.sets_point=river,flop,preflop", "--require", "cost_of_6_lines<=5%"]
    rows = json.loads(cli("sweep", game, *options, "--json", cwd=tmp_path).stdout)["rows"]
    found = [
        [f"{row['figures'][key]['value']:.2%}" for key in ("cost_of_6_lines", "house_edge")]
        for row in rows
    ]
    table = re.findall(r"^\| (?:On|Before) the \w+ \| (.*) \|$", text("easy-game.md"), re.M)
    assert [line.split(" | ")[column : column + 2] for line in table] == found
