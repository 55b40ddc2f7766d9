"""Running a sweep: a solve for every set of rules, then each dear figure for those still left."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from house.analysis.protection.seen import read_sees
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.plan import Structure
from house.analysis.solver.work import Progress, Runner, Work
from house.design import sweep_file, trials
from house.design.axes import Axis, Pay, read_axes
from house.design.briefs import Brief
from house.design.grid import grid
from house.design.sweep_figures import SweepFigure
from house.design.sweep_file import Row, RowKey, written
from house.design.sweep_results import NEAREST, SweepResult, SweepRow, Verdict
from house.design.sweep_rows import (
    Entry,
    Found,
    attempt,
    attempt_far,
    first_task,
    further_task,
    judged,
    trial_of,
)
from house.design.trials import Trial
from house.errors import IllegalError, InputError
from house.game import Game, Street, game_to_dict, rules_hash
from house.storage.atomic import is_stream, write_atomic
from house.storage.outputs import NotReplacedError

_SAVE_SECONDS = 1.0
_TELL_SECONDS = 30.0
_TIMED_GAMES = 8  # whose time is worked out, to stand for the rest
_SOLVES_TO_TUNE = 2  # as a rule


class _Listeners(NamedTuple):
    row: Callable[[SweepRow], object]
    note: Callable[[str], object]


class Sweep:
    """A request to sweep, checked at once. Nothing is solved until `run`.

    It reads what `path` already holds. The rows there for other games are kept, ahead of these.
    """

    def __init__(
        self,
        game: Game,
        brief: Brief,
        path: Path | None = None,
        *,
        axes: Iterable[Axis] = (),
        screen: bool = True,
        force: bool = False,
    ) -> None:
        if path and path.suffix.lower() in (".xlsx", ".xls", ".toml"):
            raise InputError(f"{path}: a sweep is written as CSV; end the name in .csv")
        axes = [*read_axes(game, brief.vary), *axes]
        if not axes and not brief.bounds:
            raise InputError("say what to vary: any key of the game file, a paytable or a pay")
        self.brief, self._screen = brief, screen
        self.grid = grid(game, axes)
        self.skipped = Counter(self.grid.skipped)
        self._wanted = dict(self._entries(axes))
        self._says_varied = bool(brief.bounds) or not all(
            isinstance(axis.place, Pay) or sweep_file.IN_WORDS.fullmatch(axis.key) for axis in axes
        )
        self._output = path
        self._file = None if path is None or is_stream(path) else path
        self._starts_afresh = False
        try:
            held = list(sweep_file.read_sweep(self._file)) if self._file else []
        except InputError:
            if not force:
                raise
            held, self._starts_afresh = [], True
        own = {key: row for row in held if (key := RowKey.of(row)) in self._wanted}
        sound = {k: row for k, row in own.items() if sweep_file.checked_return(row) is not None}
        self.edited = len(own) - len(sound)
        if self._file and self.edited and not force:
            cause = f"has rows whose figures were changed ({self.edited:,})"
            raise NotReplacedError(self._file, cause)
        self._cells: dict[RowKey, Row] = {}
        self._rows: dict[RowKey, SweepRow] = {}
        for key, row in sound.items():
            self._keep(key, row, trial_of(row))

    @property
    def games(self) -> int:
        """How many sets of rules there are."""
        return len({entry.number for entry in self._wanted.values()})

    @property
    def unsolved(self) -> list[Game]:
        """The games that have no row yet, or have dear figures still to come."""
        lacking = {*self._to_solve(), *self._pending()}
        entries = (entry for key, entry in self._wanted.items() if key in lacking)
        return list({entry.number: entry.rules.game for entry in entries}.values())

    @property
    def result(self) -> SweepResult:
        """All that has been found so far."""
        rows = (self._rows[key] for key in self._wanted if key in self._rows)
        return SweepResult(rows, self.brief, self.skipped, self.grid.repeats)

    def seconds(self, threads: int | None = None) -> tuple[float, float]:
        """Roughly how long the solves that are lacking take here, if none is cached; and how long
        the dear figures then take for each game that is left."""
        work, solves = Work.of(threads), _SOLVES_TO_TUNE if self.brief.target is not None else 1
        first = self._seconds(self._to_solve(), None, work) * solves
        every = list(self._wanted)
        return first, sum(self._seconds(every, one, work) for one in self.brief.dear_figures) / len(
            every
        )

    def run(
        self,
        *,
        cluster: Runner | None = None,
        threads: int | None = None,
        cache: bool = True,
        progress: Progress | None = None,
        on_row: Callable[[SweepRow], object] = lambda row: None,
        tell: Callable[[str], object] = lambda note: None,
    ) -> SweepResult:
        """Find what is lacking. The file is whole at every moment.

        `on_row` hears each row that is already known, and then each as it arrives or gains a
        figure. It, or `progress`, cancels the work by raising.
        """
        work = Work.of(threads or (1 if cluster else None), cache, progress, cluster)
        dear, hear = self.brief.dear_figures, _Listeners(on_row, tell)
        if self._file and self._starts_afresh:
            write_atomic(self._file, b"")
        self._save()
        for row in self.result:
            on_row(row)
        solving = 0.6 if dear else 0.95 if self.brief.bounds else 1
        try:
            self._solve(self._to_solve(), self._screen, work.part(0, solving), hear)
            for figure, part in work.part(solving, 0.95).split(dear):
                if keys := self._lacking(self._pending(), figure):
                    wait = in_time(self._seconds(keys, figure, work))
                    tell(f"Finding {figure.key} for the {len(keys):,} still in: about {wait}")
                    self._add(keys, figure, part, hear)
            if self.brief.bounds and not self.result.meeting:
                self._finish_the_nearest(work.part(0.95, 1), hear)
        finally:
            self._save()
            if self._output and not self._file:
                write_atomic(self._output, sweep_file.sweep_csv(self._in_order()))
        if not self._wanted:
            raise TooLargeError(self.skipped.most_common(1)[0][0])
        work.progress(1.0)
        return self.result

    def _entries(self, axes: Sequence[Axis]) -> Iterator[tuple[RowKey, Entry]]:
        """A row for the main game, unless only side bets vary, and one for each bet that does."""
        brief, faults = self.brief, []
        wagers = [""] if brief.bounds else sorted({axis.side_bet for axis in axes})
        for number, rules in enumerate(self.grid.sets, 1):
            game, own = rules.game, brief
            try:
                _require_figures(game, brief)
            except InputError as error:
                self.skipped[str(error).removeprefix("sees: ")] += 1
                continue
            try:
                own = _own_brief(game, brief, axes)
            except InputError as error:  # it is held to the edge with the pays that it has
                own = brief.model_copy(update={"target": None, "require": brief.bounds})
                faults.append(error)
            asked = rules_hash(game)
            if brief.bounds:
                asked = sweep_file.digest(asked, _demands(own), f"screen={self._screen}")
            for name in wagers:
                if not name or name in [bet.name for bet in game.side_bets]:
                    key = RowKey.of(written(asked=asked, side_bet=name))
                    yield key, Entry(number, rules, name, own)
        if self.skipped.total() - self.grid.skipped.total() == len(self.grid.sets):
            raise InputError(next(why for why in self.skipped if why not in self.grid.skipped))
        if len(faults) == len(self.grid.sets):
            raise faults[0]

    def _to_solve(self) -> list[RowKey]:
        return [key for key in self._wanted if key not in self._rows]

    def _pending(self) -> list[RowKey]:
        known = (key for key in self._wanted if key in self._rows)
        return [key for key in known if self._rows[key].verdict is Verdict.PENDING]

    def _lacking(self, keys: Iterable[RowKey], figure: SweepFigure) -> list[RowKey]:
        return [k for k in keys if k in self._rows and figure.key not in self._rows[k].figures]

    def _seconds(self, keys: Sequence[RowKey], figure: SweepFigure | None, work: Work) -> float:
        games = [self._wanted[key].rules.game for key in keys if not self._wanted[key].side_bet]
        timed = games[:: len(games) // _TIMED_GAMES + 1]
        return len(games) * fmean([trials.seconds_for(one, figure, work) for one in timed] or [0])

    def _finish_the_nearest(self, work: Work, hear: _Listeners) -> None:
        """Give them all their figures, so that every bound that they miss is known."""
        result = self.result
        known = (key for key in self._wanted if key in self._rows)
        keys = sorted(known, key=lambda key: result.remoteness(self._rows[key]))[:NEAREST]
        if any(result.remoteness(self._rows[key]).is_partial for key in keys):
            wait = sum(
                self._seconds(self._lacking(keys, one), one, work)
                for one in self.brief.dear_figures
            )
            hear.note(f"No game meets the brief. Finishing the nearest: about {in_time(wait)}")
        given_up = [key for key in keys if trial_of(self._cells[key]).ruled_out]
        self._solve(given_up, False, work.part(0, 0.2), hear)
        for figure, part in work.part(0.2, 1).split(self.brief.dear_figures):
            self._add(self._lacking(keys, figure), figure, part, hear)

    def _solve(self, keys: list[RowKey], screen: bool, work: Work, hear: _Listeners) -> None:
        """Games that have the same showdowns follow each other, so that those are counted once."""
        groups: dict[object, list[RowKey]] = {}
        for key in keys:
            groups.setdefault(_showdowns_of(self._wanted[key].rules.game), []).append(key)
        tasks = {}
        for key in chain(*groups.values()):
            _, rules, side_bet, brief = self._wanted[key]
            tasks[key] = partial(first_task, game_to_dict(rules.game), side_bet, brief, screen)
        with keeping_showdowns():
            self._run(tasks, work, hear)

    def _add(
        self,
        keys: list[RowKey],
        figure: SweepFigure,
        work: Work,
        hear: _Listeners,
    ) -> None:
        tasks = {
            key: partial(
                further_task,
                game_to_dict(self._rows[key].game),
                self._cells[key],
                figure,
                self.brief,
            )
            for key in keys
        }
        self._run(tasks, work, hear)

    def _run(
        self,
        tasks: Mapping[RowKey, Callable[[Work], Found]],
        work: Work,
        hear: _Listeners,
    ) -> None:
        keys, saved = list(tasks), -_SAVE_SECONDS
        start = told = time.monotonic()
        results: Iterator[tuple[int, Found | str]]
        if work.cluster:
            far = [partial(attempt_far, task, work.threads, work.cache) for task in tasks.values()]
            results = work.on_cluster(far)
        else:
            results = enumerate(attempt(task, part) for task, part in work.split(tasks.values()))
        for done, (place, found) in enumerate(results, 1):
            key = keys[place]
            if isinstance(found, str):
                self.skipped[found] += 1
                for held in self._wanted, self._rows, self._cells:
                    held.pop(key, None)
                continue
            self._keep(key, *found)
            if time.monotonic() - saved >= _SAVE_SECONDS:
                self._save()
                saved = time.monotonic()
            hear.row(self._rows[key])
            if (now := time.monotonic()) - told >= _TELL_SECONDS and done < len(keys):
                left, told = (now - start) / done * (len(keys) - done), now
                hear.note(f"{done:,} of {len(keys):,} done; about {in_time(left)} left")
        self._save()

    def _keep(self, key: RowKey, cells: Row, trial: Trial) -> None:
        entry = self._wanted[key]
        if self._says_varied:
            cells = cells | written(varied="; ".join(map("=".join, entry.rules.varied.items())))
        self._cells[key], self._rows[key] = judged(key, entry, cells, trial, self.brief.aim)

    def _in_order(self) -> dict[RowKey, Row]:
        return {key: self._cells[key] for key in self._wanted if key in self._cells}

    def _save(self) -> None:
        if self._file:
            sweep_file.add_rows(self._file, self._in_order())


def in_time(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"


def _require_figures(game: Game, brief: Brief) -> None:
    """Refuse a game that lacks a figure of the brief, or whose rules alone contradict it."""
    for bound in brief.bounds:
        read_sees(game, bound.figure.sees or None)
        if bound.figure.key == "qualify_rate" and not game.dealer:
            raise IllegalError(f"{game.name} has no dealer, and so no qualify_rate")
    folds_lose = any(wager.fold_loses for wager in game.wagers.values())
    if folds_lose and brief.range_of("fold_rate")[0] > brief.range_of("loss_rate")[1]:
        raise IllegalError("a fold is a loss, so fold_rate cannot be above loss_rate")


def _demands(brief: Brief) -> str:
    """All that a verdict depends on. Files hold a hash of this, so its form is frozen."""
    bounds = sorted(f"{b.figure.key} {b.least} {b.most} {b.strict}" for b in brief.bounds)
    return f"{brief.target} {brief.within} {brief.table} {sorted(brief.lock)} {bounds}"


def _own_brief(game: Game, brief: Brief, axes: Sequence[Axis]) -> Brief:
    """With the pays that vary locked, since tuning would undo them."""
    if brief.target is None:
        return brief
    table = game.find_table(brief.table)
    if table.is_side_bet:
        raise InputError(f"a brief is about the main game, and {table} is a side bet; use tune")
    lines = [line.key for line, _ in game.tables().get(table, ())]
    varied = [a.place.line for a in axes if isinstance(a.place, Pay) and a.place.table == table]
    own = brief.model_copy(update={"lock": (*brief.lock, *(one for one in lines if one in varied))})
    trials.tuner_for(game, own)
    return own


def _showdowns_of(game: Game) -> object:
    decides_last = Street.RIVER in game.decision_streets
    return Structure.of(game)._replace(point_street=None, decisions=(), only_one=decides_last)
