from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    NoCacheOption,
    OptionOption,
    Panel,
    ThreadsOption,
    open_game,
    print_json,
    progress_bar,
)
from house.cli._design import SchedulerOption
from house.errors import InputError

PANEL = Panel.DESIGN


def command(
    game: GameArgument = DEFAULT_GAME,
    json: JsonOption = False,
    full: Annotated[
        bool, typer.Option("--full", help="Give every hand its own row in the return table.")
    ] = False,
    option: OptionOption = None,
    sees: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CARDS",
            help="One or two hidden cards that the player knows: dealer (twice for two), flop, "
            "turn, river.",
        ),
    ] = None,
    meter: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=MONEY", help="Give the return with a meter at this amount."),
    ] = None,
    max_payout: Annotated[
        str | None,
        typer.Option(metavar="MONEY", help="Give the edge at each ante under this table maximum."),
    ] = None,
    ante: Annotated[
        list[str] | None,
        typer.Option(
            metavar="MONEY", help="An ante to try under --max-payout; repeat it for more."
        ),
    ] = None,
    scheduler: SchedulerOption = None,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """The exact house edge and return table of a game, with best play.

    Example: double-holdem analyze my-game.toml
    """
    from house.analysis.analyzer import analyze, seconds_to_analyze
    from house.analysis.caps import analyze_cap, read_cap
    from house.analysis.results import fraction_text
    from house.analysis.side_bets import read_amounts
    from house.analysis.solver.work import Work
    from house.cli._analysis import cluster_at, warn, warn_if_long
    from house.present.analysis import analysis_blocks
    from house.present.caps import cap_table
    from house.present.side_bets import amounts_table
    from house.present.terminal import show
    from house.text.numbers import split_currency

    rules = open_game(game, option)
    amounts = read_amounts(rules, meter or ())
    if ante and max_payout is None:
        raise InputError("--ante is for trying a cap; give --max-payout too")
    limits = None if max_payout is None else read_cap(max_payout, ante)
    seen = None if sees is None else ",".join(sees)
    seconds = seconds_to_analyze(rules, sees=seen, threads=threads, cache=not no_cache)
    warn_if_long(seconds, scheduler)
    with (
        cluster_at(scheduler) as cluster,
        progress_bar(f"Solving {rules.name}") as progress,
    ):
        work, solving = Work.of(threads, not no_cache, progress), 0.2 if limits else 1
        analysis = work.part(0, solving).run(analyze, rules, sees=seen, cluster=cluster)
        cap = work.part(solving, 1).run(analyze_cap, analysis, *limits) if limits else None
    asked = [(side, amounts[side.name]) for side in analysis.side_bets if side.name in amounts]
    if json:
        result = analysis.to_dict()
        if cap:
            result["payout_cap"] = cap.to_dict()
        listed = {entry["name"]: entry for entry in result["side_bets"]}
        for side, at in asked:
            listed[side.name]["return_at_meters"] = fraction_text(side.return_at(at))
        print_json(result)
    else:
        tables = [amounts_table(side, at) for side, at in asked]
        if cap:
            signs = [split_currency(typed)[0] for typed in [max_payout or "", *(ante or ())]]
            signs += [bet.currency for bet in rules.side_bets if bet.stake]
            tables.append(cap_table(cap, next((sign for sign in signs if sign), "$")))
        show(*analysis_blocks(analysis, full=full, more=tables))
    warn(analysis.warnings, rules)
