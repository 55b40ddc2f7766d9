"""One hand as it is seen from the person's seat, moved by the hand's public events.

It is given a `SeatView` and never the hand, so it cannot draw a card that the person may not see.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from house.cardroom import Move, SeatView
from house.cardroom.events import (
    Acted,
    Awarded,
    BoardDealt,
    Collected,
    Event,
    Forced,
    HoleDealt,
    Mucked,
    PointSet,
    Posted,
    Returned,
    Shown,
)
from house.cards import Card, HandValue, evaluate
from pygame_table.cardroom import layout, words
from pygame_table.cardroom.printing import Printing, dealer_button, felt_picture
from pygame_table.cardroom.seats import Company, Player, Seat
from pygame_table.kit.animation import Animator, Script
from pygame_table.kit.canvas import Canvas
from pygame_table.kit.cards import CardSprite, Pose, form_v, row_poses, spotlight
from pygame_table.kit.chips import ChipStack
from pygame_table.kit.sound import Effect
from pygame_table.kit.suits import cards_text
from pygame_table.kit.theme import (
    BRIGHT_GOLD,
    GOLD,
    HEIGHT,
    HINT,
    INK,
    LOSS,
    MIDDLE,
    MUTED,
    WHITE,
    Point,
    centre,
)
from pygame_table.kit.widgets import Message, banner, plate, tag

_COLOURS = {Move.FOLD: MUTED, Move.BET: BRIGHT_GOLD, Move.RAISE: BRIGHT_GOLD}
_LINES_KEPT = 6
_NEWS_SECONDS = 2.0


class TableView:
    def __init__(self, printing: Printing, seats: int, sound: Callable[[Effect], None]) -> None:
        self.animator = Animator()
        self.printing = printing
        self.seats = {number: Seat(place) for number, place in layout.places(seats, 1).items()}
        self.own = self.seats[1]
        self.board: list[CardSprite] = []
        self.pot = 0  # what has been swept into the middle
        self.lit: set[int] = set()  # whose turn it is, or who has won
        self.log: deque[str] = deque(maxlen=_LINES_KEPT)
        self.result: Message | None = None
        self.news = ""
        self.verdict: tuple[str, bool] | None = None  # and whether it favours the person
        self.button_x, self.button_y = layout.BOARD
        self._sound = sound
        self._seen: SeatView | None = None
        self._names: dict[int, str] = {}
        self._before: Mapping[int, int] = {}
        self._board_shown: tuple[Card, ...] = ()
        self._side_pots = 0
        self._sliding: list[ChipStack] = []

    @property
    def busy(self) -> bool:
        return self.animator.busy

    @property
    def may_choose_point(self) -> bool:
        """From the flop until the point is set, the person may try each card, in turn or not."""
        seen = self._seen
        unset = bool(seen and len(seen.hole) == 3 and seen.point is None and not seen.finished)
        return unset and bool(self._board_shown) and not self.own.folded

    def seat_players(self, company: Company) -> None:
        """Clear the table, and seat these players."""
        self.printing = company.printing
        for number, place in layout.places(len(self.seats), company.own).items():
            player = company.players.get(number, Player(f"Seat {number}", note="Empty"))
            self.seats[number] = Seat(place, *player)
        self.own = self.seats[company.own]
        self._names = {number: seat.name for number, seat in self.seats.items()}
        self._before = {number: seat.stack for number, seat in self.seats.items()}
        self.board, self._board_shown, self.pot, self._side_pots = [], (), 0, 0
        self.result = self.verdict = None
        self.lit = set()
        self.log.clear()

    def deal(self, seen: SeatView, company: Company) -> None:
        """Clear away the last hand, and show this one as far as it has gone."""
        self.animator.play(self._sweep(seen, company))
        self.show(seen, seen.events)

    def show(self, seen: SeatView, events: Sequence[Event]) -> None:
        self.animator.play(self._play(seen, events))

    def announce(self, news: str) -> None:
        self.animator.play(self._announce(news))

    def pause(self, seconds: float) -> None:
        self.animator.play(iter([seconds]))

    def catch_up(self) -> None:
        """Jump, in silence, to the end of all that is waiting to be shown."""
        sound, self._sound = self._sound, lambda _: None
        self.animator.finish()
        self._sound = sound

    def try_point(self, point: Card) -> None:
        """Bring a card to the middle of the person's V, in exchange for the one that is there."""
        if point != self.own.point:
            self._put_in_middle(self.own, point)

    def hand_plates(self) -> list[tuple[str, str, bool]]:
        """The person's hands so far: the two cards, their name, and whether it is the better."""
        hole = [sprite.card for sprite in self.own.cards if sprite.card is not None]
        if not self._board_shown or self.own.folded or (len(hole) == 3 and self.own.point is None):
            return []
        pairs = [hole[first : first + 2] for first in range(len(hole) - 1)]
        values = [evaluate((*pair, *self._board_shown)) for pair in pairs]
        return [
            (cards_text(*pair), str(value), len(pairs) > 1 and value == max(values))
            for pair, value in zip(pairs, values, strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        scale = canvas.scale
        canvas.put(felt_picture(scale, self.printing), (MIDDLE, HEIGHT / 2))
        for number, seat in self.seats.items():
            seat.draw_plate(canvas, lit=number in self.lit)
        if self._seen:
            canvas.put(dealer_button(scale), (self.button_x, self.button_y))
        plates = zip(self.hand_plates(), layout.HAND_PLATES, strict=False)
        for (caption, name, better), at in plates:
            canvas.put(plate(scale, caption, name, width=256, height=80, lit=better), at)
        self._draw_pot(canvas)
        for sprite in sorted(self._sprites(), key=lambda one: one.glow > 0):
            sprite.draw(canvas)
        if self.own.point is not None and not self.own.folded:
            x, y = self.own.place.cards
            canvas.put(tag(scale, "POINT", size=20, colour=INK, fill=GOLD), (x, y + 120))
        ribbon = (self.news, False) if self.news else self.verdict
        for seat in self.seats.values():
            if not (ribbon and seat is self.own):
                seat.draw_spot(canvas)
        if ribbon:
            canvas.put(banner(scale, ribbon[0].upper(), ribbon[1]), layout.RIBBON)
        for chips in self._sliding:
            chips.draw(canvas)

    def _draw_pot(self, canvas: Canvas) -> None:
        if self.pot:
            ChipStack(self.pot, *layout.POT_CHIPS, size=0.75, labelled=False).draw(canvas)
        if total := self.pot + sum(seat.bet for seat in self.seats.values()):
            caption = ("Pot", "Pot and side pot", "Pot and side pots")[min(self._side_pots, 2)]
            meter = plate(canvas.scale, caption, f"{total:,}", width=190, height=74)
            canvas.put(meter, layout.POT_PLATE)

    def _sprites(self) -> list[CardSprite]:
        return [*(sprite for seat in self.seats.values() for sprite in seat.cards), *self.board]

    def _hand_of(self, seat: int) -> HandValue | None:
        """With the board as far as it has been turned over."""
        assert self._seen is not None
        return self._seen._replace(board=self._board_shown).best_hand(seat)

    # Scripts

    def _announce(self, news: str) -> Script:
        self.news = news
        yield _NEWS_SECONDS
        self.news = ""

    def _sweep(self, seen: SeatView, company: Company) -> Script:
        if sprites := self._sprites():
            for sprite in sprites:
                self.animator.tween(sprite, 0.3, alpha=0)
            yield 0.3
        self.seat_players(company)
        x, y = self.seats[seen.positions.button].place.button
        self.animator.tween(self, 0.4, button_x=x, button_y=y)

    def _play(self, seen: SeatView, events: Sequence[Event]) -> Script:
        self._seen = seen
        for event in events:
            if line := words.narrate(event, self._names, seen._replace(board=self._board_shown)):
                if not isinstance(event, BoardDealt):  # told once it is face up
                    self.log.append(line)
            yield from self._event(event, seen)
            if isinstance(event, BoardDealt):
                self.log.append(line)
        if any(isinstance(event, Awarded) for event in events):
            yield from self._settle(seen)
        elif seen.to_act is not None:
            self.lit = {seen.to_act}

    def _event(self, event: Event, seen: SeatView) -> Script:
        match event:
            case Posted(number, Forced.ANTE, amount, all_in):
                self._take(self.seats[number], amount, all_in)
                self.pot += amount
            case Posted(number, forced, amount, all_in):
                yield from self._bet(self.seats[number], amount, all_in)
                self.seats[number].say(forced.capitalize())
            case HoleDealt(order):
                yield from self._deal_holes(order, seen)
            case Acted():
                yield from self._act(event)
            case PointSet(number):
                self.lit = {number}
                yield from self._set_point(self.seats[number], seen)
            case Returned(number, amount):
                seat = self.seats[number]
                seat.bet -= min(amount, seat.bet)
                yield from self._pay([(seat, amount)], seat.chips_at)
            case Collected(pot):
                yield from self._collect(pot)
                self._side_pots = len(seen.pots[1:]) if seen.pots else self._side_pots
            case BoardDealt(_, cards):
                yield from self._deal_board(cards)
            case Shown():
                yield from self._open_hand(event)
            case Mucked(number):
                self.lit = {number}
                self.seats[number].say("Mucks", MUTED)
                yield from self._discard(self.seats[number])

    def _slide(self, moves: Sequence[tuple[int, Point, Point]], seconds: float) -> Script:
        for amount, start, (x, y) in moves:
            self._sliding.append(ChipStack(amount, *start, size=0.6, labelled=False))
            self.animator.tween(self._sliding[-1], seconds, x=x, y=y)
        if moves:
            self._sound("chip")
            yield seconds
        self._sliding = []

    @staticmethod
    def _take(seat: Seat, amount: int, all_in: bool) -> None:
        seat.stack, seat.all_in = seat.stack - amount, all_in

    def _bet(self, seat: Seat, amount: int, all_in: bool) -> Script:
        self._take(seat, amount, all_in)
        yield from self._slide([(amount, centre(seat.place.plate), seat.chips_at)], 0.25)
        seat.bet += amount

    def _pay(self, shares: Sequence[tuple[Seat, int]], source: Point) -> Script:
        moves = [(amount, source, centre(seat.place.plate)) for seat, amount in shares]
        yield from self._slide(moves, 0.55)
        for seat, amount in shares:
            self._take(seat, -amount, all_in=False)

    def _collect(self, pot: int) -> Script:
        self.lit = set()
        moves = [
            (one.bet, one.chips_at, layout.POT_CHIPS) for one in self.seats.values() if one.bet
        ]
        for seat in self.seats.values():
            seat.bet, seat.label = 0, ""
        self.pot = pot
        yield from self._slide(moves, 0.4)

    def _act(self, event: Acted) -> Script:
        seat, self.lit = self.seats[event.seat], {event.seat}
        if event.amount:
            yield from self._bet(seat, event.amount, event.all_in)
        seat.say(
            words.action_label(event), LOSS if event.all_in else _COLOURS.get(event.move, WHITE)
        )
        if event.move is Move.FOLD:
            seat.folded = True
            yield from self._discard(seat)
        else:
            yield 0.35

    def _discard(self, seat: Seat) -> Script:
        """The person's own cards stay, shaded."""
        self._sound("deal")
        for sprite in seat.cards:
            if seat is self.own:
                self.animator.tween(sprite, 0.3, shade=1)
            else:
                x, y = (
                    sprite.x + (MIDDLE - sprite.x) / 4,
                    sprite.y + (layout.BOARD[1] - sprite.y) / 4,
                )
                self.animator.tween(sprite, 0.3, x=x, y=y, alpha=0)
        yield 0.3
        if seat is not self.own:
            seat.cards = []

    def _from_deck(self, card: Card | None, start: Pose, pose: Pose, size: float) -> CardSprite:
        sprite = CardSprite(card, *start, size=size, alpha=0)
        sprite.move(self.animator, pose, 0.35)
        self.animator.tween(sprite, 0.12, alpha=1)
        self._sound("deal")
        return sprite

    def _turn_over(self, sprites: Sequence[CardSprite]) -> Script:
        for sprite in sprites:
            if not sprite.face_up:
                sprite.flip(self.animator)
                self._sound("flip")
                yield 0.08
        yield 0.36

    def _deal_holes(self, order: Sequence[int], seen: SeatView) -> Script:
        count = seen.rules.game.hole_cards
        for index in range(count):
            for seat in (self.seats[number] for number in order):
                card, size = seen.hole[index] if seat is self.own else None, seat.place.size
                pose = row_poses(seat.place.cards, count, size)[index]
                seat.cards.append(self._from_deck(card, layout.DECK, pose, size))
                yield min(0.1, 0.4 / len(order))
        yield 0.25
        yield from self._turn_over(self.own.cards)

    def _deal_board(self, cards: Sequence[Card]) -> Script:
        self.lit = set()
        for seat in self.seats.values():
            seat.label = seat.label if seat.shown else ""
        for card, pose in zip(cards, layout.board_poses()[len(self.board) :], strict=False):
            start = pose._replace(x=pose.x + 150, angle=-15)
            self.board.append(self._from_deck(card, start, pose, layout.BOARD_SIZE))
            yield 0.12
        yield 0.2
        yield from self._turn_over(self.board)
        self._board_shown += tuple(cards)
        for number, seat in self.seats.items():
            if seat.shown:
                seat.say(str(self._hand_of(number)))
        yield 1.0 if any(seat.shown for seat in self.seats.values()) else 0.2

    def _put_in_middle(self, seat: Seat, point: Card) -> None:
        cards, place = seat.cards, [sprite.card for sprite in seat.cards].index(point)
        cards[1], cards[place] = cards[place], cards[1]
        seat.point = point
        self._form_v(seat)

    def _form_v(self, seat: Seat) -> None:
        form_v(self.animator, seat.cards, 1, seat.place.cards, inverted=seat.place.inverted)
        self._sound("deal")

    def _set_point(self, seat: Seat, seen: SeatView) -> Script:
        if seat is self.own and seen.point is not None:
            self.try_point(seen.point)
        else:
            self._form_v(seat)
        seat.say("Point set", HINT)
        yield 0.5

    def _open_hand(self, event: Shown) -> Script:
        seat, self.lit = self.seats[event.seat], {event.seat}
        if seat is not self.own:
            cards = [card for card in event.cards if card != event.point]
            cards[1:1] = [] if event.point is None else [event.point]
            for sprite, card in zip(seat.cards, cards, strict=True):
                sprite.card = card
        yield from self._turn_over(seat.cards)
        seat.shown, seat.point = True, event.point
        seat.say(str(self._hand_of(event.seat) or ""))
        yield 0.5

    def _settle(self, seen: SeatView) -> Script:
        """The side pots and then the main pot, each with the cards that win it."""
        pots = [list(shares) for _, shares in groupby(words.awards_of(seen), lambda one: one.pot)]
        self._side_pots = len(pots) - 1
        for shares in pots:
            self.lit = {share.seat for share in shares}
            hands = [self._hand_of(number) for number in self.lit if self.seats[number].shown]
            if five := list(dict.fromkeys(card for hand in hands if hand for card in hand.cards)):
                spotlight(self.animator, self._sprites(), five)
            favoured = any(self.seats[number] is self.own for number in self.lit)
            self.verdict = words.verdict(shares, self._names, several_pots=len(pots) > 1), favoured
            yield 1.1 if five else 0.2
            self.pot -= sum(share.amount for share in shares)
            self._side_pots = max(0, self._side_pots - 1)
            winnings = [(self.seats[share.seat], share.amount) for share in shares]
            yield from self._pay(winnings, layout.POT_CHIPS)
        for seat in self.seats.values():
            seat.all_in = False
        self.result = words.result(seen, self._names, self._before)
        if seen.seat is not None and (net := self.own.stack - self._before[seen.seat]):
            if net > 0 or not self.own.folded:
                self._sound("win" if net > 0 else "lose")
        yield 0.3
