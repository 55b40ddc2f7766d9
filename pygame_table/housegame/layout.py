"""Where everything lies on the house table, and which betting spots a game has."""

from fractions import Fraction
from typing import Literal, NamedTuple

from house.game import Bet, Game, Street
from house.game.amounts import format_amount
from house.game.settlement import WagerResult
from pygame_table.ui.cards import Pose, row_poses
from pygame_table.ui.chips import Amount
from pygame_table.ui.theme import MIDDLE, Box, Point, around

OUTLINE = "M20 30H1900V720C1900 840 1810 890 1640 890H280C110 890 20 840 20 720Z"
SHOE = Pose(1420, 110, -35)
DEALER, DEALER_SIZE = (MIDDLE, 177), 0.8
BOARD, BOARD_SIZE = (MIDDLE, 400), 0.95
PLAYER, PLAYER_SIZE = (MIDDLE, 710), 1.0
RIBBON = (MIDDLE, 528)
DEALER_PLATE = (1335, 184)
HAND_PLATES = ((548, 622), (1372, 622))
TWO_CARD_PLATE = (1270, 622)
EMBLEM = (585, 184)
HOUSE_TRAY, PLAYER_TRAY = (MIDDLE, 70), (150, 945)
COLUMNS: tuple[Box, Box] = ((72, 82, 330, 590), (1518, 82, 330, 590))

BAR_BUTTONS: Box = (1130, 7, 770, 44)
METERS: Box = (20, 918, 510, 62)
RACK: Box = (20, 986, 510, 88)
MESSAGE: Box = (545, 916, 850, 158)
MINOR_BUTTONS: Box = (1410, 916, 490, 60)
MAJOR_BUTTONS: Box = (1410, 986, 490, 88)
NOWHERE: Box = (0, 0, 0, 0)  # for what only a key does

_SPOT_LEVEL, _SPOT_RADIUS = 765, 50
_SPOT_ROOM, _SPOT_OFFSET = 560, 555  # each side's width, and how far its middle is from the V


class Spot(NamedTuple):
    kind: Literal["opening", "raise", "side"]
    name: str
    at: Point
    radius: float
    note: str = ""
    room: float = 0  # the width that its name may take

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


def board_poses() -> list[Pose]:
    return row_poses(BOARD, 5, BOARD_SIZE, spacing=1.14)


def raise_name(game: Game, street: Street | None) -> str:
    several = len(game.raises.decisions) > 1 and not game.raises.only_one
    return str(street).capitalize() if several else "Bet"


class Spots:
    """The main wagers to the left of the player's cards, and the side bets to the right."""

    def __init__(self, game: Game) -> None:
        self._game = game
        sizes: dict[str, set[Fraction]] = {}
        for street, decision in game.raises.decisions.items():
            sizes.setdefault(raise_name(game, street), set()).update(decision.bet)
        notes = {"ante": "" if game.ante.pays else "Pays 1 to 1", "blind": "1× ante"}
        opening = [
            Spot("opening", name.capitalize(), (0, 0), 0, notes[name]) for name in game.wagers
        ]
        raises = [Spot("raise", name, (0, 0), 0, _multiples(sizes[name])) for name in sizes]
        sides = [Spot("side", side.name, (0, 0), 0, "Optional") for side in game.side_bets]
        left, right = (opening + raises, sides) if sides else (opening, raises)
        self.all = _in_a_row(left, MIDDLE - _SPOT_OFFSET) + _in_a_row(right, MIDDLE + _SPOT_OFFSET)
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
