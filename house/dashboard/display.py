"""A game and its analysis as the page shows them. The words and tables are `house.present`'s."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from house.analysis import Analysis
from house.analysis.protection.seen import MAX_SEEN
from house.analysis.side_bets import MeterAnalysis, SideBetAnalysis
from house.dashboard.comparing import comparison_row
from house.design.tuning import tunable_lines
from house.game import Game, TableKey, rules_in_words
from house.game.betting import legal_moves, ways_to
from house.game.deal import HOLDEM
from house.game.files.editing import changed_title, paid_alike
from house.game.round import MAX_SEATS
from house.game.words import capital, hand_name, move_in_words, side_bet_cards
from house.game.words.stages import Stage, stages
from house.present import figures
from house.present.json_form import blocks_json
from house.present.options import option_table
from house.present.return_tables import return_table
from house.present.side_bets import side_bet_tables

CHART_STEPS = 24


def display(game: Game, analysis: Analysis | None) -> dict[str, Any]:
    rules = {
        "rules": rules_in_words(game),
        "tables": [_paytable(game, key, analysis) for key in game.tables()],
        "slips": [{"field": slip.key, "problem": slip.problem} for slip in game.slips()],
        "deal": {
            "hole_cards": game.player.cards,
            "hole_name": "Hole cards" if game.board == HOLDEM else "Player's cards",
            "board_name": "Board" if game.board == HOLDEM else "Community cards",
            "shown_cards": game.dealer.shows,
            "most_seen": min(game.dealer.cards, game.dealer.shows + MAX_SEEN),
            "streets": [_street(game, stage) for stage in stages(game)],
        },
    }
    if analysis is None:
        return rules | {"verdict": "These rules have to be solved first."}
    return rules | {
        "edge": _edge(analysis),
        "verdict": _verdict(analysis),
        "figures": figures_json(figures.main_figures(analysis)),
        "rates": figures_json(figures.rates(analysis)),
        "simple_play": figures_json(figures.simple_play_figures(analysis)),
        "comparison": comparison_row(analysis),
        "sources": _sources(analysis),
        "returns": _returns(analysis, "antes"),
        "options": blocks_json(option_table(key, one) for key, one in analysis.options.items()),
        "side_bets": [_side_bet(game, side) for side in analysis.side_bets],
    }


def figures_json(rows: Iterable[figures.Figure]) -> list[dict[str, str]]:
    return [row.to_dict() for row in rows]


def _edge(wager: Analysis | SideBetAnalysis) -> str:
    edge = figures.percent(wager.house_edge)
    return f"≤ {edge}" if isinstance(wager, Analysis) and wager.strategy_held else edge


def _verdict(analysis: Analysis) -> str:
    if not analysis.strategy_held:
        return figures.verdict(analysis).removeprefix("House edge: ")
    if analysis.expected_return > 0:
        return "Strategy held. This game favours the player."
    return "Strategy held. Best play can only lower it."


def _paytable(game: Game, key: TableKey, analysis: Analysis | None) -> dict[str, Any]:
    path = key.path(game)
    wager = analysis.side_bets[int(path[1])] if analysis and key.is_side_bet else analysis
    return {
        "key": key,
        "path": path,
        "title": changed_title(game, key),
        "alike": paid_alike(game, key),
        "option": game.wager(key).in_play if game.options(key) else None,
        "lines": tunable_lines(game, key),
        "edge": _edge(wager) if wager else None,
    }


def _street(game: Game, stage: Stage) -> dict[str, Any]:
    """Its `ways` are the ways to have bet before it, after which the player must decide."""
    ways = [
        {game.board.name(move.street): str(move.size) for move in way}
        for way in ways_to(game, stage.street)
        if stage.sets_point or legal_moves(game, stage.street, way)
    ]
    moves = legal_moves(game, stage.street, ())
    return {
        "name": stage.name,
        "label": stage.when.capitalize(),
        "board_cards": game.board.size_on(stage.street),
        "sets_point": stage.sets_point,
        "ways": ways,
        "moves": {str(move.size): move_in_words(game, move) for move in moves},
    }


def _returns(wager: Analysis | SideBetAnalysis, unit: str) -> list[dict[str, Any]]:
    note = f"Each net is in {unit}. Expected return: {wager.expected_return}"
    return blocks_json([return_table(wager), note])


def _side_bet(game: Game, side: SideBetAnalysis) -> dict[str, Any]:
    return {
        "name": side.name,
        "about": f"Paid on {side_bet_cards(game, side.bet)}",
        "favours_player": side.expected_return > 0,
        "warnings": side.warnings,
        "figures": figures_json(figures.side_bet_figures(side)),
        "returns": _returns(side, "stakes"),
        "blocks": blocks_json(side_bet_tables(side)),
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
    other_players = {"A player alone": 0}
    if side.envy_return:
        other_players[f"{MAX_SEATS} players, with envy"] = MAX_SEATS - 1
    return {
        "name": meter.name,
        "currency": side.bet.currency,
        "amounts": list(map(float, amounts)),
        "lines": [
            {"label": label, "returns": [returned(amount, others) for amount in amounts]}
            for label, others in other_players.items()
        ],
        "marks": [
            {"label": label, "amount": float(amount), "return": returned(amount)}
            for label, amount in marks.items()
        ],
    }


def _sources(analysis: Analysis) -> list[dict[str, Any]]:
    """The player's return, split into wins by hand, losses and folds, and then its sum."""
    game = analysis.game
    losses = "Lost showdowns" if game.dealer else "Losing hands"
    shares: defaultdict[str, Fraction] = defaultdict(Fraction)
    for row in analysis.outcomes:
        if row.net > 0:
            shares[capital(hand_name(row.hand, game.ranking))] += row.share
        elif row.net < 0:
            shares["Folds" if row.result == "fold" else losses] += row.share
    parts = sorted(shares.items(), key=lambda part: -part[1])
    parts.append(("Net to the player", analysis.expected_return))
    return [{"label": label, "share": float(share)} for label, share in parts]
