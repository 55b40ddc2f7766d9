import json
from fractions import Fraction
from itertools import combinations, product
from statistics import stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from house import InputError, parse_cards
from house.cards import DECK
from house.equities import equity, equity_against_unknown
from house.ranges import Range


def value(hole, point, board):
    pairs = [hole] if len(hole) == 2 else [(point, card) for card in hole if card != point]
    return max(7463 - evaluate_cards(*map(int, (*pair, *board))) for pair in pairs)


def completions(board, size, unseen):
    unseen = [card for card in unseen if card not in board]
    return [(*board, *more) for more in combinations(unseen, max(0, size - len(board)))]


def chosen_point(hole, board):
    boards = completions(board, 5, [card for card in DECK if card not in hole])
    return max(hole, key=lambda point: (sum(value(hole, point, full) for full in boards), point))


def plain_equity(holes, points, board, unseen):
    """Every showdown, one at a time, by another evaluator."""
    showdowns = []
    for seen in completions(board, 3, unseen):
        set_now = [
            point if point is not None or len(hole) == 2 else chosen_point(hole, seen)
            for hole, point in zip(holes, points, strict=True)
        ]
        for full in completions(seen, 5, unseen):
            values = [value(*seat, full) for seat in zip(holes, set_now, strict=True)]
            winners = values.count(max(values))
            showdowns.append([Fraction(own == max(values), winners) for own in values])
    return [sum(shares) / len(showdowns) for shares in zip(*showdowns, strict=True)]


@settings(max_examples=40)
@given(st.permutations(DECK), st.integers(2, 10), st.integers(2, 3), st.integers(0, 5), st.data())
def test_exact_equity_is_what_plain_counting_gives(deck, seats, size, shown, data):
    holes = [tuple(deck[size * seat : size * (seat + 1)]) for seat in range(seats)]
    board, unseen = deck[30 : 30 + shown], deck[35:41]
    dead = set(deck) - {*deck[: size * seats], *board, *unseen}
    may_wait = [shown >= 2 and seat < 2 for seat in range(seats)]
    points = [
        data.draw(st.sampled_from([*[None] * waits, *hole])) if size == 3 else None
        for hole, waits in zip(holes, may_wait, strict=True)
    ]
    result = equity(holes, board=board, dead=dead, points=set(points) - {None})
    assert result.exact
    assert [hand.equity for hand in result.hands] == plain_equity(holes, points, board, unseen)
    assert sum(hand.equity for hand in result.hands) == 1


def test_a_point_that_is_not_set_is_chosen_on_the_flop_and_not_with_hindsight():
    holes = [parse_cards("Ah 9h 9c"), parse_cards("Kd Qd Qc")]
    unseen = parse_cards("2h 5h Jh 9d Ks Ac")
    dead = set(DECK) - {*holes[0], *holes[1], *unseen}
    result = equity(holes, dead=dead)
    assert result.showdowns == 20 * 3
    assert [hand.equity for hand in result.hands] == plain_equity(holes, [None] * 2, (), unseen)


def test_aces_against_kings():
    aces, kings = equity(["As Ad", "Kh Kc"]).hands
    assert (aces.win, aces.tie, kings.win) == tuple(
        Fraction(count, 1_712_304) for count in (1_388_072, 6_538, 317_694)
    )
    assert (aces.standard_error, aces.by_point) == (0, {})


@pytest.mark.parametrize("board", ["", "Th 7h 2s"])
def test_each_choice_of_point_is_worth_what_setting_it_gives(board):
    hands, dead = ["Ah Kh 9c", "Qs Qd 2c", "9d 8d Ad"], DECK[4:20]
    by_point = equity(hands, board=board, dead=dead).hands[0].by_point
    assert by_point == {
        card: equity(hands, board=board, dead=dead, points=[card]).hands[0].equity
        for card in parse_cards(hands[0])
    }


@pytest.mark.parametrize(("hole", "board"), [("Ah Kh", "Th 7h 2s"), ("Ah Kh 9c", "Th 7h 2s 9d")])
def test_a_random_hand_is_the_mean_over_all_that_it_could_be(hole, board):
    hole, board = parse_cards(hole), parse_cards(board)
    unseen = [card for card in DECK if card not in hole + board]
    live, dead = unseen[::5], set(unseen) - set(unseen[::5])
    each = [
        equity([hole, other], board=board, dead=dead).hands[0].equity
        for other in combinations(live, len(hole))
    ]
    result = equity([hole, "Random"], board=board, dead=dead)
    assert result.exact
    assert result.hands[0].equity == sum(each) / len(each)


def test_a_deck_with_no_card_to_spare():
    result = equity([DECK[:2], DECK[2:4]], board=DECK[4:9], dead=DECK[9:])
    assert (result.showdowns, result.hands[0].tie) == (1, 1)


