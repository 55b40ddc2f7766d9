from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    OptionOption,
    Panel,
    SeedOption,
    ThreadsOption,
    console,
    open_game,
    print_json,
    progress_bar,
    read_count,
    table,
)
from house.cli._design import SchedulerOption

if TYPE_CHECKING:
    from house.analysis.simulation import Simulation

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
        _show(result)
    warn(result.warnings, rules)


def _show(result: "Simulation") -> None:
    from house.analysis.simulation import CONFIDENCE
    from house.cli._analysis import show_figures, show_grid
    from house.present.figures import Figure, percent
    from house.present.grids import side_sample_tables

    out, seats, sure = console(), result.table.seats, percent(CONFIDENCE, 0)
    low, high = map(percent, result.confidence_interval)
    away = f"{abs(result.errors_from_exact):.2f} standard errors away"
    independent = f"{result.independent_deviation:.4f} if they shared no cards"
    played = f", played by “{result.strategy.name}”" if result.strategy else ""
    title = f"{result.exact.game.name}{played}: {result.rounds:,} rounds, seed {result.seed}"
    out.print(f"{title}\n", style="bold")
    show_figures(
        [
            Figure("House edge, simulated", percent(result.house_edge), f"{sure}: {low} to {high}"),
            Figure("Standard error", percent(result.standard_error)),
            Figure("House edge, exact", percent(result.exact.house_edge), away),
            Figure(
                "Standard deviation, one seat",
                f"{result.sample.standard_deviation:.4f}",
                f"exactly {result.exact.standard_deviation:.4f}",
            ),
            Figure(
                "Standard deviation, full table",
                f"{result.table.standard_deviation:.4f}",
                independent,
            ),
        ]
    )
    by_rounds = result.house_behind()
    sources = (
        "one seat, from the exact return table",
        f"a table of {seats}, from {result.table.deals:,} simulated deals",
    )
    for which, source in enumerate(sources):
        out.print(f"\nThe house's win in antes at {source}", style="bold")
        listing = table("Rounds", "Mean", f"{sure} from", "to", "Chance behind", text_columns=0)
        for rounds, results in by_rounds.items():
            house = results[which]
            amounts = (f"{amount:+z,.0f}" for amount in (house.mean, *house.band(CONFIDENCE)))
            listing.add_row(f"{rounds:,}", *amounts, percent(house.chance_behind, 2))
        out.print(listing)
    for grid in side_sample_tables(result.side_bets):
        show_grid(grid)
