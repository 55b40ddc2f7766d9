"""A player's result, a table's result and a progressive's reserve."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import exp, floor, inf, log

from house.analysis.earnings import currency
from house.analysis.review.player import PlayerReview, SeenCard
from house.analysis.review.reserve import ReserveReview
from house.analysis.review.standing import Standing
from house.analysis.review.table import TableReview
from house.analysis.review.words import at_their_means, counted
from house.game.amounts import format_share, format_sum
from house.game.model import Game
from house.game.words.phrases import sentences
from house.present.blocks import Block, Callout, Cell, Number, Steps, Table
from house.present.review_charts import reserve_chart, result_chart

Review = PlayerReview | TableReview | ReserveReview

_RARE = log(0.001)
_WHAT_IT_SHOWS = (
    "A chance says how often a fair game does this. It does not say what happened, or that anyone "
    "did anything wrong."
)
_WHAT_TO_CHECK = (
    "Check the recorded stakes and time first, since a small error there changes it greatly; then "
    "the pays and the dealing."
)


def review_blocks(review: Review) -> list[Block]:
    """The answer first, then its figures, and last all that it assumes."""
    match review:
        case PlayerReview():
            blocks = _player(review)
        case TableReview():
            blocks = _table(review)
        case ReserveReview():
            blocks = _reserve(review)
    return [*blocks, Steps(review.assumptions, "What this assumes", numbered=False)]


def chance_in_words(log_chance: float) -> str:
    """ "12.5%", "1 in 42,000" or "1 in 3.1 × 10^17", from a chance's logarithm."""
    if log_chance == -inf:
        return "none"
    if (chance := exp(log_chance)) >= 0.01:
        return "over 99.9%" if chance > 0.999 else f"{chance:.1%}"
    power = floor(-log_chance / log(10))
    digits = round(exp(-log_chance - power * log(10)), 1)
    if power < 12:
        return f"1 in {round(digits * 10) * 10 ** (power - 1):,}"
    digits, power = (1.0, power + 1) if digits == 10 else (digits, power)
    return f"1 in {digits} × 10^{power}"


def _money(
    game: Game, together: Iterable[Fraction | float], small: float = 1000
) -> Callable[..., Number]:
    """For amounts that are read `together`: all have cents or none has. Only `small` ones do."""
    amounts = list(together)
    cents = any(round(one * 100) % 100 for one in amounts)
    places = 2 if cents and all(-small < one < small for one in amounts) else 0
    return lambda amount, signed=False: Number(amount, places, signed=signed, before=currency(game))


def _alone(game: Game, amount: Fraction) -> Number:
    return _money(game, [amount])(amount)


def _verdict(standing: Standing, who: str, game: Game, rounds: int) -> str:
    gained = standing.amount >= 0
    amount = format_sum(abs(standing.amount), currency(game))
    way = "more" if standing.is_high == gained else "less"
    result = f"{'wins' if gained else 'loses'} {amount} or {way}"
    if way == "less":
        result = f"does no {'better than win' if gained else 'worse than lose'} {amount}"
    if standing.log_chance == -inf:
        return (
            f"The chance that {who} {result} in {counted(rounds, 'round')} is too small for the "
            "shuffled rounds to measure."
        )
    chance = _about(standing.log_chance)
    return f"The chance that {who} {result} in {counted(rounds, 'round')} is {chance}."


def _about(log_chance: float) -> str:
    chance = chance_in_words(log_chance)
    return f"about {chance}" if chance.startswith("1 in") else chance


def _judged(review: PlayerReview | TableReview, standing: Standing, *before: str) -> list[Block]:
    """The chance, with any meter that it rests on, and then what to make of it."""
    wagers, higher, is_player = review.wagers, review.higher_meter, isinstance(review, PlayerReview)
    who = "a player" if is_player else "the house"
    said = [*before, _verdict(standing, who, wagers.game, review.length.rounds)]
    if wagers.unstated_meters and standing.is_high == is_player:
        said.append(f"That takes {at_their_means(wagers)}.")
        if higher:
            amount = format_sum(higher.amount, currency(wagers.game))
            said.append(
                f"With {higher.name} at {amount}, one hit would explain the result, and the "
                f"chance is {_about(higher.log_chance)}."
            )
        said.append("If a meter was hit, give its real amount before you rely on this.")
    advice = _WHAT_TO_CHECK if standing.log_chance < _RARE and not higher else ""
    return [Callout(sentences(*said)), *review.warnings, sentences(_WHAT_IT_SHOWS, advice)]


