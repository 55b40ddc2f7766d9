"""Every row accounted for: a line of the table, passed over for a reason, or not understood."""

import re
from dataclasses import dataclass
from enum import StrEnum

from house.design.sheets.hands import mentions_hand, read_claim
from house.design.sheets.layout import TITLE_WORD, Layout
from house.design.sheets.notes import is_limit
from house.design.sheets.pays import looks_like_pay, no_pay, odds_written
from house.text.sheets import Row

_FIGURE = re.compile(
    r"\W*(the )?((sub|grand )?totals?|sum|(house|casino) (edge|advantage)|edge|rtp|payback"
    r"|hold|decks?"
    r"|(expected |total )?return|hit (rate|freq\w*)|variance|standard deviation|volatility|seed"
    r"|page|version|rev(ision|ised)?|date|effective|approved|issued|(last )?updated|copyright)\b",
    re.I,
)
_CAP = re.compile(r"\b((max|min)\w*\.? (pay|win|award|prize|hand|bet is)|aggregate|capped)", re.I)
_ODDS = re.compile(r"\w[ -]*(to|for|:)[ -]*([12]|one)\b(?![.,]\d)|\d ?[%x×](?!\w)|jackpot$", re.I)
_PAY_IN_WORDS = re.compile(r"[$€£¥] ?\d|\bpa(ys?|id) \d|\beven money\b|\bpush(es)?\b", re.I)


class RowStatus(StrEnum):
    USED = "used"
    PASSED = "passed"
    UNTICKED = "unticked"
    UNREAD = "unread"


@dataclass(frozen=True)
class SheetRow:
    """What became of one row of a sheet. A row that is `unread` stops the import."""

    number: int
    cells: tuple[str, ...]
    status: RowStatus
    reason: str = ""
    reading: str = ""
    """The line that it gave, in words."""

    @property
    def text(self) -> str:
        return " | ".join(" ".join(cell.split()) for cell in self.cells if cell)


def why_passed_over(layout: Layout, row: Row, column: int, wager: str) -> str | None:
    """None for a row that looks like a hand or a pay, and so has to be read."""
    label, pay = row.text(layout.hands), row.text(column)
    filled = [cell for cell in row.shown if cell]
    text, handlike = " ".join(filled), mentions_hand(" ".join(filled), besides=wager)
    before_lines = row.number < layout.lines[0].number
    above_heading = bool(layout.headings) and row.number < layout.headings[0].number
    if row.hidden or not text:
        return "it is hidden"
    if not re.search(r"\w", text):
        return "it is a ruled line"
    if layout.is_a_heading(row):
        return "it is a heading"
    if claim := read_claim(label or text):  # which may be the bet's name, as Trips is
        again = any(read_claim(line.text(layout.hands)) == claim for line in layout.lines)
        named = above_heading or again or text.strip("*# ").casefold() == wager.casefold()
        return "it is a title" if named and before_lines and len(filled) == 1 else None
    if (_CAP.search(text) and not _ODDS.search(text) and len(text.split()) > 2) or (
        not handlike and (_FIGURE.match(text) or is_limit(text))
    ):
        return "it gives a limit or a figure"
    if not handlike and (no_pay(pay) or pay == "0"):
        return "it names no hand, and pays nothing"
    if _like_a_line(layout, row, column, handlike) and (handlike or not above_heading):
        return None
    return "it is a title" if before_lines else "it is a note"


def _like_a_line(layout: Layout, row: Row, column: int, handlike: bool) -> bool:
    """Whether a row that names no known hand might still be meant as a line of the table."""
    label, pay = row.text(layout.hands), row.text(column)
    filled = [cell for cell in row.shown if cell]
    text, last = " ".join(filled), layout.lines[-1].number
    start = layout.headings[-1].number if layout.headings else layout.lines[0].number
    inside = start < row.number < last
    apart = not start - 1 <= row.number <= last + 1
    if any(map(looks_like_pay, filled[1:] or filled[: bool(pay)])):
        if inside or _ODDS.search(text):
            return True
        if re.search(rf"{TITLE_WORD.pattern}\W*$", label, re.I) and re.fullmatch(r"\d", pay):
            return False  # Paytable 2
        # In running text, a sentence that ends in a number has been cut there.
        in_odds = all(odds_written(line.text(column)) for line in layout.lines)
        sentence = layout.delimiter == " " and (apart or in_odds)
        return handlike or not (sentence or (apart and len(label.split()) > 3))
    if label and pay and (inside or handlike):
        return True
    if _ODDS.search(text) or _PAY_IN_WORDS.search(text):
        return handlike
    short = len(text.split()) < 6 or re.search(r"[\d,. ]{6}|\d-\d", text)
    return handlike and not apart and bool(short) and not TITLE_WORD.search(text)
