"""What lies on the card-room table at this moment, and how it is drawn. `Dealer` moves it."""

from collections import deque

from house.cardroom import SeatView
from house.cards import Card, HandValue, evaluate
from pygame_table.cardroom import layout
from pygame_table.cardroom.printing import RoomPrinting, dealer_button, room_felt_picture
from pygame_table.cardroom.seats import Company, Occupant, SeatSprite
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite
from pygame_table.ui.chips import ChipStack
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import Style
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, HEIGHT, INK, MIDDLE
from pygame_table.ui.widgets import Message, banner, plate, tag

_LINES_KEPT = 6


class RoomView:
    """It knows a `SeatView` and never the hand, so it cannot draw what the person may not see."""

    def __init__(self, printing: RoomPrinting) -> None:
        self.seen: SeatView | None = None
        self.news, self.news_alpha = "", 0.0
        self.button_x, self.button_y = layout.BOARD
        self.sliding: list[ChipStack] = []
        self.seat_players(Company(printing, 1, {}))

    def seat_players(self, company: Company) -> None:
        """Clear the table, and seat these players."""
        self.printing = printing = company.printing
        self.seats = {
            number: SeatSprite(
                place, *company.players.get(number, Occupant(f"Seat {number}", 0, "Empty"))
            )
            for number, place in layout.places(printing.game, printing.seats, company.own).items()
        }
        self.own = self.seats[company.own]
        self.names = {number: seat.name for number, seat in self.seats.items()}
        self.starting_stacks = {number: seat.stack for number, seat in self.seats.items()}
        self.board: list[CardSprite] = []
        self.board_shown: tuple[Card, ...] = ()
        self.pot = 0  # what has been swept into the middle
        self.side_pots = 0  # how much of `pot` is in side pots
        self.lit: set[int] = set()  # whose turn it is, or who has won
        self.log: deque[str] = deque(maxlen=_LINES_KEPT)
        self.verdict: tuple[str, bool] | None = None  # the result, and whether the person won
        self.result: Message | None = None

    @property
    def sprites(self) -> list[CardSprite]:
        return [*(sprite for seat in self.seats.values() for sprite in seat.cards), *self.board]

    @property
    def may_choose_point(self) -> bool:
        """From the flop until the point is set, the person may try each card, in turn or not."""
        seen = self.seen
        unset = bool(seen and len(seen.hole) == 3 and seen.point is None and not seen.finished)
        return unset and bool(self.board_shown) and not self.own.folded

    def hand_of(self, seat: int) -> HandValue | None:
        """With the board as far as it has been turned over."""
        return self.seen._replace(board=self.board_shown).best_hand(seat) if self.seen else None

    def hand_plates(self) -> list[tuple[str, str, bool]]:
        """The person's hands so far: the two cards, their name, and whether it is the better."""
        hole = [sprite.card for sprite in self.own.cards if sprite.card is not None]
        if not self.board_shown or self.own.folded or (len(hole) == 3 and self.own.point is None):
            return []
        pairs = [hole[first : first + 2] for first in range(len(hole) - 1)]
        values = [evaluate((*pair, *self.board_shown)) for pair in pairs]
        return [
            (cards_text(*pair), str(value), len(pairs) > 1 and value == max(values))
            for pair, value in zip(pairs, values, strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.v_backs = self.printing.game.hole_cards == 3
        scale = canvas.scale
        canvas.put(room_felt_picture(scale, self.printing), (MIDDLE, HEIGHT / 2))
        for number, seat in self.seats.items():
            seat.draw_plate(canvas, lit=number in self.lit)
        if self.seen:
            canvas.put(dealer_button(scale), (self.button_x, self.button_y))
        plates = zip(self.hand_plates(), layout.HAND_PLATES, strict=False)
        for (caption, name, better), at in plates:
            canvas.put(plate(scale, caption, name, width=256, height=80, lit=better), at)
        self.draw_pot(canvas)
        for sprite in sorted(self.sprites, key=lambda one: one.glow > 0):
            sprite.draw(canvas)
        self._draw_point(canvas)
        for seat in self.seats.values():
            if seat is not self.own or not (self.verdict or self.news_alpha):
                seat.draw_spot(canvas)
        if self.news_alpha:
            news = banner(scale, self.news.upper(), False)
            canvas.put(news, layout.RIBBON, alpha=self.news_alpha)
        elif self.verdict:
            canvas.put(banner(scale, self.verdict[0].upper(), self.verdict[1]), layout.RIBBON)
        for chips in self.sliding:
            chips.draw(canvas)

    def _draw_point(self, canvas: Canvas) -> None:
        if self.own.point is not None and not self.own.folded:
            canvas.put(tag(canvas.scale, "POINT", size=20, colour=INK, fill=GOLD), layout.POINT)
        elif self.may_choose_point:
            ask = tag(
                canvas.scale, "TAP A CARD TO MAKE IT YOUR POINT", colour=INK, fill=BRIGHT_GOLD
            )
            canvas.put(ask, (MIDDLE, layout.POINT[1] - 10))

    def draw_pot(self, canvas: Canvas) -> None:
        if self.pot:
            ChipStack(self.pot, *layout.POT_CHIPS, size=0.75, labelled=False).draw(canvas)
        if total := self.pot + sum(seat.bet for seat in self.seats.values()):
            meter = plate(canvas.scale, "Pot", f"{total:,}", width=190, height=74)
            canvas.put(meter, layout.POT_PLATE)
        if self.side_pots and not self.verdict:
            parts = f"Main {self.pot - self.side_pots:,} · side {self.side_pots:,}"
            canvas.text(parts, layout.SIDE_POTS, Style(22, CREAM), width=250)
