"""Sets up the core's search for a rack card: a sample of deals, their regrets and conditions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from house._core import card as core
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.cards import DECK, RANKS
from house.game.betting import Moves, folded, legal_moves, point_order, ways_on, ways_to
from house.game.deal import HandRule, Street
from house.game.lines import HandLine
from house.game.model import Game
from house.game.strategy.conditions import Condition, all_conditions, lanes_met
from house.game.strategy.forms import Needs
from house.ranges import ANY_TWO, Range, TwoCards

SEARCH_VERSION = 2  # raise it when the search changes, so that cached cards are not read

_MOST_DEALS = 400 * core.BLOCK_DEALS
_MOST_VALUES = 20_000_000  # in a sample, which bounds its memory
_EFFORT = 1_000_000  # blocks of deals played, for each line of the card

# The parts of a range as players write one, each from its narrowest: "AA+" to "22+", "K2s+" last.
_SERIES = [[f"{rank * 2}+" for rank in RANKS[::-1]]] + [
    [f"{high}{low}{suits}+" for low in RANKS[:place][::-1]]
    for place, high in enumerate(RANKS)
    for suits in "so"
    if place
]


def search_card(plan: Plan, lines: int, work: Work) -> list[Any]:
    """A strategy's parts as its file holds them; the sampled cost of each length; and the deals."""
    game, nodes = plan.game, _decisions(plan)
    if not nodes:
        return [{}, [0.0], 0]
    size = 3 * sum(len(ways) * len(ways_on(game, s, ways[0])) for s, ways in nodes.items())
    deals = _deal(
        game, min(_MOST_DEALS, _MOST_VALUES // size // core.BLOCK_DEALS * core.BLOCK_DEALS)
    )
    values, stages = solver_for(plan).value_deals(deals, work.part(0, 0.2)), []
    for street, part in work.part(0.2, 0.3).split(nodes):
        stages.append(_stage(plan, street, nodes, values.pop(street), deals))
        part.progress(1)
    draft, curve = core.search(
        stages,
        deals=len(deals),
        lanes=_lanes(game),
        lines=lines,
        effort=_EFFORT * min(lines + 2, 20),
        threads=work.threads,
        progress=work.part(0.3, 1).progress,
    )
    return [_parts(game, list(nodes), draft), curve, len(deals)]


def _decisions(plan: Plan) -> dict[Street, list[Moves]]:
    """For each street with a choice, one way to reach each of its different decisions."""
    found, game = {}, plan.game
    for street in game.board.streets:
        ways = list({plan.node(street, way): way for way in ways_to(game, street)}.values())
        setting = street is game.point_street
        if asked := [way for way in ways if setting or legal_moves(game, street, way)]:
            found[street] = sorted(asked, key=lambda way: not legal_moves(game, street, way))
    return found


def _deal(game: Game, count: int) -> NDArray[np.uint8]:
    """Rows of hole cards in the order of their points, any face-up card, and the board."""
    held, rng = game.player.cards, np.random.default_rng(1)
    decks = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (count, 1)), axis=1)
    holes, which = np.unique(np.sort(decks[:, :held]), axis=0, return_inverse=True)
    decks[:, :held] = np.array([point_order([DECK[c] for c in hole]) for hole in holes])[which]
    return decks[:, : held + game.dealer.shows + game.board.size].copy()


def _next(plan: Plan, street: Street, nodes: dict[Street, list[Moves]], moves: Moves) -> int:
    """The place of the decision that follows some moves, among the next stage's; or -1."""
    later = next((one for one in nodes if one > street), None)
    if later is None or folded(moves):
        return -1
    places = {plan.node(later, way): place for place, way in enumerate(nodes[later])}
    return places.get(plan.node(later, moves), -1)


def _lanes(game: Game) -> int:
    """How many choices of point there are."""
    return game.player.cards if game.player.rule is HandRule.V else 1


