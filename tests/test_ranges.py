import random
from itertools import combinations

import pytest

from house import InputError, parse_cards
from house.cards import DECK
from house.ranges import Range


@pytest.mark.parametrize(
    ("typed", "size", "written"),
    [
        ("AA", 6, "AA"),
        ("aks", 4, "AKs"),
        ("KAo", 12, "AKo"),
        ("AKs AKo", 16, "AK"),
        ("77+", 48, "77+"),
        ("K10s+", 12, "KTs+"),
        ("92+", 112, "92+"),
        ("KK - JJ", 18, "JJ-KK"),
        ("A5s–A2s", 16, "A2s-A5s"),
        ("K♠A♠, 22", 7, "22, AsKs"),
        ("K2s+, K5o+", 140, "K5+, K2s-K4s"),
        (22, 6, "22"),
    ],
)
def test_the_notation(typed, size, written):
    assert (len(Range.parse(typed)), str(Range.parse(typed))) == (size, written)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("AA, AX", "'AX' is not a range; write"),
        ("AAs", "a pair takes no s or o"),
        ("AsAs", "one card twice"),
        ("76s-T9s", "not a span"),
        ("22-AK", "not a span"),
        ("A2s-A5o", "not a span"),
        (" , ", "empty"),
    ],
)
def test_a_bad_range_names_the_part_and_the_mend(typed, message):
    with pytest.raises(InputError, match=message):
        Range.parse(typed)


def test_three_cards_are_in_a_range_if_any_two_are():
    assert Range.parse("AKs").holds(parse_cards("Kh 2c Ah"))
    assert not Range.parse("AKs").holds(parse_cards("Kh 2h Ac"))


def test_whether_a_range_looks_at_ranks_alone():
    assert Range.parse("AKs AKo, 22").by_rank
    assert not Range.parse("AKs, 22").by_rank and not Range.parse("AsAh").by_rank


def test_any_set_reads_back_from_its_spelling():
    rng, pairs = random.Random(1), list(combinations(DECK[::-1], 2))
    for size in (1, 50, 1000, 1300, 1326):
        hands = Range(frozenset(rng.sample(pairs, size)))
        assert Range.parse(str(hands)) == hands
