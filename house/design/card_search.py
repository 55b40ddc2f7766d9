"""Sets up the core's search for a rack card: a sample of deals, their regrets and conditions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from house._core import card as core
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.cards import DECK
from house.design.card_menu import SERIES, has_ranges, worth_asking
from house.game.betting import (
    Moves,
    folded,
    legal_moves,
    needed_for,
    point_order,
    ways_on,
    ways_to,
)
from house.game.deal import HandRule, Street
from house.game.model import Game
from house.game.strategy.conditions import BEST_HAND, Condition, lanes_met

SEARCH_VERSION = 6  # raise it when the search changes, so that cached cards are not read


class Effort(NamedTuple):
    """How hard a search tries."""

    blocks: int
    """Of deals, in the sample."""
    a_line: int
    """The core's effort, for each line of the card."""

    def in_all(self, lines: int) -> int:
        return self.a_line * min(lines + 2, 20)

    def seconds(self, lines: int) -> float:
        """Roughly, on one core, apart from the solve."""
        return 0.005 * self.blocks + self.in_all(lines) / 50e6


THOROUGH, QUICK = Effort(400, 8_500_000), Effort(40, 1_000_000)

_MOST_VALUES = 20_000_000  # in a sample, which bounds its memory

_Nodes = dict[Street, list[Moves]]


def search_card(plan: Plan, lines: int, effort: Effort, work: Work) -> list[Any]:
    """The best card found, as plain data.

    That is its parts as a strategy file holds them, the sampled cost of each length, the standard
    error of the last of those costs, and the number of deals.
    """
    game, nodes = plan.game, _decisions(plan)
    if not nodes:
        return [_parts(game, {}, []), [0.0], 0.0, 0]
    size = 3 * sum(len(ways) * len(ways_on(game, s, ways[0])) for s, ways in nodes.items())
    blocks = min(effort.blocks, _MOST_VALUES // size // core.BLOCK_DEALS)
    deals = _deal(game, blocks * core.BLOCK_DEALS)
    values, stages, menus = solver_for(plan).value_deals(deals, work.part(0, 0.3)), [], {}
    for street, part in work.part(0.3, 0.4).split(nodes):
        stage, menus[street] = _stage(plan, street, nodes, values.pop(street), deals)
        stages.append(stage)
        part.progress(1)
    draft, curve, error = core.search(
        stages,
        deals=len(deals),
        lanes=_lanes(game),
        lines=lines,
        effort=effort.in_all(lines),
        threads=work.threads,
        progress=work.part(0.4, 1).progress,
    )
    return [_parts(game, menus, draft), curve, error, len(deals)]


def _plays_best_hand(game: Game) -> bool:
    """Whether the point is set with all the cards out, so that it needs no search."""
    return game.point_street is not None and not BEST_HAND.unaskable(game, game.point_street)


def _decisions(plan: Plan) -> _Nodes:
    """For each street with a choice, one way to reach each of its different decisions."""
    found, game = {}, plan.game
    for street in game.board.streets:
        ways = list({plan.node(street, way): way for way in ways_to(game, street)}.values())
        setting = street is game.point_street and not _plays_best_hand(game)
        if asked := [way for way in ways if setting or legal_moves(game, street, way)]:
            found[street] = sorted(asked, key=lambda way: not legal_moves(game, street, way))
    return found


def _deal(game: Game, count: int) -> NDArray[np.uint8]:
    """Rows of hole cards in the order of their points, any face-up card, and the board."""
    held, rng = game.player.cards, np.random.default_rng(1)
    decks = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (count, 1)), axis=1)
    if game.player.rule is HandRule.V:
        numbers = np.sort(decks[:, :held]) @ 52 ** np.arange(held)
        _, first, which = np.unique(numbers, return_index=True, return_inverse=True)
        holes = decks[first, :held].tolist()
        decks[:, :held] = np.array([point_order([DECK[c] for c in hole]) for hole in holes])[which]
    return decks[:, : held + game.dealer.shows + game.board.size].copy()


def _next(plan: Plan, street: Street, nodes: _Nodes, moves: Moves) -> int:
    """The place of the decision that follows some moves, among the next stage's; or -1."""
    later = next((one for one in nodes if one > street), None)
    if later is None or folded(moves):
        return -1
    places = {plan.node(later, way): place for place, way in enumerate(nodes[later])}
    return places.get(plan.node(later, moves), -1)


