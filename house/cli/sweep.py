from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    NoCacheOption,
    Panel,
    ThreadsOption,
    open_game,
    progress_bar,
    tell,
)
from house.cli._design import SchedulerOption
from house.errors import InputError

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
        str | None, _axis("--table", "NAME", "Whose pays vary: ante, blind, blind.pays_on_loss.")
    ] = None,
    scheduler: SchedulerOption = None,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Solve every combination of some rules into one CSV. Run it again to resume.

    Example: double-holdem sweep casino-holdem --qualifier pair,44,88 --raise 2,3 -o sweep.csv
    """
    from house.analysis.cluster import connect
    from house.design import grid
    from house.design.importing import load_paytable
    from house.design.sweeps import Sweep
    from house.game.editing import with_paytable

    rules = open_game(game)
    told = set(rules.warnings)
    key = grid.main_table(rules, table)
    sheets = list(map(load_paytable, paytables or ()))
    rules = with_paytable(rules, key, sheets[0]) if sheets else rules
    axes = [
        *map(grid.dealer_axis, dealers or ()),
        *map(grid.qualifier_axis, qualifiers or ()),
        *(grid.raise_axis(rules, typed) for typed in raises or ()),
        *([grid.paytable_axis(key, sheets)] if sheets else ()),
        *(grid.pay_axis(rules, key, typed) for typed in pays or ()),
    ]
    if not axes:
        raise InputError("say what to vary: --qualifier, --dealer, --raise, --paytable or --pay")
    if output.suffix.lower() in (".xlsx", ".xls", ".toml"):
        raise InputError(f"{output}: a sweep is written as CSV; end the name in .csv")
    games = grid.grid(rules, axes)
    for warning in sorted({w for one in games for w in one.warnings} - told):
        tell(f"Warning: {warning}")
    sweep = Sweep(games, output)
    tell(f"{len(sweep.unsolved):,} of {len(games):,} games to solve")
    try:
        with (
            nullcontext() if scheduler is None else connect(scheduler, tell) as cluster,
            progress_bar(f"Sweeping {rules.name}") as progress,
        ):
            sweep.run(cluster=cluster, threads=threads, cache=not no_cache, progress=progress)
    finally:
        if solved := len(games) - len(sweep.unsolved):
            resume = "; run the same command to resume" * bool(sweep.unsolved)
            tell(f"{output} holds {solved:,} of {len(games):,} games{resume}")
