import random
from itertools import combinations

import pytest

from house import InputError, parse_cards
from house.cards import DECK
from house.ranges import Range
from house.weighted_ranges import parse_weighted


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
        ("Axs", 48, "A2s+"),
        ("kXo", 132, "K2o+"),
        ("Qx", 160, "Q2+"),
        ("Kxs+", 92, "A2s+, K2s+"),
        ("Jxs-10xs", 68, "J2s+, T2s+"),
        ("4x-", 48, "42+, 32"),
        ("QJs-87s", 20, "QJs, JTs, T9s, 98s, 87s"),
        ("64o-86o", 36, "86o, 75o, 64o"),
        ("44-, A4s-", 30, "22-44, A2s-A4s"),
        ("AKhh, 89dc, AKss", 3, "AsKs, AhKh, 9c8d"),
        ("AhJh+, 9s8s-8s7s", 5, "AhKh, AhQh, AhJh, 9s8s, 8s7s"),
        ("4hxh", 2, "4h3h, 4h2h"),
    ],
)
def test_the_notation(typed, size, written):
    assert (len(Range.parse(typed)), str(Range.parse(typed))) == (size, written)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("AA, AY", "'AY' is not a range; write"),
        ("AAs", "a pair takes no s or o"),
        ("AsAs", "one card twice"),
        ("76s-T8s", "not a span"),
        ("Axs-K2s", "not a span"),
        ("2x", "not a range"),
        ("AKs:0.5", "has a weight"),
        ("12%", "percentage"),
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


def test_any_two_cards():
    assert [len(Range.parse(typed)) for typed in ("xx", "XXs", "xxo")] == [1326, 312, 936]


def test_a_plus_on_a_connector_climbs_for_a_player_and_keeps_its_meaning_in_a_file():
    assert parse_weighted("T9s+") == Range.parse("T9s, JTs, QJs, KQs, AKs")
    assert parse_weighted("T8s+") == Range.parse("T8s, T9s")
    stored = Range.parse("22+, T9s+")
    assert stored == Range.parse("22+, T9s") and str(stored) == "22+, T9s"
    assert len(stored.doubts) == 1 and "T9s+ is read as T9s alone" in stored.doubts[0]
    assert "T9s-AKs" in stored.doubts[0] and not Range.parse("AKs+, T8s+, Kx+").doubts


@pytest.mark.parametrize(
    "typed",
    [
        "QQ+,AKs:0.5,55:0.5",
        "QQ+:1, AKs: .50, 55 : 5e-1, 72o:0",
        "QQ+ AKs:50% 55:50 %",
        "QQ+:100,AKs:50,55:50",
        "QQ+,AKs@50,55@50",
        "QQ+, AKs (50%), 55(0.5)",
        "QQ+,[50]AKs,55[/50]",
        "[50.0]AKs[/50.0], [50.0]55[/50.0], [100]QQ+[/100]",
        "QQ+, 0.5:AKs, 0.5:55",
        "QQ+, 50:AKs, 50%55",
        "QQ+, AKs:1/2, 55:1/2",
        "AA, QQ+:0.1, KK, QQ, AKo:0, AK:0.5, 55:0.5",
        "QQ+, 55:0.5, AsKs: 0.5,AhKh: 0.5,KdAd: 0.5,AcKc: 0.5",
    ],
)
def test_each_spelling_of_weights(typed):
    held = parse_weighted(typed)
    assert str(held) == "QQ+, 55:0.5, AKs:0.5" and parse_weighted(str(held)) == held


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("AKs:0,25", "one weight or two parts"),
        ("AA:50, KK:0.5", "add a %"),
        ("AA:150", "above 100%"),
        ("AA:0", "no hand"),
        ("AA:0.5, AA:0.25", "two weights"),
        ("AA:-1", "write a weight as"),
        ("AA:1/0", "write a weight as"),
        ("[50]AA,KK", "write a weight as"),
        ("AY:0.5", "'AY' is not a range"),
        ("top 15%", "percentage"),
        ("5%-10%", "percentage"),
    ],
)
def test_a_weight_that_is_unclear_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        parse_weighted(typed)


def test_a_weight_of_one_means_what_its_notation_does():
    for typed in ("AA@1,KK", "[1]AA[/1],KK", "AA(1%),KK", "AA(1),KK(100)"):
        assert parse_weighted(typed) == parse_weighted("AA:1%,KK")
    assert parse_weighted("AA:1,KK") == parse_weighted("AA,KK")
    with pytest.raises(InputError, match="1% or 100%"):
        parse_weighted("AA(1),KK")
