"""The report as one CSV file. Every row starts with its section and its table, for filtering."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from house.report.blocks import (
    Document,
    Figures,
    Listing,
    Number,
    Plain,
    TextTable,
    WagerTable,
    plain_blocks,
)
from house.report.wagers import true_odds
from house.text.sheets import write_csv


def write_flat(report: Document) -> bytes:
    rows: list[Sequence[object]] = [["Section", "Table"]]
    rows += [["Report", "", *row] for row in report.identity]
    for section in report.sections:
        for block in plain_blocks(section.blocks):
            title = "" if isinstance(block, str) else block.title
            rows += [[section.title, title, *map(_plain, row)] for row in _rows(block)]
    width = max(map(len, rows))
    return write_csv([*row, *[""] * (width - len(row))] for row in rows)


def _rows(block: Plain) -> Iterable[Sequence[object]]:
    match block:
        case str():
            yield [block]
        case Listing():
            yield from ([line] for line in block.lines if line)
        case Figures():
            yield from (
                [label.strip(), Number.read(value), note] for label, value, note in block.rows
            )
        case TextTable():
            yield from filter(None, [block.headings, *block.rows])
        case WagerTable():
            yield from [[block.note]] * bool(block.note)
            yield [*block.headings, "Deals", "Stake", "Net", "Probability", "True odds", "Return"]
            for words, stake, row in zip(
                block.words, block.stakes, block.table.outcomes, strict=True
            ):
                odds = true_odds(row.probability)
                yield [*words, row.count, stake, row.net, row.probability, odds, row.share]
            blanks = [""] * (len(block.headings) - 1)
            yield ["Total", *blanks, block.table.deals, "", "", 1, "", block.table.expected_return]


def _plain(cell: object) -> object:
    value = cell.value if isinstance(cell, Number) else cell
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value
