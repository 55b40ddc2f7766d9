"""Many games solved into one CSV file, and those that meet a brief written as game files."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from fractions import Fraction
from pathlib import Path
from typing import Any

from house.analysis.solver.cluster import connect
from house.analysis.solver.work import Progress
from house.design import axes
from house.design.briefs import BriefLike, load_brief
from house.design.importing import SheetLike, import_paytable
from house.design.sweep_results import SweepResult, SweepRow, Verdict
from house.design.sweep_run import Sweep, in_time
from house.design.sweep_words import skipped_in_words
from house.design.tuning import EdgeLike
from house.errors import InputError, MalformedError
from house.game import GameLike, load_game
from house.game.model import TableLike
from house.storage.atomic import explaining, is_stream
from house.storage.outputs import NotReplacedError, OutputFile, check_place

Values = str | float | Fraction | Iterable["Values"] | Mapping[str, "Values"]
PathLike = str | os.PathLike[str]


def sweep(
    game: GameLike,
    output: PathLike | None = None,
    *,
    vary: Mapping[str, Any] | Iterable[str] = (),
    brief: BriefLike | None = None,
    require: Mapping[str, Any] | Iterable[str] = (),
    target: EdgeLike | None = None,
    within: EdgeLike | None = None,
    locked: Iterable[str] = (),
    screen: bool = True,
    folder: PathLike | None = None,
    qualifiers: Values = (),
    dealers: Values = (),
    raises: Values = (),
    pays: Values = (),
    paytables: Iterable[SheetLike] = (),
    table: TableLike = None,
    force: bool = False,
    scheduler: str | None = None,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    on_row: Callable[[SweepRow], object] = lambda row: None,
    tell: Callable[[str], object] = lambda note: None,
) -> SweepResult:
    """Solve every combination of some rules, and find those that meet a brief:
    `sweep("casino-holdem", vary={"raises.flop.bet": [2, 3]}, require={"fold_rate": "below 20%"})`.

    `vary` has the values to try at any keys of the game file. `require` bounds figures, and with a
    `target` each game's `table` is first tuned to that edge. A `brief` holds all of these, and they
    take the place of its own. Without `screen`, no game is ruled out by an estimate.

    `qualifiers`, `dealers`, `raises` and `pays` are short for their keys: `raises` may go by
    street, {"preflop": [3, "3+4"]}, and `pays` goes by hand, {"flush": [2, 3]}. `pays` and the
    sheets in `paytables` change `table`, which may be a side bet.

    With an `output`, the rows go to that CSV file, and those already there are not solved again.
    `force` lets it replace edited rows, or a file that is no sweep. The games that meet the brief,
    or the nearest, go into `folder`, by default one beside the output. `on_row` hears each row as
    it arrives, and `tell` hears warnings and notes.
    """
    path, paytables = None if output is None else Path(output), list(paytables)
    inputs = [game, brief, *paytables]
    if path:
        check_place(path, inputs=inputs)
    game = load_game(game)
    told, key = set(game.warnings), game.find_table(table)
    asked = {"vary": vary, "require": require, "target": target, "within": within, "lock": locked}
    written = load_brief(brief)
    if table is not None and (target is not None or written.target is not None):
        asked["table"] = str(key)
    wanted = load_brief(written, **asked)
    if isinstance(brief, str | os.PathLike):
        try:
            axes.read_axes(game, {k: v for k, v in wanted.vary.items() if v == written.vary.get(k)})
        except InputError as error:
            raise MalformedError(f"{brief}: vary: {error}") from None
    sheets = [import_paytable(game, sheet, table=key) for sheet in paytables]
    game = sheets[0].game if sheets else game
    named = {f"sheet {number}": sheet.pays for number, sheet in enumerate(sheets, 1)}
    short = [
        *(axes.read_axis(game, "dealer.hand", typed) for typed in _typed(dealers)),
        *(axes.read_axis(game, "dealer.qualifies", typed) for typed in _typed(qualifiers)),
        *(axes.raise_axis(game, typed) for typed in _typed(raises)),
        *([axes.paytable_axis(key, named)] if sheets else []),
        *(axes.pay_axis(game, key, typed) for typed in _typed(pays)),
    ]
    if key.is_side_bet and (short or wanted.vary) and not (sheets or pays):  # it gets rows too
        short.append(axes.paytable_axis(key, {"keep": game.tables()[key]}))
    work = Sweep(game, wanted, path, axes=short, screen=screen, force=force)
    place = _folder(folder, path) if wanted.bounds else None
    for note in _opening(work, told, threads, on_cluster=scheduler is not None):
        tell(note)
    try:
        with nullcontext() if scheduler is None else connect(scheduler, tell) as cluster:
            how: dict[str, Any] = {"threads": threads, "cache": cache, "progress": progress}
            skipped = work.skipped.copy()
            result = work.run(cluster=cluster, on_row=on_row, tell=tell, **how)
    except BaseException as error:
        if output and (work.result or isinstance(error, KeyboardInterrupt)):
            tell(_held(work, output))
        raise
    if output:
        tell(_held(work, output))
    for note in skipped_in_words(result.skipped - skipped):
        tell(note)
    if not wanted.bounds and (favouring := sum(row.expected_return > 0 for row in result)):
        tell(f"Warning: the wager favours the player in {favouring:,} of {len(result):,} rows")
    if place:
        _write_games(result, place, inputs, force, tell)
    return result


def _typed(values: Values) -> list[str]:
    """Values as the command's options spell them."""
    if isinstance(values, Mapping):
        return [f"{name}={one}" for name, some in values.items() for one in _typed(some)]
    if isinstance(values, Iterable) and not isinstance(values, str):
        return [one for some in values for one in _typed(some)]
    return [str(values)]


