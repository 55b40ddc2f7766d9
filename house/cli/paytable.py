import sys
from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import Panel, tell
from house.cli._design import TableOption

PANEL = Panel.DESIGN


def command(
    game: Annotated[
        str, typer.Argument(metavar="PRESET | FILE", help="The game that is to have the pays.")
    ],
    sheet: Annotated[
        str,
        typer.Argument(metavar="SHEET", help="A CSV or .xlsx of hands and pays, or - to paste."),
    ],
    table: TableOption = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Which of several columns of pays: a heading or letter."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The game file to write.",
            show_default="standard output",
        ),
    ] = None,
) -> None:
    """Put a spreadsheet's paytable into a game file.

    Example: double-holdem paytable double-holdem pays.xlsx -o my-game.toml
    """
    from house.design.importing import MAX_SHEET_BYTES, load_paytable, read_paytable
    from house.game import game_to_toml, load_game
    from house.game.editing import find_table, with_paytable
    from house.game.words import paytable_in_words, paytable_title
    from house.storage.atomic import write_atomic

    rules = load_game(game)
    key = find_table(rules, table)
    hole = any(pays.hole for place, pays in rules.paytables() if place == key)
    if sheet == "-":
        if sys.stdin.isatty():
            tell("Paste the hands and pays, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        pasted = sys.stdin.buffer.read(MAX_SHEET_BYTES + 1)
        pays = read_paytable(pasted, hole=hole, column=column)
    else:
        pays = load_paytable(sheet, hole=hole, column=column)
    rules = with_paytable(rules, key, pays)
    tell(f"{paytable_title(rules, key)} now pays: {paytable_in_words(pays)}")
    for warning in rules.warnings:
        tell(f"Warning: {warning}")
    if output:
        write_atomic(output, game_to_toml(rules))
        tell(f"Wrote {output}")
    else:
        sys.stdout.buffer.write(game_to_toml(rules).encode())
