"""What a card is worth to a side bet, if it is seen before bets close."""

from dataclasses import dataclass
from fractions import Fraction

from house._core import side as core
from house.analysis.side_bets import CountedRows, Counting, SideBetAnalysis
from house.analysis.solver.plan import Seen
from house.analysis.solver.work import Work
from house.cards import RANKS
from house.game.settlement import settle_side_bet
from house.game.side_bets import SideCards

SIDE_LEAKS = Seen.DEALER, Seen.FLOP, Seen.RIVER  # the turn is worth what the river is


@dataclass(frozen=True)
class SideBetLeak:
    """A side bet for a player who knows one card's rank, and bets only when that favours them.

    The figures are exact, for each unit staked, with any meters at their means.
    """

    name: str
    sees: Seen
    returns: tuple[Fraction, ...]
    """The expected return with each rank seen, from the deuce up."""

    @property
    def ranks(self) -> str:
        """The ranks worth betting on, highest first: "A K Q"."""
        return " ".join(r for r, net in zip(RANKS, self.returns, strict=True) if net > 0)[::-1]

    @property
    def bet_rate(self) -> Fraction:
        return Fraction(sum(net > 0 for net in self.returns), len(RANKS))

    @property
    def gain(self) -> Fraction:
        """The mean win of a round in which the card is seen, whether or not the bet is made."""
        return sum((net for net in self.returns if net > 0), Fraction(0)) / len(RANKS)

    @property
    def edge(self) -> Fraction:
        """The player's edge on the bets made; if none is, at the best rank."""
        return self.gain / self.bet_rate if self.gain else max(self.returns)


def place_of(counting: Counting, card: Seen) -> str:
    """The core's name for where a card lies. Cards in one place have the same counts."""
    if card is Seen.DEALER:
        return "DEALER"
    on_flop = counting.kind.cards is SideCards.FLOP
    return "AFTER_FLOP" if on_flop and card is not Seen.FLOP else "FLOP"


def count_by_rank(counting: Counting, place: str, work: Work) -> list[CountedRows]:
    bet, where = counting.for_core(), getattr(core.Where, place)
    return [
        core.count(bet, seen=where, rank=rank, threads=work.threads, progress=part.progress)
        for rank, part in work.split(range(len(RANKS)))
    ]


def price_leak(
    side: SideBetAnalysis, counting: Counting, card: Seen, by_rank: list[CountedRows]
) -> SideBetLeak:
    means = {meter.name: meter.mean for meter in side.meters}
    returns = (
        sum(settle_side_bet(side.bet, seen, means).net * n for seen, n in counts.items())
        / Fraction(sum(counts.values()))
        for counts in map(counting.sightings, by_rank)
    )
    return SideBetLeak(side.name, card, tuple(returns))
