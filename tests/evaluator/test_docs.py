import doctest
import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = re.findall(
    r"^double-holdem (equity .*)", (DOCS / "evaluator.md").read_text("utf-8"), re.M
)


@pytest.mark.parametrize("page", ["evaluator.md", "c-interface.md"])
def test_the_python_examples_give_what_they_show(page):
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_a_terminal_can_be_proved_as_the_page_says(cli, tmp_path):
    vectors, audit = re.findall(
        "^double-holdem (.*)", (DOCS / "terminals.md").read_text("utf-8"), re.M
    )
    cli(*vectors.split(), cwd=tmp_path)
    assert "1,000 rounds look fairly dealt" in cli(*audit.split(), cwd=tmp_path).stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands_run(cli, command):
    assert "showdowns" in cli(*shlex.split(command)).stdout
