"""The Windows wheel: built, installed under Wine with no compiler, and put through the tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import require

ROOT = Path(__file__).parents[1]


def run(tool, *arguments):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run([ROOT / "tools" / tool, *arguments], env=os.environ | {"PATH": path}, check=True)


@pytest.mark.slow
def test_the_main_jobs_and_the_quick_tests_pass_under_wine():
    for program in ("x86_64-w64-mingw32-g++-posix", "wine", "micromamba"):
        require(program)
    run("wheels", "windows")
    run("wine", "install", "test")
    run("wine", "test", "-q", "-n", "auto", "--dist", "loadfile", ".ci/main_jobs.py", "tests")
