"""A game as a solver takes it: decisions from `legal_moves`, and payoffs from `settle`."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple, Self, TypeVar

from house.analysis.solver.interface import Situation
from house.cards import FULL_DECK, Deck
from house.errors import IllegalError
from house.game.betting import (
    Choice,
    Moves,
    folded,
    legal_choices,
    legal_moves,
    needed_for,
    point_order,
    raised,
    ways_on,
)
from house.game.deal import Board, HandRule, Street
from house.game.lines import HandLine, Lines
from house.game.model import Game
from house.game.ranking import Ranking
from house.game.settlement import Result, Showdown, settle
from house.game.sides import DealerHand
from house.game.strategy.files import Clause, Strategy
from house.game.wagers import Otherwise
from house.ranges import Range

T = TypeVar("T")

MAX_SEEN_BOARD_CARDS = 2


class Seen(StrEnum):
    """A card that the player knows from the start, although the rules hide it."""

    DEALER = "dealer"
    """The first of the dealer's cards that the game does not show."""
    ANOTHER_DEALER = "another-dealer"
    """The next of them. It is typed as a second "dealer", and has this name for use in sets."""
    FLOP = "flop"
    """One card of the board's first street."""
    TURN = "turn"
    """One card of the turn."""
    RIVER = "river"
    """One card of the river."""

    @property
    def street(self) -> Street | None:
        """The street that turns it up; None for a card of the dealer's."""
        return Street.__members__.get(self.name)

    def is_in(self, game: Game) -> bool:
        """Whether a game has such a card."""
        if self.street is not None:
            return self.street in game.board.streets
        hidden = game.dealer.cards - game.dealer.shows
        return hidden >= (1 if self is Seen.DEALER else 2)

    def in_words(self, game: Game) -> str:
        """As the game's players would say it: "a flop card", "the first community card"."""
        if self.street is None:
            place = game.dealer.shows + (self is Seen.ANOTHER_DEALER)
            return f"the dealer's {('first', 'second', 'third')[place]} card"
        name = game.board.cards_named(self.street)
        if game.board.turned_up(self.street) == 1:
            return f"the {name}"
        return f"one of the {name}" if name.endswith("cards") else f"a {name} card"


def in_order(sees: Iterable[Seen]) -> list[Seen]:
    """The dealer's cards, each as `Seen.DEALER`, and then the board's."""
    cards = [Seen.DEALER if card.street is None else card for card in sees]
    return sorted(cards, key=list(Seen).index)


def require_cards(game: Game, sees: Sequence[Seen]) -> None:
    """Refuse cards, as `in_order` gives them, that a game does not hide."""
    for card in sees:
        if card.is_in(game):
            continue
        there = [one for one in Seen if one.is_in(game) and one is not Seen.ANOTHER_DEALER]
        offered = " or ".join(f"{one} ({one.in_words(game)})" for one in there)
        lacking = "community cards" if card.street and not game.board.size else card
        mend = f"name {offered}" if offered else "it hides no card"
        raise IllegalError(f"sees: {game.name} has no {lacking}; {mend}")
    hidden = game.dealer.cards - game.dealer.shows
    if sees.count(Seen.DEALER) > hidden:
        raise IllegalError(
            f"sees: {game.name} hides only {hidden} of the dealer's cards; name fewer"
        )


