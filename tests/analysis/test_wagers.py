"""Format 2's wagers on the full deck: side bets, progressives, options, caps and warnings."""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from house import InputError, analyze, load_game, simulate
from house._core import side as core
from house.analysis import reprice
from house.analysis.caps import analyze_cap
from house.analysis.side_bets import analyze_side_bet
from house.analysis.side_samples import RunningMeter, sample_side_bets
from house.analysis.solver.work import Work
from house.game import Game, TableKey, game_to_dict
from house.game.amounts import Share
from house.game.files.editing import with_option
from house.game.meters import pay_shares
from house.present.caps import cap_table
from house.present.options import option_table

GAMES = Path(__file__).parents[1] / "data" / "games" / "format-2"
EXPECTED = json.loads((GAMES / "expected.json").read_text())
PROGRESSIVES = GAMES / "progressives.toml"


def casino(**changes):
    return Game.from_dict(game_to_dict(load_game("casino-holdem")) | {"format": 2} | changes)


def side_bet(**keys):
    game = casino(side_bets=[{"name": "Bet", "cards": "flop"} | keys])
    return analyze_side_bet(game.side_bets[0], game)


def holds(got, expected):
    """Every expected figure is there. A list's items are found by their names."""
    if isinstance(got, list):
        got = {item["name"]: item for item in got}
    if isinstance(expected, dict):
        return all(holds(got[key], inner) for key, inner in expected.items())
    return Fraction(got["expected_return"] if isinstance(got, dict) else got) == Fraction(expected)


@pytest.mark.parametrize("name", EXPECTED)
def test_independently_computed_figures(name):
    game = load_game(GAMES / f"{name}.toml")
    sides = tuple(analyze_side_bet(bet, game) for bet in game.side_bets)
    analysis = replace(analyze("casino-holdem"), side_bets=sides) if sides else analyze(game)
    assert holds(analysis.to_dict(), EXPECTED[name])


def test_a_progressive_s_figures_fit_together():
    one, three = analyze(PROGRESSIVES).side_bets
    (jackpot,) = one.meters
    assert (jackpot.hit_rate, jackpot.reset_rate) == (Fraction(40, 2598960), Fraction(4, 2598960))
    assert one.return_with(7) == one.expected_return + 6 * Fraction(185, 32487)
    assert all(three.return_at({meter.name: meter.break_even}) == 0 for meter in three.meters)
    with pytest.raises(InputError, match="did you mean 'Jackpot'"):
        one.return_at({"Jackpo": 1})


def test_a_larger_stake_scales_the_money():
    def at(stake):
        meter = {"name": "M", "seed": 1000 * stake, "contribution": "25%"}
        pays = {"royal": "100% of M", "quads": "5% of M", "flush": f"${40 * stake}"}
        return side_bet(stake=stake, meters=[meter], pays=pays, envy={"royal": f"${stake}"})

    one, five = at(1), at(5)
    assert (five.return_with(3), five.return_at_seed) == (one.return_with(3), one.return_at_seed)
    assert five.meters[0].break_even == 5 * one.meters[0].break_even


def test_editing_pays_never_counts_again(monkeypatch):
    before = side_bet(lines=[{"hole": "AA", "pays": 100}])
    monkeypatch.setattr(core, "count", None)
    monkeypatch.setenv("DOUBLE_HOLDEM_CACHE", "/dev/null")
    after = side_bet(stake=2, lines=[{"hole": "AA", "pays": "$204"}])
    assert after.expected_return - before.expected_return == Fraction(1, 221)


def test_each_option_of_a_main_wager_is_solved():
    options = {"Flat": {"high_card": 1}, "Rich": {"flush": 9, "high_card": 1}}
    game = casino(ante={"if_unqualified": "win", "options": options}, side_bets=[])
    analysis, key = analyze(game), TableKey("ante")
    rich = analyze(with_option(game, key, "Rich"), options=False)
    assert not rich.options
    assert analysis.options[key]["Flat"].expected_return == analysis.expected_return
    assert analysis.options[key]["Rich"].expected_return == rich.expected_return > 0
    assert reprice(analysis, game).options[key]["Rich"].expected_return < rich.expected_return
    assert [row["in_play"] for row in analysis.to_dict()["options"]] == [True, False]
    assert option_table(key, analysis.options[key]).rows[0] == ["flush", "1 to 1", "9 to 1"]
    (warning,) = analysis.warnings
    assert warning.startswith("Ante, option Rich: the main game favours the player")


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"pays": {"pair": 2}}, "Bet: this bet favours the player, by 49.6468% of its stake"),
        ({"stake": 5, "pays": {"high_card": "$1"}}, "Bet: this bet pays on every hand"),
        (
            {"stake": 1, "pays": {"pair": "$1"}, "envy": {"pair": "$0.30"}},
            "Bet: this bet favours the player when 5 or more make it, by 9.7410% of its stake",
        ),
        (
            {"options": {"A": {"flush": 5}, "B": {"pair": 2}}},
            "Bet, option B: this bet favours the player, by 49.6468% of its stake",
        ),
        (
            {"lines": [{"hole": "72o", "hand": "royal", "pays": 9}]},
            "Bet: no deal is ever paid by the line for 72o with royal flush; remove it",
        ),
    ],
)
def test_warnings(keys, warning):
    analysis = reprice(
        analyze("casino-holdem"), casino(side_bets=[{"name": "Bet", "cards": "flop"} | keys])
    )
    assert analysis.to_dict()["warnings"] == [warning]


