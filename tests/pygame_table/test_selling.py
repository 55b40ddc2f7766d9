"""What a presenter does at a trade show: Show me, the figures, the pace and the big moments."""

import pygame
import pytest

from house.cards import Card, parse_cards
from house.floor.seating import parse_sitters
from pygame_table.housegame import layout
from pygame_table.housegame.attract import AttractScene
from pygame_table.housegame.printing import printing_for
from pygame_table.housegame.show_me import StagedScene
from pygame_table.ui.widgets import ListRow, Message
from tests.floor.helpers import (
    FLUSH_BEATS_TWO_PAIR,
    JACKPOT,
    PROGRESSIVE,
    ROYAL_ON_THE_FLOP,
    variant,
)

STRAIGHT_FLUSH_IN_THE_HOLE = "8h 9h Th  3s Ad Ac  2c Kd 4s 2s Jd"


def seconds_to_rest(table):
    start = table.app.time
    table.until(lambda: not table.view.busy, step=0.2)
    return table.app.time - start


def test_a_staged_jackpot_is_marked_and_leaves_no_trace(open_table):
    table = open_table(PROGRESSIVE)
    before = table.recorded()
    table.touch("Show me")
    table.touch("Progressive: all of Jackpot")
    table.until(lambda: isinstance(table.app.scene, StagedScene))
    staged = table.app.scene
    table.until(lambda: not staged.playing, step=2)
    assert table.says.startswith("Royal flush! Progressive pays $10,000.20")
    assert staged.mark == "STAGED ROUND"
    table.key("escape")
    assert table.app.scene is table.scene
    assert (table.recorded(), table.session.credits) == (before, 1000)
    assert (table.session.meters, table.session.today.rounds) == ({JACKPOT: 10_000}, 0)


def test_show_me_by_keyboard_says_what_another_point_would_have_done(open_table):
    table = open_table()
    table.key("s")
    for _ in range(table.labels().index("The point decides it") + 1):
        table.key("tab")
    table.key("return")
    table.until(lambda: isinstance(table.app.scene, StagedScene))
    table.until(lambda: not table.app.scene.playing, step=2)
    assert "as the point you would lose" in table.says


def test_a_royal_flush_leads_and_is_celebrated_more_than_a_small_hit(open_table):
    shows = []
    for cards, bet in (
        (STRAIGHT_FLUSH_IN_THE_HOLE, "Hole Bonus"),
        (ROYAL_ON_THE_FLOP, "Flop Bonus"),
    ):
        table = open_table(cards=cards)
        table.play("Ante", bet, "Deal")
        table.key("1")
        table.click("Bet 10")
        table.until(lambda view=table.view: view.celebration)
        shows.append(table.view.celebration)
        table.rest()
    assert table.says.splitlines()[0] == "Royal flush! Flop Bonus pays 500 to 1"
    assert shows[0].seconds < shows[1].seconds and len(shows[0].chips) < len(shows[1].chips)


def test_a_side_bet_is_announced_when_it_hits_and_its_cards_stay_lit(open_table):
    table = open_table(cards=STRAIGHT_FLUSH_IN_THE_HOLE)
    table.play("Ante", "Hole Bonus")
    table.click("Deal")
    table.until(lambda: table.view.announcement, step=0.2)
    assert table.view.announcement == "Straight flush! Hole Bonus pays 40 to 1"
    assert table.view.board == []
    table.rest()
    table.play("Th", "Bet 10")
    assert {(one.card, one.accent, one.shade) for one in table.view.player} == {
        (card, 1, 0) for card in parse_cards("8h 9h Th")
    }


def test_a_fixed_stake_is_switched_on_and_off(open_table):
    table = open_table(PROGRESSIVE)
    table.play("Chip 25", "Progressive")
    assert table.scene.totals()["Total bet"] == 1
    table.play("Progressive")
    assert table.scene.totals()["Total bet"] == 0


