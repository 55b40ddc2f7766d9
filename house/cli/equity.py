from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    JsonOption,
    Panel,
    SeedOption,
    ThreadsOption,
    print_json,
    progress_bar,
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

    Three cards make a Double Hold'em hand, and two a Texas Hold'em hand. A range, such as AQs,
    77+,AK or Axs,QQ:0.5, stands for every hand in it. Three cards are in a range if any two of
    them are.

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
    from house.present.blocks import Table
    from house.present.terminal import show

    double = result.hole_cards == 3
    board = f"on {format_cards(result.board)}" if result.board else "before the flop"
    dead = f", with {format_cards(result.dead)} dead" if result.dead else ""
    headings = ["Hand", "Point", "Equity", "Standard error", "Wins", "Ties"]
    if not double:
        headings.remove("Point")
    if result.exact:
        headings.remove("Standard error")
    rows = []
    for hand in result.hands:
        rows.append(
            {
                "Hand": format_cards(hand.cards) or str(hand.range or RANDOM),
                "Point": "not set" if hand.point is None else str(hand.point),
                "Equity": _percent(hand.equity),
                "Standard error": _percent(hand.standard_error),
                "Wins": _percent(hand.win),
                "Ties": _percent(hand.tie),
            }
        )
        for card, share in hand.by_point.items():
            rows.append({"Point": f"  if {card}", "Equity": _percent(share)})
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    show(
        f"{'Double' if double else 'Texas'} Hold'em, {board}{dead}",
        Table("", headings, cells, text_columns=(0, 1) if double else (0,)),
        "\n".join(_remarks(result)),
    )


def _remarks(result: "Equity") -> Iterator[str]:
    if result.exact:
        showdowns = "showdown" if result.showdowns == 1 else "showdowns"
        yield f"Exact, over {result.showdowns:,} {showdowns}."
    else:
        yield f"Sampled from {result.showdowns:,} deals, with --seed {result.seed}."
    if result.hole_cards == 3 and any(hand.range for hand in result.hands):
        yield "Three cards are in a range if any two of them are."
    if result.hole_cards == 3 and any(hand.point is None for hand in result.hands):
        when = "now" if len(result.board) >= 3 else "on the flop"
        yield (
            f"A point that is not set is chosen {when}, for the highest mean hand value and "
            "without sight of the other hands."
        )
