"""Panels, tags, plates, seats and the message area."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from pygame import Surface

from pygame_table.ui.canvas import Painter, Sheet
from pygame_table.ui.pictures import gradient, halo, picture, rounded
from pygame_table.ui.text import Face, Style, measure, wrap
from pygame_table.ui.theme import (
    BRIGHT_GOLD,
    CREAM,
    DARK_GOLD,
    GOLD,
    INK,
    MUTED,
    PANEL,
    WHITE,
    Box,
    centre,
)

PAGE: Box = (40, 120, 1840, 770)
_GLOW = 14


def panel(scale: float, width: float, height: float, *, edge: str = DARK_GOLD) -> Sheet:
    """A dark panel with a fine edge, to write on."""
    paint = f'fill="url(#panel)" stroke="{edge}" stroke-width="2"'
    shapes = gradient("panel", 0, height, "#1a202c", "#0b0e14")
    return Sheet(scale, width, height, shapes + rounded((1, 1, width - 2, height - 2), 14, paint))


@picture
def tag(
    scale: float,
    text: str,
    *,
    size: float = 22,
    colour: str = WHITE,
    fill: str = PANEL,
    widest: float = 930,
) -> Surface:
    """A few words in a pill."""
    style = Style(size, colour, Face.BOLD)
    width, height = min(measure(text, style) + size * 1.1, widest), size * 1.36
    paint = f'fill="{fill}" stroke="{colour}" stroke-opacity=".45"'
    sheet = Sheet(scale, width, height, rounded((1, 1, width - 2, height - 2), height / 2, paint))
    sheet.text(text, (width / 2, height / 2), style, width=width - size * 0.5)
    return sheet.surface


@picture
def plate(
    scale: float,
    caption: str,
    text: str,
    *,
    width: float = 240,
    height: float = 76,
    colour: str = WHITE,
    lit: bool = False,
) -> Surface:
    """A small caption over a larger line: a hand's name, a meter, a seat's name and chips."""
    body = (_GLOW, _GLOW, width, height)
    edge = f'stroke="{BRIGHT_GOLD if lit else DARK_GOLD}" stroke-width="{2.5 if lit else 1.2}"'
    shapes = (
        halo(body, 12, GOLD if lit else "#000", reach=_GLOW - 1, strength=0.6 if lit else 0.3)
        + gradient("plate", _GLOW, _GLOW + height, "#1a202c", "#0b0e14")
        + rounded(body, 12, f'fill="url(#plate)" {edge}')
    )
    sheet = Sheet(scale, width + 2 * _GLOW, height + 2 * _GLOW, shapes)
    x, room = sheet.width / 2, width - 26
    small = Style(height * 0.29, GOLD if lit else MUTED)
    sheet.text(caption, (x, _GLOW + height * 0.28), small, width=room)
    sheet.text(
        text, (x, _GLOW + height * 0.68), Style(height * 0.37, colour, Face.BOLD), width=room
    )
    return sheet.surface


def draw_seat(
    painter: Painter, box: Box, name: str, chips: str, *, acting: bool = False, out: bool = False
) -> None:
    """A player's place: lit while it is their turn, faint once they are out of the hand."""
    seat = plate(painter.scale, name, chips, width=box[2], height=box[3], lit=acting)
    painter.put(seat, centre(box), alpha=0.5 if out else 1)


class ListRow(NamedTuple):
    label: str
    text: str
    figure: str = ""
    colour: str = CREAM


@dataclass(frozen=True)
class Message:
    """What the message area says: a headline, then a paragraph or rows, or both."""

    headline: str
    body: str = ""
    rows: tuple[ListRow, ...] = ()
    colour: str = BRIGHT_GOLD

    def __str__(self) -> str:
        rows = (" ".join(filter(None, row[:3])) for row in self.rows)
        return "\n".join(filter(None, (self.headline, self.body, *rows)))

    def in_turn(self, most: int, turn: int) -> "Message":
        """With at most this many rows, so that they stay legible: the others come in their turn."""
        if (turns := math.ceil(len(self.rows) / most)) < 2:
            return self
        each, turn = math.ceil(len(self.rows) / turns), turn % turns
        headline = f"{self.headline}  ({turn + 1} of {turns})"
        return replace(self, headline=headline, rows=self.rows[turn * each :][:each])

    def draw(self, painter: Painter, box: Box) -> None:
        painter.put(_message_picture(painter.scale, self, box[2], box[3]), centre(box))


