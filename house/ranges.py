"""Ranges of two cards, in poker players' own notation: "77+, AKs, A2s-A5s, AsKs"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations, groupby, product
from typing import NamedTuple, Self

from house.cards import DECK, RANKS, SUIT_SYMBOLS, SUITS, Card
from house.errors import MalformedError, show

MAX_RANGE_LENGTH = 30_000  # room for all 1,326 hands, each with a weight

TwoCards = tuple[Card, Card]

_ACE = len(RANKS) - 1
_ANY_KICKER = -1
_SHAPE = re.compile(r"([2-9tjqka])([2-9tjqkax])([so]|[cdhs]{2}|)")
_HOW = "write hands such as AA, AKs, Axs, 77+, A2s-A5s, QJs-87s or AsKs, with commas between them"


@dataclass(frozen=True)
class Range:
    """A set of two-card hands. Three cards are in it if any two of them are."""

    pairs: frozenset[TwoCards]
    """The hands, each with its higher card first."""
    doubts: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    """A warning for each part that was typed and that other programs read another way."""

    @classmethod
    def parse(cls, typed: object) -> Self:
        """As a game or strategy file has it: in any letter case, with commas or spaces between.

        A plus only ever raises the lower card here, so 87s+ is 87s alone. Stored games mean that.
        """
        if isinstance(typed, cls):
            return typed
        pairs: set[TwoCards] = set()
        doubts = []
        for part in dict.fromkeys(re.findall(r"[^\s,;]+", tidy_range(typed))):
            if re.search(r"[:@(\[].*\d", part):
                raise MalformedError(
                    f"{show(part)} has a weight, but here a hand is either in a range or out of it"
                )
            hands, climbing = read_part(part), read_part(part, connectors_climb=True)
            pairs |= hands
            if hands != climbing:
                lowest = _read_shape(part[:-1], part)
                highest = lowest._replace(high=_ACE, low=_ACE - 1)
                doubts.append(
                    f"{part} is read as {lowest} alone; write {lowest}, or {lowest}-{highest} for "
                    "every connector from there up"
                )
        return cls(frozenset(pairs), doubts=tuple(doubts))

    def holds(self, cards: Sequence[int]) -> bool:
        """Whether any two of the cards are in the range."""
        return any(two in self.pairs for two in combinations(sorted(cards, reverse=True), 2))

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def by_rank(self) -> bool:
        """Whether it looks at ranks alone, as AK does and AKs does not."""
        return all(_hands(_Shape(high.rank, low.rank)) <= self.pairs for high, low in self.pairs)

    def __str__(self) -> str:
        return self._spelling

    @cached_property
    def _spelling(self) -> str:
        """One spelling for each set, however it was typed. Rules hashes depend on it."""
        left = set(self.pairs)

        def take_runs(series: list[_Shape]) -> Iterator[str]:
            """The runs that are wholly in the range, from a series that is listed from its top."""
            for is_whole, shapes in groupby(series, lambda shape: _hands(shape) <= left):
                if not is_whole:
                    continue
                run = list(shapes)
                left.difference_update(*map(_hands, run))
                if len(run) == 1:
                    yield str(run[0])
                elif run[0] == series[0]:
                    yield f"{run[-1]}+"
                else:
                    yield f"{run[-1]}-{run[0]}"

        downwards = range(_ACE, -1, -1)
        parts = list(take_runs([_Shape(rank, rank) for rank in downwards]))
        for high, suits in product(downwards, ("", "s", "o")):
            parts += take_runs([_Shape(high, low, suits) for low in reversed(range(high))])
        return ", ".join(parts + [f"{high}{low}" for high, low in sorted(left, reverse=True)])

    def __repr__(self) -> str:
        return f"Range.parse('{self}')"


ANY_TWO = Range(frozenset(combinations(DECK[::-1], 2)))


def tidy_range(typed: object) -> str:
    """A range's text with letters for suits, plain hyphens, and no space inside a part."""
    if isinstance(typed, list | tuple):
        typed = ", ".join(map(str, typed))
    if isinstance(typed, Mapping | bool):
        raise MalformedError(f"{show(typed)} is not a range; {_HOW}")
    text = str(typed).translate(SUIT_SYMBOLS)
    if len(text) > MAX_RANGE_LENGTH:
        raise MalformedError(f"a range may have up to {MAX_RANGE_LENGTH:,} characters")
    text = " ".join(text.split()).replace(" +", "+")
    if not text.strip(" ,;"):
        raise MalformedError(f"this range is empty; {_HOW}")
    return re.sub(" ?[-–—−] ?", "-", text)


