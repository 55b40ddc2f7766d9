"""The games solved lately, from which an edited game is priced at once."""

import threading
from dataclasses import replace

from house.analysis import Analysis, analyze, can_reprice, reprice
from house.analysis.work import Progress
from house.game import Game
from house.game.model import SideCards

MAX_GAMES = 48


class SolvedGames:
    def __init__(self, threads: int | None) -> None:
        self._threads = threads
        self._lock = threading.Lock()
        self._latest_first: list[Analysis] = []
        self._counted: set[tuple[int, SideCards]] = set()

    def solve(self, game: Game, progress: Progress) -> Analysis:
        analysis = analyze(game, threads=self._threads, progress=progress)
        with self._lock:
            self._counted |= _side_bet_counts(game)
            others = [one for one in self._latest_first if _main(one.game) != _main(game)]
            self._latest_first = [analysis, *others][:MAX_GAMES]
        return analysis

    def price(self, game: Game) -> Analysis | None:
        """Exactly if the main game was solved, else with the nearest solved strategy held.

        None if anything would have to be solved or counted first.
        """
        kin = [one for one in self._latest_first if can_reprice(one.game, game)]
        if not kin or not _side_bet_counts(game) <= self._counted:
            return None
        main, pays = _main(game), _pays(game)
        for solved in kin:
            if _main(solved.game) == main:
                if solved.game.side_bets == game.side_bets:
                    return replace(solved, game=game)
                return replace(solved, game=game, side_bets=reprice(solved, game).side_bets)
        return reprice(min(kin, key=lambda one: len(_pays(one.game) ^ pays)), game)

    def exact(self, game: Game) -> Analysis | None:
        analysis = self.price(game)
        return None if analysis is None or analysis.strategy_held else analysis


def _main(game: Game) -> Game:
    """Without what has no bearing on the strategy."""
    return game.model_copy(update={"name": "", "description": "", "side_bets": ()})


def _pays(game: Game) -> set[object]:
    return {(key, line) for key, table in game.paytables() if len(key) == 2 for line in table}


def _side_bet_counts(game: Game) -> set[tuple[int, SideCards]]:
    """The counts of hands that its side bets need; the first use of one can take seconds."""
    return {(game.player.cards, side_bet.cards) for side_bet in game.side_bets}
