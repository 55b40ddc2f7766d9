"""What holds over any legal play, under any settings."""

import dataclasses
import random
from collections import Counter
from collections.abc import Mapping

from hypothesis import given, settings
from hypothesis import strategies as st

from house.cardroom import Action, Hand, Variant
from house.cardroom.dealing import stacked_deck
from house.cardroom.events import Awarded, Mucked, PlayerActed, PointSet, Posted, Returned, Shown
from house.cards import Card
from house.errors import IllegalError
from tests.cardroom.helpers import events_of, play_at_random, random_action, random_hand

RANDOMS = st.integers(0, 2**32).map(random.Random)


def cards_in(thing):
    if isinstance(thing, Card):
        return {thing}
    if dataclasses.is_dataclass(thing):
        thing = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
    if isinstance(thing, Mapping):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        return set().union(*map(cards_in, thing))
    assert thing is None or isinstance(thing, int | str), f"{thing!r} could hide anything"
    return set()


@settings(max_examples=100)
@given(RANDOMS)
def test_a_view_holds_only_own_board_and_shown_cards(rng):
    hand = random_hand(rng)
    while True:
        public = set(hand.board).union(*(shown.cards for shown in events_of(hand, Shown)))
        seat = rng.choice(hand.seats)
        assert cards_in(hand.view(seat)) == public | set(hand.holes[seat])
        assert cards_in(hand.view()) == public
        if hand.finished:
            break
        hand.act(random_action(hand.options, rng))


@settings(max_examples=150)
@given(RANDOMS)
def test_views_do_not_change_when_the_hidden_cards_and_points_do(rng):
    hand = random_hand(rng)
    viewer, turns = rng.choice(hand.seats), []
    while not hand.finished:
        turns.append((hand.view(viewer), random_action(hand.options, rng)))
        hand.act(turns[-1][1])
    holes = [cards if seat == viewer else [None] * len(cards) for seat, cards in hand.holes.items()]
    deck = stacked_deck(holes, hand.board)
    twin = Hand(hand.rules, hand.starting_stacks, hand.positions, deck, absent=hand.absent)
    for view, action in turns:
        assert twin.view(viewer) == view
        hidden_point = action.card is not None and twin.to_act != viewer
        twin.act(Action.point(rng.choice(twin.options.points)) if hidden_point else action)


@settings(max_examples=600)
@given(RANDOMS)
def test_a_hand_ends_and_its_events_account_for_every_chip(rng):
    hand = random_hand(rng)
    for _ in range(1000):
        if not hand.finished:
            hand.act(random_action(hand.options, rng))
    assert hand.finished
    paid, won = Counter(), Counter()
    for event in events_of(hand, Posted, PlayerActed):
        paid[event.seat] += event.amount
    for event in events_of(hand, Returned):
        paid[event.seat] -= event.amount
    for event in events_of(hand, Awarded):
        won[event.seat] += event.amount
    assert set(won) <= set(hand.live)
    for seat, stack in hand.starting_stacks.items():
        assert hand.stacks[seat] == stack - paid[seat] + won[seat]
        assert won[seat] <= sum(min(paid[seat], chips) for chips in paid.values())


@settings(max_examples=300)
@given(RANDOMS)
def test_every_winner_shows_and_only_after_all_points_are_set(rng):
    hand = play_at_random(random_hand(rng, game=Variant.DOUBLE_HOLDEM), rng)
    shown = {event.seat for event in events_of(hand, Shown)}
    if len(hand.live) == 1:
        assert not shown
        return
    assert sorted(event.seat for event in events_of(hand, Shown, Mucked)) == sorted(hand.live)
    assert {event.seat for event in events_of(hand, Awarded)} <= shown
    assert set(hand.live) <= set(hand.points)
    kinds = [type(event) for event in events_of(hand, PointSet, Shown)]
    assert PointSet not in kinds[kinds.index(Shown) :]


@settings(max_examples=150)
@given(RANDOMS)
def test_exactly_the_offered_raises_are_taken(rng):
    hand = random_hand(rng)
    while not hand.finished:
        options = hand.options
        edges = [edge + by for edge in (options.min_raise, options.max_raise) for by in (-1, 0, 1)]
        for amount in edges:
            try:
                hand.verify(Action.raise_to(amount))
                taken = True
            except IllegalError:
                taken = False
            assert taken == (options.can_raise and options.nearest_raise(amount) == amount)
        hand.act(random_action(options, rng))