def _chance_rows(standing: Standing) -> list[list[Cell]]:
    logs = {"more": standing.log_or_more, "less": standing.log_or_less}
    return [
        [f"Chance of that or {way}", "too small" if one == -inf else chance_in_words(one), ""]
        for way, one in logs.items()
    ]


def _player(review: PlayerReview) -> list[Block]:
    game, rounds, standing = review.wagers.game, review.length.rounds, review.standing
    (low, high), sure = review.band, format_share(review.confidence)
    figures = review.theoretical_loss, review.total.standard_deviation, low, high
    money = _money(game, [*figures, standing.amount if standing else 0])
    rows: list[list[Cell]] = [
        ["Expected", money(-review.theoretical_loss, signed=True), ""],
        ["Standard deviation", money(review.total.standard_deviation), ""],
        [f"{sure} band, low end", money(low, signed=True), ""],
        [f"{sure} band, high end", money(high, signed=True), ""],
    ]
    opening: list[Block] = [
        Callout(
            f"The theoretical loss in {counted(rounds, 'round')} is "
            f"{_alone(game, review.theoretical_loss)}."
        )
    ]
    if standing:
        rows = [["Actual", money(standing.amount, signed=True), ""], *_chance_rows(standing), *rows]
        opening = _judged(review, standing)
    return [
        *opening,
        result_chart(review.total, review.band, standing, "The player's result", currency(game)),
        Table("The player's result", (), rows, text_columns=(0, 2)),
        _theoretical_loss(review),
        *([_seen_cards(review)] if review.seen else []),
    ]


def _theoretical_loss(review: PlayerReview) -> Table:
    wagers, length, game = review.wagers, review.length, review.wagers.game
    stakes = {"": wagers.ante} | {side.name: side.stake for side in wagers.sides}
    losses = [-mean * length.rounds for mean in wagers.means().values()]
    money, stake = _money(game, [*losses, sum(losses)]), _money(game, stakes.values(), inf)
    rows: list[list[Cell]] = [
        [
            name or "Main game",
            stake(stakes[name]),
            Number.share(-mean / stakes[name]),
            money(-mean * length.rounds),
        ]
        for name, mean in wagers.means().items()
    ]
    if wagers.sides:
        rows.append(["In all", "", "", money(review.theoretical_loss)])
    note = (
        "This is the exact mean loss, on which comps are based. The main game's edge is on the "
        "ante alone, so do not apply it to the raises."
    )
    if length.hours:
        note += f" It comes to {_alone(game, review.theoretical_loss / length.hours)} an hour."
    headings = "Wager", "Stake", "House edge", "Theoretical loss"
    return Table("Theoretical loss", headings, rows, total=bool(wagers.sides), note=note)


def _seen_cards(review: PlayerReview) -> Table:
    money = _money(review.wagers.game, (card.expected_win or 0 for card in review.seen))
    with_chance = any(card.log_chance is not None for card in review.seen)

    def row(card: SeenCard) -> list[Cell]:
        if card.expected_return is None:
            return [card.name, "too large" if card.seconds is None else "not solved", "", ""]
        edge = Number(card.expected_return, 4, percent=True, signed=True)
        chance = "" if card.log_chance is None else chance_in_words(card.log_chance)
        return [card.name, edge, money(card.expected_win, signed=True), chance]

    note = (
        "The edge is exact, per ante, for a player who sees the card in every round and makes the "
        "best use of it. This is what such a leak is worth, and is no sign that there was one."
    )
    if review.standing:
        edge = review.standing.amount / (review.wagers.ante * review.length.rounds)
        note += f" The actual result was {Number(edge, 1, percent=True, signed=True)} of the antes."
    columns = 4 if with_chance else 3
    headings = ["The player sees", "Player's edge", "Expected", "Chance of that or more"][:columns]
    rows = [row(card)[:columns] for card in review.seen]
    return Table("What a seen card would have given", headings, rows, note=note)


