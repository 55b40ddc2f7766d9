"""What version 1 stored must open in every later release. Never rewrite the files in v1/.

Each .jsonl file is the events of a journal; table.sqlite stands for the layout that they all share.
"""

import json
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from house.cardroom.phh import replay_file
from house.cards import format_cards
from house.floor.records import open_journal
from house.floor.session import Session
from house.game import Bet, load_game
from house.storage.journal import Journal
from house.tournament import load_rules
from pygame_table.cardroom.scene import GameScene
from tests.pygame_table.cardroom.visitor import Visitor


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1")


@pytest.fixture
def resume(stored, monkeypatch, request):
    """Open the card room at a saved game, as `table --play` does."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def come_back(kind):
        with Journal(stored / f"table-{kind}.sqlite", kind=kind, version=1) as journal:
            journal.append(*map(json.loads, (stored / f"{kind}.jsonl").read_text().splitlines()))
        visitor = Visitor(stored, play=kind)
        request.addfinalizer(visitor.close)
        visitor.until(lambda: isinstance(visitor.scene, GameScene), step=0)
        return visitor

    return come_back


def cards(view):
    return format_cards(view.hole), view.point and str(view.point), format_cards(view.board)


def stacks(view):
    return {seat: state.stack for seat, state in view.seats.items()}


def test_the_house_table_resumes_its_round_under_the_rules_that_dealt_it(stored):
    with open_journal(stored / "table.sqlite") as journal:
        session = Session(load_game("casino-holdem"), journal=journal)
        seat = session.round.seats[0]
        assert (session.credits, session.in_round, len(session.history)) == (1015, True, 2)
        assert seat.bet == Bet(25, {"Flop Bonus": 5})
        assert format_cards(seat.hole + session.round.board) == "Kd Qd 7s Jd Td 3c"
        choices = {str(choice): choice for choice in session.round.legal_actions()}
        session.act(choices["point Kd, bet 2"])
        assert (session.credits, session.in_round) == (1065, False)


def test_the_audit_accepts_the_house_tables_journal(stored, cli):
    found = json.loads(cli("audit", stored / "table.sqlite", "--json").stdout)
    assert (found["rounds"], found["abandoned"], found["unfinished"]) == (2, 1, 1)
    assert (found["credits"], found["mismatches"]) == ("1045", [])


def test_a_ring_game_resumes_after_a_top_up(resume):
    visitor = resume("ring-game")
    table, seen = visitor.scene.table, visitor.scene.seen
    assert cards(seen) == ("Jd Td 3c", "3c", "9s 5c 6h")
    assert (stacks(seen), seen.pot) == ({1: 1460, 2: 1760, 3: 1460}, 80)
    assert (seen.to_act, str(seen.options)) == (1, "check or bet 20")
    assert (table.hands_dealt, table.bought[1], table.net(1)) == (3, 1760, -260)
    visitor.settle()
    visitor.play_hand()
    assert sum(table.stacks.values()) == 4760


def test_a_sit_and_go_resumes_at_its_second_level(resume):
    visitor = resume("sit-and-go")
    table, seen = visitor.scene.table, visitor.scene.seen
    assert cards(seen) == ("9h 2c", None, "6h 5s 8d")
    assert (stacks(seen), seen.pot) == ({1: 1220, 2: 1630, 3: 1515}, 135)
    assert (seen.to_act, str(seen.options)) == (1, "check or bet 30")
    assert (table.hands_dealt, table.level, table.next_stake) == (5, 2, 50)
    visitor.settle()
    visitor.play_hand()
    assert sum(table.stacks.values()) == 4500


def test_a_tournament_seat_resumes_after_rebuys_moves_and_a_colour_up(resume):
    event = resume("tournament").scene.event
    seen, director = event.view, event.director
    assert cards(seen) == ("5d 7d 6c", "7d", "4s 7h 3s")
    assert (stacks(seen), seen.pot) == ({1: 9700, 2: 100, 3: 1900, 4: 300, 5: 1600, 6: 800}, 600)
    assert (event.seat, seen.to_act, event.seconds_to_act) == ((1, 4), 4, 23)
    assert (event.hands, director.clock.level.number, director.clock.seconds_left) == (30, 3, 556)
    assert (event.person.paid_cents, director.ledger.cause_cents) == (8500, 30000)
    out = [(row.place, row.player.name) for row in director.standings]
    assert out == [(7, "Player 8"), (8, "Player 5"), (9, "Player 9")]
    assert len(event.play().director.standings) == 9


def test_a_rule_file_with_shared_prizes_means_the_same(stored):
    rules = load_rules(stored / "fundraiser.toml")
    assert (rules.name, rules.game, rules.tables.max_players) == ("Fundraiser", "texas-holdem", 100)
    assert rules.entry.terms(prepaid=True) == (10000, 2300)
    assert (rules.rebuy.under_chips, rules.rebuy.declare) == (2000, "before-big-blind")
    assert (rules.money.entries.prizes, rules.money.entries.venue) == (60, 20)
    assert rules.prizes.by_field[4].shares == (35, 22, 15, 10, Decimal("7.5"), 6, Decimal("4.5"))
    third = rules.clock.levels[2]
    assert (third.small_blind, third.break_minutes, third.colour_up) == (75, 10, 100)


def test_a_rule_file_with_guaranteed_prizes_means_the_same(stored):
    rules = load_rules(stored / "charity.toml")
    tables, play = rules.tables, rules.play
    assert (tables.names, tables.balance, tables.mover) == ("letters", "at-breaks", "random")
    assert rules.entry.terms(prepaid=True) == (10000, 1500)
    assert (rules.rebuy.price, rules.rebuy.later_price) == (12500, 10000)
    assert (rules.prizes.guaranteed[:2], rules.prizes.trophies) == ((200000, 110000), 3)
    assert (play.max_raises, play.warning_seconds, play.limit_seconds) == (3, 30, 60)


def test_double_holdem_hand_histories_replay_to_their_recorded_stacks(stored):
    path = stored / "double-holdem.phhs"
    report = replay_file(path)
    assert (report.hands, report.unchecked, report.mismatches) == (2, 0, [])
    path.write_text(path.read_text().replace("[1460, 1240, 1800]", "[1500, 1500, 1500]"))
    assert [one.replayed for one in replay_file(path).mismatches] == [["1460", "1240", "1800"]]
