"""Where everything lies on the house table. Cards are sized by how many the game deals."""

from typing import NamedTuple

from house.floor.seating import Sitter, Sitters
from house.game import Game
from house.game.deal import HandRule
from pygame_table.ui.card_art import CARD_HEIGHT, CARD_WIDTH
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
_LEAST_SPACING = 0.34  # at which each card's corner can still be read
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
    def spacing(self) -> float:
        """Of its cards in a row, in cards' widths. They overlap where room is short."""
        steps = (self.room - 24) / (CARD_WIDTH * self.size) - 1
        return min(_SPACING, steps / max(self.cards - 1, 1))

    @property
    def poses(self) -> list[Pose]:
        return row_poses(self.at, self.cards, self.size, spacing=self.spacing)

    @property
    def outline(self) -> Box:
        """Of the mark printed under cards that overlap."""
        width = CARD_WIDTH * (1 + self.spacing * (self.cards - 1))
        return around(self.at, width * self.size - 6, CARD_HEIGHT * self.size - 6)


class FeltPlan(NamedTuple):
    places: tuple[SeatPlace, ...]
    dealer: SeatPlace
    board_poses: tuple[Pose, ...]
    board_size: float
    ribbon: Point
    ribbon_width: float
    emblem: Box
    limits: Point
    dealer_plate: Point
    coach: Box
    columns: tuple[Box, ...]  # for the paytables

    @property
    def alone(self) -> bool:
        return len(self.places) == 1


def felt_plan(game: Game, sitters: Sitters, *, coached: bool = False) -> FeltPlan:
    """The dealer's cards lie above the board. A game that lacks one has its name there instead.

    Among several seats, the paytables on the left make room for the coach.
    """
    dealers, shared = game.dealer.cards, game.board.size
    if len(sitters) == 1:
        own, board_size = game.player.cards, _card_size(shared, 740, 0.95)
        plan = FeltPlan(
            places=(SeatPlace(PLAYER, 1 if own <= 3 else 0.9, own, alone=True),),
            dealer=SeatPlace((MIDDLE, 177), _card_size(dealers, 420, 0.8), dealers, alone=True),
            board_poses=tuple(row_poses((MIDDLE, 400), shared, board_size, spacing=1.14)),
            board_size=board_size,
            ribbon=(MIDDLE, 528),
            ribbon_width=760,
            emblem=around((585, 152), 290, 150),
            limits=(585, 246),
            dealer_plate=(1335, 184),
            coach=(410, 78, 340, 212),
            columns=((72, 82, 330, 590), (1518, 82, 330, 590)),
        )
        middle_row = SeatPlace((MIDDLE, 392), 0.95, dealers, room=1000, alone=True)
        emblem, limits = around((MIDDLE, 146), 410, 130), (MIDDLE, 232)
    else:
        board_size, left_depth = _card_size(shared, 610, 0.78), 250 if coached else 352
        plan = FeltPlan(
            places=_seat_places(game, sitters),
            dealer=SeatPlace((MIDDLE, 145), _card_size(dealers, 300, 0.56), dealers, room=290),
            board_poses=tuple(row_poses((MIDDLE, 308), shared, board_size, spacing=1.14)),
            board_size=board_size,
            ribbon=(MIDDLE, 418),
            ribbon_width=610,
            emblem=around((722, 136), 170, 150),
            limits=(1198, 124),
            dealer_plate=(MIDDLE, 418),
            coach=(62, 334, 562, 116),
            columns=(
                *((left, 78, 276, left_depth) for left in (62, 348)),
                *((left, 78, 276, 352) for left in (1296, 1582)),
            ),
        )
        middle_row = SeatPlace((MIDDLE, 308), 0.76, dealers, room=650)
        emblem, limits = around((MIDDLE, 118), 600, 100), (MIDDLE, 190)
    if dealers and shared:
        return plan
    return plan._replace(dealer=middle_row, emblem=emblem, limits=limits)


def _card_size(count: int, room: float, largest: float) -> float:
    return min(largest, room / (max(count, 1) * CARD_WIDTH * _SPACING))


def _seat_places(game: Game, sitters: Sitters) -> tuple[SeatPlace, ...]:
    """People get the room that computers can spare. Seat 1, at the dealer's left, is rightmost."""
    cards, computers = game.player.cards, sitters.count(Sitter.COMPUTER)
    spacing = 0.75 if game.player.rule is HandRule.V else _LEAST_SPACING
    persons = len(sitters) - computers
    wide = min(_WIDEST_SEAT, (_SEATS_WIDTH - _NARROWEST_SEAT * computers) / persons)
    narrow = min(400, (_SEATS_WIDTH - wide * persons) / max(computers, 1))
    right, places = (wide * persons + narrow * computers) / 2, []
    for sitter in sitters:
        room, largest = (wide, 0.84) if sitter is Sitter.PERSON else (narrow, 0.62)
        x = right - room / 2
        foot = _SEATS_FOOT - 36 * ((2 * abs(x) + room) / _SEATS_WIDTH) ** 6  # the rail curves in
        overlapped = CARD_WIDTH * (1 + spacing * (cards - 1))
        size = min(largest, (room - 30) / overlapped, (foot - _SEATS_TOP) / _V_HEIGHT)
        places.append(SeatPlace((MIDDLE + x, foot - 126 * size), size, cards, room))
        right -= room
    return tuple(places)
