"""What the sell sheet, the rack card and the felt share: a brand's look, and columns of type."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from PIL import Image, ImageStat
from reportlab.lib.colors import HexColor, linearlyInterpolatedColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen import canvas as pdfgen

from house.game.words import capital
from house.present.blocks import Block, Steps, Table
from house.present.drawing import INK, RULE, SOFT, WHITE, Box, Caption, Mark
from house.present.theme import Brand
from house.report.formats.typefaces import BOLD, SANS, SERIF, load_fonts, text_width
from house.report.formats.typesetting import Canvas, Flowable, Picture, draw_marks, grid, paragraph
from house.report.record import program

_DARK_LOGO = 70  # of 255, in luma: below this it would be lost on the felt's colour


class Look(NamedTuple):
    """A brand's colours on paper."""

    main: str
    dark: str
    tint: str

    @classmethod
    def of(cls, brand: Brand) -> Self:
        lit, edge = brand.felt
        return cls(blend(lit, edge, 0.25), edge, blend(lit, WHITE, 0.92))


def blend(colour: str, other: str, share: float) -> str:
    mixed = linearlyInterpolatedColor(HexColor(colour), HexColor(other), 0, 1, share)
    return f"#{mixed.hexval()[2:]}"


def open_pdf(output: io.BytesIO, size: tuple[float, float], title: str, subject: str) -> Canvas:
    """The same content always gives the same file."""
    load_fonts()
    canvas = pdfgen.Canvas(output, size, invariant=True, initialFontName=SANS, lang="en")
    canvas.setTitle(title)
    canvas.setSubject(subject)
    canvas.setAuthor("")
    canvas.setCreator(program())
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def set_trim(canvas: Canvas, margin: float, size: tuple[float, float], bleed: float) -> None:
    """Tell a printer's software where a piece of this size, set in by a margin, is cut."""
    right, top = margin + size[0], margin + size[1]
    canvas.setTrimBox((margin, margin, right, top))
    canvas.setBleedBox((margin - bleed, margin - bleed, right + bleed, top + bleed))


def draw_band(canvas: Canvas, look: Look, x: float, y: float, width: float, height: float) -> None:
    """Felt, darkest at the left."""
    canvas.saveState()
    edge = canvas.beginPath()
    edge.rect(x, y, width, height)
    canvas.clipPath(edge, stroke=0)
    canvas.linearGradient(x, y, x + width, y + height, (HexColor(look.dark), HexColor(look.main)))
    canvas.restoreState()


def draw_logo(canvas: Canvas, logo: bytes, room: Box, top: float, *, centred: bool = True) -> None:
    """On felt, as large as its room allows. A dark one gets a white plate."""
    whole = Image.open(io.BytesIO(logo))
    picture = whole.crop(whole.getbbox())
    opacity = picture.getchannel("A")
    lightness = ImageStat.Stat(picture.convert("L"), opacity).mean[0]
    rim = 0.12 * room.height if lightness < _DARK_LOGO and opacity.getextrema()[0] == 0 else 0
    scale = min((room.width - 2 * rim) / picture.width, (room.height - 2 * rim) / picture.height)
    width, height = picture.width * scale, picture.height * scale
    x = room.x + ((room.width - width) / 2 if centred else rim)
    y = room.y + (room.height - height) / 2
    if rim:
        plate = Box(x - rim, y - rim, width + 2 * rim, height + 2 * rim, WHITE, radius=rim)
        draw_marks(canvas, [plate], top)
    canvas.drawImage(ImageReader(picture), x, top - y - height, width, height, mask="auto")


def height_of(flowable: Flowable, width: float) -> float:
    return float(flowable.wrap(width, 10**6)[1])


def largest_type(
    text: str, font: str, size: float, colour: str, room: tuple[float, float], alignment: int = 0
) -> Flowable:
    """A paragraph, at `size` or as much smaller as its room demands."""
    widest_word = max((text_width(word, font, 1) for word in text.split()), default=1)
    size = min(size, max(room[0] / widest_word * 0.99, size / 2))
    while True:
        made = paragraph(text, font, size, colour, alignment=alignment)
        if height_of(made, room[0]) <= room[1]:
            return made
        size *= 0.95


class Piece(NamedTuple):
    """Flowables that stay in one column. `space` goes above them, except at its top."""

    parts: Sequence[Flowable]
    space: float


