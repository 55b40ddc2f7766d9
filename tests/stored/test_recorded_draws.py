"""A saved tournament or live event stays as it was when the way of drawing changes.

Format 1 holds a seed, and format 2 the draws themselves. Never rewrite the files in v2/.
"""

import json
import random
from pathlib import Path

import pytest

from house.cardroom import SavedGames
from house.cards import format_cards
from house.storage.journal import Journal
from house.tournament import LiveEvent, SavedSeat, SeatedEvent, Start, load_rules
from house.tournament.draws import Draws

STORED = Path(__file__).parent


def lines(name):
    return [json.loads(line) for line in (STORED / name).read_text("utf-8").splitlines()]


@pytest.fixture
def draw_otherwise(monkeypatch):
    """Change how new events draw or, with `even_from_a_seed`, how Python's generator does."""

    def change(*, even_from_a_seed=False):
        def opening():
            return SeatedEvent(load_rules("charity"), players=12, seed=1).director.seating.seats

        def begin(self, rng, usual=Draws.__init__):
            rng.seed(rng.random())
            usual(self, rng)

        before = opening()
        if even_from_a_seed:
            seed = random.Random.seed
            monkeypatch.setattr(random.Random, "seed", lambda self, a: seed(self, f"not {a}"))
        else:
            monkeypatch.setattr(Draws, "__init__", begin)
            monkeypatch.setattr("house.tournament.draws.shuffled_deck", lambda _: range(52))
        assert opening() != before

    return change


@pytest.fixture
def games(tmp_path, request):
    def holding(version):
        with Journal(games.path, kind="tournament", version=version) as journal:
            journal.append(*lines(f"v{version}/tournament.jsonl"))
        return games

    games = SavedGames(tmp_path / "table.sqlite", "tournament")
    request.addfinalizer(games.close)
    return holding


def test_a_format_1_seat_resumes_and_goes_on_to_the_cards_that_it_would_have_had(
    games, draw_otherwise
):
    draw_otherwise()
    seat = SavedSeat(saved := games(1)).catch_up()
    event = seat.event
    assert (format_cards(event.view.hole), event.seat, event.hands) == ("5d 7d 6c", (1, 4), 30)
    event.play().mark()
    order = [row.player.id for row in event.director.standings]
    assert (event.hands, order) == (56, [7, 4, 2, 1, 3, 6, 8, 5, 9])
    assert saved.journal.version == 1
    seat.save()
    saved.close()
    assert saved.journal.version == 2
    assert SavedSeat(saved).catch_up().event.director.notices == event.director.notices


def test_a_format_2_seat_needs_nothing_from_its_seed(games, draw_otherwise):
    draw_otherwise(even_from_a_seed=True)
    event = SavedSeat(games(2)).catch_up().event
    assert (format_cards(event.view.hole), event.seat, event.hands) == ("8s 2h", (1, 3), 35)
    assert list(event.stacks.values()) == [1100, 1400, 1400, 2300, 0, 4600, 0, 700, 0, 0]
    assert len(event.play().director.standings) == 10


def test_a_seat_is_safe_before_its_first_hand(games, draw_otherwise):
    saved, rules = games(1), lines("v1/tournament.jsonl")[0]["rules"]
    Start(rules, "texas-holdem", 12, 3, prepaid=False, sign_in=False).record(saved)
    seats = SavedSeat(saved).catch_up().event.director.seating.seats
    draw_otherwise(even_from_a_seed=True)
    assert SavedSeat(saved).catch_up().event.director.seating.seats == seats


def test_a_resumed_seat_does_not_deal_its_first_decks_again(games):
    event = SavedSeat(games(2)).catch_up().event.play()
    event.mark()
    draws = [draw for record in event.inputs for draw in record.get("draws", ())]
    decks = [tuple(outcome) for name, outcome in draws if name == "deck"]
    assert len(set(decks)) == len(decks) == event.hands


def reopened(path, rules, now):
    with LiveEvent(path, rules, wall_clock=lambda: now) as event, event.current() as director:
        return {str(who): list(seat) for who, seat in director.seating.seats.items()}, director


def test_a_format_1_live_event_keeps_its_seats_and_then_records_them(tmp_path, draw_otherwise):
    stored = json.loads((STORED / "v1/director.json").read_text("utf-8"))
    records, path = stored["records"], tmp_path / "old.sqlite"
    with Journal(path, kind="director", version=1) as journal:
        journal.append(*records)
    for from_a_seed in (False, True):
        draw_otherwise(even_from_a_seed=from_a_seed)
        seats, director = reopened(path, records[0]["rules"], records[-1]["at"])
        assert (seats, director.ledger.to_dict()) == (stored["seats"], stored["ledger"])


def test_a_format_2_live_event_keeps_even_the_mover_whom_its_clock_drew(tmp_path, draw_otherwise):
    records, path = lines("v2/director.jsonl"), tmp_path / "night.sqlite"
    with Journal(path, kind="director", version=2) as journal:
        journal.append(*records)
    draw_otherwise(even_from_a_seed=True)
    _, director = reopened(path, records[0]["rules"], records[-1]["at"])
    assert [dict(sorted(table.players.items())) for table in director.seating.tables.values()] == [
        {1: 20, 3: 12, 4: 17, 5: 23, 6: 15, 8: 18, 10: 22},
        dict(enumerate([6, 21, 13, 2, 11, 16, 3, 4, 14, 19], 1)),
    ]
    assert director.move_due == (2, (2, 4), (1, 9))


def test_a_format_2_live_event_keeps_its_mended_mistakes(tmp_path):
    records, path = lines("v2/director-mistakes.jsonl"), tmp_path / "night.sqlite"
    with Journal(path, kind="director", version=2) as journal:
        journal.append(*records)
    seats, director = reopened(path, records[0]["rules"], records[-1]["at"])
    assert (director.clock.seconds_left, director.ledger.rebuys) == (1110, 1)
    assert (len(seats), seats["2"]) == (11, [2, 1])
