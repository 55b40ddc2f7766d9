"""The games solved lately, from which an edited game is priced at once."""

import threading
from dataclasses import replace

from house.analysis import Analysis, analyze, can_reprice, reprice
from house.analysis.side_bets import analyze_side_bet, is_counted
from house.analysis.solver.work import Work
from house.game import Game

MAX_GAMES = 48


class SolvedGames:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest_first: list[Analysis] = []

    def solve(self, game: Game, work: Work) -> Analysis:
        analysis = work.run(analyze, game)
        with self._lock:
            others = [one for one in self._latest_first if _main_game(one.game) != _main_game(game)]
            self._latest_first = [analysis, *others][:MAX_GAMES]
        return analysis

    def price(self, game: Game) -> Analysis | None:
        """Exactly if the main game was solved, else with the nearest solved strategy held.

        None if anything would have to be solved or counted first.
        """
        similar = [one for one in self._latest_first if can_reprice(one.game, game)]
        if not similar:
            return None
        main, pays = _main_game(game), _pays(game)
        same = next((one for one in similar if _main_game(one.game) == main), None)
        nearest = same or min(similar, key=lambda one: len(_pays(one.game) ^ pays))
        # A bet that a fold loses is counted with the folds of the strategy that is held.
        played = next((side.played for side in nearest.side_bets if side.played), nearest.game)
        if not all(is_counted(bet, game, played) for bet in game.side_bets):
            return None
        if same is None:
            return reprice(nearest, game)
        bets = tuple(analyze_side_bet(bet, game) for bet in game.side_bets)
        return replace(same, game=game, side_bets=bets)

    def exact(self, game: Game) -> Analysis | None:
        analysis = self.price(game)
        return None if analysis is None or analysis.strategy_held else analysis


def _main_game(game: Game) -> Game:
    """The game without its names and side bets, which have no bearing on the strategy."""
    return game.model_copy(update={"name": "", "description": "", "side_bets": (), "format": 1})


def _pays(game: Game) -> set[object]:
    tables = game.tables().items()
    return {(key, line) for key, table in tables if not key.is_side_bet for line in table}
