"""One hand's TOML table, checked, and with its amounts turned into whole units."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from operator import itemgetter
from typing import Any

import rtoml

from house.cardroom.phh.notation import (
    FORMAT,
    FORMAT_KEY,
    OTHER_VARIANTS,
    VARIANTS,
    Amount,
    Step,
    parse_step,
)
from house.cardroom.rules import Betting, Variant, require_seats, require_whole
from house.errors import InputError, MalformedError, show
from house.text.toml import parse_toml, plain_word

UNKNOWN_STACK = 10**90  # stands for `inf`: more than any file can bet

_DIGITS = 30  # on either side of the decimal point
_LARGEST = 10**_DIGITS
_TRUSTED_DIGITS = 12  # of the largest amount, in a hand that was played in floating point
_SLACK = 100
_STAKE_KEYS = {Betting.FIXED_LIMIT: ("small_bet", "big_bet"), Betting.NO_LIMIT: ("min_bet",)}
_STEP_AMOUNT = itemgetter(3)
_PLAIN_KEYS = re.compile("[a-z_]*")
# With every digit as 0, a search finds numbers too long or too large for a float.
_SHAPES = bytes.maketrans(b"0123456789._E+", b"000000000000e-")
_PAST_A_FLOAT = (b"0" * 17, b"0e000", b"0e-000")


@dataclass(slots=True, kw_only=True)
class History:
    """Lists run from p1. Every amount is in units of 10 ** -`places`, except those in `steps`."""

    game: Variant
    betting: Betting
    places: int
    antes: list[int]
    trim_antes: bool
    blinds: list[int]  # as PokerKit extends the format, a negative one is a post out of turn
    low_stake: int
    high_stake: int
    starting_stacks: list[int]
    finishing_stacks: list[int] | None
    actions: list[str]
    steps: list[Step]
    raise_cap: int | None
    smallest_chip: int
    absent: list[int]
    slack: int  # by how many units an amount may be off
    short_raises_count: bool = False

    def units(self, amount: Amount) -> int:
        return _units(amount, self.places) if self.places else int(amount)

    def written(self, units: int) -> str:
        """An amount as the file would have it."""
        if units > UNKNOWN_STACK // 2:
            return "inf"
        whole, part = divmod(units, 10**self.places)
        text = f"{whole}.{part:0{self.places}}" if part else str(whole)
        return text.rstrip("0") if part and self.slack else text


def action_error(error: InputError, actions: list[str], index: int) -> InputError:
    return type(error)(f"action {index + 1}, {show(actions[index])}: {error}")


def parse_histories(text: str, source: str) -> dict[str, Any]:
    """As `parse_toml` but faster, and a number of up to 15 digits may come as a float."""
    shapes = text.encode(errors="replace").translate(_SHAPES)
    if not any(shape in shapes for shape in _PAST_A_FLOAT):
        with suppress(ValueError):  # the slower reader forgives more, and explains better
            return rtoml.loads(text)
    return parse_toml(text, source)


def _exact(value: Any) -> Any:
    """A float prints as the 15 digits that it was read from."""
    if isinstance(value, list):
        return list(map(_exact, value))
    return Decimal(repr(value)) if isinstance(value, float) else value


def read_history(table: Mapping[str, Any], *, finely: bool = False) -> History:
    """Amounts are exact, unless one shows that the writer rounded: 9.110000000000001.

    `finely` lets pots be split far below the hand's last decimal place.
    """
    if not _PLAIN_KEYS.fullmatch("".join(table)):
        table = {plain_word(key): value for key, value in table.items()}
    if FORMAT_KEY in table:
        _check_format(table[FORMAT_KEY])
    game, betting, stake_keys = _variant(table)
    starting = _list(table, "starting_stacks")
    players = len(starting)
    require_seats(players)
    antes = _list(table, "antes", players)
    blinds = _list(table, "blinds_or_straddles", players)
    finishing = _list(table, "finishing_stacks", players) if "finishing_stacks" in table else []
    stakes = [_field(table, stake_keys[0]), _field(table, stake_keys[-1])]
    chip = [table["_smallest_chip"]] if "_smallest_chip" in table else []
    actions = _list(table, "actions")
    steps = _steps(actions)

    places = slack = 0
    if not _are_whole(starting + stakes + chip, antes + blinds + finishing, steps):
        table = {key: _exact(value) for key, value in table.items()}
        amounts = _checked_amounts(table, stake_keys) + list(map(_STEP_AMOUNT, steps))
        places = max(map(_places, amounts))
        if any(map(_was_rounded, amounts)):
            largest = max(Decimal(amount).adjusted() for amount in amounts if amount)
            places, slack = max(0, _TRUSTED_DIGITS - 1 - largest), _SLACK
        elif finely and places:
            places, slack = places + 6, _SLACK
        antes, blinds, starting, finishing, stakes, chip = (
            [_units(amount, places) for amount in _exact(group)]
            for group in (antes, blinds, starting, finishing, stakes, chip)
        )
    if players == 2:  # the format reverses heads-up antes and blinds
        antes, blinds = antes[::-1], blinds[::-1]
    return History(
        game=game,
        betting=betting,
        places=places,
        antes=antes,
        trim_antes=_flag(table, "ante_trimming_status"),
        blinds=blinds,
        low_stake=stakes[0],
        high_stake=stakes[1],
        starting_stacks=starting,
        finishing_stacks=finishing or None,
        actions=actions,
        steps=steps,
        raise_cap=_raise_cap(table) if "_raise_cap" in table else None,
        smallest_chip=chip[0] if chip else 1,
        absent=_absent(table, players) if "_absent" in table else [],
        slack=slack,
    )


def _check_format(version: Any) -> None:
    require_whole(version, FORMAT_KEY, least=1)
    if version > FORMAT:
        raise MalformedError(
            f"{FORMAT_KEY} is {version}, and this version of double-holdem reads up to {FORMAT};"
            " upgrade it to replay this hand"
        )


def _variant(table: Mapping[str, Any]) -> tuple[Variant, Betting, tuple[str, ...]]:
    written = _field(table, "variant")
    code = str(written).strip().upper()
    if code not in VARIANTS:
        name = f" ({OTHER_VARIANTS[code]})" if code in OTHER_VARIANTS else ""
        raise MalformedError(
            f"variant {show(written)}{name} cannot be replayed; only Texas Hold'em (FT, NT)"
            " and Double Hold'em (FDH, NDH) can"
        )
    game, betting = VARIANTS[code]
    return game, betting, _STAKE_KEYS[betting]


def _field(table: Mapping[str, Any], key: str) -> Any:
    if key not in table:
        raise MalformedError(f"{key}: this key is required; add it")
    return table[key]


def _list(table: Mapping[str, Any], key: str, players: int = 0) -> list[Any]:
    value = table.get(key)
    if type(value) is not list:
        raise MalformedError(f"{key}: {show(_field(table, key))} should be a list in [brackets]")
    if players and len(value) != players:
        raise MalformedError(f"{key}: it has {len(value)} entries, for {players} players")
    return value


def _flag(table: Mapping[str, Any], key: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise MalformedError(f"{key}: {show(value)} should be true or false")
    return value


def _are_whole(positive: list[Any], others: list[Any], steps: list[Step]) -> bool:
    """The usual case, which needs no scaling and no closer look."""
    for amount in positive:
        if type(amount) is not int or not 0 < amount < _LARGEST:
            return False
    for amount in others:
        if type(amount) is not int or amount < 0 or amount >= _LARGEST:
            return False
    return type(sum(map(_STEP_AMOUNT, steps))) is int


def _checked_amounts(table: Mapping[str, Any], stake_keys: tuple[str, ...]) -> list[Amount]:
    amounts = [_amount(table[key], key) for key in (*stake_keys, "_smallest_chip") if key in table]
    for key in ("antes", "blinds_or_straddles", "starting_stacks", "finishing_stacks"):
        amounts += [_amount(value, key, f"[{n}]") for n, value in enumerate(table.get(key, ()), 1)]
    return amounts


def _amount(value: object, key: str, index: str = "") -> Amount:
    if not isinstance(value, int | Decimal) or isinstance(value, bool) or value != value:
        problem = "should be a number"
    elif value == Decimal("inf") and key.endswith("_stacks"):
        return value
    elif key == "finishing_stacks" and _was_rounded(value) and -1 < value * 10**9 < 1:
        return value  # what rounding left of an empty stack
    elif not -_LARGEST < value < _LARGEST or _places(value) > _DIGITS:
        problem = f"has more than {_DIGITS} digits before or after the point"
    elif value < 0 and key != "blinds_or_straddles":
        problem = "cannot be negative"
    elif value == 0 and key not in ("antes", "blinds_or_straddles", "finishing_stacks"):
        problem = "must be more than 0"
    else:
        return value
    raise MalformedError(f"{key}{index}: {show(value)} {problem}")


def _was_rounded(amount: Amount) -> bool:
    """Whether it runs to the last digit of a binary float, or of Python's usual decimals."""
    if isinstance(amount, int) or not 8 <= _places(amount) <= 2 * _DIGITS:
        return False
    digits = len(amount.as_tuple().digits)
    return digits in (27, 28) or (digits >= 15 and Decimal(repr(float(amount))) == amount)


