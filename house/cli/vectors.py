from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    ForceOption,
    GameArgument,
    JsonOption,
    OptionOption,
    Panel,
    SeedOption,
    open_game,
    print_json,
    progress_bar,
    read_count,
    tell,
)

PANEL = Panel.EVALUATOR


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[Path, typer.Option("--output", "-o", help="The CSV file to write.")] = Path(
        "rounds.csv"
    ),
    rounds: Annotated[
        int,
        typer.Option(
            "--rounds", "--random", parser=read_count, metavar="N", help="Random rounds to add."
        ),
    ] = 0,
    seed: SeedOption = None,
    options: OptionOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write rounds with their right pays, to test a terminal against.

    They cover every line of every table, and every way that a round can end.

    Example: double-holdem vectors double-holdem -o rounds.csv --rounds 10000 --seed 1
    """
    from house.game import rules_hash
    from house.storage.outputs import check_place
    from house.vendor.vectors import write_vectors

    loaded = open_game(game, options)
    check_place(output, inputs=[game])
    with progress_bar("Dealing") as progress:
        written = write_vectors(
            loaded, output, rounds, seed=seed or 0, force=force, progress=progress
        )
    for line in written.uncovered:
        tell(f"Warning: no deal was found that pays this line, so it is not covered. {line}")
    if as_json:
        print_json({"name": loaded.name, "rules_hash": rules_hash(loaded), **asdict(written)})
    else:
        tell(
            f"Wrote {output}: {written.chosen:,} chosen rounds and {written.random:,} random ones "
            f"of {loaded.name}, rules {rules_hash(loaded)}."
        )
