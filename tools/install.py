"""Installs the checkout, editable, in this Python's environment, and shows that it is working.

Usage: install.py [EXTRA]. The dependencies are fetched while the compiler runs. It speaks only on
standard error, so that what `make` runs next can be piped.
"""

import re
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
INSTALL = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]


def requirements(extras: list[str]) -> list[str]:
    """The dependencies, with those of these extras and of the extras that they name."""
    found = list(PROJECT["dependencies"])
    for extra in extras:
        for one in PROJECT["optional-dependencies"][extra]:
            own = re.fullmatch(rf"{PROJECT['name']}\[(.*)\]", one)
            found += requirements(own[1].split(",")) if own else [one]
    return list(dict.fromkeys(found))


def stage(build_log: str, built: bool) -> str:
    if built:
        return "Installing the dependencies"
    steps = re.findall(r"^\s*\[(\d+)/(\d+)\] (?:Building|Linking)", build_log, re.MULTILINE)
    return "Compiling: step {} of {}".format(*steps[-1]) if steps else "Preparing to compile"


def show_progress(build: subprocess.Popen, fetch: subprocess.Popen, build_log: Path) -> None:
    """Until both end. A terminal's line is rewritten; a log gets a line every few seconds."""
    in_place, start = sys.stderr.isatty(), time.monotonic()
    while running := [job for job in (build, fetch) if job.poll() is None]:
        doing = stage(build_log.read_text("utf-8", "replace"), build not in running)
        line = f"{doing} ({time.monotonic() - start:.0f} s)"
        print(line.ljust(50), end="\r" if in_place else "\n", file=sys.stderr, flush=True)
        try:
            running[0].wait(1 if in_place else 10)
        except subprocess.TimeoutExpired:
            continue
    if in_place:
        print(" " * 50, end="\r", file=sys.stderr)


def main(extras: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:

        def start(name: str, *arguments: str) -> subprocess.Popen:
            with Path(folder, name).open("wb") as log:
                return subprocess.Popen([*INSTALL, *arguments], stdout=log, stderr=log)

        # Python compiles a module when it is first imported, and most are never imported. Where it
        # may not keep what it compiles, every command would pay again, so pip does it once.
        compiling = "--compile" if sys.dont_write_bytecode else "--no-compile"
        jobs = {
            "build": start("build", "--verbose", "--no-deps", "--editable", str(ROOT)),
            "fetch": start("fetch", "--quiet", compiling, *requirements(extras)),
        }
        show_progress(jobs["build"], jobs["fetch"], Path(folder, "build"))
        failed = [name for name, job in jobs.items() if job.returncode]
        for name in failed:
            print(Path(folder, name).read_text("utf-8", "replace"), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
