import json
import re
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import house.design
from house.analysis import analyze, reprice
from house.analysis.side_bets import analyze_side_bet
from house.design import tuning
from house.design.pay_costs import unit_costs
from house.design.pay_search import ROUND_PAYS
from house.design.tuning import SPARE_SOLVES, Tuner, parse_edge
from house.errors import InputError
from house.game import Game, Paytable, game_to_dict, game_to_toml, load_game
from house.game.files.editing import with_option, with_paytable
from tests.design.helpers import casino, side_bets


def pays(proposal):
    return {str(line): pay for line, pay in proposal.pays}


def with_hole_bonus(table):
    bonus = {"name": "Bonus", "cards": "hole", "pays": table}
    return Game.from_dict(game_to_dict(load_game()) | {"side_bets": [bonus]})


def test_the_main_game_is_tuned_in_few_solves_and_each_proposal_is_exact(monkeypatch):
    solves, heard, shares = [], [], []
    monkeypatch.setattr(tuning, "analyze", lambda g, **how: solves.append(g) or analyze(g, **how))
    tuner = Tuner(casino(), "2.5%", locked=["Full House"], count=2)
    result = tuner.run(on_proposal=heard.append, progress=shares.append)

    assert result.reached
    assert len(solves) == len(heard) + 1 <= 3 + SPARE_SOLVES
    assert shares == sorted(shares) and shares[-1] == 1
    misses = [abs(proposal.house_edge - Fraction(1, 40)) for proposal in result.proposals]
    assert len(misses) == 2 and misses == sorted(misses) and misses[-1] <= Fraction(1, 20_000)
    for proposal in result.proposals:
        assert proposal in heard and not proposal.analysis.strategy_held
        assert proposal.house_edge == -analyze(proposal.game).expected_return
        assert pays(proposal)["full house"] == 3 and not proposal.pays.inversions()
        assert with_paytable(proposal.game, proposal.key, result.present.pays) == casino()


@pytest.mark.parametrize("target", ["0%", "3.3%", "7%", "25%", "-4%"])
def test_with_no_tolerance_the_tables_are_the_nearest_of_all(target):
    counts, deals = (6, 18, 54), 1326  # aces; kings to jacks; lower pairs
    ladder = [pay for pay in ROUND_PAYS if 1 <= pay <= 300]
    misses = sorted(
        abs(1 - sum((p + 1) * n for p, n in zip(table, counts, strict=True)) / deals - goal)
        for goal in [parse_edge(target)]
        for table in product(ladder, repeat=3)
        if table[0] >= table[1] >= table[2]
    )
    result = Tuner(casino(), target, table="pairs", within=0).run()
    assert [abs(p.house_edge - result.target) for p in result.proposals] == misses[:3]


@settings(max_examples=25)
@given(
    typed=st.lists(st.integers(0, 120), min_size=5, max_size=5),
    target=st.integers(-20, 60),
    locked=st.integers(0, 4),
)
def test_proposals_are_round_in_order_and_keep_a_locked_line(typed, target, locked):
    hands = ["straight flush", "three of a kind", "straight", "flush", "pair"]
    game = with_hole_bonus(dict(zip(hands, typed, strict=True)))
    result = Tuner(game, f"{target}%", table="Bonus", locked=[hands[locked]]).run()
    assert len({proposal.pays for proposal in result.proposals}) == len(result.proposals) > 0
    for proposal in result.proposals:
        table = pays(proposal)
        assert list(table) == hands and list(table.values()) == sorted(table.values())[::-1]
        assert table.pop(hands[locked]) == typed[locked]
        assert set(table.values()) <= set(ROUND_PAYS)


def test_a_table_that_is_on_target_is_left_alone():
    game = load_game()
    result = Tuner(game, "5.57%", table="hole bonus", count=1).run()
    assert result.proposals[0].game == game


def test_a_target_out_of_reach_gives_the_nearest_and_says_so(cli, tmp_path):
    (tmp_path / "g.toml").write_text(game_to_toml(casino()))
    done = cli("tune", tmp_path / "g.toml", "--side-bet", "pairs", "--target", "99%")
    assert "No table found is within 0.0050% of the target" in done.stdout
    assert f"{1 - 78 * 2 / 1326:.4%}" in done.stdout  # every pair at 1 to 1