def _places(amount: Amount) -> int:
    """Decimal places, without trailing zeros."""
    _, digits, exponent = Decimal(amount).as_tuple()
    if isinstance(exponent, str) or not any(digits):
        return 0
    zeros = next(count for count, digit in enumerate(reversed(digits)) if digit)
    return max(0, -exponent - zeros)


def _units(amount: Amount, places: int) -> int:
    scale: int = 10**places
    if isinstance(amount, int):
        return amount * scale
    if amount.is_infinite():
        return UNKNOWN_STACK
    return round(Fraction(amount) * scale) if amount else 0


def _steps(actions: list[Any]) -> list[Step]:
    steps: list[Step] = []
    try:
        steps.extend(map(parse_step, actions))
    except InputError as error:
        raise action_error(error, actions, len(steps)) from None
    except (TypeError, AttributeError):
        problem = MalformedError("an action should be text in quotes")
        raise action_error(problem, actions, len(steps)) from None
    return steps


def _raise_cap(table: Mapping[str, Any]) -> int:
    require_whole(table["_raise_cap"], "_raise_cap", least=0)
    return int(table["_raise_cap"])


def _absent(table: Mapping[str, Any], players: int) -> list[int]:
    absent = _list(table, "_absent")
    if any(type(player) is not int or not 1 <= player <= players for player in absent):
        raise MalformedError(f"_absent: list the players by their numbers, 1 to {players}")
    return absent
