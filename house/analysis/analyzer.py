"""Solving a game, and re-pricing a solved one."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from house.analysis.protection.seen import SeenLike, read_sees, that_matter
from house.analysis.results import Analysis
from house.analysis.return_tables import settle_rows
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet, reprice_side_bet
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.plan import Structure
from house.analysis.solver.running import require_solvable, seconds_to_solve, solve_game
from house.analysis.solver.work import Progress, Runner, Work
from house.errors import IllegalError
from house.game.files.editing import with_option
from house.game.files.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.model import Game
from house.game.paytable import TableKey


def analyze(
    game: GameLike = DEFAULT_PRESET,
    *,
    sees: SeenLike = None,
    options: bool = True,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    cluster: Runner | None = None,
) -> Analysis:
    """Solve a preset, a game file or a Game exactly, over every deal.

    `sees` names cards that the player knows once bets are closed, such as "dealer,river". Each
    option of a main wager is solved too, unless `options` is false. `threads` defaults to all
    cores, and never changes the result. `progress` hears the share done, from 0 to 1, and cancels
    the solve by raising.
    """
    game, work = load_game(game), Work.of(threads, cache, progress, cluster)
    seen = read_sees(game, sees)
    if game.side_bets:
        require_solvable(game, that_matter(game, seen), work)
    counting = 0.1 if game.side_bets else 0  # the side bets' share of the progress bar
    side_bets = tuple(
        analyze_side_bet(bet, game, part, sees=that_matter(game, seen))
        for bet, part in work.part(0, counting).split(game.side_bets)
    )
    games = _games(game, options)
    with keeping_showdowns() if len(games) > 1 else nullcontext():
        solved = {
            one: replace(solve_game(one, that_matter(one, seen), part), sees=seen)
            for one, part in work.part(counting, 1).split(games)
        }
    work.progress(1.0)
    return _whole(game, side_bets, options, solved.__getitem__)


def seconds_to_analyze(
    game: Game, *, sees: SeenLike = None, threads: int | None = None, cache: bool = True
) -> float:
    """Roughly how long `analyze` would take on this machine."""
    seen, work = that_matter(game, read_sees(game, sees)), Work.of(threads, cache)
    return sum(seconds_to_solve(one, seen, work) for one in _games(game, options=True))


def can_reprice(solved: Game, game: Game) -> bool:
    """Whether two games have the same cards, qualifier and decisions, and differ only in money."""
    return Structure.of(solved) == Structure.of(game)


def reprice(analysis: Analysis, game: Game, *, options: bool = True) -> Analysis:
    """Settle the same deals, played the same way, under other pays, at once.

    The player could only gain by adapting, so the house edge is an upper bound. The side
    bets are exact, and one that a fold loses keeps the same folds.
    """
    if not can_reprice(analysis.game, game):
        raise IllegalError("the cards, the qualifier or the decisions differ; solve the game again")

    def held(one: Game) -> Analysis:
        outcomes = settle_rows(one, analysis.counted, analysis.deals)
        counts = analysis.counted, analysis.qualify_rate
        return Analysis(analysis.deals, outcomes, one, *counts, (), True, sees=analysis.sees)

    sees = that_matter(game, analysis.sees)
    side_bets = tuple(
        reprice_side_bet(bet, game, analysis.game, analysis.side_bets, sees=sees)
        for bet in game.side_bets
    )
    return _whole(game, side_bets, options, held)


def _games(game: Game, options: bool) -> list[Game]:
    return list(dict.fromkeys([game, *_option_games(game, options).values()]))


def _option_games(game: Game, wanted: bool) -> dict[tuple[TableKey, str], Game]:
    mains = [key for key in game.tables() if wanted and not key.is_side_bet]
    return {
        (key, name): with_option(game, key, name) for key in mains for name in game.options(key)
    }


def _whole(
    game: Game,
    side_bets: tuple[SideBetAnalysis, ...],
    options: bool,
    main: Callable[[Game], Analysis],
) -> Analysis:
    """The main game's analysis, with its options' and its side bets'."""
    by_wager: dict[TableKey, dict[str, Analysis]] = {}
    for (key, name), one in _option_games(game, options).items():
        by_wager.setdefault(key, {})[name] = main(one)
    return replace(main(game), side_bets=side_bets, options=by_wager)
