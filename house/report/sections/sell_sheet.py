"""What the sell sheet says to a casino's buyer. The first of its games is the one on sale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from house.analysis.earnings import Earnings
from house.analysis.results import Analysis
from house.analysis.side_bets import MeterAnalysis, SideBetAnalysis
from house.game.amounts import format_amount, format_sum
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.words import side_bet_cards
from house.game.words.phrases import sentences
from house.present.blocks import Number, Steps, Table, money
from house.present.comparison import side_by_side
from house.present.description import selling_description
from house.present.earnings import currency
from house.present.figures import Figure, percent
from house.report.record import program
from house.report.sections.paytables import posted_paytables
from house.report.sections.rack_card import how_to_play, side_bets_on_a_fold
from house.report.studies import TableTerms


@dataclass(frozen=True)
class SellSheet:
    game: Game
    description: str
    headlines: list[Figure]
    steps: Steps
    paytables: list[Table]
    brief_paytables: list[Table]
    """For a game whose pays overflow the page: side bets by their edges alone."""
    rivals: Table
    edges: list[float]
    """The house edge in each row of `rivals`, for its chart."""
    small_print: str


def sell_sheet(games: Sequence[Analysis], terms: TableTerms) -> SellSheet:
    own = games[0]
    sign = terms.currency or currency(own.game) or "$"
    game, sides = own.game, {side.name: side for side in own.side_bets}
    tables = posted_paytables(game)
    count = len(tables) - len(sides) - sum(bool(bet.envy) for bet in game.side_bets)
    main, others = tables[:count] or [_even_money(game)], tables[count:]
    noted = [
        replace(table, note=_side_note(game, side))
        for table, side in zip(others, own.side_bets, strict=False)
    ]
    edges = [[name, percent(side.house_edge, 2)] for name, side in sides.items()]
    brief = Table("Side bets: house edge", (), edges, note="Their pays are in the math report.")
    return SellSheet(
        game,
        selling_description(game),
        _headlines(own, terms, sign),
        _steps(game),
        [*main, *noted, *others[len(sides) :]],
        [*main, brief] if sides else main,
        _rivals(games, terms, sign),
        [one.house_edge for one in games],
        f"Every figure is computed exactly from each game's rules, by {program()}; rules "
        f"{rules_hash(game)[:16]}. This is a calculation, not an approval by any laboratory or "
        "regulator. Other games' pays vary by casino, and their names belong to their owners.",
    )


def _steps(game: Game) -> Steps:
    """What a fold does to the side bets is told with the first chance to fold."""
    steps = how_to_play(game)
    first = next((step for step in steps.items if " or fold " in step), None)
    told = side_bets_on_a_fold(game)
    return replace(
        steps, items=[sentences(one, told) if one is first else one for one in steps.items]
    )


def _headlines(own: Analysis, terms: TableTerms, sign: str) -> list[Figure]:
    """A note may have two lines."""
    edge = (
        "the game favours the player" if own.expected_return > 0 else "of the ante, with best play"
    )
    pace = f"{money(terms.ante, sign)} ante, {format_amount(terms.rounds_per_hour)} rounds an hour"
    apart = "\nside bets not counted" if own.side_bets else ""
    return [
        Figure("House edge", str(Number.share(-own.expected_return, 2)), edge + apart),
        Figure("House win per seat hour", str(_hourly(own, terms, sign)), pace + apart),
        Figure("Player wins", percent(own.win_rate, 1), "of all rounds"),
        _top_prize(own),
    ]


def _hourly(analysis: Analysis, terms: TableTerms, sign: str) -> Number:
    win = Earnings(analysis, terms.ante, terms.rounds_per_hour).win_per_hour
    return Number(win, 2 if terms.ante < 250 else 0, before=sign)


def _top_prize(own: Analysis) -> Figure:
    meters = [(meter, side.bet.currency) for side in own.side_bets for meter in side.meters]
    if not meters:
        most = format_amount(round(own.largest_payout, 2))
        return Figure("Top win", f"{most}×", "the ante, in the main game")
    meter, sign = max(meters, key=lambda one: one[0].mean)
    note = f"the meter's long-run average\nit starts at {format_sum(meter.seed, sign)}"
    return Figure("Typical jackpot", _mean(meter, sign), note)


def _mean(meter: MeterAnalysis, sign: str) -> str:
    return format_sum(Fraction(round(meter.mean)), sign)


def _rivals(games: Sequence[Analysis], terms: TableTerms, sign: str) -> Table:
    """The usual table, with the win per hour after the house edge."""
    table = side_by_side(games, places=2)
    rows = [
        [*row[:2], _hourly(one, terms, sign), *row[2:]]
        for row, one in zip(table.rows, games, strict=True)
    ]
    return replace(
        table,
        headings=(*table.headings[:2], "Win per seat hour", *table.headings[2:]),
        rows=rows,
        note=f"{table.note} Every game's win per hour is at the same ante and pace.",
    )


def _even_money(game: Game) -> Table:
    """For a game whose main wagers have no table."""
    wagers = [*game.wagers, *(["raise"] if game.raises.decisions else [])]
    return Table("A win", (), [[game.wager_name(wager), "1 to 1"] for wager in wagers])


def _side_note(game: Game, side: SideBetAnalysis) -> str:
    bet, edge = side.bet, Number.share(-side.expected_return, 2)
    cost = f"Costs {format_sum(bet.stake, bet.currency)}." if bet.stake else ""
    terms = [*(["in the long run"] if side.meters else []), *(["before envy"] if bet.envy else [])]
    return sentences(
        f"On {side_bet_cards(game, bet)}.",
        cost,
        *(
            f"The {meter.name} meter starts at {format_sum(meter.seed, bet.currency)} and "
            f"averages {_mean(meter, bet.currency)}."
            for meter in side.meters
        ),
        ", ".join([f"House edge {edge}", *terms]) + f"; hit rate {percent(side.hit_rate, 1)}.",
        "It favours the player." if side.expected_return > 0 else "",
    )
