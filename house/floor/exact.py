"""What the table asks of the analyser."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, Self

from house.analysis import Analysis, advise, analyze
from house.analysis.pricing import PricedStrategy, price_strategy
from house.analysis.protection.study import Protection, estimate, protect
from house.analysis.solver.work import Progress, Work
from house.arguments import thread_count
from house.cards import Card
from house.design.rack_cards import rack_card
from house.game import Choice, Game, Round
from house.game.betting import Moves
from house.game.files.loading import DEFAULT_PRESET, load_preset, preset_names
from house.game.strategy.files import Strategy
from house.game.strategy.shipped import casual_models, shipped_card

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


def choice_values(position: Position, progress: Progress | None = None) -> dict[Choice, Fraction]:
    """The round's mean net after each choice, in antes, with best play from then on."""
    game, hole, board, point, moves, shown = position
    face_up = shown[0] if shown else None
    advice = advise(
        game,
        hole,
        board,
        point=point,
        raised=moves,
        shown=face_up,
        threads=TABLE_THREADS,
        progress=progress,
    )
    return {option.choice: option.value for option in advice.options}


def priced_card(game: Game, progress: Progress | None = None) -> PricedStrategy:
    return rack_card(game, threads=TABLE_THREADS, progress=progress)


def computers_card(game: Game, progress: Progress | None = None) -> Strategy:
    """At once if a preset's fits, as it needs no price to be followed."""
    return shipped_card(game) or priced_card(game, progress).strategy


def lesser_play(game: Game, progress: Progress | None = None) -> list[PricedStrategy]:
    """The game's strategy card, and then each model of casual play."""
    models = casual_models(game).values()
    card, *parts = _parts(1 + len(models), progress)
    plays = [priced_card(game, card.progress)]
    for model, work in zip(models, parts, strict=True):
        plays.append(price_strategy(game, model, threads=work.threads, progress=work.progress))
    return plays


def beside_rivals(game: Game, progress: Progress | None = None) -> list[Analysis]:
    """The game first, then each preset that is another maker's game."""
    rivals = (load_preset(name) for name in preset_names() if not name.startswith(DEFAULT_PRESET))
    games = [game, *(rival for rival in rivals if rival != game)]
    parts = _parts(len(games), progress)
    return [table_analysis(one, work.progress) for one, work in zip(games, parts, strict=True)]


def protection_seconds(game: Game, progress: Progress | None = None) -> float:
    return estimate(game, threads=TABLE_THREADS)


def table_protection(game: Game, progress: Progress | None = None) -> Protection:
    return protect(game, threads=TABLE_THREADS, progress=progress)


def _parts(count: int, progress: Progress | None) -> list[Work]:
    work = Work.of(TABLE_THREADS, progress=progress)
    return [work.part(n / count, (n + 1) / count) for n in range(count)]
