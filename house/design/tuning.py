"""Round-numbered paytables near a target house edge, each solved exactly.

Any solved strategy prices every candidate at once, and can only understate the player's return.
So the best estimate is the largest over all the strategies solved so far, and each solve sharpens
it. The search ends when the leading candidates are all solved ones.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

import numpy as np

from house.analysis.analyzer import analyze
from house.analysis.results import Analysis, fraction_text
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.design.dials import (
    Contribution,
    Dial,
    contribution_dials,
    dials_of,
    find_dials,
    round_choices,
    table_to_tune,
    with_dials,
)
from house.design.pay_costs import LinePrices, pay_amount
from house.design.pay_search import Floats, PaySearch, Picks, changes_from, total
from house.errors import IllegalError, InputError, MalformedError, show
from house.game import Game, GameLike, TableKey, game_to_dict, load_game
from house.game.amounts import LOSE, Pay, Share, Sum
from house.game.files.editing import changed_title, with_option, with_options
from house.game.lines import Line
from house.game.model import TableLike
from house.game.paytable import AnyTable
from house.text.numbers import parse_number, parse_percent

MAX_PROPOSALS = 10
SPARE_SOLVES = 4  # for candidates that turn out worse than their estimate
WITHIN = Fraction(1, 20_000)  # near enough to round to the target at two decimals
GENTLE = "gentle"
_WIDER = [WITHIN * times for times in (1, 4, 10, 20, 50, 100)]  # what "gentle" may settle for
_PER_WIDENING = 0.15  # worth a little more than one changed line
_CANDIDATES = 200

EdgeLike = str | float | Fraction


@dataclass(frozen=True)
class Proposal:
    """A paytable, the game that has it, and the exact analysis of the wager that was tuned."""

    game: Game
    """The whole game, with this paytable in it."""
    key: TableKey
    """Which of the game's tables was tuned."""
    analysis: Analysis | SideBetAnalysis
    """The exact figures of the side bet that was tuned, or else of the main game."""

    @property
    def pays(self) -> AnyTable:
        """The paytable."""
        return self.game.tables()[self.key]

    @property
    def dials(self) -> list[Dial]:
        """Each line's pay, then each contribution that tuning may change."""
        return dials_of(self.game, self.key)

    @property
    def house_edge(self) -> Fraction:
        """The wager's exact house edge, as a share."""
        return -self.analysis.expected_return

    def to_dict(self) -> dict[str, Any]:
        """As `tune --json` prints a proposal."""
        *steps, slot = self.key.path(self.game)
        game = game_to_dict(self.game)
        wager: Any = game
        for step in steps:
            wager = wager[step]
        playing = wager["options"][wager["in_play"]] if self.game.options(self.key) else None
        return {
            "pays": playing or wager.get("lines") or wager[slot],
            "shown": [dial.shown for dial in self.dials],
            "house_edge": float(self.house_edge),
            "expected_return": fraction_text(self.analysis.expected_return),
            "standard_deviation": self.analysis.standard_deviation,
            "largest_payout": fraction_text(self.analysis.largest_payout),
            "warnings": self.analysis.warnings,
            "game": game,
        }


