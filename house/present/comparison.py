"""Games side by side, and the changes between two revisions, as tables and a chart."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from house.analysis.comparison import ChangeStep, Comparison
from house.analysis.results import Analysis
from house.game.files.differences import later_names
from house.game.files.writing import rules_hash
from house.game.words.phrases import sentences
from house.present import figures
from house.present.blocks import Block, Cell, Number, Table, cell_text
from house.present.drawing import (
    AMBER,
    INK,
    RED,
    RULE,
    SHADES,
    WIDTH,
    Box,
    Caption,
    Drawing,
    Mark,
    Scale,
    Trace,
)
from house.present.figures import Figure

HEADINGS = "House edge", "Element of risk", "Average wager", "Player wins", "Folds", "Std. dev."
SIDE_BY_SIDE_NOTE = (
    "With best play, side bets apart. The house edge is a share of the ante, and the element of "
    "risk a share of all that is staked. The average wager and the standard deviation are in antes."
)
_ABSENT = "–"
_EFFECT = "Effect on the player's return"
_MOST_BARS = 36


def comparison_blocks(comparison: Comparison, files: Sequence[str] = ()) -> list[Block]:
    """`files` are where the games came from, to tell apart any that share a name."""
    if comparison.steps is None:
        return [side_by_side(comparison.games, files=files)]
    return revision_blocks(comparison, files)


def headline_cells(analysis: Analysis, places: int = 4) -> list[Cell]:
    """One game's row, under `HEADINGS`."""
    edge = Number.share(-analysis.expected_return, places)
    return [
        f"≤ {edge}" if analysis.strategy_held else edge,
        Number.share(analysis.element_of_risk, places),
        Number(analysis.average_wager, 2),
        Number.share(analysis.win_rate, min(places, 2)),
        Number.share(analysis.fold_rate, min(places, 2)),
        Number(analysis.standard_deviation, min(places, 3)),
    ]


def side_by_side(games: Sequence[Analysis], places: int = 4, files: Sequence[str] = ()) -> Table:
    rows: list[list[Cell]] = []
    marks = files or [f"game {n}" for n in range(1, len(games) + 1)]
    for one, name in zip(games, _names(games, marks), strict=True):
        name += " (favours the player)" if one.expected_return > 0 else ""
        rows.append([name, *headline_cells(one, places)])
    return Table("Side by side", ("Game", *HEADINGS), rows, note=SIDE_BY_SIDE_NOTE)


def _names(games: Sequence[Analysis], marks: Sequence[str]) -> list[str]:
    """A name that is shared gets its game's mark, if there are any."""
    names = [one.game.name for one in games]
    return [
        f"{name} ({marks[n]})" if marks and names.count(name) > 1 else name
        for n, name in enumerate(names)
    ]


def revision_blocks(comparison: Comparison, files: Sequence[str] = ()) -> list[Block]:
    old, new = comparison.games
    names = _names(comparison.games, files)
    hashes = [rules_hash(one.game)[:16] for one in (old, new)]
    opening = f"From {names[0]}, rules {hashes[0]}, to {names[1]}, rules {hashes[1]}."
    if not comparison.steps:
        order = "" if hashes[0] == hashes[1] else "Only the order of the side bets or meters does."
        return [sentences(opening, "No rule or pay differs.", order)]
    return [
        opening,
        *_edge_chart(comparison),
        *_main_changes(comparison),
        *_side_changes(comparison.steps),
        _before_and_after(old, new),
    ]


class EdgeBar(NamedTuple):
    """A stretch of house edge, with its amount as `text`."""

    label: str
    start: float
    end: float
    colour: str
    text: str


def edge_bars(comparison: Comparison) -> list[EdgeBar]:
    """The earlier edge, each step that moves it, and the later. Empty if none does."""

    def whole(when: str, one: Analysis, colour: str) -> EdgeBar:
        text = str(Number.share(-one.expected_return))
        return EdgeBar(f"House edge {when}", 0, one.house_edge, colour, text)

    moves = [
        EdgeBar(
            f"{n}. {step.changes[0].subject}{', and more' if step.changes[1:] else ''}",
            float(step.effect - step.expected_return),
            float(-step.expected_return),
            RED if step.effect > 0 else SHADES[0],
            f"edge {_signed(-step.effect)}",
        )
        for n, step in enumerate(comparison.steps or (), 1)
        if step.effect
    ]
    old, new = comparison.games[0], comparison.games[-1]
    return [whole("before", old, SHADES[1]), *moves, whole("after", new, AMBER)] if moves else []


def _edge_chart(comparison: Comparison) -> list[Drawing]:
    """None if there would be no bars, or too many for a page."""
    bars = edge_bars(comparison)
    if not 0 < len(bars) <= _MOST_BARS:
        return []
    ends = [0, *(bar.end for bar in bars)]
    scale, height = Scale(min(ends), max(ends), 190, WIDTH - 84), 16.0 * len(bars) + 4
    marks: list[Mark] = [Trace([(scale.at(0), 0), (scale.at(0), height)], RULE)]
    for n, (label, start, end, colour, text) in enumerate(bars):
        (left, right), y = sorted(map(scale.at, (start, end))), 16 * n + 4
        marks += [
            Caption(182, y + 8.5, label if len(label) < 46 else f"{label[:44]}…", 8, INK, "end"),
            Box(left, y, max(right - left, 0.8), 11, colour),
            Caption(right + 4, y + 8.5, text, anchor="start"),
        ]
    return [Drawing("The house edge, change by change", height, marks)]


