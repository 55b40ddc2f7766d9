"""The rules and pays in which two games differ, and the games that lie between the two."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from house.errors import InputError
from house.game.files.writing import game_to_dict, rules_of
from house.game.keys import FORMAT
from house.game.model import Game

Path = tuple[str | int, ...]

_TABLE_FORMS = ("pays", "lines", "options")


@dataclass(frozen=True, eq=False)
class Difference:
    """One rule or pay that two games do not share."""

    key: str
    """Its dotted path in a game file, with side bets and meters by name: "ante.pays.flush"."""
    before: Any
    """Its value as a game file spells it; None where the file leaves it out."""
    after: Any
    """The same, in the later game."""
    old_path: Path
    """Its place in the earlier game's file, or where it would be."""
    new_path: Path
    """The same, in the later game's."""


Bundle = tuple[Difference, ...]
"""Differences that are really one change."""


@dataclass(frozen=True)
class _Place:
    """A key's path in the rules with their lists keyed by name, and in each game's file."""

    names: Path = ()
    old: Path = ()
    new: Path = ()

    def inner(self, step: str | int, old: Any, new: Any) -> "_Place":
        def in_file(holder: Any) -> str | int:
            listed = isinstance(holder, _ByName)
            return [*holder, step].index(step) if listed else step

        return _Place((*self.names, step), (*self.old, in_file(old)), (*self.new, in_file(new)))


class _ByName(dict[str, Any]):
    """A list of a game file, keyed by its items' names so that one can come or go alone."""


class Differences:
    """What must change to make one game's rules into another's."""

    def __init__(self, old: Game, new: Game) -> None:
        self._new = new
        self._later_names = later_names(old, new)
        self._from = _keyed(_stated(old, rules_of(old)), self._later_names)
        self._to = _keyed(_stated(new, rules_of(new)), {})
        spelt_old, spelt_new = (_stated(game, game_to_dict(game)) for game in (old, new))
        self._paths = {
            Difference(
                ".".join(str(step + 1 if isinstance(step, int) else step) for step in place.names),
                value_at(spelt_old, place.old),
                value_at(spelt_new, place.new),
                place.old,
                place.new,
            ): place.names
            for place in _differing(self._from, self._to, _Place())
        }

    def bundles(self) -> list[Bundle]:
        """Every difference, in the order of a game file's keys."""
        bundles: dict[object, list[Difference]] = {}
        for one in self._paths:
            bundles.setdefault(self._bundle(one), []).append(one)
        return list(map(tuple, bundles.values()))

    def game_with(self, made: Collection[Difference]) -> Game | None:
        """The earlier game with only these changes; None if that is no game.

        Nor is it one if a default or another key would undo any of them.
        """
        data = deepcopy(self._from)
        for one in made:
            *owner, last = path = self._paths[one]
            if (value := value_at(self._to, path)) is None:
                del value_at(data, tuple(owner))[last]
            else:
                value_at(data, tuple(owner))[last] = value
        rules = _listed(data)
        try:
            game = Game.from_dict({"format": FORMAT, "name": self._new.name, **rules})
        except InputError:
            return None
        return game if _stated(game, rules_of(game)) == rules else None

    def side_bet_ids(self, made: Collection[Difference]) -> dict[str, str]:
        """As `later_names`, but only for the bets that these changes have not yet renamed."""
        done = {self._paths[one] for one in made}
        return {
            old: new
            for old, new in self._later_names.items()
            if ("side_bets", new, "name") not in done
        }

    def _bundle(self, one: Difference) -> object:
        path = self._paths[one]
        *owner, last = path
        if last in (*_TABLE_FORMS, "in_play") and len(owner) == (2 if "side_bets" in owner else 1):
            old, new = (value_at(rules, tuple(owner)) for rules in (self._from, self._to))
            if any((form in old) != (form in new) for form in _TABLE_FORMS):
                return "another form of table", *owner
        if (
            not self._new.dealer
            and path[0] in ("ante", "blind", "raises")
            and path[1:2] == ("pays",)
        ):
            return "the one table of every bet", path[1:], repr((one.before, one.after))
        return one


def value_at(data: Any, path: Path) -> Any:
    """None if the data has no such place."""
    for step in path:
        try:
            data = data[step]
        except (LookupError, TypeError):
            return None
    return data


def later_names(old: Game, new: Game) -> dict[str, str]:
    """For each side bet of the earlier game, the name that it has in the later.

    A bet that goes, where one on the same cards comes, was renamed.
    """
    names = {bet.name: bet.name for bet in old.side_bets}
    arrivals = [bet for bet in new.side_bets if bet.name not in names]
    for bet in old.side_bets:
        kind = bet.cards, bet.uses, bet.paid_on
        alike = [one for one in arrivals if (one.cards, one.uses, one.paid_on) == kind]
        if alike and bet.name not in [one.name for one in new.side_bets]:
            names[bet.name] = alike[0].name
            arrivals.remove(alike[0])
    return names


def _stated(game: Game, data: dict[str, Any]) -> dict[str, Any]:
    """Without the format, and with the dealer's cards, which a file may leave to be implied."""
    dealer = {"dealer": data["dealer"] | {"cards": game.dealer.cards}} if game.dealer else {}
    return {key: value for key, value in data.items() if key != "format"} | dealer


def _keyed(rules: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    bets = _ByName()
    for bet in rules.get("side_bets", ()):
        meters = _ByName({meter["name"]: meter for meter in bet.get("meters", ())})
        bets[names.get(bet["name"], bet["name"])] = bet | {"meters": meters}
    return rules | {"side_bets": bets}


def _listed(data: Any) -> Any:
    """The reverse of `_keyed`."""
    if isinstance(data, _ByName):
        return list(map(_listed, data.values()))
    if not isinstance(data, dict):
        return data
    return {key: _listed(one) for key, one in data.items() if one or not isinstance(one, _ByName)}


def _differing(old: Any, new: Any, place: _Place) -> Iterator[_Place]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and place.names != ("board",):
        for key in _merged(old, new):
            yield from _differing(old.get(key), new.get(key), place.inner(key, old, new))
    elif _same_lines(old, new):
        for n, lines in enumerate(zip(old, new, strict=True)):
            yield from _differing(*lines, place.inner(n, old, new))
    else:
        yield place


def _merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The keys of both. One that only `old` has follows the key that it follows there."""
    keys, after = list(new), 0
    for key in old:
        if key not in new:
            keys.insert(after, key)
        after = keys.index(key) + 1
    return keys


def _same_lines(old: Any, new: Any) -> bool:
    """Whether two listed paytables differ in their pays alone."""

    def lines(table: Any) -> list[Any] | None:
        listed = isinstance(table, list) and isinstance(table[0], dict)
        return [line | {"pays": None} for line in table] if listed else None

    return lines(old) is not None and lines(old) == lines(new)
