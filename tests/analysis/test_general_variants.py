"""The general solver with seen cards, fixed strategies, shared cards, sampled deals and exports."""

import csv
import json
import random
from collections import Counter
from fractions import Fraction
from itertools import chain, permutations
from math import comb, isnan, prod, sqrt
from pathlib import Path
from statistics import fmean, stdev
from types import SimpleNamespace

import pytest

from house import analyze, load_game
from house.analysis.solver.answers import read_solution
from house.analysis.solver.general import GeneralSolver
from house.analysis.solver.holdem import HoldemSolver
from house.analysis.solver.interface import Situation, TooLargeError
from house.analysis.solver.line_costs import line_costs
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.work import Work
from house.cards import parse_cards
from house.game import Game, game_to_dict
from house.game.betting import legal_moves, point_order, ways_to
from house.game.deal import Street
from house.game.strategy.conditions import Condition
from house.game.strategy.files import Strategy
from tests.analysis.general_checks import (
    WORK,
    assert_advice_as_listed,
    assert_as_listed,
    chances,
    random_situation,
    seeds,
)
from tests.analysis.plain_listing import Listing
from tests.analysis.random_deals import small_game, small_holdem

GAMES = Path(__file__).parents[1] / "data" / "games" / "format-3"
SEEN = json.loads((GAMES / "seen.json").read_text())
CONDITIONS = ["hole A2+", "hole 22+", "hole KQs, AKs, A2s", "hole Q2+, K2+"]
LATER_CONDITIONS = [*CONDITIONS, "pair or better", "top pair", "flush draw"]


def deciding_game(rng, **limits):
    while not (found := small_game(rng, **limits))[0].decision_streets:
        continue
    return found


def random_sees(rng, game, count):
    names = [Seen[street.name] for street in game.board.streets[1:]]
    names += [Seen.DEALER] * min(2, game.dealer.cards - game.dealer.shows)
    return rng.sample(names, min(count, len(names)))


@seeds(3, 10)
def test_seen_cards_equal_a_plain_listing(seed):
    rng, count = random.Random(seed), 1 + seed % 2
    game, deck = deciding_game(rng, seen=count, most_deals=2_500)
    plan = Plan(game, sees=random_sees(rng, game, count), deck=deck)
    _, listing = assert_as_listed(plan)
    assert_advice_as_listed(rng, plan, listing)


@pytest.mark.parametrize(
    "case",
    [pytest.param(c, marks=pytest.mark.slow) if "caribbean" in c["game"] else c for c in SEEN],
    ids=lambda case: f"{case['game']}-{case['sees']}",
)
def test_exact_return_with_seen_cards(case):
    game = load_game(GAMES / f"{case['game']}.toml").model_copy(update={"side_bets": ()})
    assert analyze(game, sees=case["sees"]).expected_return == Fraction(case["expected_return"])


def random_strategy(rng, game):
    """It fixes the point, and the bets of that street and of some others."""

    def clause(street):
        known = map(Condition.parse, LATER_CONDITIONS if street else CONDITIONS)
        askable = [one for one in known if not one.unaskable(game, street)]
        return [
            ~one if rng.random() < 0.3 else one for one in rng.sample(askable, rng.randint(1, 2))
        ]

    data = {"format": 2}
    if game.point_street is not None:
        data["point"] = {"prefer": [clause(game.point_street) for _ in range(3)]}
    for street, decision in game.raises.decisions.items():
        if street is game.point_street or rng.random() < 0.8:
            sizes = rng.choices([*decision.bet, *decision.bet, 0], k=3)
            rules = [{"when": clause(street), "bet": size} for size in sizes]
            data[game.board.name(street)] = {"rules": rules}
    return Strategy.from_dict(data)


