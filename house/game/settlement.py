"""The one place where money is settled. The round, the solver and the simulator all rely on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from house.game.amounts import LOSE
from house.game.betting import Move, folded
from house.game.deal import Street
from house.game.lines import HandLine, Line, Sighting
from house.game.model import Game
from house.game.paytable import Paytable
from house.game.side_bets import OnFold, PaidOn, SideBet
from house.game.wagers import IfUnqualified, RaisesIfUnqualified, Wager

ONE, ZERO = Fraction(1), Fraction(0)


class Result(StrEnum):
    """The player's hand against the dealer's, whether or not the dealer qualified."""

    WIN = "win"
    """The player's hand is the better."""
    TIE = "tie"
    """The hands are equal."""
    LOSS = "loss"
    """The dealer's hand is the better."""

    @staticmethod
    def of(player: int, dealer: int) -> "Result":
        """From the two hands' values."""
        return Result.WIN if player > dealer else Result.LOSS if player < dealer else Result.TIE


@dataclass(frozen=True)
class Showdown:
    """How a round that was not folded fell: the player's hand, and the dealer's against it.

    In a game with no dealer it is always a qualified win, and the paytables do the rest.
    """

    hand: HandLine
    """The best of the game's lines that the player's hand reaches."""
    qualified: bool
    """Whether the dealer qualified."""
    result: Result
    """How the two hands compare."""


class Reason(StrEnum):
    """Why a wager was settled as it was."""

    FOLDED = "the player folded"
    WON = "the player's hand won"
    WON_BELOW_TABLE = "the hand is below the paytable"
    TIED = "the hands tied"
    LOST = "the dealer's hand won"
    PAID_ON_LOSS = "a hand this good is paid when beaten"
    UNQUALIFIED = "the dealer did not qualify"
    CAPPED = "the win is above the payout cap"
    HIT = "the cards made a paying hand"
    MISSED = "the cards made no paying hand"
    DID_NOT_WIN = "the hand did not beat the dealer's"
    NOT_BEATEN = "the hand was not beaten"
    TIE_LOST = "the hands tied, and the dealer wins ties"
    TIE_WON = "the hands tied, and the player wins ties"
    BONUS = "a hand this good is paid a bonus"
    ENVY = "another player's hand paid envy"


@dataclass(frozen=True)
class WagerResult:
    """What one wager nets: "ante", "blind", "raise", "ante bonus", "blind bonus", "cap" (the cut),
    or a side bet by name."""

    wager: str
    stake: Fraction
    net: Fraction
    reason: Reason
    line: Line | None = None
    """The paytable line that paid."""
    street: Street | None = None
    """When a raise was made."""


@dataclass(frozen=True)
class Settlement:
    """The opening wagers and raises of one round, in antes."""

    wagers: tuple[WagerResult, ...]

    @property
    def net(self) -> Fraction:
        return sum((wager.net for wager in self.wagers), ZERO)


def settle(game: Game, moves: Sequence[Move], showdown: Showdown | None) -> Settlement:
    """What each wager nets. After a fold the showdown does not matter, and may be None."""
    if folded(moves):
        showdown = None
    elif showdown is None:
        raise ValueError("a round that was not folded needs its showdown")
    elif showdown.result is Result.TIE and (game.dealer.wins_ties or game.player.wins_ties):
        return _settle_tie(game, moves, showdown)
    results = []
    for name, wager in game.wagers.items():
        results.append(WagerResult(name, ONE, *_opening(game, wager, showdown)))
        if showdown and wager.bonus and (bonus := wager.bonus.paying(showdown.hand)):
            results.append(WagerResult(f"{name} bonus", ZERO, bonus.pay, Reason.BONUS, bonus.line))
    unit, reason, line = _raise(game, showdown)
    results += [
        WagerResult("raise", move.size, unit * move.size, reason, line, move.street)
        for move in moves
        if move.size
    ]
    if game.max_payout and (over := Settlement(tuple(results)).net - game.max_payout) > 0:
        results.append(WagerResult("cap", ZERO, -over, Reason.CAPPED))
    return Settlement(tuple(results))


