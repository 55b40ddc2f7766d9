"""What an editor may offer: the keys of a game file, and the hands of a paytable."""

from functools import cache
from itertools import combinations
from typing import Any

from house.cards import DECK
from house.game.files.schema import game_schema
from house.game.lines import LINES, HandLine


@cache
def editor_vocabulary() -> dict[str, Any]:
    """Hands are listed best first."""

    def hole_lines(cards: int) -> list[str]:
        made = set(map(HandLine.of_hole, combinations(DECK, cards))) | {LINES[0]}
        return [line.key for line in sorted(made, key=lambda line: -line.hole_strength)]

    return {
        "keys": [key.to_dict() for key in game_schema()],
        "hands": {
            "board": [line.key for line in reversed(LINES)],
            "hole": {cards: hole_lines(cards) for cards in (2, 3)},
        },
    }
