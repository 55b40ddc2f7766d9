"""Credits are exact fractions. Nothing is ever rounded, in the purse or on the screen."""

import re
from fractions import Fraction

from house.errors import MalformedError

_AMOUNT = re.compile(r"(\d{1,12}|[1-9]\d{0,2}(,\d{3}){1,3})?(\.\d\d?)?", re.ASCII)


def parse_credits(text: str) -> Fraction:
    """An amount as an operator types it: 25, 2.50 or 10,000."""
    if not text.strip() or not _AMOUNT.fullmatch(text.strip()):
        raise MalformedError(f"{text!r} is not an amount; write it like 25, 2.50 or 10000")
    return Fraction(text.replace(",", ""))


def format_credits(amount: Fraction | int, *, signed: bool = False) -> str:
    """1,250 or 7.50 or 0.375; what no short decimal can say is a fraction, such as 3 1/3."""
    sign = "−" if amount < 0 else "+" if signed and amount > 0 else ""
    whole, part = divmod(abs(Fraction(amount)), 1)
    if not part:
        return f"{sign}{whole:,}"
    for places in (2, 3, 4):
        if (digits := part * 10**places).denominator == 1:
            return f"{sign}{whole:,}.{int(digits):0{places}}"
    return f"{sign}{whole:,} {part}" if whole else f"{sign}{part}"
