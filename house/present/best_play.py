"""Best play summed up by kind of holding, and the adviser's answer for one situation."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from house.analysis.best_play import POINT_NAMES, FlopPlay
from house.cards import format_cards
from house.game.betting import Move, describe_moves
from house.present.blocks import Block, Callout, Cell, Number, Table

if TYPE_CHECKING:
    from house.analysis.advice import Advice


class HoldingPlay(NamedTuple):
    """How often a kind of holding comes up, and how its moves and points divide."""

    frequency: Fraction
    moves: Mapping[Move, Fraction]
    points: Mapping[str, Fraction]


def flop_table(title: str, plays: Sequence[FlopPlay]) -> Table:
    kinds = {str(one.texture): HoldingPlay(one.frequency, one.moves, one.points) for one in plays}
    return holding_table(title, kinds)


def holding_table(title: str, kinds: Mapping[str, HoldingPlay]) -> Table:
    made = dict.fromkeys(move for kind in kinds.values() for move in kind.moves)
    moves = sorted(made, key=lambda move: -move.size)
    points = [name for name in POINT_NAMES if any(name in kind.points for kind in kinds.values())]
    rows: list[list[Cell]] = []
    for name, kind in kinds.items():
        shares = [kind.frequency, *(kind.moves.get(move, 0) for move in moves)]
        shares += [kind.points.get(point, 0) for point in points]
        rows.append([name, *(Number.share(share, 1) for share in shares)])
    headings = [str(move).capitalize() for move in moves] + [f"Point: {name}" for name in points]
    return Table(title, ["Holding", "Frequency", *headings], rows)


def advice_blocks(advice: "Advice") -> list[Block]:
    """All that the `advise` command prints."""
    where = (
        f"on {format_cards(advice.board)}"
        if advice.board
        else advice.game.board.when(advice.street)
    )
    situation = f"{advice.game.name}: {format_cards(advice.hole)} {where}"
    if advice.point is not None:
        situation += f", point {advice.point}"
    if advice.shown is not None:
        situation += f", against the dealer's {advice.shown}"
    if advice.earlier:
        situation += f"\nSo far: {describe_moves(advice.game, advice.earlier).lower()}"
    rows: list[list[Cell]] = [
        [
            str(one.choice),
            Number(one.value, 6, signed=True),
            Number(one.cost, 6) if one.cost else "best",
        ]
        for one in advice.options
    ]
    return [
        Callout(f"{situation}\nBest: {advice.best.choice}\nReason: {advice.reason}"),
        Table("", ("Choice", "Value", "Cost"), rows),
        "A value is the round's mean net in antes, with best play afterwards.",
    ]
