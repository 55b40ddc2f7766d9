"""The games of a sweep: every combination of the values given for some of a game's rules."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any, NamedTuple

from house.design.dials import Contribution, dials_of, named_dials, with_dials
from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game import TableKey
from house.game.amounts import parse_share, parse_side_pay
from house.game.deal import Street
from house.game.files.editing import with_paytable
from house.game.files.writing import game_to_dict, rules_hash
from house.game.lines import HandLine
from house.game.model import Game, TableLike
from house.game.paytable import AnyTable, Paytable
from house.text.toml import plain_word

MAX_GAMES = 10_000

KeyPath = tuple[str | int, ...]


class _Pay(NamedTuple):
    """A table's line or contribution by its key, or with no key the whole table."""

    table: TableKey
    line: str


@dataclass(frozen=True)
class Axis:
    """The values to try at one key of the game file, or in one of its paytables."""

    key: KeyPath | _Pay
    values: Sequence[object]


def grid(game: Game, axes: Iterable[Axis]) -> list[Game]:
    """All checked before any is solved. The last axis varies fastest; equal games count once."""
    values: dict[KeyPath | _Pay, list[object]] = {}
    for axis in axes:
        values.setdefault(axis.key, []).extend(axis.values)
    if (size := prod(map(len, values.values()))) > MAX_GAMES:
        raise IllegalError(
            f"this grid has {size:,} games, and the limit is {MAX_GAMES:,}; split it"
        )
    if not game.dealer and any(key[0] == "dealer" for key in values):
        raise IllegalError(f"{game.name} has no dealer whose rules could vary")
    games = {}
    for combination in product(*values.values()):
        data, chosen = game_to_dict(game), dict(zip(values, combination, strict=True))
        if ("dealer", "qualifies") in chosen:
            data["dealer"].pop("calls", None)
        if chosen.get(("dealer", "hand"), "any") != "any":  # each of those has its own cards
            data["dealer"].pop("cards", None)
        for key, value in chosen.items():
            if not isinstance(key, _Pay):
                owner: Any = data
                for step in key[:-1]:
                    owner = owner.setdefault(step, {})
                owner[key[-1]] = value
        variant = Game.from_dict(data, "the sweep")
        for key, value in chosen.items():
            if isinstance(key, _Pay):
                variant = _with_pay(variant, key, value)
        games[rules_hash(variant)] = variant
    return list(games.values())


def qualifier_axis(typed: str) -> Axis:
    return Axis(("dealer", "qualifies"), _items(typed))


def dealer_axis(typed: str) -> Axis:
    return Axis(("dealer", "hand"), _items(typed))


def raise_axis(game: Game, typed: str) -> Axis:
    """ "1,2,3", or "preflop=3,3+4", where 3+4 is a game that offers both sizes."""
    streets = list(map(game.board.name, game.raises.decisions))
    named, _, sizes = typed.rpartition("=")
    street = plain_word(named).replace("_", "")
    for one in game.raises.decisions:
        own = plain_word(game.raises.decisions[one].name or str(one)).replace("_", "")
        if street in (own, str(one)) or (street == "deal" and one is Street.PREFLOP):
            street = game.board.name(one)
            break
    if not street and len(streets) == 1:
        street = streets[0]
    if not streets:
        raise IllegalError(f"{game.name} has no raise whose size could vary")
    if not street:
        raise InputError(
            f"{game.name} has bets on several streets; name one, as in {streets[0]}={sizes}"
        )
    if street not in streets:
        raise InputError(f"{game.name} has no bet called {show(named)}; {suggest(street, streets)}")
    return Axis(("raises", street, "bet"), [item.split("+") for item in _items(sizes)])


def paytable_axis(key: TableKey, tables: Iterable[AnyTable]) -> Axis:
    return Axis(_Pay(key, ""), list(tables))


def pay_axis(game: Game, table: TableLike, typed: str) -> Axis:
    """ "full house=2,3,7:2", "AKs=20,25" or "Jackpot=20%,25%". A hand that is lacking is added."""
    name, equals, pays = typed.partition("=")
    if not equals:
        raise MalformedError(f'{show(typed)} needs a hand and its pays, as in "full house=2,3"')
    if (key := game.find_table(table)) not in game.tables():
        raise IllegalError(f"{key} has no paytable yet; give the game one first")
    if len(named := named_dials(dials_of(game, key), name.strip())) == 1:
        return Axis(_Pay(key, named[0].line.key), _items(pays))
    if named or game.tables()[key].listed:
        lines = "; ".join(str(dial.line) for dial in dials_of(game, key))
        raise InputError(f"{show(name)} is not one line of {key}; it has {lines}")
    return Axis(_Pay(key, HandLine.parse(name).key), _items(pays))


def _with_pay(game: Game, place: _Pay, value: Any) -> Game:
    key, name = place
    if not name:
        return with_paytable(game, key, value)
    dials, table = dials_of(game, key), game.tables()[key]
    values = [dial.value for dial in dials]
    try:
        for n, dial in enumerate(dials):
            if dial.line.key == name:
                read = parse_share if isinstance(dial.line, Contribution) else parse_side_pay
                return with_dials(game, key, [*values[:n], read(value), *values[n + 1 :]])
        if table.listed:
            raise IllegalError("a table that names cards gets no new line; add it to the table")
        added = Paytable.parse(table.typed() | {name: value}, ranking=table.ranking, side=True)
        return with_paytable(game, key, replace(added, for_one=table.for_one))
    except InputError as error:
        raise MalformedError(f"the sweep: {name}={value}: {error}") from None


def _items(typed: str) -> list[str]:
    items = [item.strip() for item in typed.split(",")]
    if not all(items) or re.search(r"(^|,)\s*0\d|[$€£¥]\d+,\d{3}", typed):
        raise MalformedError(
            f"{show(typed)} is not a list; commas go between values only, as in 1.5,2,1000"
        )
    return items
