"""The built-in computer players: one way of thinking, in several styles and strengths."""

import math
import random
from dataclasses import dataclass

from house.cardroom.actions import Action, Options
from house.cardroom.player import AlwaysCall, AlwaysRaise, Player, RandomPlayer
from house.cardroom.reads import Reads, Spot
from house.cardroom.rules import Betting, RoomStreet
from house.cardroom.view import SeatView
from house.cards import Card
from house.equities import equity_against_unknown
from house.errors import MalformedError, suggest


@dataclass(frozen=True, kw_only=True)
class Style:
    looseness: float  # how much it overrates its chances when calling
    boldness: float  # how much less equity than a sound player it needs to raise
    bluffs: float  # how often it bluffs where a bluff could work
    size: float  # a no-limit bet, as a share of the pot


@dataclass(frozen=True, kw_only=True)
class Strength:
    effort: int  # opponents' holdings sampled for one decision
    trust: float  # how far it reads opponents' actions as strength
    learns: bool  # whether it adapts to each seat's habits


STYLES = {
    "solid": Style(looseness=1.0, boldness=0.0, bluffs=0.25, size=0.7),
    "tight": Style(looseness=0.85, boldness=-0.05, bluffs=0.06, size=0.6),
    "wild": Style(looseness=1.2, boldness=0.09, bluffs=0.55, size=0.95),
    "loose": Style(looseness=1.5, boldness=-0.12, bluffs=0.06, size=0.5),
}
STRENGTHS = {
    "expert": Strength(effort=12_000, trust=0.8, learns=True),
    "regular": Strength(effort=2_000, trust=0.8, learns=False),
    "quick": Strength(effort=500, trust=0.8, learns=False),
    "novice": Strength(effort=30, trust=0.2, learns=False),
}
YARDSTICKS: dict[str, type[Player]] = {
    "always-call": AlwaysCall,
    "always-raise": AlwaysRaise,
    "random": RandomPlayer,
}

_USUAL_FOLDS = 0.4  # against opponents who fold more than this, it bluffs more
_SHORT_STACK = 10  # big blinds, at which a no-limit raise becomes a shove
_COMMITTED = 0.45  # of the stack, beyond which a raise may as well be all of it


