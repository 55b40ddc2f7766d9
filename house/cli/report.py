from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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

if TYPE_CHECKING:
    from house.game import Game

PANEL = Panel.DESIGN
_TABLE = "The table"


def _money(help: str) -> Any:
    return typer.Option(metavar="MONEY", help=help, rich_help_panel=_TABLE)


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .pdf, .html, .xlsx or .csv file. Repeat it for several.",
            show_default="GAME-report.html",
        ),
    ] = None,
    option: OptionOption = None,
    strategy: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|new",
            help="The rack card's strategy. Making a new one can take a minute.",
            show_default="a preset's card, if it fits",
        ),
    ] = None,
    protection: Annotated[
        bool, typer.Option("--protection", help="Add what seen and shared cards are worth. Slow.")
    ] = False,
    casual: Annotated[
        bool, typer.Option("--casual", help="Add the win and hold for each model of casual play.")
    ] = False,
    min_ante: Annotated[str | None, _money("The smallest ante.")] = None,
    max_ante: Annotated[str | None, _money("The largest ante.")] = None,
    max_side_bet: Annotated[str | None, _money("The largest side bet.")] = None,
    max_payout: Annotated[
        str | None, _money("The most that one seat's main game wins in a round.")
    ] = None,
    rounds_per_hour: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="For the win per hour.", show_default="40", rich_help_panel=_TABLE
        ),
    ] = None,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Write a game's math report: a PDF, a page, a workbook with live formulas, or CSV.

    Example: double-holdem report my-game.toml -o report.pdf -o report.xlsx
    """
    from house.analysis.protection.study import estimate
    from house.cli._analysis import warn, warn_if_long
    from house.present.figures import verdict
    from house.report import TableTerms, write_report
    from house.storage.outputs import check_place

    terms = TableTerms(min_ante, max_ante, max_side_bet, max_payout, rounds_per_hour)
    rules, paths = open_game(game, option), output or [Path(f"{Path(game).stem}-report.html")]
    for path in paths:
        check_place(path, inputs=[game])
    if protection:
        warn_if_long(estimate(rules, threads=threads, cache=not no_cache), None)
    with progress_bar(f"Solving {rules.name}") as progress:
        solved = write_report(
            rules,
            *paths,
            terms=terms,
            strategy=strategy,
            protection=protection,
            casual=casual,
            force=force,
            threads=threads,
            cache=not no_cache,
            progress=progress,
        )
    for path in paths:
        tell(f"Wrote {path}")
    if left_out := _left_out(rules, strategy, casual, protection):
        tell(f"Not studied, as the report says: {'; '.join(left_out)}.")
    warn(solved.warnings, rules)
    tell(verdict(solved))


def _left_out(game: "Game", strategy: str | None, casual: bool, protection: bool) -> list[str]:
    """Each with the flag that adds it, which the report itself does not name."""
    from house.game.strategy.shipped import shipped_card

    left_out = []
    if game.decision_streets and strategy is None and shipped_card(game) is None:
        left_out.append("a strategy card (add --strategy new)")
    if not casual:
        left_out.append("casual play (add --casual)")
    if not protection:
        left_out.append("seen and shared cards (add --protection)")
    return left_out
