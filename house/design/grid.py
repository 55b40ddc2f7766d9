"""The games of a sweep: every combination of the values given for some of a game's rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game import TableKey
from house.game.lines import HandLine
from house.game.model import Game, TableLike
from house.game.paytable import Paytable
from house.game.writing import game_to_dict, rules_hash
from house.text.toml import plain_word

MAX_GAMES = 10_000

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Axis:
    """The values to try at one key of the game file."""

    key: KeyPath
    values: Sequence[object]


def grid(game: Game, axes: Iterable[Axis]) -> list[Game]:
    """All checked before any is solved. The last axis varies fastest; equal games count once."""
    values: dict[KeyPath, list[object]] = {}
    for axis in axes:
        values.setdefault(axis.key, []).extend(axis.values)
    if (size := prod(map(len, values.values()))) > MAX_GAMES:
        raise IllegalError(
            f"this grid has {size:,} games, and the limit is {MAX_GAMES:,}; split it"
        )
    games = {}
    for combination in product(*values.values()):
        data = game_to_dict(game)
        for key, value in zip(values, combination, strict=True):
            owner: Any = data
            for step in key[:-1]:
                owner = owner.setdefault(step, {})
            owner[key[-1]] = dict(value) if isinstance(value, Mapping) else value
        variant = Game.from_dict(data, "the sweep")
        games[rules_hash(variant)] = variant
    return list(games.values())


def qualifier_axis(typed: str) -> Axis:
    return Axis(("dealer", "qualifies"), _items(typed))


def dealer_axis(typed: str) -> Axis:
    return Axis(("dealer", "hand"), _items(typed))


def raise_axis(game: Game, typed: str) -> Axis:
    """ "1,2,3", or "preflop=3,3+4", where 3+4 is a game that offers both sizes."""
    streets = [str(street) for street in game.raises.decisions]
    named, _, sizes = typed.rpartition("=")
    street = plain_word(named).replace("_", "") or (streets[0] if len(streets) == 1 else "")
    if not streets:
        raise IllegalError(f"{game.name} has no raise whose size could vary")
    if not street:
        raise InputError(
            f"{game.name} has bets on several streets; name one, as in {streets[0]}={sizes}"
        )
    if street not in streets:
        raise InputError(f"{game.name} has no bet called {show(named)}; {suggest(street, streets)}")
    return Axis(("raises", street, "bet"), [item.split("+") for item in _items(sizes)])


def main_table(game: Game, table: TableLike) -> TableKey:
    key = game.find_table(table)
    if key.is_side_bet:
        raise IllegalError(f"{key} is a side bet, which a sweep leaves out; use tune for it")
    return key


def paytable_axis(key: TableKey, tables: Iterable[Paytable]) -> Axis:
    return Axis(key, [{line.key: pay for line, pay in table} for table in tables])


def pay_axis(game: Game, table: TableLike, typed: str) -> Axis:
    """ "full house=2,3,7:2". A line that the table lacks is added."""
    hand, equals, pays = typed.partition("=")
    if not equals:
        raise MalformedError(f'{show(typed)} needs a hand and its pays, as in "full house=2,3"')
    if (key := game.find_table(table)) not in game.tables():
        raise IllegalError(f"{key} has no paytable yet; give the game one first")
    return Axis((*key, HandLine.parse(hand).key), _items(pays))


def _items(typed: str) -> list[str]:
    items = [item.strip() for item in typed.split(",")]
    if not all(items) or any(re.match(r"0\d", item) for item in items):
        raise MalformedError(
            f"{show(typed)} is not a list; commas go between values only, as in 1.5,2,1000"
        )
    return items
