"""What a sweep varies: a key of the game file, as people type it, and the values to try there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from house.design.dials import Contribution, dials_of, named_dials
from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game import TableKey, game_to_dict
from house.game.amounts import parse_share, parse_side_pay
from house.game.deal import Street
from house.game.files.schema import KeySpec, game_schema, section_at
from house.game.keys import keys_of
from house.game.lines import HandLine
from house.game.model import Game, TableLike
from house.game.paytable import AnyTable
from house.text.toml import FieldError, parse_toml, plain_word

KeyPath = tuple[str | int, ...]

_NOT_RULES = ("format", "name", "description")
_HOLDS_ENTRIES = ("paytable", "options", "board", "needs", "calls", "lines")
_STREETS = ("flop", "turn", "river")
_ITEM = re.compile(r'"[^"]*"|[\[\]{},]')


class Special(StrEnum):
    """The two values that every key takes."""

    LEFT_OUT = "none"
    KEPT = "keep"


class Pay(NamedTuple):
    """A table's line or contribution by its key, or with no key the whole table."""

    table: TableKey
    line: str


class Value(NamedTuple):
    """A value as a game file would hold it, and as it is shown."""

    held: Any
    shown: str


@dataclass(frozen=True)
class Axis:
    """The values to try at one key of the game file, or in one of its paytables."""

    key: str
    """In full, with its steps parted by dots."""
    place: KeyPath | Pay
    values: tuple[Value, ...]
    side_bet: str = ""
    """The side bet whose rules it changes, if any."""
    is_required: bool = False
    """Whether leaving it out leaves out its section, as a decision with no `bet` is none."""


@dataclass(frozen=True)
class VariableKey:
    """A rule of one game that a sweep may vary, for a form to offer."""

    key: str
    label: str
    help: str
    present: str
    """Its value now, as a sweep takes it."""
    choices: dict[str, str]
    """Each value with its label. It is empty where values are typed, as hands and pays are."""


def read_axes(game: Game, vary: Mapping[str, Any]) -> list[Axis]:
    """A key's values are a list, or a text with commas between them."""
    axes = [read_axis(game, key, values) for key, values in vary.items()]
    streets = list(map(game.board.name, game.board.streets))
    for axis in axes if all(axis.place[0] != "board" for axis in axes) else ():
        owner, _, inner = axis.key.partition(".")
        if owner == "raises" and (street := inner.split(".")[0]) in set(_STREETS) - {*streets}:
            mend = " or ".join(f"raises.{one}" for one in streets)
            raise IllegalError(f"{axis.key}: {game.name} has no {street}; vary {mend}")
    return axes


def read_axis(game: Game, key: str, values: object) -> Axis:
    """Each value is checked alone. Whether it fits the game's other rules is for the grid."""
    found = _find(game, key)
    if isinstance(found, Pay):
        return _pay_axis(game, found, values)
    place, spec, name = found
    is_entry = not name.endswith(spec.path.rpartition(".")[2]) or isinstance(place[-1], int)
    read = []
    for typed in _listed(name, values):
        value = _value(name, typed)
        if name == "ante" and value.held is Special.LEFT_OUT:
            raise IllegalError("every game has an ante, so it cannot be left out")
        if not is_entry and not isinstance(value.held, Special):
            value = value._replace(held=_checked(name, spec, value.held))
        read.append(value)
    inside_side_bet = place[0] == "side_bets" and len(place) > 2
    side_bet = game.side_bets[int(place[1])].name if inside_side_bet else ""
    is_required = spec.required and len(place) > 1 and not is_entry
    return Axis(name, place, tuple(read), side_bet, is_required)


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
    return read_axis(game, f"raises.{street}.bet", sizes)


def paytable_axis(key: TableKey, tables: Mapping[str, AnyTable]) -> Axis:
    """Whole tables, each under the name that it is shown by."""
    values = tuple(Value(table, name) for name, table in tables.items())
    return Axis(_table_name(key), Pay(key, ""), values, key.slot if key.is_side_bet else "")


def pay_axis(game: Game, table: TableLike, typed: str) -> Axis:
    """ "full house=2,3,7:2", "AKs=20,25" or "Jackpot=20%,25%". A hand that is lacking is added."""
    name, equals, pays = typed.partition("=")
    if not equals:
        raise MalformedError(f'{show(typed)} needs a hand and its pays, as in "full house=2,3"')
    return _pay_axis(game, Pay(game.find_table(table), name.strip()), pays)


