"""Credits are exact fractions, never rounded. Only a meter's display stops at whole cents."""

import math
from fractions import Fraction

from house.errors import InputError, MalformedError, show
from house.text.numbers import AmbiguousError, parse_money

MAX_CREDITS = 10**12


def parse_credits(text: str) -> Fraction:
    """An amount as an operator types it: 25, 2.50 or 10,000."""
    try:
        if (amount := parse_money(text)) <= MAX_CREDITS:
            return amount
    except AmbiguousError:
        raise
    except InputError:
        pass
    raise MalformedError(f"{show(text)} is not an amount; write it like 25, 2.50 or 10000")


def format_credits(amount: Fraction | int, *, signed: bool = False) -> str:
    """1,250 or 7.50 or 0.375; what no short decimal can say is a fraction, such as 3 1/3."""
    sign = ""
    if amount < 0:
        sign = "−"
    elif signed and amount > 0:
        sign = "+"
    whole, part = divmod(abs(Fraction(amount)), 1)
    if not part:
        return f"{sign}{whole:,}"
    for places in (2, 3, 4):
        if (digits := part * 10**places).denominator == 1:
            return f"{sign}{whole:,}.{int(digits):0{places}}"
    return f"{sign}{whole:,} {part}" if whole else f"{sign}{part}"


def format_meter(amount: Fraction, currency: str) -> str:
    """As a meter displays it: "$10,000.20"."""
    whole, cents = divmod(math.floor(amount * 100), 100)
    return f"{currency}{whole:,}.{cents:02}"
