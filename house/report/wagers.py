"""Return tables for a report: the whole round, each wager in it, and each side bet."""

from collections import Counter
from fractions import Fraction

from house.analysis.results import Analysis, fraction_text
from house.analysis.tables import Outcome, ReturnTable
from house.game.amounts import format_amount, format_pay
from house.game.betting import describe_moves, staked
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.settlement import Reason, WagerResult, settle
from house.game.words import line_name
from house.report.return_tables import WagerTable

_LABELS = {
    Reason.WON: "player wins",
    Reason.UNQUALIFIED: "dealer not qualified",
    Reason.PAID_ON_LOSS: "player beaten",
    Reason.WON_BELOW_TABLE: "player wins below the paytable",
    Reason.TIED: "tie",
    Reason.LOST: "dealer wins",
    Reason.FOLDED: "player folds",
    Reason.CAPPED: "win cut to the cap",
}


def whole_round(analysis: Analysis) -> WagerTable:
    stakes = {describe_moves(r.moves): staked(analysis.game, r.moves) for r in analysis.counted}
    return WagerTable(
        "round", "Whole round", analysis, [stakes[r.action] for r in analysis.outcomes]
    )


def each_wager(analysis: Analysis) -> list[WagerTable]:
    """The opening wagers, each street's bet and the cap's cut, which add up to the round."""
    tallies: dict[str, Counter[WagerResult]] = {}
    for row in analysis.counted:
        for result in settle(analysis.game, row.moves, row.showdown).wagers:
            tallies.setdefault(wager_name(result), Counter())[result] += row.deals
    order = sorted(tallies, key=lambda name: _place(next(iter(tallies[name]))))
    return [_wager(analysis, name, tallies[name]) for name in order]


def side_bets(analysis: Analysis) -> list[WagerTable]:
    return [
        WagerTable(f"side {n}", side.name, side, [Fraction(1)] * len(pays), pays)
        for n, side in enumerate(analysis.side_bets)
        for pays in [[payout_odds(row.net) for row in side.outcomes]]
    ]


def exactly(amount: Fraction) -> str:
    """With a true minus sign, which never parts from its number at the end of a line."""
    return fraction_text(amount).replace("-", "−")


def wager_name(result: WagerResult) -> str:
    if result.street is not None:
        return f"Bet {result.street.when}"
    return "Payout cap" if result.reason is Reason.CAPPED else result.wager.capitalize()


def line_paid(game: Game, result: WagerResult) -> str:
    assert result.line is not None
    key = TableKey(result.wager, "pays_on_loss" if result.reason is Reason.PAID_ON_LOSS else "pays")
    hit = result.reason is Reason.HIT
    return line_name(game.side_bet(result.wager).pays if hit else game.tables()[key], result.line)


def payout_odds(net: Fraction, stake: Fraction = Fraction(1)) -> str:
    return "" if not stake else "loses" if net < 0 else format_pay(net / stake)


def _place(result: WagerResult) -> tuple[bool, int]:
    return result.reason is Reason.CAPPED, -1 if result.street is None else result.street


def _wager(analysis: Analysis, name: str, tally: Counter[WagerResult]) -> WagerTable:
    sizes, deals = {result.stake for result in tally}, analysis.deals
    counts: Counter[tuple[str, Fraction, Fraction]] = Counter()
    for result in sorted(tally, key=_reading_order):
        label = _LABELS[result.reason]
        if result.line is not None:
            label = line_paid(analysis.game, result)
            label += ", beaten" * (result.reason is Reason.PAID_ON_LOSS)
        size = f"bet {format_amount(result.stake)}, " * (len(sizes) > 1)
        counts[f"{size}{label}", result.stake, result.net] += tally[result]
    if rest := deals - tally.total():
        counts["not made" if any(sizes) else "not reached", Fraction(0), Fraction(0)] = rest
    outcomes = tuple(
        Outcome(name, "", label, count, net, Fraction(count, deals))
        for (label, _, net), count in counts.items()
    )
    pays = [payout_odds(net, stake) for _, stake, net in counts]
    stakes = [stake for _, stake, _ in counts]
    return WagerTable(name, name, ReturnTable(deals, outcomes), stakes, pays)


def _reading_order(result: WagerResult) -> tuple[Fraction, bool, int, int, Fraction]:
    line = -1 if result.line is None else result.line
    beaten = result.reason is Reason.PAID_ON_LOSS or line < 0
    return -result.stake, beaten, -line, list(_LABELS).index(result.reason), result.net
