"""The rules of a hand, clause by clause."""

import pytest

from house.cardroom import (
    Action,
    ActionKind,
    Betting,
    Hand,
    Positions,
    RoomStreet,
    Rules,
    Variant,
)
from house.cardroom.events import (
    Awarded,
    PlayerActed,
    PointSet,
    Posted,
    Returned,
    Shown,
    StreetDealt,
)
from house.cardroom.pots import Pot, split
from house.cards import DECK, Card, Category, parse_cards
from house.errors import IllegalError, MalformedError
from tests.cardroom.helpers import check_down, events_of, make_hand, play, stacks_of

LIMIT = {"betting": Betting.FIXED_LIMIT}
DOUBLE = {"game": Variant.DOUBLE_HOLDEM}
AA, KK, QQ = "As Ah", "Ks Kh", "Qs Qh"


def on_the_flop(stacks, **settings):
    """Everyone has called the big blind of 10, and has these stacks left."""
    hand = make_hand([stack + 10 for stack in stacks], **settings)
    return play(hand, ",".join(["call"] * len(stacks)))


def test_cards_go_round_one_at_a_time_with_a_burn_before_each_street():
    rules = Rules(big_blind=2, game=Variant.TEXAS_HOLDEM)
    hand = check_down(Hand(rules, {2: 9, 5: 9, 7: 9}, Positions(5, 7, 2), DECK))
    assert hand.holes == {7: (0, 3), 2: (1, 4), 5: (2, 5)}
    assert hand.board == (7, 8, 9, 11, 13)


def test_heads_up_the_button_posts_the_small_blind_and_is_first_only_pre_flop():
    hand = make_hand([100, 100])
    assert [(post.seat, post.amount) for post in events_of(hand, Posted)] == [(2, 5), (1, 10)]
    assert [event.seat for event in events_of(check_down(hand), PlayerActed)] == [2, 1] + [1, 2] * 3


def test_an_empty_small_blind_is_not_posted():
    hand = Hand(Rules(big_blind=10), {1: 50, 4: 50, 5: 50}, Positions(2, 3, 4), DECK)
    assert (hand.pot, hand.to_act) == (10, 5)


def test_check_raising_is_legal():
    assert play(on_the_flop([90, 90]), "check, bet 10, raise 30").options.to_call == 20


def test_a_fold_is_offered_only_when_facing_a_bet_but_a_free_one_is_taken():
    hand = on_the_flop([90, 90])
    assert not hand.options.can_fold
    assert stacks_of(play(hand, "fold")) == [90, 110]


def test_limit_stakes_double_on_the_turn():
    hand, bets = make_hand([500, 500], **LIMIT), {}
    while not hand.finished:
        bets[hand.street] = hand.options.min_raise, hand.options.max_raise
        hand.act(Action.call())
    assert list(bets.values()) == [(20, 20), (10, 10), (20, 20), (20, 20)]


def test_limit_allows_one_bet_and_three_raises_after_the_flop():
    hand = play(on_the_flop([500, 500], **LIMIT), "bet 10, raise 20, raise 30, raise 40")
    assert str(hand.options) == "fold or call 10"


def test_limit_all_in_of_half_a_bet_counts_as_a_raise():
    hand = play(on_the_flop([90, 16, 90], **LIMIT), "bet 10, raise 16")
    assert str(hand.options) == "fold, call 16 or raise to 26"
    assert str(play(hand, "call").options) == "fold, call 6 or raise to 26"


def test_limit_all_in_of_less_than_half_a_bet_can_only_be_completed():
    hand = play(on_the_flop([90, 13, 90], **LIMIT), "bet 10, raise 13")
    assert str(hand.options) == "fold, call 13 or raise to 20"
    assert str(play(hand, "call").options) == "fold or call 3"


def test_a_completed_bet_reopens_raising():
    hand = play(on_the_flop([90, 13, 90], **LIMIT), "bet 10, raise 13, raise 20")
    assert str(hand.options) == "fold, call 10 or raise to 30"


def test_short_all_ins_reopen_raising_only_for_those_who_face_a_full_raise_in_total():
    hand = play(on_the_flop([900, 150, 900, 210, 900]), "bet 100, raise 150, call, raise 210, call")
    assert str(hand.options) == "fold, call 110 or raise to between 310 and 900"
    assert str(play(hand, "call").options) == "fold or call 60"


def test_a_short_all_in_as_the_first_bet_does_not_reopen_raising():
    hand = play(on_the_flop([90, 3, 90]), "check, bet 3")
    assert hand.options.min_raise == 13
    assert str(play(hand, "call").options) == "fold or call 3"


