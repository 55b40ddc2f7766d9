"""What is printed on the felt: the game file's rules, the operator's limits and the brand."""

from dataclasses import replace
from typing import NamedTuple

from pygame import Surface

from house.floor.limits import Limits
from house.floor.money import format_credits
from house.floor.seating import ALONE, Sitters
from house.game import Game, TableKey
from house.game.deal import HOLDEM, HandRule
from house.game.lines import Line
from pygame_table.housegame import layout
from pygame_table.housegame.blocks import FINE_LINE, PALE, Block, arranged, lit_row, print_blocks
from pygame_table.housegame.layout import FeltPlan, felt_plan
from pygame_table.housegame.spots import Spot, Spots
from pygame_table.housegame.words import ribbon_text
from pygame_table.ui import felt
from pygame_table.ui.canvas import Painter, Sheet
from pygame_table.ui.pictures import fitted_image, picture, rounded
from pygame_table.ui.text import Face, Style, measure, wrap
from pygame_table.ui.theme import CREAM, GOLD, MIDDLE, MUTED, UNBRANDED, Brand, centre

_WIDE_EMBLEM = 400  # under which the limits fit on one line


class Printing(NamedTuple):
    title: str
    ribbon: str
    limits: tuple[str, ...]
    board_names: tuple[str, ...]  # one for each card
    player_has_v: bool
    dealer_has_v: bool
    spots: tuple[Spot, ...]
    blocks: tuple[Block, ...]
    plan: FeltPlan
    brand: Brand

    def light(self, painter: Painter, key: TableKey, line: Line, alpha: float) -> None:
        """Light up one line of a paytable."""
        for block in self.blocks:
            for place, row in enumerate(block.rows):
                if key in block.keys and row.line == line:
                    box = block.row_box(place)
                    lit = lit_row(painter.scale, row, box[2], box[3])
                    painter.put(lit, centre(box), alpha=alpha)


def printing_for(
    game: Game,
    limits: Limits,
    sitters: Sitters = ALONE,
    brand: Brand = UNBRANDED,
    *,
    coached: bool = False,
) -> Printing:
    plan, board = felt_plan(game, sitters, coached=coached), game.board
    limit_lines = [f"{game.wager_name('ante')} {limits.ante_range}"]
    names = [str(street) for street in board.streets for _ in range(board.turned_up(street))]
    if board.flop != HOLDEM.flop:
        names = [f"card {number}" for number in range(1, board.size + 1)]
    if any(not side.stake for side in game.side_bets):
        limit_lines.append(f"Side bets to {format_credits(limits.max_side_bet)}")
    return Printing(
        title=game.name,
        ribbon=ribbon_text(game).upper(),
        limits=tuple(limit_lines),
        board_names=tuple(names),
        player_has_v=game.player.rule is HandRule.V,
        dealer_has_v=game.dealer.rule in (HandRule.V, HandRule.BEST_TWO),
        spots=tuple(spot for place in plan.places for spot in Spots(game, place).all),
        blocks=tuple(arranged(game, plan.columns)),
        plan=plan,
        brand=brand,
    )


@picture
def felt_picture(scale: float, printing: Printing) -> Surface:
    plan, sheet = printing.plan, felt.table_sheet(scale, layout.OUTLINE, printing.brand.felt)
    sheet.shapes(_card_marks(printing) + felt.top_bar() + "".join(map(_ring, printing.spots)))
    sheet.text(printing.title, (24, 29), Style(30, GOLD, Face.SERIF), anchor="left", width=500)
    sheet.text("PLAY MONEY", (606, 29), Style(17, MUTED, tracking=0.2))
    ribbon, room = Style(23, GOLD, Face.BOLD, 0.12), plan.ribbon_width
    ribbon = replace(ribbon, size=23 * min(1, room / measure(printing.ribbon, ribbon)))
    sheet.arc_text(printing.ribbon, plan.ribbon, ribbon, radius=6000)
    faint = Style(19, GOLD, Face.BOLD, 0.15)
    for pose, name in zip(plan.board_poses, printing.board_names, strict=True):
        sheet.text(name.upper(), pose[:2], faint, alpha=0.55)
    if printing.player_has_v and plan.alone:
        sheet.text("POINT", (layout.PLAYER[0], layout.PLAYER[1] + 50), faint, alpha=0.8)
    sheet.text(printing.brand.contact, (MIDDLE, 891), Style(20, CREAM), width=1300)
    _print_emblem(sheet, printing)
    for spot in printing.spots:
        if plan.alone:
            _print_spot(sheet, spot)
        else:
            _print_small_spot(sheet, spot)
    print_blocks(sheet, printing.blocks)
    return sheet.surface


