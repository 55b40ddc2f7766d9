"""What the table asks of the analyser."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, Self

from house.analysis import advise, analyze
from house.arguments import thread_count
from house.cards import Card
from house.game import Choice, Game, Round
from house.game.betting import Moves

Progress = Callable[[float], None]

_THREADS = max(1, thread_count(None) - 1)  # one core is left for the screen


class Return(NamedTuple):
    """Of one unit staked."""

    mean: Fraction
    standard_deviation: float


class ExactReturns(NamedTuple):
    deals: int
    main: Return  # per ante, with best play
    side_bets: dict[str, Return]


class Position(NamedTuple):
    """All that the player knows at a decision. Unlike a round, it is safe to give to a thread."""

    game: Game
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    point: Card | None
    moves: Moves

    @classmethod
    def of(cls, played: Round) -> Self:
        seat = played.seats[0]
        return cls(played.game, seat.hole, played.board, seat.point, seat.moves)


def exact_returns(game: Game, progress: Progress | None = None) -> ExactReturns:
    solved = analyze(game, threads=_THREADS, progress=progress)
    sides = {
        one.name: Return(one.expected_return, one.standard_deviation) for one in solved.side_bets
    }
    return ExactReturns(
        solved.deals, Return(solved.expected_return, solved.standard_deviation), sides
    )


def choice_values(position: Position) -> dict[Choice, Fraction]:
    """The round's mean net after each choice, in antes, with best play from then on."""
    game, hole, board, point, moves = position
    advice = advise(game, hole, board, point=point, raised=moves, threads=_THREADS)
    return {option.choice: option.value for option in advice.options}
