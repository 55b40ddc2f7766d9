"""What a player may do on each street. The round, the solver and the adviser all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from house.cards import Card
from house.game.amounts import format_amount
from house.game.deal import Street
from house.game.lines import HandLine
from house.game.model import Game


class MoveKind(StrEnum):
    """What a player does at a betting decision."""

    BET = "bet"
    """Raises, or lets a bet ride."""
    CHECK = "check"
    """Stays in for no more."""
    FOLD = "fold"
    """Gives up the round."""
    TAKE_BACK = "take-back"
    """Takes back a bet that was put out with the ante, and stays in."""


@dataclass(frozen=True)
class Move:
    """One betting decision. A bet's size is in antes."""

    street: Street
    """When it is made."""
    kind: MoveKind
    """What is done."""
    size: Fraction = Fraction(0)
    """A bet's size in antes; 0 for any other move."""

    def __str__(self) -> str:
        return f"bet {format_amount(self.size)}" if self.size else self.kind.replace("-", " ")


Moves = tuple[Move, ...]


@dataclass(frozen=True)
class Choice:
    """One turn: a betting move, the point, or both at once. A fold has no point."""

    move: Move | None = None
    """The bet, check or fold; None where only the point is chosen."""
    point: Card | None = None
    """The card that becomes the point; None if it is not set here."""

    def __post_init__(self) -> None:
        if self.move and self.move.kind is MoveKind.FOLD:
            object.__setattr__(self, "point", None)

    def __str__(self) -> str:
        point = [] if self.point is None else [f"point {self.point}"]
        return ", ".join([*point, *([str(self.move)] if self.move else [])])


def folded(moves: Sequence[Move]) -> bool:
    return bool(moves) and moves[-1].kind is MoveKind.FOLD


def raised(moves: Sequence[Move]) -> Fraction:
    return sum((move.size for move in moves), Fraction(0))


def staked(game: Game, moves: Sequence[Move]) -> Fraction:
    """The opening wagers and all raises, in antes."""
    return len(game.wagers) + raised(moves)


def needed_for(game: Game, move: Move) -> HandLine | None:
    """The hand that a player must hold so far to make a move."""
    return game.raises.decisions[move.street].needs.get(move.size)


def holds_need(
    game: Game, move: Move, hole: Sequence[Card], board: Sequence[Card], point: Card | None
) -> bool:
    """Whether the cards hold any hand that a move needs, with the board and point of its street."""
    needed = needed_for(game, move)
    holdings = game.player.rule.holdings(hole, point)
    return not needed or any(game.ranking.reaches((*held, *board), needed) for held in holdings)


def legal_moves(game: Game, street: Street, earlier: Sequence[Move]) -> Moves:
    """The moves on a street, largest bet first; none if no decision is asked.

    Some may need a hand. `legal_choices` knows the cards, and leaves those out.
    """
    decision = game.raises.decisions.get(street)
    if not decision or folded(earlier) or (game.raises.only_one and raised(earlier)):
        return ()
    bets = (Move(street, MoveKind.BET, size) for size in reversed(decision.bet))
    return (*bets, Move(street, MoveKind(decision.otherwise)))


def ways_on(game: Game, street: Street, earlier: Moves) -> list[Moves]:
    """The moves so far after each legal move on a street; unchanged if none is asked."""
    return [(*earlier, move) for move in legal_moves(game, street, earlier)] or [earlier]


def ways_to(game: Game, street: Street) -> list[Moves]:
    """Every way to bet the earlier streets and still be in the round on this one."""
    ways: list[Moves] = [()]
    for earlier in game.board.streets[: game.board.streets.index(street)]:
        ways = [on for way in ways for on in ways_on(game, earlier, way) if not folded(on)]
    return ways


def ways_to_bet(game: Game) -> list[Moves]:
    """Every way to bet a whole round, folds included. Larger bets come first."""
    ways: list[Moves] = [()]
    for street in game.board.streets:
        ways = [on for way in ways for on in ways_on(game, street, way)]
    return ways


def point_order(hole: Sequence[Card]) -> tuple[Card, ...]:
    """Hole cards in the order that breaks a tie between points of equal value.

    The higher rank; then the card suited with the higher of the other cards; then with the lower;
    then the higher suit. Only a paired holding gets past the first test, and only its odd card
    can share a suit with one of the pair.
    """

    def preference(card: Card) -> tuple[int, bool, int]:
        return card.rank, sum(other.suit == card.suit for other in hole) > 1, card.suit

    return tuple(sorted(hole, key=preference, reverse=True))


def legal_choices(
    game: Game,
    street: Street,
    earlier: Sequence[Move],
    hole: Sequence[Card],
    board: Sequence[Card],
    point: Card | None,
) -> tuple[Choice, ...]:
    """Everything a player may do on a street, in the order that breaks ties.

    `board` is the face-up board, and `point` the point if it was set on an earlier street.
    """

    def allowed(choice: Choice) -> bool:
        in_play = point if choice.point is None else choice.point
        return choice.move is None or holds_need(game, choice.move, hole, board, in_play)

    moves = legal_moves(game, street, earlier)
    if street is not game.point_street or folded(earlier):
        return tuple(filter(allowed, map(Choice, moves)))
    choices = (Choice(move, card) for move in moves or [None] for card in point_order(hole))
    return tuple(filter(allowed, dict.fromkeys(choices)))
