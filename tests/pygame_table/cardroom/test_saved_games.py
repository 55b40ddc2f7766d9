"""Leaving, crashing and coming back; and journals and disks that let the table down."""

import shutil
from contextlib import contextmanager

import pytest

from house.cardroom.phh import replay_file
from house.cardroom.player import AlwaysRaise
from house.storage.journal import Journal, JournalError
from pygame_table.cardroom.pages import KIOSK_PATIENCE
from pygame_table.cardroom.scene import GameScene
from tests.pygame_table.cardroom.visitor import Visitor

GAMES = {"ring-game": "Ring game", "sit-and-go": "Sit-and-go", "tournament": "Tournament"}
each_game = pytest.mark.parametrize("kind", GAMES)


def picture_of(scene):
    seats = {
        number: (seat.name, seat.stack, seat.bet, {sprite.card for sprite in seat.cards})
        for number, seat in scene.view.seats.items()
    }
    return scene.seen, seats, scene.view.board_shown, scene.view.pot, scene.view.result


def come_back(visit, kind, **options):
    visitor = visit(play=kind, **options)
    visitor.until(lambda: isinstance(visitor.scene, GameScene), step=0)
    visitor.until(lambda: visitor.scene.waiting, step=0.5)
    return visitor


@contextmanager
def full_disk():
    def refuse(*_, **__):
        raise JournalError("cannot write to the journal: the disk is full")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Journal, "append", refuse)
        yield


@each_game
def test_a_crash_at_any_decision_resumes_with_the_same_cards_and_chips(visit, tmp_path, kind):
    visitor, moments = visit(seed=3), []
    scene = visitor.sit(GAMES[kind], "Double", "6")
    for hands in range(2):
        visitor.deal()
        while True:
            copy = tmp_path.with_name(f"{tmp_path.name}-{len(moments)}")
            shutil.copytree(tmp_path, copy)  # as the disk would be if the power went now
            moments.append((copy, picture_of(scene), hands + (not scene.in_hand)))
            if not scene.in_hand:
                break
            visitor.take_turn()
    visitor.close()
    assert len(moments) > 6
    for copy, picture, hands in moments:
        visitor = Visitor(copy, seed=None)
        assert "Resume" in visitor.labels()
        scene = visitor.sit(GAMES[kind])
        assert picture_of(scene) == picture
        assert not hands or replay_file(scene.history.path).hands == hands
        visitor.close()


@each_game
def test_leaving_in_the_middle_of_an_animation_loses_nothing(visit, kind):
    visitor = visit(seed=3)
    scene = visitor.sit(GAMES[kind], "6")
    visitor.deal()
    hole = scene.seen.hole
    visitor.key("c", pause=0.1)
    acted = scene.seen.events
    visitor.key("escape")
    assert visitor.scene is visitor.menu
    scene = visitor.sit(GAMES[kind])
    assert (scene.seen.hole, scene.seen.events[: len(acted)]) == (hole, acted)
    visitor.settle()
    visitor.play_hand()
    assert replay_file(scene.history.path).hands == 1


def test_a_computer_players_action_once_shown_is_never_chosen_again(visit, monkeypatch):
    visitor = visit(seed=3)
    scene = visitor.sit("Tournament", "Charity")
    visitor.wait(1)
    visitor.key("space", pause=0.1)
    visitor.until(lambda: scene.in_hand, step=0.1)
    dealt = scene.seen.events
    visitor.until(lambda: scene.seen.events != dealt, step=0.1)
    shown = scene.seen.events
    assert scene.in_hand and not scene.event.waiting_for
    monkeypatch.setattr("house.tournament.crowd.computer_player", lambda _, rng: AlwaysRaise(rng))
    assert come_back(visit, "tournament").scene.seen.events[: len(shown)] == shown


def test_leaving_does_not_reset_the_time_limit(visit):
    visitor = visit(seed=2)
    event = visitor.sit("Tournament", "Charity").event
    visitor.deal()
    visitor.wait(20, step=1)
    left = event.seconds_to_act
    assert come_back(visit, "tournament").scene.event.seconds_to_act == left