def follower(game, strategy):
    def choose(street, moves, hole, board, seen, point):
        bets = legal_moves(game, street, moves) and strategy.rules(street) is not None
        if not bets and street is not game.point_street:
            return None
        seats = [SimpleNamespace(hole=hole, moves=moves, point=point)]
        return strategy.choose(
            SimpleNamespace(turn=0, game=game, street=street, seats=seats, board=board, shown=seen)
        )

    return choose


@seeds(3, 8)
def test_a_strategy_equals_a_plain_listing_and_its_lines_add_up(seed):
    rng = random.Random(seed)
    game, deck = deciding_game(rng, most_deals=2_500, shows=0)
    strategy = random_strategy(rng, game)
    plan = Plan(game, strategy=strategy, deck=deck)
    solved = GeneralSolver(plan).solve(WORK)
    priced = read_solution(plan, solved)
    assert chances(priced) == Listing(game, deck.cards, choose=follower(game, strategy)).endings()

    best, lines = Listing(game, deck.cards), line_costs(plan, solved)
    cost = best.value(best.endings()) - priced.expected_return
    assert sum(line.cost for line in lines) == cost
    for line in lines:
        for one in line.mistakes if line.about == "bet" and game.point_street is None else ():
            values = best.choices(line.street, one.earlier, one.hole, one.board, ())
            assert best.value(values[one.best]) - best.value(values[one.chosen]) == one.cost > 0


@seeds(3, 6)
def test_the_two_solvers_charge_a_strategy_alike(seed):
    rng = random.Random(seed)
    game, deck = small_holdem(rng)
    plan = Plan(game, strategy=random_strategy(rng, game), deck=deck)
    ours, tuned = (
        {
            line[:3]: (line.frequency, line.cost, [one.cost for one in line.mistakes[:1]])
            for line in line_costs(plan, solver(plan).solve(WORK))
        }
        for solver in (GeneralSolver, HoldemSolver)
    )
    assert ours == tuned


@pytest.mark.slow
def test_the_published_cost_of_a_caribbean_stud_card():
    rules = [{"when": "A-K-J-8-3 high or better", "bet": 2}]
    card = Strategy.from_dict({"format": 2, "deal": {"rules": rules}})
    plan = Plan(load_game("caribbean-stud"), strategy=card)
    priced = read_solution(plan, GeneralSolver(plan).solve(WORK))
    assert priced.expected_return * priced.deals == -1_059_715_400_580


@seeds(12, 0)
def test_sampled_deals_are_valued_as_advice_values_them(seed):
    rng = random.Random(seed)
    game, deck = deciding_game(rng, most_deals=300_000)
    plan = Plan(game, sees=random_sees(rng, game, seed % 3), deck=deck)
    solver, dealers = GeneralSolver(plan), plan.sees.count(Seen.DEALER)
    for street in game.decision_streets:
        cases = [random_situation(rng, plan, street) for _ in range(8)]
        rows = [[*one.hole, *one.seen[:dealers], *board] for one, board in cases]
        for (one, _), by_node in zip(cases, solver.value_deals(rows, WORK)[street], strict=True):
            moves, points = legal_moves(game, street, one.earlier), point_order(one.hole)
            values, advice = (
                by_node[plan.node(street, one.earlier)],
                solver.value_choices(one, WORK),
            )
            for choice, value in advice.items():
                point = one.point if choice.point is None else choice.point
                option = moves.index(choice.move) if choice.move else 0
                lane = 0 if point is None else points.index(point)
                assert values[option][lane] == pytest.approx(value)
            if game.point_street is None and moves:
                assert sum(not isnan(by_point[0]) for by_point in values) == len(advice)


