"""Side bets of format 3: exact figures, pushes, losing lines and folds."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from house import load_game
from house.analysis.side_bets import analyze_side_bet
from house.analysis.solver.work import Work

GAMES = Path(__file__).parents[1] / "data" / "games" / "format-3"
EXPECTED = json.loads((GAMES / "expected.json").read_text())
WORK = Work.of(2)


@pytest.mark.parametrize(
    ("name", "bet", "expected"),
    [(name, *bet) for name, one in EXPECTED.items() for bet in one.get("side_bets", {}).items()],
)
def test_each_side_bet_has_its_known_return(name, bet, expected):
    game = load_game(GAMES / f"{name}.toml")
    assert analyze_side_bet(game.side_bet(bet), game).expected_return == Fraction(expected)
