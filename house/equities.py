"""Each hand's share of the pot."""

import math
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import house._core as _core
from house.arguments import thread_count, whole_number
from house.cards import Card, CardsLike, format_cards, parse_cards, require_count
from house.errors import IllegalError, InputError
from house.ranges import Range, TwoCards
from house.weighted_ranges import ANY_HAND, Layer, WeightedRange, layers_of, parse_weighted

RANDOM = "random"
DEFAULT_SAMPLES = 250_000
_MOST_SAMPLES = 10**12
_LARGEST_SEED = 2**64 - 1

# Of one core, as estimated. Known hands alone never come near it.
_MOST_SECONDS_TO_COUNT = 15.0

# Ranges that seldom fit together get fewer samples by default, so as to take about as long.
_MOST_TRIES = 300_000_000

# Weighted ranges are counted in layers, with one count for each choice of a layer for every seat.
_MOST_COUNTS_UNASKED, _MOST_COUNTS = 20_000, 10_000_000

# What a range has and a list of cards has not: two ranks together, an x in a suit, or a sign.
_SIGN_OF_A_RANGE = re.compile(
    r"(?<![^\s,;])(10|[2-9tjqkax]){2}|[cdhs]x[cdhs]|[-+%:@(\[]", re.IGNORECASE
)

Cards = tuple[Card, ...]
Splits = Sequence[int]  # entry n counts the showdowns won as one of n winners, and 0 those lost


@dataclass(frozen=True)
class HandEquity:
    """One hand's share of the pot, and how often it wins and ties."""

    cards: Cards
    """Its known cards; none for a range or a random hand."""
    point: Card | None
    """The point that was given for it, if any."""
    equity: Fraction
    """The mean share of the pot."""
    win: Fraction
    """How often it takes the whole pot."""
    tie: Fraction
    """How often it shares the pot."""
    standard_error: float
    """The standard error of `equity`; 0 when exact."""
    by_point: dict[Card, Fraction]
    """If its point is not yet set: the equity it would have by setting each card now."""
    range: Range | None = None
    """The range that it stands for, if any. One with weights also has `weights`, by hand."""


@dataclass(frozen=True)
class Equity:
    """What `equity` found: each hand's share, and whether it was counted or sampled."""

    hands: tuple[HandEquity, ...]
    """The hands, in the order given."""
    board: Cards
    """The cards already on the board."""
    dead: Cards
    """The cards known to be out of the deck."""
    showdowns: int
    """How many showdowns were counted or sampled."""
    seed: int | None
    """What repeats a sampled result; None when exact."""
    hole_cards: int = 2
    """How many cards each hand has: 2 or 3."""

    @property
    def exact(self) -> bool:
        """Whether every showdown was counted."""
        return self.seed is None


