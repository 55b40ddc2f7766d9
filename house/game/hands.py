"""Which cards play: for the player, and for the dealer."""

from collections.abc import Sequence

from house.cards import Card, HandValue, evaluate
from house.game.deal import HandRule
from house.game.model import DealerHand, Game


def best_hand(hole: Sequence[Card], point: Card | None, board: Sequence[Card]) -> HandValue:
    """Two hole cards; or a V; or, with no point, the best two of three."""
    return max(evaluate((*held, *board)) for held in HandRule.V.holdings(hole, point))


def player_hand(
    game: Game, hole: Sequence[Card], point: Card | None, board: Sequence[Card]
) -> HandValue:
    """The player's best hand with a board. Until the point is set, any two cards of a V play."""
    return max(evaluate((*held, *board)) for held in game.player.rule.holdings(hole, point))


def dealer_hand(
    game: Game, hole: Sequence[Card], board: Sequence[Card]
) -> tuple[HandValue, Card | None]:
    """The dealer's hand and any point, from the cards in the order dealt."""
    point = dealer_point(game.dealer.hand, hole, board)
    holdings = game.dealer.rule.holdings(hole, point)
    return max(evaluate((*held, *board)) for held in holdings), point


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
