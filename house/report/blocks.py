"""The parts that a report is made of, whatever file it goes into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from house.analysis.charts import Chart
from house.analysis.figures import Figure
from house.analysis.tables import ReturnTable
from house.cards import Card


@dataclass(frozen=True)
class Number:
    """A figure that stays a number in a spreadsheet. A workbook computes it, if it can, from its
    `source`: a return table and the figure's label."""

    value: Fraction | float
    places: int = 0
    percent: bool = False
    signed: bool = False
    source: "tuple[WagerTable, str] | None" = None

    @classmethod
    def share(cls, value: Fraction | float, places: int = 4) -> "Number":
        return cls(value, places, percent=True)

    @classmethod
    def read(cls, shown: str) -> "Number | str":
        """The number that a labelled figure shows. A fraction such as 4/3 stays text."""
        digits, percent = shown.replace(",", "").removesuffix("%"), shown.endswith("%")
        if "/" in digits:
            return shown
        places = len(digits.partition(".")[2])
        return cls(Fraction(digits) / (100 if percent else 1), places, percent, shown[0] == "+")

    def of(self, wager: "WagerTable", label: str) -> "Number":
        return replace(self, source=(wager, label))

    def __str__(self) -> str:
        sign = "+" if self.signed and self.value else ""
        return f"{float(self.value):{sign}z,.{self.places}{'%' if self.percent else 'f'}}"


Cell = str | Number


@dataclass(frozen=True)
class Steps:
    """A list, in order if `numbered`."""

    items: Sequence[str]
    title: str = ""
    numbered: bool = True


@dataclass(frozen=True)
class TextTable:
    """`text_columns` are set to the left. With `total`, the last row sums up the others."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: tuple[int, ...] = (0,)
    total: bool = False


@dataclass(frozen=True)
class Figures:
    """Labelled figures. A workbook computes those that it can from the table named in `of`."""

    title: str
    rows: Sequence[Figure]
    of: "WagerTable | None" = None


@dataclass(frozen=True, eq=False)
class WagerTable:
    """A return table, with the amount at stake in each row. It is 0 where no wager was made."""

    title: str
    table: ReturnTable
    stakes: Sequence[Fraction]
    pays: Sequence[str] = ()
    """The payout odds of each row. A whole round has none, and is grouped by action instead."""
    note: str = ""

    @property
    def headings(self) -> tuple[str, ...]:
        return ("Outcome", "Payout odds") if self.pays else ("Action", "Result", "Hand")

    @property
    def words(self) -> list[tuple[str, ...]]:
        """What names each row, under `headings`."""
        rows = self.table.outcomes
        if self.pays:
            return [(row.hand, pays) for row, pays in zip(rows, self.pays, strict=True)]
        return [(row.action, row.result, row.hand) for row in rows]


@dataclass(frozen=True)
class CardLayout:
    """Cards to show, by whose they are, and which of them are points."""

    hands: dict[str, tuple[Card, ...]]
    points: Sequence[Card]


@dataclass(frozen=True)
class Bands:
    """By number of rounds: the house's mean win, each band's ends, and the chance of a loss."""

    title: str
    confidences: Sequence[float]
    rows: dict[int, tuple[float, list[tuple[float, float]], float]]
    charted: bool

    @property
    def table(self) -> TextTable:
        ends = [end for sure in self.confidences for end in (f"{sure:.0%} from", "to")]
        rows = [
            [
                Number(rounds),
                Number(mean, 1, signed=True),
                *(Number(end, signed=True) for band in bands for end in band),
                Number.share(behind, 2),
            ]
            for rounds, (mean, bands, behind) in self.rows.items()
        ]
        return TextTable(
            self.title, ["Rounds", "Mean", *ends, "House behind"], rows, text_columns=()
        )


@dataclass(frozen=True)
class RackCard:
    name: str
    steps: Steps
    tips: Steps
    paytables: Sequence[TextTable]
    small_print: str


@dataclass(frozen=True)
class Listing:
    """Lines for a fixed-width font."""

    title: str
    lines: Sequence[str]


Paytables = list[TextTable]
Block = (
    str
    | Steps
    | TextTable
    | Paytables
    | Figures
    | WagerTable
    | CardLayout
    | Bands
    | RackCard
    | Chart
    | Listing
)


@dataclass(frozen=True)
class Chapter:
    """`title` is also a worksheet's name, so it is never a user's text."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    name: str
    description: str
    version: str
    rules_hash: str
    verdict: str
    sections: Sequence[Chapter]

    @property
    def identity(self) -> list[tuple[str, str]]:
        rows = {
            "Game": self.name,
            "Description": self.description,
            "Program": self.version,
            "Rules hash": self.rules_hash,
            "Result": self.verdict,
        }
        return [(label, text) for label, text in rows.items() if text]


Plain = str | TextTable | Figures | WagerTable | Listing


def plain_blocks(blocks: Iterable[Block]) -> Iterable[Plain]:
    """The same content in the few shapes that a spreadsheet has."""
    for block in blocks:
        match block:
            case list():
                yield from block
            case Steps():
                marks = (f"{n}. " * block.numbered for n in range(1, len(block.items) + 1))
                steps = [[mark + item] for mark, item in zip(marks, block.items, strict=True)]
                yield TextTable(block.title, (), steps)
            case CardLayout():
                hands = [[who, " ".join(map(str, cards))] for who, cards in block.hands.items()]
                yield TextTable("", (), hands, text_columns=(0, 1))
            case Bands():
                yield block.table
            case RackCard():
                parts: list[Block] = [block.steps, *block.paytables, block.tips, block.small_print]
                yield from plain_blocks(parts)
            case Chart():
                yield from (Listing(block.title, block.rows), block.legend)
            case _:
                yield block
