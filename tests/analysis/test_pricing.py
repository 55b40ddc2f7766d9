import csv
import gzip
import json
from fractions import Fraction
from pathlib import Path

import pytest

from house import Game, InputError, load_game
from house.analysis.export import export_best_play, export_size
from house.analysis.pricing import price_strategy
from house.analysis.solver.general import GeneralSolver
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.line_costs import line_costs
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.cards import Deck
from house.design.card_search import QUICK
from house.design.rack_cards import estimate_card, make_card
from house.game import Street
from house.game.strategy.files import Strategy

STRATEGIES = Path(__file__).parents[1] / "data" / "strategies"
EXPECTED = json.loads((STRATEGIES / "expected.json").read_text())


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * ("never" in n)) for n in EXPECTED]
)
def test_known_strategies(name):
    priced = price_strategy(EXPECTED[name]["game"], STRATEGIES / f"{name}.toml")
    assert priced.expected_return == Fraction(EXPECTED[name]["expected_return"])
    assert sum(line.rate for line in priced.lines if line.part == "flop") == 1
    assert priced.cost > 0 and priced.warnings == []


def test_the_usual_simple_strategy_for_ultimate_texas_holdem():
    priced = price_strategy("ultimate-texas-holdem", STRATEGIES / "ultimate-simple.toml")
    assert 0.0237 <= -priced.expected_return <= 0.0244


def test_a_rule_that_never_applies_is_warned_of():
    rules = [{"when": when, "bet": 2} for when in ("pairs board", "top pair")]
    priced = price_strategy("casino-holdem", Strategy.from_dict({"flop": {"rules": rules}}))
    (warning,) = priced.warnings
    assert warning.startswith("flop rule 2 never applies")


@pytest.mark.slow
def test_a_range_is_paid_for_by_its_terms():
    card = make_card("wpt-all-in-3x", 2)
    assert card.priced.strategy.lines == 2 == card.curve[-1][0]
    assert card.curve[2][1] == pytest.approx(card.priced.cost, abs=0.001)


def test_the_published_strategy_for_caribbean_stud():
    rules = [{"when": "A-K-J-8-3 high or better", "bet": 2}]
    priced = price_strategy("caribbean-stud", Strategy.from_dict({"deal": {"rules": rules}}))
    assert priced.expected_return == Fraction(-1_059_715_400_580, 19_933_230_517_200)


def test_the_search_finds_best_play_at_three_card_poker_in_one_line():
    priced = make_card("three-card-poker", 1).priced
    rules = priced.strategy.to_dict()["deal"]["rules"]
    assert (rules, priced.cost) == ([{"when": "Q-6-4 high or better", "bet": 1}], 0)


@pytest.mark.parametrize(
    ("preset", "cost"),
    [
        ("three-card-poker", 0),
        ("let-it-ride", 0),
        ("mississippi-stud", 0.00002),
        pytest.param("caribbean-stud", 0.00002, marks=pytest.mark.slow),
        pytest.param("crazy-4-poker", 0.0001, marks=pytest.mark.slow),
        pytest.param("four-card-poker", 0.0008, marks=pytest.mark.slow),
    ],
)
def test_shipped_cards_are_close_to_best_play(preset, cost):
    priced = price_strategy(preset, "card")
    assert priced.cost <= cost and priced.warnings == [] and priced.unruled == ()


@pytest.mark.slow
def test_a_second_line_is_used_where_it_needs_three_conditions():
    card = make_card("casino-holdem", 2)
    assert card.priced.strategy.lines == 2 and card.priced.cost < card.curve[1][1] - 0.01


@pytest.mark.slow
def test_the_search_keeps_to_sizes_that_are_allowed():
    card = make_card("crazy-4-poker", 2)
    assert card.priced.cost < 0.0002 and card.curve[2][1] < 0.0002


