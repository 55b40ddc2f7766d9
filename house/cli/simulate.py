from functools import partial
from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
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
    rounds: Annotated[
        int, typer.Option(parser=read_count, metavar="N", help="As 1000000, 1,000,000 or 1e6.")
    ] = 10_000_000,
    seed: SeedOption = None,
    seats: Annotated[int, typer.Option(min=1, max=7, help="Seats at the full table.")] = 7,
    strategy: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|NAME",
            help='A strategy file, "card", or a model of casual play such as calls-too-much.',
            show_default="best play",
        ),
    ] = None,
    option: OptionOption = None,
    no_side_bets: Annotated[
        bool, typer.Option("--no-side-bets", help="Deal only the main game.")
    ] = False,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
) -> None:
    """Deal real cards to best play or a strategy, and set the result beside the exact edge.

    Example: double-holdem simulate --rounds 1e8 --seed 1
    """
    from house.analysis.simulation import seconds_to_simulate, simulate
    from house.analysis.solver.cluster import simulate_on
    from house.cli._analysis import cluster_at, warn, warn_if_long
    from house.present.simulation import simulation_blocks
    from house.present.terminal import show

    rules = open_game(game, option)
    warn_if_long(seconds_to_simulate(rules, rounds, threads), scheduler)
    with (
        cluster_at(scheduler) as cluster,
        progress_bar(f"Simulating {rules.name}") as progress,
    ):
        run = partial(simulate_on, cluster) if cluster else simulate
        result = run(
            rules,
            rounds,
            seed=seed,
            seats=seats,
            strategy=strategy,
            side_bets=not no_side_bets,
            threads=threads,
            progress=progress,
        )
    if json:
        print_json(result.to_dict())
    else:
        show(*simulation_blocks(result))
    warn(result.warnings, rules)
