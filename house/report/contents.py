"""What the report says, section by section."""

from collections.abc import Sequence
from importlib.metadata import version
from math import comb, prod

from house.analysis import figures
from house.analysis.figures import Figure, Measure, percent
from house.analysis.results import Analysis
from house.analysis.tables import ReturnTable
from house.cards import DECK
from house.design.pay_costs import unit_costs
from house.game.amounts import format_pay
from house.game.model import SideCards, Street
from house.game.words import line_name, rules_in_words, side_bet_cards
from house.game.writing import game_to_toml, rules_hash
from house.report import procedures, wagers
from house.report.best_play import best_play
from house.report.blocks import (
    Abreast,
    Block,
    Cell,
    Chapter,
    Document,
    Listing,
    Number,
    Steps,
    TextTable,
)
from house.report.return_tables import WagerTable, figure_table
from house.report.volatility import CONFIDENCES as CONFIDENCES
from house.report.volatility import volatility


def build_report(analysis: Analysis) -> Document:
    game, whole = analysis.game, wagers.whole_round(analysis)
    sides = wagers.side_bets(analysis)
    sections: dict[str, list[Block]] = {
        "Summary": _summary(analysis, whole, sides),
        "Rules": _rules(analysis),
        "Worked example": procedures.worked_example(game),
        "Dealing procedure": [procedures.dealing_procedure(game)],
        "Best play": best_play(analysis),
        "Return table": _return_table(whole),
        "Wager by wager": _each_wager(analysis, whole),
        "Side bets": _side_bets(analysis, sides),
        "Volatility": volatility(analysis, [(side.name, side) for side in analysis.side_bets]),
        "Payouts": _payouts(analysis),
        "Method": _method(analysis),
        "Game file": _game_file(analysis),
        "Rack card": [procedures.rack_card(analysis)],
    }
    return Document(
        name=game.name,
        description=game.description,
        version=f"double-holdem {version('double-holdem')}",
        rules_hash=rules_hash(game),
        verdict=figures.verdict(analysis),
        sections=[Chapter(title, blocks) for title, blocks in sections.items() if blocks],
    )


def _summary(analysis: Analysis, whole: WagerTable, sides: Sequence[WagerTable]) -> list[Block]:
    blocks: list[Block] = [
        f"The figures are exact, with best play, over all {analysis.deals:,} deals. The player's "
        f"expected return is {wagers.exactly(analysis.expected_return)} of the ante.",
        *(f"Warning: {warning}." for warning in analysis.game.warnings),
        figure_table("Main game", figures.main_figures(analysis), whole),
        figure_table("Hit and fold rates", figures.rates(analysis), whole),
    ]
    if sides:
        rows: list[list[Cell]] = [
            [
                side.name + " (favours the player)" * (side.expected_return > 0),
                wager.figure(Measure.HOUSE_EDGE, Number.share(side.house_edge)),
                wager.figure(Measure.RTP_PER_ANTE, Number.share(1 + side.expected_return)),
                wager.figure(Measure.HIT_RATE, Number.share(side.hit_rate)),
                wager.figure(Measure.STANDARD_DEVIATION, Number(side.standard_deviation, 4)),
            ]
            for side, wager in zip(analysis.side_bets, sides, strict=True)
        ]
        headings = "Side bet", "House edge", "RTP", "Hit rate", "Standard deviation"
        blocks.append(TextTable("Side bets", headings, rows))
    return blocks


def _rules(analysis: Analysis) -> list[Block]:
    game = analysis.game
    return [
        "A hand is the best five of two hole cards and the five on the board, ranked as in poker. "
        "Suits never break a tie. Stakes are in antes, and pays are “to 1”: the stake is returned "
        "as well. A hand is paid by the best line of a table that it reaches."
        + " The two outer cards of a V never play together."
        * (game.player.cards == 3),
        Steps(rules_in_words(game)),
        Abreast([[table] for table in procedures.paytables(game)], 3),
    ]


def _return_table(whole: WagerTable) -> list[Block]:
    return [
        "Every deal falls in exactly one row. Net is the player's result on the opening wagers and "
        "bets together, in antes, and a row's return is its net times its probability. True odds "
        "are the odds against the row.",
        whole.block,
    ]


def _each_wager(analysis: Analysis, whole: WagerTable) -> list[Block]:
    parts = wagers.each_wager(analysis)
    rows: list[list[Cell]] = [
        [
            part.title,
            part.figure(Measure.WIN_RATE, Number.share(part.table.win_rate)),
            part.expected_return,
        ]
        for part in [*parts, whole]
    ]
    return [
        "The same deals, divided by wager. Returns are in antes and per deal, so they add up to "
        "the game's. No part can be played alone: its figures follow from best play of the whole. "
        "A row named for a hand holds the deals paid by that line of the paytable.",
        TextTable("", ("Wager", "Player wins", "Return"), rows, total=True),
        *(part.block for part in parts),
    ]


