"""The felt at its full size, as a printer of cloth takes it."""

import io

from reportlab.lib.units import mm

from house.present.drawing import WHITE, WIDTH, Box, Caption, Mark, Trace
from house.present.theme import Brand
from house.report.formats.printing import Look, draw_logo, open_pdf, set_trim
from house.report.formats.typesetting import draw_marks
from house.report.sections.felt import CLOTH_DEPTH, CLOTH_WIDTH, MM, Cloth, outline

_BLEED = 50  # millimetres, to wrap under the table's edge


def write_felt(name: str, cloth: Cloth, brand: Brand, edition: str) -> bytes:
    """The notes and the measure lie in the corners, which are cut away."""
    output, size = io.BytesIO(), (CLOTH_WIDTH * mm, CLOTH_DEPTH * mm)
    page = size[0] + 2 * _BLEED * mm, size[1] + 2 * _BLEED * mm
    canvas = open_pdf(output, page, f"{name}: felt", edition)
    set_trim(canvas, _BLEED * mm, size, _BLEED * mm)
    draw_marks(canvas, [Box(0, 0, *page, Look.of(brand).main)], page[1])
    canvas.translate(_BLEED * mm, _BLEED * mm)
    canvas.scale(mm / MM, mm / MM)
    depth = CLOTH_DEPTH * MM
    draw_marks(canvas, [*cloth.marks, *_notes(depth, edition)], depth)
    if brand.logo:
        draw_logo(canvas, brand.logo, cloth.emblem, depth)
    draw_marks(canvas, cloth.name_under_logo if brand.logo else cloth.name, depth)
    canvas.setDash(2, 2)
    draw_marks(canvas, [Trace(outline(), WHITE)], depth)
    canvas.save()
    return output.getvalue()


def _notes(depth: float, edition: str) -> list[Mark]:
    about = f"The dashed line is the table's edge: {CLOTH_WIDTH:,} × {CLOTH_DEPTH:,} mm."
    return [
        Box(0, depth - 50 * MM, 100 * MM, 8 * MM, WHITE),
        Caption(0, depth - 25 * MM, "Print at 100%. This bar is 100 mm long.", 3, WHITE, "start"),
        Caption(0, depth - 8 * MM, about, 3, WHITE, "start"),
        Caption(WIDTH, depth - 8 * MM, edition, 3, WHITE, "end"),
    ]
