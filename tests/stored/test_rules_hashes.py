"""Reports, sweeps and journals carry a game's rules hash, so it never changes."""

import json
from pathlib import Path

import pytest

from house.game import game_to_toml, load_game, parse_game, rules_hash

TESTS = Path(__file__).parents[1]
HASHES = json.loads((TESTS / "stored" / "v1" / "rules-hashes.json").read_text())


@pytest.mark.parametrize("name", HASHES)
def test_a_game_keeps_its_hash(name):
    game = load_game(TESTS / name if name.endswith(".toml") else name)
    assert rules_hash(game) == HASHES[name]
    assert rules_hash(parse_game(game_to_toml(game))) == HASHES[name]
