"""Reports, sweeps and journals carry a game's rules hash, so it never changes."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from house.game import game_to_toml, load_game, parse_game, preset_names, rules_hash
from house.game.files.schema import game_schema

TESTS = Path(__file__).parents[1]
HASHES = {
    name: kept
    for path in sorted(TESTS.glob("stored/*/rules-hashes*.json"))
    for name, kept in json.loads(path.read_text()).items()
}


@pytest.mark.parametrize("name", HASHES)
def test_a_game_keeps_its_hash(name):
    game = load_game(TESTS / name if name.endswith(".toml") else name)
    assert rules_hash(game) == HASHES[name]
    assert rules_hash(parse_game(game_to_toml(game))) == HASHES[name]


def test_every_preset_s_hash_is_held():
    assert set(preset_names()) <= HASHES.keys()


def keys_in(data, prefix=""):
    for key, value in data.items():
        yield prefix + key
        if isinstance(value, dict):
            yield from keys_in(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            for item in filter(lambda item: isinstance(item, dict), value):
                yield from keys_in(item, f"{prefix}{key}[].")


def test_the_stored_game_uses_every_key_of_format_3():
    def on_any_street(path):
        return re.sub(r"\.(deal|preflop|flop|turn|river)\.", ".street.", path)

    stored = tomllib.loads((TESTS / "stored" / "v3" / "every-key.toml").read_text())
    new = {on_any_street(key.path) for key in game_schema() if key.since == 3}
    assert len(new) > 15 and new <= set(map(on_any_street, keys_in(stored)))