class Structure(NamedTuple):
    """A game apart from its money: the cards, the dealer's rules and the decisions.

    Games with equal structures have the same deals and the same ways to play them, so one's
    counted deals can be settled under the other's pays.
    """

    board: Board
    ranking: Ranking
    lines: Lines
    hole_cards: int
    player_rule: HandRule
    point_street: Street | None
    dealer_cards: int
    """0 if there is no dealer."""
    dealer_hand: DealerHand
    qualifier: int
    calls: tuple[str, ...]
    """The dealer's calling range against each size of raise."""
    shows: int
    decisions: tuple[tuple[Street, tuple[tuple[Fraction, HandLine | None], ...], Otherwise], ...]
    """Each street's sizes, with the hands that they need, and what is done otherwise."""
    only_one: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            board=game.board,
            ranking=game.ranking,
            lines=game.lines,
            hole_cards=game.player.cards,
            player_rule=game.player.rule,
            point_street=game.point_street,
            dealer_cards=game.dealer.cards,
            dealer_hand=DealerHand.TWO_CARDS if game.dealer.cards == 2 else game.dealer.hand,
            qualifier=game.qualifying_value,
            calls=tuple(
                str(game.dealer.calls_against(size)) for size in game.raises.sizes or [Fraction(0)]
            ),
            shows=game.dealer.shows,
            decisions=tuple(
                (
                    street,
                    tuple((size, decision.needs.get(size)) for size in decision.bet),
                    decision.otherwise,
                )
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
            return game.player.rule is HandRule.V
        folds = [one for one in game.raises.decisions.values() if one.otherwise is Otherwise.FOLD]
        return bool(folds) and all(len(one.needs) < len(one.bet) for one in folds)


class ClauseBits(NamedTuple):
    """A strategy's clause, with one bit for each of the plan's `conditions`."""

    asked: int
    wanted: int
    """Those of the asked conditions that must hold. The others must fail."""


_NEVER = ClauseBits(asked=0, wanted=1)


class Option(NamedTuple):
    """One thing that a player may do at a node."""

    next: int
    """A node of the next street; after the last street, a payoff table; or -1 for a fold."""
    fold_net: int = 0
    needs: HandLine | None = None
    """The hand so far without which it may not be taken."""


class Node(NamedTuple):
    """A decision. A street on which nothing is asked has one option."""

    options: tuple[Option, ...]
    highest_point: bool = False
    """Whether the point must be a card of the highest rank held."""
    preferences: tuple[ClauseBits, ...] | None = None
    """How a strategy narrows the choice of point. None leaves it to best play."""
    rules: tuple[tuple[ClauseBits, int], ...] | None = None
    """A strategy's clauses, each with the option that it takes. None leaves it to best play."""
    best_play: int = -1
    """The same decision in best play, against which a strategy's cost is measured."""


class Payoffs(NamedTuple):
    """What a showdown nets after one total of raises."""

    nets: tuple[tuple[tuple[int, ...], ...], ...]
    """By [the player's line][whether the dealer qualified][result]."""
    calls: Range | None
    """The hole cards with which the dealer qualifies, where it goes by them."""


class Plan:
    """A game's decisions as a graph, street by street, with what each ending nets.

    Ways of betting that have the same future share a node, and are solved once. Nets are whole
    numbers, in units of one ante over `scale`. The game is played best, or by `strategy`. Each of
    `habits`, and best play beside a strategy, is a further root, which is valued but not counted.
    `sees` has the cards that the player knows besides any that the game shows. Without `counts`
    only the values are wanted, and a solver may leave the deals uncounted.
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
        counts: bool = True,
    ) -> None:
        self.counts = counts
        self.game, self.strategy, self.deck, self.scale = game, strategy, deck, game.scale
        rules = Structure.of(game)
        self.structure = rules = rules._replace(qualifier=qualifier or rules.qualifier)
        extra = in_order(map(Seen, sees))
        require_cards(game, extra)
        self.dealer_seen = rules.shows + extra.count(Seen.DEALER)
        """How many of the dealer's cards the player knows, from the first dealt."""
        on_board = dict.fromkeys(card for card in extra if card.street)
        self.sees = (*[Seen.DEALER] * self.dealer_seen, *on_board)
        """Every card that is known from the start, any face-up one included, as `in_order`."""
        board_cards_seen = len(on_board)
        if strategy and board_cards_seen:
            raise IllegalError("a strategy cannot follow a board card that is seen early")
        if strategy and self.dealer_seen > 1:
            raise IllegalError("a strategy can follow only one of the dealer's cards")
        if board_cards_seen > MAX_SEEN_BOARD_CARDS:
            most = MAX_SEEN_BOARD_CARDS
            raise IllegalError(f"at most {most} of the board's cards can be seen early")
        if strategy:
            strategy.check(game)
        self.conditions = strategy.conditions if strategy else []
        self.nodes: dict[Street, dict[Node, int]] = {street: {} for street in game.board.streets}
        """Each street's decisions, with their numbers."""
        self.payoffs: dict[Payoffs, int] = {}
        """The payoff tables, with their numbers."""
        self._known_nodes: dict[tuple[Street, Fraction, SimplePlay | None, bool], int] = {}
        self._payoffs_by_total: dict[Fraction, int] = {}
        self.roots = {habit: self.node(Street.PREFLOP, (), habit) for habit in (None, *habits)}
        self.best_root = self._node(Street.PREFLOP, (), None, locked=False)

    @property
    def key(self) -> object:
        """All that a solution depends on, as plain data."""
        nodes = [list(on_street) for on_street in self.nodes.values()]
        payoffs = [[table.nets, str(table.calls)] for table in self.payoffs]
        conditions = list(map(str, self.conditions))
        key = [repr(self.structure), self.deck, self.sees, nodes, conditions, payoffs]
        return key if self.counts else [*key, "values only"]

    @property
    def starts(self) -> int:
        """The ways to deal the cards that the player knows at the start."""
        cards, seen = self.deck.size, len(self.sees)
        return perm(cards, seen) * comb(cards - seen, self.structure.hole_cards)

    @property
    def smallest_raise_table(self) -> int:
        """The payoff table of the showdowns with the least at stake."""
        return self._payoffs_by_total[min(self._payoffs_by_total)]

    def node(self, street: Street, earlier: Moves, habit: SimplePlay | None = None) -> int:
        """The number of the decision that a player meets after the `earlier` moves."""
        return self._node(street, earlier, habit, locked=bool(self.strategy) and not habit)

    def moves(self, path: Sequence[int]) -> Moves:
        """The moves that the solver's option numbers, one for each street, stand for."""
        made: Moves = ()
        for street, option in zip(self.nodes, path, strict=False):
            made += legal_moves(self.game, street, made)[option : option + 1]
        return made

    def by_choice(
        self, situation: Situation, sums: Sequence[Sequence[int]], deals: int
    ) -> dict[Choice, Fraction]:
        """Each legal choice's mean in antes, from nets summed over deals as [option][point]."""
        street, earlier, hole, board, _, point = situation
        moves, points = legal_moves(self.game, street, earlier), point_order(hole)
        values = {}
        for choice in legal_choices(self.game, street, earlier, hole, board, point):
            option = moves.index(choice.move) if choice.move else 0
            lane = 0 if choice.point is None else points.index(choice.point)
            values[choice] = Fraction(sums[option][lane], self.scale * deals)
        return values

    def _node(self, street: Street, earlier: Moves, habit: SimplePlay | None, locked: bool) -> int:
        # What may be done later, and what it nets, depend on the raises only through their total.
        key = street, raised(earlier), habit, locked
        if key not in self._known_nodes:
            ways = ways_on(self.game, street, earlier)
            if habit is SimplePlay.NEVER_FOLD:
                ways = [moves for moves in ways if not folded(moves)]
            node = Node(
                tuple(self._option(street, moves, habit, locked) for moves in ways),
                habit is SimplePlay.HIGHEST_POINT and street is self.game.point_street,
            )
            node = self._lock(node, street, earlier) if locked else node
            self._known_nodes[key] = _number(self.nodes[street], node)
        return self._known_nodes[key]

    def _lock(self, node: Node, street: Street, earlier: Moves) -> Node:
        assert self.strategy
        sizes = [move.size for move in legal_moves(self.game, street, earlier)]
        point = self.strategy.point if street is self.game.point_street else None
        if not sizes and street is not self.game.point_street:
            return node
        if point:
            node = node._replace(preferences=tuple(map(self._bits, point.prefer)))
        if sizes and (rules := self.strategy.rules(street)) is not None:
            locks = tuple((self._bits(rule.when), sizes.index(rule.size)) for rule in rules)
            node = node._replace(rules=locks)
        best = self._node(street, earlier, None, locked=False)
        return node if self.nodes[street].get(node) == best else node._replace(best_play=best)

    def _bits(self, clause: Clause) -> ClauseBits:
        held = failed = 0
        for condition in clause:
            bit = 1 << self.conditions.index(condition.positive)
            if condition.negated:
                failed |= bit
            else:
                held |= bit
        return _NEVER if held & failed else ClauseBits(held | failed, held)

    def _option(
        self, street: Street, moves: Moves, habit: SimplePlay | None, locked: bool
    ) -> Option:
        if folded(moves):
            return Option(-1, self._net(moves, None))
        needs = needed_for(self.game, moves[-1]) if moves and moves[-1].street is street else None
        if (later := self.game.board.after(street)) is not None:
            return Option(self._node(later, moves, habit, locked), needs=needs)
        if (total := raised(moves)) not in self._payoffs_by_total:
            nets = tuple(
                tuple(
                    tuple(self._net(moves, Showdown(line, qualified, result)) for result in Result)
                    for qualified in (False, True)
                )
                for line in self.game.lines
            )
            payoffs = Payoffs(nets, self.game.dealer.calls_against(total))
            self._payoffs_by_total[total] = _number(self.payoffs, payoffs)
        return Option(self._payoffs_by_total[total], needs=needs)

    def _net(self, moves: Moves, showdown: Showdown | None) -> int:
        return int(settle(self.game, moves, showdown).net * self.scale)


def _number(known: dict[T, int], item: T) -> int:
    return known.setdefault(item, len(known))
