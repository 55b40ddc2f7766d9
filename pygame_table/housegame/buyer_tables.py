"""The buyer's tables that need this table's own limits, meters or takings."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis import Analysis
from house.analysis.pricing import PricedStrategy
from house.floor.day import DaysWin
from house.floor.limits import Limits, largest_win
from house.floor.money import format_credits
from house.floor.records import MeterAmounts
from house.floor.takings import Takings
from house.present.blocks import Cell, Number, Table
from house.present.earnings import win_and_hold_table


def earnings_table(
    best: Analysis, priced: Sequence[PricedStrategy], ante: Fraction, pace: Fraction
) -> Table:
    """The report's table of win and hold, with how often each player wins and folds."""
    shared = win_and_hold_table(best, priced, ante, pace)
    plays = [best, *(one.analysis for one in priced)]
    rows = [
        [*row, Number.share(play.win_rate, 1), Number.share(play.fold_rate, 1)]
        for row, play in zip(shared.rows, plays, strict=True)
    ]
    return replace(shared, headings=(*shared.headings, "Hit rate", "Folds"), rows=rows)


def wagers_table(analysis: Analysis, limits: Limits, meters: MeterAmounts) -> Table:
    """Each wager's edge, and the most that one seat can win on it at these limits and meters."""
    most = largest_win(analysis.game) * limits.max_ante
    wagers = [("Main game", analysis.house_edge, analysis.win_rate, limits.max_ante, most)]
    for side in analysis.side_bets:
        bet, stake = side.bet, side.bet.stake or limits.max_side_bet
        amounts = {name: meters[bet.name, name] for name in bet.seeds}
        paid = (pay for (_, pay), chance in zip(bet.pays, side.chances, strict=True) if chance)
        most = stake * max((bet.net(pay, amounts) for pay in paid), default=Fraction(0))
        wagers.append((bet.name, side.house_edge, side.hit_rate, stake, most))
    rows: list[list[Cell]] = [
        [name, Number.share(edge, 2), Number.share(hits, 1), _credits(stake), _credits(most)]
        for name, edge, hits, stake, most in wagers
    ]
    in_all = sum((most for *_, most in wagers), Fraction(0))
    rows.append(["All at once, at most", "", "", "", _credits(in_all)])
    headings = "Wager", "House edge", "Hit rate", "Largest stake", "Largest liability"
    return Table("Each wager, with best play", headings, rows, total=True)


def day_table(wins: Sequence[tuple[str, DaysWin]]) -> Table:
    """For the game, and for its rival once that is known. Amounts are rounded first, to add up."""
    rounded = (DaysWin(*(Fraction(round(figure)) for figure in win)) for _, win in wins)
    figures = [(*win, win.total) for win in rounded]
    headings = ["", *(name for name, _ in wins)]
    columns = [[Number(figure) for figure in column] for column in figures]
    if len(wins) == 2:
        headings.append("Difference")
        gains = (ours - theirs for ours, theirs in zip(*figures, strict=True))
        columns.append([Number(gain, signed=True) for gain in gains])
    names = "Hands dealt", "Handle", "Main game’s win", "Side bets’ win", "House win for the day"
    return Table("A whole table for a day", headings, list(zip(names, *columns, strict=True)))


def takings_tables(takings: Takings) -> list[Table]:
    share = Number.share(takings.win / takings.handle, 1) if takings.handle else "–"
    day: list[list[Cell]] = [
        ["Visitors", Number(takings.visitors)],
        ["Rounds played", Number(takings.rounds)],
        ["Handle: everything staked", format_credits(takings.handle)],
        ["House win", _credits(takings.win)],
        ["House win, of the handle", share],
    ]
    sides: list[list[Cell]] = [
        [name, Number(takings.taken[name]), Number.share(rate, 0)]
        for name, rate in takings.take_up.items()
    ]
    return [
        Table(f"Today, {takings.day.day} {takings.day:%B %Y}", (), day),
        Table("Side bets", ("Bet", "Times made", "Take-up"), sides),
    ]


def _credits(amount: Fraction) -> str:
    return format_credits(round(amount, 2))
