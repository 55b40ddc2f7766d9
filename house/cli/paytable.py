import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    ForceOption,
    JsonOption,
    NoCacheOption,
    OptionOption,
    Panel,
    ThreadsOption,
    print_json,
    progress_bar,
    tell,
)
from house.cli._design import TableOption
from house.errors import MalformedError, show

if TYPE_CHECKING:
    from house.design.importing import ImportEffect, PaytableImport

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
    worksheet: Annotated[
        str | None,
        typer.Option("--sheet", metavar="NAME", help="Which of a workbook's sheets to read."),
    ] = None,
    options: Annotated[
        bool, typer.Option("--options", help="Take every column of pays, each as an option.")
    ] = False,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="ROWS", help="Rows to leave out: 2 or 2,9-14.")
    ] = None,
    odds: Annotated[
        str | None,
        typer.Option(metavar="to|for", help='Read plain numbers as "to 1" or as "for 1".'),
    ] = None,
    option: OptionOption = None,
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
    force: ForceOption = False,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Put a spreadsheet's paytable into a game file, and show how it was read.

    Example: double-holdem paytable double-holdem pays.xlsx -o my-game.toml
    """
    from house.design.importing import MAX_SHEET_BYTES, import_paytable
    from house.game import game_to_toml, load_game
    from house.game.files.editing import pick_options
    from house.game.files.loading import game_text
    from house.storage.outputs import OutputFile

    file = output and OutputFile(output, "paytable", inputs=[sheet], updates=game, force=force)
    rules, text = pick_options(load_game(game), option) if option else game, game_text(game)
    if sheet == "-" and sys.stdin.isatty():
        tell("Paste the hands and pays, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    given = sys.stdin.buffer.read(MAX_SHEET_BYTES + 1) if sheet == "-" else sheet
    choices = {"sheet": worksheet, "column": column, "options": options, "odds": odds}
    try:
        done = import_paytable(rules, given, table=table, skip=_rows(skip or []), **choices)
    except MalformedError as error:
        if row := re.search(r"\b(row|column) (\d+) \(.*\bleave .*\bout\b", str(error)):
            raise MalformedError(
                f"{error}\nTo leave out {row[1]} {row[2]}, add --skip {row[2]}."
            ) from None
        raise
    _show_reading(done)
    with progress_bar(f"Solving {done.game.name}") as progress:
        effect = done.effect(threads=threads, cache=not no_cache, progress=progress)
    _show_effect(done, effect)
    if json:
        print_json(done.to_dict() | effect.to_dict())
    if file:
        file.write(game_to_toml(done.game, over=text))
        tell(f"Wrote {output}")
    elif not json:
        sys.stdout.buffer.write(game_to_toml(done.game, over=text).encode())


def _rows(typed: list[str]) -> list[int]:
    rows: list[int] = []
    for part in ",".join(typed).split(",") if typed else ():
        found = re.fullmatch(r"\s*([0-9]{1,5})\s*(?:-\s*([0-9]{1,5})\s*)?", part)
        if not found:
            raise MalformedError(
                f"--skip: {show(part)} should be a row's number, or two, as in 9-14"
            )
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        rows += range(first, last + 1)
    return rows


def _show_reading(done: "PaytableImport") -> None:
    from house.game.files.editing import changed_title
    from house.present.blocks import Table
    from house.present.terminal import as_text

    reading, title = done.reading, f"{changed_title(done.before, done.key)}, as it was read"
    if reading.sheet:
        title += f", sheet {reading.sheet!r}"
    if reading.column and len(reading.columns) > 1:
        title += f", column {reading.column!r}"
    headings = ("Column" if reading.across else "Row", "In the sheet", "Read as")
    rows = [(str(r.number), r.text, r.reading or f"passed over: {r.reason}") for r in reading.rows]
    tell(as_text(Table(title, headings, rows, (1, 2), note="\n".join(reading.notes))))


def _show_effect(done: "PaytableImport", effect: "ImportEffect") -> None:
    from house.present.figures import percent

    edges = [f"{percent(effect.before.house_edge)} before"] if effect.before else []
    for name, after in effect.after.items():
        edges.append(f"{percent(after.house_edge)} {f'with option {name}' if name else 'after'}")
    wager = done.key.title if done.key.is_side_bet else "the main game"
    tell(f"\nHouse edge of {wager}: {', '.join(edges)}.")
    for warning in effect.warnings:
        tell(f"Warning: {warning}")
