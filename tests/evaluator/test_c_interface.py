"""The shared library in the installed package, through cffi."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from house import Category, _core
from house.evaluator.batch import evaluate_many, evaluate_v_many
from tests.evaluator.helpers import deal, load_library

ffi, dh = load_library()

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
    assert len({ffi.string(dh.dh_status_message(code)) for code in range(6)}) == 6
    assert ffi.string(dh.dh_status_message(-1)) == b"unknown status"
    assert {ffi.string(dh.dh_category_name(code)) for code in (-1, 10)} == {b"no category"}


def test_threads_share_the_library():
    batches = [deal(20_000, 7, seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda rows: many(dh.dh_evaluate_many, rows, ffi.NULL), batches))
    assert results == [(dh.DH_OK, evaluate_many(rows).tolist()) for rows in batches]