def test_a_meter_that_no_deal_wins_is_refused():
    meter = {"name": "M", "seed": 1, "contribution": "1%"}
    with pytest.raises(InputError, match="no deal ever wins the meter"):
        side_bet(
            stake=1, meters=[meter], lines=[{"hole": "72", "hand": "royal", "pays": "9% of M"}]
        )


def test_a_cap_in_money_is_a_cap_in_antes_at_each_size():
    analysis = analyze("casino-holdem")
    cap = analyze_cap(analysis, "$5,000", ["49.01", 50, 500])
    assert cap.largest_untouched_ante == Fraction("49.01")  # a royal flush wins 102 antes
    assert [row.touched for row in cap.rows] == [False, True, True]
    assert cap.rows[2].analysis.expected_return == analyze(casino(max_payout=10)).expected_return
    assert (cap.covers, cap.leaves) == (("ante", "raises"), ("AA Bonus",))
    held = analyze_cap(analysis, 5000, solve=False)
    assert [row.ante for row in held.rows] == [25, 50, 100, 250, 500]
    assert held.rows[-1].analysis.house_edge >= cap.rows[-1].analysis.house_edge
    assert cap_table(held).rows[-1][-1].startswith("at most")


@pytest.mark.parametrize("name", ["two-card-side-bets", "three-card-side-bets", "progressives"])
def test_shuffled_cards_agree_line_by_line(name):
    for sample in sample_side_bets(load_game(GAMES / f"{name}.toml"), 500_000, 1, Work.of(2)):
        for hits, chance in zip(sample.hits, sample.exact.chances, strict=True):
            expected = chance * sample.rounds
            assert abs(hits - expected) < 4 * expected**0.5 + 2, sample.exact.name
        assert abs(sample.errors_from_exact) < 4


def test_simulated_meters_settle_at_their_means():
    meter = {"name": "M", "seed": 50, "contribution": "30%"}
    pays = {"flush": "100% of M", "trips": "10% of M", "two pair": "$6"}
    game = casino(
        side_bets=[{"name": "B", "cards": "flop", "stake": 2, "meters": [meter], "pays": pays}]
    )
    result = simulate(game, 3_000_000, seed=1, threads=2)
    (side,) = result.side_bets
    assert side.meters[0].mean == pytest.approx(side.exact.meters[0].mean, rel=0.01)
    assert abs(side.errors_from_exact) < 4 and side.standard_error < 0.002
    assert sample_side_bets(game, 3_000_000, 1, Work.of(1))[0].to_dict() == side.to_dict()


def test_a_simulated_meter_pays_as_the_table_does():
    bet = load_game(PROGRESSIVES).side_bets[0]
    running, table = RunningMeter(bet, bet.meters[0]), {(bet.name, "Jackpot"): Fraction(10_000)}
    paid = 0
    for hit, share in enumerate([Fraction(1, 10), Fraction(1), Fraction(1, 10)], 1):
        table[bet.name, "Jackpot"] += 100
        paid += pay_shares(bet, {0: Share(share, "Jackpot")}, table)[0]
        running.run_to(500 * hit)
        running.pay(float(share))
    assert (running.paid, running.amount) == pytest.approx((paid, *table.values()))


def test_the_command_gives_meters_and_caps(cli):
    asked = ["--meter", "jackpot=$200,000", "--max-payout", "100", "--ante", "100", "--json"]
    result = json.loads(cli("analyze", PROGRESSIVES, *asked).stdout)
    assert float(Fraction(result["side_bets"][0]["return_at_meters"])) == pytest.approx(
        0.115418, abs=1e-6
    )
    assert result["payout_cap"]["largest_untouched_ante"] == "100/1"
    assert "did you mean 'Mega'" in cli("analyze", PROGRESSIVES, "--meter", "Meg=1", code=2).stderr
    in_euros = cli("analyze", "casino-holdem", "--max-payout", "1000", "--ante", "€50").stdout
    assert "Maximum payout of €1,000" in in_euros
