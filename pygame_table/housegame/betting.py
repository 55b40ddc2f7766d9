"""Between rounds: the chip in hand, and the bet being built from it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from house.floor.limits import opening_stake
from house.floor.money import format_credits
from house.floor.session import Session
from house.game import Bet
from pygame_table.housegame import console, layout
from pygame_table.housegame.layout import Spot, Spots
from pygame_table.housegame.view import TableView
from pygame_table.ui.buttons import Button, Look, spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.chips import Amount
from pygame_table.ui.sound import Sounds

NO_BET = Bet(0)


class BettingControls:
    def __init__(self, session: Session, view: TableView, sounds: Sounds) -> None:
        self._session, self._view, self._sounds = session, view, sounds
        limits = session.limits
        self.chip = next(
            (chip for chip in limits.chips if chip >= limits.min_ante), limits.chips[-1]
        )
        self.bet = NO_BET
        self.last_bet = session.last_bet
        self._spots = Spots(session.game).open_to_chips
        self._focus: int | None = None  # the spot that the arrow keys are on

    @property
    def to_deal(self) -> Bet:
        """The chips on the spots; or, if there are none and it was not cleared, the last bet."""
        return self.last_bet if self.last_bet and self.bet is NO_BET else self.bet

    @property
    def total(self) -> Amount:
        return opening_stake(self._session.game, self.bet)

    def dealt(self) -> None:
        self.bet, self.last_bet = NO_BET, self._session.last_bet

    def deal_note(self) -> str:
        if self.to_deal is self.bet:
            return "Space"
        return (
            f"Same bet, {format_credits(opening_stake(self._session.game, self.to_deal))} · Space"
        )

    def buttons(self) -> list[Button]:
        chips = self._session.limits.chips
        rack = zip(chips, console.rack_boxes(len(chips)), strict=True)
        clear, repeat = spread(layout.MINOR_BUTTONS, 2)
        by_key: dict[str, Callable[[], None]] = {
            "a": partial(self._add, self._spots[0]),
            "left": partial(self._move_focus, -1),
            "right": partial(self._move_focus, 1),
            "up": lambda: self._add(self._spots[self._focus or 0]),
            "down": lambda: self._put(self._spots[self._focus or 0], 0),
        }
        return [
            *(Button(key, layout.NOWHERE, act, (key,), Look.UNSEEN) for key, act in by_key.items()),
            *(
                Button(f"Chip {chip}", box, partial(self._pick, chip), (str(key),), Look.UNSEEN)
                for key, (chip, box) in enumerate(rack, 1)
            ),
            *(
                Button(spot.name, spot.box, partial(self._add, spot), look=Look.UNSEEN)
                for spot in self._spots
            ),
            Button("Clear", clear, lambda: self._place(Bet(0)), ("c", "backspace")),
            Button("Repeat", repeat, self._repeat, ("r",), enabled=self.last_bet is not None),
        ]

    def draw(self, canvas: Canvas) -> None:
        if self._focus is not None:
            spot = self._spots[self._focus]
            console.draw_ring(canvas, spot.at, spot.radius)
        elif not self.to_deal.ante:
            console.draw_ring(canvas, self._spots[0].at, self._spots[0].radius, self._view.pulse)

    def _pick(self, chip: Fraction) -> None:
        self.chip = chip
        self._sounds.play("chip")

    def _move_focus(self, by: int) -> None:
        self._focus = ((self._focus or 0) + by) % len(self._spots)

    def _add(self, spot: Spot) -> None:
        self._put(spot, spot.stake(self.bet) + self.chip)

    def _put(self, spot: Spot, amount: Amount) -> None:
        if spot.kind == "side":
            bet = Bet(self.bet.ante, {**self.bet.side_bets, spot.name: amount})
        else:
            bet = Bet(amount, self.bet.side_bets)
        self._place(bet)

    def _repeat(self) -> None:
        self._place(self.last_bet or NO_BET)

    def _place(self, bet: Bet) -> None:
        session = self._session
        if opening_stake(session.game, bet):
            session.limits.verify_so_far(session.game, bet, session.credits)
        self.bet = bet
        self._view.change_game(session.game)
        self._view.show_bet(bet)
        self._sounds.play("chip")
