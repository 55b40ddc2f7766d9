"""What is printed on the felt, all of it read from the game file."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Surface

from house.floor.limits import Limits
from house.floor.money import format_credits
from house.game import Game, HandLine, Paytable, TableKey
from house.game.amounts import format_pay
from house.game.words import a_hand, line_name, side_bet_cards
from pygame_table.housegame import layout
from pygame_table.housegame.layout import Spot, Spots
from pygame_table.housegame.words import felt_notes
from pygame_table.ui import felt
from pygame_table.ui.buttons import spread
from pygame_table.ui.canvas import Painter, Sheet
from pygame_table.ui.cards import row_poses
from pygame_table.ui.pictures import halo, picture, rounded
from pygame_table.ui.text import Face, Style, wrap
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, INK, MUTED, Box, centre
from pygame_table.ui.widgets import PAGE, panel

_ROW, _LEAST_ROW = 33.0, 17.0
_HEADING_ROWS, _GAP_ROWS = 2.3, 0.55
_PALE = "#bfd9c6"
_FINE_LINE = f'stroke="{GOLD}" stroke-opacity=".6" stroke-width="1.5"'


class PrintedRow(NamedTuple):
    hand: str
    pay: str = ""
    line: HandLine | None = None


class Block(NamedTuple):
    """A paytable, or a few notes, in a frame."""

    key: TableKey | None
    title: str
    subtitle: str
    rows: tuple[PrintedRow, ...]
    box: Box = layout.NOWHERE
    step: float = _ROW

    @property
    def depth(self) -> float:
        """In rows."""
        return _HEADING_ROWS + len(self.rows) + 0.3

    def row_box(self, place: int) -> Box:
        left, top, width, _ = self.box
        return left + 6, top + (_HEADING_ROWS + place) * self.step, width - 12, self.step


class Printing(NamedTuple):
    title: str
    ribbon: str
    limits: tuple[str, ...]
    player_cards: int
    dealer_cards: int
    spots: tuple[Spot, ...]
    blocks: tuple[Block, ...]

    def light(self, painter: Painter, key: TableKey, line: HandLine, alpha: float) -> None:
        """Light up one line of a paytable."""
        for block in self.blocks:
            for place, row in enumerate(block.rows):
                if (block.key, row.line) == (key, line):
                    box = block.row_box(place)
                    lit = _lit_row(painter.scale, row, box[2], box[3])
                    painter.put(lit, centre(box), alpha=alpha)


def printing_for(game: Game, limits: Limits) -> Printing:
    needs = game.dealer.qualifies
    ribbon = "always qualifies" if needs is None else f"qualifies with {a_hand(needs)} or better"
    sides = [f"Side bets to {format_credits(limits.max_side_bet)}"] if game.side_bets else []
    return Printing(
        title=game.name,
        ribbon=f"Dealer {ribbon}".upper(),
        limits=(f"Ante {limits.ante_range}", *sides),
        player_cards=game.player.cards,
        dealer_cards=game.dealer.cards,
        spots=tuple(Spots(game).all),
        blocks=tuple(_arranged(game)),
    )


def paytable_blocks(game: Game) -> list[Block]:
    return [_paytable_block(game, key, table) for key, table in game.tables().items()]


def _paytable_block(game: Game, key: TableKey, table: Paytable) -> Block:
    if key.is_side_bet:
        subtitle = "On " + side_bet_cards(game, game.side_bet(key.slot))
    else:
        subtitle = "When your hand " + ("wins" if key.slot == "pays" else "is beaten")
    rows = [
        PrintedRow(line_name(table, line).capitalize(), format_pay(pay), line)
        for line, pay in table
    ]
    if not key.is_side_bet and key.slot == "pays" and table.lines[-1].line.lowest_value > 1:
        rows.append(PrintedRow("Any other win", "push"))
    return Block(key, key.title, subtitle, tuple(rows))


def _arranged(game: Game) -> Iterator[Block]:
    """Main paytables on the left and side bets on the right, unless one side would overflow."""

    def depth(blocks: list[Block]) -> float:
        return sum(block.depth + _GAP_ROWS for block in blocks) - _GAP_ROWS

    blocks = paytable_blocks(game)
    height, split = layout.COLUMNS[0][3], len(blocks) - len(game.side_bets)
    if max(depth(blocks[:split]), depth(blocks[split:])) * 26 > height:
        splits = range(1, len(blocks) + 1)
        split = min(splits, key=lambda at: max(depth(blocks[:at]), depth(blocks[at:])))
    columns = [blocks[:split], blocks[split:]]
    for title, subtitle, notes in felt_notes(game):
        note = Block(None, title, subtitle, tuple(PrintedRow(*row) for row in notes))
        if depth([*(roomier := min(columns, key=depth)), note]) * 28 <= height:
            roomier.append(note)
    for column, (left, top, width, _) in zip(columns, layout.COLUMNS, strict=True):
        while depth(column) * _LEAST_ROW > height and _shorten(column):
            pass
        step = min(_ROW, height / max(depth(column), 1))
        for block in column:
            yield block._replace(box=(left, top, width, block.depth * step), step=step)
            top += (block.depth + _GAP_ROWS) * step


def _shorten(column: list[Block]) -> bool:
    """Drop the lowest line of the longest table, if any can be spared."""
    longest = max(column, key=lambda block: len(block.rows))
    if len(longest.rows) > 2:
        rows = (*longest.rows[:-2], PrintedRow("More under Help"))
        column[column.index(longest)] = longest._replace(rows=rows)
    return len(longest.rows) > 2


@picture
def felt_picture(scale: float, printing: Printing) -> Surface:
    sheet = felt.table_sheet(scale, layout.OUTLINE)
    sheet.shapes(_card_marks(printing) + _frames(printing))
    sheet.text(printing.title, (24, 29), Style(30, GOLD, Face.SERIF), anchor="left", width=760)
    sheet.text("PLAY MONEY", (960, 29), Style(17, MUTED, tracking=0.25))
    sheet.arc_text(printing.ribbon, layout.RIBBON, Style(23, GOLD, Face.BOLD, 0.12), radius=6000)
    faint = Style(19, GOLD, Face.BOLD, 0.15)
    for pose, name in zip(layout.board_poses(), [*["FLOP"] * 3, "TURN", "RIVER"], strict=True):
        sheet.text(name, pose[:2], faint, alpha=0.55)
    if printing.player_cards == 3:
        sheet.text("POINT", (layout.PLAYER[0], layout.PLAYER[1] + 50), faint, alpha=0.8)
    _print_emblem(sheet, printing)
    for spot in printing.spots:
        _print_spot(sheet, spot)
    for block in printing.blocks:
        _print_block(sheet, block)
    return sheet.surface


def _card_marks(printing: Printing) -> str:
    shapes = [felt.card_mark(pose, layout.BOARD_SIZE) for pose in layout.board_poses()]
    for at, size, count in (
        (layout.PLAYER, layout.PLAYER_SIZE, printing.player_cards),
        (layout.DEALER, layout.DEALER_SIZE, printing.dealer_cards),
    ):
        if count == 3:
            shapes.append(felt.chevron(at, -size if at == layout.DEALER else size))
        else:
            shapes += [felt.card_mark(pose, size) for pose in row_poses(at, 2, size)]
    return "".join(shapes)


@picture
def paytables_picture(scale: float, blocks: tuple[Block, ...]) -> Surface:
    """A page with a few whole paytables, side by side."""
    sheet = panel(scale, *PAGE[2:])
    step = min(58, (sheet.height - 60) / max(block.depth for block in blocks))
    width = min(sheet.width - 60, 540 * len(blocks))
    columns = spread(((sheet.width - width) / 2, 30, width, 0), len(blocks), gap=30)
    placed = [
        block._replace(box=(*column[:3], block.depth * step), step=step)
        for block, column in zip(blocks, columns, strict=True)
    ]
    sheet.shapes("".join(map(_block_frame, placed)))
    for block in placed:
        _print_block(sheet, block)
    return sheet.surface


def _block_frame(block: Block) -> str:
    left, top, width, _ = block.box
    rule = f"M{left + 16} {top + (_HEADING_ROWS - 0.15) * block.step}h{width - 32}"
    return (
        rounded(block.box, 12, f'fill-opacity=".2" {_FINE_LINE}')
        + f'<path d="{rule}" {_FINE_LINE}/>'
    )


def _frames(printing: Printing) -> str:
    shapes = [felt.top_bar(), *map(_block_frame, printing.blocks)]
    for spot in printing.spots:
        ring = f'<circle cx="{spot.at[0]}" cy="{spot.at[1]}"'
        colour = CREAM if spot.kind == "side" else GOLD
        shapes.append(
            f'{ring} r="{spot.radius}" fill-opacity=".2" stroke="{colour}" stroke-width="3"/>'
        )
        shapes.append(f'{ring} r="{spot.radius - 6}" fill="none" {_FINE_LINE}/>')
    return "".join(shapes)


def _print_emblem(sheet: Sheet, printing: Printing) -> None:
    x, y = layout.EMBLEM
    for size in (46, 40, 34, 28):
        style = Style(size, GOLD, Face.SERIF)
        if len(lines := wrap(printing.title, style, 290)) * size <= 105:
            break
    top = y - 36 - (len(lines[:3]) - 1) * size * 0.54
    for place, line in enumerate(lines[:3]):
        sheet.text(line, (x, top + place * size * 1.08), style, width=290)
    sheet.text("♠ ♥ ♣ ♦", (x, y + 34), Style(20, GOLD, tracking=0.1), alpha=0.8)
    for place, line in enumerate(printing.limits):
        sheet.text(line, (x, y + 62 + place * 25), Style(21, _PALE), width=290)


def _print_spot(sheet: Sheet, spot: Spot) -> None:
    x, y = spot.at
    colour, room = CREAM if spot.kind == "side" else GOLD, spot.room
    if spot.size == 1:
        sheet.text(spot.name.upper(), (x, y + 76), Style(22, colour, Face.BOLD, 0.06), width=room)
    else:
        small = Style(17, colour, Face.BOLD)
        first, *rest = wrap(spot.name, small, room)
        for place, line in enumerate((first, " ".join(rest))):
            sheet.text(line, (x, y + spot.radius + 24 + 18 * place), small, width=room)
    sheet.text(spot.note, spot.at, Style(19, _PALE), width=spot.radius * 1.55)


def _print_block(sheet: Sheet, block: Block) -> None:
    left, top, width, _ = block.box
    x, step = left + width / 2, block.step
    title = Style(step * 0.74, GOLD, Face.BOLD, 0.08)
    sheet.text(block.title.upper(), (x, top + step * 0.76), title, width=width - 24)
    subtitle = Style(step * 0.57, _PALE, Face.REGULAR)
    sheet.text(block.subtitle, (x, top + step * 1.56), subtitle, width=width - 20)
    for place, row in enumerate(block.rows):
        _print_row(sheet, row, block.row_box(place), CREAM, BRIGHT_GOLD)


def _print_row(sheet: Sheet, row: PrintedRow, box: Box, hand_colour: str, pay_colour: str) -> None:
    left, top, width, height = box
    y, size, room = top + height / 2, height * 0.7, width - 24
    pay_room = room * 0.42 if row.pay else 0
    hand = Style(size, hand_colour)
    sheet.text(row.hand, (left + 12, y), hand, anchor="left", width=room - pay_room * 0.85)
    pay = Style(size, pay_colour, Face.BOLD)
    sheet.text(row.pay, (left + width - 12, y), pay, anchor="right", width=pay_room)


@picture
def _lit_row(scale: float, row: PrintedRow, width: float, height: float) -> Surface:
    box = (12, 12, width, height)
    shapes = halo(box, 7, GOLD, reach=9, strength=0.6) + rounded(box, 7, f'fill="{BRIGHT_GOLD}"')
    sheet = Sheet(scale, width + 24, height + 24, shapes)
    _print_row(sheet, row, box, INK, INK)
    return sheet.surface
