"""Wager limits, the largest payouts, and what a table's maximum payout does to the edge."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis.caps import PayoutCap
from house.analysis.results import Analysis
from house.design.pay_costs import unit_costs
from house.game.amounts import format_sum
from house.game.betting import folded, raised, ways_to_bet
from house.game.settlement import settle
from house.game.words import a_hand, bet_name, line_name, rule_clauses
from house.game.words.bets import riding_streets, sizes_needing
from house.game.words.phrases import multiples
from house.present.blocks import Block, Cell, Number, Table, money
from house.present.caps import cap_table
from house.present.earnings import currency
from house.present.figures import Measure
from house.present.return_tables import named_outcomes
from house.report.sections.paytables import named_table
from house.report.sections.return_tables import WagerTable
from house.report.sections.side_bets import SideTables
from house.report.studies import TableTerms


def wager_limits(
    analysis: Analysis, whole: WagerTable, terms: TableTerms, cap: PayoutCap | None
) -> list[Block]:
    game, sign = analysis.game, currency(analysis.game)

    def times(amount: Fraction | None, size: Fraction | int = 1) -> Cell:
        return "not set" if amount is None else money(amount * size, sign)

    least, most = terms.min_ante, terms.max_ante
    rows: list[list[Cell]] = []
    for name in game.wagers:
        size = "Required" if name == "ante" else "Required, equal to the ante"
        rows.append([game.wager_name(name), size, times(least), times(most)])
    for street, decision in game.raises.decisions.items():
        ends = times(least, decision.bet[0]), times(most, decision.bet[-1])
        size = f"{multiples(decision.bet)} the ante"
        if street in riding_streets(game):
            size = f"Required, {size}; may be taken back"
        for hand, sizes in sizes_needing(decision).items():
            size += f"; {multiples(sizes)} needs {a_hand(hand, game.ranking)}"
        rows.append([bet_name(game, street), size, *ends])
    for bet in game.side_bets:
        size = "Optional, at a fixed stake" if bet.stake else "Optional"
        rows.append([bet.name, size, times(bet.stake), times(bet.stake or terms.max_side_bet)])
    blocks: list[Block] = [Table("", ("Wager", "Size", "Least", "Most"), rows, (0, 1))]
    if not (least and most):
        blocks.insert(0, "A limit that is not set here is the casino's to choose.")
    if game.max_payout:
        blocks.append(rule_clauses(game).cap)
    if most:
        top = format_sum(most * _most_won(analysis), sign)
        before = ", before the maximum payout" if cap else ""
        blocks.append(
            f"At the largest ante, one seat's main game can win {top} net in a round{before}."
        )
    if cap is None:
        return [*blocks, "No maximum payout in money is assumed, and none was studied."]
    capped = cap_table(cap, sign)
    edges = [[*row[:-1], whole.until_changed(row[-1])] for row in capped.rows]
    return [*blocks, replace(capped, rows=edges), "The rest of this report is without this cap."]


def _most_won(analysis: Analysis) -> Fraction:
    """However the player bets. Best play may never put the most on the best hand."""
    game = analysis.game
    ways = {raised(moves): moves for moves in ways_to_bet(game) if not folded(moves)}
    showdowns = {row.showdown for row in analysis.counted if row.showdown}
    nets = (settle(game, moves, showdown).net for moves in ways.values() for showdown in showdowns)
    return max([analysis.largest_payout, *nets])


def payouts(analysis: Analysis, whole: WagerTable, sides: Sequence[SideTables]) -> list[Block]:
    game, largest = analysis.game, list[list[Cell]]()
    wagers = [("Main game, in antes", whole)]
    wagers += [(f"{bet.side.name}, in stakes", bet.wager) for bet in sides]
    for name, wager in wagers:
        most = wager.table.largest_payout
        rows = [row for row in named_outcomes(wager.table) if row.net == most]
        hands = list(dict.fromkeys(row.hand for row in rows))
        chance = sum(row.probability for row in rows)
        made = ", ".join(hands) if len(hands) < 4 else "several"
        net = wager.figure(Measure.LARGEST_PAYOUT, Number(most, 2 if most.denominator > 1 else 0))
        largest.append([name, made, net, Number(1 / chance, 1 if chance > 0.01 else 0)])
    headings = "Wager", "Hand", "Net win", "One round in"
    blocks: list[Block] = [Table("The largest payout", headings, largest, (0, 1))]
    if (most := _most_won(analysis)) > analysis.largest_payout:
        blocks.append(
            "That is with best play. A player who bets more than is best can win up to "
            f"{Number(most, None)} antes."
        )
    if any(bet.meters for bet in game.side_bets):
        blocks.append("A meter is taken at its mean. It has no upper limit.")
    lines: list[list[Cell]] = [
        [
            game.title(cost.key),
            line_name(game.tables()[cost.key], cost.line),
            named_table(game, cost.key).pay_for(cost.line) or "",
            Number.share(cost.cost, 5),
        ]
        for cost in unit_costs(analysis)
    ]
    if lines:
        headings = "Paytable", "Line", "Pays", "House edge lost"
        note = (
            "In the main game the strategy is held, so the cost is at least the figure shown: the "
            "player may also adapt."
        )
        if sides:
            note += " A side bet's cost is exact."
        if any(bet.stake for bet in game.side_bets):
            note += " For a sum, the unit is one of money."
        blocks.append(
            Table("What one more unit on a line costs", headings, lines, (0, 1), note=note)
        )
    return blocks
