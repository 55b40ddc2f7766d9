"""The PDF's fonts, and text made ready to be set in them.

All are embedded, but for the standard Chinese, Japanese and Korean fonts, which a reader supplies.
"""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from itertools import groupby
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from house.errors import IllegalError, show
from house.present.drawing import SUIT_SIGNS

SANS, BOLD, SERIF = "SourceSansPro-Regular", "SourceSansPro-Semibold", "SourceSerifPro-Semibold"
SUITS = "ReportSuits"
_CHINESE, _JAPANESE, _KOREAN = "STSong-Light", "HeiseiKakuGo-W5", "HYGothic-Medium"
_CHARACTER_SETS = {_CHINESE: "gbk", _JAPANESE: "cp932", _KOREAN: "cp949"}
_KANA = re.compile("[\u3041-\u30ff\uff66-\uff9f]")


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
    for name in _CHARACTER_SETS:
        pdfmetrics.registerFont(UnicodeCIDFont(name))


def font_runs(text: str, font: str) -> list[tuple[str, str]]:
    """Text in pieces, each with a font that can show it. What none can show is refused."""
    text = unicodedata.normalize("NFC", re.sub(r"[^\S\xa0]", " ", text))
    text = re.sub("[\xad\u200b\u2060\ufe0e\ufe0f\ufeff]", "", text)  # these have no shape
    if text.isascii() and text.isprintable():
        return [(text, font)]
    if font == SERIF and any(_has(BOLD, sign) and not _has(SERIF, sign) for sign in text):
        font = BOLD
    asian = [_JAPANESE, _CHINESE] if _KANA.search(text) else [_CHINESE, _JAPANESE]
    fonts = [SUITS, font, *asian, _KOREAN]

    def font_for(sign: str) -> str:
        for one in fonts:
            if _has(one, sign):
                return one
        raise IllegalError(
            f"the PDF's font has no {sign!r} (U+{ord(sign):04X}), which is in {show(text)}. It "
            "covers Latin, Greek, Cyrillic, Chinese, Japanese and Korean; reword this, or write "
            "a report as .html and print it from a browser"
        )

    return [("".join(signs), one) for one, signs in groupby(text, font_for)]


def text_width(text: str, font: str, size: float) -> float:
    return sum(pdfmetrics.stringWidth(*run, size) for run in font_runs(text, font))


def text_markup(text: str, font: str) -> str:
    """For a reportlab paragraph, in which users' text must stay text."""
    return "".join(f'<font name="{f}">{escape(piece)}</font>' for piece, f in font_runs(text, font))


@cache
def _has(font: str, sign: str) -> bool:
    if font == SUITS:
        return sign in SUIT_SIGNS
    if font in _CHARACTER_SETS:
        return bool(sign.encode(_CHARACTER_SETS[font], "ignore")) and sign.isprintable()
    return ord(sign) in pdfmetrics.getFont(font).face.charToGlyph
