"""The first decision as a chart of starting hands, in plain text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from string import ascii_uppercase

from house.analysis.best_play import POINT_NAMES, StartingHand, Suited
from house.cards import RANKS
from house.game.betting import MoveKind, legal_moves
from house.game.deal import Street
from house.game.model import Game
from house.game.words.bets import move_in_words, own_name

_Cells = dict[tuple[object, ...], str]  # a mark, by ranks and suits

_HIGH_FIRST = range(len(RANKS) - 1, -1, -1)
_MARKS = {MoveKind.CHECK: ".", MoveKind.TAKE_BACK: ".", MoveKind.FOLD: "f"}
_SHAPES = {
    Suited.ALL: "all suited",
    Suited.TOP: "1st and 2nd",
    Suited.ENDS: "1st and 3rd",
    Suited.BOTTOM: "2nd and 3rd",
    Suited.NONE: "unsuited",
}


@dataclass(frozen=True)
class Chart:
    """`rows` are at most 80 characters wide, and need a fixed-width font."""

    title: str
    legend: str
    rows: list[str]


def starting_charts(game: Game, hands: Sequence[StartingHand]) -> list[Chart]:
    """A chart of the bet and a chart of the point, for whichever is decided on the first cards.

    More than three cards have too many holdings for one.
    """
    if not hands or game.player.cards > 3:
        return []

    def bet(hand: StartingHand) -> str:
        assert hand.best.move
        return move_in_words(game, hand.best.move)

    charts = []
    if moves := legal_moves(game, Street.PREFLOP, ()):
        marks, letters = {}, iter(ascii_uppercase)
        for move in moves:
            mark = _MARKS.get(move.kind, str(move.size))
            marks[move_in_words(game, move)] = mark if len(mark) == 1 else next(letters)
        title = f"Best bet {game.board.when(Street.PREFLOP)}"
        if name := own_name(game, Street.PREFLOP):
            title += f" ({name})"
        charts.append(_chart(title, hands, marks, bet))
    if game.point_street is Street.PREFLOP:
        marks = {f"{name} card": name[0].upper() for name in POINT_NAMES} | {"fold": "f"}
        charts.append(_chart("Best point", hands, marks, _point))
    return charts


def _point(hand: StartingHand) -> str:
    point = hand.best.point
    return "fold" if point is None else f"{POINT_NAMES[hand.cards.index(point)]} card"


def _chart(
    title: str,
    hands: Sequence[StartingHand],
    marks: dict[str, str],
    play: Callable[[StartingHand], str],
) -> Chart:
    cells: _Cells = {(*(card.rank for card in h.cards), h.suited): marks[play(h)] for h in hands}
    used = ", ".join(f"{mark} = {name}" for name, mark in marks.items() if mark in cells.values())
    if len(hands[0].cards) == 2:
        return Chart(title, f"{used}. Suited hands are above the diagonal.", _two_cards(cells))
    how = "A row is the two highest cards, a column the third, and a block says which are suited."
    return Chart(title, f"{used}. {how}", _three_cards(cells))


def _two_cards(cells: _Cells) -> list[str]:
    rows = ["   " + "  ".join(RANKS[::-1])]
    for row in _HIGH_FIRST:
        marks = (
            cells[max(row, column), min(row, column), Suited.ALL if column < row else Suited.NONE]
            for column in _HIGH_FIRST
        )
        rows.append(f"{RANKS[row]}  " + "  ".join(marks))
    return rows


def _three_cards(cells: _Cells) -> list[str]:
    rows = [
        "    " + "  ".join(f"{name:13}" for name in _SHAPES.values()).rstrip(),
        "    " + "  ".join([RANKS[::-1]] * len(_SHAPES)),
    ]
    for first, second in combinations_with_replacement(_HIGH_FIRST, 2):
        blocks = (
            "".join(cells.get((first, second, third, shape), " ") for third in _HIGH_FIRST)
            for shape in _SHAPES
        )
        rows.append(f"{RANKS[first]}{RANKS[second]}  " + "  ".join(blocks).rstrip())
    return rows
