"""Lines with no delimiter, as copied from a document: "Full house ..... 9 to 1   8 to 1"."""

import re
from collections import Counter

from house.design.sheets.hands import read_claim
from house.design.sheets.pays import PAY_PATTERN
from house.text.sheets import Row

TABLE_NAME = r"(?:pay ?table|table|option|schedule|version|plan)[ #-]*\w{1,3}\b"

_WIDE_GAP = re.compile(r"\s*(?:\t|\s\s|(?:\. ?){2,}|…|_{3,})[\s.…_]*")
_GAP = re.compile(
    r"\s*(?:[:=—–→]|=>|,(?= )|-+(?= )|(?<=[a-z)])-+(?!1$)|\. ?\.|[…_])[\s.…_]*|\s+", re.I
)
_PAY = re.compile(rf"\s*((?:{PAY_PATTERN})[*†‡]*)(?:\.$|\s+|$)", re.I)
_LONGEST = 200

Cut = tuple[str, ...]


def typed_rows(text: str) -> list[Row]:
    """A label and its pays for each line that has as many pays as most. A note stays whole."""
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines()]
    cuts = [_cuts(line) if len(line) <= _LONGEST else [] for line in lines]
    widths = Counter(width for some in cuts for width in {len(cut) for cut in some})
    width = max(sorted(widths), key=widths.__getitem__, default=2)
    rows = []
    for number, (line, some) in enumerate(zip(lines, cuts, strict=True), 1):
        fitting = (cut for cut in some if len(cut) == width)
        misfit = some and (some[0][0], f"{' '.join(some[0][1:])} (in which columns?)")
        cut = next(fitting, None) or misfit or _other_line(line, width) or (line,)
        rows.append(Row(number, cut if line else ()))
    return rows


def _cuts(line: str) -> list[Cut]:
    """Each way to read a line as a hand and its pays."""
    cuts, line = [], re.sub(r"\((\d[^()]*)\)$", r"\1", re.sub(r"[;,]( and| or)?$", "", line))
    for gap in [*_WIDE_GAP.finditer(line), *_GAP.finditer(line)]:
        before, after = line[: gap.start()], line[gap.end() :]
        if (pays := _pays(after)) and read_claim(before):
            cuts.append((before, *pays))
    if cuts:
        return cuts
    after_pay = (
        (line[gap.end() :].removeprefix("for "), line[: gap.start()]) for gap in _GAP.finditer(line)
    )
    return [
        (label, pay)
        for label, pay in after_pay
        if re.search(r"\d\W*(to|for|:)", pay) and len(_pays(pay)) == 1 and read_claim(label)
    ]


def _pays(text: str) -> list[str]:
    """The pays that the whole of a text is made of, if it is."""
    parts = _WIDE_GAP.split(re.sub(r"(?<=\d)\s+(to|for)\s+", r" \1 ", text))
    pays = []
    for part in parts:
        if len(parts) > 1:  # wide gaps part the columns, so a single space only groups digits
            part = re.sub(r"(?<=\d) (?=\d{3}\b)", "", part)
        while found := _PAY.match(part):
            pays.append(found[1])
            part = part[found.end() :]
        if part:
            return []
    return pays


def _other_line(line: str, width: int) -> Cut | None:
    """A heading, or a row whose hand or pay will have to be explained."""
    spaced = line[:_LONGEST].replace(" - ", "\t") if width > 2 else line[:_LONGEST]
    if len(parts := _WIDE_GAP.split(spaced)) == width:
        return tuple(parts)
    if width > 2 and (heading := _heading(line, parts, width - 1)):
        return heading
    for gap in _GAP.finditer(line[:_LONGEST]):
        before, after = line[: gap.start()], line[gap.end() :]
        whole = re.search(r"\d|jackpot", after, re.I) and not re.search(r"(?i)\b(to|for)$", before)
        if whole and len(pays := _pays(after)) == width - 1:
            return before, *pays
    return None


def _heading(line: str, parts: list[str], columns: int) -> Cut | None:
    """The titles of several columns, where single spaces part them or the hands have no title."""
    first, *words = line.split() or [""]
    of_hands = first.lower() in ("hand", "hands")
    named, letters = re.findall(rf"\b{TABLE_NAME}", line, re.I), re.findall(r"(?<!\S)[A-Z]\b", line)
    for titles in (named, letters, words if of_hands else parts):
        if len(titles) == columns and line.endswith(titles[-1]):
            return re.split(rf"(?<!\S){re.escape(titles[0])}\s", line)[0].strip(), *titles
    return None
