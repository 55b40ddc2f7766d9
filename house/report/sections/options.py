"""A wager's paytable options, side by side."""

from collections.abc import Iterator, Mapping, Sequence

from house.analysis.results import Analysis
from house.game.lines import Line
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.words import hand_name
from house.game.words.bets import may_fold
from house.present.blocks import Block, Callout, Cell, Number, Table
from house.present.figures import Measure
from house.present.options import option_lines, paying_place
from house.report.sections.paytables import NamedTable, named_table, option_label
from house.report.sections.return_tables import WagerTable
from house.report.sections.side_bets import SideTables
from house.report.sections.wagers import exactly, whole_round

_ACROSS = 6
_Column = Mapping[str, Cell]
"""An option's figures, by their labels."""


def option_blocks(
    analysis: Analysis, whole: WagerTable, sides: Sequence[SideTables]
) -> list[Block]:
    game, blocks, tables = analysis.game, list[Block](), list[Block]()
    for place, key in enumerate(k for k in game.tables() if game.options(k) and not k.is_side_bet):
        solved, columns = analysis.options.get(key, {}), {}
        for n, (name, one) in enumerate(solved.items()):
            wager = whole
            if name != game.wager(key).in_play:
                title = f"{named_table(game, key, name).title}: the whole round"
                wager = whole_round(one, f"option {place}.{n}", title)
                exact = f"The expected return is {exactly(one.expected_return)} of the ante."
                tables += [wager.block, exact]
            risk = wager.figure(Measure.ELEMENT_OF_RISK, Number.share(one.element_of_risk))
            folds = wager.figure(Measure.FOLD_RATE, Number.share(one.fold_rate))
            columns[name] = {**_figures(wager), "Element of risk": risk}
            if may_fold(game):
                columns[name] = {**columns[name], "Player folds": folds}
        blocks += _side_by_side(game, key, columns)
        if not solved:
            blocks.append(Callout("Not studied: the figures of these options."))
    for bet in (bet for bet in sides if bet.options):
        columns = {}
        for option in bet.options:
            hits = option.wager.figure(Measure.HIT_RATE, Number.share(option.side.hit_rate))
            seeded = {"RTP at the seed": option.return_at_seed} if bet.side.meters else {}
            columns[str(option.option)] = {**_figures(option.wager), **seeded, "Hit rate": hits}
        blocks += _side_by_side(game, TableKey("side_bets", bet.side.name), columns)
    opening = (
        "A casino picks one option of each wager, and the rest of this report is for those in "
        "play. Each option of the main game is solved with its own best play. A hand shows what "
        "it is paid, even by a lower line. A dash is a line of cards that an option lacks; the "
        "rules give each option's lines in their order."
    )
    return [opening, *blocks, *tables] if blocks else []


def _pay(option: NamedTable, line: Line, main: Game | None) -> Cell:
    place = paying_place(option.table, line, main)
    return place if isinstance(place, str) else option.pay(place)


def _figures(wager: WagerTable) -> _Column:
    table = wager.table
    return {
        "House edge": wager.house_edge,
        "RTP": wager.figure(Measure.RTP_PER_ANTE, Number.share(1 + table.expected_return)),
        "Standard deviation": wager.figure(
            Measure.STANDARD_DEVIATION, Number(table.standard_deviation, 4)
        ),
    }


def _side_by_side(game: Game, key: TableKey, figures: Mapping[str, _Column]) -> Iterator[Table]:
    names, main = list(game.options(key)), None if key.is_side_bet else game
    for start in range(0, len(names), _ACROSS):
        some = names[start : start + _ACROSS]
        tables = [named_table(game, key, name) for name in some]
        lines = option_lines([one.table for one in tables])
        rows: list[list[Cell]] = [
            [hand_name(line, tables[0].table.ranking), *(_pay(one, line, main) for one in tables)]
            for line in lines
        ]
        if figures:
            rows.append(["Figures"])
            rows += [[label, *(figures[n][label] for n in some)] for label in figures[some[0]]]
        yield Table(game.title(key), ["Line", *(option_label(game, key, n) for n in some)], rows)
