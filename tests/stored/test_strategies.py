"""Strategy files and exports of best play, as each format has them."""

from pathlib import Path

from house.game import load_game
from house.game.strategy.shipped import load_strategy

STORED = Path(__file__).with_name("v1")


def test_a_strategy_file_opens_whole():
    assert load_strategy(load_game(), STORED / "strategy.toml").lines == 12


def test_a_strategy_file_of_format_2_opens_whole():
    strategy = load_strategy(load_game("let-it-ride"), STORED.with_name("v3") / "strategy.toml")
    assert (strategy.format, strategy.lines, len(strategy.conditions)) == (2, 8, 10)


def test_best_play_is_exported_as_it_was(cli, tmp_path):
    cli("strategy", "wpt-all-in-3x", "--export", tmp_path / "best-play.csv")
    now, stored = (folder / "best-play.csv" for folder in (tmp_path, STORED))
    assert now.read_text("utf-8") == stored.read_text("utf-8")
