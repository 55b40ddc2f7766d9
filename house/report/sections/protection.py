"""How the game could be beaten, and what stops it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import starmap, zip_longest

from house.analysis.protection.study import Protection, closings
from house.game.model import Game
from house.present.blocks import Block, Callout, Cell, Heading, Number, TextTable
from house.present.grids import protection_tables

_Amounts = list[list[Fraction | float | None]]


def game_protection(game: Game, protection: Protection | None) -> list[Block]:
    blocks: list[Block] = [
        "Every other section assumes that no card is seen before its time. A player who does see "
        "one can do better. The dealing procedure in this report closes each leak below."
    ]
    if protection is None:
        how = "It can take minutes: add --protection to the report command."
        blocks.append(Callout(f"Left out: what each leak is worth to the player. {how}"))
    else:
        blocks += _figures(protection)
    headings = "Leak", "What closes it"
    return [*blocks, TextTable("Closing the leaks", headings, closings(game), (0, 1))]


def _figures(protection: Protection) -> Iterator[Block]:
    """The tables that every screen shows, with all the digits that a spreadsheet should have."""
    leaks: _Amounts = [[protection.analysis.expected_return]]
    leaks += [[one.expected_return, one.gain, one.break_even] for one in protection.leaks]
    sharing: _Amounts = [[s.expected_return, s.gain, s.standard_error] for s in protection.sharing]
    sides: _Amounts = [[None, None, one.edge, one.gain] for one in protection.side_bets]
    amounts = iter([*leaks, *sharing, *sides])
    for grid in protection_tables(protection):
        rows = [
            [name, *starmap(_cell, zip_longest(row, next(amounts)))] for name, *row in grid.rows
        ]
        yield TextTable(grid.title, grid.headings, rows) if rows else Heading(grid.title)
        yield grid.note


def _cell(shown: str, amount: Fraction | float | None) -> Cell:
    return shown if amount is None or not shown.endswith("%") else Number.like(shown, amount)
