"""The `double-holdem` command.

Each module here whose name has no leading underscore is one command. It defines `command`, whose
docstring is the help, and `PANEL`, the heading it is listed under. It imports what is slow inside
`command`, so that `--help` answers at once.
"""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from house.cli._common import Panel
from house.errors import InputError


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("double-holdem", version("double-holdem"))
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Exact house edges, a fast evaluator and a demo table for Double Hold'em.

    Example: double-holdem analyze
    """


def build_app() -> typer.Typer:
    app = typer.Typer(
        callback=_top,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    modules = {name: import_module(f"{__name__}.{name}") for name in names}
    for name in sorted(names, key=lambda name: list(Panel).index(modules[name].PANEL)):
        app.command(name, rich_help_panel=modules[name].PANEL)(modules[name].command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        build_app()(prog_name="double-holdem")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
