"""The table's layout, drawn to scale from the game's wagers."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, radians, sin
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from house.game.amounts import format_sum
from house.game.deal import HOLDEM, HandRule
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.words.bets import own_name, the_wager
from house.game.words.phrases import capital, multiples
from house.game.words.stages import stages
from house.present.blocks import Block, Table
from house.present.drawing import WIDTH, Box, Caption, Drawing, Mark, Trace
from house.present.rules import dealer_ribbon, street_label
from house.report.sections.paytables import posted_paytables

CLOTH_WIDTH, CLOTH_DEPTH = 1900, 1120
"""In millimetres, of which the outermost 100 lie under the rail."""
MM = WIDTH / CLOTH_WIDTH
"""A millimetre of the cloth, in the drawing's units."""
GOLD = "#e2c275"

_CLOTH, _RAIL, _PRINT = "#1d5a45", "#3a2a20", "#f3f0e4"
_MIDDLE = WIDTH / 2
_HUB = CLOTH_DEPTH * MM - _MIDDLE  # the seats lie on arcs around (_MIDDLE, _HUB)
_CARD = 70 * MM, 95 * MM  # a place for a poker card, which is 63 by 88 mm
_FIRST_SEAT = 24  # degrees
_INNER, _OUTER = 560 * MM, 815 * MM  # the ring that holds the seats' bets
_CORNER = 490 * MM, 225 * MM  # the room for paytables on each side of the tray
_TABLES_A_SIDE, _MOST_LINES = 3, 16

_Spot = tuple[str, str]
"""A place for chips: its mark, and its name."""


class Cloth(NamedTuple):
    """What is printed on the felt."""

    marks: list[Mark]
    name: list[Caption]
    """The game's name, where there is no logo."""
    emblem: Box
    """The place for a logo."""
    name_under_logo: list[Caption]
    left_off: list[str]
    """The titles of the paytables for which there is no room."""


def felt(game: Game) -> list[Block]:
    printed = cloth(game)
    table = [
        Trace(outline(), None, _RAIL),
        Trace(outline(100 * MM), None, _CLOTH),
        *printed.marks,
        *printed.name,
    ]
    return [
        f"The layout follows from the rules. It is drawn to scale for a cloth of {CLOTH_WIDTH:,} "
        f"by {CLOTH_DEPTH:,} mm. The dealer stands at the top. Seat 1 is on the dealer's left.",
        Drawing("The table from above", CLOTH_DEPTH * MM, table, "(Drawn in the PDF and HTML.)"),
        "One seat, with its places for chips and cards:",
        _one_seat(game),
    ]


