"""A solver's answer: adding up its pieces, and reading it into an analysis."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from house.analysis import best_play
from house.analysis.results import Analysis
from house.analysis.return_tables import Counted, settle_rows
from house.analysis.solver.interface import Solved
from house.analysis.solver.plan import Plan
from house.game.settlement import Result, Showdown


def add_up(pieces: Iterable[Solved]) -> Solved:
    """The solution that some pieces of a plan with seen cards make together."""
    parts = list(pieces)
    folds: Counter[tuple[int, ...]] = Counter()
    showdowns: dict[tuple[int, ...], list[list[int]]] = {}
    for part in parts:
        folds.update({tuple(path): deals for path, deals in part["folds"]})
        for path, rows in part["showdowns"]:
            showdowns.setdefault(tuple(path), []).extend(rows)
    return {
        "deals": parts[0]["deals"],
        "costs": [line for part in parts for line in part["costs"]],
        "values": list(map(sum, zip(*(part["values"] for part in parts), strict=True))),
        "folds": [(list(path), folds[path]) for path in sorted(folds)],
        "showdowns": [(list(path), _merged(showdowns[path])) for path in sorted(showdowns)],
        "dealer_hands": sum(part["dealer_hands"] for part in parts),
        "qualifying": list(map(sum, zip(*(part["qualifying"] for part in parts), strict=True))),
        "hands": [hand for part in parts for hand in part["hands"]],
        "flop_play": _merged(row for part in parts for row in part["flop_play"]),
    }


def _merged(rows: Iterable[list[int]]) -> list[list[int]]:
    counts: Counter[tuple[int, ...]] = Counter()
    for *place, count in rows:
        counts[tuple(place)] += count
    return [[*place, counts[place]] for place in sorted(counts)]


def read_solution(plan: Plan, solved: Solved) -> Analysis:
    """The main game's analysis. Side bets are counted apart."""
    game, deals = plan.game, solved["deals"]
    rows = [(path, None, count) for path, count in solved["folds"]] + [
        (path, Showdown(game.lines[line], bool(qualified), list(Result)[result]), count)
        for path, counts in solved["showdowns"]
        for line, qualified, result, count in counts
    ]
    moves = {path: plan.moves(path) for path in {tuple(row[0]) for row in rows}}
    counted = tuple(
        Counted(moves[tuple(path)], showdown, count)
        for path, showdown, count in sorted(rows, key=lambda row: row[0])
    )
    returns = {
        habit: Fraction(solved["values"][root], plan.scale * deals)
        for habit, root in plan.roots.items()
    }
    hands = (best_play.starting_hand(plan, deals, *hand) for hand in solved["hands"])
    analysis = Analysis(
        deals=deals,
        outcomes=settle_rows(game, counted, deals),
        game=game,
        counted=counted,
        qualify_rate=Fraction(
            solved["qualifying"][plan.smallest_raise_table], solved["dealer_hands"]
        ),
        side_bets=(),
        simple_play={habit: value for habit, value in returns.items() if habit},
        starting_hands=tuple(sorted(hands, key=lambda h: [-card.rank for card in h.cards])),
        flop_play=best_play.flop_play(plan, solved["flop_play"]),
    )
    # The return was found twice: backwards from the payoffs, and forwards from the counted deals.
    if sum(row.deals for row in counted) != deals or analysis.expected_return != returns[None]:
        raise RuntimeError("the return table disagrees with the solved value; please report this")
    return analysis
