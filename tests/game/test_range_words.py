import pytest

from house.game.words.ranges import range_in_words
from house.ranges import Range


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("22+, A6+, K7+, Q7+, J7+, T7+, 98", "a pair or 17 blackjack points"),
        ("22+, A2+, K2+, Q2+, J2+, T2+, 92+, 83+, 74+, 65", "a pair or 11 blackjack points"),
        ("TT+, A9+, KT+, QT+, JT", "20 blackjack points"),
        ("22+, A2+, K9+", "any pair, any ace or king-nine to king-queen"),
        ("66+, KQ", "a pair of sixes to aces or king-queen"),
        ("JJ-KK, A2s-A5s", "a pair of jacks to kings or suited ace-two to ace-five"),
    ],
)
def test_a_range_is_said_without_its_notation(typed, words):
    assert range_in_words(Range.parse(typed)) == words
