from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    JsonOption,
    Panel,
    SeedOption,
    ThreadsOption,
    console,
    print_json,
    progress_bar,
    table,
)

if TYPE_CHECKING:
    from fractions import Fraction

    from house.equities import Equity, HandEquity

PANEL = Panel.EVALUATOR


def _cards_option(name: str, text: str) -> object:
    return typer.Option(name, metavar="CARDS", help=text, show_default=False)


def command(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...", help="2 to 10 hands, such as AsKs, AhKh9c, QQ+,AK or random."
        ),
    ],
    board: Annotated[list[str] | None, _cards_option("--board", "The board so far.")] = None,
    points: Annotated[
        list[str] | None, _cards_option("--point", "A point that is already set. Repeat for more.")
    ] = None,
    dead: Annotated[list[str] | None, _cards_option("--dead", "Cards out of the deck.")] = None,
    hole_cards: Annotated[
        int | None,
        typer.Option(help="2 or 3. By default as many as the known hands have, or else 2."),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Count every showdown, however long it takes.")
    ] = False,
    samples: Annotated[
        int | None, typer.Option(help="Sample this many deals, even if all could be counted.")
    ] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show each hand's share of the pot, in Double Hold'em or Texas Hold'em.

    Three cards make a Double Hold'em hand, and two a Texas Hold'em hand. A range, such as
    AQs or 77+,AK, stands for every hand in it. Three cards are in a range if any two of them are.

    Example: double-holdem equity AhKh9c QsQd2c --board Th7h2s --point Qs
    """
    from house.equities import equity

    with progress_bar("Dealing") as progress:
        result = equity(
            hands,
            board=" ".join(board or ()),
            points=" ".join(points or ()),
            dead=" ".join(dead or ()),
            hole_cards=hole_cards,
            exact=exact,
            samples=samples,
            seed=seed,
            threads=threads,
            progress=progress,
        )
    if as_json:
        print_json(_as_json(result))
    else:
        _show(result)


def _hand_as_json(hand: "HandEquity", *, exact: bool) -> dict[str, object]:
    return {
        "cards": list(map(str, hand.cards)),
        "range": str(hand.range) if hand.range else None,
        "point": None if hand.point is None else str(hand.point),
        "equity": float(hand.equity),
        "exact_equity": f"{hand.equity.numerator}/{hand.equity.denominator}" if exact else None,
        "standard_error": hand.standard_error,
        "win": float(hand.win),
        "tie": float(hand.tie),
        "by_point": {str(card): float(share) for card, share in hand.by_point.items()},
    }


def _as_json(result: "Equity") -> dict[str, object]:
    return {
        "exact": result.exact,
        "showdowns": str(result.showdowns),
        "seed": None if result.seed is None else str(result.seed),
        "hole_cards": result.hole_cards,
        "board": list(map(str, result.board)),
        "dead": list(map(str, result.dead)),
        "hands": [_hand_as_json(hand, exact=result.exact) for hand in result.hands],
    }


def _percent(share: "Fraction | float") -> str:
    return f"{float(share):.3%}"


def _show(result: "Equity") -> None:
    from house.cards import format_cards
    from house.equities import RANDOM

    out = console()
    double = result.hole_cards == 3
    board = f"on {format_cards(result.board)}" if result.board else "before the flop"
    dead = f", with {format_cards(result.dead)} dead" if result.dead else ""
    out.print(f"{'Double' if double else 'Texas'} Hold'em, {board}{dead}\n")

    headings = ["Hand", *["Point"] * double, "Equity", *["Standard error"] * (not result.exact)]
    shares = table(*headings, "Wins", "Ties", text_columns=1 + double)
    for hand in result.hands:
        cells = {
            "Hand": format_cards(hand.cards) or str(hand.range or RANDOM),
            "Point": "not set" if hand.point is None else str(hand.point),
            "Equity": _percent(hand.equity),
            "Standard error": _percent(hand.standard_error),
        }
        shares.add_row(*(cells[name] for name in headings), _percent(hand.win), _percent(hand.tie))
        for card, share in hand.by_point.items():
            shares.add_row("", f"  if {card}", _percent(share), style="dim")
    out.print(shares, "")

    if result.exact:
        out.print(f"Exact, over {result.showdowns:,} showdown{'s' * (result.showdowns > 1)}.")
    else:
        out.print(f"Sampled from {result.showdowns:,} deals, with --seed {result.seed}.")
    if double and any(hand.range for hand in result.hands):
        out.print("Three cards are in a range if any two of them are.")
    if double and any(hand.point is None for hand in result.hands):
        when = "now" if len(result.board) >= 3 else "on the flop"
        out.print(
            f"A point that is not set is chosen {when}, for the highest mean hand value and "
            "without sight of the other hands."
        )