def test_no_limit_raises_can_be_capped():
    hand = play(make_hand([900] * 3, raise_cap=3), "raise 20, raise 30, raise 100")
    assert not hand.options.can_raise


def test_nobody_raises_into_players_who_are_all_in():
    assert str(play(make_hand([30, 900, 50]), "raise 50, call").options) == "fold or call 40"


def test_bets_are_whole_chips_unless_all_in():
    hand = make_hand([1000, 1000, 1010], big_blind=50, smallest_chip=25)
    with pytest.raises(IllegalError, match="between 100 and 1010 in chips of 25"):
        hand.act(Action.raise_to(110))
    assert [hand.options.nearest_raise(x) for x in (0, 113, 1005, 9999)] == [100, 125, 1000, 1010]
    assert play(hand, "raise 1010").to_act == 1


def test_odd_chips_are_the_smallest_in_play():
    assert split(275, 3, chip=25) == [100, 100, 75]
    assert split(260, 2, chip=100) == [160, 100]


def test_pots_with_the_same_winners_are_split_separately():
    hand = make_hand([11, 22, 100, 100, 100], ["4d 5d", "4h 5h", "As Kh", "Ah Kd", "4s 5s"])
    check_down(play(hand, "raise 33"))
    awards = [(won.pot, won.seat, won.amount) for won in events_of(hand, Awarded)]
    assert awards == [(2, 3, 17), (2, 4, 16), (1, 3, 22), (1, 4, 22), (0, 3, 28), (0, 4, 27)]


def test_uncalled_chips_go_back():
    hand = play(make_hand([100, 100, 100]), "raise 60, fold, fold")
    assert events_of(hand, Returned, Awarded) == [Returned(3, 50), Awarded(3, 25, pot=0)]


def test_the_view_shows_swept_pots_apart_from_this_rounds_bets():
    view = play(make_hand([20, 100, 100]), "raise 30, call, call, bet 15").view(3)
    assert view.pots == (Pot(60, (1, 2, 3)), Pot(20, (2, 3)))
    assert (view.pot, view.seats[2].bet, view.seats[1].all_in) == (95, 15, True)


def test_a_player_all_in_for_part_of_the_ante_wins_that_much_from_each():
    hand = check_down(make_hand([100, 100, 2], [KK, QQ, AA], ante=5))
    assert stacks_of(hand) == [111, 85, 6]


def test_blinds_that_leave_no_decision_finish_the_hand_at_once():
    hand = make_hand([3, 100], [AA, KK])
    assert hand.finished
    assert stacks_of(hand) == [6, 97]


def test_each_point_is_set_in_turn_just_before_that_player_acts():
    hand = on_the_flop([90, 90, 90], **DOUBLE)
    with pytest.raises(IllegalError, match=r"it may set the point to \w\w, \w\w or \w\w$"):
        hand.act(Action.check())
    turns = events_of(check_down(hand), PlayerActed, PointSet)[3:9]
    assert [(type(turn), turn.seat) for turn in turns] == [
        (kind, seat) for seat in (1, 2, 3) for kind in (PointSet, PlayerActed)
    ]


def test_the_point_must_be_ones_own_card_and_is_final():
    hand = on_the_flop([90, 90], holes=["Ah Kh 9c", "4d 5d 6d"], **DOUBLE)
    with pytest.raises(IllegalError, match="set the point to Ah, Kh or 9c"):
        hand.act(Action.point("4d"))
    with pytest.raises(IllegalError, match="cannot point Kh; it may check"):
        play(hand, "point Ah, point Kh")


@pytest.mark.parametrize(("point", "made"), [("Ah", Category.FLUSH), ("9c", Category.HIGH_CARD)])
def test_the_outer_cards_never_play_together(point, made):
    hand = on_the_flop([90, 90], holes=["Ah Kh 9c", "4d 4c 6d"], board="Th 7h 2h 3s 8d", **DOUBLE)
    check_down(play(hand, f"point {point}, check, point 4d"))
    assert hand.view(1).best_hand(1).category is made
    assert stacks_of(hand) == ([110, 90] if made is Category.FLUSH else [90, 110])


def test_all_in_players_set_their_points_in_seat_order_before_any_hand_is_opened():
    hand = check_down(play(make_hand([40, 900, 40], open_all_in=True, **DOUBLE), "raise 40"))
    story = [type(event) for event in events_of(hand, StreetDealt, PointSet, Shown)]
    assert story == [StreetDealt, *[PointSet] * 3, *[Shown] * 3, StreetDealt, StreetDealt]
    assert [event.seat for event in events_of(hand, PointSet)] == [1, 2, 3]


