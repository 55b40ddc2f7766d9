"""The games of a sweep: every combination of the values given for some of a game's rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from functools import reduce
from itertools import product
from math import prod
from operator import getitem
from typing import Any, NamedTuple

from house.design.axes import Axis, KeyPath, Pay, Special, Value
from house.design.dials import dials_of, with_dials
from house.errors import IllegalError, InputError
from house.game.files.editing import with_paytable
from house.game.files.writing import game_to_dict, rules_hash
from house.game.keys import FORMAT
from house.game.model import Game
from house.game.paytable import Paytable

MAX_GAMES = 10_000


class RuleSet(NamedTuple):
    """One game of a grid, and the value that it has at each key that varies."""

    game: Game
    varied: dict[str, str]


@dataclass(frozen=True)
class Grid:
    sets: list[RuleSet]
    skipped: Counter[str]
    """How many combinations are not games, by the reason."""
    repeats: int
    """How many are the same game as an earlier one."""


def grid(game: Game, axes: Iterable[Axis]) -> Grid:
    """All checked before any is solved. The last axis varies fastest; equal games count once."""
    joined: dict[KeyPath | Pay, Axis] = {}
    for axis in axes:
        earlier = joined[axis.place].values if axis.place in joined else ()
        joined[axis.place] = replace(axis, values=earlier + axis.values)
    if (size := prod(len(axis.values) for axis in joined.values())) > MAX_GAMES:
        raise IllegalError(
            f"this grid has {size:,} games, and the limit is {MAX_GAMES:,}; split it"
        )
    adds_dealer = ("dealer",) in joined or {("dealer", "hand"), ("dealer", "qualifies")} <= {
        *joined
    }
    if not game.dealer and not adds_dealer and any(place[0] == "dealer" for place in joined):
        raise IllegalError(f"{game.name} has no dealer whose rules could vary")
    sets: dict[str, RuleSet] = {}
    skipped: Counter[str] = Counter()
    for values in product(*(axis.values for axis in joined.values())):
        try:
            made = _rule_set(game, list(zip(joined.values(), values, strict=True)))
            sets.setdefault(_identity(made.game), made)
        except InputError as error:
            skipped[str(error)] += 1
    if not sets:
        raise IllegalError(f"no combination is a game: {skipped.most_common(1)[0][0]}")
    return Grid(list(sets.values()), skipped, size - skipped.total() - len(sets))


def _rule_set(base: Game, chosen: list[tuple[Axis, Value]]) -> RuleSet:
    """Whatever is inside a section that is left out does not count."""
    pays = [(a.place, v.held) for a, v in chosen if isinstance(a.place, Pay)]
    keys = [(a, a.place, v.held) for a, v in chosen if not isinstance(a.place, Pay)]
    changed = {place: held for _, place, held in keys if not isinstance(held, Special)}
    left_out = {
        axis.key: place[:-1] if axis.is_required else place
        for axis, place, held in keys
        if held is Special.LEFT_OUT
    }
    data = game_to_dict(base) | {"format": FORMAT}
    if any(place[0] == "board" for place in [*changed, *left_out.values()]):
        data["board"] = asdict(base.board)
    for place in sorted(changed, key=len):
        _put(data, place, deepcopy(changed[place]))
    _make_way(data, changed)
    for place in sorted(set(left_out.values()), key=_last_item_first, reverse=True):
        _remove(data, place)
    game = Game.from_dict(data)
    for pay, held in pays:
        game = _with_pay(game, pay, held)

    def counts(axis: Axis) -> bool:
        place = axis.place.table.path(base) if isinstance(axis.place, Pay) else axis.place
        return axis.key in left_out or all(place[: len(out)] != out for out in left_out.values())

    return RuleSet(game, {axis.key: value.shown for axis, value in chosen if counts(axis)})


def _put(data: Any, place: KeyPath, value: object) -> None:
    for step in place[:-1]:
        if isinstance(step, str) and not isinstance(data.get(step), dict | list):
            data[step] = {}
        data = data[step]
    data[place[-1]] = value


def _remove(data: Any, place: KeyPath) -> None:
    try:
        del reduce(getitem, place[:-1], data)[place[-1]]
    except LookupError:
        return  # the game does not have it


def _last_item_first(place: KeyPath) -> list[tuple[bool, str | int]]:
    return [(isinstance(step, int), step) for step in place]


def _make_way(data: dict[str, Any], changed: Mapping[Any, object]) -> None:
    """Drop a key of the starting game that a varied one takes the place of."""

    def drop(*place: str | int) -> None:
        if place not in changed:
            _remove(data, place)

    rivals = {"qualifies": ["calls"], "calls": ["qualifies"]}
    rivals |= {"pays": ["options", "in_play", "lines"], "options": ["pays", "in_play", "lines"]}
    for place in changed:
        for depth, step in enumerate(place):
            is_whole = depth == len(place) - 1 or step == "calls"
            for rival in rivals.get(step, ()) if is_whole else ():
                drop(*place[:depth], rival)
    if changed.get(("dealer", "hand"), "any") != "any":  # each of those has its own cards
        drop("dealer", "cards")
    player = data["player"]
    if str(player.get("cards")).lower() not in ("3", "three") or player.get("hand"):
        drop("player", "sets_point")


def _with_pay(game: Game, place: Pay, value: Any) -> Game:
    key, name = place
    if not name:
        return with_paytable(game, key, value)
    if value is Special.KEPT or key not in game.tables():
        return game
    dials, table = dials_of(game, key), game.tables()[key]
    if value is Special.LEFT_OUT:
        lines = tuple(one for one in table if one.line.key != name)
        return with_paytable(game, key, replace(table, lines=lines))
    if any(dial.line.key == name for dial in dials):
        return with_dials(game, key, [value if d.line.key == name else d.value for d in dials])
    if table.listed:
        raise IllegalError("a table that names cards gets no new line; add it to the table")
    added = Paytable.parse(table.typed() | {name: value}, ranking=table.ranking, side=True)
    return with_paytable(game, key, replace(added, for_one=table.for_one))


def _identity(game: Game) -> str:
    """The rules hash, without what is done if a dealer who always qualifies does not."""
    if game.dealer.always_qualifies:
        wagers = {**game.wagers, "raises": game.raises}
        plain = {
            name: one.model_copy(update={"if_unqualified": None}) for name, one in wagers.items()
        }
        game = game.model_copy(update=plain)
    return rules_hash(game)
