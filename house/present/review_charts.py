"""A review's pictures. Their figures are all in its tables, so a terminal leaves them out."""

from fractions import Fraction

from house.analysis.review.reserve import ReserveReview
from house.analysis.review.standing import Standing
from house.analysis.totals import Total
from house.game.amounts import format_share
from house.present.blocks import Number
from house.present.drawing import INK, RED, SHADES, SOFT, Box, Caption, Drawing, Mark, Scale, Trace

_BARS = 90
_TOP, _BOTTOM = 26, 130
_LEFT, _RIGHT = 24, 476


def result_chart(
    total: Total, band: tuple[Fraction, Fraction], standing: Standing | None, what: str, sign: str
) -> Drawing:
    """How likely each result is, with the band in a darker shade and the actual result marked."""
    low, high = total.band(0.998)
    low, high = min(low, band[0]), max(high, band[1])
    actual = standing.amount if standing else low
    # A result far beyond the rest would squeeze them into a line, so it is marked at the edge.
    shown = min(max(actual, 3 * low - 2 * high), 3 * high - 2 * low)
    bars = total.bars(min(low, shown), max(high, shown), _BARS)
    across = Scale(bars[0].low, bars[-1].high, _LEFT, _RIGHT)
    up = Scale(0, max(bar.chance for bar in bars), _BOTTOM, _TOP)
    marks: list[Mark] = []
    for bar in bars:
        left, top, inside = across.at(bar.low), up.at(bar.chance), bar.high > band[0]
        shade = SHADES[1] if inside and bar.low < band[1] else SHADES[2]
        marks.append(Box(left, top, 0.88 * (across.at(bar.high) - left), _BOTTOM - top, shade))
    marks.append(Trace([(_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], SOFT))
    for tick in across.ticks:
        marks.append(Trace([(across.at(tick), _BOTTOM), (across.at(tick), _BOTTOM + 3)], SOFT))
        marks.append(Caption(across.at(tick), _BOTTOM + 12, _amount(tick, sign), 7))
    marks.append(Caption(250, _BOTTOM + 26, f"{what}. The darker bars are the band.", 7))
    if across.low <= total.mean <= across.high:
        marks += _pointer(across.at(total.mean), 20, "Expected", INK)
    if standing:
        beyond = "" if shown == actual else ", off the chart"
        label = f"Actual: {_amount(float(actual), sign)}{beyond}"
        marks += _pointer(across.at(float(shown)), 9, label, RED)
    return Drawing(f"{what}: how likely each amount is", _BOTTOM + 31, marks)


def reserve_chart(review: ReserveReview, sign: str) -> Drawing:
    """A bar for the reserve at each confidence."""
    most = max(float(level.reserve) for level in review.levels.values())
    across, marks = Scale(0, most or 1, 50, 430), list[Mark]()
    for place, (sure, level) in enumerate(review.levels.items()):
        end, y, asked = across.at(float(level.reserve)), 4 + 18 * place, sure == review.confidence
        marks += [
            Caption(44, y + 9, format_share(sure), anchor="end", bold=asked),
            Box(50, y, end - 50, 12, SHADES[0] if asked else SHADES[2]),
            Caption(
                end + 5, y + 9, _amount(float(level.reserve), sign), anchor="start", bold=asked
            ),
        ]
    return Drawing("The reserve at each confidence", 4 + 18 * len(review.levels), marks)


def _amount(amount: float, sign: str) -> str:
    return str(Number(amount, 2 if abs(amount) < 100 and amount % 1 else 0, before=sign))


def _pointer(x: float, y: float, label: str, colour: str) -> list[Mark]:
    anchor = "start" if x < 100 else "end" if x > 400 else "middle"
    line = Trace([(x, y + 3), (x, _BOTTOM)], colour)
    return [line, Caption(x, y, label, 7.5, colour, anchor, bold=True)]
