"""What a sweep found: its rows, the games that meet its brief, and the nearest if none does."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from house.analysis.results import fraction_text
from house.design.briefs import Brief
from house.design.sweep_figures import Kind, Reading, all_figures
from house.design.trials import Miss
from house.game import Game, game_to_dict, game_to_toml, rules_hash
from house.game.keys import MAX_DESCRIPTION, MAX_NAME
from house.game.strategy.files import Strategy, strategy_to_toml

NEAREST = 3


class Verdict(StrEnum):
    """How a game stands against a brief."""

    MEETS = "meets"
    """It meets every bound."""
    MISSES = "misses"
    """It misses one, by a figure that is exact or sampled."""
    SCREENED = "screened"
    """An estimate ruled it out."""
    PENDING = "pending"
    """It has met every bound so far, and has dear figures still to come."""


@dataclass(frozen=True)
class SweepRow:
    """One game of a sweep, with the exact return of its main game or of one `side_bet`."""

    game: Game
    """The game with this row's rules, and its tuned pays."""
    side_bet: str | None
    """The side bet that the row is about, or None for the main game."""
    expected_return: Fraction
    """The player's exact expected return on that wager."""
    columns: dict[str, str]
    """The row's cells in the CSV file, by column name."""
    number: int = 0
    """The place of its rules in the grid, from 1."""
    varied: dict[str, str] = field(default_factory=dict)
    """The value that it has at each key that varies."""
    figures: dict[str, Reading] = field(default_factory=dict)
    """All that were found of `game`, by key. None of them is an estimate."""
    verdict: Verdict | None = None
    """How it stands against the brief; None if there are no bounds."""
    misses: tuple[Miss, ...] = ()
    """Each bound that it is known or estimated to miss, with the figure."""
    card: Strategy | None = None
    """The shortest card whose cost was found."""
    on_target: bool | None = None
    """Whether its edge is as near to the target as was asked; None if there is no target."""

    @property
    def house_edge(self) -> float:
        """The house edge, as a share."""
        return float(-self.expected_return)

    @property
    def named_game(self) -> Game:
        """Its game, with a name of its own and a description of what was changed."""
        changes = "; ".join(f"{key} = {value}" for key, value in self.varied.items())
        description = f"From a sweep of {self.game.name}: {changes or 'its own rules'}."
        room = MAX_NAME - len(" 12345678 (changed)")  # the dashboard's editor may add that word
        name = f"{self.game.name[:room]} {rules_hash(self.game)[:8]}"
        return self.game.model_copy(
            update={"name": name, "description": description[:MAX_DESCRIPTION]}
        )

    def files(self) -> dict[str, str]:
        """The text of its game's file, and then of any card's, by the file's name.

        They are named after its rules and the card's length, so that no others take their place.
        """
        mark = rules_hash(self.game)[:8]
        texts = {f"{mark}.toml": game_to_toml(self.named_game)}
        if self.card:
            costs = (all_figures()[key] for key in self.figures)
            lines = min(one.count for one in costs if one.kind is Kind.CARD)
            texts[f"{mark}-card-{lines}.toml"] = strategy_to_toml(self.card)
        return texts

    def to_dict(self) -> dict[str, Any]:
        """As `sweep --json` prints a row."""
        return {
            "number": self.number,
            "varied": self.varied,
            "side_bet": self.side_bet,
            "rules_hash": rules_hash(self.game),
            "expected_return": fraction_text(self.expected_return),
            "figures": {key: asdict(reading) for key, reading in self.figures.items()},
            "verdict": self.verdict,
            "on_target": self.on_target,
            "misses": [
                {"figure": miss.bound.figure.key, "range": miss.bound.range, "text": str(miss)}
                | asdict(miss.reading)
                for miss in self.misses
            ],
            "card": self.card.to_dict() if self.card else None,
            "game": game_to_dict(self.game),
        }


class Remoteness(NamedTuple):
    unmet: int
    """How many bounds a game is not known to meet."""
    is_partial: bool
    """Whether a figure is still unknown, or only estimated."""
    distance: float


class SweepResult(list[SweepRow]):
    """The list of a sweep's rows, in the order of its grid."""

    def __init__(
        self, items: Iterable[SweepRow], brief: Brief, skipped: Counter[str], repeats: int
    ) -> None:
        super().__init__(items)
        self.brief = brief
        """What the games were held to."""
        self.skipped = skipped
        """How many combinations are not games or cannot be counted, by the reason."""
        self.repeats = repeats
        """How many combinations are the same game as an earlier one."""
        self.files: dict[int, Path] = {}
        """The game file that was written for a row, by the row's `number`."""
        self.cards: dict[int, Path] = {}
        """The same for its card."""

    @property
    def meeting(self) -> list[SweepRow]:
        """The games that meet the brief."""
        return [row for row in self if row.verdict is Verdict.MEETS]

    @property
    def nearest(self) -> list[SweepRow]:
        """If no game meets the brief, up to three that come nearest, with all their figures."""
        whole = [row for row in self if row.misses and not self.remoteness(row).is_partial]
        return [] if self.meeting else sorted(whole, key=self.remoteness)[:NEAREST]

    def remoteness(self, row: SweepRow) -> Remoteness:
        """How far a row is from meeting the brief; the nearest sorts first."""
        unknown = {one for one in self.brief.bounds if one.figure.key not in row.figures}
        guessed = any(m.reading != row.figures.get(m.bound.figure.key) for m in row.misses)
        return Remoteness(
            len(unknown | {miss.bound for miss in row.misses}),
            bool(unknown) or guessed,
            sum(miss.bound.distance(miss.reading.value) for miss in row.misses),
        )

    def to_dict(self) -> dict[str, Any]:
        """As `sweep --json` prints it."""
        return {
            "brief": self.brief.in_words(),
            "meeting": [row.number for row in self.meeting],
            "nearest": [row.number for row in self.nearest],
            "files": {str(number): str(path) for number, path in self.files.items()},
            "cards": {str(number): str(path) for number, path in self.cards.items()},
            "skipped": [{"reason": why, "count": n} for why, n in self.skipped.most_common()],
            "repeats": self.repeats,
            "rows": [row.to_dict() for row in self],
        }
