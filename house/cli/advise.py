from typing import Annotated

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    OptionOption,
    Panel,
    ThreadsOption,
    console,
    open_game,
    print_json,
    table,
)

PANEL = Panel.DESIGN


def command(
    hole: Annotated[str, typer.Option(metavar="CARDS", help="The player's cards.")],
    game: GameArgument = DEFAULT_GAME,
    board: Annotated[
        str, typer.Option(metavar="CARDS", help="The board so far; none before the flop.")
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
        typer.Option(metavar="CARD", help="The dealer's first card, if it is face up or was seen."),
    ] = None,
    option: OptionOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
) -> None:
    """The exact value of every choice in one situation, and what each mistake costs.

    Example: double-holdem advise --hole "Ah Kh 9c" --board "Th 7h 2h"
    """
    from house.analysis import advise
    from house.cards import format_cards
    from house.game.betting import describe_moves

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
        return
    out = console()
    seen = f"on {format_cards(advice.board)}" if advice.board else "before the flop"
    pointed = "" if advice.point is None else f", point {advice.point}"
    pointed += "" if advice.shown is None else f", against the dealer's {advice.shown}"
    out.print(f"{advice.game.name}: {format_cards(advice.hole)} {seen}{pointed}")
    if advice.earlier:
        out.print(f"So far: {describe_moves(advice.earlier).lower()}")
    out.print(f"Best: {advice.best.choice}", style="bold")
    out.print(f"Reason: {advice.reason}\n")
    listing = table("Choice", "Value", "Cost")
    for one in advice.options:
        cost = f"{float(one.cost):.6f}" if one.cost else "best"
        listing.add_row(str(one.choice), f"{float(one.value):+.6f}", cost)
    out.print(listing)
    out.print("\nA value is the round's mean net in antes, with best play afterwards.")
