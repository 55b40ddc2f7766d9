"""A short cut through TOML for files that programs write, where parsing is most of the work."""

import re
import tomllib
from decimal import Decimal
from functools import lru_cache
from typing import Any

from house.text.toml import parse_toml

_HEADER = re.compile(r"\[([0-9]+)\]")
_KEY = re.compile(r"[a-z_]+")
_NUMBER = r"(?:0|[1-9][0-9]{0,17})"
_NUMBERS = re.compile(rf"\[{_NUMBER}(?:, {_NUMBER})*\]|{_NUMBER}")
_WORDS = re.compile(r"""\[(['"])[\w ?.]*(?:\1, \1[\w ?.]*)*\1\]""", re.ASCII)


def parse_histories(text: str, source: str) -> dict[str, Any]:
    """The same as `parse_toml`, but hands may share their lists: do not change them."""
    try:
        return _parse_lines(text)
    except (ValueError, ArithmeticError, RecursionError):
        return parse_toml(text, source)


def _parse_lines(text: str) -> dict[str, Any]:
    """Raises ValueError unless each line is blank, a [number] or a whole `key = value`."""
    document: dict[str, Any] = {}
    table = document
    for line in filter(None, text.split("\n")):
        if header := line[0] == "[" and _HEADER.fullmatch(line):
            if header[1] in document:
                raise ValueError(line)
            table = document[header[1]] = {}
        else:
            key, value = _parse_line(line)
            if key in table:
                raise ValueError(line)
            table[key] = value
    return document


@lru_cache(maxsize=1024)
def _parse_line(line: str) -> tuple[str, Any]:
    key, _, value = line.partition(" = ")
    if not _KEY.fullmatch(key) or "\r" in value:
        raise ValueError(line)
    if words := _WORDS.fullmatch(value):
        return key, value[2:-2].split(f"{words[1]}, {words[1]}")
    if _NUMBERS.fullmatch(value):
        return key, list(map(int, value[1:-1].split(","))) if value[0] == "[" else int(value)
    return key, tomllib.loads(line, parse_float=Decimal)[key]
