"""Options and output that the commands share."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from house.errors import InputError, MalformedError
from house.text.numbers import MAX_DIGITS, parse_count

if TYPE_CHECKING:
    from house.game import Game


class Panel(StrEnum):
    DESIGN = "Design a house game"
    PLAY = "Play"
    CARDROOM = "Card room and tournaments"
    EVALUATOR = "Evaluator"


GameArgument = Annotated[
    str, typer.Argument(metavar="PRESET|FILE", help="A preset's name, or a game file.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
ThreadsOption = Annotated[
    int | None, typer.Option(min=1, max=256, help="Threads to use.", show_default="all cores")
]
SeedOption = Annotated[
    int | None,
    typer.Option(
        parser=lambda typed: read_count(typed, 2**64 - 1),
        metavar="N",
        help="Repeat a run exactly with its seed.",
    ),
]
NoCacheOption = Annotated[bool, typer.Option("--no-cache", help="Solve afresh, and store nothing.")]
ForceOption = Annotated[
    bool,
    typer.Option("--force", help="Replace a file that is not this command's own unedited output."),
]
OptionOption = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="WAGER=NAME", help="Put another of a wager's paytable options in play."
    ),
]
DEFAULT_GAME = "double-holdem"


def read_count(typed: str | int, most: int = 10**MAX_DIGITS) -> int:
    """An option's parser for large counts: 1000000, 1,000,000, 1_000_000 or 1e6."""
    try:
        return parse_count(typed, 0, most)
    except MalformedError:
        raise typer.BadParameter(f"{typed!r} is not a whole number") from None
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def open_game(game: str, options: list[str] | None = None) -> "Game":
    """Load a preset or file with its `--option`s in play, and pass on its warnings."""
    from house.game import load_game
    from house.game.files.editing import pick_options

    loaded = pick_options(load_game(game), options or ())
    for warning in loaded.warnings:
        tell(f"Warning: {warning}")
    return loaded


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def tell_next_step(written: os.PathLike[str], command: str) -> None:
    """Name the command that reads a new file, quoted so that it can be typed as it stands."""
    words = ["double-holdem", command, os.fspath(written)]
    typed = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    tell(f"Wrote {written}. Edit it, then run: {typed}")


def tell(message: str) -> None:
    """A message for the user that is not part of the result."""
    print(message, file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the share done."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=1.0)
        yield lambda share: bar.update(task, completed=share)
