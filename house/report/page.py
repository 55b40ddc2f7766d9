"""The report as one HTML file, with no script and nothing to fetch."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10

from jinja2 import Environment, PackageLoader, StrictUndefined

from house.analysis.figures import signed
from house.cards import RANKS, Card
from house.report.blocks import Bands, Document, Number
from house.report.wagers import true_odds

_SUIT_SIGNS = "♣♦♥♠"
_LEFT, _RIGHT = 80, 630  # of the band chart's plot


def write_page(report: Document) -> bytes:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "kind": lambda block: type(block).__name__,
        "figure": _figure,
        "net": lambda net: _figure(signed(net)),
        "odds": _odds,
        "face": _face,
    }
    page = templates.get_template("page.html").render(report=report, Number=Number, Scale=_Scale.of)
    return page.encode(errors="replace")


def _figure(cell: object) -> str:
    """With a true minus sign."""
    return re.sub(r"^-(?=\d)", "−", str(cell))


def _odds(probability: Fraction) -> str:
    odds = true_odds(probability)
    return f"{Number(odds, 0 if odds >= 1000 else 2 if odds >= 1 else 3)} to 1"


def _face(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10") + _SUIT_SIGNS[card.suit]


@dataclass(frozen=True)
class _Scale:
    """The band chart's axis: the house's win per round."""

    low: float
    high: float

    @classmethod
    def of(cls, bands: Bands) -> "_Scale":
        ends = [end / n for n, (_, spans, _) in bands.rows.items() for s in spans for end in s]
        margin = (max(ends) - min(ends)) / 20 or 0.01
        return cls(min(0, *ends) - margin, max(0, *ends) + margin)

    def x(self, share: float) -> float:
        return round(_LEFT + (share - self.low) / (self.high - self.low) * (_RIGHT - _LEFT), 2)

    @property
    def ticks(self) -> list[float]:
        rough = (self.high - self.low) / 8
        step = next(s for k in (1, 2, 5, 10) if (s := k * 10.0 ** floor(log10(rough))) >= rough)
        return [n * step for n in range(floor(self.low / step) + 1, floor(self.high / step) + 1)]
