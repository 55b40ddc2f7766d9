"""The ring game and the sit-and-go, played through real input events."""

import pytest

from house.cardroom import ActionKind
from house.cardroom.events import PlayerActed, Shown
from house.cardroom.phh import replay_file
from pygame_table.cardroom.one_table import RingScene
from pygame_table.ui.theme import centre


def on_the_table(view):
    """Every credit that the screen shows."""
    return view.pot + sum(seat.stack + seat.bet for seat in view.seats.values())


def own_actions(hand):
    return [event for event in hand.events if isinstance(event, PlayerActed) and event.seat == 1]


def reach_the_flop(visitor):
    visitor.deal()
    while not visitor.scene.seen.options.points:
        visitor.take_turn()


@pytest.mark.parametrize("lucky", [True, False, None])
def test_a_sit_and_go_is_played_to_its_end(visit, rig, lucky):
    if lucky is not None:
        rig(lambda: 1, lucky=lucky)
    visitor = visit(seed=9)
    scene = visitor.sit("Sit-and-go", "3", "1,000", "Novice")
    table, stakes = scene.table, set()
    while not scene.outcome:
        visitor.play_hand()
        stakes.add(scene.meters()[f"Level {table.level} stakes"])
        assert {number: seat.stack for number, seat in scene.view.seats.items()} == table.stacks
    won = table.places[1] == 1
    assert lucky in (won, None)
    assert lucky or stakes >= {"20 / 40", "30 / 60"}
    replayed = replay_file(scene.history.path)
    assert (replayed.hands, list(replayed.mismatches)) == (table.hands_dealt, [])
    if not table.finished:
        visitor.click("Play out the rest")
        visitor.until(lambda: table.finished and scene.waiting)
    assert sorted(table.stacks.values()) == [0, 0, 3000]
    assert ("You win the sit-and-go!" if won else "You finish") in str(scene.message)
    assert "all 3,000 credits" in str(scene.message)
    visitor.click("Back to the menu")
    assert visitor.scene is visitor.menu
    assert "Resume" not in visitor.labels()


def test_the_set_up_choices_make_the_table(visit):
    visitor = visit()
    table = visitor.sit("Ring game", "Texas", "9", "3,000", "100 / 200", "Expert").table
    assert (table.game, table.buy_in, table.stake) == ("texas-holdem", 3000, 100)
    others = [entrant.computer for entrant in table.entrants.values() if entrant.computer]
    assert len(others) == 8
    assert all(name.endswith("-expert") for name in others)


def test_a_hand_needs_only_the_keyboard(visit):
    visitor = visit()
    for key in ("2", "down", "left", "left", "left", "left", "return"):
        visitor.key(key)
    scene = visitor.scene
    assert isinstance(scene, RingScene)
    assert len(scene.table.entrants) == 2
    visitor.deal()
    visitor.key("r")
    assert own_actions(scene.table.hand)[0].move is ActionKind.RAISE
    visitor.settle()
    while scene.in_hand:
        for key in ("1", "space") if scene.seen.options.points else ("c",):
            visitor.key(key)
        visitor.settle()
    assert scene.view.result


def test_the_point_is_chosen_by_touch_and_can_change_until_it_is_set(visit):
    visitor = visit()
    scene = visitor.sit("Ring game")
    reach_the_flop(visitor)
    assert "Set the point" not in visitor.labels()
    first, second, _ = scene.seen.hole
    for card in (second, first):
        visitor.touch(str(card), pause=1)
        left, point, right = scene.view.own.cards
        assert point.card == card
        assert left.x < point.x < right.x and point.y > left.y
    assert scene.seen.point is None
    assert len(scene.view.hand_plates()) == 2
    visitor.touch("Set the point")
    visitor.settle()
    assert scene.seen.point == first
    assert str(second) not in visitor.labels()


def test_opponents_set_inverted_vs_in_turn_and_face_down(visit):
    visitor = visit()
    scene = visitor.sit("Ring game", "Novice")
    visitor.deal()
    while not scene.table.hand.board:
        visitor.key("c")
        visitor.until(lambda: scene.table.hand.board or (scene.waiting and scene.seen.options))
    hand, formed = scene.table.hand, []

    def has_v(seat):
        left, point, right = scene.view.seats[seat].cards
        return point.y < left.y and left.angle < 0 < right.angle

    before_us = hand.live[: hand.live.index(1)]
    assert len(before_us) > 1
    while len(formed) < len(before_us):
        visitor.app.frame(0.2)
        fresh = [seat for seat in before_us if seat not in formed and has_v(seat)]
        assert len(fresh) <= 1
        formed += fresh
    assert formed == before_us
    assert not any(one.face_up for seat in formed for one in scene.view.seats[seat].cards)


