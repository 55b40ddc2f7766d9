"""What the solver tells of a way to play: the cost of each line, its values and its choices."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from house._core import solve as core
from house.analysis.solver.kept import kept_showdowns
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Work
from house.cards import DECK, Card
from house.game.betting import Choice, Moves, folded, legal_moves, ways_on
from house.game.model import Street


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
    """How often one wish or rule of a strategy applies, and what it costs, in antes a round.

    A cost is measured against best play from there on, so a strategy's lines add up to its whole
    cost. A wish applies when it rules out a point, and is charged when that was the best one.
    """

    street: Street
    about: Literal["point", "bet"]
    place: int | None
    """Among the wishes or the street's rules. One past the last is what is done otherwise, and
    None is what the strategy leaves to best play."""
    frequency: Fraction
    cost: Fraction
    mistakes: tuple[Mistake, ...]
    """The worst first."""


def line_costs(plan: Plan, costs: Iterable[Sequence[Any]]) -> list[LineCost]:
    """From a solution's `costs`: every line that ever applies, in the order of play."""

    def mistake(
        street: Street,
        loss: int,
        cards: Sequence[Sequence[int]],
        path: Sequence[int],
        point: int,
        choices: Sequence[int],
    ) -> Mistake:
        hole, shown, board = (tuple(DECK[card] for card in some) for some in cards)
        earlier, set_on = plan.moves(path[:street]), plan.game.point_street
        moves = legal_moves(plan.game, street, earlier)
        chosen, best = (
            Choice(moves[option] if moves else None, hole[new] if street is set_on else None)
            for option, new in (choices[:2], choices[2:])
        )
        kept = hole[point] if set_on is not None and set_on < street else None
        cost = plan.mean(loss, street)
        return Mistake(hole, shown[0] if shown else None, board, earlier, kept, chosen, best, cost)

    lines = [
        LineCost(
            Street(street),
            "point" if about_point else "bet",
            place,
            Fraction(deals, plan.deals * plan.orders),
            plan.value(loss),
            tuple(mistake(Street(street), m[0], m[1:4], m[4], m[5], m[6:]) for m in mistakes),
        )
        for street, about_point, place, deals, loss, mistakes in costs
    ]
    return sorted(lines, key=lambda line: (line.street, line.about == "bet"))


def deal_values(plan: Plan, deals: ArrayLike, work: Work) -> dict[Street, NDArray[np.float64]]:
    """The value of every option in some deals, in antes, at the cost of one solve.

    A deal is a row of the hole cards, the dealer's face-up card if there is one, and the whole
    board. Each street with a decision has an array by deal, `plan.node`, place in `legal_moves`
    and place in `point_order`, with NaN where a node has no such option.
    """
    values = core.value_deals(
        plan.problem, deals, threads=work.threads, kept=kept_showdowns(), progress=work.progress
    )
    return {Street(street): array / plan.scale for street, array in values.items()}


def list_play(plan: Plan, write: Callable[[bytes], object] | None, work: Work) -> tuple[int, int]:
    """Passes every decision that play comes to, as lines of CSV, to `write`; and returns how many
    lines and bytes there are. The columns are street, hole, shown, board, earlier, weight, point
    and move."""
    names: list[list[list[str]]] = []
    ways: list[Moves] = [()]
    for street in Street:
        met = {plan.node(street, way): legal_moves(plan.game, street, way) for way in ways}
        names.append([list(map(str, met.get(n, ()))) or [""] for n in range(max(met) + 1)])
        ways = [on for way in ways for on in ways_on(plan.game, street, way) if not folded(on)]
    return core.list_play(
        plan.problem,
        names,
        write,
        threads=work.threads,
        kept=kept_showdowns(),
        progress=work.progress,
    )