def test_progress_cancels_by_raising():
    def stop(share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        Tuner(casino(), "2%").run(progress=stop, cache=False)


@pytest.mark.parametrize("typed", ["2.5%", " 2,5 %", "2.5", 0.025, Fraction(1, 40)])
def test_a_target_is_read_as_people_type_it(typed):
    assert parse_edge(typed) == Fraction(1, 40)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"target": "0.025"}, "target: '0.025' could be a share or a percentage"),
        ({"target": "lots"}, "target: 'lots' should be a percentage"),
        ({"target": "100%"}, "not between"),
        ({"target": float("nan")}, "target: .* out of range"),
        ({"target": None}, "target: None is not a number"),
        ({"count": 0}, "1 to 10 proposals"),
        ({"table": "Pears"}, "did you mean 'pairs'"),
        ({"table": "ante.pays_on_loss"}, "no paytable to tune"),
        ({"locked": ["straight"]}, "ante has no line for straight to lock"),
        ({"table": "Pairs", "locked": ["AA", "JJ", "pair"]}, "every line of Pairs is locked"),
    ],
)
def test_a_bad_request_is_refused_before_any_solve(asked, message):
    with pytest.raises(InputError, match="(?i)" + message):
        Tuner(casino(), **{"target": "2%"} | asked)


@pytest.mark.parametrize(
    ("table", "message"),
    [((3, 4, 5), "straight is locked at 3 to 1, below pair"), ((14, 13, 13), "no round pay")],
)
def test_locks_that_leave_no_table_are_explained(table, message):
    game = with_hole_bonus(dict(zip(["straight", "flush", "pair"], table, strict=True)))
    with pytest.raises(InputError, match=message):
        Tuner(game, "5%", table="Bonus", locked=["straight", "pair"])


@pytest.mark.parametrize("cap", [None, "21.5"])
def test_a_unit_s_cost_is_what_repricing_the_whole_game_finds(cap):
    blind = {"if_unqualified": "play", "pays": {"flush": 3}, "pays_on_loss": {"quads": 25}}
    held = reprice(analyze(casino()), casino(blind=blind, max_payout=cap))
    costs = unit_costs(held)
    assert len(costs) == 6 + 1 + 1 + 3
    for cost in costs:
        table = dict(held.game.tables()[cost.key].lines) | {cost.line: cost.pay + 1}
        dearer = reprice(held, with_paytable(held.game, cost.key, Paytable.parse(table)))
        before, after = (a if cost.strategy_held else a.side_bets[0] for a in (held, dearer))
        assert cost.cost == after.expected_return - before.expected_return
    assert (costs[0].cost == 0) == bool(cap)  # the royal flush is already over the cap


def test_the_command_writes_the_proposal_that_was_picked(cli, tmp_path):
    asked = ["--side-bet", "Hole Bonus", "--target", "7%", "--lock", "pair,flush", "--pick", 2]
    result = json.loads(cli("tune", *asked, "--json", "-o", "t.toml", cwd=tmp_path).stdout)
    written = game_to_dict(load_game(tmp_path / "t.toml"))
    assert written == result["proposals"][1]["game"] != result["proposals"][0]["game"]
    assert result["locked"] == ["pair", "flush"]
    assert written["side_bets"][0]["pays"] == result["proposals"][1]["pays"]


def test_a_tuned_file_keeps_its_comments(cli, tmp_path):
    text = "# Agreed with Reno\n" + game_to_toml(casino()).replace("pair = 10", "pair = 10 # low")
    (tmp_path / "g.toml").write_text(text)
    cli("tune", "g.toml", "--table", "Pairs", "--target", "7%", "-o", "g.toml", cwd=tmp_path)
    tuned = (tmp_path / "g.toml").read_text()
    assert tuned.startswith("# Agreed with Reno\n") and " # low" in tuned
    best = house.design.tune(casino(), "7%", table="Pairs").proposals[0]
    assert load_game(tmp_path / "g.toml") == best.game != casino()


def bet(name, **keys):
    return casino(side_bets=[{"name": name, "cards": "hole"} | keys])


