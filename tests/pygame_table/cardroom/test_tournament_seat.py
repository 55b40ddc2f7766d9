"""One seat in a multi-table tournament, played through real input events."""

import pygame
import pytest

from house.cardroom import ActionKind
from house.cardroom.events import PlayerActed
from house.cardroom.phh import replay_file
from house.tournament import Question, rules_text
from house.tournament.amounts import ordinal
from pygame_table.cardroom.controls import TRACK

TURBO = """
name = "Turbo <b>night</b>"
game = "double-holdem"
[tables]
max_players = 9
count = 3
seats = 3
final_redraw = true
[entry]
price = 10
chips = 1000
[prizes]
guaranteed = [50, 20]
trophies = 1
[clock]
level_minutes = 3
break_minutes = 1
levels = [{ small_blind = 25, ante = 5 }, { small_blind = 50, ante = 10 }]
"""


@pytest.fixture
def turbo(tmp_path):
    (path := tmp_path / "turbo.toml").write_text(TURBO)
    return str(path)


def own_actions(scene):
    seen = scene.seen
    return [one for one in seen.events if isinstance(one, PlayerActed) and one.seat == seen.seat]


def first_turn(visitor, *choices):
    scene = visitor.sit("Tournament", *choices)
    visitor.deal()
    assert scene.event.waiting_for is Question.ACTION
    return scene


def rig_for(scene, rig, *, lucky):
    rig(lambda: scene.event.seat and scene.event.seat.number, lucky=lucky)


def go_broke(visitor, rig):
    rig_for(visitor.scene, rig, lucky=False)
    while visitor.scene.event.waiting_for is not Question.REBUY:
        if visitor.scene.in_hand:
            visitor.key("a")
            visitor.take_turn("Raise", "Bet")
        else:
            visitor.deal()


def test_an_organisers_own_event_is_played_to_its_end(visit, rig, turbo):
    visitor = visit(seed=1, rules=turbo)
    scene = visitor.sit("Tournament")
    rig_for(scene, rig, lucky=True)
    event, tables, told, hands = scene.event, set(), [], 0
    announce = scene.dealer.mention
    scene.dealer.mention = lambda news: told.append(news) or announce(news)
    while not scene.outcome:
        visitor.play_hand()
        hands += 1
        tables.add(scene.view.printing.lines[-1])
        assert scene.view.own.name == "You"
        assert scene.view.own.stack == event.stack
        assert scene.meters()["Blinds"] == event.director.clock.level.blinds
    assert event.finished and event.stack == 9000
    assert str(scene.message).splitlines() == [
        "You win the tournament!",
        "Your prize is $50 and a trophy. You paid $10 to play.",
    ]
    assert "Final table" in tables and len(tables) > 1
    for news in ("You move to table", "A break of 1 minute", "Level 2: blinds 50 / 100, ante 10"):
        assert any(one.startswith(news) for one in told), news
    replayed = replay_file(scene.history.path)
    assert (replayed.hands, list(replayed.mismatches)) == (hands, [])
    visitor.click("Standings")
    assert visitor.scene.entries[0] == ("1st", "You · $50 and a trophy")


def test_the_sign_in_choices_are_bought(visit):
    visitor = visit()
    event = visitor.sit("Tournament", "Double", "20", "In advance", "$20").event
    assert (event.rules.game, event.director.players_left) == ("double-holdem", 20)
    assert (event.stack, event.person.paid_cents) == (3300, 12_000)


def test_a_bet_is_sized_by_button_key_slider_and_digits(visit):
    visitor = visit(seed=2)
    scene = first_turn(visitor, "Charity")
    assert (scene.seen.pot, scene.seen.options.to_call) == (75, 50)

    def after(press, *targets):
        for target in targets:
            press(target)
        return visitor.button("Raise")

    assert after(visitor.click) == "Raise to 100"
    assert after(visitor.click, "Pot") == "Raise to 175"
    assert after(visitor.touch, "+", "+", "−") == "Raise to 225"
    assert after(visitor.key, "a", "up") == "Raise to 1,500"
    assert after(visitor.key, "n", "down") == "Raise to 100"
    assert after(visitor.key, *"99999") == "Raise to 1,500"
    left, top, width, height = TRACK
    assert after(visitor.touch, (left + width / 2, top + height / 2)) == "Raise to 450"
    at = visitor.place((left + width - 5, top + height / 2))
    visitor.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(1, 0, 0), touch=False)
    visitor.wait(0.25)
    assert visitor.button("Raise") == "Raise to 1,500"
    assert after(visitor.key, *"3339", "backspace") == "Raise to 325"  # in chips of 25
    visitor.key("r")
    assert [(one.move, one.total) for one in own_actions(scene)] == [(ActionKind.RAISE, 325)]


