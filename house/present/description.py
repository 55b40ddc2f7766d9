"""A game's description, which an edited copy of a preset may have outlived."""

import re

from house.game.files.loading import presets_described_as
from house.game.files.writing import rules_hash
from house.game.model import Game


def outgrown_preset(game: Game) -> Game | None:
    """The preset whose description this game still has, though no longer its rules."""
    for preset in presets_described_as(game.description):
        if rules_hash(preset) != rules_hash(game):
            return preset
    return None


def cover_description(game: Game) -> str:
    preset = outgrown_preset(game)
    return f"Changed from the preset {preset.name}." if preset else game.description


def selling_description(game: Game) -> str:
    """Without what is meant for designers: where the game, or a preset's numbers, came from."""
    parts = re.split(r"(?<=\.) ", cover_description(game))
    for_designers = re.compile(r"this project's own|^Changed from the preset |^From a sweep of ")
    return " ".join(part for part in parts if not for_designers.search(part))


def description_warnings(game: Game) -> list[str]:
    if not (preset := outgrown_preset(game)):
        return []
    return [
        f"the description is that of the preset {preset.name}, whose rules differ, so it is left "
        "out; write one for this game"
    ]
