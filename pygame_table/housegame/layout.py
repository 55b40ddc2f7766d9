"""Where everything lies on the house table, and which betting spots a game has."""

from fractions import Fraction
from typing import Literal, NamedTuple

from house.floor.money import format_credits
from house.game import Bet, Game, Street
from house.game.amounts import format_amount
from house.game.settlement import WagerResult
from house.game.side_bets import SideBet
from pygame_table.ui.card_art import CARD_WIDTH
from pygame_table.ui.cards import V_REACH, Pose, row_poses
from pygame_table.ui.chips import Amount
from pygame_table.ui.theme import MIDDLE, Box, Point, around

OUTLINE = "M20 30H1900V720C1900 840 1810 890 1640 890H280C110 890 20 840 20 720Z"
SHOE = Pose(1420, 110, -35)
PLAYER = (MIDDLE, 710)
HAND_PLATES = ((548, 622), (1372, 622))
TWO_CARD_PLATE = (1270, 622)
HOUSE_TRAY, PLAYER_TRAY = (MIDDLE, 70), (150, 945)

BAR_BUTTONS: Box = (700, 7, 1204, 44)
METERS: Box = (20, 918, 510, 62)
RACK: Box = (20, 986, 510, 88)
MESSAGE: Box = (545, 916, 850, 158)
TALL_MESSAGE: Box = (545, 894, 850, 180)
COACH: Box = (410, 78, 350, 212)
MINOR_BUTTONS: Box = (1410, 916, 490, 60)
MAJOR_BUTTONS: Box = (1410, 986, 490, 88)
NOWHERE: Box = (0, 0, 0, 0)  # for what only a key does

_SPOT_LEVEL, _SPOT_RADIUS = 765, 50
_SPOT_ROOM, _SPOT_OFFSET = 560, 555  # each side's width, and how far its middle is from the V
_SEATS_WIDTH = 1750


class SeatPlace(NamedTuple):
    """Where a seat's cards lie. At a full felt its spots and name follow below `foot`."""

    at: Point
    size: float
    room: float = 0  # its share of the felt's width; 0 for a seat that is alone

    @property
    def reach(self) -> float:
        """Of its V, which is drawn in where room is short."""
        return min(V_REACH, (self.room / self.size - 236) / 2) if self.room else V_REACH

    @property
    def foot(self) -> float:
        return self.at[1] + 126 * self.size

    @property
    def plate(self) -> Box:
        return around((self.at[0], self.foot + 134), min(self.room - 26, 260), 36)

    @property
    def pod(self) -> Box:
        """The patch of felt that is this seat's."""
        top = self.at[1] - 128 * self.size
        width = min(self.room - 10, 480)
        return self.at[0] - width / 2, top, width, self.foot + 134 - top

    def poses(self, count: int) -> list[Pose]:
        spacing = min(1.1, (self.room - 30) / (3 * CARD_WIDTH * self.size)) if self.room else 1.1
        return row_poses(self.at, count, self.size, spacing=spacing)


_ALONE = SeatPlace(PLAYER, 1.0)


class FeltPlan(NamedTuple):
    dealer: Point = (MIDDLE, 177)
    dealer_size: float = 0.8
    dealer_reach: float = V_REACH
    board: Point = (MIDDLE, 400)
    board_size: float = 0.95
    ribbon: Point = (MIDDLE, 528)
    emblem: Box = around((585, 184), 290, 200)
    dealer_plate: Point = (1335, 184)
    columns: tuple[Box, ...] = ((72, 82, 330, 590), (1518, 82, 330, 590))
    places: tuple[SeatPlace, ...] = (_ALONE,)

    @property
    def alone(self) -> bool:
        return len(self.places) == 1

    @property
    def board_poses(self) -> list[Pose]:
        return row_poses(self.board, 5, self.board_size, spacing=1.14)


def felt_plan(seats: int) -> FeltPlan:
    """Seat 1 is dealt to first, so it is at the dealer's left: on the right of the screen."""
    if seats == 1:
        return FeltPlan()
    room = min(560, _SEATS_WIDTH / seats)
    size = min(0.76 if seats < 4 else 0.68, room / 480)
    offsets = (room * ((seats - 1) / 2 - seat) for seat in range(seats))
    return FeltPlan(
        dealer=(MIDDLE, 158),
        dealer_size=0.62,
        dealer_reach=135,
        board=(MIDDLE, 335),
        board_size=0.78,
        ribbon=(MIDDLE, 456),
        emblem=around((724, 162), 160, 160),
        dealer_plate=(MIDDLE, 456),
        columns=tuple((left, 78, 276, 392) for left in (62, 348, 1296, 1582)),
        places=tuple(
            SeatPlace((MIDDLE + x, 708 - 126 * size - 34 * (x / 750) ** 4), size, room)
            for x in offsets
        ),
    )


