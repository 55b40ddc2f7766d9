from pathlib import Path
from typing import Annotated

import typer

from house.cli._common import Panel, SeedOption, tell

PANEL = Panel.CARDROOM


def command(
    rules: Annotated[str, typer.Argument(help="fundraiser, charity or a rule file.")],
    journal: Annotated[
        Path | None,
        typer.Option(help="Where the event is recorded.", show_default="in your data folder"),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Move the journal's event aside and start another.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8051,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets other devices on your network connect.")
    ] = "127.0.0.1",
    seed: SeedOption = None,
) -> None:
    """Run a live tournament with real cards from a browser. Run it again to resume.

    Example: double-holdem director charity
    """
    import house.web as web
    from house.director.app import create_app
    from house.tournament import parse_rules, rules_text
    from house.tournament.live import LiveEvent, journal_for, set_aside

    text, path = rules_text(rules), journal or journal_for(rules)
    if new or not path.exists():  # a slip in the file must not keep a running event from resuming
        parse_rules(text, rules)
    with web.listen(port, host) as listener:
        if new and path.exists():
            tell(f"The earlier event is kept in {set_aside(path)}")
        with LiveEvent(path, text, source=rules, seed=seed) as event:
            tell(f"Journal: {path}")
            for message in event.opening_messages:
                tell(message)
            pages = {"Director (keep it private)": f"#key={event.key}", "Projector": "projector"}
            web.serve(create_app(event, hosts=[host]), listener, pages)
