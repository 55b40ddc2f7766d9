"""TOML as people type it, checked against a pydantic model, with one plain message per fault."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any, Self, TypeVar
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from house.errors import MalformedError, suggest
from house.errors import show as show

MAX_NESTING = 16

_CURLY_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " "})
_STRING = "|".join(
    [
        r'"{3}(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\Z)',
        r"'{3}[\s\S]*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*+"',
        r"(?<!\w)'[^'\n]*+'",
    ]
)
_HIDDEN = re.compile(f"{_STRING}|#.*")
_TOKEN = re.compile(rf"{_STRING}|#.*|[\[\]{{}},=\n]|(?:[^\[\]{{}},=\n#\"']|(?<=\w)')++|.")
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_KEY_AND_VALUE = re.compile(r"""((?:"[^"]*+"|[^"=#\[])++)=\s*+([^\s"'\[{#=][^"=]*+)""")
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
    if found := [FieldError(fault.key, fault.problem, source) for fault in faults]:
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
            newer = str(version).isdecimal() and str(version).lstrip("0") > ""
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
    if _DEEP_KEY.search(_HIDDEN.sub("x", text)):
        raise MalformedError(f"{source}: a key is nested deeper than the limit of {MAX_NESTING}")
    try:
        if (data := _load(text)) is None and (data := _load(add_quotes(text))) is None:
            raise MalformedError(f"{source}: {_first_fault(text)}")
    except (RecursionError, ArithmeticError):
        raise MalformedError(f"{source}: a value is too long or too deeply nested") from None
    return data


def add_quotes(text: str) -> str:
    """The text with `full house = 3:2` as `"full house" = "3:2"`. Sound lines stay as they are."""
    return "\n".join(map(_mend, _statements(text)))


def _load(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except ValueError:
        return None


def _statements(text: str) -> Iterator[str]:
    """Lines, joined where a list or a string runs on over several."""
    start = depth = 0
    is_value, last = False, ""
    for token in _TOKEN.finditer(text):
        mark = token[0].strip(" \t\xa0")
        if mark in ("[", "{") and is_value and (depth or last == "="):
            depth += 1
        elif mark in ("]", "}") and depth:
            depth -= 1
        elif mark == "\n" and not depth:
            yield text[start : token.start()]
            start, is_value = token.end(), False
        is_value, last = is_value or mark == "=", mark or last
    yield text[start:]


def _mend(typed: str) -> str:
    for line in (typed, typed.translate(_CURLY_QUOTES)):
        if _load(line) is not None:
            return line
    code = next((line[: one.start()] for one in _HIDDEN.finditer(line) if one[0][0] == "#"), line)
    if plain := _KEY_AND_VALUE.fullmatch(code):
        key, value = plain.groups()
        # In a name, "#7" is part of it. Only a # that stands alone before words opens a comment.
        if plain_word(key).rpartition(".")[2] in _TEXT_KEYS and _load(f"v={value}") is None:
            value = re.split(r"\s#\s+(?=\D)", line[plain.start(2) :])[0]
        value = value.rstrip()
        return f"{_quote_key(key)}= {_quote(value)}{line[plain.start(2) + len(value) :]}"
    if _grouped_number(line):
        return line
    tokens = _TOKEN.findall(line)
    heading = line.lstrip().startswith("[")
    return "".join(
        token
        if not token.strip() or token[0] in "[]{},=#\"'"
        else _quote_key(token)
        if heading or following == "="
        else token.replace(token.strip(), _quote(token.strip()))
        for token, following in zip(tokens, [*tokens[1:], ""], strict=True)
    )


def _quote_key(key: str) -> str:
    return key if '"' in key else re.sub(r"[\w-]++(?: *+['’\w-]++)++", r'"\g<0>"', key)


def _quote(value: str) -> str:
    return value if _load(f"v={value}") is not None else json.dumps(value, ensure_ascii=False)


def _grouped_number(statement: str) -> re.Match[str] | None:
    return re.search(r"\b\d{1,3}(,\d{3})+\b", _HIDDEN.sub("", statement))


def _first_fault(text: str) -> str:
    typed = list(_statements(text))
    mended = list(map(_mend, typed))
    place = bisect_left(range(len(typed)), True, key=lambda n: not _sound(mended[: n + 1]))
    statement, code = typed[place], _HIDDEN.sub("", typed[place])
    if _sound([mended[place]]):
        mend = "this is given twice; keep one"
    elif any(code.count(opens) != code.count(closes) for opens, closes in ("[]", "{}")):
        mend = "a bracket is not closed, or not opened"
    elif '"' in code:
        mend = "a quote is not closed"
    elif "=" not in code:
        mend = "write key = value, or a [heading]"
    elif found := _grouped_number(statement):
        mend = f"in brackets a comma parts values; write {found[0]} as {found[0].replace(',', '')}"
    else:
        mend = 'write key = value, with commas between values, and words in quotes as in "flop"'
    number = 1 + sum(earlier.count("\n") + 1 for earlier in typed[:place])
    return f"line {number}, {show(statement.strip().partition(chr(10))[0])}: {mend}"


def _sound(statements: list[str]) -> bool:
    return _load("\n".join(statements)) is not None
