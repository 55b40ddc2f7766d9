"""Options that the designer's commands share."""

from typing import Annotated

import typer

SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler."),
]
TableOption = Annotated[
    str | None,
    typer.Option(
        "--table",
        "--side-bet",
        metavar="NAME",
        help="ante, blind, raises, blind.pays_on_loss or a side bet's name.",
        show_default="the main game's",
    ),
]