def variable_keys(game: Game) -> list[VariableKey]:
    """The main game's rules and pays, and each wager that may be left out."""
    data, found = game_to_dict(game), []
    either = {str(Special.KEPT): "Kept", str(Special.LEFT_OUT): "Left out"}
    labels = {spec.path: spec.label for spec in game_schema()}
    for spec in game_schema():
        *owners, name = spec.path.split(".")
        section: Any = data
        for step in owners:
            section = section.get(step) if section is not None else None
        if section is None or name in (*_NOT_RULES, "in_play"):
            continue
        label = f"{labels['.'.join(owners)]}: {spec.label}" if owners else spec.label
        if spec.type == "section" and name in section and (owners or name == "blind"):
            found.append(VariableKey(spec.path, label, spec.help, Special.KEPT.value, either))
        elif spec.type not in ("section", "list", *_HOLDS_ENTRIES):
            choices = {"true": "Yes", "false": "No"} if spec.type == "flag" else spec.labels
            present = _spelt(section.get(name, spec.default))
            if choices and present not in choices:
                present, choices = Special.LEFT_OUT.value, {"none": "As usual"} | choices
            found.append(VariableKey(spec.path, label, spec.help, present, choices))
    for key, table in game.tables().items():
        if key.is_side_bet:
            name = f"side_bets.{key.slot}"
            found.append(VariableKey(name, key.slot, "A side bet.", Special.KEPT.value, either))
            continue
        for line, pay in table:
            name, label = f"{_table_name(key)}.{line.key}", f"{game.title(key)}: {line}"
            present = table.show(pay).replace(",", "")
            found.append(VariableKey(name, label, "What this hand pays.", present, {}))
    return found


class _Found(NamedTuple):
    place: KeyPath
    spec: KeySpec
    """The declared key that it is, or is an entry of."""
    name: str


def _find(game: Game, typed: str) -> _Found | Pay:
    """Follows a dotted key through the declared ones. An item of a list goes by name or number."""
    specs = {spec.path: spec for spec in game_schema()}
    steps = [step.strip() for step in typed.split(".")]
    if _loose(steps[0]) not in map(_loose, specs) and _item(game_to_dict(game), "side_bets", steps):
        steps.insert(0, "side_bets")
    place: KeyPath = ()
    prefix = ""
    names: list[str] = []
    held: Any = game_to_dict(game)
    while True:
        inner = {_loose(p[len(prefix) :]): s for p, s in specs.items() if p.startswith(prefix)}
        if (spec := inner.get(_loose(steps.pop(0)))) is None:
            raise _unknown(game, typed, prefix, names)
        name = spec.path[len(prefix) :]
        if prefix == "raises." and name in ("deal", "preflop"):
            name = game.board.name(Street.PREFLOP)
            spec = specs[prefix + name]
        if name in _NOT_RULES:
            raise IllegalError(f"{name} is not a rule, so it cannot vary")
        place, names, prefix = (*place, name), [*names, name], f"{spec.path}."
        if steps and any(path.startswith(f"{spec.path}[].") for path in specs):
            if not (item := _item(held, name, steps)):
                known = [str(one.get("name", n)) for n, one in enumerate(held.get(name, ()), 1)]
                mend = suggest(steps[0], known) if known else "the game has none"
                raise InputError(f"{'.'.join(names)} has no {show(steps[0])}; {mend}")
            index, length = item
            held, prefix, steps = held[name][index], f"{spec.path}[].", steps[length:]
            place, names = (*place, index), [*names, str(held.get("name", index + 1))]
        else:
            held = held.get(name, {})
        if not steps:
            return _Found(place, spec, ".".join(names))
        if spec.type != "section" and not prefix.endswith("[]."):
            return _entry(game, _Found(place, spec, ".".join(names)), held, steps)


def _entry(game: Game, table: _Found, held: Any, steps: list[str]) -> _Found | Pay:
    """An entry of a key whose value is a table: a line's pay, a street's cards, a size's hand."""
    place, spec, name = table
    if spec.type not in _HOLDS_ENTRIES:
        raise InputError(f"{name} has no keys inside it; vary {name} itself")
    if place[-1] in ("pays", "pays_on_loss", "bonus"):
        owner = game.side_bets[int(place[1])].name if place[0] == "side_bets" else place[1]
        return Pay(TableKey(str(place[0]), str(owner)), ".".join(steps))
    if spec.type == "options":
        options = {plain_word(option): option for option in held}
        if plain_word(steps[0]) not in options:
            mend = suggest(steps[0], held) if held else "the wager has none"
            raise InputError(f"{name} has no option {show(steps[0])}; {mend}")
        steps = [options[plain_word(steps[0])], *(HandLine.parse(one).key for one in steps[1:2])]
    elif spec.type == "board":
        if (street := plain_word(".".join(steps))) not in _STREETS:
            raise InputError(f"{name} has no street {show(street)}; {suggest(street, _STREETS)}")
        steps = [street]
    else:
        steps = [HandLine.parse(steps[0]).key if spec.type == "paytable" else ".".join(steps)]
    return _Found((*place, *steps), spec, ".".join([name, *steps]))


def _item(owner: Any, name: str, steps: Sequence[str]) -> tuple[int, int] | None:
    """The place in a list that some steps begin with, and how many they are: a name has dots."""
    items = owner.get(name, ())
    for length in range(len(steps), 0, -1):
        typed = plain_word(".".join(steps[:length]))
        for index, item in enumerate(items):
            if typed in (plain_word(item.get("name", str(index + 1))), str(index + 1)):
                return index, length
    return None


