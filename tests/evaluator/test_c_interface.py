"""The shared library in the installed package, through cffi."""

import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from house import Category, InputError, _core, evaluate, evaluate_v, parse_cards
from house.cards import HAND_SIZES, format_cards
from house.evaluator.batch import evaluate_many, evaluate_v_many
from house.evaluator.c_kit import load_kit
from house.evaluator.combinatorics import Rulebook
from tests.evaluator.helpers import deal, run

ffi, dh = load_kit()

PLAIN = dh.dh_evaluate, dh.dh_evaluate_many, dh.dh_evaluate_many_unchecked, evaluate_many
V = dh.dh_evaluate_v, dh.dh_evaluate_v_many, dh.dh_evaluate_v_many_unchecked, evaluate_v_many
SHAPES = [(PLAIN, 5), (PLAIN, 6), (PLAIN, 7), (V, 6), (V, 7), (V, 8)]


def one(call, cards):
    value = ffi.new("uint16_t*")
    return call(bytes(cards), len(cards), value), value[0]


def many(call, rows, *more):
    values = ffi.new("uint16_t[]", len(rows))
    return call(rows.tobytes(), *rows.shape, values, *more), list(values)


def test_the_library_matches_its_header():
    assert divmod(dh.dh_version(), 1000) == (dh.DH_VERSION_MAJOR, dh.DH_VERSION_MINOR)
    assert ffi.string(dh.dh_batch_path()).decode() == _core.batch_paths()[-1]


@pytest.mark.parametrize(("calls", "width"), SHAPES)
def test_every_call_gives_pythons_values(calls, width):
    single, checked, unchecked, python = calls
    rows, done = deal(1_000, width), ffi.new("size_t*")
    expected = python(rows).tolist()
    assert [one(single, row) for row in rows] == [(dh.DH_OK, value) for value in expected]
    assert many(checked, rows, done) == many(unchecked, rows) == (dh.DH_OK, expected)
    assert done[0] == len(rows)


@pytest.mark.parametrize(("calls", "width"), SHAPES)
@pytest.mark.parametrize("fault", ["DH_ERROR_UNKNOWN_CARD", "DH_ERROR_REPEATED_CARD"])
def test_a_batch_stops_at_the_first_bad_row(calls, width, fault):
    single, checked, _, python = calls
    rows, done = deal(200, width), ffi.new("size_t*")
    sound = python(rows[:77]).tolist()
    rows[77, -1] = 52 if "UNKNOWN" in fault else rows[77, 0]
    assert many(checked, rows, done) == (getattr(dh, fault), sound + [0] * 123)
    assert done[0] == 77
    assert one(single, rows[77]) == (getattr(dh, fault), 0)


def test_one_call_judges_every_byte_at_every_place():
    hand = list(parse_cards("2c 5d 9h Js Kc Ad As"))
    for place in range(7):
        others = hand[:place] + hand[place + 1 :]
        for byte in range(256):
            cards = [*others[:place], byte, *others[place:]]
            if byte >= 52:
                expected = dh.DH_ERROR_UNKNOWN_CARD, 0
            elif byte in others:
                expected = dh.DH_ERROR_REPEATED_CARD, 0
            else:
                expected = dh.DH_OK, evaluate(cards)
            assert one(dh.dh_evaluate, cards) == expected
    assert one(dh.dh_evaluate, range(52, 59)) == (dh.DH_ERROR_UNKNOWN_CARD, 0)


@pytest.mark.parametrize(("calls", "width"), [(PLAIN, 0), (PLAIN, 4), (PLAIN, 8), (V, 5), (V, 9)])
def test_a_wrong_number_of_cards(calls, width):
    single, checked, unchecked, _ = calls
    rows = deal(1, width)
    assert one(single, rows[0]) == (dh.DH_ERROR_CARD_COUNT, 0)
    assert many(checked, rows, ffi.NULL) == many(unchecked, rows) == (dh.DH_ERROR_CARD_COUNT, [0])


@pytest.mark.parametrize("calls", [PLAIN, V])
def test_null_pointers(calls):
    single, checked, unchecked, _ = calls
    for cards, values in (ffi.NULL, ffi.new("uint16_t*")), (bytes(range(7)), ffi.NULL):
        assert single(cards, 7, values) == dh.DH_ERROR_NULL_POINTER
        assert checked(cards, 1, 7, values, ffi.NULL) == dh.DH_ERROR_NULL_POINTER
        assert unchecked(cards, 1, 7, values) == dh.DH_ERROR_NULL_POINTER
    assert checked(ffi.NULL, 0, 7, ffi.NULL, ffi.NULL) == dh.DH_OK


def test_categories_are_pythons():
    assert all(dh.dh_category(value) == Category.of(value) for value in range(1, 7463))
    assert dh.dh_category(0) == dh.dh_category(7463) == dh.DH_NO_CATEGORY
    for category in Category:
        assert getattr(dh, f"DH_{category.name}") == category
        assert ffi.string(dh.dh_category_name(category)).decode() == str(category)


def test_every_code_has_its_text():
    assert len({ffi.string(dh.dh_status_message(code)) for code in range(17)}) == 17
    assert ffi.string(dh.dh_status_message(-1)) == b"unknown status"
    assert {ffi.string(dh.dh_category_name(code)) for code in (-1, 10)} == {b"no category"}