@picture
def _message_picture(scale: float, message: Message, width: float, height: float) -> Surface:
    sheet = panel(scale, width, height)
    room, depth = width - 44, height - 52
    columns = 2 if len(message.rows) > 6 else 1
    row_count = math.ceil(len(message.rows) / columns)
    style = Style(23 if message.rows else 26, CREAM, Face.REGULAR)
    while style.size > 12:
        if (len(wrap(message.body, style, room)) + row_count) * style.size * 1.2 <= depth:
            break
        style = replace(style, size=style.size - 1)
    lines, step = wrap(message.body, style, room), style.size * 1.2
    y = 25 + max(0, depth - (len(lines) + row_count) * step) / 2
    sheet.text(message.headline, (width / 2, y), Style(29, message.colour, Face.BOLD), width=room)
    y += 20 + step / 2
    for line in lines:
        sheet.text(line, (width / 2, y), style, width=room)
        y += step
    column_width = (room + 24) / columns - 24
    for column in range(columns):
        rows = message.rows[column * row_count : (column + 1) * row_count]
        _write_rows(sheet, rows, (22 + column * (column_width + 24), y, column_width, step), style)
    return sheet.surface


def _write_rows(sheet: Sheet, rows: tuple[ListRow, ...], first: Box, style: Style) -> None:
    left, y, width, step = first
    bold = replace(style, face=Face.BOLD)
    labels = min(width / 3, max((measure(row.label, bold) for row in rows), default=0))
    for row in rows:
        strong = replace(bold, colour=row.colour)
        room = width - labels - measure(row.figure, bold) - 32
        sheet.text(row.label, (left, y), strong, anchor="left", width=labels)
        sheet.text(row.text, (left + labels + 18, y), style, anchor="left", width=room)
        sheet.text(row.figure, (left + width, y), strong, anchor="right")
        y += step


@picture
def banner(
    scale: float, text: str, won: bool, *, early: bool = False, widest: float = 1000
) -> Surface:
    """A result, written across the table. An `early` one comes before the showdown."""
    style = Style(38, INK if won else WHITE, Face.BOLD, 0.08)
    width = min(max(measure(text, style) + 90, 800), widest)
    body = (16, 16, width, 54)
    fill = ("#fff0b8", "#dfa932") if won else ("#2a3242", "#0f131b")
    if early:
        fill = ("#d6efff", "#5ab4f5")
    shapes = (
        gradient("banner", 16, 70, *fill)
        + halo(body, 27, BRIGHT_GOLD if won else "#000", reach=14, strength=0.5)
        + rounded(body, 27, f'fill="url(#banner)" stroke="{GOLD}" stroke-width="2"')
    )
    sheet = Sheet(scale, width + 32, 86, shapes)
    sheet.text(text, (16 + width / 2, 43), style, width=width - 60)
    return sheet.surface


@picture
def page(scale: float, entries: tuple[tuple[str, str], ...], right: float) -> Surface:
    """Headings down the left with a paragraph beside each, as large as will fit."""
    sheet = panel(scale, PAGE[2], PAGE[3])
    indent = 56 + min(330, max((measure(head, Style(34)) for head, _ in entries), default=0) + 40)
    for size in range(34, 9, -1):
        style = Style(size, CREAM, Face.REGULAR)
        depth = sum(len(wrap(text, style, right - indent)) * 1.28 + 0.55 for _, text in entries)
        if depth * size <= sheet.height - 50:
            break
    y = (sheet.height - depth * size) / 2 + size * 0.9
    for head, text in entries:
        sheet.text(head, (56, y), Style(size, GOLD, Face.BOLD), anchor="left", width=330)
        y = sheet.paragraph(text, (indent, y), style, width=right - indent) + 0.55 * size
    return sheet.surface


@picture
def columns_page(scale: float, columns: tuple[tuple[str, str, tuple[str, ...]], ...]) -> Surface:
    """Numbered lists side by side, each under its title and a sentence, as large as will fit."""
    sheet = panel(scale, PAGE[2], PAGE[3])
    step = (sheet.width - 60) / max(len(columns), 1)
    for size in range(34, 9, -1):
        style, room = Style(size, CREAM, Face.REGULAR), step - 2 * size - 40
        depths = (
            sum(len(wrap(one, style, room)) * 1.28 + 0.3 for one in (lead, *lines))
            for _, lead, lines in columns
        )
        if max(depths, default=0) * size <= sheet.height - 120:
            break
    for place, (title, lead, lines) in enumerate(columns):
        x = 50 + place * step
        sheet.text(title, (x, 52), Style(38, GOLD, Face.SERIF), anchor="left", width=step - 40)
        y = sheet.paragraph(lead, (x, 110), replace(style, colour=MUTED), width=step - 40)
        for number, line in enumerate(lines, 1):
            y += 0.3 * size
            sheet.text(
                str(number), (x + 1.2 * size, y), Style(size, GOLD, Face.BOLD), anchor="right"
            )
            y = sheet.paragraph(line, (x + 2 * size, y), style, width=room)
    return sheet.surface
