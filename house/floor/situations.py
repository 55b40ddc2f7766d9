"""Rounds worth showing, found from a game's rules: a deck and the choices that bring each about.

The search tries stacked deals, and `Round` says whether each one did it.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from house.cards import DECK, Card, HandValue
from house.errors import IllegalError
from house.floor.names import raise_name, table_title
from house.game import Bet, Choice, Game, Result, Round, TableKey
from house.game.amounts import LOSE, Share, format_amount
from house.game.betting import Move, MoveKind
from house.game.files.editing import paid_alike
from house.game.hands import player_hand
from house.game.lines import CardLine, Line, card_line
from house.game.round import DealerShown, Settled
from house.game.settlement import Reason, WagerResult
from house.game.side_bets import SideBet
from house.game.stacking import stacked_deal
from house.game.words import a_hand, capital, line_name

MAX_TRIES = 6_000

Chooser = Callable[[Round], Choice]


@dataclass(frozen=True)
class Situation:
    """`happened` judges a finished round. `line` and `bet` only tell the search where to look."""

    title: str
    detail: str
    happened: Callable[[Round], bool]
    line: Line | None = None
    bet: SideBet | None = None


class StagedRound(NamedTuple):
    """A whole deck, and the choices of the seat that it is stacked for."""

    deck: tuple[Card, ...]
    choices: tuple[Choice, ...]


def situations(game: Game) -> list[Situation]:
    """Each table's top pay, each side bet, each jackpot, and the ways a showdown can turn."""
    found = []
    for key, table in game.tables().items():
        lines = [line for line, pay in table if pay not in (0, LOSE)]
        if not lines or key != paid_alike(game, key)[0]:
            continue
        titles = {lines[0]: "top pay"}
        for line, pay in table:
            if isinstance(pay, Share) and pay.share == 1:
                titles[line] = f"all of {pay.meter}"
        if key.is_side_bet:
            titles.setdefault(lines[-1], "a hit")
        name = table_title(game, key)
        found += [line_situation(game, key, one, f"{name}: {titles[one]}") for one in titles]
    if game.dealer and any(wager.bonus for wager in game.wagers.values()):
        found.append(Situation("A bonus on a loss", "It is paid win or lose", _bonus_on_a_loss))
    for street, decision in game.raises.decisions.items():
        if decision.needs:
            found.append(_earned_bet(game, Move(street, MoveKind.BET, max(decision.needs))))
    if not game.dealer.always_qualifies:
        found.append(
            Situation("The dealer does not qualify", "The hand is too weak to play", _unqualified)
        )
    if game.dealer:
        found.append(Situation("A tie", "The two hands are equal", _tied))
    if game.dealer and game.point_street is not None:
        detail = "It wins, where another point would lose"
        found.append(Situation("The point decides it", detail, _point_decided))
    return found


def line_situation(game: Game, key: TableKey, line: Line, title: str) -> Situation:
    """One line of one table is paid."""
    table = game.tables()[key]
    pay = next(paid.pay for paid in table if paid.line == line)
    detail = f"{capital(line_name(table, line))} pays {table.show(pay)}"
    bet = game.side_bet(key.slot) if key.is_side_bet else None

    def happened(played: Round) -> bool:
        return any((key, line) == (paid, one.line) for paid, one in paid_lines(played.results[0]))

    return Situation(title, detail, happened, line, bet)


def _earned_bet(game: Game, move: Move) -> Situation:
    needed = game.raises.decisions[move.street].needs[move.size]
    return Situation(
        f"{raise_name(game, move.street)}: {format_amount(move.size)}× the ante",
        f"It needs {a_hand(needed, game.ranking)} or better",
        lambda played: move in played.seats[0].moves,
        needed,
    )


