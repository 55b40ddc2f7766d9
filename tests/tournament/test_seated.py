import json
import random
from itertools import count

import pytest

from house.cardroom import Action
from house.cardroom.button import clockwise
from house.cardroom.events import PlayerActed
from house.cardroom.player import RandomPlayer
from house.errors import IllegalError, MalformedError
from house.tournament import News, Question, RuleError, SeatedEvent
from tests.tournament.helpers import check_event, check_result, rules


def shove(options):
    if options.points:
        return Action.point(options.points[0])
    return Action.raise_to(options.max_raise) if options.can_raise else Action.call()


def to_question(event):
    while not event.waiting_for:
        event.step()
    return event


def broke(preset, players=30, big_blind_in=1):
    """An event in which the person has just lost everything, this many hands before their blind."""
    for seed in count():
        event = SeatedEvent(rules(preset), players=players, seed=seed)
        while event.director.now < 1000 and to_question(event).waiting_for is Question.ACTION:
            event.act(shove(event.view.options))
        if event.waiting_for is Question.REBUY:
            order = clockwise(event.view.seats, event.view.positions.big_blind)
            if order.index(event.view.seat) + 1 >= big_blind_in:
                return event


def meddle(event, rng):
    """Any one thing that a person might do now."""
    roll, offer = rng.random(), event.rebuy_offer
    if roll < 0.02:
        return event.mark()
    if roll < 0.03 and event.seat:
        return event.set_away(not event.person.absent)
    if event.waiting_for and roll < 0.4:
        return event.wait(rng.choice([0.3, 2.5, 20, 45]))
    if offer and roll > 0.7:
        return event.rebuy()
    if event.waiting_for is Question.REBUY:
        return event.put_off() if offer.may_put_off else event.rebuy()
    if event.waiting_for is Question.ACTION:
        options = event.view.options
        return event.act(shove(options) if roll > 0.93 else options.on_time_out())
    return event.step()


def state(event):
    director = event.director
    return event.stacks, event.view, event.waiting_for, event.seconds_to_act, director.notices


@pytest.mark.parametrize("game", ["texas-holdem", "double-holdem"])
@pytest.mark.parametrize("preset", ["fundraiser", "charity"])
@pytest.mark.parametrize("players", [2, 11, 24])
def test_any_play_keeps_the_event_sound_and_replays_exactly(preset, game, players):
    def new():
        return SeatedEvent(rules(preset, game=game), players=players, seed=players, sign_in=True)

    event, rng = new(), random.Random(players)
    for _ in range(900):
        if not event.finished:
            meddle(event, rng)
            check_event(event)
    event.mark()
    again = new()
    again.replay(json.loads(json.dumps(event.inputs)))
    assert state(again) == state(event)
    check_result(event.play())
    assert event.standing.player is event.person


@pytest.mark.parametrize("game", ["texas-holdem", "double-holdem"])
def test_a_save_resumes_the_same_with_computer_players_who_choose_differently(game, monkeypatch):
    def new():
        return SeatedEvent(rules("charity", game=game), players=24, seed=5)

    def played():
        event, rng = new(), random.Random(5)
        for _ in range(400):
            if not event.finished:
                meddle(event, rng)
        event.mark()
        return event

    saved = played()
    monkeypatch.setattr("house.tournament.crowd.STYLES", range(50))
    monkeypatch.setattr("house.tournament.crowd.computer_player", lambda _, rng: RandomPlayer(rng))
    monkeypatch.setattr("house.tournament.event.thinking_time", lambda _, rng: rng.randint(1, 9))
    assert played().stacks != saved.stacks
    resumed = new()
    resumed.replay(json.loads(json.dumps(saved.inputs)))
    assert state(resumed) == state(saved)
    assert (resumed.hands, resumed.warnings) == (saved.hands, saved.warnings)
    check_result(resumed.play())


@pytest.mark.parametrize(
    "others", ["", "fold", "x fold", "3 dance", "3 raise 1", 7, "3 fold," * 99]
)
def test_a_record_whose_computer_actions_make_no_sense_is_refused(others):
    event = to_question(SeatedEvent(rules("charity"), players=20, seed=1))
    event.mark()
    with pytest.raises(MalformedError, match="decision 1 does not fit"):
        SeatedEvent(event.rules, players=20, seed=1).replay([event.inputs[0] | {"others": others}])


