"""Round-numbered paytables near a target house edge, each solved exactly.

Any solved strategy prices every candidate at once, and can only understate the player's return.
So the best estimate is the largest over all the strategies solved so far, and each solve sharpens
it. The search ends when the leading candidates are all solved ones.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from house.analysis.exact import analyze
from house.analysis.results import Analysis, fraction_text
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet
from house.analysis.work import Progress, Work
from house.design.pay_costs import LinePrices
from house.design.pay_search import Floats, PayOptions, Picks, total
from house.errors import IllegalError, InputError, MalformedError, show
from house.game import TableKey
from house.game.editing import with_paytable
from house.game.lines import HandLine
from house.game.loading import GameLike, load_game
from house.game.model import Game, TableLike
from house.game.paytable import Paytable
from house.game.writing import game_to_dict
from house.text.numbers import parse_number, parse_percent

MAX_PROPOSALS = 10
SPARE_SOLVES = 4  # for candidates that turn out worse than their estimate
WITHIN = Fraction(1, 20_000)  # near enough to round to the target at two decimals
_CANDIDATES = 200

EdgeLike = str | float | Fraction


@dataclass(frozen=True)
class Proposal:
    """A paytable, the game that has it, and the exact analysis of the wager that was tuned."""

    game: Game
    key: TableKey
    analysis: Analysis | SideBetAnalysis

    @property
    def pays(self) -> Paytable:
        return self.game.tables()[self.key]

    @property
    def house_edge(self) -> Fraction:
        return -self.analysis.expected_return

    def to_dict(self) -> dict[str, Any]:
        written: Any = (game := game_to_dict(self.game))
        for step in self.key.path(self.game):
            written = written[step]
        return {
            "pays": written,
            "house_edge": float(self.house_edge),
            "expected_return": fraction_text(self.analysis.expected_return),
            "standard_deviation": self.analysis.standard_deviation,
            "largest_payout": fraction_text(self.analysis.largest_payout),
            "game": game,
        }


@dataclass(frozen=True)
class Tuning:
    """What `tune` found: the `present` table and the `proposals`, each with its `game`."""

    target: Fraction
    within: Fraction
    locked: tuple[HandLine, ...]
    present: Proposal
    """The game as it was given."""
    proposals: tuple[Proposal, ...]
    """Nearest first."""

    @property
    def title(self) -> str:
        return self.present.key.title

    @property
    def reached(self) -> bool:
        return abs(self.proposals[0].house_edge - self.target) <= self.within

    def to_dict(self) -> dict[str, Any]:
        return {
            "table": list(self.present.key.path(self.present.game)),
            "title": self.title,
            "target": float(self.target),
            "within": float(self.within),
            "reached": self.reached,
            "locked": [line.key for line in self.locked],
            "present": self.present.to_dict(),
            "proposals": [proposal.to_dict() for proposal in self.proposals],
        }


def parse_edge(typed: EdgeLike, name: str = "target") -> Fraction:
    """A house edge as a share. Text is in percent, "2.5%"; a number is a share, 0.025."""
    try:
        if isinstance(typed, str):
            edge = parse_percent(typed, signed=True)
            if "%" not in typed and 0 < abs(edge) < Fraction(1, 100):
                raise MalformedError(f"{show(typed)} could be a share or a percentage; add a %")
        else:
            edge = parse_number(typed, signed=True)
        if abs(edge) >= 1:
            raise IllegalError(f"{show(typed)} is not between -100% and 100%")
    except InputError as error:
        raise MalformedError(f"{name}: {error}") from None
    return edge


def tune(
    game: GameLike,
    target: EdgeLike,
    *,
    table: TableLike = None,
    locked: Iterable[object] = (),
    count: int = 3,
    within: EdgeLike = WITHIN,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Tuning:
    """Propose round-numbered paytables near a target house edge: `tune("casino-holdem", "2.5%")`.

    `table` is "ante", "blind" or a side bet's name. The `locked` lines keep their pays. Of the
    tables `within` this much of the target, the least changed are proposed.
    """
    tuner = Tuner(game, target, table=table, locked=locked, count=count, within=within)
    return tuner.run(threads=threads, cache=cache, progress=progress)


class Tuner:
    """A request to tune, checked at once. Nothing is solved until `run`."""

    def __init__(
        self,
        game: GameLike,
        target: EdgeLike,
        *,
        table: TableLike = None,
        locked: Iterable[object] = (),
        count: int = 3,
        within: EdgeLike = WITHIN,
    ) -> None:
        self.game, self.count = load_game(game), count
        self.target, self.within = parse_edge(target), abs(parse_edge(within, "within"))
        if not isinstance(count, int) or not 1 <= count <= MAX_PROPOSALS:
            raise IllegalError(f"count is {show(count)}; ask for 1 to {MAX_PROPOSALS} proposals")
        self.key = self.game.find_table(table)
        name, pays = str(self.key), self.game.tables().get(self.key)
        if pays is None:
            raise InputError(f"{name} has no paytable to tune; give it one with the lines you want")
        lines = [line for line, _ in pays]
        self.locked = tuple(dict.fromkeys(map(HandLine.parse, locked)))
        for line in self.locked:
            if line not in lines:
                listed = ", ".join(map(str, lines))
                raise InputError(f"{name} has no line for {line} to lock; it has {listed}")
        if len(self.locked) == len(lines):
            raise IllegalError(f"every line of {name} is locked; unlock at least one")
        self._options = PayOptions(pays, self.locked)

    def run(
        self,
        *,
        threads: int | None = None,
        cache: bool = True,
        progress: Progress | None = None,
        on_proposal: Callable[[Proposal], object] | None = None,
    ) -> Tuning:
        """`on_proposal` hears each table as it is solved; a later one may displace it."""
        work = Work.of(threads, cache, progress)
        present = self._solve(self.game, work.part(*self._span(0)))
        prices = [self._prices(present)]
        solved: dict[Picks, Proposal] = {}
        candidates: set[Picks] = set()

        def rank(picks: Picks) -> tuple[float, float, Picks]:
            if picks in solved:
                edge = float(solved[picks].house_edge)
            else:
                edge = min(base - total(gains, picks) for base, gains in prices)
            miss = max(abs(edge - float(self.target)), float(self.within))
            return miss, self._options.change(picks), picks

        while len(solved) < self.count + SPARE_SOLVES:
            if not candidates or isinstance(present.analysis, Analysis):  # a strategy may shift
                base, gains = prices[-1]
                goal, within = base - float(self.target), float(self.within)
                candidates.update(self._options.nearest(gains, goal, within, _CANDIDATES))
            leading = sorted(candidates, key=rank)[: self.count]
            picks = next((picks for picks in leading if picks not in solved), None)
            if picks is None:
                break
            game = with_paytable(self.game, self.key, self._options.paytable(picks))
            solved[picks] = self._solve(game, work.part(*self._span(len(solved) + 1)))
            prices.append(self._prices(solved[picks]))
            if on_proposal:
                on_proposal(solved[picks])
        best = [solved[picks] for picks in sorted(solved, key=rank)[: self.count]]
        best.sort(key=lambda proposal: abs(proposal.house_edge - self.target))
        work.progress(1.0)
        return Tuning(self.target, self.within, self.locked, present, tuple(best))

    def _span(self, solve: int) -> list[float]:
        """One solve's part of the progress bar. The spare solves share its last tenth."""
        planned = self.count + 1
        ends = np.interp([solve, solve + 1], [0, planned, planned + SPARE_SOLVES], [0, 0.9, 1])
        return [float(end) for end in ends]

    def _solve(self, game: Game, work: Work) -> Proposal:
        work.progress(0.0)
        if self.key.is_side_bet:
            side_bet = analyze_side_bet(game.side_bet(self.key.slot), game, work)
            return Proposal(game, self.key, side_bet)
        analysis = analyze(game, threads=work.threads, cache=work.cache, progress=work.progress)
        return Proposal(game, self.key, analysis)

    def _prices(self, solved: Proposal) -> tuple[float, list[Floats]]:
        """A solved table's house edge, and what every other pay would take off it."""
        prices = LinePrices(solved.game, self.key, solved.analysis)
        return float(solved.house_edge), [
            np.array(prices.gains(line, pays), dtype=float)
            for (line, _), pays in zip(solved.pays, self._options.pays, strict=True)
        ]
