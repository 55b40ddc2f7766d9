"""Games side by side, and what each change between two revisions of one game is worth."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, islice
from typing import Any

from typing_extensions import TypeIs

from house.analysis.analyzer import analyze, seconds_to_analyze
from house.analysis.results import Analysis, fraction_text
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError, InputError
from house.game.files.differences import Bundle, Difference, Differences
from house.game.files.loading import GameLike, load_game
from house.game.model import Game
from house.game.words.differences import difference_in_words
from house.game.words.phrases import listing
from house.text.toml import plain_word

MAX_GAMES = 24
_MOST_TRIED = 500  # sets of changes, before all that are left are made together
_DETOUR_SECONDS, _DETOUR_TIMES = 60, 10  # a game on the way may take the longer of these to solve
_LEFT_OUT = ("outcomes", "starting_hands", "flop_play", "options", "simple_play", "game")


@dataclass(frozen=True)
class Change:
    """One rule or pay that differs between two revisions."""

    key: str
    """Its dotted path in a game file, with side bets and meters by name: "ante.pays.flush"."""
    before: Any
    """Its value as a game file spells it; None where the file leaves it out."""
    after: Any
    """The same, in the later revision."""
    subject: str
    """What it is, in words: "Ante: flush"."""
    was: str
    """Its earlier value, in words."""
    now: str
    """Its later value, in words."""


@dataclass(frozen=True)
class ChangeStep:
    """One change, or a few that go together, made after all the steps before it."""

    changes: tuple[Change, ...]
    """What it changes."""
    effect: Fraction
    """What it adds to the player's return on the main game, in antes."""
    side_bet_effects: Mapping[str, Fraction]
    """What it adds to the return of each side bet that it touches, in that bet's stakes."""
    expected_return: Fraction
    """The main game's, once it is made."""


