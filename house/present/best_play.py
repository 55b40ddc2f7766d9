"""Best play summed up by kind of holding, and the adviser's answer for one situation."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from house.analysis.best_play import POINT_NAMES, FlopPlay
from house.cards import format_cards
from house.game.betting import Move
from house.game.model import Game
from house.game.words import choice_in_words, move_in_words, moves_in_words
from house.game.words.bets import own_name
from house.present.blocks import Block, Callout, Cell, Number, Table

if TYPE_CHECKING:
    from house.analysis.advice import Advice


class HoldingPlay(NamedTuple):
    """How often a kind of holding comes up, and how its moves and points divide."""

    frequency: Fraction
    moves: Mapping[Move, Fraction]
    points: Mapping[str, Fraction]


def flop_table(game: Game, title: str, plays: Sequence[FlopPlay]) -> Table:
    kinds = {str(one.texture): HoldingPlay(one.frequency, one.moves, one.points) for one in plays}
    return holding_table(game, title, kinds)


def holding_table(game: Game, title: str, kinds: Mapping[str, HoldingPlay]) -> Table:
    made = dict.fromkeys(move for kind in kinds.values() for move in kind.moves)
    moves = sorted(made, key=lambda move: -move.size)
    points = [name for name in POINT_NAMES if any(name in kind.points for kind in kinds.values())]
    rows: list[list[Cell]] = []
    for name, kind in kinds.items():
        shares = [kind.frequency, *(kind.moves.get(move, 0) for move in moves)]
        shares += [kind.points.get(point, 0) for point in points]
        rows.append([name, *(Number.share(share, 1) for share in shares)])
    headings = [move_in_words(game, move).capitalize() for move in moves]
    headings += [f"Point: {name}" for name in points]
    return Table(title, ["Holding", "Frequency", *headings], rows)


def advice_blocks(advice: "Advice") -> list[Block]:
    """All that the `advise` command prints."""
    game = advice.game
    situation = f"{game.name}: {format_cards(advice.hole)}"
    if advice.board:
        situation += f" on {format_cards(advice.board)}"
    elif game.board.size:
        situation += f" {game.board.when(advice.street)}"
    several = len(game.raises.decisions) > 1 and advice.street in game.raises.decisions
    if several and (name := own_name(game, advice.street)):
        situation += f", for {name}"
    if advice.point is not None:
        situation += f", point {advice.point}"
    if advice.dealer_cards:
        situation += f", against the dealer's {format_cards(advice.dealer_cards)}"
    if advice.earlier:
        situation += f"\nSo far: {moves_in_words(game, advice.earlier, heading=False)}"
    rows: list[list[Cell]] = [
        [
            choice_in_words(game, one.choice),
            Number(one.value, 6, signed=True),
            Number(one.cost, 6) if one.cost else "best",
        ]
        for one in advice.options
    ]
    best = choice_in_words(game, advice.best.choice)
    return [
        Callout(f"{situation}\nBest: {best}\nReason: {advice.reason}"),
        Table("", ("Choice", "Value", "Cost"), rows),
        "A value is the round's mean net in antes, with best play afterwards.",
    ]
