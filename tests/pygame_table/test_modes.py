"""Attract mode, the kiosk, recall, help, and what happens when the disk lets the table down."""

import pygame
import pytest

from pygame_table.housegame.attract import AttractScene
from tests.floor.helpers import FLUSH_BEATS_TWO_PAIR


def demonstrating(table):
    return isinstance(table.app.scene, AttractScene)


def test_an_idle_table_explains_itself_with_credits_of_its_own(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, idle=30)
    table.play("Ante", "Deal")
    table.wait(200, step=50)
    assert not demonstrating(table)
    table.play("Ah", "Bet 10")
    recorded, result = table.recorded(), table.says
    table.wait(40, step=20)
    assert demonstrating(table)

    said = set()
    table.until(lambda: said.add(table.says) or table.app.scene.rounds_shown, step=1)
    for words in ("Three cards, two hands", "as the point", "Best play", "Showdown", "Ante 5"):
        assert any(words in message for message in said)

    table.touch("TOUCH TO PLAY", pause=0.1)
    table.touch("Deal", pause=0.1)
    assert not demonstrating(table)
    assert (table.recorded(), table.says, table.session.credits) == (recorded, result, 1015)


def test_a_kiosk_starts_afresh_for_each_visitor(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, kiosk=True, idle=30)
    table.play("Mute", "Ante", "Deal", "Ah", "Bet 10", "Deal")
    table.wait(60, step=20)
    assert table.session.in_round
    table.wait(40, step=20)
    assert demonstrating(table)
    assert table.session.history[-1].abandoned
    assert table.session.credits == 1010
    table.key("x")
    assert table.scene.totals() == {"Credits": 1000, "Total bet": 0}
    assert table.says.startswith("Place your bet")
    assert "Repeat" not in table.labels()
    assert not table.app.sounds.muted


@pytest.mark.parametrize("kiosk", [False, True])
def test_only_a_kiosk_guards_the_exit(open_table, kiosk):
    table = open_table(kiosk=kiosk)
    table.post(pygame.QUIT)
    table.key("escape")
    table.key("q", pygame.KMOD_LCTRL)
    assert table.app.running == kiosk
    table.key("q", pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    assert not table.app.running


def test_recall_shows_past_rounds_after_a_restart_with_another_game(open_table):
    table, results = open_table(), []
    for _ in range(2):
        table.play("Ante", "Flop Bonus", "Deal")
        table.key("1")
        table.play("Bet 10")
        results.append(table.says)
    table = open_table("casino-holdem")
    table.play("Recall")
    assert (table.says, table.labels()) == (results[1], ["Earlier", "Back to the table"])
    table.play("Earlier")
    assert table.says == results[0] != results[1]
    assert table.app.scene.view.game.name == "Double Hold'em"
    table.play("Back to the table")
    assert table.says.startswith("Place your bet")


def test_a_round_of_another_game_is_finished_first(open_table):
    open_table(cards=FLUSH_BEATS_TWO_PAIR).play("Ante", "Flop Bonus", "Deal")
    table = open_table("ultimate-texas-holdem")
    table.play("Ah", "Bet 10")
    assert table.session.credits == 1040
    table.play("Trips", "Ante", "Deal")
    assert (table.view.game.name, len(table.view.player)) == ("Ultimate Texas Hold'em", 2)


def test_help_computes_the_house_edge_and_gives_way_when_idle(open_table):
    table = open_table(idle=30)
    table.key("f1")
    table.app.scene._job.wait()
    assert table.says.startswith("House edge 2.7746% of the ante")
    pages = set()
    for _ in range(3):
        pages.add(pygame.image.tobytes(table.app.canvas.target.subsurface(0, 50, 640, 200), "RGB"))
        table.key("right")
        table.wait(0.25)
    assert len(pages) == 3
    table.app.scene._card().wait()
    assert "gives the house 3.98% of the ante" in table.says
    table.wait(120, step=30)
    assert demonstrating(table)


def test_a_full_disk_stops_play_until_there_is_room(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    table.journal._db.execute("PRAGMA max_page_count = 1")
    table.play("Ante")
    while not table.app.notice:
        before = (table.recorded(), table.session.credits, table.says, len(table.view.board))
        table.play("Fold" if table.session.in_round else "Deal")
    assert "the disk is full" in str(table.app.notice)
    assert (table.recorded(), table.session.credits, table.says, len(table.view.board)) == before
    table.journal._db.execute("PRAGMA max_page_count = 1000")
    table.play("Fold" if table.session.in_round else "Deal")
    assert not table.app.notice
    assert len(table.recorded()) > len(before[0])


def test_a_damaged_journal_is_explained_and_left_alone(open_table, tmp_path, cli):
    open_table().play("Ante", "Deal")
    damaged = (tmp_path / "table.sqlite").read_bytes().replace(b'"ante":"5"', b'"ante":"6"')
    (path := tmp_path / "copy.sqlite").write_bytes(damaged)
    assert "the journal is damaged" in cli("table", "--journal", path, code=2).stderr
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--chips", "5,1,000"], "write 1000"),
        (["--credits", "lots"], "--credits: 'lots' is not an amount"),
        (["--size", "huge"], "--size: 'huge'"),
        (["--kiosk", "--idle", "0"], "cannot be 0"),
    ],
)
def test_bad_options_are_explained(cli, options, reason):
    assert reason in cli("table", *options, code=2).stderr
