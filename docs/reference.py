"""Writes docs/reference.md from the docstrings: python docs/reference.py"""

import ast
import dataclasses
import inspect
import re
import textwrap
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from house.game.keys import keys_of
from house.text.toml import Section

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


def first_paragraph(text: str) -> str:
    return " ".join(inspect.cleandoc(text).split("\n\n")[0].split())


def summary(thing: object) -> str:
    """The first paragraph of a docstring that someone wrote."""
    text = vars(thing).get("__doc__") if inspect.isclass(thing) else thing.__doc__
    made_up = not text or re.match(r"\w+\(.*\)$", text, re.S)
    return "" if made_up else first_paragraph(str(text))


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
        if one.name in ("self", "cls"):
            continue
        name = str(one.replace(annotation=one.empty, default=one.empty))
        plain = one.default is None or type(one.default) in (bool, int, str) or one.default == ()
        default = repr(one.default) if plain else "..."
        shown.append(name if one.default is one.empty else f"{name}={default}")
    return f"({', '.join(shown)})"


def fields(cls: type) -> list[str]:
    if issubclass(cls, Enum):
        return [member.name for member in cls]
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls) if field.name[0] != "_"]
    return list(getattr(cls, "model_fields", None) or getattr(cls, "_fields", ()))


def attribute_docstrings(cls: type) -> Iterator[tuple[str, str]]:
    """The string that stands under an attribute, in the class's body or under `self.name = ...`."""
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        body = getattr(node, "body", None)
        for statement, following in pairwise(body if isinstance(body, list) else []):
            match statement, following:
                case (
                    ast.Assign(targets=[target]) | ast.AnnAssign(target=target),
                    ast.Expr(ast.Constant(str(text))),
                ):
                    yield ast.unparse(target).removeprefix("self."), first_paragraph(text)


def members(cls: type) -> dict[str, str]:
    """Each public attribute and method, with its sentence."""
    found = dict.fromkeys(fields(cls), "")
    if issubclass(cls, Section):
        found |= {name: key.help for name, key in keys_of(cls).items()}
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("house.")]
    for base in ours:
        found |= attribute_docstrings(base)
    for name, member in {k: v for base in ours for k, v in vars(base).items()}.items():
        function = getattr(member, "__func__", member)
        if isinstance(member, property | cached_property):
            found[name] = summary(member)
        elif inspect.isfunction(function):
            found[name + parameters(function)] = summary(member)
    return {name: text for name, text in found.items() if not name.startswith("_")}


def entry(name: str, thing: Any) -> Iterator[str]:
    if inspect.isclass(thing):
        called = "__init__" in vars(thing) and not fields(thing)
        yield f"### `{name}{parameters(thing) if called else ''}`\n\n{summary(thing)}"
        yield "\n".join(f"- `{member}`: {text}" for member, text in members(thing).items())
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
        also = f"Also here: {', '.join(others)}." if others else ""
        blocks += [f"## `{package}`", summary(import_module(package)), also, *entries]
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), "utf-8")