@dataclass(frozen=True)
class Tuning:
    """What `tune` found: the `present` table and the `proposals`, each with its `game`."""

    target: Fraction
    """The house edge that was aimed for, as a share."""
    within: Fraction
    """How near to the target counts as reaching it."""
    locked: tuple[Line | Contribution, ...]
    """The lines and contributions that were kept as they are."""
    present: Proposal
    """The game as it was given."""
    proposals: tuple[Proposal, ...]
    """The tables that were found, nearest first."""

    @property
    def title(self) -> str:
        """The name of the table that was tuned."""
        return changed_title(self.present.game, self.present.key)

    @property
    def option(self) -> str | None:
        """The name of the option that was tuned, if the wager has options."""
        game, key = self.present.game, self.present.key
        return game.wager(key).in_play if game.options(key) else None

    @property
    def note(self) -> str:
        """Why a contribution that was not locked stayed as it is; otherwise empty."""
        contributions = contribution_dials(self.present.game, self.present.key)
        if self.option is None or all(dial.line in self.locked for dial in contributions):
            return ""
        return "A bet's options share its meters, so the contributions stay as they are."

    @property
    def reached(self) -> bool:
        """Whether the first proposal is `within` of the target."""
        return abs(self.proposals[0].house_edge - self.target) <= self.within

    def to_dict(self) -> dict[str, Any]:
        """As `tune --json` prints it."""
        return {
            "table": list(self.present.key.path(self.present.game)),
            "title": self.title,
            "option": self.option,
            "note": self.note,
            "target": float(self.target),
            "within": float(self.within),
            "reached": self.reached,
            "locked": [line.key for line in self.locked],
            "lines": [dial.to_dict() for dial in self.present.dials],
            "present": self.present.to_dict(),
            "proposals": [proposal.to_dict() for proposal in self.proposals],
        }


@dataclass(frozen=True)
class TunedOptions:
    """What `tune_options` made: the `game` with its new options, and the tuning of each."""

    game: Game
    """The whole game, with the new options in it."""
    options: dict[str, Tuning]
    """The tuning of each option, by its name."""

    def to_dict(self) -> dict[str, Any]:
        """As `tune --json` prints it for several targets."""
        options = [{"name": name, **tuning.to_dict()} for name, tuning in self.options.items()]
        named = {key: options[0][key] for key in ("table", "title", "note")}
        return named | {"options": options, "game": game_to_dict(self.game)}


def parse_within(typed: EdgeLike) -> Fraction | None:
    """A tolerance as a share, or None for "gentle"."""
    return None if str(typed).strip().lower() == GENTLE else abs(parse_edge(typed, "within"))


def parse_targets(typed: str) -> list[Fraction]:
    """House edges in percent, from a list such as "2,4,6,8", "2% 4%" or "3%, 5%, 7,5%"."""
    text = re.sub(r"\s+%", "%", typed.strip())
    if re.fullmatch("[0-9]+,[0-9]+", text):
        one, two = text.replace(",", "."), text.replace(",", "%,")
        raise MalformedError(
            f"target: {show(text)} could be one edge or two; write {one}% or {two}%"
        )
    edges = []
    # A comma between digits may be a decimal point, and a space may be that of "1 1/2".
    for piece in re.split(r"(?<=%),?|;|,\s|,$|\s(?![0-9]/)", text):
        is_list = piece.count(",") > 1 or "." in piece
        edges += [parse_edge(one) for one in (piece.split(",") if is_list else [piece]) if one]
    if not edges:
        raise MalformedError("target: give a house edge, such as 2.5%")
    if len(set(edges)) < len(edges):
        raise MalformedError(
            f"target: {show(text)} has an edge twice; give each once, as in 1.5%, 2.5%"
        )
    return edges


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

    `table` is "ante", "blind", "raises" or a side bet's name. The `locked` lines and meters stay as
    they are. Of the tables `within` this much of the target, the least changed are proposed;
    "gentle" widens it as far as makes the changes small.
    """
    tuner = Tuner(game, target, table=table, locked=locked, count=count, within=within)
    return tuner.run(threads=threads, cache=cache, progress=progress)


@keeping_showdowns()
def tune_options(
    game: GameLike,
    targets: str | Iterable[EdgeLike] | Mapping[str, EdgeLike],
    *,
    table: TableLike = None,
    locked: Iterable[object] = (),
    within: EdgeLike = WITHIN,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> TunedOptions:
    """Give a wager one paytable option for each target edge: `tune_options(game, ["2%", "4%"])`.

    They are named A, B and so on, or by a mapping's keys, and replace any that the wager had.
    """
    game, locked = load_game(game), [locked] if isinstance(locked, str) else list(locked)
    key, work = game.find_table(table), Work.of(threads, cache, progress)
    edges = parse_targets(targets) if isinstance(targets, str) else targets
    named: dict[str, Any] = (
        {**edges} if isinstance(edges, Mapping) else dict(zip(ascii_uppercase, edges, strict=False))
    )
    if not named:
        raise InputError("give a target edge for each option")
    start = with_options(game, key, dict.fromkeys(named, table_to_tune(game, key)))
    tuners = {}
    for name, target in named.items():
        playing = with_option(start, key, name)
        tuners[name] = Tuner(playing, target, table=key, locked=locked, count=1, within=within)
    tunings = {name: part.run(tuners[name].run) for name, part in work.split(tuners)}
    tables = {name: tuning.proposals[0].pays for name, tuning in tunings.items()}
    return TunedOptions(with_options(game, key, tables), tunings)


def tunable_lines(game: Game, table: TableLike = None) -> list[dict[str, str]]:
    """What can be locked, as a tuning's `lines` lists it."""
    return [dial.to_dict() for dial in dials_of(game, game.find_table(table))]


