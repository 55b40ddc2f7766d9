"""What a review assumes, and what it refuses, in words that fit any screen."""

from fractions import Fraction
from math import ceil, floor

from house.analysis.earnings import currency
from house.analysis.review.terms import Length
from house.analysis.review.together import deals_sampled
from house.analysis.review.wagers import SideWager, Wagers
from house.analysis.totals import Total
from house.errors import IllegalError
from house.game.amounts import format_amount, format_sum
from house.game.model import Game
from house.game.side_bets import OnFold
from house.game.words import listing

_FAIR = "Every round is dealt from a fresh, fair shuffle, and is paid by the rules."


def counted(count: int | Fraction, thing: str) -> str:
    """ "1 round", "1,200 rounds"."""
    number = f"{int(count):,}" if count.denominator == 1 else f"{float(count):,.10g}"
    return f"{number} {thing}{'' if count == 1 else 's'}"


def require_possible(net: Fraction, wagers: Wagers, rounds: int, seats: int = 0) -> None:
    """Refuse a net that a player, or so many seats together, could not reach."""
    least, most = (rounds * max(seats, 1) * end for end in wagers.extremes(max(seats - 1, 0)))
    if least <= net <= most:
        return
    won, sign = net > most, currency(wagers.game)
    who, verb = ("the house", not won) if seats else ("a player", won)
    limit = format_sum(abs(most if won else least), sign)
    play = f"playing {wagers.strategy.name}" if wagers.strategy else "with best play"
    mend = "check the stakes, the time played and any side bets"
    if won and wagers.unstated_meters:
        mend = f"that takes {at_their_means(wagers)}, so give the real amount, or {mend}"
    elif won and any(side.amounts for side in wagers.sides):
        mend += ", and the meter's amount"
    raise IllegalError(
        f"{wagers.game.name} cannot produce that result: in {counted(rounds, 'round')} at these "
        f"stakes, {play}, {who} can {'win' if verb else 'lose'} at most {limit}; {mend}"
    )


def at_their_means(wagers: Wagers) -> str:
    """ "the meter Jackpot at its long-run mean of $124,952"."""
    sign = currency(wagers.game)
    each = [
        f"the meter {name} at its long-run mean of {format_sum(Fraction(round(mean)), sign)}"
        for name, mean in wagers.unstated_meters.items()
    ]
    return listing(each, "and")


def of_the_sum(
    net: Fraction, wagers: Wagers, rounds: int, seats: Fraction = Fraction(1)
) -> list[str]:
    if wagers.can_net(net, rounds, seats):
        return []
    return [
        f"Flat stakes of this size cannot produce exactly that result in {counted(rounds, 'round')}"
        ". Check the amount and the stakes. If the stakes varied, the chance is only a guide."
    ]


def of_the_drop(
    game: Game, drop: Fraction | None, win: Fraction | None, expected: Fraction
) -> list[str]:
    wins = {"the win": win or 0, "the win to expect": expected}
    over = [name for name, amount in wins.items() if drop and amount > drop]
    if not (drop and over):
        return []
    return [
        f"Check the drop: {format_sum(drop, currency(game))} is less than {listing(over, 'and')}. "
        "Players cannot lose more than they bought, unless they bring chips from other tables. "
        "If the drop is right, check the stakes and the time."
    ]


def player_assumptions(wagers: Wagers, length: Length, total: Total) -> list[str]:
    said = _of_play(wagers, length, "The player")
    if any(side.bet.envy for side in wagers.sides):
        said.append("No envy is counted, as if nobody else made the bet.")
    if wagers.sides:
        said.append(_SEAT_SAMPLED)
    return [
        *said,
        *_of_rounding(total),
        "The rounds were not picked for their result. The best of many players or visits, or a "
        "visit that ended because the player was ahead, looks rarer than it is.",
    ]


