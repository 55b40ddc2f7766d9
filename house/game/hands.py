"""The hand that a side makes: which of its cards play, and what they are worth."""

from collections.abc import Sequence

from house.cards import Card, HandValue
from house.game.deal import HandRule
from house.game.model import Game
from house.game.ranking import Ranking
from house.game.sides import DealerHand

Cards = Sequence[Card]


def player_hand(game: Game, hole: Cards, point: Card | None, board: Cards) -> HandValue:
    """The player's best hand with a board. Until the point is set, any two cards of a V play."""
    return best_hand(game.ranking, game.player.rule, hole, point, board)


def dealer_hand(game: Game, hole: Cards, board: Cards) -> tuple[HandValue, Card | None]:
    """The dealer's hand and any point, from the cards in the order dealt."""
    return house_way(game.ranking, game.dealer.hand, hole, board)


def best_hand(
    ranking: Ranking, rule: HandRule, hole: Cards, point: Card | None, board: Cards
) -> HandValue:
    """The best hand that a rule allows."""
    return max(ranking.evaluate((*held, *board)) for held in rule.holdings(hole, point))


def house_way(
    ranking: Ranking, way: DealerHand, hole: Cards, board: Cards
) -> tuple[HandValue, Card | None]:
    """The hand and any point of a dealer who plays in this way."""
    points: Sequence[Card | None]
    match way:
        case DealerHand.BEST_TWO:
            points = sorted(hole, key=lambda card: -card.rank)
        case DealerHand.FIRST_POINT:
            points = hole[:1]
        case DealerHand.HIGH_POINT:
            points = [max(hole, key=lambda card: card.rank)]
        case DealerHand.TWO_CARDS | DealerHand.ANY:
            points = [None]
    hands = [(best_hand(ranking, way.rule, hole, point, board), point) for point in points]
    return max(hands, key=lambda made: made[0])
