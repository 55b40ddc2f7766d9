"""Whether re-buys are open, what one costs, and who may have one."""

from typing import NamedTuple

from house.tournament.amounts import count_of
from house.tournament.ledger import Item
from house.tournament.rules import Rebuy
from house.tournament.standings import Player, Status


class Rebuys(NamedTuple):
    """The terms at one moment of an event."""

    rule: Rebuy | None
    played: int
    tables: int
    final_table: bool

    @property
    def first_period_left(self) -> int:
        """Seconds of playing time for which re-buys keep their first price."""
        return max(0, 60 * self.rule.minutes - self.played) if self.rule else 0

    @property
    def price(self) -> int:
        assert self.rule is not None
        later = self.rule.later_price
        return self.rule.price if self.first_period_left or later is None else later

    @property
    def closed(self) -> str | None:
        """Why nobody may re-buy; None while re-buys are open."""
        if self.rule is None:
            return "this event has no re-buys"
        until_final_table = self.rule.later_price is not None
        if until_final_table and self.final_table:
            return "re-buys closed at the final table"
        if not self.first_period_left and not (until_final_table and self.tables > 1):
            return f"re-buys closed after {self.rule.minutes} minutes of play"
        return None

    def objection(self, player: Player, stack: int) -> str | None:
        rule = self.rule
        if rule is None or self.closed:
            return self.closed
        if player.status is Status.OUT:
            return f"{player.name} is out"
        if player.barred:
            return f"{player.name} is barred from re-buying"
        if rule.max_per_player and player.bought(Item.REBUY) >= rule.max_per_player:
            return f"{player.name} has had the limit of {count_of(rule.max_per_player, 're-buy')}"
        if stack >= rule.under_chips:
            needs = f"fewer than {rule.under_chips:,}" if rule.under_chips > 1 else "an empty stack"
            return f"{player.name} has {stack:,} chips, and a re-buy needs {needs}"
        return None
