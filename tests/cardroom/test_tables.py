"""The ring game and the sit-and-go."""

import json
import random

import pytest

from house.cardroom import Action, Entrant, RingGame, SitAndGo, Variant, resume
from house.cardroom.button import clockwise
from house.cardroom.dealing import stacked_deck
from house.cardroom.knockout import finishing_places, risen_by_half
from house.cards import DECK, parse_cards
from house.errors import IllegalError, MalformedError
from house.shuffle import shuffled_deck
from house.storage.journal import Journal
from tests.cardroom.helpers import BOARD, random_action


def entrants(count):
    """A person in seat 1, and computer players."""
    return {n: Entrant(f"Seat {n}", None if n == 1 else "quick") for n in range(1, count + 1)}


def fold_round(table):
    table.deal(DECK)
    while not table.between_hands:
        table.act(Action.fold())


def all_in_won_by(table, winner):
    """The first hand of Texas Hold'em at a table whose buy-in is one big blind."""
    order = clockwise(table.stacks, table.first_button)
    losers = iter(["4d 5d", "4h 5h", "4s 5s"])
    holes = [parse_cards("As Ah" if seat == winner else next(losers)) for seat in order]
    table.deal(stacked_deck(holes, parse_cards(BOARD)))
    while not table.between_hands:
        table.act(Action.call())


def step(table, rng):
    if not table.between_hands:
        table.act(random_action(table.hand.options, rng))
    elif isinstance(table, RingGame) and table.top_up_room(1) and rng.random() < 0.5:
        table.top_up(1, rng.randint(1, table.top_up_room(1)))
    else:
        table.deal(shuffled_deck(rng))


def state_of(table):
    kept = {name: value for name, value in vars(table).items() if name not in ("hand", "recorder")}
    return kept, table.hand and [table.hand.view(seat) for seat in table.entrants]


def test_the_defaults_are_double_holdem_at_20_40_with_1500_credits():
    table = SitAndGo(entrants(6))
    table.deal(DECK)
    assert table.stacks == {1: 1500, 2: 1490, 3: 1480, 4: 1500, 5: 1500, 6: 1500}
    assert (len(table.hand.holes[1]), table.hand.options.max_raise) == (3, 40)


def test_stakes_rise_by_about_half_each_orbit():
    table, stakes = SitAndGo(entrants(3), button=2), []
    for _ in range(18):
        fold_round(table)
        stakes.append(table.stake)
    assert stakes == [stake for stake in (20, 30, 50, 80, 120, 200) for _ in range(3)]
    assert (table.level, table.next_stake) == (6, 300)


def test_rising_stakes_stay_whole_chips():
    for step_size in (2, 50, 1000):
        amount = step_size
        for _ in range(40):
            amount, before = risen_by_half(amount, step_size), amount
            assert amount % step_size == 0
            assert 1.2 * before <= amount <= 2 * before


def test_of_players_out_in_one_hand_the_larger_stack_finishes_higher_and_equals_share():
    places = finishing_places({"a": 50, "b": 90, "c": 50, "d": 10}, survivors=2)
    assert places == {"b": 3, "a": 4, "c": 4, "d": 6}


def test_a_sit_and_go_can_end_in_one_hand():
    table = SitAndGo(entrants(3), buy_in=20, game=Variant.TEXAS_HOLDEM)
    all_in_won_by(table, 3)
    assert (table.places, table.finished, table.can_deal) == ({3: 1, 1: 2, 2: 2}, True, False)
    with pytest.raises(IllegalError, match="fewer than two players"):
        table.deal(DECK)


@pytest.mark.parametrize("seats", range(2, 11))
def test_a_sit_and_go_ends_with_one_winner_even_if_players_leave(seats):
    rng = random.Random(seats)
    for leavers in (0, 1, seats):
        table = SitAndGo(entrants(seats), button=rng.randint(1, seats))
        for seat in range(1, leavers + 1):
            table.leave(seat)
        while not table.finished:
            step(table, rng)
            assert sum(table.stacks.values()) + table.hand.pot == 1500 * seats
            assert table.hands_dealt <= seats * table.level
        (winner,) = [seat for seat, place in table.places.items() if place == 1]
        assert table.stacks[winner] == 1500 * seats


def test_ring_stakes_never_change():
    table = RingGame(entrants(2))
    for _ in range(9):
        fold_round(table)
    assert table.hand.rules.big_blind == 20


def test_a_ring_player_tops_up_to_the_buy_in_between_hands():
    table = RingGame(entrants(2))
    table.deal(DECK)
    assert table.top_up_room(1) == 0
    with pytest.raises(IllegalError, match="cannot top up until this hand is over"):
        table.top_up(1)
    table.act(Action.fold())
    with pytest.raises(IllegalError, match="may add at most 10"):
        table.top_up(1, 11)
    with pytest.raises(IllegalError, match="has the buy-in of 1500 or more"):
        table.top_up(2)
    assert (table.top_up(1, 4), table.top_up(1)) == (4, 6)
    assert (table.stacks, table.net(1), table.net(2)) == ({1: 1500, 2: 1510}, -10, 10)