def exact(proposal):
    return -analyze_side_bet(
        proposal.game.side_bet(proposal.key.slot), proposal.game
    ).expected_return


def test_lines_that_name_cards_keep_their_order_of_pay():
    listed = [("AA", 30), ("22+", 4), ("AKs", 25), ("AQs, AJs", 20), ("AK", 10)]
    game = bet("Bonus", lines=[{"hole": hole, "pays": pay} for hole, pay in listed])
    result = house.design.tune(game, "20%", table="Bonus", locked=["AJs", "aa"], within="0.3%")
    assert result.reached and list(map(str, result.locked)) == ["AJs-AQs", "AA"]
    for proposal in result.proposals:
        aces, pairs, suited, locked, unsuited = pays(proposal).values()
        assert aces == 30 >= suited >= locked == 20 >= unsuited >= pairs
        assert proposal.house_edge == exact(proposal)
    assert result.to_dict()["proposals"][0]["pays"][0] == {"hole": "AA", "pays": 30}


def test_a_progressive_moves_its_contribution_and_sums_but_not_its_shares():
    game = side_bets()
    free = house.design.tune(game, "25%", table="Meter")
    assert free.reached
    for proposal in free.proposals:
        shown = [dial.shown for dial in proposal.dials]
        assert shown[0] == "100% of Jackpot" and all(pay[0] == "$" for pay in shown[1:-1])
        assert proposal.house_edge == exact(proposal)
    target = free.present.house_edge - Fraction(7, 100)
    (best,) = house.design.tune(game, target, table="Meter", locked="pays", count=1).proposals
    assert (best.house_edge, best.pays) == (target, free.present.pays)
    assert best.game.side_bet("Meter").meters[0].contribution == Fraction(27, 100)
    fixed = house.design.tune(game, "25%", table="Meter", locked=["jackpot"])
    assert {proposal.dials[-1].shown for proposal in fixed.proposals} == {"20%"}


def test_contributions_never_add_up_to_more_than_the_stake():
    with pytest.raises(InputError, match="needs contributions of over 100%"):
        house.design.tune(side_bets(), "-60%", table="Meters")


def test_a_set_of_options_has_one_for_each_target(cli, tmp_path):
    (tmp_path / "g.toml").write_text(game_to_toml(casino()))
    asked = ["g.toml", "--table", "Pairs", "--target", "5%,7,5%", "--target", "10", "-o", "o.toml"]
    done = json.loads(cli("tune", *asked, "--within", "0.5%", "--json", cwd=tmp_path).stdout)
    game = load_game(tmp_path / "o.toml")
    options = analyze_side_bet(game.side_bet("Pairs"), game).options
    assert [(one["name"], one["target"]) for one in done["options"]] == [
        *zip("ABC", [0.05, 0.075, 0.1], strict=True)
    ]
    for one, analysis in zip(done["options"], options.values(), strict=True):
        assert (
            one["proposals"][0]["house_edge"]
            == analysis.house_edge
            == pytest.approx(one["target"], abs=0.005)
        )
    second = house.design.tune(with_option(game, "Pairs", "B"), "20%", table="Pairs").proposals[0]
    changed = second.game.options("Pairs")
    assert [changed[name] == game.options("Pairs")[name] for name in "ABC"] == [True, False, True]


def test_a_table_typed_for_1_is_round_and_shown_for_1(cli, tmp_path):
    game = bet("Pairs", pays={"AA": "30 for 1", "JJ": "20 for 1", "pair": "10 for 1"})
    for proposal in house.design.tune(game, "12%", table="Pairs").proposals:
        assert proposal.pays.for_one and {pay + 1 for _, pay in proposal.pays} <= set(ROUND_PAYS)
    (tmp_path / "g.toml").write_text(game_to_toml(game))
    shown = cli("tune", tmp_path / "g.toml", "--table", "Pairs", "--target", "12%").stdout
    assert "Pays, for 1" in shown and re.search(r"pair of aces +\S+ +30 ", shown)


