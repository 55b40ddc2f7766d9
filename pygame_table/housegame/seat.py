"""One seat as it is seen: its cards, its chips, its name and what each wager came to."""

from collections.abc import Sequence
from fractions import Fraction

from house.cards import Card, evaluate
from house.game import Bet, Game
from house.game.hands import best_hand
from house.game.round import Settled
from pygame_table.housegame import layout, words
from pygame_table.housegame.layout import SeatPlace, Spot, Spots
from pygame_table.ui.animation import Animator
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, form_v
from pygame_table.ui.chips import Amount, ChipStack
from pygame_table.ui.suits import cards_text
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, HINT, INK, MUTED, PANEL, Point, centre
from pygame_table.ui.widgets import plate, tag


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
        self._nets: dict[Spot, Fraction] = {}

    def clear_round(self) -> None:
        self.cards: list[CardSprite] = []  # from left to right
        self.point: Card | None = None
        self.doing = ""
        self.result: Settled | None = None

    def show_bet(self, bet: Bet) -> None:
        """Put these stakes on the spots, in place of whatever is there."""
        stacks = {} if self._nets else self.stakes
        self.clear_chips()
        for spot in self.spots.open_to_chips:
            if spot in stacks and stacks[spot].amount == spot.stake(bet):
                self.stakes[spot] = stacks[spot]
            elif amount := spot.stake(bet):
                self.put(amount, spot, (spot.at[0], spot.at[1] + 26), 0.22)

    def put(self, amount: Amount, spot: Spot, start: Point, seconds: float) -> None:
        self.stakes[spot] = self._stack(amount, spot, start)
        self._animator.tween(self.stakes[spot], seconds, x=spot.at[0], y=spot.at[1])

    def set_point(self, point: Card) -> None:
        """Bring a card to the middle of the V, in exchange for the one that is there."""
        place = [sprite.card for sprite in self.cards].index(point)
        self.cards[1], self.cards[place] = self.cards[place], self.cards[1]
        form_v(self._animator, self.cards, 1, self.place.at, reach=self.place.reach)
        self.point = point

    def pay(self, spot: Spot, net: Fraction) -> None:
        self.hits.pop(spot, None)
        self._nets[spot] = net
        if net > 0:
            payout = self._stack(net, spot, layout.HOUSE_TRAY)
            payout.labelled, payout.alpha = False, 0
            self._payouts.append(payout)
            self._animator.tween(payout, 0.15, alpha=1)
            aside = spot.radius * (0.35 if self.place.room else 1)
            self._animator.tween(payout, 0.6, x=spot.at[0] + aside, y=spot.at[1] + 4)
        elif net < 0:
            x, y = layout.HOUSE_TRAY
            self._animator.tween(self.stakes[spot], 0.6, x=x, y=y)
            self._animator.tween(self.stakes[spot], 0.3, delay=0.25, alpha=0)

    def hand_plates(self, board: Sequence[Card]) -> list[tuple[str, str, bool]]:
        """The hands so far: a caption, a name, and whether that hand is the better."""
        hole = [sprite.card for sprite in self.cards if sprite.card is not None]
        if not hole or any(sprite.face_up < 1 for sprite in self.cards):
            return []
        if len(hole) == 2:
            return [("Your hand", words.hand_name(hole, board), False)]
        if self.point is None:
            street = self._game.point_street
            waiting = board and street and len(board) < street.board_size
            return (
                [("Best two so far", str(best_hand(hole, None, board)), False)] if waiting else []
            )
        pairs = (hole[:2], hole[1:])
        values = [evaluate((*pair, *board)) if board else 0 for pair in pairs]
        return [
            (cards_text(*pair), words.hand_name(pair, board), value == max(values) > 0)
            for pair, value in zip(pairs, values, strict=True)
        ]

    def draw(
        self, canvas: Canvas, board: Sequence[Card], result_alpha: float, *, lit: bool
    ) -> None:
        hands, (x, _), scale = self.hand_plates(board), self.place.at, canvas.scale
        places = layout.HAND_PLATES if len(self.cards) == 3 else [layout.TWO_CARD_PLATE]
        for (caption, name, better), at in zip(
            hands, [] if self.place.room else places, strict=False
        ):
            canvas.put(plate(scale, caption, name, width=256, height=80, lit=better), at)
        self._draw_chips(canvas, result_alpha)
        pointed = self.point is not None and bool(self.cards)
        for sprite in sorted(
            self.cards, key=lambda one: one.card == self.point if self.place.room else one.glow > 0
        ):
            sprite.draw(canvas)
        if not self.place.room:
            if pointed:
                canvas.put(
                    tag(scale, "POINT", size=20, colour=INK, fill=GOLD), (x, self.place.foot + 6)
                )
            return
        best = max(hands, key=lambda hand: hand[2])[1] if hands else ""
        if label := self.doing if self.doing == "Fold" else best or self.doing:
            canvas.put(tag(scale, label, size=18, colour=CREAM), (x, self.place.foot + 10))
        colour, name = MUTED if self.hidden else BRIGHT_GOLD, self.name
        if self.result and result_alpha > 0.5:
            colour = words.colour_of(self.result.net)
            name += f"  {words.net_text(self.result.net)}"
        ink, fill = (INK, colour) if lit else (colour, PANEL)
        canvas.put(tag(scale, name, size=23, colour=ink, fill=fill), centre(self.place.plate))

    def _draw_chips(self, canvas: Canvas, result_alpha: float) -> None:
        for spot, stack in self.stakes.items():
            stack.labelled = not (self.place.room and (spot in self._nets or spot in self.hits))
        for stack in (*self._payouts, *self.stakes.values()):
            stack.draw(canvas)
        for spot in (*self.hits, *self._nets):
            size = max(17, 26 * spot.size)
            at = (spot.at[0], spot.at[1] + (spot.radius * 0.76 if self.place.room else -76))
            if (net := self._nets.get(spot)) is None:
                label = tag(canvas.scale, self.hits[spot], size=size, colour=INK, fill=HINT)
                canvas.put(label, at)
            else:
                label = tag(
                    canvas.scale, words.net_text(net), size=size, colour=words.colour_of(net)
                )
                canvas.put(label, at, alpha=result_alpha)

    def _stack(self, amount: Amount, spot: Spot, at: Point) -> ChipStack:
        size = spot.size * (1.15 if self.place.room else 1)
        return ChipStack(amount, *at, size=size, values=self._chips)
