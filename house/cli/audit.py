from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import JsonOption, Panel, console, print_json, progress_bar, table

if TYPE_CHECKING:
    from house.floor.audit import Audit

PANEL = Panel.PLAY


def command(
    journal: Annotated[
        Path | None, typer.Argument(help="A table's journal.", show_default="the table's own")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Settle the table's journal again, and set its return against the exact one.

    Exits 1 if any round was settled wrongly. The table may be running meanwhile.

    Example: double-holdem audit --json
    """
    from house.floor.audit import audit
    from house.floor.exact import exact_returns
    from house.floor.records import open_journal

    with open_journal(journal, read_only=True) as opened, progress_bar("Solving") as progress:
        found = audit(opened, lambda game: exact_returns(game, progress))
    if as_json:
        print_json(found.to_dict())
    else:
        _show(found, opened.path)
    raise typer.Exit(1 if found.mismatches else 0)


def _show(found: "Audit", path: Path) -> None:
    from house.floor.audit import CONFIDENCE
    from house.floor.money import format_credits

    out = console()
    out.print(f"Journal: {path}", soft_wrap=True)
    out.print(f"Rounds settled again: {found.rounds:,}. Mismatches: {len(found.mismatches):,}.")
    for mismatch in found.mismatches:
        out.print(f"  Round {mismatch.round:,}: {mismatch.problem}")
    if found.abandoned:
        out.print(f"Checked or folded by the kiosk after the player left: {found.abandoned:,}.")
    if found.unfinished:
        out.print("One more round is unfinished, and resumes when the table next opens.")
    out.print(f"Credits{' before it' * found.unfinished}: {format_credits(found.credits)}")
    for game, meters in found.meters.items():
        for (bet, name), amount in meters.items():
            out.print(f"Meter {name} of {bet}, in {game}: {format_credits(amount)}")
    for key, played in found.games.items():
        out.print(f"\n{played.game.name} (rules {key[:8]})")
        rows = table(
            "Wager", "Rounds", "Staked", "Net", "Return", "Exact", f"{CONFIDENCE:.0%} band"
        )
        for tally in played.tallies:
            rows.add_row(
                tally.name,
                f"{tally.rounds:,}",
                format_credits(tally.staked),
                format_credits(tally.net, signed=True),
                f"{float(tally.actual_return):+.2%}",
                f"{float(tally.exact.mean):+.4%}",
                "{:+.1%} to {:+.1%}".format(*tally.band),
            )
        out.print(rows)
        outside = ", ".join(tally.name for tally in played.tallies if not tally.within_band)
        early = ", ".join(tally.name for tally in played.tallies if tally.too_few_rounds)
        if early:
            out.print(f"Too few rounds to judge, as one rare pay can swing it: {early}.")
        if outside:
            out.print(f"Outside the band: {outside}.")
        elif not early:
            out.print("Every return is within its band.")
    if found.games:
        out.print(
            "\nA return is the player's net per unit staked; the main game's is per ante. Its exact"
            " return assumes best play, so mistakes lower the actual one. The band is a normal"
            " approximation, and is rough until the rare pays have come up."
        )
