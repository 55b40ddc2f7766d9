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
    from house.design.importing import MAX_SHEET_BYTES, import_paytable
    from house.game import game_to_toml, load_game
    from house.game.loading import game_text
    from house.game.words import paytable_in_words
    from house.storage.atomic import write_atomic

    rules = load_game(game)
    if sheet == "-" and sys.stdin.isatty():
        tell("Paste the hands and pays, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    given = sys.stdin.buffer.read(MAX_SHEET_BYTES + 1) if sheet == "-" else sheet
    done = import_paytable(rules, given, table=table, column=column)
    tell(f"{done.key.title} now pays: {paytable_in_words(done.pays)}")
    for warning in done.game.warnings:
        tell(f"Warning: {warning}")
    text = game_to_toml(done.game, over=game_text(game))
    if output:
        write_atomic(output, text)
        tell(f"Wrote {output}")
    else:
        sys.stdout.buffer.write(text.encode())
