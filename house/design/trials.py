"""Holding one set of rules to a brief: tuning it, and finding its figures, the cheap ones first."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple, Self

from house.analysis.analyzer import analyze, seconds_to_analyze
from house.analysis.protection.study import protect
from house.analysis.results import Analysis
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.design.briefs import Bound, Brief
from house.design.dials import dials_of, with_dials
from house.design.rack_cards import estimate_card, make_card, seconds_to_make_card
from house.design.sweep_figures import Kind, Method, Reading, SweepFigure
from house.design.tuning import Proposal, Tuner, analyze_wager
from house.game import Game, TableKey

TUNING_SOLVES = 3
"""The most that are spent on one set of rules, after that of its own pays."""

# An estimate rules a game out only if it misses by more than these margins.
_RATE_MARGIN = 0.01  # and a point more for each point by which tuning would move the edge
_CARD_TIMES, _CARD_MARGIN = 1.5, 0.001  # times the bound, and so much more

_SHARED_DEALS = 100, 4_000  # in the first sample, which takes about a second
_SURE_BY = 4  # standard errors from the bound, at which sampling stops
_FINEST_ERROR = 0.0003


class Miss(NamedTuple):
    """A bound that a game does not meet."""

    bound: Bound
    reading: Reading

    def __str__(self) -> str:
        figure, (value, method, error, _) = self.bound.figure, vars(self.reading).values()
        limits = self.bound.ends  # a near miss gets the digits that tell it from its limit
        apart = (
            n
            for n in range(2, 9)
            if figure.shown(value, n) not in [figure.shown(end, n) for end in limits]
        )
        exactly = figure.shown(value, next(apart, 2))
        shown = {
            Method.EXACT: exactly,
            Method.SAMPLED: f"{figure.shown(value)} ± {figure.shown(error)} (sampled)",
            Method.ESTIMATED: f"about {figure.shown(value)} (estimated)",
            Method.AT_MOST: f"at most {exactly} however it is tuned",
        }[method]
        if method is Method.SAMPLED and self.bound.room(value) >= 0:
            return f"{figure.key} is {shown}, too near to tell if it is {self.bound.range}"
        return f"{figure.key} is {shown}, not {self.bound.range}"


@dataclass(frozen=True)
class Trial:
    """What has been found of one set of rules, beside the figures of its main game."""

    pays: tuple[Fraction, ...] = ()
    """The tuned table's, line by line; none if the game is as it was given."""
    figures: Mapping[str, Reading] = field(default_factory=dict)
    cards: Mapping[str, Any] = field(default_factory=dict)
    """For each cost among the figures, the card as its file holds it."""
    ruled_out: Mapping[str, Reading] = field(default_factory=dict)
    """The figures for which it was given up before they were found exactly."""

    def game(self, given: Game, brief: Brief) -> Game:
        return with_dials(given, given.find_table(brief.table), self.pays) if self.pays else given

    def misses(self, brief: Brief, main: Mapping[str, Reading]) -> list[Miss]:
        known = self.ruled_out or {**main, **self.figures}
        found = (Miss(b, known[b.figure.key]) for b in brief.bounds if b.figure.key in known)
        if self.ruled_out:
            return [miss for miss in found if miss.bound.room(miss.reading.value) < 0]
        return [miss for miss in found if not miss.bound.is_met(miss.reading)]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"pays": list(map(str, self.pays))}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        figures, ruled_out = (
            {key: Reading(**one | {"method": Method(one["method"])}) for key, one in some.items()}
            for some in (data["figures"], data["ruled_out"])
        )
        return cls(tuple(map(Fraction, data["pays"])), figures, data["cards"], ruled_out)


def tuner_for(game: Game, brief: Brief) -> Tuner | None:
    """None if the brief has no target. Raises InputError if the game cannot be tuned as asked."""
    if brief.target is None:
        return None
    least, most = brief.range_of("house_edge")
    target = float(brief.target)
    least, most = max(least, target - brief.within), min(most, target + brief.within)
    middle, within = Fraction(least + most) / 2, Fraction(most - least) / 2
    return Tuner(game, middle, table=brief.table, locked=brief.lock, within=within)


