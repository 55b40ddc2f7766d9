"""One seat in a multi-table tournament."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from house.cardroom import Action, SeatView
from house.errors import InputError
from house.storage.journal import JournalError
from house.tournament import News, Question, TournamentRules, Update
from house.tournament.amounts import count_of, ordinal
from house.tournament.saved import SavedSeat
from house.tournament.standings import Standing, Status
from pygame_table.app import App
from pygame_table.cardroom import layout, words
from pygame_table.cardroom.pages import Entries, help_entries
from pygame_table.cardroom.printing import RoomPrinting
from pygame_table.cardroom.scene import WORK_PER_FRAME, GameScene
from pygame_table.cardroom.seats import Company, Occupant
from pygame_table.housegame.layout import NOWHERE
from pygame_table.ui.buttons import Button, Look
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.theme import LOSS, WHITE, WIN
from pygame_table.ui.widgets import Message, plate

_ASIDES = (News.DESK, News.OUT)  # told in the message area, and not announced
_PLACES_LISTED = 10
_KEYS = (
    ("N, H, P, A", "The least bet, half the pot, the pot, or all-in. Or use the arrows, or digits"),
    ("T, W", "Re-buy, and sit out"),
)


class TournamentScene(GameScene):
    """A finished hand is cleared, and its place marked, in the same write as its last action.

    So a resumed event is either in a hand or ready to deal.
    """

    def __init__(self, app: App, seat: SavedSeat) -> None:
        event, rules = seat.event, seat.event.rules
        printing = RoomPrinting(rules.name, rules.game, rules.tables.seats, ())
        super().__init__(app, printing, seat.games)
        self.event, self._seat = event, seat
        self.notices: deque[str] = deque(maxlen=2)  # since the last deal
        self._unshown: deque[Update] = deque()
        self._dealing = self._ended = False
        if event.deal:
            self._show_deal()
            self.dealer.catch_up()
            self._after_hand()
        elif event.seat:
            self.view.seat_players(self._company(event.seat.table, {}))

    @property
    def seen(self) -> SeatView | None:
        return self.event.view

    @property
    def can_deal(self) -> bool:
        busy = self._dealing or self.in_hand or self.event.waiting_for or self._unshown
        return not (busy or self.finished)

    @property
    def finished(self) -> bool:
        return self.event.finished

    @property
    def outcome(self) -> Message | None:
        event = self.event
        if not (self.finished or event.person.status is Status.OUT) or not (row := event.standing):
            return None
        field = len(event.director.desk.players)
        body = (
            f"Your prize is {prize}."
            if (prize := self._prize(row))
            else "That is out of the prizes."
        )
        body += f" You paid {event.rules.amount(event.person.paid_cents)} to play."
        if row.place == 1:
            return Message("You win the tournament!", body, colour=WIN)
        if self.finished:
            body += f" {event.director.standings[0].player.name} wins the tournament."
        return Message(words.finish(row.place, field, shared=row.shared), body)

    @property
    def waiting(self) -> bool:
        return super().waiting and not (self._dealing or self._unshown)

    def deal(self) -> None:
        self._dealing = True
        self.notices.clear()

    def act(self, action: Action) -> None:
        self._decide(partial(self.event.act, action))

    def move_on(self, seconds: float) -> None:
        event = self.event
        if not self.in_hand and not self._unshown:
            self.view.own.set_stack(event.stack)
        if self._unshown:
            self._save_and_show()
        elif not self._ended and self.outcome:
            self.saved.end()
            self._ended, self._dealing = True, False
        elif event.waiting_for:
            self._dealing = False
            self._take(event.wait(seconds))
        elif self.in_hand:
            self._take(event.step())
        else:
            self._look_for_a_deal()

    def meters(self) -> dict[str, str]:
        director = self.event.director
        clock, to_break = director.clock, director.clock.seconds_to_break
        stage = "Break" if clock.on_break else f"Level {clock.level.number}"
        return {
            stage: _clock_face(clock.seconds_left),
            "Blinds": clock.level.blinds,
            "Next blinds": clock.next_level.blinds,
            "Players": f"{director.players_left:,} of {len(director.desk.players):,}",
            "Average": f"{director.average_stack:,}",
            "Next break": "None" if to_break is None else _clock_face(to_break),
        }

    def between_hands(self) -> Message:
        event, result = self.event, self.view.result
        if event.waiting_for is Question.REBUY and (offer := event.rebuy_offer):
            later = " You may wait until your big blind to decide." if offer.may_put_off else ""
            return Message(
                f"You are out of chips. Re-buy: {event.rules.offer(offer.cents, offer.chips)}?",
                (f"{result.headline}." if result else "") + later,
            )
        if event.person.status is Status.BROKE:
            return Message(
                "You have no chips",
                "Re-buy before the big blind reaches your seat, or you are out.",
                colour=LOSS,
            )
        if result:
            return replace(result, body=" · ".join(self.notices))
        assert event.seat is not None
        return Message(
            f"Welcome to {event.rules.name}",
            f"You have {event.stack:,} chips at {event.director.seating.name(event.seat)}, in a"
            f" field of {len(event.director.desk.players):,}.",
        )

    def choices(self) -> list[Button]:
        def put_off() -> Update:
            self.auto_deal = False  # or the big blind might come round unnoticed
            return event.put_off()

        def button(label: str, decision: Callable[[], Update], key: str) -> Button:
            return Button(label, NOWHERE, partial(self._decide, decision), (key,), commits=True)

        event = self.event
        offer = None if self.dealer.busy else event.rebuy_offer
        if offer and event.waiting_for:
            leave = replace(button("Leave", event.decline, "x"), look=Look.DANGER)
            return [leave, button("Not yet", put_off, "n")] if offer.may_put_off else [leave]
        away = event.person.absent
        sit_out = button("Sit out", partial(event.set_away, not away), "w")
        note = f"{event.rules.amount(offer.cents)} for {offer.chips:,}" if offer else ""
        sit_out = replace(sit_out, look=Look.CHOSEN if away else Look.PLAIN)
        rebuy = replace(button("Re-buy", event.rebuy, "t"), note=note, enabled=offer is not None)
        return [sit_out, rebuy] if event.rules.rebuy else [sit_out]

    def next_step(self) -> Button:
        event = self.event
        if event.waiting_for and (offer := event.rebuy_offer):
            terms = event.rules.offer(offer.cents, offer.chips)
            return self.main_button("Re-buy", partial(self._decide, event.rebuy), terms)
        return super().next_step()

    def how_to_play(self) -> Entries:
        rules = self.event.rules
        return help_entries(rules.game, _rules_in_words(rules), _KEYS)

    def standings(self) -> Entries:
        """The paid places and the person's own; those not yet decided show only their prize."""
        event, paid = self.event, self.event.director.ledger.places_cents
        rows = event.director.standings
        listed = min(max(len(paid), 3), _PLACES_LISTED, len(event.director.desk.players))
        undecided = range(1, min(rows[0].place if rows else listed + 1, listed + 1))
        prizes = {place: event.rules.amount(cents) for place, cents in enumerate(paid, 1)}
        return (
            *(
                (ordinal(place), _joined("Still to play for", prizes.get(place)))
                for place in undecided
            ),
            *(
                (ordinal(row.place), _joined(row.player.name, self._prize(row)))
                for row in rows
                if row.place <= listed or row.player is event.person
            ),
        )

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.waiting and (left := self.event.seconds_to_act) is not None:
            warning = self.event.rules.play.warning_seconds
            late = warning is not None and self.event.seconds_waited >= warning
            colour, text = LOSS if late else WHITE, count_of(left, "second")
            timer = plate(canvas.scale, "Time to act", text, width=256, colour=colour, lit=late)
            canvas.put(timer, layout.TIMER)

    def close(self) -> None:
        """Mark the moment, so that leaving and coming back does not reset the time limit."""
        if not self._ended and not self._unshown and self.event.waiting_for:
            self.event.mark()
            with suppress(InputError):  # the game then resumes from the start of the turn
                self._save()

    # From the event to the journal, and then to the screen

    def _decide(self, decision: Callable[[], Update]) -> None:
        try:
            self._take(decision())
        except JournalError as error:
            self.trouble = error

    def _look_for_a_deal(self) -> None:
        deadline = time.perf_counter() + WORK_PER_FRAME
        while self._dealing and not self.dealer.busy and time.perf_counter() < deadline:
            if self.finished or self.event.waiting_for:
                self._dealing = False
            else:
                self._take(self.event.step())

    def _take(self, update: Update) -> None:
        event = self.event
        self._unshown.append(update)
        self._dealing &= not update.dealt
        if update.events and not self.in_hand:
            self._unshown += (event.step(), event.mark())
        elif update.events or update.news:
            self._unshown.append(event.mark())
        self._save_and_show()

    def _save(self) -> None:
        if not self._ended:
            self._seat.save()

    def _save_and_show(self) -> None:
        self._save()
        while self._unshown:
            update = self._unshown.popleft()
            self._tell(update)
            if update.dealt:
                self._show_deal()
            elif update.events and self.seen:
                self.dealer.show(self.seen, update.events)
            if update.events:
                self.think()
                self._after_hand()

    def _tell(self, update: Update) -> None:
        thinking = self.event.waiting_for and not self.dealer.busy and not update.events
        for notice in update.news:
            if notice.kind is News.WARNING:
                self.app.sounds.play("refuse")
            else:
                self.notices.append(notice.text)
            if notice.kind not in _ASIDES and not self._ended:
                (self.dealer.mention if thinking else self.dealer.announce)(notice.text)

    def _after_hand(self) -> None:
        deal, seen = self.event.deal, self.seen
        if deal and seen and seen.finished and seen.seat is not None:
            self.keep_history(deal.hand, self.event.names, seen.seat)

    def _show_deal(self) -> None:
        deal, seen = self.event.deal, self.seen
        assert deal is not None and seen is not None
        dealt = {
            seat: Occupant(name, deal.hand.starting_stacks[seat])
            for seat, name in self.event.names.items()
        }
        self.dealer.deal(seen, self._company(deal.table, dealt))

    def _company(self, table: int, dealt: dict[int, Occupant]) -> Company:
        """Those dealt in, and with them anyone else who has a seat there."""
        event, director = self.event, self.event.director
        seated = director.seating.tables[table].players if table in director.seating.tables else {}
        players = dealt.copy()
        for seat, who in seated.items():
            name, stack = director.desk.players[who].name, event.stacks[who]
            if all(name != other.name for other in dealt.values()):
                players.setdefault(seat, Occupant(name, stack, "" if stack else "No chips"))
        own = [seat for seat, player in players.items() if player.name == event.person.name]
        own = own or [seat for seat in self.view.seats if seat not in dealt]
        where = "Final table" if director.final_table else f"Table {event.rules.tables.name(table)}"
        return Company(self.view.printing._replace(lines=("No limit", where)), own[0], players)

    def _prize(self, row: Standing) -> str:
        money = self.event.rules.amount(row.prize_cents) if row.prize_cents else ""
        return " and ".join(filter(None, (money, "a trophy" if row.trophy else "")))


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _rules_in_words(rules: TournamentRules) -> Entries:
    play, rebuy = rules.play, rules.rebuy
    cap = (
        f" A round has one bet and {count_of(play.max_raises, 'raise')}." if play.max_raises else ""
    )
    limit = "Take your time; the level clock runs on."
    if play.limit_seconds:
        limit = f"After {play.limit_seconds} seconds you check if you can, and fold if not."
    return (
        (
            "No limit",
            "Bet from the big blind up to all your chips. A raise adds at least the last bet or"
            f" raise.{cap}",
        ),
        ("The clock", f"{limit} The other players' time is simulated, so the clock jumps."),
        (
            "Re-buys",
            f"{rules.offer(rebuy.price, rebuy.chips)}, offered when you may." if rebuy else "None.",
        ),
    )
