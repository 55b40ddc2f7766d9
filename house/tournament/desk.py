"""The front desk: who is registered, and what the rules let each of them buy."""

import unicodedata
from collections.abc import Callable

from house.errors import IllegalError, MalformedError
from house.tournament.ledger import Item, Ledger, Sale, tally
from house.tournament.rules import TournamentRules
from house.tournament.standings import Competitor

LONGEST_NAME = 60


class RuleError(IllegalError):
    """The rule sheet forbids this. It could be done, so the director may override it."""


def enforce(objection: str | None, *, override: bool) -> None:
    if objection and not override:
        raise RuleError(objection)


def tidy_text(text: str) -> str:
    """One line, composed accents, and nothing that is invisible or turns the text around."""
    hidden = "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
    letters = [
        " " if unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in unicodedata.normalize("NFC", text)
        if letter not in hidden
    ]
    return " ".join("".join(letters).split())


class Desk:
    def __init__(self, rules: TournamentRules, tell: Callable[[str, Competitor], None]) -> None:
        self.rules, self._tell = rules, tell
        self.players: dict[int, Competitor] = {}
        self.chips_sold = 0
        self.refunds: list[tuple[Competitor, Sale, int]] = []  # with the second of each
        self._by_name: dict[str, Competitor] = {}
        self._last_id = 0

    @property
    def ledger(self) -> Ledger:
        return tally(self.rules, (sale for each in self.players.values() for sale in each.sales))

    def find(self, player: int) -> Competitor:
        if player not in self.players:
            raise IllegalError(f"no player has the number {player}")
        return self.players[player]

    def named(self, name: str) -> Competitor | None:
        return self._by_name.get(tidy_text(name).casefold())

    def admit(self, name: str, *, prepaid: bool, present: bool, at: int) -> Competitor:
        name = self._free_name(name)
        self._last_id += 1
        player = Competitor(self._last_id, name, prepaid, signed_in=present, absent=not present)
        self.players[player.id] = self._by_name[name.casefold()] = player
        self.sell(player, Sale(Item.ENTRY, *self.rules.entry.terms(prepaid=prepaid), at))
        return player

    def rename(self, player: Competitor, name: str) -> None:
        name = self._free_name(name, holder=player)
        self._tell(f"{player.name} is renamed {name}", player)
        del self._by_name[player.name.casefold()]
        player.name, self._by_name[name.casefold()] = name, player

    def set_prepaid(self, player: Competitor, prepaid: bool) -> None:
        """Mend an entry that was booked at the wrong price."""
        old = player.sales[0]
        new = Sale(Item.ENTRY, *self.rules.entry.terms(prepaid=prepaid), old.at)
        player.prepaid, player.sales[0] = prepaid, new
        self.chips_sold += new.chips - old.chips
        when = "in advance" if prepaid else "on the day"
        self._tell(f"{player.name} paid {when}: {self._terms(new)}", player)

    def strike_off(self, player: Competitor) -> None:
        del self.players[player.id], self._by_name[player.name.casefold()]
        self.chips_sold -= player.chips_bought
        self.refunds += [(player, sale, 0) for sale in player.sales]
        refund = self.rules.amount(player.paid_cents)
        self._tell(f"{player.name} withdraws: {refund} refunded", player)

    def sell(self, player: Competitor, sale: Sale) -> None:
        player.sales.append(sale)
        self.chips_sold += sale.chips
        verb = {Item.ENTRY: "registers", Item.SIGN_IN: "buys at sign-in", Item.REBUY: "re-buys"}
        self._tell(f"{player.name} {verb[sale.item]}: {self._terms(sale)}", player)

    def refund(self, player: Competitor, item: Item, at: int = 0) -> None:
        """Take back a player's latest sign-in purchase or re-buy, with its chips."""
        if item is Item.ENTRY or not player.bought(item):
            raise IllegalError(f"{player.name} has no such purchase to refund")
        sale = [sale for sale in player.sales if sale.item is item][-1]
        player.sales.remove(sale)
        self.refunds.append((player, sale, at))
        self.chips_sold -= sale.chips
        self._tell(f"{player.name} is refunded {self._terms(sale)} ({item.label.lower()})", player)

    def _terms(self, sale: Sale) -> str:
        return self.rules.offer(sale.cents, sale.chips)

    def _free_name(self, name: str, holder: Competitor | None = None) -> str:
        name = tidy_text(name)
        if not name:
            raise MalformedError("a player needs a name")
        if len(name) > LONGEST_NAME:
            raise MalformedError(f"'{name[:20]}...' is longer than {LONGEST_NAME} characters")
        if self._by_name.get(name.casefold(), holder) is not holder:
            raise IllegalError(f"{name} is already registered; add an initial to tell two apart")
        return name
