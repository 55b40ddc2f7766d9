"""A game as the C++ solver takes it: decisions from `legal_moves`, payoffs from `settle`."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeVar

from house._core import solve as core
from house.game.betting import Moves, folded, legal_moves, raised, ways_on
from house.game.lines import LINES, LOWEST_VALUES
from house.game.model import Game, Otherwise, Street
from house.game.settlement import Result, Showdown, settle

T = TypeVar("T")


class Deck(NamedTuple):
    """The full deck, or a small one for checking against plain enumeration."""

    ranks: tuple[int, ...] = tuple(range(13))
    suits: int = 4

    @property
    def size(self) -> int:
        return len(self.ranks) * self.suits

    def for_core(self) -> core.Deck:
        return core.Deck(sum(1 << rank for rank in self.ranks), self.suits)


FULL_DECK = Deck()


class SimplePlay(StrEnum):
    """A habit that makes the game easier. Every other decision is still made best."""

    NEVER_FOLD = "never_fold"
    HIGHEST_POINT = "highest_point"

    @property
    def description(self) -> str:
        return "Never folding" if self is self.NEVER_FOLD else "Highest card always the point"

    def applies_to(self, game: Game) -> bool:
        if self is self.HIGHEST_POINT:
            return game.player.cards == 3
        return any(d.otherwise is Otherwise.FOLD for d in game.raises.decisions.values())


_Node = tuple[tuple[tuple[int, int], ...], bool]  # (next, fold pay) by option; highest point only
_Payoffs = tuple[tuple[tuple[int, ...], ...], ...]  # [hand line][qualified][result]


class Plan:
    """Ways of betting that have the same future share a node, and are solved once."""

    def __init__(
        self,
        game: Game,
        habits: Iterable[SimplePlay] = (),
        *,
        deck: Deck = FULL_DECK,
        qualifier: int | None = None,
    ) -> None:
        self.game, self.deck, self.scale = game, deck, game.scale
        self._qualifier = game.dealer.lowest_value if qualifier is None else qualifier
        self._nodes: list[dict[_Node, int]] = [{} for _ in Street]
        self._payoffs: dict[_Payoffs, int] = {}
        self._payoffs_by_total: dict[Fraction, int] = {}
        self.roots = {habit: self.node(Street.PREFLOP, (), habit) for habit in (None, *habits)}
        self.problem = core.Problem(
            deck=deck.for_core(),
            hole_cards=game.player.cards,
            point_street=len(Street) if game.point_street is None else game.point_street,
            dealer=core.DealerRule.__members__[game.dealer.hand.name],
            qualifier=self._qualifier,
            lines=LOWEST_VALUES,
            nodes=[
                [core.Node([core.Option(*option) for option in n[0]], n[1]) for n in nodes]
                for nodes in self._nodes
            ],
            payoffs=list(self._payoffs),
        )

    @property
    def key(self) -> object:
        """All that a solution depends on, as plain data."""
        game = self.game
        cards = [self.deck, game.player.cards, game.point_street, game.dealer.hand, self._qualifier]
        return [cards, LOWEST_VALUES, list(map(list, self._nodes)), list(self._payoffs)]

    def node(self, street: Street, earlier: Moves, habit: SimplePlay | None = None) -> int:
        """The number of the decision that a player meets after the `earlier` moves."""
        options = ways_on(self.game, street, earlier)
        if habit is SimplePlay.NEVER_FOLD:
            options = [moves for moves in options if not folded(moves)]
        highest = habit is SimplePlay.HIGHEST_POINT and street is self.game.point_street
        node = tuple(self._option(street, moves, habit) for moves in options), highest
        return _number(self._nodes[street], node)

    def moves(self, path: Sequence[int]) -> Moves:
        """The moves that the solver's option numbers, one for each street, stand for."""
        made: Moves = ()
        for street, option in zip(Street, path, strict=False):
            made += legal_moves(self.game, street, made)[option : option + 1]
        return made

    def mean(self, total: int, street: Street) -> Fraction:
        """A sum over all the ways that a deal can go on from a street, in antes."""
        return Fraction(total, self.scale * self.problem.continuations(street))

    def _option(self, street: Street, moves: Moves, habit: SimplePlay | None) -> tuple[int, int]:
        if folded(moves):
            return -1, self._net(moves, None)
        if street is not Street.RIVER:
            return self.node(Street(street + 1), moves, habit), 0
        if raised(moves) not in self._payoffs_by_total:
            table = tuple(
                tuple(
                    tuple(self._net(moves, Showdown(line, qualified, result)) for result in Result)
                    for qualified in (False, True)
                )
                for line in LINES
            )
            self._payoffs_by_total[raised(moves)] = _number(self._payoffs, table)
        return self._payoffs_by_total[raised(moves)], 0

    def _net(self, moves: Moves, showdown: Showdown | None) -> int:
        return int(settle(self.game, moves, showdown).net * self.scale)


def _number(known: dict[T, int], item: T) -> int:
    return known.setdefault(item, len(known))
