"""Spellings that let other readers reach our stacks where they lack our rules.

PokerKit, the format's own reader, has no absent players, takes a short big blind for the amount to
call, and gives uncalled chips back to one player only. Our reader takes either spelling.
"""

from house.cardroom.actions import ActionKind
from house.cardroom.events import Forced, PlayerActed, Posted, Returned, StreetDealt
from house.cardroom.hand import Hand
from house.cardroom.rules import Variant


class Spelling:
    """`ante` and `blinds` are as they are to be written, and `left_out` actions are not to be.

    `late_mucks` are absent seats that were folded without a turn. They muck at the very end.
    """

    def __init__(self, hand: Hand) -> None:
        rules, (_, small, big) = hand.rules, hand.positions
        due = {small: rules.small_blind, big: rules.big_blind}
        self.ante, self.blinds = rules.ante, {seat: due.get(seat, 0) for seat in hand.seats}
        self.left_out: list[PlayerActed] = []
        self.late_mucks: list[int] = []
        self._hand = hand
        self._posted = dict.fromkeys(hand.seats, 0)
        self._actions: list[PlayerActed] = []  # before the flop, like the rest
        self._returned: list[Returned] = []
        for event in hand.events:
            match event:
                case StreetDealt():
                    break
                case Posted(seat, Forced.SMALL_BLIND | Forced.BIG_BLIND, amount):
                    self._posted[seat] = amount
                case PlayerActed():
                    self._actions.append(event)
                case Returned():
                    self._returned.append(event)
        if rules.game is Variant.TEXAS_HOLDEM:
            if self._posted[big] < rules.big_blind:
                self._post_the_full_blind()
            if len(self._returned) > 1:
                self._post_only_what_was_matched()
        if hand.absent:
            self._find_folds_without_a_turn()

    def _post_the_full_blind(self) -> None:
        """The small blind's call becomes a post, so that callers owe a short big blind in full.

        No other seat can post so: the format would take it for a straddle, which moves the action.
        """
        hand, full = self._hand, self._hand.rules.big_blind
        paying = [action for action in self._actions if action.amount]
        totals = self._posted | {action.seat: action.total for action in paying}
        raised = any(action.move is ActionKind.RAISE for action in paying)
        level = full if raised else sorted(totals.values())[-2]
        if level > max(self._posted.values()):
            enough = [action for action in paying if action.total >= level]
            first = next((one for one in enough if one.all_in and not raised), enough[0])
            if first.seat == hand.positions.small_blind:
                self.blinds[first.seat] = full
                if first.all_in and first.total <= full:
                    self.left_out.append(first)

    def _post_only_what_was_matched(self) -> None:
        """Those still in had less than the small blind, or even than the ante."""
        hand = self._hand
        most = max(hand.starting_stacks[seat] for seat in hand.live)
        self.ante = min(self.ante, most)
        if (small := hand.positions.small_blind) in self.blinds:
            self.blinds[small] = min(self.blinds[small], most - self.ante)

    def _find_folds_without_a_turn(self) -> None:
        hand = self._hand
        stacks = {seat: max(0, stack - self.ante) for seat, stack in hand.starting_stacks.items()}
        bets = {seat: min(stacks[seat], blind) for seat, blind in self.blinds.items()}
        for action in self._actions:
            seat = action.seat
            if action.move is not ActionKind.FOLD:
                bets[seat] = action.total
                continue
            own = bets.pop(seat)
            answerable = any(bet > own or bet < stacks[other] for other, bet in bets.items())
            if seat in hand.absent and not (own < stacks[seat] and answerable):
                self.left_out.append(action)
                self.late_mucks.append(seat)