@seeds(10, 0)
def test_the_export_has_best_play_and_every_way_to_reach_it(seed):
    game, deck = deciding_game(random.Random(seed), most_deals=100_000)
    plan, pages = Plan(game, deck=deck), []
    solver = GeneralSolver(plan)
    size = solver.list_play(pages.append, WORK)
    text = b"".join(pages).decode()
    assert size == (text.count("\n"), len(text)) == solver.list_play(None, WORK)

    streets = {game.board.name(street): street for street in game.board.streets}
    rows, made = list(csv.reader(text.splitlines())), Counter()
    for name, *_, weight, _, move in rows:
        left = deck.size - game.player.cards - game.dealer.shows
        boards = prod(
            comb(
                left - game.board.size_on(one) + game.board.turned_up(one),
                game.board.turned_up(one),
            )
            for one in game.board.streets
            if one <= streets[name]
        )
        if move:
            made[streets[name], move] += Fraction(int(weight), plan.starts * boards)
    rates = read_solution(plan, solver.solve(WORK)).move_rates
    assert made == {(move.street, str(move)): rate for move, rate in rates.items()}

    for name, hole, shown, board, earlier, _, point, move in rows[:: len(rows) // 20 + 1]:
        street, point = streets[name], next(iter(parse_cards(point)), None)
        way = next(
            way
            for way in ways_to(game, street)
            if earlier == "; ".join(f"{game.board.name(m.street)} {m}" for m in way)
        )
        held = None if street is game.point_street else point
        cards = map(parse_cards, (hole, board, shown))
        values = solver.value_choices(Situation(street, way, *cards, held), WORK)
        chosen = next(c for c in values if str(c.move or "") == move and c.point in (point, None))
        assert values[chosen] == max(values.values())


@seeds(3, 6)
def test_a_shared_deal_gains_what_a_plain_listing_says(seed):
    """Over all boards, the gain is best play with the other seat's cards gone, less play alone."""
    rng = random.Random(seed)
    while True:
        game, deck = deciding_game(rng, most_deals=20_000, shows=0)
        if 2 * game.player.cards + game.board.size + game.dealer.cards <= deck.size:
            break
    plan, held = Plan(game, deck=deck), game.player.cards
    solver, cards = GeneralSolver(plan), rng.sample(deck.cards, 2 * held)

    def alone(*situation):
        if situation[0] not in game.decision_streets:
            return None
        values = solver.value_choices(Situation(*situation), WORK)
        return max(values, key=values.get, default=None)

    gains = []
    for hole, other in (cards[:held], cards[held:]), (cards[held:], cards[:held]):
        left, start = (
            [c for c in deck.cards if c not in other],
            (Street.PREFLOP, (), (*hole,), (), ()),
        )
        knowing, ignoring = Listing(game, left), Listing(game, left, choose=alone)
        gains.append(knowing.value(knowing.decide(*start)) - knowing.value(ignoring.decide(*start)))
    boards = permutations([card for card in deck.cards if card not in cards], game.board.size)
    gain = solver.play(WORK).kept.sharing_gain([*cards, *chain(*boards)], 2)
    assert gain / plan.scale == pytest.approx(fmean(gains), abs=1e-9)


@pytest.mark.slow
def test_six_who_share_at_caribbean_stud_leave_the_house_what_how_found():
    plan = Plan(load_game("caribbean-stud"))
    play = GeneralSolver(plan).play(WORK)
    gains = play.sharing_gains(seats=6, seed=1, first=0, deals=30_000, work=WORK)
    assert gains[5:9] == play.sharing_gains(seats=6, seed=1, first=5, deals=4, work=Work.of(1))
    edge = -read_solution(plan, play.solved).expected_return - fmean(gains) / plan.scale
    error = stdev(gains) / plan.scale / sqrt(len(gains))
    assert error < 0.0006
    assert edge == pytest.approx(0.004, abs=3 * error)


def test_sharing_that_would_take_hours_is_refused():
    rules = game_to_dict(load_game("casino-holdem")) | {"format": 3, "ranking": "four-card"}
    rules |= {"ante": {"if_unqualified": "win"}, "side_bets": []}
    with pytest.raises(TooLargeError, match="too many boards and dealer's hands"):
        GeneralSolver(Plan(Game.from_dict(rules))).seconds_to_share(2)
