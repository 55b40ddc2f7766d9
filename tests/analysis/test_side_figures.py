"""Side bets of format 3: exact figures, pushes, losing lines and folds."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path

import pytest

from house import IllegalError, analyze, load_game
from house.analysis import reprice
from house.analysis.protection.side_leaks import seconds_for_side_leaks, side_leaks
from house.analysis.side_bets import analyze_side_bet
from house.analysis.side_counts import Counting
from house.analysis.side_folds import BestFolds
from house.analysis.side_samples import sample_side_bets
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.cards import DECK, Deck, evaluate
from house.game import Game, game_to_dict

GAMES = Path(__file__).parents[1] / "data" / "games" / "format-3"
EXPECTED = json.loads((GAMES / "expected.json").read_text())
WORK = Work.of(2)


@pytest.mark.parametrize(
    ("name", "bet", "expected"),
    [(name, *bet) for name, one in EXPECTED.items() for bet in one.get("side_bets", {}).items()],
)
def test_each_side_bet_has_its_known_return(name, bet, expected):
    game = load_game(GAMES / f"{name}.toml")
    assert analyze_side_bet(game.side_bet(bet), game).expected_return == Fraction(expected)


def with_bet(preset, main=(), **bet):
    keys = game_to_dict(load_game(preset)) | dict(main)
    return Game.from_dict(keys | {"format": 3, "side_bets": [{"name": "Bet", **bet}]})


def priced(game):
    return analyze_side_bet(game.side_bets[0], game)


PUSHES = with_bet(
    "three-card-poker",
    cards="hole",
    paid_on="player-winning",
    if_not_winning="push",
    lines=[{"hole": "22", "pays": "lose"}, {"hand": "pair", "pays": 3}],
)
JACK_HIGH = {"cards": "hole", "on_fold": "lose", "pays": {"pair": 2, "jack_high": 1}}
FOLDS = with_bet("three-card-poker", **JACK_HIGH)
# Best play at Three Card Poker folds all below Q-6-4.
VALUES = [evaluate(hand, "three-card") for hand in combinations(DECK, 3)]
FOLDED_JACKS = sum(
    evaluate("Jc 3d 2h", "three-card") <= value < evaluate("Qc 6d 4h", "three-card")
    for value in VALUES
)


def test_a_losing_line_is_no_hit_and_a_returned_stake_is_no_pay():
    side = priced(PUSHES)
    rows = {(row.result, row.hand): row.probability for row in side.outcomes}
    deuces = Fraction(6 * 48 + 4, comb(52, 3))
    paying = Fraction(3744 + 1096 + 720 + 52 + 48, comb(52, 3)) - deuces
    assert rows["loss", "22"] == side.chances[0] == deuces
    assert side.hit_rate == paying == side.chances[1] + side.returned_rate
    assert rows["push", "pair, not winning"] == side.returned_rate == side.push_rate > 0
    assert side.expected_return == 3 * side.chances[1] - (1 - paying)


def test_a_fold_is_a_loss_and_no_hit():
    side, standing = (
        priced(FOLDS),
        priced(with_bet("three-card-poker", **JACK_HIGH | {"on_fold": "stand"})),
    )
    lost = Fraction(FOLDED_JACKS, len(VALUES))
    assert side.fold_cost == 2 * lost == standing.expected_return - side.expected_return
    assert side.hit_rate == standing.hit_rate - lost
    assert standing.fold_cost == 0


def test_a_fold_wins_neither_a_meter_nor_envy():
    meter = {"name": "Pot", "seed": 10, "contribution": "10%"}
    money = {"stake": 1, "meters": [meter], "envy": {"jack_high": "$1"}}
    side = priced(
        with_bet("three-card-poker", **JACK_HIGH | money | {"pays": {"jack_high": "100% of Pot"}})
    )
    played = Fraction(
        sum(value >= evaluate("Qc 6d 4h", "three-card") for value in VALUES), len(VALUES)
    )
    assert side.meters[0].hit_rate == side.envy_return == played


def test_folds_follow_a_changed_main_pay_unless_the_strategy_is_held():
    rich = with_bet(
        "three-card-poker",
        {"ante": {"if_unqualified": "win", "bonus": {"high_card": 5}}},
        **JACK_HIGH,
    )
    solved = analyze(FOLDS)
    held = reprice(reprice(solved, rich), rich).to_dict()["side_bets"][0]
    assert held["strategy_held"]
    assert Fraction(held["fold_cost"]) == solved.side_bets[0].fold_cost > 0
    fresh = analyze(rich).side_bets[0]
    assert (fresh.fold_cost, fresh.strategy_held) == (0, False)
    assert not reprice(solved, FOLDS).side_bets[0].strategy_held


def test_folds_follow_a_seen_card():
    game = with_bet("three-card-poker", cards="hole", on_fold="lose", pays={"high_card": 1})
    analysis = analyze(game, sees="dealer")
    assert 1 - analysis.side_bets[0].hit_rate == analysis.fold_rate != analyze(game).fold_rate


@pytest.mark.parametrize(
    ("preset", "main"),
    [
        ("casino-holdem", {}),
        ("double-holdem", {}),
        ("double-holdem", {"player": {"cards": 3, "sets_point": "preflop"}}),
        ("texas-holdem-bonus", {}),
        (
            "mississippi-stud",
            {
                "ante": {"pays": {"flush": 6, "full_house": 2}},
                "raises": {
                    street: {"bet": [1, 2], "otherwise": "fold"} for street in ("flop", "turn")
                }
                | {"pays": {"flush": 6}},
            },
        ),
        ("caribbean-stud", {}),
        ("crazy-4-poker", {}),
    ],
)
def test_the_folds_are_the_solver_s_own(preset, main):
    game, deck = (
        with_bet(preset, main, cards="hole", pays={"pair": 1}),
        Deck((0, 3, 9, 10, 11, 12), 3),
    )
    counting = Counting.of(game.side_bets[0], game)._replace(
        folds=BestFolds(game, deck=deck), deck=deck
    )
    deals = Counter()
    for row in counting.rows(Work.of(2, cache=False)):
        deals[row.folded] += row.deals
    solved = solver_for(Plan(game, deck=deck)).solve(WORK)
    folds = sum(count for _, count in solved["folds"])
    assert 0 < Fraction(deals[True], deals.total()) == Fraction(folds, solved["deals"])


@pytest.mark.parametrize("game", [PUSHES, FOLDS])
def test_shuffled_cards_agree(game):
    (sample,) = sample_side_bets(game, 400_000, 1, WORK)
    assert abs(sample.errors_from_exact) < 4
    assert sample.hit_rate == pytest.approx(sample.exact.hit_rate, abs=0.004)
    assert sample.standard_error * 400_000**0.5 == pytest.approx(sample.exact.standard_deviation)


@pytest.mark.parametrize(
    ("preset", "bet", "reason"),
    [
        ("ultimate-texas-holdem", {"on_fold": "lose", "pays": {"flush": 5}}, "on the river"),
        (
            "double-holdem",
            {"paid_on": "player-winning", "lines": [{"suited": 5, "pays": 3}]},
            "leave out colours and suits",
        ),
    ],
)
def test_a_count_that_would_take_too_long_is_refused(preset, bet, reason):
    with pytest.raises(IllegalError, match=f"^Bet: .*{reason}"):
        analyze(with_bet(preset, cards="final", **bet))


def test_folds_with_a_seen_board_card_are_refused():
    game = with_bet("mississippi-stud", cards="final", on_fold="lose", pays={"flush": 5})
    with pytest.raises(IllegalError, match="sees a board card early"):
        analyze(game, sees="river")


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        (FOLDS, ["dealer"]),
        (PUSHES, ["dealer"]),
        (
            with_bet("mississippi-stud", cards="turn", ranking="three-card", pays={"pair": 1}),
            ["flop", "turn", "river"],
        ),
        (with_bet("let-it-ride", cards="final", pays={"pair_of_tens": 2}), ["flop", "river"]),
    ],
)
def test_a_side_bet_leaks_only_the_cards_that_its_game_has(game, cards):
    leaks, notes = side_leaks(game, WORK)
    assert ([leak.sees for leak in leaks], notes) == (cards, [])
    assert all(sum(leak.returns) / 13 == priced(game).expected_return for leak in leaks)
    assert seconds_for_side_leaks(game, WORK) == 0


def test_a_seen_ace_is_worth_most_to_a_bet_on_aces():
    game = with_bet(
        "mississippi-stud",
        cards="board",
        lines=[{"hand": "straight flush", "pays": "lose"}, {"hand": "three aces", "pays": 2000}],
    )
    leak = side_leaks(game, WORK)[0][0]
    assert (leak.ranks, leak.returns[-1]) == ("A", Fraction(2001 * 3, comb(51, 2)) - 1)
