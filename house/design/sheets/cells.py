"""Rows of cells: from a sheet as a person sees it, and from text as a run of hands and pays."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product, zip_longest
from typing import NamedTuple

from house.design.sheets.hands import MAX_LABEL, names_hand, read_claim
from house.design.sheets.pays import PAY, is_pay, looks_like_pay
from house.game.lines import HandLine
from house.text.numbers import parse_number, split_currency
from house.text.sheets import Row, Worksheet

WIDE_GAP = re.compile(r"\t\s*|\s\s+|\s?(?:(?:\. ?){2,}|…|_{3,})[\s.…_]*")
_GAP = re.compile(
    r"(?:[\s…_:=>→|/,;*`•·~]|\.(?!\d)|(?<=[.a-z])\.|[-–—]++(?!\d|\s*$)|(?<=[a-z)])[-–—]+(?=\d)"
    r"|\b(?:pays?|paid|wins|(?:shall|will|is|are)(?: be)?(?= pa)|at(?! least)|and|for|odds of)\b)*",
    re.I,
)
_PAY = re.compile(rf"(?:\((?:{PAY})\)|(?:{PAY})(?: ?\((?:{PAY})\))?)[*†‡]*(?![\w%]|[.,]\d)", re.I)
_WORD_END = re.compile(r"(?<=[\w)\]+*†‡])(?![^\W_]|(?<=\d)[-–:/.,]\d)")
_LEAD = re.compile(r"(?i)^\s*(?:[-–•·▪>#]+|\d\d?[.)]|\(\w{1,4}\)|hand\W+pay(?:s|out):?)\s+")


class Run(NamedTuple):
    """A hand and its pays, either of which may be missing, and the rows that they stand in."""

    label: str
    pays: list[str]
    numbers: list[int]


def filled(row: Row) -> list[str]:
    return [text for text in row.shown if text]


def visible_rows(sheet: Worksheet) -> tuple[list[Row], bool]:
    """The rows that hold anything, and whether the hands lie across, so that they are columns."""
    rows = [row for row in sheet.rows if not row.blank]
    grid = {row.number: [_as_seen(row, n) for n in range(len(row.cells))] for row in rows}
    width = max(map(len, grid.values()), default=0)
    used = {n for cells in grid.values() for n, text in enumerate(cells) if text}
    for cells in grid.values():
        cells += [""] * (width - len(cells))
    for numbers, columns in sheet.merged:  # a pay merged over several hands is that of each
        if (
            numbers[0] in grid
            and columns[0] in used
            and is_pay(pay := grid[numbers[0]][columns[0]])
        ):
            for number, column in product(grid.keys() & numbers, used.intersection(columns)):
                grid[number][column] = pay
    for cells, column in product(grid.values(), sheet.hidden_columns & used):
        cells[column] = ""
    rows = [Row(r.number, _joined(grid[r.number]), hidden=r.hidden, typed=r.typed) for r in rows]
    if sheet.delimiter == "\t" and all(len(filled(row)) <= 2 for row in rows):  # tabs that align
        rows = [Row(row.number, tuple(filled(row))) for row in rows]
    wide = [row.shown for row in rows if filled(row)[1:] and not row.hidden]
    with_hands = [cells for cells in wide if any(names_hand(c) and not is_pay(c) for c in cells)]
    if len(with_hands) != 1 or sum(map(names_hand, with_hands[0])) < 2 or len(wide) < 2:
        return rows, False
    notes = [
        [""] * len(wide) + filled(row) for row in rows if len(filled(row)) == 1 and not row.hidden
    ]
    turned = [*zip_longest(*wide, fillvalue=""), *notes]
    return [Row(n, _joined(cells)) for n, cells in enumerate(turned, 1) if any(cells)], True


def _as_seen(row: Row, column: int) -> str:
    """A cell's text. What makes that doubtful is added in brackets, so it cannot pass for a pay."""
    text, held = row.text(column), row.cell(column)
    if column in row.struck:
        return f"{text} (struck through)"
    if column in row.formulas and (held == 0 or text.startswith("=")):
        return "0 (or a formula that was saved without its value)"
    if isinstance(held, int | float):
        text = re.sub(r"(?<=\d),|(?<=\d)\.0+\b|(?<=\.\d\d)0+\b", "", text)  # no mark is in doubt
        digits = re.search(r"(\d+ (?=\d+/))?\d{1,25}(\.\d+)?(E[+-][0-2]\d\b|/[1-9]\d*)?", text)
        shown = parse_number(digits[0], decimal_comma=False) if digits else abs(held)
        if abs(shown / (100 if "%" in text else 1) - abs(held)) > 1e-6:
            return f"{text} (but the cell holds {held:.10g})"
    return text