def table_assumptions(wagers: Wagers, length: Length, total: Total, seats: Fraction) -> list[str]:
    said = _of_play(wagers, length, "Each seat")
    if seats.denominator > 1:
        said.append(
            f"Each round has {floor(seats)} or {ceil(seats)} seats in play, "
            f"{format_amount(seats)} on average."
        )
    if seats > 1:
        said.append(
            "The seats share the board and the dealer's cards, if the game has them, and do not "
            "show each other their own. Each wager's own chances are exact, and how the seats win "
            f"and lose together comes from {deals_sampled(ceil(seats)):,} shuffled rounds. A very "
            "small chance rests on the rarest of those rounds, and is only a rough guide."
        )
        if any(side.bet.envy for side in wagers.sides):
            said.append("Envy is paid to every other seat.")
    elif wagers.sides:
        said.append(_SEAT_SAMPLED)
    return [
        *said,
        *_of_rounding(total),
        "The drop only turns the win into a hold. Chips that come from other tables, or that are "
        "bought and not played, move the hold and not the win.",
        "The table and the period were not picked for their result. The worst of many looks rarer "
        "than it is.",
    ]


def reserve_assumptions(game: Game, side: SideWager, seats: int, is_bound: bool) -> list[str]:
    stake = format_sum(side.stake, currency(game))
    said = [
        _FAIR,
        f"{counted(seats, 'seat')} {'make' if seats > 1 else 'makes'} the bet in every round, at "
        f"{stake}{' each' if seats > 1 else ''}.",
        "The reserve must last through every round, and not only be whole at the end. The "
        "house's share of each stake is added to it, and nothing else is taken out: no profit, "
        "tax or fee, and no result of the main game.",
    ]
    if side.bet.meters:
        said.append(
            "A share of a meter is paid from that meter, whose money is kept apart. The house "
            "pays a new seed after each hit for all of it."
        )
    if seats > 1:
        said.append(
            "Each line's chance is exact. How often seats hit together, on the cards that they "
            f"share, comes from {deals_sampled(seats):,} shuffled rounds."
        )
    if is_bound:
        said.append("The house loses steadily on this bet, and each reserve is an upper bound.")
    return said + _of_folds([side])


_SEAT_SAMPLED = (
    "Side bets win and lose with the main game. Each wager's own chances are exact, and how they "
    f"fall together comes from {deals_sampled(1):,} shuffled rounds. So the chance is close, and "
    "not exact."
)


def _of_play(wagers: Wagers, length: Length, who: str) -> list[str]:
    sign = currency(wagers.game)
    stakes = [f"an ante of {format_sum(wagers.ante, sign)}"]
    stakes += [f"{format_sum(side.stake, sign)} on {side.name}" for side in wagers.sides]
    none = ", and makes no side bet" if wagers.game.side_bets and not wagers.sides else ""
    said = [
        _FAIR,
        f"{who} stakes {listing(stakes, 'and')} in every round{none}. Stakes that vary around "
        "the same average swing further, so that a result is less rare than it is shown here.",
    ]
    if (wagered := wagers.main.average_wager) != 1:
        said.append(
            "The ante is the opening stake alone. With the main game's other bets, the average "
            f"wager is {format_sum(wagered * wagers.ante, sign)}."
        )
    if length.hours and length.rounds_per_hour:
        said.append(
            f"The pace is {counted(length.rounds_per_hour, 'round')} an hour, which makes "
            f"{counted(length.rounds, 'round')} in {counted(length.hours, 'hour')}."
        )
    if wagers.priced:
        unruled = ", and plays best wherever it has no rule" if wagers.priced.unruled else ""
        said.append(f"{who} follows the strategy “{wagers.priced.strategy.name}”{unruled}.")
        said += _of_folds(list(wagers.sides))
    else:
        said.append(f"{who} plays best. Any other play loses more on average in the main game.")
    said += [
        f"The meter {name} stands at {format_sum(amount, sign)} in every round"
        f"{'' if name in side.given else ', its long-run mean'}. Its pays are rounded at random, "
        "by less than a stake, in a way that keeps their mean."
        for side in wagers.sides
        for name, amount in side.amounts.items()
    ]
    cap = "" if wagers.game.max_payout else " No maximum payout applies."
    return [*said, f"Tips, rebates and promotions are left out.{cap}"]


def _of_folds(sides: list[SideWager]) -> list[str]:
    return [
        f"{side.name} is lost on the hands that best play folds."
        for side in sides
        if side.bet.on_fold is OnFold.LOSE
    ]


def _of_rounding(total: Total) -> list[str]:
    if not total.blur:
        return []
    return [
        "There are too many totals to list, so each round's result is rounded at random to a "
        f"coarser step. That keeps the mean, and adds {max(total.blur, 1e-6):.4%} or less to the "
        "variance."
    ]
