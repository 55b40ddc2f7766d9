"""The cases that other engines got wrong. Stacks run from the small blind."""

import random

import pytest

from house.cardroom import Action, Betting, Options, computer_player
from house.cardroom.computer import STRENGTHS, STYLES, YARDSTICKS
from house.cardroom.events import Mucked, Shown
from house.errors import IllegalError
from tests.cardroom.helpers import (
    check_down,
    events_of,
    make_hand,
    play,
    random_action,
    random_hand,
    stacks_of,
)

AA, OTHER_AA, KK, QQ = "As Ah", "Ac Ad", "Ks Kh", "Qs Qh"


def test_a_short_all_in_lets_the_button_only_call_3_or_fold():
    hand = play(make_hand([19, 200, 16, 200], big_blind=2), "raise 16, call, raise 19, call")
    assert hand.to_act == 4
    assert str(hand.options) == "fold or call 3"
    with pytest.raises(IllegalError, match=r"seat 4 cannot raise 40; it may fold or call 3$"):
        hand.act(Action.raise_to(40))


def test_the_least_re_raise_after_a_raise_to_300_is_to_500():
    hand = play(make_hand([5000] * 3, big_blind=100), "raise 300")
    assert hand.options.min_raise == 500
    with pytest.raises(IllegalError, match="raise to between 500 and 5000"):
        hand.act(Action.raise_to(499))


def test_all_in_to_29_is_legal_facing_22():
    hand = play(make_hand([200, 200, 200, 29], big_blind=2), "raise 22")
    assert (hand.options.min_raise, hand.options.max_raise) == (29, 29)
    (shove,) = hand.act(Action.raise_to(29))
    assert shove.all_in


def test_the_big_blind_still_acts_after_the_small_blind_calls():
    hand = play(make_hand([100] * 4), "fold, fold, call")
    assert (hand.to_act, hand.board) == (2, ())
    assert str(hand.options) == "check or raise to between 20 and 100"


def capped_limit_hand():
    hand = make_hand([500] * 6, ["", "", "", "", "", AA], betting=Betting.FIXED_LIMIT)
    return play(hand, "raise 20, raise 30, raise 40")


def test_limit_allows_only_a_call_or_fold_after_three_pre_flop_raises():
    hand = capped_limit_hand()
    assert hand.options == Options(to_call=40)
    with pytest.raises(IllegalError, match=r"it may fold or call 40$"):
        hand.act(Action.raise_to(50))


@pytest.mark.parametrize("name", [*STYLES, *STRENGTHS, *YARDSTICKS])
def test_computer_players_respect_the_limit_cap_even_with_aces(name):
    action = computer_player(name, random.Random(1)).act(capped_limit_hand().view(6))
    assert action in (Action.call(), Action.fold())


def test_callers_owe_the_whole_of_a_short_big_blind():
    assert stacks_of(check_down(make_hand([100, 7, 100], [KK, AA, QQ]))) == [96, 21, 90]


def test_each_all_in_level_is_its_own_pot():
    hand = make_hand([50, 100, 200, 200], [AA, OTHER_AA, KK, QQ])
    assert stacks_of(play(hand, "raise 200, call, call, call")) == [100, 250, 200, 0]


def test_odd_chips_go_one_each_from_the_buttons_left():
    hand = make_hand([100] * 4, ["4d 5d", "As Kh", "Ah Kd", "Ad Ks"])
    check_down(play(hand, "call, call, fold"))
    assert stacks_of(hand) == [95, 90 + 12, 90 + 12, 90 + 11]


def test_the_river_bettor_shows_first_and_a_beaten_hand_is_seen_by_nobody():
    hand = play(make_hand([100] * 3, [AA, KK, QQ]), "call, call, check" + ", check" * 8)
    play(hand, "bet 10, call, call")
    shown = [(type(event), event.seat) for event in events_of(hand, Shown, Mucked)]
    assert shown == [(Shown, 3), (Shown, 1), (Mucked, 2)]
    assert [hand.view(viewer).seats[2].cards for viewer in (1, 3, None)] == [(), (), ()]


def test_chips_are_conserved_after_every_action():
    rng = random.Random(1)
    for _ in range(2000):
        hand = random_hand(rng)
        chips = sum(hand.starting_stacks.values())
        while True:
            assert sum(hand.stacks.values()) + hand.pot == chips
            assert min(hand.stacks.values()) >= 0
            if hand.finished:
                break
            hand.act(random_action(hand.options, rng))
