"""An analysis in words and rounded figures, ready for a page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from house.analysis import Analysis
from house.analysis.results import fraction_text
from house.analysis.return_tables import Outcome, ReturnTable, brief
from house.analysis.side_bets import MeterAnalysis, SideBetAnalysis
from house.design.tuning import tunable_lines
from house.game import Game, Street, TableKey, rules_in_words
from house.game.betting import Moves, folded, legal_moves, ways_on
from house.game.words import side_bet_cards
from house.present import figures
from house.present.grids import option_table, side_bet_tables

CHART_STEPS = 24


def display(game: Game, analysis: Analysis | None) -> dict[str, Any]:
    rules = {
        "rules": rules_in_words(game),
        "tables": [_paytable(game, key, analysis) for key in game.tables()],
        "slips": [{"field": slip.key, "problem": slip.problem} for slip in game.slips()],
        "decisions": _decisions(game),
    }
    if analysis is None:
        return rules | {"verdict": "These rules have to be solved first."}
    return rules | {
        "edge": _edge(analysis),
        "verdict": _verdict(analysis),
        "figures": _listed(figures.main_figures(analysis)),
        "rates": _listed(figures.rates(analysis)),
        "simple_play": _listed(figures.simple_play_figures(analysis)),
        "sources": _sources(analysis),
        "table": _table(analysis, brief(analysis.outcomes)),
        "options": [
            option_table(key, options)._asdict() for key, options in analysis.options.items()
        ],
        "side_bets": [_side_bet(game, side) for side in analysis.side_bets],
    }


def _edge(wager: Analysis | SideBetAnalysis) -> str:
    held = isinstance(wager, Analysis) and wager.strategy_held
    return "≤ " * held + figures.percent(wager.house_edge)


def _paytable(game: Game, key: TableKey, analysis: Analysis | None) -> dict[str, Any]:
    path = key.path(game)
    wager = analysis.side_bets[int(path[1])] if analysis and key.is_side_bet else analysis
    return {
        "key": key,
        "path": path,
        "title": key.title,
        "lines": tunable_lines(game, key),
        "edge": wager and _edge(wager),
    }


def _side_bet(game: Game, side: SideBetAnalysis) -> dict[str, Any]:
    return {
        "name": side.name,
        "about": f"Paid on {side_bet_cards(game, side.bet)}",
        "favours_player": side.expected_return > 0,
        "warnings": side.warnings,
        "figures": _listed(figures.side_bet_figures(side)),
        "table": _table(side, side.outcomes),
        "grids": [grid._asdict() for grid in side_bet_tables(side)],
        "meters": [_meter_chart(side, meter) for meter in side.meters],
    }


def _meter_chart(side: SideBetAnalysis, meter: MeterAnalysis) -> dict[str, Any]:
    """What comes back for each unit staked, against one meter. It is a straight line."""

    def returned(amount: Fraction, others: int = 0) -> float:
        return float(1 + side.return_at({meter.name: amount}) + others * side.envy_return)

    named = {"Seed": meter.seed, "Mean": meter.mean, "Fair at": meter.break_even}
    marks = {label: amount for label, amount in named.items() if amount >= 0}
    top = max(*marks.values(), Fraction(1)) * Fraction(6, 5)
    amounts = [top * Fraction(step, CHART_STEPS) for step in range(CHART_STEPS + 1)]
    crowds = {"A player alone": 0} | ({"7 players, with envy": 6} if side.envy_return else {})
    return {
        "name": meter.name,
        "currency": side.bet.currency,
        "amounts": list(map(float, amounts)),
        "lines": [
            {"label": label, "returns": [returned(amount, others) for amount in amounts]}
            for label, others in crowds.items()
        ],
        "marks": [
            {"label": label, "amount": float(amount), "return": returned(amount)}
            for label, amount in marks.items()
        ],
    }


def _decisions(game: Game) -> dict[str, list[dict[str, str]]]:
    """For each street on which the player may have to decide, every way to have bet before."""
    ways: list[Moves] = [()]
    found = {}
    for street in Street:
        asked = [
            way for way in ways if street is game.point_street or legal_moves(game, street, way)
        ]
        if asked:
            found[str(street)] = [{str(m.street): str(m.size) for m in way} for way in asked]
        ways = [on for way in ways for on in ways_on(game, street, way) if not folded(on)]
    return found


def _verdict(analysis: Analysis) -> str:
    if not analysis.strategy_held:
        return figures.verdict(analysis).removeprefix("House edge: ")
    if analysis.expected_return > 0:
        return "Strategy held. This game favours the player."
    return "Strategy held. Best play can only lower it."


def _listed(rows: Iterable[figures.Figure]) -> list[dict[str, Any]]:
    return [row.to_dict() for row in rows]


def _sources(analysis: Analysis) -> list[dict[str, Any]]:
    """The player's return, split into wins by hand, losses and folds, and then its sum."""
    wins: defaultdict[str, Fraction] = defaultdict(Fraction)
    losses: defaultdict[str, Fraction] = defaultdict(Fraction)
    for row in analysis.outcomes:
        if row.net > 0:
            wins[row.hand.capitalize()] += row.share
        elif row.net < 0:
            losses["Folds" if row.result == "fold" else "Lost showdowns"] += row.share
    parts = sorted((wins | losses).items(), key=lambda part: -part[1])
    parts.append(("Net to the player", analysis.expected_return))
    return [{"label": label, "share": float(share)} for label, share in parts]


def _table(whole: ReturnTable, rows: Sequence[Outcome]) -> dict[str, Any]:
    def group(row: Outcome) -> str:
        if not isinstance(whole, Analysis):
            return ""
        return row.action if row.result == "fold" else f"{row.action}: {row.result}"

    def cells(count: int, share: Fraction) -> dict[str, str]:
        chance = f"{count / whole.deals:.8f}"
        return {"count": f"{count:,}", "probability": chance, "return": f"{float(share):+z.6f}"}

    return {
        "rows": [
            {"group": group(row), "hand": row.hand, "net": figures.signed(row.net)}
            | cells(row.count, row.share)
            for row in rows
        ],
        "total": {"hand": "total", "net": ""} | cells(whole.deals, whole.expected_return),
        "expected_return": fraction_text(whole.expected_return),
    }
