"""Money, chips and time: how they are read from a rule file, divided and written."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

from house.errors import show
from house.text.numbers import parse_count, parse_money, parse_number, parse_percent

LARGEST = 10**9


def whole(least: int, most: int = LARGEST, unit: str = "") -> BeforeValidator:
    def read(value: object) -> int:
        if unit and parse_number(value, grouped=True).denominator > 1:
            raise ValueError(f"{show(value)} should be whole {unit}, from {least:,} to {most:,}")
        return parse_count(value, least, most)

    return BeforeValidator(read)


def _cents(value: object) -> int:
    if (amount := parse_money(value)) > LARGEST:
        raise ValueError(f"{show(value)} should be from 0 to {LARGEST:,}")
    return int(100 * amount)


def _percent(value: object) -> Decimal:
    hundredths = 10_000 * parse_percent(value)
    if hundredths.denominator > 1:
        raise ValueError(f"{show(value)} should have at most two decimals, as 33.33 has")
    return Decimal(int(hundredths)) / 100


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
