"""Blocks as text, 80 columns wide. Every command prints through `show`."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from rich.cells import cell_len

from house.present.blocks import Abreast, Block, Callout, Heading, Listing, Steps, Table
from house.present.drawing import Drawing

WIDTH = 80
_GAP = 2
_LEAST_WORDS = 20  # the width down to which a column of words is wrapped
_LABEL, _FIGURE = 30, 12  # the least widths in a table of labelled figures


class _Bold(str):
    """A line that a terminal shows in bold."""


def show(*blocks: Block) -> None:
    """Print to standard output, with a blank line between blocks."""
    styled = sys.stdout.isatty() and "NO_COLOR" not in os.environ
    for line in _lines(blocks):
        if styled and isinstance(line, _Bold):
            from rich.console import Console
            from rich.text import Text

            Console(soft_wrap=True).print(Text(line, style="bold"))
        else:
            print(line)


def as_text(*blocks: Block) -> str:
    return "\n".join(_lines(blocks))


def _lines(blocks: Sequence[Block]) -> Iterator[str]:
    """A paragraph follows its heading directly, and anything else follows a blank line."""
    last: Block | None = None
    for block in blocks:
        if lines := list(_block(block)):
            if last is not None and not (isinstance(last, Heading) and isinstance(block, str)):
                yield ""
            yield from lines
            last = block


def _block(block: Block) -> Iterator[str]:
    match block:
        case str():
            yield from _paragraphs(block)
        case Heading():
            yield from _heading(block.title, "=" if block.top else "-")
        case Callout():
            yield from map(_Bold, _paragraphs(block.text))
        case Steps():
            yield from _heading(block.title)
            yield from _paragraphs(block.lead)
            for number, item in enumerate(block.items, 1):
                mark = f"{number}. " if block.numbered else "- "
                yield from _wrapped(item, WIDTH, mark, " " * len(mark))
        case Table():
            yield from _heading(block.title)
            yield from _table(block)
            yield from _paragraphs(block.note)
        case Listing():
            yield from block.lines
        case Abreast():
            yield from _lines([one for panel in block.panels for one in panel])
        case Drawing():
            yield from block.words.splitlines()


def _wrapped(text: str, width: int, first: str = "", later: str = "") -> list[str]:
    """Chinese and Japanese letters are twice as wide as others."""
    if text.isascii() or cell_len(text) == len(text):
        return wrap(
            text, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
        )
    if cell_len(first + text) <= width:
        return [first + text]
    return wrap(text, width // 2, initial_indent=first, subsequent_indent=later)


def _paragraphs(text: str) -> list[str]:
    return [line for paragraph in text.splitlines() for line in _wrapped(paragraph, WIDTH)]


def _heading(title: str, rule: str = "-") -> Iterator[str]:
    if lines := _wrapped(title, WIDTH):
        yield from map(_Bold, lines)
        yield rule * max(map(cell_len, lines))


def _table(table: Table) -> Iterator[str]:
    """Columns that would not fit the width go into further tables below."""
    rows, headings = table.texts, list(table.headings) if any(table.headings) else []
    if not rows:
        return
    columns = list(zip_longest(*(row for row in rows if len(row) > 1), fillvalue=""))
    wanted, least = [], []
    for place, (cells, heading) in enumerate(zip_longest(columns, headings, fillvalue="")):
        widest = max(map(cell_len, [*cells, *heading.split(), ""]))
        wanted.append(max(widest, cell_len(heading)))
        least.append(min(widest, _LEAST_WORDS if place in table.text_columns else 26))
    if not headings and len(wanted) == 3:
        wanted[:2] = max(wanted[0], _LABEL), max(wanted[1], _FIGURE)
    for number, page in enumerate(_pages(least)):
        widths = _fitted({place: wanted[place] for place in page}, least, table.text_columns)
        if number:
            yield ""
        if headings:
            yield from _row(headings, widths, table.text_columns, at_bottom=True)
            yield "─" * (sum(widths.values()) + _GAP * (len(page) - 1))
        for row in rows:
            if len(row) == 1:
                yield from _paragraphs(row[0])
            else:
                yield from _row(row, widths, table.text_columns)


def _pages(widths: Sequence[int]) -> list[list[int]]:
    """The columns of each table, which all start with the first."""
    pages = [[0]] if widths else [[]]
    for column in range(1, len(widths)):
        if sum(widths[shown] + _GAP for shown in [*pages[-1], column]) > WIDTH + _GAP:
            pages.append([0])
        pages[-1].append(column)
    return pages


def _fitted(widths: dict[int, int], least: Sequence[int], words: Sequence[int]) -> dict[int, int]:
    """Narrowed until they fit: first by wrapping the figures' headings, and then the words."""
    while sum(widths.values()) + _GAP * (len(widths) - 1) > WIDTH:
        spare = [place for place, width in widths.items() if width > least[place]]
        widths[max(spare, key=lambda place: (place not in words, widths[place]))] -= 1
    return widths


def _row(
    cells: Sequence[str], widths: dict[int, int], words: Sequence[int], *, at_bottom: bool = False
) -> Iterator[str]:
    columns = {}
    for place, width in widths.items():
        cell = cells[place] if place < len(cells) else ""
        inset = "  " if cell.startswith(" ") else ""
        columns[place] = _wrapped(cell.strip(), max(width, 2), inset, inset)
    height = max(map(len, columns.values()))
    for place, lines in columns.items():
        blank = [""] * (height - len(lines))
        columns[place] = blank + lines if at_bottom else lines + blank
    for line in range(height):
        parts = []
        for place, lines in columns.items():
            padding = " " * (widths[place] - cell_len(lines[line]))
            parts.append(lines[line] + padding if place in words else padding + lines[line])
        yield (" " * _GAP).join(parts).rstrip()
