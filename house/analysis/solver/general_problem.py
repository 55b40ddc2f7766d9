"""A plan as csrc/general takes it. Its problem.hpp describes each field."""

from typing import NamedTuple

from house._core.general import DealerWay
from house.analysis.solver import plan as plans
from house.analysis.solver.interface import rank_pairs
from house.analysis.solver.plan import ClauseBits, Plan, Seen
from house.cards import Category
from house.game.deal import Street
from house.game.lines import HandLine, lowest_values
from house.game.ranking import Hand, Ranking

_KINDS_OF_FEW_CARDS = (
    Category.HIGH_CARD,
    Category.PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FOUR_OF_A_KIND,
)


class Option(NamedTuple):
    next: int
    fold_pay: int
    needs: int


class Node(NamedTuple):
    options: list[Option]
    highest_point: bool
    preferences: tuple[ClauseBits, ...] | None
    rules: tuple[tuple[ClauseBits, int], ...] | None
    best_play: int


class Stage(NamedTuple):
    """The deal, or a later street on which something is decided."""

    street: Street
    face_up: int
    nodes: list[Node]


class Payoffs(NamedTuple):
    by_line: tuple[tuple[tuple[int, ...], ...], ...]
    calls: int


class Problem:
    """The core reads these attributes by name."""

    def __init__(self, plan: Plan) -> None:
        rules = plan.structure
        self.ranks, self.suits = sum(1 << rank for rank in plan.deck.ranks), plan.deck.suits
        self.ranking, self.board_cards = rules.ranking.cards, rules.board.size
        self.lines = lowest_values(rules.ranking, rules.lines)

        streets = sorted({Street.PREFLOP, *plan.game.decision_streets})
        self.stages = [_stage(plan, street, streets) for street in streets]
        self.root = plan.roots[None]
        self.conditions = [condition.for_core(plan.game) for condition in plan.conditions]
        self.hole_cards = rules.hole_cards
        self.point_stage = -1 if rules.point_street is None else streets.index(rules.point_street)

        self.dealer_cards, self.qualifier = rules.dealer_cards, rules.qualifier
        self.dealer_way = DealerWay.__members__.get(rules.dealer_hand.name, DealerWay.ALL)
        ranges = list(dict.fromkeys(table.calls for table in plan.payoffs if table.calls))
        self.calls = list(map(rank_pairs, ranges))
        self.payoffs = [
            Payoffs(table.nets, ranges.index(table.calls) if table.calls else -1)
            for table in plan.payoffs
        ]

        self.dealer_seen = plan.sees.count(Seen.DEALER)
        self.board_seen = [
            rules.board.size_on(Street[card.name]) for card in plan.sees if card is not Seen.DEALER
        ]

    @property
    def has_v(self) -> bool:
        return self.point_stage >= 0

    @property
    def dealer_has_point(self) -> bool:
        return self.dealer_way in (DealerWay.FIRST_POINT, DealerWay.HIGH_POINT)


def _stage(plan: Plan, street: Street, stages: list[Street]) -> Stage:
    rules = plan.structure
    face_up = rules.board.size_on(street)
    playing = rules.player_rule.playing(rules.hole_cards) + face_up
    undecided: list[list[plans.Node]] = []
    later = rules.board.after(street)
    while later is not None and later not in stages:
        undecided.append(list(plan.nodes[later]))
        later = rules.board.after(later)

    def option(one: plans.Option) -> Option:
        target = one.next
        if target >= 0:
            for nodes in undecided:
                target = nodes[target].options[0].next
        needs = least_strength(rules.ranking, one.needs, playing) if one.needs else 0
        return Option(target, one.fold_net, needs)

    nodes = [
        Node(list(map(option, n.options)), n.highest_point, n.preferences, n.rules, n.best_play)
        for n in plan.nodes[street]
    ]
    return Stage(street, face_up, nodes)


def least_strength(ranking: Ranking, line: HandLine, cards: int) -> int:
    """What so many cards must be worth to reach a line, as `strength` in hands.hpp rates them."""
    if cards >= ranking.cards:
        return ranking.lowest_value(line)
    weaker = sum(
        ranking.strength(Hand(kind, ())) < ranking.strength(Hand(line.category, ()))
        for kind in _KINDS_OF_FEW_CARDS
    )
    ranks = line.ranks if line.category in _KINDS_OF_FEW_CARDS else ()
    digits = sum((rank + 1) << 4 * (4 - place) for place, rank in enumerate(ranks))
    return weaker << 20 | digits
