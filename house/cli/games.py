from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import ForceOption, JsonOption, Panel, print_json, tell_next_step

PANEL = Panel.DESIGN


def command(
    preset: Annotated[str | None, typer.Argument(help="The preset to write out.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file, not the screen.")
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """List the presets, or write one out, commented, to edit.

    Example: double-holdem games double-holdem -o my-game.toml
    """
    from house.errors import InputError
    from house.game import game_to_dict, game_to_toml, load_game
    from house.storage.outputs import OutputFile

    if preset is None:
        if output:
            raise InputError(f"name the preset to write, as in: games double-holdem -o {output}")
        _list_presets(json)
    elif output:
        text = game_to_toml(load_game(preset))
        OutputFile(output, "games", inputs=[preset], force=force).write(text)
        tell_next_step(output, "analyze")
    elif json:
        print_json(game_to_dict(load_game(preset)))
    else:
        print(game_to_toml(load_game(preset)), end="")


def _list_presets(json: bool) -> None:
    from house.game import load_preset, preset_names
    from house.present.blocks import Table
    from house.present.terminal import show

    games = {name: load_preset(name) for name in preset_names()}
    if json:
        print_json(
            [{"preset": k, "name": v.name, "description": v.description} for k, v in games.items()]
        )
        return
    rows = [[name, f"{game.name}. {game.description}"] for name, game in games.items()]
    show(Table("", ["Preset", "Game"], rows, text_columns=(0, 1)))