class ComputerPlayer(Player):
    """Weighs its equity against the hands that the betting suggests, and the price of the pot."""

    def __init__(self, style: Style, strength: Strength, rng: random.Random | None = None) -> None:
        super().__init__(rng)
        self.style, self.strength = style, strength
        self._reads = Reads(strength.trust)

    def observe(self, view: SeatView) -> None:
        if self.strength.learns:
            self._reads.learn(view, self.rng)

    def choose_point(self, view: SeatView) -> Card:
        shares = self._equities(view, self._rivals(view))
        return max(zip(shares, view.hole, strict=True))[1]

    def bet(self, view: SeatView, options: Options) -> Action:
        rivals = self._rivals(view)
        shares = self._equities(view, rivals)
        equity = max(shares) if view.point is None else shares[view.hole.index(view.point)]
        if options.can_raise:
            total = self._size(view, options)
            for_value = equity > self._raising_equity(view, total, len(rivals))
            if for_value or self._bluffs(view, options, total, equity):
                return Action.raise_to(total)
        if options.can_check:
            return Action.check()
        return Action.call() if self._worth_calling(view, options, equity) else Action.fold()

    def _rivals(self, view: SeatView) -> list[int]:
        """For each hand to beat, the k for which it is about the best of k random holdings.

        Before the flop, most of those yet to act will fold, so they count as one hand: the best
        of theirs. That is what makes an early position play tighter than a late one.
        """
        read, trust = self._reads.strengths(view), self.strength.trust
        strengths, unheard = [], 0
        for seat in view.opponents:
            if seat in read or view.street is not RoomStreet.PREFLOP:
                strengths.append(read.get(seat, 1))
            else:
                unheard += 1
        if unheard and (not strengths or unheard > 3):
            strengths.append(1 + round(trust * (unheard - 1) / (1 + len(strengths))))
        return strengths

    def _equities(self, view: SeatView, rivals: list[int]) -> tuple[float, ...]:
        return equity_against_unknown(
            view.hole,
            view.board,
            len(rivals),
            samples=max(12, self.strength.effort // (1 + sum(rivals))),
            seed=self.rng.getrandbits(64),
            strengths=rivals,
        )

    def _raising_equity(self, view: SeatView, total: int, rivals: int) -> float:
        """More than a fair share, by a margin for the better hands that call a larger raise."""
        highest = max(state.bet for state in view.seats.values())
        if view.street is RoomStreet.PREFLOP and highest <= view.rules.big_blind:
            margin = 0.0
        else:
            size = min(1.5, (min(total, _deepest_rival(view)) - highest) / view.pot)
            margin = 0.05 + 0.12 * max(0, size)
            if highest:
                margin += 0.06
            elif _acts_last(view):
                margin -= 0.05
        return 1 / (rivals + 1) + margin - self.style.boldness

    def _bluffs(self, view: SeatView, options: Options, total: int, equity: float) -> bool:
        """Now and then, if all would fold often enough; a draw's equity pays part of the risk."""
        spot = Spot(preflop=view.street is RoomStreet.PREFLOP, facing_bet=True)
        opponents = view.opponents
        if any(view.seats[seat].all_in for seat in opponents):
            return False
        all_fold = math.prod(self._reads.habits(seat, spot)[1] for seat in opponents)
        if options.to_call:
            all_fold /= 2
        risk = total - _own_bet(view)
        when_called = 0.6 * equity * (view.pot + 2 * risk) - risk
        gain = all_fold * view.pot + (1 - all_fold) * when_called
        if_passive = 0.6 * equity * view.pot
        daring = self.style.boldness * view.pot
        often = self.style.bluffs * max(1, all_fold / _USUAL_FOLDS) ** 2
        return gain + daring > if_passive and self.rng.random() < often

    def _worth_calling(self, view: SeatView, options: Options, equity: float) -> bool:
        """Pot odds, counting only chips that it can win, less for the bets still to be faced."""
        assert view.seat is not None
        reach = _own_bet(view) + options.to_call
        pot = view.pot - sum(max(0, state.bet - reach) for state in view.seats.values())
        last_bet = (
            view.street is RoomStreet.RIVER
            or options.to_call == view.seats[view.seat].stack
            or _deepest_rival(view) <= reach
        )
        if not last_bet:
            equity *= 0.95 if _acts_last(view) else 0.85
        return equity * self.style.looseness > options.to_call / (pot + options.to_call)

    def _size(self, view: SeatView, options: Options) -> int:
        if view.rules.betting is Betting.FIXED_LIMIT:
            return options.min_raise
        share = self.style.size * self.rng.uniform(0.8, 1.2)
        total = _own_bet(view) + options.to_call + share * (view.pot + options.to_call)
        short = options.max_raise <= _SHORT_STACK * view.rules.big_blind
        if total > _COMMITTED * options.max_raise or (short and view.street is RoomStreet.PREFLOP):
            return options.max_raise
        step = max(1, view.rules.small_blind)
        return options.nearest_raise(round(total / step) * step)


def _own_bet(view: SeatView) -> int:
    assert view.seat is not None
    return view.seats[view.seat].bet


def _acts_last(view: SeatView) -> bool:
    """On the flop and after."""
    return view.seat == [seat for seat, state in view.seats.items() if not state.folded][-1]


def _deepest_rival(view: SeatView) -> int:
    """The most that any opponent can bet in this round."""
    return max(view.seats[seat].stack + view.seats[seat].bet for seat in view.opponents)


def computer_player(name: str, rng: random.Random | None = None) -> Player:
    """A built-in player, such as "wild-expert", "quick" (solid), "tight" (regular) or "random"."""
    key = name.strip().lower().replace("_", "-").replace(" ", "-")
    if key in YARDSTICKS:
        return YARDSTICKS[key](rng)
    known = {f"{style}-{strength}": (style, strength) for style in STYLES for strength in STRENGTHS}
    known |= {style: (style, "regular") for style in STYLES}
    known |= {strength: ("solid", strength) for strength in STRENGTHS}
    if key not in known:
        raise MalformedError(f"unknown player {name!r}; {suggest(key, [*known, *YARDSTICKS])}")
    style, strength = known[key]
    return ComputerPlayer(STYLES[style], STRENGTHS[strength], rng)
