from pathlib import Path
from typing import Annotated, Any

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
from house.cli._design import SchedulerOption

PANEL = Panel.DESIGN

Values = list[str] | None


def _axis(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text, rich_help_panel="What to vary")


def _wish(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text, rich_help_panel="The brief")


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The CSV file to write, or resume."),
    ] = Path("sweep.csv"),
    vary: Annotated[
        Values,
        _axis(
            "--vary",
            "KEY=VALUES",
            "Any key of a game file: dealer.wins_ties=true,false. Repeat it. "
            "blind=keep,none also tries the game without that wager.",
        ),
    ] = None,
    qualifiers: Annotated[
        Values, _axis("--qualifier", "LIST", 'Qualifiers: "always,pair,pair of fours".')
    ] = None,
    dealers: Annotated[
        Values, _axis("--dealer", "LIST", "Dealer rules: best-two,high-point,two-cards.")
    ] = None,
    raises: Annotated[
        Values, _axis("--raise", "LIST", "Raise sizes: 1,2,3, or by street: preflop=3,3+4.")
    ] = None,
    paytables: Annotated[
        Values, _axis("--paytable", "FILE", "A CSV or .xlsx of hands and pays. Repeat it.")
    ] = None,
    pays: Annotated[
        Values, _axis("--pay", "HAND=LIST", 'One line\'s pays: "full house=2,3". Repeat it.')
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            "--table",
            "--side-bet",
            metavar="NAME",
            help="Whose pays vary, or are tuned: ante, blind, raises, "
            "blind.pays_on_loss or a side bet's name.",
            rich_help_panel="What to vary",
        ),
    ] = None,
    brief: Annotated[
        str | None, _wish("--brief", "FILE", "A brief's file, or double-holdem-easy.")
    ] = None,
    require: Annotated[
        Values,
        _wish(
            "--require",
            "BOUND",
            'Such as "fold_rate=5% to 25%", "cost_of_6_lines<=0.5%", "edge_with_6_sharing>0" or '
            '"edge_with_dealer_seen>-5%". Repeat it.',
        ),
    ] = None,
    target: Annotated[
        str | None, _wish("--target", "EDGE", "First tune each game to this house edge: 2.5%.")
    ] = None,
    within: Annotated[
        str | None, _wish("--within", "EDGE", "How near to the target will do; 0.25% by default.")
    ] = None,
    lock: Annotated[
        Values, _wish("--lock", "HAND", "A pay that tuning keeps. Repeat it, or use commas.")
    ] = None,
    no_screen: Annotated[
        bool,
        typer.Option(
            "--no-screen", help="Rule out no game by an estimate.", rich_help_panel="The brief"
        ),
    ] = False,
    games: Annotated[
        Path | None,
        _wish("--games", "FOLDER", "Where the games found go; by default, beside the CSV file."),
    ] = None,
    force: ForceOption = False,
    option: OptionOption = None,
    json: JsonOption = False,
    scheduler: SchedulerOption = None,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Solve every combination of some rules, and find the games that meet a brief.

    Run it again to resume.

    Example: double-holdem sweep casino-holdem --vary raises.flop.bet=1,2,3 --target 2.5%
    --require "fold_rate<=20%"
    """
    from house.design import sweep
    from house.design.sweep_words import sweep_blocks
    from house.present.blocks import Listing
    from house.present.terminal import show
    from house.storage.outputs import check_place

    check_place(output, inputs=[game])
    rules = open_game(game, option)
    with progress_bar(f"Sweeping {rules.name}") as progress:
        result = sweep(
            rules,
            output,
            vary=vary or (),
            brief=brief,
            require=require or (),
            target=target,
            within=within,
            locked=lock or (),
            screen=not no_screen,
            folder=games,
            qualifiers=qualifiers or (),
            dealers=dealers or (),
            raises=raises or (),
            pays=pays or (),
            paytables=map(Path, paytables or ()),
            table=table,
            force=force,
            scheduler=scheduler,
            threads=threads,
            cache=not no_cache,
            progress=progress,
            tell=tell,
        )
    if json:
        print_json(result.to_dict())
    elif result.brief.bounds:
        cards = {number: f", with {path.name}" for number, path in result.cards.items()}
        files = [f"No. {n} is {path}{cards.get(n, '')}" for n, path in result.files.items()]
        show(*sweep_blocks(result), Listing(files))
