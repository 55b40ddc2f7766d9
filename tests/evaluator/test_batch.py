import threading
import tracemalloc
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from phevaluator import evaluate_cards

from house import IllegalError, MalformedError, evaluate, evaluate_v
from house.evaluator.batch import evaluate_many, evaluate_v_many
from tests.evaluator.helpers import deal


def oracle(rows):
    return [7463 - evaluate_cards(*row) for row in np.asarray(rows).tolist()]


def test_all_7462_values_are_in_phevaluators_order():
    unsuited = [
        [4 * rank + place % 4 for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 5)
        if ranks[0] != ranks[4]
    ]
    rows = unsuited + list(combinations(range(0, 52, 4), 5))
    values = evaluate_many(rows).tolist()
    assert values == oracle(rows) == list(map(evaluate, rows))
    assert sorted(values) == list(range(1, 7463))


@pytest.mark.parametrize("width", [5, 6, 7])
def test_random_hands_have_phevaluators_values(width):
    rows = deal(30_000, width)
    values = evaluate_many(rows)
    assert values.dtype == np.uint16
    assert values.tolist() == oracle(rows)


@pytest.mark.parametrize("width", [6, 7, 8])
def test_v_rows_are_the_point_the_outer_cards_and_the_board(width):
    rows = deal(2_000, width)
    expected = [evaluate_v(row[:3], row[0], row[3:]) for row in rows.tolist()]
    assert evaluate_v_many(rows).tolist() == expected


def unaligned(rows):
    return np.frombuffer(b"\0" + rows.astype(np.int32).tobytes(), np.int32, offset=1).reshape(-1, 7)


FORMS = {
    **{
        name: lambda rows, name=name: rows.astype(name)
        for name in ("i1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4")
    },
    "lists": np.ndarray.tolist,
    "by column": np.asfortranarray,
    "some columns of more": lambda rows: np.hstack([rows, rows])[:, 3:10],
    "every other row": lambda rows: np.repeat(rows.astype(np.int16), 2, axis=0)[::2],
    "backwards": lambda rows: rows[::-1].copy()[::-1, ::-1],
    "unaligned and read-only": unaligned,
    "nothing masked": np.ma.array,
}


@pytest.mark.parametrize("form", FORMS)
def test_any_dtype_and_strides(form):
    rows = deal(5_000, 7)
    assert (evaluate_many(FORMS[form](rows)) == evaluate_many(rows)).all()


@pytest.mark.parametrize("empty", [[], np.empty((0, 7), np.int64)])
def test_no_hands_have_no_values(empty):
    assert evaluate_many(empty).shape == evaluate_v_many(empty).shape == (0,)


@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_threads_give_the_same_values_and_the_first_fault(threads, dtype):
    block = deal(1_001, 7)
    rows = np.tile(block, (400, 1)).astype(dtype)
    assert (evaluate_many(rows, threads=threads) == np.tile(evaluate_many(block), 400)).all()
    rows[399_000, 0] = 99
    rows[140_001] = [51, 1, 2, 3, 4, 5, 51]
    with pytest.raises(IllegalError, match=r"^row 140001: As appears more than once$"):
        evaluate_many(rows, threads=threads)


@pytest.mark.parametrize(
    ("dtype", "card"),
    [("u1", 52), ("u1", 255), ("i1", -1), ("i2", 256 + 9), ("i4", -247), ("i8", 2**32 + 9)],
)
@pytest.mark.parametrize("row", [0, 40, 99])
def test_an_unknown_card_is_refused_by_row(dtype, card, row):
    rows = np.tile(np.arange(8, dtype=dtype), (100, 1))
    rows[row, 3] = card
    for call, cards in (evaluate_many, rows[:, :7]), (evaluate_v_many, rows):
        with pytest.raises(MalformedError, match=f"^row {row}: unknown card {card}:"):
            call(cards)


def test_the_outer_cards_of_a_v_may_not_be_the_same():
    with pytest.raises(IllegalError, match="row 0: 2d appears more than once"):
        evaluate_v_many([[0, 1, 1, 3, 4, 5]] * 64)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (np.arange(7), r"shape \(n, 5 to 7\).* not \(7,\)"),
        (deal(3, 4), r"not \(3, 4\)"),
        (deal(3, 8), r"not \(3, 8\)"),
        (deal(3, 7) * 1.0, "integers from 0 to 51, not float64"),
        (deal(3, 7) > 9, "not bool"),
        ([["As", "Ks", "Qs", "Js", "Ts"]], "parse_cards reads text"),
        ([range(7), range(7), range(6)], "row 0 has 7 cards and row 2 has 6"),
        (np.ma.masked_equal([range(5), range(1, 6)], 5), "row 1: a card is masked"),
    ],
)
def test_what_is_not_an_array_of_hands_is_refused(cards, message):
    with pytest.raises((IllegalError, MalformedError), match=message):
        evaluate_many(cards)


@pytest.mark.parametrize("threads", [0, 257, 1.5])
def test_a_bad_number_of_threads_is_refused(threads):
    with pytest.raises(ValueError, match="threads must be"):
        evaluate_many(deal(1, 7), threads=threads)


def test_only_the_result_is_allocated():
    rows = np.tile(deal(1_000, 7), (1_000, 1))
    evaluate_many(rows[:1])
    tracemalloc.start()
    values = evaluate_many(rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert values.nbytes <= peak < values.nbytes + 100_000


def test_other_python_threads_run_meanwhile():
    """Every row is the same memory, so only a change made during the call gives two values."""
    hand = np.array([0, 9, 18, 27, 36], np.uint8)
    stop = threading.Event()

    def change_a_card():
        while not stop.is_set():
            hand[4] = 36
            stop.wait(0.001)
            hand[4] = 48
            stop.wait(0.001)

    changer = threading.Thread(target=change_a_card)
    changer.start()
    try:
        rows = np.broadcast_to(hand, (4_000_000, 5))
        assert any(np.ptp(evaluate_many(rows)) for _ in range(100))
    finally:
        stop.set()
        changer.join()
