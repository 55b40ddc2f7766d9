"""Tables in their earlier shape, for the screens that do not yet draw blocks."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from house.present import caps, options, protection, side_bets
from house.present.blocks import Table


class Grid(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    @classmethod
    def of(cls, table: Table) -> "Grid":
        return cls(table.title, table.headings, table.texts, table.note)


def _one(make: Callable[..., Table]) -> Callable[..., Grid]:
    return lambda *given: Grid.of(make(*given))


def _several(make: Callable[[Any], list[Table]]) -> Callable[[Any], list[Grid]]:
    return lambda given: list(map(Grid.of, make(given)))


option_table, cap_table = _one(options.option_table), _one(caps.cap_table)
side_bet_tables = _several(side_bets.side_bet_tables)
protection_tables = _several(protection.protection_tables)
