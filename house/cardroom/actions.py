"""What a player does, and what a player may do."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, Self, SupportsIndex

from house.cards import Card
from house.errors import MalformedError


class ActionKind(StrEnum):
    """What a player can do on their turn."""

    FOLD = "fold"
    """Give up the hand."""
    CHECK = "check"
    """Pass, when there is no bet to match."""
    CALL = "call"
    """Match the bet."""
    BET = "bet"
    """Make a round's first bet."""
    RAISE = "raise"
    """Put the bet up."""
    POINT = "point"
    """Set the point, in Double Hold'em."""


class Action(NamedTuple):
    """One decision. `str(action)` and `Action.parse` are its stored form, as in "raise 300"."""

    move: ActionKind
    """What kind of action it is."""
    amount: int = 0
    """For a bet or a raise, the player's whole bet in this round."""
    card: Card | None = None
    """For setting the point, the card."""

    @classmethod
    def fold(cls) -> Self:
        """Give up the hand."""
        return cls(ActionKind.FOLD)

    @classmethod
    def check(cls) -> Self:
        """Pass, when there is no bet to match."""
        return cls(ActionKind.CHECK)

    @classmethod
    def call(cls) -> Self:
        """Match the bet, or go all-in for less. With nothing to match, this checks."""
        return cls(ActionKind.CALL)

    @classmethod
    def raise_to(cls, amount: int) -> Self:
        """Bet or raise, so that `amount` is the player's whole bet in this round."""
        return cls(ActionKind.RAISE, amount)

    @classmethod
    def point(cls, card: str | SupportsIndex) -> Self:
        """Set this hole card as the point."""
        return cls(ActionKind.POINT, card=Card(card))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "fold", "check", "call", "raise 300" or "point Ah"."""
        match text.lower().split():
            case ["fold" | "check" | "call" as move]:
                return cls(ActionKind(move))
            case ["bet" | "raise", amount] if re.fullmatch("[0-9]{1,30}", amount):
                return cls.raise_to(int(amount))
            case ["point", card]:
                return cls.point(card)
        raise MalformedError(
            f"unknown action {text!r}: write fold, check, call, raise AMOUNT or point CARD"
        )

    def __str__(self) -> str:
        if self.move in (ActionKind.BET, ActionKind.RAISE):
            return f"{self.move} {self.amount}"
        return f"point {self.card}" if self.move == ActionKind.POINT else str(self.move)


class Options(NamedTuple):
    """What the player to act is offered: either `points` to choose from, or a betting turn."""

    to_call: int = 0
    """What a call adds; 0 means a check."""
    min_raise: int = 0
    """The least total for the round that a raise may make; 0 if raising is closed."""
    max_raise: int = 0
    """The greatest total for the round that a raise may make; 0 if raising is closed."""
    opens: bool = False
    """Whether a raise would be the round's first bet."""
    chip: int = 1
    """A raise that is not all-in must be a multiple of this."""
    points: tuple[Card, ...] = ()
    """The cards to choose the point from; empty on a betting turn."""

    @property
    def can_fold(self) -> bool:
        """Whether there is a bet to fold to."""
        return self.to_call > 0

    @property
    def can_check(self) -> bool:
        """Whether the player may pass for nothing."""
        return not self.points and not self.to_call

    @property
    def can_raise(self) -> bool:
        """Whether the player may bet or raise."""
        return self.max_raise > 0

    def nearest_raise(self, amount: float) -> int:
        """The legal total that is closest to `amount`, when raising is open."""
        if amount >= self.max_raise:
            return self.max_raise
        return min(self.max_raise, max(self.min_raise, round(amount / self.chip) * self.chip))

    def on_time_out(self) -> Action:
        """The highest card as the point; else a check if that is free, and a fold if not."""
        if self.points:
            return Action.point(max(self.points))
        return Action.fold() if self.to_call else Action.check()

    def __str__(self) -> str:
        return self.describe(str)

    def describe(self, write: Callable[[int], str]) -> str:
        """As in "fold, call 20 or raise to 40", with each amount passed through `write`."""
        if self.points:
            return "set the point to " + _either([str(card) for card in self.points])
        offers = ["fold", f"call {write(self.to_call)}"] if self.to_call else ["check"]
        if self.can_raise:
            verb = "bet" if self.opens else "raise to"
            if self.min_raise == self.max_raise:
                offers.append(f"{verb} {write(self.min_raise)}")
            else:
                steps = f" in chips of {write(self.chip)}" if self.chip > 1 else ""
                offers.append(
                    f"{verb} between {write(self.min_raise)} and {write(self.max_raise)}{steps}"
                )
        return _either(offers)


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
