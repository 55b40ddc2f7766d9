from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import JsonOption, Panel, print_json, progress_bar, tell

PANEL = Panel.CARDROOM

_SHOWN = 20


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Hand histories, .phh or .phhs.")
    ],
    raise_cap: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Raises allowed in a round, for fixed-limit hands that do not say.",
            show_default="no cap",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Replay hand histories, and check them against their recorded stacks.

    Reads fixed-limit and no-limit Texas Hold'em and Double Hold'em in the PHH format. Exits 1 if
    any hand ends with other stacks than it records, and 2 if any cannot be replayed.

    Example: double-holdem replay hands.phhs --json
    """
    from house.cardroom.phh import replay_file

    reports = []
    with progress_bar("Replaying") as progress:
        for file in files:
            reports.append(replay_file(file, raise_cap=raise_cap, keep_going=True))
            progress(len(reports) / len(files))
    hands = sum(report.hands for report in reports)
    unchecked = sum(report.unchecked for report in reports)
    mismatches = [mismatch for report in reports for mismatch in report.mismatches]
    refused = [why for report in reports for why in report.refused]

    for why in refused[:_SHOWN]:
        tell(f"Error: {why}")
    if len(refused) > _SHOWN:
        tell(f"and {len(refused) - _SHOWN:,} more; --json lists them all")
    if as_json:
        print_json(
            {
                "hands": hands,
                "mismatches": len(mismatches),
                "unchecked": unchecked,
                "details": [mismatch._asdict() for mismatch in mismatches],
            }
            | ({"refused": refused} if refused else {})
        )
    elif hands:
        for place, recorded, replayed, note in mismatches[:_SHOWN]:
            print(f"{place}: {note}" if note else place)
            print(f"  recorded  {', '.join(recorded)}\n  replayed  {', '.join(replayed)}")
        if len(mismatches) > _SHOWN:
            print(f"and {len(mismatches) - _SHOWN:,} more; --json lists them all")
        print(f"hands       {hands:,}\nmismatches  {len(mismatches):,}")
        if unchecked:
            print(f"unchecked   {unchecked:,} (legal, but no finishing stacks or no winning cards)")
        if refused:
            print(f"refused     {len(refused):,} (illegal or malformed, and not counted above)")
    if refused or mismatches:
        raise typer.Exit(2 if refused else 1)
