from typing import Annotated

import typer

from house.cli._common import Panel, ThreadsOption

PANEL = Panel.DESIGN


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8050,
    threads: ThreadsOption = None,
) -> None:
    """Design a game in the browser: change a pay, see the edge, download the report.

    Example: double-holdem dashboard --port 8050
    """
    from contextlib import closing

    import house.web as web
    from house.dashboard.app import SERVER_THREADS, create_app
    from house.dashboard.jobs import Jobs

    with web.listen(port) as listener, closing(Jobs()) as jobs:
        web.serve(create_app(jobs, threads), listener, {"Dashboard": ""}, SERVER_THREADS)
