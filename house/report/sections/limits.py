"""Wager limits, the largest payouts, and what a table's maximum payout does to the edge."""

from collections.abc import Sequence
from fractions import Fraction

from house.analysis.caps import PayoutCap
from house.analysis.results import Analysis
from house.design.pay_costs import unit_costs
from house.game.amounts import format_amount, format_sum
from house.game.words import line_name
from house.present.blocks import Block, Cell, Number, Table, money
from house.present.earnings import currency
from house.present.figures import Measure
from house.report.sections.paytables import named_table
from house.report.sections.return_tables import WagerTable
from house.report.sections.side_bets import SideTables
from house.report.studies import TableTerms


def wager_limits(analysis: Analysis, terms: TableTerms, cap: PayoutCap | None) -> list[Block]:
    game, sign = analysis.game, currency(analysis.game)

    def times(amount: Fraction | None, size: Fraction | int = 1) -> Cell:
        return "not set" if amount is None else money(amount * size, sign)

    least, most = terms.min_ante, terms.max_ante
    rows: list[list[Cell]] = [
        [
            name.capitalize(),
            "Required" + ", equal to the ante" * (name != "ante"),
            times(least),
            times(most),
        ]
        for name in game.wagers
    ]
    for street, decision in game.raises.decisions.items():
        sizes = " or ".join(f"{format_amount(size)}×" for size in decision.bet)
        ends = times(least, decision.bet[0]), times(most, decision.bet[-1])
        rows.append([f"Bet {street.when}", f"{sizes} the ante", *ends])
    for bet in game.side_bets:
        ends = times(bet.stake), times(bet.stake or terms.max_side_bet)
        rows.append([bet.name, "Optional" + ", at a fixed stake" * bool(bet.stake), *ends])
    blocks: list[Block] = [Table("", ("Wager", "Size", "Least", "Most"), rows, (0, 1))]
    if game.max_payout:
        blocks.append(f"The rules cap a round's net win at {format_amount(game.max_payout)} antes.")
    if most:
        top = format_sum(most * analysis.largest_payout, sign)
        blocks.append(
            f"At the largest ante, one seat's main game can win {top} net in a round"
            f"{', before the maximum payout' * bool(cap)}."
        )
    if not (least and most):
        how = "To print them here, give the report --min-ante, --max-ante and --max-side-bet."
        blocks.insert(0, f"Limits in money are the casino's to set. {how}")
    if cap is None:
        return [*blocks, "No maximum payout is assumed. For its effect, add --max-payout MONEY."]
    return blocks + _cap(cap, sign)


def _cap(cap: PayoutCap, sign: str) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            money(row.ante, sign),
            Number(cap.max_payout / row.ante, 2),
            Number.share(-row.analysis.expected_return),
            "at most; strategy held" if row.touched and row.analysis.strategy_held else "exact",
        ]
        for row in cap.rows
    ]
    leaves = f" It does not cover {', '.join(cap.leaves)}." * bool(cap.leaves)
    return [
        Table(
            f"A maximum payout of {format_sum(cap.max_payout, sign)}",
            ("Ante", "Cap, in antes", "House edge", "Figure is"),
            rows,
            text_columns=(),
        ),
        f"The cap is on one seat's net win in a round, over these wagers together: "
        f"{', '.join(cap.covers)}.{leaves} The largest ante that it never touches is "
        f"{format_sum(cap.largest_untouched_ante, sign)}. The rest of this report is without it.",
    ]


def payouts(analysis: Analysis, whole: WagerTable, sides: Sequence[SideTables]) -> list[Block]:
    game, largest = analysis.game, list[list[Cell]]()
    wagers = [("Main game, in antes", whole)]
    wagers += [(f"{bet.side.name}, in stakes", bet.wager) for bet in sides]
    for name, wager in wagers:
        most = wager.table.largest_payout
        rows = [row for row in wager.table.outcomes if row.net == most]
        hands, chance = [*dict.fromkeys(r.hand for r in rows)], sum(r.probability for r in rows)
        made = ", ".join(hands) if len(hands) < 4 else "several"
        net = wager.figure(Measure.LARGEST_PAYOUT, Number(most, 2 * (most.denominator > 1)))
        largest.append([name, made, net, Number(1 / chance, 1 if chance > 0.01 else 0)])
    headings = "Wager", "Hand", "Net win", "One round in"
    blocks: list[Block] = [Table("The largest payout", headings, largest, (0, 1))]
    if any(bet.meters for bet in game.side_bets):
        blocks.append("A meter is taken at its mean. It has no upper limit.")
    lines: list[list[Cell]] = [
        [
            cost.title,
            line_name(game.tables()[cost.key], cost.line),
            named_table(game, cost.key).pay_for(cost.line) or "",
            Number.share(cost.cost, 5),
        ]
        for cost in unit_costs(analysis)
    ]
    if lines:
        headings = "Paytable", "Line", "Pays", "House edge lost"
        blocks += [
            Table("What one more unit on a line costs", headings, lines, (0, 1)),
            "In the main game the strategy is held, so the cost is at least the figure shown: the "
            "player may also adapt."
            + " A side bet's cost is exact." * bool(sides)
            + " For a sum, the unit is one of money." * any(bet.stake for bet in game.side_bets),
        ]
    return blocks