@pytest.mark.parametrize(
    ("hands", "percent"),
    [("AQs 99", "47.303"), ("AKs random", "67.045")],
)
def test_ranges_before_the_flop_are_exact(hands, percent):
    result = equity(hands.split())
    assert result.exact
    assert f"{float(result.hands[0].equity) * 100:.3f}" == percent


@pytest.mark.parametrize(
    ("hands", "size", "board"),
    [
        (["AKs, QQ+", "KQ, AhJh", "QQ+"], 2, ""),
        (["AhKh, AsKs", "AhQh, AhJs"], 2, "Th"),
        (["AKs", "QQ"], 3, "Th 7h 2s"),
        (["AhKh", "QhQs"], 3, "Th 7h"),
    ],
)
def test_ranges_are_the_mean_over_every_deal_that_fits(hands, size, board):
    live = parse_cards("Ah Kh Qh Jh As Ks Qs Js Qd 9h" + " Kd Ad 3h" * (size == 2))
    dead = set(DECK) - {*live, *parse_cards(board)}
    holdings = [filter(Range.parse(hand).holds, combinations(live, size)) for hand in hands]
    deals = [deal for deal in product(*holdings) if len(set().union(*deal)) == size * len(hands)]
    each = [equity(deal, board=board, dead=dead).hands[0].equity for deal in deals]
    counted, sampled = (
        equity(hands, board=board, dead=dead, hole_cards=size, **how).hands[0]
        for how in ({}, {"samples": 20_000, "seed": 1})
    )
    assert counted.equity == sum(each) / len(each)
    assert abs(sampled.equity - counted.equity) < 4 * sampled.standard_error


def test_ten_ranges_that_only_just_fit():
    assert {hand.equity for hand in equity(["TT+"] * 10).hands} == {Fraction(1, 10)}


def test_too_much_to_count_is_sampled_and_can_be_repeated():
    hands = ["As Ad", *["random"] * 5]
    result = equity(hands)
    assert not result.exact
    assert result == equity(hands, seed=result.seed, threads=3)
    aces = equity(hands, seed=1).hands[0]
    assert 0 < aces.standard_error <= 0.001
    assert abs(aces.equity - 0.492) < 4 * aces.standard_error


def test_the_stated_error_is_the_real_scatter():
    hands, board = ["Ah Kh 9c", "As Kd 2c", "Ad Qs Qd"], "Th Js 2s"
    exact = equity(hands, board=board).hands[0].equity
    runs = [equity(hands, board=board, samples=2_000, seed=seed).hands[0] for seed in range(200)]
    assert stdev(float(run.equity) for run in runs) == pytest.approx(
        runs[0].standard_error, rel=0.15
    )
    assert abs(sum(run.equity for run in runs) / 200 - exact) < runs[0].standard_error / 4


def test_progress_can_cancel():
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        equity(["As Ad", "random"], samples=10**11, progress=cancel)


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["AsKs"], {}, "number of hands must be from 2 to 10, not 1"),
        (["AsKs"] + ["random"] * 10, {}, "from 2 to 10, not 11"),
        ("AsKs QdQh", {}, "as a list"),
        (["AsKs", "QdQx"], {}, "hand 2: unknown card 'Qx'"),
        (["AsKs", "Qd"], {}, "hand 2 is only Qd: keep a hand's cards together"),
        (["AsKs", "QdQhQcQs"], {}, "hand 2 needs 2 to 3 cards, but has 4"),
        (["AsKs", ""], {}, "hand 2 needs 2 to 3 cards, but has none"),
        (["AsKs", "QdQhQc"], {}, "As Ks has 2 cards but Qd Qh Qc has 3"),
        (["random", "random"], {}, "every hand is random"),
        (["AsKs", "QdAs"], {}, "As is in both hand 1 and hand 2"),
        (["AsKs", "QdQh"], {"board": "2c 3c Qh"}, "Qh is in both hand 2 and the board"),
        (["AsKs", "QdQh"], {"board": "2c 2c"}, "the board: 2c appears more than once"),
        (["AsKs", "QdQh"], {"board": DECK[:6]}, "the board needs 0 to 5 cards"),
        (["AsKs", "QdQh"], {"dead": "Ks"}, "Ks is in both hand 1 and the dead cards"),
        (["AsKs", "random"], {"dead": DECK[:44]}, "44 dead cards leave too few"),
        (["AsKs", "QdQh"], {"points": "As"}, "only a hand of three has a point"),
        (["AsKs2c", "QdQh3c"], {"points": "As 2c"}, "hand 1 can have one point, not As 2c"),
        (["AsKs2c", "QdQh3c"], {"points": "9d"}, "the point 9d is not in any hand"),
        (["AKx", "99"], {}, "hand 1: .AKx. is not a range"),
        (["AA", "AA", "AA"], {}, "ranges of hands 1, 2, 3 cannot all be dealt"),
        (["A2+, K2+"] * 9, {}, "cannot all be dealt"),
        (["A2+"] * 5, {"hole_cards": 3, "samples": 100}, "cannot all be dealt"),
        (["AsAd", "AA"], {"board": "Ah"}, "hand 2 cannot be dealt: every hand in AA"),
        (["AsKsQs", "99"], {"hole_cards": 2}, "hand 1 needs 2 cards"),
        (["AA", "99"], {"hole_cards": 4}, "hole cards must be from 2 to 3"),
        (["AA", *["random"] * 6], {"exact": True}, "far too many deals"),
        (["AA", "99"], {"exact": True, "samples": 100}, "not both"),
        (["AsKs", "QdQh"], {"samples": 0}, "samples must be from 100"),
        (["AsKs", "QdQh"], {"seed": -1}, "seed must be from 0"),
    ],
)
def test_bad_input_is_named(hands, options, message):
    with pytest.raises(InputError, match=message):
        equity(hands, **options)


