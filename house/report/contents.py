"""What the report says, section by section."""

from collections.abc import Sequence
from importlib.metadata import version
from math import comb, prod
from statistics import NormalDist

from house.analysis import figures
from house.analysis.figures import Figure, percent
from house.analysis.results import Analysis
from house.analysis.risk import HouseResult
from house.analysis.tables import ReturnTable
from house.cards import DECK
from house.design.pay_costs import unit_costs
from house.game.amounts import format_amount, format_pay
from house.game.model import Street
from house.game.words import rules_in_words
from house.game.writing import game_to_toml, rules_hash
from house.report import procedures, wagers
from house.report.best_play import best_play
from house.report.blocks import (
    Bands,
    Block,
    Cell,
    Chapter,
    Document,
    Figures,
    Listing,
    Number,
    Steps,
    TextTable,
    WagerTable,
)

CONFIDENCES = (0.90, 0.95, 0.99)
ROUNDS = tuple(10**power for power in range(2, 7))


def build_report(analysis: Analysis, *, every_hand: bool) -> Document:
    """`every_hand` keeps apart the hands that a round pays alike."""
    game, whole = analysis.game, wagers.whole_round(analysis, every_hand=every_hand)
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
        "Volatility": _volatility(analysis),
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
        Figures("Main game", figures.main_figures(analysis), whole),
        Figures("Hit and fold rates", figures.rates(analysis), whole),
    ]
    if sides:
        rows: list[list[Cell]] = [
            [
                side.name + " (favours the player)" * (side.expected_return > 0),
                Number.share(side.house_edge).of(wager, "House edge"),
                Number.share(1 + side.expected_return).of(wager, "RTP"),
                Number.share(side.hit_rate).of(wager, "Hit rate"),
                Number(side.standard_deviation, 4).of(wager, "Standard deviation"),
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
        procedures.paytables(game),
    ]


def _return_table(whole: WagerTable) -> list[Block]:
    return [
        "Every deal falls in exactly one row. Net is the player's result on the opening wagers and "
        "bets together, in antes, and a row's return is its net times its probability. True odds "
        "are the odds against the row.",
        whole,
    ]


def _each_wager(analysis: Analysis, whole: WagerTable) -> list[Block]:
    parts = wagers.each_wager(analysis)
    rows: list[list[Cell]] = [
        [
            part.title,
            Number.share(part.table.win_rate).of(part, "Player wins"),
            Number(part.table.expected_return, 8, signed=True).of(part, "Return"),
        ]
        for part in [*parts, whole]
    ]
    return [
        "The same deals, divided by wager. Returns are in antes and per deal, so they add up to "
        "the game's. No part can be played alone: its figures follow from best play of the whole. "
        "A row named for a hand holds the deals paid by that line of the paytable.",
        TextTable("", ("Wager", "Player wins", "Return"), rows, total=True),
        *parts,
    ]


def _side_bets(analysis: Analysis, sides: Sequence[WagerTable]) -> list[Block]:
    blocks: list[Block] = []
    for side, wager in zip(analysis.side_bets, sides, strict=True):
        rtp = Figure("RTP", percent(1 + side.expected_return), "1 - house edge")
        blocks += [wager, Figures("", [*figures.side_bet_figures(side), rtp], wager)]
    return blocks


def _volatility(analysis: Analysis) -> list[Block]:
    tables: list[tuple[str, str, ReturnTable]] = [("Main game", "antes", analysis)]
    tables += [(side.name, "stakes", side) for side in analysis.side_bets]
    blocks: list[Block] = []
    indices, approximate = list[list[Cell]](), []
    for name, unit, table in tables:
        results = {rounds: HouseResult(table.distribution, rounds) for rounds in ROUNDS}
        rows = {
            rounds: (result.mean, list(map(result.band, CONFIDENCES)), result.chance_behind)
            for rounds, result in results.items()
        }
        title = f"{name}: the house's win, in {unit}"
        blocks.append(Bands(title, CONFIDENCES, rows, charted=table is analysis))
        widths = [1, *(NormalDist().inv_cdf((1 + sure) / 2) for sure in CONFIDENCES)]
        indices.append([name, *(Number(z * table.standard_deviation, 4) for z in widths)])
        if normal := [rounds for rounds, result in results.items() if result.method == "normal"]:
            approximate.append(f"{name} from {normal[0]:,} rounds")
    headings = [
        "WagerTable",
        "Standard deviation",
        *(f"Index at {sure:.0%}" for sure in CONFIDENCES),
    ]
    return [
        "Each band holds the house's result with the stated chance, for one seat that stakes the "
        "same every round. Bands come from the whole distribution of one round, convolved, since "
        "rare large pays keep the result far from normal. A chance shown as 0.00% is below "
        "0.005%."
        + f" The normal approximation is used for {'; '.join(approximate)}."
        * bool(approximate),
        *blocks,
        TextTable("Volatility index", headings, indices),
        "The index is the standard deviation of one round times the normal quantile. Divided by "
        "the square root of the number of rounds, it approximates a band's half-width per round.",
    ]


def _payouts(analysis: Analysis) -> list[Block]:
    tables: list[tuple[str, ReturnTable]] = [("Main game, in antes", analysis)]
    tables += [(f"{side.name}, in stakes", side) for side in analysis.side_bets]
    largest: list[list[Cell]] = []
    for name, table in tables:
        rows = [row for row in table.outcomes if row.net == table.largest_payout]
        hands, chance = [*dict.fromkeys(r.hand for r in rows)], sum(r.probability for r in rows)
        made = ", ".join(hands) if len(hands) < 4 else "several"
        net = Number.read(format_amount(table.largest_payout))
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
                wagers.line_name(cost.line),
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
