"""Where everything lies on the card-room table. The person always sits at the bottom."""

from typing import NamedTuple

from house.cardroom import Variant
from pygame_table.ui.cards import Pose, row_poses
from pygame_table.ui.theme import MIDDLE, Box, Point, around

OUTLINE = (
    "M270 100H1650A250 250 0 0 1 1900 350V720C1900 840 1810 890 1640 890"
    "H280C110 890 20 840 20 720V350A250 250 0 0 1 270 100Z"
)
BOARD, BOARD_SIZE = (MIDDLE, 452), 0.88
DECK = Pose(MIDDLE, 452, -35)
RIBBON = (MIDDLE, 581)
POT_CHIPS, POT_PLATE, SIDE_POTS = (490, 402), (490, 480), (490, 538)
EMBLEM = (1446, 452)
HAND_PLATES = ((572, 700), (1348, 700))
TIMER = (1348, 804)
POINT = (MIDDLE, 860)

BAR_BUTTONS: Box = (1000, 7, 900, 44)
METERS: tuple[Box, Box] = ((20, 917, 510, 74), (20, 999, 510, 74))
SHORT_MESSAGE: Box = (545, 916, 850, 90)
SLIDER: Box = (545, 1014, 850, 60)

_PLATE = (204, 66)
_RIGHT_END = 1650  # beyond it, a seat has no room for the button on its right


class Place(NamedTuple):
    """One seat's things. `spot` is for its bet, its last action or the hand that it shows."""

    plate: Box
    button: Point
    cards: Point
    size: float
    spot: Point
    inverted: bool = True


def room_board_poses() -> list[Pose]:
    return row_poses(BOARD, 5, BOARD_SIZE, spacing=1.1)


def places(game: Variant, seats: int, own: int) -> dict[int, Place]:
    """For seats 1 to `seats`, clockwise from the person's own."""
    mine = Place(around((572, 804), 256, 76), (410, 804), (MIDDLE, 740), 0.88, RIBBON, False)
    growth = 1 if game is Variant.DOUBLE_HOLDEM else 1.25  # two cards need no room for a V
    order = [mine, *(one._replace(size=one.size * growth) for one in _opponents(seats - 1))]
    return {(own - 1 + turn) % seats + 1: place for turn, place in enumerate(order)}


def _opponents(count: int) -> list[Place]:
    if count <= 2:
        return [_wide(x) for x in ((MIDDLE,), (660, 1260))[count - 1]]
    sides = ((), ((190, 440),), ((236, 634), (186, 368)))[max(0, count - 4) // 2]
    if count in (4, 5):
        sides = ((205, 330),)
    across = count - 2 * len(sides)
    step = {2: 560, 3: 440, 4: 340, 5: 284}[across]
    top = [(MIDDLE + step * (place - (across - 1) / 2), 102) for place in range(across)]
    right = [(2 * MIDDLE - x, y) for x, y in reversed(sides)]
    return [_stacked(x, y) for x, y in (*sides, *top, *right)]


def _stacked(x: float, y: float) -> Place:
    """The plate, with the cards under it and the bet under them."""
    side = -1 if x > _RIGHT_END else 1
    button = (x + side * (_PLATE[0] / 2 + 24), y + 12)
    return Place(around((x, y), *_PLATE), button, (x, y + 112), 0.5, (x, y + 204))


def _wide(x: float) -> Place:
    """With room to spare, the plate lies beside larger cards."""
    beside = x + (340 if x > MIDDLE else -340)
    return Place(around((beside, 210), 232, 76), (beside, 278), (x, 210), 0.6, (x, 327))