def test_a_new_game_replaces_the_saved_one_and_has_its_own_history(visit):
    visitor = visit()
    old = visitor.sit("Ring game")
    visitor.play_hand("Fold")
    visitor.key("escape")
    for label in ("Ring game", "4", "New game"):
        visitor.click(label)
    assert visitor.scene.history.path != old.history.path
    table = come_back(visit, "ring-game").scene.table
    assert (len(table.entrants), table.hands_dealt) == (4, 0)


def test_a_history_hides_the_cards_that_the_person_never_saw(visit):
    visitor = visit(seed=3)
    scene = visitor.sit("Ring game")
    visitor.play_hand()
    text, hand = scene.history.path.read_text(), scene.table.hand
    for seat, state in scene.seen.seats.items():
        assert ("".join(map(str, hand.holes[seat])) in text) == bool(state.cards)
    assert "??????" in text


@each_game
def test_a_full_disk_stops_the_game_until_it_can_be_recorded(visit, kind):
    visitor = visit(seed=3)
    scene = visitor.sit(GAMES[kind], "6")
    visitor.deal()
    before = picture_of(scene)[1:]
    with full_disk():
        visitor.key("c")
        visitor.wait(5, step=1)
        assert "the disk is full" in str(visitor.app.notice or scene.message)
        assert picture_of(scene)[1:] == before
    visitor.click(visitor.button("Try again") or visitor.button("Call"))
    visitor.settle()
    after = picture_of(scene)
    assert after[1:] != before
    assert picture_of(come_back(visit, kind).scene) == after


def test_a_full_disk_on_a_computer_players_turn_pauses_the_game(visit):
    visitor = visit()
    scene = visitor.sit("Ring game")
    visitor.key("space")
    with full_disk():
        visitor.until(lambda: scene.trouble)
    assert str(scene.message).startswith("The game is paused")
    visitor.click("Try again")
    visitor.settle()
    assert scene.seen.options


def test_a_history_that_cannot_be_written_is_made_up_later(visit, tmp_path):
    (tmp_path / "hands").write_text("in the way")
    visitor = visit()
    scene = visitor.sit("Ring game")
    visitor.deal()
    visitor.click("Fold")
    visitor.until(lambda: visitor.app.notice)
    assert "hand history was not saved" in str(visitor.app.notice)
    visitor.until(lambda: scene.waiting and not visitor.app.notice)
    (tmp_path / "hands").unlink()
    visitor.play_hand("Fold")
    assert replay_file(scene.history.path).hands == 2


def test_a_damaged_journal_is_explained_and_left_alone(visit, tmp_path):
    (path := tmp_path / "table-ring-game.sqlite").write_bytes(b"not a journal" * 100)
    visitor = visit()
    visitor.click("Ring game")
    assert visitor.scene is visitor.menu
    assert "table-ring-game.sqlite: this is not a double-holdem journal" in str(visitor.app.notice)
    assert path.read_bytes() == b"not a journal" * 100
    assert visitor.sit("Sit-and-go").can_deal


@each_game
def test_a_saved_game_that_makes_no_sense_is_explained_and_can_be_replaced(visit, kind):
    visitor = visit()
    visitor.sit(GAMES[kind], "6").saved.record({"type": "act", "action": "raise 7"})
    visitor = visit()
    visitor.click(GAMES[kind])
    visitor.click("Resume")
    assert f"table-{kind}.sqlite: cannot resume" in str(visitor.app.notice)
    if visitor.scene is visitor.menu:
        visitor.click(GAMES[kind])
    visitor.click("New game")
    assert visitor.scene.can_deal


def test_a_newer_journal_is_refused(visit, tmp_path):
    Journal(tmp_path / "table-tournament.sqlite", kind="tournament", version=3).close()
    visitor = visit()
    visitor.click("Tournament")
    assert "upgrade" in str(visitor.app.notice)


def test_a_kiosk_returns_to_the_house_table_and_forgets_the_visitor(visit):
    visitor = visit(kiosk=True)
    visitor.sit("Sit-and-go")
    visitor.deal()
    visitor = come_back(visit, "sit-and-go", kiosk=True)
    assert visitor.scene.in_hand  # a restart is not a new visitor
    visitor.key("f1")
    visitor.wait(KIOSK_PATIENCE + 20, step=5)
    assert visitor.scene is visitor.house
    visitor.menu.open()
    visitor.wait(1)
    assert "Resume" not in visitor.labels()
