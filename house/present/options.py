"""A wager's paytable options, side by side."""

from collections.abc import Mapping, Sequence

from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.game.lines import HandLine, Line
from house.game.model import Game
from house.game.paytable import AnyTable, Paytable, TableKey
from house.game.words import hand_name
from house.present.blocks import Cell, Table
from house.present.figures import Figure, main_figures, side_bet_figures


def option_table(key: TableKey, options: Mapping[str, Analysis | SideBetAnalysis]) -> Table:
    """Their pays, and then their figures."""
    main = next((one.game for one in options.values() if isinstance(one, Analysis)), None)
    tables: list[AnyTable] = []
    figures: list[list[Figure]] = []
    for one in options.values():
        tables.append(one.game.tables()[key] if isinstance(one, Analysis) else one.bet.pays)
        figures.append(main_figures(one) if isinstance(one, Analysis) else side_bet_figures(one))
    rows: list[list[Cell]] = [
        [hand_name(line, tables[0].ranking), *(_pay(table, line, main) for table in tables)]
        for line in option_lines(tables)
    ]
    rows += [[row[0].label, *(one.cell for one in row)] for row in zip(*figures, strict=True)]
    held = any(isinstance(one, Analysis) and one.strategy_held for one in options.values())
    note = "The strategy is held, so each house edge is an upper bound." if held else ""
    title = main.title(key) if main else key.title
    return Table(f"{title}: options", ["Option", *options], rows, note=note)


def option_lines(tables: Sequence[AnyTable]) -> list[Line]:
    """Every line that any of them has. Hands are in their order, unless a table is a list."""
    lines = {line: pay for table in tables for line, pay in table}
    if any(table.listed for table in tables):
        return list(lines)
    return [line for line, _ in Paytable.parse(lines, ranking=tables[0].ranking, side=True)]


def paying_place(table: AnyTable, line: Line, main: Game | None) -> int | str:
    """Which of an option's lines pays a line of another's, or a word if none does.

    A hand that it lacks falls to the one below. `main` is the game, for a main wager's table.
    """
    lines = [own for own, _ in table]
    if table.listed or not isinstance(line, HandLine):
        return lines.index(line) if line in lines else "-"
    if paid := table.paying(line):
        return lines.index(paid.line)
    return "push" if main and main.dealer else "loses"


def _pay(table: AnyTable, line: Line, main: Game | None) -> str:
    place = paying_place(table, line, main)
    return place if isinstance(place, str) else table.show(table.lines[place].pay)
