"""Stacked deals, in which rare things are common: royals, ties, and good hands that lose.

A stacked deal only leans towards what is wanted. Whoever asks for one settles it to see what it
brought, and asks again if need be. So nothing here knows how a wager is paid.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from house.cards import DECK, Card, evaluate
from house.game.deal import Street
from house.game.lines import CardLine, HandLine
from house.game.model import Game
from house.ranges import Range

_PLAYER, _DEALER, _BOARD = range(3)
_SETS = [(4, 1), (3, 2), (3, 1, 1), (2, 2, 1), (2, 1, 1, 1), (1, 1, 1, 1, 1)]
"""How many cards of each rank a hand may have, from four of a kind down."""
_RUN_AND_SUITED = [(True, True), (True, True), (True, False), (False, True)]
_EXAMPLE_TRIES = 500
_ANY_LINE = CardLine()


class DealtCards(NamedTuple):
    """The cards of one seat's round, each part in the order dealt."""

    hole: tuple[Card, ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]


def stacked_deal(
    game: Game, rng: random.Random, line: CardLine = _ANY_LINE, by: Street | None = None
) -> DealtCards:
    """A deal with one hand planted in it, whose other cards tend to be like that hand's.

    The hand is the one that `line` names, made `by` a street, or else one of any category. The
    player's and the dealer's cards are in the line's ranges, unless those two clash.
    """
    parts: list[list[Card]] = [[], [], []]
    sizes, used = (game.player.cards, game.dealer.cards, game.board.size), set[Card]()

    def give(part: int, card: Card) -> None:
        if card not in used and len(parts[part]) < sizes[part]:
            parts[part].append(card)
            used.add(card)

    for part, hands in ((_PLAYER, line.hole), (_DEALER, line.dealer)):
        for card in rng.choice(_listed(hands)) if hands else ():
            give(part, card)

    owner = rng.choice((_PLAYER, _PLAYER, _DEALER))
    like = rng.choice(parts[owner] or DECK)
    if by is Street.PREFLOP:
        planted, held = _example(game, rng, like, line.hand, sizes[owner]), sizes[owner]
    else:
        planted = _example(game, rng, like, line.hand, game.ranking.cards)
        held = rng.choice((0, 1, 2, 2, sizes[owner]))
    for card in planted:
        give(owner if len(parts[owner]) < held else _BOARD, card)
    comes_early = rng.random() < 0.5 or by is not None

    for part in (_BOARD, owner, _DEALER if owner == _PLAYER else _PLAYER):
        pool = rng.choice(
            [
                DECK,
                DECK[planted[0].suit :: 4],
                [card for one in parts[_BOARD] for card in _of_rank(one.rank)],
                [card for one in parts[owner] for card in _of_rank(one.rank)],
                DECK[: max(planted) + 4],
            ]
        )
        while len(parts[part]) < sizes[part]:
            give(part, rng.choice(pool if pool and rng.random() < 0.9 else DECK))
        if part != _BOARD or not comes_early:
            rng.shuffle(parts[part])
    return DealtCards(*map(tuple, parts))


@lru_cache
def _listed(hands: Range) -> list[tuple[Card, Card]]:
    return sorted(hands.pairs)


def _of_rank(rank: int) -> Sequence[Card]:
    return DECK[4 * rank : 4 * rank + 4]


def _example(
    game: Game, rng: random.Random, like: Card, hand: HandLine | None, size: int
) -> list[Card]:
    """So many cards that make just this hand, or any others if none are soon found."""
    for _ in range(_EXAMPLE_TRIES):
        cards = _any_hand(rng, like, game.ranking.cards)[:size]
        whole = size == game.ranking.cards
        if hand in (None, game.line_of(evaluate(cards)) if whole else HandLine.of_hole(cards)):
            break
    return cards


def _any_hand(rng: random.Random, like: Card, size: int) -> list[Card]:
    """Any flush is in the suit of `like`, and the largest set tends to have its rank."""
    shape = rng.randrange(len(_SETS) + len(_RUN_AND_SUITED))
    if shape < len(_SETS):
        ranks = rng.sample(range(rng.choice((6, 8, 10, 13, 13))), size)
        if rng.randrange(2):
            ranks = list(dict.fromkeys([like.rank, *ranks]))
        sets = zip(ranks, _SETS[shape], strict=False)
        cards = [card for rank, copies in sets for card in rng.sample(_of_rank(rank), copies)]
    else:
        top = min(12, rng.randrange(size - 2, 16))  # ace high most often
        run, suited = _RUN_AND_SUITED[shape - len(_SETS)]
        ranks = [(top - n) % 13 for n in range(size)] if run else rng.sample(range(13), size)
        cards = [_of_rank(rank)[like.suit if suited else rng.randrange(4)] for rank in ranks]
    rng.shuffle(cards)
    return cards
