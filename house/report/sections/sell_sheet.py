"""What the sell sheet says to a casino's buyer. The first of its games is the one on sale."""

from dataclasses import dataclass, replace

from house.analysis.comparison import Comparison
from house.analysis.earnings import Earnings
from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.game.amounts import format_amount, format_sum
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.words import side_bet_cards
from house.game.words.phrases import sentences
from house.present.blocks import Number, Steps, Table, money
from house.present.comparison import side_by_side
from house.present.earnings import currency
from house.present.figures import Figure, percent
from house.report.record import program
from house.report.sections.paytables import posted_paytables
from house.report.sections.rack_card import how_to_play


@dataclass(frozen=True)
class SellSheet:
    game: Game
    headlines: list[Figure]
    steps: Steps
    paytables: list[Table]
    brief_paytables: list[Table]
    """For a game whose pays overflow the page: side bets by their edges alone."""
    rivals: Table
    edges: list[float]
    """The house edge in each row of `rivals`, for its chart."""
    small_print: str


def sell_sheet(comparison: Comparison) -> SellSheet:
    own = comparison.games[0]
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
        _headlines(own),
        how_to_play(game),
        [*main, *noted, *others[len(sides) :]],
        [*main, brief] if sides else main,
        side_by_side(comparison.games, places=2),
        [one.house_edge for one in comparison.games],
        f"Every figure is computed exactly from each game's rules, by {program()}; rules "
        f"{rules_hash(game)[:16]}. This is a calculation, not an approval by any laboratory or "
        "regulator. Other games' pays vary by casino, and their names belong to their owners.",
    )


def _headlines(own: Analysis) -> list[Figure]:
    earnings, sign = Earnings(own), currency(own.game)
    edge = (
        "the game favours the player" if own.expected_return > 0 else "of the ante, with best play"
    )
    pace = f"ante of {money(earnings.ante, sign)}, {earnings.rounds_per_hour} rounds an hour"
    return [
        Figure("House edge", str(Number.share(-own.expected_return, 2)), edge),
        Figure("House win per seat hour", str(Number(earnings.win_per_hour, 2, before=sign)), pace),
        Figure("Player wins", percent(own.win_rate, 1), "of all rounds"),
        Figure(
            "Top win",
            f"{format_amount(round(own.largest_payout, 2))}×",
            "the ante, in the main game",
        ),
    ]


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
        ", ".join([f"House edge {edge}", *terms]) + f"; hit rate {percent(side.hit_rate, 1)}.",
        "It favours the player." if side.expected_return > 0 else "",
    )
