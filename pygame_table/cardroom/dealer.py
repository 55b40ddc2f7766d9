"""Turns a hand's public events into motion on the table."""

from collections.abc import Callable, Sequence

from house.cardroom import ActionKind, SeatView
from house.cardroom.events import (
    Awarded,
    Collected,
    Event,
    Forced,
    HoleCardsDealt,
    Mucked,
    PlayerActed,
    PointSet,
    Posted,
    Returned,
    Shown,
    StreetDealt,
)
from house.cards import Card
from pygame_table.cardroom import layout, words
from pygame_table.cardroom.seats import Company, SeatSprite
from pygame_table.cardroom.view import RoomView
from pygame_table.ui.animation import Animator, Script
from pygame_table.ui.cards import CardSprite, Pose, form_v, row_poses, spotlight
from pygame_table.ui.chips import ChipStack
from pygame_table.ui.sound import Effect
from pygame_table.ui.theme import BRIGHT_GOLD, HINT, LOSS, MUTED, WHITE, Point, centre

_COLOURS = {ActionKind.FOLD: MUTED, ActionKind.BET: BRIGHT_GOLD, ActionKind.RAISE: BRIGHT_GOLD}
_NEWS_SECONDS = 1.8


class Dealer:
    def __init__(self, view: RoomView, sound: Callable[[Effect], None]) -> None:
        self.view, self.animator = view, Animator()
        self._sound = sound

    @property
    def busy(self) -> bool:
        return self.animator.busy

    def deal(self, seen: SeatView, company: Company) -> None:
        """Clear away the last hand, and show this one as far as it has gone."""
        self.animator.play(self._sweep(seen, company))
        self.show(seen, seen.events)

    def show(self, seen: SeatView, events: Sequence[Event]) -> None:
        self.animator.play(self._play(seen, events))

    def announce(self, news: str) -> None:
        """Queue an announcement. The game waits while it is on view."""

        def script() -> Script:
            yield self.mention(news)

        self.animator.play(script())

    def mention(self, news: str) -> float:
        """Show it at once, without pausing the game. Returns its time on view, at any speed."""
        seconds = _NEWS_SECONDS * self.animator.speed
        self.view.news, self.view.news_alpha = news, 1
        self.animator.tween(self.view, 0.2, delay=seconds, news_alpha=0)
        return seconds

    def pause(self, seconds: float) -> None:
        self.animator.play(iter([seconds]))

    def catch_up(self) -> None:
        """Jump, in silence, to the end of all that is waiting to be shown."""
        sound, self._sound = self._sound, lambda _: None
        self.animator.finish()
        self._sound = sound

    def try_point(self, point: Card) -> None:
        """Bring a card to the middle of the person's V, in exchange for the one that is there."""
        own = self.view.own
        if point != own.point:
            place = [sprite.card for sprite in own.cards].index(point)
            own.cards[1], own.cards[place] = own.cards[place], own.cards[1]
            own.point = point
            self._form_v(own)

    def _sweep(self, seen: SeatView, company: Company) -> Script:
        view = self.view
        if sprites := view.sprites:
            for sprite in sprites:
                self.animator.tween(sprite, 0.3, alpha=0)
            yield 0.3
        view.seat_players(company)
        x, y = view.seats[seen.positions.button].place.button
        self.animator.tween(view, 0.4, button_x=x, button_y=y)

    def _play(self, seen: SeatView, events: Sequence[Event]) -> Script:
        view = self.view
        view.seen = seen
        for event in events:
            yield from self._event(event, seen)
            if line := words.narrate(event, view.names, seen._replace(board=view.board_shown)):
                view.log.append(line)
            yield self._time_to_read(event)
        if any(isinstance(event, Awarded) for event in events):
            yield from self._settle(seen)
        elif seen.to_act is not None:
            view.lit = {seen.to_act}

    def _time_to_read(self, event: Event) -> float:
        if isinstance(event, StreetDealt):
            return 1.0 if any(seat.shown for seat in self.view.seats.values()) else 0.2
        return 0.45 if isinstance(event, PlayerActed | PointSet | Shown | Mucked) else 0

    def _event(self, event: Event, seen: SeatView) -> Script:
        view = self.view
        if isinstance(event, PlayerActed | PointSet | Shown | Mucked):
            view.lit = {event.seat}
        match event:
            case Posted(number, Forced.ANTE, amount, all_in):
                view.seats[number].pay(amount, all_in=all_in)
                view.pot += amount
            case Posted(number, forced, amount, all_in):
                yield from self._bet(view.seats[number], amount, all_in=all_in)
                view.seats[number].say(forced.capitalize())
            case HoleCardsDealt(order):
                yield from self._deal_holes(order, seen)
            case PlayerActed():
                yield from self._act(view.seats[event.seat], event)
            case PointSet(number):
                self._set_point(view.seats[number], seen)
            case Returned(number, amount):
                seat = view.seats[number]
                seat.bet -= min(amount, seat.bet)
                yield from self._push([(seat, amount)], seat.chips_at)
            case Collected(pot):
                yield from self._collect(pot, seen)
            case StreetDealt(_, cards):
                yield from self._deal_board(cards)
            case Shown():
                yield from self._open_hand(view.seats[event.seat], event)
            case Mucked(number):
                view.seats[number].say("Mucks", MUTED)
                self._shade(view.seats[number])

    # Chips

    def _slide(self, moves: Sequence[tuple[int, Point, Point]], seconds: float) -> Script:
        for amount, start, (x, y) in moves:
            self.view.sliding.append(chips := ChipStack(amount, *start, size=0.6, labelled=False))
            self.animator.tween(chips, seconds, x=x, y=y)
        if moves:
            self._sound("chip")
            yield seconds
        self.view.sliding = []

    def _bet(self, seat: SeatSprite, amount: int, *, all_in: bool) -> Script:
        seat.pay(amount, all_in=all_in)
        yield from self._slide([(amount, centre(seat.place.plate), seat.chips_at)], 0.25)
        seat.bet += amount

    def _push(self, shares: Sequence[tuple[SeatSprite, int]], source: Point) -> Script:
        moves = [(amount, source, centre(seat.place.plate)) for seat, amount in shares]
        yield from self._slide(moves, 0.55)
        for seat, amount in shares:
            seat.pay(-amount, all_in=False)

    def _collect(self, pot: int, seen: SeatView) -> Script:
        view, seats = self.view, self.view.seats.values()
        moves = [(seat.bet, seat.chips_at, layout.POT_CHIPS) for seat in seats if seat.bet]
        for seat in seats:
            seat.bet, seat.label = 0, ""
        view.lit, view.pot = set(), pot
        if sum(one.amount for one in seen.pots) == pot:
            view.side_pots = sum(one.amount for one in seen.pots[1:])
        else:  # the hand has run on to its end
            view.side_pots = sum(e.amount for e in seen.events if isinstance(e, Awarded) and e.pot)
        yield from self._slide(moves, 0.4)

    def _act(self, seat: SeatSprite, event: PlayerActed) -> Script:
        if event.amount:
            yield from self._bet(seat, event.amount, all_in=event.all_in)
        colour = LOSS if event.all_in else _COLOURS.get(event.move, WHITE)
        seat.say(words.action_label(event), colour)
        if event.move is ActionKind.FOLD:
            seat.folded = True
            if seat is self.view.own:
                self._shade(seat)
            else:
                self._discard(seat)

    # Cards

    def _shade(self, seat: SeatSprite) -> None:
        for sprite in seat.cards:
            self.animator.tween(sprite, 0.3, shade=1)

    def _discard(self, seat: SeatSprite) -> None:
        self._sound("deal")
        for sprite in seat.cards:
            x, y = (3 * sprite.x + layout.BOARD[0]) / 4, (3 * sprite.y + layout.BOARD[1]) / 4
            self.animator.tween(sprite, 0.35, x=x, y=y, alpha=0)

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
        count, own = seen.rules.game.hole_cards, self.view.own
        for index in range(count):
            for seat in (self.view.seats[number] for number in order):
                card, size = seen.hole[index] if seat is own else None, seat.place.size
                pose = row_poses(seat.place.cards, count, size)[index]
                seat.cards.append(self._from_deck(card, layout.DECK, pose, size))
                yield min(0.1, 0.4 / len(order))
        yield 0.25
        yield from self._turn_over(own.cards)

    def _deal_board(self, cards: Sequence[Card]) -> Script:
        view = self.view
        view.lit = set()
        for seat in view.seats.values():
            seat.label = seat.label if seat.shown else ""
        for card, pose in zip(cards, layout.room_board_poses()[len(view.board) :], strict=False):
            start = pose._replace(x=pose.x + 150, angle=-15)
            view.board.append(self._from_deck(card, start, pose, layout.BOARD_SIZE))
            yield 0.12
        yield 0.2
        yield from self._turn_over(view.board)
        view.board_shown += tuple(cards)
        for number, seat in view.seats.items():
            if seat.shown:
                seat.say(words.short_name(view.hand_of(number)))

    def _form_v(self, seat: SeatSprite) -> None:
        form_v(self.animator, seat.cards, 1, seat.place.cards, inverted=seat.place.inverted)
        self._sound("deal")

    def _set_point(self, seat: SeatSprite, seen: SeatView) -> None:
        if seat is self.view.own and seen.point is not None:
            self.try_point(seen.point)
        else:
            self._form_v(seat)
        seat.say("Point set", HINT)

    def _open_hand(self, seat: SeatSprite, event: Shown) -> Script:
        if seat is not self.view.own:
            cards = [card for card in event.cards if card != event.point]
            if event.point is not None:
                cards.insert(1, event.point)
            for sprite, card in zip(seat.cards, cards, strict=True):
                sprite.card = card
        yield from self._turn_over(seat.cards)
        seat.shown = True
        seat.say(words.short_name(self.view.hand_of(event.seat)))

    # The result

    def _settle(self, seen: SeatView) -> Script:
        """The side pots and then the main pot, each with the cards that win it."""
        view, pots = self.view, words.pots_won(seen)
        for shares in pots:
            winners = {share.seat: view.seats[share.seat] for share in shares}
            hands = [view.hand_of(number) for number, seat in winners.items() if seat.shown]
            if best := list(dict.fromkeys(card for hand in hands if hand for card in hand.cards)):
                spotlight(self.animator, view.sprites, best)
            verdict = words.pot_verdict(shares, view.names, several_pots=len(pots) > 1)
            view.lit, view.verdict = set(winners), (verdict, view.own in winners.values())
            yield 1.1 if best else 0.2
            view.pot -= sum(share.amount for share in shares)
            winnings = [(winners[share.seat], share.amount) for share in shares]
            yield from self._push(winnings, layout.POT_CHIPS)
        for seat in view.seats.values():
            seat.set_stack(seat.stack)
        view.result = words.result(seen, view.names, view.starting_stacks)
        if seen.seat is not None and not view.own.folded:
            self._sound("win" if view.own.stack >= view.starting_stacks[seen.seat] else "lose")
        yield 0.3