def read_part(typed: str, *, connectors_climb: bool = False) -> frozenset[TwoCards]:
    """The hands of one part of a range. With `connectors_climb`, 87s+ is 87s, 98s and so on up."""
    if "%" in typed:
        raise MalformedError(
            f"{show(typed)} is a percentage of hands, and no one order of hands is standard; list "
            "the hands, as in 77+,ATs+,KQs"
        )
    if anything := re.fullmatch("xx([so]?)", typed, re.IGNORECASE):
        shapes = [_Shape(high, _ANY_KICKER, anything[1].lower()) for high in range(_ACE + 1)]
        if not anything[1]:
            return ANY_TWO.pairs
    elif typed.endswith("+"):
        first = _read_shape(typed[:-1], typed)
        shapes = _span(first, _highest_like(first, connectors_climb), typed)
    elif typed.endswith("-"):
        first = _read_shape(typed[:-1], typed)
        shapes = _span(first, _lowest_like(first), typed)
    elif "-" in typed:
        first, last = (_read_shape(end, typed) for end in typed.split("-", 1))
        shapes = _span(first, last, typed)
    else:
        shapes = [_read_shape(typed, typed)]
    return frozenset().union(*map(_hands, shapes))


class _Shape(NamedTuple):
    """Two ranks and their suits: "" for any, "s", "o", or a suit for each card, as in "hd"."""

    high: int
    low: int
    suits: str = ""

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suits


@cache
def _hands(shape: _Shape) -> frozenset[TwoCards]:
    lows = range(shape.high) if shape.low == _ANY_KICKER else [shape.low]
    hands = set()
    for low, high_suit, low_suit in product(lows, range(4), range(4)):
        first, second = DECK[4 * shape.high + high_suit], DECK[4 * low + low_suit]
        spellings = ("", "s" if high_suit == low_suit else "o", SUITS[high_suit] + SUITS[low_suit])
        if first != second and shape.suits in spellings:
            hands.add((max(first, second), min(first, second)))
    return frozenset(hands)


def _read_shape(text: str, part: str) -> _Shape:
    text = text.lower().replace("10", "t")
    text = re.sub(r"^(.)([cdhs])(.)([cdhs])$", r"\1\3\2\4", text)  # AhKd is also written AKhd
    found = _SHAPE.fullmatch(text)
    if not found or text.startswith("2x"):
        raise MalformedError(f"{show(part)} is not a range; {_HOW}")
    first, second, suits = found.groups()
    high = RANKS.index(first.upper())
    low = _ANY_KICKER if second == "x" else RANKS.index(second.upper())
    if high == low and len(suits) == 1:
        raise MalformedError(f"{show(part)}: a pair takes no s or o; write {first.upper() * 2}")
    if high == low and suits and suits[0] == suits[1]:
        raise MalformedError(f"{show(part)} names one card twice; change a suit")
    return _Shape(high, low, suits) if high >= low else _Shape(low, high, suits[::-1])


def _highest_like(shape: _Shape, connectors_climb: bool) -> _Shape:
    if shape.low == _ANY_KICKER:
        return shape._replace(high=_ACE)
    gap = shape.high - shape.low
    if gap == 0 or (gap == 1 and connectors_climb):
        return shape._replace(high=_ACE, low=_ACE - gap)
    return shape._replace(low=shape.high - 1)


def _lowest_like(shape: _Shape) -> _Shape:
    if shape.low == _ANY_KICKER:
        return shape._replace(high=1)
    if shape.high == shape.low:
        return shape._replace(high=0, low=0)
    return shape._replace(low=0)


def _span(first: _Shape, last: _Shape, part: str) -> list[_Shape]:
    """Both ends and all between. One card moves, or both do and keep their gap."""
    start, end = sorted((first, last))
    kinds = {(one.high == one.low, one.low == _ANY_KICKER, one.suits) for one in (start, end)}
    if len(kinds) == 1:
        highs, gap = range(start.high, end.high + 1), start.high - start.low
        if start.low == _ANY_KICKER:
            return [start._replace(high=high) for high in highs]
        if start.high == end.high:
            return [start._replace(low=low) for low in range(start.low, end.low + 1)]
        if end.high - end.low == gap:
            return [start._replace(high=high, low=high - gap) for high in highs]
    raise MalformedError(
        f"{show(part)} is not a span; its ends are two pairs, as in JJ-KK, or have the same high "
        "card, as in A2s-A5s, or the same gap, as in QJs-87s. List other hands one by one"
    )
