"""The one reader of numbers as people type them. Every result is exact."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from house.errors import IllegalError, MalformedError, show

MAX_DIGITS = 30

_GROUPED = r"[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?:{1}\d+)?"
_PLAIN = re.compile(r"(\d{1,60}(\.\d{0,60})?|\.\d{1,60})(e[+-]?\d{1,9})?", re.ASCII | re.I)
_FRACTION = re.compile(r"(?:(\d+)\s+(?=[1-9]\d?/))?([^/]+)/([^/]+)", re.ASCII)


class AmbiguousError(MalformedError):
    """A number that could be read two ways, such as 1.000."""


def parse_number(
    typed: object, *, decimal_comma: bool | None = None, signed: bool = False, grouped: bool = False
) -> Fraction:
    """An exact number, from 1.2, "1,5", "10,000", "2.00E+02", "3/2" or "1 1/2".

    What could be read two ways is refused. `decimal_comma` says whether the source marks its
    decimals with commas, if that is known. `grouped` says that three decimals are not to be
    expected, so that "1,500" is 1500. Only a `signed` number may be negative.
    """
    if isinstance(typed, int | Fraction) and not isinstance(typed, bool):
        number = Fraction(typed)
    elif isinstance(typed, float | Decimal):
        if not Decimal(typed).is_finite():
            raise IllegalError(f"{show(typed)} is out of range; write an ordinary finite number")
        number = _read(str(typed), typed, None, grouped)
    elif isinstance(typed, str) and len(typed) <= 200:
        number = _read(typed, typed, decimal_comma, grouped)
    else:
        raise MalformedError(f"{show(typed)} is not a number")
    if number < 0 and not signed:
        raise IllegalError(f"{show(typed)} is negative; write 0 or more")
    return number


def parse_count(typed: object, least: int = 0, most: int = 10**MAX_DIGITS) -> int:
    """A whole number, from 1000, "1,000", "1_000" or "1e3"."""
    number = _parse_as(typed, typed, "a whole number, such as 2000")
    if number.denominator > 1:
        raise MalformedError(f"{show(typed)} should be a whole number, such as 2000")
    if not least <= number <= most:
        raise IllegalError(f"{show(typed)} should be from {least:,} to {most:,}")
    return int(number)


def parse_money(typed: object, *, decimal_comma: bool | None = None) -> Fraction:
    """An amount in whole cents, from 12.5, "$1,100" or "12,50 €". Any currency sign will do."""
    wanted = "an amount in whole cents, such as 1100 or 12.50"
    bare = split_currency(typed)[1] if isinstance(typed, str) else typed
    amount = _parse_as(bare, typed, wanted, decimal_comma=decimal_comma)
    if 100 % amount.denominator:
        raise MalformedError(f"{show(typed)} should be {wanted}")
    return amount


def parse_percent(typed: object, *, signed: bool = False) -> Fraction:
    """A share of the whole, from a percentage: "2.5%", "2.5" and 2.5 are all 1/40."""
    bare = typed.strip().removesuffix("%") if isinstance(typed, str) else typed
    if isinstance(typed, str) and re.fullmatch(r"\s*[-−]?\d+[.,]\d{3}\s*%\s*", typed):
        bare = f"{str(bare).strip()}0"  # no percentage runs to thousands
    share = _parse_as(bare, typed, "a percentage, such as 60% or 12.5%", signed=signed) / 100
    if abs(share) > 1:
        raise IllegalError(f"{show(typed)} is more than 100%")
    return share


def split_currency(typed: str) -> tuple[str, str]:
    """The currency sign at either end, if there is one, and the rest: ("$", "300"), ("R$", "5")."""
    text = typed.strip()
    for found in (re.match(r"[A-Z]{0,2}[^\w\s]", text), re.search(r"[^\w\s]$", text)):
        if found and unicodedata.category(found[0][-1]) == "Sc":
            return found[0], (text[: found.start()] + text[found.end() :]).strip()
    return "", text


def _parse_as(
    bare: object,
    typed: object,
    wanted: str,
    decimal_comma: bool | None = None,
    signed: bool = False,
) -> Fraction:
    try:
        return parse_number(bare, decimal_comma=decimal_comma, signed=signed, grouped=True)
    except AmbiguousError:
        raise
    except MalformedError:
        raise MalformedError(f"{show(typed)} should be {wanted}") from None


def _read(text: str, typed: object, decimal_comma: bool | None, grouped: bool) -> Fraction:
    text = re.sub("[¼-¾⅐-⅞]", lambda part: " " + unicodedata.normalize("NFKC", part[0]), text)
    text = text.replace("\u2044", "/").replace("−", "-").strip()
    sign = -1 if text.startswith("-") else 1
    text = re.sub("^[+-]", "", text)
    fraction = _FRACTION.fullmatch(text)
    whole, *parts = fraction.groups() if fraction else (None, text, "1")
    top, bottom = (_decimal(str(part).strip(), typed, decimal_comma, grouped) for part in parts)
    if not bottom:
        raise IllegalError(f"{show(typed)} divides by zero")
    if whole and top >= bottom:
        raise MalformedError(f"{show(typed)} is not a number")
    return sign * (int(whole or 0) + top / bottom)


def _decimal(digits: str, typed: object, decimal_comma: bool | None, grouped: bool) -> Fraction:
    three_places = re.fullmatch(r"[1-9]\d{0,2}([.,])(\d{3})", digits, re.ASCII)
    if three_places:
        mark, last = three_places.groups()
        thousands = mark == "," and (grouped or last == "000")
        decimals = (mark == ",") == bool(decimal_comma)
        # 1.125 is a decimal, but one that ends in a needless 0 may well be thousands.
        if thousands == decimals or (decimal_comma is None and mark == "." and last[-1] == "0"):
            whole, decimal = digits.replace(mark, ""), Decimal(digits.replace(mark, "."))
            raise AmbiguousError(
                f"{show(typed)} could be {whole} or {decimal.normalize():f}; write the one you mean"
            )
        digits = digits.replace(mark, "" if thousands else ".")
    else:
        for between, point in ((r"[\s'’_]", "[.,]"), (",", r"\."), (r"\.", ",")):
            if re.fullmatch(_GROUPED.format(between, point), digits):
                digits = re.sub(between, "", digits)
                break
    digits = digits.replace(",", ".")
    if not _PLAIN.fullmatch(digits):
        raise MalformedError(f"{show(typed)} is not a number")
    number = Decimal(digits)
    if not number:
        return Fraction(0)
    if abs(number.adjusted()) > MAX_DIGITS:
        raise IllegalError(f"{show(typed)} is out of range; write an ordinary finite number")
    return Fraction(number)
