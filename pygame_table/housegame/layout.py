"""Where everything lies on the house table. Cards are sized by how many the game deals."""

from typing import NamedTuple

from house.floor.seating import Sitter, Sitters
from house.game import Game
from pygame_table.ui.card_art import CARD_WIDTH
from pygame_table.ui.cards import V_REACH, Pose, row_poses
from pygame_table.ui.theme import MIDDLE, Box, Point, around

OUTLINE = "M20 30H1900V720C1900 840 1810 890 1640 890H280C110 890 20 840 20 720Z"
SHOE = Pose(1420, 110, -35)
PLAYER = (MIDDLE, 710)
HAND_PLATES = ((548, 622), (1372, 622))
HOUSE_TRAY, PLAYER_TRAY = (MIDDLE, 70), (150, 945)

BAR_BUTTONS: Box = (700, 7, 1204, 44)
METERS: Box = (20, 918, 510, 62)
RACK: Box = (20, 986, 510, 88)
MESSAGE: Box = (545, 916, 850, 158)
TALL_MESSAGE: Box = (545, 894, 850, 180)
MINOR_BUTTONS: Box = (1410, 916, 490, 60)
MAJOR_BUTTONS: Box = (1410, 986, 490, 88)
NOWHERE: Box = (0, 0, 0, 0)  # for what only a key does

_SPACING = 1.1  # from one card of a row to the next, in cards' widths
_V_HEIGHT = 262
_SEATS_WIDTH, _WIDEST_SEAT, _NARROWEST_SEAT = 1750, 560, 208
_SEATS_TOP, _SEATS_FOOT = 452, 664  # between which their cards lie


class SeatPlace(NamedTuple):
    """Where a seat's cards lie. Among others, its hands, spots and name follow below `foot`."""

    at: Point
    size: float
    cards: int
    room: float = _WIDEST_SEAT  # its share of the felt's width
    alone: bool = False

    @property
    def reach(self) -> float:
        """From the point of its V to each outer card. It is less where room is short."""
        return V_REACH if self.alone else min(V_REACH, (self.room / self.size - 210) / 2)

    @property
    def foot(self) -> float:
        return self.at[1] + 126 * self.size

    @property
    def plate(self) -> Box:
        return around((self.at[0], self.foot + 178), min(self.room - 26, 260), 36)

    @property
    def pod(self) -> Box:
        """The patch of felt that is this seat's."""
        top = self.at[1] - 132 * self.size
        width = min(self.room - 8, 500)
        return self.at[0] - width / 2, top, width, self.foot + 178 - top

    @property
    def poses(self) -> list[Pose]:
        """Of its cards in a row, which overlap where room is short."""
        steps = (self.room - 24) / (CARD_WIDTH * self.size) - 1
        spacing = min(_SPACING, steps / max(self.cards - 1, 1))
        return row_poses(self.at, self.cards, self.size, spacing=spacing)


class FeltPlan(NamedTuple):
    places: tuple[SeatPlace, ...]
    dealer: SeatPlace
    board_poses: tuple[Pose, ...]
    board_size: float
    ribbon: Point
    ribbon_width: float
    emblem: Box
    dealer_plate: Point
    coach: Box
    columns: tuple[Box, ...]  # for the paytables

    @property
    def alone(self) -> bool:
        return len(self.places) == 1


def felt_plan(game: Game, sitters: Sitters) -> FeltPlan:
    own, dealers, shared = game.player.cards, game.dealer.cards, game.board.size
    if len(sitters) == 1:
        board_size = _card_size(shared, 740, 0.95)
        return FeltPlan(
            places=(SeatPlace(PLAYER, _card_size(own, 530, 1), own, alone=True),),
            dealer=SeatPlace((MIDDLE, 177), _card_size(dealers, 420, 0.8), dealers, alone=True),
            board_poses=tuple(row_poses((MIDDLE, 400), shared, board_size, spacing=1.14)),
            board_size=board_size,
            ribbon=(MIDDLE, 528),
            ribbon_width=760,
            emblem=around((585, 184), 290, 200),
            dealer_plate=(1335, 184),
            coach=(410, 78, 340, 212),
            columns=((72, 82, 330, 590), (1518, 82, 330, 590)),
        )
    board_size = _card_size(shared, 610, 0.78)
    return FeltPlan(
        places=_seat_places(own, sitters),
        dealer=SeatPlace((MIDDLE, 145), _card_size(dealers, 300, 0.56), dealers, room=290),
        board_poses=tuple(row_poses((MIDDLE, 308), shared, board_size, spacing=1.14)),
        board_size=board_size,
        ribbon=(MIDDLE, 418),
        ribbon_width=610,
        emblem=around((722, 136), 170, 150),
        dealer_plate=(MIDDLE, 418),
        coach=(62, 334, 562, 116),
        columns=tuple((left, 78, 276, 352) for left in (62, 348, 1296, 1582)),
    )


def _card_size(count: int, room: float, largest: float) -> float:
    return min(largest, room / (max(count, 1) * CARD_WIDTH * _SPACING))


def _seat_places(cards: int, sitters: Sitters) -> tuple[SeatPlace, ...]:
    """People get the room that computers can spare. Seat 1, at the dealer's left, is rightmost."""
    computers = sitters.count(Sitter.COMPUTER)
    persons = len(sitters) - computers
    wide = min(_WIDEST_SEAT, (_SEATS_WIDTH - _NARROWEST_SEAT * computers) / persons)
    narrow = min(400, (_SEATS_WIDTH - wide * persons) / max(computers, 1))
    right, places = (wide * persons + narrow * computers) / 2, []
    for sitter in sitters:
        room, largest = (wide, 0.84) if sitter is Sitter.PERSON else (narrow, 0.62)
        x = right - room / 2
        foot = _SEATS_FOOT - 36 * ((2 * abs(x) + room) / _SEATS_WIDTH) ** 6  # the rail curves in
        overlapped = CARD_WIDTH * (0.6 * cards + 1.1)
        size = min(largest, room / overlapped, (foot - _SEATS_TOP) / _V_HEIGHT)
        places.append(SeatPlace((MIDDLE + x, foot - 126 * size), size, cards, room))
        right -= room
    return tuple(places)
