from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    NoCacheOption,
    Panel,
    ThreadsOption,
    open_game,
    print_json,
    progress_bar,
)

PANEL = Panel.DESIGN


def command(
    game: GameArgument = DEFAULT_GAME,
    json: JsonOption = False,
    full: Annotated[
        bool, typer.Option("--full", help="Give every hand its own row in the return table.")
    ] = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """The exact house edge and return table of a game, with best play.

    Example: double-holdem analyze my-game.toml
    """
    from house.analysis import analyze
    from house.cli._analysis import show_analysis

    rules = open_game(game)
    with progress_bar(f"Solving {rules.name}") as progress:
        analysis = analyze(rules, threads=threads, cache=not no_cache, progress=progress)
    if json:
        print_json(analysis.to_dict())
    else:
        show_analysis(analysis, full=full)
