"""A game as the C++ solver takes it: decisions from `legal_moves`, payoffs from `settle`."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, Self, TypeVar

from house._core import solve as core
from house.cards import FULL_DECK as FULL_DECK
from house.cards import Deck as Deck
from house.errors import IllegalError
from house.game.betting import Moves, folded, legal_moves, raised, ways_on
from house.game.lines import LINES, LOWEST_VALUES
from house.game.model import DealerHand, Game, Otherwise, Street
from house.game.settlement import Result, Showdown, settle

T = TypeVar("T")


class Structure(NamedTuple):
    """A game apart from its money: the cards, the dealer's rules and the decisions.

    Games with equal structures have the same deals and the same ways to play them, so one's
    counted deals can be settled under the other's pays.
    """

    hole_cards: int
    point_street: Street | None
    dealer_hand: DealerHand
    qualifier: int
    decisions: tuple[tuple[Street, tuple[str, ...], Otherwise], ...]
    only_one: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            hole_cards=game.player.cards,
            point_street=game.point_street,
            dealer_hand=game.dealer.hand,
            qualifier=game.dealer.lowest_value,
            decisions=tuple(
                (street, tuple(map(str, decision.bet)), decision.otherwise)
                for street, decision in game.raises.decisions.items()
            ),
            only_one=game.raises.only_one,
        )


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
        if game.dealer.calls or game.dealer.shows:
            raise IllegalError(
                "a dealer who calls on hole cards, or shows one, cannot be solved yet"
            )
        self.game, self.deck, self.scale = game, deck, game.scale
        rules = Structure.of(game)
        self.structure = rules = rules._replace(qualifier=qualifier or rules.qualifier)
        self._nodes: list[dict[_Node, int]] = [{} for _ in Street]
        self._payoffs: dict[_Payoffs, int] = {}
        self._payoffs_by_total: dict[Fraction, int] = {}
        self.roots = {habit: self.node(Street.PREFLOP, (), habit) for habit in (None, *habits)}
        self.problem = core.Problem(
            deck=deck.for_core(),
            hole_cards=rules.hole_cards,
            point_street=len(Street) if rules.point_street is None else rules.point_street,
            dealer=core.DealerRule.__members__[rules.dealer_hand.name],
            qualifier=rules.qualifier,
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
        money = list(map(list, self._nodes)), list(self._payoffs)
        return [self.structure, self.deck, LOWEST_VALUES, money]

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
