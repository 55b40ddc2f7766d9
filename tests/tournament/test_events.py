import multiprocessing

import pytest

from house.errors import InputError
from house.tournament import Event
from house.tournament.ledger import Item
from house.tournament.rehearsal import Spread, forecast, report
from tests.tournament.helpers import check_event, check_result, dealt_hands, rules

FIELDS = [2, 3, 9, 10, 11, 20, 21, 37]


def play_checked(sheet, players, seed):
    event = Event(sheet, players=players, seed=seed)
    director, in_play = event.director, {}
    while not event.finished:
        level, on_break = director.clock.level, director.clock.on_break
        for deal in dealt_hands(event):
            assert not on_break and deal.hand.rules.big_blind >= level.big_blind
            assert deal.hand.rules.game is sheet.game
            assert not set(deal.players.values()) & in_play.keys()
            in_play |= dict.fromkeys(deal.players.values(), deal)
        in_play = {
            who: deal for who, deal in in_play.items() if deal.table in event._tables_in_hand
        }
        check_event(event)
    check_result(event)
    budget = sheet.rehearsal.rebuy_budget
    assert all(player.bought(Item.REBUY) <= budget for player in director.desk.players.values())
    return event


@pytest.mark.parametrize("game", ["texas-holdem", "double-holdem"])
@pytest.mark.parametrize(
    ("preset", "players"),
    [(preset, players) for preset in ("fundraiser", "charity") for players in FIELDS],
)
def test_a_seeded_event_is_sound_after_every_hand(preset, players, game):
    play_checked(rules(preset, game=game), players, seed=players)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["texas-holdem", "double-holdem"])
@pytest.mark.parametrize("preset", ["fundraiser", "charity"])
def test_every_size_of_field(preset, game):
    """The games take turns, since seats, money and the clock do not depend on which is dealt."""
    sheet = rules(preset, game=game)
    for players in range(2 + (game == "double-holdem"), sheet.tables.max_players + 1, 2):
        play_checked(sheet, players, seed=1000 + players)


@pytest.mark.parametrize("preset", ["fundraiser", "charity"])
@pytest.mark.parametrize(
    "changes",
    [
        {"rehearsal": {"absent_percent": 100}},
        {"rehearsal": {"late_percent": 60, "quit_percent": 60, "rebuy_percent": 100}},
        {"rehearsal": {"absent_percent": 60}, "rebuy": {"minutes": 600}, "entry": {"chips": 100}},
        {"tables": {"seats": 2, "count": 50}},
        {"tables": {"seats": 3, "count": 50}},
        {"rebuy": None, "sign_in": None},
        {"clock": {"levels": [{"small_blind": 25, "ante": 25, "colour_up": 500}]}},
        {"clock": {"levels": [{"small_blind": 5000}], "level_minutes": 1}},
    ],
    ids=["nobody", "restless", "no-shows", "pairs", "threes", "freeze-out", "antes", "all-in"],
)
def test_unusual_rules_and_crowds_still_end_soundly(preset, changes):
    play_checked(rules(preset, **changes), 13, seed=1)


def test_a_seed_repeats_the_night():
    first, again, other = (
        report(Event(rules("charity"), players=12, seed=seed).play()) for seed in (1, 1, 2)
    )
    assert first == again and first["standings"] != other["standings"]


def test_a_forecast_is_the_spread_of_the_single_nights():
    sheet = rules("charity")
    nights = [report(Event(sheet, players=4, seed=seed).play()) for seed in (5, 6, 7)]
    lengths = sorted(night["duration_seconds"] for night in nights)
    found = forecast(sheet, players=4, seed=5, runs=3)
    assert [found["duration_seconds"][key] for key in ("min", "median", "max")] == lengths
    assert found["rebuys"]["max"] == max(night["ledger"]["rebuys"] for night in nights)
    assert found["runs_with_shortfall"] == 3


def test_a_worker_that_dies_ends_the_forecast_with_a_message():
    def kill_one(share):
        for worker in set(multiprocessing.active_children()) - others:
            return worker.kill()

    others = set(multiprocessing.active_children())
    with pytest.raises(InputError, match="a worker process died"):
        forecast(rules("charity"), players=6, seed=1, runs=400, processes=2, progress=kill_one)
    assert set(multiprocessing.active_children()) == others


def test_a_forecast_uses_only_the_cores_that_it_may(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 300)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)
    monkeypatch.setattr("house.tournament.rehearsal.ProcessPoolExecutor", None)
    assert forecast(rules("charity"), players=2, seed=1, runs=8)["runs"] == 8


def test_a_spread():
    assert Spread.of(range(0, 101, 10)) == pytest.approx((50, 33.166, 0, 10, 50, 90, 100), abs=1e-3)
    assert Spread.of([7]) == (7, 0, 7, 7, 7, 7, 7)
