import random

import pytest

from house.cardroom import Positions
from house.cardroom.button import clockwise, passes


@pytest.mark.parametrize(
    ("out", "next_hand", "hand_after"),
    [
        pytest.param(set(), (2, 3, 4), (3, 4, 5), id="nobody out"),
        pytest.param({3}, (2, None, 4), ("empty 3", 4, 5), id="big blind out"),
        pytest.param({2}, ("empty 2", 3, 4), (3, 4, 5), id="small blind out"),
        pytest.param({2, 3}, ("empty 2", None, 4), ("empty 3", 4, 5), id="both blinds out"),
    ],
)
def test_dead_button(out, next_hand, hand_after):
    seats, positions = set(range(1, 7)) - out, Positions(1, 2, 3)
    for expected in (next_hand, hand_after):
        button, small, big = positions = positions.next(seats)
        button = button if button in seats else f"empty {button}"
        assert (button, small if small in seats else None, big) == expected


@pytest.mark.parametrize(
    ("left", "expected"), [({2, 3}, (3, 3, 2)), ({1, 3}, (3, 3, 1)), ({1, 2}, (2, 2, 1))]
)
def test_with_two_left_the_big_blind_advances_and_the_other_takes_the_button(left, expected):
    assert Positions(1, 2, 3).next(left) == expected


@pytest.mark.parametrize(("newcomer", "expected"), [(3, (3, 4, 2)), (5, (2, 4, 5))])
def test_a_third_player_joins_two(newcomer, expected):
    assert Positions(2, 2, 4).next({2, 4, newcomer}) == expected


def test_the_first_button_goes_to_the_next_player_if_its_seat_is_empty():
    assert Positions.first({2, 5, 9}, button=6) == (9, 2, 5)
    assert Positions.first({2, 5}, button=2) == (2, 2, 5)


def test_however_players_come_and_go_the_big_blind_moves_on_and_the_button_is_last():
    rng, positions = random.Random(1), Positions(1, 2, 3)
    for _ in range(5000):
        seats = rng.sample(range(1, 8), rng.randint(2, 5))
        last, positions = positions, positions.next(seats)
        assert positions.big_blind == clockwise(seats, last.big_blind)[0]
        if len(seats) > 2:
            assert len(set(positions)) == 3
            assert passes(positions.button, positions.big_blind, positions.small_blind)
