"""The ledger and the log as CSV."""

import time
from decimal import Decimal

from house.text.sheets import write_csv
from house.tournament import Director
from house.tournament.amounts import ordinal
from house.tournament.ledger import Item
from house.tournament.live import LogLine


def ledger_csv(director: Director) -> bytes:
    """One row for each sum that comes in or goes out, so that the two columns add up alike."""
    ledger = director.ledger
    rows: list[list[object]] = [["Item", "Player", "Minute", "Chips", "Money in", "Money out"]]
    sales = [(sale, player) for player in director.desk.players.values() for sale in player.sales]
    for sale, player in sorted(sales, key=lambda pair: pair[0].at):
        label = sale.item.label + ", prepaid" * (sale.item is Item.ENTRY and player.prepaid)
        rows.append([label, player.name, sale.at // 60, sale.chips, _amount(sale.cents), ""])
    if ledger.shortfall_cents:
        rows.append(
            ["Shortfall, from the organiser", "", "", "", _amount(ledger.shortfall_cents), ""]
        )
    for label, chips in (
        ("Colour-ups", director.colour_up_chips),
        ("Corrections to the chip count", director.corrected_chips),
    ):
        if chips:
            rows.append([label, "", "", chips, "", ""])
    won = [row for row in director.standings if row.prize_cents]
    payments = [(f"Prize, {ordinal(row.place)}", row.player.name, row.prize_cents) for row in won]
    if unclaimed := ledger.prizes_cents - sum(row.prize_cents for row in won):
        payments.append(("Prizes still to be won", "", unclaimed))
    payments += [("Venue", "", ledger.venue_cents), ("Cause", "", ledger.cause_cents)]
    rows += [[label, name, "", "", "", _amount(cents)] for label, name, cents in payments]
    totals = [director.chips_in_play, _amount(ledger.in_cents), _amount(ledger.out_cents)]
    return write_csv([*rows, ["Total", "", "", *totals]])


def log_csv(log: list[LogLine]) -> bytes:
    rows = [["Time", "What happened", "Override", "Undone"]]
    for entry in log:
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.time))
        rows += [[when, line, entry.override, "yes" * entry.undone] for line in entry.lines]
    return write_csv(rows)


def _amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
