"""One cell of a column of pays: odds, a plain number, a sum, a share of a meter, or no pay."""

import re
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import gcd

from house.design.sheets.notes import Odds
from house.errors import IllegalError, MalformedError, show
from house.game.amounts import Pay, parse_pay, parse_side_pay
from house.game.side_bets import SideBet
from house.text.numbers import split_currency

_LOSES = (
    r"los(?:s|e|es|er|t)|no (?:pay(?:out)?|win|prize)|nothing|(?:bet|wager) (?:loses|lost)"
    r"|not paid|does not pay|nil|[$€£] ?0(?:\.00)?"
)
_NOT_OFFERED = (
    r"n/?a|n\.a\.?|none|x|not (?:offered|applicable|available|used|included|in play)|[-–—]{1,3}"
)
_PUSH = r"push(?:es)?|tie|stand-?off|(?:bet|stake|wager) (?:is )?returned"
_METER = r"(?:jackpot|meter|progressive)"
_NUMBER = r"\d+(?:[.,'’]\d+| 0\d\d(?!\d)|e[+-]?\d+)*(?: \d/\d\b|[¼-¾])?"
PAY_PATTERN = (
    rf"\d[\d.,]* ?%(?: of)?(?: the)?(?: [a-z]+(?= {_METER})| {_METER})*(?:(?<=of) [a-z]+)?"
    rf"|[$€£¥] ?{_NUMBER}|{_NUMBER} ?[€£]|[x×] ?{_NUMBER}|[-−]1\b"
    rf"|{_NUMBER}(?:[ -]*(?:to|for)[ -]*(?:{_NUMBER}|one)| ?[:/] ?\d+|[-–]\d+| [-–] 1\b| ?[x×])?"
    rf"|(?:even money|evens?|{_METER}|{_PUSH}|{_LOSES}|{_NOT_OFFERED})(?!\w)"
)
"""Any one pay, for cutting up a line that has no delimiters."""

_TIME = re.compile(r"\d+:0\d|(\d+ days?, )?\d+:\d\d:\d\d(\.\d+)?|0\d:\d\d|.*\d:\d\d\s*[ap]\.?m\.?")
_MONTH = r"(?!to\b|for\b)[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}([ t].*)?|\d\d?[-/.]+ ?{_MONTH}([-/ ]\d{{2,4}})?"
    rf"|\d\d? {_MONTH} \d{{2,4}}|{_MONTH}[-/]\d{{1,4}}|\d+[-/]0\d|0\d[-/]\d+|\d+[月월] ?\d+[日일]"
)
_DATE_SERIALS = range(36_526, 55_000)  # how Excel stores the years 2000 to 2050


class NoPay(StrEnum):
    LOSES = "it loses"
    NOT_OFFERED = "it is not offered"


@lru_cache(maxsize=16_384)
def bare_pay(cell: str) -> str:
    """In lower case, without its emphasis, its footnote mark or a leading "pays"."""
    text = " ".join(re.sub(r"[†‡¹²³⁴]|\[\d\]|^[*_'`]+|[*_`]+$", "", cell[:200]).casefold().split())
    return re.sub(r"^pays? (?=\d|even)|(?<=[\w%])(\.|;( and)?)$", "", text)


def no_pay(cell: str) -> NoPay | None:
    if re.fullmatch(rf"{_LOSES}|[-−–]1([.,]0+)?( to 1)?|\(1([.,]0+)?\)", bare_pay(cell)):
        return NoPay.LOSES
    return NoPay.NOT_OFFERED if re.fullmatch(_NOT_OFFERED, bare_pay(cell)) else None


@lru_cache(maxsize=16_384)
def looks_like_pay(cell: str) -> bool:
    """Whether a cell was meant as a pay, even if it cannot be read as one."""
    text = bare_pay(cell)
    starts = rf"[^\w(]*[x×]? ?\d|[a-z]{{1,3}} ?[$€£] ?\d|=\S|#\w+.*[!?]$|#n/a|{_MONTH}-\d\d$"
    named = rf"{PAY_PATTERN}|(\w+ ){{0,3}}{_METER}|true|false|\(1\)"
    found = re.match(starts, text) or re.fullmatch(named, text)
    return bool(found) and no_pay(text) is not NoPay.NOT_OFFERED


def odds_written(cell: str) -> Odds | None:
    """Which kind of odds a cell spells out, if any."""
    found = re.search(r"\d[ _-]*(for|to|:|[-–])[ _-]*(\d|one)", bare_pay(cell))
    return None if not found else Odds.FOR if found[1] == "for" else Odds.TO


