"""Return tables for a report: the whole round, each wager in it, and each side bet."""

from collections import Counter
from fractions import Fraction

from house.analysis.results import Analysis, fraction_text
from house.analysis.tables import Outcome, ReturnTable, brief
from house.game.amounts import format_amount, format_pay
from house.game.betting import describe_moves, staked
from house.game.lines import HandLine
from house.game.model import SideCards
from house.game.settlement import Reason, WagerResult, settle
from house.game.words import side_bet_cards
from house.report.blocks import WagerTable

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


def whole_round(analysis: Analysis, *, every_hand: bool) -> WagerTable:
    stakes = {describe_moves(r.moves): staked(analysis.game, r.moves) for r in analysis.counted}
    rows = analysis.outcomes if every_hand else tuple(brief(analysis.outcomes))
    table = ReturnTable(analysis.deals, rows)
    return WagerTable("Whole round", table, [stakes[row.action] for row in rows])


def each_wager(analysis: Analysis) -> list[WagerTable]:
    """The opening wagers, each street's bet and the cap's cut, which add up to the round."""
    tallies: dict[str, Counter[WagerResult]] = {}
    for row in analysis.counted:
        for result in settle(analysis.game, row.moves, row.showdown).wagers:
            tallies.setdefault(wager_name(result), Counter())[result] += row.deals
    order = sorted(tallies, key=lambda name: _place(next(iter(tallies[name]))))
    return [_wager(name, tallies[name], analysis.deals) for name in order]


def side_bets(analysis: Analysis) -> list[WagerTable]:
    game, wagers = analysis.game, []
    boards = {SideCards.HOLE: "", SideCards.FLOP: " and flops", SideCards.FINAL: " and boards"}
    order = ", ranked straight flush, three of a kind, straight, flush, pair"
    for rule, side in zip(game.side_bets, analysis.side_bets, strict=True):
        note = (
            f"{side.name} is paid on {side_bet_cards(game, rule)}"
            f"{order * (rule.pays.hole and game.player.cards == 3)}, whatever the player does. "
            f"The table counts all holdings{boards[rule.cards]}. The expected return is "
            f"{exactly(side.expected_return)} of the stake. As the stake never grows, the "
            "element of risk equals the house edge."
        )
        pays = [payout_odds(row.net) for row in side.outcomes]
        wagers.append(WagerTable(side.name, side, [Fraction(1)] * len(pays), pays, note))
    return wagers


def exactly(amount: Fraction) -> str:
    """With a true minus sign, which never parts from its number at the end of a line."""
    return fraction_text(amount).replace("-", "−")


def wager_name(result: WagerResult) -> str:
    if result.street is not None:
        return f"Bet {result.street.when}"
    return "Payout cap" if result.reason is Reason.CAPPED else result.wager.capitalize()


def line_name(line: HandLine) -> str:
    """The lowest line of all catches every hand that no better line does."""
    return str(line) if line else "any other hand"


def payout_odds(net: Fraction, stake: Fraction = Fraction(1)) -> str:
    return "" if not stake else "loses" if net < 0 else format_pay(net / stake)


def true_odds(probability: Fraction) -> Fraction:
    """Against, to 1."""
    return (1 - probability) / probability


def _place(result: WagerResult) -> tuple[bool, int]:
    return result.reason is Reason.CAPPED, -1 if result.street is None else result.street


def _wager(name: str, tally: Counter[WagerResult], deals: int) -> WagerTable:
    sizes = {result.stake for result in tally}
    counts: Counter[tuple[str, Fraction, Fraction]] = Counter()
    for result in sorted(tally, key=_reading_order):
        label = _LABELS[result.reason]
        if result.line is not None:
            label = line_name(result.line) + ", beaten" * (result.reason is Reason.PAID_ON_LOSS)
        size = f"bet {format_amount(result.stake)}, " * (len(sizes) > 1)
        counts[f"{size}{label}", result.stake, result.net] += tally[result]
    if rest := deals - tally.total():
        counts["not made" if any(sizes) else "not reached", Fraction(0), Fraction(0)] = rest
    outcomes = tuple(
        Outcome(name, "", label, count, net, Fraction(count, deals))
        for (label, _, net), count in counts.items()
    )
    pays = [payout_odds(net, stake) for _, stake, net in counts]
    return WagerTable(name, ReturnTable(deals, outcomes), [stake for _, stake, _ in counts], pays)


def _reading_order(result: WagerResult) -> tuple[Fraction, bool, int, int, Fraction]:
    line = -1 if result.line is None else result.line
    beaten = result.reason is Reason.PAID_ON_LOSS or line < 0
    return -result.stake, beaten, -line, list(_LABELS).index(result.reason), result.net
