"""What the report says, section by section."""

from collections.abc import Sequence
from math import comb, prod

from house.analysis.caps import analyze_cap
from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.analysis.return_tables import goes_by_total
from house.analysis.side_bets import SideBetAnalysis
from house.cards import DECK
from house.game.deal import Street
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.words import rule_clauses, rules_in_words
from house.game.words.phrases import ranking_in_words, sentences
from house.game.words.stages import stages
from house.present import figures
from house.present.blocks import (
    Abreast,
    Block,
    Callout,
    Cell,
    Chapter,
    Document,
    Number,
    Steps,
    Table,
)
from house.present.comparison import revision_blocks
from house.present.description import cover_description
from house.present.figures import Measure
from house.present.return_tables import BY_TOTAL
from house.present.side_bets import folds_note
from house.report.record import ReportRecord, edition, program
from house.report.sections.best_play import best_play
from house.report.sections.earnings import win_and_hold
from house.report.sections.examples import worked_examples
from house.report.sections.felt import felt
from house.report.sections.game_file import game_file
from house.report.sections.limits import payouts, wager_limits
from house.report.sections.options import option_blocks
from house.report.sections.paytables import listed_paytables, range_key
from house.report.sections.procedures import dealing_procedure
from house.report.sections.protection import game_protection
from house.report.sections.rack_card import card_left_out, rack_panels
from house.report.sections.return_tables import WagerTable, live_figures
from house.report.sections.side_bets import SideTables, side_bet_blocks
from house.report.sections.volatility import volatility
from house.report.sections.wagers import exactly, wager_by_wager, whole_round
from house.report.studies import Studies, TableTerms

_ON_A_NEW_PAGE = "Rules", "Game file", "Rack card"


def build_report(
    analysis: Analysis, terms: TableTerms, studies: Studies, record: ReportRecord | None = None
) -> Document:
    game, whole, cap = analysis.game, whole_round(analysis), studies.cap
    sides = [SideTables(game, place, side) for place, side in enumerate(analysis.side_bets)]
    if terms.max_payout and not cap:
        cap = analyze_cap(analysis, terms.max_payout, terms.antes, solve=False)
    sections: dict[str, list[Block]] = {
        "Summary": _summary(analysis, whole, sides),
        "Changes": revision_blocks(studies.changes) if studies.changes else [],
        "Rules": _rules(game),
        "Table layout": felt(game),
        "Wager limits": wager_limits(analysis, whole, terms, cap),
        "Dealing procedure": dealing_procedure(game),
        "Worked examples": worked_examples(analysis),
        "Best play": best_play(analysis, whole),
        "Return table": _return_table(analysis, whole),
        "Wager by wager": wager_by_wager(analysis, whole),
        "Side bets": [block for bet in sides for block in side_bet_blocks(bet)],
        "Options": option_blocks(analysis, whole, sides),
        "Win and hold": win_and_hold(analysis, whole, terms, studies),
        "Volatility": volatility(analysis, [(side.name, side) for side in analysis.side_bets]),
        "Payouts": payouts(analysis, whole, sides),
        "Game protection": game_protection(game, studies.protection),
        "Method": _method(analysis),
        "Game file": game_file(game),
        "Rack card": [
            *([] if studies.card else card_left_out(game)),
            *rack_panels(analysis, studies.card),
        ],
    }
    chapters = [Chapter(n, blocks, n in _ON_A_NEW_PAGE) for n, blocks in sections.items() if blocks]
    return _document(analysis, chapters, record or ReportRecord())


def build_rack_card(analysis: Analysis, card: PricedStrategy | None) -> Document:
    panels = Chapter("Rack card", rack_panels(analysis, card))
    return _document(analysis, [panels], ReportRecord(), bare=True)


def _document(
    analysis: Analysis, chapters: Sequence[Chapter], record: ReportRecord, *, bare: bool = False
) -> Document:
    game, verdict = analysis.game, figures.verdict(analysis)
    about = game.name, cover_description(game), program(), rules_hash(game)
    return Document(*about, verdict, chapters, bare, record.facts, edition(game, record))


