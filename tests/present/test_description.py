import pytest

from house.game.files.loading import load_preset, preset_names, presets_described_as
from house.game.files.writing import game_to_toml


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_is_found_by_its_description(name):
    assert presets_described_as(load_preset(name).description) == [load_preset(name)]


def test_analyze_does_not_describe_changed_rules_in_the_presets_words(cli, tmp_path):
    preset = load_preset("three-card-poker")
    opening = preset.description[:30]
    assert opening in cli("analyze", "three-card-poker").stdout

    changed = game_to_toml(preset).replace('"queen high"', '"king high"')
    (tmp_path / "game.toml").write_text(changed, "utf-8")
    printed = cli("analyze", tmp_path / "game.toml").stdout
    assert opening not in printed
    assert "Changed from the preset Three Card Poker." in printed
