"""Where rules come from: a preset's name or a TOML file."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, Self

from house.errors import InputError, suggest
from house.text.reading import read_text
from house.text.toml import parse_toml
from house.tournament.rules import TournamentRules

PRESETS = ("fundraiser", "charity")


def rules_text(source: str | Path) -> str:
    """The text of a preset, comments and all, or of a file. `./charity` names a file."""
    name = str(source)
    if name.lower() in PRESETS:
        preset = files("house.tournament") / "presets" / f"{name.lower()}.toml"
        return preset.read_text(encoding="utf-8")
    if name.replace("-", "").isalnum() and len(name) < 100 and not Path(name).exists():
        raise InputError(f"'{name}' is neither a preset nor a file; {suggest(name, PRESETS)}")
    return read_text(source, 2**20)


def parse_rules(text: str, source: str = "rules") -> TournamentRules:
    """A tournament's rules, from the text of a rule file."""
    return TournamentRules.from_dict(parse_toml(text, source), source)


def load_rules(source: str | Path) -> TournamentRules:
    """A tournament's rules, from a preset's name or a rule file."""
    return RuleSheet.read(source).rules


class RuleSheet(NamedTuple):
    """Rules, with the text that a journal keeps of them."""

    text: str
    rules: TournamentRules

    @classmethod
    def read(cls, source: str | Path) -> Self:
        text = rules_text(source)
        return cls(text, parse_rules(text, str(source)))
