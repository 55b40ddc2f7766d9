"""What an editor may offer: the keys of a game file, the hands of a paytable, and the deal."""

from functools import cache
from itertools import combinations
from typing import Any

from house.cards import DECK
from house.game.deal import HandRule
from house.game.files.schema import game_schema
from house.game.lines import ANY_HAND, HandLine, lines_of
from house.game.ranking import FIVE_CARD, THREE_CARD
from house.game.sides import Dealer, DealerHand, PlayerRules


@cache
def editor_vocabulary() -> dict[str, Any]:
    """Hands are listed best first."""
    keys = {key.path: key.to_dict() for key in game_schema()}
    players = [PlayerRules.from_dict({"cards": count}) for count in keys["player.cards"]["choices"]]
    dealers = [Dealer.from_dict({"hand": hand, "qualifies": "always"}) for hand in DealerHand]
    with_a_v = [player for player in players if player.rule is HandRule.V]
    keys["player.sets_point"]["default"] = with_a_v[0].sets_point
    return {
        "keys": list(keys.values()),
        "hands": {
            "board": [line.key for line in reversed(lines_of(FIVE_CARD))],
            "hole": {player.cards: _hole_lines(player.cards) for player in players},
        },
        "deal": {
            "set_in_a_v": [player.cards for player in with_a_v],
            "dealer_cards": {dealer.hand: dealer.cards for dealer in dealers},
        },
    }


def _hole_lines(cards: int) -> list[str]:
    """The lines that so many hole cards can make by themselves."""
    made = set(map(HandLine.of_hole, combinations(DECK, cards))) | {ANY_HAND}
    return [line.key for line in sorted(made, key=THREE_CARD.strength, reverse=True)]
