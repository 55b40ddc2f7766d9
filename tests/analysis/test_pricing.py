import csv
import gzip
import json
from fractions import Fraction
from pathlib import Path

import pytest

from house import InputError, load_game
from house.analysis.export import export_best_play, export_size
from house.analysis.pricing import price_strategy
from house.design.rack_cards import make_card
from house.game.strategy.files import Strategy

STRATEGIES = Path(__file__).parents[1] / "data" / "strategies"
EXPECTED = json.loads((STRATEGIES / "expected.json").read_text())


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * ("never" in n)) for n in EXPECTED]
)
def test_known_strategies(name):
    priced = price_strategy(EXPECTED[name]["game"], STRATEGIES / f"{name}.toml")
    assert priced.expected_return == Fraction(EXPECTED[name]["expected_return"])
    assert sum(line.rate for line in priced.lines if line.part == "flop") == 1
    assert priced.cost > 0 and priced.warnings == []


def test_the_usual_simple_strategy_for_ultimate_texas_holdem():
    priced = price_strategy("ultimate-texas-holdem", STRATEGIES / "ultimate-simple.toml")
    assert 0.0237 <= -priced.expected_return <= 0.0244


def test_a_rule_that_never_applies_is_warned_of():
    rules = [{"when": when, "bet": 2} for when in ("pairs board", "top pair")]
    priced = price_strategy("casino-holdem", Strategy.from_dict({"flop": {"rules": rules}}))
    (warning,) = priced.warnings
    assert warning.startswith("flop rule 2 never applies")


def test_one_line_is_enough_for_a_game_of_starting_hands():
    card = make_card("wpt-all-in-3x", 1)
    assert card.priced.strategy.lines == 1 and card.priced.cost < 0.001
    assert card.curve[1][1] == pytest.approx(card.priced.cost, abs=0.0005)


def test_an_export_has_every_situation_and_its_stated_size(tmp_path):
    game, path = load_game("wpt-all-in-3x"), tmp_path / "best.csv.gz"
    export_best_play(game, path)
    text = gzip.decompress(path.read_bytes())
    rows = list(csv.DictReader(text.decode().splitlines()[1:]))
    assert export_size(game) == (169, len(text)) and len(rows) == 169
    assert sum(int(row["weight"]) for row in rows) == 1326
    assert sum(int(row["weight"]) for row in rows if row["move"] == "fold") == 108  # 8.14%
    export_best_play(game, path)
    path.write_text("notes")
    with pytest.raises(InputError, match="--force"):
        export_best_play(game, path)
