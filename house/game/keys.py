"""How a game file's key is declared. Its reader, writer, schema and manual entry follow."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args

from pydantic import GetCoreSchemaHandler, PlainValidator

from house.errors import IllegalError, MalformedError, show, suggest
from house.game.ranking import FIVE_CARD, FOUR_CARD, RANKINGS, THREE_CARD, Ranking
from house.text.toml import Section, plain_word, read_word

FORMAT = 3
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
    brought the key, and `later` the format of each word that came after it. `implied` says when a
    section's other keys give its value, so that it need not be written.
    """

    type: KeyType
    label: str
    help: str
    says: Mapping[Any, str] = field(default_factory=dict)
    labels: Mapping[Any, str] = field(default_factory=dict)
    since: int = 1
    later: Mapping[Any, int] = field(default_factory=dict)
    implied: Callable[[Any], bool] | None = None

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


def in_use(section: Section) -> dict[str, Any]:
    """The keys that a file must write, with their values: the rest are defaults, or implied."""
    fields = type(section).model_fields
    return {
        name: getattr(section, name)
        for name, key in keys_of(type(section)).items()
        if getattr(section, name) != fields[name].default
        and not (key.implied and key.implied(section))
    }


def least_format(value: object) -> int:
    """The oldest format that can write a section, or any value in one."""
    formats = [getattr(value, "since", 1)]
    if isinstance(value, Section):
        for name, held in in_use(value).items():
            key = keys_of(type(value))[name]
            formats += [key.since, key.later.get(held, 1), least_format(held)]
    elif isinstance(value, tuple | Mapping):
        formats += map(least_format, value.values() if isinstance(value, Mapping) else value)
    return int(max(formats))


def count_of(least: int, most: int, what: str) -> Callable[[object], int]:
    """Reads a small number, in digits or as a word. `what` ends the refusal."""
    words = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
    known = {spelt: n for n in range(least, most + 1) for spelt in (str(n), words[n])}

    def read(typed: object) -> int:
        if (word := plain_word(str(typed))) not in known:
            raise IllegalError(f"{show(typed)} is not allowed; {what}")
        return known[word]

    return read


def _ranking(typed: object) -> Ranking:
    word = plain_word(str(typed)).replace("_", "").removesuffix("s")
    for ranking in RANKINGS.values():
        if word in (ranking.name.replace("-", ""), f"{ranking.cards}card", str(ranking.cards)):
            return ranking
    raise MalformedError(f"{show(typed)} is not a ranking; {suggest(str(typed), RANKINGS)}")


def ranking_key(help: str) -> Key:
    says = {
        FIVE_CARD: "Hands are ranked as in poker.",
        FOUR_CARD: "From the top: four of a kind, straight flush, three of a kind, flush, "
        "straight, two pair, pair, high card. The lowest straight is A-2-3-4.",
        THREE_CARD: "From the top: straight flush, three of a kind, straight, flush, pair, high "
        "card. The lowest straight is A-2-3, and a royal flush is a suited A-K-Q.",
    }
    return Key(KeyType("choice", _ranking), "Ranking", help, says, since=3)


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
