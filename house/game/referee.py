"""Puts a finished round together: each seat's hand, wagers, side bets, shares of meters and envy.

`Round`, the vectors and the audit of a log all settle here. The pays themselves come from
`settlement`, and are remembered.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, Self

from house.cards import Card, HandValue
from house.game.amounts import Share
from house.game.betting import Choice, Move, Moves, folded, legal_choices, needed_for, raised
from house.game.hands import dealer_hand, player_hand
from house.game.lines import Sighting
from house.game.meters import MeterKey, pay_shares
from house.game.model import Game
from house.game.settlement import (
    Reason,
    Result,
    Showdown,
    WagerResult,
    settle,
    settle_envy,
    settle_side_bet,
)
from house.game.side_kinds import side_kind

Cards = tuple[Card, ...]
Money = int | Fraction
"""An int wherever it can be one, which is much the quicker."""

_REMEMBERED = 1 << 14


def as_money(amount: Money) -> Money:
    return amount.numerator if amount.denominator == 1 else amount


@dataclass(frozen=True, eq=False)
class Betting:
    """One way to bet a whole round. It is hashed by identity, for speed, so keep and reuse it."""

    moves: Moves
    raised: Fraction
    folded: bool
    sets_point: bool
    needy: Moves
    """Its bets that need a hand."""

    @classmethod
    def of(cls, game: Game, moves: Moves) -> Self:
        point = game.point_street
        sets_point = point is not None and not (folded(moves) and moves[-1].street <= point)
        needy = tuple(move for move in moves if needed_for(game, move))
        return cls(moves, raised(moves), folded(moves), sets_point, needy)

    def unmet(self, game: Game, hole: Cards, point: Card | None, board: Cards) -> Move | None:
        """The first of its bets that these cards do not allow. `board` is the whole board."""
        return next(
            (move for move in self.needy if not may_bet(game, move, hole, point, board)), None
        )


def may_bet(game: Game, move: Move, hole: Cards, point: Card | None, board: Cards) -> bool:
    """Whether a seat held what a bet needs, given its final point and the whole board."""
    street, sets_point = move.street, game.point_street
    earlier_point = point if sets_point is not None and sets_point < street else None
    face_up = board[: game.board.size_on(street)]
    choice = Choice(move, point if street is sets_point else None)
    return choice in legal_choices(game, street, (), hole, face_up, earlier_point)


class Play(NamedTuple):
    """What one seat held, chose and staked."""

    hole: Cards
    stakes: Sequence[Money]
    """On each of the game's side bets; 0 where it was not made."""
    ante: Money = 0
    betting: Betting | None = None
    """None for a seat of which only the side bets are known."""
    point: Card | None = None


class Payout(NamedTuple):
    """What one seat gets, in money."""

    hand: HandValue | None
    showdown: Showdown | None
    wagers: tuple[WagerResult, ...]
    side_bets: list[WagerResult]
    """Each bet that was made, followed by any envy."""
    nets: list[Money]
    """Of each of `Referee.main_wagers`, then of each side bet and, if it has envy, of that."""


class SideOutcome(NamedTuple):
    """How one seat's side bet fell."""

    result: WagerResult
    net: Money
    line: int
    """The place of the line that the cards match, whether or not it paid; or one past the last."""
    share: Share | None
    """What it wins of a meter."""
    envy: WagerResult | None
    """What it brings each other seat that made the bet."""


