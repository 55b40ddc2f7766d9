"""The sell sheet on one page: a masthead, four figures, the rules and pays, and the rivals."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten, wrap
from typing import NamedTuple

from reportlab.lib import pagesizes

from house.cards import parse_cards
from house.errors import IllegalError
from house.game.deal import HandRule
from house.game.model import Game
from house.present.blocks import Table
from house.present.drawing import (
    AMBER,
    INK,
    RED,
    RULE,
    SOFT,
    SUIT_SIGNS,
    WHITE,
    Box,
    Caption,
    Mark,
    Scale,
    Trace,
    card_face,
)
from house.present.theme import Brand
from house.report.formats.printing import (
    Look,
    Piece,
    Setter,
    blend,
    draw_band,
    draw_logo,
    largest_type,
    open_pdf,
)
from house.report.formats.typefaces import BOLD, SANS, SERIF, text_width
from house.report.formats.typesetting import Canvas, draw_marks, write_line
from house.report.sections.felt import GOLD
from house.report.sections.sell_sheet import SellSheet

_MARGIN, _GUTTER = 36, 18
_MASTHEAD, _FIGURES, _FOOT = 150, 71, 52
_ROW, _AROUND_ROWS = 16, 70  # a rival's least height, and that of the headings and small print
_SHAPES = ((1, 0.62), (2, 0.37), (2, 0.43), (2, 0.5), (3, 0.32))  # columns of pays, rules' share
_SIZES = (11.5, 11, 10.5, 10, 9.4, 9, 8.6, 8.2, 7.8, 7.4, 7, 6.6)
_LEVEL = 5  # the points of type that level columns are worth
_CARD = 58, 82
_MOST_DESCRIPTION = 260  # characters


class _Column(NamedTuple):
    setter: Setter
    pieces: list[Piece]

    @property
    def height(self) -> float:
        return self.setter.height(self.pieces)


def write_sheet(sheet: SellSheet, brand: Brand, paper: str) -> bytes:
    output, (width, height) = io.BytesIO(), getattr(pagesizes, paper.upper())
    canvas = open_pdf(output, (width, height), f"{sheet.game.name}: sell sheet", sheet.small_print)
    page = _Page(canvas, sheet, brand, width, height)
    page.masthead()
    page.figures()
    page.body(_MASTHEAD + _FIGURES + 16, height - _FOOT)
    page.foot()
    canvas.save()
    return output.getvalue()


class _Page:
    """Places are measured down from the top of the page."""

    def __init__(
        self, canvas: Canvas, sheet: SellSheet, brand: Brand, width: float, height: float
    ) -> None:
        self.canvas, self.sheet, self.brand, self.look = canvas, sheet, brand, Look.of(brand)
        self.width, self.height, self.inside = width, height, width - 2 * _MARGIN

    def masthead(self) -> None:
        game, room = self.sheet.game, self.inside - 190
        draw_band(self.canvas, self.look, 0, self.height - _MASTHEAD, self.width, _MASTHEAD)
        self._draw(Box(0, _MASTHEAD - 2.5, self.width, 2.5, GOLD))
        top = 58 if self.brand.logo else 44
        if self.brand.logo:
            place = Box(_MARGIN, 20, 200, 34)
            draw_logo(self.canvas, self.brand.logo, place, self.height, centred=False)
        about = shorten(self.sheet.description, _MOST_DESCRIPTION, placeholder="…")
        about = about if len(about) > 1 else self.sheet.description[:_MOST_DESCRIPTION]
        words = largest_type(about, SANS, 10.5, blend(self.look.main, WHITE, 0.88), (room, 36))
        left = _MASTHEAD - 14 - top - words.height
        title = largest_type(game.name, SERIF, 36, WHITE, (room, left - 4))
        top += (left - title.height - 4) / 2
        if not self.brand.logo:
            self._draw(Caption(_MARGIN, top - 3, "CASINO TABLE GAME", 9, GOLD, "start", bold=True))
        title.drawOn(self.canvas, _MARGIN, self.height - top - title.height)
        words.drawOn(self.canvas, _MARGIN, self.height - top - title.height - words.height - 5)
        _fan(self.canvas, game, self.brand, self.width - _MARGIN - 88, self.height - 122)

    def figures(self) -> None:
        each = self.inside / len(self.sheet.headlines)
        self._draw(Box(0, _MASTHEAD, self.width, _FIGURES, self.look.tint))
        for n, figure in enumerate(self.sheet.headlines):
            x = _MARGIN + n * each + (14 if n else 0)
            size = min(24, (each - 22) / text_width(figure.value, SERIF, 1))
            colour = RED if figure.value.startswith("−") else self.look.dark
            y = self.height - _MASTHEAD - 41
            write_line(self.canvas, x, y, figure.value, SERIF, size, colour)
            self._draw(
                Caption(
                    x, _MASTHEAD + 17, figure.label.upper(), 7.5, self.look.main, "start", True
                ),
                *(
                    Caption(x, _MASTHEAD + 53 + 9 * at, line, 7.5, SOFT, "start")
                    for at, line in enumerate(figure.note.splitlines())
                ),
            )
            if n:
                self._draw(Trace([(x - 14, _MASTHEAD + 11), (x - 14, _MASTHEAD + 62)], RULE))

    def body(self, top: float, bottom: float) -> None:
        """What room the rules and the pays leave goes to the chart's rows, and then between."""
        rows = len(self.sheet.edges)
        room = bottom - top - _AROUND_ROWS - _ROW * rows - 12
        columns = self._fitted(self.sheet.paytables, room) or self._fitted(
            self.sheet.brief_paytables, room
        )
        if not columns:
            raise IllegalError(
                f"the rules and pays of {self.sheet.game.name} do not fit on one page; compare it "
                "with fewer games, or shorten its paytables"
            )
        tallest, heading = max(one.height for one in columns), columns[0].setter.heading("Pays")
        spare = room - heading.height - tallest
        row = min(_ROW + spare * 0.7 / rows, 2 * _ROW)
        spare -= (row - _ROW) * rows
        self._columns(columns, self.height - top - spare * 0.25, tallest)
        self._rivals(bottom - _AROUND_ROWS - row * rows - spare * 0.25, row)

    def _columns(self, columns: Sequence[_Column], y: float, tallest: float) -> None:
        x: float = _MARGIN
        for n, column in enumerate(columns):
            setter, pieces = column
            heading = setter.heading("Pays" if n else self.sheet.steps.title)
            if n < 2:
                heading.drawOn(self.canvas, x, y - heading.height)
            if n == 0:  # the steps are spread, to end nearer the foot of the pays
                more = min((tallest - column.height) / len(pieces), setter.size)
                pieces = [piece._replace(space=piece.space + more) for piece in pieces]
            setter.draw(self.canvas, pieces, x, y - heading.height)
            x += setter.width + (_GUTTER * 0.6 if n else _GUTTER)

    def _fitted(self, tables: Sequence[Table], height: float) -> list[_Column] | None:
        """The rules and then the pays, in large type and in columns that end near each other."""
        best, score = None, 0.0
        for size in _SIZES:
            if size <= score:
                break
            for way in filter(None, (self._set(tables, size, height, *one) for one in _SHAPES)):
                short, tall = sorted((way[0].height, max(one.height for one in way[1:])))
                if (merit := size - _LEVEL * (1 - short / tall)) > score:
                    best, score = way, merit
        return best and self._aired(tables, best)

    def _aired(self, tables: Sequence[Table], way: list[_Column]) -> list[_Column]:
        """Pays that end above the rules get taller rows."""
        rules, (pays, _), *_ = way
        for air in (0.6, 0.4, 0.2):
            setter = pays._replace(air=air)
            columns = _balanced(setter, setter.pieces(tables), len(way) - 1, rules.height)
            if columns and len(columns) == len(way) - 1:
                return [rules, *(_Column(setter, one) for one in columns)]
        return way

    def _set(
        self, tables: Sequence[Table], size: float, height: float, across: int, share: float
    ) -> list[_Column] | None:
        each = (self.inside * (1 - share) - _GUTTER * (0.4 + 0.6 * across)) / across
        if each < 13.5 * size:
            return None
        rules, pays = Setter(self.look, self.inside * share, size), Setter(self.look, each, size)
        room = height - rules.heading("Pays").height
        steps = rules.pieces([replace(self.sheet.steps, title="")])
        if rules.height(steps) > room:
            return None
        columns = _balanced(pays, pays.pieces(tables), across, room)
        if not columns or len(columns) < across:
            return None
        return [_Column(rules, steps), *(_Column(pays, one) for one in columns)]

    def _rivals(self, top: float, row: float) -> None:
        """The table, with each house edge as a bar."""
        table, edges, right = self.sheet.rivals, self.sheet.edges, self.width - _MARGIN
        self._draw(Trace([(_MARGIN, top), (right, top)], RULE))
        y = self.height - top - 22
        write_line(self.canvas, _MARGIN, y, "Against other games", SERIF, 14, self.look.dark)
        places = [right - 4 - 43 * n for n in range(len(table.headings) - 2)][::-1]
        scale = Scale(min(0, *edges), max(1e-9, *edges), _MARGIN + 150, places[0] - 78)
        top += 28
        self._draw(Caption(scale.at(0), top, table.headings[1], 7.5, SOFT, "start", bold=True))
        for x, heading in zip(places, table.headings[2:], strict=True):
            for up, line in enumerate(wrap(heading, 9)[::-1]):
                self._draw(Caption(x, top - 8.5 * up, line, 7.5, SOFT, "end", bold=True))
        top += 5
        for n, ((name, edge, *others), value) in enumerate(zip(table.rows, edges, strict=True)):
            own, (start, end) = n == 0, sorted((scale.at(0), scale.at(value)))
            bar = RED if value < 0 else AMBER if own else blend(self.look.main, WHITE, 0.35)
            self._draw(
                Box(_MARGIN, top, self.inside, row, self.look.tint if own else None),
                Trace([(_MARGIN, top + row), (right, top + row)], RULE),
                Box(start, top + row * 0.22, max(end - start, 0.8), row * 0.56, bar),
                Caption(end + 4, top + row / 2 + 3, str(edge), 8.5, INK, "start", bold=True),
            )
            label = largest_type(str(name), BOLD if own else SANS, 9, INK, (142, row - 1))
            label.drawOn(
                self.canvas, _MARGIN + 4, self.height - top - (row + label.height) / 2 + 0.6
            )
            for x, cell in zip(places, others, strict=True):
                self._draw(Caption(x, top + row / 2 + 3, str(cell), 8.5, INK, "end", bold=own))
            top += row
        self._small_print(f"{table.note} {self.sheet.small_print}", top + 6)

    def _small_print(self, text: str, top: float) -> None:
        words = largest_type(text, SANS, 6.8, SOFT, (self.inside, 34))
        words.drawOn(self.canvas, _MARGIN, self.height - top - words.height)

    def foot(self) -> None:
        draw_band(self.canvas, self.look, 0, 0, self.width, _FOOT - 8)
        text = self.brand.contact or self.sheet.game.name
        words = largest_type(text, BOLD, 11.5, WHITE, (self.inside, 20), alignment=1)
        words.drawOn(self.canvas, _MARGIN, 26 - words.height / 2)

    def _draw(self, *marks: Mark) -> None:
        draw_marks(self.canvas, marks, self.height)


