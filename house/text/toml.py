"""TOML as people type it, checked against a pydantic model, with one plain message per fault."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from enum import StrEnum
from typing import Any, Self, TypeVar
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from house.errors import MalformedError, show, suggest

MAX_NESTING = 16

_LONG_STRING = r""""{3}(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\Z)|'{3}[\s\S]*?(?:'{3,5}|\Z)"""
_STRING = rf"""{_LONG_STRING}|"(?:\\.|[^"\\\n])*+"|(?<!\w)'[^'\n]*+'"""
_QUOTED_OR_COMMENT = re.compile(f"{_STRING}|#.*")
_LINE = re.compile(f"(?m)^(?:{_STRING}|#.*|.)*+")
_CURLY_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " "})
_HEADING = re.compile(r"\s*\[+[^\[\]{},=#]++\]+(?=\s*(#|$))")
_KEY_AND_BARE_VALUE = re.compile(r"""((?:"[^"]*+"|[^"=#\[{])++)=\s*+([^\s"'\[{#=][^"=]*+)""")
_BARE_WORDS = re.compile(rf"""{_STRING}|#.*|(?P<words>[^\s\[\]{{}},=#"'][^\[\]{{}},=#"]*+)""")
_GROUPED_NUMBER = re.compile(r"\b\d{1,3}(,\d{3})+\b")
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_TEXT_KEYS = ("name", "description")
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
        self.others: list[FieldError] = []
        """The faults that were found with this one."""

    def under(self, *path: str | int) -> list["FieldError"]:
        """This fault and the others, with `path` before their keys."""
        return [FieldError(path + fault.key, fault.problem) for fault in (self, *self.others)]

    def __str__(self) -> str:
        path = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in self.key)
        return ": ".join(filter(None, [self.source, path.removeprefix("."), self.problem]))


def raise_faults(faults: Iterable[FieldError], source: str = "") -> None:
    """Raise the first, if there is any, with the rest as its `others`."""
    found = [FieldError(fault.key, fault.problem, source) for fault in faults]
    if found:
        found[0].others = found[1:]
        raise found[0]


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
                matched[str(key)] = FieldError((), f"unknown key; {mend}")
                continue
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
            # A misspelt key comes first, since it explains why another is missing.
            found = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise_faults((fault for one in found for fault in _explain_fault(one)), source)
        raise AssertionError("pydantic named no fault")

    @classmethod
    def faults(cls, data: Mapping[str, Any]) -> list[FieldError]:
        """Every fault in a table, for a form that shows each beside its field."""
        try:
            cls.from_dict(data)
        except FieldError as error:
            return error.under()
        return []


def _explain_fault(found: Mapping[str, Any]) -> list[FieldError]:
    key, typed = tuple(found["loc"]), found["input"]
    cause = typed if found["type"] == "extra_forbidden" else found.get("ctx", {}).get("error")
    kind, _, fault = found["type"].partition("_")
    if isinstance(cause, FieldError):
        return cause.under(*key)
    if cause is not None:
        problem = str(cause)
    elif kind == "missing":
        problem = "this key is required; add it"
    elif kind in _EXPECTED and fault in ("type", "parsing", "from_float"):
        problem = f"{show(typed)} should be {_EXPECTED[kind]}"
    else:
        problem = re.sub(r"^(Input|String|Tuple|List)", "this", found["msg"])
    return [FieldError(key, problem)]


