from pathlib import Path
from typing import Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    ForceOption,
    GameArgument,
    NoCacheOption,
    OptionOption,
    Panel,
    ThreadsOption,
    open_game,
    progress_bar,
    tell,
)
from house.cli._design import SchedulerOption

PANEL = Panel.DESIGN

Values = list[str] | None


def _axis(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text, rich_help_panel="What to vary")


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The CSV file to write, or resume."),
    ] = Path("sweep.csv"),
    qualifiers: Annotated[
        Values, _axis("--qualifier", "LIST", 'Qualifiers: "always,pair,pair of fours".')
    ] = None,
    dealers: Annotated[
        Values, _axis("--dealer", "LIST", "Dealer rules: best-two,high-point,two-cards.")
    ] = None,
    raises: Annotated[
        Values, _axis("--raise", "LIST", "Raise sizes: 1,2,3, or by street: preflop=3,3+4.")
    ] = None,
    paytables: Annotated[
        Values, _axis("--paytable", "FILE", "A CSV or .xlsx of hands and pays. Repeat it.")
    ] = None,
    pays: Annotated[
        Values, _axis("--pay", "HAND=LIST", 'One line\'s pays: "full house=2,3". Repeat it.')
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            "--table",
            "--side-bet",
            metavar="NAME",
            help="Whose pays vary: ante, blind, raises, blind.pays_on_loss or a side bet's name.",
            rich_help_panel="What to vary",
        ),
    ] = None,
    force: ForceOption = False,
    option: OptionOption = None,
    scheduler: SchedulerOption = None,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Solve every combination of some rules into one CSV. Run it again to resume.

    Example: double-holdem sweep casino-holdem --qualifier pair,44,88 --raise 2,3 -o sweep.csv
    """
    from house.design import sweep
    from house.storage.outputs import check_place

    check_place(output, inputs=[game])
    rules = open_game(game, option)
    with progress_bar(f"Sweeping {rules.name}") as progress:
        sweep(
            rules,
            output,
            qualifiers=qualifiers or (),
            dealers=dealers or (),
            raises=raises or (),
            pays=pays or (),
            paytables=map(Path, paytables or ()),
            table=table,
            force=force,
            scheduler=scheduler,
            threads=threads,
            cache=not no_cache,
            progress=progress,
            tell=tell,
        )