def equity(
    hands: Iterable[CardsLike | Range],
    *,
    board: CardsLike = (),
    points: CardsLike = (),
    dead: CardsLike = (),
    hole_cards: int | None = None,
    exact: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Equity:
    """The pot shares of 2 to 10 hands. Each is cards, a range such as "QQ+, AK", or "random".

    All have two cards or all have three: as many as the known hands, or `hole_cards`, or else two.
    A range may have weights, as in "QQ+, AK:0.5". Three cards are in a range if any two of them
    are, with the largest weight of any two.

    `points` names the cards that are already set as points. Any other three-card hand sets its
    point on seeing the flop, or now if the flop is out: it takes the one with the highest mean
    final value, knowing only its own cards and the board so far.

    Every showdown is counted if that takes only seconds, or if `exact` asks for it. Otherwise, or
    if `samples` is given, deals are sampled.
    """
    if exact and samples is not None:
        raise IllegalError("ask for an exact count or for samples, not both")
    holes, ranges, hole_size = _parse_holes(hands, hole_cards)
    board, dead = _parse_rest(holes, hole_size, board, dead)
    places = _place_points(holes, points)
    threads = thread_count(threads)
    seed = whole_number(secrets.randbits(32) if seed is None else seed, 0, _LARGEST_SEED, "seed")

    def matchup_of(pairs: Sequence[list[TwoCards]]) -> _core.Matchup:
        return _core.Matchup(
            hole_size=hole_size, holes=holes, ranges=pairs, points=places, board=board, dead=dead
        )

    pairs = [list(held.pairs) if held else [] for held in ranges]
    matchup = matchup_of(pairs)
    if not matchup.may_be_dealt():
        raise _cannot_be_dealt(ranges, {*board, *dead}.union(*holes))
    weighted = any(isinstance(held, WeightedRange) for held in ranges)
    layers = [layers_of(held, hole_size) for held in ranges]

    tallies = None
    if samples is None:
        must_count = exact or len(holes) == hole_size == 2
        if seconds := _seconds_for_one_count(ranges, layers, must_count):
            tallies = matchup.count(seconds, threads, progress)
    if exact and tallies is None:
        raise IllegalError("these hands have far too many deals to count: let them be sampled")
    counted = tallies is not None
    if tallies is None:
        if weighted:
            matchup.weights = list(map(_weights_for_sampling, ranges, pairs))
        tallies = matchup.sample(_count_samples(matchup, samples), seed, threads, progress)
    showdowns = sum(tallies[0].played)
    if not showdowns:
        raise _cannot_be_dealt(ranges, set())
    totals: Sequence[_core.Tally | _Tally] = tallies
    if counted and weighted:
        totals = _count_layers(matchup_of, layers, threads, progress)
    return Equity(
        hands=tuple(
            _summarize(hole, held, place, total, exact=counted)
            for hole, held, place, total in zip(holes, ranges, places, totals, strict=True)
        ),
        board=board,
        dead=dead,
        showdowns=showdowns,
        seed=None if counted else seed,
        hole_cards=hole_size,
    )


class _Tally(NamedTuple):
    played: list[int]
    by_point: list[list[int]]


def _seconds_for_one_count(
    ranges: list[Range | None], layers: list[list[Layer]], must_count: bool
) -> float:
    """How long the ranges may take to count without their weights; 0 if they are to be sampled."""
    if math.prod(map(len, layers)) > (_MOST_COUNTS if must_count else _MOST_COUNTS_UNASKED):
        return 0
    if must_count:
        return math.inf
    times_over = math.prod(
        sum(len(layer.pairs) for layer in seat) / len(held)
        for held, seat in zip(ranges, layers, strict=True)
        if held
    )
    return _MOST_SECONDS_TO_COUNT / times_over


def _count_layers(
    matchup_of: Callable[[Sequence[list[TwoCards]]], _core.Matchup],
    layers: list[list[Layer]],
    threads: int,
    progress: Callable[[float], None] | None,
) -> list[_Tally]:
    """Each showdown, counted as many times as the product of its holdings' weights."""
    size, counts = _core.MAX_HANDS + 1, math.prod(map(len, layers))
    totals = [_Tally([0] * size, [[0] * size for _ in range(3)]) for _ in layers]
    done = 0

    def hear(share: float) -> None:
        if progress:
            progress((done + share) / counts)

    for chosen in product(*layers):
        weight = math.prod(layer.weight for layer in chosen)
        tallies = matchup_of([layer.pairs for layer in chosen]).count(math.inf, threads, hear)
        assert tallies is not None, "the whole ranges were counted, so a part of them can be"
        for total, tally in zip(totals, tallies, strict=True):
            rows = zip(
                [total.played, *total.by_point], [tally.played, *tally.by_point], strict=True
            )
            for sums, splits in rows:
                for winners, showdowns in enumerate(splits):
                    sums[winners] += weight * showdowns
        hear(1)
        done += 1
    return totals


def _weights_for_sampling(held: Range | None, pairs: list[TwoCards]) -> list[float]:
    return [float(held.weights[pair]) for pair in pairs] if isinstance(held, WeightedRange) else []


def _cannot_be_dealt(ranges: list[Range | None], known: set[Card]) -> IllegalError:
    given = {number: held for number, held in enumerate(ranges, 1) if held}
    for number, held in given.items():
        if not any(map(known.isdisjoint, held.pairs)):
            return IllegalError(
                f"hand {number} cannot be dealt: every hand in {held} needs a card that is in "
                "another hand, on the board or dead"
            )
    return IllegalError(
        f"the ranges of hands {', '.join(map(str, given))} cannot all be dealt: the deck has too "
        "few of the cards that they need. Widen a range, or leave a hand out"
    )


def _count_samples(matchup: _core.Matchup, asked: int | None) -> int:
    if not (fitting := matchup.share_that_fits()):
        raise IllegalError(
            "these ranges can seldom or never all be dealt, too seldom to sample. Widen a range, "
            "leave a hand out, or ask for an exact count"
        )
    if asked is None:
        return min(DEFAULT_SAMPLES, int(_MOST_TRIES * fitting))
    return whole_number(asked, 100, _MOST_SAMPLES, "samples")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def _parse_hand(hand: CardsLike | Range, hole_cards: int | None) -> Cards | Range:
    if isinstance(hand, Range):
        return hand
    if isinstance(hand, str):
        if _SIGN_OF_A_RANGE.search(hand):
            return parse_weighted(hand)
        with suppress(InputError):  # whole pairs of cards, as in "AsKs, AhKh"
            if len(listed := Range.parse(hand)) > 1:
                return listed
    cards = parse_cards(hand)
    if hole_cards == 3 and len(cards) == 2:
        return Range(frozenset([(max(cards), min(cards))]))
    return cards


def _parse_holes(
    hands: Iterable[CardsLike | Range], hole_cards: int | None
) -> tuple[list[Cards], list[Range | None], int]:
    if isinstance(hands, str):
        raise IllegalError("give the hands as a list, such as ['As Ks', 'Qd Qh']")
    if hole_cards is not None:
        hole_cards = whole_number(hole_cards, 2, 3, "the number of hole cards")
    holes: list[Cards] = []
    ranges: list[Range | None] = []
    for number, hand in enumerate(hands, 1):
        cards: Cards = ()
        held = None
        if not (isinstance(hand, str) and ANY_HAND.fullmatch(hand.strip())):
            with _naming(f"hand {number}"):
                parsed = _parse_hand(hand, hole_cards)
            if isinstance(parsed, Range):
                held = parsed
            elif len(parsed) == 1:
                raise IllegalError(
                    f"hand {number} is only {parsed[0]}: keep a hand's cards together, as in AsKs"
                )
            else:
                cards = parsed
                require_count(cards, hole_cards or 2, hole_cards or 3, f"hand {number}")
        holes.append(cards)
        ranges.append(held)
    whole_number(len(holes), 2, _core.MAX_HANDS, "the number of hands")
    known = [hole for hole in holes if hole]
    if not known and not any(ranges):
        raise IllegalError("every hand is random: give the cards or the range of at least one")
    for hole in known:
        if len(hole) != len(known[0]):
            raise IllegalError(
                f"{format_cards(known[0])} has {len(known[0])} cards but {format_cards(hole)} has "
                f"{len(hole)}: give every hand 2 (Texas Hold'em) or every hand 3 (Double Hold'em), "
                "or ask for 3 hole cards, which deals a third to any two"
            )
    return holes, ranges, len(known[0]) if known else hole_cards or 2


def _parse_rest(
    holes: list[Cards], hole_size: int, board: CardsLike, dead: CardsLike
) -> tuple[Cards, Cards]:
    with _naming("the board"):
        board = parse_cards(board)
    with _naming("the dead cards"):
        dead = parse_cards(dead)
    require_count(board, 0, 5, "the board")
    groups = {f"hand {number}": hole for number, hole in enumerate(holes, 1)}
    homes: dict[Card, str] = {}
    for place, cards in (groups | {"the board": board, "the dead cards": dead}).items():
        for card in cards:
            if homes.setdefault(card, place) != place:
                raise IllegalError(f"{card} is in both {homes[card]} and {place}")
    room = 52 - 5 - hole_size * len(holes)
    if len(dead) > room:
        raise IllegalError(f"{len(dead)} dead cards leave too few to deal: at most {room} can be")
    return board, dead


def _place_points(holes: list[Cards], points: CardsLike) -> list[int | None]:
    with _naming("the points"):
        points = parse_cards(points)
    for point in points:
        if not any(point in hole for hole in holes):
            raise IllegalError(f"the point {point} is not in any hand whose cards are all given")
    places: list[int | None] = []
    for number, hole in enumerate(holes, 1):
        named = [card for card in hole if card in points]
        if named and len(hole) == 2:
            raise IllegalError(f"hand {number} has two cards, and only a hand of three has a point")
        if len(named) > 1:
            raise IllegalError(f"hand {number} can have one point, not {format_cards(named)}")
        places.append(hole.index(named[0]) if named else None)
    return places


def _mean_share(splits: Splits, power: int = 1) -> Fraction:
    shares = (Fraction(count, winners**power) for winners, count in enumerate(splits) if winners)
    return sum(shares, Fraction()) / sum(splits)


def _summarize(
    hole: Cards,
    held: Range | None,
    place: int | None,
    tally: "_core.Tally | _Tally",
    *,
    exact: bool,
) -> HandEquity:
    splits = tally.played
    total, mean = sum(splits), _mean_share(splits)
    has_choice = len(hole) == 3 and place is None
    choices = zip(hole, tally.by_point, strict=True) if has_choice else ()
    error = 0.0 if exact else math.sqrt((_mean_share(splits, 2) - mean**2) / (total - 1))
    return HandEquity(
        cards=hole,
        point=None if place is None else hole[place],
        equity=mean,
        win=Fraction(splits[1], total),
        tie=Fraction(sum(splits[2:]), total),
        standard_error=error,
        by_point={card: _mean_share(counts) for card, counts in choices},
        range=held,
    )


def equity_against_unknown(
    hole: CardsLike,
    board: CardsLike,
    opponents: int,
    *,
    samples: int,
    seed: int,
    strengths: Sequence[int] | None = None,
) -> tuple[float, ...]:
    """The sampled pot share against unseen hands of the same size, quick enough for a player.

    Two hole cards give one figure. Three give one for each card as the point, in the order of
    `hole` and all on the same samples; each opponent sets the point that keeps its two best hands
    on the flop. A strength of k gives that opponent the best of k random holdings, judged on the
    board so far, or before the flop by high cards, pairs and suits.
    """
    hole, board = parse_cards(hole), parse_cards(board)
    require_count(hole, 2, 3, "a holding")
    if board:
        require_count(board, 3, 5, "the board")
    parse_cards(hole + board)
    whole_number(opponents, 1, _core.MAX_HANDS - 1, "opponents")
    whole_number(samples, 1, 1_000_000, "samples")
    whole_number(seed, 0, _LARGEST_SEED, "seed")
    if strengths is None:
        strengths = (1,) * opponents
    if len(strengths) != opponents:
        raise IllegalError(f"{opponents} opponents need as many strengths, not {len(strengths)}")
    for strength in strengths:
        whole_number(strength, 1, 100, "a strength")
    return tuple(_core.equity_against_unknown(hole, board, strengths, samples, seed))
