"""Strategy files and exports of best play, as format 1 has them."""

from pathlib import Path

from house.game import load_game
from house.game.strategy.shipped import load_strategy

STORED = Path(__file__).with_name("v1")


def test_a_strategy_file_opens_whole():
    assert load_strategy(load_game(), STORED / "strategy.toml").lines == 12


def test_best_play_is_exported_as_it_was(cli, tmp_path):
    cli("strategy", "wpt-all-in-3x", "--export", tmp_path / "best-play.csv")
    now, stored = (folder / "best-play.csv" for folder in (tmp_path, STORED))
    assert now.read_text("utf-8") == stored.read_text("utf-8")