def _joined(texts: Iterable[str]) -> tuple[str, ...]:
    """What is spread over several cells goes into the first: 3 | to | 2, or A-K | suited."""
    cells = list(texts)
    for n in range(len(cells) - 1, 0, -1):
        first, second = cells[n - 1 : n + 1]
        if re.fullmatch("(?i)to|for|:", first) or (first and split_currency(first)[0] == first):
            together = looks_like_pay(second)
        elif re.fullmatch(r"(?i)(to|for|:) ?(\d+|one)\**|%? ?of .*|%", second):
            together = looks_like_pay(first)
        else:
            is_word = second[:1].isalpha() and HandLine.find(second) is None
            together = is_word and names_hand(first) and bool(read_claim(f"{first} {second}"))
        if together:
            cells[n - 1 : n + 1] = f"{first} {second}", ""
    return tuple(cells)


def read_runs(texts: Iterable[tuple[int, str]]) -> list[Run]:
    """Pays go to the hand before them: in their own row, or right above them with no pay yet."""
    runs: list[Run] = []
    waiting = False
    for number, text in texts:
        pieces = scan(text)
        for piece, is_hand in pieces:
            if is_hand:
                runs.append(Run(piece, [], [number]))
            elif runs and (waiting or runs[-1].numbers[-1] == number):
                runs[-1].pays.append(piece)
                runs[-1].numbers.append(number)
            else:
                runs.append(Run("", [piece], [number]))
        if not pieces or any(is_hand for _, is_hand in pieces):
            waiting = bool(pieces) and not runs[-1].pays
    return runs


@lru_cache(maxsize=4096)
def scan(text: str) -> list[tuple[str, bool]]:
    """The pieces that a text is wholly made of, and whether each is a hand. Or nothing."""
    text, pieces = _LEAD.sub("", re.sub(r"[^\S\t]", " ", text)), list[tuple[str, bool]]()
    at = _after_gap(text, 0)
    while at < len(text):
        needs_pay = bool(pieces) and pieces[-1][1]
        if not needs_pay and (hand := _hand_at(text, at)):
            pieces.append((hand, True))
        elif pay := _PAY.match(text, at):
            pieces.append((pay[0], False))
        else:  # aligned columns may hold words too
            label, *cells = filter(None, WIDE_GAP.split(text))
            aligned = names_hand(label) and any(map(looks_like_pay, cells))
            return [(label, True), *((cell, False) for cell in cells)] if aligned else []
        at = _after_gap(text, at + len(pieces[-1][0]))
    if pieces and pieces[-1][1] and not pieces[0][1]:  # "50 to 1 for a royal flush"
        ends = [0, *(n for n, (_, is_hand) in enumerate(pieces, 1) if is_hand)]
        return [piece for a, b in pairwise(ends) for piece in (pieces[b - 1], *pieces[a : b - 1])]
    return pieces


def _after_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at


def _hand_at(text: str, start: int) -> str | None:
    """The longest hand that a pay follows, or else one that ends the text."""
    ends = [end.start() for end in _WORD_END.finditer(text, start + 1, start + MAX_LABEL)]
    paid = [end for end in reversed(ends) if _PAY.match(text, _after_gap(text, end))]
    last = [end for end in ends if _after_gap(text, end) == len(text)]
    return next(filter(names_hand, (text[start:end] for end in paid + last)), None)
