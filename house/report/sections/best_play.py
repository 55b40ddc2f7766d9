"""Best play, summed up by kind of holding."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from house.analysis.best_play import POINT_NAMES, StartingHand, Suited
from house.analysis.results import Analysis
from house.cards import RANK_NAMES, Category
from house.game.betting import Move
from house.game.deal import HandRule, Street
from house.game.model import Game
from house.game.words import capital, hand_name, move_in_words
from house.game.words.bets import own_name
from house.present import figures
from house.present.best_play import HoldingPlay, flop_table, holding_table
from house.present.blocks import Block, Cell, Heading, Number, Table
from house.present.charts import Chart, starting_charts
from house.present.drawing import INK, SHADES, Box, Caption, Drawing, Mark
from house.present.figures import figure_table
from house.report.sections.return_tables import WagerTable

_HIGH_CARDS = (*(f"{rank} high" for rank in RANK_NAMES[:8:-1]), "lower")
_SHADES = (SHADES[2], "#f3dfae", "#c9dbef", "#ecc9cc", "#dcd0ea", "#e0e0e0")


def best_play(analysis: Analysis, whole: WagerTable) -> list[Block]:
    game = analysis.game
    if not game.decision_streets:
        return ["The player has no decision to make."]
    opening = "Best play takes, at every decision, the choice with the highest exact mean."
    if analysis.starting_hands or analysis.flop_play:
        opening += (
            " The tables sum it up and do not define it: where a kind of holding divides, the "
            "ranks and suits of the cards decide."
        )
    if game.player.rule is HandRule.V:
        opening += " A point's share is of the holdings that do not fold."
    blocks: list[Block] = [opening]
    if analysis.move_rates:
        rows: list[list[Cell]] = [
            [_when(game, move.street), move_in_words(game, move), Number.share(rate)]
            for move, rate in analysis.move_rates.items()
        ]
        blocks.append(Table("Every decision", ("When", "Move", "Share of deals"), rows, (0, 1)))
    if hands := analysis.starting_hands:
        kinds = _starting_kinds(game, hands)
        blocks.append(holding_table(game, _when(game, Street.PREFLOP), kinds))
        for chart in starting_charts(game, hands):
            blocks += [Heading(chart.title), chart.legend, _drawn(chart)]
    if analysis.flop_play:
        blocks += [
            flop_table(game, "On the flop", analysis.flop_play),
            "A holding on the flop is the best that any two hole cards make with it, beyond what "
            "the flop makes alone. Its frequency is among the hands that face this decision.",
        ]
    if habits := figures.simple_play_figures(analysis):
        note = "Each habit is solved exactly, with every other decision still made best."
        table = figure_table("The cost of simple play: house edge", habits, note)
        blocks.append(replace(table, rows=[[*map(whole.until_changed, r)] for r in table.rows]))
    return blocks


def _when(game: Game, street: Street) -> str:
    when = capital(game.board.when(street))
    name = own_name(game, street) if street in game.raises.decisions else None
    return f"{when} ({name})" if name else when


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


def _starting_kinds(game: Game, hands: Sequence[StartingHand]) -> dict[str, HoldingPlay]:
    everything, kinds = sum(hand.holdings for hand in hands), dict[str, HoldingPlay]()
    by_kind: dict[tuple[int, str], list[StartingHand]] = {}
    for hand in hands:
        by_kind.setdefault(_kind(game, hand), []).append(hand)
    for (_, name), members in sorted(by_kind.items()):
        moves: Counter[Move] = Counter()
        points: Counter[str] = Counter()
        for hand in members:
            if hand.best.move:
                moves[hand.best.move] += hand.holdings
            if hand.best.point is not None:
                points[POINT_NAMES[hand.cards.index(hand.best.point)]] += hand.holdings
        kinds[name] = HoldingPlay(
            Fraction(sum(hand.holdings for hand in members), everything),
            {move: Fraction(count, moves.total()) for move, count in moves.items()},
            {point: Fraction(count, points.total()) for point, count in points.items()},
        )
    return kinds


def _kind(game: Game, hand: StartingHand) -> tuple[int, str]:
    """A holding's place from the best, and its name. Suits are told where they may yet count."""
    made = game.ranking.best(hand.cards).category
    if made is not Category.HIGH_CARD:
        return -game.ranking.kinds.index(made), hand_name(made, game.ranking)
    place = min(len(RANK_NAMES) - 1 - hand.cards[0].rank, len(_HIGH_CARDS) - 1)
    if not game.board.size or len(hand.cards) > 3:
        return place, _HIGH_CARDS[place]
    some = "suited" if len(hand.cards) == 2 else "two or three suited"
    return place, f"{_HIGH_CARDS[place]}, {'unsuited' if hand.suited is Suited.NONE else some}"
