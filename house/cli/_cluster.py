"""The option that sends a command's work to a cluster."""

from typing import Annotated

import typer

SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler."),
]
