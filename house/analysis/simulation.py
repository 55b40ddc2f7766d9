"""Shuffled cards played by the solved strategy: a check on the exact figure, and a floor's risk."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import Any

from house._core import solve as core
from house.analysis.results import Analysis, fraction_text
from house.analysis.return_tables import moment
from house.analysis.risk import HouseResult
from house.analysis.side_samples import SideSample, sample_side_bets
from house.analysis.solver.answers import read_solution
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.plan import Plan
from house.analysis.solver.running import require_memory
from house.analysis.solver.work import Progress, Work
from house.analysis.totals import with_mean
from house.arguments import thread_count, whole_number
from house.game.files.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.strategy.files import Strategy
from house.game.strategy.shipped import StrategyLike, load_strategy

MAX_ROUNDS = 10**13
CONFIDENCE = 0.95
_ROUNDS_A_SECOND = 5_000_000  # on one thread, roughly
_TABLE_DEALS = 100_000, 3_000_000  # the least and the most, for the full table's spread


@dataclass(frozen=True)
class Deals:
    """Numbered deals of one seed. Cut into pieces anywhere, they give the same nets."""

    seed: int
    seats: int
    count: int
    first_block: int = 0

    def pieces(self, blocks_each: int) -> list["Deals"]:
        size = blocks_each * core.DEALS_PER_BLOCK
        return [
            replace(
                self,
                count=min(size, self.count - start),
                first_block=self.first_block + start // core.DEALS_PER_BLOCK,
            )
            for start in range(0, self.count, size)
        ]


class Simulator:
    """Best play or a strategy, solved and ready to play."""

    def __init__(self, game: Game, work: Work, strategy: Strategy | None = None) -> None:
        self.plan = Plan(game, strategy=strategy)
        require_memory(self.plan, work, keep_strategy=True)
        try:
            self.play = solver_for(self.plan).play(work)
        except ValueError as error:
            raise TooLargeError(f"{game.name} is too large to simulate: {error}") from None

    def analysis(self) -> Analysis:
        return read_solution(self.plan, self.play.solved)

    def deal(self, deals: Deals, work: Work) -> dict[Fraction, int]:
        """How many deals gave each net, summed over the seats."""
        nets = self.play.deal(
            seed=deals.seed,
            first_block=deals.first_block,
            deals=deals.count,
            seats=deals.seats,
            work=work,
        )
        return {Fraction(net, self.plan.scale): count for net, count in nets.items()}


@dataclass(frozen=True)
class Sample:
    """Simulated deals by their net to the players, in antes."""

    seats: int
    distribution: dict[Fraction, int]

    @classmethod
    def of(cls, seats: int, pieces: Iterable[dict[Fraction, int]]) -> "Sample":
        total: Counter[Fraction] = Counter()
        for piece in pieces:
            total.update(piece)
        return cls(seats, dict(sorted(total.items())))

    @property
    def deals(self) -> int:
        return sum(self.distribution.values())

    @property
    def mean(self) -> Fraction:
        return moment(self.distribution, 1)

    @property
    def standard_deviation(self) -> float:
        spread = moment(self.distribution, 2) - self.mean**2
        return sqrt(spread * self.deals / max(self.deals - 1, 1))


@dataclass(frozen=True, repr=False)
class Simulation:
    """Dealt rounds beside the exact figures for the same play, as `simulate` gives them."""

    exact: Analysis
    """The exact figures for the same play."""
    seed: int
    """The seed that gives these deals again."""
    sample: Sample
    """One seat, every round from a fresh shuffle."""
    table: Sample
    """A full table, whose seats share the board and the dealer."""
    side_bets: tuple[SideSample, ...] = ()
    """Each side bet, dealt with its meters running."""
    strategy: Strategy | None = None
    """What the seats followed; None for best play. `exact` is for the same play."""

    def __repr__(self) -> str:
        edge = f"{self.house_edge:.4%} ± {self.standard_error:.4%}"
        return f"<Simulation of {self.exact.game.name}: house edge {edge}>"

    @property
    def rounds(self) -> int:
        """How many rounds the one seat played."""
        return self.sample.deals

    @property
    def house_edge(self) -> float:
        """The sample's mean loss for each ante."""
        return float(-self.sample.mean)

    @property
    def standard_error(self) -> float:
        """From the exact standard deviation, which a short run would understate."""
        return self.exact.standard_deviation / sqrt(self.rounds)

    @property
    def confidence_interval(self) -> tuple[float, float]:
        """The house edge's 95% confidence interval."""
        margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * self.standard_error
        return self.house_edge - margin, self.house_edge + margin

    @property
    def errors_from_exact(self) -> float:
        """How many standard errors the sample lies above the exact house edge."""
        return (self.house_edge - self.exact.house_edge) / self.standard_error

    @property
    def warnings(self) -> list[str]:
        """As the game's `Analysis` has them."""
        return replace(self.exact, side_bets=tuple(s.exact for s in self.side_bets)).warnings

    def house_behind(self) -> dict[int, tuple[HouseResult, HouseResult]]:
        """The house's result after 100 to 1,000,000 rounds, and after this run's number: for one
        seat (from the exact table) and for the full table (from its sample)."""
        table = with_mean(self.table.distribution, self.table.seats * self.exact.expected_return)
        return {
            rounds: (
                HouseResult(self.exact.distribution, rounds),
                HouseResult(table, rounds),
            )
            for rounds in sorted({*(10**power for power in range(2, 7)), self.rounds})
        }

    def to_dict(self) -> dict[str, Any]:
        """As `simulate --json` prints it."""
        results = self.house_behind()
        return {
            "name": self.exact.game.name,
            "strategy": self.strategy and self.strategy.name,
            "rounds": self.rounds,
            "seed": str(self.seed),
            "expected_return": fraction_text(self.sample.mean),
            "house_edge": self.house_edge,
            "standard_error": self.standard_error,
            "confidence": CONFIDENCE,
            "confidence_interval": list(self.confidence_interval),
            "standard_deviation": self.sample.standard_deviation,
            "exact_house_edge": self.exact.house_edge,
            "exact_expected_return": fraction_text(self.exact.expected_return),
            "errors_from_exact": self.errors_from_exact,
            "chance_house_behind": results[self.rounds][0].chance_behind,
            "table": {
                "seats": self.table.seats,
                "deals": self.table.deals,
                "standard_deviation": self.table.standard_deviation,
                "standard_deviation_if_independent": self.independent_deviation,
            },
            "side_bets": [side.to_dict() for side in self.side_bets],
            "warnings": self.warnings,
            "house_result": [
                {"rounds": rounds, "one_seat": _risk(seat), "table": _risk(table)}
                for rounds, (seat, table) in results.items()
            ],
        }

    @property
    def independent_deviation(self) -> float:
        """What a table's standard deviation would be if its seats shared no cards."""
        return self.exact.standard_deviation * sqrt(self.table.seats)


