"""What the commands that solve a game share: the cluster, and their warnings."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from house.cli._common import tell
from house.game.model import Game

if TYPE_CHECKING:
    from house.analysis.solver.cluster import Cluster

_LONG_SECONDS = 600


def cluster_at(scheduler: str | None) -> AbstractContextManager["Cluster | None"]:
    if scheduler is None:
        return nullcontext()
    from house.analysis.solver.cluster import connect

    return connect(scheduler, tell)


def warn_if_long(seconds: float, scheduler: str | None) -> None:
    if seconds > _LONG_SECONDS:
        time = f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"
        spread = "A cluster's workers share that" if scheduler else "--scheduler would share it out"
        tell(f"This will take about {time} on this machine. {spread}, and Ctrl-C stops it.")


def warn(warnings: Iterable[str], game: Game) -> None:
    """Pass on the warnings that opening the game did not."""
    sys.stdout.flush()
    told = game.warnings
    for warning in warnings:
        if warning not in told:
            tell(f"Warning: {warning}")
