import random
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from house.errors import IllegalError, InputError
from house.tournament import Phase, RuleError, Seat
from house.tournament.amounts import apportion
from house.tournament.chip_race import race
from tests.tournament.helpers import (
    MINUTE,
    at,
    balance,
    check_seats,
    knock_out,
    play_for,
    registered,
    sizes,
    started,
)


def results(director):
    return [(row.place, row.player.id, row.prize_cents) for row in director.standings]


def test_of_players_out_in_one_hand_the_larger_stack_is_higher_and_equal_stacks_share():
    director = started("charity", 5, prizes={"guaranteed": [50, 40, 30, 20.01, 10]})
    director.bust({2: 900, 3: 400, 4: 400, 5: 100}, may_rebuy=False)
    assert results(director) == [
        (1, 1, 5000),
        (2, 2, 4000),
        (3, 3, 2501),
        (3, 4, 2500),
        (5, 5, 1000),
    ]
    assert [row.trophy for row in director.standings] == [True] * 4 + [False]


def test_a_tie_for_the_last_paid_place_splits_it():
    director = started("fundraiser", 10)
    director.bust(dict.fromkeys(range(5, 11), 100), may_rebuy=False)
    director.bust({3: 700, 4: 700}, may_rebuy=False)
    assert results(director)[:2] == [(3, 3, 60_00), (3, 4, 60_00)]


def test_the_order_is_that_of_losing_the_chips_and_nobody_wins_while_one_may_rebuy():
    director = started("fundraiser", 3)
    director.bust({1: 100})
    director.bust({2: 100}, may_rebuy=False)
    assert director.phase is Phase.PLAYING
    director.eliminate(1)
    assert [player for _, player, _ in results(director)] == [3, 2, 1]
    assert director.phase is Phase.FINISHED


def test_a_pause_stops_the_clock_and_the_rebuy_hour():
    director = started("fundraiser", 5)
    director.advance(100)
    director.set_paused(True)
    director.advance(10_000)
    director.set_paused(False)
    assert (director.clock.seconds_left, director.rebuys.first_period_left) == (1100, 3500)


@pytest.mark.parametrize(
    ("preset", "minutes", "to_break"),
    [("fundraiser", 0, 60), ("fundraiser", 65, 85), ("fundraiser", 290, None), ("charity", 22, 23)],
)
def test_the_time_to_the_next_break(preset, minutes, to_break):
    director = started(preset, 5)
    director.advance(minutes * MINUTE)
    assert director.clock.seconds_to_break == (to_break and to_break * MINUTE)


def test_a_clock_left_running_for_a_year_still_answers():
    director = started("charity", 5)
    director.advance(365 * 86_400)
    assert director.clock.level.big_blind < 2**53


@given(st.lists(st.integers(0, 2000), max_size=12))
def test_time_gives_the_same_state_however_it_is_cut_up(pieces):
    whole, cut = (started("charity", 30, rebuy={"minutes": 33}) for _ in range(2))
    for director, times in ((whole, [sum(pieces)]), (cut, pieces)):
        knock_out(director, 1, 4)
        for seconds in times:
            director.advance(seconds)
    assert (whole.notices, whole.move_due, whole.rebuys) == (cut.notices, cut.move_due, cut.rebuys)


def test_a_colour_up_is_due_from_its_break_and_is_accounted_for():
    director = started("fundraiser", 5)
    with pytest.raises(IllegalError, match="no colour-up is due"):
        director.colour_up()
    play_for(director, 60)
    with pytest.raises(IllegalError, match="cannot change the total"):
        director.colour_up(5000)
    director.colour_up(-25)
    assert (director.chip, director.chips_in_play, director.colour_up_due) == (100, 9975, False)


@given(st.lists(st.integers(0, 60), min_size=1, max_size=10), st.sampled_from([100, 500]))
def test_a_race_leaves_whole_chips_and_knocks_nobody_out(counts, new):
    before = {player: 25 * count for player, count in enumerate(counts)}
    after = race(before, old=25, new=new, rng=random.Random(1))
    for player, stack in before.items():
        assert after[player] % new == 0 and abs(after[player] - stack) < new
        assert bool(after[player]) == bool(stack)
    if all(stack >= new for stack in before.values()):
        assert abs(sum(after.values()) - sum(before.values())) <= new / 2