def _signed(amount: Fraction | float) -> Number:
    """With enough places that a small effect is not shown as none."""
    places = next((n for n in range(4, 12) if abs(amount) * 10 ** (n + 2) >= 1), 4)
    return Number(amount, places, percent=True, signed=True)


def _effect(step: ChangeStep, amount: Fraction) -> Cell:
    renames = (
        one.key.endswith(".name") and not _comes_or_goes(one.before, one.after)
        for one in step.changes
    )
    return "name only" if not amount and all(renames) else _signed(amount)


def _rows(number: int, step: ChangeStep, *cells: Cell) -> Iterator[list[Cell]]:
    first, *others = step.changes
    yield [f"{number}. {first.subject}", first.was, first.now, *cells]
    for one in others:
        yield [f"  with {one.subject}", one.was, one.now, *[""] * len(cells)]


def _in_main_game(step: ChangeStep) -> bool:
    return not all(change.key.startswith("side_bets.") for change in step.changes)


def _main_changes(comparison: Comparison) -> list[Block]:
    steps = {n: step for n, step in enumerate(comparison.steps or (), 1) if _in_main_game(step)}
    if not steps:
        return ["The main game is unchanged."]
    old, new = comparison.games
    rows: list[list[Cell]] = [["Before", "", "", "", Number.share(-old.expected_return)]]
    for n, step in steps.items():
        rows += _rows(n, step, _effect(step, step.effect), Number.share(-step.expected_return))
    rows.append(["In all", "", "", _signed(comparison.effect), Number.share(-new.expected_return)])
    note = sentences(
        "The changes are made one after another, each with best play for the rules as they then "
        "stand. An effect is what a change adds to the player's return, as a share of the ante. "
        "The effects add up exactly to the whole; in another order they could divide it otherwise.",
        "Changes joined by “with” go together, and have one effect."
        if any(step.changes[1:] for step in steps.values())
        else "",
    )
    headings = "Change", "Before", "After", _EFFECT, "House edge"
    return [Table("Changes to the main game", headings, rows, (0, 1, 2), total=True, note=note)]


def _side_changes(steps: Sequence[ChangeStep]) -> list[Block]:
    rows: list[list[Cell]] = []
    for n, step in enumerate(steps, 1):
        effects = step.side_bet_effects
        if _in_main_game(step) or len(effects) > 1:
            if not _in_main_game(step):
                rows += _rows(n, step, "")
            rows += [[f"{n}. {bet}, as a result", "", "", _signed(e)] for bet, e in effects.items()]
        else:
            whole = any(_comes_or_goes(change.before, change.after) for change in step.changes)
            effect = sum(effects.values(), Fraction(0))
            rows += _rows(n, step, _ABSENT if whole and not effect else _effect(step, effect))
    note = (
        "An effect here is on that bet's own return, as a share of its stake, for a player alone."
    )
    headings = "Change", "Before", "After", _EFFECT
    return [Table("Changes to side bets", headings, rows, (0, 1, 2), note=note)] if rows else []


def _comes_or_goes(before: object, after: object) -> bool:
    """Whether these are the values of a whole side bet."""
    return any(isinstance(one, dict) and "cards" in one for one in (before, after))


def _before_and_after(old: Analysis, new: Analysis) -> Table:
    def main(one: Analysis) -> list[Figure]:
        return [figure for figure in figures.main_figures(one) + figures.rates(one) if figure.key]

    rows: list[list[Cell]] = [["Main game"], *_figure_rows(main(old), main(new))]
    names = later_names(old.game, new.game)
    before = {names[side.name]: figures.side_bet_figures(side) for side in old.side_bets}
    after = {side.name: figures.side_bet_figures(side) for side in new.side_bets}
    for name in after | before:
        rows += [[name], *_figure_rows(before.get(name, []), after.get(name, []))]
    return Table("Before and after", ("Figure", "Before", "After", "Difference"), rows)


def _figure_rows(old: Sequence[Figure], new: Sequence[Figure]) -> Iterator[list[Cell]]:
    before, after = ({figure.key: figure for figure in one} for one in (old, new))
    for key, figure in (after | before).items():
        was, now = before.get(key), after.get(key)
        change: Cell = ""
        if was and now and was.amount is not None and now.amount is not None:
            by = now.amount - was.amount
            places = None if key is figures.Measure.LARGEST_PAYOUT else 4
            in_percent = cell_text(figure.cell).endswith("%")
            change = Number(by, places, in_percent, signed=True) if by else "none"
        yield [f"  {figure.label}", *(one.cell if one else _ABSENT for one in (was, now)), change]
