"""The ledger, the finishing order and the log as CSV."""

import time
from decimal import Decimal
from operator import itemgetter

from house.text.sheets import write_csv
from house.tournament import Director
from house.tournament.amounts import ordinal
from house.tournament.ledger import Item
from house.tournament.live import LogLine


def ledger_csv(director: Director) -> bytes:
    """One row for each sum that comes in or goes out, so that the two columns add up alike.

    A refund is money in with a minus sign, after the sale that it takes back.
    """
    ledger = director.ledger
    rows: list[list[object]] = [["Item", "Player", "Minute", "Chips", "Money in", "Money out"]]
    desk = director.desk
    sales = [
        (sale.at, player, sale, 1) for player in desk.players.values() for sale in player.sales
    ]
    for player, sale, at in desk.refunds:
        sales += [(sale.at, player, sale, 1), (at, player, sale, -1)]
    for at, player, sale, sign in sorted(sales, key=itemgetter(0)):
        label = "Entry, prepaid" if sale.item is Item.ENTRY and player.prepaid else sale.item.label
        label = label if sign > 0 else f"Refund: {label.lower()}"
        rows.append(
            [label, player.name, at // 60, sign * sale.chips, _amount(sign * sale.cents), ""]
        )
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


def results_csv(director: Director) -> bytes:
    """Best first. Those who have no place yet come before the rest."""
    rows: list[list[object]] = [["Place", "Player", "Tie", "Prize", "Trophy", "Re-buys", "Paid"]]
    placed = {row.player: row for row in director.standings}
    playing = [player for player in director.desk.players.values() if player not in placed]
    for player in (*playing, *placed):
        row = placed.get(player)
        won = [_yes(row.shared), _amount(row.prize_cents), _yes(row.trophy)] if row else [""] * 3
        paid = player.bought(Item.REBUY), _amount(player.paid_cents)
        rows.append([row.place if row else "", player.name, *won, *paid])
    return write_csv(rows)


def log_csv(log: list[LogLine]) -> bytes:
    rows = [["Time", "What happened", "Override", "Undone"]]
    for entry in log:
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.time))
        rows += [[when, line, entry.override, _yes(entry.undone)] for line in entry.lines]
    return write_csv(rows)


def _yes(flag: bool) -> str:
    return "yes" if flag else ""


def _amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