def _summary(analysis: Analysis, whole: WagerTable, sides: Sequence[SideTables]) -> list[Block]:
    blocks: list[Block] = [
        f"The figures are exact, with best play, over all {analysis.deals:,} deals. The player's "
        f"expected return is {exactly(analysis.expected_return)} of the ante.",
        *(Callout(f"Warning: {warning}.") for warning in analysis.warnings),
        live_figures("Main game", figures.main_figures(analysis), whole),
        live_figures("Hit and fold rates", figures.rates(analysis), whole),
    ]
    if sides:
        rows: list[list[Cell]] = [
            [
                _side_bet_label(side),
                wager.house_edge,
                wager.figure(Measure.RTP_PER_ANTE, Number.share(1 + side.expected_return)),
                wager.figure(Measure.HIT_RATE, Number.share(side.hit_rate)),
                wager.figure(Measure.STANDARD_DEVIATION, Number(side.standard_deviation, 4)),
            ]
            for side, wager in ((bet.side, bet.wager) for bet in sides)
        ]
        headings = "Side bet", "House edge", "RTP", "Hit rate", "Standard deviation"
        note = sentences(*(folds_note(bet.side) for bet in sides))
        blocks.append(Table("Side bets", headings, rows, note=note))
    return blocks


def _side_bet_label(side: SideBetAnalysis) -> str:
    label = f"{side.name}, option {side.bet.in_play}" if side.options else side.name
    return f"{label} (favours the player)" if side.expected_return > 0 else label


def _rules(game: Game) -> list[Block]:
    opening = sentences(
        "" if rule_clauses(game).ranking else ranking_in_words(game.ranking),
        "Suits never break a tie." if game.dealer else "",
        "Stakes are in antes. A pay “to 1” is besides the stake, which is returned; a pay “for 1” "
        "includes it. Only one line of a table is paid: the first from the top that the cards "
        "reach.",
    )
    return [
        opening,
        Steps(rules_in_words(game)),
        *range_key(game),
        Abreast([[table] for table in listed_paytables(game)], 3),
    ]


def _return_table(analysis: Analysis, whole: WagerTable) -> list[Block]:
    merged = f"{BY_TOTAL} The workbook and the CSV file list each way to bet."
    return [
        "Every deal falls in exactly one row. Net is the player's result on the opening wagers and "
        "bets together, in antes, and a row's return is its net times its probability. True odds "
        "are the odds against the row.",
        *([merged] if goes_by_total(analysis.outcomes) else []),
        whole.block,
    ]


def _deals_counted(analysis: Analysis) -> str:
    """The number of deals as a product."""
    game, left = analysis.game, len(DECK)
    factors = {}
    for name, cards in _packets(game).items():
        factors[name] = comb(left, cards)
        left -= cards
    if game.deal.is_holdem and Street.TURN in game.raises.decisions:
        factors["orders of the run-out"] = 2
    orders, rest = divmod(analysis.deals, prod(factors.values()))
    if rest:
        return f"{analysis.deals:,} in all"
    factors["orders of the dealer's cards"] = orders
    product = " × ".join(f"{count:,} {name}" for name, count in factors.items() if count > 1)
    return f"{product} = {analysis.deals:,}"


def _packets(game: Game) -> dict[str, int]:
    """The sets of cards that make a deal, by what their choices are called."""
    held, dealers = game.player.cards, game.dealer.cards
    if game.deal.is_holdem:
        return {"holdings": held, "flops": 3, "run-outs": 2, "dealer hands": dealers}
    shown = game.dealer.shows
    return {
        "face-up cards": shown,
        "holdings": held,
        **{f"ways to deal the {stage.cards_name}": stage.cards for stage in stages(game)},
        "sets of the dealer's other cards" if shown else "dealer hands": dealers - shown,
    }


def _method(analysis: Analysis) -> list[Block]:
    then_the_point = ", then the higher point" if analysis.game.point_street is not None else ""
    method = [
        f"Every deal is counted: {_deals_counted(analysis)}. Nothing is sampled, except in a "
        "table whose title says so.",
        "Best play is found backwards from the showdown: each decision takes the choice with the "
        "highest mean over all the cards not yet seen. Deals that differ only in suits that cannot "
        "matter are counted together.",
        "Counts and returns are whole numbers and fractions throughout, rounded only for display.",
        "The return is found twice, backwards from the payoffs and forwards from the counted "
        "deals. The program gives no result unless the two are equal and the counts add up.",
        f"Among choices of exactly equal value the larger bet is taken{then_the_point}. "
        "This affects the tables and rates, but not the house edge.",
    ]
    assumptions = [
        "One deck of 52 cards is fairly shuffled before every round. Burn cards, and the order in "
        "which cards are dealt to the seats, change nothing.",
        "No player sees another's cards, or any card before its time. Players who share what they "
        "hold can do better than these figures. Otherwise the number of seats does not alter the "
        "edge.",
        "The player makes no mistakes, and can always afford to bet. Any other play that sees "
        "only the same cards gives the house at least this edge.",
        "Pays are not rounded to chips, and no table limit applies beyond the rules above.",
        "This report is a calculation. It is not an approval by any laboratory or regulator.",
    ]
    return [Steps(method, numbered=False), Steps(assumptions, "Assumptions", numbered=False)]
