"""`make analyze` in a fresh clone: setting up, compiling and solving, beside release 0.1.0."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE, OLDER = "4162dc0", "the first run of release 0.1.0"


def first_run(commit, folder):
    clone = folder / "clone"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
    own = {"DOUBLE_HOLDEM_CACHE": str(folder / "cache"), "MAKEFLAGS": "", "CCACHE_DISABLE": "1"}
    return lambda: subprocess.check_output(["make", "analyze"], cwd=clone, env=os.environ | own)


def test_the_first_run_of_the_release(measure, tmp_path):
    assert b"2.7745852623%" in measure(OLDER, first_run(RELEASE, tmp_path), rounds=1)


def test_the_first_run(measure, tmp_path):
    run = first_run("HEAD", tmp_path)
    assert b"2.7745852623%" in measure("the first run", run, versus={OLDER: 1 / 0.6}, rounds=1)
