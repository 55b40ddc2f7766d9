"""The main game's return tables: the whole round, and each wager in it.

Each row's net has a formula over the pays, read from how its deals were settled.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from house.analysis.results import Analysis, fraction_text
from house.analysis.return_tables import Outcome, ReturnTable, brief
from house.game.amounts import format_amount, format_pay
from house.game.betting import staked
from house.game.lines import HandLine
from house.game.model import Game
from house.game.settlement import Reason, WagerResult, settle
from house.present.blocks import Block, Cell, Number, Table
from house.present.figures import Measure
from house.report.sections.paytables import paid_by
from house.report.sections.return_tables import WagerTable

_LABELS = {
    Reason.WON: "player wins",
    Reason.UNQUALIFIED: "dealer not qualified",
    Reason.PAID_ON_LOSS: "player beaten",
    Reason.WON_BELOW_TABLE: "player wins below the paytable",
    Reason.TIED: "tie",
    Reason.LOST: "dealer wins",
    Reason.TIE_LOST: "tie, which the dealer wins",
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
    return WagerTable(key, title, table, stakes, nets, briefly=brief(analysis.outcomes))


def each_wager(analysis: Analysis) -> list[WagerTable]:
    """The opening wagers, each street's bet and the cap's cut, which add up to the round."""
    game, tallies = analysis.game, dict[str, Counter[WagerResult]]()
    rounds: Counter[tuple[WagerResult, ...]] = Counter()
    for row in analysis.counted:
        rounds[settle(game, row.moves, row.showdown).wagers] += row.deals
    for results, deals in rounds.items():
        for result in results:
            if result.reason is not Reason.CAPPED:
                tallies.setdefault(wager_name(result), Counter())[result] += deals
    order = sorted(tallies, key=lambda name: _place(next(iter(tallies[name]))))
    tables = [_wager(analysis, name, tallies[name]) for name in order]
    return [*tables, _cap(analysis, rounds)] if game.max_payout else tables


def wager_by_wager(analysis: Analysis, whole: WagerTable) -> list[Block]:
    parts = each_wager(analysis)
    rows: list[list[Cell]] = [
        [
            part.title,
            part.figure(Measure.WIN_RATE, Number.share(part.table.win_rate))
            if any(part.stakes)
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


def wager_name(result: WagerResult) -> str:
    if result.street is not None:
        return f"Bet {result.street.when}"
    return "Payout cap" if result.reason is Reason.CAPPED else result.wager.capitalize()


def payout_odds(net: Fraction, stake: Fraction) -> str:
    return "" if not stake else "loses" if net < 0 else format_pay(net / stake)


def _uncapped(game: Game, results: tuple[WagerResult, ...]) -> str:
    """The formula for what some wagers net together."""
    fixed, terms = Fraction(0), []
    for result in results:
        if paid := paid_by(game, result):
            terms.append(paid[1].name + f"*{result.stake}" * (result.stake != 1))
        elif result.reason is not Reason.CAPPED:
            fixed += result.net
    return "+".join([str(fixed)] * bool(fixed or not terms) + terms)


def _place(result: WagerResult) -> int:
    return -1 if result.street is None else result.street


def _wager(analysis: Analysis, name: str, tally: Counter[WagerResult]) -> WagerTable:
    game, sizes = analysis.game, {result.stake for result in tally}
    counts: Counter[tuple[str, Cell, Fraction, Fraction, str]] = Counter()
    for result in sorted(tally, key=_reading_order):
        odds = payout_odds(result.net, result.stake)
        label, pay = paid_by(game, result) or (_LABELS[result.reason], odds)
        label += ", beaten" * (result.reason is Reason.PAID_ON_LOSS)
        size = f"bet {format_amount(result.stake)}, " * (len(sizes) > 1)
        formula = _uncapped(game, (result,))
        counts[size + label, pay, result.stake, result.net, formula] += tally[result]
    if rest := analysis.deals - tally.total():
        counts["not made", "", Fraction(0), Fraction(0), ""] = rest
    return _tabled(name, counts)


def _cap(analysis: Analysis, rounds: Counter[tuple[WagerResult, ...]]) -> WagerTable:
    """A spreadsheet also has the wins that a higher pay could take above the cap."""
    game, zero = analysis.game, Fraction(0)
    counts: Counter[tuple[str, Cell, Fraction, Fraction, str]] = Counter()
    untouched = "not above the cap", "", zero, zero, ""
    for results in sorted(
        rounds, key=lambda results: -sum(one.net for one in results if one.stake)
    ):
        cut = sum((one.net for one in results if one.reason is Reason.CAPPED), zero)
        lines = [one.line for one in results if isinstance(one.line, HandLine)]
        won = sum((one.net for one in results), -cut)
        best = max(lines, default=None)
        label = f"{best}: " if best else ""
        label += f"a win of {format_amount(won)}" + f", cut to {format_amount(won + cut)}" * bool(
            cut
        )
        formula = f"MIN(0,{game.max_payout}-({_uncapped(game, results)}))"
        row = label, "", zero, cut, formula
        counts[row if cut or lines else untouched] += rounds[results]
    table = _tabled("Payout cap", counts)
    cuts = [row for row in table.table.outcomes if row.net]
    rest = analysis.deals - sum(row.count for row in cuts)
    last = Outcome("", "", untouched[0], rest, zero, Fraction(rest, analysis.deals))
    return replace(table, briefly=[*cuts, *[last] * bool(rest)])


def _tabled(name: str, counts: Counter[tuple[str, Cell, Fraction, Fraction, str]]) -> WagerTable:
    """From the deals of each label, pay, stake, net and formula."""
    deals = counts.total()
    outcomes = tuple(
        Outcome(name, "", label, count, net, Fraction(count, deals))
        for (label, _, _, net, _), count in counts.items()
    )
    _, pays, stakes, _, nets = zip(*counts, strict=True)
    return WagerTable(name, name, ReturnTable(deals, outcomes), stakes, nets, pays)


def _reading_order(result: WagerResult) -> tuple[Fraction, bool, int, int, Fraction]:
    line = result.line if isinstance(result.line, HandLine) else -1
    beaten = result.reason is Reason.PAID_ON_LOSS or line < 0
    return -result.stake, beaten, -line, list(_LABELS).index(result.reason), result.net
