"""The front desk: who is registered, and what the rules let each of them buy."""

import unicodedata
from collections.abc import Callable

from house.errors import IllegalError, MalformedError
from house.tournament.ledger import Item, Ledger, Sale, tally
from house.tournament.rules import TournamentRules
from house.tournament.standings import Player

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
    def __init__(self, rules: TournamentRules, tell: Callable[[str, Player], None]) -> None:
        self.rules, self._tell = rules, tell
        self.prices = rules
        """The rules that price a sale. In a replay, they are those of the time of that sale."""
        self.players: dict[int, Player] = {}
        self.chips_sold = 0
        self.refunds: list[tuple[Player, Sale, int]] = []  # with the second of each
        self._by_name: dict[str, Player] = {}
        self._last_id = 0

    @property
    def ledger(self) -> Ledger:
        return tally(self.rules, (sale for each in self.players.values() for sale in each.sales))

    def find(self, player: int) -> Player:
        if player not in self.players:
            raise IllegalError(f"no player has the number {player}")
        return self.players[player]

    def named(self, name: str) -> Player | None:
        return self._by_name.get(tidy_text(name).casefold())

    def admit(self, name: str, *, prepaid: bool, present: bool, at: int) -> Player:
        name = self._free_name(name)
        self._last_id += 1
        player = Player(
            self._last_id,
            name,
            prepaid,
            signed_in=present,
            absent=not present,
            entry_prices=self.prices.entry,
        )
        self.players[player.id] = self._by_name[name.casefold()] = player
        self.sell(player, self._entry(player, at))
        return player

    def rename(self, player: Player, name: str) -> None:
        name = self._free_name(name, holder=player)
        self._tell(f"{player.name} is renamed {name}", player)
        del self._by_name[player.name.casefold()]
        player.name, self._by_name[name.casefold()] = name, player

    def set_prepaid(self, player: Player, prepaid: bool) -> None:
        """Mend an entry that was booked at the wrong price."""
        player.prepaid, old = prepaid, player.sales[0]
        player.sales[0] = new = self._entry(player, old.at)
        self.chips_sold += new.chips - old.chips
        when = "in advance" if prepaid else "on the day"
        self._tell(f"{player.name} paid {when}: {self._terms(new)}", player)

    def withdraw(self, player: Player) -> None:
        self._remove(player)
        self.refunds += [(player, sale, 0) for sale in player.sales]
        refund = self.rules.amount(player.paid_cents)
        self._tell(f"{player.name} withdraws: {refund} refunded", player)

    def void(self, player: Player) -> None:
        """Take an entry out of the books, with no refund, since the money never came."""
        self._remove(player)
        amount = self.rules.amount(player.paid_cents)
        self._tell(f"{player.name}'s entry is void: {amount} was never paid", player)

    def sell(self, player: Player, sale: Sale) -> None:
        player.sales.append(sale)
        self.chips_sold += sale.chips
        verb = {Item.ENTRY: "registers", Item.SIGN_IN: "buys at sign-in", Item.REBUY: "re-buys"}
        self._tell(f"{player.name} {verb[sale.item]}: {self._terms(sale)}", player)

    def refund(self, player: Player, item: Item, at: int = 0) -> None:
        """Take back a player's latest sign-in purchase or re-buy, with its chips."""
        if item is Item.ENTRY or not player.bought(item):
            raise IllegalError(f"{player.name} has no such purchase to refund")
        sale = [sale for sale in player.sales if sale.item is item][-1]
        player.sales.remove(sale)
        self.refunds.append((player, sale, at))
        self.chips_sold -= sale.chips
        self._tell(f"{player.name} is refunded {self._terms(sale)} ({item.label.lower()})", player)

    def _entry(self, player: Player, at: int) -> Sale:
        """A change of rules leaves the price alone, but everyone starts with today's stack."""
        cents, _ = player.entry_prices.terms(prepaid=player.prepaid)
        _, chips = self.rules.entry.terms(prepaid=player.prepaid)
        return Sale(Item.ENTRY, cents, chips, at)

    def _remove(self, player: Player) -> None:
        del self.players[player.id], self._by_name[player.name.casefold()]
        self.chips_sold -= player.chips_bought

    def _terms(self, sale: Sale) -> str:
        return self.rules.offer(sale.cents, sale.chips)

    def _free_name(self, name: str, holder: Player | None = None) -> str:
        name = tidy_text(name)
        if not name:
            raise MalformedError("a player needs a name")
        if len(name) > LONGEST_NAME:
            raise MalformedError(f"'{name[:20]}...' is longer than {LONGEST_NAME} characters")
        if self._by_name.get(name.casefold(), holder) is not holder:
            raise IllegalError(f"{name} is already registered; add an initial to tell two apart")
        return name
