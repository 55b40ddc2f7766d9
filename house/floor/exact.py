"""What the table asks of the analyser."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple, Self

from house.analysis import Analysis, advise, analyze
from house.arguments import thread_count
from house.cards import Card
from house.game import Choice, Game, Round
from house.game.betting import Moves

Progress = Callable[[float], None]

TABLE_THREADS = max(1, thread_count(None) - 1)  # one core is left for the screen


class Return(NamedTuple):
    """Of one unit staked."""

    mean: Fraction
    standard_deviation: float
    distribution: Mapping[Fraction, int] | None = None  # the number of deals with each net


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
    shown: tuple[Card, ...] = ()  # the dealer's

    @classmethod
    def of(cls, played: Round) -> Self:
        seat = played.seats[played.turn or 0]
        return cls(played.game, seat.hole, played.board, seat.point, seat.moves, played.shown)


def table_analysis(game: Game, progress: Progress | None = None) -> Analysis:
    return analyze(game, options=False, threads=TABLE_THREADS, progress=progress)


def exact_returns(game: Game, progress: Progress | None = None) -> ExactReturns:
    solved = table_analysis(game, progress)
    main, *sides = (
        Return(one.expected_return, one.standard_deviation, one.distribution)
        for one in (solved, *solved.side_bets)
    )
    names = (side.name for side in game.side_bets)
    return ExactReturns(solved.deals, main, dict(zip(names, sides, strict=True)))


def choice_values(position: Position) -> dict[Choice, Fraction]:
    """The round's mean net after each choice, in antes, with best play from then on."""
    game, hole, board, point, moves, _ = position
    advice = advise(game, hole, board, point=point, raised=moves, threads=TABLE_THREADS)
    return {option.choice: option.value for option in advice.options}
