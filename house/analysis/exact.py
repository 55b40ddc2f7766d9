"""Solving a game, and re-pricing a solved one."""

from house._core import solve as core
from house.analysis.plan import Plan, SimplePlay, Structure
from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet
from house.analysis.solutions import Solved, plain, read_solution
from house.analysis.tables import settle_rows
from house.analysis.work import Progress, Work
from house.errors import IllegalError
from house.game.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.model import Game
from house.storage.cache import cached


def analyze(
    game: GameLike = DEFAULT_PRESET,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Analysis:
    """Solve a preset, a game file or a Game exactly, over every deal.

    `threads` defaults to all cores, and never changes the result. `progress` hears the share
    done, from 0 to 1, and cancels the solve by raising.
    """
    game, work = load_game(game), Work.of(threads, cache, progress)
    plan = Plan(game, [habit for habit in SimplePlay if habit.applies_to(game)])
    solving = work.part(0, 0.95)

    def solve() -> Solved:
        return plain(
            core.solve(plan.problem, threads=work.threads, progress=solving.progress), game
        )

    solved = cached(["game", plan.key], solve, use=cache)
    analysis = read_solution(plan, solved, _side_bets(game, work.part(0.95, 1)))
    work.progress(1.0)
    return analysis


def can_reprice(solved: Game, game: Game) -> bool:
    """Whether two games have the same cards, qualifier and decisions, and differ only in money."""
    return Structure.of(solved) == Structure.of(game)


def reprice(analysis: Analysis, game: Game) -> Analysis:
    """Settle the same deals, played the same way, under other pays, at once.

    The player could only gain by adapting, so the house edge is an upper bound. The side
    bets are exact.
    """
    if not can_reprice(analysis.game, game):
        raise IllegalError("the cards, the qualifier or the decisions differ; solve the game again")
    return Analysis(
        deals=analysis.deals,
        outcomes=settle_rows(game, analysis.counted, analysis.deals),
        game=game,
        counted=analysis.counted,
        qualify_rate=analysis.qualify_rate,
        side_bets=_side_bets(game, Work.of(None)),
        strategy_held=True,
    )


def _side_bets(game: Game, work: Work) -> tuple[SideBetAnalysis, ...]:
    return tuple(
        analyze_side_bet(side_bet, game, work.part(n / total, (n + 1) / total))
        for total in [len(game.side_bets)]
        for n, side_bet in enumerate(game.side_bets)
    )
