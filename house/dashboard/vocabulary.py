"""What an editor may offer: the keys of a game file, each ranking's hands, each board's streets."""

from functools import cache
from itertools import combinations, product
from typing import Any

from house.cards import DECK, Category
from house.game.deal import HOLDEM, Board, HandRule, Street
from house.game.files.schema import game_schema
from house.game.keys import FORMAT
from house.game.lines import ANY_HAND, HandLine, lines_of
from house.game.ranking import FIVE_CARD, RANKINGS, THREE_CARD, Ranking
from house.game.side_bets import SideCards
from house.game.sides import Dealer, DealerHand, PlayerRules, PointTime
from house.game.words import capital, hand_name

_LINES_IN_A_KIND = HandLine.of_category(Category.PAIR) - HandLine.of_category(Category.HIGH_CARD)


@cache
def editor_vocabulary() -> dict[str, Any]:
    """Hands are listed best first."""
    keys = {key.path: key.to_dict() for key in game_schema()}
    players = [PlayerRules.from_dict({"cards": count}) for count in keys["player.cards"]["choices"]]
    dealers = [
        Dealer.from_dict({"hand": hand, "qualifies": "always"})
        for hand in DealerHand
        if hand is not DealerHand.ANY
    ]
    with_a_v = [player for player in players if player.rule is HandRule.V]
    keys["player.sets_point"]["default"] = with_a_v[0].sets_point
    boards = [Board(*cards) for cards in product(range(HOLDEM.size + 1), repeat=3)]
    return {
        "format": FORMAT,
        "keys": list(keys.values()),
        "hands": {
            "board": [line.key for line in reversed(lines_of(FIVE_CARD))],
            "hole": {cards: _hole_lines(cards) for cards in (2, 3)},
        },
        "rankings": {name: _usual_hands(ranking) for name, ranking in RANKINGS.items()},
        "boards": {
            f"{board.flop},{board.turn},{board.river}": _board_words(board)
            for board in boards
            if board.size <= HOLDEM.size
        },
        "deal": {
            "set_in_a_v": [player.cards for player in with_a_v],
            "dealer_cards": {dealer.hand: dealer.cards for dealer in dealers},
        },
    }


def describe_hand(line: HandLine, ranking: Ranking) -> dict[str, Any]:
    """Of two hands in one ranking, the better has the higher `order`."""
    kind, _ = ranking.strength(line)
    return {
        "key": line.key,
        "name": capital(hand_name(line, ranking)),
        "order": kind * _LINES_IN_A_KIND + line % _LINES_IN_A_KIND,
    }


def _usual_hands(ranking: Ranking) -> list[dict[str, Any]]:
    lines = reversed(lines_of(ranking))
    return [describe_hand(line, ranking) for line in lines if ranking.has(line)]


def _hole_lines(cards: int) -> list[str]:
    """The lines that so many hole cards can make by themselves."""
    made = set(map(HandLine.of_hole, combinations(DECK, cards))) | {ANY_HAND}
    return [line.key for line in sorted(made, key=THREE_CARD.strength, reverse=True)]


def _board_words(board: Board) -> dict[str, Any]:
    """Its streets' labels and, off hold'em's board, the labels of the choices that it allows."""
    streets = {board.name(street): capital(board.when(street)) for street in board.streets}
    if board == HOLDEM:
        return {"streets": streets, "choices": {}}
    times = {time: Street[time.name] for time in PointTime}
    points = {
        time: capital(board.when(street))
        for time, street in times.items()
        if street in board.streets
    }
    choices = {"player.sets_point": points, "side_bets[].cards": _side_cards(board)}
    return {"streets": streets, "choices": choices}


def _side_cards(board: Board) -> dict[SideCards, str]:
    """Of two choices that come to the same cards, only the plainer is offered."""
    labels = {SideCards.HOLE: "Player's cards"}
    for cards in (SideCards.FLOP, SideCards.TURN):
        if cards.street in board.streets[:-1]:
            labels[cards] = f"Player's, up to the {board.cards_named(cards.street)}"
    if board.size:
        labels |= {SideCards.FINAL: "Final hand", SideCards.BOARD: "Community cards alone"}
    if 0 < board.flop < board.size:
        labels[SideCards.FLOP_ALONE] = f"{capital(board.cards_named(Street.FLOP))} alone"
    return labels | {SideCards.HOLE_AND_DEALER: "Player's and dealer's cards"}
