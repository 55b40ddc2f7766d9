"""What the search for a rack card may ask on each street."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from house.cards import DECK, RANKS
from house.evaluator.batch import evaluate_many
from house.game.deal import HandRule, Street
from house.game.lines import ANY_HAND, HandLine, lines_of
from house.game.model import Game
from house.game.ranking import Hand
from house.game.strategy.conditions import (
    BEST_HAND,
    Condition,
    all_conditions,
    cards_playing,
    lanes_met,
)

# The parts of a range as players write one, each from its narrowest: "AA+" to "22+", "A2o+" last.
SERIES = [[f"{rank * 2}+" for rank in RANKS[::-1]]] + [
    [f"{high}{low}{suits}+" for low in RANKS[:place][::-1]]
    for place, high in enumerate(RANKS)
    for suits in "so"
    if place
]


def has_ranges(game: Game, street: Street) -> bool:
    """Whether a range of starting hands is a way to put a rule."""
    return street is Street.PREFLOP and cards_playing(game) == 2


def worth_asking(
    game: Game, street: Street, cards: NDArray[np.uint8], regrets: NDArray[np.float64]
) -> list[Condition]:
    """Those that are quick to see, with neighbouring ranks and hands next to each other.

    `cards` are what the player knows in some deals, and `regrets` are by deal, node, option, point.
    """
    cards_to_come = game.board.size_on(street) < game.board.size
    plain = [
        one
        for one in all_conditions()
        if one != BEST_HAND
        and not one.unaskable(game, street)
        and (one.value or not one.form.slot)  # "two or higher" asks nothing
        and (cards_to_come or not one.is_draw)
    ]
    if game.deal.is_holdem:
        # Hold'em's players ask in its first words, and rank a pair only when it is their own.
        return [
            one
            for one in plain
            if one.since(street) == 1
            and (not isinstance(one.value, HandLine) or not one.value.ranks)
        ]
    hands = {*lines_of(game.ranking), *_dividing_hands(game, cards, regrets)} - {ANY_HAND}
    ordered = sorted(filter(game.ranking.has, hands), key=game.ranking.strength)
    others = [
        one
        for one in plain
        if not isinstance(one.value, HandLine) and (game.board.size or str(one) != "pocket pair")
    ]
    return _telling(game, cards, [*map(Condition.of_hand, ordered), *others])


def _telling(game: Game, cards: NDArray[np.uint8], conditions: list[Condition]) -> list[Condition]:
    """Without those that never vary in these deals, or say the same as an earlier one."""
    first: dict[bytes, Condition] = {}
    met = lanes_met(game, conditions, cards[:20_000], bool(game.dealer.shows))
    for condition, where in zip(conditions, met, strict=True):
        is_hand = isinstance(condition.value, HandLine)  # these may differ in very few deals
        if where.min() != where.max():
            first.setdefault(str(condition).encode() if is_hand else where.tobytes(), condition)
    return list(first.values())


def _dividing_hands(
    game: Game, cards: NDArray[np.uint8], regrets: NDArray[np.float64]
) -> set[HandLine]:
    """The hands from which one option is better than another, and simpler ones near them."""
    held, ranking = game.player.cards, game.ranking
    playing = np.delete(cards, slice(held, held + game.dealer.shows), axis=1)
    if game.player.rule is HandRule.V or playing.shape[1] < ranking.cards:
        return set()
    values = evaluate_many(playing, ranking=ranking.name)
    found = set()
    for better, worse in combinations(range(regrets.shape[2]), 2):
        saving = np.nan_to_num(regrets[:, :, worse, 0] - regrets[:, :, better, 0]).sum(axis=1)
        saving_from = np.bincount(values, saving)[::-1].cumsum()[::-1]
        dealt = np.unique(values)
        deal = np.argmax(values == dealt[saving_from[dealt].argmax()])
        kind, ranks = ranking.best([DECK[card] for card in playing[deal]])
        for named in range(len(ranks)):
            nearby = (Hand(kind, (*ranks[:named], rank)) for rank in range(len(RANKS)))
            found |= {HandLine.of_hand(hand) for hand in nearby if ranking.has(hand)}
    return found
