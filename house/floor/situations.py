"""Rounds worth showing, found from a game's rules: a deck and the choices that bring each about.

The search deals at random around an example of the hand that is wanted, and `Round` says whether
the deal did it. So nothing here knows how a wager is settled.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from house.cards import DECK, Card, evaluate
from house.errors import IllegalError
from house.game import Bet, Choice, Game, HandLine, Result, Round, TableKey
from house.game.amounts import Share
from house.game.hands import best_hand
from house.game.lines import LINES, Line, card_line
from house.game.round import DealerShown, Settled
from house.game.settlement import Reason, WagerResult
from house.game.side_bets import SideCards

MAX_TRIES = 6_000

Chooser = Callable[[Round], Choice]


@dataclass(frozen=True)
class Situation:
    """`happened` judges a finished round. `line` and `cards` only tell the search where to look."""

    title: str
    detail: str
    happened: Callable[[Round], bool]
    line: Line | None = None
    cards: SideCards = SideCards.FINAL


class StagedRound(NamedTuple):
    """For one seat. `deck` is whole."""

    deck: tuple[Card, ...]
    choices: tuple[Choice, ...]


def situations(game: Game) -> list[Situation]:
    """Each table's top pay, each side bet, each jackpot, and the ways a showdown can turn."""
    found = []
    for key, table in game.tables().items():
        lines = [paid.line for paid in table]
        titles = {lines[0]: "top pay"}
        for line, pay in table:
            if isinstance(pay, Share) and pay.share == 1:
                titles[line] = f"all of {pay.meter}"
        if key.is_side_bet:
            titles.setdefault(lines[-1], "a hit")
        found += [line_situation(game, key, one, f"{key.title}: {titles[one]}") for one in titles]
    if not game.dealer.always_qualifies:
        found.append(
            Situation("The dealer does not qualify", "The hand is too weak to play", _unqualified)
        )
    found.append(Situation("A tie", "The two hands are equal", _tied))
    if game.point_street is not None:
        detail = "It wins, where another point would lose"
        found.append(Situation("The point decides it", detail, _point_decided))
    return found


def line_situation(game: Game, key: TableKey, line: Line, title: str = "") -> Situation:
    """One line of one table is paid."""
    table = game.tables()[key]
    pay = next(paid.pay for paid in table if paid.line == line)
    detail = f"{str(line)[0].upper()}{str(line)[1:]} pays {table.show(pay)}"
    cards = game.side_bet(key.slot).cards if key.is_side_bet else SideCards.FINAL

    def happened(played: Round) -> bool:
        return any((key, line) == (paid, one.line) for paid, one in paid_lines(played.results[0]))

    return Situation(title or key.title, detail, happened, line, cards)


def paid_lines(result: Settled) -> Iterator[tuple[TableKey, WagerResult]]:
    """Each wager that a line of a table paid, with that table."""
    for one in result.wagers:
        if one.line is not None:
            slot = "pays_on_loss" if one.reason is Reason.PAID_ON_LOSS else "pays"
            yield TableKey("raises" if one.wager == "raise" else one.wager, slot), one
    for one in result.side_bets:
        if one.line is not None and one.stake:
            yield TableKey("side_bets", one.wager), one


def stay_in(played: Round) -> Choice:
    """Never fold; bet the most with a pair, else the least. The point is that of the best hand."""
    hole, board = played.seats[played.turn or 0].hole, played.board
    made = HandLine.of(best_hand(hole, None, board)) if board else HandLine.of_hole(hole)

    def liking(choice: Choice) -> tuple[bool, Fraction, int]:
        size = choice.move.size if choice.move else Fraction(0)
        hand = best_hand(hole, choice.point, board) if board else 0
        return str(choice) != "fold", size if made.category else -size, hand

    return max(played.legal_actions(), key=liking)


