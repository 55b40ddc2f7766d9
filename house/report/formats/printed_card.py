"""The rack card as a printer takes it: 4 by 9 inches, a page to a side, with bleed and marks."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportlab.lib.units import inch

from house.errors import IllegalError
from house.present.blocks import Table
from house.present.drawing import INK, WHITE, Box, Caption, Mark, Trace
from house.present.theme import Brand
from house.report.formats.printing import (
    Look,
    Piece,
    Setter,
    draw_band,
    draw_logo,
    largest_type,
    open_pdf,
    set_trim,
)
from house.report.formats.typefaces import BOLD, SANS, SERIF, text_width
from house.report.formats.typesetting import Canvas, draw_marks
from house.report.sections.felt import GOLD
from house.report.sections.rack_card import RackCard

_WIDTH, _HEIGHT = 4 * inch, 9 * inch
_BLEED, _MARGIN, _SAFE = inch / 8, inch / 2, inch / 4  # the margin holds the crop marks
_HEAD, _FOOT, _GAP = 84, 26, 10
_ROOM = _HEIGHT - _HEAD - _FOOT - 26
_SIZES = (11, 10.5, 10, 9.4, 9, 8.5, 8, 7.5, 7)


def write_rack_card(name: str, card: RackCard, brand: Brand, edition: str) -> bytes:
    """`edition` is printed outside the cut, where only the printer sees it."""
    output, look = io.BytesIO(), Look.of(brand)
    page = _WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN
    canvas = open_pdf(output, page, f"{name}: rack card", edition)
    set_trim(canvas, _MARGIN, (_WIDTH, _HEIGHT), _BLEED)
    setter, sides = _sides(card, look)
    for number, pieces in enumerate(sides, 1):
        canvas.translate(_MARGIN, _MARGIN)
        _frame(canvas, name, brand)
        setter.draw(canvas, pieces, _SAFE, _HEIGHT - _HEAD - 16)
        slug = f"Side {number} of {len(sides)} · cut to 4 × 9 in · print at 100%"
        notes = [Caption(_WIDTH / 2, _HEIGHT + 20, slug, 6), Caption(_WIDTH / 2, -18, edition, 5)]
        draw_marks(canvas, [*_crop_marks(), *notes], _HEIGHT)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _sides(card: RackCard, look: Look) -> tuple[Setter, list[list[Piece]]]:
    """A front and a back, in the largest type that keeps each part on one of them.

    Failing that, the parts run on over as few sides as they can.
    """
    run_on = []
    for size in _SIZES:
        setter = Setter(look, _WIDTH - 2 * _SAFE, size)
        rules = setter.pieces([replace(card.steps, title="")], card.steps.title)
        tips = [p for one in card.tips for p in setter.pieces([replace(one, title="")], one.title)]
        pays = _pays(card.paytables, setter)
        last = [*setter.pieces(card.strategy, "Strategy"), *setter.pieces([card.small_print])]
        for front, back in ((tips, pays), (pays, tips), (tips + pays, []), ([], tips + pays)):
            if max(map(setter.height, two := [rules + front, back + last])) <= _ROOM:
                return setter, two
        if sides := setter.columns([*rules, *tips, *pays, *last], _ROOM):
            run_on.append((setter, sides))
    if not run_on:
        raise IllegalError("a paytable is too long for one side of a rack card; shorten its lines")
    return min(run_on, key=lambda one: ((len(one[1]) + 1) // 2, len(one[1]) % 2))


def _pays(tables: Sequence[Table], setter: Setter) -> list[Piece]:
    """Two abreast, where their lines are short enough."""
    half = setter._replace(width=(setter.width - _GAP) / 2, size=setter.size * 0.92)
    lines = (f"{line}    {pay}" for table in tables for line, pay in table.texts)
    if len(tables) < 2 or any(text_width(line, BOLD, half.size) > half.width for line in lines):
        return setter.pieces(tables, "Pays")
    each = [piece.parts[0] for piece in half.pieces(tables)]
    rows = [setter.abreast(each[n : n + 2], _GAP) for n in range(0, len(each), 2)]
    return setter.headed("Pays", [Piece([row], setter.size) for row in rows])


def _frame(canvas: Canvas, name: str, brand: Brand) -> None:
    """The bands at the head and the foot, which run off the edge."""
    look, across, inside = Look.of(brand), _WIDTH + 2 * _BLEED, _WIDTH - 2 * _SAFE
    draw_band(canvas, look, -_BLEED, _HEIGHT - _HEAD, across, _HEAD + _BLEED)
    draw_band(canvas, look, -_BLEED, -_BLEED, across, _FOOT + _BLEED)
    draw_marks(canvas, [Box(-_BLEED, _HEAD, across, 2.5, GOLD)], _HEIGHT)
    top = 12
    if brand.logo:
        draw_logo(canvas, brand.logo, Box(_SAFE, top, inside, 30), _HEIGHT)
        top += 32
    room = _HEAD - top - 8
    title = largest_type(name, SERIF, 27, WHITE, (inside, room), alignment=1)
    title.drawOn(canvas, _SAFE, _HEIGHT - top - (room + title.height) / 2 + 2)
    contact = largest_type(brand.contact or name, SANS, 8, WHITE, (inside, 14), alignment=1)
    contact.drawOn(canvas, _SAFE, 17 - contact.height / 2)


def _crop_marks() -> Iterator[Mark]:
    near, far = _BLEED + 3, _BLEED + 18
    for x, outward in ((0, -1), (_WIDTH, 1)):
        for y, downward in ((0, -1), (_HEIGHT, 1)):
            yield Trace([(x + outward * near, y), (x + outward * far, y)], INK)
            yield Trace([(x, y + downward * near), (x, y + downward * far)], INK)
