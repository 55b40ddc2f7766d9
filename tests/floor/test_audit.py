import json
import math
import random
from fractions import Fraction

import pytest

from house.analysis.side_bets import analyze_side_bet
from house.floor.audit import Tally, audit
from house.floor.exact import Position, Return, choice_values, exact_returns
from house.floor.records import open_journal
from house.floor.session import Session, shuffled_decks
from house.game import Bet, load_game
from tests.floor.helpers import FLUSH_BEATS_TWO_PAIR, play_out, stacked, unsolved

GAME = load_game()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.sqlite"


def test_the_band_widens_with_unequal_stakes():
    tally = Tally("Ante", Return(Fraction(-1, 10), 2.0))
    for _ in range(25):
        tally.add(3, Fraction(3))
        tally.add(4, Fraction(20))
    assert tally.band == pytest.approx((-0.1 - 1.959964 * 2 / 7, -0.1 + 1.959964 * 2 / 7))
    assert (tally.actual_return, tally.within_band) == (Fraction(23, 7), False)


def test_best_play_returns_the_exact_figure_within_its_band(path, cli):
    game = load_game("casino-holdem")
    with open_journal(path) as journal:
        session = Session(game, credits=Fraction(9000), journal=journal, decks=shuffled_decks(2))
        for _ in range(200):
            session.deal(Bet(5))
            values = choice_values(Position.of(session.round))
            session.act(max(values, key=values.get))
        net = session.credits - 9000
        session.deal(Bet(5))
        exact = exact_returns(game).main
        found = json.loads(cli("audit", path, "--json").stdout)
    assert (found["rounds"], found["unfinished"], found["mismatches"]) == (200, 1, [])
    [main] = found["games"][0]["wagers"]
    assert Fraction(main["actual_return"]) == net / 1000
    assert Fraction(main["expected_return"]) == exact.mean
    error = 1.959964 * exact.standard_deviation / math.sqrt(200)
    assert main["band"] == pytest.approx([exact.mean - error, exact.mean + error])
    assert main["within_band"]
    assert main["too_few_rounds"] == (25 * skewness(exact) ** 2 > 200)


def skewness(exact):
    cubes = sum(deals * (net - exact.mean) ** 3 for net, deals in exact.distribution.items())
    return cubes / sum(exact.distribution.values()) / exact.standard_deviation**3


def test_one_round_is_too_few_to_judge(path, cli):
    with open_journal(path) as journal:
        session = Session(load_game("casino-holdem"), journal=journal)
        session.deal(Bet(5))
        play_out(session, random.Random(1))
    told = cli("audit", path).stdout
    assert "Too few rounds to judge" in told and "within its band" not in told


def test_each_game_and_side_bet_is_counted_apart(path):
    rng = random.Random(1)
    with open_journal(path) as journal:
        for game, bet in [
            (GAME, Bet(5, {"Hole Bonus": 2})),
            (load_game("casino-holdem"), Bet(10)),
            (GAME, Bet(7)),
        ]:
            session = Session(game, journal=journal)
            session.deal(bet)
            play_out(session, rng)
        games = audit(journal, unsolved).games.values()
    tallies = [tally for game in games for tally in game.tallies]
    counted = [(tally.name, tally.rounds, tally.staked) for tally in tallies]
    assert counted == [("Main game", 2, 12), ("Hole Bonus", 1, 2), ("Main game", 1, 10)]
    assert sum(tally.net for tally in tallies) == session.credits - 1000


@pytest.mark.parametrize(
    ("choice", "net", "credits", "problem"),
    [
        ("fold", "5", "1005", "ante 5 netting 5; the cards give ante 5 netting -5"),
        ("fold", "-5", "996", "credits 996; the cards give 995"),
        ("bet 9", "-5", "995", "cannot be replayed"),
    ],
)
def test_a_wrong_settlement_is_found(path, cli, choice, net, credits, problem):
    game = load_game("casino-holdem")
    with open_journal(path) as journal:
        Session(game, journal=journal, decks=stacked(FLUSH_BEATS_TWO_PAIR)).deal(Bet(5))
        wagers = [{"wager": "ante", "stake": "5", "net": net}]
        journal.append(
            {"type": "choice", "choice": choice},
            {"type": "settled", "wagers": wagers, "credits": credits},
        )
    [mismatch] = json.loads(cli("audit", path, "--json", code=1).stdout)["mismatches"]
    assert mismatch["round"] == 1
    assert problem in mismatch["problem"]


def test_a_missing_journal_is_explained(path, cli):
    assert "no such journal" in cli("audit", path, code=2).stderr


@pytest.mark.parametrize(
    ("bet", "top", "hits", "rounds", "verdict"),
    [
        ("Hole Bonus", 40, 1, 18, "too few"),
        ("Flop Bonus", 100, 1, 18, "too few"),
        ("Hole Bonus", 40, 9, 18, "outside"),
        ("Hole Bonus", 40, 130, 5_000, "outside"),
        ("Hole Bonus", 40, 115, 5_000, "inside"),
    ],
)
def test_one_rare_pay_in_a_few_rounds_is_not_called_outside_the_band(
    bet, top, hits, rounds, verdict
):
    side = analyze_side_bet(GAME.side_bet(bet), GAME)
    tally = Tally(bet, Return(side.expected_return, side.standard_deviation, side.distribution))
    for number in range(rounds):
        tally.add(5, Fraction(5 * top if number < hits else -5))
    assert (tally.within_band, tally.too_few_rounds) == (verdict != "outside", verdict == "too few")


def test_amounts_compare_as_numbers_and_wagers_in_any_order(path):
    wagers = [{"wager": name, "stake": "5.00", "net": "-10/2"} for name in ("Hole Bonus", "ante")]
    with open_journal(path) as journal:
        Session(GAME, journal=journal, decks=stacked(FLUSH_BEATS_TWO_PAIR)).deal(
            Bet(5, {"Hole Bonus": 5})
        )
        journal.append(
            {"type": "choice", "choice": "fold"},
            {"type": "settled", "wagers": wagers, "credits": "990.0"},
        )
        assert audit(journal, unsolved).mismatches == []
