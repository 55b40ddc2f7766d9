"""The betting circles that a game has, and where they lie at a seat."""

from fractions import Fraction
from typing import Literal, NamedTuple

from house.floor.limits import put_out
from house.floor.money import format_credits
from house.floor.names import has_several_raises, raise_name
from house.game import Bet, Game
from house.game.amounts import format_amount
from house.game.deal import Street
from house.game.settlement import Reason, WagerResult
from house.game.side_bets import SideBet
from pygame_table.housegame.layout import SeatPlace
from pygame_table.ui.chips import Amount
from pygame_table.ui.theme import MIDDLE, Box, Point, around

_LEVEL, _FULL_RADIUS = 765, 50
_SIDE_WIDTH, _SIDE_OFFSET = 560, 555  # of the room on each side of a lone seat's cards
_LEAST_STEP = 44  # between circles; with less room they go in two rows


class Spot(NamedTuple):
    """A circle with its name below it, on up to `name_lines` lines of `width`."""

    kind: Literal["opening", "raise", "side"]
    key: str
    """Tells it from the others of its kind, which may have the same name."""
    name: str
    note: str
    antes: Fraction = Fraction(0)
    """What lies on it before the deal, for each ante."""
    at: Point = (0, 0)
    radius: float = 0
    width: float = 0
    name_lines: int = 2

    @property
    def box(self) -> Box:
        side = min(2.3 * self.radius, self.width + 2)
        return around(self.at, side, 2.3 * self.radius)

    @property
    def size(self) -> float:
        """Of the chips that fit it."""
        return self.radius / _FULL_RADIUS

    def stake(self, bet: Bet) -> Amount:
        """What lies here before the deal."""
        if self.kind == "side":
            return bet.side_bets.get(self.name, 0)
        return bet.ante * self.antes


class Spots:
    """Alone, a seat has its main wagers to the left of its cards and its side bets to the right."""

    def __init__(self, game: Game, place: SeatPlace) -> None:
        self._game = game
        notes = {"ante": "" if game.ante.pays else "Pays 1 to 1", "blind": "1× ante"}
        opening = [
            Spot("opening", key, game.wager_name(key), notes[key], Fraction(1))
            for key in game.wagers
        ]
        raises = list({spot.key: spot for spot in map(self._raise, game.raises.decisions)}.values())
        sides = [Spot("side", bet.name, bet.name, _stake_note(bet)) for bet in game.side_bets]
        if place.alone:
            left, right = (opening + raises, sides) if sides else (opening, raises)
            self.all = _beside(left, MIDDLE - _SIDE_OFFSET) + _beside(right, MIDDLE + _SIDE_OFFSET)
        else:
            self.all = _under(place, opening + raises, sides)
        self.ante = self.all[0]
        self.open_to_chips = [spot for spot in self.all if spot.antes or spot.kind == "side"]

    def of_raise(self, street: Street) -> Spot:
        return self._find("raise", self._raise_key(street))

    def of_wager(self, result: WagerResult) -> Spot | None:
        """A bonus is paid on its wager's spot. The cut made by a payout cap has none."""
        if result.street is not None:
            return self.of_raise(result.street)
        if result.reason is Reason.CAPPED:
            return None
        return self._find("opening", result.wager.removesuffix(" bonus"))

    def of_side_bet(self, name: str) -> Spot:
        return self._find("side", name)

    def _find(self, kind: str, key: str) -> Spot:
        return next(spot for spot in self.all if (spot.kind, spot.key) == (kind, key))

    def _raise_key(self, street: Street) -> str:
        """Where a player bets only once, the streets share a spot."""
        return str(street) if has_several_raises(self._game) else raise_name(self._game, street)

    def _raise(self, street: Street) -> Spot:
        game, key = self._game, self._raise_key(street)
        sharing = (one for on, one in game.raises.decisions.items() if self._raise_key(on) == key)
        note = _multiples({size for decision in sharing for size in decision.bet})
        antes = put_out(game).get(street, Fraction(0))
        return Spot("raise", key, raise_name(game, street), note, antes)


def _stake_note(side: SideBet) -> str:
    return f"Always {format_credits(side.stake)}" if side.stake else "Optional"


def _multiples(sizes: set[Fraction]) -> str:
    ends = sorted({min(sizes), max(sizes)})
    return "–".join(map(format_amount, ends)) + "× ante"


def _beside(spots: list[Spot], middle: float) -> list[Spot]:
    step = min(200, _SIDE_WIDTH / max(len(spots), 1))
    return _row(spots, (middle, _LEVEL), step, min(_FULL_RADIUS, step * 0.4))


def _under(place: SeatPlace, main: list[Spot], sides: list[Spot]) -> list[Spot]:
    """One row below the cards, or two if one would be too tight."""
    room, x = place.room - 16, place.at[0]
    step = min(room / len(main + sides), 120)
    if step >= _LEAST_STEP or not sides:
        return _row(main + sides, (x, place.foot + 82), step, min(32, step * 0.45))
    radius = min(17, room / max(len(main), len(sides)) * 0.45)
    upper = _row(main, (x, place.foot + 68), min(room / len(main), 120), radius)
    lower = _row(sides, (x, place.foot + 123), min(room / len(sides), 120), radius)
    return [spot._replace(name_lines=1) for spot in upper + lower]


def _row(spots: list[Spot], middle: Point, step: float, radius: float) -> list[Spot]:
    first = middle[0] - step * (len(spots) - 1) / 2
    return [
        spot._replace(at=(first + number * step, middle[1]), radius=radius, width=step - 2)
        for number, spot in enumerate(spots)
    ]