def test_the_screen_keeps_every_credit_and_every_secret(visit):
    visitor = visit(seed=5)
    scene = visitor.sit("Sit-and-go", "10", "500", "100 / 200", "Novice")
    showdowns = 0

    def check():
        assert on_the_table(scene.view) == 5000
        hand = scene.table.hand
        shown = {event.seat for event in hand.events if isinstance(event, Shown)}
        for number, seat in scene.view.seats.items():
            known = {sprite.card for sprite in seat.cards} - {None}
            assert known == (set(hand.holes.get(number, ())) if number in {1, *shown} else set())
        return len(shown) > 1

    while not scene.outcome:
        visitor.deal()
        while scene.in_hand:
            check()
            visitor.take_turn("Fold" if showdowns < 3 else "Call")
        showdowns += check()
    assert showdowns >= 3


def test_the_winning_five_light_up_and_stay_until_the_next_deal(visit):
    visitor = visit(seed=3)
    scene = visitor.sit("Sit-and-go")
    visitor.play_hand()
    visitor.wait(600, step=30)
    hand, (winner,) = scene.table.hand, scene.view.lit
    assert scene.table.hands_dealt == 1
    assert hand.stacks[winner] > hand.starting_stacks[winner]
    lit = {sprite.card for sprite in scene.view.sprites if sprite.glow == 1}
    assert lit == set(hand.view(winner).best_hand(winner).cards)
    headline, first, *_ = str(scene.message).splitlines()
    assert headline.startswith(scene.view.names[winner])
    assert first.endswith(f"+{hand.stacks[winner] - hand.starting_stacks[winner]:,}")


def test_the_ring_game_tops_up_and_leaves_between_hands_only(visit, rig):
    rig(lambda: 1, lucky=False)
    visitor = visit(seed=3)
    scene = visitor.sit("Ring game")
    assert "Top up" not in visitor.labels()
    visitor.deal()
    visitor.take_turn()
    assert not {"Top up", "Leave"} & set(visitor.labels())
    visitor.play_hand()
    lost = 1500 - scene.table.stacks[1]
    visitor.click("Top up")
    assert scene.view.own.stack == scene.table.stacks[1] == 1500
    visitor.click("Leave")
    assert str(scene.message) == (
        f"You leave with 1,500 credits\nYou brought {1500 + lost:,}, and lost {lost} in 1 hand."
    )
    assert not scene.saved.in_progress


def test_a_broke_person_buys_in_again_and_is_not_dealt_past(visit, rig):
    rig(lambda: 1, lucky=False)
    visitor = visit()
    scene = visitor.sit("Ring game", "500", "200 / 400")
    while scene.table.stacks[1]:
        visitor.play_hand("Raise", "Bet")
    hands = scene.table.hands_dealt
    visitor.key("u")
    visitor.wait(30, step=5)
    assert scene.table.hands_dealt == hands
    visitor.click("Buy in again")
    visitor.until(lambda: scene.table.hands_dealt > hands)
    assert scene.table.hand.starting_stacks[1] == 500


def test_the_speed_control_shortens_the_wait(visit):
    waits = []
    for presses in (0, 2):
        visitor = visit()
        visitor.click("Ring game")
        visitor.key("n" if presses else "space")
        for _ in range(presses):
            visitor.click(visitor.button("Speed"))
        visitor.wait(0.5)
        began = visitor.app.time
        visitor.key("space", pause=0.05)
        visitor.until(lambda one=visitor: one.button("Fold"), step=0.05)
        waits.append(visitor.app.time - began)
    assert visitor.button("Speed") == "Speed 4×"
    assert waits[1] < waits[0] / 3


def test_a_folded_hand_can_be_skipped(visit):
    visitor = visit(seed=3)
    scene = visitor.sit("Ring game")
    visitor.deal()
    visitor.click("Fold", pause=1)
    assert scene.in_hand
    visitor.key("space")
    visitor.until(lambda: scene.waiting, step=0, frames=500)
    assert scene.view.result and scene.table.hands_dealt == 1
    assert on_the_table(scene.view) == 9000


def test_frantic_clicking_acts_once(visit):
    visitor = visit()
    scene = visitor.sit("Ring game", "2")
    visitor.deal()
    call = centre(next(one.box for one in scene.buttons() if one.label.startswith("Call")))
    for _ in range(60):
        visitor.click(call, pause=0.2)
    assert len(own_actions(scene.table.hand)) == 1
    assert scene.seen.options
