"""The main game's return tables: the whole round, and each wager in it.

Each row's net has a formula over the pays, read from how its deals were settled.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from house.analysis.results import Analysis, fraction_text
from house.analysis.return_tables import Outcome, ReturnTable, brief
from house.game.amounts import format_amount, format_pay
from house.game.betting import staked
from house.game.lines import HandLine
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.settlement import Reason, WagerResult, settle
from house.game.words import bet_name, hand_name
from house.game.words.bets import riding_streets, share_in_words
from house.present.blocks import Block, Cell, Number, Table
from house.present.figures import Measure
from house.report.sections.paytables import paid_by
from house.report.sections.return_tables import WagerTable

_CAP = "cap"
_LABELS = {
    Reason.WON: "player wins",
    Reason.TIE_WON: "tie, which the player wins",
    Reason.HIT: "player wins",
    Reason.BONUS: "bonus",
    Reason.UNQUALIFIED: "dealer not qualified",
    Reason.PAID_ON_LOSS: "player beaten",
    Reason.WON_BELOW_TABLE: "player wins below the paytable",
    Reason.TIED: "tie",
    Reason.LOST: "dealer wins",
    Reason.TIE_LOST: "tie, which the dealer wins",
    Reason.MISSED: "below the paytable",
    Reason.FOLDED: "player folds",
}


def whole_round(analysis: Analysis, key: str = "round", title: str = "Whole round") -> WagerTable:
    game, rows, stakes, nets = analysis.game, list[Outcome](), list[Fraction](), list[str]()
    uncapped = cache(partial(_uncapped, game))
    for outcome in analysis.outcomes:
        by_formula: Counter[str] = Counter()  # deals that net the same only by chance are parted
        for row in outcome.rows:
            by_formula[uncapped(settle(game, row.moves, row.showdown).wagers)] += row.deals
        for net, count in by_formula.items():
            rows.append(replace(outcome, count=count, probability=Fraction(count, analysis.deals)))
            stakes.append(staked(game, outcome.rows[0].moves))
            nets.append(f"MIN({game.max_payout},{net})" if game.max_payout else net)
    table = ReturnTable(analysis.deals, tuple(rows))
    briefly = brief(game, analysis.outcomes)
    return WagerTable(key, title, table, stakes, nets, briefly=briefly, round_of=game)


def each_wager(analysis: Analysis) -> list[WagerTable]:
    """The opening wagers, their bonuses, each bet and the cap's cut, which add up to the round."""
    game, tallies = analysis.game, dict[tuple[int, int], Counter[WagerResult]]()
    rounds: Counter[tuple[WagerResult, ...]] = Counter()
    for row in analysis.counted:
        rounds[settle(game, row.moves, row.showdown).wagers] += row.deals
    for results, deals in rounds.items():
        for result in results:
            if result.reason is not Reason.CAPPED:
                tallies.setdefault(_place(game, result), Counter())[result] += deals
    tables = [_wager(analysis, f"wager {n}", tallies[at]) for n, at in enumerate(sorted(tallies))]
    return [*tables, _cap(analysis, rounds)] if game.max_payout else tables


def wager_by_wager(analysis: Analysis, whole: WagerTable) -> list[Block]:
    parts = each_wager(analysis)
    rows: list[list[Cell]] = [
        [
            part.title,
            part.figure(Measure.WIN_RATE, Number.share(part.table.win_rate))
            if part.key != _CAP
            else "",
            part.expected_return,
        ]
        for part in [*parts, whole]
    ]
    return [
        "The same deals, divided by wager. Returns are in antes and per deal, so they add up to "
        "the game's. No part can be played alone: its figures follow from best play of the whole. "
        "A row named for a hand holds the deals paid by that line of the paytable.",
        Table("", ("Wager", "Player wins", "Return"), rows, total=True),
        *(part.block for part in parts),
    ]


def exactly(amount: Fraction) -> str:
    """With a true minus sign, which never parts from its number at the end of a line."""
    return fraction_text(amount).replace("-", "−")


def wager_name(game: Game, result: WagerResult) -> str:
    if result.street is not None:
        return bet_name(game, result.street)
    if result.reason is Reason.BONUS:
        return game.title(TableKey(result.wager.removesuffix(" bonus"), "bonus"))
    return "Payout cap" if result.reason is Reason.CAPPED else game.wager_name(result.wager)


def payout_odds(net: Fraction, stake: Fraction) -> str:
    if not stake:
        return ""
    if -stake < net < 0:
        return f"loses {share_in_words(-net / stake)}"
    return "loses" if net < 0 else format_pay(net / stake)


