"""Reviews of a player, a table and a reserve, against figures that are found another way."""

import json
import re
from collections import Counter
from fractions import Fraction
from math import exp, log

import numpy as np
import pytest

from house import (
    InputError,
    analyze,
    load_game,
    price_strategy,
    review_player,
    review_reserve,
    review_table,
)
from house.analysis.review import fitting, player, together
from house.analysis.review.terms import read_confidence, read_result
from house.analysis.simulation import Deals, Simulator
from house.analysis.solver.work import Work
from house.analysis.totals import Total
from house.game import Game, game_to_dict
from house.game.settlement import settle, settle_side_bet
from house.present.review import chance_in_words, review_blocks
from house.present.terminal import as_text
from tests.analysis.test_totals import convolved, peak_by_recursion

HOLDEM, STUD = "casino-holdem", "three-card-poker"
FINAL = {"royal_flush": 500, "four_of_a_kind": 40, "flush": 6, "three_of_a_kind": 2}
PROGRESSIVE = {
    "name": "Meter",
    "cards": "hole",
    "stake": 2,
    "meters": [{"name": "Top", "seed": 100, "contribution": "50%"}],
    "envy": {"straight_flush": "$5"},
    "pays": {"straight_flush": "100% of Top", "three_of_a_kind": "10% of Top", "straight": "$12"},
}


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(together, "HANDS", 1 << 20)
    monkeypatch.setattr(player, "_UNASKED_SECONDS", 0)


def with_side_bets(preset, *bets):
    return Game.from_dict(game_to_dict(load_game(preset)) | {"format": 3, "side_bets": list(bets)})


def words(review):
    return " ".join(as_text(*review_blocks(review)).split())


def test_the_standard_game_s_example(cli):
    done = cli("review", "--ante", 100, "--rounds", 560, "--won", 31000, "--json")
    found, solved = json.loads(done.stdout), analyze(options=False)
    least = int(560 * min(solved.distribution))
    assert found["chance"] == pytest.approx(
        convolved(solved.distribution, 560)[310 - least :].sum()
    )
    assert round(1 / found["chance"], -3) == 42_000
    assert found["theoretical_loss"] == pytest.approx(56_000 * solved.house_edge)
    assert found["method"] == "exact"


def test_hours_and_a_strategy():
    review = review_player(HOLDEM, ante="$25", hours="2.5", won=900, strategy="calls-too-much")
    played = price_strategy(HOLDEM, "calls-too-much").analysis
    assert review.theoretical_loss == -played.expected_return * 25 * 100
    assert review.chance == pytest.approx(convolved(played.distribution, 100)[36 + 300 :].sum())
    assert "40 rounds an hour" in words(review) and "Calls too much" in words(review)


WINNING = {"name": "Winning", "paid_on": "player-winning"}
THREE = {"straight_flush": 40, "straight": 8, "pair": 2}


@pytest.mark.parametrize(
    ("game", "strategy"),
    [
        (load_game(STUD), None),
        (with_side_bets(STUD, WINNING | {"cards": "hole", "pays": THREE}), "calls-too-much"),
        (with_side_bets(HOLDEM, WINNING | {"cards": "final", "pays": FINAL}), "calls-too-much"),
    ],
    ids=["lost on a fold", "general solver", "tuned solver"],
)
def test_a_side_bet_moves_with_the_main_game(game, strategy):
    """These bets are paid on the hand that is shown down, so the solve has both nets at once."""
    bet, both, apart = game.side_bets[0], Counter(), Counter()
    review = review_player(game, ante=1, rounds=200, side_bets={bet.name: 1}, strategy=strategy)
    for moves, showdown, deals in review.wagers.main.counted:
        paid = showdown and (showdown.result == "win" or not bet.paid_on.compares)
        side = settle_side_bet(bet, showdown.hand).net if paid else -1
        both[settle(game, moves, showdown).net + side] += deals
    for net, count in review.wagers.main.distribution.items():
        for other, times in review.wagers.sides[0].analysis.distribution.items():
            apart[net + other] += count * times
    exact = Total(both, 200)
    assert review.total.mean == pytest.approx(exact.mean) == float(-review.theoretical_loss)
    for share in (1e-2, 1e-5, 1e-9):
        won = exact.quantile(1 - share)
        assert review.total.log_chance_from(won) == pytest.approx(
            exact.log_chance_from(won), abs=0.03
        )
    assert Total(apart, 200).log_chance_from(won) < exact.log_chance_from(won) - 1


