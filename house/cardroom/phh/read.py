"""One hand's TOML table, checked, and with its amounts turned into whole units."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from house.cardroom.phh.notation import (
    FORMAT,
    FORMAT_KEY,
    OTHER_VARIANTS,
    VARIANTS,
    Amount,
    Step,
    parse_step,
)
from house.cardroom.rules import Betting, Game, require_seats, require_whole
from house.errors import InputError, MalformedError
from house.tomlfiles import plain_word, show

UNKNOWN_STACK = 10**90  # stands for `inf`: more than any file can bet

_DIGITS = 30  # on either side of the decimal point
_LARGEST = 10**_DIGITS
_PLAIN_KEYS = re.compile("[a-z_]*")


@dataclass(slots=True, kw_only=True)
class History:
    """Lists run from p1. Every amount is in units of 10 ** -`places`, except those in `steps`."""

    game: Game
    betting: Betting
    places: int
    antes: list[int]
    trim_antes: bool
    blinds: list[int]  # a negative one is a new player's post, which does not move the action
    low_stake: int
    high_stake: int
    starting_stacks: list[int]
    finishing_stacks: list[int] | None
    actions: list[str]
    steps: list[Step]
    raise_cap: int | None
    smallest_chip: int
    absent: list[int]

    def units(self, amount: Amount) -> int:
        return _units(amount, self.places)

    def written(self, units: int) -> str:
        """An amount as the file would have it."""
        if units > UNKNOWN_STACK // 2:
            return "inf"
        whole, part = divmod(units, 10**self.places)
        return f"{whole}.{part:0{self.places}}" if part else str(whole)


def action_error(error: InputError, actions: list[str], index: int) -> InputError:
    return type(error)(f"action {index + 1}, {show(actions[index])}: {error}")


def read_history(table: Mapping[str, Any]) -> History:
    if not _PLAIN_KEYS.fullmatch("".join(table)):
        table = {plain_word(key): value for key, value in table.items()}
    _check_format(table)
    game, betting = _variant(table)
    players = len(_list(table, "starting_stacks"))
    require_seats(players)
    antes, blinds, starting = (
        _amounts(table, key, players) for key in ("antes", "blinds_or_straddles", "starting_stacks")
    )
    finishing = _amounts(table, "finishing_stacks", players) if "finishing_stacks" in table else []
    keys = ("small_bet", "big_bet") if betting is Betting.FIXED_LIMIT else ("min_bet",)
    stakes = [_amount(_field(table, key), key) for key in keys]
    chip = [_amount(table["_smallest_chip"], "_smallest_chip")] if "_smallest_chip" in table else []
    actions = _list(table, "actions")
    steps = _steps(actions)

    groups = [antes, blinds, starting, finishing, stakes, chip]
    decimals = [amount for group in groups for amount in group if type(amount) is not int]
    decimals += [step.amount for step in steps if type(step.amount) is not int]
    places = max(map(_places, decimals), default=0)
    if decimals:
        groups = [[_units(amount, places) for amount in group] for group in groups]
    antes, blinds, starting, finishing, stakes, chip = groups
    turn = -1 if players == 2 else 1  # the format reverses heads-up antes and blinds
    return History(
        game=game,
        betting=betting,
        places=places,
        antes=antes[::turn],
        trim_antes=_flag(table, "ante_trimming_status"),
        blinds=blinds[::turn],
        low_stake=stakes[0],
        high_stake=stakes[-1],
        starting_stacks=starting,
        finishing_stacks=finishing or None,
        actions=actions,
        steps=steps,
        raise_cap=_raise_cap(table),
        smallest_chip=chip[0] if chip else 1,
        absent=_absent(table, players),
    )


def _check_format(table: Mapping[str, Any]) -> None:
    version = table.get(FORMAT_KEY, FORMAT)
    require_whole(version, FORMAT_KEY, least=1)
    if version > FORMAT:
        raise MalformedError(
            f"{FORMAT_KEY} is {version}, and this version of double-holdem reads up to {FORMAT};"
            " upgrade it to replay this hand"
        )


def _variant(table: Mapping[str, Any]) -> tuple[Game, Betting]:
    written = _field(table, "variant")
    code = str(written).strip().upper()
    if code not in VARIANTS:
        name = f" ({OTHER_VARIANTS[code]})" if code in OTHER_VARIANTS else ""
        raise MalformedError(
            f"variant {show(written)}{name} cannot be replayed; only Texas Hold'em (FT, NT)"
            " and Double Hold'em (FDH, NDH) can"
        )
    return VARIANTS[code]


def _field(table: Mapping[str, Any], key: str) -> Any:
    if key not in table:
        raise MalformedError(f"{key}: this key is required; add it")
    return table[key]


def _list(table: Mapping[str, Any], key: str) -> list[Any]:
    value = _field(table, key)
    if not isinstance(value, list):
        raise MalformedError(f"{key}: {show(value)} should be a list in [brackets]")
    return value


def _flag(table: Mapping[str, Any], key: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise MalformedError(f"{key}: {show(value)} should be true or false")
    return value


def _amounts(table: Mapping[str, Any], key: str, players: int) -> list[Any]:
    values = _list(table, key)
    if len(values) != players:
        raise MalformedError(f"{key}: it has {len(values)} entries, for {players} players")
    least = 1 if key == "starting_stacks" else 0
    for number, value in enumerate(values, 1):
        if type(value) is not int or not least <= value < _LARGEST:
            _amount(value, key, f"[{number}]")
    return values


def _amount(value: object, key: str, index: str = "") -> Any:
    if type(value) is not int and not (isinstance(value, Decimal) and not value.is_nan()):
        problem = "should be a number"
    elif value == Decimal("inf") and key.endswith("_stacks"):
        return value
    elif not -_LARGEST < value < _LARGEST or _places(value) > _DIGITS:
        problem = f"has more than {_DIGITS} digits before or after the point"
    elif value < 0 and key != "blinds_or_straddles":
        problem = "cannot be negative"
    elif value == 0 and key not in ("antes", "blinds_or_straddles", "finishing_stacks"):
        problem = "must be more than 0"
    else:
        return value
    raise MalformedError(f"{key}{index}: {show(value)} {problem}")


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
    return int(Fraction(amount) * scale) if amount else 0


def _steps(actions: list[Any]) -> list[Step]:
    steps: list[Step] = []
    try:
        for text in actions:
            if type(text) is not str:
                raise MalformedError("an action should be text in quotes")
            steps.append(parse_step(text))
    except InputError as error:
        raise action_error(error, actions, len(steps)) from None
    return steps


def _raise_cap(table: Mapping[str, Any]) -> int | None:
    cap: int | None = table.get("_raise_cap")
    if cap is not None:
        require_whole(cap, "_raise_cap", least=0)
    return cap


def _absent(table: Mapping[str, Any], players: int) -> list[int]:
    absent = _list(table, "_absent") if "_absent" in table else []
    if any(type(player) is not int or not 1 <= player <= players for player in absent):
        raise MalformedError(f"_absent: list the players by their numbers, 1 to {players}")
    return absent
