"""Why a choice is made, in the words that strategies use."""

from collections.abc import Sequence

from house.cards import RANK_NAMES, RANKS, Card, Category
from house.game.betting import Choice
from house.game.lines import HandLine
from house.game.model import Game
from house.game.strategy.conditions import Condition, conditions_met
from house.game.words import a_hand, listing

_MADE = [HandLine.of_category(category) for category in reversed(Category) if category > 1]

# What a player notices: of each series, only the first whose conditions hold. Without words of its
# own, it is said as its first condition is.
_Series = list[list[tuple[str, list[str]]]]
_HANDS: _Series = [
    [
        *((a_hand(line), [f"{line} or better", "beats board"]) for line in _MADE),
        *(("", [text]) for text in ("overpair", "top pair", "pocket pair")),
        ("a pair", ["pairs board"]),
    ],
]
_HOPES: _Series = [  # these are worth something only while cards are to come
    [("", ["flush draw", "not flush or better"]), ("", ["three to a flush"])],
    [("", ["open-ended draw"]), ("", ["straight draw"])],
    [("", ["two overcards", "not pocket pair"]), ("", ["overcard", "not pocket pair"])],
]
_PREFLOP: _Series = [[("", [text])] for text in ("pocket pair", "suited", "connected")]


def reason(
    game: Game,
    choice: Choice,
    hole: Sequence[Card],
    board: Sequence[Card],
    point: Card | None = None,
    shown: Sequence[Card] = (),
) -> str:
    """What a choice holds on to: "point 9♣ keeps a flush draw and a pair".

    `point` is the point, if it was set earlier. This describes the hand; it does not weigh it.
    """
    seen = _noticed(game, hole, board, shown)
    if choice.point is not None:
        card = RANKS[choice.point.rank] + "♣♦♥♠"[choice.point.suit]
        kept = seen[choice.point]
        if not kept or all(seen[other] == kept for other in hole):
            kept = [*kept, f"the {RANK_NAMES[choice.point.rank]} in both hands"]
        return f"point {card} keeps {listing(kept, 'and')}"
    held = seen[point]
    high = f"{RANK_NAMES[max(card.rank for card in hole)]} high"
    if not held or not (board or "a pocket pair" in held):
        held = [high, *held]
    if choice.move and choice.move.size:
        return f"{choice} with {listing(held, 'and')}"
    return f"{choice} with only {listing(held, 'and')}"


def _noticed(
    game: Game, hole: Sequence[Card], board: Sequence[Card], shown: Sequence[Card]
) -> dict[Card | None, list[str]]:
    hopes = _HOPES if len(board) < game.board.size else []
    series = [
        [
            (words or clause[0].in_words(), clause)
            for words, texts in one
            for clause in [list(map(Condition.parse, texts))]
        ]
        for one in (_HANDS + hopes if board else _PREFLOP)
    ]
    met = conditions_met(
        [c for one in series for _, clause in one for c in clause], hole, board, shown
    )
    return {
        point: [
            found
            for one in series
            if (found := next((words for words, clause in one if holds.issuperset(clause)), None))
        ]
        for point, holds in met.items()
    }
