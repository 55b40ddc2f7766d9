"""The players of an event, their finishing order and their prizes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby

from house.cardroom.knockout import finishing_places
from house.tournament.amounts import apportion, ordinal
from house.tournament.ledger import Item, Ledger, Sale
from house.tournament.rules import Entry


class Status(StrEnum):
    PLAYING = "playing"
    BROKE = "broke"  # has no chips, but keeps the seat while deciding whether to re-buy
    OUT = "out"


@dataclass(eq=False)
class Player:
    id: int
    name: str
    prepaid: bool
    signed_in: bool
    absent: bool
    entry_prices: Entry  # as they were when the player registered
    barred: bool = False
    status: Status = Status.PLAYING
    sales: list[Sale] = field(default_factory=list)
    bust_number: int = 0  # counts the hands in which anyone lost their last chip
    last_stack: int = 0  # at the start of that hand

    def bought(self, item: Item) -> int:
        return sum(sale.item is item for sale in self.sales)

    @property
    def may_not_have_paid(self) -> bool:
        """The entry is booked as paid, but it was not prepaid and its owner has not been seen."""
        return not self.prepaid and not self.signed_in

    @property
    def paid_cents(self) -> int:
        return sum(sale.cents for sale in self.sales)

    @property
    def chips_bought(self) -> int:
        return sum(sale.chips for sale in self.sales)


@dataclass(frozen=True)
class Standing:
    place: int
    player: Player
    shared: bool
    prize_cents: int
    trophy: bool

    @property
    def label(self) -> str:
        return f"{ordinal(self.place)} (tie)" if self.shared else ordinal(self.place)

    def to_dict(self) -> dict[str, object]:
        return {
            "place": self.place,
            "name": self.player.name,
            "shared": self.shared,
            "prize_cents": self.prize_cents,
            "trophy": self.trophy,
            "rebuys": self.player.bought(Item.REBUY),
            "paid_cents": self.player.paid_cents,
        }


def rank(players: Collection[Player], ledger: Ledger, trophies: int) -> list[Standing]:
    """Those whose places are settled, best first, under the winner once there is one.

    A place is not settled while someone who went broke no later may still re-buy: if they
    decline, they finish lower.
    """
    out = [player for player in players if player.status is Status.OUT]
    left = [player for player in players if player.status is not Status.OUT]
    places = {left[0]: 1} if len(left) == 1 and out else {}
    survivors = len(left)
    out.sort(key=lambda player: player.bust_number, reverse=True)
    deciding = [player.bust_number for player in left if player.status is Status.BROKE]
    for number, in_one_hand in groupby(out, key=lambda player: player.bust_number):
        stacks = {player: player.last_stack for player in in_one_hand}
        if not deciding or number < min(deciding):
            places |= finishing_places(stacks, survivors)
        survivors += len(stacks)
    standings = []
    for place, group in groupby(sorted(places, key=places.__getitem__), key=places.__getitem__):
        tied = list(group)
        money = sum(ledger.places_cents[place - 1 : place - 1 + len(tied)])
        for player, prize in zip(tied, apportion(money, [1] * len(tied)), strict=True):
            standings.append(Standing(place, player, len(tied) > 1, prize, place <= trophies))
    return standings