def _card_marks(printing: Printing) -> str:
    plan = printing.plan
    shapes = [felt.card_mark(pose, plan.board_size) for pose in plan.board_poses]
    if not plan.alone:
        shapes += [rounded(one.pod, 18, f'fill-opacity=".14" {FINE_LINE}') for one in plan.places]
    for place in (*plan.places, plan.dealer):
        is_dealer = place is plan.dealer
        if printing.dealer_has_v if is_dealer else printing.player_has_v:
            size = min(place.size, (place.room - 30) / 432)
            shapes.append(felt.chevron(place.at, -size if is_dealer else size))
        elif place.spacing >= 1:
            shapes += [felt.card_mark(pose, place.size) for pose in place.poses]
        else:
            shapes.append(rounded(place.outline, 9, felt.MARK))
    return "".join(shapes)


def _ring(spot: Spot) -> str:
    ring = f'<circle cx="{spot.at[0]}" cy="{spot.at[1]}"'
    outer = f'{ring} r="{spot.radius}" fill-opacity=".2" stroke="{_spot_colour(spot)}"'
    if spot.size < 0.7:
        return f'{outer} stroke-width="2"/>'
    return f'{outer} stroke-width="3"/>{ring} r="{spot.radius - 6}" fill="none" {FINE_LINE}/>'


def _print_emblem(sheet: Sheet, printing: Printing) -> None:
    """The logo, or else the game's name; and the limits."""
    plan, (x, middle) = printing.plan, centre(printing.plan.emblem)
    width, height = plan.emblem[2:]
    if printing.brand.logo:
        logo = fitted_image(sheet.scale, printing.brand.logo, width, height - 10)
        sheet.put(logo, (x, middle + 4))
    else:
        for size in (46, 40, 34, 28):
            style = Style(size, GOLD, Face.SERIF)
            lines = wrap(printing.title, style, width)
            if (
                len(lines) * size <= height - 38
                and max(measure(one, style) for one in lines) <= width
            ):
                break
        top = middle - 4 - (len(lines[:3]) - 1) * size * 0.54
        for place, line in enumerate(lines[:3]):
            sheet.text(line, (x, top + place * size * 1.08), style, width=width)
        below = top + (len(lines[:3]) - 1) * size * 1.08 + size / 2 + 16
        sheet.text("♠ ♥ ♣ ♦", (x, below), Style(20, GOLD, tracking=0.1), alpha=0.8)
    x, y = plan.limits
    wide = width > _WIDE_EMBLEM
    for place, line in enumerate([" · ".join(printing.limits)] if wide else printing.limits):
        sheet.text(line, (x, y + place * 25), Style(21, PALE), width=width)


def _print_spot(sheet: Sheet, spot: Spot) -> None:
    (x, y), colour = spot.at, _spot_colour(spot)
    if spot.size == 1:
        style = Style(22, colour, Face.BOLD, 0.06)
        sheet.text(spot.name.upper(), (x, y + 76), style, width=spot.width - 16)
    else:
        _print_name(sheet, spot, Style(17, colour, Face.BOLD), y + spot.radius + 24)
    sheet.text(spot.note, spot.at, Style(19, PALE), width=spot.radius * 1.55)


def _print_small_spot(sheet: Sheet, spot: Spot) -> None:
    """The name goes under the circle, where no chip or result lies."""
    size = min(20, max(15, spot.width / 4.5)) if spot.name_lines > 1 else 15
    style = Style(size, _spot_colour(spot), Face.BOLD)
    _print_name(sheet, spot, style, spot.at[1] + spot.radius + style.size * 0.72)


def _print_name(sheet: Sheet, spot: Spot, style: Style, top: float) -> None:
    """A word that would have to be squeezed by more than a fifth is cut short."""
    first, *rest = wrap(spot.name, style, spot.width)
    lines = [first, " ".join(rest)] if spot.name_lines > 1 else [spot.name]
    for number, line in enumerate(lines):
        fits = measure(line, style) * 0.8 < spot.width
        at = (spot.at[0], top + style.size * number)
        word = line.partition(" ")[0]
        short = word if len(word) <= 5 else f"{word[:4]}."
        sheet.text(line if fits else short, at, style, width=spot.width)


def _spot_colour(spot: Spot) -> str:
    return CREAM if spot.kind == "side" else GOLD
