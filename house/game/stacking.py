"""Stacked deals, in which rare things are common: royals, ties, and good hands that lose.

A stacked deal only leans towards what is wanted. Whoever asks for one settles it to see what it
brought, and asks again if need be. So nothing here knows how a wager is paid.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from house.cards import DECK, Card
from house.game.lines import CardLine, Colour
from house.game.model import Game
from house.game.ranking import Ranking
from house.game.side_bets import SideBet, SideCards
from house.ranges import Range

_PLAYER, _DEALER, _BOARD = range(3)
_SETS = [(4, 1), (3, 2), (3, 1, 1), (2, 2, 1), (2, 1, 1, 1), (1, 1, 1, 1, 1)]
"""How many cards of each rank a hand may have, from four of a kind down."""
_RUN_AND_SUITED = [(True, True), (True, True), (True, False), (False, True)]
_EXAMPLE_TRIES = 500
_MIRRORED = 0.15
"""Where the board is too short to make ties, how often both sides get the same ranks."""
_ANY_LINE = CardLine()


class DealtCards(NamedTuple):
    """The cards of one seat's round, each part in the order dealt."""

    hole: tuple[Card, ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]


def stacked_deal(
    game: Game, rng: random.Random, line: CardLine = _ANY_LINE, bet: SideBet | None = None
) -> DealtCards:
    """A deal with one hand planted in it, whose other cards tend to be like that hand's.

    The hand is the one that `line` names, or else one of any category. It lies in the cards that a
    side `bet` looks at, or else in a final hand. The player's and the dealer's cards are in the
    line's ranges, unless those two clash.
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

    owner = rng.choice((_PLAYER, _PLAYER, _DEALER)) if game.dealer else _PLAYER
    other = _DEALER if owner == _PLAYER else _PLAYER
    like = rng.choice(parts[owner] or DECK)
    # What the owner does not hold of the planted hand goes to the `rest`, which has so much `room`.
    ranking, own, rest, room = game.ranking, sizes[owner], _BOARD, game.board.size
    if bet:
        ranking, room = bet.pays.ranking, game.board.size_on(bet.cards.street)
        if bet.cards is SideCards.HOLE_AND_DEALER:
            rest, room = other, sizes[other]
        elif bet.cards.board_alone:
            own = 0
    planted = _example(ranking, rng, like, line, min(ranking.cards, own + room))
    held = max(min(rng.choice((0, 1, 2, 2, own)), own), len(planted) - room)
    for card in planted:
        give(owner if len(parts[owner]) < held else rest, card)
    comes_early = rng.random() < 0.5 or bet is not None

    mirrored = game.board.size < 3 and line == _ANY_LINE and rng.random() < _MIRRORED
    for part in (_BOARD, owner, other):
        if part == other and mirrored:
            for card in parts[owner]:
                give(
                    other,
                    rng.choice([one for one in _of_rank(card.rank) if one not in used] or DECK),
                )
        pool = rng.choice(
            [
                DECK,
                DECK[planted[0].suit :: 4],
                [card for one in parts[_BOARD] for card in _of_rank(one.rank)],
                [card for one in parts[owner] for card in _of_rank(one.rank)],
                DECK[: max(planted) + 4],
            ]
        )
        if line.suited or line.colour:
            pool = _alike(planted[0], line)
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


def _alike(like: Card, line: CardLine) -> Sequence[Card]:
    """The cards of its suit, or else of its colour."""
    if line.suited:
        return DECK[like.suit :: 4]
    return [card for card in DECK if Colour.of([card, like])]


def _example(
    ranking: Ranking, rng: random.Random, like: Card, line: CardLine, size: int
) -> list[Card]:
    """So many cards that make the line's kind of hand, or any others if none are soon found."""
    hand = line.hand
    if hand is None and (line.suited or line.colour):
        return rng.sample(_alike(like, line), size)
    for _ in range(_EXAMPLE_TRIES):
        cards = _any_hand(rng, like, size)
        if line.colour and Colour.of(cards) is None:
            continue
        if hand is None or (
            ranking.hand(cards).category is hand.category and ranking.reaches(cards, hand)
        ):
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
        del cards[size:]
    else:
        top = min(12, rng.randrange(size - 2, 16))  # ace high most often
        run, suited = _RUN_AND_SUITED[shape - len(_SETS)]
        ranks = [(top - n) % 13 for n in range(size)] if run else rng.sample(range(13), size)
        cards = [_of_rank(rank)[like.suit if suited else rng.randrange(4)] for rank in ranks]
    rng.shuffle(cards)
    return cards
