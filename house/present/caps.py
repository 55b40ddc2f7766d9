"""What a table's maximum payout does to the house edge."""

from house.analysis.caps import PayoutCap
from house.game.amounts import format_sum
from house.game.words import listing
from house.game.words.bets import the_wager
from house.present.blocks import Cell, Table, money
from house.present.figures import house_edge


def cap_table(cap: PayoutCap, sign: str = "$") -> Table:
    rows: list[list[Cell]] = [
        [
            money(row.ante, sign),
            money(round(min(cap.max_payout, row.ante * row.analysis.largest_payout), 2), sign),
            "yes" if row.touched else "no",
            house_edge(row.analysis),
        ]
        for row in cap.rows
    ]
    game = cap.rows[0].analysis.game
    wagers = [the_wager(game, wager) for wager in cap.covers]
    covered = listing(["the raises" if one == "a bet" else one for one in wagers], "and")
    if len(cap.covers) > 1:
        covered += " together"
    note = (
        f"The cap does not touch an ante of up to {format_sum(cap.largest_untouched_ante, sign)}. "
        f"It covers one round's net win from {covered}."
    )
    if cap.leaves:
        note += f" It does not cover {listing(cap.leaves, 'or')}."
    title = f"Maximum payout of {format_sum(cap.max_payout, sign)}"
    return Table(title, ["Ante", "Largest win", "Cut", "House edge"], rows, note=note)