def stage(
    game: Game,
    situation: Situation,
    rng: random.Random,
    choose: Chooser = stay_in,
    progress: Callable[[float], object] = lambda share: None,
) -> StagedRound:
    """A round in which the situation happens to a player who follows `choose`.

    If that player never gets there, the second half of the search is for one who stays in.
    """
    bet = Bet(1, {side.name: side.stake or 1 for side in game.side_bets})
    deals = _deals(game, situation, rng)
    for attempt in range(MAX_TRIES):
        progress(attempt / MAX_TRIES)
        cards = next(deals)
        played, choices = Round(game, [bet], deck=cards), []
        while not played.is_over:
            choices.append((choose if attempt < MAX_TRIES / 2 else stay_in)(played))
            played.act(choices[-1])
        if situation.happened(played):
            rest = tuple(card for card in DECK if card not in cards)
            return StagedRound(cards + rest, tuple(choices))
    raise IllegalError(f"No deal was found for this, in {MAX_TRIES:,} tries. It may not exist.")


def _unqualified(played: Round) -> bool:
    showdown = played.results[0].showdown
    return bool(showdown and not showdown.qualified)


def _tied(played: Round) -> bool:
    showdown = played.results[0].showdown
    return bool(showdown and showdown.qualified and showdown.result is Result.TIE)


def _point_decided(played: Round) -> bool:
    showdown, hole = played.results[0].showdown, played.seats[0].hole
    if not (showdown and showdown.qualified and showdown.result is Result.WIN):
        return False
    return min(best_hand(hole, point, played.board) for point in hole) < dealer_of(played).hand


def dealer_of(played: Round) -> DealerShown:
    return next(event for event in played.events if isinstance(event, DealerShown))


def _deals(game: Game, situation: Situation, rng: random.Random) -> Iterator[tuple[Card, ...]]:
    """The player's cards, the dealer's and the board, leaning towards the situation's line."""
    line = situation.line
    wanted = card_line(LINES[0] if line is None else line)
    own, dealt = game.player.cards, game.player.cards + game.dealer.cards
    player, dealer = list(range(own)), list(range(own, dealt))
    seen = {SideCards.HOLE: 0, SideCards.FLOP: 3, SideCards.FINAL: 5}[situation.cards]
    ranges = [
        (at, sorted(r.pairs)) for at, r in ((player, wanted.hole), (dealer, wanted.dealer)) if r
    ]
    while True:
        placed: dict[int, Card] = {}
        for places, pairs in ranges:
            placed.update(zip(rng.sample(places, 2), rng.choice(pairs), strict=True))
        holder = rng.choice([player, player, dealer])
        if wanted.hand:
            kept = [placed[place] for place in holder if place in placed]
            hand = _example(wanted.hand, 5 if seen else len(holder), kept, rng)
            free = [p for p in [*holder, *range(dealt, dealt + seen)] if p not in placed]
            rng.shuffle(free)
            free.sort(key=lambda place: place != holder[0])  # so that the board alone is not it
            placed.update(zip(free, (card for card in hand if card not in kept), strict=False))
        kin = rng.choice([_same_rank, _next_in_suit, None]) if placed else None
        near = [card for card in DECK if kin and any(map(partial(kin, card), placed.values()))]
        for place in set(range(dealt + 5)) - placed.keys():
            pool = near if near and rng.random() < 0.5 else DECK
            unused = [card for card in pool if card not in placed.values()]
            placed[place] = rng.choice(unused or DECK)
        if len(set(placed.values())) == len(placed):
            yield tuple(placed[place] for place in sorted(placed))


def _example(line: HandLine, size: int, kept: Sequence[Card], rng: random.Random) -> list[Card]:
    """Cards that make just this line, with some of `kept` if that is soon found; else none."""
    for attempt in range(3_000):
        start = rng.sample(kept, rng.randint(1, 2)) if kept and attempt < 2_000 else []
        low, suit = rng.randrange(-1, 9), rng.randrange(4)
        run = [rank % 13 for rank in range(low, low + 5)]
        few = [*(card.rank for card in start), *rng.sample(range(13), 3)][: rng.randint(2, 3)]
        ranks = rng.choice([run, few, range(13)])
        suits = rng.choice([[suit], range(4)])
        pool = {DECK[4 * rank + one] for rank in ranks for one in suits}.difference(start)
        if len(pool) >= size - len(start):
            cards = start + rng.sample(sorted(pool), size - len(start))
            if line == (HandLine.of(evaluate(cards)) if size == 5 else HandLine.of_hole(cards)):
                return cards
    return []


def _same_rank(card: Card, other: Card) -> bool:
    return card.rank == other.rank


def _next_in_suit(card: Card, other: Card) -> bool:
    return card.suit == other.suit and abs(card.rank - other.rank) <= 2
