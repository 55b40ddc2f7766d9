"""Which cards play: for the player, and for the dealer."""

from collections.abc import Sequence

from house.cards import Card, HandValue, evaluate, evaluate_v
from house.game.model import DealerHand


def best_hand(hole: Sequence[Card], point: Card | None, board: Sequence[Card]) -> HandValue:
    """Two hole cards; or a V; or, with no point, the best two of three."""
    if len(hole) == 2:
        return evaluate((*hole, *board))
    return max(evaluate_v(hole, card, board) for card in (hole[:2] if point is None else [point]))


def dealer_point(rule: DealerHand, hole: Sequence[Card], board: Sequence[Card]) -> Card | None:
    """The dealer's point, from the cards in the order dealt."""
    match rule:
        case DealerHand.BEST_TWO:
            return max(hole, key=lambda card: (evaluate_v(hole, card, board), card.rank))
        case DealerHand.FIRST_POINT:
            return hole[0]
        case DealerHand.HIGH_POINT:
            return max(hole, key=lambda card: card.rank)
        case DealerHand.TWO_CARDS:
            return None
