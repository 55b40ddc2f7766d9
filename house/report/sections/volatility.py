"""How far the house's result strays over many rounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist

from house.analysis.return_tables import ReturnTable
from house.analysis.risk import CONFIDENCES, Spread, spread
from house.analysis.side_bets import SideBetAnalysis
from house.present.blocks import Block, Cell, Number, Table
from house.present.drawing import INK, RULE, SHADES, Box, Caption, Drawing, Mark, Scale, Trace

ROUNDS = tuple(10**power for power in range(2, 7))


def volatility(main: ReturnTable, sides: Sequence[tuple[str, ReturnTable]]) -> list[Block]:
    blocks: list[Block] = []
    indices, approximate = list[list[Cell]](), []
    for name, table in [("Main game", main), *sides]:
        results = {rounds: spread(_coarse(table), rounds) for rounds in ROUNDS}
        unit = "antes" if table is main else "stakes"
        blocks.append(_bands(f"{name}: the house's win, in {unit}", results))
        if table is main:
            blocks.append(_chart(results))
        widths = [1, *(NormalDist().inv_cdf((1 + sure) / 2) for sure in CONFIDENCES)]
        indices.append([name, *(Number(z * table.standard_deviation, 4) for z in widths)])
        if normal := [rounds for rounds, result in results.items() if result.method == "normal"]:
            approximate.append(f"{name} from {normal[0]:,} rounds")
    headings = ["Wager", "Standard deviation", *(f"Index at {sure:.0%}" for sure in CONFIDENCES)]
    opening = (
        "Each band holds the house's result with the stated chance, for one seat that stakes the "
        "same every round. Bands come from the whole distribution of one round, convolved, since "
        "rare large pays keep the result far from normal. A chance shown as 0.00% is below 0.005%."
    )
    if approximate:
        opening += f" The normal approximation is used for {'; '.join(approximate)}."
    if any(_has_meters(table) for _, table in sides):
        opening += (
            " A meter is held at its mean, and pays above 20 stakes are rounded to whole ones."
        )
    return [
        opening,
        *blocks,
        Table("Volatility index", headings, indices),
        "The index is the standard deviation of one round times the normal quantile. Divided by "
        "the square root of the number of rounds, it approximates a band's half-width per round.",
    ]


def _coarse(table: ReturnTable) -> Counter[Fraction]:
    """A meter's mean is too fine a fraction to convolve, so it is rounded to whole stakes."""
    nets: Counter[Fraction] = Counter()
    for net, count in table.distribution.items():
        nets[Fraction(round(net)) if _has_meters(table) and net > 20 else net] += count
    return nets


def _has_meters(table: ReturnTable) -> bool:
    return isinstance(table, SideBetAnalysis) and bool(table.meters)


def _bands(title: str, results: Mapping[int, Spread]) -> Table:
    ends = [end for sure in CONFIDENCES for end in (f"{sure:.0%} from", "to")]
    rows = [
        [
            Number(rounds),
            Number(result.mean, 1, signed=True),
            *(Number(end, signed=True) for sure in CONFIDENCES for end in result.bands[sure]),
            Number.share(result.chance_behind, 2),
        ]
        for rounds, result in results.items()
    ]
    return Table(title, ["Rounds", "Mean", *ends, "House behind"], rows, text_columns=())


def _chart(results: Mapping[int, Spread]) -> Drawing:
    ends = [end / n for n, result in results.items() for end in result.bands[CONFIDENCES[-1]]]
    margin, bottom = (max(ends) - min(ends)) / 20 or 0.01, 20 + 18 * len(results)
    axis = Scale(min(0, *ends) - margin, max(0, *ends) + margin, 60, 490)
    marks: list[Mark] = [
        Caption(52, 11, "Rounds", anchor="end"),
        Caption(275, bottom + 24, "The house's win, as a share of the antes played"),
    ]
    for tick in axis.ticks:
        marks.append(Trace([(axis.at(tick), 17), (axis.at(tick), bottom)], RULE if tick else INK))
        marks.append(Caption(axis.at(tick), bottom + 11, str(Number(tick, 0, True, True))))
    for place, (rounds, result) in enumerate(results.items()):
        marks.append(Caption(52, 32 + 18 * place, f"{rounds:,}", anchor="end"))
        for sure, shade in zip(CONFIDENCES[::-1], SHADES[::-1], strict=True):
            low, high = (axis.at(end / rounds) for end in result.bands[sure])
            marks.append(Box(low, 24 + 18 * place, high - low, 11, shade))
    for x, sure, shade in zip(range(370, 500, 42), CONFIDENCES, SHADES, strict=False):
        marks += [Box(x, 4, 11, 8, shade), Caption(x + 14, 11, f"{sure:.0%}", anchor="start")]
    return Drawing("The bands in the table, per round", bottom + 28, marks)
