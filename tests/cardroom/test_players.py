"""The computer players, in spots where a sound player has little choice."""

import random
from collections import Counter

import pytest

from house.cardroom import Action, ActionKind, Betting, Variant, computer_player, play_hand
from house.cardroom.computer import STRENGTHS, STYLES, YARDSTICKS
from house.cardroom.reads import Reads, Spot
from house.cards import Card
from house.errors import MalformedError
from tests.cardroom.helpers import make_hand, play, random_hand

TO_THE_RIVER = "call, check, check, check, check, check"


def moves(name, hand, times=20):
    player = computer_player(name, random.Random(1))
    return Counter(player.act(hand.view(hand.to_act)).move for _ in range(times))


@pytest.mark.parametrize("name", [*(f"{style}-quick" for style in STYLES), *STRENGTHS, *YARDSTICKS])
def test_a_player_takes_only_offered_actions_under_any_settings(name):
    rng = random.Random(name)
    player = computer_player(name, rng)
    for _ in range(15 if name == "expert" else 60):
        hand = random_hand(rng)
        while not hand.finished:
            action = player.act(hand.view(hand.to_act))
            assert action.move is not ActionKind.FOLD or hand.options.can_fold
            hand.act(action)
        player.observe(hand.view(hand.seats[0]))


@pytest.mark.parametrize("betting", list(Betting))
@pytest.mark.parametrize("name", ["quick", "expert"])
def test_it_raises_aces_and_folds_seven_deuce_to_a_raise(name, betting):
    def facing_a_raise(hole):
        return play(make_hand([999] * 6, ["", "", "", hole, "", ""], betting=betting), "raise 20")

    assert moves(name, facing_a_raise("As Ah")) == {ActionKind.RAISE: 20}
    assert moves(name, facing_a_raise("7s 2h"))[ActionKind.FOLD] >= 18


def test_it_opens_more_hands_on_the_button_than_under_the_gun():
    early = make_hand([999] * 9, ["", "", "Kd 9s", *[""] * 6])
    late = play(make_hand([999] * 9, [*[""] * 8, "Kd 9s"]), ",".join(["fold"] * 6))
    assert (
        moves("expert", early)[ActionKind.RAISE] < 5 < 15 < moves("expert", late)[ActionKind.RAISE]
    )


def test_it_calls_with_a_draw_only_at_a_good_price():
    def facing(bet):
        hand = make_hand([999, 999], ["", "5h 4h"], board="Kh Qh 8c 9s 2d")
        return play(hand, f"raise 50, call, check, check, bet {bet}")

    assert moves("expert", facing(10))[ActionKind.FOLD] == 0
    assert moves("expert", facing(300))[ActionKind.FOLD] == 20


def test_it_sets_the_point_that_keeps_the_flush():
    hand = make_hand([99, 99], ["9c Ah Kh", ""], board="Th 7h 2h", game=Variant.DOUBLE_HOLDEM)
    view = play(hand, "call, check").view(1)
    for name in ("quick", "expert", "always-call"):
        chosen = computer_player(name, random.Random(1)).act(view)
        assert chosen.card in (Card("Ah"), Card("Kh"))


def test_it_bluffs_now_and_then_and_the_wild_style_most():
    hand = play(
        make_hand([999, 999], ["", "5h 4d"], board="Kh Qh 8c 9s 2d"), TO_THE_RIVER + ", check"
    )
    bluffs = [
        moves(f"{style}-quick", hand, 200)[ActionKind.RAISE] for style in ("tight", "solid", "wild")
    ]
    assert bluffs[0] < bluffs[1] < bluffs[2] < 150


def test_opponents_raises_narrow_their_hands():
    hand, reads = make_hand([999] * 4), Reads(trust=0.8)
    strengths = reads.strengths(play(hand, "call, raise 40, raise 120").view(2))
    assert strengths[3] < strengths[4] < strengths[1]


def test_an_expert_learns_that_a_players_raises_mean_nothing():
    rng, reads = random.Random(1), Reads(trust=0.8)
    players = {1: computer_player("always-call", rng), 2: computer_player("always-raise", rng)}
    for _ in range(60):
        hand = make_hand([999, 999])
        play_hand(hand, players)
        reads.learn(hand.view(1), rng)
    assert reads.habits(1, Spot(preflop=False, facing_bet=True))[1] < 0.05
    assert reads.strengths(play(make_hand([999, 999]), "raise 20").view(1)) == {2: 1}


def test_names_are_read_loosely_and_a_wrong_one_gets_a_suggestion():
    player = computer_player(" Wild_Expert")
    assert (player.style, player.strength) == (STYLES["wild"], STRENGTHS["expert"])
    with pytest.raises(MalformedError, match="did you mean 'expert'"):
        computer_player("exprt")


def test_a_player_is_not_asked_out_of_turn():
    assert computer_player("always-call").act(make_hand([99, 99]).view(2)) == Action.call()
    with pytest.raises(ValueError, match="not the turn of seat 1"):
        computer_player("always-call").act(make_hand([99, 99]).view(1))