@pytest.mark.parametrize(("calls", "width"), SHAPES)
def test_the_five_cards_and_the_name_are_pythons(calls, width):
    # Few ranks or few suits make every category common, and equally good fives too.
    decks = [range(52), range(28), [*range(16), *range(48, 52)], range(32, 52), range(0, 52, 2)]
    rng, shown, names = random.Random(width), ffi.new("dh_shown_hand*"), set()
    for deck in decks * 1_000:
        row = rng.sample(deck, width)
        assert (dh.dh_show_v if calls is V else dh.dh_show_hand)(row, width, shown) == dh.DH_OK
        hand = evaluate_v(row[:3], row[0], row[3:]) if calls is V else evaluate(row)
        assert (shown.value, tuple(shown.cards)) == (hand, hand.cards)
        assert ffi.string(shown.name).decode() == hand.description
        names.add(hand.description)
    assert "Pair of sixes" in names and (width < 7 or "Royal flush" in names)


@pytest.mark.parametrize(
    "text",
    ["As 10d,K♥", "asTD", " 2♧\t3♠\ufe0f\n", "", "As As", "A s", "1s", "Ax", "As K", "As;Kd", "♠"],
)
def test_cards_to_and_from_text_are_pythons(text):
    cards, count, written = ffi.new("uint8_t[5]"), ffi.new("size_t*"), ffi.new("char[15]")
    status = dh.dh_parse_cards(text.encode(), cards, 5, count)
    try:
        expected = parse_cards(text)
    except InputError:
        assert status == (dh.DH_ERROR_REPEATED_CARD if text == "As As" else dh.DH_ERROR_BAD_TEXT)
        return
    assert (status, tuple(cards[0 : count[0]])) == (dh.DH_OK, expected)
    assert dh.dh_format_cards(cards, count[0], written, 15) == dh.DH_OK
    assert ffi.string(written).decode() == format_cards(expected)


@pytest.mark.parametrize(("ranking", "size"), HAND_SIZES.items())
def test_each_ranking_gives_pythons_values_categories_and_names(ranking, size):
    rng, shown, value = random.Random(1), ffi.new("dh_shown_hand*"), ffi.new("uint16_t*")
    for _ in range(3_000):
        deck = rng.choice([range(52), [*range(16), *range(48, 52)], range(36, 52)])
        cards = rng.sample(deck, rng.randint(size, 7))
        hand = evaluate(cards, ranking)
        assert dh.dh_show_in(size, cards, len(cards), shown) == dh.DH_OK
        assert dh.dh_evaluate_in(size, cards, len(cards), value) == dh.DH_OK
        assert (value[0], shown.value, dh.dh_category_in(size, hand)) == (hand, hand, hand.category)
        assert list(shown.cards) == [*hand.cards, *[dh.DH_NO_CARD] * (5 - size)]
        assert ffi.string(shown.name).decode() == hand.description


def test_the_self_tests_checksums_are_those_that_the_rules_give():
    source = (Path(__file__).parents[2] / "csrc/kit/self_test.cpp").read_text()
    weights, last = [], 0
    for _ in range(52):
        weights.append((last := (last * 6364136223846793005 + 1442695040888963407) % 2**64) | 1)
    assert [int(number, 16) for number in re.findall("0x[0-9a-f]+", source)] == [
        sum(value * weight for value, weight in rulebook.weigh_hands(size, weights).items()) % 2**64
        for rulebook in map(Rulebook, (5, 3, 4))
        for size in range(rulebook.hand_size, rulebook.hand_size + 3)
    ]


# `table` is all of the library's tables as one array: the flushes first, and the other values last,
# ending in those of seven cards.
SELF_TEST = """
import ctypes, house, numpy
library = ctypes.CDLL(str(house.kit_paths().library))
size = 8192 + 4 * 10552 + 76016
table = numpy.ctypeslib.as_array((ctypes.c_uint16 * size).in_dll(library, "dh_tables_"))
sevens = table[-49205:]
{}
print(library.dh_self_test())
"""
FULL_HOUSES = "sevens[(7141 <= sevens) & (sevens < 7297)] = 1"


@pytest.mark.parametrize(
    ("fault", "portable"),
    [
        ("", "0"),
        (FULL_HOUSES, "0"),
        (FULL_HOUSES, "1"),
        ("table[0b1111100000000] -= 1", "1"),
        ("table[[0b101111, 0b110111]] = table[[0b110111, 0b101111]]", "1"),
        pytest.param("sevens[-100] += 1", "1", marks=pytest.mark.slow),
    ],
)
def test_the_self_test_catches_planted_faults(fault, portable):
    status = run(sys.executable, "-c", SELF_TEST.format(fault), DOUBLE_HOLDEM_PORTABLE=portable)
    assert int(status) == (dh.DH_ERROR_SELF_TEST if fault else dh.DH_OK)


def test_threads_share_the_library():
    batches = [deal(20_000, 7, seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda rows: many(dh.dh_evaluate_many, rows, ffi.NULL), batches))
    assert results == [(dh.DH_OK, evaluate_many(rows).tolist()) for rows in batches]
