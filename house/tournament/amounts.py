"""Money, chips and time: how they are read from a rule file, divided and written."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

from house.text.toml import show

LARGEST = 10**9

_TYPED = re.compile(r"(\d{1,3}(,\d{3})+|\d+)(\.\d+)?", re.ASCII)


def _number(value: object, *, places: int, example: str, signs: str = "") -> Decimal:
    """A number of at most `places` decimals. More are refused: 2.000 may mean two thousand."""
    number = None
    if isinstance(value, str):
        if _TYPED.fullmatch(text := value.strip(signs + " \xa0")):
            number = Decimal(text.replace(",", ""))
    elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        number = Decimal(str(value))
    if number is None or not number.is_finite():
        raise ValueError(f"{show(value)} should be {example}")
    if not 0 <= number <= LARGEST:
        raise ValueError(f"{show(value)} should be from 0 to {LARGEST:,}")
    if int(number.as_tuple().exponent) < -2 or number != round(number, places):
        raise ValueError(f"{show(value)} should be {example}")
    return number


def whole(least: int, most: int = LARGEST) -> BeforeValidator:
    def read(value: object) -> int:
        number = int(_number(value, places=0, example="a whole number, such as 2000"))
        if not least <= number <= most:
            raise ValueError(f"{number:,} should be from {least:,} to {most:,}")
        return number

    return BeforeValidator(read)


def _cents(value: object) -> int:
    example = "an amount in whole cents, such as 1100 or 12.50"
    return int(100 * _number(value, places=2, example=example, signs="$£€"))


def _percent(value: object) -> Decimal:
    number = _number(value, places=2, example="a percentage, such as 60 or 12.5", signs="%")
    if number > 100:
        raise ValueError(f"{show(value)} is more than 100%")
    return number


Cents = Annotated[int, BeforeValidator(_cents)]  # typed in dollars
Chips = Annotated[int, whole(1)]
Percent = Annotated[Decimal, BeforeValidator(_percent)]


def apportion(total: int, weights: Sequence[Decimal | int]) -> list[int]:
    """Whole parts that add up to `total`. The largest remainders round up, the earliest first."""
    exact = [total * Fraction(weight) / Fraction(sum(weights)) for weight in weights]
    parts = [int(share) for share in exact]
    by_remainder = sorted(range(len(parts)), key=lambda place: parts[place] - exact[place])
    for place in by_remainder[: total - sum(parts)]:
        parts[place] += 1
    return parts


def format_money(cents: int, currency: str = "$") -> str:
    """$1,100, or $12.50 where there are cents."""
    dollars, odd = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{currency}{dollars:,}" + (f".{odd:02}" if odd else "")


def format_percent(percent: Decimal) -> str:
    return f"{percent.normalize():f}%"


def format_duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def count_of(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
