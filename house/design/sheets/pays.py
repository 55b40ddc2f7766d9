"""One cell of a column of pays: odds, a plain number, a sum, a share of a meter, or no pay."""

import re
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import gcd

from house.errors import InputError, show
from house.game.amounts import Pay, parse_pay, parse_side_pay
from house.game.side_bets import SideBet
from house.text.numbers import split_currency

_UNPAID = r"no (?:pay(?:out)?|win|prize)|nothing|not paid|does not pay|nil"
_LOSES = rf"los(?:s|es?|er|t)|{_UNPAID}"
_NOT_OFFERED = r"n/?a|n\.a\.?|none|x|not (?:offered|applicable|available|used)|[-–—]{1,3}"
_PUSH = r"push(?:es)?|tie|stand-?off|(?:bet|stake|wager) (?:is )?returned"
_METER = r"(?:jackpot|meter|progressive)"
_NUMBER = r"\d+(?:[.,'’]\d+| 0\d\d(?!\d)|e[+-]?\d+)*(?: \d/\d\b|[¼-¾])?"
PAY = (
    rf"-?\d[\d.,]* ?%(?: of)?(?: the)?(?: [a-z]+(?= {_METER})| {_METER})*(?:(?<=of) [a-z]+)?"
    rf"|1 in {_NUMBER}|[$€£¥] ?{_NUMBER}|{_NUMBER} ?[€£](?! ?\d)|[x×] ?{_NUMBER}|[-−–]{_NUMBER}"
    rf"|{_NUMBER}(?:[ -]*(?:to|for)[ -]*(?:{_NUMBER}|one)| ?: ?\d+|[-–/]\d+| [-–/] 1\b| ?[x×])?"
    rf"|(?:even money|evens?|{_METER}|{_PUSH}|{_LOSES}|{_NOT_OFFERED})(?!\w)"
)
"""Any one pay, or any figure that stands beside pays."""

_MONTH = r"(?!to\b|for\b)[^\W\d_]{3,9}\.?"
_TIME_OR_DATE = re.compile(
    r"\d+:0\d|.*\d:\d\d(:\d\d.*|\s*[ap]\.?m\.?)|0\d:\d\d|0[.,]\d{3,}|\d{1,4}([-/.])\d\d?\2\d{1,4}"
    rf"|\d\d?[-/. ]+{_MONTH}([-/ ]\d+)?|{_MONTH}[-/]\d+|\d+[-/]0\d|0\d[-/]\d+|\d+[月월].*"
    r"|(3[6-9]|4\d|5[0-4])\d(?!00)\d\d"  # the day numbers of the years 2000 to 2050
)


class Odds(StrEnum):
    """A pay "to 1" is won on top of the stake. A pay "for 1" includes the stake."""

    TO = "to"
    FOR = "for"


class NoPay(StrEnum):
    LOSES = "it loses"
    NOT_OFFERED = "it is not offered"


@lru_cache(maxsize=16_384)
def _bare(cell: str) -> str:
    """In lower case, without its emphasis, its footnote mark or a leading "pays"."""
    text = " ".join(re.sub(r"[†‡¹²³⁴]|\[\d\]|^[*_'`]+|[*_`]+$", "", cell).casefold().split())
    text = re.sub(r"^\((\d+ ?(?:to|for|:) ?\d+)\)", r"\1", re.sub(r"\b(?:eur|euros?)\b", "€", text))
    return re.sub(r"^pays? (?=\d|even)|(?<=[\w%])(\.|;( and)?)$", "", text)


def no_pay(cell: str) -> NoPay | None:
    if re.fullmatch(rf"{_LOSES}|[-−–]1([.,]0+)?( to 1)?|\(1\)|[$€£] ?0(\.00)?", _bare(cell)):
        return NoPay.LOSES
    return NoPay.NOT_OFFERED if re.fullmatch(_NOT_OFFERED, _bare(cell)) else None


def is_only_unpaid(cell: str) -> bool:
    """Whether a cell says that nothing is won, and not that the stake is lost."""
    return bool(re.fullmatch(rf"{_UNPAID}|[$€£] ?0(\.00)?", _bare(cell)))


def is_pay(cell: str) -> bool:
    """Whether a cell is one pay, or one figure, and nothing more."""
    return bool(re.fullmatch(rf"(?:{PAY})(?: ?\((?:{PAY})\))?|\(1\)", _bare(cell)))


def looks_like_pay(cell: str) -> bool:
    """Whether a cell was meant as a pay, even if it cannot be read as one."""
    starts = rf"[^\w(]*[x×]? ?\d|[a-z]{{1,3}} ?[$€£] ?\d|#\w+.*[!?]$|(\w+ ){{0,3}}{_METER}$"
    found = is_pay(cell) or re.match(starts, _bare(cell))
    return bool(found) and no_pay(cell) is not NoPay.NOT_OFFERED