def first_trial(game: Game, brief: Brief, screen: bool, work: Work) -> tuple[Proposal, Trial]:
    """The game as tuned, with its main figures. With `screen`, a hopeless one is given up early."""
    tuner = tuner_for(game, brief)
    key = tuner.key if tuner else TableKey("ante")
    steps = [part for _, part in work.split(range(TUNING_SOLVES + 2))]
    solved = [Proposal(game, key, analyze_wager(game, key, steps[0] if tuner else work))]
    best = solved[0]
    while tuner and len(solved) <= TUNING_SOLVES and not _on_target(best, tuner):
        highest = tuner.highest_edge(solved[-1])
        if screen and highest < brief.range_of("house_edge")[0] - 1e-12:
            return solved[0], Trial(ruled_out={"house_edge": Reading(highest, Method.AT_MOST)})
        tuned, edge = tuner.forecast(solved)
        if any(tuned == one.game for one in solved):
            break
        if screen and (hopeless := dict(_hopeless_rates(solved[-1], edge, brief))):
            return solved[0], Trial(ruled_out=hopeless)
        solved.append(Proposal(tuned, key, analyze_wager(tuned, key, steps[len(solved)])))
        best = min(solved, key=lambda one: abs(one.house_edge - tuner.target))
    pays = [] if best is solved[0] else [dial.value for dial in dials_of(best.game, key)]
    trial = Trial(tuple(pay for pay in pays if isinstance(pay, Fraction)))
    main = [bound for bound in brief.bounds if bound.figure.kind is Kind.MAIN]
    if screen and all(b.is_met(Reading(float(getattr(best.analysis, b.figure.key)))) for b in main):
        trial = replace(trial, ruled_out=dict(_hopeless_cards(best.game, brief, steps[-1])))
    return best, trial


def with_figure(trial: Trial, game: Game, figure: SweepFigure, brief: Brief, work: Work) -> Trial:
    """The trial of a game that is already tuned, with one of the dear figures added."""
    game, cards = _main_game(game), trial.cards
    if figure.kind is Kind.CARD:
        priced = work.run(make_card, game, figure.count).priced
        reading, cards = (
            Reading(float(priced.cost)),
            {**cards, figure.key: priced.strategy.to_dict()},
        )
    elif figure.kind is Kind.SEEN:
        reading = Reading(work.run(analyze, game, sees=figure.sees, options=False).house_edge)
    else:
        reading = _edge_when_sharing(game, figure, brief, work)
    return replace(trial, figures={**trial.figures, figure.key: reading}, cards=cards)


def seconds_for(game: Game, figure: SweepFigure | None, work: Work) -> float:
    """Roughly how long one figure takes, or with None, one solve. Nothing is taken as cached."""
    game = _main_game(game)
    try:
        sees = figure.sees if figure and figure.sees else None
        solve = seconds_to_analyze(game, sees=sees, threads=work.threads, cache=False)
        if figure and figure.kind is Kind.CARD:
            return seconds_to_make_card(game, figure.count) / work.threads
        if figure and figure.kind is Kind.SHARING and game.decision_streets:
            each = solver_for(Plan(game)).seconds_to_share(figure.count)
            return 2 * (solve + _first_deals(each) * each / work.threads)
    except TooLargeError:
        return 0
    return solve


def _main_game(game: Game) -> Game:
    return game.model_copy(update={"side_bets": ()})


def _on_target(solved: Proposal, tuner: Tuner) -> bool:
    return abs(solved.house_edge - tuner.target) <= (tuner.within or 0)


def _hopeless_rates(solved: Proposal, edge: float, brief: Brief) -> Iterator[tuple[str, Reading]]:
    """The rates that are so far out that other pays, which give this edge, would hardly help."""
    assert isinstance(solved.analysis, Analysis)
    margin = _RATE_MARGIN + abs(edge - solved.analysis.house_edge)
    for bound in brief.bounds:
        key = bound.figure.key
        if key.endswith("_rate") and bound.room(rate := getattr(solved.analysis, key)) < -margin:
            yield key, Reading(float(rate), Method.ESTIMATED)


def _hopeless_cards(game: Game, brief: Brief, work: Work) -> Iterator[tuple[str, Reading]]:
    for bound in brief.bounds:
        if bound.figure.kind is Kind.CARD and bound.most is not None:
            rough = work.run(estimate_card, _main_game(game), bound.figure.count)
            if rough.cost > _CARD_TIMES * bound.most + _CARD_MARGIN:
                yield bound.figure.key, Reading(rough.cost, Method.ESTIMATED)
                return


def _first_deals(seconds_each: float) -> int:
    return min(max(round(1 / seconds_each), _SHARED_DEALS[0]), _SHARED_DEALS[1])


def _edge_when_sharing(game: Game, figure: SweepFigure, brief: Brief, work: Work) -> Reading:
    """From ever larger samples, until the figure is clear of its bounds or finely known."""
    if not game.decision_streets:
        return Reading(work.run(analyze, game, options=False).house_edge)
    bounds = [bound for bound in brief.bounds if bound.figure == figure]
    deals = _first_deals(solver_for(Plan(game)).seconds_to_share(figure.count))
    while True:
        study = work.part(0, 0.5).run(protect, game, leaks=[], seats=[figure.count], deals=deals)
        if not study.sharing:
            raise TooLargeError(study.sharing_note)
        edge, error = -study.sharing[0].expected_return, study.sharing[0].standard_error
        wanted = max(abs(min(bound.room(edge) for bound in bounds)) / _SURE_BY, _FINEST_ERROR)
        if error <= wanted:
            return Reading(edge, Method.SAMPLED, error, deals)
        deals, work = ceil(deals * min(max(1.5 * (error / wanted) ** 2, 2), 16)), work.part(0.5, 1)