def test_gentle_changes_come_near_without_moving_any_pay_far(cli):
    def furthest(within):
        result = house.design.tune(load_game(), "7%", table="Hole Bonus", within=within, count=1)
        ratios = zip(result.proposals[0].pays, result.present.pays, strict=True)
        assert result.reached and result.within <= Fraction(1, 200)
        return max(max(new.pay / old.pay, old.pay / new.pay) for new, old in ratios)

    assert furthest("gentle") <= Fraction(3, 2) < furthest("0.005%")
    assert "Gentler: " in cli("tune", "--table", "Hole Bonus", "--target", "7%").stdout


@pytest.mark.parametrize("cap", [None, 12])
def test_a_unit_on_the_raise_costs_what_repricing_finds(cap):
    raises = game_to_dict(casino())["raises"] | {
        "pays": {"quads": 5, "flush": "3:2", "high card": 1}
    }
    held = reprice(analyze(casino()), casino(raises=raises, max_payout=cap))
    costs = [cost for cost in unit_costs(held) if cost.key.owner == "raises"]
    assert len(costs) == 3 and costs[1].cost > 0
    for cost in costs:
        table = dict(held.game.raises.pays.lines) | {cost.line: cost.pay + 1}
        dearer = reprice(held, with_paytable(held.game, "raises", Paytable.parse(table)))
        assert cost.cost == dearer.expected_return - held.expected_return


def test_a_sum_s_unit_is_money_and_a_share_has_none():
    jackpot = {"name": "Jackpot", "seed": 100, "contribution": "10%"}
    game = bet("Pairs", stake=5, meters=[jackpot], pays={"AA": "100% of Jackpot", "pair": "$40"})
    (cost,) = [c for c in unit_costs(reprice(analyze(casino()), game)) if c.key.is_side_bet]
    assert (cost.shown, cost.cost) == ("$40", Fraction(72, 1326) / 5)


@pytest.mark.parametrize(
    ("typed", "percents"),
    [
        ("2,4,6,8", [2, 4, 6, 8]),
        ("2,4,6 %", [2, 4, 6]),
        ("2.5,4", [2.5, 4]),
        ("2, 4,", [2, 4]),
        ("2%4%;6 8", [2, 4, 6, 8]),
        ("3%, 5%,7,5%", [3, 5, 7.5]),
        ("2,5; 3,5", [2.5, 3.5]),
        ("2,5%", [2.5]),
        ("1 1/2%, -1%", [1.5, -1]),
    ],
)
def test_a_list_of_targets(typed, percents):
    assert [edge * 100 for edge in tuning.parse_targets(typed)] == percents


@pytest.mark.parametrize(
    ("typed", "message"), [("2,4", "2.4% or 2%,4%"), ("2,5,3,5", "twice"), (" ,", "give a house")]
)
def test_targets_that_could_be_read_two_ways_are_refused(typed, message):
    with pytest.raises(InputError, match=message):
        tuning.parse_targets(typed)


@pytest.mark.parametrize("locked", ["Jackpot", ["contributions"], []])
def test_options_of_a_progressive_keep_its_contribution_and_know_their_names(locked):
    jackpot = {"name": "Jackpot", "seed": 100, "contribution": "10%"}
    game = bet("Pairs", stake=5, meters=[jackpot], pays={"AA": "100% of Jackpot", "pair": "$40"})
    made = tuning.tune_options(game, "10%, 30%", table="Pairs", locked=locked, within="5%")
    assert made.game.side_bet("Pairs").meters == game.side_bet("Pairs").meters
    assert [one["option"] for one in made.to_dict()["options"]] == ["A", "B"]
    assert ("share its meters" in made.to_dict()["note"]) == (not locked)
    assert tuning.tune(game, "20%", table="Pairs", count=1).option is None


def test_the_command_names_the_option_and_does_not_widen_what_is_gentle(cli, tmp_path):
    (path := tmp_path / "g.toml").write_text(game_to_toml(casino()))
    asked = "tune", path, "--table", "Pairs", "--within", "gentle", "--target"
    shown = cli(*asked, "5,7,9", "-o", path).stdout
    assert "count as on target" in shown and "widen" not in shown
    assert "Pairs pays, option B, for" in cli(*asked, "6%", "--option", "Pairs=B").stdout