def test_a_result_too_rare_to_be_dealt_keeps_its_exact_chance():
    rounds, chances = fitting.fitted(
        [[0, 0, 50], [1, 0, 30], [1, 1, 20]], [[6, 4], [10**9, 10**8, 1]]
    )
    rows = rounds[:, :, 0].tolist()
    assert [row for row in rows if row[1] == 2] == [[1, 2]]
    assert chances[rows.index([1, 2])] * (11 * 10**8 + 1) == pytest.approx(1)


ROYAL = {"name": "Royal", "stake": 1, "pays": {"royal_flush": 99_999, "straight_flush": 99}}


@pytest.mark.parametrize(("cards", "together_by"), [("flop", 7), ("board", 49)])
def test_a_jackpot_that_was_hardly_dealt_has_its_exact_weight(cards, together_by, monkeypatch):
    """The jackpot is nearly all of the variance. On the board, seven seats win it at once."""
    monkeypatch.setattr(together, "HANDS", 1 << 17)
    game = with_side_bets(HOLDEM, ROYAL | {"cards": cards})
    review = review_table(game, ante=1, rounds=1000, seats=7, side_bets=["Royal"], win=-90_000)
    variance = 1000 * 10**10 / 649_740
    assert review.independent_deviation**2 == pytest.approx(7 * variance, rel=0.005)
    assert review.total.standard_deviation**2 == pytest.approx(together_by * variance, rel=0.005)
    assert review.total.mean == pytest.approx(float(review.expected_win))
    assert review.chance == pytest.approx(1000 * 49 / together_by / 649_740, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 7])
def test_a_progressive_adds_as_much_variance_at_a_table_as_apart(seats, monkeypatch):
    monkeypatch.undo()
    asked = {"ante": 10, "hours": 100, "seats": seats}
    plain = review_table("caribbean-stud", **asked)
    review = review_table("caribbean-stud", **asked, side_bets=["Progressive"])
    shared = plain.total.standard_deviation**2 - plain.independent_deviation**2
    assert review.total.standard_deviation > review.independent_deviation
    assert review.total.standard_deviation**2 == pytest.approx(
        review.independent_deviation**2 + shared, rel=0.003
    )


def test_a_jackpot_above_the_meter_s_mean_is_not_taken_for_two():
    meter = {"name": "Top", "seed": 50_000, "contribution": "1%"}
    bet = PROGRESSIVE | {"meters": [meter], "pays": {"straight_flush": "100% of Top"}}
    game, asked = with_side_bets(STUD, bet), {"ante": 1, "rounds": 2, "side_bets": ["Meter"]}
    one_hit = 1 - (1 - 48 / 22_100) ** 2
    review = review_player(game, **asked, won=80_000)
    found = review.to_dict()
    assert found["chance"] == pytest.approx((48 / 22_100) ** 2)
    assert found["meters_assumed"] == ["Top"]
    assert found["at_higher_meter"] == pytest.approx(
        {"name": "Top", "amount": 80_100, "chance": one_hit}
    )
    assert "With Top at $80,100, one hit would explain" in str(review_blocks(review)[0])
    assert "the dealing" not in words(review)
    table = review_table(game, **asked, seats=1, win=-80_000)
    assert table.to_dict()["at_higher_meter"] == pytest.approx(found["at_higher_meter"])
    stated = review_player(game, **asked, won=80_000, meters={"Top": 50_000})
    assert (stated.higher_meter, stated.to_dict()["meters_assumed"]) == (None, [])
    assert "the dealing" in words(stated)
    with pytest.raises(InputError, match=r"long-run mean of \$50,009, so give the real amount"):
        review_player(game, **asked, won=150_000)


def test_a_meter_stands_at_its_mean_or_where_it_is_put():
    game = with_side_bets(STUD, PROGRESSIVE)
    solved, asked = analyze(game), {"ante": 5, "rounds": 10, "side_bets": ["meter"]}
    main, side = 5 * solved.expected_return, solved.side_bets[0]
    assert review_player(game, **asked).theoretical_loss == -10 * (main + 2 * side.expected_return)
    high = review_player(game, **asked, meters={"top": "$5,000"})
    assert high.theoretical_loss == -10 * (main + 2 * side.return_at({"Top": 5000}))
    assert high.total.mean == pytest.approx(-high.theoretical_loss)


def test_a_seen_card_is_solved_when_asked_for_and_then_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("DOUBLE_HOLDEM_CACHE", str(tmp_path))
    asked = {"ante": 10, "rounds": 100, "won": 400}
    plain = review_player(STUD, **asked)
    assert plain.seen[0].expected_return is None and "not solved" in words(plain)
    (card,), seen = review_player(STUD, **asked, sees="dealer").seen, analyze(STUD, sees="dealer")
    assert (card.expected_return, card.expected_win) == (
        seen.expected_return,
        1000 * seen.expected_return,
    )
    assert exp(card.log_chance) == pytest.approx(convolved(seen.distribution, 100)[240:].sum())
    assert review_player(STUD, **asked).seen == (card,)


