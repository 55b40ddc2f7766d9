"""Ranges of two cards, in poker players' own notation: "77+, AKs, A2s-A5s, AsKs"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, groupby, product
from typing import Self

from house.cards import DECK, RANKS, SUIT_SYMBOLS, Card
from house.errors import MalformedError, show

MAX_RANGE_LENGTH = 10_000

TwoCards = tuple[Card, Card]

_HAND = r"([2-9tjqka])([2-9tjqka])([so]?)"
_PART = re.compile(rf"{_HAND}(?:(\+)|-{_HAND})?")
_HOW = "write hands such as AA, AKs, KQo, 77+, JJ-KK, A2s-A5s or AsKs, with commas between them"


@dataclass(frozen=True)
class Range:
    """A set of two-card hands. Three cards are in it if any two of them are."""

    pairs: frozenset[TwoCards]
    """Each with its higher card first."""

    @classmethod
    def parse(cls, typed: object) -> Self:
        """From text in any letter case, its parts joined by commas or spaces."""
        if isinstance(typed, cls):
            return typed
        if isinstance(typed, list | tuple):
            typed = ", ".join(map(str, typed))
        if isinstance(typed, Mapping | bool):
            raise MalformedError(f"{show(typed)} is not a range; {_HOW}")
        text = str(typed).translate(SUIT_SYMBOLS)
        if len(text) > MAX_RANGE_LENGTH:
            raise MalformedError(f"a range may have up to {MAX_RANGE_LENGTH:,} characters")
        text = re.sub(r"\s+(?=\+)", "", re.sub(r"\s*[-–—−]\s*", "-", " ".join(text.split())))
        parts = dict.fromkeys(re.findall(r"[^\s,;]+", text))
        if not parts:
            raise MalformedError(f"this range is empty; {_HOW}")
        return cls(frozenset(pair for part in parts for pair in _read(part)))

    def holds(self, cards: Sequence[int]) -> bool:
        """Whether any two of the cards are in the range."""
        return any(two in self.pairs for two in combinations(sorted(cards, reverse=True), 2))

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def by_rank(self) -> bool:
        """Whether it looks at ranks alone, as AK does and AKs does not."""
        return all(_hand(high.rank, low.rank, "") <= self.pairs for high, low in self.pairs)

    def __str__(self) -> str:
        return self._spelling

    @cached_property
    def _spelling(self) -> str:
        """One spelling for each set, however it was typed. Rules hashes depend on it."""
        left = set(self.pairs)

        def take(hands: dict[str, frozenset[TwoCards]]) -> Iterator[str]:
            """Runs of whole hands, from one series that is listed from its top."""
            for whole, run in groupby(hands, lambda name: hands[name] <= left):
                if whole:
                    names = list(run)
                    left.difference_update(*(hands[name] for name in names))
                    if len(names) == 1:
                        yield names[0]
                    else:
                        top = names[0] == next(iter(hands))
                        yield names[-1] + ("+" if top else f"-{names[0]}")

        down = range(len(RANKS) - 1, -1, -1)
        parts = list(take({RANKS[rank] * 2: _hand(rank, rank, "") for rank in down}))
        for high, suits in product(down, ("", "s", "o")):
            below = reversed(range(high))
            parts += take({RANKS[high] + RANKS[n] + suits: _hand(high, n, suits) for n in below})
        return ", ".join(parts + [f"{high}{low}" for high, low in sorted(left, reverse=True)])

    def __repr__(self) -> str:
        return f"Range.parse('{self}')"


ANY_TWO = Range(frozenset(combinations(DECK[::-1], 2)))


@cache
def _hand(high: int, low: int, suits: str) -> frozenset[TwoCards]:
    return frozenset(
        (first, second)
        for first, second in product(DECK[4 * high : 4 * high + 4], DECK[4 * low : 4 * low + 4])
        if first > second and suits in ("", "s" if first.suit == second.suit else "o")
    )


def _read(typed: str) -> frozenset[TwoCards]:
    part = typed.lower().replace("10", "t")
    if re.fullmatch("([2-9tjqka][cdhs]){2}", part):
        first, second = Card(part[:2]), Card(part[2:])
        if first == second:
            raise MalformedError(f"{show(typed)} names one card twice; change a suit")
        return frozenset([(max(first, second), min(first, second))])
    if not (found := _PART.fullmatch(part)):
        raise MalformedError(f"{show(typed)} is not a range; {_HOW}")
    high, low, suits = _ranks(typed, *found.group(1, 2, 3))
    end = low
    if found[4]:
        end = len(RANKS) - 1 if high == low else high - 1
    elif found[5]:
        other, end, other_suits = _ranks(typed, *found.group(5, 6, 7))
        if (high == low) != (other == end) or (
            high != low and (high, suits) != (other, other_suits)
        ):
            raise MalformedError(
                f"{show(typed)} is not a span; its ends are two pairs, as in JJ-KK, or differ only "
                "in the lower card, as in A2s-A5s. List other hands one by one"
            )
    span = range(min(low, end), max(low, end) + 1)
    return frozenset().union(*(_hand(n if high == low else high, n, suits) for n in span))


def _ranks(typed: str, first: str, second: str, suits: str) -> tuple[int, int, str]:
    if first == second and suits:
        raise MalformedError(f"{show(typed)}: a pair takes no s or o; write {first.upper() * 2}")
    low, high = sorted(RANKS.index(rank.upper()) for rank in (first, second))
    return high, low, suits
