"""TOML as people type it, checked against a pydantic model, with one plain message per fault."""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any, Self, TypeVar
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from house.errors import MalformedError, suggest

_CURLY_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " "})
_BARE_KEY = re.compile(r"^(\s*+\[{0,2}(?:[\w-]++\.)*)([\w-]++(?: ++[\w'-]++)++)(\s*[=\].])")
_BARE_VALUE = re.compile(r"""^([^=#]++=\s*+)([^\s"'\[{#=][^"\\#=]{0,200}?)(\s*+(?:#.*)?)$""")
_MAX_MENDS = 200
_EXPECTED = {
    "bool": "true or false",
    "dict": "a table",
    "int": "a whole number",
    "list": "a list in [brackets]",
    "model": "a table",
    "string": "text in quotes",
    "tuple": "a list in [brackets]",
}


class FieldError(MalformedError):
    """A fault at one key. `key` is its path: ("side_bets", 0, "pays", "flush")."""

    def __init__(self, key: tuple[str | int, ...], problem: str, source: str = "") -> None:
        super().__init__(key, problem, source)
        self.key, self.problem, self.source = key, problem, source

    def __str__(self) -> str:
        path = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in self.key)
        return ": ".join(filter(None, [self.source, path.removeprefix("."), self.problem]))


def plain_word(text: str) -> str:
    """One spelling for any letter case and for spaces, hyphens or underscores."""
    return re.sub(r"[\s_\-\u2010-\u2015]+", "_", normalize("NFKC", text).strip().casefold())


class Section(BaseModel):
    """A frozen table whose keys may be typed loosely. Validators raise ValueError or FieldError."""

    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known = {name.replace("_", ""): name for name in cls.model_fields}
        matched: dict[str, Any] = {}
        for key, value in data.items():
            name = known.get(plain_word(str(key)).replace("_", ""))
            if name is None:
                mend = suggest(plain_word(str(key)), cls.model_fields)
                raise FieldError((key,), f"unknown key; {mend}")
            earlier = matched.get(name)
            if isinstance(earlier, dict) and isinstance(value, dict) and not earlier.keys() & value:
                value = earlier | value  # one table spelt two ways: [Ante], then [ante.pays]
            elif name in matched:
                raise FieldError((key,), f"'{name}' is given twice; keep one")
            matched[name] = value
        return matched

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], source: str = "") -> Self:
        """Check a table as TOML or JSON gives it. The first fault is raised as a FieldError."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            first = error.errors()[0]
        key, cause = tuple(first["loc"]), first.get("ctx", {}).get("error")
        kind, _, fault = first["type"].partition("_")
        if isinstance(cause, FieldError):
            key, problem = key + cause.key, cause.problem
        elif cause is not None:
            problem = str(cause)
        elif kind == "missing":
            problem = "this key is required; add it"
        elif kind in _EXPECTED and fault in ("type", "parsing", "from_float"):
            problem = f"{show(first['input'])} should be {_EXPECTED[kind]}"
        else:
            problem = re.sub(r"^(Input|String|Tuple|List)", "this", first["msg"])
        raise FieldError(key, problem, source)


Word = TypeVar("Word", bound=StrEnum)


def read_word(words: type[Word], value: object) -> Word:
    """The member of `words` that was typed, in any case and with any separators."""
    typed = plain_word(str(value)).replace("_", "")
    for word in words:
        if plain_word(word).replace("_", "") == typed:
            return word
    raise MalformedError(f"{show(value)} is not known here; {suggest(str(value), map(str, words))}")


def one_of(words: type[StrEnum]) -> BeforeValidator:
    return BeforeValidator(lambda value: None if value is None else read_word(words, value))


def show(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    if isinstance(value, Mapping | list):
        return "a table" if isinstance(value, Mapping) else "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 40 else text[:37] + "..."
    return repr(text) if isinstance(value, str) else text


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """TOML with exact decimals. A line that only lacks its quotes is read as if it had them."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip().split("\n")
    typed = lines.copy()
    for mends_left in reversed(range(_MAX_MENDS)):
        try:
            return tomllib.loads("\n".join(lines), parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).rpartition(" (at ")
        except (RecursionError, ValueError, ArithmeticError):
            raise MalformedError(f"{source}: a value is too long or too deeply nested") from None
        found = re.match(r"line (\d+)", place)
        index = int(found[1]) - 1 if found else len(lines) - 1
        mended = _add_quotes(lines[index], cause)
        if mended == lines[index] or not mends_left:
            break
        lines[index] = mended
    line = show(typed[index].strip())
    raise MalformedError(f"{source}: line {index + 1}, {line}: {_explain(cause)}")


def _add_quotes(line: str, cause: str) -> str:
    """`full house = 3:2` as `"full house" = "3:2"`, one step at a time, and straight quotes."""
    if (straight := line.translate(_CURLY_QUOTES)) != line:
        return straight
    if cause.startswith(("Expected '='", "Expected ']")):
        return _BARE_KEY.sub(r'\1"\2"\3', line, count=1)
    if cause.startswith(("Invalid value", "Expected newline")):
        return _BARE_VALUE.sub(r'\1"\2"\3', line, count=1)
    return line


def _explain(cause: str) -> str:
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        mend = "this is given twice; keep one"
    elif cause.startswith(("Invalid value", "Expected newline")):
        mend = 'words and odds need quotes, as in "flop" or "3:2"'
    elif cause.startswith("Expected '='"):
        mend = "write key = value, with underscores or quotes for a key of several words"
    else:
        mend = cause[0].lower() + cause[1:]
    return mend