@pytest.mark.parametrize(("game", "seats"), [(HOLDEM, 6), (STUD, 3.5)])
def test_bands_cover_as_often_as_they_claim(game, seats):
    """The tables are dealt by the simulator, whose shuffles the review never sees."""
    work, rng, tables, rounds = Work.of(1), np.random.default_rng(1), 20_000, 400
    simulator, wins = Simulator(load_game(game), work), np.zeros(tables)
    fuller = rng.binomial(rounds, seats % 1, tables)
    for count, played in ((int(seats), rounds - fuller), (int(seats) + 1, fuller)):
        if played.any():
            dealt = simulator.deal(Deals(7, count, 500_000), work)
            chances = np.array(list(dealt.values())) / 500_000
            wins -= rng.multinomial(played, chances) @ np.array(list(map(float, dealt))) * 10
    for sure in (0.8, 0.95, 0.99):
        review = review_table(game, ante=10, seats=seats, hours=10, confidence=sure)
        low, high = map(float, review.band)
        assert np.mean((low <= wins) & (wins <= high)) == pytest.approx(
            sure, abs=0.05 * (1 - sure) + 0.002
        )
    assert review.total.standard_deviation == pytest.approx(wins.std(), rel=0.02)
    assert review.independent_deviation < 0.9 * wins.std()


def test_a_table_s_hold():
    review = review_table(HOLDEM, ante=10, seats=6, hours=100, drop="$50,000", win="-$20,000")
    found, edge = review.to_dict(), analyze(HOLDEM).house_edge
    assert found["expected_hold"] == pytest.approx(edge * 10 * 6 * 4000 / 50_000)
    assert (found["hold"], found["within_band"]) == (-0.4, False)
    assert found["chance"] == found["chance_or_less"] < 0.025
    assert "is below that band" in words(review) and "loses 20,000 or more" in words(review)
    alone = review_table(HOLDEM, ante=10, seats=1, rounds=99, win=-700)
    assert alone.chance == pytest.approx(review_player(HOLDEM, ante=10, rounds=99, won=700).chance)


@pytest.mark.parametrize(
    ("drop", "win", "over"),
    [
        (1000, 9000, "the win and the win to expect."),
        (1000, None, "the win to expect."),
        (20_000, 21_000, "the win."),
        (20_000, -21_000, None),
    ],
)
def test_a_drop_below_the_win_is_questioned(drop, win, over):
    review = review_table(STUD, ante=25, hours=300, seats=1, drop=drop, win=win)
    assert len(review.to_dict()["warnings"]) == bool(over)
    assert (f"Check the drop: {drop:,} is less than {over}" in words(review)) == bool(over)


def test_a_chance_too_small_to_measure_is_not_zero():
    review = review_table(STUD, ante=10, rounds=1, seats=4, win=-280)
    found = review.to_dict()
    assert review.chance is found["chance"] is found["chance_or_less"] is None
    assert "too small" in words(review)


def test_an_amount_that_flat_stakes_cannot_make_is_told():
    """No round of Casino Hold'em nets 50 antes, though many may, and none nets half an ante."""
    for rounds, won, possible in ((1, 220, True), (1, 500, False), (500, 500, True), (9, 5, False)):
        asked = {"ante": 10, "rounds": rounds}
        for review in (
            review_player(HOLDEM, **asked, won=won),
            review_table(HOLDEM, **asked, seats=1, win=-won),
        ):
            assert ("cannot produce exactly that result" in words(review)) != possible
            assert bool(review.to_dict()["warnings"]) != possible


def test_a_table_s_amounts_all_have_cents_or_none_has():
    review = review_reserve(with_side_bets(STUD, PROGRESSIVE | {"stake": 2.5}), bets=999, seats=1)
    assert any(level.reserve % 1 for level in review.levels.values())
    assert not re.search(r"\d\.\d\d", as_text(review_blocks(review)[2]))


def test_a_table_pays_envy():
    game = with_side_bets(STUD, PROGRESSIVE)
    review, solved = (
        review_table(game, ante=5, seats=4, rounds=1, side_bets=["Meter"]),
        analyze(game),
    )
    each = 5 * solved.expected_return + 2 * solved.side_bets[0].return_with(4)
    assert review.expected_win == -4 * each
    assert review.total.mean == pytest.approx(-4 * each)
    seat = Total(together.table_nets(review.wagers, 1, Work.of(1), others=3), 1)
    assert seat.mean == pytest.approx(each)
    assert review.independent_deviation == pytest.approx(2 * seat.standard_deviation)


