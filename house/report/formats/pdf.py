"""The report as a PDF on A4 paper."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.platypus import CondPageBreak, PageBreak, Spacer
from reportlab.platypus.doctemplate import IndexingFlowable
from reportlab.platypus.tableofcontents import TableOfContents

from house.present.blocks import (
    Abreast,
    Block,
    Callout,
    Document,
    Heading,
    Listing,
    Steps,
    Table,
)
from house.present.drawing import GREEN, INK, RULE, SOFT, TINT, WHITE, WIDTH, Drawing
from house.report.formats.typefaces import (
    BOLD,
    SANS,
    SERIF,
    load_fonts,
    text_width,
)
from house.report.formats.typesetting import (
    BODY,
    PAD,
    Flowable,
    Picture,
    grid,
    paragraph,
    paragraph_style,
    write_line,
)

_MARGIN, _TOP, _BOTTOM = (A4[0] - WIDTH) / 2, 48, 54
_SMALL, _GAP = 8.5, 14
_KEPT_WHOLE = 16  # rows, up to which a table is not split between pages
_TITLE: dict[str, Any] = {"spaceBefore": 10, "spaceAfter": 2}


def write_pdf(report: Document) -> bytes:
    load_fonts()
    output = io.BytesIO()
    template = _Template(output, report)
    story = _cover(report)
    for number, section in enumerate(report.sections, 1):
        if section.new_page or number == 1:
            story.append(PageBreak())
        opening = _section_heading(number, section.title)
        story += _kept([*opening, *_flowables(section.blocks, WIDTH)])
    template.multiBuild([template.page_count, *story])
    return output.getvalue()


class _PageCount(IndexingFlowable):  # type: ignore[misc]
    """Has `multiBuild` go round until `total`, from the pass before, is right."""

    total = counted = 0

    def beforeBuild(self) -> None:  # noqa: N802
        self.total = self.counted

    def isSatisfied(self) -> bool:  # noqa: N802
        return self.total == self.counted

    def draw(self) -> None:
        """It takes no room."""


class _Template(platypus.BaseDocTemplate):  # type: ignore[misc]
    """One column to a page, with a footer. It tells the contents where each section starts."""

    def __init__(self, output: io.BytesIO, report: Document) -> None:
        frame = platypus.Frame(_MARGIN, _BOTTOM, WIDTH, A4[1] - _TOP - _BOTTOM, 0, 0, 0, 0)
        super().__init__(
            output,
            pagesize=A4,
            pageTemplates=[platypus.PageTemplate(frames=[frame])],
            title=report.title,
            author=report.record.get("Author", ""),
            subject=f"Rules hash {report.rules_hash}",
            creator=report.version,
            lang="en",
            initialFontName=SANS,
            invariant=True,
        )
        self.page_count = _PageCount()
        self._footer = report.footer
        self._has_listing = False

    def afterFlowable(self, flowable: Flowable) -> None:  # noqa: N802
        self._has_listing |= isinstance(flowable, _Lines)
        if title := getattr(flowable, "section", None):
            self.canv.bookmarkHorizontal(title, 0, self.frame._y + 40)
            self.canv.addOutlineEntry(title, title)
            self.notify("TOCEntry", (0, flowable.getPlainText(), self.page, title))

    def afterPage(self) -> None:  # noqa: N802
        """Under a game file the footer is a comment, as it may be copied with the file."""
        footer = f"{self._footer} · page {self.page} of {self.page_count.total}"
        footer = f"# {footer}" if self._has_listing else footer
        write_line(self.canv, _MARGIN, 32, footer, SANS, 7.5, SOFT)
        self.page_count.counted, self._has_listing = self.page, False


def _section_heading(number: int, title: str) -> list[Flowable]:
    heading = paragraph(f"{number}\xa0\xa0{title}", SERIF, 15, GREEN, spaceBefore=20)
    heading.section, heading.opens = title, True
    return [heading, platypus.HRFlowable("100%", 1, color=GREEN, spaceBefore=3, spaceAfter=4)]


def _kept(flowables: Sequence[Flowable]) -> list[Flowable]:
    """A flowable that `opens` something stays with what follows, up to a table or a picture."""
    story: list[Flowable] = []
    for place, one in enumerate(flowables):
        if getattr(one, "opens", False):
            needed = 20.0  # and a line that may follow
            for later in flowables[place : place + 8]:
                if isinstance(later, CondPageBreak):
                    break
                height = (
                    later.wrap(WIDTH, A4[1])[1] + later.getSpaceBefore() + later.getSpaceAfter()
                )
                needed += min(height, 100) if getattr(later, "splitByRow", False) else height
                if hasattr(later, "has_rows") or height > 100:
                    break
            story.append(CondPageBreak(min(needed, 700)))
        story.append(one)
    return story


def _cover(report: Document) -> list[Flowable]:
    facts = [*report.record.items(), ("Program", report.version), ("Rules hash", report.rules_hash)]
    contents = TableOfContents(
        levelStyles=[paragraph_style(SANS, BODY, INK)],
        tableStyle=[
            ("FONT", (0, 0), (-1, -1), SANS),
            ("LEFTPADDING", (0, 0), (-1, -1), PAD),
            ("RIGHTPADDING", (0, 0), (-1, -1), PAD),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
        ],
    )
    return [
        platypus.HRFlowable("100%", 6, color=GREEN, lineCap="butt", spaceAfter=50),
        paragraph("MATH REPORT", BOLD, 11, SOFT),
        paragraph(report.name, SERIF, 30 if len(report.name) < 50 else 20, GREEN, spaceAfter=8),
        *(paragraph(line, size=11, colour=SOFT) for line in report.description.splitlines()),
        Spacer(0, 14),
        _tinted(paragraph(report.verdict, BOLD, 13, GREEN), GREEN, WIDTH),
        grid(
            [[paragraph(label, colour=SOFT), paragraph(fact)] for label, fact in facts],
            [64, WIDTH - 64],
        ),
        Spacer(0, 26),
        _title("Contents"),
        contents,
    ]


def _flowables(blocks: Iterable[Block], width: float) -> list[Flowable]:
    found, size = list[Flowable](), BODY if width > 200 else 8.2
    for block in blocks:
        match block:
            case str():
                found.append(paragraph(block, size=size, spaceBefore=5, spaceAfter=4))
                found[-1].opens = block.endswith(":")
            case Heading():
                found.append(paragraph(block.title, SERIF, 12.5, GREEN, spaceBefore=16))
                found[-1].opens = True
            case Callout():
                found.append(_tinted(paragraph(block.text), block.colour, width))
            case Steps():
                if block.title and (block.items or block.lead):
                    found.append(
                        paragraph(block.title, BOLD, 10.5, GREEN, **_TITLE, keepWithNext=1)
                    )
                if block.lead:
                    found.append(paragraph(block.lead, size=size, colour=SOFT))
                for number, item in enumerate(block.items, 1):
                    bullet = f"{number}." if block.numbered else "•"
                    found.append(
                        paragraph(item, size=size, bullet=bullet, leftIndent=15, spaceBefore=3)
                    )
            case Table():
                if block.title:
                    found.append(_title(block.title))
                elif block.rows:
                    found.append(Spacer(0, 4))
                if block.rows:
                    found.append(_table(block, width))
                if block.note:
                    found += _flowables([block.note], width)
            case Drawing():
                found.append(Picture(block.marks, block.height, 6))
            case Abreast():
                found += _abreast(block)
            case Listing():
                found += [Spacer(0, 4), *(_Lines(one.split("\n")) for one in block.items)]
    return found


def _title(text: str) -> Flowable:
    title = paragraph(text, BOLD, 10.5, GREEN, **_TITLE)
    title.opens = True
    return title


def _tinted(content: Flowable, edge: str, width: float) -> Flowable:
    styles = [
        ("BACKGROUND", (0, 0), (0, 0), TINT),
        ("LINEBEFORE", (0, 0), (0, 0), 3, edge, "butt"),
        ("LEFTPADDING", (0, 0), (0, 0), 10),
    ]
    return grid([[content]], [width], *styles, pad=6, spaceBefore=6, spaceAfter=8)


def _table(table: Table, width: float) -> Flowable:
    widths, size = _column_widths(table, width)
    head = [table.headings] if table.headings else []
    rows: list[list[object]] = []
    styles: list[tuple[object, ...]] = [
        ("LINEBELOW", (0, 0), (-1, -2 if table.total else -1), 0.4, RULE),
        ("ALIGN", (0, 0), (-1, -1), "RIGHT"),
        ("FONT", (0, 0), (-1, -1), SANS, size, size * 1.2),
        ("TEXTCOLOR", (0, 0), (-1, -1), INK),
    ]
    for place, row in enumerate([*head, *table.rows]):
        whole = (0, place), (-1, place)
        is_head, is_total = place < len(head), table.total and row is table.rows[-1]
        if len(row) == 1:
            rows.append([paragraph(str(row[0]), BOLD, size)] + [""] * (len(widths) - 1))
            styles += [("SPAN", *whole), ("BACKGROUND", *whole, TINT)]
            styles += [("NOSPLIT", (0, place), (-1, place + 1))]
            continue
        rows.append([])
        for column, text in enumerate(map(str, row)):
            font = BOLD if is_head or is_total or (not head and column == 1) else SANS
            if is_head or column in table.text_columns or not text.isascii() or len(text) > 24:
                colour = SOFT if not head and column == 2 else INK
                inset = 10 if text.startswith(" ") or colour == SOFT else 0
                side = 0 if column in table.text_columns else 2
                rows[-1].append(
                    paragraph(text, font, size, colour, alignment=side, leftIndent=inset)
                )
            else:  # a bare string is laid out many times faster
                rows[-1].append(text)
                if font == BOLD:
                    styles.append(("FONTNAME", (column, place), (column, place), font))
        if is_head:
            styles += [("LINEBELOW", *whole, 1, GREEN), ("VALIGN", *whole, "BOTTOM")]
        if is_total:
            styles += [("LINEABOVE", *whole, 1, GREEN), ("NOSPLIT", (0, place - 1), (-1, place))]
    long = len(rows) > _KEPT_WHOLE or sum(len(str(row[0])) for row in table.rows) > 600
    made = grid(rows, widths, *styles, repeatRows=len(head), splitByRow=long, spaceAfter=6)
    made.has_rows = True
    return made


def _column_widths(table: Table, width: float) -> tuple[list[float], float]:
    """With the size of type at which the figures fit. Only words are wrapped."""
    if not table.headings:
        return [width * share for share in (0.38, 0.16, 0.46)], _SMALL
    rows = [row for row in table.rows if len(row) > 1]
    least, wanted = [], []
    for column, heading in enumerate(table.headings):
        cells = [text_width(str(row[column]), BOLD, _SMALL) for row in rows]
        words = [min(text_width(word, BOLD, _SMALL), 80) for word in heading.split()]
        most = max([0, *cells, *words]) + 2 * PAD + 1
        least.append(min(most, 95 if column in table.text_columns else 125))
        wanted.append(max(most, text_width(heading, BOLD, _SMALL) + 2 * PAD + 1))
    if sum(least) > width:
        return [one * width / sum(least) for one in least], _SMALL * width / sum(least) * 0.95
    if sum(wanted) <= width:
        return [one + (width - sum(wanted)) / len(wanted) for one in wanted], _SMALL
    share = (width - sum(least)) / (sum(wanted) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, wanted, strict=True)], _SMALL


def _abreast(block: Abreast) -> Iterable[Flowable]:
    each = (WIDTH - _GAP * (block.across - 1)) / block.across
    for start in range(0, len(block.panels), block.across):
        some = slice(start, start + block.across)
        panels, banners = block.panels[some], block.banners[some]
        inset = 10 if banners else 0
        rows: list[list[object]] = [[_flowables(panel, each - 2 * inset) for panel in panels]]
        styles: list[tuple[object, ...]] = [
            (f"{side}PADDING", (0, 0), (-1, -1), inset) for side in ("LEFT", "RIGHT", "TOP")
        ]
        if banners:
            rows.insert(0, [paragraph(name, SERIF, 15, WHITE, alignment=1) for name in banners])
            styles += [
                ("BOTTOMPADDING", (0, 0), (-1, -1), 12),
                ("VALIGN", (0, 0), (-1, 0), "MIDDLE"),
            ]
            for column in range(0, 2 * len(panels), 2):
                styles += [("BACKGROUND", (column, 0), (column, 0), GREEN)]
                styles += [("BOX", (column, 0), (column, 1), 1, GREEN)]
        spaced = [[cell for one in row for cell in (one, "")][:-1] for row in rows]
        gaps = [("LEFTPADDING", (n, 0), (n, -1), 0) for n in range(1, 2 * len(panels) - 1, 2)]
        widths = ([each, _GAP] * len(panels))[:-1]
        row = grid(
            spaced, widths, *styles, *gaps, spaceBefore=10, splitInRow=120, repeatRows=len(rows) - 1
        )
        yield from (CondPageBreak(min(row.wrap(WIDTH, A4[1])[1] + 10, 600)), row)


class _Lines(platypus.Flowable):  # type: ignore[misc]
    """Lines that stay together and are never wrapped."""

    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__()
        widest = max(text_width(line, SANS, 1) for line in lines)
        self.lines, self.size = lines, min(_SMALL, (WIDTH - 16) / (widest or 1), 550 / len(lines))
        self.width, self.height = WIDTH, 1.25 * self.size * len(lines)

    def draw(self) -> None:
        self.canv.setFillColor(TINT)
        self.canv.rect(0, -0.3, WIDTH, self.height + 0.3, stroke=0, fill=1)
        self.canv.setFillColor(INK)
        self.canv.setFont(SANS, self.size)
        for place, line in enumerate(self.lines):
            self.canv.drawString(8, self.height - (place + 0.75) * 1.25 * self.size, line)
