"""Pays and stakes: reading them as people type them, exactly, and writing them back."""

import re
from fractions import Fraction

from house.errors import IllegalError, MalformedError, show
from house.text.numbers import AmbiguousError
from house.text.numbers import parse_number as parse_number

MAX_PAY = 1_000_000
MAX_DENOMINATOR = 10_000

_ODDS = re.compile(r"(.+?)[\s_-]*(:|to|for)[\s_-]*(.+)")
_WORDS = {"push": 0, "even money": 1, "even": 1, "evens": 1}


def parse_pay(typed: object, *, decimal_comma: bool | None = None) -> Fraction:
    """A pay "to 1", from 3, 1.5, "3:2", "3/2", "3 to 2", "8 for 1", "100x" or "push"."""
    text = " ".join(typed.casefold().split()) if isinstance(typed, str) else ""
    if (word := re.sub("[_-]", " ", text)) in _WORDS:
        return Fraction(_WORDS[word])
    odds = _ODDS.fullmatch(text[:100])
    # Whoever writes "7,500 to 1" in English means thousands.
    grouped = bool(odds and odds[2] != ":" and not decimal_comma)
    try:
        won, staked = (
            parse_number(part, decimal_comma=decimal_comma, grouped=grouped)
            for part in ((odds[1], odds[3]) if odds else (_times(typed), 1))
        )
    except AmbiguousError:
        raise
    except MalformedError:
        raise MalformedError(
            f'{show(typed)} is not a pay; write 3, 1.5, "3:2", "8 for 1" or "push"'
        ) from None
    if not staked:
        raise IllegalError(f"{show(typed)} divides by zero; write odds such as 3:2")
    pay = won / staked - (1 if odds and odds[2] == "for" else 0)
    if pay < 0:
        raise IllegalError(f'{show(typed)} is a negative pay; the least is "1 for 1", a push')
    return within_limits(pay, typed, MAX_PAY)


def parse_antes(typed: object) -> Fraction:
    """A number of antes: 2, 1.5, "3/2" or "2x"."""
    return parse_number(_times(typed))


def _times(typed: object) -> object:
    """Without the sign of "2x" or "x2"."""
    return re.sub(r"^\s*[xX×]|[xX×]\s*$", "", typed, count=1) if isinstance(typed, str) else typed


def parse_stake(typed: object, most: int) -> Fraction:
    stake = parse_antes(typed)
    if not stake:
        raise IllegalError(f"{show(typed)} is not allowed; write a number of antes above 0")
    return within_limits(stake, typed, most)


def within_limits(amount: Fraction, typed: object, most: int) -> Fraction:
    if amount > most:
        raise IllegalError(f"{show(typed)} is above the limit of {most:,}")
    if amount.denominator > MAX_DENOMINATOR:
        raise IllegalError(
            f"{show(typed)} needs a denominator above the limit of {MAX_DENOMINATOR:,}; "
            'round it, or write a fraction such as "4/3"'
        )
    return amount


def format_pay(pay: Fraction) -> str:
    """As on the felt: "3 to 2", "100 to 1" or "push"."""
    return f"{pay.numerator:,} to {pay.denominator:,}" if pay else "push"


def format_amount(amount: Fraction) -> str:
    """Exactly: a decimal where one ends within four places, else a fraction."""
    if 10_000 % amount.denominator:
        return str(amount)
    whole, part = divmod(abs(amount) * 10_000, 10_000)
    return f"{'-' * (amount < 0)}{whole:,}.{int(part):04}".rstrip("0").rstrip(".")