def test_inputs_from_another_event_are_refused():
    inputs = broke("charity").inputs
    with pytest.raises(MalformedError, match=r"decision \d+ does not fit"):
        SeatedEvent(rules("charity"), players=30, seed=999).replay(inputs)


def test_the_other_tables_keep_pace():
    event, dealt = SeatedEvent(rules("fundraiser"), players=40, seed=1), 0
    while dealt < 15:
        if event.waiting_for:
            event.act(event.view.options.on_time_out())
        else:
            dealt += event.step().dealt
    assert 3 * 15 < event.hands < 5 * 15


def test_charity_warns_at_30_seconds_and_checks_or_folds_at_60():
    event = to_question(SeatedEvent(rules("charity"), players=20, seed=1))
    expected, seat = event.view.options.on_time_out().move, event.view.seat
    assert not event.wait(29.5).news and event.seconds_to_act == 31
    assert [notice.kind for notice in event.wait(0.5).news] == [News.WARNING]
    assert not event.wait(29).events and event.seconds_to_act == 1
    update = event.wait(500)
    first = update.events[0]
    assert isinstance(first, PlayerActed) and (first.seat, first.move) == (seat, expected)
    assert update.news[-1].kind is News.TIME_OUT


def test_a_time_out_makes_the_highest_card_the_point():
    event = SeatedEvent(rules("charity", game="double-holdem"), players=6, seed=1)
    while not to_question(event).view.options.points:
        event.act(Action.call())
    event.wait(60)
    assert event.view.point == max(event.view.hole)


def test_fundraiser_waits_as_long_as_it_takes():
    event = to_question(SeatedEvent(rules("fundraiser"), players=20, seed=1))
    assert not event.wait(1500).events
    assert event.waiting_for is Question.ACTION and event.seconds_to_act is None
    assert event.director.clock.level.number == 2
    assert event.view.rules.big_blind == 50  # new blinds apply from the next deal


def test_a_broke_fundraiser_player_is_out_when_the_big_blind_comes():
    event = broke("fundraiser", players=10, big_blind_in=5)
    seat = event.seat.number
    assert event.rebuy_offer == (5000, 1000, True, True)
    event.put_off()
    big_blinds = [event.view.positions.big_blind]
    while event.seat:
        assert event.rebuy_offer
        if event.step().dealt:
            assert seat not in event.view.seats
            big_blinds.append(event.view.positions.big_blind)
    between = [(each - big_blinds[-1]) % 10 for each in event.view.seats if each != big_blinds[-1]]
    assert (seat - big_blinds[-1]) % 10 < min(between)
    assert len(big_blinds) == len(set(big_blinds)) > 1
    with pytest.raises(RuleError, match="is out"):
        event.rebuy()


def test_a_broke_charity_player_must_answer_before_the_next_deal():
    event = broke("charity")
    assert event.rebuy_offer == (12500, 1500, True, False)
    with pytest.raises(IllegalError):
        event.put_off()
    with pytest.raises(IllegalError):
        event.step()
    event.wait(60)
    assert event.seat is None and event.standing.place > 20


def test_a_rebuy_is_taken_between_hands_only():
    event = broke("charity")
    event.rebuy()
    assert event.stack == 1500 and event.rebuy_offer is None
    with pytest.raises(IllegalError, match="between hands"):
        to_question(event).rebuy()


def test_the_person_is_told_of_a_move_and_dealt_in_at_the_new_seat():
    event = SeatedEvent(rules("charity", rebuy=None), players=11, seed=2)
    moves = []
    while not moves:
        update = event.act(event.view.options.on_time_out()) if event.waiting_for else event.step()
        moves = [notice.move for notice in update.news if notice.kind is News.MOVE]
    assert [move.player for move in moves] == [event.person.id]
    while event.waiting_for or not event.step().dealt:
        if event.waiting_for:
            event.act(event.view.options.on_time_out())
    assert (event.deal.table, event.view.seat) == moves[0].target == event.seat