def check_format(data: object, newest: int) -> None:
    """To be called first, since a newer format would otherwise be reported as unknown keys."""
    known = [str(number + 1) for number in range(newest)]
    for key, version in data.items() if isinstance(data, Mapping) else ():
        if plain_word(str(key)) == "format" and str(version) not in known:
            newer = re.fullmatch("0*[1-9][0-9]*", str(version))
            mend = "is newer than this program; upgrade it" if newer else "is not a format"
            reads = f"This one reads format = {' or '.join(known)}"
            raise FieldError((key,), f"{show(version)} {mend}. {reads}")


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


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """TOML with exact decimals. A line that only lacks its quotes is read as if it had them."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if _DEEP_KEY.search(_code(text)):
        raise MalformedError(f"{source}: a key is nested deeper than the limit of {MAX_NESTING}")
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text, parse_float=Decimal)
        return tomllib.loads(add_quotes(text), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise MalformedError(f"{source}: {_explain_syntax(text, str(error))}") from None
    except (RecursionError, ArithmeticError, ValueError):
        raise MalformedError(f"{source}: a value is too long or too deeply nested") from None


def toml_lines(text: str) -> list[str]:
    """Its lines. A string that runs on over several stays in one."""
    return _LINE.findall(text)


def comment_of(line: str) -> str:
    """From its # on, or "" if it has none."""
    return next((found for found in _QUOTED_OR_COMMENT.findall(line) if found[0] == "#"), "")


def add_quotes(text: str) -> str:
    """The text with `full house = 3:2` as `"full house" = "3:2"`. Sound lines stay as they are."""
    return "\n".join(map(_mend, toml_lines(text)))


def _mend(typed: str) -> str:
    if any(map(_is_sound, (typed, f"{typed}\n]", f"v=[{typed}\n]"))):  # it may be part of a list
        return typed
    line = typed.translate(_CURLY_QUOTES)
    if heading := _HEADING.match(line):
        return _quote_key(heading[0]) + line[heading.end() :]
    if plain := _KEY_AND_BARE_VALUE.fullmatch(line.removesuffix(comment_of(line))):
        key, value, rest = plain[1], plain[2], line[plain.start(2) :]
        # In a name, "#7" is part of it. Only a # that stands alone before words opens a comment.
        if plain_word(key).rpartition(".")[2] in _TEXT_KEYS and not _is_sound(f"v={value}"):
            value = re.split(r"\s#\s+(?=\D)", rest)[0]
        value = value.rstrip()
        return f"{_quote_key(key)}= {_quote_value(value)}{rest.removeprefix(value)}"
    if _GROUPED_NUMBER.search(_code(line)):  # quotes would turn [1,000] into two values
        return line
    return _BARE_WORDS.sub(_quote_words, line)


def _quote_words(found: re.Match[str]) -> str:
    if not found["words"]:
        return found[0]
    if found.string.startswith("=", found.end()):
        return _quote_key(found[0])
    value = found[0].rstrip()
    return _quote_value(value) + found[0].removeprefix(value)


def _quote_key(key: str) -> str:
    return key if '"' in key else re.sub(r"[\w-]++(?: *+['’\w-]++)++", r'"\g<0>"', key)


def _quote_value(value: str) -> str:
    return value if _is_sound(f"v={value}") else json.dumps(value, ensure_ascii=False)


def _is_sound(text: str) -> bool:
    with suppress(tomllib.TOMLDecodeError):
        tomllib.loads(text)
        return True
    return False


def _code(text: str) -> str:
    """The text with each string and comment blanked out."""
    return _QUOTED_OR_COMMENT.sub("x", text)


def _explain_syntax(text: str, error: str) -> str:
    """tomllib's complaint as the line to look at and the mend."""
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    code = _code(lines[number - 1])
    if re.search("overwrite|twice|Duplicate|redefine|immutable", error):
        mend = "this is given twice; keep one"
    elif '"' in code or "Unterminated" in error:
        mend = "a quote is not closed"
    elif found := _GROUPED_NUMBER.search(code):
        mend = f"in brackets a comma parts values; write {found[0]} as {found[0].replace(',', '')}"
    elif _open_brackets(_code(text)):
        unbalanced = (n for n in range(number, 0, -1) if _open_brackets(_code(lines[n - 1])))
        number, mend = next(unbalanced, number), "a bracket is not closed, or not opened"
    elif "=" not in code:
        mend = "write key = value, or a [heading]"
    else:
        mend = 'write key = value, with commas between values, and words in quotes as in "flop"'
    return f"line {number}, {show(lines[number - 1].strip())}: {mend}"


def _open_brackets(code: str) -> int:
    return sum(map(code.count, "[{")) - sum(map(code.count, "]}"))