class Spot(NamedTuple):
    kind: Literal["opening", "raise", "side"]
    name: str
    at: Point
    radius: float
    note: str = ""
    room: float = 0  # the width that its name may take; with none, the name goes inside

    @property
    def box(self) -> Box:
        return around(self.at, 2.3 * self.radius, 2.3 * self.radius)

    @property
    def size(self) -> float:
        """Of the chips that fit it."""
        return self.radius / _SPOT_RADIUS

    def stake(self, bet: Bet) -> Amount:
        """What lies here before the deal."""
        if self.kind == "side":
            return bet.side_bets.get(self.name, 0)
        return bet.ante if self.kind == "opening" else 0


def raise_name(game: Game, street: Street | None) -> str:
    several = len(game.raises.decisions) > 1 and not game.raises.only_one
    return str(street).capitalize() if several else "Bet"


class Spots:
    """Alone, a seat has its main wagers to the left of its cards and its side bets to the right."""

    def __init__(self, game: Game, place: SeatPlace = _ALONE) -> None:
        self._game = game
        sizes: dict[str, set[Fraction]] = {}
        for street, decision in game.raises.decisions.items():
            sizes.setdefault(raise_name(game, street), set()).update(decision.bet)
        notes = {"ante": "" if game.ante.pays else "Pays 1 to 1", "blind": "1× ante"}
        opening = [
            Spot("opening", name.capitalize(), (0, 0), 0, notes[name]) for name in game.wagers
        ]
        raises = [Spot("raise", name, (0, 0), 0, _multiples(sizes[name])) for name in sizes]
        sides = [Spot("side", side.name, (0, 0), 0, _stake_note(side)) for side in game.side_bets]
        left, right = (opening + raises, sides) if sides else (opening, raises)
        self.all = _in_a_row(left, MIDDLE - _SPOT_OFFSET) + _in_a_row(right, MIDDLE + _SPOT_OFFSET)
        if place.room:
            self.all = _under(place, opening + raises, sides)
        self.ante = self.all[0]
        self.open_to_chips = [spot for spot in self.all if spot.kind != "raise"]

    def of_raise(self, street: Street | None) -> Spot:
        return self._find("raise", raise_name(self._game, street))

    def of_wager(self, result: WagerResult) -> Spot | None:
        """None for the cut made by a payout cap."""
        if result.wager == "raise":
            return self.of_raise(result.street)
        return self._find("opening", result.wager.capitalize()) if result.stake else None

    def of_side_bet(self, name: str) -> Spot:
        return self._find("side", name)

    def _find(self, kind: str, name: str) -> Spot:
        return next(spot for spot in self.all if (spot.kind, spot.name) == (kind, name))


def _stake_note(side: SideBet) -> str:
    return f"Always {format_credits(side.stake)}" if side.stake else "Optional"


def _under(place: SeatPlace, main: list[Spot], sides: list[Spot]) -> list[Spot]:
    """One row below the cards, or two if that gives larger spots."""
    room = place.room - 22
    rows = [main + sides] if room / len(main + sides) >= 44 or not sides else [main, sides]
    step = min(room / max(map(len, rows)), 88 if len(rows) == 1 else 46)
    return [
        spot._replace(at=(x, y), radius=min(36, step * 0.45), room=0)
        for level, row in enumerate(rows)
        for number, spot in enumerate(row)
        for x in [place.at[0] + (number - (len(row) - 1) / 2) * step]
        for y in [place.foot + 68 + (level - (len(rows) - 1) / 2) * 45]
    ]


def _multiples(sizes: set[Fraction]) -> str:
    ends = sorted({min(sizes), max(sizes)})
    return "–".join(map(format_amount, ends)) + "× ante"


def _in_a_row(spots: list[Spot], middle: float) -> list[Spot]:
    step = min(200, _SPOT_ROOM / max(len(spots), 1))
    first = middle - step * (len(spots) - 1) / 2
    radius = min(_SPOT_RADIUS, step * 0.4)
    return [
        spot._replace(at=(first + place * step, _SPOT_LEVEL), radius=radius, room=step - 6)
        for place, spot in enumerate(spots)
    ]
