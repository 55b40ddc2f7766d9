"""Computer players against each other: who wins, and how much action the game gives."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from house.cardroom.actions import ActionKind
from house.cardroom.button import Positions
from house.cardroom.dealing import Cards, deal, hand_value
from house.cardroom.events import Awarded, PlayerActed
from house.cardroom.hand import Hand
from house.cardroom.player import Player, best_point, play_hand
from house.cardroom.plugins import describe_failure, load_player
from house.cardroom.rules import RoomStreet, Rules, require_seats, require_whole
from house.cards import Category
from house.errors import IllegalError, InputError
from house.shuffle import shuffled_deck

STACK_IN_BIG_BLINDS = 100
MADE_HANDS = (
    Category.PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.STRAIGHT,
    Category.FLUSH,
    Category.FULL_HOUSE,
)


class Estimate(NamedTuple):
    mean: float
    error: float  # one standard error


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """`win_rates` are in big blinds per 100 hands, in the order of the players.

    The made hands are the shares of all hands dealt, folded or not, that are this good or better.
    """

    hands: int
    win_rates: list[Estimate]
    see_flop: Estimate  # of the players dealt in
    showdowns: Estimate  # of the hands
    pot: Estimate  # in big blinds
    made_by_flop: dict[Category, Estimate]
    made_by_river: dict[Category, Estimate]


class _Sample:
    """One number from each hand. Players share a board, so only whole hands are independent."""

    def __init__(self) -> None:
        self._count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self._count += 1
        self._sum += value
        self._squares += value * value

    def estimate(self) -> Estimate:
        mean = self._sum / self._count
        variance = max(0.0, self._squares - self._sum * mean) / (self._count - 1)
        return Estimate(mean, math.sqrt(variance / self._count))


def play_match(
    players: Sequence[str | Player],
    rules: Rules,
    *,
    hands: int,
    seed: int,
    on_hand: Callable[[int, Hand], object] | None = None,
) -> MatchResult:
    """Each hand starts from stacks of 100 big blinds, and the button moves on.

    A seed gives the same decks whoever plays, and whichever game. `on_hand` receives each finished
    hand with its number.
    """
    require_seats(len(players))
    require_whole(hands, "the number of hands", least=2)
    decks, points = random.Random(f"decks {seed}"), random.Random(f"points {seed}")
    seated = {
        seat: load_player(player, random.Random(f"seat {seat} {seed}"))
        if isinstance(player, str)
        else player
        for seat, player in enumerate(players, 1)
    }
    stacks = dict.fromkeys(seated, STACK_IN_BIG_BLINDS * rules.big_blind)
    positions = Positions.first(seated, button=1)
    samples: defaultdict[object, _Sample] = defaultdict(_Sample)
    for number in range(1, hands + 1):
        deck = shuffled_deck(decks)
        hand = Hand(rules, stacks, positions, deck)
        _play(hand, seated, number)
        for key, value in (*_results(hand), *_made_hands(hand, deck, points)):
            samples[key].add(value)
        if on_hand is not None:
            on_hand(number, hand)
        positions = positions.next(seated)
    return MatchResult(
        hands=hands,
        win_rates=[samples["won", seat].estimate() for seat in seated],
        see_flop=samples["see flop"].estimate(),
        showdowns=samples["showdown"].estimate(),
        pot=samples["pot"].estimate(),
        made_by_flop={made: samples["flop", made].estimate() for made in MADE_HANDS},
        made_by_river={made: samples["river", made].estimate() for made in MADE_HANDS},
    )


def _play(hand: Hand, players: dict[int, Player], number: int) -> None:
    try:
        play_hand(hand, players)
    except IllegalError as error:
        raise IllegalError(f"hand {number}: {error}") from error
    except Exception as error:  # a user's own player has failed
        raise InputError(f"hand {number}: a player failed: {describe_failure(error)}") from error


def _results(hand: Hand) -> Iterator[tuple[object, float]]:
    big_blind, dealt_in = hand.rules.big_blind, len(hand.seats)
    for seat in hand.seats:
        yield ("won", seat), 100 * (hand.stacks[seat] - hand.starting_stacks[seat]) / big_blind
    folded = sum(
        isinstance(event, PlayerActed)
        and event.move is ActionKind.FOLD
        and event.street is RoomStreet.PREFLOP
        for event in hand.events
    )
    yield "see flop", 1 - folded / dealt_in if hand.board else 0
    yield "showdown", len(hand.live) > 1
    yield "pot", sum(e.amount for e in hand.events if isinstance(e, Awarded)) / big_blind


def _made_hands(hand: Hand, deck: Cards, rng: random.Random) -> Iterator[tuple[object, float]]:
    """As if nobody folded, and every point were set against one unknown hand."""
    holes, board = deal(deck, len(hand.seats), hand.rules.game.hole_cards)
    points = [best_point(hole, board[:3], 1, rng) if len(hole) == 3 else None for hole in holes]
    for street, cards in (("flop", board[:3]), ("river", board)):
        values = [hand_value(hole, point, cards) for hole, point in zip(holes, points, strict=True)]
        for made in MADE_HANDS:
            least = made.lowest_value
            yield (street, made), sum(value >= least for value in values) / len(values)