def _stage(
    plan: Plan,
    street: Street,
    nodes: dict[Street, list[Moves]],
    values: NDArray[np.float64],
    deals: NDArray[np.uint8],
) -> core.Stage:
    game, ways, setting = plan.game, nodes[street], street is plan.game.point_street
    options = len(ways_on(game, street, ways[0]))
    # Where nothing more is asked, every option stands for the one way on.
    worth = values[:, [plan.node(street, way) for way in ways], :options, : _lanes(game)]
    worth = np.where(np.isnan(worth), worth[:, :, :1], worth)
    regrets = worth.max(axis=(2, 3) if setting else 2, keepdims=True) - worth
    ways_from = [(ways_on(game, street, way) * options)[:options] for way in ways]

    asked, series = _worth_asking(game, street), []
    # A condition with a rank comes in many, so one without is tried more often to match.
    menu = [n for n, one in enumerate(asked) for _ in range(1 if one.form.slot else 6)]
    for parts in _SERIES if street is Street.PREFLOP else ():
        series.append(range(len(asked), len(asked) + len(parts)))
        asked += [Condition.parse(f"hole {part}") for part in parts]
    return core.Stage(
        regrets.astype(np.float32, order="C"),
        _ask(game, street, deals, asked),
        leads_to=[_next(plan, street, nodes, on) for ons in ways_from for on in ons],
        sets_point=setting,
        menu=menu,
        series=series,
    )


def _ask(
    game: Game, street: Street, deals: NDArray[np.uint8], conditions: Sequence[Condition]
) -> NDArray[np.uint8]:
    held, shows = game.player.cards, game.dealer.shows
    met = lanes_met(
        game, conditions, deals[:, : held + shows + game.board.size_on(street)], bool(shows)
    )
    pointed = game.point_street is not None and game.point_street <= street
    return np.asarray(met & 7 if pointed else (met >> 3) * 7, np.uint8)


def _worth_asking(game: Game, street: Street) -> list[Condition]:
    """Those that are quick to see. Pairs go by rank only as the player's own."""
    if street is Street.PREFLOP and game.player.cards == 2:  # a range says all about two cards
        shown = (one for one in all_conditions() if Needs.SHOWN in one.form.needs)
        return [one for one in shown if not one.unaskable(game, street)]
    return [
        one
        for one in all_conditions()
        if not one.unaskable(game, street)
        and (one.value or not one.form.slot)  # "two or higher" asks nothing
        and (
            not isinstance(line := one.value, HandLine)
            or line == HandLine.of_category(line.category)
        )
    ]


def _parts(game: Game, streets: Sequence[Street], draft: Sequence[core.Line]) -> dict[str, Any]:
    rules: dict[Street, list[dict[str, Any]]] = {street: [] for street in game.raises.decisions}
    wishes = []
    for line in draft:
        street = streets[line.stage]
        asked = _worth_asking(game, street)
        hands = [
            parts[depth - 1] for parts, depth in zip(_SERIES, line.range, strict=True) if depth
        ]
        when = [f"hole {' '.join(hands)}"] if hands else []
        for number in sorted(line.asked, key=lambda number: (number % 2, number)):
            when.append(str(~asked[number // 2] if number % 2 else asked[number // 2]))
        if line.wish:
            wishes.append(when)
        else:
            size = legal_moves(game, street, ())[line.option].size
            rules[street].append({"when": when, "bet": str(size)})
    if game.player.cards == 2 and not game.dealer.shows and Street.PREFLOP in rules:
        rules[Street.PREFLOP] = _one_for_each_size(rules[Street.PREFLOP])
    point = {} if game.point_street is None else {"point": {"prefer": wishes}}
    return point | {
        str(street): {"rules": some} for street, some in rules.items() if street in streets
    }


def _one_for_each_size(rules: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Rules that are each a range of two cards, as the same play in fewer, which do not overlap."""
    left, by_size = ANY_TWO.pairs, dict[str, frozenset[TwoCards]]()
    for rule in rules:
        hands = left & Range.parse(rule["when"][0].removeprefix("hole ")).pairs
        by_size[rule["bet"]] = by_size.get(rule["bet"], frozenset()) | hands
        left -= hands
    return [
        {"when": [f"hole {Range(hands)}"], "bet": bet} for bet, hands in by_size.items() if hands
    ]
