"""What a review is told, read and checked: amounts, the time played, and the side bets made."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from house.analysis.caps import MoneyLike
from house.analysis.earnings import ROUNDS_PER_HOUR
from house.errors import IllegalError, InputError, show, suggest
from house.game.amounts import format_sum
from house.game.model import Game
from house.game.side_bets import SideBet
from house.text.numbers import parse_count, parse_money, parse_number, parse_percent
from house.text.toml import plain_word

MAX_ROUNDS = 10**7
MAX_AMOUNT = 10**12
MAX_PACE = 1000
CONFIDENCES = Fraction(1, 2), Fraction(9999, 10000)  # the least and the most

NamedAmounts = Mapping[str, MoneyLike | None] | Iterable[str]
"""By name, or as texts such as "Trips=25"."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Say which figure a message is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{what}: {error}") from None


def read_amount(typed: MoneyLike, what: str) -> Fraction:
    with reading(what):
        return _within(parse_money(typed), MAX_AMOUNT, typed)


def read_result(typed: MoneyLike, what: str) -> Fraction:
    """A win, or a loss as people write one: "-500", "-$500", "$-500" or "(500)"."""
    with reading(what):
        if not isinstance(typed, str):
            return -parse_money(-typed) if _is_negative(typed) else parse_money(typed)
        text = typed.strip().replace("−", "-")
        if text.startswith("(") and text.endswith(")"):
            return -parse_money(text[1:-1])
        before, minus, after = text.partition("-")
        if minus and not any(map(str.isdigit, before)):
            return -parse_money(before + after)
        return parse_money(text.removeprefix("+"))


def _is_negative(number: object) -> bool:
    return isinstance(number, int | float | Fraction) and number < 0


def read_confidence(typed: MoneyLike) -> Fraction:
    """From "95%", 95 or 0.95."""
    with reading("the confidence"):
        share = parse_percent(typed)
        if share < Fraction(1, 100) and "%" not in str(typed):
            share *= 100
        if not CONFIDENCES[0] <= share <= CONFIDENCES[1]:
            raise IllegalError(f"{show(typed)} should be from 50% to 99.99%")
        return share


def _within(amount: Fraction, most: int, typed: object) -> Fraction:
    if not 0 < amount <= most:
        raise IllegalError(f"{show(typed)} should be above 0 and at most {most:,}")
    return amount


@dataclass(frozen=True)
class Length:
    """How long play went on. `hours` and `rounds_per_hour` are None if the rounds were given."""

    rounds: int
    hours: Fraction | None = None
    rounds_per_hour: Fraction | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "hours": as_number(self.hours),
            "rounds_per_hour": as_number(self.rounds_per_hour),
        }


def as_number(amount: Fraction | None) -> float | None:
    return None if amount is None else float(amount)


def read_length(
    rounds: MoneyLike | None, hours: MoneyLike | None, rounds_per_hour: MoneyLike | None
) -> Length:
    if rounds is not None:
        if hours is not None or rounds_per_hour is not None:
            raise IllegalError("give the rounds played, or the hours and their pace, but not both")
        with reading("the rounds"):
            return Length(parse_count(rounds, 1, MAX_ROUNDS))
    if hours is None:
        raise IllegalError("give the rounds played, or the hours")
    with reading("the hours"):
        time = _within(parse_number(hours, grouped=True), MAX_ROUNDS, hours)
    pace = ROUNDS_PER_HOUR
    if rounds_per_hour is not None:
        with reading("the rounds an hour"):
            pace = _within(parse_number(rounds_per_hour), MAX_PACE, rounds_per_hour)
    if not 1 <= (played := round(time * pace)) <= MAX_ROUNDS:
        raise IllegalError(
            f"those hours come to {played:,} rounds; a review takes from 1 to {MAX_ROUNDS:,}"
        )
    return Length(played, time, pace)


def as_texts(named: NamedAmounts | None) -> list[str]:
    if isinstance(named, Mapping):
        return [name if one is None else f"{name}={one}" for name, one in named.items()]
    return [named] if isinstance(named, str) else list(named or ())


def read_side_stakes(game: Game, named: NamedAmounts | None) -> dict[SideBet, Fraction]:
    """The stake on each side bet that is made, in the game's order. A fixed one needs no amount."""
    bets, stakes = {plain_word(bet.name): bet for bet in game.side_bets}, {}
    for text in as_texts(named):
        name, _, typed = text.rpartition("=")
        if not name or (plain_word(text) in bets and "=" in bets[plain_word(text)].name):
            name, typed = text, ""
        if (bet := bets.get(plain_word(name))) is None:
            mend = suggest(name, [one.name for one in game.side_bets]) if bets else "it has none"
            raise IllegalError(f"{game.name} has no side bet {show(name)}; {mend}")
        if bet in stakes:
            raise IllegalError(f"{bet.name} is named twice; keep one")
        stake = read_amount(typed, f"the stake on {bet.name}") if typed.strip() else bet.stake
        if stake is None:
            raise IllegalError(f'{bet.name} needs its stake, as in "{bet.name}=5"')
        if bet.stake and stake != bet.stake:
            fixed, given = (format_sum(one, bet.currency) for one in (bet.stake, stake))
            raise IllegalError(f"{bet.name} takes a stake of {fixed}, not {given}")
        stakes[bet] = Fraction(stake)
    return {bet: stakes[bet] for bet in game.side_bets if bet in stakes}