def test_the_command_shows_each_hand_and_each_choice_of_point(cli):
    arguments = "equity", "AhKh9c", "Q♠ Q♦ 2♣", "--board", "10h,7h,2s", "--point", "qs"
    shown = cli(*arguments).stdout
    result = json.loads(cli(*arguments, "--json").stdout)
    first, second = result["hands"]
    assert (result["exact"], result["showdowns"], result["seed"]) == (True, "903", None)
    assert (first["exact_equity"], first["point"], second["point"]) == ("74/129", None, "Qs")
    assert f"if 9c  {first['by_point']['9c']:.3%}" in shown
    assert "57.364%" in shown and "Exact, over 903 showdowns." in shown


def test_the_command_takes_ranges(cli):
    assert "47.303%" in cli("equity", "AQs", "99").stdout
    arguments = "AhKh9c", "kk+ ,aqs", "--board", "Th7h2s", "--json"
    result = json.loads(cli("equity", *arguments).stdout)
    assert (result["exact"], result["hole_cards"]) == (True, 3)
    assert [hand["range"] for hand in result["hands"]] == [None, "KK+, AQs"]


def test_the_command_states_its_error_and_seed(cli):
    shown = cli("equity", "AsAd", "random", "--samples", 1000, "--seed", 7).stdout
    assert "Standard error" in shown and "Sampled from 1,000 deals, with --seed 7." in shown


def test_the_command_refuses_bad_input_in_one_line(cli):
    done = cli("equity", "AsKs", "QdQh", "--dead", "2c", "--dead", "As", code=2)
    assert (done.stdout, done.stderr) == ("", "Error: As is in both hand 1 and the dead cards\n")


@pytest.mark.parametrize("board", ["Th 7h 2s", "Th 7h 2s 9d", "Th 7h 2s 9d Kc"])
def test_against_unknown_hands_agrees_with_the_exact_share(board):
    exact = equity(["Ah Kh", "random"], board=board).hands[0].equity
    sampled = equity_against_unknown("Ah Kh", board, 1, samples=100_000, seed=1)
    assert sampled == pytest.approx((exact,), abs=0.005)


def test_against_unknown_hands_a_board_that_plays_is_shared_by_all():
    shares = equity_against_unknown("2c 3d 7h", "As Ks Qs Js Ts", 9, samples=50, seed=1)
    assert shares == pytest.approx((0.1,) * 3)


def test_against_unknown_hands_the_points_come_in_the_order_of_the_hole():
    def shares(seed):
        return equity_against_unknown("9c Ah Kh", "Th 7h 2h", 2, samples=2_000, seed=seed)

    nine, ace, king = shares(1)
    assert nine + 0.3 < ace == king
    assert shares(1) == shares(1) != shares(2)


@pytest.mark.parametrize(("hole", "board"), [("9c 8d", ""), ("9c 8d 2s", "Th 8h 3c")])
def test_stronger_opponents_leave_less(hole, board):
    weak, strong = (
        equity_against_unknown(hole, board, 1, samples=20_000, seed=1, strengths=[tries])[0]
        for tries in (1, 8)
    )
    assert strong < weak - 0.08


@pytest.mark.parametrize(
    ("hole", "board", "opponents", "strengths", "message"),
    [
        ("As", "", 1, None, "a holding needs 2 to 3 cards"),
        ("As Ks", "2c", 1, None, "the board needs 3 to 5 cards"),
        ("As Ks", "2c 3c As", 1, None, "As appears more than once"),
        ("As Ks", "", 10, None, "opponents must be from 1 to 9"),
        ("As Ks", "", 2, [1], "2 opponents need as many strengths"),
        ("As Ks", "", 1, [0], "a strength must be from 1"),
    ],
)
def test_against_unknown_hands_refuses_bad_input(hole, board, opponents, strengths, message):
    with pytest.raises(InputError, match=message):
        equity_against_unknown(hole, board, opponents, samples=10, seed=1, strengths=strengths)