def _settle_tie(game: Game, moves: Sequence[Move], showdown: Showdown) -> Settlement:
    """A tie that one side wins is settled as that side's win, with a reason of its own."""
    result = Result.LOSS if game.dealer.wins_ties else Result.WIN
    reasons = {Reason.LOST: Reason.TIE_LOST, Reason.WON: Reason.TIE_WON}
    wagers = settle(game, moves, replace(showdown, result=result)).wagers
    return Settlement(tuple(replace(w, reason=reasons.get(w.reason, w.reason)) for w in wagers))


def settle_side_bet(
    side_bet: SideBet,
    hand: HandLine | Sighting,
    amounts: Mapping[str, Fraction] | None = None,
    *,
    folded: bool = False,
) -> WagerResult:
    """What one unit on a side bet nets, for a player alone.

    `hand` is what the bet's kind sees of the deal. Meters stand at `amounts`, or at their seeds.
    """
    seen = hand if isinstance(hand, Sighting) else Sighting(hand)
    if folded and side_bet.on_fold is OnFold.LOSE:
        return WagerResult(side_bet.name, ONE, -ONE, Reason.FOLDED)
    if seen.hand is None:
        winning = side_bet.paid_on is PaidOn.PLAYER_WINNING
        return WagerResult(
            side_bet.name, ONE, -ONE, Reason.DID_NOT_WIN if winning else Reason.NOT_BEATEN
        )
    paid = side_bet.pays.paying(seen)
    if paid is None or paid.pay == LOSE:
        return WagerResult(side_bet.name, ONE, -ONE, Reason.MISSED, paid.line if paid else None)
    if seen.pushed:
        return WagerResult(side_bet.name, ONE, ZERO, Reason.DID_NOT_WIN, paid.line)
    return WagerResult(side_bet.name, ONE, side_bet.net(paid.pay, amounts), Reason.HIT, paid.line)


def settle_envy(side_bet: SideBet, winner: HandLine | Sighting) -> WagerResult | None:
    """The money that one player's deal brings each other player who made the bet, if any."""
    hit = side_bet.envy and settle_side_bet(side_bet, winner).reason is Reason.HIT
    if hit and side_bet.envy and (envy := side_bet.envy.paying(winner)):
        return WagerResult(side_bet.name, ZERO, envy.pay.amount, Reason.ENVY, envy.line)
    return None


_Paid = tuple[Fraction, Reason, HandLine | None]


def _win(game: Game, pays: Paytable | None, hand: HandLine, reason: Reason) -> _Paid:
    if not pays:
        return ONE, reason, None
    if paid := pays.paying(hand):
        return paid.pay, reason if game.dealer else Reason.HIT, paid.line
    return (ZERO, Reason.WON_BELOW_TABLE, None) if game.dealer else (-ONE, Reason.MISSED, None)


def _opening(game: Game, wager: Wager, showdown: Showdown | None) -> _Paid:
    if showdown is None:
        return -wager.fold_loses, Reason.FOLDED, None
    rule = None if showdown.qualified else wager.if_unqualified
    if rule in (IfUnqualified.PUSH, IfUnqualified.EVEN_MONEY):
        return ZERO if rule is IfUnqualified.PUSH else ONE, Reason.UNQUALIFIED, None
    if rule is IfUnqualified.WIN or showdown.result is Result.WIN:
        reason = Reason.UNQUALIFIED if rule is IfUnqualified.WIN else Reason.WON
        return _win(game, wager.pays, showdown.hand, reason)
    if showdown.result is Result.TIE:
        return ZERO, Reason.TIED, None
    paid = wager.pays_on_loss.paying(showdown.hand) if wager.pays_on_loss else None
    return (paid.pay, Reason.PAID_ON_LOSS, paid.line) if paid else (-ONE, Reason.LOST, None)


def _raise(game: Game, showdown: Showdown | None) -> _Paid:
    if showdown is None:
        return -ONE, Reason.FOLDED, None
    if not showdown.qualified and game.raises.if_unqualified is RaisesIfUnqualified.PUSH:
        return ZERO, Reason.UNQUALIFIED, None
    if not showdown.qualified and game.raises.if_unqualified is RaisesIfUnqualified.WIN:
        return _win(game, game.raises.pays, showdown.hand, Reason.UNQUALIFIED)
    if showdown.result is Result.WIN:
        return _win(game, game.raises.pays, showdown.hand, Reason.WON)
    return (ZERO, Reason.TIED, None) if showdown.result is Result.TIE else (-ONE, Reason.LOST, None)
