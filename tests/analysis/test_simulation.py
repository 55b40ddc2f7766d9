import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from house import Bet, InputError, Round, advise, analyze, load_game, simulate
from house._core import solve as core
from house.analysis.return_tables import moment
from house.analysis.risk import HouseResult
from house.analysis.simulation import Deals, Sample, Simulator
from house.analysis.solver.work import Work
from house.analysis.totals import with_mean
from house.game import Game, Street, game_to_dict
from house.shuffle import shuffled_deck

WORK = Work.of(2)


@pytest.fixture(scope="module")
def standard():
    return Simulator(load_game("double-holdem"), WORK)


def play_both(simulator, deals, seats, seed):
    """The Python round, played by the adviser, against the simulator on the same cards."""
    game, rng = simulator.plan.game, random.Random(seed)
    opening = {hand.name: hand.best for hand in simulator.analysis().starting_hands}
    seen = Counter()
    for _ in range(deals):
        deck = shuffled_deck(rng)[: seats * game.player.cards + game.dealer.cards + 5]
        played = Round(game, [Bet()] * seats, deck=deck)
        while not played.is_over:
            seat = played.seats[played.turn]
            if played.street is Street.PREFLOP:
                high, low = sorted(map(str, seat.hole), key=lambda c: -"23456789TJQKA".index(c[0]))
                kind = "" if high[0] == low[0] else "so"[high[1] != low[1]]
                played.act(opening[high[0] + low[0] + kind])
            else:
                advice = advise(game, seat.hole, played.board, point=seat.point, raised=seat.moves)
                played.act(advice.best.choice)
        simulated = core.play(simulator.play.solution, deck, seats)
        for seat, result, other in zip(played.seats, played.results, simulated, strict=True):
            assert result.net == Fraction(other.net, game.scale)
            assert seat.moves == simulator.plan.moves(other.path)
            assert result.hand is None or seat.point in (None, other.point)
            seen[seat.moves] += 1
    return seen


def test_the_round_and_the_simulator_settle_the_standard_game_alike(standard):
    assert len(play_both(standard, deals=40, seats=7, seed=1)) == 2


@pytest.mark.parametrize("name", ["heads-up-holdem", "texas-holdem-bonus"])
def test_the_round_and_the_simulator_settle_several_streets_alike(name):
    assert len(play_both(Simulator(load_game(name), WORK), deals=15, seats=4, seed=2)) >= 4


def test_the_round_and_the_simulator_agree_on_a_river_point_and_a_pointed_dealer():
    rules = game_to_dict(load_game("double-holdem")) | {"max_payout": 3.5}
    rules["player"]["sets_point"], rules["dealer"]["hand"] = "river", "high-point"
    assert len(play_both(Simulator(Game.from_dict(rules), WORK), deals=15, seats=5, seed=3)) == 2


def test_the_standard_game_lands_within_four_standard_errors(standard):
    sample, exact = Sample.of(1, [standard.deal(Deals(7, 1, 20_000_000), WORK)]), analyze()
    assert sample.deals == 20_000_000
    assert abs(sample.mean - exact.expected_return) < 4 * exact.standard_deviation / 20_000_000**0.5
    for net, count in exact.distribution.items():
        expected = sample.deals * count / exact.deals
        assert abs(sample.distribution[net] - expected) < 4.5 * expected**0.5


def test_one_seed_gives_one_result_however_the_work_is_cut(standard):
    deals = Deals(seed=5, seats=3, count=300_001)
    whole = standard.deal(deals, Work.of(1))
    assert standard.deal(deals, Work.of(3)) == whole
    assert Sample.of(3, [standard.deal(p, WORK) for p in deals.pieces(2)]).distribution == whole
    assert standard.deal(Deals(6, 3, 300_001), WORK) != whole


def test_a_full_table_swings_more_than_independent_seats():
    result = simulate("casino-holdem", 1_000_000, seed=1)
    low, high = result.confidence_interval
    assert high - low == pytest.approx(2 * 1.96 * result.standard_error, rel=1e-3)
    assert abs(result.errors_from_exact) < 4
    assert result.table.standard_deviation > 1.2 * result.independent_deviation
    seat, table = result.house_behind()[1_000_000]
    assert table.mean == pytest.approx(7 * seat.mean)


@pytest.mark.parametrize("bad", [{"rounds": 0}, {"seats": 8}, {"seed": -1}, {"threads": 0}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        simulate(**bad)


def test_the_chance_of_being_behind_is_the_binomial_one():
    result = HouseResult({Fraction(1): 18, Fraction(-1): 19}, 100)
    behind = sum(comb(100, k) * 18**k * 19 ** (100 - k) for k in range(51, 101)) / 37**100
    assert result.chance_behind == pytest.approx(behind, abs=1e-9)
    assert result.mean == pytest.approx(100 / 37)


def test_bands_with_fractional_pays_match_plain_listing():
    nets = {Fraction(-1): 6, Fraction(3, 2): 3, Fraction(25): 1}
    deals = [net for net, count in nets.items() for _ in range(count)]
    totals = sorted(-sum(four) for four in product(deals, repeat=4))
    result = HouseResult(nets, 4)
    assert result.band(0.9) == (totals[499], totals[9499])
    assert result.chance_behind == pytest.approx(sum(t < 0 for t in totals) / len(totals))


def test_a_result_too_wide_to_list_says_that_it_is_normal():
    result = HouseResult({Fraction(-1): 10**6, Fraction(10**6, 1) + Fraction(1, 7): 1}, 10**13)
    assert result.method == "normal"
    assert result.chance_behind == pytest.approx(0.5, abs=0.001)


def test_a_sample_can_be_given_its_exact_mean():
    sample = {Fraction(-3): 500, Fraction(2): 480, Fraction(100): 3}
    assert float(moment(with_mean(sample, Fraction(-1, 5)), 1)) == pytest.approx(-0.2, abs=1e-12)