def is_plain_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[x×]?[\d\s.,'’/e+¼-¾]+[x×]?", bare_pay(cell)))


def is_money(cell: str) -> bool:
    return bool(split_currency(cell.strip("*"))[0] or "%" in cell) and not no_pay(cell)


class PayReader:
    """Reads a column's cells, with commas and points taken as the whole column uses them."""

    def __init__(self, cells: Sequence[str], bet: SideBet | None) -> None:
        self._bet, self._comma = bet, None
        if any(re.search(r"\d,(\d\d?|\d{4,})(?!\d)", cell) for cell in cells):
            self._comma = True
        for mark in ".,":
            if len(cells) > 2 and all(re.search(rf"[{mark}]\d{{3}}", cell) for cell in cells):
                self._comma = mark == ","
        # 7,500 is no decimal when the next hand down pays hundreds.
        self._thousands = {
            cell for cell, below in pairwise(cells) if re.match(r"[\d,]*\d{3}", below)
        }

    def read(self, cell: str, odds: Odds) -> Pay | NoPay:
        """`odds` says how a plain number is meant."""
        text = bare_pay(cell)
        if not text:
            raise MalformedError("there is no pay; give one, or write N/A if it is not offered")
        if text.startswith("="):
            raise MalformedError(
                f"there is no pay, as the formula {show(cell)} was saved without its value; "
                "open the file in a spreadsheet and save it again"
            )
        if missing := no_pay(text):
            return missing
        if "%" in text or re.search(_METER, text) or text in self._meters:
            return self._share(cell, text)
        if is_money(cell):
            if self._bet is None or self._bet.stake is None:
                raise IllegalError(f"{show(cell)} is a sum of money, {self._lacks('stake')}")
            return parse_side_pay(cell.strip("*†‡ "), decimal_comma=self._comma)
        _refuse_time_or_date(cell, text)
        text = _plain_odds(cell, "push" if re.fullmatch(_PUSH, text) else text)
        pay = self._odds(cell, text)
        if odds is Odds.FOR and is_plain_number(cell):
            return parse_pay(f"{pay} for 1") if pay else NoPay.LOSES
        return pay

    def _odds(self, cell: str, text: str) -> Fraction:
        if cell in self._thousands and not self._comma:
            text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
        pay = parse_pay(cell if text == cell.casefold() else text, decimal_comma=self._comma)
        found = re.match(r"\D*([1-9]\d{0,2})[.,](\d{3})(?![\d.,])", text)
        if found and pay < 100 and (pay.denominator > 8 or cell in self._thousands):
            raise MalformedError(
                f"{show(cell)} could be {found[1]}{found[2]} or a decimal; write the one you mean"
            )
        return pay

    @property
    def _meters(self) -> dict[str, str]:
        return {m.name.casefold(): m.name for m in self._bet.meters} if self._bet else {}

    def _share(self, cell: str, text: str) -> Pay:
        if not self._meters:
            lacks = self._lacks("meter" if self._bet and self._bet.stake else "stake and meter")
            raise IllegalError(f"{show(cell)} is a share of a meter, {lacks}")
        percent, _, named = text.rpartition("%")
        named = re.sub(r"^ ?(of )?(the )?" if percent else r"^(the )?((full|entire) )?", "", named)
        short = re.sub(rf"\b{_METER}\b|\bamount\b", "", named).strip()
        only = next(iter(self._meters.values())) if len(self._meters) == 1 and not short else None
        meter = self._meters.get(named) or self._meters.get(short) or only
        if meter is None:
            names = ", ".join(map(repr, self._meters.values()))
            raise IllegalError(f"{show(cell)} names none of this bet's meters, which are {names}")
        return parse_side_pay(f"{percent or 100}% of {meter}")

    def _lacks(self, needed: str) -> str:
        if self._bet is None:
            return f"which only a side bet with a {needed} can pay"
        return f"and {self._bet.name} has no {needed}; add that to the game first"


def _plain_odds(cell: str, text: str) -> str:
    """In the spelling of a game file."""
    if re.fullmatch(r"\d{1,6}[.,]\d{8,20}", text):  # what a formula such as =4/3 leaves
        exact = Fraction(text.replace(",", "."))
        if abs((near := exact.limit_denominator(100)) - exact) < 1e-8:
            return str(near)
    two = re.fullmatch(r"(\d+) ?[-–/] ?(\d+)", text)
    if two and int(two[2]) > 4 and gcd(int(two[1]), int(two[2])) > 1:
        raise MalformedError(f'{show(cell)} could be two pays; give one, or write odds with "to"')
    return re.sub(r"(?<=\d) ?[-–:] ?(?=\d)", " to ", re.sub(r"(?<=[ -])one$", "1", text))


def _refuse_time_or_date(cell: str, text: str) -> None:
    if _TIME.fullmatch(text):
        became = "a time"
    elif _DATE.fullmatch(text):
        became = "a date"
    elif _is_share_of_day(text):
        became = "a time, shown as a share of a day"
    elif text.isdecimal() and len(text) == 5 and int(text) in _DATE_SERIALS and int(text) % 100:
        became = "a date, shown as its day number"
    else:
        return
    raise MalformedError(
        f"{show(cell)} looks like odds that the spreadsheet has turned into {became}; "
        'type them again with "to", as in 3 to 2, or format the cell as text first'
    )


def _is_share_of_day(text: str) -> bool:
    """3:2 is stored as 0.12638..., which no paytable has."""
    found = re.fullmatch(r"\d{1,6}[.,](\d{3,20})", text)
    if not found or len(found[1].rstrip("0")) < 3:
        return False
    days = Fraction(text.replace(",", "."))
    nearest = Fraction(round(days * 1440), 1440)
    shown = Fraction(1, 2 * 10 ** min(len(found[1]), 9))
    return (
        nearest.denominator > 40
        and abs(days - nearest) <= shown
        and (days < 1 or len(found[1]) > 3)
    )
