"""A buyer's questions, answered as small tables of text from the analysis and the day's takings."""

from collections.abc import Sequence
from fractions import Fraction

from house.analysis import Analysis
from house.analysis.return_tables import percent
from house.analysis.rivals import PUBLISHED
from house.floor.limits import Limits
from house.floor.money import format_credits
from house.floor.records import MeterAmounts
from house.floor.takings import Takings
from house.present.grids import Grid


def earnings_grid(plays: Sequence[tuple[str, Analysis]], ante: Fraction, pace: Fraction) -> Grid:
    """For one player, under each named way to play, at `pace` rounds an hour."""
    rows = [
        [
            name,
            percent(-play.expected_return, 2),
            _credits(-play.expected_return * ante * pace),
            _credits(play.average_wager * ante),
            percent(play.win_rate, 1),
            percent(play.fold_rate, 1),
        ]
        for name, play in plays
    ]
    headings = [
        "The player",
        "House edge",
        "House wins an hour",
        "Average wager",
        "Hit rate",
        "Folds",
    ]
    return Grid("The main game, for each player", headings, rows)


def wagers_grid(analysis: Analysis, limits: Limits, meters: MeterAmounts) -> Grid:
    """Each wager's edge, and the most that one seat can win on it at these limits and meters."""
    most = analysis.largest_payout * limits.max_ante
    rows = [["Main game", percent(analysis.house_edge, 2), percent(analysis.win_rate, 1)]]
    stakes, wins = [limits.max_ante], [most]
    for side in analysis.side_bets:
        bet, stake = side.bet, side.bet.stake or limits.max_side_bet
        amounts = {name: meters[bet.name, name] for name in bet.seeds}
        paid = (pay for (_, pay), chance in zip(bet.pays, side.chances, strict=True) if chance)
        rows.append([bet.name, percent(side.house_edge, 2), percent(side.hit_rate, 1)])
        stakes.append(stake)
        wins.append(stake * max((bet.net(pay, amounts) for pay in paid), default=Fraction(0)))
    for row, stake, win in zip(rows, stakes, wins, strict=True):
        row += [format_credits(stake), _credits(win)]
    rows.append(["All at once, at most", "", "", "", _credits(sum(wins, Fraction(0)))])
    headings = ["Wager", "House edge", "Hit rate", "Largest stake", "Largest liability"]
    return Grid("Each wager, with best play", headings, rows)


def rivals_grid(analyses: Sequence[Analysis]) -> Grid:
    """Games that were computed here, then those whose figures are others' work."""
    rows = []
    for one in analyses:
        exact = (-one.expected_return, one.element_of_risk, one.fold_rate)
        rows.append([one.game.name, *(percent(share, 2) for share in exact), "computed"])
    for cited in PUBLISHED:
        shares = [float(str(cited[key])) for key in ("house_edge", "element_of_risk", "fold_rate")]
        rows.append(
            [str(cited["name"]), *(percent(share, 2) for share in shares), str(cited["source"])]
        )
    return Grid(
        "With best play", ["Game", "House edge", "Element of risk", "Folds", "Source"], rows
    )


def takings_grids(takings: Takings) -> list[Grid]:
    share = percent(takings.win / takings.handle, 1) if takings.handle else "–"
    day = [
        ["Visitors", f"{takings.visitors:,}"],
        ["Rounds played", f"{takings.rounds:,}"],
        ["Handle: everything staked", format_credits(takings.handle)],
        ["House win", _credits(takings.win)],
        ["House win, of the handle", share],
    ]
    sides = [
        [name, f"{takings.taken[name]:,}", percent(rate, 0)]
        for name, rate in takings.take_up.items()
    ]
    return [
        Grid(f"Today, {takings.day.day} {takings.day:%B %Y}", ["", ""], day),
        Grid("Side bets", ["Bet", "Times made", "Take-up"], sides),
    ]


def _credits(amount: Fraction) -> str:
    return format_credits(round(amount, 2))