@dataclass(frozen=True, repr=False)
class Comparison:
    """Solved games, side by side."""

    games: tuple[Analysis, ...]
    """In the order given."""
    steps: tuple[ChangeStep, ...] | None = None
    """For two revisions, the way from the first to the second. None for different games."""

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(one.game.name for one in self.games)}>"

    @property
    def effect(self) -> Fraction:
        """The last game's expected return less the first's. The steps' effects add up to it."""
        return self.games[-1].expected_return - self.games[0].expected_return

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it."""
        told: dict[str, Any] = {"games": [_headlines(one.to_dict()) for one in self.games]}
        if self.steps is None:
            return told | {"effect": None, "changes": None}
        changes = [one for n, step in enumerate(self.steps, 1) for one in _changes(n, step)]
        return told | {"effect": fraction_text(self.effect), "changes": changes}


def compare(
    *games: GameLike | Sequence[GameLike],
    changes: bool | None = None,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Comparison:
    """Solve two or more presets, game files or Games, or a list of them, to set side by side.

    Two revisions of one game, the earlier first, also get each change with its exact effect.
    They are known by their names, or by the same cards and streets of betting. `changes` says
    outright whether they are revisions.
    """
    named = [game for one in games for game in ([one] if is_one_game(one) else one)]
    if not 2 <= len(named) <= MAX_GAMES:
        raise IllegalError(f"name 2 to {MAX_GAMES} games to compare, not {len(named)}")
    if changes and len(named) > 2:
        raise IllegalError("changes are listed between two revisions; name only two")
    loaded, work = list(map(load_game, named)), Work.of(threads, cache, progress)
    if changes is None:
        changes = len(loaded) == 2 and are_revisions(*loaded)
    if changes:
        return trace_changes(loaded[0], loaded[1], work)
    return Comparison(tuple(_solved(game, part) for game, part in work.split(loaded)))


def is_one_game(games: GameLike | Sequence[GameLike]) -> TypeIs[GameLike]:
    return isinstance(games, str | os.PathLike | Game)


def are_revisions(old: Game, new: Game) -> bool:
    same_streets = old.raises.decisions.keys() == new.raises.decisions.keys()
    return _named_alike(old, new) or (same_streets and _cards(old) == _cards(new))


def require_common_ground(old: Game, new: Game) -> None:
    """Refuse to list changes between games that are dealt in quite different ways."""
    unlike = [what for what, one in _cards(old).items() if one != _cards(new)[what]]
    if len(unlike) > 1 and not _named_alike(old, new):
        raise IllegalError(
            f"{old.name} and {new.name} share too little for one to be a revision of the other: "
            f"they differ in {listing(unlike, 'and')}. Compare them side by side"
        )


def trace_changes(old: Game, new: Game, work: Work) -> Comparison:
    """Each step is solved with best play for the rules as they then stand."""
    require_common_ground(old, new)
    differences = Differences(old, new)
    waiting, steps = differences.bundles(), []
    total = len(waiting) + 1
    with keeping_showdowns() if len(_in_main_game(waiting)) > 1 else nullcontext():
        first = last = _solved(old, work.part(0, 1 / total))
        made: list[Difference] = []
        while waiting:
            part = work.part(1 - len(waiting) / total, 1 - (len(waiting) - 1) / total)
            taken, solved = _next_step(differences, made, waiting, (old, new), part)
            before = _side_returns(last, differences.side_bet_ids(made))
            made += taken
            after = _side_returns(solved, differences.side_bet_ids(made))
            touched = [name for name in after if before.get(name, after[name]) != after[name]]
            step = ChangeStep(
                tuple(_change(old, new, one) for one in taken),
                solved.expected_return - last.expected_return,
                {name: after[name] - before[name] for name in touched},
                solved.expected_return,
            )
            steps.append(step)
            waiting, last = [bundle for bundle in waiting if bundle[0] not in taken], solved
    work.progress(1.0)
    return Comparison((first, last if steps else _solved(new, work.part(1, 1))), tuple(steps))


def _next_step(
    differences: Differences,
    made: Sequence[Difference],
    waiting: Sequence[Bundle],
    ends: tuple[Game, Game],
    work: Work,
) -> tuple[list[Difference], Analysis]:
    """The fewest changes, and of those the first, that give a game which can be solved.

    The main game's come before any side bet's, unless they need one of those.
    """
    main_game = _in_main_game(waiting)
    sets = _smallest_first(waiting, len(waiting) - 1)
    if len(main_game) < len(waiting):
        sets = chain(_smallest_first(main_game, len(main_game)), sets)
    for bundles in sets:
        work.progress(0)
        taken = list(chain(*bundles))
        if game := differences.game_with([*made, *taken]):
            try:
                if not _is_a_long_detour(game, ends):
                    return taken, _solved(game, work)
            except InputError:  # as when no deal wins a meter until a later change is made
                continue
    return list(chain(*waiting)), _solved(ends[1], work)


def _in_main_game(bundles: Sequence[Bundle]) -> list[Bundle]:
    return [bundle for bundle in bundles if bundle[0].new_path[0] != "side_bets"]


def _smallest_first(bundles: Sequence[Bundle], most: int) -> Iterator[tuple[Bundle, ...]]:
    sets = chain.from_iterable(combinations(bundles, size) for size in range(1, most + 1))
    return islice(sets, len(bundles) + _MOST_TRIED)


def _is_a_long_detour(game: Game, ends: tuple[Game, Game]) -> bool:
    """Half of a new deal can be far slower to solve than the old deal or the new."""
    if game.deal in [end.deal for end in ends]:
        return False
    own, *others = (seconds_to_analyze(one, threads=1, cache=False) for one in (game, *ends))
    return own > max(_DETOUR_SECONDS, _DETOUR_TIMES * max(others))


def _solved(game: Game, work: Work) -> Analysis:
    return work.run(analyze, game, options=False)


def _side_returns(analysis: Analysis, names: Mapping[str, str]) -> dict[str, Fraction]:
    return {names.get(side.name, side.name): side.expected_return for side in analysis.side_bets}


def _change(old: Game, new: Game, one: Difference) -> Change:
    return Change(one.key, one.before, one.after, *difference_in_words(old, new, one))


def _cards(game: Game) -> dict[str, object]:
    return {
        "the board": game.board,
        "the ranking of hands": game.ranking,
        "the cards that each side holds": (game.player.cards, game.dealer.cards),
    }


def _named_alike(old: Game, new: Game) -> bool:
    """As "Lucky V" and "Lucky V, second draft" are."""
    short, long = sorted((plain_word(game.name) for game in (old, new)), key=len)
    return long.startswith(short) and not long[len(short) : len(short) + 1].isalpha()


def _headlines(figures: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in figures.items() if key not in _LEFT_OUT}
    return kept | (
        {"side_bets": list(map(_headlines, kept["side_bets"]))} if "sees" in kept else {}
    )


def _changes(number: int, step: ChangeStep) -> Iterator[dict[str, Any]]:
    """A step's effect stands with its first change, so that the list adds up."""
    for change in step.changes:
        is_first = change is step.changes[0]
        sides = step.side_bet_effects if is_first else {}
        yield {
            "key": change.key,
            "before": change.before,
            "after": change.after,
            "effect": fraction_text(step.effect if is_first else Fraction(0)),
            "side_bet_effects": {name: fraction_text(one) for name, one in sides.items()},
            "step": number,
            "together_with": [other.key for other in step.changes if other is not change],
            "words": f"{change.subject}, from {change.was} to {change.now}",
        }