def cloth(game: Game) -> Cloth:
    tables = [one for one in posted_paytables(game) if any(pay != "push" for _, pay in one.texts)]
    shown = [one for one in tables if len(one.rows) <= _MOST_LINES][: 2 * _TABLES_A_SIDE]
    rows = [row for row in (["DEALER"] * game.dealer.cards, _board_places(game)) if row]
    top = (215 + 112 * len(rows)) * MM
    emblem = Box(_MIDDLE - 240 * MM, top, 480 * MM, 528 * MM - top)
    rule = dealer_ribbon(game).upper()
    size = min(30 * MM, 1080 * MM / _ems(rule))
    bend = 505 * MM + size / 3
    marks: list[Mark] = [
        Box(_MIDDLE - 280 * MM, 0.5, 560 * MM, 185 * MM, None, GOLD, 2),
        Caption(_MIDDLE, 100 * MM, "CHIP TRAY", 16 * MM, GOLD),
        *(one for n, row in enumerate(rows) for one in _cards(row, (205 + 112 * n) * MM, _CARD)),
        Trace([*_arc(475 * MM, 22), *_arc(535 * MM, 22)[::-1], _on_arc(475 * MM, 22)], GOLD),
        Caption(_MIDDLE, _HUB + bend, rule, size, _PRINT, bold=True, bend=bend),
        *_paytables(shown[: (len(shown) + 1) // 2], 140 * MM),
        *_paytables(shown[(len(shown) + 1) // 2 :], WIDTH - 140 * MM - _CORNER[0]),
        *(mark for seat in range(MAX_SEATS) for mark in _seat(game, seat)),
    ]
    title, middle = game.name.upper(), top + (570 * MM - top) * 0.45
    name = _fitted(title, _MIDDLE, middle, 560 * MM, 56 * MM, GOLD, bold=True)
    under = _fitted(title, _MIDDLE, 566 * MM, 410 * MM, 33 * MM, GOLD, bold=True)
    return Cloth(marks, name, emblem, under, [one.title for one in tables if one not in shown])


def outline(inset: float = 0) -> list[tuple[float, float]]:
    """The cloth's edge, or a line so far inside its curve."""
    reach = _MIDDLE - inset
    return [(_MIDDLE + reach, 0), *_arc(reach, 0), (_MIDDLE - reach, 0), (_MIDDLE + reach, 0)]


def _paytables(tables: Sequence[Table], left: float) -> Iterator[Mark]:
    gap = 26 * MM
    width = min((_CORNER[0] + gap) / (len(tables) or 1) - gap, 300 * MM)
    left += (_CORNER[0] + gap - len(tables) * (width + gap)) / 2
    for table in tables:
        pitch = min(_CORNER[1] / (len(table.rows) + 1), 22 * MM)
        widest = max(_ems(f"{line}    {pay}") for line, pay in table.rows)
        size = min(pitch * 0.72, width / widest)
        title = table.title.upper()
        yield from _fitted(title, left + width / 2, 40 * MM, width, 18 * MM, GOLD, bold=True)
        yield Trace([(left, 58 * MM), (left + width, 58 * MM)], GOLD)
        for n, (line, pay) in enumerate(table.rows, 1):
            y = 60 * MM + pitch * n
            yield Caption(left, y, capital(str(line)), size, _PRINT, "start")
            yield Caption(left + width, y, str(pay), size, _PRINT, "end", bold=True)
        left += width + gap


def _seat(game: Game, seat: int) -> Iterator[Mark]:
    """Its lettering faces the player."""
    sides, opening, bets = _spots(game)
    rows = [row for row in (sides[:3], sides[3:6], sides[6:], opening, bets) if row]
    between = (180 - 2 * _FIRST_SEAT) / (MAX_SEATS - 1)
    angle, pitch = _FIRST_SEAT + seat * between, min((_OUTER - _INNER) / len(rows), 100 * MM)
    yield Caption(
        *_on_arc(840 * MM, angle), str(seat + 1), 22 * MM, GOLD, bold=True, turn=90 - angle
    )
    for place, row in enumerate(rows):
        reach = (_INNER + _OUTER) / 2 + (place - (len(rows) - 1) / 2) * pitch
        step = min(pitch, (reach - pitch / 2) * radians(between) * 0.92 / len(row))
        size, ring = step - 5 * MM, _PRINT if row[0] in sides else GOLD
        for n, (_, name) in enumerate(row):
            aside = ((len(row) - 1) / 2 - n) * step
            x, y = _on_arc(reach, angle, aside)
            yield Box(x - size / 2, y - size / 2, size, size, None, ring, size / 2)
            lines, height = _wrapped(name.upper(), size * 0.78, size * 0.52, size * 0.2)
            for at, line in enumerate(lines):
                down = (at - (len(lines) - 1) / 2) * height * 1.15 + height * 0.33
                x, y = _on_arc(reach + down, angle, aside)
                yield Caption(x, y, line, height, _PRINT, bold=True, turn=90 - angle)


def _spots(game: Game) -> tuple[list[_Spot], list[_Spot], list[_Spot]]:
    """For the side bets, the opening wagers and the later bets."""
    sides = []
    for n, bet in enumerate(game.side_bets, 1):
        stake = format_sum(bet.stake, bet.currency) if bet.stake else ""
        sides.append((f"S{n}", bet.name if stake in bet.name else f"{bet.name} ({stake})"))
    opening = [(_initials(name), name) for name in map(game.wager_name, game.wagers)]
    return sides, opening, _later_spots(game)


def _later_spots(game: Game) -> list[_Spot]:
    decisions = game.raises.decisions
    if decisions and (game.raises.only_one or len(decisions) == 1):
        name = the_wager(game, "raises")
        name = name.removeprefix("the ") if name.startswith("the ") else "Bet"
        return [
            (name if len(name) <= 4 else _initials(name), f"{name} {multiples(game.raises.sizes)}")
        ]
    spots = []
    for n, (street, decision) in enumerate(decisions.items(), 1):
        label, sizes = street_label(game, street), multiples(decision.bet)
        if own_name(game, street):
            spots.append((_initials(label), f"{label}: {sizes}"))
        elif game.board == HOLDEM:
            spots.append((label[0], f"{label} bet {sizes}"))
        else:
            spots.append((str(n), f"{label}: bet {sizes}"))
    return spots


def _initials(name: str) -> str:
    """What fits in a circle: "A" for Ante, "SB" for Super Bonus, and "3" for 3rd Street."""
    if number := re.search(r"\d{1,2}", name):
        return number[0]
    return "".join(word[0] for word in name.split()[:2]).upper()


def _board_places(game: Game) -> list[str]:
    if game.board.flop != HOLDEM.flop:
        return [f"CARD {n}" for n in range(1, game.board.size + 1)]
    return [stage.cards_name.upper() for stage in stages(game) for _ in range(stage.cards)]


def _one_seat(game: Game) -> Drawing:
    sides, opening, bets = _spots(game)
    main, top = opening + bets, 84 if sides else 8
    marks: list[Mark] = [Box(0, 0, WIDTH, top + 78, _CLOTH, radius=8)]
    for row, middle, room, y in ((sides, _MIDDLE, 480, 30), (main, 172, 324, top + 24)):
        pitch = min(room / (len(row) or 1), 110)
        for n, (mark, name) in enumerate(row):
            x = middle + (n - (len(row) - 1) / 2) * pitch
            marks += [*_circle(x, y, 36, mark), *_fitted(name, x, y + 29, pitch - 6, 8)]
    if game.player.rule is HandRule.V:
        marks += _cards(["OUTER", "", "OUTER"], top, middle=420)
        marks += _cards(["POINT"], top + 28, middle=420)
    else:
        marks += _cards(["CARD"] * game.player.cards, top + 8, middle=414)
    return Drawing("One seat", top + 78, marks, "\n".join(name for _, name in sides + main))


def _on_arc(reach: float, degrees: float, aside: float = 0) -> tuple[float, float]:
    across, down = cos(radians(degrees)), sin(radians(degrees))
    return _MIDDLE + reach * across - aside * down, _HUB + reach * down + aside * across


def _arc(reach: float, start: int) -> list[tuple[float, float]]:
    """From so many degrees below the hub on the right, to the same on the left."""
    return [_on_arc(reach, angle) for angle in range(start, 181 - start)]


def _circle(x: float, y: float, size: float, mark: str) -> Iterator[Mark]:
    yield Box(x - size / 2, y - size / 2, size, size, None, GOLD, size / 2)
    yield Caption(x, y + size * 0.13, mark, size * 0.39, _PRINT, bold=True)


def _cards(
    names: Sequence[str], top: float, size: tuple[float, float] = (28, 38), middle: float = _MIDDLE
) -> Iterator[Mark]:
    width, height = size
    for n, name in enumerate(names):
        x = middle + (n - (len(names) - 1) / 2) * width * 1.12
        if name:
            yield Box(x - width / 2, top, width, height, None, _PRINT, width / 10)
            yield Caption(x, top + height * 0.55, name, width * 0.2, _PRINT)


def _fitted(
    text: str,
    x: float,
    y: float,
    room: float,
    size: float,
    colour: str = _PRINT,
    *,
    bold: bool = False,
) -> list[Caption]:
    """Text in lines centred on a place, as much as twice `size` high in all."""
    lines, size = _wrapped(text, room, 2 * size, size)
    first = y - (len(lines) - 1) * size * 0.575 + size * 0.33
    return [
        Caption(x, first + n * size * 1.15, line, size, colour, bold=bold)
        for n, line in enumerate(lines)
    ]


def _wrapped(text: str, width: float, height: float, size: float) -> tuple[list[str], float]:
    """Text in lines, and the largest size up to `size` at which they fit. Nothing is cut off."""

    def size_of(lines: list[str]) -> float:
        return min(size, width / max(map(_ems, lines)), height / (1.15 * len(lines)))

    lines = max(_ways_to_wrap(text), key=size_of)
    return lines, size_of(lines)


@lru_cache(256)
def _ways_to_wrap(text: str) -> list[list[str]]:
    """The fewest lines first. Only a very long word is broken."""
    return [wrap(text, n, break_long_words=n > 14) for n in range(len(text), 0, -1)]


def _ems(text: str) -> float:
    """Its width at a size of 1, or a little more: a page and a PDF have different fonts."""
    wide = sum(0.95 if sign in "MW" else 0.66 if sign.isupper() else 0.5 for sign in text)
    return wide + 0.5 * max(cell_len(text) - len(text), 0)
