"""A betting round: how much is owed, and who may raise by how much."""

from house.cardroom.rules import Betting, Rules

_FIXED_LIMIT = Betting.FIXED_LIMIT


class BettingRound:
    """`bets` holds each seat's chips in this round, and `to_match` the bet to call.

    With `short_raises_count`, as some histories have it, any all-in raise reopens the betting.
    """

    short_raises_count = False

    def __init__(self, rules: Rules, no_bets: dict[int, int], stake: int) -> None:
        self._fixed = rules.betting is _FIXED_LIMIT
        self._cap, self._chip = rules.raise_cap, rules.smallest_chip
        self._no_bets = no_bets
        self.restart(stake)

    def restart(self, stake: int) -> None:
        self.bets = self._no_bets.copy()
        self.to_match = 0
        self._step = stake  # what a full raise adds
        self._base = 0  # the last bet or raise that counted as one
        self._count = 0  # how many have counted
        self._acted_at: dict[int, int] = {}  # the bet to match when each seat last acted

    def open_with_blind(self, amount: int) -> None:
        """The big blind is the round's bet, in full even if it was posted short."""
        self.to_match = self._base = amount
        self._count = 1

    @property
    def capped(self) -> bool:
        return self._cap is not None and self._count > self._cap

    def raise_range(self, seat: int, stack: int) -> tuple[int, int]:
        """The least and most that the seat may raise to, or (0, 0) if it may not raise."""
        all_in = self.bets[seat] + stack
        if all_in <= self.to_match or self.capped:
            return 0, 0
        closed = seat in self._acted_at and not self._is_full(self.to_match - self._acted_at[seat])
        if closed and not self.short_raises_count:
            return 0, 0
        if self._fixed:
            total = min(self._base + self._step, all_in)
            return total, total
        least = -(-(self.to_match + self._step) // self._chip) * self._chip
        return least if least < all_in else all_in, all_in

    def record(self, seat: int, total: int) -> None:
        """A check, call, bet or raise that brings the seat's bet to `total`."""
        self.bets[seat] = total
        if total > self.to_match:
            added = total - (self._base if self._fixed else self.to_match)
            if self._is_full(added) or (self._fixed and self.short_raises_count):
                self._base = total
                self._count += 1
                if not self._fixed:
                    self._step = added
            self.to_match = total
        self._acted_at[seat] = self.to_match

    def _is_full(self, added: int) -> bool:
        """Whether this much counts as a raise. In fixed limit, half a bet does (TDA rule 47)."""
        return (2 * added if self._fixed else added) >= self._step
