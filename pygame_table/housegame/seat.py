"""One seat as it is seen: its cards, its chips, its name and what each wager came to."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from house.cards import Card
from house.floor.money import format_credits
from house.floor.situations import whole_hand
from house.game import Bet, Game
from house.game.deal import HandRule
from house.game.round import Settled
from pygame_table.housegame import layout, words
from pygame_table.housegame.layout import SeatPlace
from pygame_table.housegame.results import Payment
from pygame_table.housegame.spots import Spot, Spots
from pygame_table.ui.animation import Animator
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, form_v
from pygame_table.ui.chips import Amount, ChipStack
from pygame_table.ui.suits import cards_text
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, HINT, INK, MUTED, PANEL, Point, centre
from pygame_table.ui.widgets import plate, tag

_SIDE_BY_SIDE = 440  # the least room in which a V's two hands are named on one line


class NamedHand(NamedTuple):
    caption: str
    name: str
    better: bool = False  # whether it is the hand of a V that counts


class HouseSeat:
    """A computer's cards are `hidden` until the showdown."""

    def __init__(
        self,
        game: Game,
        place: SeatPlace,
        name: str,
        *,
        hidden: bool,
        animator: Animator,
        chips: Sequence[Amount],
    ) -> None:
        self.place, self.name, self.hidden = place, name, hidden
        self.spots = Spots(game, place)
        self._game, self._animator, self._chips = game, animator, chips
        self.clear_chips()
        self.clear_round()

    def clear_chips(self) -> None:
        self.stakes: dict[Spot, ChipStack] = {}
        self.hits: dict[Spot, str] = {}  # side bets that have won and are not yet paid
        self._payouts: list[ChipStack] = []
        self._payments: dict[Spot, Payment] = {}

    def clear_round(self) -> None:
        self.cards: list[CardSprite] = []  # from left to right
        self.point: Card | None = None
        self.doing = self.envy = ""
        self.folded = False
        self.result: Settled | None = None

    def show_bet(self, bet: Bet) -> None:
        """Put these stakes on the spots, in place of whatever is there."""
        stacks = {} if self._payments else self.stakes
        self.clear_chips()
        for spot in self.spots.open_to_chips:
            if spot in stacks and stacks[spot].amount == spot.stake(bet):
                self.stakes[spot] = stacks[spot]
            elif amount := spot.stake(bet):
                self.put(amount, spot, (spot.at[0], spot.at[1] + 26), 0.22)

    def put(self, amount: Amount, spot: Spot, start: Point, seconds: float) -> None:
        self.stakes[spot] = self._stack(amount, spot, start)
        self._animator.tween(self.stakes[spot], seconds, x=spot.at[0], y=spot.at[1])

    def take_back(self, spot: Spot, to: Point) -> None:
        self._send(self.stakes.pop(spot), to)

    def set_point(self, point: Card) -> None:
        """Bring a card to the middle of the V, in exchange for the one that is there."""
        place = [sprite.card for sprite in self.cards].index(point)
        self.cards[1], self.cards[place] = self.cards[place], self.cards[1]
        form_v(self._animator, self.cards, 1, self.place.at, reach=self.place.reach)
        self.point = point

    def pay(self, spot: Spot, payment: Payment) -> None:
        self.hits.pop(spot, None)
        self._payments[spot], net = payment, payment.amount
        if net > 0:
            payout = self._stack(net, spot, layout.HOUSE_TRAY)
            payout.labelled, payout.alpha = False, 0
            self._payouts.append(payout)
            self._animator.tween(payout, 0.15, alpha=1)
            aside = spot.radius * (1 if self.place.alone and spot.width > 170 else 0.35)
            self._animator.tween(payout, 0.6, x=spot.at[0] + aside, y=spot.at[1] + 4)
        elif net < 0:
            self.stakes[spot].amount += net  # a surrender leaves part of it
            self._send(self._stack(-net, spot, spot.at), layout.HOUSE_TRAY)

    def _send(self, stack: ChipStack, to: Point) -> None:
        self._payouts.append(stack)
        self._animator.tween(stack, 0.6, x=to[0], y=to[1])
        self._animator.tween(stack, 0.3, delay=0.25, alpha=0)

    def hand_plates(self, board: Sequence[Card]) -> list[NamedHand]:
        """The hands so far. A V has two, from left to right, once its point is set."""
        game, hole = self._game, [sprite.card for sprite in self.cards if sprite.card is not None]
        if len(hole) < game.player.cards or any(sprite.face_up < 1 for sprite in self.cards):
            return []
        if game.player.rule is not HandRule.V:
            return [NamedHand("Your hand", words.held_name(game, hole, board))]
        if self.point is None:
            street = game.point_street
            if board and street is not None and len(board) < game.board.size_on(street):
                return [NamedHand("Best two so far", words.held_name(game, hole, board))]
            return []
        best = whole_hand(game, hole, self.point, board)
        return [
            NamedHand(
                cards_text(*two),
                words.held_name(game, two, board),
                best is not None and whole_hand(game, two, None, board) == best,
            )
            for two in game.player.rule.holdings(hole, self.point)
        ]

    def draw(
        self, canvas: Canvas, board: Sequence[Card], result_alpha: float, *, lit: bool
    ) -> None:
        for stack in (*self._payouts, *self.stakes.values()):
            stack.draw(canvas)
        self._draw_badges(canvas, result_alpha)
        if self.place.alone:
            self._draw_alone(canvas, self.hand_plates(board))
        else:
            for sprite in sorted(self.cards, key=lambda one: one.card == self.point):
                sprite.draw(canvas)
            self._draw_hand_tags(canvas, self.hand_plates(board))
            self._draw_name(canvas, result_alpha, lit=lit)

    def _draw_alone(self, canvas: Canvas, hands: Sequence[NamedHand]) -> None:
        for hand, at in zip(reversed(hands), reversed(layout.HAND_PLATES), strict=False):
            picture = plate(canvas.scale, *hand[:2], width=256, height=80, lit=hand.better)
            canvas.put(picture, at)
        overlapping = self.place.spacing < 1
        for sprite in sorted(self.cards, key=lambda one: one.glow > 0 and not overlapping):
            sprite.draw(canvas)
        if self.point is not None:
            label = tag(canvas.scale, "POINT", size=20, colour=INK, fill=GOLD)
            canvas.put(label, (self.place.at[0], self.place.foot + 6))

    def _draw_hand_tags(self, canvas: Canvas, hands: Sequence[NamedHand]) -> None:
        """A person has both hands of a V named, and a computer the better one."""
        x, y, room = self.place.at[0], self.place.foot + 14, self.place.room - 16
        if self.folded or not hands:
            hands = [NamedHand("", self.doing)] if self.doing else []
        elif self.hidden:
            hands = [max(hands, key=lambda hand: hand.better)._replace(better=False)]
        size, places = 20 if room >= _SIDE_BY_SIDE else 18, [(x, y), (x, y + 25)]
        if len(hands) == 2 and room >= _SIDE_BY_SIDE:
            room = min(room, 490) / 2
            places = [(x - room / 2, y + 6), (x + room / 2, y + 6)]
        for hand, at in zip(hands, places, strict=False):
            ink, fill = (INK, BRIGHT_GOLD) if hand.better else (CREAM, PANEL)
            label = tag(canvas.scale, hand.name, size=size, colour=ink, fill=fill, widest=room - 2)
            canvas.put(label, at)
        if self.envy:
            label = tag(canvas.scale, self.envy, size=22, colour=INK, fill=HINT, widest=room)
            canvas.put(label, (x, self.place.pod[1] - 22))

    def _draw_name(self, canvas: Canvas, result_alpha: float, *, lit: bool) -> None:
        colour, name = MUTED if self.hidden else BRIGHT_GOLD, self.name
        if self.result and result_alpha > 0.5:
            colour = words.colour_of(self.result.net)
            name += f"  {words.net_text(self.result.net) if self.result.net else 'Even'}"
        ink, fill = (INK, colour) if lit else (colour, PANEL)
        label = tag(canvas.scale, name, size=23, colour=ink, fill=fill, widest=self.place.room - 16)
        canvas.put(label, centre(self.place.plate))

    def badge_place(self, spot: Spot) -> Point:
        """Where a spot's result goes: above a large spot, and on a small one, clear of its name."""
        x, y = spot.at
        return (x, y - 76) if self.place.alone else (x, y + spot.radius - 12)

    def _draw_badges(self, canvas: Canvas, result_alpha: float) -> None:
        for spot in self.spots.all:
            size = max(17, 26 * spot.size) if self.place.alone else max(17, 30 * spot.size)
            badge = partial(tag, canvas.scale, size=size, widest=spot.width + 6)
            at = self.badge_place(spot)
            if payment := self._payments.get(spot):
                colour = words.colour_of(payment.amount)
                canvas.put(badge(payment.text, colour=colour), at, alpha=result_alpha)
            elif spot in self.hits:
                canvas.put(badge(self.hits[spot], colour=INK, fill=HINT), at)
            elif spot in self.stakes and not self.place.alone:
                stake = self.stakes[spot].amount
                if stake not in self._chips:  # a single chip shows its own value
                    canvas.put(badge(format_credits(stake)), at)

    def _stack(self, amount: Amount, spot: Spot, at: Point) -> ChipStack:
        size = spot.size if self.place.alone else spot.size * 1.15
        return ChipStack(amount, *at, size=size, values=self._chips, labelled=self.place.alone)
