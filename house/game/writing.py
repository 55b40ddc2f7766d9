"""Games written back out: as plain data, as a commented file, and as a hash of their rules."""

import hashlib
import json
from contextlib import suppress
from enum import StrEnum
from fractions import Fraction
from typing import Any

from house.game.lines import HandLine
from house.game.loading import parse_game
from house.game.model import Game
from house.game.paytable import Paytable
from house.text.toml import Section

# The canonical form is frozen, since rules hashes are taken of it. A key at its default is left
# out, so a new key changes no game that does not use it. Format 1 wrote these even so.
_ALWAYS_WRITTEN = ("name", "ante", "raises", "only_one")


def game_to_dict(game: Game) -> dict[str, Any]:
    """The game in its one canonical spelling, fit for JSON, TOML and `Game.from_dict`."""
    data: dict[str, Any] = plain_value(game)
    data["dealer"]["qualifies"] = data["dealer"]["qualifies"] or "always"
    return data


def plain_value(value: Any) -> Any:
    """Any part of a game, as its file spells it."""
    match value:
        case Section():
            fields = type(value).model_fields
            return {
                name: plain_value(item)
                for name, item in value
                if name in _ALWAYS_WRITTEN or item != fields[name].default
            }
        case Paytable():
            return {line.key: _exact(pay, ":") for line, pay in value}
        case tuple():
            return list(map(plain_value, value))
        case Fraction():
            return _exact(value, "/")
        case StrEnum() | HandLine():
            return str(value)
    return value


def _exact(amount: Fraction, mark: str) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount).replace("/", mark)


def rules_hash(game: Game) -> str:
    """SHA-256 of the rules, however they were typed. The name and description are left out."""
    rules = {k: v for k, v in game_to_dict(game).items() if k not in ("name", "description")}
    return hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()


def game_to_toml(game: Game, over: str | None = None) -> str:
    """A commented game file.

    `over` is the text of the file that the game was made from. Then only what differs is changed,
    and its author's comments, order and spellings are kept.
    """
    from house.game.documents import amended, commented  # tomlkit is slow to import

    data, source = game_to_dict(game), f"{game.name}.toml"
    if over is not None:
        with suppress(ValueError):  # a layout that cannot take the change is written afresh
            text = amended(over, game_to_dict(parse_game(over, source)), data)
            if parse_game(text, source) == game:
                return text
    return commented(data)
