"""A game's data as TOML text: a new file with the keys' help as comments, or a user's, amended."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from functools import reduce
from operator import getitem
from typing import Any, TypeGuard

import tomlkit
from tomlkit.items import InlineTable, Item

from house.errors import InputError
from house.game.files.schema import KeySpec, game_schema
from house.game.lines import HandLine
from house.text.toml import add_quotes, comment_of, plain_word, toml_lines

_OPENING = "A game file for double-holdem. Edit it, then run: double-holdem analyze FILE"
_NEED_A_DEALER = ("if_unqualified", "pays_on_loss", "wins_ties", "paid_on", "if_not_winning")
_TABLES = ("pays", "pays_on_loss", "bonus")
_HEADED = (*_TABLES, "options", "calls")


def commented(data: dict[str, Any]) -> str:
    """Each key's help stands above its first use."""
    unsaid = {spec.path: spec for spec in game_schema() if _may_apply(spec.path, data)}
    return "\n".join([*_comment(_OPENING), *_table(data, "", unsaid)]) + "\n"


def _may_apply(path: str, game: dict[str, Any]) -> bool:
    """Whether a key is of any use with this game's deal, and so worth suggesting."""
    section, _, key = path.rpartition(".")
    board = game.get("board")
    if section == "raises" and key in ("deal", "preflop"):
        return (key == "preflop") == (board is None)
    if section == "raises" and key in ("flop", "turn", "river"):
        return board is None or key in board
    if key == "sets_point":
        return "hand" not in game["player"]
    return "dealer" in game or key not in _NEED_A_DEALER


def _table(data: dict[str, Any], path: str, unsaid: dict[str, KeySpec]) -> Iterator[str]:
    """Its own keys, and then those that have headings."""
    inside = (key[len(path) :] for key in unsaid if key.startswith(path))
    known = {*data, "in_play"}
    if "lines" in data or "options" in data:
        known |= {"pays", "lines"}
    if absent := [name for name in inside if name.isidentifier() and name not in known]:
        yield from _comment(f"You may add: {', '.join(absent)}.")
    if data.get("in_play") == next(iter(data.get("options", [""]))):
        del data["in_play"]
    headed: dict[str, Any] = {
        key: value
        for key, value in data.items()
        if (not path and isinstance(value, dict | list) and key != "board")
        or (key in _HEADED and path.count(".") == 1 and isinstance(value, dict))
    }
    for key, value in data.items():
        if key not in headed:
            yield from _help(unsaid.pop(path + key, None))
            pushes = value == 0 and path.removesuffix(".").endswith(_TABLES)
            written = _inline("push" if pushes else value)
            yield f"{tomlkit.key(key).as_string()} = {written.as_string()}"
    for key, value in headed.items():
        name = path.replace("[]", "") + key
        if isinstance(value, list):
            items, heading, inner_path = value, f"[[{name}]]", f"{path}{key}[]."
        else:
            items, heading, inner_path = [dict(value)], f"[{name}]", f"{path}{key}."
        for item in items:
            yield from ["", *_help(unsaid.pop(path + key, None)), heading]
            yield from _table(item, inner_path, unsaid)


def _help(spec: KeySpec | None) -> list[str]:
    if spec is None or spec.type in ("text", "prose", "format"):
        return []
    words = [f"  {word}: {text}" for word, text in spec.choices.items() if text]
    how = ' Write 3, 1.5, "3:2", "8 for 1" or "push".' if spec.path.endswith(".pays") else ""
    return [line for text in (spec.help + how, *words) for line in _comment(text)]


def _comment(text: str) -> list[str]:
    """An indented item's later lines are indented further."""
    indent = "    " if text.startswith(" ") else ""
    plain = text.replace("`", "")
    lines = textwrap.wrap(plain, 78, subsequent_indent=indent, break_on_hyphens=False)
    return [f"# {line}" for line in lines]


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        pairs = (
            f"{tomlkit.key(k).as_string()} = {_inline(v).as_string()}" for k, v in value.items()
        )
        return tomlkit.value(f"{{ {', '.join(pairs)} }}" if value else "{}")
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(any(isinstance(item, dict) for item in value))
    item: Item = tomlkit.item(value)
    return item


def strategy_document(data: dict[str, Any]) -> str:
    """A strategy's file, with one preference or rule to a line."""
    lines = _comment("A strategy for double-holdem. To price it: double-holdem strategy GAME FILE")
    for key, value in data.items():
        if isinstance(value, dict):
            ((name, items),) = value.items()
            listed = "".join(f"\n  {_inline(item).as_string()}," for item in items)
            lines += ["", f"[{key}]", f"{name} = [{listed}\n]" if items else f"{name} = []"]
        else:
            lines.append(f"{key} = {_inline(value).as_string()}")
    return "\n".join(lines) + "\n"


def amended(text: str, was: dict[str, Any], now: dict[str, Any]) -> str:
    """`text`, whose data is `was`, with only those keys changed that differ in `now`."""
    document = tomlkit.parse(add_quotes(text))
    _amend(document, (), was, now)
    return document.as_string()


def with_comments_of(earlier: str, text: str) -> str:
    """`text`, with each comment that it has lost put back where `earlier` had it.

    A comment at the end of a line that is gone keeps that line with it, to say what it was about.
    """
    old, new = toml_lines(add_quotes(earlier)), toml_lines(text)
    steps = SequenceMatcher(None, old, new).get_opcodes()
    changed = [line for tag, _, _, start, end in steps if tag != "equal" for line in new[start:end]]
    moved = Counter(map(comment_of, changed))
    lines = []
    for tag, old_start, old_end, start, end in steps:
        gone = [] if tag == "equal" else old[old_start:old_end]
        for line in filter(comment_of, gone):
            comment = comment_of(line)
            if moved[comment]:
                moved[comment] -= 1
            elif line.lstrip() == comment or "\n" in line:
                lines.append(comment)
            else:
                lines.append(f"# was: {line.lstrip()}")
        lines += new[start:end]
    return "\n".join(lines)


def _amend(
    document: Any, path: tuple[str | int, ...], was: dict[str, Any], now: dict[str, Any]
) -> None:
    for key in {**was, **now}:
        old, new = was.get(key), now.get(key)
        if old == new:
            continue
        table = reduce(getitem, path, document)  # a view of dotted keys is stale after a change
        typed = key if key in table else next((k for k in table if _loose(k) == _loose(key)), key)
        held = table.get(typed)
        if new is None:
            table.pop(typed, None)
        elif isinstance(held, Mapping) and isinstance(old, dict) and isinstance(new, dict):
            _amend(document, (*path, typed), old, new)
        elif _tables(held) and _tables(old) and _tables(new) and len(held) == len(old) == len(new):
            for place in range(len(held)):
                _amend(document, (*path, typed, place), old[place], new[place])
        elif isinstance(new, dict) and key in _HEADED and not isinstance(table, InlineTable):
            table[typed] = _headed(new)
        else:
            table[typed] = _inline(new) if path else new


def _headed(data: dict[str, Any]) -> Item:
    table = tomlkit.table()
    table.update({key: _inline(value) for key, value in data.items()})
    return table.add(tomlkit.nl())


def _tables(value: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(isinstance(item, Mapping) for item in value)


def _loose(key: str) -> str:
    with suppress(InputError):
        key = HandLine.parse(key).key
    return plain_word(key).replace("_", "")
