"""Side bets of every kind, each counted afresh on two threads."""

import pytest

from house import load_game
from house.analysis.side_bets import analyze_side_bet
from house.analysis.solver.work import Work
from house.game import Game

PAYS = {"pays": {"straight_flush": 100, "flush": 5, "three_of_a_kind": 3}}
RANGES = {"lines": [{"hole": "AA", "dealer": "AA", "pays": 200}, {"hole": "AKs", "pays": 12}]}
BETS = {
    "hole cards and the dealer's": {"cards": "hole", **RANGES},
    "flop": {"cards": "flop", **PAYS},
    "final": {"cards": "final", **PAYS},
    "final, with ranges": {"cards": "final", **RANGES},
    "both hands": {"cards": "final", "uses": "both-hands", **PAYS},
    "all cards": {"cards": "final", "uses": "all-cards", **PAYS},
    "the dealer's hand": {"cards": "final", "paid_on": "dealer", **PAYS},
    "winning": {"cards": "final", "paid_on": "player-winning", **PAYS},
    "beaten": {"cards": "final", "paid_on": "player-beaten", **PAYS},
    "either beaten": {"cards": "final", "paid_on": "either-beaten", **PAYS},
    "all cards, winning": {
        "cards": "final",
        "uses": "all-cards",
        "paid_on": "player-winning",
        **PAYS,
    },
    "both hands, either beaten": {
        "cards": "final",
        "uses": "both-hands",
        "paid_on": "either-beaten",
        **PAYS,
    },
    "flop, beaten": {"cards": "flop", "paid_on": "player-beaten", **PAYS},
    "winning, on any hand": {
        "cards": "final",
        "paid_on": "player-winning",
        "pays": {"high_card": 1},
    },
    "beaten, with ranges": {"cards": "final", "paid_on": "player-beaten", **RANGES},
}


@pytest.mark.parametrize("name", BETS)
def test_count(measure, name):
    game = Game.from_dict(
        {
            "format": 2,
            "player": {"cards": 3},
            "dealer": {"hand": "best-two", "qualifies": "always"},
            "side_bets": [{"name": name, **BETS[name]}],
        }
    )
    side = measure(
        f"side bet on three cards: {name}",
        lambda: analyze_side_bet(game.side_bets[0], game, Work.of(2, cache=False)),
        within=2,
        rounds=3,
    )
    assert 0 < side.hit_rate < 1


@pytest.mark.parametrize(
    "preset",
    [
        "caribbean-stud",
        "three-card-poker",
        "mississippi-stud",
        "let-it-ride",
        "four-card-poker",
        "crazy-4-poker",
    ],
)
def test_side_bets_of_a_preset(measure, preset):
    game = load_game(preset)
    sides = measure(
        f"side bets of {preset}",
        lambda: [analyze_side_bet(bet, game, Work.of(2, cache=False)) for bet in game.side_bets],
        within=0.25,
        rounds=3,
    )
    assert all(0 < side.hit_rate < 1 for side in sides)
