from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    OptionOption,
    Panel,
    ThreadsOption,
    open_game,
    print_json,
)

PANEL = Panel.DESIGN


def command(
    hole: Annotated[str, typer.Option(metavar="CARDS", help="The player's cards.")],
    game: GameArgument = DEFAULT_GAME,
    board: Annotated[
        str,
        typer.Option(
            metavar="CARDS", help="The board so far; leave it out if no card of it is up."
        ),
    ] = "",
    point: Annotated[
        str | None, typer.Option(metavar="CARD", help="The point, if it is already set.")
    ] = None,
    raised: Annotated[
        str | None,
        typer.Option(
            metavar="ANTES",
            help='What was bet on earlier streets: 3, or "preflop 2, flop 1".',
            show_default="only forced bets",
        ),
    ] = None,
    dealer: Annotated[
        str | None,
        typer.Option(
            metavar="CARDS",
            help="The dealer's cards that are face up or were seen, in the order dealt.",
        ),
    ] = None,
    option: OptionOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
) -> None:
    """The exact value of every choice in one situation, and what each mistake costs.

    Example: double-holdem advise --hole "Ah Kh 9c" --board "Th 7h 2h"
    """
    from house.analysis import advise
    from house.present.best_play import advice_blocks
    from house.present.terminal import show

    advice = advise(
        open_game(game, option),
        hole,
        board,
        point=point,
        raised=raised,
        shown=dealer,
        threads=threads,
    )
    if json:
        print_json(advice.to_dict())
    else:
        show(*advice_blocks(advice))