def _side_bets(analysis: Analysis, sides: Sequence[WagerTable]) -> list[Block]:
    game, blocks = analysis.game, list[Block]()
    boards = {SideCards.HOLE: "", SideCards.FLOP: " and flops", SideCards.FINAL: " and boards"}
    order = ", ranked straight flush, three of a kind, straight, flush, pair"
    for rule, side, wager in zip(game.side_bets, analysis.side_bets, sides, strict=True):
        back = 1 + side.expected_return
        rtp = Figure("RTP", percent(back), "1 - house edge", Measure.RTP_PER_ANTE, back)
        blocks += [
            f"{side.name} is paid on {side_bet_cards(game, rule)}"
            f"{order * (rule.pays.hole and game.player.cards == 3)}, whatever the player does. "
            f"The table counts all holdings{boards[rule.cards]}. The expected return is "
            f"{wagers.exactly(side.expected_return)} of the stake. As the stake never grows, the "
            "element of risk equals the house edge.",
            wager.block,
            figure_table("", [*figures.side_bet_figures(side), rtp], wager),
        ]
    return blocks


def _payouts(analysis: Analysis) -> list[Block]:
    tables: list[tuple[str, ReturnTable]] = [("Main game, in antes", analysis)]
    tables += [(f"{side.name}, in stakes", side) for side in analysis.side_bets]
    largest: list[list[Cell]] = []
    for name, table in tables:
        rows = [row for row in table.outcomes if row.net == table.largest_payout]
        hands, chance = [*dict.fromkeys(r.hand for r in rows)], sum(r.probability for r in rows)
        made = ", ".join(hands) if len(hands) < 4 else "several"
        net = Number(table.largest_payout, None)
        largest.append([name, made, net, Number(1 / chance, 1 if chance > 0.01 else 0)])
    blocks: list[Block] = [
        TextTable(
            "The largest payout", ("Wager", "Hand", "Net win", "One round in"), largest, (0, 1)
        )
    ]
    if costs := unit_costs(analysis):
        lines: list[list[Cell]] = [
            [
                cost.title,
                line_name(analysis.game.tables()[cost.key], cost.line),
                format_pay(cost.pay),
                Number.share(cost.cost, 5),
            ]
            for cost in costs
        ]
        headings = "Paytable", "Line", "Pays", "House edge lost"
        blocks += [
            TextTable("What one more unit on a line costs", headings, lines, (0, 1)),
            "In the main game the strategy is held, so the cost is at least the figure shown: the "
            "player may also adapt." + " A side bet's cost is exact." * bool(analysis.side_bets),
        ]
    return blocks


def _method(analysis: Analysis) -> list[Block]:
    game, left = analysis.game, len(DECK)
    factors = []
    for name, cards in (
        ("holdings", game.player.cards),
        ("flops", 3),
        ("run-outs", 2),
        ("dealer hands", game.dealer.cards),
    ):
        factors.append((comb(left, cards), name))
        left -= cards
    if Street.TURN in game.raises.decisions:
        factors.append((2, "orders of turn and river"))
    if (orders := analysis.deals // prod(count for count, _ in factors)) > 1:
        factors.append((orders, "orders of the dealer's cards"))
    product = " × ".join(f"{count:,} {name}" for count, name in factors)
    method = [
        f"Every deal is counted, and none is sampled: {product} = {analysis.deals:,}.",
        "Best play is found backwards from the showdown: each decision takes the choice with the "
        "highest mean over all the cards not yet seen. Deals that differ only in suits that cannot "
        "matter are counted together.",
        "Counts and returns are whole numbers and fractions throughout, rounded only for display.",
        "The return is found twice, backwards from the payoffs and forwards from the counted "
        "deals. The program gives no result unless the two are equal and the counts add up.",
        "Among choices of exactly equal value the larger bet is taken, then the higher point. "
        "This affects the tables and rates, but not the house edge.",
    ]
    assumptions = [
        "One deck of 52 cards is fairly shuffled before every round. Burn cards, and the order in "
        "which cards are dealt to the seats, change nothing.",
        "No player sees another's cards, or any of the dealer's. Players who share what they hold "
        "can do better than these figures. Otherwise the number of seats does not alter the edge.",
        "The player makes no mistakes, and can always afford to bet. Any other play that sees "
        "only the same cards gives the house at least this edge.",
        "Pays are not rounded to chips, and no table limit applies beyond the rules above.",
        "This report is a calculation. It is not an approval by any laboratory or regulator.",
    ]
    return [Steps(method, numbered=False), Steps(assumptions, "Assumptions", numbered=False)]


def _game_file(analysis: Analysis) -> list[Block]:
    lines = [line for line in game_to_toml(analysis.game).split("\n") if not line.startswith("#")]
    return [
        "Save these lines as game.toml and run “double-holdem report game.toml” to compute this "
        "report again. The rules hash is the SHA-256 of the rules in a canonical form, without the "
        "game's name and description; it changes with any rule or pay.",
        Listing("", lines),
    ]