def test_a_tap_finishes_an_animation_and_stakes_nothing(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    table.play("Ante")
    table.click("Deal", pause=0.1)
    table.touch(table.view.seats[0].spots.ante.at, pause=0.01)
    assert not table.view.busy and len(table.view.board) == 3
    assert table.scene.totals()["Total bet"] == 5


def test_a_card_tapped_while_the_flop_is_dealt_becomes_the_point(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    table.play("Ante")
    table.click("Deal", pause=0.1)
    table.until(lambda: table.view.board, step=0.1)
    assert table.view.busy
    table.touch("Ah")
    table.play("Bet 10")
    assert table.session.history[-1].choices == ("point Ah, bet 2",)


def test_the_speed_setting_and_a_fold_shorten_a_round(open_table):
    table, took = open_table(cards=FLUSH_BEATS_TWO_PAIR), []
    table.play("Ante")
    for presses in (["Bet 10"], ["Fold"], ["Speed", "Fast", "Bet 10"]):
        table.play("Deal", "Ah", *presses[:-1])
        table.click(presses[-1], pause=0.01)
        took.append(seconds_to_rest(table))
    assert took[0] < 4.5 and max(took[1:]) < took[0] / 2


def test_a_kiosk_asks_before_it_wipes_and_does_not_count_the_showdown(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, kiosk=True, idle=4)
    table.play("Ante", "Deal", "Ah")
    table.click("Bet 10")
    assert seconds_to_rest(table) > 2 and table.scene.seconds_left is None
    table.wait(3, step=1)
    assert table.scene.seconds_left and table.labels() == []
    table.touch(layout.PLAYER)
    table.wait(1)
    assert (table.scene.seconds_left, table.session.credits) == (None, 1015)
    table.wait(5, step=1)
    assert isinstance(table.app.scene, AttractScene)


def test_letter_keys_work_on_a_russian_layout(open_table):
    table = open_table(kiosk=True)
    table.post(pygame.KEYDOWN, key=0x444, scancode=pygame.KSCAN_A, mod=0)
    table.wait(0.25)
    assert table.scene.totals()["Total bet"] == 5
    table.post(
        pygame.KEYDOWN,
        key=0x439,
        scancode=pygame.KSCAN_Q,
        mod=pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT,
    )
    table.wait(0.25)
    assert not table.app.running


@pytest.mark.parametrize("seats", [1, 7])
@pytest.mark.parametrize("sides", [3, 8])
def test_the_note_on_the_qualifier_never_leaves_the_felt(open_table, sides, seats):
    pays = {"royal": 500, "straight flush": 99, "quads": 50, "boat": 9, "flush": 7, "trips": 3}
    game = variant(
        side_bets=[{"name": f"S{n}", "cards": "flop", "pays": pays} for n in range(sides)]
    )
    blocks = printing_for(game, open_table().session.limits, parse_sitters(str(seats))).blocks
    assert "No qualifier" in [block.title for block in blocks]


def test_a_long_settlement_comes_a_few_rows_at_a_time():
    rows = tuple(ListRow(str(n), "") for n in range(7))
    turns = [Message("Result", rows=rows).in_turn(5, turn) for turn in range(3)]
    assert [one.rows for one in turns] == [rows[:4], rows[4:], rows[:4]]
    assert turns[1].headline == "Result  (2 of 2)"


def test_two_people_and_a_computer_each_play_their_own_hand(open_table):
    cards = "Ah Kh 9c  2c 3d 7s  Qc Qd 4s  3s 5d 7c  Th 9h 2h Js 8d"
    table = open_table(cards=cards, sitters=parse_sitters("person computer person"))
    table.play("Ante of player 1", "Ante of player 2", "Ante of player 2", "Deal")
    assert table.says.startswith("Player 1: Tap a card")
    assert [one.face_up for one in table.view.seats[1].cards] == [0] * 3
    table.play("Ah", "Bet 10")
    table.until(lambda: table.scene.deciding)
    assert table.says.startswith("Player 2: Tap a card")
    assert table.scene.totals() == {"Player 2’s credits": 990, "Total bet": 10}
    table.play("Fold")
    assert table.view.point == Card("Ah")
    table.key("tab")
    assert table.says.startswith("Player 2: You folded")
    assert [table.session.credits_of(person) for person in (1, 2)] == [1015, 990]


@pytest.mark.parametrize(("game", "v"), [("double-holdem", True), ("casino-holdem", False)])
def test_only_a_game_with_a_v_has_one_on_its_card_backs(open_table, game, v):
    table = open_table(game)
    table.wait(0.25)
    assert table.app.canvas.v_backs == v


def test_a_visitor_who_left_help_open_is_still_asked(open_table):
    table = open_table(kiosk=True, idle=10)
    table.play("Ante", "Deal", "Fold", "Recall")
    table.until(lambda: table.app.scene is table.scene, step=5)
    table.wait(2, step=1)
    assert table.scene.seconds_left == 4
