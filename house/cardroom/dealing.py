"""Where each card of a deck goes, and what a player's cards are worth."""

from collections.abc import Sequence
from operator import itemgetter

import house._core as _core
from house.cards import DECK, Card
from house.errors import IllegalError

Cards = tuple[Card, ...]

_NUMBERS = bytes(DECK)
_BOARD_PLACES = (1, 2, 3, 5, 7)  # counted from the last hole card; 0, 4 and 6 are burned
_BOARD = itemgetter(*_BOARD_PLACES)


def deal(deck: Sequence[int], players: int, hole_cards: int) -> tuple[list[Cards], Cards]:
    """The hole cards, from the button's left, and the whole board."""
    try:
        numbers = bytes(tuple(deck))
    except (TypeError, ValueError):
        numbers = b""
    if len(numbers) != len(DECK) or _NUMBERS.translate(None, delete=numbers):
        raise IllegalError("a deck must hold each of the 52 cards once")
    dealt = players * hole_cards
    cards = itemgetter(*numbers[: dealt + _BOARD_PLACES[-1] + 1])(DECK)
    return [cards[player:dealt:players] for player in range(players)], _BOARD(cards[dealt:])


def stacked_deck(
    holes: Sequence[Sequence[Card | None]], board: Sequence[Card | None] = ()
) -> Cards:
    """A deck that deals these cards, from the button's left. Unused cards fill any gaps."""
    top = [card for cards in zip(*holes, strict=True) for card in cards]
    dealt = len(top)
    top += [None] * (_BOARD_PLACES[-1] + 1)
    for place, card in zip(_BOARD_PLACES, board, strict=False):
        top[dealt + place] = card
    spare = sorted(set(DECK).difference(top))
    return (*[spare.pop() if card is None else card for card in top], *spare)


def hand_value(hole: Cards, point: Card | None, board: Cards) -> int:
    """The value of two cards, or of a V with its point, on a flop or more."""
    if point is None:
        return _core.evaluate(hole + board)
    return max([_core.evaluate((point, outer, *board)) for outer in hole if outer != point])
