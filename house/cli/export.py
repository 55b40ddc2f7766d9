from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    ForceOption,
    GameArgument,
    JsonOption,
    OptionOption,
    Panel,
    open_game,
    print_json,
    tell,
)
from house.errors import IllegalError

PANEL = Panel.EVALUATOR


class Form(StrEnum):
    C = "c"
    DATA = "data"


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write.", show_default="the screen"),
    ] = None,
    form: Annotated[
        Form | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="A C header to compile in, or a data file to load.",
            show_default="data for a name that ends in .dhg, and otherwise c",
        ),
    ] = None,
    symbol: Annotated[
        str | None, typer.Option(help="The name of the game in C.", show_default="game")
    ] = None,
    options: OptionOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write a game as a C header or a data file, for a terminal that is built on the C kit.

    Example: double-holdem export double-holdem -o game.dhg
    """
    from house.game import rules_hash
    from house.storage.outputs import OutputFile
    from house.vendor.export import game_to_c
    from house.vendor.game_data import SUFFIX, game_to_data

    form = form or (Form.DATA if output and output.suffix.lower() == SUFFIX else Form.C)
    if output is None and (form is Form.DATA or as_json):
        raise IllegalError(f"name the file to write, as in -o game{SUFFIX} or -o game.h")
    if form is Form.DATA and symbol is not None:
        raise IllegalError("a data file has no C variable to name; leave out --symbol")
    loaded = open_game(game, options)
    if form is Form.DATA:
        contents = game_to_data(loaded)
    else:
        contents = game_to_c(loaded, "game" if symbol is None else symbol).encode()
    if output is None:
        print(contents.decode(), end="")
        return
    OutputFile(output, "export", inputs=[game], force=force).write(contents)
    if as_json:
        named = {"name": loaded.name, "rules_hash": rules_hash(loaded)}
        print_json(named | {"format": form, "bytes": len(contents)})
    else:
        kind = "a data file" if form is Form.DATA else "a C header"
        tell(f"Wrote {output}, {kind}: {loaded.name}, rules {rules_hash(loaded)}.")
