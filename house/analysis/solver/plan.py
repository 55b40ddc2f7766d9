"""A game as the C++ solver takes it: decisions from `legal_moves`, payoffs from `settle`."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple, Self, TypeVar

from house._core import solve as core
from house.cards import FULL_DECK as FULL_DECK
from house.cards import RANKS
from house.cards import Deck as Deck
from house.errors import IllegalError
from house.game.betting import Moves, folded, legal_moves, raised, ways_on
from house.game.lines import LINES, LOWEST_VALUES
from house.game.model import DealerHand, Game, Otherwise, Street
from house.game.settlement import Result, Showdown, settle
from house.game.strategy.files import Clause, Strategy
from house.ranges import Range

T = TypeVar("T")

MAX_SEEN_BOARD_CARDS = 2


class Seen(StrEnum):
    """A card that the player knows from the start: the dealer's first, one of the flop, the turn
    or the river."""

    DEALER = "dealer"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"


class Structure(NamedTuple):
    """A game apart from its money: the cards, the dealer's rules and the decisions.

    Games with equal structures have the same deals and the same ways to play them, so one's
    counted deals can be settled under the other's pays.
    """

    hole_cards: int
    point_street: Street | None
    dealer_hand: DealerHand
    qualifier: int
    calls: str | tuple[tuple[str, str], ...] | None
    shows: int
    decisions: tuple[tuple[Street, tuple[str, ...], Otherwise], ...]
    only_one: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        calls = game.dealer.calls
        return cls(
            hole_cards=game.player.cards,
            point_street=game.point_street,
            dealer_hand=game.dealer.hand,
            qualifier=game.dealer.lowest_value,
            calls=None
            if calls is None
            else str(calls)
            if isinstance(calls, Range)
            else tuple(sorted((str(size), str(hands)) for size, hands in calls.items())),
            shows=game.dealer.shows,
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


class SolveCost(NamedTuple):
    """What a solve will take. The time is summed over its threads, and may be out by a factor of
    two."""

    cpu_seconds: float
    bytes: int


_Bits = tuple[int, int]  # a clause: the conditions that it asks, and those that must hold


class _Node(NamedTuple):
    options: tuple[tuple[int, int], ...]  # the next node or payoff table, and the pay for a fold
    highest_point: bool = False
    wishes: tuple[_Bits, ...] | None = None
    rules: tuple[tuple[_Bits, int], ...] | None = None
    twin: int = -1

    def for_core(self) -> core.Node:
        wishes, rules = self.wishes, self.rules
        return core.Node(
            [core.Option(*option) for option in self.options],
            self.highest_point,
            None if wishes is None else [core.Clause(*wish) for wish in wishes],
            None if rules is None else [core.Rule(core.Clause(*when), n) for when, n in rules],
            self.twin,
        )


class _Payoffs(NamedTuple):
    nets: tuple[tuple[tuple[int, ...], ...], ...]  # [hand line][qualified][result]
    calls: tuple[int, ...] | None  # for each rank, the ranks with which the dealer calls, as bits


class Plan:
    """Ways of betting that have the same future share a node, and are solved once.

    The game is played best, or by `strategy`. Each of `habits`, and best play beside a strategy,
    is a further root, which is valued but not counted.
    """

    def __init__(
        self,
        game: Game,
        habits: Iterable[SimplePlay] = (),
        *,
        sees: Iterable[Seen] = (),
        strategy: Strategy | None = None,
        deck: Deck = FULL_DECK,
        qualifier: int | None = None,
    ) -> None:
        self.game, self.strategy, self.deck, self.scale = game, strategy, deck, game.scale
        rules = Structure.of(game)
        self.structure = rules = rules._replace(qualifier=qualifier or rules.qualifier)
        seen = {*map(Seen, sees), *[Seen.DEALER] * rules.shows}
        self.sees = tuple(card for card in Seen if card in seen)
        if len(seen - {Seen.DEALER}) > (0 if strategy else MAX_SEEN_BOARD_CARDS):
            raise IllegalError(
                "a strategy cannot follow a board card that is seen early"
                if strategy
                else f"at most {MAX_SEEN_BOARD_CARDS} of the board's cards can be seen early"
            )
        if strategy:
            strategy.check(game)
        self._conditions = strategy.conditions if strategy else []
        self._nodes: list[dict[_Node, int]] = [{} for _ in Street]
        self._known_nodes: dict[tuple[Street, Fraction, SimplePlay | None, bool], int] = {}
        self._payoffs: dict[_Payoffs, int] = {}
        self._payoffs_by_total: dict[Fraction, int] = {}
        self.roots = {habit: self.node(Street.PREFLOP, (), habit) for habit in (None, *habits)}
        self.best_root = self._node(Street.PREFLOP, (), None, locked=False)
        self.problem = core.Problem(
            deck=deck.for_core(),
            hole_cards=rules.hole_cards,
            point_street=len(Street) if rules.point_street is None else rules.point_street,
            dealer=core.DealerRule.__members__[rules.dealer_hand.name],
            qualifier=rules.qualifier,
            lines=LOWEST_VALUES,
            nodes=[[node.for_core() for node in nodes] for nodes in self._nodes],
            payoffs=[payoffs.nets for payoffs in self._payoffs],
            root=self.roots[None],
            calls=[payoffs.calls for payoffs in self._payoffs if payoffs.calls],
            sees=sum(1 << place for place, card in enumerate(Seen) if card in seen),
            conditions=[condition.for_core() for condition in self._conditions],
        )

    @property
    def key(self) -> object:
        """All that a solution depends on, as plain data."""
        play = list(map(list, self._nodes)), list(map(str, self._conditions))
        return [self.structure, self.deck, self.sees, LOWEST_VALUES, play, list(self._payoffs)]

    @property
    def pieces(self) -> int:
        """How many parts the solve has, whose results add up: one for each choice of seen cards."""
        return self.problem.pieces

    @property
    def starts(self) -> int:
        """The ways to deal the cards that the player knows at the start."""
        cards, seen = self.deck.size, len(self.sees)
        return perm(cards, seen) * comb(cards - seen, self.structure.hole_cards)

    @property
    def orders(self) -> int:
        """How often the solver counts each deal. It deals the turn and river in both orders, which
        only a decision between them, or seeing one of them, tells apart."""
        apart = Street.TURN in self.game.raises.decisions or {Seen.TURN, Seen.RIVER} & {*self.sees}
        return 1 if apart else 2

    @property
    def deals(self) -> int:
        return self.starts * self.problem.continuations(Street.PREFLOP) // self.orders

    @property
    def smallest_raise_table(self) -> int:
        """The payoff table of the showdowns with the least at stake."""
        return self._payoffs_by_total[min(self._payoffs_by_total)]

    def estimate(self, threads: int, *, keep_strategy: bool = False) -> SolveCost:
        return SolveCost(*core.estimate(self.problem, threads=threads, keep_strategy=keep_strategy))

    def node(self, street: Street, earlier: Moves, habit: SimplePlay | None = None) -> int:
        """The number of the decision that a player meets after the `earlier` moves."""
        return self._node(street, earlier, habit, locked=bool(self.strategy) and not habit)

    def moves(self, path: Sequence[int]) -> Moves:
        """The moves that the solver's option numbers, one for each street, stand for."""
        made: Moves = ()
        for street, option in zip(Street, path, strict=False):
            made += legal_moves(self.game, street, made)[option : option + 1]
        return made

    def mean(self, total: int, street: Street) -> Fraction:
        """A sum over all the ways that a deal can go on from a street, in antes."""
        return Fraction(total, self.scale * self.problem.continuations(street))

    def value(self, total: int) -> Fraction:
        """A sum over all deals, in antes a round."""
        return self.mean(total, Street.PREFLOP) / self.starts

    def _node(self, street: Street, earlier: Moves, habit: SimplePlay | None, locked: bool) -> int:
        # What may be done later, and what it nets, depend on the raises only through their total.
        key = street, raised(earlier), habit, locked
        if key not in self._known_nodes:
            ways = ways_on(self.game, street, earlier)
            if habit is SimplePlay.NEVER_FOLD:
                ways = [moves for moves in ways if not folded(moves)]
            node = _Node(
                tuple(self._option(street, moves, habit, locked) for moves in ways),
                habit is SimplePlay.HIGHEST_POINT and street is self.game.point_street,
            )
            node = self._lock(node, street, earlier) if locked else node
            self._known_nodes[key] = _number(self._nodes[street], node)
        return self._known_nodes[key]

    def _lock(self, node: _Node, street: Street, earlier: Moves) -> _Node:
        assert self.strategy
        sizes = [move.size for move in legal_moves(self.game, street, earlier)]
        point = self.strategy.point if street is self.game.point_street else None
        if not sizes and street is not self.game.point_street:
            return node
        if point:
            node = node._replace(wishes=tuple(map(self._bits, point.prefer)))
        if sizes and (rules := self.strategy.rules(street)) is not None:
            locks = tuple((self._bits(rule.when), sizes.index(rule.size)) for rule in rules)
            node = node._replace(rules=locks)
        twin = self._node(street, earlier, None, locked=False)
        return node if self._nodes[street].get(node) == twin else node._replace(twin=twin)

    def _bits(self, clause: Clause) -> _Bits:
        held, failed = (
            sum({1 << self._conditions.index(c.positive) for c in clause if c.negated == negated})
            for negated in (False, True)
        )
        return (0, 1) if held & failed else (held | failed, held)  # (0, 1) never holds

    def _option(
        self, street: Street, moves: Moves, habit: SimplePlay | None, locked: bool
    ) -> tuple[int, int]:
        if folded(moves):
            return -1, self._net(moves, None)
        if street is not Street.RIVER:
            return self._node(Street(street + 1), moves, habit, locked), 0
        if (total := raised(moves)) not in self._payoffs_by_total:
            nets = tuple(
                tuple(
                    tuple(self._net(moves, Showdown(line, qualified, result)) for result in Result)
                    for qualified in (False, True)
                )
                for line in LINES
            )
            calls = self.game.dealer.calls_against(total)
            payoffs = _Payoffs(nets, _rank_pairs(calls) if calls else None)
            self._payoffs_by_total[total] = _number(self._payoffs, payoffs)
        return self._payoffs_by_total[total], 0

    def _net(self, moves: Moves, showdown: Showdown | None) -> int:
        return int(settle(self.game, moves, showdown).net * self.scale)


def _rank_pairs(hands: Range) -> tuple[int, ...]:
    partners = [0] * len(RANKS)
    for high, low in hands.pairs:
        partners[high.rank] |= 1 << low.rank
        partners[low.rank] |= 1 << high.rank
    return tuple(partners)


def _number(known: dict[T, int], item: T) -> int:
    return known.setdefault(item, len(known))
