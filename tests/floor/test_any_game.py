"""The session, its credits and its audit, for every kind of game."""

import random
from fractions import Fraction
from pathlib import Path

import pytest

from house.errors import IllegalError
from house.floor.audit import audit
from house.floor.day import Day, days_win
from house.floor.exact import table_analysis
from house.floor.limits import Limits, largest_win, raises_to_follow
from house.floor.records import open_journal
from house.floor.seating import parse_sitters
from house.floor.session import Session, shuffled_decks
from house.game import Bet, game_to_dict, load_game, preset_names
from tests.floor.helpers import FORMAT_3, PROGRESSIVE, play_out, unsolved, variant

LET_IT_RIDE = load_game("let-it-ride")


def act(session, text):
    session.act(next(one for one in session.round.legal_actions() if str(one) == text))


@pytest.mark.parametrize(
    "game", [*preset_names(), *FORMAT_3.values()], ids=lambda one: Path(one).name
)
def test_seeded_rounds_add_up_resume_and_pass_the_audit(game, tmp_path):
    game, rng, net = load_game(game), random.Random(1), 0
    table = {"decks": shuffled_decks(1), "sitters": parse_sitters("7")}
    with open_journal(tmp_path / "table.sqlite") as journal:
        session = Session(game, journal=journal, **table)
        for number in range(3):
            session.deal(session.limits.least_full_bet(game))
            if not number:
                credits, session = session.credits, Session(game, journal=journal, **table)
                assert session.credits == credits
            play_out(session, rng)
            net += session.round.results[3].net
        found = audit(journal, unsolved)
    assert (found.rounds, found.mismatches, found.credits) == (3, [], 1000 + net)
    assert session.today.win == -net


def test_bets_that_may_be_taken_back_are_covered_at_the_start():
    session = Session(LET_IT_RIDE, credits=Fraction(30), decks=shuffled_decks(1))
    with pytest.raises(IllegalError, match=r"needs 33 credits\. You have 30"):
        session.deal(Bet(11))
    session.deal(Bet(10))
    assert session.credits == 0
    act(session, "bet 1")
    assert (session.credits, session.staked_by(1)) == (0, 30)
    act(session, "take back")
    assert session.staked_by(1) == session.today.handle == 20
    assert Limits().price_of_a_round(LET_IT_RIDE) == 15


def test_a_fold_returns_a_bet_that_was_put_out():
    raises = game_to_dict(LET_IT_RIDE)["raises"] | {"deal": {"bet": [1], "otherwise": "fold"}}
    session = Session(variant("let-it-ride", raises=raises))
    session.deal(Bet(10))
    assert session.credits == 980
    act(session, "fold")
    assert (session.credits, session.staked_by(1)) == (990, 10)


def test_the_bet_that_must_follow_is_one_that_any_hand_may_make():
    flop = {"bet": [1, 2], "needs": {"1": "pair"}, "otherwise": "fold"}
    game = variant("casino-holdem", format=3, raises={"if_unqualified": "push", "flop": flop})
    assert raises_to_follow(game) == 2


@pytest.mark.parametrize(
    ("game", "antes"),
    [
        ("three-card-poker", 1 + 5 + 1),
        ("crazy-4-poker", 1 + 200 + 3),
        ("mississippi-stud", 500 * 10),
        ("let-it-ride", 1000 * 3),
        ("caribbean-stud", 1 + 2 * 100),
    ],
)
def test_the_largest_win_counts_bonuses_and_the_boldest_play(game, antes):
    assert largest_win(load_game(game)) == antes


def test_a_game_too_large_to_count_is_still_settled_again(tmp_path):
    def refuse(game):
        raise IllegalError("too large")

    with open_journal(tmp_path / "table.sqlite") as journal:
        session = Session(LET_IT_RIDE, journal=journal)
        session.deal(Bet(5))
        session.abandon()
        found = audit(journal, refuse).to_dict()
    assert (found["rounds"], found["mismatches"]) == (1, [])
    assert [(one["wagers"], one["uncounted"]) for one in found["games"]] == [([], "too large")]


def test_a_day_s_win_keeps_a_fixed_stake_and_pays_envy():
    solved = table_analysis(PROGRESSIVE)
    both, progressive = solved.side_bets
    win = days_win(solved, Day(seats=Fraction(7), hours=Fraction(10), take_up=Fraction(1)))
    assert (win.hands, win.main_game) == (2800, -28_000 * solved.expected_return)
    assert win.side_bets == -2800 * (5 * both.expected_return + progressive.return_with(7))
    assert win.handle == 2800 * (10 * solved.average_wager + 5 + 1)
    assert days_win(solved, Day(take_up=Fraction(0))).side_bets == 0
