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
import re
import sys
from collections import defaultdict
from importlib import import_module
from inspect import cleandoc
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from house.cli._common import Panel
from house.errors import InputError

_PLACEHOLDERS = {"int": "N", "float": "NUMBER", "str": "TEXT", "path": "FILE", "Path": "FILE"}


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Say what to type after each option, where Typer would name a Python type."""
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                usage, text = record
                if parameter.param_type_name == "argument":
                    sections["Arguments"].append((usage.partition(" <")[0], text))
                else:
                    heading = getattr(parameter, "rich_help_panel", None) or "Options"
                    sections[heading].append((re.sub("<(.*)>", _placeholder, usage), text))
        _write_sections(formatter, sections)


class _Group(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for name, command in self.commands.items():
            summary = (command.help or "").partition("\n\n")[0]
            sections[getattr(command, "rich_help_panel", "")].append((name, summary))
        _write_sections(formatter, sections)


def _placeholder(type_name: re.Match[str]) -> str:
    name = type_name[1].removeprefix("list[").removesuffix("]").removesuffix(" range")
    return _PLACEHOLDERS.get(name, name)


def _write_sections(formatter: Any, sections: dict[str, list[tuple[str, str]]]) -> None:
    for heading, rows in sections.items():
        with formatter.section(heading):
            formatter.write_dl(rows)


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


def build_app(wanted: str | None = None) -> typer.Typer:
    """Every command or, since each takes time to build, just the `wanted` one if there is one."""
    app = typer.Typer(
        cls=_Group,
        callback=_top,
        add_completion=False,
        rich_markup_mode=None,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    names = [wanted] if wanted in names else names
    modules = {name: import_module(f"{__name__}.{name}") for name in names}
    for name in sorted(names, key=lambda name: list(Panel).index(modules[name].PANEL)):
        command, panel = modules[name].command, modules[name].PANEL
        # Typer wraps no paragraph that opens with \b, so an example can be copied whole.
        text = cleandoc(command.__doc__ or "").replace("\n\nExample", "\n\n\b\nExample")
        app.command(name, cls=_Command, help=text, rich_help_panel=panel)(command)
    return app


def main() -> None:
    # Start-up makes many objects that last, and pydantic would search every package for plugins.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # or Python would search them all for garbage as it ends
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Windows would write to a file or a pipe in a code page, which lacks most letters.
    encoding = "utf-8" if os.name == "nt" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        try:
            build_app(next(iter(sys.argv[1:]), None))(prog_name="double-holdem")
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
        closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or closed_on_windows:
            sys.exit(1)
        full = error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
        place = error.filename or ("cannot write the output" if full else "the system refused")
        _fail(f"{place}: {error.strerror or error}", 1)


def _fail(message: str, status: int) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)
