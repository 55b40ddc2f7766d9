import random
from fractions import Fraction

import pytest

from house.errors import IllegalError
from house.floor.records import open_journal
from house.floor.session import Session, shuffled_decks
from house.game import Bet, load_game, preset_names
from house.storage.journal import JournalError
from tests.floor.helpers import FLUSH_BEATS_TWO_PAIR, play_out, stacked, variant

GAME = load_game()
UTH = load_game("ultimate-texas-holdem")


@pytest.fixture
def journal(tmp_path):
    with open_journal(tmp_path / "table.sqlite") as journal:
        yield journal


def act(session, text):
    return session.act(next(one for one in session.round.legal_actions() if str(one) == text))


def test_the_stored_format(journal):
    session = Session(GAME, journal=journal, decks=stacked(FLUSH_BEATS_TWO_PAIR))
    session.deal(Bet(Fraction(15, 2), {"Flop Bonus": 5}))
    act(session, "point Ah, bet 2")
    credits, game, deal, choice, settled = (entry.event for entry in journal.entries())
    assert credits == {"type": "credits", "credits": "1000"}
    assert (game["type"], game["game"]["name"]) == ("game", "Double Hold'em")
    assert deal.pop("deck").startswith("Ah Kh 9c Qs Qd 4c Th 9h 9s 2h 8d 2c")
    assert deal == {"type": "deal", "ante": "15/2", "side_bets": {"Flop Bonus": "5"}}
    assert choice == {"type": "choice", "choice": "point Ah, bet 2"}
    assert settled == {
        "type": "settled",
        "wagers": [
            {"wager": "ante", "stake": "15/2", "net": "15/2"},
            {"wager": "raise", "stake": "15", "net": "15"},
            {"wager": "Flop Bonus", "stake": "5", "net": "25"},
        ],
        "credits": "2095/2",
    }


def test_a_third_of_a_credit_is_kept(journal):
    game = variant(ante={"if_unqualified": "win", "pays": {"flush": "4:3"}})
    session = Session(game, journal=journal, decks=stacked(FLUSH_BEATS_TWO_PAIR))
    session.deal(Bet(5))
    act(session, "point Ah, bet 2")
    assert Session(game, journal=journal).credits == 1010 + Fraction(20, 3)


@pytest.mark.parametrize("preset", preset_names())
def test_credits_never_run_below_zero_and_always_add_up(preset):
    game, rng = load_game(preset), random.Random(1)
    session = Session(game, credits=Fraction(30), decks=shuffled_decks(1))
    for _ in range(150):
        if session.cannot_play(1):
            session.reset_credits()
        before = session.credits
        session.deal(Bet(5))
        while session.in_round:
            affordable = list(filter(session.can_afford, session.round.legal_actions()))
            assert any(str(choice) != "fold" for choice in affordable)
            session.act(rng.choice(affordable))
            assert session.credits >= 0
        assert session.credits == before + session.round.results[0].net


def test_a_raise_beyond_the_credits_is_refused_and_changes_nothing(journal):
    session = Session(UTH, credits=Fraction(25), journal=journal)
    session.deal(Bet(5))
    with pytest.raises(IllegalError, match=r"needs 20 credits\. You have 15"):
        act(session, "bet 4")
    act(session, "bet 3")
    assert session.history[-1].choices == ("bet 3",)


def test_a_round_resumes_under_its_own_rules(journal):
    first = Session(UTH, journal=journal)
    first.deal(Bet(10, {"Trips": 5}))
    act(first, "check")
    resumed = Session(GAME, credits=Fraction(77), journal=journal)
    assert (resumed.round.events, resumed.credits) == (first.round.events, 975)
    with pytest.raises(IllegalError, match="Finish this round"):
        resumed.deal(Bet(5))
    act(resumed, "bet 2")
    assert resumed.last_bet_of(1) == Bet(10)
    resumed.deal(Bet(5))
    play_out(resumed, random.Random(1))
    assert [record.game.name for record in resumed.history] == [UTH.name, GAME.name]


def test_credits_carry_over_until_a_new_amount_is_named(journal):
    session = Session(GAME, credits=Fraction(500), journal=journal)
    session.deal(Bet(5))
    act(session, "fold")
    assert Session(GAME, journal=journal).credits == 495
    assert Session(GAME, credits=Fraction(500), journal=journal).credits == 495
    assert Session(GAME, credits=Fraction(80), journal=journal).credits == 80
    with pytest.raises(IllegalError, match="needs 15 credits"):
        Session(GAME, credits=Fraction(14), journal=journal)


def test_a_game_with_no_decision_is_settled_as_it_is_dealt(journal):
    session = Session(variant("casino-holdem", raises={}), journal=journal)
    session.deal(Bet(5))
    assert not session.in_round
    assert session.credits == 1000 + session.round.results[0].net


def test_a_write_that_went_through_unseen_is_not_written_twice(journal):
    session = Session(GAME, journal=journal)
    Session(GAME, journal=journal).deal(Bet(5))
    with pytest.raises(JournalError, match="restart the table"):
        session.deal(Bet(5))
    assert Session(GAME, journal=journal).in_round


@pytest.mark.parametrize("event", [{}, {"type": "choice"}, {"type": "credits", "credits": "1/0"}])
def test_an_event_that_makes_no_sense_is_named(journal, event):
    journal.append(event)
    with pytest.raises(JournalError, match="event 1 makes no sense"):
        Session(GAME, journal=journal)