def _table(review: TableReview) -> list[Block]:
    game, standing = review.wagers.game, review.standing
    (low, high), sure = review.band, format_share(review.confidence)
    figures = review.expected_win, review.total.standard_deviation, low, high
    money = _money(game, [*figures, standing.amount if standing else 0])

    def held(win: Fraction) -> Cell:
        return "" if (hold := review.hold(win)) is None else Number.share(hold, 1)

    def shown(win: Fraction) -> Cell:
        return held(win) or money(win)

    wins = {"Expected": review.expected_win}
    wins |= {f"{sure} band, low end": low, f"{sure} band, high end": high}
    answer = (
        f"The {'hold' if review.drop else 'win'} to expect is {shown(review.expected_win)}, and "
        f"{sure} of results lie from {shown(low)} to {shown(high)}."
    )
    opening: list[Block] = [Callout(answer), *review.warnings]
    if standing:
        wins = {"Actual": standing.amount} | wins
        place = (
            "below" if standing.amount < low else "above" if standing.amount > high else "within"
        )
        actual = f"The actual {shown(standing.amount)} is {place} that band."
        opening = _judged(review, standing, answer, actual)
    columns = 3 if review.drop else 2
    rows: list[list[Cell]] = [
        [label, money(win, signed=True), held(win)] for label, win in wins.items()
    ]
    rows = [row[:columns] for row in rows]
    note = f"The win's standard deviation is {money(review.total.standard_deviation)}."
    if review.seats > 1:
        note += f" If the seats shared no cards, it would be {money(review.independent_deviation)}."
    return [
        *opening,
        result_chart(review.total, review.band, standing, "The house's win", currency(game)),
        Table("The table's result", ["", "House's win", "Hold"][:columns], rows, note=note),
    ]


def _reserve(review: ReserveReview) -> list[Block]:
    game, costs, bets = review.game, review.expected_costs, counted(review.bets, "bet")
    money = _money(game, (amount for level in review.levels.values() for amount in level))
    answer = (
        f"A reserve of {money(review.reserve)} lasts through {bets} on {review.side.name}, with "
        f"{format_share(review.confidence)} confidence."
    )
    if review.first_seeds:
        answer += f" The first seeds take {_alone(game, review.first_seeds)} more."
    if costs.total > review.income:
        answer += " The bet costs the house more than it brings in, so no reserve lasts for ever."
    levels: list[list[Cell]] = [
        [format_share(sure), *map(money, level)] for sure, level in review.levels.items()
    ]
    flows = {
        "Stakes, less what goes to meters": review.income,
        "New seeds": -costs.seeds,
        "Fixed pays": -costs.fixed_pays,
        "Envy": -costs.envy,
        "The house's win": review.income - costs.total,
    }
    flow = _money(game, flows.values())
    blocks: list[Block] = [
        Callout(answer),
        reserve_chart(review, currency(review.game)),
        Table(
            "The reserve",
            ("Confidence", "Reserve", "If no stakes are added"),
            levels,
            note="The last column covers every seed, fixed pay and envy from the reserve alone.",
        ),
        Table(
            f"The house's money over {bets}",
            ("", "Expected"),
            [[label, flow(amount, signed=True)] for label, amount in flows.items()],
            total=True,
        ),
    ]
    amounts = {
        meter: (meter.seed, meter.mean, review.contributions[meter.name])
        for meter in review.side.analysis.meters
    }
    owed = _money(game, (amount for row in amounts.values() for amount in row))
    meters: list[list[Cell]] = [
        [meter.name, *map(owed, row), Number(meter.reset_rate * review.bets, 2)]
        for meter, row in amounts.items()
    ]
    if meters:
        headings = "Meter", "Seed", "Long-run mean", "Added by the bets", "Expected full hits"
        note = "What a meter shows is owed to the players. Hold it as well as the reserve."
        blocks.append(Table("The players' money", headings, meters, note=note))
    return blocks
