"""Each hand's share of the pot."""

import math
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

import house._core as _core
from house.arguments import thread_count, whole_number
from house.cards import Card, CardsLike, format_cards, parse_cards, require_count
from house.errors import IllegalError, InputError

RANDOM = "random"
DEFAULT_SAMPLES = 250_000
_MOST_SAMPLES = 10**12
_LARGEST_SEED = 2**64 - 1

# In hands evaluated: a few seconds, and more than any matchup needs whose cards are all known.
_MOST_TO_COUNT = 400_000_000

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class HandEquity:
    cards: Cards
    """Empty for a random hand."""
    point: Card | None
    """As it was given."""
    equity: Fraction
    """The mean share of the pot."""
    win: Fraction
    """How often it takes the whole pot."""
    tie: Fraction
    """How often it shares the pot."""
    standard_error: float
    """Of `equity`; 0 when exact."""
    by_point: dict[Card, Fraction]
    """If its point is not yet set: the equity it would have by setting each card now."""


@dataclass(frozen=True)
class Equity:
    hands: tuple[HandEquity, ...]
    board: Cards
    dead: Cards
    showdowns: int
    """How many were counted or sampled."""
    seed: int | None
    """What repeats a sampled result; None when exact."""

    @property
    def exact(self) -> bool:
        return self.seed is None


def equity(
    hands: Iterable[CardsLike],
    *,
    board: CardsLike = (),
    points: CardsLike = (),
    dead: CardsLike = (),
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Equity:
    """The pot shares of 2 to 10 hands, all of two cards or all of three. A hand may be "random".

    `points` names the cards that are already set as points. Any other three-card hand sets its
    point on seeing the flop, or now if the flop is out: it takes the one with the highest mean
    final value, knowing only its own cards and the board so far.

    The result is exact unless `samples` is given or the random hands make it too much to count.
    """
    holes, hole_size = _parse_holes(hands)
    board, dead = _parse_rest(holes, hole_size, board, dead)
    places = _place_points(holes, points)
    matchup = _core.Matchup(hole_size=hole_size, holes=holes, points=places, board=board, dead=dead)
    threads = thread_count(threads)
    seed = whole_number(secrets.randbits(32) if seed is None else seed, 0, _LARGEST_SEED, "seed")

    exact = samples is None and matchup.cost_to_count() <= _MOST_TO_COUNT
    if exact:
        tallies = matchup.count(threads, progress)
    else:
        samples = DEFAULT_SAMPLES if samples is None else samples
        samples = whole_number(samples, 100, _MOST_SAMPLES, "samples")
        tallies = matchup.sample(samples, seed, threads, progress)
    return Equity(
        hands=tuple(
            _summarize(hole, place, tally, exact=exact)
            for hole, place, tally in zip(holes, places, tallies, strict=True)
        ),
        board=board,
        dead=dead,
        showdowns=sum(tallies[0].played),
        seed=None if exact else seed,
    )


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def _parse_holes(hands: Iterable[CardsLike]) -> tuple[list[Cards], int]:
    if isinstance(hands, str):
        raise IllegalError("give the hands as a list, such as ['As Ks', 'Qd Qh']")
    holes: list[Cards] = []
    for number, hand in enumerate(hands, 1):
        if isinstance(hand, str) and hand.strip().lower() == RANDOM:
            holes.append(())
            continue
        with _naming(f"hand {number}"):
            holes.append(parse_cards(hand))
        if len(holes[-1]) == 1:
            raise IllegalError(
                f"hand {number} is only {holes[-1][0]}: keep a hand's cards together, as in AsKs"
            )
        require_count(holes[-1], 2, 3, f"hand {number}")
    whole_number(len(holes), 2, _core.MAX_HANDS, "the number of hands")
    known = [hole for hole in holes if hole]
    if not known:
        raise IllegalError("every hand is random: give the cards of at least one")
    for hole in known:
        if len(hole) != len(known[0]):
            raise IllegalError(
                f"{format_cards(known[0])} has {len(known[0])} cards but {format_cards(hole)} has "
                f"{len(hole)}: give every hand 2 (Texas Hold'em) or every hand 3 (Double Hold'em)"
            )
    return holes, len(known[0])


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
            raise IllegalError(f"the point {point} is not in any hand")
    places: list[int | None] = []
    for number, hole in enumerate(holes, 1):
        named = [card for card in hole if card in points]
        if named and len(hole) == 2:
            raise IllegalError(f"hand {number} has two cards, and only a hand of three has a point")
        if len(named) > 1:
            raise IllegalError(f"hand {number} can have one point, not {format_cards(named)}")
        places.append(hole.index(named[0]) if named else None)
    return places


def _mean_share(splits: Sequence[int], power: int = 1) -> Fraction:
    shares = (Fraction(count, winners**power) for winners, count in enumerate(splits) if winners)
    return sum(shares, Fraction()) / sum(splits)


def _summarize(hole: Cards, place: int | None, tally: _core.Tally, *, exact: bool) -> HandEquity:
    splits = tally.played
    total, mean = sum(splits), _mean_share(splits)
    has_choice = len(hole) == 3 and place is None
    choices = zip(hole, tally.by_point, strict=True) if has_choice else ()
    return HandEquity(
        cards=hole,
        point=None if place is None else hole[place],
        equity=mean,
        win=Fraction(splits[1], total),
        tie=Fraction(sum(splits[2:]), total),
        standard_error=0.0
        if exact
        else math.sqrt((_mean_share(splits, 2) - mean**2) / (total - 1)),
        by_point={card: _mean_share(counts) for card, counts in choices},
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
