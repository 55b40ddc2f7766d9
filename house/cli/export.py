from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    ForceOption,
    GameArgument,
    OptionOption,
    Panel,
    open_game,
    tell,
)

PANEL = Panel.EVALUATOR


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The header to write.", show_default="the screen"),
    ] = None,
    symbol: Annotated[str, typer.Option(help="The name of the game in C.")] = "game",
    options: OptionOption = None,
    force: ForceOption = False,
) -> None:
    """Write a game as constant C data, for a terminal that is built on the C kit.

    Example: double-holdem export double-holdem -o game.h
    """
    from house.game import rules_hash
    from house.storage.outputs import OutputFile
    from house.vendor.export import game_to_c

    loaded = open_game(game, options)
    header = game_to_c(loaded, symbol)
    if output is None:
        print(header, end="")
        return
    OutputFile(output, "export", inputs=[game], force=force).write(header)
    tell(f"Wrote {output}: {loaded.name}, rules {rules_hash(loaded)}.")
