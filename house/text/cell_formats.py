"""A workbook's value as its number format shows it, in Excel's English notation."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"|\\.|[^;])*)')
_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>general|@|(?:[#0]+(?:\\? |\" \"))?[#?0]+/[#?\d]+|\.?[#0?][#0?,.]*(?:e[+-]0+)?)"
    r"|(?P<plain>.)",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")


def shown_value(value: object, number_format: str) -> str:
    """1 in the format 0% is "100%", and 8 in the format 0 "for 1" is "8 for 1"."""
    if isinstance(value, bool):
        return str(value).upper()
    sections = _SECTION.findall(number_format or "General")
    if isinstance(value, str):
        section = next((s for s in reversed(sections) if "@" in s), "@")
        return "".join(value if _is_digits(p) else _literal(p) for p in _PIECE.finditer(section))
    if not isinstance(value, int | float) or not abs(value) < 1e30:
        return str(value)
    section, sign = _section(sections, value)
    pieces = list(_PIECE.finditer(section))
    number = abs(Decimal(f"{value:.15g}")) * 100 ** sum(piece[0] == "%" for piece in pieces)
    first = next(filter(_is_digits, pieces), None)
    if sum(map(_is_digits, pieces)) > 1:  # a telephone number's, say
        return f"{value:.15g}"
    return sign + "".join(_digits(number, p[0]) if p is first else _literal(p) for p in pieces)


def _section(sections: list[str], value: float) -> tuple[str, str]:
    """The part of a format that applies, and the sign if that part does not show it."""
    sign = "-" if value < 0 else ""
    if _CONDITION.search(sections[0]):
        for section in sections:
            test = _CONDITION.search(section)
            bound = float(test[2]) if test else value
            relation = "<" if value < bound else ">" if value > bound else "="
            if not test or relation in test[1]:
                return section, sign
        return "General", sign
    place = 1 if value < 0 else 0 if value else 2
    if place < len(sections) and "@" not in sections[place]:
        return sections[place], ""
    return sections[0], sign


def _is_digits(piece: re.Match[str]) -> bool:
    return piece.lastgroup == "digits"


def _literal(piece: re.Match[str]) -> str:
    return piece[piece.lastgroup] if piece.lastgroup else ""


def _digits(number: Decimal, pattern: str) -> str:
    if pattern.lower() in ("general", "@"):
        return f"{number.normalize():f}"
    if "/" in pattern:
        top, _, bottom = pattern.partition("/")
        if bottom.isdecimal() and int(bottom):
            near = Fraction(round(number * int(bottom)), int(bottom))
        else:
            near = Fraction(number).limit_denominator(10 ** len(bottom) - 1)
        whole, part = divmod(near, 1)
        return f"{whole} {part}" if " " in top and whole and part else str(near)
    mantissa, _, exponent = pattern.upper().partition("E")
    whole_part, _, decimals = mantissa.rstrip(",").partition(".")
    if exponent:
        return f"{float(number):.{len(decimals)}E}"
    number /= 1000 ** (len(mantissa) - len(mantissa.rstrip(",")))
    rounded = number.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP, Context(prec=999))
    digits, _, places = format(rounded, ",f" if "," in whole_part else "f").partition(".")
    places = places.rstrip("0").ljust(decimals.count("0"), "0")
    if not rounded and "0" not in mantissa:
        return ""
    return digits.zfill(whole_part.count("0")) + (f".{places}" if places else "")
