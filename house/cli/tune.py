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
    open_game,
    print_json,
    progress_bar,
    tell,
)
from house.cli._design import TableOption
from house.errors import InputError

if TYPE_CHECKING:
    from house.design.dials import Dial
    from house.design.tuning import Proposal, TunedOptions, Tuning
    from house.present.blocks import Table

PANEL = Panel.DESIGN

_WITHIN = "0.005%"


def command(
    game: GameArgument = DEFAULT_GAME,
    *,
    target: Annotated[
        list[str],
        typer.Option(
            metavar="EDGE",
            help="The house edge to aim for: 2.5%. Several, as in 2,4,6, make a set of options.",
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
    from house.design.tuning import TunedOptions, parse_targets, parse_within, tune, tune_options
    from house.game import game_to_toml
    from house.game.files.loading import game_text
    from house.storage.outputs import OutputFile

    file = OutputFile(output, "tune", updates=game, force=force) if output else None
    rules, text = open_game(game, option), game_text(game)
    targets = [edge for typed in target for edge in parse_targets(typed)]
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
        _show(result, gentle, is_gentle=parse_within(within) is None)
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


def _show(result: "Tuning | TunedOptions", gentle: "Tuning | None", *, is_gentle: bool) -> None:
    from house.design.tuning import Tuning
    from house.present.blocks import Callout
    from house.present.figures import percent
    from house.present.terminal import show

    if isinstance(result, Tuning):
        tunings = [result]
        columns = [(f"No. {n}", result, one) for n, one in enumerate(result.proposals, 1)]
        pays = f"{result.title} pays" + (f", option {result.option}," if result.option else "")
    else:
        tunings = list(result.options.values())
        columns = [(f"Option {name}", t, t.proposals[0]) for name, t in result.options.items()]
        pays = f"{tunings[0].title} pays"
    first = tunings[0]
    targets = ", ".join(percent(tuning.target) for tuning in tunings)
    held = "" if first.present.key.is_side_bet else ", if the player does not adapt"
    remarks = [
        'Every house edge is exact. * marks a changed pay. "+1 costs" is the edge lost by '
        f"paying one unit more than now{held}.",
        first.note,
        _nearness(tunings, is_gentle),
        _gentler(first, gentle.proposals[0]) if gentle else "",
    ]
    now = ("Now", first, first.present)
    show(
        Callout(f"{first.present.game.name}: {pays} for a house edge of {targets}"),
        *(_listing([now, *columns[start : start + 3]]) for start in range(0, len(columns), 3)),
        "\n".join(filter(None, remarks)),
    )
    for name, _, proposal in columns:
        for warning in proposal.analysis.warnings:
            if warning not in first.present.game.warnings:
                tell(f"Warning: {name}: {warning}")


def _nearness(tunings: "list[Tuning]", is_gentle: bool) -> str:
    from house.present.figures import percent

    if missed := [tuning for tuning in tunings if not tuning.reached]:
        which = "the target" if len(tunings) == 1 else ", ".join(percent(t.target) for t in missed)
        mend = "unlock a line or add one" if tunings[0].locked else "add a line or change the rules"
        return (
            f"No table found is within {percent(missed[0].within)} of {which}; these are the "
            f"nearest. To come closer, {mend}."
        )
    within = percent(max(tuning.within for tuning in tunings), 3)
    advice = "" if is_gentle else "; widen --within for gentler changes"
    return f"Tables within {within} count as on target{advice}."


def _gentler(tuning: "Tuning", gentle: "Proposal") -> str:
    from house.present.figures import percent

    if gentle in tuning.proposals:
        return ""
    changed = [dial for dial in gentle.dials if dial not in tuning.present.dials]
    change = "; ".join(f"{dial.line} {dial.shown}" for dial in changed) or "no change"
    edge = percent(gentle.house_edge)
    return f"Gentler: {change} gives {edge}. To take that, add --within gentle."


def _listing(columns: "list[tuple[str, Tuning, Proposal]]") -> "Table":
    from house.design.pay_costs import LinePrices, pay_amount
    from house.game.amounts import format_amount
    from house.present.blocks import Table
    from house.present.figures import percent

    names, tunings, shown = zip(*columns, strict=True)
    present = shown[0]
    prices = LinePrices(present.game, present.key, present.analysis)
    all_odds = all(isinstance(pay, Fraction) for _, pay in present.pays)
    odds, returned_stake = ("for 1", 1) if present.pays.for_one else ("to 1", 0)

    def cell(dial: "Dial", now: "Dial") -> str:
        pay = format_amount(pay_amount(dial.value) + returned_stake) if all_odds else dial.shown
        return pay if dial == now else f"* {pay}"

    rows = []
    for place, (now, *others) in enumerate(zip(*(one.dials for one in shown), strict=True)):
        label = f"{now.line} (locked)" if now.line in tunings[0].locked else str(now.line)
        cost = prices.unit_cost(place) if place < len(prices.lines) else Fraction(1, 100)
        if cost is None:
            rows.append([label, "", cell(now, now), *("same" for _ in others)])
        else:
            rows.append([label, percent(cost), *(cell(dial, now) for dial in (now, *others))])
    misses = (one.house_edge - t.target for t, one in zip(tunings, shown, strict=True))
    rows += [
        ["House edge", "", *(percent(one.house_edge) for one in shown)],
        ["From the target", "", *(f"{float(miss):+z.4%}" for miss in misses)],
        ["Standard deviation", "", *(f"{one.analysis.standard_deviation:.4f}" for one in shown)],
    ]
    return Table("", [f"Pays, {odds}" if all_odds else "Pays", "+1 costs", *names], rows)
