"""What the dealer needs to qualify, in words that can be said at a table."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

from house.cards import DECK, RANKS
from house.game.amounts import format_amount
from house.game.model import Game
from house.game.words.phrases import a_hand, sentences
from house.ranges import Range

_Ranks = tuple[int, int]
"""Of two cards, the higher first."""

_EVERY_TWO: list[_Ranks] = list(combinations_with_replacement(reversed(range(len(RANKS))), 2))
_PAIRS = [ranks for ranks in _EVERY_TWO if ranks[0] == ranks[1]]
_UNPAIRED = [ranks for ranks in _EVERY_TWO if ranks[0] != ranks[1]]
_POINTS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11)


def qualifier_in_words(game: Game) -> str:
    """What the dealer needs, such as "a pair or better". It is empty if nothing is needed."""
    calls, line = game.dealer.calls, game.dealer.qualifies
    if calls:
        needs = "; or ".join(
            sentences(hands, against) for against, hands in calling_ranges(game).items()
        )
        return f"two hole cards with {needs}"
    return "" if line is None else f"{a_hand(line)} or better"


def calling_ranges(game: Game) -> dict[str, str]:
    """Each range in words, under "against a bet of 5", or under "" if there is only one."""
    calls = game.dealer.calls
    if isinstance(calls, Mapping):
        return {
            f"against a bet of {format_amount(size)}": calling_range_in_words(hands)
            for size, hands in calls.items()
        }
    return {"": calling_range_in_words(calls)} if calls else {}


def points_key(game: Game) -> str:
    """How points are counted, if the dealer calls by them."""
    if any("points" in words for words in calling_ranges(game).values()):
        return "An ace counts 11 points, a face card 10, and any other card its number."
    return ""


def calling_range_in_words(hands: Range) -> str:
    """Such as "a pair or 13+ points" or "K-8 or better".

    Points are blackjack's. A range that follows no such rule keeps its notation.
    """
    called = {ranks for ranks in _EVERY_TWO if hands.holds(_offsuit(ranks))}
    pairs = [ranks for ranks in _PAIRS if ranks in called]
    unpaired = [ranks for ranks in _UNPAIRED if ranks in called]
    if called == set(_EVERY_TWO):
        return "any ranks"
    if called == _with_points_of(called, among=_EVERY_TWO) and pairs != _PAIRS:
        return f"{min(map(_points, called))}+ points"
    if pairs == _PAIRS:
        if not unpaired:
            return "a pair"
        if set(unpaired) == _with_points_of(set(unpaired), among=_UNPAIRED):
            return f"a pair or {min(map(_points, unpaired))}+ points"
        if unpaired == _UNPAIRED[: len(unpaired)]:
            return f"{_name(unpaired[-1])} or better"
    elif not unpaired and pairs == _PAIRS[: len(pairs)]:
        return f"{_name(pairs[-1])} or a higher pair"
    return str(hands)


def _with_points_of(some: set[_Ranks], among: list[_Ranks]) -> set[_Ranks]:
    """All that have as many points as the lowest of some."""
    least = min(map(_points, some))
    return {ranks for ranks in among if _points(ranks) >= least}


def _points(ranks: _Ranks) -> int:
    return _POINTS[ranks[0]] + _POINTS[ranks[1]]


def _offsuit(ranks: _Ranks) -> tuple[int, int]:
    return DECK[4 * ranks[0] + 1], DECK[4 * ranks[1]]


def _name(ranks: _Ranks) -> str:
    return "-".join(RANKS[rank].replace("T", "10") for rank in ranks)
