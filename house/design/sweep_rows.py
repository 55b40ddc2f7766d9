"""One row of a sweep: the tasks that find its figures, and its verdict on them.

A task takes plain data and gives it back, so that it can run on a cluster.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Work
from house.design import sweep_file, trials
from house.design.briefs import Bound, Brief
from house.design.grid import RuleSet
from house.design.sweep_figures import Kind, Method, SweepFigure, all_figures
from house.design.sweep_file import Row, RowKey, written
from house.design.sweep_results import SweepRow, Verdict
from house.design.trials import Miss, Trial
from house.design.tuning import analyze_wager
from house.game import Game, TableKey
from house.game.strategy.files import Strategy

Found = tuple[Row, Trial]


class Entry(NamedTuple):
    """What one row is to be about. Its brief is its own, since tuning depends on the game."""

    number: int
    rules: RuleSet
    side_bet: str
    brief: Brief


def first_task(
    data: dict[str, Any], side_bet: str, brief: Brief, screen: bool, work: Work
) -> Found:
    game = Game.from_dict(data)
    if side_bet:
        wager = analyze_wager(game, TableKey("side_bets", side_bet), work)
        return sweep_file.result_row(game, wager), Trial()
    with keeping_showdowns() if brief.bounds else nullcontext():
        solved, trial = trials.first_trial(game, brief, screen, work)
    return sweep_file.result_row(solved.game, solved.analysis), trial


def further_task(
    data: dict[str, Any], row: Row, figure: SweepFigure, brief: Brief, work: Work
) -> Found:
    return row, trials.with_figure(trial_of(row), Game.from_dict(data), figure, brief, work)


def attempt(task: Callable[[Work], Found], work: Work) -> Found | str:
    """What a task finds, or the reason if its game is too large to count."""
    try:
        return task(work)
    except TooLargeError as error:
        return str(error)


def attempt_far(task: Callable[[Work], Found], threads: int, cache: bool) -> Found | str:
    return attempt(task, Work.of(threads, cache))


def trial_of(row: Row) -> Trial:
    record = sweep_file.texts(row).get("record") if "asked" in row else None
    return Trial.from_dict(json.loads(record)) if record else Trial()


def judged(
    key: RowKey, entry: Entry, cells: Row, trial: Trial, aim: Bound | None
) -> tuple[Row, SweepRow]:
    """The row as the file holds it, and as a caller gets it. `aim` is the target's range."""
    number, (game, varied), side_bet, brief = entry
    main = sweep_file.main_figures(cells)
    figures, misses = {**main, **trial.figures}, trial.misses(brief, main)
    cells, verdict = cells | written(side_bet=side_bet), None
    if brief.bounds:
        verdict = _verdict(misses, all(one.figure.key in figures for one in brief.bounds))
        cells |= written(verdict=str(verdict), misses="; ".join(map(str, misses)))
        cells |= written(brief=brief.in_words(), record=json.dumps(trial.to_dict()))
        cells = sweep_file.sealed(cells | _dear_cells(trial) | {"asked": key.asked})
    exact = sweep_file.checked_return(cells)
    assert exact is not None
    cards = [trial.cards[one.key] for one in brief.dear_figures if one.key in trial.cards]
    return cells, SweepRow(
        game=trial.game(game, brief),
        side_bet=side_bet or None,
        expected_return=exact,
        columns=sweep_file.texts(cells),
        number=number,
        varied=varied,
        figures=figures,
        verdict=verdict,
        misses=tuple(misses),
        card=Strategy.from_dict(cards[0]) if cards else None,
        on_target=aim.is_met(main["house_edge"]) if aim else None,
    )


def _verdict(misses: Sequence[Miss], is_whole: bool) -> Verdict:
    if not misses:
        return Verdict.MEETS if is_whole else Verdict.PENDING
    guessed = all(miss.reading.method is Method.ESTIMATED for miss in misses)
    return Verdict.SCREENED if guessed else Verdict.MISSES


def _dear_cells(trial: Trial) -> Row:
    """Of each kind of figure, the worst that was found."""
    cards, seen, shared = (
        [one for key, one in trial.figures.items() if all_figures()[key].kind is kind]
        for kind in (Kind.CARD, Kind.SEEN, Kind.SHARING)
    )
    cells: dict[str, float] = {}
    if cards:
        cells["card_cost"] = max(one.value for one in cards)
    if seen:
        cells["seen_edge"] = min(one.value for one in seen)
    if shared:
        worst = min(shared, key=lambda one: one.value)
        cells |= {"sharing_edge": worst.value, "sharing_error": worst.standard_error}
    return written(**cells)
