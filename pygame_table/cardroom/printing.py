"""The card room's felt and the things on it that are not cards or chips."""

from typing import NamedTuple

from pygame import Surface

from house.cardroom import Variant
from pygame_table.cardroom import layout
from pygame_table.ui import felt
from pygame_table.ui.canvas import Sheet
from pygame_table.ui.cards import row_poses
from pygame_table.ui.pictures import picture
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, INK, MUTED, WHITE

_PALE = "#bcd3e6"


class RoomPrinting(NamedTuple):
    title: str
    game: Variant
    seats: int
    lines: tuple[str, ...]  # under the game's name


def print_title(sheet: Sheet, title: str) -> None:
    sheet.shapes(felt.top_bar())
    sheet.text(title, (24, 29), Style(30, GOLD, Face.SERIF), anchor="left", width=740)
    sheet.text("PLAY MONEY", (880, 29), Style(17, MUTED, tracking=0.25))


@picture
def room_felt_picture(scale: float, printing: RoomPrinting) -> Surface:
    sheet = felt.table_sheet(scale, layout.OUTLINE, felt.BLUE)
    marks = [felt.card_mark(pose, layout.BOARD_SIZE) for pose in layout.room_board_poses()]
    for place in layout.places(printing.game, printing.seats, own=1).values():
        at, size = place.cards, place.size
        if printing.game is Variant.DOUBLE_HOLDEM:
            marks.append(felt.chevron(at, -size if place.inverted else size))
        else:
            marks += [felt.card_mark(pose, size) for pose in row_poses(at, 2, size)]
    sheet.shapes("".join(marks))
    faint = Style(19, GOLD, Face.BOLD, 0.15)
    for pose, name in zip(layout.room_board_poses(), [*["FLOP"] * 3, "TURN", "RIVER"], strict=True):
        sheet.text(name, pose[:2], faint, alpha=0.55)
    x, y = layout.EMBLEM
    sheet.text(printing.game.label, (x, y - 42), Style(34, GOLD, Face.SERIF), width=224)
    sheet.text("♠ ♥ ♣ ♦", (x, y - 4), Style(20, GOLD, tracking=0.1), alpha=0.8)
    for row, line in enumerate(printing.lines):
        sheet.text(line, (x, y + 28 + row * 27), Style(22, _PALE), width=224)
    print_title(sheet, printing.title)
    return sheet.surface


@picture
def dealer_button(scale: float) -> Surface:
    shapes = (
        '<circle cx="26" cy="29" r="22" fill-opacity=".35"/>'
        f'<circle cx="26" cy="26" r="21" fill="{WHITE}" stroke="#8d8a80" stroke-width="1.5"/>'
        f'<circle cx="26" cy="26" r="17" fill="none" stroke="{GOLD}" stroke-width="1.5"/>'
    )
    sheet = Sheet(scale, 52, 52, shapes)
    sheet.text("D", (26.5, 26), Style(25, INK, Face.SERIF))
    return sheet.surface


@picture
def room_picture(scale: float, title: str) -> Surface:
    """An empty table, behind the menu and the set-up screens."""
    sheet = felt.table_sheet(scale, layout.OUTLINE, felt.BLUE)
    print_title(sheet, title)
    return sheet.surface
