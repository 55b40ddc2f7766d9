"""Pays and stakes: reading them as people type them, exactly, and writing them back."""

import re
from decimal import Decimal
from fractions import Fraction

from house.errors import IllegalError, MalformedError
from house.text.toml import show

MAX_PAY = 1_000_000
MAX_DENOMINATOR = 10_000

_ODDS = re.compile(r"(.+?)[\s_-]*(:|/|to|for)[\s_-]*(.+)")
_WORDS = {"push": 0, "even money": 1, "even": 1, "evens": 1}
_GROUPED = r"[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?:{1}\d+)?"


def parse_number(typed: object, *, decimal_comma: bool = False) -> Fraction:
    """An exact number that is not negative: 1.2 is 6/5.

    A comma is read from its context. `decimal_comma` says that the source is one where commas
    usually mark decimals, such as a semicolon file. What could be read two ways is refused.
    """
    if isinstance(typed, str):
        number = _read_digits(typed, decimal_comma)
    elif isinstance(typed, int | Fraction) and not isinstance(typed, bool):
        number = Fraction(typed)
    elif isinstance(typed, float | Decimal):
        exact = Decimal(str(typed))
        if not exact.is_finite() or (exact and abs(exact.adjusted()) > 30):
            raise IllegalError(f"{show(typed)} is out of range; write an ordinary finite number")
        number = Fraction(exact)
    else:
        raise MalformedError(f"{show(typed)} is not a number")
    if number < 0:
        raise IllegalError(f"{show(typed)} is negative; write 0 or more")
    return number


def _read_digits(typed: str, decimal_comma: bool) -> Fraction:
    text = typed.strip().replace("−", "-")
    sign, digits = -1 if text.startswith("-") else 1, text.lstrip("+-")
    three_places = re.fullmatch(r"[1-9]\d{0,2}([.,])(\d{3})", digits)
    if three_places:
        mark, round_thousands = three_places[1], three_places[2] == "000"
        if decimal_comma if mark == "." else decimal_comma == round_thousands:
            whole, decimal = digits.replace(mark, ""), Decimal(digits.replace(mark, "."))
            raise MalformedError(
                f"{show(typed)} could be {whole} or {decimal.normalize():f}; write the one you mean"
            )
    if re.fullmatch(_GROUPED.format(r"[\s'’]", "[.,]"), digits):
        digits = re.sub(r"[\s'’]", "", digits)
    elif re.fullmatch(_GROUPED.format(",", r"\."), digits) and not (three_places and decimal_comma):
        digits = digits.replace(",", "")
    elif re.fullmatch(_GROUPED.format(r"\.", ","), digits) and not three_places:
        digits = digits.replace(".", "")
    if not re.fullmatch(r"\d{1,30}([.,]\d{0,30})?|[.,]\d{1,30}", digits, re.ASCII):
        raise MalformedError(f"{show(typed)} is not a number")
    return sign * Fraction(digits.replace(",", "."))


def parse_pay(typed: object, *, decimal_comma: bool = False) -> Fraction:
    """A pay "to 1", from 3, 1.5, "3:2", "3/2", "3 to 2", "8 for 1" or "push"."""
    text = " ".join(typed.casefold().split()) if isinstance(typed, str) else ""
    if (word := re.sub("[_-]", " ", text)) in _WORDS:
        return Fraction(_WORDS[word])
    odds = _ODDS.fullmatch(text[:100])
    try:
        won, staked = (
            parse_number(part, decimal_comma=decimal_comma)
            for part in ((odds[1], odds[3]) if odds else (typed, 1))
        )
    except MalformedError as error:
        if "could be" in str(error):
            raise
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
    if not isinstance(typed, str):
        return parse_number(typed)
    top, slash, bottom = typed.strip().rstrip("xX×").partition("/")
    divisor = parse_number(bottom) if slash else 1
    if not divisor:
        raise IllegalError(f"{show(typed)} divides by zero")
    return parse_number(top) / divisor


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
