"""A 100-player event rehearses in 30 s or less, and one of 1,000 seats costs no more per hand."""

import time
from itertools import count, islice
from statistics import fmean

import pytest

from house.tournament import Event, load_rules, parse_rules, rules_text

NOISE = 1.05  # what two measurements of the same work may differ by


def thousand_seats():
    text = rules_text("fundraiser").replace("max_players = 100", "max_players = 1000")
    return parse_rules(text.replace("count = 10", "count = 100"))


@pytest.mark.parametrize("game", ["texas-holdem", "double-holdem"])
def test_a_100_player_event_rehearses_in_30_seconds(benchmark, game):
    rules = parse_rules(rules_text("fundraiser").replace("texas-holdem", game, 1))
    event = benchmark.pedantic(lambda: Event(rules, players=100, seed=1).play(), rounds=3)
    benchmark.extra_info["hands"] = event.hands
    assert event.finished and benchmark.stats["max"] <= 30


def hands(rules, players):
    """Each hand's CPU seconds and table size, until a fifth of the field is left; then again."""
    for seed in count():
        began = time.process_time()
        event = Event(rules, players=players, seed=seed)
        director = event.director
        while director.players_left > players // 5:
            before = event.hands
            event.tick()
            if event.hands > before:
                yield (
                    time.process_time() - began,
                    director.players_left / len(director.seating.tables),
                )
                began = time.process_time()


def test_a_1000_seat_event_costs_no_more_per_hand(benchmark):
    """The two take turns, so that the machine's noise falls on both. A large field keeps its
    tables fuller, and more players make more decisions, so hands are compared size for size."""
    events = {100: hands(load_rules("fundraiser"), 100), 1000: hands(thousand_seats(), 1000)}
    played = {players: [] for players in events}

    def measure():
        for _ in range(90):
            for players, event in events.items():
                played[players] += islice(event, 50)

    benchmark.pedantic(measure)
    per_seat = {}
    for players, costs in played.items():
        seconds, size = map(fmean, zip(*costs, strict=True))
        figures = {"ms_per_hand": round(1e3 * seconds, 3), "table": round(size, 2)}
        benchmark.extra_info[f"{players} players"] = figures
        per_seat[players] = seconds / size
    assert per_seat[1000] <= NOISE * per_seat[100]
