"""A paytable's lines as they are posted for players, with nothing left to be inferred."""

from collections.abc import Iterator
from dataclasses import replace

from house.cards import RANKS, Category
from house.game.lines import ANY_HAND, card_line
from house.game.model import Game
from house.game.paytable import AnyTable, TableKey
from house.game.ranking import Hand, HandLike, Ranking
from house.game.words.phrases import line_name


def posted_names(game: Game, key: TableKey, table: AnyTable | None = None) -> list[str]:
    """Each line's name, with "or better" if it pays better hands that have no line.

    `table` is one of that wager's other tables, such as its envy.
    """
    table = table or game.tables()[key]
    cards = table.ranking.cards
    if key.is_side_bet:
        cards = game.side_bet(key.slot).cards_playing(game.deal)
    return [
        line_name(table, line) + (" or better" if any(_unlisted(table, place, cards)) else "")
        for place, (line, _) in enumerate(table)
    ]


def _unlisted(table: AnyTable, place: int, cards: int) -> Iterator[range]:
    """For each kind of hand, the values that a line pays without naming them."""
    ranking, (*earlier, line) = (
        table.ranking,
        (card_line(one) for one, _ in table.lines[: place + 1]),
    )
    if line.hand is None or line.hand == ANY_HAND:
        return
    taken_from = [
        ranking.lowest_value(one.hand or ANY_HAND)
        for one in earlier
        if one in (card_line(one.hand or ANY_HAND), replace(line, hand=one.hand))
    ]
    for kind in ranking.kinds_from(cards):
        if kind is Category.ROYAL_FLUSH and line.hand.category is Category.STRAIGHT_FLUSH:
            continue  # a royal flush is a straight flush
        whole = Hand(kind, ())
        start = max(ranking.lowest_value(whole), _value_above(ranking, line.hand))
        yield range(start, min([_value_above(ranking, whole), *taken_from]))


def _value_above(ranking: Ranking, hand: HandLike) -> int:
    """The value after all the hands of this kind that begin with these ranks."""
    return ranking.lowest_value(Hand(hand.category, (*hand.ranks, len(RANKS))))