def _balanced(
    setter: Setter, pieces: Sequence[Piece], across: int, room: float
) -> list[list[Piece]] | None:
    """In so many columns, as near the same height as their order allows."""
    for height in range(int(room) % 8, int(room) + 1, 8):
        if (columns := setter.columns(pieces, height)) and len(columns) <= across:
            return columns
    return None


def _fan(canvas: Canvas, game: Game, brand: Brand, x: float, y: float) -> None:
    """As many cards as a player holds, over a pair of backs. A V has its point in front."""
    cards = parse_cards("As Kh Qc Jd Ts")[: game.player.cards]
    spread = min(22, 56 / (len(cards) - 1))
    turns = [spread * ((len(cards) - 1) / 2 - n) for n in range(len(cards))]
    faces = [
        (turn, 0, list(_face(card_face(card)))) for turn, card in zip(turns, cards, strict=True)
    ]
    if game.player.rule is HandRule.V:
        faces = [(27, 14, faces[1][2]), (-27, 14, faces[2][2]), (0, -14, faces[0][2])]
    backs = [(side * (turns[0] + 17), 0, list(_back(brand))) for side in (1, -1)]
    for turn, lift, marks in [*backs, *faces]:
        canvas.saveState()
        canvas.translate(x, y - 26)
        canvas.rotate(turn)
        draw_marks(canvas, marks, _CARD[1] + 30 + lift)
        canvas.restoreState()


def _face(face: str) -> Iterator[Mark]:
    (width, height), rank, suit = _CARD, face[:-1], face[-1]
    colour = RED if suit in SUIT_SIGNS[1:3] else INK
    yield Box(-width / 2, 0, width, height, WHITE, SOFT, 5)
    yield Caption(9.5 - width / 2, 15, rank, 13, colour, bold=True)
    yield Caption(9.5 - width / 2, 26, suit, 11, colour)
    yield Caption(0, height / 2 + 16, suit, 32, colour)


def _back(brand: Brand) -> Iterator[Mark]:
    width, height = _CARD
    yield Box(-width / 2, 0, width, height, WHITE, SOFT, 5)
    yield Box(3 - width / 2, 3, width - 6, height - 6, brand.card_back, None, 3)
    yield Box(7 - width / 2, 7, width - 14, height - 14, None, GOLD, 2)
