"""The keys of a game file as plain data, for editors, the API and the manual."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, get_args

from house.game.deal import Board
from house.game.keys import keys_of
from house.game.model import Game
from house.game.ranking import Ranking
from house.text.toml import Section


@dataclass(frozen=True)
class KeySpec:
    """One key of a game file. In a `path`, `[]` stands for any item of a list."""

    path: str
    type: str
    label: str
    help: str
    default: Any
    required: bool
    choices: dict[str, str]
    """The meaning of each word that the key takes."""
    labels: dict[str, str]
    """Each word's short name, for a menu."""
    limit: str
    since: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def game_schema() -> list[KeySpec]:
    """Every key that a game file may have, each section before the keys inside it."""
    return list(_specs(Game, ""))


def section_at(path: str) -> type[Section]:
    """The section that a key of `game_schema` holds, or lists. For "" it is the whole game."""
    section: type[Section] = Game
    for name in filter(None, path.replace("[]", "").split(".")):
        item = keys_of(section)[name].type.item
        section = next(_sections(item or section.model_fields[name].annotation))
    return section


def _specs(section: type[Section], prefix: str) -> Iterator[KeySpec]:
    for name, key in keys_of(section).items():
        info = section.model_fields[name]
        inner = list(_sections(key.type.item or info.annotation))
        words = key.says if key.type.name == "choice" else {}
        yield KeySpec(
            path=prefix + name,
            type=key.type.name,
            label=key.label,
            help=key.help,
            default=_default(info.default),
            required=info.is_required(),
            choices={str(word): text for word, text in words.items()},
            labels={
                str(word): key.labels.get(word, str(word).replace("-", " ").capitalize())
                for word in words
            },
            limit=key.type.limit,
            since=key.since,
        )
        for kind in inner:
            each = "" if key.type.name == "section" else "[]"
            yield from _specs(kind, f"{prefix}{name}{each}.")


def _sections(annotation: Any) -> Iterator[type[Section]]:
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield annotation
    for part in get_args(annotation):
        yield from _sections(part)


def _default(value: object) -> object:
    if isinstance(value, Section):
        return {} if value else None  # a game's lack of a dealer is false
    if isinstance(value, Board):
        return asdict(value)
    if isinstance(value, str | Ranking | Fraction):
        return str(value)
    return value if isinstance(value, int) else None
