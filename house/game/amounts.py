"""Pays and stakes: reading them as people type them, exactly, and writing them back."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from house.errors import IllegalError, MalformedError, show
from house.text.numbers import AmbiguousError, parse_money, parse_percent, split_currency
from house.text.numbers import parse_number as parse_number

MAX_PAY = 1_000_000
MAX_DENOMINATOR = 10_000
MAX_MONEY = 100_000_000

_ODDS = re.compile(r"(.+?)[\s_-]*(:|to|for)[\s_-]*(.+)")
_WORDS = {"push": 0, "even money": 1, "even": 1, "evens": 1}


@dataclass(frozen=True)
class Sum:
    """A pay of so much money. The house keeps the stake."""

    amount: Fraction
    sign: str = "$"

    def __str__(self) -> str:
        return format_sum(self.amount, self.sign)


@dataclass(frozen=True)
class Share:
    """A pay of a share of a meter, taken out of it. The house keeps the stake."""

    share: Fraction
    meter: str

    def __str__(self) -> str:
        return f"{format_share(self.share)} of {self.meter}"


Pay = Fraction | Sum | Share

LOSE = Fraction(-1)
"""The pay of a side bet's line that loses the stake."""


class BareOdds(Fraction):
    """A side bet's pay that was typed as a plain number. Among sums of money it may be a slip."""


class Money(Fraction):
    """A stake or a seed, which remembers the currency sign that it was typed with, if any."""

    sign = ""

    @staticmethod
    def parse(typed: object) -> "Money":
        if isinstance(typed, Money):
            return typed
        money = Money(parse_sum(typed))
        money.sign = split_currency(typed)[0] if isinstance(typed, str) else ""
        return money

    def __reduce__(self) -> tuple[object, ...]:
        return Money, (self.numerator, self.denominator), vars(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def parse_side_pay(typed: object, *, decimal_comma: bool | None = None) -> Pay:
    """Odds as `parse_pay` reads them, a sum such as "$300", or "10% of Jackpot"."""
    if isinstance(typed, Sum | Share):
        return typed
    text = " ".join(typed.split()) if isinstance(typed, str) else ""
    if text.casefold() in ("lose", "loses") or (isinstance(typed, Fraction) and typed == LOSE):
        return LOSE
    percent, mark, rest = text.partition("%")
    if mark:
        if not (meter := re.fullmatch(r" ?(?:of )?(\S.*)", rest, re.IGNORECASE)):
            raise MalformedError(f'{show(typed)} names no meter; write "{percent}% of Jackpot"')
        if not (share := parse_share(percent + mark)):
            raise IllegalError(f"{show(typed)} pays nothing; write a share above 0%")
        return Share(share, meter[1])
    if sign := split_currency(text)[0]:
        return Sum(parse_sum(text, decimal_comma=decimal_comma), sign)
    pay = parse_pay(typed, decimal_comma=decimal_comma)
    if isinstance(typed, Fraction):
        return BareOdds(pay) if isinstance(typed, BareOdds) else pay
    bare = re.fullmatch(r"[\d.,\s]+", str(typed))
    return BareOdds(pay) if bare else pay


def parse_sum(typed: object, *, decimal_comma: bool | None = None) -> Fraction:
    return within_limits(parse_money(typed, decimal_comma=decimal_comma), typed, MAX_MONEY)


def parse_share(typed: object) -> Fraction:
    """ "20%" is 1/5. So is a Fraction of 1/5; a bare 0.2 could be either, and is refused."""
    try:
        share = parse_percent(typed * 100 if isinstance(typed, Fraction) else typed)
    except IllegalError as error:
        raise IllegalError(f"{error}; write a share from 0% to 100%") from None
    if not isinstance(typed, Fraction) and "%" not in str(typed) and 0 < share * 100 <= 1:
        either = f'"{format_share(share * 100)}" or "{format_share(share)}"'
        raise AmbiguousError(f"{show(typed)} could be {either}; write the one you mean")
    return within_limits(share * 100, typed, 100) / 100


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


def typed_for_one(typed: object) -> bool:
    """Whether a pay was written with its stake counted in, as "8 for 1" is."""
    odds = _ODDS.fullmatch(typed.casefold().strip()[:100]) if isinstance(typed, str) else None
    return bool(odds and odds[2] == "for")


def parse_antes(typed: object) -> Fraction:
    """A number of antes: 2, 1.5, "3/2" or "2x"."""
    return parse_number(_times(typed))


def _times(typed: object) -> object:
    """Without the sign of "2x" or "x2"."""
    if not isinstance(typed, str):
        return typed
    bare = re.sub(r"^\s*[xX×]|[xX×]\s*$", "", typed, count=1)
    return bare if re.search(r"\d", bare) else typed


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


def format_pay(pay: Pay, for_one: bool = False) -> str:
    """As on the felt: "3 to 2", "8 for 1", "push", "$300" or "10% of Jackpot"."""
    if isinstance(pay, Sum | Share):
        return str(pay)
    if pay == LOSE:
        return "lose"
    won, word = (pay + 1, "for") if for_one else (pay, "to")
    return f"{won.numerator:,} {word} {won.denominator:,}" if pay else "push"


def format_sum(amount: Fraction, sign: str = "$") -> str:
    """Money to the nearest cent: "$1,000", "$12.50"."""
    whole, cents = divmod(round(abs(amount) * 100), 100)
    return f"{_minus(amount)}{sign}{whole:,}" + (f".{cents:02}" if cents else "")


def format_share(share: Fraction) -> str:
    """Exactly: "12.5%"."""
    return f"{format_amount(share * 100)}%"


def format_amount(amount: Fraction) -> str:
    """Exactly: a decimal where one ends within four places, else a fraction."""
    if 10_000 % amount.denominator:
        return str(amount)
    whole, part = divmod(abs(amount) * 10_000, 10_000)
    return f"{_minus(amount)}{whole:,}.{int(part):04}".rstrip("0").rstrip(".")


def _minus(amount: Fraction) -> str:
    return "-" if amount < 0 else ""
