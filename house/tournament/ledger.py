"""Money in whole cents: what was bought, and where it goes."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from house.tournament.amounts import apportion, format_money
from house.tournament.rules import TournamentRules


class Item(StrEnum):
    ENTRY = "entry"
    SIGN_IN = "sign_in"
    REBUY = "rebuy"

    @property
    def label(self) -> str:
        return {"entry": "Entry", "sign_in": "Sign-in chips", "rebuy": "Re-buy"}[self]


@dataclass(frozen=True)
class Sale:
    item: Item
    cents: int
    chips: int
    at: int  # seconds since play started


@dataclass(frozen=True)
class Ledger:
    """`shortfall_cents` is what the organiser must put in to pay guaranteed prizes."""

    entries: int
    sign_ins: int
    rebuys: int
    entries_cents: int
    sign_in_cents: int
    rebuys_cents: int
    shortfall_cents: int
    places_cents: tuple[int, ...]
    venue_cents: int
    cause_cents: int

    @property
    def prizes_cents(self) -> int:
        return sum(self.places_cents)

    @property
    def in_cents(self) -> int:
        return self.entries_cents + self.sign_in_cents + self.rebuys_cents + self.shortfall_cents

    @property
    def out_cents(self) -> int:
        return self.prizes_cents + self.venue_cents + self.cause_cents

    def money_in(self) -> list[tuple[str, int]]:
        lines = [
            (f"Entries ({self.entries:,})", self.entries_cents),
            (f"Sign-in chips ({self.sign_ins:,})", self.sign_in_cents),
            (f"Re-buys ({self.rebuys:,})", self.rebuys_cents),
        ]
        if self.shortfall_cents:
            lines.append(("Shortfall, from the organiser", self.shortfall_cents))
        return [*lines, ("Money in", self.in_cents)]

    def money_out(self) -> list[tuple[str, int]]:
        return [
            ("Prizes", self.prizes_cents),
            ("Venue", self.venue_cents),
            ("Cause", self.cause_cents),
            ("Money out", self.out_cents),
        ]

    def warning(self, currency: str) -> str | None:
        if not self.shortfall_cents:
            return None
        return (
            f"The takings are {format_money(self.shortfall_cents, currency)} short of the"
            f" {format_money(self.prizes_cents, currency)} in guaranteed prizes."
        )

    def to_dict(self) -> dict[str, object]:
        totals = {key: getattr(self, key) for key in ("prizes_cents", "in_cents", "out_cents")}
        return vars(self) | {"places_cents": list(self.places_cents)} | totals


def tally(rules: TournamentRules, sales: Iterable[Sale]) -> Ledger:
    counts, takings = dict.fromkeys(Item, 0), dict.fromkeys(Item, 0)
    for sale in sales:
        counts[sale.item] += 1
        takings[sale.item] += sale.cents
    pool = cause = venue = 0
    for item, split in (
        (Item.ENTRY, rules.money.entries),
        (Item.SIGN_IN, rules.money.sign_in),
        (Item.REBUY, rules.money.rebuys),
    ):
        parts = apportion(takings[item], [split.prizes, split.cause, split.venue])
        pool, cause, venue = pool + parts[0], cause + parts[1], venue + parts[2]
    places = _prizes(rules, counts[Item.ENTRY], pool)
    cause += pool - sum(places)
    return Ledger(
        entries=counts[Item.ENTRY],
        sign_ins=counts[Item.SIGN_IN],
        rebuys=counts[Item.REBUY],
        entries_cents=takings[Item.ENTRY],
        sign_in_cents=takings[Item.SIGN_IN],
        rebuys_cents=takings[Item.REBUY],
        shortfall_cents=max(0, -cause),
        places_cents=places,
        venue_cents=venue,
        cause_cents=max(0, cause),
    )


def _prizes(rules: TournamentRules, field: int, pool: int) -> tuple[int, ...]:
    prizes = rules.prizes
    if not prizes.by_field or not field:
        return prizes.guaranteed[:field]
    shares = [row.shares for row in prizes.by_field if row.from_players <= max(2, field)][-1]
    lower = [int(pool * share / 100) // prizes.round_to * prizes.round_to for share in shares[1:]]
    return (pool - sum(lower), *lower)
