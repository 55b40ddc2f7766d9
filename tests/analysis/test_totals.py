"""Totals and peaks of many rounds, against plain convolutions, which lose no small chance."""

from fractions import Fraction
from math import comb, exp, inf, log

import numpy as np
import pytest

from house import analyze
from house.analysis import totals
from house.analysis.peaks import Peak
from house.analysis.totals import Total

JACKPOT = {-1: 10**9, 1: 8 * 10**8, 5000: 3}


def nets(counts):
    return {Fraction(net): count for net, count in counts.items()}


def one_more_round(chances, counts):
    """Whole nets only. The list starts at the least total."""
    after, least = np.zeros(len(chances) + int(max(counts) - min(counts))), min(counts)
    for net, count in counts.items():
        after[int(net - least) :][: len(chances)] += chances * (count / sum(counts.values()))
    return after


def convolved(counts, rounds):
    chances = np.ones(1)
    for _ in range(rounds):
        chances = one_more_round(chances, counts)
    return chances


def check_tails(counts, rounds, within=1e-6):
    total, chances = Total(nets(counts), rounds), convolved(counts, rounds)
    upper, lower = np.cumsum(chances[::-1])[::-1], np.cumsum(chances)
    for aim in (0.9, 0.3, 1e-2, 1e-4, 1e-6, 1e-8, 1e-9, 1e-12, 1e-30):
        high, low = np.flatnonzero(upper >= aim)[-1], np.flatnonzero(lower >= aim)[0]
        more, less = (Fraction(rounds * min(counts) + int(end)) for end in (high, low))
        assert exp(total.log_chance_from(more)) / upper[high] == pytest.approx(1, abs=within)
        assert exp(total.log_chance_to(less)) / lower[low] == pytest.approx(1, abs=within)


@pytest.mark.parametrize("rounds", [1, 2, 40, 560])
def test_a_game_s_tails_are_those_of_a_plain_convolution(rounds):
    check_tails(analyze("casino-holdem").distribution, rounds)


@pytest.mark.parametrize("rounds", [1, 3, 100])
def test_tails_hold_between_the_bulk_and_a_far_jackpot(rounds):
    check_tails(JACKPOT, rounds)
    total, chances = Total(nets(JACKPOT), rounds), convolved(JACKPOT, rounds)
    for amount in (rounds // 2, rounds + 1, 2500):
        exact = chances[amount + rounds :].sum()
        assert exp(total.log_chance_from(Fraction(amount))) / exact == pytest.approx(1, abs=1e-5)


def test_a_chance_too_small_for_a_float_is_the_binomial_one():
    ways = sum(comb(4000, k) * 18**k * 19 ** (4000 - k) for k in range(3500, 4001))
    total = Total(nets({1: 18, -1: 19}), 4000)
    assert total.log_chance_from(Fraction(3000)) == pytest.approx(log(ways) - 4000 * log(37))
    assert total.log_chance_from(Fraction(4000)) == pytest.approx(4000 * log(18 / 37))
    assert total.log_chance_from(Fraction(4001)) == total.log_chance_to(Fraction(-4001)) == -inf
    assert total.log_chance_from(Fraction(-4000)) == 0


@pytest.mark.parametrize("rounds", [1, 2, 5])
def test_the_totals_that_can_be_made_are_those_of_a_plain_listing(rounds):
    wagers, made = [[-4, -2, 0, 4, 30], [-2, 44]], {0}
    for results in wagers * rounds:
        made = {total + one for total in made for one in results}
    wagers = [list(map(Fraction, results)) for results in wagers]
    tried = range(min(made), max(made) + 1)
    assert {one for one in tried if totals.can_add_up(wagers, rounds, Fraction(one))} == made


def test_a_coarser_step_keeps_three_digits(monkeypatch):
    counts = {-1001: 400, -437: 170, 312: 200, 863: 330, 10_007: 1}
    exact = Total(nets(counts), 100)
    amounts = [Fraction(amount) for amount in (-20_000, 0, 30_000, 85_000)]
    logs = list(map(exact.log_chance_from, amounts))
    assert exact.blur == 0 and logs[-1] < log(1e-9)
    monkeypatch.setattr(totals, "_MOST_EXACT", 1 << 15)
    monkeypatch.setattr(totals, "_MOST_ROUNDED", 100_000)
    coarse = Total(nets(counts), 100)
    assert coarse.blur > 0
    assert list(map(coarse.log_chance_from, amounts)) == pytest.approx(logs, abs=1e-3)


def test_a_round_with_one_result_has_one_total():
    total = Total(nets({-2: 7}), 10)
    assert (total.band(0.95), total.standard_deviation, total.blur) == ((-20, -20), 0, 0)
    assert sum(bar.chance for bar in total.bars(total.least, total.most, 90)) == pytest.approx(1)


def peak_by_recursion(counts, rounds):
    """Lindley's: a peak is the first round and the peak of the rest, or 0."""
    chances, least = np.ones(1), -min(counts)
    for _ in range(rounds):
        after = one_more_round(chances, counts)
        chances = np.append(after[: least + 1].sum(), after[least + 1 :])[:6000]
    return np.cumsum(chances)


@pytest.mark.parametrize("rounds", [1, 5, 36, 37, 300, 3000])
@pytest.mark.parametrize(
    "counts",
    [{-1: 9000, 2: 900, 19: 90, 400: 3}, {-1: 19, 1: 18}, {-2: 50, 1: 60, 7: 7}],
    ids=["jackpot", "even money", "climbing"],
)
def test_a_peak_is_that_of_a_plain_recursion(counts, rounds):
    peak, at_most = (
        Peak(nets(counts), rounds, lambda share: None),
        peak_by_recursion(counts, rounds),
    )
    for share in (0.9, 0.99, 0.9999):
        assert abs(peak.quantile(share) - np.argmax(at_most >= share)) <= 1


def test_a_steady_climb_gets_an_upper_bound():
    counts = {-1: 30, 1: 70}
    peak, at_most = Peak(nets(counts), 2000, lambda share: None), peak_by_recursion(counts, 2000)
    assert peak.is_bound
    assert 1 <= peak.quantile(0.99) / np.argmax(at_most >= 0.99) < 1.08