def test_a_broke_computer_buys_in_again_and_a_broke_person_sits_out():
    table = RingGame(entrants(3), buy_in=20, game=Variant.TEXAS_HOLDEM)
    all_in_won_by(table, 3)
    table.deal(DECK)
    assert table.hand.starting_stacks == {2: 20, 3: 60}
    assert table.bought == {1: 20, 2: 40, 3: 20}


def test_a_ring_player_leaves_between_hands_with_their_credits():
    table = RingGame(entrants(3))
    table.deal(DECK)
    with pytest.raises(IllegalError, match="cannot leave until this hand is over"):
        table.leave(2)
    table.act(Action.fold())
    table.act(Action.fold())
    assert (table.leave(2), table.net(2)) == (1490, -10)
    with pytest.raises(IllegalError, match="seat 2 is empty"):
        table.leave(2)
    table.deal(DECK)
    assert sorted(table.hand.seats) == [1, 3]


@pytest.mark.parametrize("kind", [RingGame, SitAndGo])
def test_a_game_resumes_exactly_from_any_point(kind):
    rng, records = random.Random(3), []
    table = kind(entrants(4), buy_in=200, button=3, recorder=records.append)
    table.leave(4)
    while len(records) < 120 and (table.can_deal or not table.between_hands):
        step(table, rng)
        assert state_of(resume(json.loads(json.dumps(records)))) == state_of(table)
    assert table.hands_dealt > 4


def test_a_journal_resumes_its_last_game_and_goes_on_recording(tmp_path):
    def reopened():
        return Journal(tmp_path / "game.sqlite", kind="test", version=1)

    with reopened() as journal:
        assert resume(entry.event for entry in journal.entries()) is None
        fold_round(RingGame(entrants(3), recorder=journal.append))
        SitAndGo(entrants(2), recorder=journal.append).deal(DECK)
    with reopened() as journal:
        resume((entry.event for entry in journal.entries()), journal.append).act(Action.fold())
    with reopened() as journal:
        assert resume(entry.event for entry in journal.entries()).stacks == {1: 1490, 2: 1510}


def test_format_1_records_still_resume():
    people = [
        {"seat": 1, "name": "A", "computer": None},
        {"seat": 4, "name": "B", "computer": "wild"},
    ]
    start = {"type": "start", "format": 1, "kind": "ring-game", "entrants": people}
    table = resume(
        [
            start | {"buy_in": 100, "stake": 10, "game": "double-holdem", "button": 4},
            {"type": "deal", "deck": " ".join(map(str, DECK))},
            {"type": "act", "action": "raise 20"},
            {"type": "act", "action": "fold"},
            {"type": "top-up", "seat": 1, "amount": 3},
            {"type": "leave", "seat": 4},
        ]
    )
    assert (table.stacks, table.taken_away) == ({1: 93}, {4: 110})


@pytest.mark.parametrize("kind", [RingGame, SitAndGo])
def test_nothing_changes_when_the_recorder_fails(kind):
    def full_disk(record):
        raise OSError

    table, rng = kind(entrants(3), buy_in=100), random.Random(1)
    while table.hands_dealt < 4:
        before, table.recorder = repr(state_of(table)), full_disk
        with pytest.raises(OSError):
            step(table, rng)
        assert repr(state_of(table)) == before
        table.recorder = None
        step(table, rng)


def test_an_illegal_action_is_not_recorded():
    records = []
    table = RingGame(entrants(3), recorder=records.append)
    table.deal(DECK)
    with pytest.raises(IllegalError):
        table.act(Action.check())
    assert [record["type"] for record in records] == ["start", "deal"]


def test_records_that_cannot_be_resumed_are_refused_by_place():
    records = []
    fold_round(SitAndGo(entrants(2), recorder=records.append))
    with pytest.raises(MalformedError, match="record 1: it has format 2"):
        resume([records[0] | {"format": 2}])
    with pytest.raises(MalformedError, match="record 1: this is not the start"):
        resume(records[1:])
    with pytest.raises(IllegalError, match="record 4: cannot fold: the hand is over"):
        resume([*records, records[-1]])
    with pytest.raises(MalformedError, match=r"record 4: .* happens in a sit-and-go"):
        resume([*records, {"type": "top-up", "seat": 1, "amount": 1}])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"stake": 15}, "must be even"),
        ({"buy_in": 19}, "the buy-in is 19, but must be .* 20 or more"),
    ],
)
def test_a_table_that_cannot_work_is_refused(settings, message):
    with pytest.raises(IllegalError, match=message):
        RingGame(entrants(2), **settings)