def test_each_odd_chip_is_an_equal_chance_in_a_race():
    rng = random.Random(1)
    wins = Counter(race({1: 175, 2: 125}, old=25, new=100, rng=rng)[1] for _ in range(2000))
    assert wins[200] / 2000 == pytest.approx(0.75, abs=0.03)


@given(st.integers(0, 10**9), st.lists(st.integers(1, 10_000), min_size=1, max_size=6))
def test_no_cent_is_lost_in_a_split(total, weights):
    parts = apportion(total, [Decimal(weight) / 100 for weight in weights])
    assert sum(parts) == total
    assert all(
        abs(p * sum(weights) - total * w) < sum(weights)
        for p, w in zip(parts, weights, strict=True)
    )


def test_odd_prices_balance_to_the_cent():
    split = {"prizes": 33.33, "cause": 33.33, "venue": 33.34}
    ledger = registered("fundraiser", 77, entry={"price": 12.37}, money={"entries": split}).ledger
    assert ledger.in_cents == ledger.out_cents == 77 * 1237


@pytest.mark.parametrize("name", ["", " \u200b ", "p1", " P1\n", "x" * 61])
def test_an_empty_repeated_or_endless_name_is_refused(name):
    director = registered("charity", 1)
    with pytest.raises(InputError):
        director.register(name)
    assert (director.ledger.entries, director.chips_in_play) == (1, 1500)


def test_both_ways_to_write_an_accent_are_one_name():
    director = registered("charity", 0)
    assert director.register("Zoe\u0308").name == "Zo\u00eb"
    with pytest.raises(IllegalError, match="already registered"):
        director.register("ZO\u00cb")


def test_newcomers_after_the_draw_open_a_table_and_leavers_close_it():
    director = registered("charity", 10)
    director.draw_seats()
    late = director.register("Late")
    balance(director)
    assert sizes(director) == [6, 5]
    director.withdraw(late.id)
    director.start()
    assert sizes(director) == [10] and not director.final_table
    assert (director.clock.level.number, director.ledger.entries_cents) == (1, 1250_00)


def test_an_override_lets_a_player_back_in():
    director = started("fundraiser", 11)
    player = at(director, 1, 6)
    knock_out(director, 1)
    with pytest.raises(RuleError, match="is out"):
        director.rebuy(player)
    director.rebuy(player, override=True)
    balance(director)
    assert sizes(director) == [6, 5] and director.standings == []


def test_a_move_to_a_taken_seat_is_a_swap():
    director = started("fundraiser", 20)
    one, other = at(director, 1, 1), at(director, 2, 5)
    director.move(one, Seat(2, 5))
    assert (at(director, 1, 1), at(director, 2, 5)) == (other, one)


@pytest.mark.parametrize("preset", ["fundraiser", "charity"])
@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_calls_keeps_the_seats_sound_and_a_refusal_changes_nothing(preset, seed):
    rng = random.Random(seed)
    director = started(preset, 23, seed, tables={"seats": rng.choice([2, 3, 6, 10]), "count": 50})

    def anyone():
        return rng.randint(1, len(director.desk.players) + 1)

    calls = [
        lambda: director.bust({anyone(): rng.randint(1, 3) for _ in range(rng.randint(1, 3))}),
        lambda: director.bust({anyone(): 1}, may_rebuy=False),
        lambda: director.eliminate(anyone()),
        lambda: director.rebuy(anyone(), override=rng.random() < 0.05),
        lambda: director.register(f"Late {anyone()}", override=rng.random() < 0.05),
        lambda: director.move(anyone(), Seat(rng.randint(0, 4), rng.randint(0, 11))),
        lambda: director.advance(rng.randint(1, 300)),
        lambda: director.bar(anyone()),
    ]
    for _ in range(500):
        before = dict(director.seating.seats), director.chips_in_play, len(director.notices)
        try:
            rng.choice(calls)()
        except InputError:
            assert before == (director.seating.seats, director.chips_in_play, len(director.notices))
        balance(director)
        check_seats(director)
    assert director.players_left < 15
