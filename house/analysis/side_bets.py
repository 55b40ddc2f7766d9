"""Side bets depend only on the cards, so one count of hands prices every paytable."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from house.analysis.tables import Outcome, ReturnTable
from house.analysis.work import Work
from house.errors import IllegalError
from house.game.lines import LINES, HandLine
from house.game.model import Game, SideBet
from house.game.settlement import settle_side_bet
from house.game.side_kinds import SideKind, Sighting, side_kind
from house.storage.cache import cached

_counted: dict[SideKind, dict[Sighting, int]] = {}


@dataclass(frozen=True)
class SideBetAnalysis(ReturnTable):
    """`deals` counts the cards that the bet looks at: holdings, times flops or boards."""

    name: str

    @property
    def hit_rate(self) -> Fraction:
        """How often it reaches a line of its table."""
        return self._rate(row.count for row in self.outcomes if row.net >= 0)


def analyze_side_bet(
    side_bet: SideBet, game: Game | int, work: Work | None = None
) -> SideBetAnalysis:
    kind = SideKind(game, side_bet.cards) if isinstance(game, int) else side_kind(game, side_bet)
    if kind != SideKind(kind.hole_cards, kind.cards) or side_bet.meters:
        raise IllegalError(f"{side_bet.name} cannot be priced yet")
    counts = _count(kind, work or Work.of(None))
    paid: Counter[HandLine | None] = Counter()
    nets = {}
    for made, count in counts.items():
        settled = settle_side_bet(side_bet, made.hand)
        paid[settled.line] += count
        nets[settled.line] = settled.net
    deals, outcomes = sum(counts.values()), []
    for place, line in [*enumerate(line for line, _ in side_bet.pays), (None, None)]:
        if count := paid[line]:
            net, hand = nets[line], "any other hand" if line is None else str(line)
            result = "win" if net > 0 else "loss" if net else "push"
            outcomes.append(
                Outcome(side_bet.name, result, hand, count, net, Fraction(count, deals), line=place)
            )
    return SideBetAnalysis(deals, tuple(outcomes), side_bet.name)


def is_counted(side_bet: SideBet, game: Game) -> bool:
    """Whether `analyze_side_bet` would answer at once."""
    return side_kind(game, side_bet) in _counted


def _count(kind: SideKind, work: Work) -> dict[Sighting, int]:
    def count() -> list[tuple[int, int]]:
        counts = kind.count(threads=work.threads, progress=work.progress)
        return [(sighting.hand, deals) for sighting, deals in counts.items()]

    if kind not in _counted or not work.cache:
        rows = cached(["side bet", repr(kind)], count, use=work.cache)
        _counted[kind] = {Sighting(LINES[line]): deals for line, deals in rows}
    return _counted[kind]