def test_a_time_out_sets_the_highest_card_then_checks_or_folds():
    hand = on_the_flop([90, 90], holes=["9c Kh 4d", ""], **DOUBLE)
    assert hand.options.on_time_out() == Action.point("Kh")
    assert play(hand, "point Kh").options.on_time_out() == Action.check()
    hand.act(Action.raise_to(10))
    hand.act(hand.options.on_time_out())
    assert hand.options.on_time_out() == Action.fold()


def shown_seats(hand):
    return [event.seat for event in events_of(hand, Shown)]


def test_without_a_river_bet_the_first_seat_after_the_button_shows_first():
    hand = play(on_the_flop([90] * 3, holes=[KK, QQ, AA]), "check, check, bet 10")
    assert shown_seats(check_down(hand)) == [1, 3]


def test_a_beaten_hand_is_opened_for_a_side_pot_that_it_can_win():
    assert shown_seats(check_down(make_hand([8, 100, 100], [AA, KK, QQ]))) == [1, 2]


@pytest.mark.parametrize(("tournament", "shown"), [(True, [1, 2, 3]), (False, [1, 2])])
def test_tournaments_open_every_hand_only_once_betting_has_ended(tournament, shown):
    hand = play(make_hand([8, 100, 100], [AA, KK, QQ], open_all_in=tournament), "call, call, check")
    assert hand.street is RoomStreet.FLOP
    assert not shown_seats(hand)
    assert shown_seats(check_down(hand)) == shown


def test_an_absent_player_is_blinded_and_folded_even_with_a_free_check():
    assert stacks_of(play(make_hand([100] * 3, absent=[2]), "call, fold")) == [95, 90, 115]


def test_absent_players_lose_only_what_a_live_player_matches():
    hand = make_hand([100, 8, 3], [AA, KK, QQ], absent=[1, 2])
    assert stacks_of(play(hand, "call")) == [97, 5, 9]


@pytest.mark.parametrize(
    "action",
    [
        Action.check(),
        Action.raise_to(19),
        Action.raise_to(101),
        Action.raise_to(25.0),
        Action.point("As"),
        Action(ActionKind.RAISE, "30"),
        "call",
        None,
    ],
)
def test_an_illegal_action_names_the_legal_ones_and_changes_nothing(action):
    hand = make_hand([100] * 3)
    before = hand.view(3)
    for attempt in (hand.verify, hand.act):
        with pytest.raises(IllegalError, match="fold, call 10 or raise to between 20 and 100"):
            attempt(action)
    assert hand.view(3) == before


def test_a_finished_hand_takes_no_action():
    with pytest.raises(IllegalError, match="the hand is over"):
        play(make_hand([100, 100]), "fold, call")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stacks": {3: 10}}, "2 to 10 players, but has 1"),
        ({"stacks": dict.fromkeys(range(11), 10)}, "but has 11"),
        ({"stacks": {1: 10, 3: 0}}, "stack of seat 3 is 0"),
        ({"stacks": {1: 10, 2: 10}}, "seat 3 cannot take the big blind"),
        ({"deck": DECK[:-1]}, "each of the 52 cards once"),
        ({"deck": (*DECK[:-1], 0)}, "each of the 52 cards once"),
        ({"deck": [str(card) for card in DECK]}, "each of the 52 cards once"),
    ],
)
def test_a_hand_that_cannot_be_dealt_is_refused(change, message):
    usual = {"stacks": {1: 10, 2: 10, 3: 10}, "positions": Positions(1, 2, 3), "deck": DECK}
    with pytest.raises(IllegalError, match=message):
        Hand(Rules(big_blind=2), **usual | change)


@pytest.mark.parametrize(
    "setting", [{"big_blind": 0}, {"ante": -1}, {"raise_cap": 1.5}, {"game": "omaha"}]
)
def test_impossible_rules_are_refused(setting):
    with pytest.raises(IllegalError, match="but must be"):
        Rules(**{"big_blind": 2} | setting)


def test_actions_have_a_stored_form():
    actions = [Action.fold(), Action.check(), Action.call(), Action.raise_to(30), Action.point(51)]
    texts = ["fold", "check", "call", "raise 30", "point As"]
    assert [str(action) for action in actions] == texts
    assert [Action.parse(text) for text in texts] == actions
    assert Action.parse("Point 10d").card == Card("Td") == parse_cards("Td")[0]
    with pytest.raises(MalformedError, match="unknown action 'raise lots'"):
        Action.parse("raise lots")
