"""Which cards play: for the player, and for the dealer."""

from collections.abc import Sequence
from itertools import combinations

from house.cards import Card, HandValue, evaluate
from house.game.model import DealerHand


def best_hand(hole: Sequence[Card], point: Card | None, board: Sequence[Card]) -> HandValue:
    """Two hole cards; or a V; or, with no point, the best two of three."""
    if len(hole) == 2:
        return evaluate((*hole, *board))
    hands = (two for two in combinations(hole, 2) if point is None or point in two)
    return max(evaluate((*two, *board)) for two in hands)


def dealer_point(rule: DealerHand, hole: Sequence[Card], board: Sequence[Card]) -> Card | None:
    """The dealer's point, from the cards in the order dealt."""
    match rule:
        case DealerHand.BEST_TWO:
            return max(hole, key=lambda card: (best_hand(hole, card, board), card.rank))
        case DealerHand.FIRST_POINT:
            return hole[0]
        case DealerHand.HIGH_POINT:
            return max(hole, key=lambda card: card.rank)
        case DealerHand.TWO_CARDS:
            return None
