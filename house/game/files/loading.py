"""Finding and reading games: presets and users' files."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from house.errors import InputError, suggest
from house.game.keys import MAX_NAME
from house.game.model import Game
from house.text.reading import decode_text, read_bytes, read_text
from house.text.toml import parse_toml, plain_word

DEFAULT_PRESET = "double-holdem"
MAX_FILE_BYTES = 65_536

GameLike = Game | str | os.PathLike[str]

_PRESETS = Path(__file__).parents[1] / "presets"


def preset_names() -> list[str]:
    """The standard game and its kin first."""
    names = [path.stem for path in _PRESETS.glob("*.toml")]
    return sorted(names, key=lambda name: (not name.startswith(DEFAULT_PRESET), name))


@cache
def load_preset(name: str) -> Game:
    """A preset by its exact name. This never opens a user's file, so a server may call it."""
    if name not in preset_names():
        raise InputError(f"there is no preset {name!r}; {suggest(name, preset_names())}")
    return parse_game(_preset_text(name), name)


def presets_described_as(description: str) -> list[Game]:
    """This reads no other preset's rules, which would slow a quick command."""
    line = f'description = "{description}"\n'
    return [load_preset(name) for name in preset_names() if line in _preset_text(name)]


def _preset_text(name: str) -> str:
    return (_PRESETS / f"{name}.toml").read_text("utf-8")


def load_game(game: GameLike = DEFAULT_PRESET) -> Game:
    """A preset by name, or a game file by path. A Game is returned as it is."""
    if isinstance(game, Game):
        return game
    if preset := _preset_named(game):
        return load_preset(preset)
    return parse_game(read_bytes(game, MAX_FILE_BYTES), str(game))


def game_text(game: GameLike) -> str | None:
    """The text of a user's game file, for `game_to_toml` to amend. None for a preset or a Game."""
    if isinstance(game, Game) or _preset_named(game):
        return None
    return read_text(game, MAX_FILE_BYTES)


def _preset_named(game: str | os.PathLike[str]) -> str | None:
    if isinstance(game, str):
        preset = plain_word(re.sub("['’]", "", game)).replace("_", "-")
        if preset in preset_names():
            return preset
        if not re.search(r"[./\\]", game) and not os.path.lexists(game):
            mend = suggest(preset, preset_names())
            raise InputError(f"there is no preset or file called {game!r}; {mend}")
    return None


def parse_game(content: str | bytes, source: str = "game.toml") -> Game:
    """A game file's content. `source` is its name in messages, and names an unnamed game."""
    return Game.from_dict(read_document(content, source)[1], source)


def read_document(content: str | bytes, source: str) -> tuple[str, dict[str, Any]]:
    """A game's or a strategy's text and its data, named after its file if it has no name."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{source}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    text = content if isinstance(content, str) else decode_text(content, source)
    data = parse_toml(text, source)
    stem = "".join(filter(str.isprintable, Path(source).stem))[:MAX_NAME].strip()
    if stem and "name" not in map(plain_word, data):
        data["name"] = stem
    return text, data
