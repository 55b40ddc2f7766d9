"""One round as it is seen: the cards, chips and lights on the felt, moved by the round's events."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import zip_longest

from house.cards import Card, HandValue
from house.floor.limits import Limits, put_out
from house.floor.money import format_meter
from house.floor.records import MeterAmounts, Record
from house.floor.seating import ALONE, Sitters, people
from house.floor.situations import dealer_of, paid_lines, whole_hand
from house.game import Bet, Game, MoveKind, Result, Round, TableKey
from house.game.amounts import format_sum
from house.game.deal import HandRule, Street
from house.game.lines import Line
from house.game.round import Acted, BoardDealt, DealerShown, Event, Settled
from house.game.settlement import Reason
from house.game.side_bets import OnFold
from house.game.words import capital
from pygame_table.housegame import layout, results, words
from pygame_table.housegame.blocks import meter_picture
from pygame_table.housegame.celebration import Celebration
from pygame_table.housegame.printing import felt_picture, printing_for
from pygame_table.housegame.seat import HouseSeat, NamedHand
from pygame_table.ui.animation import Animator, Script
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, Pose, form_v, spotlight
from pygame_table.ui.sound import Effect
from pygame_table.ui.theme import HEIGHT, MIDDLE, UNBRANDED, Brand, centre
from pygame_table.ui.widgets import banner, plate

_AFTER_A_FOLD = 2.5  # times the speed, once no person's main bet is left


@dataclass
class _MeterDisplay:
    cents: float


class TableView:
    """`focus` is the seat whose story is told: its cards are `player`, and so on."""

    def __init__(
        self,
        game: Game,
        limits: Limits,
        sound: Callable[[Effect], None],
        sitters: Sitters = ALONE,
        brand: Brand = UNBRANDED,
    ) -> None:
        self.animator = Animator()
        self.celebration: Celebration | None = None
        self._limits, self._sound, self._brand = limits, sound, brand
        self._time = 0.0
        self._coached = False
        self._lay(game, sitters)

    @property
    def busy(self) -> bool:
        return self.animator.busy

    @property
    def pulse(self) -> float:
        """Swings gently between 0 and 1, for whatever asks to be looked at."""
        return 0.5 + 0.5 * math.sin(self._time * 4)

    @property
    def player(self) -> list[CardSprite]:
        return self.seats[self.focus].cards

    @property
    def point(self) -> Card | None:
        return self.seats[self.focus].point

    @property
    def result(self) -> Settled | None:
        return self.seats[self.focus].result

    def hand_plates(self) -> list[NamedHand]:
        return self.seats[self.focus].hand_plates(self._board_shown)

    def meter_text(self, key: tuple[str, str]) -> str:
        """What a meter's window shows now; nothing until it has been given an amount."""
        if key not in self._meters:
            return ""
        amount = Fraction(round(self._meters[key].cents), 100)
        return format_meter(amount, self.game.side_bet(key[0]).currency)

    def update(self, seconds: float) -> None:
        self._time += seconds
        watching = any(not seat.folded for seat in self._dealt if not seat.hidden)
        quick = self._dealt and not watching and not self.celebration
        self.animator.update(seconds * (_AFTER_A_FOLD if quick else 1))

    def finish(self) -> None:
        """Jump, in silence, to where the animation would end."""
        sound, self._sound = self._sound, lambda _: None
        self.animator.finish()
        self._sound = sound

    def change_game(self, game: Game, sitters: Sitters = ALONE) -> None:
        """Lay another felt, which clears the table."""
        if sitters != self.sitters or (game is not self.game and game != self.game):
            self._lay(game, sitters)

    def make_room_for_coach(self, coached: bool) -> None:
        if coached != self._coached:
            self._coached = coached
            self._print()

    def show_bets(self, bets: Mapping[int, Bet]) -> None:
        """Put these stakes on the seats' spots, in place of whatever is there."""
        for number, seat in enumerate(self.seats):
            seat.show_bet(bets.get(number, Bet(0)))

    def show_meters(self, amounts: MeterAmounts) -> None:
        for names, amount in amounts.items():
            cents = math.floor(amount * 100)
            self.animator.tween(
                self._meters.setdefault(names, _MeterDisplay(cents)), 1.4, cents=cents
            )

    def deal(self, played: Round, record: Record) -> None:
        """Clear away the last round, and show this one as far as it has gone."""
        self.change_game(played.game, record.sitters)
        self.show_bets({one.seat: one.bet for one in record.seats})
        self.animator.play(self._deal_holes(played, [one.seat for one in record.seats]))
        self.show_meters(record.meters_at_stake)
        self.show(played, list(played.events))

    def show(self, played: Round, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case BoardDealt():
                    self.animator.play(self._deal_board(played, event))
                case Acted():
                    self.animator.play(self._act(event, played.seats[event.seat].bet))
                case Settled(seat=0):
                    self.animator.play(self._show_down(dealer_of(played)))
                    self.animator.play(self._settle(played))

    def show_at_once(self, played: Round, record: Record) -> None:
        self.deal(played, record)
        self.finish()

    def set_point(self, point: Card | None, seat: HouseSeat | None = None) -> None:
        seat = seat or self.seats[self.focus]
        if point is not None and point != seat.point:
            seat.set_point(point)
            self._sound("deal")

    def draw(self, canvas: Canvas) -> None:
        canvas.v_backs = self.printing.player_has_v
        canvas.put(felt_picture(canvas.scale, self.printing), (MIDDLE, HEIGHT / 2))
        for key, line in self.lit_lines:
            self.printing.light(canvas, key, line, 0.9 + 0.1 * self.pulse)
        overlapping = self.printing.plan.dealer.spacing < 1 and not self.printing.dealer_has_v
        for sprite in sorted(
            (*self.dealer, *self.board), key=lambda one: one.glow > 0 and not overlapping
        ):
            sprite.draw(canvas)
        for number, seat in enumerate(self.seats):
            seat.draw(canvas, self._board_shown, self.result_alpha, lit=number == self.focus)
        self._draw_news(canvas)
        if self.celebration:
            self.celebration.draw(canvas)
        self._draw_meters(canvas)

    def _draw_meters(self, canvas: Canvas) -> None:
        for block in self.printing.blocks:
            for place, name in enumerate(block.meters):
                box = block.meter_box(place)
                if amount := self.meter_text((block.title, name)):
                    canvas.put(meter_picture(canvas.scale, name, amount, *box[2:]), centre(box))

    def _draw_news(self, canvas: Canvas) -> None:
        scale, plan = canvas.scale, self.printing.plan
        if not plan.alone:
            small = partial(banner, scale * 0.8, widest=(plan.ribbon_width + 44) / 0.8)
            if self._dealer_said:
                said = f"{self._dealer_said[0]}: {self._dealer_said[1].lower()}"
                canvas.put(small(said, False), plan.dealer_plate)
            elif self.result:
                verdict = small(self.verdict.upper(), self.result.net > 0)
                canvas.put(verdict, plan.ribbon, alpha=self.result_alpha)
            elif self.announcement:
                canvas.put(small(self.announcement, True, early=True), plan.ribbon)
            return
        if self._dealer_said:
            canvas.put(plate(scale, *self._dealer_said, width=290, height=88), plan.dealer_plate)
        if self.result:
            verdict = banner(scale, self.verdict.upper(), self.result.net > 0)
            canvas.put(verdict, plan.ribbon, alpha=self.result_alpha)
        elif self.announcement:
            canvas.put(banner(scale, self.announcement, True, early=True), plan.ribbon)

    def _lay(self, game: Game, sitters: Sitters) -> None:
        self.game, self.sitters, persons = game, sitters, people(sitters)
        self._print()
        self.seats = [
            HouseSeat(
                game,
                place,
                words.seat_name(sitters, number),
                hidden=number not in persons,
                animator=self.animator,
                chips=self._limits.chips,
            )
            for number, place in enumerate(self.printing.plan.places)
        ]
        self.focus = min(persons)
        self._meters: dict[tuple[str, str], _MeterDisplay] = {}
        self._clear_round()

    def _print(self) -> None:
        self.printing = printing_for(
            self.game, self._limits, self.sitters, self._brand, coached=self._coached
        )

    def _clear_round(self) -> None:
        self.dealer: list[CardSprite] = []
        self.board: list[CardSprite] = []
        self.lit_lines: list[tuple[TableKey, Line]] = []
        self.announcement = self.verdict = ""
        self.result_alpha = 0.0
        self._board_shown: tuple[Card, ...] = ()
        self._dealer_said: tuple[str, str] | None = None
        self._dealt: list[HouseSeat] = []  # in the round's own order
        for seat in self.seats:
            seat.clear_round()

    def _from_shoe(self, card: Card | None, pose: Pose, size: float) -> CardSprite:
        sprite = CardSprite(card, *layout.SHOE, size=size, alpha=0)
        sprite.move(self.animator, pose, 0.34)
        self.animator.tween(sprite, 0.12, alpha=1)
        self._sound("deal")
        return sprite

    def _turn_over(self, sprites: Sequence[CardSprite]) -> Script:
        for sprite in sprites:
            sprite.flip(self.animator)
            self._sound("flip")
            yield min(0.05, 0.3 / len(sprites))
        yield 0.4 if sprites else 0

    def _deal_holes(self, played: Round, seats: Sequence[int]) -> Script:
        sprites = [*self.dealer, *self.board, *(one for seat in self.seats for one in seat.cards)]
        if sprites:
            self.animator.tween(self, 0.2, result_alpha=0)
            for sprite in sprites:
                self.animator.tween(sprite, 0.25, x=sprite.x - 120, alpha=0)
            yield 0.25
        self._clear_round()
        self._dealt, plan = [self.seats[seat] for seat in seats], self.printing.plan
        for seat, one in zip(self._dealt, played.seats, strict=True):
            hole = one.hole
            if self.game.player.rule is HandRule.ANY:
                hole = _tidied(hole, whole_hand(self.game, hole, None, ()))
            for card, pose in zip(hole, seat.place.poses, strict=True):
                seat.cards.append(self._from_shoe(card, pose, seat.place.size))
                yield 0.07 if plan.alone else 0.035
        for card, pose in zip_longest(played.shown, plan.dealer.poses):
            self.dealer.append(self._from_shoe(card, pose, plan.dealer.size))
            yield 0.07
        open_cards = [one for seat in self._dealt if not seat.hidden for one in seat.cards]
        yield from self._turn_over([*open_cards, *self.dealer[: len(played.shown)]])
        yield from self._announce(played, self.game.board.streets[0])

    def _deal_board(self, played: Round, dealt: BoardDealt) -> Script:
        plan = self.printing.plan
        for card, pose in zip(dealt.cards, plan.board_poses[len(self.board) :], strict=False):
            self.board.append(self._from_shoe(card, pose, plan.board_size))
            yield 0.07
        yield 0.1
        yield from self._turn_over(self.board[-len(dealt.cards) :])
        self._board_shown += dealt.cards
        if self.game.board.after(dealt.street) is not None:
            yield from self._announce(played, dealt.street)

    def _announce(self, played: Round, street: Street) -> Script:
        """The side bets that have just won, as soon as their cards are out."""
        for place, seat in enumerate(self._dealt):
            for hit in () if seat.hidden else results.hits_on(played, place, street):
                spot = seat.spots.of_side_bet(hit.key.slot)
                seat.hits[spot] = hit.printed if seat.place.alone else "Hit"
                self.lit_lines.append((hit.key, hit.line))
                self._accent(seat, hit.cards)
                self.announcement = hit.announcement
                self._sound("hit")
                yield 0.7

    def _accent(self, seat: HouseSeat, cards: Sequence[Card]) -> None:
        for sprite in (*seat.cards, *([] if seat.hidden else self.board + self.dealer)):
            if sprite.card in cards:
                self.animator.tween(sprite, 0.3, accent=1, shade=0)

    def _act(self, event: Acted, bet: Bet) -> Script:
        seat, move = self._dealt[event.seat], event.choice.move
        self.set_point(event.choice.point, seat)
        seat.doing = words.move_text(self.game, event.choice, bet.ante) if move else ""
        tray = layout.PLAYER_TRAY if seat.place.alone else centre(seat.place.plate)
        out = put_out(self.game)
        if move and move.kind is MoveKind.FOLD:
            self._fold(seat)
            for street in out:
                if street > move.street:
                    seat.take_back(seat.spots.of_raise(street), tray)
        elif move and move.kind is MoveKind.TAKE_BACK:
            seat.take_back(seat.spots.of_raise(move.street), tray)
            self._sound("chip")
        elif move and move.size and move.street not in out:
            seat.put(move.size * bet.ante, seat.spots.of_raise(move.street), tray, 0.35)
            self._sound("chip")
        yield 0.35

    def _fold(self, seat: HouseSeat) -> None:
        """Withdraw the news of any side bet that the fold loses."""
        seat.folded = True
        lost = [spot for spot in seat.hits if self.game.side_bet(spot.name).on_fold is OnFold.LOSE]
        for spot in lost:
            del seat.hits[spot]
            self.announcement = ""
            self.lit_lines = [one for one in self.lit_lines if one[0].slot != spot.name]
        if lost and not seat.hits:
            for sprite in (*seat.cards, *self.board):
                self.animator.tween(sprite, 0.3, accent=0)
        if not seat.place.alone:
            spotlight(self.animator, seat.cards, ())

    def _show_down(self, shown: DealerShown | None) -> Script:
        plan = self.printing.plan
        for sprite, card in zip(self.dealer, shown.cards if shown else (), strict=True):
            sprite.card = card
        everyone = [*(one for seat in self._dealt for one in seat.cards), *self.dealer]
        yield from self._turn_over([sprite for sprite in everyone if not sprite.face_up])
        if shown and self.game.dealer.rule is HandRule.ANY:
            tidy = _tidied(shown.cards, shown.hand)
            self.dealer = [self.dealer[shown.cards.index(card)] for card in tidy]
            for sprite, pose in zip(self.dealer, plan.dealer.poses, strict=True):
                sprite.move(self.animator, pose)
            yield 0.4
        elif shown and shown.point is not None:
            point = shown.cards.index(shown.point)
            self.dealer = form_v(
                self.animator,
                self.dealer,
                point,
                plan.dealer.at,
                inverted=True,
                reach=plan.dealer.reach,
            )
            self._sound("deal")
            yield 0.4

    def _settle(self, played: Round) -> Script:
        dealer, pairs = dealer_of(played), list(zip(self._dealt, played.results, strict=True))
        own = [pair for pair in pairs if not pair[0].hidden]
        told, result = max(own, key=lambda pair: (pair[1].net, pair[0] is self.seats[self.focus]))
        self.focus = self.seats.index(told)
        if dealer:
            self._dealer_said = (
                results.dealer_caption(played, result),
                capital(words.hand_in_words(dealer.hand, self.game.ranking)),
            )
        self.verdict = results.round_verdict(played, result)
        for seat, one in pairs:
            for hit in results.hits_on(played, one.seat):
                self._accent(seat, hit.cards)
        yield 0.3
        for seat, one in pairs:
            shared = [*self.dealer, *self.board] if seat is told else []
            spotlight(self.animator, [*shared, *seat.cards], winning_cards(one, dealer))
        yield 0.45
        self.lit_lines = [
            (key, wager.line)
            for _, one in own
            for key, wager in paid_lines(one)
            if wager.line is not None
        ]
        for seat, one in pairs:
            for spot in seat.spots.all:
                if nets := [
                    wager.net for wager in one.wagers if seat.spots.of_wager(wager) is spot
                ]:
                    seat.pay(spot, results.Payment.of_net(*nets))
            for name, payment in results.side_payments(played, one).items():
                seat.pay(seat.spots.of_side_bet(name), payment)
                if envy := results.envy_of(one, name):
                    seat.envy = f"Envy {format_sum(envy, self.game.side_bet(name).currency)}"
            seat.result = one
        self.animator.tween(self, 0.3, result_alpha=1)
        self._sound("chip")
        if result.net:
            self._sound("win" if result.net > 0 else "lose")
        yield 0.4
        yield from self._celebrate(played)
        self.show_meters(played.meters)  # only now, so that a jackpot is seen on its meter

    def _celebrate(self, played: Round) -> Script:
        """The table's best news. Another seat's is worth it only if it is very large."""
        news = []
        for seat, result in zip(self._dealt, played.results, strict=True):
            hit = results.best_news(played, result)
            if hit and hit.odds >= results.BIG_ODDS * (10 if seat.hidden else 1):
                news.append((hit, seat))
        if news:
            hit, seat = max(news, key=lambda one: (not one[1].hidden, one[0].wager.net))
            detail = f"{hit.title} pays {hit.printed}"
            if seat.place.alone:
                self.celebration = Celebration(hit, detail)
            else:
                self.celebration = Celebration(hit, f"{seat.name} · {detail}", largest=0.7)
            self._sound("fanfare" if hit.odds >= 10 * results.BIG_ODDS else "hit")
            steps = round(self.celebration.seconds * 60)
            for step in range(steps):
                self.celebration.progress = step / steps
                yield 1 / 60
            self.celebration = None


def _tidied(cards: Sequence[Card], hand: HandValue | None) -> tuple[Card, ...]:
    """As a player would hold them: the hand that they make, then pairs, then the highest."""
    copies, playing = Counter(card.rank for card in cards), hand.cards if hand else ()
    rest = sorted(set(cards) - set(playing), key=lambda card: (copies[card.rank], card))
    return *(card for card in playing if card in cards), *reversed(rest)


def winning_cards(result: Settled, dealer: DealerShown | None) -> tuple[Card, ...]:
    """The player's hand, unless the round went to the dealer or missed every paytable."""
    reasons = {wager.reason for wager in result.wagers}
    if dealer is None:
        return result.hand.cards if result.hand and reasons & {Reason.HIT, Reason.BONUS} else ()
    if result.hand is None or result.showdown is None or Reason.TIE_LOST in reasons:
        return dealer.hand.cards
    beaten = result.showdown.result is Result.LOSS
    lost = result.showdown.qualified or Reason.LOST in reasons
    return dealer.hand.cards if beaten and lost else result.hand.cards
