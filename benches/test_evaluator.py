"""The evaluator beside its peers from PyPI: the same random hands, each in the form it likes best.

Every run also checks the answers, so that nobody is timed on doing less.
"""

from functools import partial
from itertools import starmap

import numpy as np
import pytest

import house
from house.cards import DECK
from house.equities import equity
from house.evaluator.batch import evaluate_many, evaluate_v_many
from house.evaluator.c_kit import load_kit
from tests.evaluator.helpers import assert_same_order, deal

BATCH = 1_000_000
SINGLES = 10_000


@pytest.fixture(scope="module")
def hands():
    return deal(BATCH, 7)


@pytest.fixture(scope="module")
def v_hands():
    return deal(BATCH, 8)


@pytest.fixture(scope="module")
def pf_evaluate():
    """pokerfast's compiled call, without its Python wrapper and into an array made beforehand."""
    pytest.importorskip("pokerfast")
    from pokerfast.equity import _load

    def prepare(cards):
        values = np.empty(len(cards), np.uint16)
        arguments = cards.tobytes(), *cards.shape, np.ctypeslib.as_ctypes(values)
        return partial(_load().pf_evaluate, *arguments), values

    return prepare


def test_pf_evaluate(measure, hands, pf_evaluate):
    work, values = pf_evaluate(hands)
    assert measure("pf_evaluate", work, hands=BATCH) == 0
    assert_same_order(evaluate_many(hands), values)


def test_pf_evaluate_on_both_hands_of_a_v(measure, v_hands, pf_evaluate):
    work, values = pf_evaluate(np.vstack([np.delete(v_hands, outer, axis=1) for outer in (1, 2)]))
    assert measure("pf_evaluate twice", work, hands=BATCH) == 0
    assert_same_order(evaluate_v_many(v_hands), values.reshape(2, -1).max(axis=0))


def test_evaluate_many(measure, hands):
    versus = {"pf_evaluate": 3}
    values = measure("evaluate_many", lambda: evaluate_many(hands), hands=BATCH, versus=versus)
    assert values[-1] == house.evaluate(hands[-1])


def test_evaluate_many_from_int64(measure, hands):
    wide, versus = hands.astype(np.int64), {"pf_evaluate": None}
    values = measure(
        "evaluate_many, int64", lambda: evaluate_many(wide), hands=BATCH, versus=versus
    )
    assert (values == evaluate_many(hands)).all()


@pytest.mark.parametrize("threads", [1, 2])
def test_evaluate_many_beyond_the_cache(measure, hands, threads):
    many = np.tile(hands, (20, 1))
    values = measure(
        f"20 M hands, threads={threads}",
        lambda: evaluate_many(many, threads=threads),
        hands=len(many),
        versus={"20 M hands, threads=1" if threads > 1 else "pf_evaluate": None},
    )
    assert (values[-BATCH:] == evaluate_many(hands)).all()


@pytest.mark.parametrize("ranking", ["four-card", "three-card"])
def test_short_ranking(measure, hands, ranking):
    values = measure(
        f"evaluate_many, {ranking}", lambda: evaluate_many(hands, ranking=ranking), hands=BATCH
    )
    assert values[-1] == house.evaluate(hands[-1], ranking)


def test_evaluate_v_many(measure, v_hands):
    versus = {"pf_evaluate twice": None}
    values = measure(
        "evaluate_v_many", lambda: evaluate_v_many(v_hands), hands=BATCH, versus=versus
    )
    assert values[-1] == house.evaluate_v(v_hands[-1, :3], v_hands[-1, 0], v_hands[-1, 3:])


@pytest.mark.parametrize("name", ["dh_evaluate_many_unchecked", "dh_evaluate_v_many_unchecked"])
def test_c_interface(measure, hands, v_hands, name):
    ffi, library = load_kit()
    cards, checked = (v_hands, evaluate_v_many) if "_v_" in name else (hands, evaluate_many)
    values, call = np.empty(BATCH, np.uint16), getattr(library, name)
    source, target = ffi.from_buffer("uint8_t[]", cards), ffi.from_buffer("uint16_t[]", values)
    assert measure(name, lambda: call(source, *cards.shape, target), hands=BATCH) == library.DH_OK
    assert (values == checked(cards)).all()


def one_call_each(measure, label, call, parsed, versus=None):
    def work():
        for hand in parsed:
            call(hand)

    measure(label, work, hands=len(parsed), versus=versus)
    return list(map(call, parsed))


def test_pkrbot(measure, hands):
    pkrbot = pytest.importorskip("pkrbot")
    deck = [pkrbot.Card(str(card)) for card in DECK]
    parsed = [[deck[card] for card in hand] for hand in hands[:SINGLES]]
    values = one_call_each(measure, "pkrbot", pkrbot.evaluate, parsed)
    assert_same_order(evaluate_many(hands[:SINGLES]), values)


@pytest.mark.parametrize("label", ["phevaluator", "phevaluator's private C call"])
def test_phevaluator(measure, hands, label):
    from phevaluator import _pheval, evaluate_cards

    call = evaluate_cards if label == "phevaluator" else _pheval.evaluate_7cards
    parsed = [tuple(hand) for hand in hands[:SINGLES].tolist()]

    def work():
        for hand in parsed:
            call(*hand)

    measure(label, work, hands=SINGLES)
    assert (7463 - evaluate_many(parsed)).tolist() == list(starmap(call, parsed))


def test_evaluate(measure, hands):
    parsed = [[DECK[card] for card in hand] for hand in hands[:SINGLES]]
    versus = {"pkrbot": 1, "phevaluator": None, "phevaluator's private C call": None}
    values = one_call_each(measure, "evaluate", house.evaluate, parsed, versus)
    assert values == evaluate_many(parsed).tolist()


@pytest.mark.parametrize(
    "holes",
    ["AsKs QdQh", "AsKs QdQh JcTc 9h8h 5s5d Ad2c", "AKs random", "QQ+,AK 22+,AQ", "AhKh9c QsQd2c"],
)
def test_exact_equity_before_the_flop(measure, holes):
    result = measure(f"equity {holes}", lambda: equity(holes.split(), threads=1), rounds=3)
    assert result.exact
