"""What the house must hold against a progressive's seeds, fixed pays and envy."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from house.analysis.caps import MoneyLike
from house.analysis.peaks import Peak
from house.analysis.review.terms import NamedAmounts, read_confidence, read_side_stakes, reading
from house.analysis.review.together import table_endings
from house.analysis.review.wagers import Ending, SideWager
from house.analysis.review.words import reserve_assumptions
from house.analysis.solver.work import Progress, Work
from house.analysis.totals import Total
from house.errors import IllegalError
from house.game.amounts import Share
from house.game.files.loading import GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.words import listing
from house.text.numbers import parse_count

BETS, MAX_BETS = 10**6, 10**8
LEVELS = tuple(Fraction(share, 1000) for share in (900, 950, 990, 999))
"""The confidences that are shown beside the one that is asked for."""


class Costs(NamedTuple):
    """What the house pays from its own money."""

    seeds: Fraction
    fixed_pays: Fraction
    envy: Fraction

    @property
    def total(self) -> Fraction:
        return self.seeds + self.fixed_pays + self.envy


class Level(NamedTuple):
    """The reserve at one confidence."""

    reserve: Fraction
    """It is never used up, if the house's share of each stake is added to it."""
    without_stakes: Fraction
    """It covers every pay with nothing added to it."""


@dataclass(frozen=True, repr=False)
class ReserveReview:
    """A side bet's reserve, as `review_reserve` gives it. Amounts are money."""

    game: Game
    """The game that has the bet."""
    side: SideWager
    """The bet and its stake."""
    bets: int
    """How many are made, rounded up to whole rounds."""
    seats: int
    """How many seats make the bet in each round."""
    confidence: Fraction
    """The chance that the reserve lasts."""
    levels: Mapping[Fraction, Level]
    """The `reserve`, and what it would be `without_stakes`, at this and some usual confidences."""
    is_bound: bool
    """True if the house loses so steadily that each reserve is an upper bound."""

    def __repr__(self) -> str:
        return f"<ReserveReview of {self.side.name}: {float(self.reserve):,.2f}>"

    @property
    def reserve(self) -> Fraction:
        """What the house must hold at the start, besides the first seeds."""
        return self.levels[self.confidence].reserve

    @property
    def first_seeds(self) -> Fraction:
        """What the house puts into the meters before the first bet."""
        return sum(self.side.bet.seeds.values(), Fraction(0))

    @property
    def income(self) -> Fraction:
        """The stakes of all the bets, less what goes to the meters."""
        return self.bets * _kept(self.side)

    @property
    def expected_costs(self) -> Costs:
        """The mean `seeds`, `fixed_pays` and `envy` over all the bets, exactly."""
        side, means = self.side, [Fraction(0)] * len(Costs._fields)
        for ending, count in zip(side.endings, side.counts, strict=True):
            for kind, cost in enumerate(_costs(side, ending, self.seats)):
                means[kind] += cost * Fraction(self.bets * count, sum(side.counts))
        return Costs(*means)

    @property
    def contributions(self) -> dict[str, Fraction]:
        """What all the bets add to each meter. It is the players' money."""
        meters = self.side.bet.meters
        return {meter.name: meter.contribution * self.side.stake * self.bets for meter in meters}

    @property
    def assumptions(self) -> list[str]:
        """All that the figures rest on, in words."""
        return reserve_assumptions(self.game, self.side, self.seats, self.is_bound)

    def to_dict(self) -> dict[str, Any]:
        """As `review --json` prints it."""
        return {
            "review": "reserve",
            "name": self.game.name,
            "rules_hash": rules_hash(self.game),
            "side_bet": self.side.name,
            "stake": float(self.side.stake),
            "bets": self.bets,
            "seats": self.seats,
            "confidence": float(self.confidence),
            **_floats(self.levels[self.confidence]._asdict()),
            "is_bound": self.is_bound,
            "first_seeds": float(self.first_seeds),
            "levels": [
                _floats({"confidence": sure} | level._asdict())
                for sure, level in self.levels.items()
            ],
            "income": float(self.income),
            "expected_costs": _floats(self.expected_costs._asdict()),
            "meters": [
                {
                    "name": meter.name,
                    "seed": float(meter.seed),
                    "contributions": float(self.contributions[meter.name]),
                    "mean": float(meter.mean),
                    "expected_resets": float(meter.reset_rate * self.bets),
                }
                for meter in self.side.analysis.meters
            ],
            "method": "sampled" if self.seats > 1 else "exact",
            "assumptions": self.assumptions,
        }