def analyze_wager(game: Game, key: TableKey, work: Work) -> Analysis | SideBetAnalysis:
    """The side bet that a table belongs to, or else the main game."""
    if key.is_side_bet:
        return analyze_side_bet(game.side_bet(key.slot), game, work)
    main = game.model_copy(update={"side_bets": ()})
    return work.run(analyze, main, options=False)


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
        self.target, self.within = parse_edge(target), parse_within(within)
        if not isinstance(count, int) or not 1 <= count <= MAX_PROPOSALS:
            raise IllegalError(f"count is {show(count)}; ask for 1 to {MAX_PROPOSALS} proposals")
        self.key = self.game.find_table(table)
        dials = dials_of(self.game, self.key)
        lockable = list(dict.fromkeys(dials + contribution_dials(self.game, self.key)))
        fixed = find_dials(lockable, [locked] if isinstance(locked, str) else locked, self.key)
        self.locked = tuple(dial.line for dial in fixed)
        self._choices, ranking = round_choices(self.game, self.key, fixed)
        if all(
            dial in fixed or isinstance(dial.value, Share) or dial.value == LOSE for dial in dials
        ):
            raise IllegalError(f"every line of {self.key} is locked; unlock at least one")
        changes = [
            changes_from(self._printed(dial, values), self._printed(dial, [dial.value])[0])
            for dial, values in zip(dials, self._choices, strict=True)
        ]
        self._search = PaySearch(changes, {n: self._nets(self._choices[n]) for n in ranking})

    @keeping_showdowns()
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
        within = self._gentle(*prices[0]) if self.within is None else self.within
        solved: dict[Picks, Proposal] = {}
        candidates: set[Picks] = set()

        def rank(picks: Picks) -> tuple[float, float, Picks]:
            if picks in solved:
                edge = float(solved[picks].house_edge)
            else:
                edge = min(base - total(gains, picks) for base, gains in prices)
            miss = max(abs(edge - float(self.target)), float(within))
            return miss, self._search.change(picks), picks

        while len(solved) < self.count + SPARE_SOLVES:
            if not candidates or isinstance(present.analysis, Analysis):  # a strategy may shift
                candidates.update(self._nearest(*prices[-1], within))
            leading = sorted(candidates, key=rank)[: self.count]
            picks = next((picks for picks in leading if picks not in solved), None)
            if picks is None:
                break
            game = with_dials(self.game, self.key, self._values(picks))
            solved[picks] = self._solve(game, work.part(*self._span(len(solved) + 1)))
            prices.append(self._prices(solved[picks]))
            if on_proposal:
                on_proposal(solved[picks])
        if isinstance(present.analysis, Analysis) and len(solved) < self.count + SPARE_SOLVES:
            # An estimate can only overstate the edge, so a gentler table may yet be on target.
            edge, gains = prices[0]
            picks = self._nearest(edge, gains, self._gentle(edge, gains))[0]
            gentler = self._search.change(picks) < min(map(self._search.change, solved))
            if gentler and edge - total(gains, picks) > self.target:
                game = with_dials(self.game, self.key, self._values(picks))
                solved[picks] = self._solve(game, work.part(*self._span(len(solved) + 1)))
        best = [solved[picks] for picks in sorted(solved, key=rank)[: self.count]]
        best.sort(key=lambda proposal: abs(proposal.house_edge - self.target))
        work.progress(1.0)
        return Tuning(self.target, within, self.locked, present, tuple(best))

    def forecast(self, solved: Sequence[Proposal]) -> tuple[Game, float]:
        """The least changed game that the strategies solved so far put on target, and its edge.

        That can only overstate the edge, so the lowest quarter of the tolerance is not used.
        """
        prices = list(map(self._prices, solved))
        shift = (self.within or Fraction(0)) / 4
        edge, gains = prices[-1]

        def edge_of(picks: Picks) -> float:
            return min(base - total(gains, picks) for base, gains in prices)

        def rank(picks: Picks) -> tuple[float, float]:
            miss = abs(edge_of(picks) - float(self.target + shift))
            return max(miss, float(3 * shift)), self._search.change(picks)

        picks = min(self._nearest(edge - float(shift), gains, 3 * shift), key=rank)
        return with_dials(self.game, self.key, self._values(picks)), edge_of(picks)

    def highest_edge(self, solved: Proposal) -> float:
        """No table that tuning may choose has a higher edge than this."""
        edge, gains = self._prices(solved)
        return edge - float(sum(some.min(initial=0) for some in gains))

    def _span(self, solve: int) -> list[float]:
        """One solve's part of the progress bar. The spare solves share its last tenth."""
        planned = self.count + 1
        ends = np.interp([solve, solve + 1], [0, planned, planned + SPARE_SOLVES], [0, 0.9, 1])
        return [float(end) for end in ends]

    def _solve(self, game: Game, work: Work) -> Proposal:
        work.progress(0.0)
        return Proposal(game, self.key, analyze_wager(game, self.key, work))

    def _prices(self, solved: Proposal) -> tuple[float, list[Floats]]:
        """A solved table's house edge, and what every other choice would take off it."""
        prices = LinePrices(solved.game, self.key, solved.analysis)
        gains = [
            [pay_amount(share) - pay_amount(dial.value) for share in values]
            if isinstance(dial.line, Contribution)  # all of it is paid out in the end
            else prices.gains(place, values)
            for place, (dial, values) in enumerate(zip(solved.dials, self._choices, strict=True))
        ]
        return float(solved.house_edge), [np.array(some, dtype=float) for some in gains]

    def _nearest(self, edge: float, gains: list[Floats], within: Fraction) -> list[Picks]:
        found = self._search.nearest(gains, edge - float(self.target), float(within), _CANDIDATES)
        lines = len(self.game.tables()[self.key].lines)
        found = [picks for picks in found if sum(map(pay_amount, self._values(picks)[lines:])) <= 1]
        if not found:
            raise IllegalError(
                "this target needs contributions of over 100%; aim for a higher edge"
            )
        return found

    def _gentle(self, edge: float, gains: list[Floats]) -> Fraction:
        """The tolerance that best trades nearness for a small change."""

        def price(step: int) -> float:
            picks = self._nearest(edge, gains, _WIDER[step])[0]
            reached = abs(edge - total(gains, picks) - self.target) <= _WIDER[step]
            return self._search.change(picks) + _PER_WIDENING * step if reached else np.inf

        return _WIDER[min(range(len(_WIDER)), key=price)]

    def _values(self, picks: Picks) -> list[Pay]:
        return [values[pick] for values, pick in zip(self._choices, picks, strict=True)]

    def _nets(self, pays: list[Pay]) -> Floats:
        bet = self.game.side_bet(self.key.slot) if self.key.is_side_bet else None
        return np.array(list(map(bet.net if bet else pay_amount, pays)), dtype=float)

    def _printed(self, dial: Dial, values: list[Pay]) -> Floats:
        """In the units in which whole numbers are preferred: percent, stakes or odds."""
        if isinstance(dial.line, Contribution):
            return np.array([pay_amount(share) * 100 for share in values], dtype=float)
        returned_stake = 1 if isinstance(dial.value, Sum) else 0
        return self._nets(values) + returned_stake
