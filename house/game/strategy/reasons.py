"""Why a choice is made, in the words that strategies use."""

from collections.abc import Sequence

from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Card, Category
from house.game.betting import Choice
from house.game.lines import HandLine
from house.game.model import Game
from house.game.strategy.conditions import Condition, cards_playing, conditions_met
from house.game.words import a_hand, choice_in_words, listing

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

# In other games the hand is named in full, and then any of these that can be asked.
_DRAWS: _Series = [
    [("", [text, "not straight or flush"]) for text in series]
    for series in (
        (
            "four to a royal flush",
            "four to a straight flush",
            "flush draw",
            "three to a royal flush",
            "three to a straight flush",
            "three to a flush",
        ),
        ("open-ended draw", "gutshot"),
    )
]
_TWO_CARDS: _Series = [[("", ["suited"])]]
_MATCHES: _Series = [[("", ["dealer pairs hole card", "not a pair or better"])]]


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
    seen = (_in_holdem if game.deal.is_holdem else _in_any_game)(game, hole, board, shown)
    if choice.point is not None:
        card = RANKS[choice.point.rank] + "♣♦♥♠"[choice.point.suit]
        kept = seen[choice.point]
        if not kept or all(seen[other] == kept for other in hole):
            kept = [*kept, f"the {RANK_NAMES[choice.point.rank]} in both hands"]
        return f"point {card} keeps {listing(kept, 'and')}"
    held = seen[point]
    if game.deal.is_holdem and (not held or not (board or "a pocket pair" in held)):
        held = [f"{RANK_NAMES[max(card.rank for card in hole)]} high", *held]
    only = "" if choice.move and choice.move.size else "only "
    return f"{choice_in_words(game, choice)} with {only}{listing(held, 'and')}"


def _in_holdem(
    game: Game, hole: Sequence[Card], board: Sequence[Card], shown: Sequence[Card]
) -> dict[Card | None, list[str]]:
    hopes = _HOPES if len(board) < game.board.size else []
    return _noticed(game, _HANDS + hopes if board else _PREFLOP, hole, board, shown)


def _in_any_game(
    game: Game, hole: Sequence[Card], board: Sequence[Card], shown: Sequence[Card]
) -> dict[Card | None, list[str]]:
    street = game.board.street_with(len(board))
    assert street is not None
    so_far = cards_playing(game) + len(board)
    series = _DRAWS + (_MATCHES if shown else [])
    if so_far == 2 and game.ranking.cards > 3:
        series = _TWO_CARDS + series
    askable = [
        [one for one in some if not Condition.parse(one[1][0]).unaskable(game, street)]
        for some in series
    ]
    return {
        point: [_hand_in_words(game, hole, point, board), *noticed]
        for point, noticed in _noticed(game, askable, hole, board, shown).items()
    }


def _hand_in_words(
    game: Game, hole: Sequence[Card], point: Card | None, board: Sequence[Card]
) -> str:
    """A pair by its rank, and a high card with all its ranks where a dealer is to be beaten."""
    ranking = game.ranking
    hands = (ranking.best((*held, *board)) for held in game.player.rule.holdings(hole, point))
    kind, ranks = max(hands, key=ranking.strength)
    if kind is Category.HIGH_CARD and game.dealer:
        return f"{'-'.join(RANKS[rank] for rank in ranks)} high"
    if kind is Category.HIGH_CARD:
        return f"{RANK_NAMES[ranks[0]]} high"
    if kind is Category.PAIR:
        return f"a pair of {RANK_PLURALS[ranks[0]]}"
    return a_hand(HandLine.of_category(kind), ranking)


def _noticed(
    game: Game,
    all_series: _Series,
    hole: Sequence[Card],
    board: Sequence[Card],
    shown: Sequence[Card],
) -> dict[Card | None, list[str]]:
    series = [
        [(words, list(map(Condition.parse, texts))) for words, texts in one] for one in all_series
    ]
    asked = [condition for one in series for _, clause in one for condition in clause]
    noticed: dict[Card | None, list[str]] = {}
    for point, holds in conditions_met(game, asked, hole, board, shown).items():
        noticed[point] = []
        for one in series:
            fitting = [(words, clause) for words, clause in one if holds.issuperset(clause)]
            for words, clause in fitting[:1]:
                noticed[point].append(words or clause[0].in_words(game.ranking))
    return noticed
