from typing import Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    NoCacheOption,
    OptionOption,
    Panel,
    SeedOption,
    ThreadsOption,
    open_game,
    print_json,
    progress_bar,
    read_count,
)
from house.cli._design import SchedulerOption

PANEL = Panel.DESIGN


def command(
    game: GameArgument = DEFAULT_GAME,
    sees: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CARDS",
            help="A leak to solve, such as river or dealer,dealer; repeat it for more.",
            show_default="each single card",
        ),
    ] = None,
    seats: Annotated[
        list[int] | None,
        typer.Option(
            min=2, max=7, help="Seats that share cards; repeat it for more.", show_default="2 to 7"
        ),
    ] = None,
    deals: Annotated[
        int | None,
        typer.Option(
            parser=read_count,
            metavar="N",
            help="Deals to sample for each number of seats.",
            show_default="enough for ±0.035 points, or up to ±0.13 where deals are slow",
        ),
    ] = None,
    seed: SeedOption = 0,
    option: OptionOption = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """How a game can be beaten by seen or shared cards, and the dealing that stops it.

    Example: double-holdem protect casino-holdem
    """
    from house.analysis.protection.study import ALL_TABLES, estimate, protect
    from house.cli._analysis import cluster_at, warn, warn_if_long
    from house.present.blocks import Heading
    from house.present.protection import protection_blocks
    from house.present.terminal import show

    rules = open_game(game, option)
    asked: dict[str, Any] = {"leaks": sees, "seats": seats or ALL_TABLES, "deals": deals}
    asked |= {"seed": seed, "threads": threads, "cache": not no_cache}
    warn_if_long(estimate(rules, **asked), scheduler)
    with (
        cluster_at(scheduler) as cluster,
        progress_bar(f"Protecting {rules.name}") as progress,
    ):
        protection = protect(rules, **asked, progress=progress, cluster=cluster)
    if json:
        print_json(protection.to_dict())
    else:
        show(Heading(f"{rules.name}: game protection", top=True), *protection_blocks(protection))
    warn(protection.analysis.warnings, rules)
