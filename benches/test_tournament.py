"""A 100-player event rehearses in 30 s or less, and one of 1,000 seats costs no more per hand."""

import time

import pytest

from house.tournament import Event, load_rules, parse_rules, rules_text

NOISE = 1.10  # what two measurements of the same work may differ by


def thousand_seats():
    text = rules_text("fundraiser").replace("max_players = 100", "max_players = 1000")
    return parse_rules(text.replace("count = 10", "count = 100"))


@pytest.mark.parametrize("game", ["texas-holdem", "double-holdem"])
def test_a_100_player_event_rehearses_in_30_seconds(benchmark, game):
    rules = parse_rules(rules_text("fundraiser").replace("texas-holdem", game, 1))
    event = benchmark.pedantic(lambda: Event(rules, players=100, seed=1).play(), rounds=3)
    benchmark.extra_info["hands"] = event.hands
    assert event.finished and benchmark.stats["max"] <= 30


def cost_per_hand(rules, players, seeds, down_to):
    """CPU seconds a hand, from the registration until `down_to` players are left."""
    hands, began = 0, time.process_time()
    for seed in seeds:
        event = Event(rules, players=players, seed=seed)
        while event.director.players_left > down_to:
            event.tick()
        hands += event.hands
    return (time.process_time() - began) / hands


def test_a_1000_seat_event_costs_no_more_per_hand(benchmark):
    """Each field is played down to a fifth, so that both deal equally full tables. To the end,
    the smaller would be flattered: more of its hands are short-handed, and those are cheap."""
    small, large = [], []

    def measure():
        small.append(cost_per_hand(load_rules("fundraiser"), 100, range(10), down_to=20))
        large.append(cost_per_hand(thousand_seats(), 1000, [0], down_to=200))

    benchmark.pedantic(measure, rounds=2)
    benchmark.extra_info["ms_per_hand"] = {"100": 1e3 * min(small), "1000": 1e3 * min(large)}
    assert min(large) <= NOISE * min(small)
