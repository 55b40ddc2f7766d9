"""Best play, summed up by kind of holding."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis.best_play import POINT_NAMES, StartingHand, Suited
from house.analysis.results import Analysis
from house.cards import RANK_NAMES
from house.game.betting import Move
from house.game.deal import HandRule, Street
from house.game.words import capital
from house.present import figures
from house.present.best_play import HoldingPlay, flop_table, holding_table
from house.present.blocks import Block, Cell, Heading, Number, Table
from house.present.charts import Chart, starting_charts
from house.present.drawing import INK, SHADES, Box, Caption, Drawing, Mark
from house.present.figures import figure_table
from house.report.sections.return_tables import WagerTable

_KINDS = ("three of a kind", "pair", *(f"{rank} high" for rank in RANK_NAMES[:8:-1]), "lower")
_SHADES = (SHADES[2], "#f3dfae", "#c9dbef", "#ecc9cc", "#dcd0ea", "#e0e0e0")


def best_play(analysis: Analysis, whole: WagerTable) -> list[Block]:
    game = analysis.game
    if not game.decision_streets:
        return ["The player has no decision to make."]
    opening = (
        "Best play takes, at every decision, the choice with the highest exact mean. The tables "
        "sum it up and do not define it: where a kind of holding divides, the ranks and suits of "
        "the cards decide."
    )
    if game.player.rule is HandRule.V:
        opening += " A point's share is of the holdings that do not fold."
    blocks: list[Block] = [opening]
    if analysis.move_rates:
        rows: list[list[Cell]] = [
            [capital(game.board.when(move.street)), str(move), Number.share(rate)]
            for move, rate in analysis.move_rates.items()
        ]
        blocks.append(Table("Every decision", ("When", "Move", "Share of deals"), rows, (0, 1)))
    if hands := analysis.starting_hands:
        blocks.append(
            holding_table(capital(game.board.when(Street.PREFLOP)), _starting_kinds(hands))
        )
        for chart in starting_charts(hands):
            blocks += [Heading(chart.title), chart.legend, _drawn(chart)]
    if analysis.flop_play:
        blocks += [
            flop_table("On the flop", analysis.flop_play),
            "A holding on the flop is the best that any two hole cards make with it, beyond what "
            "the flop makes alone. Its frequency is among the hands that face this decision.",
        ]
    if habits := figures.simple_play_figures(analysis):
        note = "Each habit is solved exactly, with every other decision still made best."
        table = figure_table("The cost of simple play: house edge", habits, note)
        blocks.append(replace(table, rows=[[*map(whole.until_changed, r)] for r in table.rows]))
    return blocks


def _drawn(chart: Chart) -> Drawing:
    """A cell for each character, shaded by the choice that it marks."""
    if len(chart.rows) < 20:  # two cards: one row of headings, and marks three characters apart
        heading_rows, letter, cell, tall, size = 1, 8.0, 24.0, 14.0, 8.5
    else:
        heading_rows, letter, cell, tall, size = 2, 6.3, 6.3, 6.9, 6.0
    shades: dict[str, str] = {}
    marks: list[Mark] = []
    for n, row in enumerate(chart.rows):
        pieces = r"\S+(?: \S+)*" if n < heading_rows - 1 else r"\S"  # phrases, or characters
        for found in re.finditer(pieces, row):
            text, x = found[0], (found.start() + len(found[0]) / 2) * letter
            is_label = n < heading_rows or found.start() < 2
            if not is_label and text not in ".f":
                shade = shades.setdefault(text, _SHADES[len(shades) % len(_SHADES)])
                marks.append(Box(x - cell / 2, n * tall, cell - 0.4, tall - 0.4, shade))
            marks.append(Caption(x, (n + 0.75) * tall, text, size, INK, bold=is_label))
    return Drawing(chart.title, tall * len(chart.rows), marks, "\n".join(chart.rows))


def _starting_kinds(hands: Sequence[StartingHand]) -> dict[str, HoldingPlay]:
    everything, kinds = sum(hand.holdings for hand in hands), dict[str, HoldingPlay]()
    for kind in sorted(set(map(_kind, hands))):
        moves: Counter[Move] = Counter()
        points: Counter[str] = Counter()
        members = [hand for hand in hands if _kind(hand) == kind]
        for hand in members:
            if hand.best.move:
                moves[hand.best.move] += hand.holdings
            if hand.best.point is not None:
                points[POINT_NAMES[hand.cards.index(hand.best.point)]] += hand.holdings
        kinds[_KINDS[kind[0]] + kind[1]] = HoldingPlay(
            Fraction(sum(hand.holdings for hand in members), everything),
            {move: Fraction(count, moves.total()) for move, count in moves.items()},
            {point: Fraction(count, points.total()) for point, count in points.items()},
        )
    return kinds


def _kind(hand: StartingHand) -> tuple[int, str]:
    """A place in `_KINDS`, and what to say of the suits."""
    ranks = [card.rank for card in hand.cards]
    if len(set(ranks)) < len(ranks):
        return (0 if ranks.count(ranks[0]) == 3 else 1), ""
    some = ", suited" if len(ranks) == 2 else ", two or three suited"
    below_ace = len(RANK_NAMES) - 1 - ranks[0]
    return min(2 + below_ace, len(_KINDS) - 1), ", unsuited" if hand.suited is Suited.NONE else some