def _floats(amounts: Mapping[str, Fraction]) -> dict[str, float]:
    return {name: float(amount) for name, amount in amounts.items()}


def review_reserve(
    game: GameLike,
    side_bet: NamedAmounts | None = None,
    *,
    bets: MoneyLike = BETS,
    confidence: MoneyLike = "99%",
    seats: MoneyLike = MAX_SEATS,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> ReserveReview:
    """What the house must hold so that a side bet's seeds, fixed pays and envy never use it up in
    so many `bets`. `side_bet` is by default the game's progressive; a bet with no fixed stake is
    named with one, as in "Trips=25".
    """
    game, work = load_game(game), Work.of(threads, cache, progress)
    with reading("the seats"):
        taken = parse_count(seats, 1, MAX_SEATS)
    with reading("the bets"):
        rounds = ceil(Fraction(parse_count(bets, 1, MAX_BETS), taken))
    sure, side = read_confidence(confidence), _chosen(game, side_bet, work.part(0, 0.1))

    paid: dict[Fraction, float] = defaultdict(float)
    costs = [_costs(side, ending, taken).total for ending in side.endings]
    for places, chance in table_endings(game, side, taken, work.part(0.1, 0.6)).items():
        paid[sum((costs[place] for place in places), Fraction(0))] += chance
    gross, kept = Total(paid, rounds), taken * _kept(side)
    covers = {level: gross.quantile(float(level)) for level in sorted({sure, *LEVELS})}

    # A pay that would use up the largest reserve and every stake might as well be no larger.
    enough, lost = (
        ceil(max(covers.values()) + rounds * kept) + 1,
        defaultdict[Fraction, float](float),
    )
    for cost, chance in paid.items():
        lost[min(cost, Fraction(enough)) - kept] += chance
    peak = Peak(lost, rounds, work.part(0.6, 1).progress)
    levels = {
        level: Level(min(peak.quantile(float(level)), cover), cover)
        for level, cover in covers.items()
    }
    work.progress(1)
    return ReserveReview(game, side, rounds * taken, taken, sure, levels, peak.is_bound)


def _chosen(game: Game, named: NamedAmounts | None, work: Work) -> SideWager:
    stakes = read_side_stakes(game, named or [bet.name for bet in game.side_bets if bet.meters])
    if len(stakes) > 1:
        names = listing([bet.name for bet in stakes], "or")
        raise IllegalError(f"a reserve is for one side bet at a time; name {names}")
    if not game.side_bets:
        raise IllegalError(
            f"{game.name} has no progressive or other side bet to hold a reserve for"
        )
    if not stakes:
        raise IllegalError(
            f"{game.name} has no progressive; for another side bet's reserve, give that bet a "
            f"stake, such as {game.side_bets[0].stake or 5} on {game.side_bets[0].name}"
        )
    return SideWager(game, *stakes.popitem(), work)


def _kept(side: SideWager) -> Fraction:
    return side.stake * (1 - sum(meter.contribution for meter in side.bet.meters))


def _costs(side: SideWager, ending: Ending, seats: int) -> Costs:
    """A share of a meter is paid from the meter, and costs the house only a new seed."""
    pay, envy, nothing = ending.pay, (seats - 1) * ending.envy, Fraction(0)
    if isinstance(pay, Share):
        return Costs(side.bet.seeds[pay.meter] if pay.share == 1 else nothing, nothing, envy)
    return Costs(nothing, side.net(ending) + side.stake, envy)