def _unknown(game: Game, typed: str, prefix: str, names: Sequence[str]) -> InputError:
    """With the nearest whole key. One that was typed without its section is found too."""
    inner = [spec.path[len(prefix) :] for spec in game_schema() if spec.path.startswith(prefix)]
    known = [
        ".".join([*names, path]) for path in inner if "[]" not in path and path not in _NOT_RULES
    ]
    known += [] if prefix else [f"side_bets.{bet.name}" for bet in game.side_bets]
    misplaced = [key for key in known if _loose(key.rpartition(".")[2]) == _loose(typed)]
    if 1 <= len(misplaced) <= 3:
        mend = f"did you mean {' or '.join(map(repr, misplaced))}?"
    elif not (mend := suggest(typed, known)).startswith("did"):
        mend = suggest(typed, [key for key in known if key.count(".") <= len(names)])
    return InputError(f"{show(typed)} is not a key of a game file; {mend}")


def _loose(key: str) -> str:
    return plain_word(key).replace("_", "")


def _table_name(key: TableKey) -> str:
    return f"side_bets.{key.slot}.pays" if key.is_side_bet else ".".join(key)


def _pay_axis(game: Game, pay: Pay, values: object) -> Axis:
    key, typed = pay
    if key not in game.tables():
        others = ", ".join(map(_table_name, game.tables())) or "none"
        raise IllegalError(f"{key} has no paytable yet; give it one first. The game has: {others}")
    if len(named := named_dials(dials_of(game, key), typed)) == 1:
        line = named[0].line
    elif named or game.tables()[key].listed:
        lines = "; ".join(str(dial.line) for dial in dials_of(game, key))
        raise InputError(f"{show(typed)} is not one line of {key}; it has {lines}")
    else:
        line = HandLine.parse(typed)
    name, read = f"{_table_name(key)}.{line.key}", []
    for one in _listed(name, values):
        held, shown = _value(name, one)
        try:
            if not isinstance(held, Special):
                held = parse_share(held) if isinstance(line, Contribution) else parse_side_pay(held)
        except InputError as error:
            raise MalformedError(f"{typed}={shown}: {error}") from None
        read.append(Value(held, shown))
    return Axis(name, Pay(key, line.key), tuple(read), key.slot if key.is_side_bet else "")


def _listed(name: str, values: object) -> list[object]:
    if isinstance(values, str):
        items = [item.strip() for item in _parted(values)]
        if not all(items) or re.search(r"(^|,)\s*0\d|[$€£¥]\d+,\d{3}", values):
            raise MalformedError(
                f"{name}: {show(values)} is not a list; commas go between values only, as in "
                "1.5,2,1000"
            )
        return list(items)
    listed = isinstance(values, Iterable) and not isinstance(values, Mapping)
    if not (found := [*values] if listed else [values]):  # type: ignore[misc]
        raise MalformedError(f"{name} has no values to try; give it some")
    return found


def _parted(text: str) -> Iterator[str]:
    """At the commas that are in no quotes, brackets or braces."""
    start = depth = 0
    for found in _ITEM.finditer(text):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if found[0] == "," and not depth:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _value(name: str, typed: object) -> Value:
    if typed is None:
        return Value(Special.LEFT_OUT, Special.LEFT_OUT.value)
    if isinstance(typed, str) and plain_word(typed) in list(Special):
        return Value(Special(plain_word(typed)), plain_word(typed))
    if isinstance(typed, str) and typed.startswith(("{", "[", '"')):
        typed = parse_toml(f"value = {typed}", name)["value"]
    return Value(typed, _spelt(typed))


def _checked(name: str, spec: KeySpec, held: Any) -> Any:
    """The value as a file would hold it, if the key's own reader takes it."""
    owner, _, field = spec.path.rpartition(".")
    if spec.type == "sizes" and isinstance(held, str):
        held = held.split("+")
    try:
        if spec.type == "flag":
            return TypeAdapter(bool).validate_python(held)
        if spec.type == "section":
            if not isinstance(held, Mapping):
                raise MalformedError(f"{show(held)} should be keep, none or a table in {{braces}}")
            section_at(spec.path).from_dict(held)
        elif read := keys_of(section_at(owner))[field].type.read:
            read(held)
    except ValidationError:
        raise MalformedError(f"{name}: {show(held)} should be true or false") from None
    except FieldError as error:
        raise error.under(name)[0] from None
    except InputError as error:
        raise MalformedError(f"{name}: {error}") from None
    return held


def _spelt(value: object) -> str:
    """On one line, and without the quotes that a file would need."""
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key} = {_spelt(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return "+".join(map(_spelt, value))
    if value is None:
        return Special.LEFT_OUT.value
    return str(value).lower() if isinstance(value, bool) else " ".join(str(value).split())
