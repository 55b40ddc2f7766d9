"""The exhaustive proof of the evaluator, on this machine and this build."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import comb

import house._core as _core
from house.arguments import thread_count
from house.cards import DECK, RANKS, Category, hand_size
from house.evaluator.combinatorics import Rulebook

SIZES = (5, 6, 7)
SHORT_RANKINGS = ("four-card", "three-card")
V_SAMPLES_PER_BOARD = 2_000_000

# They are odd, so one wrong value among all the hands always changes the checksum.
CARD_WEIGHTS = tuple(
    int.from_bytes(hashlib.sha256(str(card).encode()).digest()[:8]) | 1 for card in DECK
)


@dataclass(frozen=True)
class Findings:
    """What is true of all the hands of one size."""

    counts: dict[int, int]
    """How many hands have each value."""
    categories: dict[Category, int]
    """How many hands are of each kind."""
    checksum: int
    """The sum over all hands of the value times its cards' weights, modulo 2^64."""


@dataclass(frozen=True)
class SizeCheck:
    """The check of all the hands of one size."""

    cards: int
    """How many cards each hand has."""
    found: Findings
    """What the evaluator gave."""
    expected: Findings
    """What the rules of poker give."""
    disagreements: int
    """Hands on which some batch path differs from the value of the hand alone."""

    @property
    def passed(self) -> bool:
        """Whether the two agree, on every path."""
        return self.found == self.expected and not self.disagreements


@dataclass(frozen=True)
class RankingCheck:
    """The check of the three-card or the four-card ranking."""

    ranking: str
    """Its name."""
    counts: SizeCheck
    """The hands of just so many cards, against combinatorics."""
    hands: int
    """How many sets of so many cards, or of more up to seven, were valued."""
    disagreements: int
    """How many of those were given a value other than that of their best hand by the rules."""

    @property
    def passed(self) -> bool:
        """Whether the counts and every value are right."""
        return self.counts.passed and not self.disagreements


@dataclass(frozen=True)
class Verification:
    """What `verify` found. `passed` is the verdict."""

    batch_path: str
    """The path that batches take here, such as "avx2"."""
    sizes: tuple[SizeCheck, ...]
    """The checks of the hands of 5, 6 and 7 cards."""
    v_hands: int
    """How many random V hands were tried."""
    v_disagreements: int
    """On how many of those some path gave a wrong value."""
    paths: tuple[str, ...] = ()
    """Every batch path that this processor can run. All were checked."""
    rankings: tuple[RankingCheck, ...] = ()
    """The checks of the four-card and three-card rankings."""

    @property
    def passed(self) -> bool:
        """Whether every check passed."""
        return all(one.passed for one in self.sizes + self.rankings) and not self.v_disagreements


def verify(
    *, threads: int | None = None, progress: Callable[[float], None] | None = None
) -> Verification:
    """Put every hand of each ranking through every path, and hold the result to the rules."""
    rulebook, threads = Rulebook(), thread_count(threads)
    each_ranking = sum(comb(52, size) for size in SIZES)
    whole, done = each_ranking * (1 + len(SHORT_RANKINGS)), 0

    def next_part(hands: int) -> Callable[[float], None] | None:
        nonlocal done
        start, done = done, done + hands
        return progress and (lambda share: progress((start + share * hands) / whole))

    checks = []
    for size in SIZES:
        census = _core.take_census(size, CARD_WEIGHTS, threads, next_part(comb(52, size)))
        checks.append(_check_size(size, rulebook, census, "five-card"))
    rankings = [_check_ranking(name, threads, next_part(each_ranking)) for name in SHORT_RANKINGS]
    boards, paths = (3, 4, 5), tuple(_core.batch_paths())
    return Verification(
        batch_path=paths[-1],
        paths=paths,
        sizes=tuple(checks),
        rankings=tuple(rankings),
        v_hands=V_SAMPLES_PER_BOARD * len(boards),
        v_disagreements=sum(
            _core.count_v_disagreements(board, V_SAMPLES_PER_BOARD, 0) for board in boards
        ),
    )


def _check_ranking(
    name: str, threads: int, progress: Callable[[float], None] | None
) -> RankingCheck:
    size = hand_size(name)
    rulebook, definition = Rulebook(size), [0] * (2 * len(RANKS) ** size)
    for (ranks, suited), value in rulebook.hands.items():
        number = sum(rank * len(RANKS) ** place for place, rank in enumerate(ranks))
        definition[2 * number + suited] = value
    by_size = _core.prove_short_ranking(
        size, max(SIZES), definition, CARD_WEIGHTS, threads, progress
    )
    return RankingCheck(
        name,
        _check_size(size, rulebook, by_size[0], name),
        hands=sum(sum(census.counts) for census in by_size),
        disagreements=sum(census.disagreements for census in by_size),
    )


def _check_size(size: int, rulebook: Rulebook, census: _core.Census, ranking: str) -> SizeCheck:
    weighed = rulebook.weigh_hands(size, CARD_WEIGHTS)
    expected = _findings(
        rulebook.weigh_hands(size, [1] * len(DECK)),
        rulebook.categories.__getitem__,
        checksum=sum(value * weight for value, weight in weighed.items()) % 2**64,
    )
    found = _findings(
        dict(enumerate(census.counts)),
        lambda value: Category.of(value, ranking) if value else None,
        checksum=census.checksum,
    )
    return SizeCheck(size, found, expected, census.disagreements)


def _findings(
    counts: Mapping[int, int], category_of: Callable[[int], Category | None], *, checksum: int
) -> Findings:
    occurring = {value: count for value, count in counts.items() if count}
    totals: Counter[Category | None] = Counter()
    for value, count in occurring.items():
        totals[category_of(value)] += count
    return Findings(occurring, {category: totals[category] for category in Category}, checksum)
