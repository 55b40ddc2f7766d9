"""How a game file's key is declared. Its reader, writer, schema and manual entry follow."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args

from pydantic import GetCoreSchemaHandler, PlainValidator

from house.errors import IllegalError, MalformedError, show
from house.text.toml import Section, read_word

FORMAT = 2
MAX_NAME = 120
MAX_DESCRIPTION = 2_000

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True)
class KeyType:
    """A type of value: its name in the schema, how it is read, and its limit in words."""

    name: str
    read: Callable[[Any], object] | None = None
    limit: str = ""
    item: type[Section] | None = None
    """The section that each item is typed as, if the field holds something else."""


@dataclass(frozen=True, eq=False)
class Key:
    """What a section says of a field, as `Annotated[bool, Key(FLAG, "Label", "Help.")]`.

    `says` words each value of a choice or a flag, for the rules, the editor and the manual.
    `labels` names a choice in a menu, where its word will not do. `since` is the format that
    brought the key.
    """

    type: KeyType
    label: str
    help: str
    says: Mapping[Any, str] = field(default_factory=dict)
    labels: Mapping[Any, str] = field(default_factory=dict)
    since: int = 1

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        read, optional = self.type.read, NoneType in get_args(source)
        if read is None:
            return handler(source)
        validator = PlainValidator(
            lambda typed: None if typed is None and optional else read(typed)
        )
        return validator.__get_pydantic_core_schema__(Any, handler)


class FrozenMap(dict[K, V]):
    """A dict that a frozen section can hold and be hashed with. Nothing may change it."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@cache
def keys_of(section: type[Section]) -> dict[str, Key]:
    """A section's declarations, by the key's name."""
    fields = section.model_fields.items()
    return {name: key for name, info in fields for key in info.metadata if isinstance(key, Key)}


def said(section: Section, name: str) -> str:
    """The declared wording of a key's present value; empty if it has none."""
    return keys_of(type(section))[name].says.get(getattr(section, name), "")


def least_format(value: object) -> int:
    """The oldest format that has every key in use in a section, or in a tuple of them."""
    if isinstance(value, tuple):
        return max(map(least_format, value), default=1)
    if not isinstance(value, Section):
        return 1
    fields = type(value).model_fields
    return max(
        max(key.since, least_format(held)) if held != fields[name].default else 1
        for name, key in keys_of(type(value)).items()
        for held in [getattr(value, name)]
    )


def choice_of(words: type[StrEnum]) -> KeyType:
    return KeyType("choice", lambda typed: read_word(words, typed))


def _text(value: object, most: int, allowed: str = "") -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise MalformedError(f"{show(value)} should be text in quotes")
    text = str(value).replace("\r\n", "\n").strip()
    if len(text) > most:
        raise IllegalError(f"this is longer than the limit of {most:,} characters; shorten it")
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in allowed for c in text):
        raise MalformedError(f"{show(value)} holds a control character; remove it")
    return text


def read_name(value: object) -> str:
    if not (name := _text(value, MAX_NAME)):
        raise MalformedError("a name cannot be blank")
    return name


FLAG = KeyType("flag")
SECTION = KeyType("section")
NAME = KeyType("text", read_name, f"{MAX_NAME} characters")
PROSE = KeyType(
    "prose", lambda text: _text(text, MAX_DESCRIPTION, "\n\t"), f"{MAX_DESCRIPTION:,} characters"
)
