"""The tuned count of side bets, with and without a seen card, against a listing of every deal."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import pytest

from house._core import side
from house.analysis.side_counts import Counting
from house.analysis.solver.work import Work
from house.cards import Deck, evaluate, evaluate_v
from house.game.lines import HandLine
from house.game.side_bets import PaidOn, SideCards, Uses
from house.game.side_kinds import KINDS
from house.game.sides import DealerHand
from house.ranges import Range

ACE = 12
FLUSHES, TRIPS, QUADS = Deck((0, 1, 2, 3, 7, ACE), 2), Deck((0, 3, 7, ACE), 3), Deck((3, 7, ACE), 4)
ANY_RANGES = Range.parse("A5s, AcAd"), Range.parse("22+")
RANK_RANGES = (Range.parse("A9, 55"),)


@cache
def value(held, board, uses):
    if uses == "all-cards":
        return max(int(evaluate(five)) for five in combinations(held + board, 5))
    values = sorted(int(evaluate(two + board)) for two in combinations(held, 2))
    return values[1 if uses == "both-hands" else -1]


@cache
def dealer_value(held, board, rule):
    if "point" not in rule:
        return value(held, board, "best-two")
    point = held[0] if rule == "first-point" else max(held, key=lambda card: card.rank)
    return int(evaluate_v(held, point, board))


def paid_line(kind, hole, dealer, used, board):
    own = dealer if kind.paid_on == "dealer" else hole
    mine = value(own, used, kind.uses)
    if not kind.paid_on.compares:
        return HandLine.of(mine)
    other = dealer_value(dealer, board, kind.dealer)
    pays = {"player-winning": mine > other, "player-beaten": mine < other}
    if not pays.get(kind.paid_on, mine != other):
        return -1
    return HandLine.of(min(mine, other) if kind.paid_on == "either-beaten" else mine)


def listed(kind, deck):
    """Counts for nothing seen, and for an ace seen in each place."""
    counts = {where: Counter() for where in ("NOWHERE", "DEALER", "FLOP", "AFTER_FLOP")}
    ordered, size = "point" in kind.dealer, 2 if kind.dealer == "two-cards" else 3
    aces = cache(lambda cards: sum(card.rank == ACE for card in cards))
    hole_mask, dealer_mask = (
        cache(lambda cards, all=ranges: sum(one.holds(cards) << n for n, one in enumerate(all)))
        for ranges in (kind.hole_ranges, kind.dealer_ranges)
    )
    for board in combinations(deck.cards, 5):
        rest = [card for card in deck.cards if card not in board]
        for used in combinations(board, 3 if kind.cards == "flop" else 5):
            for hole in combinations(rest, kind.hole_cards):
                left = [card for card in rest if card not in hole]
                for dealer in (permutations if ordered else combinations)(left, size):
                    line = paid_line(kind, hole, dealer, used, board)
                    seen = line, hole_mask(hole), dealer_mask(dealer)
                    counts["NOWHERE"][seen] += 1
                    counts["DEALER"][seen] += aces(dealer[:1] if ordered else dealer)
                    counts["FLOP"][seen] += aces(used)
                    counts["AFTER_FLOP"][seen] += aces(board) - aces(used) * (len(used) == 3)
    return counts


def shares(counts):
    return {seen: Fraction(count, sum(counts.values())) for seen, count in counts.items() if count}


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("deck", "rules", "ranges"),
    [
        (FLUSHES, "3 final all-cards either-beaten best-two", True),
        (FLUSHES, "2 final best-two either-beaten two-cards", False),
        (FLUSHES, "3 final all-cards player best-two", True),
        (QUADS, "3 final best-two player-winning best-two", True),
        slow(FLUSHES, "2 final best-two either-beaten two-cards", True),
        slow(FLUSHES, "3 flop all-cards player-beaten two-cards", True),
        slow(FLUSHES, "3 final both-hands player-winning high-point", True),
        slow(FLUSHES, "2 flop both-hands dealer best-two", True),
        slow(TRIPS, "3 final best-two either-beaten first-point", True),
        slow(TRIPS, "3 flop best-two player two-cards", False),
    ],
)
def test_counts_equal_a_listing(deck, rules, ranges):
    held, cards, uses, paid_on, dealer = rules.split()
    named = (RANK_RANGES, ANY_RANGES) if paid_on == "dealer" else (ANY_RANGES, RANK_RANGES)
    kind = KINDS[PaidOn(paid_on)](
        int(held), SideCards(cards), Uses(uses), DealerHand(dealer), *(named if ranges else ())
    )
    floors = ["high card", *["pair of nines", "full house", "flush"] * kind.paid_on.compares]
    for (where, counts), least in product(listed(kind, deck).items(), map(HandLine.parse, floors)):
        in_ranges = ranges and least.key in ("pair_of_nines", "flush")
        bet, paid = Counting(kind, least.lowest_value, in_ranges, deck=deck).tuned_bet(), Counter()
        for (line, hole, dealer), count in counts.items():
            paid[line if line >= least and (hole or not in_ranges) else -1, hole, dealer] += count
        rows = side.count(bet, seen=getattr(side.Where, where), rank=ACE, threads=2)
        counted = {(-1 if n < 0 else kind.lines[n], *ranges): deals for n, *ranges, deals in rows}
        assert shares(counted) == shares(paid), (where, least)


def test_suits_on_the_other_side_are_refused():
    kind = KINDS[PaidOn.PLAYER](2, SideCards.FLOP, dealer_ranges=(Range.parse("AKs"),))
    with pytest.raises(ValueError, match="cannot tell suits apart"):
        Counting(kind).rows(Work.of(1, cache=False))
