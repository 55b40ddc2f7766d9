"""Games written back out: as plain data, as a commented file, and as a hash of their rules."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from enum import StrEnum
from fractions import Fraction
from typing import Any

from house.game.amounts import LOSE, BareOdds, Money, Pay, Sum, format_pay, format_share, format_sum
from house.game.deal import Board
from house.game.files.loading import parse_game
from house.game.keys import KeyType, in_use, keys_of, least_format
from house.game.lines import HandLine
from house.game.model import Game
from house.game.paytable import AnyTable, Paytable
from house.game.ranking import Ranking
from house.ranges import Range
from house.text.toml import Section

# The canonical form is frozen, since rules hashes are taken of it. A key at its default is left
# out, so a new key changes no game that does not use it. Format 1 wrote these even so.
_ALWAYS_WRITTEN = ("name", "ante", "raises", "only_one")


def game_to_dict(game: Game) -> dict[str, Any]:
    """The game in its one canonical spelling, fit for JSON, TOML and `Game.from_dict`."""
    return _canonical(game, as_shown=True)


def _canonical(game: Game, as_shown: bool) -> dict[str, Any]:
    """`as_shown` keeps what changes no figure: "for 1", and a sum's currency sign."""

    def plain(value: Any, key: KeyType | None = None) -> Any:
        match value:
            case Section():
                keys, used = keys_of(type(value)), in_use(value)
                data = {
                    name: plain(item, keys[name].type)
                    for name, item in value
                    if name in used or (name in _ALWAYS_WRITTEN and item is not None)
                }
                if "options" in data or "lines" in data:
                    del data["pays"]
                return data
            case Board():
                return {street: cards for street, cards in asdict(value).items() if cards}
            case Paytable():
                return value.typed(lambda pay: _pay(pay, as_shown, value))
            case Mapping():
                return {str(plain(name)): plain(item) for name, item in value.items()}
            case tuple():
                return list(map(plain, value))
            case Fraction() if key and key.name == "percent":
                return format_share(value)
            case Money() if as_shown and value.sign not in ("", "$"):
                return format_sum(value, value.sign)
            case Fraction() if key and key.name == "money" and value.denominator > 1:
                return format_sum(value, "")
            case Fraction():
                return _exact(value, "/")
            case StrEnum() | HandLine() | Range() | Ranking():
                return str(value)
        return value

    data: dict[str, Any] = plain(game) | {"format": least_format(game)}
    if game.dealer and game.dealer.always_qualifies:
        dealer = data["dealer"]
        data["dealer"] = {"hand": dealer["hand"], "qualifies": "always"} | dealer
    return data


def _pay(pay: Pay, as_shown: bool, table: AnyTable) -> int | str:
    if isinstance(pay, Fraction) and pay == LOSE:
        return format_pay(pay)
    if isinstance(pay, Fraction):
        among_sums = table.pays_sums and not isinstance(pay, BareOdds)
        return table.show(pay) if as_shown and (table.for_one or among_sums) else _exact(pay, ":")
    return str(Sum(pay.amount) if isinstance(pay, Sum) and not as_shown else pay)


def _exact(amount: Fraction, mark: str) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount).replace("/", mark)


def rules_of(game: Game) -> dict[str, Any]:
    """As `game_to_dict`, without the name, the description or the manner of showing a pay."""
    rules = _canonical(game, as_shown=False)
    return {key: value for key, value in rules.items() if key not in ("name", "description")}


def rules_hash(game: Game) -> str:
    """SHA-256 of the rules, however they were typed. The name and description are left out."""
    return hashlib.sha256(json.dumps(rules_of(game), sort_keys=True).encode()).hexdigest()


def game_to_toml(game: Game, over: str | None = None) -> str:
    """A commented game file.

    `over` is the text of the file that the game was made from. Then only what differs is changed,
    and its author's comments, order and spellings are kept.
    """
    from house.game.files import documents  # tomlkit is slow to import

    data, source = game_to_dict(game), f"{game.name}.toml"
    if over is None:
        return documents.commented(data)
    with suppress(ValueError):  # a layout that cannot take the change is written afresh
        text = documents.amended(over, game_to_dict(parse_game(over, source)), data)
        if parse_game(text, source) == game:
            return documents.with_comments_of(over, text)
    return documents.with_comments_of(over, documents.commented(data))
