"""A side bet's meters and envy."""

from collections.abc import Mapping
from fractions import Fraction

from house.analysis.side_bets import SideBetAnalysis
from house.game.amounts import format_sum
from house.game.paytable import TableKey
from house.game.round import MAX_SEATS
from house.present.blocks import Cell, Number, Table
from house.present.figures import percent
from house.present.options import option_table


def side_bet_tables(side: SideBetAnalysis) -> list[Table]:
    """Those of its options, meters and envy that a side bet has."""
    tables = []
    if side.options:
        tables.append(option_table(TableKey("side_bets", side.name), side.options))
    if side.meters:
        tables.append(meter_table(side))
    if side.bet.envy:
        tables.append(players_table(side))
    return tables


def folds_note(side: SideBetAnalysis) -> str:
    """Whose folds the figures are for. It is empty if no fold costs the bet anything."""
    if not side.fold_cost:
        return ""
    play = "as it was played before its pays changed" if side.strategy_held else "best"
    return (
        f"A fold loses {side.name}. Its figures are for a player who plays the main game {play}, "
        f"for its own sake; the paying hands that this player folds cost {percent(side.fold_cost)} "
        "of the stake."
    )


def meter_table(side: SideBetAnalysis) -> Table:
    sign = side.bet.currency
    rows: list[list[Cell]] = [
        [
            meter.name,
            format_sum(meter.seed, sign),
            Number.share(meter.contribution, 2),
            one_in(meter.hit_rate),
            format_sum(meter.mean, sign),
            format_sum(meter.break_even, sign) if meter.break_even >= 0 else "any amount",
        ]
        for meter in side.meters
    ]
    note = (
        "Above its break-even amount, with any other meters at their means, a meter makes the bet "
        "favour the player. The return table has every meter at its mean."
    )
    headings = ["Meter", "Seed", "Gains", "Hit", "Mean", "Break-even"]
    return Table(f"{side.name}: meters", headings, rows, note=note)


def amounts_table(side: SideBetAnalysis, amounts: Mapping[str, Fraction]) -> Table:
    """A progressive's house edge with its meters at given amounts, or else at their means."""
    rows: list[list[Cell]] = [
        [meter.name, format_sum(amounts.get(meter.name, meter.mean), side.bet.currency)]
        for meter in side.meters
    ]
    net = side.return_at(amounts)
    rows.append(["House edge", Number.share(-net)])
    note = "At these amounts the bet favours the player." if net > 0 else ""
    return Table(f"{side.name}: at these amounts", (), rows, note=note)


def players_table(side: SideBetAnalysis) -> Table:
    """A bet's house edge with envy, by the number of players who make it."""
    rows: list[list[Cell]] = []
    for players in range(1, MAX_SEATS + 1):
        net = side.return_with(players)
        rows.append([str(players), Number.share(-net), Number.share(1 + net)])
    return Table(f"{side.name}: with envy", ["Players", "House edge", "RTP"], rows)


def one_in(chance: Fraction) -> str:
    if not chance:
        return "never"
    return f"1 in {Number(1 / chance, 0 if chance < Fraction(1, 100) else 1)}"