def _risk(result: HouseResult) -> dict[str, Any]:
    return {
        "mean": result.mean,
        "band": list(result.band(CONFIDENCE)),
        "chance_behind": result.chance_behind,
        "method": result.method,
    }


def plan_deals(rounds: int, seed: int | None, seats: int) -> tuple[Deals, Deals]:
    """The deals of one simulation: the single seat's, and the full table's."""
    seed = secrets.randbits(48) if seed is None else whole_number(seed, 0, 2**64 - 1, "the seed")
    rounds = whole_number(rounds, 1, MAX_ROUNDS, "rounds")
    seats = whole_number(seats, 1, MAX_SEATS, "seats")
    table_deals = min(max(rounds // 100, _TABLE_DEALS[0]), _TABLE_DEALS[1])
    return Deals(seed, 1, rounds), Deals(seed, seats, table_deals)


def seconds_to_simulate(game: Game, rounds: int, threads: int | None = None) -> float:
    """Roughly how long `simulate` would take on this machine."""
    threads = thread_count(threads)
    solving = solver_for(Plan(game)).estimate(threads, keep_strategy=True).cpu_seconds
    return (solving + min(rounds, MAX_ROUNDS) / _ROUNDS_A_SECOND) / threads


def simulate(
    game: GameLike = DEFAULT_PRESET,
    rounds: int = 10_000_000,
    *,
    seed: int | None = None,
    seats: int = MAX_SEATS,
    strategy: StrategyLike | None = None,
    side_bets: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Deal `rounds` rounds to one seat, and a sample to a table of `seats`.

    The seats play best, or by a `strategy`. Side bets are dealt too, with their meters, for up to
    100 million rounds. One seed gives one result at any thread count. Without a seed, one is drawn
    and reported.
    """
    single, table = plan_deals(rounds, seed, seats)
    game, work = load_game(game), Work.of(threads, progress=progress)
    followed = None if strategy is None else load_strategy(game, strategy)
    main = 0.75 if side_bets and game.side_bets else 1
    sides, work = work.part(main, 1), work.part(0, main)
    solving = 1 / (1 + rounds / 50_000_000)  # of the progress bar
    simulator = Simulator(game, work.part(0, solving), followed)
    return Simulation(
        exact=simulator.analysis(),
        seed=single.seed,
        sample=Sample.of(1, [simulator.deal(single, work.part(solving, 1))]),
        table=Sample.of(seats, [simulator.deal(table, work.part(1, 1))]),
        side_bets=sample_side_bets(game, rounds, single.seed, sides) if side_bets else (),
        strategy=followed,
    )