class Setter(NamedTuple):
    """Sets blocks as pieces of one width, in type of one size."""

    look: Look
    width: float
    size: float
    air: float = 0
    """More height for each row of a paytable, as a share of `size`."""

    def pieces(self, blocks: Iterable[Block], title: str = "") -> list[Piece]:
        made = [piece for block in blocks for piece in self._block(block)]
        return self.headed(title, made) if title and made else made

    def headed(self, title: str, pieces: Sequence[Piece]) -> list[Piece]:
        return [Piece([self.heading(title), *pieces[0].parts], 1.5 * self.size), *pieces[1:]]

    def abreast(self, pair: Sequence[Flowable], gap: float) -> Flowable:
        """One or two flowables, each half as wide as a piece but for the gap between them."""
        return self._rows([[*pair, ""][:2]], [(self.width + gap) / 2, (self.width - gap) / 2])

    def heading(self, title: str) -> Flowable:
        words = paragraph(title, SERIF, self.size * 1.5, self.look.dark)
        return self._rows(
            [[words]], [self.width], ("BOTTOMPADDING", (0, 0), (0, 0), self.size * 0.7)
        )

    def columns(self, pieces: Iterable[Piece], height: float) -> list[list[Piece]] | None:
        """Each filled in turn. None if one piece is taller than a column."""
        columns: list[list[Piece]] = [[]]
        for piece in pieces:
            if self.height([piece]) > height:
                return None
            if self.height([*columns[-1], piece]) > height:
                columns.append([])
            columns[-1].append(piece)
        return columns

    def height(self, pieces: Sequence[Piece]) -> float:
        parts = sum(part.height for piece in pieces for part in piece.parts)
        return float(parts) + sum(piece.space for piece in pieces[1:])

    def draw(self, canvas: Canvas, pieces: Sequence[Piece], x: float, top: float) -> None:
        for piece in pieces:
            top -= 0 if piece is pieces[0] else piece.space
            for part in piece.parts:
                top -= part.height
                part.drawOn(canvas, x, top)

    def _block(self, block: Block) -> Iterator[Piece]:
        size = self.size
        if isinstance(block, Table):
            yield Piece([self._paytable(block)], size * 1.1)
        elif isinstance(block, Steps):
            opening = [self._line(block.title, BOLD, self.look.main)] if block.title else []
            opening += [self._line(block.lead, SANS, SOFT)] if block.lead else []
            items = [self._item(n * block.numbered, one) for n, one in enumerate(block.items, 1)]
            yield Piece([*opening, *items[:1]], size)
            yield from (Piece([item], size * 0.5) for item in items[1:])
        else:
            yield Piece([self._line(str(block), SANS, SOFT)], size * 0.8)

    def _line(self, text: str, font: str, colour: str) -> Flowable:
        words = paragraph(text, font, self.size, colour)
        return self._rows([[words]], [self.width], ("BOTTOMPADDING", (0, 0), (0, 0), self.size / 4))

    def _item(self, number: int, text: str) -> Flowable:
        """With its number on a disc, or else a dot."""
        size, disc = self.size, self.size * 1.4
        marks: list[Mark] = [
            Box(0, -size * 0.05, disc, disc, self.look.main, radius=disc / 2),
            Caption(disc / 2, size * 0.93, str(number), size * 0.85, WHITE, bold=True),
        ]
        if not number:
            marks = [Box(size * 0.2, size / 2, size / 3, size / 3, self.look.main, radius=size / 6)]
        indent = size * (2 if number else 1.1)
        row = [Picture(marks, disc if number else size), paragraph(text, size=size)]
        return self._rows([row], [indent, self.width - indent])

    def _paytable(self, table: Table) -> Flowable:
        size, pad = self.size * 0.95, self.size * 0.45
        pays = min(max(text_width(pay, BOLD, size) for _, pay in table.texts), self.width / 2)
        rows: list[list[object]] = [[paragraph(table.title, BOLD, size, WHITE), ""]]
        rows += [
            [paragraph(capital(line), size=size), paragraph(pay, BOLD, size, INK, alignment=2)]
            for line, pay in table.texts
        ]
        whole, last = ((0, 0), (-1, -1)), len(rows)
        styles: list[tuple[object, ...]] = [
            ("SPAN", (0, 0), (1, 0)),
            ("BACKGROUND", (0, 0), (1, 0), self.look.main),
            ("ROWBACKGROUNDS", (0, 1), (-1, last - 1), [None, self.look.tint]),
            ("LINEBELOW", (0, last - 1), (-1, last - 1), 0.5, RULE),
            ("LEFTPADDING", (0, 0), (0, -1), pad),
            ("RIGHTPADDING", (-1, 0), (-1, -1), pad),
            ("TOPPADDING", *whole, size * (0.08 + self.air / 2)),
            ("BOTTOMPADDING", *whole, size * (0.22 + self.air / 2)),
        ]
        if table.note:
            rows.append([paragraph(table.note, size=size * 0.88, colour=SOFT), ""])
            note = (0, last), (1, last)
            styles += [("SPAN", *note), ("TOPPADDING", *note, size * 0.45)]
        return self._rows(rows, [self.width - pays - pad - 1, pays + pad + 1], *styles)

    def _rows(
        self, rows: Sequence[Sequence[object]], widths: Sequence[float], *styles: tuple[object, ...]
    ) -> Flowable:
        """With no padding but what `styles` give, and with its height found."""
        sides = "TOP", "BOTTOM", "LEFT", "RIGHT"
        bare = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in sides]
        made = grid(rows, widths, *bare, ("FONT", (0, 0), (-1, -1), SANS, 1, 1), *styles)
        made.height = height_of(made, self.width)
        return made
