"""Small tables of figures as text, so that the terminal, the dashboard and the report agree."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from house.analysis.caps import PayoutCap
from house.analysis.protection.leaks import SHARING
from house.analysis.results import Analysis
from house.analysis.return_tables import percent
from house.analysis.side_bets import SideBetAnalysis
from house.analysis.solver.plan import Seen
from house.game.amounts import format_sum
from house.game.lines import HandLine, Line
from house.game.paytable import AnyTable, Paytable, TableKey
from house.game.round import MAX_SEATS
from house.present.figures import Figure, main_figures, side_bet_figures

if TYPE_CHECKING:  # these bring in NumPy, which `analyze` need not wait for
    from house.analysis.protection.study import Protection
    from house.analysis.side_samples import SideSample


class Grid(NamedTuple):
    """A titled table of text. Its first column names the rows."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def one_in(chance: Fraction) -> str:
    if not chance:
        return "never"
    return f"1 in {float(1 / chance):,.{0 if chance < Fraction(1, 100) else 1}f}"


def option_table(key: TableKey, options: Mapping[str, Analysis | SideBetAnalysis]) -> Grid:
    """A wager's options side by side: their pays, then their figures."""
    tables: list[AnyTable] = []
    figures: list[list[Figure]] = []
    for one in options.values():
        tables.append(one.game.tables()[key] if isinstance(one, Analysis) else one.bet.pays)
        figures.append(main_figures(one) if isinstance(one, Analysis) else side_bet_figures(one))
    lines = {line: pay for table in tables for line, pay in table}
    if not any(table.listed for table in tables):  # then the hands have one order
        lines = dict(Paytable.parse(lines, hole=tables[0].hole, side=True).lines)
    rows = [[str(line), *(_pay(table, line, key) for table in tables)] for line in lines]
    rows += [[row[0].label, *(one.value for one in row)] for row in zip(*figures, strict=True)]
    held = any(isinstance(one, Analysis) and one.strategy_held for one in options.values())
    note = "The strategy is held, so each house edge is an upper bound." * held
    return Grid(f"{key.title}: options", ["Option", *options], rows, note)


def _pay(table: AnyTable, line: Line, key: TableKey) -> str:
    """What one option pays a line of another's. A hand that it lacks falls to the one below."""
    if table.listed or not isinstance(line, HandLine):
        return next((table.show(pay) for own, pay in table if own == line), "-")
    paid = table.paying(line)
    return table.show(paid.pay) if paid else "loses" if key.is_side_bet else "push"


def meter_table(side: SideBetAnalysis) -> Grid:
    """A progressive's meters."""
    sign = side.bet.currency
    rows = [
        [
            meter.name,
            format_sum(meter.seed, sign),
            percent(meter.contribution, 2),
            one_in(meter.hit_rate),
            format_sum(meter.mean, sign),
            format_sum(meter.break_even, sign) if meter.break_even >= 0 else "any amount",
        ]
        for meter in side.meters
    ]
    note = (
        "Above its break-even amount, with any other meters at their means, a meter makes the bet "
        "favour the player. The return table has every meter at its mean."
    )
    headings = ["Meter", "Seed", "Gains", "Hit", "Mean", "Break-even"]
    return Grid(f"{side.name}: meters", headings, rows, note)


def amounts_table(side: SideBetAnalysis, amounts: Mapping[str, Fraction]) -> Grid:
    """A progressive's house edge with its meters at given amounts, or else at their means."""
    at = {meter.name: amounts.get(meter.name, meter.mean) for meter in side.meters}
    rows = [[name, format_sum(amount, side.bet.currency)] for name, amount in at.items()]
    net = side.return_at(amounts)
    rows.append(["House edge", percent(-net)])
    note = "At these amounts the bet favours the player." * (net > 0)
    return Grid(f"{side.name}: at these amounts", ["", ""], rows, note)


def players_table(side: SideBetAnalysis) -> Grid:
    """A bet's house edge with envy, by the number of players who make it."""
    rows = [
        [str(players), percent(-net), percent(1 + net)]
        for players in range(1, MAX_SEATS + 1)
        for net in [side.return_with(players)]
    ]
    return Grid(f"{side.name}: with envy", ["Players", "House edge", "RTP"], rows)


def side_bet_tables(side: SideBetAnalysis) -> list[Grid]:
    """Those of its options, meters and envy that a side bet has."""
    grids = [option_table(TableKey("side_bets", side.name), side.options)] if side.options else []
    grids += [meter_table(side)] if side.meters else []
    return grids + ([players_table(side)] if side.bet.envy else [])


