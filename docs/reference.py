"""Writes docs/reference.md from the docstrings: python docs/reference.py"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

PACKAGES = (
    *("house", "house.game", "house.analysis", "house.design", "house.report"),
    "house.vendor",
    *("house.cardroom", "house.cardroom.phh", "house.tournament"),
)
OPENING = """\
# Python reference

Every public name, by the package that exports it. [Python](python.md) shows them at work. A name
that several packages export is described once. This page is written from the docstrings, by
`python docs/reference.py`.
"""


def summary(thing: object) -> str:
    """The first paragraph of a docstring that someone wrote."""
    text = vars(thing).get("__doc__") if inspect.isclass(thing) else thing.__doc__
    made_up = not text or re.match(r"\w+\(.*\)$", text, re.S)
    return "" if made_up else " ".join(inspect.cleandoc(str(text)).split("\n\n")[0].split())


def parameters(function: Any) -> str:
    """Names and plain defaults. The types are in the source, for an editor to show."""
    try:
        listed = inspect.signature(function).parameters.values()
    except ValueError:
        return "(...)"
    shown = []
    for one in listed:
        if one.kind is one.KEYWORD_ONLY and not any(text[0] == "*" for text in shown):
            shown.append("*")
        name = str(one.replace(annotation=one.empty, default=one.empty))
        plain = one.default is None or type(one.default) in (bool, int, str) or one.default == ()
        default = f"={one.default!r}" if plain else "=..."
        shown += [name + default * (one.default is not one.empty)] * (name not in ("self", "cls"))
    return f"({', '.join(shown)})"


def fields(cls: type) -> list[str]:
    if issubclass(cls, Enum):
        return [member.name for member in cls]
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls) if field.name[0] != "_"]
    return list(getattr(cls, "model_fields", None) or getattr(cls, "_fields", ()))


def members(cls: type) -> Iterator[str]:
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("house.")]
    found = {name: member for base in ours for name, member in vars(base).items() if name[0] != "_"}
    bare = [f"`{name}`" for name in fields(cls)]
    for name, member in found.items():
        if isinstance(member, property | cached_property):
            title = name
        elif inspect.isfunction(getattr(member, "__func__", member)):
            title = name + parameters(getattr(member, "__func__", member))
        else:
            continue
        if summary(member):
            yield f"- `{title}`: {summary(member)}"
        else:
            bare.append(f"`{title}`")
    if bare:
        yield f"- {', '.join(bare)}"


def entry(name: str, thing: Any) -> Iterator[str]:
    if inspect.isclass(thing):
        called = "__init__" in vars(thing) and not fields(thing)
        yield f"### `{name}{parameters(thing) if called else ''}`\n\n{summary(thing)}"
        yield "\n".join(members(thing))
    else:
        yield f"### `{name}{parameters(thing)}`\n\n{summary(thing)}"


def exports() -> Iterator[tuple[str, str, Any]]:
    for package in map(import_module, PACKAGES):
        for name in sorted(getattr(package, "__all__", ()), key=str.casefold):
            yield package.__name__, name, getattr(package, name)


def is_described(thing: object) -> bool:
    """Types and constants are listed, and have no docstring of their own."""
    return inspect.isclass(thing) or inspect.isroutine(thing)


def page() -> str:
    blocks, homes = [OPENING.strip()], {}
    for package in PACKAGES:
        entries, others = [], []
        for _, name, thing in (export for export in exports() if export[0] == package):
            if not is_described(thing):
                others.append(f"`{name}`")
            elif thing in homes or thing.__name__ != name:
                others.append(f"`{name}` (`{homes.get(thing, f'{package}.{thing.__name__}')}`)")
            else:
                homes[thing] = f"{package}.{name}"
                entries += entry(name, thing)
        also = f"Also here: {', '.join(others)}." * bool(others)
        blocks += [f"## `{package}`", summary(import_module(package)), also, *entries]
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), "utf-8")
