"""The deals that best play folds, for a side bet that a fold loses."""

import hashlib
import json
from collections.abc import Iterable
from itertools import pairwise
from math import ceil, comb, factorial
from typing import TYPE_CHECKING

from house._core import side as core
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.work import Work
from house.cards import FULL_DECK, Deck
from house.game.deal import Street
from house.game.model import Game
from house.game.wagers import Otherwise

if TYPE_CHECKING:  # NumPy is slow to import, and most games do without it
    import numpy as np
    from numpy.typing import NDArray

MOST_SECONDS = 120
"""Of one core, by estimate, for one count."""
_MOST_KNOWN_CARDS = 6
_MOST_SITUATIONS = 20_000_000
_VALUES_AT_ONCE = 16_000_000  # that one solve is asked for, at eight bytes each
_POINTS = 3
_MEND = "let the bet stand after a fold"


class UncountableError(TooLargeError):
    """A side bet whose exact count would take too long."""


class BestFolds:
    """The folds of a player who plays the main game best for its own sake.

    Two are equal if their main games are, whatever the side bets.
    """

    def __init__(self, game: Game, sees: Iterable[Seen] = (), deck: Deck = FULL_DECK) -> None:
        self.game, self._plan = game, Plan(game, sees=sees, deck=deck)
        self._digest = hashlib.sha256(json.dumps(self._plan.key).encode()).hexdigest()
        decisions = game.raises.decisions.items()
        last = max(street for street, one in decisions if one.otherwise is Otherwise.FOLD)
        self._streets = [street for street in game.decision_streets if street <= last]
        sizes = sorted({0, *map(game.board.size_on, self._streets)})
        self._board_cards = [after - before for before, after in pairwise(sizes)]
        self._dealer_cards = len([card for card in self._plan.sees if card is Seen.DEALER])
        self._parts = [game.player.cards, *[1] * self._dealer_cards, *self._board_cards]

    def __repr__(self) -> str:
        return f"<BestFolds {self._digest}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BestFolds) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def knowledge(self) -> core.Knowledge:
        """The cards on which a fold depends. It refuses folds that are too many to list."""
        plan = self._plan
        if len(plan.sees) > self._dealer_cards:
            raise UncountableError(
                f"its folds cannot be counted for a player who sees a board card early; {_MEND}"
            )
        if sum(self._parts) > _MOST_KNOWN_CARDS or self._situations > _MOST_SITUATIONS:
            raise UncountableError(
                f"a fold {self.game.board.when(self._streets[-1])} depends on {sum(self._parts)} "
                f"cards, which fall in too many ways to list; {_MEND}"
            )
        if self._solves * solver_for(plan).estimate(1).cpu_seconds > MOST_SECONDS:
            raise UncountableError(f"listing the main game's folds would take too long; {_MEND}")
        return core.Knowledge(self.game.player.cards, self._dealer_cards, self._board_cards)

    def for_core(self, work: Work) -> core.Folds:
        """It costs a solve, or a few. The last result is kept, for a game's other bets."""
        if (folds := _latest.get(self)) is None or not work.cache:
            folds = self._list(work)
            _latest.clear()
            _latest[self] = folds
        return folds

    @property
    def _situations(self) -> int:
        """About how many there are, with one for each suit pattern."""
        ways, left = 1, self._plan.deck.size
        for cards in self._parts:
            ways, left = ways * comb(left, cards), left - cards
        return ceil(ways / factorial(self._plan.deck.suits))

    @property
    def _solves(self) -> int:
        """How many it takes to value them all in little memory."""
        values_each = _POINTS * sum(
            len(nodes) * max(len(node.options) for node in nodes)
            for street, nodes in self._plan.nodes.items()
            if street in self.game.decision_streets
        )
        return ceil(self._situations * values_each / _VALUES_AT_ONCE)

    def _list(self, work: Work) -> core.Folds:
        import numpy as np

        known, game, solver = self.knowledge(), self.game, solver_for(self._plan)
        width = game.player.cards + self._dealer_cards + game.board.size
        listed = known.list_situations(self._plan.deck.for_core(), width)
        every_deal = np.frombuffer(listed, np.uint8).reshape(-1, width)
        folded = [
            deals[self._folded(solver.value_deals(deals, part), len(deals)), : sum(self._parts)]
            for deals, part in work.split(np.array_split(every_deal, self._solves))
        ]
        return core.Folds(known, np.concatenate(folded).tobytes())

    def _folded(
        self, values: "dict[Street, NDArray[np.float64]]", deals: int
    ) -> "NDArray[np.bool_]":
        """Follow each deal through the plan, taking the first of the best choices."""
        import numpy as np

        nodes, points = np.full(deals, self._plan.roots[None]), np.zeros(deals, int)
        point_street = self.game.point_street
        for street, on_street in self._plan.nodes.items():
            if street > self._streets[-1]:
                break
            arrived = nodes.copy()
            for node, number in on_street.items():
                here = np.flatnonzero(arrived == number)
                options = np.zeros(len(here), int)
                if here.size and street is point_street:
                    choices = values[street][here, number].reshape(len(here), -1)
                    options, points[here] = np.divmod(np.nanargmax(choices, axis=1), _POINTS)
                elif here.size and len(node.options) > 1:
                    options = np.nanargmax(values[street][here, number, :, points[here]], axis=1)
                nodes[here] = np.array([option.next for option in node.options])[options]
        return nodes < 0


_latest: dict[BestFolds, core.Folds] = {}
