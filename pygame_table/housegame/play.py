"""The scene in which a visitor plays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from house.cards import Card
from house.errors import IllegalError
from house.floor.money import format_credits
from house.floor.seating import people
from house.floor.session import Session
from house.game import Choice, MoveKind, Round
from house.game.betting import legal_moves, needed_for
from pygame_table.app import SPEEDS, App, Scene
from pygame_table.housegame import console, layout, results, words
from pygame_table.housegame.advice import Coach, Hint
from pygame_table.housegame.attract import AttractScene
from pygame_table.housegame.bar import Link, bar_buttons
from pygame_table.housegame.betting import BettingControls
from pygame_table.housegame.buyer import BuyerScene
from pygame_table.housegame.help import HelpScene
from pygame_table.housegame.operator import Operator
from pygame_table.housegame.recall import RecallScene
from pygame_table.housegame.show_me import ShowMeScene
from pygame_table.housegame.view import TableView
from pygame_table.housegame.workings import Workings
from pygame_table.ui.buttons import Button, Look, spread, switch
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.chips import Amount
from pygame_table.ui.theme import BRIGHT_GOLD, INK, LOSS, Point
from pygame_table.ui.widgets import Message, tag

IDLE_SECONDS = 45.0
_PATIENCE_IN_A_ROUND = 3  # a kiosk waits this many times longer before it ends a visitor's round
_WARNING_SECONDS = 15
_REFUSAL_SECONDS = 5
_BET_KEYS = "bnjkui"
_POINT_KEYS = (("1", "left"), ("2", "up"), ("3", "right"))


class PlayScene(Scene):
    """`idle` is the wait before the table demonstrates itself, in seconds; 0 means never."""

    view: TableView

    def __init__(
        self,
        app: App,
        session: Session,
        *,
        idle: float = IDLE_SECONDS,
        coach: bool = False,
        open_menu: Callable[[], object] | None = None,
        operator: Operator | None = None,
    ) -> None:
        super().__init__(app)
        self.session = session
        self.coach = Coach(coach)
        self._switches_at_first = (coach, app.four_colours, app.sounds.muted, app.speed)
        self._idle = idle
        self._open_menu = open_menu
        self._operator = operator or Operator()
        self._workings = Workings()
        self._latest_hint: Hint | None = None
        self._refusal: tuple[Message, float] | None = None
        self._result_at = 0.0
        self._asked_at: float | None = None  # when a kiosk asked if its visitor is still there
        self._visited = session.in_round  # whether a kiosk has anyone's play to wipe
        self._lay_table(last_round=not app.kiosk)

    @property
    def deciding(self) -> Round | None:
        """The round, if it is waiting for a person."""
        acting = self.session.acting
        return self.session.round if acting and acting.person and not self.view.busy else None

    @property
    def hint(self) -> Hint | None:
        """The hint on view. It lasts only as long as the decision that it was asked for."""
        latest = self._latest_hint
        return latest if latest and latest.shown and latest.played is self.deciding else None

    @property
    def person(self) -> int:
        """Whose credits and result are on the rail."""
        return people(self.view.sitters)[self.view.focus]

    @property
    def message(self) -> Message:
        played, session = self.session.round, self.session
        if self._refusal and self.app.time < self._refusal[1]:
            return self._refusal[0]
        if played and self._result_is_shown and self.view.result:
            return self._whose(results.result_message(played, self.view.result.seat))
        if self.view.busy:
            all_out = len(self.view.board) == self.view.game.board.size and not session.in_round
            return Message("Showdown" if all_out else "Good luck", "Tap to skip.")
        if played and self.deciding:
            if self.hint:
                return self.hint.message()
            return self._whose(words.prompt(played, self.view.point))
        if played and session.in_round:
            return self._workings.card_wait(played.game)
        return self._whose(words.invitation(session.game))

    @property
    def seconds_left(self) -> float | None:
        """Before a kiosk ends a visitor's play, once it is time to ask if they are there."""
        if self._asked_at is None or self.app.idle_seconds < self._patience - self._warning:
            return None
        return max(self._asked_at + self._warning - self.app.time, 0)

    def buttons(self) -> list[Button]:
        if self.deciding:
            table = self._choice_buttons(self.deciding)
        elif self.view.busy or self.session.in_round:
            table = self._point_buttons()
        else:
            table = self._betting_buttons()
        explained = [replace(one, action=partial(self._attempt, one.action)) for one in table]
        return [] if self._asked_at is not None else self._bar_buttons() + explained

    def pressed_elsewhere(self, at: Point | None) -> None:
        self._let_computers_act()
        self.view.finish()

    def update(self, seconds: float) -> None:
        self._let_computers_act()
        if self.view.busy or (self.session.in_round and not self.deciding):
            self.app.stay_awake()
        if not self._result_is_shown:
            self._result_at = self.app.time
        self.view.update(seconds * SPEEDS[self.app.speed])
        self._turn_to_actor()
        self.coach.update()
        self.view.make_room_for_coach(self.coach.on)
        self._drop_stale_hint()
        if self.coach.on and self.deciding:
            self._advise(self.deciding)
        self._mind_the_clock()

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)
        between = not self.session.in_round and not self.view.busy
        console.draw_totals(canvas, self.totals())
        console.draw_rack(canvas, self.session.limits.chips, self.betting.chip if between else None)
        if between:
            self.betting.draw(canvas)
        elif self.deciding and self._asks_for_point:
            self._draw_point_marks(canvas)
        if self.coach.on and self.coach.note:
            self.coach.note.draw(canvas, self.view.printing.plan.coach)
        console.draw_message(canvas, self.message, self.app.time - self._result_at)
        if (left := self.seconds_left) is not None:
            body = f"Touch the screen to go on. In {left:.0f} seconds the table starts afresh."
            console.draw_question(canvas, "Still playing?", body)

    def totals(self) -> dict[str, Amount]:
        """Winnings are in the journal before the cards are shown, so the rail holds them back."""
        session, person = self.session, self.person
        name = "Credits" if len(people(self.view.sitters)) == 1 else f"Player {person}’s credits"
        record, staked = session.record, session.staked_by(person)
        if not record or self._result_is_shown or not (session.in_round or self.view.busy):
            return {name: session.credits_of(person), "Total bet": self.betting.total}
        before = (one.credits_before for one in record.seats if one.person == person)
        return {name: next(before, session.credits_of(person)) - staked, "Total bet": staked}

    def attract(self) -> None:
        """Hand the table to its demonstration. A kiosk's visitor is then taken to have left."""
        session = self.session
        if self.app.kiosk and session.in_round:
            session.abandon()
        self._asked_at = None
        scene = AttractScene(
            self.app,
            session.game,
            session.limits,
            self._welcome,
            seats=len(session.sitters),
            meters=session.meters,
            workings=self._workings,
        )
        self.app.push(scene)

    def close(self) -> None:
        self._workings.cancel()
        self.coach.forget()
        if self._latest_hint:
            self._latest_hint.job.cancel()

    @property
    def _patience(self) -> float:
        return self._idle * (_PATIENCE_IN_A_ROUND if self.session.in_round else 1)

    @property
    def _warning(self) -> float:
        return min(_WARNING_SECONDS, self._patience / 2)

    @property
    def _result_is_shown(self) -> bool:
        played = self.session.round
        shown = [seat.result for seat in self.view.seats]
        return bool(played and played.results and any(one is played.results[0] for one in shown))

    @property
    def _asks_for_point(self) -> bool:
        played, acting = self.session.round, self.session.acting
        return bool(
            played and acting and acting.person and played.street is played.game.point_street
        )

    def _mind_the_clock(self) -> None:
        """However long a kiosk's visitor was on another page, they are asked before it wipes."""
        app, overdue = self.app, self.app.idle_seconds - self._patience
        if not self._patience or overdue < -self._warning:
            self._asked_at = None
        elif app.kiosk and self._visited and self._asked_at is None:
            self._asked_at = app.time
        elif overdue > 0 and not self.seconds_left and (app.kiosk or not self.session.in_round):
            self.attract()

    def _whose(self, message: Message) -> Message:
        if len(people(self.view.sitters)) == 1:
            return message
        return replace(message, headline=f"Player {self.person}: {message.headline}")

    def _lay_table(self, *, last_round: bool = False) -> None:
        session, app = self.session, self.app
        self.coach.forget()
        self._refusal = None
        self.view = TableView(
            session.game, session.limits, app.sounds.play, session.sitters, app.brand
        )
        self.view.show_meters(session.meters)
        self.betting = BettingControls(session, self.view, app.sounds)
        if (played := session.round) and (record := session.record):
            same = (record.game, record.sitters) == (session.game, session.sitters)
            if session.in_round or (last_round and same):
                self.view.show_at_once(played, record)
                self._turn_to_actor()

    def _welcome(self) -> None:
        self.session.count_visitor()
        if self.app.kiosk:
            app, self._visited = self.app, False
            self.coach.on, app.four_colours, app.sounds.muted, app.speed = self._switches_at_first
            self._lay_table()
            self.betting.last_bets = {}
            self.session.reset_credits()

    def _turn_to_actor(self) -> None:
        if self.deciding and self.session.acting:
            self.view.focus = self.session.acting.seat

    def _let_computers_act(self) -> None:
        session = self.session
        while session.round and session.acting and not session.acting.person:
            if (choose := self._workings.computer(session.round.game)) is None:
                return
            events = session.act(choose(session.round))
            self.view.show(session.round, events)

    def _draw_point_marks(self, canvas: Canvas) -> None:
        place = self.view.seats[self.view.focus].place
        best = self.hint.best_point if self.hint else None
        if best is not None:
            card = next(one for one in self.view.player if one.card == best)
            console.mark_card(canvas, card, alone=place.alone)
        elif self.view.point is None:
            text = "TAP A CARD TO MAKE IT YOUR POINT" if place.alone else "TAP YOUR POINT"
            ask = tag(canvas.scale, text, size=22, colour=INK, fill=BRIGHT_GOLD)
            canvas.put(ask, (place.at[0], place.foot + 8 + 6 * self.view.pulse))

    def _attempt(self, action: Callable[[], object]) -> None:
        self._refusal = None
        try:
            action()
        except IllegalError as refusal:
            self.app.sounds.play("refuse")
            message = Message("Not allowed", str(refusal), colour=LOSS)
            self._refusal = (message, self.app.time + _REFUSAL_SECONDS)

    def _bar_buttons(self) -> list[Button]:
        app, session, workings, idle = self.app, self.session, self._workings, self._idle

        def opens(scene: Callable[..., Scene], *subject: object) -> Callable[[], None]:
            return lambda: app.push(scene(app, *subject, idle=idle))

        still = not self.view.busy
        operate = partial(self._operator.open, app, session, self._lay_table, idle)
        links = [
            Link("Show me", opens(ShowMeScene, session), ("s",), still),
            Link("Figures", opens(BuyerScene, session, workings), ("g",), still),
            Link("Help", opens(HelpScene, self.view.game, workings), ("f1", "/")),
            Link("Recall", opens(RecallScene, session), ("l",), still and bool(session.history)),
            Link("Operator", operate, ("f2",), still),
        ]
        if self._open_menu:
            links.append(Link("Menu", self._open_menu, ("escape",), still and not session.in_round))
        return bar_buttons(app, links, self.coach)

    def _betting_buttons(self) -> list[Button]:
        main = partial(Button, box=layout.MAJOR_BUTTONS, keys=("space", "return"), commits=True)
        person = people(self.session.sitters)[self.betting.seat]
        if self.session.cannot_play(person):
            note = f"Start again with {format_credits(self.session.starting_credits)}"
            return [
                main("New credits", action=partial(self.session.reset_credits, person), note=note)
            ]
        look = Look.PRIMARY if self.betting.ready else Look.PLAIN
        deal = main("Deal", action=self._deal, look=look, note=self.betting.deal_note())
        return [*self.betting.buttons(), deal]

    def _choice_buttons(self, played: Round) -> list[Button]:
        """A size that needs a better hand keeps its place, and says what it needs."""
        game, seat = played.game, played.seats[played.turn or 0]
        hint, decline = spread(layout.MINOR_BUTTONS, 2)
        moves = legal_moves(game, played.street, seat.moves)[::-1] or (None,)
        point = self.view.point if self._asks_for_point else None
        offered = {one.move for one in played.legal_actions() if point in (one.point, None)}
        going_on = [move for move in moves if not move or move.size]
        places = zip(spread(layout.MAJOR_BUTTONS, len(going_on)), _BET_KEYS, strict=False)
        ready = self.view.point is not None or not self._asks_for_point
        buttons = [
            switch("Hint", hint, partial(self._switch_hint, played), "h", on=bool(self.hint))
        ]
        for move in moves:
            choice = Choice(move)
            act = partial(self._choose, played, choice)
            label = words.move_text(game, choice, seat.bet.ante)
            button = partial(Button, label, action=act, commits=True)
            if move and not move.size:
                look = Look.DANGER if move.kind is MoveKind.FOLD else Look.PLAIN
                buttons.append(button(box=decline, keys=(move.kind[0],), look=look))
                continue
            box, key = next(places)
            look = Look.PRIMARY if ready and self.session.can_afford(choice) else Look.PLAIN
            note = f"{words.move_note(game, move)} · {key.upper()}"
            if move and move not in offered:
                look, note = Look.QUIET, f"Needs {needed_for(game, move)}"
            buttons.append(button(box=box, keys=(key,), look=look, note=note))
        return buttons + self._point_buttons()

    def _point_buttons(self) -> list[Button]:
        """A card can be tapped as soon as it is face up, while the flop is still being dealt."""
        played, acting = self.session.round, self.session.acting
        if not (played and acting and self._asks_for_point):
            return []
        cards = self.view.seats[acting.seat].cards
        face_up = {one.card for one in cards if one.face_up > 0.5}
        if face_up != set(played.seats[played.turn or 0].hole):
            return []
        return [
            Button(str(one.card), one.box, partial(self._set_point, one.card), keys, Look.UNSEEN)
            for one, keys in zip(cards, _POINT_KEYS, strict=True)
        ]

    def _set_point(self, card: Card | None) -> None:
        if self.view.busy:
            self.view.finish()
        self._turn_to_actor()
        self.view.set_point(card)

    def _deal(self) -> None:
        played = self.session.deal(self.betting.to_deal)
        self._visited = True
        self.betting.dealt()
        self.coach.forget()
        if record := self.session.record:
            self.view.deal(played, record)

    def _choose(self, played: Round, choice: Choice) -> None:
        if self._asks_for_point:
            choice = Choice(choice.move, self.view.point)
        if choice not in played.legal_actions():
            if self._asks_for_point and choice.point is None:
                raise IllegalError("First tap one of your three cards to make it the point.")
            ante = played.seats[played.turn or 0].bet.ante
            raise IllegalError(
                words.why_not(played.game, [choice.move] if choice.move else [], ante)
            )
        advice = self._advise(played) if self.coach.on else None
        events = self.session.act(choice)
        if advice:
            self.coach.watch(advice, choice)
        self.view.show(self.session.round or played, events)

    def _switch_hint(self, played: Round) -> None:
        hint = self._advise(played)
        hint.shown = not hint.shown

    def _drop_stale_hint(self) -> None:
        """Stop counting for a decision that has been made, unless the coach is to review it."""
        hint = self._latest_hint
        if hint and hint.played is not self.session.round and not self.coach.is_watching(hint):
            hint.job.cancel()

    def _advise(self, played: Round) -> Hint:
        """The session makes a new `Round` for each step, so the object names the decision."""
        if self._latest_hint is None or self._latest_hint.played is not played:
            self._drop_stale_hint()
            self._latest_hint = Hint(self.session, played)
        return self._latest_hint
