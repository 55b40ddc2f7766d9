"""One round as it is seen: the cards, chips and lights on the felt, moved by the round's events."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from house.cards import Card, evaluate
from house.floor.limits import Limits
from house.game import Bet, Game, HandLine, Result, Round, TableKey
from house.game.hands import best_hand
from house.game.round import Acted, BoardDealt, DealerShown, Event, HoleDealt, Settled
from house.game.settlement import Reason, WagerResult
from pygame_table.housegame import layout, words
from pygame_table.housegame.layout import Spot, Spots
from pygame_table.housegame.printing import felt_picture, printing_for
from pygame_table.ui.animation import Animator, Script
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, Pose, form_v, row_poses, spotlight
from pygame_table.ui.chips import Amount, ChipStack
from pygame_table.ui.sound import Effect
from pygame_table.ui.suits import cards_text
from pygame_table.ui.theme import GOLD, HEIGHT, INK, MIDDLE, Point
from pygame_table.ui.widgets import banner, plate, tag


class TableView:
    def __init__(self, game: Game, limits: Limits, sound: Callable[[Effect], None]) -> None:
        self.animator = Animator()
        self.player: list[CardSprite] = []  # from left to right
        self.dealer: list[CardSprite] = []
        self.board: list[CardSprite] = []
        self.point: Card | None = None
        self.stakes: dict[Spot, ChipStack] = {}
        self.lit_lines: list[tuple[TableKey, HandLine]] = []
        self.result: Settled | None = None
        self.result_alpha = 0.0
        self._limits = limits
        self._sound = sound
        self._time = 0.0
        self._board_shown: tuple[Card, ...] = ()
        self._dealer_shown: DealerShown | None = None
        self._payouts: list[ChipStack] = []
        self._nets: dict[Spot, Fraction] = {}
        self._set_game(game)

    @property
    def busy(self) -> bool:
        return self.animator.busy

    @property
    def pulse(self) -> float:
        """Swings gently between 0 and 1, for whatever asks to be looked at."""
        return 0.5 + 0.5 * math.sin(self._time * 4)

    def update(self, seconds: float) -> None:
        self._time += seconds
        self.animator.update(seconds)

    def change_game(self, game: Game) -> None:
        """Lay another game's felt, which clears the table."""
        if game is not self.game and game != self.game:
            self._set_game(game)
            self._clear_round()
            self._clear_chips()

    def show_bet(self, bet: Bet) -> None:
        """Put these stakes on the spots, in place of whatever is there."""
        stacks = {} if self._nets else self.stakes
        self._clear_chips()
        for spot in self.spots.open_to_chips:
            if amount := spot.stake(bet):
                same = spot in stacks and stacks[spot].amount == amount
                self.stakes[spot] = stacks[spot] if same else self._dropped(amount, spot)

    def deal(self, played: Round) -> None:
        """Clear away the last round, and show this one as far as it has gone."""
        self.change_game(played.game)
        self.show_bet(played.seats[0].bet)
        self.animator.play(self._sweep())
        self.show(played, list(played.events))

    def show(self, played: Round, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case HoleDealt():
                    self.animator.play(self._deal_holes(event.cards))
                case BoardDealt():
                    self.animator.play(self._deal_board(event.cards))
                case Acted():
                    self.animator.play(self._act(event, played.seats[0].bet.ante))
                case DealerShown():
                    self.animator.play(self._show_dealer(event))
                case Settled():
                    self.animator.play(self._settle(event, words.dealer_of(played)))

    def show_at_once(self, played: Round) -> None:
        sound, self._sound = self._sound, lambda _: None
        self.deal(played)
        self.animator.finish()
        self._sound = sound

    def set_point(self, point: Card | None) -> None:
        """Bring a card to the middle of the V, in exchange for the one that is there."""
        if point is not None and point != self.point:
            place = [sprite.card for sprite in self.player].index(point)
            self.player[1], self.player[place] = self.player[place], self.player[1]
            form_v(self.animator, self.player, 1, layout.PLAYER)
            self.point = point
            self._sound("deal")

    def hand_plates(self) -> list[tuple[str, str, bool]]:
        """The player's hands so far: a caption, a name, and whether that hand is the better."""
        hole = [sprite.card for sprite in self.player if sprite.card is not None]
        board = self._board_shown
        if not hole or any(sprite.face_up < 1 for sprite in self.player):
            return []
        if len(hole) == 2:
            return [("Your hand", words.hand_name(hole, board), False)]
        if self.point is None:
            waiting = (
                board and (street := self.game.point_street) and len(board) < street.board_size
            )
            return (
                [("Best two so far", str(best_hand(hole, None, board)), False)] if waiting else []
            )
        pairs = (hole[:2], hole[1:])
        values = [evaluate((*pair, *board)) if board else 0 for pair in pairs]
        return [
            (cards_text(*pair), words.hand_name(pair, board), value == max(values) > 0)
            for pair, value in zip(pairs, values, strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        scale, canvas.v_backs = canvas.scale, self.game.player.cards == 3
        canvas.put(felt_picture(scale, self.printing), (MIDDLE, HEIGHT / 2))
        for key, line in self.lit_lines:
            self.printing.light(canvas, key, line, self.result_alpha * (0.9 + 0.1 * self.pulse))
        places = layout.HAND_PLATES if len(self.player) == 3 else [layout.TWO_CARD_PLATE]
        plates = zip(self.hand_plates(), places, strict=False)
        for (caption, name, better), at in plates:
            canvas.put(plate(scale, caption, name, width=256, height=80, lit=better), at)
        if shown := self._dealer_shown:
            caption = "Dealer qualifies" if shown.qualified else "Dealer does not qualify"
            caption = "Dealer" if self.game.dealer.qualifies is None else caption
            canvas.put(
                plate(scale, caption, str(shown.hand), width=290, height=88), layout.DEALER_PLATE
            )
        for stack in (*self._payouts, *self.stakes.values()):
            stack.draw(canvas)
        for spot, net in self._nets.items():
            label = tag(
                scale, words.net_text(net), size=26 * spot.size, colour=words.colour_of(net)
            )
            canvas.put(label, (spot.at[0], spot.at[1] - 76), alpha=self.result_alpha)
        for sprite in sorted(
            (*self.dealer, *self.board, *self.player), key=lambda one: one.glow > 0
        ):
            sprite.draw(canvas)
        if self.point is not None and self.player:
            label = tag(scale, "POINT", size=20, colour=INK, fill=GOLD)
            canvas.put(label, (MIDDLE, layout.PLAYER[1] + 132))
        if self.result:
            verdict = banner(scale, words.round_verdict(self.result).upper(), self.result.net > 0)
            canvas.put(verdict, layout.RIBBON, alpha=self.result_alpha)

    def _set_game(self, game: Game) -> None:
        self.game = game
        self.spots = Spots(game)
        self.printing = printing_for(game, self._limits)

    def _clear_chips(self) -> None:
        self.stakes, self._payouts, self._nets = {}, [], {}

    def _clear_round(self) -> None:
        self.player, self.dealer, self.board, self.lit_lines = [], [], [], []
        self.point = self.result = self._dealer_shown = None
        self._board_shown, self.result_alpha = (), 0

    def _stack(self, amount: Amount, spot: Spot, at: Point) -> ChipStack:
        return ChipStack(amount, *at, size=spot.size, values=self._limits.chips)

    def _dropped(self, amount: Amount, spot: Spot) -> ChipStack:
        stack = self._stack(amount, spot, (spot.at[0], spot.at[1] + 26))
        self.animator.tween(stack, 0.22, y=spot.at[1])
        return stack

    def _sweep(self) -> Script:
        if sprites := [*self.dealer, *self.board, *self.player]:
            self.animator.tween(self, 0.2, result_alpha=0)
            for sprite in sprites:
                self.animator.tween(sprite, 0.35, x=sprite.x - 120, alpha=0)
            yield 0.35
        self._clear_round()

    def _from_shoe(self, card: Card | None, pose: Pose, size: float) -> CardSprite:
        sprite = CardSprite(card, *layout.SHOE, size=size, alpha=0)
        sprite.move(self.animator, pose)
        self.animator.tween(sprite, 0.12, alpha=1)
        self._sound("deal")
        return sprite

    def _turn_over(self, sprites: Sequence[CardSprite]) -> Script:
        for sprite in sprites:
            sprite.flip(self.animator)
            self._sound("flip")
            yield 0.1
        yield 0.34

    def _deal_holes(self, cards: Sequence[Card]) -> Script:
        size = layout.PLAYER_SIZE
        for card, pose in zip(cards, row_poses(layout.PLAYER, len(cards), size), strict=True):
            self.player.append(self._from_shoe(card, pose, size))
            yield 0.12
        for pose in row_poses(layout.DEALER, self.game.dealer.cards, layout.DEALER_SIZE):
            self.dealer.append(self._from_shoe(None, pose, layout.DEALER_SIZE))
            yield 0.12
        yield 0.1
        yield from self._turn_over(self.player)

    def _deal_board(self, cards: Sequence[Card]) -> Script:
        for card, pose in zip(cards, layout.board_poses()[len(self.board) :], strict=False):
            self.board.append(self._from_shoe(card, pose, layout.BOARD_SIZE))
            yield 0.12
        yield 0.25
        yield from self._turn_over(self.board[-len(cards) :])
        self._board_shown += tuple(cards)
        yield 0.15

    def _act(self, event: Acted, ante: Amount) -> Script:
        move = event.choice.move
        self.set_point(event.choice.point)
        if move and move.size:
            spot = self.spots.of_raise(move.street)
            self.stakes[spot] = self._stack(move.size * ante, spot, layout.PLAYER_TRAY)
            self.animator.tween(self.stakes[spot], 0.45, x=spot.at[0], y=spot.at[1])
            self._sound("chip")
        yield 0.45

    def _show_dealer(self, shown: DealerShown) -> Script:
        for sprite, card in zip(self.dealer, shown.cards, strict=True):
            sprite.card = card
        yield from self._turn_over(self.dealer)
        if shown.point is not None:
            point = shown.cards.index(shown.point)
            self.dealer = form_v(self.animator, self.dealer, point, layout.DEALER, inverted=True)
            self._sound("deal")
            yield 0.5
        self._dealer_shown = shown
        yield 0.5

    def _settle(self, result: Settled, dealer: DealerShown) -> Script:
        spotlight(
            self.animator, [*self.dealer, *self.board, *self.player], winning_five(result, dealer)
        )
        yield 0.7
        for wager in result.wagers:
            if spot := self.spots.of_wager(wager):
                table = "pays_on_loss" if wager.reason is Reason.PAID_ON_LOSS else "pays"
                self._pay(spot, wager, TableKey(wager.wager, table))
        for wager in result.side_bets:
            key = TableKey("side_bets", wager.wager)
            self._pay(self.spots.of_side_bet(wager.wager), wager, key)
        self.result = result
        self.animator.tween(self, 0.4, result_alpha=1)
        self._sound("chip")
        if result.net:
            self._sound("win" if result.net > 0 else "lose")
        yield 0.6

    def _pay(self, spot: Spot, wager: WagerResult, table: TableKey) -> None:
        self._nets[spot] = wager.net
        if wager.line is not None:
            self.lit_lines.append((table, wager.line))
        if wager.net > 0:
            payout = self._stack(wager.net, spot, layout.HOUSE_TRAY)
            payout.labelled, payout.alpha = False, 0
            self._payouts.append(payout)
            self.animator.tween(payout, 0.15, alpha=1)
            self.animator.tween(payout, 0.6, x=spot.at[0] + spot.radius, y=spot.at[1] + 4)
        elif wager.net < 0:
            x, y = layout.HOUSE_TRAY
            self.animator.tween(self.stakes[spot], 0.6, x=x, y=y)
            self.animator.tween(self.stakes[spot], 0.3, delay=0.25, alpha=0)


def winning_five(result: Settled, dealer: DealerShown) -> tuple[Card, ...]:
    """The player's five, unless the round went to the dealer."""
    if result.hand is None or result.showdown is None:
        return dealer.hand.cards
    beaten = result.showdown.result is Result.LOSS
    lost = dealer.qualified or any(wager.reason is Reason.LOST for wager in result.wagers)
    return dealer.hand.cards if beaten and lost else result.hand.cards
