"""The `double-holdem` command.

Each module here whose name has no leading underscore is one command. It defines `command`, whose
docstring is the help, and `PANEL`, the heading it is listed under. It imports what is slow inside
`command`, so that `--help` answers at once.
"""

import atexit
import errno
import gc
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from house.cli._common import Panel
from house.errors import InputError

_METAVARS = {"int": "N", "float": "NUMBER", "str": "TEXT", "path": "FILE", "Path": "FILE"}


def _in_plain_words(parameters: list[Any]) -> None:
    """Has the help say what to type after an option, where Typer would name a Python type."""
    for one in parameters:
        if not hasattr(one, "display_type_rich"):  # an older Typer, which names none
            continue
        if one.param_type_name == "argument" or one.is_flag:
            one.display_type_rich = lambda ctx: None
        elif one.metavar is None:
            shown = one.display_type(None).strip("<>").removeprefix("list[").removesuffix("]")
            one.metavar = _METAVARS.get(shown.removesuffix(" range"), shown)


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _in_plain_words(self.get_params(ctx))
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _in_plain_words(self.get_params(ctx))
        super().format_help(ctx, formatter)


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
        cls=_Group,
        callback=_top,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    modules = {name: import_module(f"{__name__}.{name}") for name in names}
    for name in sorted(names, key=lambda name: list(Panel).index(modules[name].PANEL)):
        app.command(name, cls=_Command, rich_help_panel=modules[name].PANEL)(modules[name].command)
    return app


def main() -> None:
    # Start-up makes many objects that last, and pydantic would search every package for plugins.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # or Python would search them all for garbage as it ends
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        try:
            build_app()(prog_name="double-holdem")
        finally:
            sys.stdout.flush()  # here, a full disk can still be reported
    except InputError as error:
        _fail(str(error), 2)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        _fail("there is not enough memory; close other programs, or use fewer --threads", 1)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        full = error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
        place = error.filename or ("cannot write the output" if full else "the system refused")
        _fail(f"{place}: {error.strerror or error}", 1)


def _fail(message: str, status: int) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)
