"""The few parts that every screen and file is made of: paragraphs, lists, tables and pictures.

A number may have a name, and a formula over other numbers' names. A workbook turns those into cell
references, so nothing is found by the label that it is shown with.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from house.game.amounts import format_amount
from house.present.drawing import AMBER, Drawing

INPUT = "input"
"""The first part of the name of a number that a workbook's reader may change."""


def cell_name(*parts: object) -> str:
    """Such as [round/net/3]. Without its last part, it names all its fellows as a range."""
    return f"[{'/'.join(map(str, parts))}]"


@dataclass(frozen=True)
class Number:
    """A figure that stays a number in a spreadsheet. Where several have one name, the first is
    the input and the others follow it."""

    value: Fraction | float
    places: int | None = 0
    """None shows it exactly."""
    percent: bool = False
    signed: bool = False
    before: str = ""
    after: str = ""
    """Its unit, as in "$" before or " to 1" after."""
    worded: str = ""
    """What is printed in its place, as "3 to 2" is."""
    name: str = ""
    formula: str = ""

    @classmethod
    def share(cls, value: Fraction | float, places: int = 4) -> Self:
        return cls(value, places, percent=True)

    @classmethod
    def like(cls, shown: str, value: Fraction | float) -> Self:
        """A value with all its digits, to be printed as some text shows it."""
        places = None if "/" in shown else len(shown.rstrip("%").partition(".")[2])
        return cls(value, places, shown.endswith("%"), shown.startswith("+"))

    def live(self, formula: str = "", name: str = "") -> Self:
        return replace(self, formula=formula, name=name)

    def __str__(self) -> str:
        """With a true minus sign."""
        return self.text("−")

    def text(self, minus: str) -> str:
        if self.worded:
            return self.worded
        if self.places is None:
            text = format_amount(Fraction(self.value))
        elif isinstance(self.value, int) and not self.places and not self.percent:
            text = f"{self.value:,}"
        else:
            text = f"{float(self.value):z,.{self.places}{'%' if self.percent else 'f'}}"
        sign = "+" if self.signed and self.value > 0 else ""
        if text.startswith("-"):
            sign = minus
        return f"{sign}{self.before}{text.removeprefix('-')}{self.after}"


Cell = str | Number


def cell_text(cell: Cell) -> str:
    """With a plain hyphen for a minus, so that it can be pasted into another program."""
    return cell if isinstance(cell, str) else cell.text("-")


def money(amount: Fraction, sign: str, *, signed: bool = False) -> Number:
    """Exactly, with cents only if there are any."""
    if amount.denominator == 1:
        return Number(amount, signed=signed, before=sign)
    return Number(amount, None if 100 % amount.denominator else 2, signed=signed, before=sign)


@dataclass(frozen=True)
class Heading:
    title: str
    top: bool = False
    """Whether it heads all that a command prints."""


@dataclass(frozen=True)
class Callout:
    """A paragraph that must not be missed."""

    text: str
    colour: str = AMBER


@dataclass(frozen=True)
class Steps:
    """A list, in order if `numbered`."""

    items: Sequence[str]
    title: str = ""
    numbered: bool = True
    lead: str = ""
    """A sentence between the title and the list."""


@dataclass(frozen=True)
class Table:
    """A row of one cell heads the rows below it, and text that starts with spaces is set in.
    Without headings, each row is a label, its figure and perhaps a remark."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: tuple[int, ...] = (0,)
    """Those that hold words, and are set to the left."""
    total: bool = False
    """Whether the last row sums up the others."""
    note: str = ""
    """A paragraph that goes below it."""
    in_full: "Table | None" = None
    """What a spreadsheet has in its place."""

    @property
    def texts(self) -> list[list[str]]:
        """The rows as `cell_text`."""
        return [list(map(cell_text, row)) for row in self.rows]


@dataclass(frozen=True)
class Listing:
    """Lines that are never wrapped. An item of several lines stays on one page."""

    items: Sequence[str]

    @property
    def lines(self) -> list[str]:
        return "\n".join(self.items).split("\n")


@dataclass(frozen=True)
class Abreast:
    """Panels side by side, `across` to a row. With `banners`, each is framed under its own."""

    panels: "Sequence[Sequence[Block]]"
    across: int
    banners: Sequence[str] = ()


Block = str | Heading | Callout | Steps | Table | Listing | Abreast | Drawing


@dataclass(frozen=True)
class Chapter:
    """`title` is also a worksheet's name, so it is never a user's text."""

    title: str
    blocks: Sequence[Block]
    new_page: bool = False


@dataclass(frozen=True)
class Document:
    name: str
    description: str
    version: str
    rules_hash: str
    verdict: str
    sections: Sequence[Chapter]
    bare: bool = False
    """True for a rack card alone, which has no cover and no headings."""
    record: Mapping[str, str] = field(default_factory=dict)
    """Whichever are given of "Author", "Client", "Revision" and "Date"."""
    footer: str = ""
    """What marks a loose page as this document's."""

    @property
    def title(self) -> str:
        return f"{self.name}: {'rack card' if self.bare else 'math report'}"

    @property
    def identity(self) -> list[tuple[str, str]]:
        labels = "Game", "Description", "Program", "Rules hash", "Result"
        texts = self.name, self.description, self.version, self.rules_hash, self.verdict
        facts = [(label, text) for label, text in zip(labels, texts, strict=True) if text]
        return [*facts, *self.record.items()]


def plain_blocks(blocks: Iterable[Block]) -> Iterable[str | Table | Listing]:
    """The same content in the few shapes that a spreadsheet has."""
    for block in blocks:
        match block:
            case Heading():
                yield Table(block.title, (), ())
            case Callout():
                yield block.text
            case Steps():
                numbered = enumerate(block.items, 1)
                steps = [[f"{n}. {item}" if block.numbered else item] for n, item in numbered]
                yield Table(block.title, (), [[block.lead], *steps] if block.lead else steps)
            case Abreast():
                yield from plain_blocks(one for panel in block.panels for one in panel)
            case Drawing():
                if block.words:
                    yield Listing([block.words])
            case Table():
                yield block.in_full or block
                if block.note:
                    yield block.note
            case _:
                yield block
