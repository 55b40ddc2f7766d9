"""What a strategy returns, exactly: the same solve as best play's, with its choices locked."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from house.analysis.results import Analysis, fraction_text
from house.analysis.solver.answers import read_solution
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.line_costs import LineCost, Mistake, line_costs
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Progress, Work
from house.cards import format_cards
from house.game.deal import Street
from house.game.files.loading import GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.strategy.files import Strategy, bet_heading
from house.game.strategy.shipped import StrategyLike, load_strategy
from house.ranges import Range
from house.storage.cache import cached


@dataclass(frozen=True)
class LineFigures:
    """One line of a strategy: how often it applies, and what it costs in antes a round.

    The costs of a strategy's lines add up to its whole cost. A preference applies when it rules
    out a point, and is charged when that point was the best.
    """

    part: str
    """ "point", or a street."""
    heading: str
    number: int | None
    """From 1; None for what is done otherwise."""
    text: str
    rate: Fraction
    cost: Fraction
    mistakes: tuple[Mistake, ...]
    """The worst first."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "part": self.part,
            "number": self.number,
            "text": self.text,
            "rate": fraction_text(self.rate),
            "cost": fraction_text(self.cost),
            "mistakes": [
                {
                    "hole": format_cards(one.hole),
                    "shown": None if one.shown is None else str(one.shown),
                    "board": format_cards(one.board),
                    "point": None if one.point is None else str(one.point),
                    "earlier": list(map(str, one.earlier)),
                    "chosen": str(one.chosen),
                    "best": str(one.best),
                    "cost": fraction_text(one.cost),
                }
                for one in self.mistakes
            ],
        }


@dataclass(frozen=True)
class PricedStrategy:
    """A strategy's exact figures in one game. They are per ante, side bets apart."""

    strategy: Strategy
    """The strategy that was priced."""
    analysis: Analysis
    """The return table and rates of this play."""
    best_return: Fraction
    """The expected return of best play."""
    lines: tuple[LineFigures, ...]
    """How often each of its lines applies, and what each costs."""

    @property
    def game(self) -> Game:
        """The game that it was priced in."""
        return self.analysis.game

    @property
    def expected_return(self) -> Fraction:
        """A round's mean net for a player who follows it."""
        return self.analysis.expected_return

    @property
    def cost(self) -> Fraction:
        """What it gives up against best play."""
        return self.best_return - self.expected_return

    @property
    def unruled(self) -> tuple[str, ...]:
        """The decisions that it comes to and has no rules for: "point", or a street's name.

        Best play is assumed there, so a player who only follows it loses more.
        """
        game, parts = self.game, []
        reached = {move.street for move in self.analysis.move_rates}
        set_on = game.point_street
        sets_point = set_on is not None and any(
            row.showdown or row.moves[-1].street > set_on for row in self.analysis.counted
        )
        for street in game.decision_streets:
            if street is set_on and sets_point and self.strategy.point is None:
                parts.append("point")
            if street in reached and self.strategy.rules(street) is None:
                parts.append(game.board.name(street))
        return tuple(parts)

    @property
    def warnings(self) -> list[str]:
        """One for each preference or rule that never applies, and each doubtful range."""
        unused = [
            f"{line.part} {'preference' if line.part == 'point' else 'rule'} {line.number} never "
            f'applies: "{line.text}" Move it up, or remove it'
            for line in self.lines
            if line.number and not line.rate
        ]
        ranges = [one.value for one in self.strategy.conditions if isinstance(one.value, Range)]
        return unused + [doubt for hands in ranges for doubt in hands.doubts]

    def to_dict(self) -> dict[str, Any]:
        """As `strategy --json` prints it."""
        played = self.analysis.to_dict()
        apart = ("side_bets", "simple_play", "starting_hands", "flop_play", "options", "game")
        return {key: value for key, value in played.items() if key not in apart} | {
            "rules_hash": rules_hash(self.game),
            "line_count": self.strategy.lines,
            "strategy": self.strategy.to_dict(),
            "best_return": fraction_text(self.best_return),
            "cost": fraction_text(self.cost),
            "unruled": list(self.unruled),
            "lines": [line.to_dict() for line in self.lines],
            "warnings": self.game.warnings + self.warnings,
        }


def price_strategy(
    game: GameLike,
    strategy: StrategyLike,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> PricedStrategy:
    """The exact return of a strategy, its cost against best play, and the cost of each line.

    `strategy` is a Strategy, a file, "card", or the name of a model of casual play.
    """
    game, work = load_game(game), Work.of(threads, cache, progress)
    strategy = load_strategy(game, strategy)
    plan = Plan(game, strategy=strategy)
    solved = cached(["strategy", plan.key], lambda: solver_for(plan).solve(work), use=cache)
    best = Fraction(solved["values"][plan.best_root], plan.scale * solved["deals"])
    lines = _figures(game, strategy, line_costs(plan, solved))
    priced = PricedStrategy(strategy, read_solution(plan, solved), best, lines)
    if sum(line.cost for line in lines) != priced.cost:
        raise RuntimeError("the lines' costs do not add up to the whole; please report this")
    work.progress(1.0)
    return priced


def _figures(game: Game, strategy: Strategy, costs: list[LineCost]) -> tuple[LineFigures, ...]:
    def part(line: LineCost) -> str:
        return "point" if line.about == "point" else game.board.name(line.street)

    found = {(part(line), line.place): line for line in costs}
    streets = {game.board.name(street): street for street in game.board.streets}
    figures = []
    for name, (heading, texts) in strategy.parts(game).items():
        written = len(texts) - 1 if name == "point" else len(strategy.rules(streets[name]) or ())
        for place, text in enumerate(texts):
            line = found.pop((name, place), _UNUSED)
            number = place + 1 if place < written else None
            figures.append(
                LineFigures(name, heading, number, text, line.frequency, line.cost, line.mistakes)
            )
    # A choice that is left open costs something only if it allows for a worse one later.
    for (name, _), line in found.items():
        if not line.cost:
            continue
        if name == "point":
            heading = f"The point, {game.board.when(line.street)}"
        else:
            heading = bet_heading(game, line.street)
        text = "Choose as well as can be, knowing the rest of the strategy."
        figures.append(
            LineFigures(name, heading, None, text, line.frequency, line.cost, line.mistakes)
        )
    return tuple(figures)


_UNUSED = LineCost(Street.PREFLOP, "bet", None, Fraction(0), Fraction(0), ())
