"""Several seats, progressive meters, and the day's takings."""

import json
import random
import time
from fractions import Fraction

import pytest

from house.errors import IllegalError, InputError
from house.floor.audit import audit
from house.floor.records import open_journal
from house.floor.seating import Sitter, parse_sitters
from house.floor.session import Session, shuffled_decks
from house.game import Bet, load_game
from house.storage.journal import Journal
from tests.floor.helpers import JACKPOT, PROGRESSIVE, STORED, play_out, stacked, unsolved

TWO_AND_A_COMPUTER = parse_sitters("person, computer, person")
FIRST_SEAT_FLOPS_A_ROYAL = "Ah Kh 9c  2c 3d 7s  2d 4s 8c  3s 5d 7c  Th Jh Qh 2s 8d"
FULL = Bet(5, {"Progressive": 1})


@pytest.fixture
def journal(tmp_path):
    with open_journal(tmp_path / "table.sqlite") as journal:
        yield journal


def royal_round(journal):
    decks = stacked(FIRST_SEAT_FLOPS_A_ROYAL)
    session = Session(PROGRESSIVE, journal=journal, decks=decks, sitters=TWO_AND_A_COMPUTER)
    session.deal({0: FULL, 2: FULL})
    session.abandon()
    return session


def test_seats_as_an_operator_types_them():
    assert parse_sitters("3") == (Sitter.COMPUTER, Sitter.PERSON, Sitter.COMPUTER)
    assert parse_sitters("Person; computer") == (Sitter.PERSON, Sitter.COMPUTER)
    for typed, why in [("8", "1 to 7 seats"), ("computer", "a person's"), ("persn", "'person'")]:
        with pytest.raises(InputError, match=why):
            parse_sitters(typed)


def test_a_meter_climbs_with_every_seat_and_outlives_a_restart_and_another_game(journal):
    session = Session(
        PROGRESSIVE, journal=journal, decks=shuffled_decks(1), sitters=TWO_AND_A_COMPUTER
    )
    session.deal({0: FULL, 2: Bet(5)})
    session.abandon()
    session.change(load_game("casino-holdem"))
    session.deal(Bet(5))
    session.abandon()
    assert Session(PROGRESSIVE, journal=journal).meters == {JACKPOT: 10_000 + Fraction(2, 5)}


def test_a_jackpot_pays_its_meter_and_envy_and_reseeds(journal):
    session = royal_round(journal)
    assert session.credits_of(1) == 1000 - 5 - 1 + 10_000 + Fraction(3, 5)
    assert session.credits_of(2) == 1000 - 5 - 1 + 500
    assert session.meters == {JACKPOT: 10_000}
    found = audit(journal, unsolved)
    assert (found.mismatches, found.to_dict()["meters"][0]["amount"]) == ([], "10000")


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ('"Jackpot", "10000"', '"Jackpot", "10001"', "has meters Progressive Jackpot 10001;"),
        ('"credits": "1494"', '"credits": "1495"', "has credits 1495 at seat 3"),
        ('"net": "500"', '"net": "501"', "netting 501 at seat 2"),
    ],
)
def test_the_audit_checks_meters_and_every_seat(journal, tmp_path, right, wrong, problem):
    royal_round(journal)
    with open_journal(tmp_path / "forged.sqlite") as forged:
        forged.append(
            *(json.loads(json.dumps(e.event).replace(right, wrong)) for e in journal.entries())
        )
        [mismatch] = audit(forged, unsolved).mismatches
    assert problem in mismatch.problem


def test_each_person_has_their_own_credits_wherever_they_sit(journal):
    session, rng = (
        Session(PROGRESSIVE, journal=journal, sitters=TWO_AND_A_COMPUTER),
        random.Random(1),
    )
    with pytest.raises(IllegalError, match="Player 2: The most you can ante"):
        session.deal({0: Bet(5), 2: Bet(900)})
    with pytest.raises(IllegalError, match="at their own seat"):
        session.deal({1: Bet(5)})
    session.deal({2: Bet(10)})
    assert (session.credits_of(1), session.credits_of(2)) == (1000, 990)
    with pytest.raises(IllegalError, match="Finish this round"):
        session.change(sitters=parse_sitters("1"))
    play_out(session, rng)
    after = 1000 + session.round.results[1].net
    assert (
        Session(PROGRESSIVE, journal=journal, sitters=parse_sitters("person person")).credits_of(2)
        == after
    )


def test_the_day_s_takings_count_people_only_and_today_only(journal, monkeypatch):
    then = time.time() - 7 * 86_400
    with monkeypatch.context() as last_week:
        last_week.setattr(time, "time", lambda: then)
        royal_round(journal)
    session = Session(
        PROGRESSIVE, journal=journal, decks=shuffled_decks(1), sitters=TWO_AND_A_COMPUTER
    )
    for bets in ({0: FULL, 2: Bet(10)}, {0: Bet(5)}, {0: Bet(5)}):
        session.deal(bets)
        session.abandon()
        if len(bets) == 1:
            session.count_visitor()
    for today in (session.today, Session(PROGRESSIVE, journal=journal).today):
        assert (today.visitors, today.rounds, today.handle, today.win) == (3, 4, 26, 26)
        assert today.take_up == {"Both Hands": 0, "Progressive": Fraction(1, 4)}


def test_a_journal_of_format_2_resumes_and_audits(tmp_path):
    events = map(json.loads, (STORED / "v2" / "table.jsonl").read_text().splitlines())
    with Journal(tmp_path / "table.sqlite", kind="table", version=2) as journal:
        journal.append(*events)
        session = Session(PROGRESSIVE, journal=journal)
        assert (session.credits_of(1), session.credits_of(2)) == (Fraction(54_943, 5), 1494)
        assert (session.acting.seat, session.round.meters) == (0, {JACKPOT: Fraction(50_002, 5)})
        assert audit(journal, unsolved).mismatches == []
