"""Paytables: a hand is paid by the best line that it reaches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, Self

from house.errors import InputError, MalformedError
from house.game.amounts import parse_pay
from house.game.lines import HandLine
from house.text.toml import FieldError, raise_faults, show


class _HasSideBets(Protocol):
    @property
    def side_bets(self) -> Sequence[Any]: ...


class TableKey(NamedTuple):
    """Names a paytable: ("ante", "pays"), ("blind", "pays_on_loss") or ("side_bets", "Trips").

    A side bet goes by its name, so a key stays valid when others are added or removed.
    """

    owner: str
    slot: str = "pays"

    @property
    def is_side_bet(self) -> bool:
        return self.owner == "side_bets"

    @property
    def title(self) -> str:
        """As a heading: "Ante", "Blind on a loss", "Trips"."""
        if self.is_side_bet:
            return self.slot
        return self.owner.capitalize() + " on a loss" * (self.slot == "pays_on_loss")

    def path(self, game: _HasSideBets) -> tuple[str | int, ...]:
        """Its place in the game's file and in JSON: ("side_bets", 0, "pays")."""
        if self.is_side_bet:
            return self.owner, [bet.name for bet in game.side_bets].index(self.slot), "pays"
        return tuple(self)

    def __str__(self) -> str:
        """As people type it: "ante", "blind.pays_on_loss", "Trips"."""
        return self.slot if self.is_side_bet else ".".join(self).removesuffix(".pays")


class PayLine(NamedTuple):
    line: HandLine
    pay: Fraction


@dataclass(frozen=True)
class Paytable:
    """Lines from the best down. `hole` ranks them as hole cards alone are ranked."""

    lines: tuple[PayLine, ...]
    hole: bool = False

    @classmethod
    def parse(cls, table: object, *, hole: bool = False) -> Self:
        """From a mapping of hand to pay, both as people type them."""
        if isinstance(table, Paytable):
            table = dict(table.lines)
        if not isinstance(table, Mapping):
            raise MalformedError(f"{show(table)} should be a table of hand = pay")
        if not table:
            raise MalformedError("this paytable has no lines; add one, or remove the table")
        pays: dict[HandLine, Fraction] = {}
        keys: dict[HandLine, object] = {}
        faults = []
        for key, pay in table.items():
            try:
                line = HandLine.parse(key)
                if line in pays:
                    raise MalformedError(f"{show(keys[line])} already pays this hand; keep one")
                keys[line], pays[line] = key, parse_pay(pay)
            except InputError as error:
                faults.append(FieldError((str(key),), str(error)))
        raise_faults(faults)
        order = sorted(pays, key=lambda line: line.hole_strength if hole else line, reverse=True)
        return cls(tuple(PayLine(line, pays[line]) for line in order), hole)

    def __iter__(self) -> Iterator[PayLine]:
        return iter(self.lines)

    def paying(self, hand: HandLine) -> PayLine | None:
        """The best line that a hand reaches, if any."""
        if self.hole:
            return next((p for p in self.lines if p.line.hole_strength <= hand.hole_strength), None)
        return next((paid for paid in self.lines if paid.line <= hand), None)

    def inversions(self) -> list[tuple[PayLine, PayLine]]:
        """Each line that pays less than the one below it, with that one."""
        return [(better, worse) for better, worse in pairwise(self.lines) if better.pay < worse.pay]