def _lanes(game: Game) -> int:
    """How many choices of point the search has."""
    return 3 if game.player.rule is HandRule.V and not _plays_best_hand(game) else 1


def _stage(
    plan: Plan, street: Street, nodes: _Nodes, values: NDArray[np.float64], deals: NDArray[np.uint8]
) -> tuple[core.Stage, list[Condition]]:
    """One street as the core takes it, and the conditions that its lines may ask."""
    game, ways, setting = plan.game, nodes[street], street is plan.game.point_street
    cards = deals[:, : game.player.cards + game.dealer.shows + game.board.size_on(street)]
    moves = legal_moves(game, street, ways[0])
    needed = [needed_for(game, move) for move in moves] or [None]
    options = len(needed)

    points = 3 if game.player.rule is HandRule.V else 1
    worth = values[:, [plan.node(street, way) for way in ways], :options, :points]
    for place, way in enumerate(ways):
        if not legal_moves(game, street, way):  # every option stands for the one way on
            worth[:, place] = worth[:, place, :1]
            continue
        for option, hand in enumerate(needed):
            if hand:
                (met,) = _ask(game, street, cards, [Condition.of_hand(hand)])
                allowed = (met[:, None] >> np.arange(points)) & 1
                worth[:, place, option] = np.where(allowed, worth[:, place, option], np.nan)
    regrets = np.nanmax(worth, axis=(2, 3) if setting else 2, keepdims=True) - worth

    menu = worth_asking(game, street, cards, regrets)
    asked, series, needs = list(menu), [], []
    for parts in SERIES if has_ranges(game, street) else ():
        series.append(range(len(asked), len(asked) + len(parts)))
        asked += [Condition.parse(f"hole {part}") for part in parts]
    for hand in needed:
        needs.append(len(asked) if hand else -1)
        asked += [Condition.of_hand(hand)] if hand else []
    met = _ask(game, street, cards, asked)

    if setting and _plays_best_hand(game):
        (best,) = _ask(game, street, cards, [BEST_HAND])
        point = _FIRST_POINT[best]
        met = met >> point & 1
        regrets = np.take_along_axis(regrets, point[:, None, None, None], axis=3)
    ways_from = [(ways_on(game, street, way) * options)[:options] for way in ways]
    stage = core.Stage(
        np.nan_to_num(regrets[..., : _lanes(game)]).astype(np.float32, order="C"),
        met,
        leads_to=[_next(plan, street, nodes, on) for ons in ways_from for on in ons],
        sets_point=setting and not _plays_best_hand(game),
        # A condition with a rank comes in many, so one without is tried more often to match.
        menu=[n for n, one in enumerate(menu) for _ in range(1 if one.form.slot else 6)],
        series=series,
        needs=needs,
    )
    return stage, menu


_FIRST_POINT = np.array([0, 0, 1, 0, 2, 0, 1, 0], np.uint8)  # among those of three bits


def _ask(
    game: Game, street: Street, cards: NDArray[np.uint8], conditions: Sequence[Condition]
) -> NDArray[np.uint8]:
    """By condition and deal, a bit for each point with which it holds."""
    met = lanes_met(game, conditions, cards, bool(game.dealer.shows))
    pointed = game.point_street is not None and game.point_street <= street
    return np.asarray(met & 7 if pointed else (met >> 3) * 7, np.uint8)


def _parts(
    game: Game, menus: dict[Street, list[Condition]], draft: Sequence[core.Line]
) -> dict[str, Any]:
    rules: dict[Street, list[dict[str, Any]]] = {street: [] for street in game.raises.decisions}
    preferences = [[str(BEST_HAND)]] if _plays_best_hand(game) else []
    for line in draft:
        street = list(menus)[line.stage]
        hands = [parts[depth - 1] for parts, depth in zip(SERIES, line.range, strict=True) if depth]
        when = [f"hole {' '.join(hands)}"] if hands else []
        for number in sorted(line.asked, key=lambda number: (number % 2, number)):
            condition = menus[street][number // 2]
            when.append(str(~condition if number % 2 else condition))
        if line.is_preference:
            preferences.append(when)
        else:
            size = legal_moves(game, street, ())[line.option].size
            rules[street].append({"when": when, "bet": str(size)})
    parts: dict[str, Any] = {game.board.name(s): {"rules": some} for s, some in rules.items()}
    if game.point_street is not None:
        parts["point"] = {"prefer": preferences}
    return parts
