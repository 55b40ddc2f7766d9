"""Side bets depend only on the cards, so one count of hands prices every paytable."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from house._core import solve as core
from house.analysis.plan import FULL_DECK
from house.analysis.tables import Outcome, ReturnTable
from house.analysis.work import Work
from house.cards import DECK
from house.game.lines import LINES, LOWEST_VALUES, HandLine
from house.game.model import SideBet, SideCards, Street
from house.game.settlement import settle_side_bet
from house.storage.cache import cached

_counted: dict[tuple[int, SideCards], list[int]] = {}


@dataclass(frozen=True)
class SideBetAnalysis(ReturnTable):
    """`deals` counts the cards that the bet looks at: holdings, times flops or boards."""

    name: str

    @property
    def hit_rate(self) -> Fraction:
        """How often it reaches a line of its table."""
        return self._rate(row.count for row in self.outcomes if row.net >= 0)


def analyze_side_bet(side_bet: SideBet, hole_cards: int, work: Work) -> SideBetAnalysis:
    counts = count_hands(hole_cards, side_bet.cards, work)
    paid: Counter[HandLine | None] = Counter()
    nets = {}
    for made, count in zip(LINES, counts, strict=True):
        settled = settle_side_bet(side_bet, made)
        paid[settled.line] += count
        nets[settled.line] = settled.net
    deals, outcomes = sum(counts), []
    for place, line in [*enumerate(line for line, _ in side_bet.pays), (None, None)]:
        if count := paid[line]:
            net, hand = nets[line], "any other hand" if line is None else str(line)
            result = "win" if net > 0 else "loss" if net else "push"
            outcomes.append(
                Outcome(side_bet.name, result, hand, count, net, Fraction(count, deals), line=place)
            )
    return SideBetAnalysis(deals, tuple(outcomes), side_bet.name)


def count_hands(hole_cards: int, cards: SideCards, work: Work) -> list[int]:
    """How many deals make each hand line."""

    def count() -> list[int]:
        if cards is SideCards.HOLE:
            made = Counter(map(HandLine.of_hole, combinations(DECK, hole_cards)))
            return [made[line] for line in LINES]
        street = Street.FLOP if cards is SideCards.FLOP else Street.RIVER
        by_value = core.count_values(
            FULL_DECK.for_core(), hole_cards, street, threads=work.threads, progress=work.progress
        )
        ends = [*LOWEST_VALUES[1:], None]
        return [sum(by_value[start:end]) for start, end in zip(LOWEST_VALUES, ends, strict=True)]

    key = hole_cards, cards
    if key not in _counted or not work.cache:
        _counted[key] = cached(["side bet", key], count, use=work.cache)
    return _counted[key]
