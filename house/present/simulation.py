"""Simulated rounds beside the exact figures."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from house.analysis.risk import HouseResult
from house.analysis.side_samples import SideSample
from house.analysis.simulation import CONFIDENCE, Simulation
from house.game.amounts import format_sum
from house.game.words import listing
from house.present.blocks import Block, Callout, Cell, Number, Table
from house.present.figures import Figure, figure_table, percent
from house.present.strategy import decisions


def simulation_blocks(result: Simulation) -> list[Block]:
    """All that the `simulate` command prints."""
    game = result.exact.game
    name = game.name
    if result.strategy:
        name += f", played by “{result.strategy.name}”"
        ruled = result.strategy.parts(game)
        if left := [words for part, words in decisions(game).items() if part not in ruled]:
            name += f", with best play for {listing(left, 'and')}"
    by_rounds = result.house_behind()
    alone = "one seat, from the exact return table"
    together = f"a table of {result.table.seats}, from {result.table.deals:,} simulated deals"
    return [
        Callout(f"{name}: {result.rounds:,} rounds, seed {result.seed}"),
        figure_table("", _figures(result)),
        _house_win(alone, {rounds: both[0] for rounds, both in by_rounds.items()}),
        _house_win(together, {rounds: both[1] for rounds, both in by_rounds.items()}),
        *side_sample_tables(result.side_bets),
    ]


def side_sample_tables(samples: Sequence[SideSample]) -> list[Table]:
    """Simulated side bets and their meters."""
    if not samples:
        return []
    rows: list[list[Cell]] = [
        [
            side.exact.name,
            *map(Number.share, (side.house_edge, side.standard_error, side.exact.house_edge)),
            Number(abs(side.errors_from_exact), 2),
        ]
        for side in samples
    ]
    title = f"Side bets' house edges, over {samples[0].rounds:,} rounds"
    edges = Table(title, ["Bet", "Simulated", "Standard error", "Exact", "Errors away"], rows)
    return [edges, *(_meters(side) for side in samples if side.meters)]


def _figures(result: Simulation) -> list[Figure]:
    low, high = map(percent, result.confidence_interval)
    interval = f"{percent(CONFIDENCE, 0)}: {low} to {high}"
    away = f"{abs(result.errors_from_exact):.2f} standard errors away"
    return [
        Figure("House edge, simulated", percent(result.house_edge), interval),
        Figure("Standard error", percent(result.standard_error)),
        Figure("House edge, exact", percent(result.exact.house_edge), away),
        Figure(
            "Standard deviation, one seat",
            f"{result.sample.standard_deviation:.4f}",
            f"exactly {result.exact.standard_deviation:.4f}",
        ),
        Figure(
            "Standard deviation, full table",
            f"{result.table.standard_deviation:.4f}",
            f"{result.independent_deviation:.4f} if they shared no cards",
        ),
    ]


def _house_win(where: str, results: Mapping[int, HouseResult]) -> Table:
    rows = [
        [
            Number(rounds),
            *(Number(amount, signed=True) for amount in (house.mean, *house.band(CONFIDENCE))),
            Number.share(house.chance_behind, 2),
        ]
        for rounds, house in results.items()
    ]
    headings = "Rounds", "Mean", f"{percent(CONFIDENCE, 0)} from", "to", "Chance behind"
    return Table(f"The house's win in antes at {where}", headings, rows, text_columns=())


def _meters(side: SideSample) -> Table:
    sign = side.exact.bet.currency
    rows: list[list[Cell]] = [
        [
            exact.name,
            Number(dealt.hits),
            Number(exact.hit_rate * side.rounds, 1),
            format_sum(Fraction(dealt.mean), sign),
            format_sum(exact.mean, sign),
        ]
        for dealt, exact in zip(side.meters, side.exact.meters, strict=True)
    ]
    headings = ["Meter", "Hits", "Expected", "Mean, simulated", "Mean, exact"]
    note = "What the meters have gained at the end is counted as paid."
    return Table(f"{side.exact.name}: meters", headings, rows, note=note)