def _uncapped(game: Game, results: tuple[WagerResult, ...]) -> str:
    """The formula for what some wagers net together."""
    fixed, terms = Fraction(0), []
    for result in results:
        if paid := paid_by(game, result):
            pay = paid[1].name
            terms.append(pay if result.stake in (0, 1) else f"{pay}*{result.stake}")
        elif result.reason is not Reason.CAPPED:
            fixed += result.net
    if fixed or not terms:
        terms.insert(0, str(fixed))
    return "+".join(terms)


def _place(game: Game, result: WagerResult) -> tuple[int, int]:
    """A wager's place in the order of the tables: each opening wager, its bonus, then the bets."""
    if result.street is not None:
        return len(game.wagers), result.street
    owner = result.wager.removesuffix(" bonus")
    return list(game.wagers).index(owner), result.reason is Reason.BONUS


class _Row(NamedTuple):
    """What sets one row of a wager's table apart from the others."""

    label: str
    pays: Cell = ""
    stake: Fraction = Fraction(0)
    net: Fraction = Fraction(0)
    formula: str = ""


def _wager(analysis: Analysis, key: str, tally: Counter[WagerResult]) -> WagerTable:
    game, sizes, any_one = analysis.game, {result.stake for result in tally}, next(iter(tally))
    counts: Counter[_Row] = Counter()
    for result in sorted(tally, key=partial(_reading_order, game)):
        odds = payout_odds(result.net, result.stake)
        label, pay = paid_by(game, result) or (_LABELS[result.reason], odds)
        if label == "any hand":  # a table of one line tells no hands apart
            label = _LABELS[result.reason]
        elif result.reason is Reason.PAID_ON_LOSS:
            label += ", beaten"
        if len(sizes) > 1:
            label = f"bet {format_amount(result.stake)}, {label}"
        row = _Row(label, pay, result.stake, result.net, _uncapped(game, (result,)))
        counts[row] += tally[result]
    if rest := analysis.deals - tally.total():
        counts[_Row(_why_absent(game, any_one))] = rest
    return _tabled(key, wager_name(game, any_one), counts)


def _why_absent(game: Game, result: WagerResult) -> str:
    """What the rounds without such a result are called."""
    if result.reason is Reason.BONUS:
        return "no bonus"
    return "taken back" if result.street in riding_streets(game) else "not made"


def _cap(analysis: Analysis, rounds: Counter[tuple[WagerResult, ...]]) -> WagerTable:
    """A spreadsheet also has the wins that a higher pay could take above the cap."""

    def won(results: tuple[WagerResult, ...]) -> Fraction:
        return sum((one.net for one in results if one.reason is not Reason.CAPPED), Fraction(0))

    game, untouched = analysis.game, _Row("not above the cap")
    counts: Counter[_Row] = Counter()
    for results in sorted(rounds, key=won, reverse=True):
        cut = sum((one.net for one in results if one.reason is Reason.CAPPED), Fraction(0))
        lines = [one.line for one in results if isinstance(one.line, HandLine)]
        label = f"a win of {format_amount(won(results))}"
        if lines:
            label = f"{hand_name(max(lines, key=game.ranking.strength), game.ranking)}: {label}"
        if cut:
            label += f", cut to {format_amount(won(results) + cut)}"
        formula = f"MIN(0,{game.max_payout}-({_uncapped(game, results)}))"
        row = _Row(label, net=cut, formula=formula) if cut or lines else untouched
        counts[row] += rounds[results]
    table = _tabled(_CAP, "Payout cap", counts)
    printed = [row for row in table.table.outcomes if row.net]
    if rest := analysis.deals - sum(row.count for row in printed):
        chance = Fraction(rest, analysis.deals)
        printed.append(Outcome("", "", untouched.label, rest, Fraction(0), chance))
    return replace(table, briefly=printed)


def _tabled(key: str, name: str, counts: Counter[_Row]) -> WagerTable:
    deals = counts.total()
    outcomes = tuple(
        Outcome(name, "", row.label, count, row.net, Fraction(count, deals))
        for row, count in counts.items()
    )
    _, pays, stakes, _, nets = zip(*counts, strict=True)
    return WagerTable(key, name, ReturnTable(deals, outcomes), stakes, nets, pays)


def _reading_order(game: Game, result: WagerResult) -> tuple[Fraction, bool, int, int, Fraction]:
    """By size. Within each: wins by the table, then beaten hands that pay, then the rest."""
    line = game.lines.index(result.line) if isinstance(result.line, HandLine) else -1
    later = result.reason is Reason.PAID_ON_LOSS or line < 0
    return -result.stake, later, -line, list(_LABELS).index(result.reason), result.net
