"""What each line of a strategy costs, and its worst mistakes, read from a solution."""

from fractions import Fraction
from typing import Literal, NamedTuple

from house.analysis.solver.interface import Solved, SolvedMistake
from house.analysis.solver.plan import Plan
from house.cards import DECK, Card
from house.game.betting import Choice, Moves, legal_moves
from house.game.deal import Street


class Mistake(NamedTuple):
    """One situation in which a strategy gives up `cost` antes against best play."""

    hole: tuple[Card, ...]
    shown: Card | None
    board: tuple[Card, ...]
    """Lowest card first, or suited cards first: not in the order dealt."""
    earlier: Moves
    point: Card | None
    """If it was set on an earlier street."""
    chosen: Choice
    best: Choice
    cost: Fraction


class LineCost(NamedTuple):
    """How often one preference or rule of a strategy applies, and what it costs, in antes a round.

    A cost is measured against best play from there on, so a strategy's lines add up to its whole
    cost. A preference applies when it rules out a point, and is charged when that was
    the best one.
    """

    street: Street
    about: Literal["point", "bet"]
    place: int | None
    """Among the preferences or the street's rules. One past the last is what is done otherwise,
    and None is what the strategy leaves to best play."""
    frequency: Fraction
    cost: Fraction
    mistakes: tuple[Mistake, ...]
    """The worst first."""


def line_costs(plan: Plan, solved: Solved) -> list[LineCost]:
    """Every line that ever applies, in the order of play."""
    lines = [
        LineCost(
            Street(line["street"]),
            "point" if line["about_point"] else "bet",
            line["place"],
            Fraction(line["deals"], solved["deals"]),
            Fraction(line["loss"], plan.scale * solved["deals"]),
            tuple(_mistake(plan, Street(line["street"]), one) for one in line["mistakes"]),
        )
        for line in solved["costs"]
    ]
    return sorted(lines, key=lambda line: (line.street, line.about == "bet"))


def _mistake(plan: Plan, street: Street, found: SolvedMistake) -> Mistake:
    hole = tuple(DECK[card] for card in found["hole"])
    earlier, point_street = plan.moves(found["path"]), plan.game.point_street
    moves = legal_moves(plan.game, street, earlier)

    def choice(option: int, point: int) -> Choice:
        move = moves[option] if moves else None
        return Choice(move, hole[point] if street is point_street else None)

    point_is_set = point_street is not None and point_street < street
    return Mistake(
        hole=hole,
        shown=DECK[found["shown"][0]] if found["shown"] else None,
        board=tuple(DECK[card] for card in found["board"]),
        earlier=earlier,
        point=hole[found["point"]] if point_is_set else None,
        chosen=choice(*found["chosen"]),
        best=choice(*found["best"]),
        cost=Fraction(found["cost"]),
    )