def side_sample_tables(samples: Sequence["SideSample"]) -> list[Grid]:
    """Simulated side bets and their meters, beside the exact figures."""
    if not samples:
        return []
    rows = [
        [
            side.exact.name,
            *map(percent, (side.house_edge, side.standard_error, side.exact.house_edge)),
            f"{abs(side.errors_from_exact):.2f}",
        ]
        for side in samples
    ]
    title = f"Side bets' house edges, over {samples[0].rounds:,} rounds"
    grids = [Grid(title, ["Bet", "Simulated", "Standard error", "Exact", "Errors away"], rows)]
    for side in samples:
        rows = [
            [
                exact.name,
                f"{dealt.hits:,}",
                f"{float(exact.hit_rate * side.rounds):,.1f}",
                *(
                    format_sum(Fraction(one.mean), side.exact.bet.currency)
                    for one in (dealt, exact)
                ),
            ]
            for dealt, exact in zip(side.meters, side.exact.meters, strict=True)
        ]
        headings = ["Meter", "Hits", "Expected", "Mean, simulated", "Mean, exact"]
        note = "What the meters have gained at the end is counted as paid."
        grids += [Grid(f"{side.exact.name}: meters", headings, rows, note)] if rows else []
    return grids


def protection_tables(protection: "Protection") -> list[Grid]:
    """The seen cards, the shared cards and the side bets. Each title says exact or sampled."""
    base = protection.analysis.expected_return
    leaks = [
        [leak.name, _edge(leak.expected_return), _edge(leak.gain), _often(leak.break_even)]
        for leak in protection.leaks
    ]
    grids = [
        Grid(
            "Seen cards (exact)",
            ["The player sees", "Player's edge", "Gain", "Fair if seen in"],
            [["Nothing more", _edge(base), "", ""], *leaks],
            "Edges are per ante, with best play. The last column is the share of rounds in which "
            "the player must see the card to cancel the house edge.",
        )
    ]
    sharing = [
        [
            str(one.seats),
            _edge(one.expected_return, 2),
            _edge(one.gain, 2),
            percent(one.standard_error, 3),
            f"{one.deals:,}",
        ]
        for one in protection.sharing
    ]
    if sharing or protection.sharing_note:
        headings = ["Seats", "Player's edge", "Gain", "Standard error", "Deals"]
        note = f"Every seat knows all the others' cards. The seed was {protection.seed}. "
        note = note * bool(sharing) + protection.sharing_note
        grids.append(Grid(f"{SHARING} (sampled)", headings, sharing, note.strip()))
    sides = [
        [
            leak.name,
            "turn or river" if leak.sees is Seen.RIVER else str(leak.sees),
            leak.ranks or "none",
            _edge(leak.edge, 2),
            _edge(leak.gain, 2),
        ]
        for leak in protection.side_bets
    ]
    if sides:
        note = (
            "The player knows the card's rank before bets close, and bets only on the ranks shown. "
            "The edge is on those bets, or at the best rank if none is worth one. The gain is for "
            "each round, bet or not. Both are shares of the stake, with any meters at their means."
        )
        headings = ["Bet", "Card", "Bets on", "Edge", "Gain"]
        grids.append(Grid("Side bets with a seen card (exact)", headings, sides, note))
    return grids


def _edge(share: Fraction | float, places: int = 4) -> str:
    return f"{float(share):+z.{places}%}"


def _often(share: Fraction | None) -> str:
    return "never" if share is None else percent(share, 1) if share else "no round"


def cap_table(cap: PayoutCap, sign: str = "$") -> Grid:
    """The house edge at each ante under a maximum payout."""
    rows = [
        [
            format_sum(row.ante, sign),
            format_sum(min(cap.max_payout, row.ante * row.analysis.largest_payout), sign),
            "yes" if row.touched else "no",
            "at most " * row.analysis.strategy_held + percent(row.analysis.house_edge),
        ]
        for row in cap.rows
    ]
    *others, last = (f"the {wager}" for wager in cap.covers)
    covered = f"{', '.join(others)} and {last} together" if others else last
    note = (
        f"The cap does not touch an ante of up to {format_sum(cap.largest_untouched_ante, sign)}. "
        f"It covers one round's net win from {covered}."
    ) + f" It does not cover {', '.join(cap.leaves)}." * bool(cap.leaves)
    title = f"Maximum payout of {format_sum(cap.max_payout, sign)}"
    return Grid(title, ["Ante", "Largest win", "Cut", "House edge"], rows, note)
