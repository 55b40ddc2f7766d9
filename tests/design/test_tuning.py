import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import house.design
from house.analysis import analyze, reprice
from house.design import tuning
from house.design.pay_costs import unit_costs
from house.design.pay_search import ROUND_PAYS
from house.design.tuning import SPARE_SOLVES, Tuner, parse_edge
from house.errors import InputError
from house.game import Game, Paytable, game_to_dict, game_to_toml, load_game
from house.game.editing import with_paytable
from tests.design.helpers import casino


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