def test_a_reserve_lasts_through_every_round():
    """Of 22,100 hands, 48 take the meter, 52 a part of it, and 720 take $12. The house keeps $1."""
    review = review_reserve(with_side_bets(STUD, PROGRESSIVE), bets=2000, seats=1)
    losses = {99: 48, 11: 720, -1: 22_100 - 768}
    assert abs(review.reserve - np.argmax(peak_by_recursion(losses, 2000) >= 0.99)) <= 1
    assert (
        Total({Fraction(net): n for net, n in losses.items()}, 2000).quantile(0.99) < review.reserve
    )
    paid = np.cumsum(convolved({100: 48, 12: 720, 0: 22_100 - 768}, 300))
    short = review_reserve(review.game, bets=300, seats=1)
    assert short.levels[short.confidence].without_stakes == np.argmax(paid >= 0.99)
    assert (review.first_seeds, review.contributions) == (100, {"Top": 2000})


def test_the_house_s_money_and_the_meters_add_up_to_the_bet_s_edge():
    game = with_side_bets(STUD, PROGRESSIVE)
    review = review_reserve(game, bets=7000)
    assert review.expected_costs.envy == 7000 * 6 * 5 * Fraction(48, 22_100)
    won = review.income - review.expected_costs.total
    assert won == -7000 * 2 * analyze(game).side_bets[0].return_with(7)


def test_seats_that_bet_on_the_board_all_hit_together():
    game = with_side_bets(HOLDEM, {"name": "Board", "cards": "board", "pays": FINAL | {"pair": 1}})
    full = review_reserve(game, "Board=1", bets=700, seats=7)
    alone = review_reserve(game, "Board=7", bets=100, seats=1)
    assert abs(full.reserve - alone.reserve) <= 7 < alone.reserve


@pytest.mark.parametrize(
    ("review", "asked", "message"),
    [
        (review_player, {"won": 10201}, "cannot produce that result.* can win at most 10,200"),
        (review_player, {"won": -301}, "in 10 rounds .* a player can lose at most 300"),
        (review_table, {"seats": 2, "win": 601}, "the house can win at most 600"),
        (review_table, {"seats": 8}, "the seats: 8 should be from 1 to 7"),
        (review_player, {"ante": 0}, "the ante: 0 should be above 0"),
        (review_player, {"won": "lots"}, "the amount won: 'lots' should be an amount"),
        (review_player, {"hours": 2}, "but not both"),
        (review_player, {"rounds": None}, "give the rounds played, or the hours"),
        (review_player, {"rounds": "1e9"}, "from 1 to 10,000,000"),
        (review_player, {"side_bets": ["AA Bonsu=5"]}, "did you mean 'AA Bonus'"),
        (review_player, {"side_bets": ["aa-bonus"]}, "AA Bonus needs its stake"),
        (review_player, {"confidence": "100%"}, "from 50% to 99.99%"),
    ],
)
def test_what_cannot_be_reviewed_gets_a_plain_message(review, asked, message):
    with pytest.raises(InputError, match=message):
        review(HOLDEM, **{"ante": 10, "rounds": 10} | asked)


def test_a_game_with_no_progressive_says_so():
    with pytest.raises(InputError, match=r"has no progressive; .*5 on AA Bonus"):
        review_reserve(HOLDEM)


def test_the_command_refuses_an_option_that_it_would_ignore(cli):
    done = cli("review", "--ante", 5, "--hours", 8, "--drop", 900, "--won", 10, code=2)
    assert "--won has no part in a table's result" in done.stderr


def test_losses_and_confidences_as_people_type_them():
    for typed in (-1500, "-1,500", "−$1,500", "$-1500", "($1,500)", " -1500.00 "):
        assert read_result(typed, "") == -1500
    assert {read_confidence(typed) for typed in ("99%", 99, 0.99, "0.99")} == {Fraction(99, 100)}


def test_the_rarest_result_accuses_nobody():
    text = words(review_player(HOLDEM, ante=10, rounds=500, won=400_005))
    assert "× 10^" in text and "does not say what happened" in text
    assert not any(word in text.lower() for word in ("cheat", "fraud", "suspic"))


def test_chances_in_words():
    chances = 1, 0.9999, 0.125, 1 / 42_321, 1 / 9.97e12, 1 / 3.14e17
    assert [chance_in_words(log(one)) for one in chances] == [
        *("over 99.9%", "over 99.9%", "12.5%"),
        *("1 in 42,000", "1 in 1.0 × 10^13", "1 in 3.1 × 10^17"),
    ]
