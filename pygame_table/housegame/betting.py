"""Between rounds: the chip in hand, and the bets being built from it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from house.floor.limits import stake_out
from house.floor.money import format_credits
from house.floor.seating import people
from house.floor.session import Session
from house.game import Bet
from pygame_table.housegame import console, layout
from pygame_table.housegame.spots import Spot, Spots
from pygame_table.housegame.view import TableView
from pygame_table.ui.buttons import Button, Look, spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.chips import Amount
from pygame_table.ui.sound import Sounds

NO_BET = Bet(0)


class BettingControls:
    """Each person builds a bet. Keys and the rail's buttons are for the seat in focus."""

    def __init__(self, session: Session, view: TableView, sounds: Sounds) -> None:
        self._session, self._view, self._sounds = session, view, sounds
        limits = session.limits
        self.chip = next(
            (chip for chip in limits.chips if chip >= limits.min_ante), limits.chips[-1]
        )
        self._persons = people(session.sitters)
        self._places = layout.felt_plan(session.game, session.sitters).places
        self._spots = {
            seat: Spots(session.game, self._places[seat]).open_to_chips for seat in self._persons
        }
        self._arrow: int | None = None  # the spot that the arrow keys are on
        self.dealt()

    @property
    def seat(self) -> int:
        return self._view.focus if self._view.focus in self._persons else min(self._persons)

    @property
    def to_deal(self) -> dict[int, Bet]:
        """By seat: the chips on its spots; or, if none were put or cleared, its last bet."""
        bets = self.last_bets | self._bets
        staked = {seat: bet for seat, bet in bets.items() if stake_out(self._session.game, bet)}
        return staked or {self.seat: NO_BET}

    @property
    def ready(self) -> bool:
        return all(bet.ante for bet in self.to_deal.values())

    @property
    def total(self) -> Amount:
        return stake_out(self._session.game, self._bets.get(self.seat, NO_BET))

    def dealt(self) -> None:
        self._bets: dict[int, Bet] = {}
        last = {seat: self._session.last_bet_of(person) for seat, person in self._persons.items()}
        self.last_bets = {seat: bet for seat, bet in last.items() if bet}

    def deal_note(self) -> str:
        if self._bets or not self.last_bets:
            return "Space"
        total = sum(stake_out(self._session.game, bet) for bet in self.last_bets.values())
        return f"Same bet, {format_credits(total)} · Space"

    def buttons(self) -> list[Button]:
        chips, seat, spots = self._session.limits.chips, self.seat, self._spots[self.seat]
        rack = zip(chips, console.rack_boxes(len(chips)), strict=True)
        clear, repeat = spread(layout.MINOR_BUTTONS, 2)
        later = [other for other in self._persons if other > seat] or list(self._persons)
        by_key: dict[str, Callable[[], None]] = {
            "a": partial(self._add, seat, spots[0]),
            "left": partial(self._move_arrow, -1),
            "right": partial(self._move_arrow, 1),
            "up": partial(self._add, seat, spots[self._arrow or 0]),
            "down": partial(self._put, seat, spots[self._arrow or 0], 0),
            "tab": partial(self._turn_to, later[0]),
        }
        buttons = [
            Button(key, layout.NOWHERE, act, (key,), Look.UNSEEN) for key, act in by_key.items()
        ]
        for key, (chip, box) in enumerate(rack, 1):
            buttons.append(
                Button(f"Chip {chip}", box, partial(self._pick, chip), (str(key),), Look.UNSEEN)
            )
        for other, person in self._persons.items():
            whose = f" of player {person}" if len(self._persons) > 1 else ""
            if whose:
                turn = partial(self._turn_to, other)
                buttons.append(
                    Button(f"Player {person}", self._places[other].plate, turn, look=Look.UNSEEN)
                )
            buttons += [
                Button(
                    spot.name + whose, spot.box, partial(self._add, other, spot), look=Look.UNSEEN
                )
                for spot in self._spots[other]
            ]
        again = partial(self._place, seat, self.last_bets.get(seat, NO_BET))
        return [
            *buttons,
            Button("Clear", clear, partial(self._place, seat, NO_BET), ("c", "backspace")),
            Button("Repeat", repeat, again, ("r",), enabled=seat in self.last_bets),
        ]

    def draw(self, canvas: Canvas) -> None:
        spot = self._spots[self.seat][self._arrow or 0]
        if self._arrow is not None:
            console.draw_ring(canvas, spot.at, spot.radius)
        elif not self.to_deal.get(self.seat, NO_BET).ante:
            console.draw_ring(canvas, spot.at, spot.radius, self._view.pulse)

    def _pick(self, chip: Fraction) -> None:
        self.chip = chip
        self._sounds.play("chip")

    def _turn_to(self, seat: int) -> None:
        self._view.change_game(self._session.game, self._session.sitters)
        self._view.focus = seat

    def _move_arrow(self, by: int) -> None:
        self._arrow = ((self._arrow or 0) + by) % len(self._spots[self.seat])

    def _add(self, seat: int, spot: Spot) -> None:
        """A bet with a fixed stake is switched on or off."""
        bet = self._bets.get(seat, NO_BET)
        if spot.kind != "side":
            self._put(seat, spot, bet.ante + self.chip)
        elif fixed := self._session.game.side_bet(spot.name).stake:
            self._put(seat, spot, fixed - spot.stake(bet))
        else:
            self._put(seat, spot, spot.stake(bet) + self.chip)

    def _put(self, seat: int, spot: Spot, amount: Amount) -> None:
        bet = self._bets.get(seat, NO_BET)
        if spot.kind == "side":
            self._place(seat, Bet(bet.ante, {**bet.side_bets, spot.name: amount}))
        else:
            self._place(seat, Bet(amount, bet.side_bets))

    def _place(self, seat: int, bet: Bet) -> None:
        session = self._session
        self._turn_to(seat)
        if stake_out(session.game, bet):
            session.limits.verify_so_far(session.game, bet, session.credits_of(self._persons[seat]))
        self._bets[seat] = bet
        self._view.show_bets(self.to_deal)
        self._view.show_meters(session.meters)
        self._sounds.play("chip")