class Referee:
    """Settles any number of rounds of one game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._line_of = cache(game.line_of)
        self.kinds = [side_kind(game, bet) for bet in game.side_bets]
        self.main_wagers = list(game.wagers)
        self.main_wagers += [f"{name} bonus" for name, wager in game.wagers.items() if wager.bonus]
        if game.raises.decisions:
            self.main_wagers.append("raise")
        if game.max_payout:
            self.main_wagers.append("cap")
        self.main_game = lru_cache(_REMEMBERED)(self._settle_main)
        self.side_bet = lru_cache(_REMEMBERED)(self._settle_side)

    def contribute(self, plays: Sequence[Play], meters: dict[MeterKey, Fraction]) -> None:
        """Add to `meters` what a round's stakes bring them. This comes before `settle`."""
        for place, bet in enumerate(self.game.side_bets):
            if bet.meters and (staked := sum(play.stakes[place] for play in plays)):
                for meter in bet.meters:
                    meters[bet.name, meter.name] += meter.contribution * staked

    def settle(
        self, plays: Sequence[Play], dealer: Cards, board: Cards, meters: dict[MeterKey, Fraction]
    ) -> list[Payout]:
        """A payout for each play. What is won from `meters` is taken out of them."""
        dealers = dealer_hand(self.game, dealer, board)[0] if dealer else 0
        payouts = [self._play_out(play, dealer, dealers, board) for play in plays]
        for place, bet in enumerate(self.game.side_bets):
            outcomes = self._seats_side_bets(place, plays, dealer, board, meters)
            envied = [(seat, one.envy) for seat, one in outcomes.items() if one.envy]
            for seat, payout in enumerate(payouts):
                net, envy = as_money(0), []
                if own := outcomes.get(seat):
                    net = own.net
                    envy = [result for other, result in envied if other != seat]
                    payout.side_bets.extend([own.result, *envy])
                payout.nets.append(net)
                if bet.envy:
                    payout.nets.append(sum([result.net for result in envy]))
        return payouts

    def _play_out(self, play: Play, dealer: Cards, dealers: int, board: Cards) -> Payout:
        betting, hand, showdown = play.betting, None, None
        if betting is None:
            return Payout(None, None, (), [], [])
        if not betting.folded:
            hand = player_hand(self.game, play.hole, play.point, board)
            qualified = not dealer or self.game.qualified(dealer, dealers, betting.raised)
            showdown = Showdown(self._line_of(hand), qualified, Result.of(hand, dealers))
        wagers, nets = self.main_game(betting, showdown, play.ante)
        return Payout(hand, showdown, wagers, [], list(nets))

    def _seats_side_bets(
        self,
        place: int,
        plays: Sequence[Play],
        dealer: Cards,
        board: Cards,
        meters: dict[MeterKey, Fraction],
    ) -> dict[int, SideOutcome]:
        """By seat, for those that made the bet."""
        classify = self.kinds[place].classify
        outcomes = {
            seat: self.side_bet(
                place,
                classify(play.hole, dealer, board),
                play.stakes[place],
                bool(play.betting and play.betting.folded),
            )
            for seat, play in enumerate(plays)
            if play.stakes[place]
        }
        if hits := {seat: one.share for seat, one in outcomes.items() if one.share}:
            for seat, won in pay_shares(self.game.side_bets[place], hits, meters).items():
                outcome = outcomes[seat]
                result = replace(outcome.result, net=won - outcome.result.stake)
                outcomes[seat] = outcome._replace(result=result, net=as_money(result.net))
        return outcomes

    def _settle_main(
        self, betting: Betting, showdown: Showdown | None, ante: Money
    ) -> tuple[tuple[WagerResult, ...], tuple[Money, ...]]:
        wagers = [_times(one, ante) for one in settle(self.game, betting.moves, showdown).wagers]
        nets = (sum(one.net for one in wagers if one.wager == name) for name in self.main_wagers)
        return tuple(wagers), tuple(map(as_money, nets))

    def _settle_side(
        self, place: int, seen: Sighting, stake: Money, folded: bool = False
    ) -> SideOutcome:
        """With the meters at their seeds."""
        bet = self.game.side_bets[place]
        result, paid = (
            _times(settle_side_bet(bet, seen, folded=folded), stake),
            bet.pays.paying(seen),
        )
        line = bet.pays.lines.index(paid) if paid else len(bet.pays.lines)
        if paid is None or result.reason is not Reason.HIT:
            return SideOutcome(result, as_money(result.net), line, None, None)
        share = paid.pay if isinstance(paid.pay, Share) else None
        return SideOutcome(result, as_money(result.net), line, share, settle_envy(bet, seen))


def _times(result: WagerResult, credits: Money) -> WagerResult:
    return replace(result, stake=result.stake * credits, net=result.net * credits)