def test_the_clock_runs_and_the_time_limit_folds_the_hand(visit):
    visitor = visit(seed=2)
    scene = first_turn(visitor, "Charity")
    visitor.key("s")  # the speed control leaves the time limit alone
    left, level = scene.event.seconds_to_act, scene.event.director.clock.seconds_left
    visitor.wait(40, step=1)
    assert scene.event.seconds_to_act == left - 40
    assert scene.meters()["Level 1"] == f"{(level - 40) // 60}:{(level - 40) % 60:02}"
    visitor.key("f1")
    visitor.wait(100, step=10)
    visitor.key("escape", pause=0)
    assert not own_actions(scene)
    visitor.wait(left - 40, step=1)
    visitor.wait(0.25)
    assert [one.move for one in own_actions(scene)] == [ActionKind.FOLD]
    assert scene.view.news == "Your time is up"


def test_a_new_level_does_not_take_the_buttons_away(visit):
    visitor = visit(seed=2)
    scene = first_turn(visitor)
    visitor.app.frame(scene.event.director.clock.seconds_left - 2)
    visitor.until(lambda: scene.event.director.clock.level.number == 2)
    assert scene.view.news == "Level 2: blinds 50 / 100"
    assert visitor.button("Raise")


def test_a_broke_person_re_buys_once_or_leaves(visit, rig):
    visitor = visit(seed=2)
    scene = visitor.sit("Tournament", "Charity", "20")
    go_broke(visitor, rig)
    assert "Re-buy: $125 for 1,500 chips?" in str(scene.message)
    assert "Not yet" not in visitor.labels()
    place = visitor.app.canvas.to_stage(visitor.place("Re-buy"))
    for _ in range(3):
        visitor.click(place, pause=0.1)
    assert (scene.view.own.stack, scene.event.person.paid_cents) == (1500, 25_000)
    visitor.wait(1)
    go_broke(visitor, rig)
    left = scene.event.director.players_left
    visitor.click("Leave")
    visitor.settle()
    assert str(scene.message).startswith(f"You finish {ordinal(left)} of 20")
    assert not scene.saved.in_progress
    visitor.click("Play out the rest")
    visitor.until(lambda: scene.finished and scene.waiting)
    assert f"{scene.event.director.standings[0].player.name} wins" in str(scene.message)


def test_a_re_buy_put_off_past_the_big_blind_is_the_end(visit, rig):
    visitor = visit(seed=2)
    scene = visitor.sit("Tournament", "20")
    go_broke(visitor, rig)
    visitor.click("Not yet")
    watched = 0
    while not scene.outcome:
        assert "before the big blind" in str(scene.message)
        assert "Re-buy" in visitor.labels()
        visitor.deal()
        watched += scene.seen.seat is None and not scene.view.own.cards
    assert watched
    assert scene.event.person.paid_cents == 10_000


def test_a_short_stack_may_re_buy_between_hands(visit):
    visitor = visit(seed=2)
    scene = visitor.sit("Tournament", "6")
    assert "Re-buy" not in visitor.labels()
    while scene.event.stack >= 2000:
        visitor.play_hand("Fold")
    stack = scene.event.stack
    visitor.click("Re-buy")
    assert scene.view.own.stack == scene.event.stack == stack + 1000


def test_sitting_out_is_blinded_and_folded(visit):
    visitor = visit(seed=2)
    scene = visitor.sit("Tournament", "6")
    visitor.click("Sit out")
    visitor.settle()
    visitor.deal()
    assert not scene.in_hand
    assert [one.move for one in own_actions(scene)] == [ActionKind.FOLD]
    visitor.click("Sit out")
    assert not scene.event.person.absent


def test_an_edited_preset_is_offered_beside_the_preset(visit, tmp_path):
    (path := tmp_path / "ours.toml").write_text(rules_text("charity").replace("1500", "3000", 1))
    visitor = visit(rules=str(path))
    visitor.click("Tournament")
    assert {"Fundraiser", "Charity night", "Charity night (yours)"} <= set(visitor.labels())
    assert "$125 for 3,000 chips" in str(visitor.scene.summary())


def test_a_rule_file_that_cannot_work_is_refused_by_place(cli, tmp_path):
    (path := tmp_path / "ours.toml").write_text(TURBO.replace("count = 3", "count = 2"))
    refusal = cli("table", "--rules", path, code=2).stderr
    assert "ours.toml" in refusal and "max_players" in refusal and "do not fit" in refusal


def test_a_preset_is_offered_as_double_holdem(visit):
    assert visit().sit("Tournament", "Charity", "6").event.rules.game == "double-holdem"
