"""The scene in which a visitor plays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from house.errors import IllegalError
from house.floor.limits import opening_stake
from house.floor.money import format_credits
from house.floor.session import Session
from house.game import Choice, MoveKind, Round
from house.game.amounts import format_amount
from house.game.betting import raised
from pygame_table.app import App, Scene
from pygame_table.housegame import console, layout, words
from pygame_table.housegame.advice import Coach, Hint
from pygame_table.housegame.attract import AttractScene
from pygame_table.housegame.betting import BettingControls
from pygame_table.housegame.help import HelpScene, HouseEdges
from pygame_table.housegame.recall import RecallScene
from pygame_table.housegame.view import TableView
from pygame_table.ui.buttons import Button, Look, spread, switch
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.chips import Amount
from pygame_table.ui.theme import BRIGHT_GOLD, INK, LOSS, MIDDLE, around
from pygame_table.ui.widgets import Message, tag

IDLE_SECONDS = 45.0
_PATIENCE_IN_A_ROUND = 3  # a kiosk waits this many times longer before it ends a visitor's round
_REFUSAL_SECONDS = 5
_BET_KEYS = "bnjkui"
_POINT_KEYS = (("1", "left"), ("2", "up"), ("3", "right"))


class PlayScene(Scene):
    """`idle` is the wait before the table demonstrates itself, in seconds; 0 means never."""

    def __init__(
        self,
        app: App,
        session: Session,
        *,
        idle: float = IDLE_SECONDS,
        coach: bool = False,
        open_menu: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.session = session
        self.coach = Coach(coach)
        self._switches_at_first = (coach, app.four_colours, app.sounds.muted)
        self._idle = idle
        self._open_menu = open_menu
        self._edges = HouseEdges()
        self._advice: Hint | None = None
        self._hinting = False
        self._refusal: tuple[Message, float] | None = None
        self._clear_table()
        if session.round and (
            session.in_round or (session.round.game == session.game and not app.kiosk)
        ):
            self.view.show_at_once(session.round)

    @property
    def deciding(self) -> Round | None:
        """The round, if it is waiting for the player."""
        return self.session.round if self.session.in_round and not self.view.busy else None

    @property
    def message(self) -> Message:
        played = self.session.round
        if self._refusal and self.app.time < self._refusal[1]:
            return self._refusal[0]
        if played and self._result_is_shown:
            return words.result_message(played)
        if self.view.busy:
            return Message("Good luck" if len(self.view.board) < 5 else "Showdown")
        if played and self.deciding:
            if self._hinting and self._advice:
                return self._advice.hint()
            return words.prompt(played, self.view.point)
        return words.invitation(self.session.game)

    def buttons(self) -> list[Button]:
        if self.view.busy:
            return self._bar_buttons()
        table = self._choice_buttons(self.deciding) if self.deciding else self._betting_buttons()
        explained = [replace(one, action=partial(self._attempt, one.action)) for one in table]
        return self._bar_buttons() + explained

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self.coach.update()
        if self.coach.on and self.deciding:
            self._advise(self.deciding)
        patience = self._idle * (_PATIENCE_IN_A_ROUND if self.session.in_round else 1)
        waited = patience and self.app.idle_seconds > patience and not self.view.busy
        if waited and (self.app.kiosk or not self.session.in_round):
            self.attract()

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)
        between = not self.session.in_round and not self.view.busy
        console.draw_meters(canvas, self.meters())
        console.draw_rack(canvas, self.session.limits.chips, self.betting.chip if between else None)
        if between:
            self.betting.draw(canvas)
        elif self._asks_for_point and self.view.point is None:
            ask = tag(
                canvas.scale, "TAP A CARD TO MAKE IT YOUR POINT", colour=INK, fill=BRIGHT_GOLD
            )
            canvas.put(ask, (MIDDLE, layout.PLAYER[1] + 126 + 6 * self.view.pulse))
        if self.coach.on and self.coach.note:
            self.coach.note.draw(canvas, around(layout.EMBLEM, 330, 200))
        self.message.draw(canvas, layout.MESSAGE)

    def meters(self) -> dict[str, Amount]:
        """Winnings are in the journal before the cards are shown, so the meter holds them back."""
        played, credits = self.session.round, self.session.credits
        if not played or self._result_is_shown or not (self.session.in_round or self.view.busy):
            return {"Credits": credits, "Total bet": self.betting.total}
        seat = played.seats[0]
        staked = opening_stake(played.game, seat.bet) + seat.bet.ante * raised(seat.moves)
        held_back = sum(staked + result.net for result in played.results)
        return {"Credits": credits - held_back, "Total bet": staked}

    def attract(self) -> None:
        """Hand the table to its demonstration. A kiosk's visitor is then taken to have left."""
        if self.app.kiosk and self.session.in_round:
            self.session.abandon()
        self._drop_advice()
        self.app.push(AttractScene(self.app, self.session.game, self.session.limits, self._welcome))

    def close(self) -> None:
        self._edges.cancel()

    @property
    def _result_is_shown(self) -> bool:
        played = self.session.round
        return bool(played and played.results and self.view.result is played.results[0])

    @property
    def _asks_for_point(self) -> bool:
        return bool(self.deciding and self.deciding.street is self.deciding.game.point_street)

    def _clear_table(self) -> None:
        self.view = TableView(self.session.game, self.session.limits, self.app.sounds.play)
        self.betting = BettingControls(self.session, self.view, self.app.sounds)

    def _welcome(self) -> None:
        if self.app.kiosk:
            self.coach.forget()
            self.coach.on, self.app.four_colours, self.app.sounds.muted = self._switches_at_first
            self._clear_table()
            self.betting.last_bet = None
            self.session.reset_credits()

    def _attempt(self, action: Callable[[], object]) -> None:
        self._refusal = None
        try:
            action()
        except IllegalError as refusal:
            self.app.sounds.play("refuse")
            message = Message("Not allowed", str(refusal), colour=LOSS)
            self._refusal = (message, self.app.time + _REFUSAL_SECONDS)

    def _bar_buttons(self) -> list[Button]:
        def switch_coach() -> None:
            self.coach.on = not self.coach.on

        def show_help() -> None:
            self.app.push(HelpScene(self.app, self.view.game, self._edges, idle=self._idle))

        def recall() -> None:
            self.app.push(RecallScene(self.app, self.session, idle=self._idle))

        boxes = spread(layout.BAR_BUTTONS, 6, gap=8)
        recallable = bool(self.session.history) and not self.view.busy
        settings = (boxes[4][0], boxes[4][1], 2 * boxes[4][2] + 8, boxes[4][3])
        buttons = [
            Button("Help", boxes[1], show_help, ("f1", "/"), Look.QUIET),
            Button("Recall", boxes[2], recall, ("l",), Look.QUIET, enabled=recallable),
            switch("Coach", boxes[3], switch_coach, "o", on=self.coach.on),
            *self.app.settings_buttons(settings),
        ]
        if self._open_menu:
            free = not self.session.in_round and not self.view.busy
            buttons.append(Button("Menu", boxes[0], self._open_menu, ("escape",), Look.QUIET, free))
        return buttons

    def _betting_buttons(self) -> list[Button]:
        main = partial(Button, box=layout.MAJOR_BUTTONS, keys=("space", "return"), commits=True)
        if self.session.is_broke:
            note = f"Start again with {format_credits(self.session.starting_credits)}"
            return [main("New credits", action=self.session.reset_credits, note=note)]
        look = Look.PRIMARY if self.betting.to_deal.ante else Look.PLAIN
        deal = main("Deal", action=self._deal, look=look, note=self.betting.deal_note())
        return [*self.betting.buttons(), deal]

    def _choice_buttons(self, played: Round) -> list[Button]:
        ante, (hint, decline) = played.seats[0].bet.ante, spread(layout.MINOR_BUTTONS, 2)
        moves = dict.fromkeys(choice.move for choice in reversed(played.legal_actions()))
        going_on = [move for move in moves if not move or move.size]
        places = zip(spread(layout.MAJOR_BUTTONS, len(going_on)), _BET_KEYS, strict=False)
        ready = self.view.point is not None or not self._asks_for_point
        buttons = [switch("Hint", hint, partial(self._switch_hint, played), "h", on=self._hinting)]
        for move in moves:
            choice = Choice(move)
            act = partial(self._choose, played, choice)
            button = partial(Button, words.move_text(choice, ante), action=act, commits=True)
            if move and not move.size:
                look = Look.DANGER if move.kind is MoveKind.FOLD else Look.PLAIN
                buttons.append(button(box=decline, keys=(move.kind[0],), look=look))
                continue
            box, key = next(places)
            look = Look.PRIMARY if ready and self.session.can_afford(choice) else Look.PLAIN
            size = f"{format_amount(move.size)}× ante" if move else "Final"
            buttons.append(button(box=box, keys=(key,), look=look, note=f"{size} · {key.upper()}"))
        if self._asks_for_point:
            buttons += [
                Button(
                    str(one.card),
                    one.box,
                    partial(self.view.set_point, one.card),
                    keys,
                    Look.UNSEEN,
                )
                for one, keys in zip(self.view.player, _POINT_KEYS, strict=True)
            ]
        return buttons

    def _deal(self) -> None:
        played = self.session.deal(self.betting.to_deal)
        self.betting.dealt()
        self.coach.forget()
        self.view.deal(played)

    def _choose(self, played: Round, choice: Choice) -> None:
        if self._asks_for_point:
            choice = Choice(choice.move, self.view.point)
            if choice not in played.legal_actions():
                raise IllegalError("First tap one of your three cards to make it the point.")
        advice = self._advise(played) if self.coach.on else None
        events = self.session.act(choice)
        if advice:
            self.coach.watch(advice, choice)
        self._drop_advice()
        self.view.show(self.session.round or played, events)

    def _switch_hint(self, played: Round) -> None:
        self._hinting = not self._hinting
        self._advise(played)

    def _advise(self, played: Round) -> Hint:
        self._advice = self._advice or Hint(self.session, played)
        return self._advice

    def _drop_advice(self) -> None:
        self._advice, self._hinting = None, False
