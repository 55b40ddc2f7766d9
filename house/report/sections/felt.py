"""The table's layout, drawn from the game's wagers."""

import re
from collections.abc import Iterator, Sequence
from math import cos, radians, sin
from textwrap import wrap

from house.game.amounts import format_sum
from house.game.deal import HOLDEM, HandRule
from house.game.model import Game
from house.game.paytable import AnyTable, TableKey
from house.game.round import MAX_SEATS
from house.game.words import line_name, listing
from house.game.words.bets import own_name, the_wager
from house.game.words.phrases import multiples
from house.game.words.stages import stages
from house.present.blocks import Block
from house.present.drawing import WIDTH, Box, Caption, Drawing, Mark, Trace
from house.present.rules import dealer_ribbon, street_label

_CLOTH, _RAIL, _GOLD, _PRINT = "#1d5a45", "#3a2a20", "#e2c275", "#f3f0e4"
_MIDDLE, _HUB, _REACH = WIDTH / 2, 74, 246  # the seats lie on arcs around (_MIDDLE, _HUB)

_Spot = tuple[str, str]
"""A place for chips: its mark, and its name."""


def felt(game: Game) -> list[Block]:
    return [
        "The layout follows from the rules, and is not to scale. The dealer stands at the top. "
        "Seat 1 is on the dealer's left.",
        _whole_table(game),
        "One seat, with its places for chips and cards:",
        _one_seat(game),
    ]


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


def _whole_table(game: Game) -> Drawing:
    marks: list[Mark] = [
        Trace(_outline(_REACH, 0), None, _RAIL),
        Trace(_outline(_REACH - 12, 4), _GOLD, _CLOTH),
        Trace([_on_arc(146, angle) for angle in range(4, 177, 4)], _GOLD),
        Box(_MIDDLE - 55, 8, 110, 18, _RAIL, _GOLD, 2),
        Caption(_MIDDLE, 19.5, "CHIP TRAY", 6.5, _GOLD),
        *_card_places(["DEALER"] * game.dealer.cards, 34 if game.board.size else 56),
        *_card_places(_board_places(game), 78 if game.dealer else 56),
        *_fitted(game.name.upper(), _MIDDLE, 138, 230, 15, _GOLD, bold=True),
        *_fitted(dealer_ribbon(game), _MIDDLE, 170, 170, 8, lines=4),
    ]
    for left, (table, titles) in zip((28, WIDTH - 148), _printed(game).items(), strict=False):
        title = listing(titles, "and").upper()
        marks += _fitted(title, left + 60, 17, 120, 7, _GOLD, bold=True, lines=1)
        for n, (line, pay) in enumerate(table):
            y = 25.0 + 6 * n
            marks += _fitted(line_name(table, line), left, y, 62, 5.5, anchor="start", lines=1)
            marks += _fitted(table.show(pay), left + 120, y, 56, 5.5, anchor="end", lines=1)
    sides, opening, bets = _spots(game)
    rows = [row for row in (sides[:3], sides[3:6], sides[6:], opening, bets) if row]
    size = min(78 / len(rows) - 2, 16 if len(sides) > 2 else 19)
    for seat in range(MAX_SEATS):
        angle = 18 + seat * 144 / (MAX_SEATS - 1)
        x, y = _on_arc(_REACH - 6, angle)
        marks.append(Caption(x, y + 2.5, str(seat + 1), 7.5, _PRINT, bold=True))
        for place, row in enumerate(rows):
            reach = 192 + (place - (len(rows) - 1) / 2) * (size + 2.5)
            for n, (mark, _) in enumerate(row):
                x, y = _on_arc(reach, angle, ((len(row) - 1) / 2 - n) * (size + 1.5))
                marks += _circle(x, y, size, mark)
    return Drawing("The table from above", _HUB + _REACH + 2, marks, "(Drawn in the PDF and HTML.)")


def _printed(game: Game) -> dict[AnyTable, list[str]]:
    """The tables that fit on the cloth and pay something, each with the wagers that share it."""
    titles: dict[AnyTable, list[str]] = {}
    for key, table in game.tables().items():
        if len(table.lines) <= 10 and any(pay for _, pay in table):
            titles.setdefault(table, []).append(_short_title(game, key))
    return titles


def _short_title(game: Game, key: TableKey) -> str:
    several = key.owner == "raises" and game.title(key) != game.wager_name("raises")
    return "Bets" if several else game.title(key)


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
        marks += _card_places(["OUTER", "", "OUTER"], top, 420)
        marks += _card_places(["POINT"], top + 28, 420)
    else:
        marks += _card_places(["CARD"] * game.player.cards, top + 8, 414)
    return Drawing("One seat", top + 78, marks, "\n".join(name for _, name in sides + main))


def _on_arc(reach: float, degrees: float, aside: float = 0) -> tuple[float, float]:
    across, down = cos(radians(degrees)), sin(radians(degrees))
    return _MIDDLE + reach * across - aside * down, _HUB + reach * down + aside * across


def _outline(reach: float, top: float) -> list[tuple[float, float]]:
    arc = [_on_arc(reach, angle) for angle in range(0, 181, 3)]
    return [(_MIDDLE + reach, top), *arc, (_MIDDLE - reach, top), (_MIDDLE + reach, top)]


def _circle(x: float, y: float, size: float, mark: str) -> Iterator[Mark]:
    yield Box(x - size / 2, y - size / 2, size, size, None, _GOLD, size / 2)
    yield Caption(x, y + size * 0.13, mark, size * 0.39, _PRINT, bold=True)


def _card_places(names: Sequence[str], top: float, middle: float = _MIDDLE) -> Iterator[Mark]:
    for n, name in enumerate(names):
        x = middle + (n - (len(names) - 1) / 2) * 31
        if name:
            yield Box(x - 14, top, 28, 38, None, _PRINT, 3)
            yield Caption(x, top + 21, name, 6, _PRINT)


def _fitted(
    text: str,
    x: float,
    y: float,
    room: float,
    size: float,
    colour: str = _PRINT,
    *,
    anchor: str = "middle",
    bold: bool = False,
    lines: int = 2,
) -> list[Caption]:
    """Text made smaller, and at last cut short, to fit its room."""
    em = 0.68 if text.isupper() else 0.52
    smallest = max(size * 0.6, 5)
    size = max(smallest, min(size, room * lines * 0.85 / (em * len(text))))
    parts = wrap(text, int(room / (em * size)), max_lines=lines, placeholder="…")
    return [
        Caption(x, y + n * size * 1.15, part, size, colour, anchor, bold)
        for n, part in enumerate(parts)
    ]
