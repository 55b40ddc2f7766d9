import re
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    ForceOption,
    GameArgument,
    JsonOption,
    NoCacheOption,
    OptionOption,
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
    from rich.table import Table

    from house.design.dials import Dial
    from house.design.tuning import Proposal, TunedOptions, Tuning

PANEL = Panel.DESIGN

_WITHIN = "0.005%"


def command(
    game: GameArgument = DEFAULT_GAME,
    *,
    target: Annotated[
        list[str],
        typer.Option(
            metavar="EDGE",
            help="The house edge to aim for: 2.5%. Several, as in 2%,4%, make a set of options.",
        ),
    ],
    table: TableOption = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HAND",
            help="Keep this line's pay, or meter's contribution. Repeat it, or use commas.",
        ),
    ] = None,
    within: Annotated[
        str,
        typer.Option(
            metavar="EDGE",
            help="Among tables this near the target, prefer the least changed. "
            '"gentle" finds how near small changes can come.',
        ),
    ] = _WITHIN,
    count: Annotated[int, typer.Option(help="How many paytables to propose.")] = 3,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a proposal as a game file."),
    ] = None,
    pick: Annotated[int, typer.Option(min=1, help="Which proposal to write.")] = 1,
    force: ForceOption = False,
    option: OptionOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Propose round-numbered paytables near a target house edge, each solved exactly.

    Example: double-holdem tune --target 2.5% --lock "full house" -o tuned.toml
    """
    from house.analysis.solver.kept import keeping_showdowns
    from house.design.tuning import TunedOptions, tune, tune_options
    from house.game import game_to_toml
    from house.game.files.loading import game_text
    from house.storage.outputs import OutputFile

    file = OutputFile(output, "tune", updates=game, force=force) if output else None
    rules, text = open_game(game, option), game_text(game)
    targets = [one for some in target for one in re.split(r"(?<=%)\s*[,;]?\s*(?=[^\s,;])", some)]
    locked = [hand for hands in lock or () for hand in hands.split(",") if hand.strip()]
    _require_proposal(pick, count if len(targets) == 1 else 1)
    with progress_bar(f"Tuning {rules.name}") as progress, keeping_showdowns():
        how: dict[str, Any] = {"table": table, "locked": locked}
        how |= {"threads": threads, "cache": not no_cache, "progress": progress}
        if len(targets) > 1:
            result: Tuning | TunedOptions = tune_options(rules, targets, within=within, **how)
        else:
            result = tune(rules, targets[0], count=count, within=within, **how)
        gentle = None
        if len(targets) == 1 and within == _WITHIN and not json:
            gentle = tune(rules, targets[0], count=1, within="gentle", **how)
    if json:
        print_json(result.to_dict())
    else:
        _show(result, gentle)
    if file:
        if isinstance(result, TunedOptions):
            made, what = result.game, f"options {', '.join(result.options)}"
        else:
            _require_proposal(pick, len(result.proposals))
            made, what = result.proposals[pick - 1].game, f"proposal {pick}"
        file.write(game_to_toml(made, over=text))
        tell(f"Wrote {what} to {output}")


def _require_proposal(pick: int, count: int) -> None:
    if pick > count:
        raise InputError(f"--pick is {pick}, but the last proposal is number {count}")


def _show(result: "Tuning | TunedOptions", gentle: "Tuning | None") -> None:
    from house.design.tuning import Tuning
    from house.present.figures import percent

    if isinstance(result, Tuning):
        tunings = [result]
        columns = [(f"No. {n}", result, one) for n, one in enumerate(result.proposals, 1)]
    else:
        tunings = list(result.options.values())
        columns = [(f"Option {name}", t, t.proposals[0]) for name, t in result.options.items()]
    out, first = console(), tunings[0]
    targets = ", ".join(percent(tuning.target) for tuning in tunings)
    title = f"{first.present.game.name}: {first.title} pays for a house edge of {targets}"
    out.print(title, style="bold")
    for start in range(0, len(columns), 3):
        out.print("", _listing([("Now", first, first.present), *columns[start : start + 3]]))
    held = "" if first.present.key.is_side_bet else ", if the player does not adapt"
    out.print(
        '\nEvery house edge is exact. * marks a changed pay. "+1 costs" is the edge lost by '
        f"paying one unit more than now{held}."
    )
    if missed := [tuning for tuning in tunings if not tuning.reached]:
        which = "the target" if len(tunings) == 1 else ", ".join(percent(t.target) for t in missed)
        mend = "unlock a line or add one" if first.locked else "add a line or change the rules"
        out.print(
            f"No table found is within {percent(missed[0].within)} of {which}; these are the "
            f"nearest. To come closer, {mend}."
        )
    else:
        within = percent(max(tuning.within for tuning in tunings), 3)
        out.print(f"Tables within {within} count as on target; widen --within for gentler changes.")
    if gentle and (near := gentle.proposals[0]) not in first.proposals:
        changed = [dial for dial in near.dials if dial not in first.present.dials]
        change = "; ".join(f"{dial.line} {dial.shown}" for dial in changed) or "no change"
        edge = percent(near.house_edge)
        out.print(f"Gentler: {change} gives {edge}. To take that, add --within gentle.")
    for name, _, proposal in columns:
        for warning in proposal.analysis.warnings:
            if warning not in first.present.game.warnings:
                tell(f"Warning: {name}: {warning}")


def _listing(columns: "list[tuple[str, Tuning, Proposal]]") -> "Table":
    from house.design.pay_costs import LinePrices, pay_amount
    from house.game.amounts import format_amount
    from house.present.figures import percent

    names, tunings, shown = zip(*columns, strict=True)
    present = shown[0]
    prices = LinePrices(present.game, present.key, present.analysis)
    for_one = present.pays.for_one
    plain = all(isinstance(pay, Fraction) for _, pay in present.pays)

    def text(dial: "Dial") -> str:
        return format_amount(pay_amount(dial.value) + for_one) if plain else dial.shown

    heading = "Pays" + f", {'for' if for_one else 'to'} 1" * plain
    listing = plain_table(heading, "+1 costs", *names)
    for place, dials in enumerate(zip(*(one.dials for one in shown), strict=True)):
        now = dials[0]
        cost = prices.unit_cost(place) if place < len(prices.lines) else Fraction(1, 100)
        listing.add_row(
            f"{now.line}{' (locked)' * (now.line in tunings[0].locked)}",
            "" if cost is None else percent(cost),
            text(now),
            *("same" if cost is None else "* " * (dial != now) + text(dial) for dial in dials[1:]),
        )
    misses = (one.house_edge - t.target for t, one in zip(tunings, shown, strict=True))
    listing.add_row()
    listing.add_row("House edge", "", *(percent(one.house_edge) for one in shown))
    listing.add_row("From the target", "", *(f"{float(miss):+z.4%}" for miss in misses))
    spreads = (f"{one.analysis.standard_deviation:.4f}" for one in shown)
    listing.add_row("Standard deviation", "", *spreads)
    return listing