def paid_lines(result: Settled) -> Iterator[tuple[TableKey, WagerResult]]:
    """Each wager that a line of a table paid, with that table. A losing line pays none."""
    slots = {Reason.PAID_ON_LOSS: "pays_on_loss", Reason.BONUS: "bonus"}
    for one in result.wagers:
        if one.line is not None:
            owner = "raises" if one.wager == "raise" else one.wager.removesuffix(" bonus")
            yield TableKey(owner, slots.get(one.reason, "pays")), one
    for one in result.side_bets:
        if one.reason is Reason.HIT:
            yield TableKey("side_bets", one.wager), one


def whole_hand(
    game: Game, hole: Sequence[Card], point: Card | None, board: Sequence[Card]
) -> HandValue | None:
    """The player's hand so far; None while the cards are too few to make one."""
    enough = game.player.rule.playing(len(hole)) + len(board) >= game.ranking.cards
    return player_hand(game, hole, point, board) if enough else None


def stay_in(played: Round) -> Choice:
    """Never fold; bet the most with a pair, else the least. The point is that of the best hand."""
    game, hole, board = played.game, played.seats[played.turn or 0].hole, played.board
    made = whole_hand(game, hole, None, board) or game.ranking.best((*hole, *board))

    def liking(choice: Choice) -> tuple[bool, Fraction, int]:
        size = choice.move.size if choice.move else Fraction(0)
        stays = not choice.move or choice.move.kind is not MoveKind.FOLD
        hand = whole_hand(game, hole, choice.point, board) or 0
        return stays, size if made.category else -size, hand

    return max(played.legal_actions(), key=liking)


def stage(
    game: Game,
    situation: Situation,
    rng: random.Random,
    choose: Chooser = stay_in,
    progress: Callable[[float], object] = lambda share: None,
    *,
    seats: int = 1,
    seat: int = 0,
) -> StagedRound:
    """A round in which the situation happens to a player who follows `choose`.

    If that player never gets there, the second half of the search is for one who stays in. The
    deck is for a table of so many `seats`, where the player has `seat` and the rest get any cards.
    """
    bet = Bet(1, {side.name: side.stake or 1 for side in game.side_bets})
    line = CardLine() if situation.line is None else card_line(situation.line)
    for attempt in range(MAX_TRIES):
        progress(attempt / MAX_TRIES)
        hole, dealer, board = stacked_deal(game, rng, line, situation.bet)
        played, choices = Round(game, [bet], deck=hole + dealer + board), []
        while not played.is_over:
            choices.append((choose if attempt < MAX_TRIES / 2 else stay_in)(played))
            played.act(choices[-1])
        if situation.happened(played):
            deck = [card for card in DECK if card not in hole + dealer + board]
            rng.shuffle(deck)
            for place, cards in ((seat, hole), (seats, dealer + board)):
                deck[place * len(hole) : place * len(hole)] = cards
            return StagedRound(tuple(deck), tuple(choices))
    raise IllegalError(f"No deal was found for this, in {MAX_TRIES:,} tries. It may not exist.")


def _unqualified(played: Round) -> bool:
    showdown = played.results[0].showdown
    return bool(showdown and not showdown.qualified)


def _tied(played: Round) -> bool:
    showdown = played.results[0].showdown
    return bool(showdown and showdown.qualified and showdown.result is Result.TIE)


def _bonus_on_a_loss(played: Round) -> bool:
    result = played.results[0]
    beaten = result.showdown is not None and result.showdown.result is Result.LOSS
    return beaten and any(one.reason is Reason.BONUS and one.net for one in result.wagers)


def _point_decided(played: Round) -> bool:
    showdown, hole = played.results[0].showdown, played.seats[0].hole
    if not (showdown and showdown.qualified and showdown.result is Result.WIN):
        return False
    worst = min(player_hand(played.game, hole, point, played.board) for point in hole)
    dealer = dealer_of(played)
    return dealer is not None and worst < dealer.hand


def dealer_of(played: Round) -> DealerShown | None:
    """None before the showdown, and in a game with no dealer."""
    return next((event for event in played.events if isinstance(event, DealerShown)), None)