def odds_written(cell: str) -> Odds | None:
    """Which kind of odds a cell spells out, if any."""
    if found := re.search(r"\d[ _-]*(for|to|:|[-–])[ _-]*(\d|one)", _bare(cell)):
        return Odds.FOR if found[1] == "for" else Odds.TO
    return None


def is_plain_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[x×]?\d[\d\s.,'’/e+¼-¾]*[x×]?", _bare(cell)))


def is_money(cell: str) -> bool:
    return bool(split_currency(_bare(cell))[0] or "%" in cell) and not no_pay(cell)


def decimal_comma(cells: Sequence[str]) -> bool | None:
    """Whether a column marks its decimals with commas, if it shows that."""
    for mark in ".,":
        if len(cells) > 2 and all(re.search(rf"[{mark}]\d{{3}}", cell) for cell in cells):
            return mark == ","
    if any(re.search(r"\d,(\d\d?|\d{4,})(?!\d)", cell) for cell in cells):
        return True
    # 7,500 is no decimal when the next hand down pays hundreds.
    return False if re.search(r"\d,\d{3}.*\n\d{3}", "\n".join(cells)) else None


def read_pay(cell: str, odds: Odds | None, bet: SideBet | None, comma: bool | None) -> Pay | NoPay:
    """`odds` says how a plain number is meant, and `comma` is the column's `decimal_comma`."""
    if not (text := _bare(cell)):
        raise InputError("there is no pay; give one, or write N/A if it is not offered")
    if glossed := re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", text):  # 1:1 (evens)
        if is_pay(glossed[2]):
            pay, gloss = (read_pay(part, odds, bet, comma) for part in glossed.groups())
            if pay == gloss:
                return pay
        raise InputError("this is more than just a pay; type the pay that you mean")
    if missing := no_pay(text):
        return missing
    meters = {meter.name.casefold(): meter.name for meter in bet.meters} if bet else {}
    if "%" in text or re.search(_METER, text) or text in meters:
        if not meters:
            raise InputError(
                f"{show(cell)} is a share of a meter, {_lacks(bet, 'stake and meter')}"
            )
        return _share(text, meters)
    if is_money(cell):
        if not (bet and bet.stake):
            raise InputError(f"{show(cell)} is a sum of money, {_lacks(bet, 'stake')}")
        return parse_side_pay(text.upper(), decimal_comma=comma)
    pay = Fraction(0) if re.fullmatch(_PUSH, text) else _odds(text, comma)
    if odds is Odds.FOR and is_plain_number(cell):
        return parse_pay(f"{pay} for 1") if pay else NoPay.LOSES
    return pay


def _lacks(bet: SideBet | None, needed: str) -> str:
    if bet is None:
        return f"which only a side bet with a {needed} can pay"
    return f"and {bet.name} has no {needed}; add that to the game first"


def _share(text: str, meters: dict[str, str]) -> Pay:
    percent, _, named = text.rpartition("%")
    named = re.sub(r"^ ?(of )?(the )?((full|entire) )?", "", named)
    short = re.sub(rf"\b{_METER}\b|\bamount\b", "", named).strip()
    if len(meters) == 1 and not short:
        (named,) = meters
    if not (meter := meters.get(named) or meters.get(short)):
        names = ", ".join(map(repr, meters.values()))
        raise InputError(f"{show(text)} names none of this bet's meters, which are {names}")
    return parse_side_pay(f"{percent or 100}% of {meter}")


def _odds(text: str, comma: bool | None) -> Fraction:
    if long := re.fullmatch(r"\d{1,6}[.,]\d{4,20}", text):  # what a formula such as =4/3 leaves
        exact = Fraction(text.replace(",", "."))
        if abs((near := exact.limit_denominator(20)) - exact) < 1e-8:
            return near
    if long or _TIME_OR_DATE.fullmatch(text):
        raise InputError(
            f"{show(text)} looks like odds that the spreadsheet has turned into a time or a date; "
            'type them again with "to", as in 3 to 2, or format the cell as text first'
        )
    two = re.fullmatch(r"(\d+) ?[-–/] ?(\d+)", text)
    if two and (int(two[2]) > 5 or gcd(int(two[1]), int(two[2])) > 2):
        raise InputError(f'{show(text)} could be two pays; give one, or write odds with "to"')
    spelt = re.sub(r"(?<=\d) ?[-–:] ?(?=\d)", " to ", re.sub(r"(?<=[ -])one$", "1", text))
    if comma is False:
        spelt = re.sub(r",(?=\d{3}(?!\d))", "", spelt)
    pay = parse_pay(spelt, decimal_comma=comma)
    if re.match(r"\D*\d{1,3}[.,]\d{3}(?![\d.,])", text) and pay.denominator > 8:
        raise InputError(f"{show(text)} could be thousands or a decimal; write the one you mean")
    return pay
