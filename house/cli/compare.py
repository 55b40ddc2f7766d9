from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import (
    ForceOption,
    JsonOption,
    NoCacheOption,
    Panel,
    ThreadsOption,
    open_game,
    print_json,
    progress_bar,
    tell,
)
from house.errors import IllegalError

PANEL = Panel.DESIGN
_SHEET = "The sell sheet"


def command(
    games: Annotated[
        list[str],
        typer.Argument(
            metavar="PRESET|FILE",
            help="Two revisions, the earlier first; or two or more different games.",
        ),
    ],
    changes: Annotated[
        bool | None,
        typer.Option(
            "--changes/--side-by-side",
            help="Take two games as revisions, or as different games.",
            show_default="by their names, cards and streets",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write a one-page PDF that sells the first game, or the later of two revisions.",
            rich_help_panel=_SHEET,
        ),
    ] = None,
    theme: Annotated[
        Path | None,
        typer.Option(help="A theme file: logo, colours and contact line.", rich_help_panel=_SHEET),
    ] = None,
    paper: Annotated[
        str | None,
        typer.Option(
            metavar="a4|letter", help="Its size.", show_default="a4", rich_help_panel=_SHEET
        ),
    ] = None,
    min_ante: Annotated[
        str | None,
        typer.Option(
            "--min-ante",
            "--ante",
            metavar="MONEY",
            help="For the win per hour, such as 25 or €5.",
            show_default="10",
            rich_help_panel=_SHEET,
        ),
    ] = None,
    rounds_per_hour: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="For the win per hour.", show_default="40", rich_help_panel=_SHEET
        ),
    ] = None,
    json: JsonOption = False,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Price each change between two revisions, or set games side by side on a sell sheet.

    Example: double-holdem compare draft-1.toml draft-2.toml

    Example: double-holdem compare my-game.toml three-card-poker caribbean-stud -o sheet.pdf
    """
    from house.analysis.comparison import compare
    from house.analysis.solver.work import Work
    from house.cli._analysis import warn
    from house.present.comparison import comparison_blocks
    from house.present.terminal import show
    from house.storage.outputs import check_place

    if not output and (theme or paper or min_ante or rounds_per_hour):
        raise IllegalError(
            "--theme, --paper, --min-ante and --rounds-per-hour are for the sell sheet; "
            "add -o sheet.pdf"
        )
    if output and changes:
        raise IllegalError(
            "a sell sheet lists no changes; for those in a PDF, use: report NEW --since OLD"
        )
    rules = [open_game(game) for game in games]
    with progress_bar("Comparing") as progress:
        work = Work.of(threads, not no_cache, progress)
        if output:
            from house.present.description import description_warnings
            from house.report import TableTerms, write_sell_sheet

            check_place(output, inputs=games)
            sheet = {"theme": theme, "paper": paper or "a4", "force": force}
            terms = TableTerms(ante=min_ante, rounds_per_hour=rounds_per_hour)
            comparison = work.run(
                write_sell_sheet, rules, output, changes=changes, terms=terms, **sheet
            )
        else:
            comparison = work.run(compare, *rules, changes=changes)
    if json:
        print_json(comparison.to_dict())
    else:
        show(*comparison_blocks(comparison, games))
    own = comparison.games[0 if comparison.steps is None else 1]
    warn(own.warnings, own.game)
    if output:
        sold = [game.name for game in rules].index(own.game.name)
        warn(description_warnings(own.game), own.game)
        tell(f"Wrote {output}, which sells {own.game.name} ({games[sold]})")
        if sold:
            tell("That was taken as the later of two revisions. --side-by-side sells the first.")
    elif changes is None and comparison.steps is None and len(games) == 2:
        tell("These were taken as different games. If they are revisions of one, add --changes.")