def _opening(work: Sweep, told: set[str], threads: int | None, on_cluster: bool) -> Iterator[str]:
    for warning in sorted({w for one in work.grid.sets for w in one.game.warnings} - told):
        yield f"Warning: {warning}"
    if work.edited:
        yield f"Warning: rows whose figures were changed ({work.edited:,}) are solved again"
    yield from skipped_in_words(work.skipped)
    if work.grid.repeats:
        yield f"Skipped {work.grid.repeats:,}: the same game as another"
    yield f"{len(work.unsolved):,} of {work.games:,} games to solve"
    first, each = work.seconds(threads)
    if first:
        later = f", and {in_time(each)} more for each game that gets far enough" if each else ""
        shared = "; the cluster's workers share that" if on_cluster else ""
        yield f"This will take about {in_time(first)} on this machine{later}{shared}"


def _held(work: Sweep, output: PathLike) -> str:
    waiting = sum(row.verdict is Verdict.PENDING for row in work.result)
    held = work.games - len(work.unsolved) + waiting
    unfinished = f", {waiting:,} of them with figures still to find" if waiting else ""
    resume = "; run the same command to resume" if work.unsolved else ""
    return f"{output} holds {held:,} of {work.games:,} games{unfinished}{resume}"


def _folder(folder: PathLike | None, output: Path | None) -> Path | None:
    """Where the games will go, checked before any work."""
    if folder is None and (output is None or is_stream(output)):
        return None
    place = (
        Path(folder) if folder is not None else Path(f"{Path(str(output)).with_suffix('')}-games")
    )
    if place.exists() and not place.is_dir():
        raise InputError(f"{place}: cannot write the games there: it is a file; name a folder")
    if not place.parent.is_dir():
        raise InputError(
            f"{place}: cannot write the games there: there is no folder {place.parent}"
        )
    return place


def _write_games(
    result: SweepResult,
    folder: Path,
    inputs: Iterable[object],
    force: bool,
    tell: Callable[[str], object],
) -> None:
    with explaining(folder):
        folder.mkdir(exist_ok=True)
    for row in result.meeting or result.nearest:
        for (name, text), paths in zip(
            row.files().items(), (result.files, result.cards), strict=False
        ):
            paths[row.number] = _write_beside_edits(folder / name, text, inputs, force, tell)


def _write_beside_edits(
    path: Path, text: str, inputs: Iterable[object], force: bool, tell: Callable[[str], object]
) -> Path:
    """A file that someone has edited stays, and the text goes under a name with a number."""
    place, copies = path, 1
    while True:
        try:
            if not place.is_file() or place.read_bytes() != text.encode():
                OutputFile(place, "sweep", inputs=inputs, force=force).write(text)
            return place
        except NotReplacedError:
            tell(f"{place} is not as a sweep wrote it, so it is left as it is")
            copies += 1
            place = path.with_stem(f"{path.stem}.{copies}")
