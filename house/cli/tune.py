from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    NoCacheOption,
    Panel,
    ThreadsOption,
    console,
    open_game,
    print_json,
    progress_bar,
    tell,
)
from house.cli._common import table as plain_table
from house.cli._design import TableOption
from house.errors import InputError

if TYPE_CHECKING:
    from house.design.tuning import Tuning

PANEL = Panel.DESIGN


def command(
    game: GameArgument = DEFAULT_GAME,
    *,
    target: Annotated[str, typer.Option(metavar="EDGE", help="The house edge to aim for: 2.5%.")],
    table: TableOption = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="HAND", help="Keep this line's pay. Repeat it, or use commas."),
    ] = None,
    within: Annotated[
        str,
        typer.Option(
            metavar="EDGE", help="Among tables this near the target, prefer the least changed."
        ),
    ] = "0.005%",
    count: Annotated[int, typer.Option(help="How many paytables to propose.")] = 3,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a proposal as a game file."),
    ] = None,
    pick: Annotated[int, typer.Option(min=1, help="Which proposal to write.")] = 1,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Propose round-numbered paytables near a target house edge, each solved exactly.

    Example: double-holdem tune --target 2.5% --lock "full house" -o tuned.toml
    """
    from house.design import tune
    from house.game import game_to_toml
    from house.game.loading import game_text
    from house.storage.atomic import write_atomic

    rules = open_game(game)
    locked = [hand for hands in lock or () for hand in hands.split(",") if hand.strip()]
    _require_proposal(pick, count)
    with progress_bar(f"Tuning {rules.name}") as progress:
        tuning = tune(
            rules,
            target,
            table=table,
            locked=locked,
            count=count,
            within=within,
            threads=threads,
            cache=not no_cache,
            progress=progress,
        )
    if json:
        print_json(tuning.to_dict())
    else:
        _show(tuning)
    if output:
        _require_proposal(pick, len(tuning.proposals))
        write_atomic(output, game_to_toml(tuning.proposals[pick - 1].game, over=game_text(game)))
        tell(f"Wrote proposal {pick} to {output}")


def _require_proposal(pick: int, count: int) -> None:
    if pick > count:
        raise InputError(f"--pick is {pick}, but the last proposal is number {count}")


def _show(tuning: "Tuning") -> None:
    from house.analysis.figures import percent
    from house.design.pay_costs import LinePrices
    from house.game.amounts import format_amount

    out, present = console(), tuning.present
    prices = LinePrices(present.game, present.key, present.analysis)
    out.print(
        f"{present.game.name}: {tuning.title} pays for a house edge of {percent(tuning.target)}",
        style="bold",
    )
    for first in range(0, len(tuning.proposals), 3):
        shown = [present, *tuning.proposals[first : first + 3]]
        numbers = (f"No. {first + n}" for n in range(1, len(shown)))
        listing = plain_table("Pays, to 1", "+1 costs", "Now", *numbers)
        for lines in zip(*(one.pays for one in shown), strict=True):
            line, now = lines[0]
            listing.add_row(
                f"{line}{' (locked)' * (line in tuning.locked)}",
                percent(prices.gains(line, [now + 1])[0]),
                *(f"{'* ' * (pay != now)}{format_amount(pay)}" for _, pay in lines),
            )
        listing.add_row()
        listing.add_row("House edge", "", *(percent(one.house_edge) for one in shown))
        misses = (f"{float(one.house_edge - tuning.target):+z.4%}" for one in shown)
        listing.add_row("From the target", "", *misses)
        spreads = (f"{one.analysis.standard_deviation:.4f}" for one in shown)
        listing.add_row("Standard deviation", "", *spreads)
        out.print("", listing)
    held = "" if present.key.is_side_bet else ", if the player does not adapt"
    out.print(
        '\nEvery house edge is exact. * marks a changed pay. "+1 costs" is the edge lost by '
        f"paying one unit more than now{held}."
    )
    if tuning.reached:
        out.print(
            f"Tables within {percent(tuning.within, 3)} count as on target; "
            "widen --within for gentler changes."
        )
    else:
        mend = "unlock a line or add one" if tuning.locked else "add a line or change the rules"
        out.print(
            f"No table found is within {percent(tuning.within)} of the target; these are the "
            f"nearest. To come closer, {mend}."
        )
