"""Paytables and notes in frames: what each says, how they share the felt, how they are drawn."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

from pygame import Surface

from house.floor.names import table_title
from house.game import Game, TableKey
from house.game.files.editing import paid_alike
from house.game.lines import ANY_HAND, Line
from house.game.side_bets import IfNotWinning, OnFold, SideBet, SideCards
from house.game.side_kinds import side_kind
from house.game.words import a_hand, capital
from house.game.words.paytables import posted_names
from house.present.rules import felt_notes
from pygame_table.housegame.layout import NOWHERE
from pygame_table.housegame.words import calling_note
from pygame_table.ui.buttons import spread
from pygame_table.ui.canvas import Sheet
from pygame_table.ui.pictures import halo, picture, rounded
from pygame_table.ui.text import Face, Style, measure
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, INK, Box
from pygame_table.ui.widgets import PAGE, panel

PALE = "#cfe0d6"
FINE_LINE = f'stroke="{GOLD}" stroke-opacity=".6" stroke-width="1.5"'

_ROW, _EASY_ROW, _LEAST_ROW = 33.0, 27.0, 17.0
_LONG_SUBTITLE = 42  # letters
_HEADING_ROWS, _METER_ROWS, _GAP_ROWS = 2.3, 1.8, 0.55


class PrintedRow(NamedTuple):
    hand: str
    pay: str = ""
    line: Line | None = None


class Block(NamedTuple):
    """A paytable, or a few notes, in a frame. Each meter has a window above the rows."""

    keys: tuple[TableKey, ...]
    """The tables that it shows, which are all alike. A note has none."""
    title: str
    subtitle: str
    rows: tuple[PrintedRow, ...]
    meters: tuple[str, ...] = ()
    box: Box = NOWHERE
    step: float = _ROW

    @property
    def depth(self) -> float:
        """In rows."""
        return _HEADING_ROWS + _METER_ROWS * len(self.meters) + len(self.rows) + 0.3

    def row_box(self, place: int) -> Box:
        return self._band(_METER_ROWS * len(self.meters) + place, 1)

    def meter_box(self, place: int) -> Box:
        return self._band(_METER_ROWS * place + 0.08, _METER_ROWS - 0.2)

    def _band(self, start: float, rows: float) -> Box:
        left, top, width, _ = self.box
        return left + 6, top + (_HEADING_ROWS + start) * self.step, width - 12, rows * self.step


def paytable_blocks(game: Game) -> list[Block]:
    blocks = []
    for key, table in game.tables().items():
        keys = tuple(paid_alike(game, key))
        if key != keys[0] or key in _beside_a_bonus(game):
            continue
        rows = [
            PrintedRow(capital(name), table.show(p.pay), p.line)
            for name, p in zip(posted_names(game, key), table, strict=True)
        ]
        meters: tuple[str, ...] = ()
        if key.is_side_bet:
            bet = game.side_bet(key.slot)
            subtitle, meters = _paid_on(game, bet), tuple(bet.seeds)
            if bet.if_not_winning is IfNotWinning.PUSH:
                rows.append(PrintedRow("These, without a win", "push"))
            if bet.on_fold is OnFold.LOSE:
                rows.append(PrintedRow("If you fold", "lose"))
            if bet.envy:
                envy = zip(posted_names(game, key, bet.envy), bet.envy, strict=True)
                rows += [PrintedRow(f"Envy: {name}", bet.envy.show(p.pay)) for name, p in envy]
        elif key.slot == "bonus":
            subtitle = "Paid win or lose, unless you fold"
            rows += [row for one, row in _beside_a_bonus(game).items() if one.owner == key.owner]
        elif not game.dealer:
            subtitle = "On your final hand"
        else:
            subtitle = "When your hand " + ("wins" if key.slot == "pays" else "is beaten")
            if key.slot == "pays" and not table.paying(ANY_HAND):
                rows.append(PrintedRow("Any other win", "push"))
        blocks.append(Block(keys, table_title(game, key), subtitle, tuple(rows), meters))
    return blocks


def _paid_on(game: Game, bet: SideBet) -> str:
    if bet.cards is SideCards.HOLE_AND_DEALER:
        return "On your cards with the dealer’s"
    told = f"On {side_kind(game, bet).describe()}"
    if len(told) > _LONG_SUBTITLE:
        told = told.replace(" together", "").replace("community cards", "board")
        return told.replace(" with the whole board", "")
    return told


def _beside_a_bonus(game: Game) -> dict[TableKey, PrintedRow]:
    """A wager's tables that only return its stake, each as a row under that wager's bonus."""
    rows = {}
    for name, wager in game.wagers.items():
        if not (game.dealer and wager.bonus):
            continue
        if wager.pays and not any(pay for _, pay in wager.pays):
            rows[TableKey(name)] = PrintedRow("Stake on a win", "push")
        if wager.pays_on_loss and not any(pay for _, pay in wager.pays_on_loss):
            least = wager.pays_on_loss.lines[-1].line
            rows[TableKey(name, "pays_on_loss")] = PrintedRow(
                f"Stake with {a_hand(least)} or better", "push"
            )
    return rows


def arranged(game: Game, columns: Sequence[Box]) -> list[Block]:
    """The main game on the left and side bets on the right, as far as that keeps them legible.

    Only the note on betting, which the buttons make plain, is left out for lack of room.
    """
    tables, height = paytable_blocks(game), columns[-1][3]
    rules = [calling_note(game), *felt_notes(game)] if game.dealer.calls else felt_notes(game)
    *notes, betting = (
        Block(
            (),
            one.title,
            one.note,
            tuple(PrintedRow(row[0], "".join(row[1:])) for row in one.texts),
        )
        for one in rules
    )
    main = [block for block in tables if not block.keys[0].is_side_bet]
    sides = tables[len(main) :]
    optional = [betting] if betting.rows else []
    shares = _shared_out([*main, *notes, *optional], sides, len(columns), height)
    if max(map(_depth, shares)) * _EASY_ROW > height:
        tighter = _shared_out([*main, *notes], sides, len(columns), height)
        shares = min(shares, tighter, key=lambda one: max(map(_depth, one)))
    placed = []
    for column, (left, top, width, depth) in zip(shares, columns, strict=True):
        while _depth(column) * _LEAST_ROW > depth and _shorten(column):
            pass
        step = min(_ROW, width / 9.6, depth / max(_depth(column), 1))
        for block in column:
            placed.append(block._replace(box=(left, top, width, block.depth * step), step=step))
            top += (block.depth + _GAP_ROWS) * step
    return placed


def _depth(blocks: Sequence[Block]) -> float:
    return sum(block.depth + _GAP_ROWS for block in blocks) - _GAP_ROWS


def _shared_out(
    main: list[Block], sides: list[Block], count: int, height: float
) -> list[list[Block]]:
    blocks = main + sides

    def cut(cuts: tuple[int, ...]) -> list[list[Block]]:
        return [blocks[start:end] for start, end in pairwise([0, *cuts, len(blocks)])]

    def awkwardness(cuts: tuple[int, ...]) -> tuple[float, bool, float]:
        depths = list(map(_depth, cut(cuts)))
        mixed = bool(sides) and cuts[count // 2 - 1] != len(main)
        return max(*depths, height / _EASY_ROW), mixed, sum(depth**2 for depth in depths)

    ways = combinations_with_replacement(range(len(blocks) + 1), count - 1)
    return cut(min(ways, key=awkwardness))


def _shorten(column: list[Block]) -> bool:
    """Drop the lowest line of the longest table, if any can be spared."""
    tables = [block for block in column if block.keys and len(block.rows) > 2]
    if not tables:
        return False
    longest = max(tables, key=lambda block: len(block.rows))
    rows = (*longest.rows[:-2], PrintedRow("More under Help"))
    column[column.index(longest)] = longest._replace(rows=rows)
    return True


@picture
def paytables_picture(scale: float, blocks: tuple[Block, ...]) -> Surface:
    """A page with a few whole paytables, side by side."""
    sheet, blocks = panel(scale, *PAGE[2:]), tuple(block._replace(meters=()) for block in blocks)
    width = min(sheet.width - 60, 540 * len(blocks))
    step = min(width / len(blocks) / 9.4, (sheet.height - 60) / max(b.depth for b in blocks))
    columns = spread(((sheet.width - width) / 2, 30, width, 0), len(blocks), gap=30)
    placed = [
        block._replace(box=(*column[:3], block.depth * step), step=step)
        for block, column in zip(blocks, columns, strict=True)
    ]
    print_blocks(sheet, placed)
    return sheet.surface


def print_blocks(sheet: Sheet, blocks: Sequence[Block]) -> None:
    sheet.shapes("".join(map(_frame, blocks)))
    for block in blocks:
        left, top, width, _ = block.box
        x, step = left + width / 2, block.step
        title = Style(step * 0.74, GOLD, Face.BOLD, 0.08)
        sheet.text(block.title.upper(), (x, top + step * 0.76), title, width=width - 24)
        subtitle = Style(step * 0.57, PALE, Face.REGULAR)
        sheet.text(block.subtitle, (x, top + step * 1.56), subtitle, width=width - 20)
        for place, row in enumerate(block.rows):
            _print_row(sheet, row, block.row_box(place), CREAM, BRIGHT_GOLD)


def _frame(block: Block) -> str:
    left, top, width, _ = block.box
    rule = f"M{left + 16} {top + (_HEADING_ROWS - 0.15) * block.step}h{width - 32}"
    frame = rounded(block.box, 12, f'fill-opacity=".2" {FINE_LINE}')
    return frame if block.meters else f'{frame}<path d="{rule}" {FINE_LINE}/>'


def _print_row(sheet: Sheet, row: PrintedRow, box: Box, hand_colour: str, pay_colour: str) -> None:
    left, top, width, height = box
    y, size, room = top + height / 2, height * 0.7, width - 24
    pay = Style(size, pay_colour, Face.BOLD)
    hand = Style(size, hand_colour)
    spare = max(room * 0.52, room - measure(row.hand, hand) - 12)
    pay_room = min(spare, measure(row.pay, pay) + 2)
    sheet.text(row.hand, (left + 12, y), hand, anchor="left", width=room - pay_room - 6)
    sheet.text(row.pay, (left + width - 12, y), pay, anchor="right", width=pay_room)


@picture
def lit_row(scale: float, row: PrintedRow, width: float, height: float) -> Surface:
    box = (12, 12, width, height)
    shapes = halo(box, 7, GOLD, reach=9, strength=0.6) + rounded(box, 7, f'fill="{BRIGHT_GOLD}"')
    sheet = Sheet(scale, width + 24, height + 24, shapes)
    _print_row(sheet, row, box, INK, INK)
    return sheet.surface


@picture
def meter_picture(scale: float, name: str, amount: str, width: float, height: float) -> Surface:
    paint = f'fill="#2a060b" stroke="{BRIGHT_GOLD}" stroke-width="2"'
    sheet = Sheet(scale, width, height, rounded((1, 1, width - 2, height - 2), 8, paint))
    caption, digits = (
        Style(height * 0.34, CREAM, Face.BOLD),
        Style(height * 0.72, "#ffd23f", Face.BOLD),
    )
    sheet.text(name.upper(), (10, height / 2), caption, anchor="left", width=width * 0.3)
    sheet.text(amount, (width - 10, height / 2), digits, anchor="right", width=width * 0.62)
    return sheet.surface