def small_v_game(sets_point):
    pays = {"straight": 3, "flush": 2, "pair": 1}
    decision = {"bet": [1, 2], "needs": {2: "flush"}, "otherwise": "fold"}
    return Game.from_dict(
        {
            "format": 3,
            "name": "A small V",
            "ranking": "three-card",
            "board": {"flop": 1, "river": 1},
            "player": {"cards": 3, "sets_point": sets_point},
            "ante": {"pays": pays},
            "raises": {"flop": decision, "river": decision, "pays": pays},
        }
    )


@pytest.mark.parametrize("sets_point", ["flop", "river"])
def test_the_search_weighs_a_v_and_its_needs_as_the_solver_does(sets_point, monkeypatch):
    monkeypatch.setattr("house.design.rack_cards.THOROUGH", QUICK)
    game = small_v_game(sets_point)
    card = make_card(game, 4, cache=False)
    strategy = card.priced.strategy
    assert card.curve[-1] == (strategy.lines, pytest.approx(card.priced.cost, abs=0.01))
    assert strategy.lines <= 4 and card.priced.unruled == ()
    if sets_point == "river":
        assert strategy.parts(game)["point"].lines[0] == "Play your best hand."
        assert strategy.lines == len(strategy.flop.rules) + len(strategy.river.rules)
        assert sum(line.cost for line in card.priced.lines if line.part == "point") == 0


def test_an_estimate_is_within_its_error_of_its_card_s_exact_cost():
    game = small_v_game("flop")
    estimate = estimate_card(game, 2, cache=False)
    exact = price_strategy(game, estimate.strategy).cost
    assert estimate.strategy.lines <= 2 and estimate.sampled_deals == 40 * 512
    assert abs(estimate.cost - exact) < 3 * estimate.standard_error < exact / 4


def test_an_export_has_every_situation_and_its_stated_size(tmp_path):
    game, path = load_game("wpt-all-in-3x"), tmp_path / "best.csv.gz"
    export_best_play(game, path)
    text = gzip.decompress(path.read_bytes())
    rows = list(csv.DictReader(text.decode().splitlines()[1:]))
    assert export_size(game) == (169, len(text)) and len(rows) == 169
    assert sum(int(row["weight"]) for row in rows) == 1326
    assert sum(int(row["weight"]) for row in rows if row["move"] == "fold") == 108  # 8.14%
    export_best_play(game, path)
    path.write_text("notes")
    with pytest.raises(InputError, match="--force"):
        export_best_play(game, path)


@pytest.mark.parametrize("ranks", [(12, 0, 1, 2, 3), (4, 8, 9, 10, 11, 12)])
def test_both_solvers_price_format_2_alike_in_holdem(ranks):
    game = Game.from_dict(
        {
            "format": 2,
            "name": "Set on the river",
            "player": {"cards": 3, "sets_point": "river"},
            "dealer": {"hand": "two-cards", "qualifies": "always", "shows": 1},
            "raises": {s: {"bet": [1], "otherwise": "check"} for s in ("preflop", "flop", "river")},
        }
    )
    whens = {
        "preflop": ["pair above dealer", "ace-king high or better", "a pair or better"],
        "flop": ["underpair", "three to a royal flush", "four to a straight flush with no gaps"],
        "river": [["point pairs board", "not a straight or better"], "9 points or more"],
    }
    parts = {s: {"rules": [{"when": one, "bet": 1} for one in some]} for s, some in whens.items()}
    strategy = Strategy.from_dict({"point": {"prefer": ["best hand"]}, **parts})
    plan = Plan(game, strategy=strategy, deck=Deck(ranks, 3 if len(ranks) == 5 else 2))
    tuned, general = (
        {line[:3]: line[3:5] for line in line_costs(plan, solver(plan).solve(Work.of(1)))}
        for solver in (HoldemSolver, GeneralSolver)
    )
    assert tuned == general and tuned[Street.RIVER, "point", 0][0] > 0
