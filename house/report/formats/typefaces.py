"""The PDF's fonts, all of them embedded, and text made ready to be set in them."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from house.errors import IllegalError, show
from house.present.drawing import SUIT_SIGNS

SANS, BOLD, SERIF = "SourceSansPro-Regular", "SourceSansPro-Semibold", "SourceSerifPro-Semibold"
SUITS = "ReportSuits"


@cache
def load_fonts() -> None:
    for name, family in ((SANS, "sans"), (BOLD, "sans"), (SERIF, "serif")):
        path = files(f"font_source_{family}_pro") / "files" / f"{name}.ttf"
        pdfmetrics.registerFont(TTFont(name, str(path)))
    symbol = (str(files("reportlab") / "fonts" / f"sy______.{end}") for end in ("afm", "pfb"))
    face = pdfmetrics.EmbeddedType1Face(*symbol)
    face.name = SUITS  # under its standard name it would not be embedded
    pdfmetrics.registerTypeFace(face)
    pdfmetrics.registerFont(pdfmetrics.Font(SUITS, SUITS, "SymbolEncoding"))


def font_runs(text: str, font: str) -> list[tuple[str, str]]:
    """Text in pieces, each with a font that can show it. What none can show is refused."""
    text = unicodedata.normalize("NFC", re.sub(r"[^\S\xa0]", " ", text))
    text = re.sub("[\xad\u200b\u2060\ufe0e\ufe0f\ufeff]", "", text)  # these have no shape
    if font == SERIF and _lacking(text, SERIF):
        font = BOLD
    if lacking := _lacking(text, font):
        raise IllegalError(
            f"the PDF's font has no {lacking[0]!r} (U+{ord(lacking[0]):04X}), which is in "
            f"{show(text)}. It covers Latin, Greek and Cyrillic; reword this, or write the report "
            "as .html and print it from a browser"
        )
    pieces = re.findall(f"[{SUIT_SIGNS}]+|[^{SUIT_SIGNS}]+", text)
    return [(piece, SUITS if piece[0] in SUIT_SIGNS else font) for piece in pieces]


def text_width(text: str, font: str, size: float) -> float:
    return sum(pdfmetrics.stringWidth(*run, size) for run in font_runs(text, font))


def text_markup(text: str, font: str) -> str:
    """For a reportlab paragraph, in which users' text must stay text."""
    return "".join(f'<font name="{f}">{escape(piece)}</font>' for piece, f in font_runs(text, font))


def _lacking(text: str, font: str) -> list[str]:
    glyphs = pdfmetrics.getFont(font).face.charToGlyph
    return [sign for sign in text if ord(sign) not in glyphs and sign not in SUIT_SIGNS]
